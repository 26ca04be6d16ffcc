//! Grades a whole class: in parallel, identical work once, and with the same results for any number of workers.

mod crew;
mod exact;
mod examiner;
mod groups;
mod marking;
mod merit;
pub mod picture;
mod rank;
mod repairs;
mod results;
mod store;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use self::crew::{Crew, Member};
pub use self::exact::{Exact, Tally};
pub use self::marking::Marking;
use self::marking::{Answer, Question, Work};
pub use self::merit::Merit;
pub use self::results::{Assessment, Entry, Finding, Mistake, Outline, Problem, Results, Verdict, Witness};
use self::store::{Key, Store};
use crate::exercise::{Exercise, ExerciseError};
use crate::grade::Settings;
use crate::hint::Summary;
use crate::intake::{Intake, Submission};
use crate::worker::{self, Answered};

const WRONG_ANSWER: &str = "an internal error of howwrong: a worker answered another question";

#[derive(Clone, Default)]
pub struct Options {
    pub settings: Settings,
    /// The folder of stored results, if any are to be used.
    pub cache: Option<PathBuf>,
    pub depth: Depth,
    /// How many worker processes to grade in. With none, which only the library wants, it is the current rayon pool.
    pub workers: Option<usize>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Exercise(#[from] ExerciseError),
    /// The machine's or ours, and not of one submission.
    #[error("{0}")]
    Fault(String),
}

impl From<worker::Error> for Error {
    fn from(error: worker::Error) -> Error {
        Error::Fault(error.to_string())
    }
}

/// How much is found out about each submission.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Depth {
    #[default]
    Marks,
    /// Also hints, pictures and comparisons.
    Pages,
    /// Also hints, which compare each part with an earlier attempt at it.
    Feedback(Vec<Option<Summary>>),
}

/// The work of one or more students who handed in the same.
struct Distinct<'a> {
    number: usize,
    key: Key,
    submission: &'a Submission,
    copies: usize,
}

struct Graded<'a> {
    distinct: &'a Distinct<'a>,
    assessment: Arc<Assessment>,
    /// Who worked it out, unless it was stored.
    grader: Option<Member>,
    /// Whether grading it in the usual way crashes.
    has_crashed: bool,
}

