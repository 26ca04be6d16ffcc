//! What grading a class finds. Every format only renders this.

use std::sync::Arc;

use rug::{Integer, Rational};
use serde::{Deserialize, Serialize};

use super::exact::{Exact, Tally};
use super::picture::Picture;
use crate::exercise::{Task, Value};
use crate::grade::Replay;
use crate::hint::Hint;
use crate::hint::quality::Quality;
use crate::hint::region::Region;
use crate::intake::{Skipped, Submission};
use crate::ir::Span;
use crate::java::{Diagnostic, SourceFile};
use crate::words::{nearest_double, percent};

pub struct Results {
    pub title: String,
    /// The domains of all parts together.
    pub inputs: Tally,
    pub parts: Vec<Outline>,
    /// By rank, then by verdict and id.
    pub entries: Vec<Entry>,
    /// Group `n` is at position `n - 1`.
    pub groups: Vec<Group>,
    /// Files that belong to no student.
    pub skipped: Vec<Skipped>,
}

/// One method of the exercise.
pub struct Outline {
    pub name: String,
    /// Its share of the points.
    pub weight: Rational,
    pub inputs: Tally,
    pub bounds: Vec<String>,
}

pub struct Entry {
    pub submission: Submission,
    /// Identical submissions share one.
    pub assessment: Arc<Assessment>,
    pub rank: Option<usize>,
    pub group: Option<usize>,
}

/// Wrong submissions that are proved to fail on the very same inputs.
pub struct Group {
    /// Positions in [`Results::entries`].
    pub members: Vec<usize>,
}

/// What grading proved of a submission.
// Best first. Several parts together have the last verdict of any.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// No input within the bounds fails.
    Correct,
    /// No failing input was found, and no proof that there is none.
    Undecided,
    /// Some input fails.
    Wrong,
    /// `javac` would reject it, or the method is missing.
    CompileError,
    /// It needs Java that is not modelled, or a person.
    Unsupported,
}

impl Verdict {
    pub(crate) const ALL: [Verdict; 5] =
        [Self::Correct, Self::Wrong, Self::CompileError, Self::Undecided, Self::Unsupported];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Verdict::Correct => "correct",
            Verdict::Undecided => "undecided",
            Verdict::Wrong => "wrong",
            Verdict::CompileError => "compile-error",
            Verdict::Unsupported => "unsupported",
        }
    }
}

/// A submission's result for each part, and for all together.
pub struct Assessment {
    pub overall: Finding,
    pub parts: Vec<Finding>,
}

/// It names no file and no student, so that identical submissions can share it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub verdict: Verdict,
    pub problem: Option<Problem>,
    pub note: Option<String>,
    pub failing: Option<Tally>,
    pub witness: Option<Witness>,
    /// Smaller bounds within which the count would be exact.
    pub exact_within: Option<String>,
    pub paths: Option<usize>,
    pub illegal_paths: Option<usize>,
    pub failing_paths: Option<Vec<Exact<Integer>>>,
    pub score: Option<f64>,
    /// The arithmetic that gave the score.
    pub reasons: Vec<String>,
    /// A sentence for each of `require` and `forbid` that is broken.
    pub broken_rules: Vec<String>,
    pub detail: Option<Box<Detail>>,
}

/// What only pages and feedback need. Several parts together have none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Detail {
    pub hint: Hint,
    /// Which inputs fail, for the teacher, whatever students may see.
    pub region: Option<Region>,
    pub picture: Option<Picture>,
    pub quality: Option<Quality>,
}

/// Why there is no count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub message: String,
    pub span: Option<Span>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Witness {
    /// Which method it is an input of, where the exercise has several.
    pub method: Option<String>,
    pub input: Vec<(String, Value)>,
    pub expected: String,
    pub actual: String,
}

impl Witness {
    pub fn new(task: &Task, replay: &Replay) -> Witness {
        let input = task.inputs.iter().map(|input| input.name.clone()).zip(replay.input.iter().cloned()).collect();
        let (expected, actual) = replay.describe();
        Witness { method: None, input, expected, actual }
    }

