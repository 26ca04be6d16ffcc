//! A named case as a set of inputs, and the points that a wrong solution earns in it.

use rug::Rational;

use super::baseline::Effortless;
use super::{Marker, Working, decimal, share_passed};
use crate::exercise::policy::Credit;
use crate::exercise::{Case, Solution};
use crate::grade::{Broken, Grade, Grader, InputSet, Interval, Measure};
use crate::words::percent;

pub struct CaseSet {
    pub name: String,
    pub points: Rational,
    pub hint: Option<String>,
    pub inputs: InputSet,
    pub size: Measure,
}

impl CaseSet {
    pub(super) fn new(case: &Case, grader: &Grader) -> Result<CaseSet, Broken> {
        let inputs = grader.satisfying(&case.when, None)?;
        let size = grader.measure(&inputs);
        if size.lower == 0 && grader.is_empty(&inputs) != Some(false) {
            let found = if size.upper == 0 { "no input meets" } else { "no input was found that meets" };
            let message = format!("{found} `{}`: change it, or widen the bounds under [inputs]", case.when.text);
            return Err(Broken { key: case.when.key.clone(), message });
        }
        Ok(CaseSet { name: case.name.clone(), points: case.points.clone(), hint: case.hint.clone(), inputs, size })
    }
}

impl Marker {
    pub(super) fn by_cases(&self, grader: &Grader, solution: &Solution, grade: &Grade) -> Working {
        let (mut working, earnings) = self.earnings(grader, grade);
        if self.marking.above_baseline
            && working.score.value > 0
            && self.is_effortless(grader, solution, grade, &earnings)
        {
            return working.zero(self.wording.say("mark_like_baseline", &[]));
        }
        let (earned, points): (_, Rational) =
            (decimal(&working.score.value), self.cases.iter().map(|case| &case.points).sum());
        working.map(|earned| Rational::from(earned / &points));
        let (points, mark) = (decimal(&points), percent(&working.score.value));
        working
            .steps
            .push(self.wording.say("mark_by_cases", &[("earned", &earned), ("points", &points), ("mark", &mark)]));
        let most = &self.marking.most_when_wrong;
        if working.score.value > *most {
            working.steps.push(self.wording.say("mark_capped", &[("most", &percent(most))]));
        }
        working.map(|score| score.min(most).clone());
        working
    }

    /// The points earned in all, and in each case that has any.
    fn earnings(&self, grader: &Grader, grade: &Grade) -> (Working, Vec<Rational>) {
        let (mut working, mut earnings) = (Working::default(), Vec::new());
        for case in self.cases.iter().filter(|case| case.points > 0) {
            let (key, passed) = self.passed_in(case, grader, grade, &mut working);
            let earned = Rational::from(&passed.value * &case.points);
            working.score.value += &earned;
            working.score.low += passed.low * &case.points;
            working.score.high += passed.high * &case.points;
            let (points, share) = (decimal(&case.points), percent(&passed.value));
            working.steps.push(self.wording.say(
                key,
                &[("name", &case.name), ("points", &points), ("share", &share), ("earned", &decimal(&earned))],
            ));
            earnings.push(earned);
        }
        (working, earnings)
    }

    /// The sentence for a case, and the share of its points that is earned.
    fn passed_in(
        &self,
        case: &CaseSet,
        grader: &Grader,
        grade: &Grade,
        working: &mut Working,
    ) -> (&'static str, Interval<Rational>) {
        let failing = grader.both(&case.inputs, &grade.failing);
        match grader.is_empty(&failing) {
            Some(true) => ("mark_case_right", Interval::exactly(1.into())),
            None => {
                working.is_provisional = true;
                ("mark_case_open", Interval::exactly(1.into()))
            }
            Some(false) if self.marking.credit == Credit::InputsByCase && case.size.share.value > 0 => {
                let failing = grader.measure(&failing);
                working.is_provisional |= !failing.is_exact() || !case.size.is_exact();
                ("mark_case_share", share_passed(&self.marked_share(&failing.share), &case.size.share.value))
            }
            Some(false) => ("mark_case_wrong", Interval::default()),
        }
    }

    /// Whether a constant answer or the starter earns as much in every case.
    fn is_effortless(&self, grader: &Grader, solution: &Solution, grade: &Grade, earnings: &[Rational]) -> bool {
        let surely_earned = |effortless: &Effortless| {
            let (working, earnings) = self.earnings(grader, &effortless.grade);
            (!working.is_provisional).then_some(earnings)
        };
        let known =
            self.effortless_earnings.get_or_init(|| self.baseline.wrong_ones().filter_map(surely_earned).collect());
        let overlooked = || surely_earned(&self.baseline.overlooked_constant(grader, solution, grade)?);
        let is_as_much = |other: &Vec<Rational>| other.iter().zip(earnings).all(|(other, own)| other >= own);
        known.iter().any(is_as_much) || overlooked().as_ref().is_some_and(is_as_much)
    }
}
