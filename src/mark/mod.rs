//! From a grade to a mark, with the arithmetic that gave it.

mod baseline;
mod cases;
mod rules;

use std::sync::{LazyLock, OnceLock};

use rug::Rational;
use serde::{Deserialize, Serialize};

pub use self::baseline::Baseline;
use self::baseline::Effortless;
pub use self::cases::CaseSet;
use crate::exercise::policy::{Credit, Marking, Rules, Wording};
use crate::exercise::{Exercise, Part, Solution};
use crate::grade::{Broken, Grade, Grader, Verdict};
use crate::words::{nearest_double, percent};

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
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// From 0 to 1. `None` where the verdict is `unsupported` or `undecided`.
    pub score: Option<f64>,
    /// Whether it rests on a count that is not exact.
    pub provisional: bool,
    /// The arithmetic, a sentence for each step.
    pub steps: Vec<String>,
    /// A sentence for each of `require` and `forbid` that is broken. Where there is a score, these are steps too.
    pub broken_rules: Vec<String>,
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
        })
    }

    pub fn mark(&self, grader: &Grader, solution: &Solution, grade: &Grade) -> Mark {
        let mut mark = Mark { broken_rules: self.broken_rules(solution), ..Mark::default() };
        let mut score = match (&grade.verdict, self.marking.credit) {
            (Verdict::Undecided | Verdict::Unsupported { .. }, _) => return mark,
            (Verdict::Correct, _) => self.flat(1, "mark_correct", &mut mark),
            (Verdict::Wrong, Credit::None) => self.flat(0, "mark_no_credit", &mut mark),
            (Verdict::Wrong, Credit::Inputs) => self.by_inputs(grader, solution, grade, &mut mark),
            (Verdict::Wrong, Credit::Cases | Credit::InputsByCase) => self.by_cases(grader, solution, grade, &mut mark),
        };
        if !mark.broken_rules.is_empty() {
            let factor = &self.marking.when_rule_broken;
            score *= factor;
            mark.steps.extend(mark.broken_rules.iter().cloned());
            mark.steps.push(
                self.wording.say("mark_rule_broken", &[("factor", &decimal(factor)), ("mark", &percent(&score))]),
            );
        }
        Mark { score: Some(nearest_double(&score)), ..mark }
    }

    pub fn broken_rules(&self, solution: &Solution) -> Vec<String> {
        rules::broken_rules(&self.rules, solution, &self.wording)
    }

    fn flat(&self, score: u32, reason: &str, mark: &mut Mark) -> Rational {
        mark.steps.push(self.wording.say(reason, &[]));
        score.into()
    }

    fn by_inputs(&self, grader: &Grader, solution: &Solution, grade: &Grade, mark: &mut Mark) -> Rational {
        let share = &grade.measure.share;
        let (distance, most) = (percent(&share.low), percent(&self.marking.most_when_wrong));
        mark.provisional = !grade.measure.is_exact();
        let key = if mark.provisional { "mark_distance_estimated" } else { "mark_distance" };
        mark.steps.push(self.wording.say(key, &[("distance", &distance), ("estimate", &percent(&share.value))]));

        if !mark.provisional && share.value.clone() * &grader.size().lower != grade.measure.lower {
            mark.steps.push(self.wording.say("mark_weighted", &[]));
        }

        let to_beat = if self.marking.above_baseline { self.baseline.distance() } else { 1.into() };
        let baseline = percent(&to_beat);
        if to_beat < 1 {
            let key =
                if self.baseline.is_set_by_constant() { "mark_baseline_constant" } else { "mark_baseline_starter" };
            let shown = if self.baseline.is_exact() {
                baseline.clone()
            } else {
                self.wording.say("about", &[("share", &baseline)])
            };
            mark.steps.push(self.wording.say(key, &[("baseline", &shown)]));
            if share.low >= to_beat {
                return self.flat(0, "mark_no_better", mark);
            }
        }
        if self.marking.above_baseline
            && let Some(constant) = self.baseline.overlooked_constant(grader, solution, grade)
            && constant.grade.measure.share.value <= share.value
        {
            return self.flat(0, "mark_like_constant", mark);
        }
        let score = (Rational::from(1) - share.low.clone() / &to_beat) * &self.marking.most_when_wrong;
        let key = if to_beat < 1 { "mark_by_inputs" } else { "mark_by_inputs_plain" };
        let result = percent(&score);
        mark.steps.push(
            self.wording
                .say(key, &[("most", &most), ("distance", &distance), ("baseline", &baseline), ("mark", &result)]),
        );
        score
    }

    /// The points of each case that has any.
    fn earnings(&self, grader: &Grader, grade: &Grade, mark: &mut Mark) -> Vec<Rational> {
        let by_share = self.marking.credit == Credit::InputsByCase;
        let cases = self.cases.iter().filter(|case| case.points > 0);
        cases.map(|case| case.earn(grader, grade, by_share, &self.wording, mark)).collect()
    }

    /// Whether a constant answer or the starter earns as much in every case.
    fn is_effortless(&self, grader: &Grader, solution: &Solution, grade: &Grade, earnings: &[Rational]) -> bool {
        let surely_earned = |effortless: &Effortless| {
            let mut mark = Mark::default();
            Some(self.earnings(grader, &effortless.grade, &mut mark)).filter(|_| !mark.provisional)
        };
        let known =
            self.effortless_earnings.get_or_init(|| self.baseline.wrong_ones().filter_map(surely_earned).collect());
        let overlooked = || surely_earned(&self.baseline.overlooked_constant(grader, solution, grade)?);
        let is_as_much = |other: &Vec<Rational>| other.iter().zip(earnings).all(|(other, own)| other >= own);
        known.iter().any(is_as_much) || overlooked().as_ref().is_some_and(is_as_much)
    }

    fn by_cases(&self, grader: &Grader, solution: &Solution, grade: &Grade, mark: &mut Mark) -> Rational {
        let earnings = self.earnings(grader, grade, mark);
        let earned: Rational = earnings.iter().sum();
        if self.marking.above_baseline && earned > 0 && self.is_effortless(grader, solution, grade, &earnings) {
            return self.flat(0, "mark_like_baseline", mark);
        }
        let points: Rational = self.cases.iter().map(|case| &case.points).sum();
        let score = Rational::from(&earned / &points);
        let (earned, points) = (decimal(&earned), decimal(&points));
        mark.steps.push(
            self.wording.say("mark_by_cases", &[("earned", &earned), ("points", &points), ("mark", &percent(&score))]),
        );
        let most = &self.marking.most_when_wrong;
        if score > *most {
            mark.steps.push(self.wording.say("mark_capped", &[("most", &percent(most))]));
        }
        score.min(most.clone())
    }
}

/// To two decimal places at most.
fn decimal(number: &Rational) -> String {
    ((number * Rational::from(100)).round().to_f64() / 100.0).to_string()
}
