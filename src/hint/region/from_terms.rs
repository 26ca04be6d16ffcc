//! Features from the comparisons that the failing inputs turn on, where those have a form as terms.

use super::features::{Features, as_operand};
use crate::grade::ShapeCondition;
use crate::ir::Sort;
use crate::java::syntax::parse_expression;
use crate::term::{self, Node, Term};

/// Longer strings and arrays only repeat the comparisons of the shortest.
const MOST_SHAPES: usize = 3;
/// The most nodes in one side of a comparison, written out as a tree.
const LARGEST_SIDE: u32 = 9;
const MOST_COMPARISONS: usize = 30;

pub fn add(features: &mut Features, shapes: Vec<ShapeCondition>) {
    let is_varied = |shape: &&ShapeCondition| shape.terms.as_constant(shape.condition).is_none();
    for shape in shapes.iter().filter(is_varied).take(MOST_SHAPES) {
        let operand = |side: Term| {
            let text = term::java::print(&shape.terms, side, &shape.names)?;
            Some(as_operand(&parse_expression(&text, 0).ok()?, text))
        };
        for [left, right] in small_comparisons(shape) {
            match [left, right].map(|side| shape.terms.as_constant(side)) {
                [None, None] => {
                    operand(left).zip(operand(right)).into_iter().for_each(|(a, b)| features.add_comparison(a, b))
                }
                [first, second] => {
                    operand(if first.is_some() { right } else { left }).into_iter().for_each(|text| features.add(text));
                    let constant = first.or(second).filter(|_| shape.terms.sort(left).is_integer());
                    constant.into_iter().for_each(|constant| features.add_constant(constant));
                }
            }
        }
    }
}

/// The smallest first.
fn small_comparisons(shape: &ShapeCondition) -> Vec<[Term; 2]> {
    let terms = &shape.terms;
    let (mut sizes, mut comparisons) = (vec![0; terms.len()], Vec::new());
    for term in terms.cone(&[shape.condition]) {
        let node = terms.node(term);
        sizes[term.index()] = node.operands().map(|operand| sizes[operand.index()]).fold(1, u32::saturating_add);
        if let Node::Binary(op, left, right) = node
            && op.is_comparison()
            && terms.sort(left) != Sort::Bool
            && sizes[left.index()].max(sizes[right.index()]) <= LARGEST_SIDE
        {
            comparisons.push((sizes[term.index()], [left, right]));
        }
    }
    comparisons.sort_by_key(|(size, _)| *size);
    comparisons.into_iter().take(MOST_COMPARISONS).map(|(_, sides)| sides).collect()
}
