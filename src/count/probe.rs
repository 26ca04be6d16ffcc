//! Tries a formula on inputs of our choosing.

use super::lanes;
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::Word;
use crate::term::{Formula, Variable};

/// The seed of every random choice in counting.
pub const SEED: u64 = 0x686f_7777_726f_6e67;
/// How many inputs to try in one call.
pub const BATCH: usize = 4096;

/// The work of making one input and trying it.
pub fn cost(formula: &Formula) -> Work {
    40 + 10 * formula.variables().len() as Work + formula.terms().len() as Work / 2
}

/// Those of `inputs` on which the formula holds, in order.
pub fn passing(formula: &Formula, inputs: Vec<Vec<Word>>, budget: &mut Budget) -> Result<Vec<Vec<Word>>, Exhausted> {
    let compiling = 100 * formula.terms().len() as Work;
    budget.spend(compiling + cost(formula) * inputs.len() as Work)?;
    let holds = lanes::holds_on(formula, &inputs);
    Ok(inputs.into_iter().zip(holds).filter_map(|(input, holds)| holds.then_some(input)).collect())
}

/// `n` inputs drawn uniformly and independently.
pub fn uniform(variables: &[Variable], n: usize, rng: &mut fastrand::Rng) -> Vec<Vec<Word>> {
    (0..n).map(|_| variables.iter().map(|variable| variable.random(rng)).collect()).collect()
}
