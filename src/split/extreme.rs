//! Picks out the input that is the least or the greatest of several, by a class's order.

use rustc_hash::{FxHashMap, FxHashSet};

use super::atom::{Subject, WORK_TO_WALK};
use super::class::Class;
use crate::budget::Work;
use crate::ir::Binary;
use crate::term::{Node, Term, Terms};

/// A chain of `min` or of `max`, taken whole: a scan in another order finds its result, but not those along the way.
pub(super) struct Extreme {
    pub term: Term,
    is_least: bool,
    operands: Vec<Term>,
}

impl Extreme {
    /// Each comes after those among its operands.
    pub fn all_in(condition: Term, terms: &Terms, work: &mut Work) -> Vec<Extreme> {
        let kind = |term| match terms.node(term) {
            Node::Binary(op @ (Binary::Min | Binary::Max), ..) => Some(op),
            _ => None,
        };
        let cone = terms.cone(&[condition]);
        *work += WORK_TO_WALK * cone.len() as Work;
        let ends_chain = |term: Term| terms.node(term).operands().filter(move |&operand| kind(operand) != kind(term));
        let ends: FxHashSet<Term> = cone.iter().flat_map(|&term| ends_chain(term)).collect();
        let chain = |term: Term| {
            let op = kind(term)?;
            let links = terms.cone_above(&[term], |link| kind(link) != Some(op));
            *work += WORK_TO_WALK * links.len() as Work;
            Some(Extreme {
                term,
                is_least: op == Binary::Min,
                operands: links.into_iter().flat_map(ends_chain).collect(),
            })
        };
        cone.iter().copied().filter(|term| ends.contains(term)).filter_map(chain).collect()
    }

    /// The input that it equals throughout the class. `chosen` has those of the earlier extremes.
    pub fn input(
        &self,
        terms: &Terms,
        chosen: &FxHashMap<Term, Term>,
        class: &Class,
        work: &mut Work,
    ) -> Option<Subject> {
        terms.sort(self.term).is_integer().then_some(())?;
        let input = |operand| match terms.node(*chosen.get(operand).unwrap_or(operand)) {
            Node::Variable(input) => Some(input),
            _ => None,
        };
        let inputs: Vec<Subject> = self.operands.iter().map(input).collect::<Option<_>>()?;
        *work += 2 * inputs.len() as Work * class.work_to_compare();
        let beats = |a, b| if self.is_least { class.is_at_most(a, b) } else { class.is_at_most(b, a) };
        let best = inputs.iter().copied().reduce(|best, next| if beats(best, next) { best } else { next })?;
        inputs.iter().all(|&other| beats(best, other)).then_some(best)
    }
}
