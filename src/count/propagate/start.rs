//! A formula made ready for one order of its inputs.

use rug::Integer;

use super::REBUILD;
use super::classes::{self, Class};
use super::prepare::prepare;
use crate::budget::{Budget, Exhausted, Work};
use crate::count::models::{Models, domain_size};
use crate::count::ordinal;
use crate::ir::{Binary, Word};
use crate::term::{Formula, Interval, Node, Term, Terms, Variable};

pub struct Start {
    /// The indices of the inputs in the original formula.
    pub order: Vec<usize>,
    /// Over the inputs in order, perhaps after a *limit* (see [`over_few_values`]).
    pub formula: Formula,
    /// For each of its variables.
    pub classes: Vec<Vec<Class>>,
    /// What each value of the limit counts for, in ascending order. Without a limit, just 1.
    pub weights: Vec<Integer>,
    /// How many words a count needs after each input.
    pub limbs: Vec<usize>,
}

impl Start {
    pub fn new(original: &Formula, order: Vec<usize>, budget: &mut Budget) -> Result<Start, Exhausted> {
        let (mut formula, mut weights) = (prepare(original, &order, budget)?, vec![Integer::from(1)]);
        let mut reached = Integer::from(1);
        let limbs_after = |variable: &Variable| {
            reached *= variable.size();
            reached.significant_digits::<u64>()
        };
        let mut limbs: Vec<usize> = formula.variables().iter().map(limbs_after).collect();
        let is_wide = |&(low, high): &Interval| high.abs_diff(low) > 2 * order.len() as u64 + 2;
        if let Some(range) = ordinal::compared_within(original).filter(is_wide) {
            budget.spend(formula.terms().len() as Work * REBUILD)?;
            (formula, weights) = over_few_values(&formula, range);
            limbs.fill(reached.significant_digits::<u64>());
        }
        Ok(Start { classes: classes::of_each(&formula, budget)?, order, formula, weights, limbs })
    }

    /// 1 if there is a limit, and otherwise 0.
    pub fn first_input(&self) -> usize {
        self.formula.variables().len() - self.order.len()
    }
}

/// The models of a formula, from the count over the inputs in `order` and a value for each.
pub fn models(formula: &Formula, order: &[usize], count: Integer, values: &[Word]) -> Models {
    let mut unused = formula.variables().to_vec();
    order.iter().zip(values).for_each(|(&index, &value)| unused[index].ranges = vec![(value, value)]);
    Models { count: count * domain_size(&unused), witness: Some(unused.iter().map(|left| left.nearest(0)).collect()) }
}

/// Narrows the `n` inputs of a formula that sees only their order to `n` values.
///
/// Its count is a polynomial of degree `n` in the number of values that they range over, so by Lagrange's formula it is
/// a weighted sum of the counts for 1 to `n` values. A new first variable, the limit, stands for that number. Some
/// weights are negative, which does no harm where counts wrap round, since the sum fits.
fn over_few_values(formula: &Formula, (low, high): Interval) -> (Formula, Vec<Integer>) {
    let (source, sort) = (formula.terms(), formula.variables()[0].sort);
    let (inputs, values) = (formula.variables().len(), Integer::from(high.abs_diff(low)) + 1u32);
    let most = inputs.max(2) as u32;
    let start = 0.clamp(low, high - Word::from(most));
    let mut variables = vec![Variable::between(sort, start, start + Word::from(most) - 1); inputs + 1];
    variables[0] = Variable::between(sort, start + 1, start + Word::from(most));

    let mut terms = Terms::new(variables);
    let limit = terms.variable(0);
    let all_below = (1..=inputs).fold(Term::TRUE, |all, index| {
        let input = terms.variable(index);
        let is_below = terms.binary(Binary::Lt, input, limit);
        terms.and(all, is_below)
    });
    let moved = |terms: &mut Terms, term| match source.node(term) {
        Node::Variable(index) => Some(terms.variable(index + 1)),
        _ => None,
    };
    let holds = terms.rebuild(source, &[formula.root()], moved)[0];
    let root = terms.and(holds, all_below);
    let weight = |used: u32| {
        let size = values.clone().binomial(used) * (values.clone() - used - 1u32).binomial(most - used);
        if (most - used).is_multiple_of(2) { size } else { -size }
    };
    (terms.extract(root), (1..=most).map(weight).collect())
}
