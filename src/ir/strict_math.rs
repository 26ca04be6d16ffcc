//! `StrictMath`'s transcendental functions.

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
}

impl Function {
    /// Each function, by its name in `Math`.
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

    pub fn apply(self, x: f64) -> f64 {
        match self {
            Self::Sin => libm::sin(x),
            Self::Cos => libm::cos(x),
            Self::Tan => libm::tan(x),
            Self::Asin => libm::asin(x),
            Self::Acos => libm::acos(x),
            Self::Atan => libm::atan(x),
            Self::Exp => libm::exp(x),
            Self::Expm1 => libm::expm1(x),
            Self::Log => libm::log(x),
            Self::Log10 => libm::log10(x),
            Self::Log1p => libm::log1p(x),
            Self::Cbrt => libm::cbrt(x),
            Self::Sinh => libm::sinh(x),
            Self::Cosh => libm::cosh(x),
            Self::Tanh => libm::tanh(x),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Function2 {
    Pow,
    Atan2,
    Hypot,
    Remainder,
}

impl Function2 {
    /// Each function, by its name in `Math`.
    pub const NAMED: [(&str, Function2); 4] =
        [("pow", Self::Pow), ("atan2", Self::Atan2), ("hypot", Self::Hypot), ("IEEEremainder", Self::Remainder)];

    pub fn apply(self, x: f64, y: f64) -> f64 {
        match self {
            Self::Pow => libm::pow(x, y),
            Self::Atan2 => libm::atan2(x, y),
            Self::Hypot => libm::hypot(x, y),
            Self::Remainder => libm::remainder(x, y),
        }
    }
}
