//! Arguments and results as trees, and their form on the tape that the harness reads and writes.

use mutarium_ir::{FloatTy, IntTy};

use crate::catalogue::{Catalogue, Scalar, Sight, ViewId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Bool(bool),
    Char(char),
    /// A `u128` past `i128::MAX` wraps around.
    Int(i128),
    /// The bits of an `f64`.
    Float(u64),
    Text(String),
    List(Vec<Value>),
    /// A maker or a case, and its parts.
    Made(usize, Vec<Value>),
}

/// `number` if the type can hold it.
pub fn fitting(int: IntTy, number: i128) -> Option<Value> {
    (int.extend(int.truncate(number as u128)) == number && (int.is_signed() || number >= 0))
        .then_some(Value::Int(number))
}

/// The least and the greatest value of the type that an `i128` holds.
pub fn bounds(int: IntTy) -> (i128, i128) {
    let greatest = int.max().min(i128::MAX as u128) as i128;
    (if int.is_signed() { -greatest - 1 } else { 0 }, greatest)
}

impl Value {
    pub fn float(float: FloatTy, number: f64) -> Self {
        let rounded = if float == FloatTy::F32 { f64::from(number as f32) } else { number };
        // Which NaN a host computes is left open, and the search must not depend on it.
        Self::Float(if rounded.is_nan() { f64::NAN } else { rounded }.to_bits())
    }

    /// Which call these are the arguments of.
    pub fn call(&self) -> usize {
        let Self::Made(call, _) = self else { unreachable!("arguments are made by their call") };
        *call
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::List(parts) | Self::Made(_, parts) => parts,
            Self::Bool(_) | Self::Char(_) | Self::Int(_) | Self::Float(_) | Self::Text(_) => &[],
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::List(parts) | Self::Made(_, parts) => parts,
            Self::Bool(_) | Self::Char(_) | Self::Int(_) | Self::Float(_) | Self::Text(_) => &mut [],
        }
    }

    pub fn at(&self, path: &[usize]) -> &Self {
        path.iter().fold(self, |value, &index| &value.parts()[index])
    }

    /// A copy with `part` at `path`.
    pub fn with(&self, path: &[usize], part: Self) -> Self {
        let mut copy = self.clone();
        *path.iter().fold(&mut copy, |value, &index| &mut value.parts_mut()[index]) = part;
        copy
    }

    pub fn has_nan(&self) -> bool {
        matches!(self, Self::Float(bits) if f64::from_bits(*bits).is_nan())
            || self.parts().iter().any(Self::has_nan)
    }

    /// The tape holds little-endian words. Text is its length, then its bytes up to a whole word.
    pub fn write(&self, tape: &mut Vec<u8>) {
        let mut word = |word: u64| tape.extend(word.to_le_bytes());
        match self {
            Self::Bool(flag) => word(u64::from(*flag)),
            Self::Char(character) => word(u64::from(*character)),
            Self::Int(number) => tape.extend(number.to_le_bytes()),
            Self::Float(bits) => word(*bits),
            Self::Text(text) => {
                word(text.len() as u64);
                tape.extend(text.bytes());
                tape.resize(tape.len().next_multiple_of(8), 0);
            }
            Self::List(items) => word(items.len() as u64),
            Self::Made(maker, _) => word(*maker as u64),
        }
        self.parts().iter().for_each(|part| part.write(tape));
    }

    /// Reads what the harness saw through `view`.
    pub fn read(catalogue: &Catalogue, view: ViewId, tape: &mut &[u8]) -> Option<Self> {
        let first = word(tape)?;
        Some(match &catalogue.views[view].sight {
            Sight::Scalar(Scalar::Bool) => Self::Bool(first != 0),
            Sight::Scalar(Scalar::Char) => Self::Char(char::from_u32(first as u32)?),
            Sight::Scalar(Scalar::Int(int)) if int.bits() == 128 => {
                Self::Int(i128::from(first) | i128::from(word(tape)?) << 64)
            }
            Sight::Scalar(Scalar::Int(int)) => Self::Int(int.extend(int.truncate(first.into()))),
            // Adding zero makes the two zeros one, as they are to `assert_eq!`.
            Sight::Scalar(Scalar::Float(float)) => Self::float(*float, f64::from_bits(first) + 0.0),
            Sight::Text { .. } => {
                let length = usize::try_from(first).ok()?;
                let padded = tape.split_off(..length.checked_next_multiple_of(8)?)?;
                Self::Text(String::from_utf8_lossy(&padded[..length]).into_owned())
            }
            Sight::Sequence { element, .. } => {
                Self::List((0..first).map(|_| Self::read(catalogue, *element, tape)).collect::<Option<_>>()?)
            }
            Sight::Cases(cases) => {
                let parts = cases
                    .get(first as usize)?
                    .parts
                    .iter()
                    .map(|part| Self::read(catalogue, part.view, tape));
                Self::Made(first as usize, parts.collect::<Option<_>>()?)
            }
        })
    }

    /// A scalar or text as a Rust literal.
    pub fn literal(&self, scalar: Option<Scalar>) -> String {
        match (self, scalar) {
            (Self::Bool(flag), _) => flag.to_string(),
            (Self::Char(character), _) => format!("{character:?}"),
            (Self::Int(number), Some(Scalar::Int(int))) => int_literal(int, *number),
            (Self::Float(bits), Some(Scalar::Float(float))) => float_literal(float, f64::from_bits(*bits)),
            (Self::Text(text), _) => format!("{text:?}"),
            _ => unreachable!("the value is of the scalar's type"),
        }
    }
}

fn word(tape: &mut &[u8]) -> Option<u64> {
    Some(u64::from_le_bytes(tape.split_off(..8)?.try_into().ok()?))
}

fn int_literal(int: IntTy, number: i128) -> String {
    match number {
        _ if int.bits() > 8 && number as u128 == int.max() => format!("{}::MAX", int.name()),
        ..0 if !int.is_signed() => (number as u128).to_string(),
        ..0 if int.bits() > 8 && number == bounds(int).0 => format!("{}::MIN", int.name()),
        _ => number.to_string(),
    }
}

fn float_literal(float: FloatTy, number: f64) -> String {
    match number {
        _ if number.is_nan() => format!("{}::NAN", float.name()),
        f64::INFINITY => format!("{}::INFINITY", float.name()),
        f64::NEG_INFINITY => format!("{}::NEG_INFINITY", float.name()),
        _ if float == FloatTy::F32 => format!("{:?}", number as f32),
        _ => format!("{number:?}"),
    }
}
