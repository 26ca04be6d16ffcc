//! The input to show a student: (1, 2, 2), not (71, 93, 93).
//!
//! Simpler means, first, that the largest value has fewer digits; then that each variable in turn is nearer zero, a
//! positive value before a negative one.

use super::bdd::radii;
use super::counter::Counter;
use super::probe;
use super::slice::Slice;
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::Word;
use crate::solve::Answer;
use crate::term::{Formula, Term, Terms, Variable, complexity};

/// The most inputs near zero that are tried one by one.
const MAX_NEAR: usize = 8000;
/// What each way of improving a witness may spend.
const POLISH: Work = 20_000_000;
/// For the inputs near zero, before diagrams are built.
const GLANCE: Work = 2_000_000;

impl Counter {
    /// A small input that meets `condition`: the simplest where diagrams serve or it lies near zero, and otherwise one
    /// that resists shrinking. `None` if there is none, or none was found.
    pub fn simplest(&mut self, terms: &mut Terms, condition: Term, budget: &mut Budget) -> Option<Vec<Word>> {
        let nearby = budget.within(GLANCE.min(budget.left() / 4), |budget| simplest_nearby(terms, condition, budget));
        let by_diagrams = |budget: &mut Budget| self.simplest_shared(terms, condition, budget);
        if let Some(input) = nearby.or_else(|| budget.within(budget.left() / 2, by_diagrams)) {
            return Some(input);
        }
        let mut input = match self.witness_at_hand(terms, condition) {
            Some(input) => input,
            None => match self.satisfy(terms, condition, budget) {
                Answer::Yes(input) => input,
                Answer::No | Answer::Unknown => return None,
            },
        };
        simplify(terms, condition, &mut input, budget);
        Some(input)
    }

    fn simplest_shared(&mut self, terms: &mut Terms, condition: Term, budget: &mut Budget) -> Option<Vec<Word>> {
        let set = self.shared_set(terms, condition, budget)?;
        budget.within(POLISH, |budget| self.shared.as_mut()?.simplest(terms, set, budget).ok())
    }
}

/// Replaces `input`, which meets `condition`, by as simple a one as the budget allows.
pub fn simplify(terms: &Terms, condition: Term, input: &mut Vec<Word>, budget: &mut Budget) {
    let Ok(slice) = Slice::new(terms, condition, budget) else { return };
    let mut values = slice.read(input);
    match budget.within(POLISH, |budget| near_zero(&slice.formula, budget)) {
        Ok(Some(simplest)) => values = simplest,
        // What was shrunk before the work ran out is kept.
        _ => drop(budget.within(POLISH, |budget| shrink(&slice.formula, &mut values, budget))),
    }
    *input = terms.variables().iter().map(|variable| variable.nearest(0)).collect();
    slice.write(&values, input);
}

fn simplest_nearby(terms: &Terms, condition: Term, budget: &mut Budget) -> Option<Vec<Word>> {
    let slice = Slice::new(terms, condition, budget).ok()?;
    let values = near_zero(&slice.formula, budget).ok()??;
    let mut input: Vec<Word> = terms.variables().iter().map(|variable| variable.nearest(0)).collect();
    slice.write(&values, &mut input);
    Some(input)
}

/// Tries every input within each radius, simplest first, for as long as they are few.
fn near_zero(formula: &Formula, budget: &mut Budget) -> Result<Option<Vec<Word>>, Exhausted> {
    for radius in radii().take(4) {
        let choices: Vec<Vec<Word>> = formula.variables().iter().map(|variable| within(variable, radius)).collect();
        let size = choices.iter().map(Vec::len).fold(1, usize::saturating_mul);
        if size > MAX_NEAR {
            break;
        }
        let input = |mut index: usize| {
            let mut input = vec![0; choices.len()];
            for (value, choices) in input.iter_mut().zip(&choices).rev() {
                (*value, index) = (choices[index % choices.len()], index / choices.len());
            }
            input
        };
        for start in (0..size).step_by(1024) {
            let found = probe::passing(formula, (start..size.min(start + 1024)).map(input).collect(), budget)?;
            if let Some(first) = found.into_iter().next() {
                return Ok(Some(first));
            }
        }
    }
    Ok(None)
}

/// The variable's values within `radius` of its simplest, simplest first.
fn within(variable: &Variable, radius: i64) -> Vec<Word> {
    let centre = variable.nearest(0);
    let (from, to) = (centre.saturating_sub(radius), centre.saturating_add(radius));
    let mut values: Vec<Word> = variable.ranges.iter().flat_map(|&(low, high)| low.max(from)..=high.min(to)).collect();
    values.sort_by_key(|&value| complexity(value));
    values
}

/// Moves one variable at a time toward zero, for as long as the formula still holds.
fn shrink(formula: &Formula, input: &mut Vec<Word>, budget: &mut Budget) -> Result<(), Exhausted> {
    loop {
        let before = input.clone();
        for at in 0..input.len() {
            let moves = moves(formula.variables(), input, at);
            if !moves.is_empty()
                && let Some(simpler) = probe::passing(formula, moves, budget)?.into_iter().next()
            {
                *input = simpler;
            }
        }
        if *input == before {
            return Ok(());
        }
    }
}

/// Inputs in which variable `at` is simpler, the boldest first. Those that equal it may move with it.
fn moves(variables: &[Variable], input: &[Word], at: usize) -> Vec<Vec<Word>> {
    let (variable, value) = (&variables[at], input[at]);
    let gap = value.wrapping_sub(variable.nearest(0));
    let steps = (1..64).flat_map(|shift| [value - (gap >> shift), value - gap + (gap >> shift)]);
    let mut targets = within(variable, 9);
    targets.extend(steps.chain([value.saturating_neg(), value - gap.signum()]).filter(|&step| variable.contains(step)));
    targets.retain(|&target| complexity(target) < complexity(value));
    targets.sort_by_key(|&target| complexity(target));
    targets.dedup();
    let mut moves = Vec::new();
    for target in targets {
        let follows = |other: usize| input[other] == value && variables[other].contains(target);
        let together: Vec<Word> =
            (0..input.len()).map(|other| if follows(other) { target } else { input[other] }).collect();
        let mut alone = input.to_vec();
        alone[at] = target;
        moves.extend((together != alone).then_some(together));
        moves.push(alone);
    }
    moves
}
