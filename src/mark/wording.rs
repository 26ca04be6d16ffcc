//! The mark of a solution whose printed text differs from the reference's: that of its logic, less a little.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use rug::Rational;

use super::{Marker, Working, decimal, short_of_full};
use crate::exercise::Solution;
use crate::grade::{Grade, Grader, Verdict};
use crate::java::Unit;
use crate::reword::{self, Reworded};
use crate::words::percent;

/// What was found for the solutions that are still in hand, since both the mark and the hint need it.
#[derive(Default)]
pub(super) struct Recent(Mutex<Vec<Found>>);

type Found = (Weak<Unit>, Option<Arc<Reworded>>);

impl Marker {
    /// The change of wording that mends the solution, wholly or in part.
    pub fn reworded(&self, grader: &Grader, solution: &Solution, grade: &Grade) -> Option<Arc<Reworded>> {
        let recent = || self.recent.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = Arc::downgrade(&solution.own);
        recent().retain(|(unit, _)| unit.strong_count() > 0);
        let known = recent().iter().find(|(unit, _)| unit.ptr_eq(&key)).map(|(_, found)| found.clone());
        known.unwrap_or_else(|| {
            let found = reword::find(grader, solution, grade).map(Arc::new);
            recent().push((key, found.clone()));
            found
        })
    }

    /// `as_printed` stands where it is more, as when only a rare message is misspelt.
    pub(super) fn with_wording_forgiven(&self, grader: &Grader, found: &Reworded, as_printed: Working) -> Working {
        let logic = match found.grade.verdict {
            Verdict::Correct => Some(Working::flat(1, self.wording.say("mark_logic_right", &[]))),
            _ => self.of_logic(grader, &found.solution, &found.grade).map(|mut logic| {
                logic.steps.insert(0, self.wording.say("mark_logic", &[]));
                logic
            }),
        };
        let Some(mut working) = logic else { return as_printed };
        let factor = &self.marking.when_wording_differs;
        working.map(|score| short_of_full(Rational::from(score * factor)));
        let mark = percent(&working.score.value);
        working.steps.push(self.wording.say("mark_wording", &[("factor", &decimal(factor)), ("mark", &mark)]));
        if working.score.value > as_printed.score.value { working } else { as_printed }
    }
}
