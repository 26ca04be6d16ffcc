//! Each operator as a plain loop over lanes, which the compiler turns into SIMD instructions.
//!
//! The loops call the IR's own definitions with the operator fixed. Only division is written again, through `f64`.
//! They index their slices, because without link-time optimisation `zip` is not inlined, and so not vectorised.

use crate::ir::{Binary, Sort, Unary, Word};

pub trait Lane: Copy + Into<Word> {
    fn of(word: Word) -> Self;
    fn unary(op: Unary, sort: Sort, out: &mut [Self], a: &[Self]);
    fn binary(op: Binary, sort: Sort, out: &mut [Self], a: &[Self], b: &[Self]);
    fn by_scalar(op: Binary, sort: Sort, out: &mut [Self], a: &[Self], b: Word);
}

/// Gives each listed operator a loop of its own, in which `$fixed` is that operator, and returns if `$op` is one.
macro_rules! specialise {
    ($op:expr, $kind:ident::{$($name:ident),*}, $fixed:ident => $body:expr) => {
        match $op {
            $($kind::$name => {
                const $fixed: $kind = $kind::$name;
                return $body;
            })*
            _ => {}
        }
    };
}

impl Lane for i32 {
    #[inline(always)]
    fn of(word: Word) -> i32 {
        word as i32
    }

    #[inline(always)]
    fn unary(op: Unary, sort: Sort, out: &mut [i32], a: &[i32]) {
        if sort == Sort::Bool {
            return map(out, a, |a| a ^ 1);
        }
        specialise!(op, Unary::{Neg, Not, Abs, ToByte, ToShort, ToChar}, OP => map(out, a, |a| OP.apply(Sort::Int, a)));
        map(out, a, |a| any_unary(op, sort, a));
    }

    #[inline(always)]
    fn binary(op: Binary, sort: Sort, out: &mut [i32], a: &[i32], b: &[i32]) {
        specialise!(op, Binary::{Add, Sub, Mul, And, Or, Xor, Shl, Shr, Ushr, Min, Max, Eq, Ne, Lt, Le}, OP => {
            zip(out, a, b, |a, b| OP.apply(Sort::Int, a, b))
        });
        let quotient = |a: Word, b: Word| if b == 0 { 0 } else { truncate(f64::from(a as i32) / f64::from(b as i32)) };
        match op {
            Binary::Div => zip(out, a, b, quotient),
            Binary::Rem => zip(out, a, b, |a, b| remainder(a, b, quotient(a, b))),
            _ => zip(out, a, b, |a, b| any_binary(op, sort, a, b)),
        }
    }

    #[inline(always)]
    fn by_scalar(op: Binary, _: Sort, out: &mut [i32], a: &[i32], b: Word) {
        specialise!(op, Binary::{Shl, Shr, Ushr}, OP => map(out, a, |a| OP.apply(Sort::Int, a, b)));
        // Slightly too large, so that an exact multiple never falls short, yet no other int reaches the next one.
        let inverse = if b == 0 { 0.0 } else { (1.0 + 1.0 / (1u64 << 40) as f64) / b as f64 };
        let quotient = |a: Word| truncate(f64::from(a as i32) * inverse);
        if op == Binary::Div { map(out, a, quotient) } else { map(out, a, |a| remainder(a, b, quotient(a))) }
    }
}

impl Lane for i64 {
    #[inline(always)]
    fn of(word: Word) -> i64 {
        word
    }

    #[inline(always)]
    fn unary(op: Unary, sort: Sort, out: &mut [i64], a: &[i64]) {
        match sort {
            Sort::Long => specialise!(op, Unary::{Neg, Not, Abs}, OP => map(out, a, |a| OP.apply(Sort::Long, a))),
            Sort::Double => specialise!(op, Unary::{Neg, Abs, Floor, Sqrt, Round}, OP => {
                map(out, a, |a| OP.apply(Sort::Double, a))
            }),
            Sort::Int if op == Unary::Convert(Sort::Double) => {
                return map(out, a, |a| f64::from(a as i32).to_bits() as Word);
            }
            _ => {}
        }
        map(out, a, |a| any_unary(op, sort, a));
    }

    #[inline(always)]
    fn binary(op: Binary, sort: Sort, out: &mut [i64], a: &[i64], b: &[i64]) {
        match sort {
            Sort::Long if op.throws_on_zero(sort) && fit_doubles(&a[..out.len()]) && fit_doubles(&b[..out.len()]) => {
                let quotient = |a, b| if b == 0 { 0 } else { truncate(widen(a) / widen(b)) };
                let rest = |a, b| remainder(a, b, quotient(a, b));
                return if op == Binary::Div { zip(out, a, b, quotient) } else { zip(out, a, b, rest) };
            }
            Sort::Long => specialise!(op, Binary::{Add, Sub, Mul, And, Or, Xor, Min, Max, Eq, Lt}, OP => {
                zip(out, a, b, |a, b| OP.apply(Sort::Long, a, b))
            }),
            Sort::Double => specialise!(op, Binary::{Add, Sub, Mul, Div, Eq, Lt, Le}, OP => {
                zip(out, a, b, |a, b| OP.apply(Sort::Double, a, b))
            }),
            _ => {}
        }
        zip(out, a, b, |a, b| any_binary(op, sort, a, b));
    }

