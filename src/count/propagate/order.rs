//! The orders in which inputs may be taken.

use crate::count::lanes;
use crate::term::{Formula, Node, Terms};

/// Orders of the variables that the formula uses, the most promising first.
pub fn candidates(formula: &Formula) -> Vec<Vec<usize>> {
    let forwards: Vec<usize> = lanes::occurring(formula.terms()).into_iter().map(|(index, _)| index).collect();
    let backwards: Vec<usize> = forwards.iter().rev().copied().collect();
    let partners = partners(formula.terms());
    let mut orders = Vec::new();
    for order in [closing_pairs(&forwards, &partners), closing_pairs(&backwards, &partners), forwards] {
        if !orders.contains(&order) {
            orders.push(order);
        }
    }
    orders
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
