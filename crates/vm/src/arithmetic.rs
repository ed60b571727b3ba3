//! What operators and functions make of numbers, which is what Java does. The compiler folds constants by it.

use std::cmp::Ordering;

use crate::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    /// Fills with zeros.
    ShiftUnsigned,
    Min,
    Max,
}

macro_rules! on_integers {
    ($name:ident, $signed:ty, $unsigned:ty) => {
        /// `None` for a division by zero.
        #[inline(always)]
        pub fn $name(self, a: $signed, b: $signed) -> Option<$signed> {
            Some(match self {
                Self::Add => a.wrapping_add(b),
                Self::Sub => a.wrapping_sub(b),
                Self::Mul => a.wrapping_mul(b),
                Self::Div | Self::Rem if b == 0 => return None,
                Self::Div => a.wrapping_div(b),
                Self::Rem => a.wrapping_rem(b),
                Self::And => a & b,
                Self::Or => a | b,
                Self::Xor => a ^ b,
                Self::ShiftLeft => a.wrapping_shl(b as u32),
                Self::ShiftRight => a.wrapping_shr(b as u32),
                Self::ShiftUnsigned => (a as $unsigned).wrapping_shr(b as u32) as $signed,
                Self::Min => a.min(b),
                Self::Max => a.max(b),
            })
        }
    };
}

impl Arithmetic {
    on_integers!(on_ints, i32, u32);
    on_integers!(on_longs, i64, u64);

    /// `None` for an operator on bits.
    #[inline(always)]
    pub fn on_floats(self, a: f64, b: f64) -> Option<f64> {
        Some(match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Rem => a % b,
            Self::Min | Self::Max if a.is_nan() || b.is_nan() => f64::NAN,
            Self::Min => std::cmp::min_by(a, b, f64::total_cmp),
            Self::Max => std::cmp::max_by(a, b, f64::total_cmp),
            _ => return None,
        })
    }

    /// Whether the result has the type of the left operand, whatever the right one's.
    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight | Self::ShiftUnsigned)
    }

    /// As Clixtalk writes it.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::Div => "/",
            Self::Rem => "%",
            Self::And => "&bit-and",
            Self::Or => "&bit-or",
            Self::Xor => "^",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::ShiftUnsigned => ">>>",
            Self::Min => "&min",
            Self::Max => "&max",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    /// The same bits, whatever the type.
    Same,
    Eq,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Compare {
    /// Whether it holds of two values in this order. NaN is in none.
    #[inline(always)]
    pub fn holds(self, order: Option<Ordering>) -> bool {
        order.is_some_and(|order| match self {
            Self::Same | Self::Eq => order.is_eq(),
            Self::Lt => order.is_lt(),
            Self::Le => order.is_le(),
            Self::Gt => order.is_gt(),
            Self::Ge => order.is_ge(),
        })
    }
}

/// A quick function of one number, which cannot fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Math {
    // Of an integer.
    ToByte,
    ToShort,
    ToInt,
    AbsInt,
    AbsLong,
    // Of a float.
    FloatToInt,
    FloatToLong,
    AbsFloat,
    Sqrt,
    Floor,
    Ceil,
    /// To a long, with halves going up.
    Round,
}

impl Math {
    #[inline(always)]
    pub fn apply(self, slot: Slot) -> Slot {
        let float = f64::from_bits(slot);
        match self {
            Self::ToByte => slot as i8 as Slot,
            Self::ToShort => slot as i16 as Slot,
            Self::ToInt => slot as i32 as Slot,
            Self::AbsInt => (slot as i32).wrapping_abs() as Slot,
            Self::AbsLong => (slot as i64).wrapping_abs() as Slot,
            Self::FloatToInt => float as i32 as Slot,
            Self::FloatToLong => float as i64 as Slot,
            Self::AbsFloat => float.abs().to_bits(),
            Self::Sqrt => float.sqrt().to_bits(),
            Self::Floor => float.floor().to_bits(),
            Self::Ceil => float.ceil().to_bits(),
            Self::Round => round(float) as Slot,
        }
    }
}

/// Adding a half first would round 0.49999999999999994 up.
fn round(float: f64) -> i64 {
    let floor = float.floor();
    (if float - floor >= 0.5 { floor + 1.0 } else { floor }) as i64
}

/// C's `pow` gives 1 for these, and Java's NaN.
pub(crate) fn power(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { libm::pow(base, exponent) }
}
