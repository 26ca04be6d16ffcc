//! Comparisons of integers, as `Lt` and `Eq` alone.

use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::interval::{is_within, whole, widen};
use crate::term::{Node, Term, Terms};

impl Terms {
    pub(super) fn compare(&mut self, op: Binary, a: Term, b: Term) -> Term {
        let (is_negated, op, a, b) = match op {
            Binary::Ne => (true, Binary::Eq, a, b),
            Binary::Le => (true, Binary::Lt, b, a),
            _ => (false, op, a, b),
        };
        let result = match self.as_ints(a, b) {
            Some((a, b)) => self.binary(op, a, b),
            None if op == Binary::Eq => self.equal(a, b),
            None => self.less(a, b),
        };
        if is_negated { self.not(result) } else { result }
    }

    /// Two longs as the ints that they are.
    pub(super) fn as_ints(&mut self, a: Term, b: Term) -> Option<(Term, Term)> {
        let fits = |term| self.sort(term) == Sort::Long && is_within(widen(self.interval(term)), whole(Sort::Int));
        (fits(a) && fits(b)).then_some(())?;
        Some((self.narrowed_sum(a)?, self.narrowed_sum(b)?))
    }

    fn less(&mut self, a: Term, b: Term) -> Term {
        if self.interval(a).1 < self.interval(b).0 {
            return Term::TRUE;
        } else if self.is_at_most(b, a) {
            return Term::FALSE;
        }
        // The intervals overlap, so a constant on the left is not the greatest of its sort.
        let rewritten = match (self.as_constant(a), self.as_constant(b)) {
            (Some(bound), _) => Some(self.at_least(b, bound + 1)),
            (_, Some(bound)) => self
                .below(a, bound)
                .or_else(|| self.through_choice(Binary::Lt, a, b))
                .or_else(|| self.linear_comparison(Binary::Lt, a, b)),
            _ => self.linear_comparison(Binary::Lt, a, b).or_else(|| self.against_own_extreme(a, b)),
        };
        rewritten.unwrap_or_else(|| self.make(Sort::Bool, Node::Binary(Binary::Lt, a, b)))
    }

    fn at_least(&mut self, term: Term, bound: Word) -> Term {
        let below = self.with_constant(Binary::Lt, term, bound);
        self.not(below)
    }

    /// Moves a constant or a sign across `term < bound`, if nothing wraps round.
    fn below(&mut self, term: Term, bound: Word) -> Option<Term> {
        let (sort, (base, offset)) = (self.sort(term), self.offset(term));
        match self.node(term) {
            _ if offset != 0 => {
                self.unwrapped_sum(sort, &[(base, 1)], offset)?;
                Some(self.with_constant(Binary::Lt, base, bound.checked_sub(offset)?))
            }
            Node::Unary(Unary::Neg, inner) => {
                self.unwrapped_sum(sort, &[(inner, -1)], 0)?;
                Some(self.at_least(inner, Word::checked_sub(1, bound)?))
            }
            _ if bound == 1 => self.counts_nothing(term),
            _ => None,
        }
    }

    /// `x < max(x, y)` is `x < y`, and `min(x, y) < x` is `y < x`.
    fn against_own_extreme(&mut self, a: Term, b: Term) -> Option<Term> {
        let other = |own, x, y| (x == own).then_some(y).or((y == own).then_some(x));
        let (a, b) = match (self.node(a), self.node(b)) {
            (_, Node::Binary(Binary::Max, x, y)) => (a, other(a, x, y)?),
            (Node::Binary(Binary::Min, x, y), _) => (other(b, x, y)?, b),
            _ => return None,
        };
        Some(self.binary(Binary::Lt, a, b))
    }

    fn equal(&mut self, a: Term, b: Term) -> Term {
        let (first, last) = if self.rank(a) < self.rank(b) { (a, b) } else { (b, a) };
        if a == b || self.interval(a).1 < self.interval(b).0 || self.interval(b).1 < self.interval(a).0 {
            return Term::bool(a == b);
        }
        let (rewritten, node) = match self.as_constant(first) {
            Some(word) => (
                self.equal_to(last, word)
                    .or_else(|| self.through_choice(Binary::Eq, last, first))
                    .or_else(|| self.linear_comparison(Binary::Eq, last, first)),
                Node::Binary(Binary::Eq, last, first),
            ),
            None => (self.linear_comparison(Binary::Eq, first, last), Node::Binary(Binary::Eq, first, last)),
        };
        rewritten.unwrap_or_else(|| self.make(Sort::Bool, node))
    }

    fn equal_to(&mut self, term: Term, word: Word) -> Option<Term> {
        let (sort, (base, offset)) = (self.sort(term), self.offset(term));
        match self.node(term) {
            _ if offset != 0 => Some(self.with_constant(Binary::Eq, base, sort.wrap(word.wrapping_sub(offset)))),
            Node::Variable(index) => (!self.variables()[index].contains(word)).then_some(Term::FALSE),
            Node::Unary(Unary::Neg, inner) => {
                Some(self.with_constant(Binary::Eq, inner, sort.wrap(word.wrapping_neg())))
            }
            Node::Binary(Binary::Add, ..) if word == 0 => self.counts_nothing(term),
            Node::Binary(Binary::Xor, x, y) if word == 0 => Some(self.binary(Binary::Eq, x, y)),
            _ => None,
        }
    }

    /// A count of conditions is zero just if none of them holds.
    fn counts_nothing(&mut self, term: Term) -> Option<Term> {
        let (parts, constant) = self.summands(term);
        let is_vote =
            |&(part, factor): &(Term, Word)| factor == 1 && self.choices(part) == 1 && self.interval(part) == (0, 1);
        (parts.len() > 1 && constant == 0 && parts.iter().all(is_vote)).then(|| {
            parts.iter().fold(Term::TRUE, |none, &(part, _)| {
                let is_zero = self.with_constant(Binary::Eq, part, 0);
                self.and(none, is_zero)
            })
        })
    }

    fn with_constant(&mut self, op: Binary, term: Term, word: Word) -> Term {
        let constant = self.constant(self.sort(term), word);
        self.binary(op, term, constant)
    }
}
