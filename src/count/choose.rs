//! Picks the exact counter for a formula, by work and never by the clock.
//!
//! The cost of enumeration is known beforehand. The others cannot be predicted, so they take turns under caps that
//! grow, and a wrong guess costs a small factor. Where enumeration fits, they get only a share of its cost.

use super::bdd::{Diagrams, FEW_VARIABLES, MAX_NODES, Obstacles, Order};
use super::ordinal::Orders;
use super::tally::Tally;
use super::{Method, enumerate, propagate};
use crate::budget::{Budget, Exhausted, Work};
use crate::term::{Formula, Variable};

/// Enough for most counts over arrays and strings.
pub const BRIEF: Work = 40 << 20;
const FIRST_CAP: Work = 250_000;
const GROWTH: Work = 5;
/// Enumeration that costs less than this is not worth trying to beat.
const TRIFLE: Work = 200_000;
/// Propagation can afford to try each value of a variable this small.
const NARROW: u128 = 1 << 10;

#[derive(Clone, Debug)]
pub struct Counted {
    pub tally: Tally,
    pub method: Method,
}

pub fn count(formula: &Formula, budget: &mut Budget) -> Option<Counted> {
    let plain = enumerate::cost(formula);
    let orders = Orders::of(formula).filter(|orders| plain.is_none_or(|cost| orders.cost() < cost));
    let enumeration = orders.as_ref().map(Orders::cost).or(plain).filter(|&cost| cost <= budget.left());
    let trials = match enumeration {
        Some(..TRIFLE) => 0,
        Some(cost) if is_row(formula.variables()) => (cost / 2).min(budget.left() - cost),
        Some(cost) => (cost / 6).min(budget.left() - cost),
        None => budget.left(),
    };
    budget.within(trials, |trials| race(formula, trials)).or_else(|| {
        enumeration?;
        let tally = if let Some(orders) = orders { orders.count(budget) } else { enumerate::count(formula, budget) };
        Some(Counted { tally: tally.ok()?, method: Method::Enumerate })
    })
}

fn race(formula: &Formula, budget: &mut Budget) -> Option<Counted> {
    if budget.left() == 0 {
        return None;
    }
    let is_obstructed = Obstacles::default().within(formula.terms(), formula.root());
    let orders = if is_obstructed { Vec::new() } else { Order::candidates(formula) };
    let mut rivals: Vec<Diagrams> =
        orders.iter().filter_map(|order| Diagrams::new(formula.variables(), order, MAX_NODES)).collect();
    match formula.variables() {
        // With one variable, propagation is enumeration by another name.
        [] | [_] => by_diagrams(formula, &mut rivals, budget.left(), budget),
        variables if is_row(variables) => propagation_first(formula, &mut rivals, budget),
        _ => in_turns(formula, &mut rivals, budget),
    }
}

/// Whether the variables are like the items of an array, on which propagation is the favourite.
pub fn is_row(variables: &[Variable]) -> bool {
    variables.len() > FEW_VARIABLES || (variables.len() > 3 && are_narrow(variables))
}

fn are_narrow(variables: &[Variable]) -> bool {
    variables.iter().all(|variable| variable.size() <= NARROW)
}

/// Propagation starts afresh each time and sees early when it cannot finish, so it gets one long turn.
fn propagation_first(formula: &Formula, rivals: &mut Vec<Diagrams>, budget: &mut Budget) -> Option<Counted> {
    let last_turn = budget.left() / if are_narrow(formula.variables()) { 6 } else { 1 };
    by_diagrams(formula, rivals, budget.left().saturating_sub(BRIEF) / 24, budget)
        .or_else(|| budget.within(budget.left() / 8 * 7, |budget| by_propagation(formula, budget)))
        .or_else(|| by_diagrams(formula, rivals, last_turn, budget))
}

fn in_turns(formula: &Formula, rivals: &mut Vec<Diagrams>, budget: &mut Budget) -> Option<Counted> {
    let mut cap = FIRST_CAP;
    while !rivals.is_empty() && budget.left() / GROWTH > cap {
        let counted = by_diagrams(formula, rivals, cap, budget);
        if let Some(counted) = counted.or_else(|| budget.within(cap, |budget| by_propagation(formula, budget))) {
            return Some(counted);
        }
        cap *= GROWTH;
    }
    let last_turn = budget.left() / if rivals.is_empty() { 1 } else { 2 };
    budget
        .within(last_turn, |budget| by_propagation(formula, budget))
        .or_else(|| by_diagrams(formula, rivals, budget.left(), budget))
}

/// Gives each order a turn, the first the longest, and drops those that have run out of room.
fn by_diagrams(formula: &Formula, rivals: &mut Vec<Diagrams>, cap: Work, budget: &mut Budget) -> Option<Counted> {
    if cap == 0 {
        return None;
    }
    let shares = if rivals.len() == 1 { [cap, 0] } else { [cap / 3 * 2, cap / 3] };
    let mut turns = rivals.iter_mut().zip(shares);
    let tally = turns.find_map(|(diagrams, cap)| budget.within(cap, |budget| tally(formula, diagrams, budget).ok()));
    rivals.retain(|diagrams| !diagrams.is_full());
    Some(Counted { tally: tally?, method: Method::Bdd })
}

fn tally(formula: &Formula, diagrams: &mut Diagrams, budget: &mut Budget) -> Result<Tally, Exhausted> {
    let set = diagrams.set_of(formula.terms(), formula.root(), budget)?;
    Ok(Tally { count: diagrams.count(set, budget)?, witness: diagrams.any(set) })
}

fn by_propagation(formula: &Formula, budget: &mut Budget) -> Option<Counted> {
    Some(Counted { tally: propagate::count(formula, budget).ok()?, method: Method::Propagate })
}
