//! The meaning of each of Java's operators, defined once. Constant folding, concrete runs and terms all use this, and
//! the lanes, BDDs and Z3 encoding are tested against it.

use super::strict_math;

/// The bits of a primitive value: 0 or 1 for a `Bool`, sign-extended for an `Int`, and IEEE bits for the rest
/// (zero-extended for a `Float`). Arithmetic gives only the canonical NaN, so that bits agree on every machine.
pub type Word = i64;

/// What the JVM computes with. `byte`, `short` and `char` values are `Int`s within their range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sort {
    Bool,
    Int,
    Long,
    Float,
    Double,
}

impl Sort {
    pub fn is_integer(self) -> bool {
        matches!(self, Sort::Int | Sort::Long)
    }

    #[inline(always)]
    pub fn is_floating(self) -> bool {
        matches!(self, Sort::Float | Sort::Double)
    }

    /// The word for an integer that may have outgrown this sort.
    #[inline(always)]
    pub fn wrap(self, value: i64) -> Word {
        match self {
            Sort::Int => value as i32 as i64,
            Sort::Bool => value & 1,
            _ => value,
        }
    }

    /// The word for `value`, rounded to this floating sort.
    #[inline(always)]
    pub fn encode(self, value: f64) -> Word {
        match (self, value.is_nan()) {
            (Sort::Float, true) => 0x7fc0_0000,
            (Sort::Float, false) => (value as f32).to_bits().into(),
            (_, true) => 0x7ff8_0000_0000_0000,
            (_, false) => value.to_bits() as i64,
        }
    }

