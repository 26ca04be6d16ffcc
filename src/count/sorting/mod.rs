//! Rewrites that take a view of a whole array, which those of `crate::term` do not. Each puts a way of finding extremes or
//! ranks in terms of one standard sorted array, so that programs which find them differently have the same terms.

mod differences;
mod positions;
pub mod ranks;

use crate::budget::{Budget, Work};
use crate::term::{Term, Terms};

const WORK_TO_LOOK: Work = 60;
const WORK_TO_BUILD: Work = 400;

/// A condition that holds on the same inputs. Running out of work is left for the counters to notice.
pub fn normalised(terms: &mut Terms, condition: Term, budget: &mut Budget) -> Term {
    if terms.support(condition).count_ones() < 3 {
        return condition;
    }
    let (before, cone) = (terms.len(), terms.cone(&[condition]));
    let condition = positions::normalised(terms, condition, &cone);
    let condition = differences::normalised(terms, condition, &cone);
    let condition = ranks::normalised(terms, condition, budget);
    let _ = budget.spend(cone.len() as Work * WORK_TO_LOOK + (terms.len() - before) as Work * WORK_TO_BUILD);
    condition
}