    #[inline(always)]
    fn by_scalar(op: Binary, sort: Sort, out: &mut [i64], a: &[i64], b: Word) {
        specialise!(op, Binary::{Shl, Shr, Ushr}, OP => map(out, a, |a| OP.apply(Sort::Long, a, b)));
        if b > 0 && b.count_ones() == 1 {
            let rounded = |a: Word| (a + (a >> 63 & (b - 1))) & -b;
            let shift = b.trailing_zeros();
            if op == Binary::Div { map(out, a, |a| rounded(a) >> shift) } else { map(out, a, |a| a - rounded(a)) }
        } else if b != 0 && fit_doubles(&[b]) && fit_doubles(&a[..out.len()]) {
            let quotient = |a| truncate(widen(a) / widen(b));
            if op == Binary::Div { map(out, a, quotient) } else { map(out, a, |a| remainder(a, b, quotient(a))) }
        } else {
            map(out, a, |a| any_binary(op, sort, a, b));
        }
    }
}

pub const TAKE_A_SCALAR: [Binary; 8] =
    [Binary::Add, Binary::Sub, Binary::Mul, Binary::And, Binary::Min, Binary::Max, Binary::Eq, Binary::Lt];

/// One of [`TAKE_A_SCALAR`], on `int`s.
#[inline(always)]
pub fn with_scalar<L: Lane>(op: Binary, out: &mut [L], a: &[L], scalar: i32, is_first: bool) {
    let scalar = Word::from(scalar);
    if is_first {
        specialise!(op, Binary::{Sub, Lt}, OP => map(out, a, |a| OP.apply(Sort::Int, scalar, a)));
    }
    specialise!(op, Binary::{Add, Sub, Mul, And, Min, Max, Eq, Lt}, OP => map(out, a, |a| OP.apply(Sort::Int, a, scalar)));
}

#[inline(always)]
pub fn both<L: Lane>(out: &mut [L], a: &[L], b: &[L], is_negated: [bool; 2]) {
    let [first, second] = is_negated.map(Word::from);
    zip(out, a, b, |a, b| (a ^ first) & (b ^ second));
}

/// Added to a whole double below 2^51, this leaves the integer in the low bits. AVX2 has no such conversion for longs.
const SHIFTER: f64 = (3u64 << 51) as f64;

#[inline(always)]
fn truncate(value: f64) -> Word {
    (value.trunc() + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits()) as Word
}

#[inline(always)]
fn widen(value: Word) -> f64 {
    f64::from_bits(SHIFTER.to_bits().wrapping_add(value as u64)) - SHIFTER
}

#[inline(always)]
fn fit_doubles(values: &[i64]) -> bool {
    values.iter().fold(0, |bits, value| bits | value.wrapping_add(1 << 50)) >> 51 == 0
}

#[inline(always)]
fn remainder(a: Word, b: Word, quotient: Word) -> Word {
    a.wrapping_sub(quotient.wrapping_mul(b))
}

#[inline(never)]
pub fn any_unary(op: Unary, sort: Sort, a: Word) -> Word {
    op.apply(sort, a)
}

#[inline(never)]
pub fn any_binary(op: Binary, sort: Sort, a: Word, b: Word) -> Word {
    op.apply(sort, a, b)
}

#[inline(always)]
pub fn map<L: Lane, A: Lane>(out: &mut [L], a: &[A], f: impl Fn(Word) -> Word) {
    let a = &a[..out.len()];
    for lane in 0..out.len() {
        out[lane] = L::of(f(a[lane].into()));
    }
}

#[inline(always)]
fn zip<L: Lane>(out: &mut [L], a: &[L], b: &[L], f: impl Fn(Word, Word) -> Word) {
    let (a, b) = (&a[..out.len()], &b[..out.len()]);
    for lane in 0..out.len() {
        out[lane] = L::of(f(a[lane].into(), b[lane].into()));
    }
}

#[inline(always)]
pub fn select<L: Lane>(out: &mut [L], c: &[L], a: &[L], b: &[L]) {
    let (c, a, b) = (&c[..out.len()], &a[..out.len()], &b[..out.len()]);
    for lane in 0..out.len() {
        let (a, b) = (a[lane], b[lane]);
        out[lane] = if c[lane].into() != 0 { a } else { b };
    }
}
