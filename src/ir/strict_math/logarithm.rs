//! Logarithms: `x` is 2^k × (1 + f), and log(1 + f) is a series in s = f / (2 + f).

use std::f64::consts::LOG10_E;

use super::{high_word, polynomial};

const LN_2: (f64, f64) = (0.6931471803691238, 1.9082149292705877e-10);
const LOG10_2: (f64, f64) = (0.30102999566361177, 3.694239077158931e-13);
const SERIES: [f64; 7] = [
    0.6666666666666735,
    0.3999999999940942,
    0.2857142874366239,
    0.22222198432149784,
    0.1818357216161805,
    0.15313837699209373,
    0.14798198605116586,
];

/// The exponent of a positive number, and its mantissa from 1 up to 2.
fn split(x: f64) -> (f64, f64) {
    let (half, exponent) = libm::frexp(x);
    (f64::from(exponent - 1), 2.0 * half)
}

pub fn log(x: f64) -> f64 {
    if !(x > 0.0 && x.is_finite()) {
        return libm::log(x);
    }
    let (k, mantissa) = split(x);
    let top = high_word(mantissa) & 0xf_ffff;
    let (k, f) = if top >= 0x6_a09c { (k + 1.0, mantissa / 2.0 - 1.0) } else { (k, mantissa - 1.0) };
    let (high, low) = (k * LN_2.0, k * LN_2.1);
    if (top + 2) & 0xf_ffff < 3 {
        return high - ((f * f * (0.5 - f * (1.0 / 3.0)) - low) - f);
    }
    let s = f / (2.0 + f);
    let square = s * s;
    let fourth = square * square;
    let [a, b, c, d, e, g, h] = SERIES;
    let rest = square * polynomial(fourth, &[a, c, e, h]) + fourth * polynomial(fourth, &[b, d, g]);
    if (0x6_147a..=0x6_b851).contains(&top) {
        let half_square = 0.5 * f * f;
        high - ((half_square - (s * (half_square + rest) + low)) - f)
    } else {
        high - ((s * (f - rest) - low) - f)
    }
}

pub fn log10(x: f64) -> f64 {
    if !(x > 0.0 && x.is_finite()) {
        return libm::log(x);
    }
    let (k, mantissa) = split(x);
    let (k, mantissa) = if k < 0.0 { (k + 1.0, mantissa / 2.0) } else { (k, mantissa) };
    (k * LOG10_2.1 + LOG10_E * log(mantissa)) + k * LOG10_2.0
}

pub fn log1p(x: f64) -> f64 {
    let word = high_word(x);
    if !(x > -1.0 && x.is_finite()) || word < 0x3c90_0000 {
        return libm::log1p(x);
    }
    if word < 0x3e20_0000 {
        return x - x * x * 0.5;
    }
    let (mut k, mut f, mut lost, mut is_tiny) = (0.0, x, 0.0, false);
    if word >= if x > 0.0 { 0x3fda_827a } else { 0x3fd2_bec4 } {
        let is_huge = word >= 0x4340_0000;
        let sum = if is_huge { x } else { 1.0 + x };
        let (exponent, mantissa) = split(sum);
        if !is_huge {
            lost = if exponent > 0.0 { 1.0 - (sum - x) } else { x - (sum - 1.0) } / sum;
        }
        let top = high_word(mantissa) & 0xf_ffff;
        (k, f) = if top >= 0x6_a09e { (exponent + 1.0, mantissa / 2.0 - 1.0) } else { (exponent, mantissa - 1.0) };
        is_tiny = top == 0 || top > 0xf_fffc;
    }
    let (high, low) = (k * LN_2.0, if k == 0.0 { 0.0 } else { k * LN_2.1 + lost });
    let half_square = 0.5 * f * f;
    if is_tiny {
        return high - ((half_square * (1.0 - f * (2.0 / 3.0)) - low) - f);
    }
    let s = f / (2.0 + f);
    let rest = s * s * polynomial(s * s, &SERIES);
    high - ((half_square - (s * (half_square + rest) + low)) - f)
}
