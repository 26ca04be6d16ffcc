//! Hands one formula to the planner, with the exact counters as its engines.

use super::bdd::FEW_VARIABLES;
use super::models::Models;
use crate::budget::{Budget, Work};
use crate::plan::{self, Controls, Engine, Entrant, Ledger, Problem, Share};
use crate::term::{Formula, Variable};

/// A variable this small can be tried value by value.
const NARROW: u128 = 1 << 10;
/// How many times its usual share the favourite gets.
const FAVOUR: u32 = 4;

impl Problem for Formula {
    type Answer = Models;
}

/// An exact counter at work on one formula, or `None` if it does not apply to it.
pub type Started<'a> = Option<Box<dyn Engine<Formula> + 'a>>;

/// A row of the policy's table.
pub struct CounterRow {
    pub name: &'static str,
    pub start: for<'a> fn(&'a Formula) -> Started<'a>,
    /// Its share of the work on a few numbers, and on the items of arrays and strings.
    pub shares: [u32; 2],
}

pub type Counters = &'static [CounterRow];

#[derive(Clone, Debug)]
pub struct Counted {
    pub models: Models,
    pub method: &'static str,
}

/// Whether the variables are like the items of an array.
pub fn is_row(variables: &[Variable]) -> bool {
    variables.len() > FEW_VARIABLES || variables.len() > 3 && variables.iter().all(|variable| variable.size() <= NARROW)
}

pub fn count(
    formula: &Formula,
    counters: Counters,
    favourite: Option<&str>,
    controls: &Controls,
    budget: &mut Budget,
    ledger: &mut Ledger,
) -> Option<Counted> {
    let column = usize::from(is_row(formula.variables()));
    let entrant = |row: &CounterRow| {
        let share = row.shares[column] * if favourite == Some(row.name) { FAVOUR } else { 1 };
        let share = Share { usual: share, as_favourite: share };
        Entrant { name: row.name, share, limit: Work::MAX, engine: (row.start)(formula) }
    };
    let entrants = counters.iter().map(entrant).collect();
    let (models, method) = plan::race(entrants, &mut formula.clone(), controls, budget, ledger)?;
    Some(Counted { models, method })
}
