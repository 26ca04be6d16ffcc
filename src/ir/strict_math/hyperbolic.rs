//! The hyperbolic functions, from `exp`, or from `expm1` where that loses less.

use super::high_word;

/// The high word of 22, beyond which e^-x no longer shows.
const LARGE: u32 = 0x4036_0000;
const ONE: u32 = 0x3ff0_0000;

/// e^size / 2, which may be finite where e^size is not.
fn half_exp(size: f64) -> f64 {
    if high_word(size) < 0x4086_2e42 {
        return 0.5 * libm::exp(size);
    }
    let root = libm::exp(0.5 * size);
    0.5 * root * root
}

pub fn sinh(x: f64) -> f64 {
    let t = libm::expm1(x.abs());
    let size = match high_word(x) {
        ..0x3e30_0000 => x,
        0x3e30_0000..ONE => 0.5 * (2.0 * t - t * t / (t + 1.0)),
        ONE..LARGE => 0.5 * (t + t / (t + 1.0)),
        _ => half_exp(x.abs()),
    };
    size.copysign(x)
}

pub fn cosh(x: f64) -> f64 {
    match high_word(x) {
        ..0x3fd6_2e43 => {
            let t = libm::expm1(x.abs());
            1.0 + t * t / (2.0 * (1.0 + t))
        }
        0x3fd6_2e43..LARGE => {
            let t = libm::exp(x.abs());
            0.5 * t + 0.5 / t
        }
        _ => half_exp(x.abs()),
    }
}

pub fn tanh(x: f64) -> f64 {
    let size = match high_word(x) {
        ..0x3c80_0000 => x,
        0x3c80_0000..ONE => {
            let t = libm::expm1(-2.0 * x.abs());
            -t / (t + 2.0)
        }
        _ => 1.0 - 2.0 / (libm::expm1(2.0 * x.abs()) + 2.0),
    };
    size.copysign(x)
}
