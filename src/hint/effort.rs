//! What each search for a hint may spend, in work, so that a hint is the same on every machine.

use crate::budget::{Budget, Work};
use crate::exercise::Solution;
use crate::grade::{Grade, Grader, InputSet, Measure, Session};

/// The share of the usual budget that any one question of a search gets.
pub const SCALE: f64 = 0.3;

pub const CASES: Work = 2_000_000_000;
pub const EXAMPLES: Work = 100_000_000;
pub const REGION: Work = 800_000_000;
pub const REVERSAL: Work = 100_000_000;
pub const REPAIR: Work = 900_000_000;

/// A grader that stops answering once its work is spent.
pub struct Effort<'a> {
    grader: &'a Grader,
    budget: Budget,
    /// Its questions are not charged for.
    pub session: Session<'a>,
}

impl<'a> Effort<'a> {
    pub fn new(grader: &'a Grader, work: Work) -> Effort<'a> {
        Effort { grader, budget: Budget::new(work), session: grader.session() }
    }

    pub fn renew(&mut self, work: Work) {
        self.budget = Budget::new(work);
    }

    pub fn is_spent(&self) -> bool {
        self.budget.left() == 0
    }

    pub fn spend(&mut self, work: Work) {
        // Whoever goes over finds out at the next question.
        let _ = self.budget.spend(work);
    }

    pub fn measure(&mut self, set: &InputSet) -> Option<Measure> {
        let measure = (!self.is_spent()).then(|| self.session.measure(set))?;
        self.spend(measure.work);
        Some(measure)
    }

    pub fn count(&mut self, set: &InputSet) -> Option<Measure> {
        self.measure(set).filter(Measure::is_exact)
    }

    pub fn grade(&mut self, solution: &Solution) -> Option<Grade> {
        let grade = (!self.is_spent()).then(|| self.grader.grade(solution).ok())??;
        self.spend(grade.work);
        Some(grade)
    }
}
