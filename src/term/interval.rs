//! Bounds on a node's value, from the bounds of its operands.

use super::{Node, Terms};
use crate::ir::{Binary, Sort, Unary};

/// The least and the greatest word, inclusive.
pub type Interval = (i64, i64);

pub fn whole(sort: Sort) -> Interval {
    match sort {
        Sort::Bool => (0, 1),
        Sort::Int => (i32::MIN.into(), i32::MAX.into()),
        _ => (i64::MIN, i64::MAX),
    }
}

pub fn hull(a: Interval, b: Interval) -> Interval {
    (a.0.min(b.0), a.1.max(b.1))
}

pub(super) fn of(terms: &Terms, sort: Sort, node: Node) -> Interval {
    match node {
        Node::Const(word) => (word, word),
        Node::Variable(index) => terms.variables()[index].bounds(),
        Node::Ite(_, a, b) => hull(terms.interval(a), terms.interval(b)),
        _ => whole(sort),
    }
}
