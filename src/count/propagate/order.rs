//! Picks the order in which inputs are taken.

use super::prepare::prepare;
use crate::budget::{Budget, Exhausted};
use crate::count::lanes;
use crate::term::{Formula, Node, Terms};

/// An order that leaves no more bits than this waiting, on average, is not worth trying to beat.
const FEW_BITS: usize = 16;

/// The variables that the formula uses, in a good order, and the formula over just those, in that order.
pub fn choose(formula: &Formula, budget: &mut Budget) -> Result<(Vec<usize>, Formula), Exhausted> {
    let forwards: Vec<usize> = lanes::occurring(formula.terms()).into_iter().map(|(index, _)| index).collect();
    let backwards: Vec<usize> = forwards.iter().rev().copied().collect();
    let partners = partners(formula.terms());
    let first = closing_pairs(&forwards, &partners);
    let prepared = prepare(formula, &first, budget)?;
    let mut best = (waiting_bits(prepared.terms()), first.clone(), prepared);
    let mut tried = vec![first];
    for order in [forwards, closing_pairs(&backwards, &partners)] {
        if best.0 > FEW_BITS * order.len() && !tried.contains(&order) {
            let prepared = prepare(formula, &order, budget)?;
            let bits = waiting_bits(prepared.terms());
            if bits * 5 < best.0 * 4 {
                best = (bits, order.clone(), prepared);
            }
            tried.push(order);
        }
    }
    Ok((best.1, best.2))
}

/// For each variable, a bit for each other that it meets in a comparison of the two alone.
fn partners(terms: &Terms) -> Vec<u64> {
    let mut partners = vec![0; terms.variables().len()];
    if partners.len() > 64 {
        return partners;
    }
    for term in terms.all().filter(|&term| terms.support(term).count_ones() == 2) {
        if matches!(terms.node(term), Node::Binary(op, ..) if op.is_comparison()) {
            let (first, second) = (terms.support(term).trailing_zeros() as usize, terms.level(term) - 1);
            partners[first] |= 1 << second;
            partners[second] |= 1 << first;
        }
    }
    partners
}

/// Follows `plain`, except that a variable for which another is still waiting, and for nothing else, comes at once.
/// That takes a palindrome from both ends inward, and the target of a search near the start.
fn closing_pairs(plain: &[usize], partners: &[u64]) -> Vec<usize> {
    let (mut order, mut left) = (Vec::new(), plain.to_vec());
    let mut taken = 0u64;
    while !left.is_empty() {
        let awaited = order.iter().map(|&index: &usize| partners[index] & !taken).find(|rest| rest.is_power_of_two());
        let at = awaited.and_then(|bit| left.iter().position(|&index| 1 << index == bit));
        let next = left.remove(at.unwrap_or(0));
        taken |= 1 << (next % 64);
        order.push(next);
    }
    order
}

/// The bits of all the nodes that are decided and still needed, summed over the cuts between inputs.
fn waiting_bits(terms: &Terms) -> usize {
    let last_uses = super::group::last_uses(terms);
    let bits = |term| {
        let (low, high) = terms.interval(term);
        (u64::BITS - high.abs_diff(low).leading_zeros()).min(16) as usize
    };
    terms.all().map(|term| bits(term) * last_uses[term.index()].saturating_sub(terms.level(term))).sum()
}
