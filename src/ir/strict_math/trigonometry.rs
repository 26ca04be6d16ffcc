//! Sine, cosine and tangent: the angle is brought within π/4 of a multiple of π/2, and then a polynomial is taken.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4};

use rug::Integer;

use super::{from_high_word, high_word, polynomial};

const SINE: [f64; 6] = [
    -0.16666666666666632,
    0.00833333333332249,
    -0.0001984126982985795,
    2.7557313707070068e-06,
    -2.5050760253406863e-08,
    1.58969099521155e-10,
];
const COSINE: [f64; 6] = [
    0.0416666666666666,
    -0.001388888888887411,
    2.480158728947673e-05,
    -2.7557314351390663e-07,
    2.087572321298175e-09,
    -1.1359647557788195e-11,
];
const TANGENT: f64 = 0.3333333333333341;
/// The further terms of the tangent, in two alternating halves.
const TANGENT_REST: [[f64; 6]; 2] = [
    [
        0.13333333333320124,
        0.021869488294859542,
        0.0035920791075913124,
        0.0005880412408202641,
        7.817944429395571e-05,
        -1.8558637485527546e-05,
    ],
    [
        0.05396825397622605,
        0.0088632398235993,
        0.0014562094543252903,
        0.0002464631348184699,
        7.140724913826082e-05,
        2.590730518636337e-05,
    ],
];
/// What `FRAC_PI_4` lacks of π/4.
const QUARTER_PI_TAIL: f64 = 3.061616997868383e-17;

/// π/2 in pieces of 33 bits, each with all that comes after it.
const HALF_PI: [(f64, f64); 3] = [
    (1.5707963267341256, 6.077100506506192e-11),
    (6.077100506303966e-11, 2.0222662487959506e-21),
    (2.0222662487111665e-21, 8.4784276603689e-32),
];
/// π/2 in digits of 24 bits.
const HALF_PI_DIGITS: [f64; 5] =
    [1.570796251296997, 7.549789415861596e-08, 5.390302529957765e-15, 3.282003415807913e-22, 1.270655753080676e-29];
/// The hexadecimal fraction of 2/π.
const TWO_OVER_PI: &str = "\
    a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a424dd2e006492eea09d1921cfe1deb1cb129\
    a73ee88235f52ebb4484e99c7026b45f7e413991d639835339f49c845f8bbdf9283b1ff897ffde05980fef2f118b5a0a6d1f6d367ecf\
    27cb09b74f463f669e5fea2d7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d0856033046fc7b6babf0cfbc209af4361da9e3";

/// An angle of `quarters` × π/2 + `head` + `tail`.
struct Reduced {
    quarters: u32,
    head: f64,
    tail: f64,
}

pub fn sin(x: f64) -> f64 {
    if high_word(x) <= 0x3fe9_21fb {
        return small_sine(x, None);
    }
    x.signum() * sine_after(0, x.abs())
}

pub fn cos(x: f64) -> f64 {
    if high_word(x) <= 0x3fe9_21fb { small_cosine(x, 0.0) } else { sine_after(1, x.abs()) }
}

pub fn tan(x: f64) -> f64 {
    if high_word(x) <= 0x3fe9_21fb || !x.is_finite() {
        return libm::tan(x);
    }
    let Reduced { quarters, head, tail } = reduce(x.abs());
    x.signum() * head.signum() * small_tangent(head.abs(), head.signum() * tail, quarters & 1 == 1)
}

pub fn atan2(y: f64, x: f64) -> f64 {
    // fdlibm takes a steep angle on the left from π, which rounds it up.
    let is_steep = x < 0.0 && y.is_finite() && high_word(y).saturating_sub(high_word(x)) >> 20 > 60;
    if is_steep { FRAC_PI_2.next_up().copysign(y) } else { libm::atan2(y, x) }
}

/// The sine of `size` and so many more quarter turns.
fn sine_after(turns: u32, size: f64) -> f64 {
    if !size.is_finite() {
        return f64::NAN;
    }
    let Reduced { quarters, head, tail } = reduce(size);
    let quarters = quarters + turns;
    let value = if quarters & 1 == 0 { small_sine(head, Some(tail)) } else { small_cosine(head, tail) };
    if quarters & 2 == 0 { value } else { -value }
}

fn small_sine(x: f64, tail: Option<f64>) -> f64 {
    if high_word(x) < 0x3e40_0000 {
        return x;
    }
    let square = x * x;
    let cube = square * x;
    let rest = polynomial(square, &SINE[1..]);
    match tail {
        None => x + cube * (SINE[0] + square * rest),
        Some(tail) => x - ((square * (0.5 * tail - cube * rest) - tail) - cube * SINE[0]),
    }
}

fn small_cosine(x: f64, tail: f64) -> f64 {
    let square = x * x;
    let rest = square * polynomial(square, &COSINE);
    // A part of x²/2 that can be taken from 1 exactly.
    let exact = match high_word(x) {
        ..0x3fd3_3333 => 0.0,
        word @ ..=0x3fe9_0000 => from_high_word(word - 0x0020_0000),
        _ => 0.28125,
    };
    (1.0 - exact) - ((0.5 * square - exact) - (square * rest - x * tail))
}