    /// The value of a word of this floating sort.
    #[inline(always)]
    pub fn decode(self, word: Word) -> f64 {
        match self {
            Sort::Float => f32::from_bits(word as u32).into(),
            _ => f64::from_bits(word as u64),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Unary {
    Neg,
    /// `!` on a `Bool`, `~` on an integer.
    Not,
    Abs,
    /// A cast between numeric sorts.
    Convert(Sort),
    /// The three narrowing casts of an `Int`.
    ToByte,
    ToShort,
    ToChar,
    Floor,
    Ceil,
    Rint,
    Sqrt,
    /// `Math.round`: a `Float` to an `Int`, or a `Double` to a `Long`.
    Round,
    /// `floatToIntBits` or `doubleToLongBits`.
    ToBits,
    /// `intBitsToFloat` or `longBitsToDouble`.
    FromBits,
    /// A function of one `Double`.
    Strict(strict_math::Function),
}

impl Unary {
    pub fn result(self, operand: Sort) -> Sort {
        match (self, operand) {
            (Unary::Convert(to), _) => to,
            (Unary::Round | Unary::ToBits, Sort::Float) => Sort::Int,
            (Unary::Round | Unary::ToBits, _) => Sort::Long,
            (Unary::FromBits, Sort::Int) => Sort::Float,
            (Unary::FromBits, _) => Sort::Double,
            _ => operand,
        }
    }

    #[inline(always)]
    pub fn apply(self, sort: Sort, a: Word) -> Word {
        if sort.is_floating() { self.on_floating(sort, sort.decode(a)) } else { self.on_integer(sort, a) }
    }

    #[inline(always)]
    fn on_integer(self, sort: Sort, a: i64) -> Word {
        match self {
            Unary::Neg => sort.wrap(a.wrapping_neg()),
            Unary::Not => sort.wrap(!a),
            Unary::Abs => sort.wrap(a.wrapping_abs()),
            // Going through `f64` would round a long twice.
            Unary::Convert(Sort::Float) => (a as f32).to_bits().into(),
            Unary::Convert(Sort::Double) => Sort::Double.encode(a as f64),
            Unary::Convert(to) => to.wrap(a),
            Unary::ToByte => (a as i8).into(),
            Unary::ToShort => (a as i16).into(),
            Unary::ToChar => (a as u16).into(),
            Unary::FromBits => self.result(sort).encode(self.result(sort).decode(a)),
            _ => a,
        }
    }

    #[inline(always)]
    fn on_floating(self, sort: Sort, a: f64) -> Word {
        match self {
            Unary::Neg => sort.encode(-a),
            Unary::Abs => sort.encode(a.abs()),
            Unary::Convert(Sort::Int) => (a as i32).into(),
            Unary::Convert(Sort::Long) => a as i64,
            Unary::Convert(to) => to.encode(a),
            Unary::Floor => sort.encode(a.floor()),
            Unary::Ceil => sort.encode(a.ceil()),
            Unary::Rint => sort.encode(a.round_ties_even()),
            Unary::Sqrt => sort.encode(a.sqrt()),
            Unary::Round => {
                // `floor(a + 0.5)` would round the sum first.
                let rounded = if a - a.floor() >= 0.5 { a.floor() + 1.0 } else { a.floor() };
                if sort == Sort::Float { (rounded as i32).into() } else { rounded as i64 }
            }
            Unary::ToBits => self.result(sort).wrap(sort.encode(a)),
            Unary::Strict(function) => sort.encode(function.apply(a)),
            _ => sort.encode(a),
        }
    }
}

/// `>` and `>=` are `Lt` and `Le` with their operands exchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    /// On integers, `x / 0` is 0 here. The executors throw before they use it.
    Div,
    /// On integers, `x % 0` is `x` here. The executors throw before they use it.
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Ushr,
    Min,
    Max,
    Eq,
    Ne,
    Lt,
    Le,
    /// A function of two `Double`s.
    Strict(strict_math::Function2),
}

impl Binary {
    pub fn is_comparison(self) -> bool {
        matches!(self, Binary::Eq | Binary::Ne | Binary::Lt | Binary::Le)
    }

    pub fn result(self, operands: Sort) -> Sort {
        if self.is_comparison() { Sort::Bool } else { operands }
    }

    /// Whether a zero on the right throws `ArithmeticException`.
    pub fn throws_on_zero(self, sort: Sort) -> bool {
        matches!(self, Binary::Div | Binary::Rem) && sort.is_integer()
    }

    #[inline(always)]
    pub fn apply(self, sort: Sort, a: Word, b: Word) -> Word {
        if sort.is_floating() {
            self.on_floating(sort, sort.decode(a), sort.decode(b))
        } else {
            self.on_integer(sort, a, b)
        }
    }

    #[inline(always)]
    fn on_integer(self, sort: Sort, a: i64, b: i64) -> Word {
        let count = b as u32 & if sort == Sort::Long { 63 } else { 31 };
        match self {
            Binary::Add => sort.wrap(a.wrapping_add(b)),
            Binary::Sub => sort.wrap(a.wrapping_sub(b)),
            Binary::Mul => sort.wrap(a.wrapping_mul(b)),
            Binary::Div if b == 0 => 0,
            Binary::Rem if b == 0 => a,
            Binary::Div => sort.wrap(a.wrapping_div(b)),
            Binary::Rem => a.wrapping_rem(b),
            Binary::And => a & b,
            Binary::Or => a | b,
            Binary::Xor => a ^ b,
            Binary::Shl => sort.wrap(a << count),
            Binary::Shr => a >> count,
            Binary::Ushr if sort == Sort::Long => (a as u64 >> count) as i64,
            Binary::Ushr => sort.wrap((a as u32 >> count).into()),
            Binary::Min => a.min(b),
            Binary::Max => a.max(b),
            Binary::Eq => (a == b).into(),
            Binary::Ne => (a != b).into(),
            Binary::Lt => (a < b).into(),
            Binary::Le => (a <= b).into(),
            Binary::Strict(_) => a,
        }
    }

    /// A double is over twice as precise as a float, so computing in doubles and rounding again is exact for floats.
    #[inline(always)]
    fn on_floating(self, sort: Sort, a: f64, b: f64) -> Word {
        match self {
            Binary::Add => sort.encode(a + b),
            Binary::Sub => sort.encode(a - b),
            Binary::Mul => sort.encode(a * b),
            Binary::Div => sort.encode(a / b),
            Binary::Rem => sort.encode(a % b),
            Binary::Min | Binary::Max if a.is_nan() || b.is_nan() => sort.encode(f64::NAN),
            Binary::Min => sort.encode(if a.total_cmp(&b).is_le() { a } else { b }),
            Binary::Max => sort.encode(if a.total_cmp(&b).is_ge() { a } else { b }),
            Binary::Eq => (a == b).into(),
            Binary::Ne => (a != b).into(),
            Binary::Lt => (a < b).into(),
            Binary::Le => (a <= b).into(),
            Binary::Strict(function) => sort.encode(function.apply(a, b)),
            _ => sort.encode(a),
        }
    }
}
