//! Counts by taking the inputs one at a time, keeping for each *state* how many ways there are to reach it.
//!
//! A state is the values of the nodes that the inputs so far decide and that later nodes still need. Three things keep
//! states few. Inputs come in an order that leaves little waiting (`order`), each as one value for every class that the
//! formula can tell apart (`classes`). Values that a state's conditions make irrelevant are blanked (`relevance`). And
//! where it pays, states are grouped by their conditions, and what is left of the formula is simplified for each
//! group, so that groups with different pasts and the same future merge (`regroup`).

mod classes;
mod group;
mod keys;
mod order;
mod prepare;
mod regroup;
mod relevance;
mod states;
#[cfg(test)]
mod tests;
mod transfer;

use rug::Integer;

use super::tally::Tally;
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::Word;
use crate::term::Formula;
use group::Group;
use regroup::Policy;
pub use relevance::Future;
use states::Trail;

/// Simplifying a node into another arena.
const REBUILD: Work = 200;
/// Following one value of an input from one state, apart from the operators.
const TRANSITION: Work = 6;
/// The most that one generation of states may take.
const MAX_BYTES: usize = 128 << 20;

/// Gives up, without spending more, as soon as it knows that the next input costs more than is left.
pub fn count(formula: &Formula, budget: &mut Budget) -> Result<Tally, Exhausted> {
    count_with(formula, Policy::WhenItPays, budget)
}

fn count_with(formula: &Formula, policy: Policy, budget: &mut Budget) -> Result<Tally, Exhausted> {
    let (order, prepared) = order::choose(formula, budget)?;
    let classes = classes::of_each(&prepared, budget)?;
    let mut trail = Trail::default();
    let mut groups = vec![Group::first(prepared)];
    let mut regrouper = regroup::Regrouper::new(policy);
    let mut reached = Integer::from(1);
    for (classes, &index) in classes.iter().zip(&order) {
        groups = regrouper.consider(groups, classes.len(), budget)?;
        let transitions: usize = groups.iter().map(|group| group.transitions(classes)).sum();
        if transitions as Work * TRANSITION > budget.left() {
            return Err(Exhausted);
        }
        reached *= formula.variables()[index].size();
        let mut room = MAX_BYTES;
        for group in &mut groups {
            group.advance(classes, reached.significant_digits::<u64>(), room, &mut trail, budget)?;
            room = room.saturating_sub(group.states.bytes());
        }
        groups.retain(|group| group.states.len() > 0);
    }

    // States in which the formula fails were dropped as they arose.
    let groups: Vec<_> = groups.iter().filter(|group| group.may_hold()).map(|group| &group.states).collect();
    let count: Integer = groups.iter().map(|states| states.total()).sum();
    let witness = groups.first().map(|states| {
        let mut assignment: Vec<Word> = formula.variables().iter().map(|variable| variable.nearest(0)).collect();
        order.iter().rev().zip(trail.values(states.origin(0))).for_each(|(&index, value)| assignment[index] = value);
        assignment
    });
    Ok(Tally { count: count * (super::domain_size(formula.variables()) / reached), witness })
}
