//! A named case as a set of inputs, and the points that a wrong solution earns in it.

use rug::Rational;

use super::{Mark, decimal};
use crate::exercise::Case;
use crate::exercise::policy::Wording;
use crate::grade::{Broken, Grade, Grader, InputSet, Measure};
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

    /// Adds this case's line to the arithmetic. Any doubt goes the student's way.
    pub(super) fn earn(
        &self,
        grader: &Grader,
        grade: &Grade,
        by_share: bool,
        wording: &Wording,
        mark: &mut Mark,
    ) -> Rational {
        let failing = grader.both(&self.inputs, &grade.failing);
        let (key, passing): (&str, Rational) = match grader.is_empty(&failing) {
            Some(true) => ("mark_case_right", 1.into()),
            None => {
                mark.provisional = true;
                ("mark_case_open", 1.into())
            }
            Some(false) if by_share && self.size.share.high > 0 => {
                let failing = grader.measure(&failing);
                mark.provisional |= !failing.is_exact() || !self.size.is_exact();
                ("mark_case_share", (Rational::from(1) - failing.share.low / &self.size.share.high).max(0.into()))
            }
            Some(false) => ("mark_case_wrong", 0.into()),
        };
        let earned = Rational::from(&passing * &self.points);
        let (points, share) = (decimal(&self.points), percent(&passing));
        mark.steps.push(
            wording.say(
                key,
                &[("name", &self.name), ("points", &points), ("share", &share), ("earned", &decimal(&earned))],
            ),
        );
        earned
    }
}
