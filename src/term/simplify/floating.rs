//! Floating-point values that are whole numbers, or the quotient of two, computed as integers where that is exact.

use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::interval::{self, Interval, is_within, widen};
use crate::term::{Node, Term, Terms};

/// The sort holds each of these integers exactly.
fn exact(sort: Sort) -> Interval {
    let most = if sort == Sort::Float { 1 << 24 } else { 1 << 53 };
    (-most, most)
}

impl Terms {
    pub(super) fn floating_unary(&mut self, op: Unary, a: Term) -> Option<Term> {
        let Some(whole) = self.as_whole(a) else { return self.rounded_quotient(op, a) };
        let (sort, result) = (self.sort(a), op.result(self.sort(a)));
        let fits = result.is_floating() || is_within(widen(self.interval(whole)), interval::whole(result));
        match op {
            Unary::Floor | Unary::Ceil | Unary::Rint => Some(a),
            Unary::Round | Unary::Convert(_) if fits => Some(self.unary(Unary::Convert(result), whole)),
            Unary::Abs if self.interval(whole).0 > Word::from(i32::MIN) => {
                let magnitude = self.unary(op, whole);
                Some(self.unary(Unary::Convert(sort), magnitude))
            }
            _ => None,
        }
    }

    pub(super) fn floating_binary(&mut self, op: Binary, a: Term, b: Term) -> Option<Term> {
        let Some((x, y)) = self.as_whole(a).zip(self.as_whole(b)) else { return self.against_quotient(op, a, b) };
        let (sort, first, second) = (self.sort(a), self.interval(x), self.interval(y));
        // Zero times a negative number is -0.0, and so is what a negative multiple leaves.
        let never_minus_zero = |a: Interval, b: Interval| a.0 > 0 || a.1 < 0 || b.0 >= 0;
        let result = match op {
            Binary::Mul if !never_minus_zero(first, second) || !never_minus_zero(second, first) => return None,
            Binary::Add | Binary::Sub | Binary::Mul => interval::unwrapped(op, first, second),
            Binary::Rem if first.0 >= 0 && second.0 > 0 => (0, 0),
            Binary::Min | Binary::Max | Binary::Eq | Binary::Ne | Binary::Lt | Binary::Le => (0, 0),
            _ => return None,
        };
        if !is_within(result, exact(sort)) {
            return None;
        }
        let (x, y) = self.in_one_sort(x, y, is_within(result, interval::whole(Sort::Int)));
        let result = self.binary(op, x, y);
        Some(if op.is_comparison() { result } else { self.unary(Unary::Convert(sort), result) })
    }

    pub(super) fn floating_choice(&mut self, c: Term, a: Term, b: Term) -> Option<Term> {
        let (x, y) = (self.as_whole(a)?, self.as_whole(b)?);
        let (x, y) = self.in_one_sort(x, y, true);
        let choice = self.ite(c, x, y);
        Some(self.unary(Unary::Convert(self.sort(a)), choice))
    }

    fn rounded_quotient(&mut self, op: Unary, a: Term) -> Option<Term> {
        let (x, y) = self.as_quotient(a)?;
        let (result, dividend) = (op.result(self.sort(a)), self.interval(x));
        let whole = match op {
            _ if result == Sort::Int && !is_within(widen(dividend), interval::whole(result)) => return None,
            Unary::Convert(Sort::Int | Sort::Long) => self.binary(Binary::Div, x, y),
            Unary::Floor => self.floor_and_rest(x, y).0,
            // Just below zero it would be -0.0.
            Unary::Ceil if dividend.0 >= 0 => self.ceiling(x, y),
            Unary::Round => {
                let (floor, rest) = self.floor_and_rest(x, y);
                let lacking = self.binary(Binary::Sub, y, rest);
                let is_half = self.binary(Binary::Le, lacking, rest);
                self.plus_one_if(is_half, floor)
            }
            _ => return None,
        };
        Some(self.unary(Unary::Convert(result), whole))
    }

