//! The counters against each other, and against plain enumeration.

mod agreement;
mod operators;
mod wide;

use super::bdd::{Diagrams, MAX_NODES, Order};
use super::engines::Started;
use super::models::Models;
use crate::budget::Budget;
use crate::plan::{Progress, Stop};
use crate::term::{Formula, Terms};

fn ample() -> Budget {
    Budget::new(20_000_000_000)
}

/// What one counter makes of a formula when it has all the turns.
pub fn alone(start: for<'a> fn(&'a Formula) -> Started<'a>, formula: &Formula) -> Result<Models, Stop> {
    let (mut engine, mut budget) = (start(formula).ok_or(Stop::DoesNotApply)?, ample());
    loop {
        let slice = engine.estimate(formula, budget.left())?.next;
        match engine.work(&mut formula.clone(), slice, &mut budget) {
            Progress::Solved(models) => return Ok(models),
            Progress::Stopped(stop) => return Err(stop),
            Progress::Advanced | Progress::Paused => assert!(budget.left() > 0),
        }
    }
}

fn diagrams_for(terms: &Terms) -> Diagrams {
    Diagrams::new(terms.variables(), &Order::blind(terms.variables()), MAX_NODES).unwrap()
}
