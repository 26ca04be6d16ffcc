//! Conditional values, and operators pushed through them.

use super::MAX_CHOICES;
use super::chain::Parts;
use crate::ir::{Binary, Sort, Unary};
use crate::term::{Node, Term, Terms};

impl Terms {
    pub fn ite(&mut self, condition: Term, a: Term, b: Term) -> Term {
        let (c, a, b) = match self.literal(condition) {
            (Term::FALSE, _) => return b,
            _ if condition == Term::TRUE || a == b => return a,
            (c, true) => (c, a, b),
            (c, false) => (c, b, a),
        };
        let sort = self.sort(a);
        self.rewrite(sort, Node::Ite(c, a, b), |terms| {
            terms.with_known_branches(c, a, b).or_else(|| match sort {
                Sort::Bool => terms.logical_choice(c, a, b),
                Sort::Int | Sort::Long => terms.as_operator(c, a, b).or_else(|| terms.as_sum(c, a, b)),
                _ => terms.floating_choice(c, a, b),
            })
        })
    }

    /// How deep a choice among constants is. Anything else is deeper than `MAX_CHOICES`.
    pub(super) fn choices(&self, term: Term) -> u32 {
        match self.node(term) {
            Node::Const(_) | Node::Ite(..) => self.links(term).length,
            _ => MAX_CHOICES + 1,
        }
    }

    /// Applies `node`, whose other operand if any is a constant, to each constant that `choice` may be.
    pub(super) fn through_constants(&mut self, node: Node, choice: Term) -> Option<Term> {
        if self.choices(choice) <= MAX_CHOICES { self.onto_branches(node, choice) } else { None }
    }

    /// Pushes a comparison with a constant into a choice among constants, or one with a branch that settles it.
    pub(super) fn through_choice(&mut self, op: Binary, choice: Term, constant: Term) -> Option<Term> {
        let (Node::Ite(_, a, b), Some(word)) = (self.node(choice), self.as_constant(constant)) else { return None };
        let settles = |branch| {
            let (low, high) = self.interval(branch);
            low == high || high < word || word < low || op == Binary::Lt && word == low
        };
        let node = Node::Binary(op, choice, constant);
        if settles(a) || settles(b) { self.onto_branches(node, choice) } else { self.through_constants(node, choice) }
    }

    fn onto_branches(&mut self, node: Node, choice: Term) -> Option<Term> {
        let Node::Ite(c, a, b) = self.node(choice) else { return None };
        if let Some(&known) = self.rewriting.pushed.get(&node) {
            return Some(known);
        }
        let sort = self.sort(choice);
        let [a, b] = [a, b].map(|branch| self.build(sort, node.map(|x| if x == choice { branch } else { x })));
        let result = self.ite(c, a, b);
        self.rewriting.pushed.insert(node, result);
        Some(result)
    }

    /// Skips inner conditions that the outer one decides.
    fn with_known_branches(&mut self, c: Term, a: Term, b: Term) -> Option<Term> {
        let mut taken = |branch, holds| {
            let Node::Ite(inner, x, y) = self.node(branch) else { return branch };
            let known = if holds { c } else { self.not(c) };
            self.decide(known, inner).map_or(branch, |holds| if holds { x } else { y })
        };
        let (x, y) = (taken(a, true), taken(b, false));
        ((x, y) != (a, b)).then(|| self.ite(c, x, y))
    }

    fn logical_choice(&mut self, c: Term, a: Term, b: Term) -> Option<Term> {
        let not_c = self.not(c);
        match (self.decide(c, a), self.decide(not_c, b)) {
            (Some(true), _) => Some(self.or(c, b)),
            (Some(false), _) => Some(self.and(not_c, b)),
            (_, Some(true)) => Some(self.or(not_c, a)),
            (_, Some(false)) => Some(self.and(c, a)),
            _ => (self.literal(a).0 == self.literal(b).0).then(|| self.binary(Binary::Xor, c, b)),
        }
    }

    /// Recognises a minimum, a maximum or an absolute value.
    fn as_operator(&mut self, c: Term, a: Term, b: Term) -> Option<Term> {
        let Node::Binary(op, x, y) = self.node(c) else { return None };
        if op == Binary::And && [x, y].into_iter().any(|part| self.says_equal(part, a, b)) {
            return Some(b);
        }
        let bound = self.as_constant(y);
        // `x < 5` is also `x <= 4`.
        let is_bound = |term| term == y || bound.is_some_and(|bound| self.as_constant(term) == bound.checked_sub(1));
        match op {
            Binary::Eq if self.says_equal(c, a, b) => Some(b),
            Binary::Lt if a == x && is_bound(b) => Some(self.binary(Binary::Min, a, b)),
            Binary::Lt if b == x && is_bound(a) => Some(self.binary(Binary::Max, a, b)),
            Binary::Lt if b == x && matches!(bound, Some(0 | 1)) && self.node(a) == Node::Unary(Unary::Neg, x) => {
                Some(self.unary(Unary::Abs, x))
            }
            _ => None,
        }
    }

    fn says_equal(&self, condition: Term, a: Term, b: Term) -> bool {
        [Node::Binary(Binary::Eq, a, b), Node::Binary(Binary::Eq, b, a)].contains(&self.node(condition))
    }

    /// `c ? total + x : total` is `total + (c ? x : 0)`, where the choice brings in inputs that are new to the total.
    fn as_sum(&mut self, c: Term, a: Term, b: Term) -> Option<Term> {
        let ((left, left_constant), (right, right_constant)) = (self.summands(a), self.summands(b));
        let (shared, only_left): (Parts, Parts) = left.into_iter().partition(|part| right.contains(part));
        let known = shared.iter().fold(0, |support, part| support | self.support(part.0));
        if shared.is_empty() || (self.support(c) | self.support(a) | self.support(b)) == known {
            return None;
        }
        let only_right: Parts = right.into_iter().filter(|part| !shared.contains(part)).collect();
        let (sort, base) = (self.sort(a), if only_right.is_empty() { right_constant } else { left_constant });
        let total = self.sum(sort, None, &shared, base);
        let a = self.sum(sort, None, &only_left, left_constant.wrapping_sub(base));
        let b = self.sum(sort, None, &only_right, right_constant.wrapping_sub(base));
        let step = self.ite(c, a, b);
        Some(self.add_multiple(total, step, 1))
    }
}
