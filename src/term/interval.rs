//! Bounds on a node's value, from the bounds of its operands.

use super::{Node, Term, Terms};
use crate::ir::{Binary, Sort, Unary, Word};

/// The least and the greatest word, inclusive.
pub type Interval = (i64, i64);

/// How many bits the values of an interval need in two's complement.
pub fn signed_width((low, high): Interval) -> u32 {
    65 - ((low ^ low >> 63) | (high ^ high >> 63)).leading_zeros()
}

/// Bounds on a result before it wraps round.
pub(super) type Unwrapped = (i128, i128);

pub fn whole(sort: Sort) -> Interval {
    match sort {
        Sort::Bool => (0, 1),
        Sort::Int => (i32::MIN.into(), i32::MAX.into()),
        _ => (i64::MIN, i64::MAX),
    }
}

pub(super) fn hull(a: Interval, b: Interval) -> Interval {
    (a.0.min(b.0), a.1.max(b.1))
}

pub(super) fn is_within(inner: Unwrapped, outer: Interval) -> bool {
    i128::from(outer.0) <= inner.0 && inner.1 <= i128::from(outer.1)
}

pub(super) fn widen(a: Interval) -> Unwrapped {
    (a.0.into(), a.1.into())
}

/// The values that a narrowing cast leaves alone.
pub(super) fn target_of(cast: Unary) -> Option<Interval> {
    match cast {
        Unary::ToByte => Some((i8::MIN.into(), i8::MAX.into())),
        Unary::ToShort => Some((i16::MIN.into(), i16::MAX.into())),
        Unary::ToChar => Some((0, u16::MAX.into())),
        _ => None,
    }
}

/// Bounds on a sum, difference or product of integers that never wrap.
pub(super) fn unwrapped(op: Binary, a: Interval, b: Interval) -> Unwrapped {
    let (a, b) = (widen(a), widen(b));
    match op {
        Binary::Add => (a.0 + b.0, a.1 + b.1),
        Binary::Sub => (a.0 - b.1, a.1 - b.0),
        _ => corners(a, b, |x, y| x * y),
    }
}

impl Terms {
    /// Whether an integer's own operation gives the result that it would on unbounded integers. Shifts are not asked about.
    pub fn never_wraps(&self, term: Term) -> bool {
        let of = |operand| self.interval(operand);
        let unwrapped = match self.node(term) {
            Node::Binary(op @ (Binary::Add | Binary::Sub | Binary::Mul), a, b) => unwrapped(op, of(a), of(b)),
            Node::Binary(Binary::Div, a, b) => quotient(widen(of(a)), widen(of(b))),
            Node::Unary(Unary::Neg | Unary::Abs, a) => unwrapped(Binary::Sub, (0, 0), of(a)),
            Node::Unary(Unary::Convert(_), a) => widen(of(a)),
            _ => (0, 0),
        };
        self.sort(term).is_integer() && is_within(unwrapped, whole(self.sort(term)))
    }
}

pub(super) fn of(terms: &Terms, sort: Sort, node: Node) -> Interval {
    match node {
        Node::Const(word) => (word, word),
        Node::Variable(index) => terms.variables()[index].bounds(),
        _ if !sort.is_integer() => whole(sort),
        Node::Unary(_, a) if terms.sort(a).is_floating() => whole(sort),
        Node::Unary(op, a) => unary(op, sort, terms.interval(a)),
        Node::Binary(op, a, b) => binary(op, sort, terms.interval(a), terms.interval(b)),
        Node::Ite(c, a, b) => hull(branch(terms, a, c, true), branch(terms, b, c, false)),
        Node::Table(table, index) => entries(terms.table_values(table), terms.interval(index)),
    }
}

fn unary(op: Unary, sort: Sort, a: Interval) -> Interval {
    let (low, high) = widen(a);
    let result = match op {
        Unary::Neg => (-high, -low),
        Unary::Not => (!high, !low),
        Unary::Abs => (low.max(-high).max(0), high.max(-low)),
        _ => (low, high),
    };
    wrap(result, target_of(op).unwrap_or(whole(sort)))
}

fn binary(op: Binary, sort: Sort, a: Interval, b: Interval) -> Interval {
    let result = match op {
        Binary::Add | Binary::Sub | Binary::Mul => unwrapped(op, a, b),
        Binary::Div => quotient(widen(a), widen(b)),
        Binary::Rem => remainder(widen(a), widen(b)),
        Binary::And | Binary::Or | Binary::Xor => widen(bitwise(op, a, b)),
        Binary::Shl | Binary::Shr | Binary::Ushr => shift(op, sort, a, b),
        Binary::Min => widen((a.0.min(b.0), a.1.min(b.1))),
        Binary::Max => widen((a.0.max(b.0), a.1.max(b.1))),
        _ => widen(whole(sort)),
    };
    wrap(result, whole(sort))
}

