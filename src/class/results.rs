//! What grading a class finds. Every format only renders this.

use std::collections::BTreeMap;
use std::sync::Arc;

use rug::{Integer, Rational};
use serde::{Deserialize, Serialize};

use super::exact::{Exact, Tally};
use super::merit::Merit;
use super::picture::Picture;
use crate::exercise::{Task, Value};
use crate::grade::{Dialogue, Replay};
use crate::hint::region::Region;
use crate::hint::{Hint, Rewrite};
use crate::intake::{Skipped, Submission};
use crate::ir::Span;
use crate::java::{Diagnostic, SourceFile};
use crate::junit::{self, TestResult};
use crate::plan::Ledger;
use crate::reword::TextDifference;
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
#[derive(Clone, Serialize, Deserialize)]
pub struct Outline {
    pub name: String,
    /// Its share of the points.
    #[serde(with = "super::exact::as_text")]
    pub weight: Rational,
    pub inputs: Tally,
    pub bounds: Vec<String>,
}

pub struct Entry {
    pub submission: Submission,
    /// Identical submissions share one.
    pub assessment: Arc<Assessment>,
    pub rank: Option<usize>,
    /// For a correct solution, why it ranks where it does, unless all tie.
    pub rank_reason: Option<String>,
    pub group: Option<usize>,
    /// Its group within each part where it is wrong. With one part, that is `group`.
    pub part_groups: Vec<Option<usize>>,
    /// Identical submissions have the same number.
    pub(super) work: usize,
}

/// Several submissions that are proved to fail on the very same inputs of one part.
pub struct Mistake {
    pub part: usize,
    /// As in [`Entry::part_groups`].
    pub number: usize,
    /// Positions in [`Results::entries`].
    pub members: Vec<usize>,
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
    /// On which class was graded, and on limits of ours that the verdict rests on.
    pub notes: Vec<String>,
    /// What is known of an undecided submission.
    pub shown: Option<String>,
    /// It fails only by the default limit on steps.
    pub is_only_slow: bool,
    /// How its printed text is worded differently, where a change of wording mends some failing inputs.
    pub wording: Vec<TextDifference>,
    /// Whether that change leaves no input that is known to fail.
    pub is_only_wording: bool,
    pub failing: Option<Tally>,
    /// Of the failing inputs of one part. Equal ones prove that two submissions fail alike.
    #[serde(default)]
    pub fingerprint: Option<String>,
    pub witness: Option<Witness>,
    /// Smaller bounds within which the count would be exact.
    pub exact_within: Option<String>,
    pub paths: Option<usize>,
    pub illegal_paths: Option<usize>,
    pub failing_paths: Option<Vec<Exact<Integer>>>,
    /// Only for a correct solution.
    #[serde(default)]
    pub merit: Option<Merit>,
    pub score: Option<f64>,
    /// The mark to show and to enter: `score`, or else the provisional one of an undecided submission.
    pub suggested_score: Option<f64>,
    /// Whether the mark rests on anything short of a proof.
    pub is_score_provisional: bool,
    /// The marks at the ends of an estimate's 99% interval, where one is 2 points or more away.
    pub score_range: Option<[f64; 2]>,
    /// The arithmetic that gave the score.
    pub reasons: Vec<String>,
    /// A sentence for each of `require` and `forbid` that is broken.
    pub broken_rules: Vec<String>,
    /// The teacher's JUnit tests, which run with the first part that compiles.
    #[serde(default)]
    pub tests: Vec<TestResult>,
    pub detail: Option<Box<Detail>>,
    /// What the planner tried, and what went on within those turns.
    pub engines: Ledger,
    pub counters: Ledger,
}

/// What only pages and feedback need. Several parts together have none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Detail {
    pub hint: Hint,
    /// Which inputs fail, for the teacher, whatever students may see.
    pub region: Option<Region>,
    /// The changes that are proved to make it correct, for the teacher alone.
    #[serde(default)]
    pub repair: Vec<Rewrite>,
    pub picture: Option<Picture>,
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
    /// For calls on an object: those up to the first that differs.
    #[serde(default)]
    pub java: Option<String>,
    pub expected: String,
    pub actual: String,
    #[serde(default)]
    pub dialogue: Option<Dialogue>,
}

impl Witness {
    pub fn new(task: &Task, replay: &Replay) -> Witness {
        let input = task.inputs.iter().map(|input| input.name.clone()).zip(replay.input.iter().cloned()).collect();
        let (expected, actual) = replay.describe();
        Witness { method: None, input, java: replay.java.clone(), expected, actual, dialogue: replay.dialogue(task) }
    }

