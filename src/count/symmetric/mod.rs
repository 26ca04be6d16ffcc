//! Counts formulas that do not depend on the order of their items, such as those of a sort or of a subset sum.
//!
//! Inputs that can change places are found by samples and then proved to (`classes`). Each multiset of their values is
//! tried once, and weighed by its arrangements (`blocks`): fourteen marks out of ten are two million multisets, and not
//! 10^14 arrays. One other narrow input may take all its values at once, as the bits of a word (`masks`).

mod blocks;
mod classes;
mod masks;
#[cfg(test)]
mod tests;

use super::lanes;
use super::models::Models;
use crate::budget::{Budget, Exhausted, Work};
use crate::plan::{Engine, Estimate, Progress, Stop};
use crate::term::Formula;
use blocks::Plan;
use classes::Class;

/// With fewer items that are alike, too few arrays share a multiset.
const FEWEST_ITEMS: usize = 4;

pub fn engine(formula: &Formula) -> Option<Box<dyn Engine<Formula> + '_>> {
    let inputs = lanes::occurring(formula.terms()).len();
    let next = 500_000 + 100 * (inputs * formula.terms().len()) as Work;
    (inputs >= FEWEST_ITEMS && formula.variables().len() <= 64)
        .then(|| Box::new(Symmetry { stage: Stage::Fresh, next }) as _)
}

struct Symmetry {
    stage: Stage,
    next: Work,
}

enum Stage {
    Fresh,
    /// The classes that samples suggest, and the proofs so far.
    Proving(Vec<Class>, Box<classes::Prover>),
    Proved(Box<Plan>),
}

impl Engine<Formula> for Symmetry {
    fn estimate(&mut self, _: &Formula, _: Work) -> Result<Estimate, Stop> {
        Ok(Estimate { next: self.next, to_finish: matches!(self.stage, Stage::Proved(_)).then_some(self.next) })
    }

    fn work(&mut self, formula: &mut Formula, slice: Work, budget: &mut Budget) -> Progress<Models> {
        match self.advance(formula, slice, budget) {
            Ok(progress) => progress,
            Err(Exhausted) => Progress::Stopped(Stop::OutOfWork),
        }
    }
}

impl Symmetry {
    fn advance(&mut self, formula: &Formula, slice: Work, budget: &mut Budget) -> Result<Progress<Models>, Exhausted> {
        let classes = match &mut self.stage {
            Stage::Fresh => classes::by_samples(formula, budget)?,
            Stage::Proving(hoped, prover) => match budget.within(slice, |budget| prover.prove(hoped, budget)) {
                Ok(proved) => proved,
                Err(Exhausted) => {
                    self.next = slice.saturating_mul(3);
                    return Ok(Progress::Paused);
                }
            },
            Stage::Proved(plan) => return plan.count(budget).map(Progress::Solved),
        };
        if classes.iter().all(|class| class.len() < FEWEST_ITEMS) {
            return Ok(Progress::Stopped(Stop::DoesNotApply));
        }
        let Some(plan) = Plan::cheapest(formula, &classes, budget)?.filter(|plan| plan.cost <= budget.left()) else {
            return Ok(Progress::Stopped(Stop::TooCostly));
        };
        // The proofs wait until the count that they lead to would be worth making.
        (self.next, self.stage) = match self.stage {
            Stage::Fresh => {
                (self.next.max(plan.cost / 4), Stage::Proving(classes, classes::Prover::new(formula, budget)?.into()))
            }
            _ => (plan.cost, Stage::Proved(plan.into())),
        };
        Ok(Progress::Paused)
    }
}
