//! Takes apart a condition on an array and a narrow input that only selects, as `k` does in "the k-th least item".
//! With that input fixed, the selection goes, and what is left is about the array alone.

use rustc_hash::{FxHashMap, FxHashSet};

use super::models::domain_size;
use crate::ir::{Sort, Word};
use crate::term::{Node, Term, Terms, Variable};

const MOST_CASES: u128 = 24;
/// A smaller domain is counted whole soon enough.
const FEWEST_INPUTS: u32 = 1 << 24;
const FEWEST_OTHERS: usize = 4;

/// The index of such an input.
pub fn selector(terms: &Terms, condition: Term) -> Option<usize> {
    let variables = terms.variables();
    let is_alone = |index: usize| variables.iter().filter(|&other| *other == variables[index]).count() == 1;
    let may_select = |&index: &usize| variables[index].size() <= MOST_CASES && is_alone(index);
    (variables.len() <= 64 && (0..variables.len()).any(|index| may_select(&index))).then_some(())?;
    let cone = terms.cone(&[condition]);
    let occurring: Vec<Variable> = terms.variables_in(&cone).map(|index| variables[index].clone()).collect();
    (occurring.len() > FEWEST_OTHERS && domain_size(&occurring) >= FEWEST_INPUTS).then_some(())?;
    terms.variables_in(&cone).filter(may_select).find(|&index| only_selects(terms, &cone, index))
}

/// Whether no number that is computed from the input meets another input.
fn only_selects(terms: &Terms, cone: &[Term], index: usize) -> bool {
    let mut computed = FxHashSet::default();
    cone.iter().all(|&term| {
        let node = terms.node(term);
        if terms.support(term) == 1 << index && terms.sort(term) != Sort::Bool {
            computed.insert(term);
        }
        let is_met = node.operands().any(|operand| computed.contains(&operand)) && terms.support(term) != 1 << index;
        !is_met || matches!(node, Node::Ite(..))
    })
}

/// The condition where a variable has this value.
pub fn with_value(terms: &mut Terms, condition: Term, index: usize, value: Word) -> Term {
    let variable = terms.variable(index);
    let value = terms.constant(terms.sort(variable), value);
    terms.substitute(condition, &mut FxHashMap::from_iter([(variable, value)]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::{Budget, Work};
    use crate::count::{Settings, enumerate, slice};
    use crate::ir::Binary;

    #[test]
    fn the_cases_of_an_index_add_up_to_the_whole() {
        let mut variables = vec![Variable::between(Sort::Int, -12, 12); 5];
        variables.push(Variable::between(Sort::Int, 0, 3));
        let mut terms = Terms::new(variables);
        let (index, mut chosen) = (terms.variable(5), terms.int(40));
        for at in 1..4 {
            let (item, place) = (terms.variable(at), terms.int(at as i32));
            let is_here = terms.binary(Binary::Eq, index, place);
            chosen = terms.ite(is_here, item, chosen);
        }
        let ends = [0, 4].map(|at| terms.variable(at));
        let sum = terms.binary(Binary::Add, ends[0], ends[1]);
        let (condition, budget) = (terms.binary(Binary::Lt, chosen, sum), &mut Budget::new(Work::MAX));
        assert_eq!(selector(&terms, condition), Some(5));
        let (formula, settings) = (terms.extract(condition), Settings::new(crate::policy::COUNTERS));
        let counted = slice::count(&mut terms, condition, &settings, budget, &mut Default::default()).unwrap();
        counted.models.check(&formula, &enumerate::count(&formula, budget).unwrap().count, 0);
    }
}