    /// Such as `a = 1, b = 2`.
    pub fn call(&self) -> String {
        let input = crate::words::assignments(self.input.iter().map(|(name, value)| (name, value)));
        match (&self.java, &self.method) {
            (Some(java), _) => java.clone(),
            (None, Some(method)) => format!("{method}({input})"),
            (None, None) => input,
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
    /// The commonest first.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let mut members: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
        for (position, entry) in self.entries.iter().enumerate() {
            for (part, number) in entry.part_groups.iter().enumerate().filter_map(|(part, it)| Some((part, (*it)?))) {
                members.entry((part, number)).or_default().push(position);
            }
        }
        let shared = members.into_iter().filter(|(_, members)| members.len() > 1);
        let mut mistakes: Vec<_> = shared.map(|((part, number), members)| Mistake { part, number, members }).collect();
        mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.members.len()));
        mistakes
    }

    /// It names the method where there are several.
    pub fn witness_of(&self, mistake: &Mistake) -> Option<Witness> {
        let witness = self.entries[mistake.members[0]].assessment.parts[mistake.part].witness.clone()?;
        Some(Witness { method: (self.parts.len() > 1).then(|| self.parts[mistake.part].name.clone()), ..witness })
    }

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
        self.submission.notes.iter().chain(self.assessment.parts.iter().flat_map(|part| &part.notes))
    }
}

impl Finding {
    pub fn repair(&self) -> &[Rewrite] {
        self.detail.as_ref().map_or(&[], |detail| &detail.repair)
    }

    /// What does not compile scores 0. What is beyond us has no score.
    pub fn rejected(verdict: Verdict, message: String, span: Option<Span>) -> Finding {
        let score = (verdict == Verdict::CompileError).then_some(0.0);
        Finding {
            verdict,
            problem: Some(Problem { message, span }),
            notes: Vec::new(),
            shown: None,
            is_only_slow: false,
            wording: Vec::new(),
            is_only_wording: false,
            failing: None,
            fingerprint: None,
            witness: None,
            exact_within: None,
            paths: None,
            illegal_paths: None,
            failing_paths: None,
            merit: None,
            score,
            suggested_score: score,
            is_score_provisional: false,
            score_range: None,
            reasons: Vec::new(),
            broken_rules: Vec::new(),
            tests: Vec::new(),
            detail: None,
            engines: Ledger::default(),
            counters: Ledger::default(),
        }
    }

    /// Whether it is wrong, though it passes every one of the teacher's JUnit tests.
    pub fn slips_past_tests(&self) -> bool {
        self.verdict == Verdict::Wrong && junit::all_pass(&self.tests)
    }

    /// Whether its mark may yet change.
    pub fn is_provisional(&self) -> bool {
        self.is_score_provisional || self.is_estimated()
    }

    /// Whether its distance and rank rest on an estimate.
    pub fn is_estimated(&self) -> bool {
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
    let total = |score: &dyn Fn(&Finding) -> Option<f64>| {
        let scores = paired().map(|(part, outline)| Some(Rational::from_f64(score(part)?)? * &outline.weight));
        scores.sum::<Option<Rational>>().map(|score| nearest_double(&score))
    };
    let end = |end: usize| total(&|part| part.score_range.map(|range| range[end]).or(part.suggested_score));
    let has_range = parts.iter().any(|part| part.score_range.is_some());
    let witness = |(part, outline): (&Finding, &Outline)| {
        Some(Witness { method: Some(outline.name.clone()), ..part.witness.clone()? })
    };
    let reason = |(part, outline): (&Finding, &Outline)| {
        let (score, weight) = (Rational::from_f64(part.suggested_score?)?, &outline.weight);
        Some(format!("`{}` earns {} of its {}", outline.name, percent(&score), percent(weight)))
    };
    let wrong_parts = || parts.iter().filter(|part| part.verdict == Verdict::Wrong);
    let failing_paths = parts.iter().map(|part| part.failing_paths.clone()).collect::<Option<Vec<_>>>();
    Finding {
        verdict,
        problem: parts.iter().find(|part| part.verdict == verdict).and_then(|part| part.problem.clone()),
        notes: Vec::new(),
        shown: parts.iter().find_map(|part| part.shown.clone()).filter(|_| verdict == Verdict::Undecided),
        is_only_slow: verdict == Verdict::Wrong && wrong_parts().all(|part| part.is_only_slow),
        wording: parts.iter().flat_map(|part| part.wording.clone()).collect(),
        is_only_wording: verdict == Verdict::Wrong && wrong_parts().all(|part| part.is_only_wording),
        fingerprint: None,
        failing: tallies.collect::<Option<Vec<_>>>().map(Tally::together),
        witness: paired().find_map(witness).filter(|_| verdict == Verdict::Wrong),
        exact_within: parts.iter().find_map(|part| part.exact_within.clone()),
        paths: parts.iter().map(|part| part.paths).sum(),
        illegal_paths: parts.iter().filter_map(|part| part.illegal_paths).reduce(|sum, paths| sum + paths),
        failing_paths: failing_paths.map(|paths| paths.concat()),
        merit: parts.iter().map(|part| part.merit.clone()).reduce(|all, next| Some(all?.plus(next?))).flatten(),
        score: total(&|part| part.score),
        suggested_score: total(&|part| part.suggested_score),
        is_score_provisional: parts.iter().any(|part| part.is_score_provisional),
        score_range: end(0).zip(end(1)).filter(|_| has_range).map(Into::into),
        reasons: paired().filter_map(reason).collect(),
        broken_rules: parts.iter().flat_map(|part| part.broken_rules.clone()).collect(),
        tests: parts.iter().flat_map(|part| part.tests.clone()).collect(),
        detail: None,
        engines: Ledger::default(),
        counters: Ledger::default(),
    }
}
