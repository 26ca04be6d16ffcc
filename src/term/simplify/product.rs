//! Identities of products, quotients and remainders. Each holds whether or not anything wraps round.

use super::chain::Parts;
use crate::ir::{Binary, Sort, Word};
use crate::term::{Node, Term, Terms};

/// A product is multiplied out only into so many monomials, each of so many factors.
const MAX_MONOMIALS: usize = 48;
const MAX_DEGREE: usize = 8;

impl Terms {
    /// `x / y * y` is `x - x % y`, and so is any multiple of it by a constant.
    pub(super) fn times_own_divisor(&mut self, quotient: Term, factor: Term) -> Option<Term> {
        let Node::Binary(Binary::Div, x, y) = self.node(quotient) else { return None };
        let times = match (self.as_constant(factor), self.as_constant(y)) {
            (Some(factor), Some(divisor)) => {
                (factor != 0 && factor.checked_rem(divisor)? == 0).then(|| factor / divisor)?
            }
            _ => (factor == y).then_some(1)?,
        };
        let rest = self.binary(Binary::Rem, x, y);
        let whole = self.add_multiple(x, rest, -1);
        Some(self.multiple(whole, times))
    }

    /// A division by a positive constant of the result of another, in the one order that digits are taken in.
    pub(super) fn divided_again(&mut self, op: Binary, sort: Sort, a: Term, b: Term) -> Option<Term> {
        let Node::Binary(inner, x, y) = self.node(a) else { return None };
        if (inner, op, y) == (Binary::Rem, Binary::Rem, b) {
            return Some(a);
        }
        let (first @ 1.., second @ 1..) = (self.as_constant(y)?, self.as_constant(b)?) else { return None };
        match (inner, op) {
            (Binary::Div, Binary::Div) => {
                let product = first.checked_mul(second).filter(|&product| sort.wrap(product) == product)?;
                let product = self.constant(sort, product);
                Some(self.binary(Binary::Div, x, product))
            }
            (Binary::Rem, Binary::Rem) if first % second == 0 => Some(self.binary(Binary::Rem, x, b)),
            (Binary::Rem, Binary::Div) if first % second == 0 => {
                let (quotient, modulus) = (self.binary(Binary::Div, x, b), self.constant(sort, first / second));
                Some(self.binary(Binary::Rem, quotient, modulus))
            }
            _ => None,
        }
    }

    /// A product of sums as a sum of monomials, so that equal polynomials are one term.
    pub(super) fn multiplied_out(&mut self, sort: Sort, a: Term, b: Term) -> Option<Term> {
        let ((left, left_constant), (right, right_constant)) = (self.expanded(a), self.expanded(b));
        ((left.len() + 1) * (right.len() + 1) <= MAX_MONOMIALS).then_some(())?;
        let scaled = |by: Word| move |&(part, factor): &(Term, Word)| (part, factor.wrapping_mul(by));
        let mut parts: Parts = left.iter().map(scaled(right_constant)).collect();
        parts.extend(right.iter().map(scaled(left_constant)));
        for (&(x, first), &(y, second)) in left.iter().flat_map(|x| right.iter().map(move |y| (x, y))) {
            parts.push((self.monomial(sort, x, y)?, first.wrapping_mul(second)));
        }
        let start = self.constant(sort, sort.wrap(left_constant.wrapping_mul(right_constant)));
        let parts = self.collected(sort, parts);
        Some(parts.into_iter().fold(start, |sum, (part, factor)| self.add_multiple(sum, part, factor)))
    }

    fn monomial(&mut self, sort: Sort, x: Term, y: Term) -> Option<Term> {
        let (mut waiting, mut factors) = (vec![x, y], Vec::new());
        while let Some(term) = waiting.pop() {
            (factors.len() + waiting.len() < MAX_DEGREE).then_some(())?;
            match self.node(term) {
                Node::Binary(Binary::Mul, a, b) if self.as_constant(b).is_none() => waiting.extend([a, b]),
                _ => factors.push(term),
            }
        }
        factors.sort_unstable_by_key(|&factor| self.rank(factor));
        factors.into_iter().reduce(|product, factor| self.make(sort, Node::Binary(Binary::Mul, product, factor)))
    }
}
