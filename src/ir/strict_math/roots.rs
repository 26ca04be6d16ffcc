//! The cube root and the hypotenuse.

use super::{from_high_word, high_word};

/// A guess from the exponent, a rational correction to 23 bits, and one step of Newton's method.
pub fn cbrt(x: f64) -> f64 {
    if x == 0.0 || !x.is_finite() {
        return x;
    }
    let size = x.abs();
    let guess = from_high_word(if size.is_normal() {
        high_word(size) / 3 + 715_094_163
    } else {
        high_word(libm::scalbn(size, 54)) / 3 + 696_219_795
    });
    let s = 19.0 / 35.0 + guess * guess / size * guess;
    let better = guess * (5.0 / 14.0 + 45.0 / 28.0 / (s + 99.0 / 70.0 + -864.0 / 1225.0 / s));
    let t = from_high_word(high_word(better) + 1);
    let quotient = size / (t * t);
    (t + t * ((quotient - t) / (t + t + quotient))).copysign(x)
}

/// The squares are summed from half-width pieces, whose products are exact.
pub fn hypot(x: f64, y: f64) -> f64 {
    if !(x.is_finite() && y.is_finite()) {
        return libm::hypot(x, y);
    }
    let (a, b) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
    if b == 0.0 || high_word(a) - high_word(b) > 60 << 20 {
        return a + b;
    }
    let scale = match (high_word(a), high_word(b)) {
        (0x5f30_0001.., _) => -600,
        (_, ..0x0010_0000) => 1022,
        (_, ..0x20b0_0000) => 600,
        _ => 0,
    };
    let (a, b) = (libm::scalbn(a, scale), libm::scalbn(b, scale));
    // fdlibm does not split its operands again once it has scaled up a subnormal one.
    let head = |value: f64| if scale == 1022 { 0.0 } else { from_high_word(high_word(value)) };
    let gap = a - b;
    let sum = if gap > b {
        head(a) * head(a) + (b * b + (a - head(a)) * (a + head(a)))
    } else {
        let twice = a + a;
        head(twice) * head(b) + (gap * gap + (head(twice) * (b - head(b)) + (twice - head(twice)) * b))
    };
    libm::scalbn(sum.sqrt(), -scale)
}
