//! Linear functions of a cell's two coordinates, and the number theory that they need.

use std::ops::{Add, Neg, Sub};

use crate::ir::{Sort, Word};

/// No coefficient or coordinate is larger. Constants stay below its square times 256, so that a function's value times
/// a coefficient fits an `i128`.
pub const LARGEST: i128 = 1 << 36;

/// `u` times the first coordinate, plus `v` times the second, plus `c`, in true integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Linear {
    pub u: i128,
    pub v: i128,
    pub c: i128,
}

impl Linear {
    pub const U: Linear = Linear { u: 1, v: 0, c: 0 };
    pub const V: Linear = Linear { u: 0, v: 1, c: 0 };

    pub fn constant(c: i128) -> Linear {
        Linear { u: 0, v: 0, c }
    }

    pub fn is_constant(self) -> bool {
        self.u == 0 && self.v == 0
    }

    pub fn at(self, (u, v): (i128, i128)) -> i128 {
        self.u * u + self.v * v + self.c
    }

    pub fn plus(self, c: i128) -> Linear {
        Linear { c: self.c + c, ..self }
    }

    /// A product that would overflow comes out too large to [`Linear::fits`].
    pub fn times(self, factor: i128) -> Linear {
        let times = |x: i128| match (i64::try_from(x), i64::try_from(factor)) {
            (Ok(x), Ok(factor)) => i128::from(x) * i128::from(factor),
            _ => x.saturating_mul(factor).clamp(-(1 << 125), 1 << 125),
        };
        Linear { u: times(self.u), v: times(self.v), c: times(self.c) }
    }

    pub fn fits(self) -> bool {
        self.u.abs() <= LARGEST && self.v.abs() <= LARGEST && self.c.abs() <= 256 * LARGEST * LARGEST
    }
}

impl Add for Linear {
    type Output = Linear;

    fn add(self, other: Linear) -> Linear {
        Linear { u: self.u + other.u, v: self.v + other.v, c: self.c + other.c }
    }
}

impl Sub for Linear {
    type Output = Linear;

    fn sub(self, other: Linear) -> Linear {
        self + -other
    }
}

impl Neg for Linear {
    type Output = Linear;

    fn neg(self) -> Linear {
        Linear { u: -self.u, v: -self.v, c: -self.c }
    }
}

/// A linear function that wraps round as its sort does. Sums and multiples of these need no cut, overflow or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wrapping {
    pub u: Word,
    pub v: Word,
    pub c: Word,
}

impl Wrapping {
    pub fn constant(c: Word) -> Wrapping {
        Wrapping { u: 0, v: 0, c }
    }

    pub fn of(sort: Sort, Linear { u, v, c }: Linear) -> Wrapping {
        Wrapping { u: sort.wrap(u as Word), v: sort.wrap(v as Word), c: sort.wrap(c as Word) }
    }

    pub fn as_constant(self) -> Option<Word> {
        (self.u == 0 && self.v == 0).then_some(self.c)
    }

    /// A function that is congruent to this one.
    pub fn linear(self) -> Linear {
        Linear { u: self.u.into(), v: self.v.into(), c: self.c.into() }
    }

    pub fn at(self, sort: Sort, (u, v): (i128, i128)) -> Word {
        sort.wrap(self.u.wrapping_mul(u as Word).wrapping_add(self.v.wrapping_mul(v as Word)).wrapping_add(self.c))
    }

    /// The same function in new coordinates, given the old ones as functions of those.
    pub fn after(self, sort: Sort, [u, v]: [Linear; 2]) -> Wrapping {
        let slope = |u, v| Wrapping { c: 0, ..self }.at(sort, (u, v));
        Wrapping { u: slope(u.u, v.u), v: slope(u.v, v.v), c: self.at(sort, (u.c, v.c)) }
    }
}

/// For a positive divisor. Dividing 128 bits is slow, and seldom needed.
#[inline]
pub fn floor_div(n: i128, d: i128) -> i128 {
    match (i64::try_from(n), i64::try_from(d)) {
        (_, Ok(1)) => n,
        (Ok(n), Ok(d)) => n.div_euclid(d).into(),
        _ => n.div_euclid(d),
    }
}

#[inline]
pub fn ceil_div(n: i128, d: i128) -> i128 {
    -floor_div(-n, d)
}

#[inline]
pub fn floor_mod(n: i128, d: i128) -> i128 {
    n - floor_div(n, d) * d
}

/// The greatest common divisor of `a` and a positive `m`, and a factor that takes `a` to it modulo `m`.
pub fn gcd_and_factor(a: i128, m: i128) -> (i128, i128) {
    let (mut old, mut new) = ((m, 0), (floor_mod(a, m), 1));
    while new.0 > 1 {
        let times = floor_div(old.0, new.0);
        (old, new) = (new, (old.0 - times * new.0, old.1 - times * new.1));
    }
    if new.0 == 1 { new } else { old }
}

/// The least `t >= 0` at which `a * t + c` is a multiple of `m`, and the distance to each next. `m` is at most 2^64.
pub fn solve_congruence(a: i128, c: i128, m: i128) -> Option<(i128, i128)> {
    let (gcd, factor) = gcd_and_factor(a, m);
    let period = floor_div(m, gcd);
    (floor_mod(c, gcd) == 0).then(|| (floor_mod(floor_mod(floor_div(-c, gcd), period) * factor, period), period))
}

/// The sum of `floor((a * t + b) / m)` for `t` below `n`, by Euclid's algorithm.
pub fn floor_sum(mut n: i128, mut a: i128, mut b: i128, mut m: i128) -> i128 {
    let mut sum = 0;
    loop {
        let (slope, height) = (floor_div(a, m), floor_div(b, m));
        sum += slope * ((n * (n - 1)) >> 1) + height * n;
        (a, b) = (a - slope * m, b - height * m);
        let top = a * n + b;
        if top < m {
            return sum;
        }
        n = floor_div(top, m);
        (a, b, m) = (m, top - n * m, a);
    }
}

/// The part of a range in which `slope * t + c >= 0`, and then the rest. Either may be empty.
#[inline]
pub fn divide_range((first, last): (i128, i128), slope: i128, c: i128) -> [(i128, i128); 2] {
    match (slope * first + c >= 0, slope * last + c >= 0) {
        _ if first > last => [(first, last); 2],
        (true, true) => [(first, last), (last + 1, last)],
        (false, false) => [(last + 1, last), (first, last)],
        (false, true) => {
            let start = ceil_div(-c, slope);
            [(start, last), (first, start - 1)]
        }
        (true, false) => {
            let end = floor_div(c, -slope);
            [(first, end), (end + 1, last)]
        }
    }
}
