//! From a grade to a mark, with the arithmetic that gave it.

mod baseline;
mod by_inputs;
mod cases;
mod rules;
mod structure;
mod wording;

use std::sync::{LazyLock, OnceLock};

use rug::Rational;

pub use self::baseline::Baseline;
pub use self::cases::CaseSet;
use crate::exercise::policy::{Credit, FromEstimate, Marking, Rules, Wording};
use crate::exercise::{Exercise, Part, Solution};
use crate::grade::{Broken, Grade, Grader, Interval, Verdict};
use crate::words::{nearest_double, percent};

/// An estimate that may move a mark by this many points is worth a sentence.
const POINTS_OF_DOUBT: u32 = 2;

/// What marking one part of an exercise needs, worked out once for the whole class.
pub struct Marker {
    marking: Marking,
    wording: Wording,
    rules: Rules,
    /// It costs as much as a few submissions do, and only a wrong one needs it.
    pub baseline: LazyLock<Baseline, Box<dyn FnOnce() -> Baseline + Send>>,
    pub cases: Vec<CaseSet>,
    /// What each solution of the baseline earns in each case.
    effortless_earnings: OnceLock<Vec<Vec<Rational>>>,
    /// The starter's distance, with the usual answer and the others weighed evenly.
    starter_evenly: OnceLock<Option<Rational>>,
    recent: wording::Recent,
}

#[derive(Clone, Debug, Default)]
pub struct Mark {
    /// From 0 to 1. `None` where the verdict is `unsupported` or `undecided`.
    pub score: Option<f64>,
    /// `score`, or else what the policy gives an undecided solution.
    pub suggested_score: Option<f64>,
    /// Whether it rests on anything short of a proof.
    pub is_provisional: bool,
    /// The marks at the ends of an estimate's 99% interval, where one is 2 points or more away.
    pub range: Option<[f64; 2]>,
    /// The arithmetic, a sentence for each step.
    pub steps: Vec<String>,
    /// A sentence for each of `require` and `forbid` that is broken. Where there is a mark, these are steps too.
    pub broken_rules: Vec<String>,
}

/// A mark as it is being worked out.
#[derive(Clone, Default)]
struct Working {
    score: Interval<Rational>,
    is_provisional: bool,
    steps: Vec<String>,
}

impl Working {
    fn flat(score: impl Into<Rational>, reason: String) -> Working {
        Working { score: Interval::exactly(score.into()), is_provisional: false, steps: vec![reason] }
    }

    fn map(&mut self, change: impl Fn(&Rational) -> Rational) {
        let Interval { value, low, high } = &self.score;
        self.score = Interval { value: change(value), low: change(low), high: change(high) };
    }

    fn zero(mut self, reason: String) -> Working {
        self.score = Interval::default();
        self.steps.push(reason);
        self
    }
}

impl Marker {
    pub fn new(exercise: &Exercise, part: &Part, grader: &Grader) -> Result<Marker, Broken> {
        let marking = exercise.policy.marking.clone();
        let cases = part.cases.iter().map(|case| CaseSet::new(case, grader)).collect::<Result<Vec<_>, _>>()?;
        let (wording, rules) = (exercise.policy.wording.clone(), part.rules.clone());
        let has_points = |part: &Part| part.cases.iter().any(|case| case.points > 0);
        let marking = match marking.credit {
            Credit::Cases | Credit::InputsByCase if !exercise.parts.iter().any(has_points) => {
                let message = "marking by cases needs a case with points: add one under [[cases]]".into();
                return Err(Broken { key: "marking".into(), message });
            }
            Credit::Cases | Credit::InputsByCase if !has_points(part) => Marking { credit: Credit::Inputs, ..marking },
            _ => marking,
        };
        let (starter, grader) = (exercise.starter.clone(), grader.scaled(baseline::SHARE_OF_BUDGET));
        let find = move || Baseline::find(starter.as_ref(), &grader);
        Ok(Marker {
            marking,
            wording,
            rules,
            baseline: LazyLock::new(Box::new(find)),
            cases,
            effortless_earnings: OnceLock::new(),
            starter_evenly: OnceLock::new(),
            recent: wording::Recent::default(),
        })
    }