/// Bounds after wrapping into `range`, which stay tight if both ends wrap equally often.
fn wrap((low, high): Unwrapped, range: Interval) -> Interval {
    if is_within((low, high), range) {
        return (low as i64, high as i64);
    }
    let (min, max) = widen(range);
    let start = (low - min).rem_euclid(max - min + 1) + min;
    match high.checked_sub(low) {
        Some(span) if span <= max - start => (start as i64, (start + span) as i64),
        _ => range,
    }
}

/// Bounds on a function that is monotone in each operand.
fn corners(a: Unwrapped, b: Unwrapped, f: impl Fn(i128, i128) -> i128) -> Unwrapped {
    let [p, q, r, s] = [f(a.0, b.0), f(a.0, b.1), f(a.1, b.0), f(a.1, b.1)];
    (p.min(q).min(r).min(s), p.max(q).max(r).max(s))
}

fn quotient(a: Unwrapped, b: Unwrapped) -> Unwrapped {
    let divide = |x, y| if y == 0 { 0 } else { x / y };
    let sides = [(b.0, b.1.min(-1)), (b.0.max(0), b.1.min(0)), (b.0.max(1), b.1)];
    let parts = sides.into_iter().filter(|side| side.0 <= side.1).map(|side| corners(a, side, divide));
    parts.fold((i128::MAX, i128::MIN), |all, part| (all.0.min(part.0), all.1.max(part.1)))
}

fn remainder(a: Unwrapped, b: Unwrapped) -> Unwrapped {
    if b.0 == b.1 && b.0 != 0 && a.0 / b.0 == a.1 / b.0 {
        return (a.0 % b.0, a.1 % b.0);
    }
    let largest = if b.0 <= 0 && 0 <= b.1 { i128::MAX } else { b.0.abs().max(b.1.abs()) - 1 };
    (a.0.clamp(-largest, 0), a.1.clamp(0, largest))
}

fn bitwise(op: Binary, a: Interval, b: Interval) -> Interval {
    let magnitude = [a.0, a.1, b.0, b.1].into_iter().fold(0, |bits, value| bits | value ^ value >> 63);
    let ones = i64::MAX >> (magnitude.leading_zeros() - 1);
    match (op, a.0 >= 0, b.0 >= 0) {
        (Binary::And, true, true) => (0, a.1.min(b.1)),
        (Binary::And, true, false) => (0, a.1),
        (Binary::And, false, true) => (0, b.1),
        (Binary::Or, true, true) => (a.0.max(b.0), ones),
        (_, true, true) => (0, ones),
        _ => (!ones, ones),
    }
}

fn shift(op: Binary, sort: Sort, a: Interval, count: Interval) -> Unwrapped {
    let bits = if sort == Sort::Long { 64 } else { 32 };
    let is_masked_alike = count.0.div_euclid(bits) == count.1.div_euclid(bits);
    let count = widen(if is_masked_alike { (count.0 & (bits - 1), count.1 & (bits - 1)) } else { (0, bits - 1) });
    match op {
        Binary::Shl => corners(widen(a), count, |x, by| x << by),
        Binary::Ushr if a.0 < 0 && count.0 == 0 => widen(whole(sort)),
        Binary::Ushr if a.0 < 0 => (0, (1 << (i128::from(bits) - count.0)) - 1),
        _ => corners(widen(a), count, |x, by| x >> by),
    }
}

fn entries(values: &[Word], (low, high): Interval) -> Interval {
    let length = values.len() as i64;
    let reached = &values[low.clamp(0, length) as usize..high.saturating_add(1).clamp(0, length) as usize];
    let outside = (low < 0 || high >= length).then_some(0);
    reached.iter().copied().chain(outside).map(|value| (value, value)).reduce(hull).unwrap_or((0, 0))
}

/// Bounds on a branch where it is taken, if the condition compares it, give or take a constant, with something.
fn branch(terms: &Terms, value: Term, condition: Term, holds: bool) -> Interval {
    let (base, offset) = terms.offset(value);
    let (mut low, mut high) = terms.interval(base);
    match terms.node(condition) {
        Node::Binary(Binary::Lt, x, y) if x == base && holds => high = high.min(terms.interval(y).1.saturating_sub(1)),
        Node::Binary(Binary::Lt, x, y) if x == base => low = low.max(terms.interval(y).0),
        Node::Binary(Binary::Lt, x, y) if y == base && holds => low = low.max(terms.interval(x).0.saturating_add(1)),
        Node::Binary(Binary::Lt, x, y) if y == base => high = high.min(terms.interval(x).1),
        _ => return terms.interval(value),
    }
    let moved = unwrapped(Binary::Add, (low, high), (offset, offset));
    if low <= high { wrap(moved, whole(terms.sort(value))) } else { terms.interval(value) }
}
