//! Holds a value in registers by cutting its bytes into scalar pieces.
//!
//! Where the variants of an enum disagree about some bytes, one unsigned piece covers them, and the narrower
//! fields are shifted in and out of it.

use crate::lir::{Class, Function, Op, Value};
use mutarium_abi::{BinaryOp, Scalar};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub offset: u32,
    /// At most 64 bits, and signed only if narrow, since only then does the sign change what a register holds.
    pub ty: Scalar,
    /// It is a 32-bit address that fills eight bytes, since the program can read the other four.
    pub is_padded: bool,
}

pub fn unsigned(bytes: u32) -> Scalar {
    match bytes {
        1 => Scalar::U8,
        2 => Scalar::U16,
        4 => Scalar::U32,
        _ => Scalar::U64,
    }
}

impl Piece {
    pub fn new(offset: u32, ty: Scalar) -> Piece {
        let is_distinct = ty.is_float() || matches!(ty, Scalar::I8 | Scalar::I16);
        Piece { offset, ty: if is_distinct { ty } else { unsigned(ty.bits() / 8) }, is_padded: false }
    }

    pub fn size(self) -> u32 {
        if self.is_padded { 8 } else { self.ty.bits() / 8 }
    }

    pub fn end(self) -> u32 {
        self.offset + self.size()
    }

    pub fn class(self) -> Class {
        Class::of(self.ty)
    }

    pub fn moved_by(self, offset: u32) -> Piece {
        Piece { offset: self.offset + offset, ..self }
    }
}

/// Sorts the pieces, and lets a wide piece absorb those inside it. Returns false if two pieces overlap only in part.
pub fn merge(pieces: &mut Vec<Piece>) -> bool {
    pieces.sort_by_key(|piece| (piece.offset, Reverse(piece.size())));
    let mut nest = true;
    pieces.dedup_by(|inner, outer| {
        let overlaps = inner.offset < outer.end();
        if overlaps && inner != outer {
            nest &= inner.end() <= outer.end();
            *outer = Piece::new(outer.offset, unsigned(outer.size()));
        }
        overlaps
    });
    nest
}

/// The position of the merged piece that holds `part`.
pub fn holder(pieces: &[Piece], part: Piece) -> usize {
    pieces.partition_point(|piece| piece.offset <= part.offset) - 1
}

impl Function {
    /// Reads `part` out of the register that holds `whole`.
    pub fn extract(&mut self, register: Value, whole: Piece, part: Piece) -> Value {
        if whole == part {
            return register;
        }
        let shift = 8 * i64::from(part.offset - whole.offset);
        let mut value = self.binary_with(whole.ty, BinaryOp::Shr, register, shift);
        if whole.size() == 8 && part.ty.bits() < 64 {
            value = self.compute(Op::Wrap, Class::I32, &[value]);
        }
        match part.ty {
            Scalar::F32 => self.compute(Op::Pure(|sink| sink.f32_reinterpret_i32()), Class::F32, &[value]),
            Scalar::F64 => self.compute(Op::Pure(|sink| sink.f64_reinterpret_i64()), Class::F64, &[value]),
            _ => self.narrow(part.ty, value),
        }
    }

    /// Writes `part` into the register that holds `whole`.
    pub fn insert(&mut self, register: Value, whole: Piece, part: Piece, value: Value) {
        if whole == part {
            return self.assign(register, value);
        }
        let mut value = match part.ty {
            _ if part.is_padded => self.widen(value),
            Scalar::F32 | Scalar::F64 => self.float_bits(value),
            // Even an unsigned piece has stray bits if it was undefined.
            _ => self.narrow(unsigned(part.size()), value),
        };
        if part.size() < whole.size() {
            if whole.size() == 8 {
                value = self.compute(Op::Extend { is_signed: false }, Class::I64, &[value]);
            }
            let shift = 8 * i64::from(part.offset - whole.offset);
            let mask = ((1i64 << part.ty.bits()) - 1) << shift;
            let kept = self.binary_with(whole.ty, BinaryOp::BitAnd, register, !mask);
            let shifted = self.binary_with(whole.ty, BinaryOp::Shl, value, shift);
            value = self.binary(whole.ty, BinaryOp::BitOr, kept, shifted);
        }
        self.assign(register, value);
    }

    /// An address as 64 bits, if it does not have them yet.
    pub fn widen(&mut self, value: Value) -> Value {
        match (value, self.class(value)) {
            (Value::Undefined(_), _) => Value::Undefined(Class::I64),
            (_, Class::I32) => self.compute(Op::Extend { is_signed: false }, Class::I64, &[value]),
            _ => value,
        }
    }

    /// The address in a pointer, which may have 64 bits.
    pub fn shorten(&mut self, pointer: Value) -> Value {
        if self.class(pointer) == Class::I64 {
            self.compute(Op::Wrap, Class::I32, &[pointer])
        } else {
            pointer
        }
    }

    pub fn narrow(&mut self, ty: Scalar, value: Value) -> Value {
        if ty.bits() < 32 { self.compute(Op::Narrow(ty), Class::I32, &[value]) } else { value }
    }

    fn float_bits(&mut self, value: Value) -> Value {
        match self.class(value) {
            Class::F32 => self.compute(Op::Pure(|sink| sink.i32_reinterpret_f32()), Class::I32, &[value]),
            _ => self.compute(Op::Pure(|sink| sink.i64_reinterpret_f64()), Class::I64, &[value]),
        }
    }
}
