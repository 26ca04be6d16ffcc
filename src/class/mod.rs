//! Grades a whole class: in parallel, identical work once, and with the same results for any number of threads.

mod exact;
mod examiner;
mod groups;
pub mod picture;
mod rank;
mod results;
mod store;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use self::exact::{Exact, Tally};
use self::examiner::Examiner;
pub use self::results::{Assessment, Entry, Finding, Group, Outline, Problem, Results, Verdict, Witness};
use self::store::Key;
use crate::exercise::{Exercise, ExerciseError};
use crate::grade::{InputSet, Settings};
use crate::hint::Summary;
use crate::intake::{Intake, Submission};
use crate::java::SourceFile;

/// How much memory may hold failing inputs until groups are found. Beyond it, they are worked out again.
const MAX_KEPT_BYTES: usize = 192 << 20;

#[derive(Clone, Default)]
pub struct Options {
    pub settings: Settings,
    /// The folder of stored results, if any are to be used.
    pub cache: Option<PathBuf>,
    pub depth: Depth,
}

/// How much is found out about each submission.
#[derive(Clone, Debug, Default)]
pub enum Depth {
    #[default]
    Marks,
    /// Also hints, pictures and comparisons.
    Pages,
    /// Also hints, which compare each part with an earlier attempt at it.
    Feedback(Vec<Option<Summary>>),
}

/// The work of one or more students who handed in the same.
struct Graded<'a> {
    key: Key,
    files: &'a [SourceFile],
    assessment: Arc<Assessment>,
    /// For each part.
    failing: Option<Vec<InputSet>>,
}

/// Runs on the current rayon pool. `progress` is told how many more submissions are done.
pub fn grade(
    exercise: &Exercise,
    intake: Intake,
    options: &Options,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Results, ExerciseError> {
    let examiner = Examiner::new(exercise, options)?;
    let (distinct, places) = distinct(&intake.submissions);
    let kept_bytes = AtomicUsize::new(0);
    let grade_one = |&(key, submission, copies): &(Key, _, usize)| {
        let (assessment, failing) = examiner.assess(key, submission)?;
        let fits = |sets: &Vec<InputSet>| {
            let bytes = sets.iter().map(InputSet::bytes).sum();
            kept_bytes.fetch_add(bytes, Ordering::Relaxed) + bytes <= MAX_KEPT_BYTES
        };
        progress(copies);
        Ok(Graded { key, files: &submission.files, assessment: Arc::new(assessment), failing: failing.filter(fits) })
    };
    // Collected whole, so that the error reported is the first in order and not the first in time.
    let graded: Vec<Result<Graded, ExerciseError>> = distinct.par_iter().with_max_len(1).map(grade_one).collect();
    let graded = graded.into_iter().collect::<Result<Vec<_>, _>>()?;
    let leaders = groups::leaders(&examiner, &graded);
    let assessments: Vec<_> = graded.into_iter().map(|work| work.assessment).collect();

    let entry = |(submission, place): (Submission, usize)| Entry {
        submission,
        assessment: assessments[place].clone(),
        rank: None,
        group: leaders[place],
    };
    let mut entries: Vec<Entry> = intake.submissions.into_iter().zip(places).map(entry).collect();
    rank::rank(&mut entries);
    let groups = rank::number_groups(&mut entries);
    let parts = examiner.outlines;
    let inputs = Tally::together(parts.iter().map(|part| (&part.inputs, &part.weight)));
    Ok(Results { title: exercise.title.clone(), inputs, parts, entries, groups, skipped: intake.skipped })
}

/// Each different submission with its number of copies, and the position among those of every submission.
fn distinct(submissions: &[Submission]) -> (Vec<(Key, &Submission, usize)>, Vec<usize>) {
    let mut distinct = Vec::new();
    let mut known = FxHashMap::default();
    let places = submissions.iter().map(|submission| {
        let key = content_key(submission);
        let place = *known.entry(key).or_insert_with(|| {
            distinct.push((key, submission, 0));
            distinct.len() - 1
        });
        distinct[place].2 += 1;
        place
    });
    let places = places.collect();
    (distinct, places)
}

/// The name of a file that stands alone has no bearing on its grade.
fn content_key(submission: &Submission) -> Key {
    let is_alone = submission.files.len() == 1;
    let files = submission.files.iter().flat_map(|file| [if is_alone { "" } else { &file.name }, &file.text]);
    store::key(submission.refusal.as_deref().into_iter().chain(files).map(str::as_bytes))
}

/// Turns a panic into its message, so that a fault of ours on one submission leaves the others graded.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        text.unwrap_or("no message").to_owned()
    })
}