/// The tangent of a positive angle, or of a quarter turn more.
fn small_tangent(x: f64, tail: f64, is_turned: bool) -> f64 {
    let is_tiny = high_word(x) < 0x3e30_0000;
    if is_tiny && !is_turned {
        return x;
    }
    let is_mirrored = high_word(x) >= 0x3fe5_9428;
    let (x, tail) = if is_mirrored { ((FRAC_PI_4 - x) + (QUARTER_PI_TAIL - tail), 0.0) } else { (x, tail) };
    let square = x * x;
    let cube = square * x;
    let [odd, even] = TANGENT_REST.map(|half| polynomial(square * square, &half));
    let rest = if is_tiny { tail } else { tail + square * (cube * (odd + square * even) + tail) + TANGENT * cube };
    let sum = x + rest;
    if is_mirrored {
        let one = if is_turned { -1.0 } else { 1.0 };
        return one - 2.0 * (x - (sum * sum / (sum + one) - rest));
    }
    if !is_turned {
        return sum;
    }
    let inverse = -1.0 / sum;
    let (sum_head, inverse_head) = (from_high_word(high_word(sum)), -from_high_word(high_word(inverse)));
    inverse_head + inverse * ((1.0 + inverse_head * sum_head) + inverse_head * (rest - (sum_head - x)))
}

/// Cody and Waite's method, with more pieces of π/2 where the first cancels too much.
fn reduce(size: f64) -> Reduced {
    let word = high_word(size);
    if word > 0x4139_21fb {
        return reduce_huge(size);
    }
    if word < 0x4002_d97c {
        let (rest, last) = if word == 0x3ff9_21fb {
            (size - HALF_PI[0].0 - HALF_PI[1].0, HALF_PI[1].1)
        } else {
            (size - HALF_PI[0].0, HALF_PI[0].1)
        };
        return Reduced { quarters: 1, head: rest - last, tail: (rest - (rest - last)) - last };
    }
    let quarters = (size * FRAC_2_PI + 0.5).trunc();
    let mut rest = size - quarters * HALF_PI[0].0;
    let mut last = quarters * HALF_PI[0].1;
    if quarters >= 32.0 || word == high_word(quarters * HALF_PI[0].0) {
        for ((piece, after), tolerated) in [(HALF_PI[1], 16), (HALF_PI[2], 49)] {
            if (word >> 20).saturating_sub(high_word(rest - last) >> 20) <= tolerated {
                break;
            }
            let (before, taken) = (rest, quarters * piece);
            rest = before - taken;
            last = quarters * after - ((before - rest) - taken);
        }
    }
    Reduced { quarters: quarters as u32, head: rest - last, tail: (rest - (rest - last)) - last }
}

/// Payne and Hanek's method, in digits of 24 bits.
fn reduce_huge(size: f64) -> Reduced {
    let mut columns = 5;
    let (quarters, fraction, places) = loop {
        let (product, places) = times_two_over_pi(size, columns);
        let nearest: Integer = (&product + (Integer::from(1) << (places - 1))) >> places;
        let fraction = product - Integer::from(&nearest << places);
        let missing = 5 - fraction.significant_bits().div_ceil(24) as i32;
        if missing <= 0 {
            break (nearest.mod_u(4), fraction, places as i32);
        }
        columns += missing;
    };
    let digits: Vec<f64> = (0..fraction.significant_bits().div_ceil(24))
        .rev()
        .map(|i| libm::scalbn((fraction.clone().abs() >> (24 * i)).mod_u(1 << 24).into(), 24 * i as i32 - places))
        .collect();
    let column = |i: usize| HALF_PI_DIGITS.iter().zip(digits[..=i].iter().rev()).map(|(a, b)| a * b).sum();
    let terms: Vec<f64> = (0..digits.len()).map(column).collect();
    let head: f64 = terms.iter().rev().sum();
    let tail = terms[1..].iter().fold(terms[0] - head, |sum, term| sum + term);
    let sign = if fraction < 0 { -1.0 } else { 1.0 };
    Reduced { quarters, head: sign * head, tail: sign * tail }
}

/// The first `columns` columns of the long multiplication that are not multiples of 8, and the places after the point.
fn times_two_over_pi(size: f64, columns: i32) -> (Integer, u32) {
    let exponent = (high_word(size) >> 20) as i32 - 1023 - 23;
    let skipped = ((exponent - 3) / 24).max(0);
    let mantissa = u128::from(size.to_bits() & ((1 << 52) - 1) | 1 << 52) << 19;
    let digit_of_fraction = |i: i32| {
        let text = usize::try_from(i).ok().and_then(|i| TWO_OVER_PI.get(6 * i..6 * i + 6));
        text.and_then(|text| u64::from_str_radix(text, 16).ok()).unwrap_or(0)
    };
    let column = |i: i32| -> u64 {
        (0..3).map(|j| ((mantissa >> (48 - 24 * j)) as u64 & 0xff_ffff) * digit_of_fraction(skipped + i - j)).sum()
    };
    let product = (0..columns).fold(Integer::new(), |sum, i| (sum << 24) + column(i));
    (product, (24 * (skipped + columns) - exponent) as u32)
}