    /// Such as `a = 1, b = 2`.
    pub fn call(&self) -> String {
        let input = crate::words::assignments(self.input.iter().map(|(name, value)| (name, value)));
        match &self.method {
            Some(method) => format!("{method}({input})"),
            None => input,
        }
    }
}

impl Problem {
    /// With the file, the line and a caret, where it has a place in `files`.
    pub fn render(&self, files: &[SourceFile]) -> String {
        match self.span {
            Some(span) => Diagnostic { span, message: self.message.clone() }.render(files),
            None => self.message.clone(),
        }
    }
}

impl Results {
    /// The entry's group, unless it is alone in it.
    pub fn shared_group(&self, entry: &Entry) -> Option<usize> {
        entry.group.filter(|group| self.groups[group - 1].members.len() > 1)
    }
}

impl Entry {
    pub fn overall(&self) -> &Finding {
        &self.assessment.overall
    }

    pub fn message(&self) -> Option<String> {
        self.overall().problem.as_ref().map(|problem| problem.render(&self.submission.files))
    }

    pub fn notes(&self) -> impl Iterator<Item = &String> {
        self.submission.notes.iter().chain(self.assessment.parts.iter().flat_map(|part| &part.note))
    }
}

impl Finding {
    /// What does not compile scores 0. What is beyond us has no score.
    pub fn rejected(verdict: Verdict, message: String, span: Option<Span>) -> Finding {
        Finding {
            verdict,
            problem: Some(Problem { message, span }),
            note: None,
            failing: None,
            witness: None,
            exact_within: None,
            paths: None,
            illegal_paths: None,
            failing_paths: None,
            score: (verdict == Verdict::CompileError).then_some(0.0),
            reasons: Vec::new(),
            broken_rules: Vec::new(),
            detail: None,
        }
    }

    /// Whether its distance and score rest on an estimate.
    pub fn is_provisional(&self) -> bool {
        self.failing.as_ref().is_some_and(|failing| !failing.is_exact())
    }
}

impl Assessment {
    pub fn new(parts: Vec<Finding>, outlines: &[Outline]) -> Assessment {
        let overall = if let [only] = &parts[..] { only.clone() } else { together(&parts, outlines) };
        Assessment { overall, parts }
    }
}

fn together(parts: &[Finding], outlines: &[Outline]) -> Finding {
    let verdict = parts.iter().map(|part| part.verdict).max().unwrap_or(Verdict::Correct);
    let paired = || parts.iter().zip(outlines);
    let tallies = paired().map(|(part, outline)| Some((part.failing.as_ref()?, &outline.weight)));
    let scores = paired().map(|(part, outline)| Some(Rational::from_f64(part.score?)? * &outline.weight));
    let witness = |(part, outline): (&Finding, &Outline)| {
        Some(Witness { method: Some(outline.name.clone()), ..part.witness.clone()? })
    };
    let reason = |(part, outline): (&Finding, &Outline)| {
        let (score, weight) = (Rational::from_f64(part.score?)?, &outline.weight);
        Some(format!("`{}` earns {} of its {}", outline.name, percent(&score), percent(weight)))
    };
    let failing_paths = parts.iter().map(|part| part.failing_paths.clone()).collect::<Option<Vec<_>>>();
    Finding {
        verdict,
        problem: parts.iter().find(|part| part.verdict == verdict).and_then(|part| part.problem.clone()),
        note: None,
        failing: tallies.collect::<Option<Vec<_>>>().map(Tally::together),
        witness: paired().find_map(witness).filter(|_| verdict == Verdict::Wrong),
        exact_within: parts.iter().find_map(|part| part.exact_within.clone()),
        paths: parts.iter().map(|part| part.paths).sum(),
        illegal_paths: parts.iter().filter_map(|part| part.illegal_paths).reduce(|sum, paths| sum + paths),
        failing_paths: failing_paths.map(|paths| paths.concat()),
        score: scores.sum::<Option<Rational>>().map(|score| nearest_double(&score)),
        reasons: paired().filter_map(reason).collect(),
        broken_rules: parts.iter().flat_map(|part| part.broken_rules.clone()).collect(),
        detail: None,
    }
}