    pub fn mark(&self, grader: &Grader, solution: &Solution, grade: &Grade) -> Mark {
        let broken_rules = self.broken_rules(solution);
        let Some(mut working) = self.of_logic(grader, solution, grade) else {
            return Mark { broken_rules, ..Mark::default() };
        };
        if let Some(found) = self.reworded(grader, solution, grade) {
            working = self.with_wording_forgiven(grader, &found, working);
        }
        if grade.is_only_slow {
            working = self.with_slowness_forgiven(working);
        }
        if !broken_rules.is_empty() {
            let factor = &self.marking.when_rule_broken;
            working.map(|score| Rational::from(score * factor));
            let mark = percent(&working.score.value);
            working.steps.extend(broken_rules.iter().cloned());
            working.steps.push(self.wording.say("mark_rule_broken", &[("factor", &decimal(factor)), ("mark", &mark)]));
        }
        let Working { score: Interval { value, low, high }, is_provisional, mut steps } = working;
        let doubt = Rational::from(&value - &low).max(Rational::from(&high - &value));
        let range = (doubt * 100 >= POINTS_OF_DOUBT).then(|| [&low, &high].map(nearest_double));
        if range.is_some() {
            steps.push(self.wording.say("mark_range", &[("low", &percent(&low)), ("high", &percent(&high))]));
        }
        let suggested_score = Some(nearest_double(&value));
        let score = suggested_score.filter(|_| grade.verdict != Verdict::Undecided);
        Mark { score, suggested_score, is_provisional, range, steps, broken_rules }
    }

    pub fn broken_rules(&self, solution: &Solution) -> Vec<String> {
        rules::broken_rules(&self.rules, solution, &self.wording)
    }

    /// What the solution's answers earn, or `None` where that is left to a person.
    fn of_logic(&self, grader: &Grader, solution: &Solution, grade: &Grade) -> Option<Working> {
        Some(match (&grade.verdict, self.marking.credit) {
            (Verdict::Unsupported { .. }, _) => return None,
            (Verdict::Undecided, _) => {
                let score = self.marking.when_undecided.as_ref()?;
                let shown = grade.shown.as_deref().unwrap_or_default();
                let reason = self.wording.say("mark_undecided", &[("shown", &shown), ("mark", &percent(score))]);
                Working { is_provisional: true, ..Working::flat(score, reason) }
            }
            (Verdict::Correct, _) => Working::flat(1, self.wording.say("mark_correct", &[])),
            (Verdict::Wrong, Credit::None) => Working::flat(0, self.wording.say("mark_no_credit", &[])),
            (Verdict::Wrong, Credit::Inputs) => self.by_inputs(grader, solution, grade),
            (Verdict::Wrong, Credit::Cases | Credit::InputsByCase) => self.by_cases(grader, solution, grade),
        })
    }

    /// Only a few inputs were given more steps, so the mark is provisional.
    fn with_slowness_forgiven(&self, by_failures: Working) -> Working {
        let score = short_of_full(self.marking.when_only_slow.clone());
        if score <= by_failures.score.value {
            return by_failures;
        }
        let reason = self.wording.say("mark_only_slow", &[("mark", &percent(&score))]);
        Working { is_provisional: true, ..Working::flat(score, reason) }
    }

    /// An estimated share of failing inputs, with the value that the policy marks by.
    fn marked_share(&self, share: &Interval<Rational>) -> Interval<Rational> {
        match self.marking.from_estimate {
            FromEstimate::Likeliest => share.clone(),
            FromEstimate::Generous => Interval { value: share.low.clone(), ..share.clone() },
        }
    }
}

/// Only a correct solution earns full marks.
fn short_of_full(score: Rational) -> Rational {
    score.min(Rational::from((99, 100)))
}

/// 1 − `failing` ÷ `whole`, and never below 0.
fn share_passed(failing: &Interval<Rational>, whole: &Rational) -> Interval<Rational> {
    let passed = |failing: &Rational| (Rational::from(1) - Rational::from(failing / whole)).max(Rational::new());
    Interval { value: passed(&failing.value), low: passed(&failing.high), high: passed(&failing.low) }
}

/// To two decimal places at most.
fn decimal(number: &Rational) -> String {
    ((number * Rational::from(100)).round().to_f64() / 100.0).to_string()
}
