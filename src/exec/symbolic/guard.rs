//! Guards, as a tree of conditions: the inputs of a state are those that meet every condition from its node up.

use std::collections::BTreeMap;

use crate::term::{Term, Terms};

/// How far up the tree we look for a condition that is known already.
const RECALL: usize = 24;

/// A child's number is greater than its parent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Guard(u32);

struct Link {
    parent: Guard,
    condition: Term,
    whole: Term,
}

pub(super) struct Guards(Vec<Link>);

impl Guard {
    pub const ALWAYS: Guard = Guard(0);
}

impl Guards {
    pub fn new() -> Guards {
        Guards(vec![Link { parent: Guard::ALWAYS, condition: Term::TRUE, whole: Term::TRUE }])
    }

    pub fn term(&self, guard: Guard) -> Term {
        self.0[guard.0 as usize].whole
    }

    /// Newest first.
    pub fn conditions(&self, guard: Guard) -> impl Iterator<Item = Term> + '_ {
        let chain = std::iter::successors(Some(guard), |guard| Some(self.0[guard.0 as usize].parent));
        chain.take_while(|&guard| guard != Guard::ALWAYS).map(|guard| self.0[guard.0 as usize].condition)
    }

    /// The value that `condition` plainly has under `guard`.
    pub fn recall(&self, terms: &mut Terms, guard: Guard, condition: Term) -> Option<bool> {
        if let Some(word) = terms.as_constant(condition) {
            return Some(word != 0);
        }
        let opposite = terms.not(condition);
        self.conditions(guard)
            .take(RECALL)
            .find(|&known| known == condition || known == opposite)
            .map(|known| known == condition)
    }

    pub fn and(&mut self, terms: &mut Terms, parent: Guard, condition: Term) -> Guard {
        if condition == Term::TRUE {
            return parent;
        }
        self.0.push(Link { parent, condition, whole: terms.and(self.term(parent), condition) });
        Guard(self.0.len() as u32 - 1)
    }

    /// Plans the merge of things under **disjoint** guards, the closest relatives first, so that each join is selected
    /// by only what sets its two sides apart, and a finished `if` leaves no trace in the guard. Each join says: under
    /// the selector take the first, otherwise the second, and put the result in the first's place.
    pub fn plan_merge(&mut self, terms: &mut Terms, guards: impl Iterator<Item = Guard>) -> MergePlan {
        let mut plan = MergePlan { joins: Vec::new(), survivor: 0, guard: Guard::ALWAYS };
        // For each node, the one thing below it so far, and its condition from there down.
        let mut below: BTreeMap<Guard, (usize, Term)> = BTreeMap::new();
        let mut arrive = |below: &mut BTreeMap<_, _>, terms: &mut Terms, node, (item, rest): (usize, Term)| {
            if let Some((other, other_rest)) = below.insert(node, (item, rest)) {
                plan.joins.push(Join { selector: other_rest, first: other, second: item });
                below.insert(node, (other, terms.or(other_rest, rest)));
            }
        };
        for (item, guard) in guards.enumerate() {
            arrive(&mut below, terms, guard, (item, Term::TRUE));
        }
        while let Some((node, (item, rest))) = below.pop_last() {
            if below.is_empty() {
                return MergePlan { survivor: item, guard: self.and(terms, node, rest), ..plan };
            }
            let link = &self.0[node.0 as usize];
            let rest = terms.and(link.condition, rest);
            arrive(&mut below, terms, link.parent, (item, rest));
        }
        plan
    }

    /// The inputs of any of these disjoint guards.
    pub fn union(&mut self, terms: &mut Terms, guards: impl Iterator<Item = Guard>) -> Term {
        let guard = self.plan_merge(terms, guards).guard;
        self.term(guard)
    }
}

pub(super) struct MergePlan {
    pub joins: Vec<Join>,
    pub survivor: usize,
    pub guard: Guard,
}

pub(super) struct Join {
    pub selector: Term,
    pub first: usize,
    pub second: usize,
}
