//! What can be known of a number.

use std::ops::Range;

/// Floats are held as their bits. The upper half of a 32-bit value is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// The bits that are set in `known` are as in `bits`, whose others are zero.
    Bits { bits: u64, known: u64 },
    /// `start + k * step`, wrapping, in the `k`th round from the start of a proof. The step is not zero.
    Linear { start: u64, step: u64, width: Width },
    /// An `f64` from one to the other, and so no NaN.
    Between { least: f64, most: f64 },
    /// An address in this block, or in memory whose content has been forgotten.
    Inside(Block),
}

/// An allocation on the heap, or a frame on the shadow stack. Safe Rust never moves a pointer out of its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Word,
    Long,
}

impl Block {
    /// For a pointer that leads to forgotten memory alone.
    pub const NONE: Block = Block { start: 0, end: 0 };

    pub fn bytes(self) -> Range<u32> {
        self.start..self.end
    }
}

impl Width {
    pub fn mask(self) -> u64 {
        match self {
            Width::Word => u32::MAX.into(),
            Width::Long => u64::MAX,
        }
    }

    pub fn sign_bit(self) -> u64 {
        self.mask() / 2 + 1
    }

    /// The number that these bits stand for.
    pub fn read(self, bits: u64, is_signed: bool) -> i128 {
        let is_negative = is_signed && bits & self.sign_bit() != 0;
        i128::from(bits) - if is_negative { i128::from(self.mask()) + 1 } else { 0 }
    }
}

impl Value {
    pub const UNKNOWN: Value = Value::Bits { bits: 0, known: 0 };
    pub const UNKNOWN_BOOL: Value = Value::Bits { bits: 0, known: !1 };

    pub fn constant(bits: impl Into<u64>) -> Value {
        Value::Bits { bits: bits.into(), known: u64::MAX }
    }

    /// Which NaN arithmetic gives depends on the host, so only one is ever made.
    pub fn float(number: f64) -> Value {
        Value::constant(if number.is_nan() { f64::NAN } else { number }.to_bits())
    }

    pub fn partly(bits: u64, known: u64) -> Value {
        Value::Bits { bits: bits & known, known }
    }

    pub fn linear(start: u64, step: u64, width: Width) -> Value {
        match (start & width.mask(), step & width.mask()) {
            (start, 0) => Value::constant(start),
            (start, step) => Value::Linear { start, step, width },
        }
    }

    pub fn as_constant(self) -> Option<u64> {
        if let Value::Bits { bits, known: u64::MAX } = self { Some(bits) } else { None }
    }

    /// The start and the step, which is zero for a constant.
    pub fn as_linear(self) -> Option<(u64, u64)> {
        match self {
            Value::Linear { start, step, .. } => Some((start, step)),
            Value::Bits { .. } | Value::Between { .. } | Value::Inside(_) => {
                self.as_constant().map(|bits| (bits, 0))
            }
        }
    }

    /// The bits, and which of them are known.
    pub fn known_bits(self) -> (u64, u64) {
        match self {
            Value::Bits { bits, known } => (bits, known),
            Value::Linear { start, step, .. } => {
                let below_step = (1 << step.trailing_zeros()) - 1;
                (start & below_step, below_step)
            }
            Value::Between { .. } | Value::Inside(_) => (0, 0),
        }
    }

    /// The least and the most that an `f64` can be, if it is no NaN.
    pub fn float_bounds(self) -> Option<[f64; 2]> {
        match self {
            Value::Between { least, most } => Some([least, most]),
            Value::Bits { .. } | Value::Linear { .. } | Value::Inside(_) => {
                self.as_constant().map(f64::from_bits).filter(|float| !float.is_nan()).map(|float| [float; 2])
            }
        }
    }

    /// Whether it is other than zero, if that is known.
    pub fn truth(self) -> Option<bool> {
        match self.known_bits() {
            (1.., _) => Some(true),
            (0, u64::MAX) => Some(false),
            (0, _) => None,
        }
    }

    /// The lower 32 bits.
    pub fn low_word(self) -> Value {
        let mask = Width::Word.mask();
        match self {
            Value::Bits { bits, known } => Value::partly(bits & mask, known | !mask),
            Value::Linear { start, step, .. } => Value::linear(start, step, Width::Word),
            Value::Between { .. } => Value::UNKNOWN.low_word(),
            Value::Inside(_) => self,
        }
    }

    /// The same number, with the rounds counted from one round later.
    pub fn a_round_later(self) -> Value {
        match self {
            Value::Linear { start, step, width } => Value::linear(start.wrapping_sub(step), step, width),
            Value::Bits { .. } | Value::Between { .. } | Value::Inside(_) => self,
        }
    }

    pub fn in_round(self, round: u64) -> Value {
        match self {
            Value::Linear { start, step, width } => {
                Value::linear(start.wrapping_add(step.wrapping_mul(round)), 0, width)
            }
            Value::Bits { .. } | Value::Between { .. } | Value::Inside(_) => self,
        }
    }
}
