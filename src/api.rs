//! The library's public face. It holds plain data, so that nothing inside need stay as it is.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::budget::STACK_BYTES;
use crate::class::{self, Entry, Results, Tally};
use crate::intake::{self, Intake, Student, Submission};
use crate::java::SourceFile;
use crate::worker::threads_that_fit;
use crate::{exercise, report};

pub use crate::class::Verdict;

/// An exercise that has been read and checked.
pub struct Exercise(exercise::Exercise);

/// The grades of a class.
pub struct Report(Results);

/// What was found of one submission. The fields mean what the keys of `howwrong grade --format json` do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The submission's name.
    pub id: String,
    /// What was proved.
    pub verdict: Verdict,
    /// From 1, for a correct or a wrong submission.
    pub rank: Option<usize>,
    /// The mark, from 0 to 1. There is none for what is unsupported or undecided.
    pub score: Option<f64>,
    /// The mark to give: `score`, or for what is undecided the policy's provisional mark.
    pub suggested_score: Option<f64>,
    /// Whether the mark rests on an estimate, or on a search that found no failure but no proof.
    pub is_provisional: bool,
    /// What is known of an undecided submission, such as "proved for lengths up to 5".
    pub shown: Option<String>,
    /// Whether its only known fault is passing the default limit on steps.
    pub is_only_slow: bool,
    /// Sentences on how its files were read, and on limits of ours that the verdict rests on.
    pub notes: Vec<String>,
    /// The inputs that fail. There is no count for what does not compile or is unsupported.
    pub failing: Option<Failing>,
    /// A small input that fails.
    pub witness: Option<Witness>,
    /// Why there is no count.
    pub message: Option<String>,
}

/// How many inputs fail. The counts are in decimal, since they outgrow every integer type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failing {
    /// Whether `lower` and `upper` are equal.
    pub is_exact: bool,
    /// At least this many.
    pub lower: String,
    /// At most this many.
    pub upper: String,
    /// The count where it is exact, and otherwise an estimate.
    pub estimate: String,
    /// The chance that an input fails, from 0 to 1.
    pub distance: f64,
}

/// An input that fails, in words for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Witness {
    /// Such as `a = 1, b = 2`.
    pub input: String,
    /// What the reference does.
    pub expected: String,
    /// What the submission does.
    pub actual: String,
}

/// A broken exercise, or submissions that cannot be read. A fault in a submission is never an error, but its verdict.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn error(cause: impl fmt::Display) -> Error {
    Error(cause.to_string())
}

/// The caller's own stack may be too small to compile or run Java on.
fn on_our_threads<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    let threads = threads_that_fit(std::thread::available_parallelism().map_or(1, usize::from));
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().map_err(error)?.install(work)
}

impl Exercise {
    /// Reads a folder with `exercise.toml` and `Reference.java`.
    pub fn load(folder: impl AsRef<Path>) -> Result<Exercise, Error> {
        let folder = folder.as_ref();
        on_our_threads(|| exercise::Exercise::load(folder).map(Exercise).map_err(error))
    }

    /// Its `title`.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// Grades Java files, folders of submissions, or a course platform's download, on all cores.
    pub fn grade_class(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Report, Error> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        on_our_threads(|| self.grade(intake::read(&paths, None).map_err(error)?))
    }

    /// Grades the text of one Java file.
    pub fn grade_source(&self, java: &str) -> Result<Grade, Error> {
        let student = Student { id: "Submission".into(), ..Student::default() };
        let files = vec![SourceFile { name: "Submission.java".into(), text: java.into() }];
        let submissions = vec![Submission { student, files, ..Submission::default() }];
        let report = on_our_threads(|| self.grade(Intake { submissions, ..Intake::default() }))?;
        report.grades().next().ok_or_else(|| error("the submission got no grade"))
    }

    fn grade(&self, intake: Intake) -> Result<Report, Error> {
        class::grade(&self.0, intake, &class::Options::default(), &|_| {}).map(Report).map_err(error)
    }
}

impl Report {
    /// Best first.
    pub fn grades(&self) -> impl Iterator<Item = Grade> + '_ {
        self.0.entries.iter().map(grade_of)
    }

    /// Everything, as `howwrong grade --format json` prints it.
    pub fn to_json(&self) -> String {
        report::json::render(&self.0)
    }
}

fn grade_of(entry: &Entry) -> Grade {
    let finding = entry.overall();
    let failing = |tally: &Tally| Failing {
        is_exact: tally.is_exact(),
        lower: tally.lower.0.to_string(),
        upper: tally.upper.0.to_string(),
        estimate: tally.estimate.0.to_string(),
        distance: tally.distance(),
    };
    let witness = |found: &class::Witness| Witness {
        input: found.call(),
        expected: found.expected.clone(),
        actual: found.actual.clone(),
    };
    Grade {
        id: entry.submission.student.id.clone(),
        verdict: finding.verdict,
        rank: entry.rank,
        score: finding.score,
        suggested_score: finding.suggested_score,
        is_provisional: finding.is_provisional(),
        shown: finding.shown.clone(),
        is_only_slow: finding.is_only_slow,
        notes: entry.notes().cloned().collect(),
        failing: finding.failing.as_ref().map(failing),
        witness: finding.witness.as_ref().map(witness),
        message: entry.message(),
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
