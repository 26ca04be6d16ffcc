//! Doubles that hold whole numbers exactly, computed as integers.

use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::interval::{self, Interval, is_within, widen};
use crate::term::{Node, Term, Terms};

/// A double holds each of these integers exactly.
const EXACT: Interval = (-(1 << 53), 1 << 53);

impl Terms {
    pub(super) fn floating_unary(&mut self, op: Unary, a: Term) -> Option<Term> {
        let whole = self.as_whole(a)?;
        let fits_int = is_within(widen(self.interval(whole)), interval::whole(Sort::Int));
        match op {
            Unary::Floor | Unary::Ceil | Unary::Rint => Some(a),
            Unary::Round | Unary::Convert(Sort::Long) => Some(self.unary(Unary::Convert(Sort::Long), whole)),
            Unary::Convert(Sort::Int) if fits_int => Some(self.unary(op, whole)),
            Unary::Abs if self.interval(whole).0 > Word::from(i32::MIN) => {
                let magnitude = self.unary(op, whole);
                Some(self.unary(Unary::Convert(Sort::Double), magnitude))
            }
            _ => None,
        }
    }

    pub(super) fn floating_binary(&mut self, op: Binary, a: Term, b: Term) -> Option<Term> {
        let (x, y) = (self.as_whole(a)?, self.as_whole(b)?);
        let (first, second) = (self.interval(x), self.interval(y));
        // Zero times a negative number is the double -0.0.
        let never_minus_zero = |a: Interval, b: Interval| a.0 > 0 || a.1 < 0 || b.0 >= 0;
        let result = match op {
            Binary::Mul if !never_minus_zero(first, second) || !never_minus_zero(second, first) => return None,
            Binary::Add | Binary::Sub | Binary::Mul => interval::unwrapped(op, first, second),
            Binary::Min | Binary::Max | Binary::Eq | Binary::Ne | Binary::Lt | Binary::Le => (0, 0),
            _ => return None,
        };
        if !is_within(result, EXACT) {
            return None;
        }
        let (x, y) = self.in_one_sort(x, y, is_within(result, interval::whole(Sort::Int)));
        let result = self.binary(op, x, y);
        Some(if op.is_comparison() { result } else { self.unary(Unary::Convert(Sort::Double), result) })
    }

    pub(super) fn floating_choice(&mut self, c: Term, a: Term, b: Term) -> Option<Term> {
        let (x, y) = (self.as_whole(a)?, self.as_whole(b)?);
        let (x, y) = self.in_one_sort(x, y, true);
        let choice = self.ite(c, x, y);
        Some(self.unary(Unary::Convert(Sort::Double), choice))
    }

    /// The integer that a double always equals, -0.0 aside.
    fn as_whole(&mut self, term: Term) -> Option<Term> {
        match (self.sort(term), self.node(term)) {
            (Sort::Double, Node::Unary(Unary::Convert(_), x)) if self.sort(x).is_integer() => {
                is_within(widen(self.interval(x)), EXACT).then_some(x)
            }
            (Sort::Double, Node::Const(word)) => {
                let value = Sort::Double.decode(word) as i32;
                (Sort::Double.encode(value.into()) == word).then(|| self.int(value))
            }
            _ => None,
        }
    }

    fn in_one_sort(&mut self, x: Term, y: Term, may_be_ints: bool) -> (Term, Term) {
        if may_be_ints && self.sort(x) == Sort::Int && self.sort(y) == Sort::Int {
            return (x, y);
        }
        (self.unary(Unary::Convert(Sort::Long), x), self.unary(Unary::Convert(Sort::Long), y))
    }
}