    /// A comparison of a quotient with a whole number, or what is left of it after its whole part.
    fn against_quotient(&mut self, op: Binary, a: Term, b: Term) -> Option<Term> {
        let is_left = self.as_quotient(a).is_some();
        let (quotient, other) = if is_left { (a, b) } else { (b, a) };
        if !op.is_comparison() {
            return None;
        } else if let Some(quotient) = self.fraction_of(a).filter(|_| self.as_constant(b) == Some(0)) {
            let ((x, y), zero) = (self.as_quotient(quotient)?, self.int(0));
            let rest = self.binary(Binary::Rem, x, y);
            let (rest, zero) = self.in_one_sort(rest, zero, true);
            return Some(self.binary(op, rest, zero));
        }
        let ((x, y), whole) = (self.as_quotient(quotient)?, self.as_whole(other)?);
        let (floor, ceiling) = (self.floor_and_rest(x, y).0, self.ceiling(x, y));
        let mut compare = |op, rounded| {
            let (rounded, whole) = self.in_one_sort(rounded, whole, true);
            if is_left { self.binary(op, rounded, whole) } else { self.binary(op, whole, rounded) }
        };
        if matches!(op, Binary::Lt | Binary::Le) {
            return Some(compare(op, if (op == Binary::Lt) == is_left { floor } else { ceiling }));
        }
        let (has_whole_part, is_whole) = (compare(Binary::Eq, floor), self.binary(Binary::Eq, floor, ceiling));
        let is_equal = self.and(is_whole, has_whole_part);
        Some(if op == Binary::Eq { is_equal } else { self.not(is_equal) })
    }

    /// The value whose remainder by 1 this is.
    fn fraction_of(&self, term: Term) -> Option<Term> {
        let Node::Binary(Binary::Rem, value, by) = self.node(term) else { return None };
        (self.as_constant(by) == Some(self.sort(term).encode(1.0))).then_some(value)
    }

    /// For a positive divisor.
    fn floor_and_rest(&mut self, x: Term, y: Term) -> (Term, Term) {
        let [quotient, rest] = [Binary::Div, Binary::Rem].map(|op| self.binary(op, x, y));
        let [zero, one] = [0, 1].map(|word| self.constant(self.sort(x), word));
        let is_negative = self.binary(Binary::Lt, rest, zero);
        let (lower, raised) = (self.binary(Binary::Sub, quotient, one), self.binary(Binary::Add, rest, y));
        (self.ite(is_negative, lower, quotient), self.ite(is_negative, raised, rest))
    }

    fn ceiling(&mut self, x: Term, y: Term) -> Term {
        let [quotient, rest] = [Binary::Div, Binary::Rem].map(|op| self.binary(op, x, y));
        let zero = self.constant(self.sort(x), 0);
        let has_rest = self.binary(Binary::Lt, zero, rest);
        self.plus_one_if(has_rest, quotient)
    }

    fn plus_one_if(&mut self, condition: Term, term: Term) -> Term {
        let [zero, one] = [0, 1].map(|word| self.constant(self.sort(term), word));
        let step = self.ite(condition, one, zero);
        self.binary(Binary::Add, term, step)
    }

    /// An integer and a positive one whose quotient this is. The dividend has two bits to spare, so rounding the
    /// quotient cannot take it onto or past a whole number or a half.
    fn as_quotient(&mut self, term: Term) -> Option<(Term, Term)> {
        let (Node::Binary(Binary::Div, a, b), (least, most)) = (self.node(term), exact(self.sort(term))) else {
            return None;
        };
        let (x, y) = (self.as_whole(a)?, self.as_whole(b)?);
        let is_clear = is_within(widen(self.interval(x)), (least / 4, most / 4)) && self.interval(y).0 > 0;
        is_clear.then(|| self.in_one_sort(x, y, true))
    }

    /// The integer that a floating-point value always equals, -0.0 aside.
    fn as_whole(&mut self, term: Term) -> Option<Term> {
        let sort = Some(self.sort(term)).filter(|sort| sort.is_floating())?;
        let whole = match self.node(term) {
            Node::Unary(Unary::Convert(_), x) if self.sort(x).is_integer() => x,
            Node::Const(word) => {
                let value = sort.decode(word) as i32;
                (sort.encode(value.into()) == word).then(|| self.int(value))?
            }
            _ => return None,
        };
        is_within(widen(self.interval(whole)), exact(sort)).then_some(whole)
    }

    fn in_one_sort(&mut self, x: Term, y: Term, may_be_ints: bool) -> (Term, Term) {
        if may_be_ints && self.sort(x) == Sort::Int && self.sort(y) == Sort::Int {
            return (x, y);
        }
        (self.unary(Unary::Convert(Sort::Long), x), self.unary(Unary::Convert(Sort::Long), y))
    }
}
