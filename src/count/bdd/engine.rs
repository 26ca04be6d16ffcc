//! Diagrams as one of the planner's counters.

use super::diagrams::{Diagrams, MAX_NODES};
use super::obstacles::Obstacles;
use super::order::Order;
use crate::budget::{Budget, Exhausted, Work};
use crate::count::models::Models;
use crate::plan::{Engine, Estimate, Progress, Stop};
use crate::term::Formula;

const FIRST_TURN: Work = 100_000;

/// The same formula under each promising order of its bits, the most promising first.
#[derive(Default)]
struct Rivals {
    /// Made on the first turn, which many formulas never give.
    diagrams: Option<Vec<Diagrams>>,
    spent: Work,
}

pub fn engine(formula: &Formula) -> Option<Box<dyn Engine<Formula> + '_>> {
    let is_obstructed = Obstacles::default().within(formula.terms(), formula.root());
    (!is_obstructed).then(|| Box::new(Rivals::default()) as _)
}

impl Engine<Formula> for Rivals {
    fn estimate(&mut self, _: &Formula, limit: Work) -> Result<Estimate, Stop> {
        Ok(Estimate::at_least((self.spent / 2).min(limit).max(FIRST_TURN)))
    }

    fn work(&mut self, formula: &mut Formula, slice: Work, budget: &mut Budget) -> Progress<Models> {
        let rivals = self.diagrams.get_or_insert_with(|| {
            let orders = Order::candidates(formula);
            orders.iter().filter_map(|order| Diagrams::new(formula.variables(), order, MAX_NODES)).collect()
        });
        // Turns stay short, so that the second order does not wait long for a first that is hopeless.
        let (turn, before) = (slice.min(4 * self.spent.max(FIRST_TURN)), budget.spent());
        let shares = if rivals.len() == 1 { [turn, 0] } else { [turn / 3 * 2, turn / 3] };
        let mut turns = rivals.iter_mut().zip(shares);
        let found =
            turns.find_map(|(diagrams, cap)| budget.within(cap, |budget| models(formula, diagrams, budget).ok()));
        self.spent += budget.spent() - before;
        rivals.retain(|diagrams| !diagrams.is_full());
        match found {
            Some(models) => Progress::Solved(models),
            None if rivals.is_empty() => Progress::Stopped(Stop::OutOfMemory),
            None => Progress::Paused,
        }
    }
}

fn models(formula: &Formula, diagrams: &mut Diagrams, budget: &mut Budget) -> Result<Models, Exhausted> {
    let set = diagrams.set_of(formula.terms(), formula.root(), budget)?;
    Ok(Models { count: diagrams.count(set, budget)?, witness: diagrams.any(set) })
}
