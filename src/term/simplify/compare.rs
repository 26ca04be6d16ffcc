//! Comparisons of integers, as `Lt` and `Eq` alone.

use crate::ir::{Binary, Sort, Unary, Word};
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
    fn as_ints(&mut self, a: Term, b: Term) -> Option<(Term, Term)> {
        self.narrowed(a).or(self.narrowed(b))?;
        let mut as_int =
            |term| self.narrowed(term).or_else(|| Some(self.int(self.as_constant(term)?.try_into().ok()?)));
        Some((as_int(a)?, as_int(b)?))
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
            (_, Some(bound)) => self.below(a, bound).or_else(|| self.through_choice(Binary::Lt, a, b)),
            _ => self.by_difference(Binary::Lt, a, b).or_else(|| self.against_own_extreme(a, b)),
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
                self.equal_to(last, word).or_else(|| self.through_choice(Binary::Eq, last, first)),
                Node::Binary(Binary::Eq, last, first),
            ),
            None => (self.by_difference(Binary::Eq, first, last), Node::Binary(Binary::Eq, first, last)),
        };
        rewritten.unwrap_or_else(|| self.make(Sort::Bool, node))
    }

    fn equal_to(&mut self, term: Term, word: Word) -> Option<Term> {
        let (sort, (base, offset)) = (self.sort(term), self.offset(term));
        let is_single = |part| self.offset(part).1 == 0 && self.summands(part).0[..] == [(part, 1)];
        match self.node(term) {
            _ if offset != 0 => Some(self.with_constant(Binary::Eq, base, sort.wrap(word.wrapping_sub(offset)))),
            Node::Variable(index) => (!self.variables()[index].contains(word)).then_some(Term::FALSE),
            Node::Unary(Unary::Neg, inner) => {
                Some(self.with_constant(Binary::Eq, inner, sort.wrap(word.wrapping_neg())))
            }
            Node::Binary(Binary::Add, ..) if word == 0 => self.counts_nothing(term),
            Node::Binary(Binary::Sub | Binary::Xor, x, y) if word == 0 && is_single(x) && is_single(y) => {
                Some(self.binary(Binary::Eq, x, y))
            }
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

    /// Compares the difference of two sums with zero, if parts cancel or the sums are long. One running total is then
    /// enough to decide it.
    fn by_difference(&mut self, op: Binary, a: Term, b: Term) -> Option<Term> {
        let (sort, (left, left_constant), (right, right_constant)) = (self.sort(a), self.summands(a), self.summands(b));
        let cancels = left.iter().any(|part| right.iter().any(|other| other.0 == part.0));
        if !cancels && left.len() + right.len() < 4 {
            return None;
        }
        if op == Binary::Lt {
            self.unwrapped_sum(sort, &left, left_constant)?;
            self.unwrapped_sum(sort, &right, right_constant)?;
            self.unwrapped_sum(sort, &[(a, 1), (b, -1)], 0)?;
        }
        let mut difference = self.add_multiple(a, b, -1);
        if op == Binary::Eq && self.summands(difference).0.first().is_some_and(|part| part.1 < 0) {
            difference = self.add_multiple(b, a, -1);
        }
        Some(self.with_constant(op, difference, 0))
    }

    fn with_constant(&mut self, op: Binary, term: Term, word: Word) -> Term {
        let constant = self.constant(self.sort(term), word);
        self.binary(op, term, constant)
    }
}
