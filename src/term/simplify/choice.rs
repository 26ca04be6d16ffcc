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
                Sort::Bool => terms.as_one_comparison(c, a, b).or_else(|| terms.logical_choice(c, a, b)),
                Sort::Int | Sort::Long => terms
                    .as_operator(c, a, b)
                    .or_else(|| terms.as_idle_update(c, a, b))
                    .or_else(|| terms.as_sum(c, a, b)),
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

    /// A choice that only compares two integers, as `Integer.compare(x, y) > 0` does.
    fn as_one_comparison(&mut self, c: Term, a: Term, b: Term) -> Option<Term> {
        let Node::Binary(Binary::Lt | Binary::Eq, x, y) = self.node(c) else { return None };
        (self.sort(x).is_integer() && self.as_constant(y).is_none()).then_some(())?;
        // A bit for each of less, equal and greater.
        let orders = |condition| {
            let (atom, is_plain) = self.literal(condition);
            let orders = match self.node(atom) {
                Node::Const(word) => 0b111 * word,
                Node::Binary(Binary::Eq, p, q) if (p, q) == (x, y) || (q, p) == (x, y) => 0b010,
                Node::Binary(Binary::Lt, p, q) if (p, q) == (x, y) => 0b001,
                Node::Binary(Binary::Lt, p, q) if (q, p) == (x, y) => 0b100,
                _ => return None,
            };
            Some(if is_plain { orders } else { orders ^ 0b111 })
        };
        Some(match orders(c)? & orders(a)? | !orders(c)? & orders(b)? {
            0b001 => self.binary(Binary::Lt, x, y),
            0b010 => self.binary(Binary::Eq, x, y),
            0b011 => self.binary(Binary::Le, x, y),
            0b100 => self.binary(Binary::Lt, y, x),
            0b101 => self.binary(Binary::Ne, x, y),
            0b110 => self.binary(Binary::Le, y, x),
            orders => Term::bool(orders != 0),
        })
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

    /// `x > max ? min : Math.min(min, x)` is its second branch, since the update that is skipped would change nothing.
    fn as_idle_update(&self, c: Term, a: Term, b: Term) -> Option<Term> {
        let Node::Binary(Binary::Lt, x, y) = self.node(c) else { return None };
        // Where the old value is kept, `low <= high`.
        let is_idle = |kept, updated, (low, high)| match self.node(updated) {
            Node::Binary(Binary::Min, old, new) => (old, new) == (kept, high) && self.is_at_most(kept, low),
            Node::Binary(Binary::Max, old, new) => (old, new) == (kept, low) && self.is_at_most(high, kept),
            _ => false,
        };
        is_idle(a, b, (x, y)).then_some(b).or(is_idle(b, a, (y, x)).then_some(a))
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
