//! A condition on its own, to be counted, cached or passed between threads.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Node, Term, Terms, Variable};
use crate::ir::Word;

/// One term with just what it depends on. Two formulas are equal if their variables and structure are.
#[derive(Clone, Debug)]
pub struct Formula {
    terms: Arc<Terms>,
    root: Term,
}

impl Formula {
    /// The root's cone, and the two `Bool` constants.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn root(&self) -> Term {
        self.root
    }

    pub fn variables(&self) -> &[Variable] {
        self.terms.variables()
    }

    pub fn holds(&self, assignment: &[Word]) -> bool {
        self.terms.evaluate_all(assignment)[self.root.index()] != 0
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Formula) -> bool {
        let (ours, theirs) = (self.terms(), other.terms());
        let same = |term| {
            ours.sort(term) == theirs.sort(term)
                && ours.node(term) == theirs.node(term)
                && !matches!(ours.node(term), Node::Table(id, _) if ours.table_values(id) != theirs.table_values(id))
        };
        self.root == other.root
            && ours.len() == theirs.len()
            && ours.variables() == theirs.variables()
            && ours.all().all(same)
    }
}

impl Eq for Formula {}

impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.terms.shape(self.root), self.variables()).hash(state);
    }
}

impl Terms {
    pub fn extract(&self, term: Term) -> Formula {
        self.extract_into(self.fresh(), term, |_| None)
    }

    /// A term as it stands, but over other variables. `variable_for` gives the index of the one that stands for a part,
    /// and must do so for each of this arena's own.
    pub fn extract_over(
        &self,
        term: Term,
        variables: Vec<Variable>,
        variable_for: impl Fn(Term) -> Option<usize>,
    ) -> Formula {
        self.extract_into(Terms::new(variables), term, variable_for)
    }

    fn extract_into(&self, mut terms: Terms, term: Term, variable_for: impl Fn(Term) -> Option<usize>) -> Formula {
        let root = terms.copy(self, term, variable_for);
        Formula { terms: Arc::new(terms), root }
    }

    /// The term for a formula over the same variables.
    pub fn import(&mut self, formula: &Formula) -> Term {
        self.copy(formula.terms(), formula.root, |_| None)
    }

    /// Builds `roots` of another arena again in this one, simplifying as it goes. `replace` may give the term that
    /// stands for a part, and must do so for each variable that means something else here.
    pub fn rebuild(
        &mut self,
        source: &Terms,
        roots: &[Term],
        mut replace: impl FnMut(&mut Terms, Term) -> Option<Term>,
    ) -> Vec<Term> {
        let mut built = FxHashMap::default();
        for term in source.cone(roots) {
            let new = replace(self, term).unwrap_or_else(|| {
                let node = self.adopt(source, source.node(term).map(|operand| built[&operand]));
                self.build(source.sort(term), node)
            });
            built.insert(term, new);
        }
        roots.iter().map(|root| built[root]).collect()
    }

    /// `root` with each of the `given` parts replaced. What is built on the way is added to them, for the next call.
    pub fn substitute(&mut self, root: Term, given: &mut FxHashMap<Term, Term>) -> Term {
        for term in self.cone_above(&[root], |term| given.contains_key(&term)) {
            let (old, new) = (self.node(term), self.node(term).map(|operand| given[&operand]));
            given.insert(term, if new == old { term } else { self.build(self.sort(term), new) });
        }
        given[&root]
    }

    /// A node with its table, if it has one, moved here from `source`.
    pub fn adopt(&mut self, source: &Terms, node: Node) -> Node {
        match node {
            Node::Table(table, index) => Node::Table(self.table_id(source.table_values(table)), index),
            _ => node,
        }
    }

    fn copy(&mut self, source: &Terms, root: Term, variable_for: impl Fn(Term) -> Option<usize>) -> Term {
        let mut copies: FxHashMap<Term, Term> = FxHashMap::default();
        let mut stack = vec![root];
        while let Some(&term) = stack.last() {
            let (waiting, variable) = (stack.len(), variable_for(term));
            if !copies.contains_key(&term) {
                let operands = source.node(term).operands().rev().filter(|_| variable.is_none());
                stack.extend(operands.filter(|operand| !copies.contains_key(operand)));
                if stack.len() > waiting {
                    continue;
                }
                let node = variable.map_or_else(|| source.node(term).map(|operand| copies[&operand]), Node::Variable);
                let node = self.adopt(source, node);
                copies.insert(term, self.intern(source.sort(term), node));
            }
            stack.pop();
        }
        copies[&root]
    }
}