/// `progress` is told how many more submissions are done.
pub fn grade(
    exercise: &Exercise,
    intake: Intake,
    options: &Options,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Results, Error> {
    let (distinct, places) = distinct(&intake.submissions);
    let (crew, store) = (Crew::new(exercise, options, distinct.len())?, open_store(exercise, options));
    let outlines = OnceLock::new();
    let outlines = |member| outlines.get_or_init(|| outline(&crew, member)).as_ref().map_err(Clone::clone);
    // All are graded first, so that the error reported is the first in order and not the first in time.
    let graded = crew.share(
        &distinct,
        |_| None,
        |member, distinct| {
            let graded = assess(&crew, member, &store, distinct, || outlines(member));
            progress(distinct.copies);
            graded
        },
    );
    let parts = outlines(Member::default())?.clone();
    let mut graded = graded.into_iter().collect::<Result<Vec<_>, _>>()?;
    let leaders = (0..parts.len()).map(|part| groups::leaders(&crew, &store, &graded, part));
    let leaders = leaders.collect::<Result<Vec<_>, _>>()?;
    if matches!(options.depth, Depth::Pages) {
        repairs::search_again(&crew, &store, &mut graded, &parts)?;
    }
    let assessments: Vec<_> = graded.into_iter().map(|work| work.assessment).collect();

    let entry = |(submission, place): (Submission, usize)| Entry {
        submission,
        assessment: assessments[place].clone(),
        rank: None,
        rank_reason: None,
        group: None,
        part_groups: leaders.iter().map(|leaders| leaders[place]).collect(),
        work: place,
    };
    let mut entries: Vec<Entry> = intake.submissions.into_iter().zip(places).map(entry).collect();
    rank::rank(&mut entries, &exercise.policy);
    let groups = rank::number_groups(&mut entries);
    let inputs = Tally::together(parts.iter().map(|part| (&part.inputs, &part.weight)));
    Ok(Results { title: exercise.title.clone(), inputs, parts, entries, groups, skipped: intake.skipped })
}

fn open_store(exercise: &Exercise, options: &Options) -> Store {
    let Settings { budget, slicing, without, .. } = &options.settings;
    let settings = format!("{:?}", (budget, slicing, without, &options.depth));
    let samples = store::key(exercise.samples.values().map(Vec::as_slice));
    let context = store::key([exercise.fingerprint().as_slice(), samples.as_slice(), settings.as_bytes()]);
    options.cache.as_ref().map(|folder| Store::open(folder, context)).unwrap_or_default()
}

fn outline(crew: &Crew, member: Member) -> Result<Vec<Outline>, Error> {
    let unusable = |fault| Error::Fault(format!("the reference could not be run: {fault}"));
    match crew.ask(member, &Question::Outlines)?.map_err(unusable)?.answer {
        Answer::Outlines(outlines) => Ok(outlines),
        _ => Err(Error::Fault(WRONG_ANSWER.into())),
    }
}

/// Each result is stored as soon as it is known, so that an interrupted run keeps it. One that a crash has touched is not.
fn assess<'a, 'o>(
    crew: &Crew,
    member: Member,
    store: &Store,
    distinct: &'a Distinct,
    outlines: impl Fn() -> Result<&'o Vec<Outline>, Error>,
) -> Result<Graded<'a>, Error> {
    let graded = |parts, grader, has_crashed| {
        Ok(Graded { distinct, assessment: Arc::new(Assessment::new(parts, outlines()?)), grader, has_crashed })
    };
    let ungraded =
        |why| graded(vec![Finding::rejected(Verdict::Unsupported, why, None); outlines()?.len()], None, false);
    if let Some(why) = &distinct.submission.refusal {
        return ungraded(why.clone());
    }
    if let Some(parts) = store.get(distinct.key) {
        return graded(parts, None, false);
    }
    match crew.ask(member, &Question::Findings(distinct.work()))? {
        Ok(Answered { answer: Answer::Findings(parts), handicap: None }) => {
            graded(store.put(distinct.key, parts), Some(member), false)
        }
        Ok(Answered { answer: Answer::Findings(mut parts), handicap: Some(handicap) }) => {
            parts[0].notes.push(handicap);
            graded(parts, None, true)
        }
        Ok(_) => ungraded(WRONG_ANSWER.into()),
        Err(fault) => ungraded(fault),
    }
}

/// Each different submission, and the position among those of every submission.
fn distinct(submissions: &[Submission]) -> (Vec<Distinct<'_>>, Vec<usize>) {
    let mut distinct = Vec::new();
    let mut known = FxHashMap::default();
    let places = submissions.iter().map(|submission| {
        let key = content_key(submission);
        let place = *known.entry(key).or_insert_with(|| {
            distinct.push(Distinct { number: distinct.len(), key, submission, copies: 0 });
            distinct.len() - 1
        });
        distinct[place].copies += 1;
        place
    });
    let places = places.collect();
    (distinct, places)
}

impl Distinct<'_> {
    fn work(&self) -> Work {
        Work { number: self.number, files: self.submission.files.clone() }
    }
}

/// The name of a file that stands alone has no bearing on its grade.
fn content_key(submission: &Submission) -> Key {
    let is_alone = submission.files.len() == 1;
    let files = submission.files.iter().flat_map(|file| [if is_alone { "" } else { &file.name }, &file.text]);
    store::key(submission.refusal.as_deref().into_iter().chain(files).map(str::as_bytes))
}

/// Turns a panic into its message, so that even without workers a fault of ours costs only one submission.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        text.unwrap_or("no message").to_owned()
    })
}
