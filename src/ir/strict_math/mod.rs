//! The transcendental functions of `StrictMath` and `Math`, with the same bits on every machine.
//!
//! Java defines `StrictMath`'s as the results of fdlibm's algorithms. The `libm` crate descends from those, and is used
//! wherever it still rounds alike. The rest follow fdlibm's formulas here, so the order of each sum matters.
//!
//! `Math` has the same, except where HotSpot brings code of its own. That nearly always gives the correctly rounded
//! result, which the `core-math` crate always does.

mod hyperbolic;
mod logarithm;
mod roots;
#[cfg(test)]
mod tests;
mod trigonometry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Function {
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Exp,
    Expm1,
    Log,
    Log10,
    Log1p,
    Cbrt,
    Sinh,
    Cosh,
    Tanh,
    RoundedSin,
    RoundedCos,
    RoundedTan,
    RoundedExp,
    RoundedLog,
    RoundedLog10,
    RoundedCbrt,
    RoundedTanh,
}

impl Function {
    /// Each function that fdlibm defines, by its name in `StrictMath`.
    pub const NAMED: [(&str, Function); 15] = [
        ("sin", Self::Sin),
        ("cos", Self::Cos),
        ("tan", Self::Tan),
        ("asin", Self::Asin),
        ("acos", Self::Acos),
        ("atan", Self::Atan),
        ("exp", Self::Exp),
        ("expm1", Self::Expm1),
        ("log", Self::Log),
        ("log10", Self::Log10),
        ("log1p", Self::Log1p),
        ("cbrt", Self::Cbrt),
        ("sinh", Self::Sinh),
        ("cosh", Self::Cosh),
        ("tanh", Self::Tanh),
    ];

    /// Those that `Math` has in their place.
    pub const ROUNDED: [(&str, Function); 8] = [
        ("sin", Self::RoundedSin),
        ("cos", Self::RoundedCos),
        ("tan", Self::RoundedTan),
        ("exp", Self::RoundedExp),
        ("log", Self::RoundedLog),
        ("log10", Self::RoundedLog10),
        ("cbrt", Self::RoundedCbrt),
        ("tanh", Self::RoundedTanh),
    ];

    pub fn apply(self, x: f64) -> f64 {
        match self {
            Self::Sin => trigonometry::sin(x),
            Self::Cos => trigonometry::cos(x),
            Self::Tan => trigonometry::tan(x),
            Self::Asin => libm::asin(x),
            Self::Acos => libm::acos(x),
            Self::Atan => libm::atan(x),
            Self::Exp => libm::exp(x),
            Self::Expm1 => libm::expm1(x),
            Self::Log => logarithm::log(x),
            Self::Log10 => logarithm::log10(x),
            Self::Log1p => logarithm::log1p(x),
            Self::Cbrt => roots::cbrt(x),
            Self::Sinh => hyperbolic::sinh(x),
            Self::Cosh => hyperbolic::cosh(x),
            Self::Tanh => hyperbolic::tanh(x),
            Self::RoundedSin => core_math::sin(x),
            Self::RoundedCos => core_math::cos(x),
            Self::RoundedTan => core_math::tan(x),
            Self::RoundedExp => core_math::exp(x),
            Self::RoundedLog => core_math::log(x),
            Self::RoundedLog10 => core_math::log10(x),
            Self::RoundedCbrt => core_math::cbrt(x),
            Self::RoundedTanh => core_math::tanh(x),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Function2 {
    Pow,
    Atan2,
    Hypot,
    Remainder,
    RoundedPow,
}

impl Function2 {
    /// Each function that fdlibm defines, by its name in `StrictMath`.
    pub const NAMED: [(&str, Function2); 4] =
        [("pow", Self::Pow), ("atan2", Self::Atan2), ("hypot", Self::Hypot), ("IEEEremainder", Self::Remainder)];

    /// Those that `Math` has in their place.
    pub const ROUNDED: [(&str, Function2); 1] = [("pow", Self::RoundedPow)];

    pub fn apply(self, x: f64, y: f64) -> f64 {
        match self {
            Self::Pow | Self::RoundedPow if y.is_nan() || (y.is_infinite() && x.abs() == 1.0) => f64::NAN,
            Self::Pow => libm::pow(x, y),
            Self::RoundedPow => core_math::pow(x, y),
            Self::Atan2 => trigonometry::atan2(x, y),
            Self::Hypot => roots::hypot(x, y),
            Self::Remainder => libm::remainder(x, y),
        }
    }
}

/// The upper half of the bits of `|x|`, by which the algorithms choose their ranges.
fn high_word(x: f64) -> u32 {
    (x.abs().to_bits() >> 32) as u32
}

fn from_high_word(word: u32) -> f64 {
    f64::from_bits(u64::from(word) << 32)
}

/// `c[0] + x * (c[1] + x * ...)`.
fn polynomial(x: f64, coefficients: &[f64]) -> f64 {
    coefficients.iter().rev().fold(0.0, |rest, coefficient| coefficient + x * rest)
}
