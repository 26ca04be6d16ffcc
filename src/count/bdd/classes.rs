//! The classes of one wide input that a program can tell apart.

use super::diagrams::{Diagrams, MAX_NODES};
use super::extremes::fix_nearest_zero;
use super::manager::{Edge, Manager};
use super::order::Order;
use crate::budget::{Budget, Exhausted};
use crate::ir::Word;
use crate::term::{Formula, Node, Term, Terms, complexity};

const MAX_CLASSES: usize = 4096;

/// Values of one variable that a program cannot tell apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub size: u128,
    /// The one nearest zero.
    pub representative: Word,
}

/// Splits the values of `variable` by the values of `observed`, terms that depend on no other variable. Fails if there
/// are thousands of classes. They come in the order of their representatives, nearest zero first.
pub fn classes(
    formula: &Formula,
    variable: usize,
    observed: &[Term],
    budget: &mut Budget,
) -> Result<Vec<Class>, Exhausted> {
    let terms = formula.terms();
    let mut alone = Terms::new([terms.variables()[variable].clone()]);
    let only = |alone: &mut Terms, term| matches!(terms.node(term), Node::Variable(_)).then(|| alone.variable(0));
    let observed = alone.rebuild(terms, observed, only);
    let order = Order::blind(alone.variables());
    let mut diagrams = Diagrams::new(alone.variables(), &order, MAX_NODES).ok_or(Exhausted)?;
    let mut classes = diagrams.run(&alone, budget, |manager, translator, counts| {
        let mut sets = vec![translator.domain];
        for &term in &observed {
            for &bit in translator.translate(manager, &alone, term)?.bits() {
                sets = split(manager, &sets, bit)?;
            }
        }
        let class = |mut set| {
            let size = counts.count(manager, set)?.to_u128_wrapping();
            Ok(Class { size, representative: fix_nearest_zero(manager, &mut set, &translator.inputs()[0])? })
        };
        sets.into_iter().map(class).collect::<Result<Vec<_>, _>>()
    })?;
    classes.sort_by_key(|class| complexity(class.representative));
    Ok(classes)
}

/// Cuts each set in two by `bit`, and drops the empty halves.
fn split(manager: &mut Manager, sets: &[Edge], bit: Edge) -> Result<Vec<Edge>, Exhausted> {
    manager.spend_steps(sets.len())?;
    let mut halves = Vec::new();
    for &set in sets {
        halves
            .extend([manager.and(set, !bit)?, manager.and(set, bit)?].into_iter().filter(|&half| half != Edge::FALSE));
    }
    if halves.len() <= MAX_CLASSES { Ok(halves) } else { Err(Exhausted) }
}
