//! Makes the variants of an enum and tells them apart.

use super::Builder;
use super::constant::scalar_values;
use super::place::Storage;
use crate::layout::{Niche, Tag};
use crate::lir::{Class, Op, Value, Values};
use crate::piece::Piece;
use mutarium_abi::{BinaryOp, Scalar};
use mutarium_ir::{DefId, TyKind};

/// Discriminants that lie further apart than this are compared one by one.
const LONGEST_INDEX_TABLE: i128 = 2048;

fn enum_of(place: &Storage) -> DefId {
    let TyKind::Adt(def, _) = place.layout.ty.kind() else { panic!("what has a tag is not an enum") };
    *def
}

fn as_stored(discriminant: i128, tag: Piece) -> u64 {
    discriminant as u64 & u64::MAX >> (64 - tag.ty.bits())
}

impl Builder<'_, '_> {
    /// Writes the tag of a variant, whose fields are to follow.
    pub fn begin_variant(&mut self, place: &Storage, variant: u32) {
        let (piece, upper_half, value) = match place.layout.tag() {
            Tag::Only(_) => return,
            Tag::Niche { untagged, .. } if untagged == variant => return self.clear(place),
            Tag::Direct(piece) => (piece, None, variant.into()),
            Tag::Declared(piece) => {
                let oracle = &self.instances.layouts.oracle;
                let value =
                    oracle.discriminant(oracle.program.adt(enum_of(place)).variants[variant as usize]);
                (piece, None, as_stored(value, piece))
            }
            Tag::Niche { niche: Niche { piece, upper_half, start, .. }, first, .. } => {
                (piece, upper_half, start.wrapping_add(variant.wrapping_sub(first).into()))
            }
        };
        self.clear(place);
        self.write_piece(place, piece, Value::constant(piece.class(), value as i64));
        if let Some(upper_half) = upper_half {
            self.write_piece(place, upper_half, Value::long(0));
        }
    }

    pub fn variant_index(&mut self, place: &Storage) -> Value {
        let (Niche { piece, upper_half, start, .. }, first, last, untagged) = match place.layout.tag() {
            Tag::Only(variant) => return Value::word(variant),
            Tag::Direct(piece) => {
                let index = self.read_piece(place, piece);
                return self.convert_integer(&[index], piece.ty, Scalar::U32)[0];
            }
            Tag::Declared(piece) => return self.index_of_discriminant(place, piece),
            Tag::Niche { niche, first, last, untagged } => (niche, first, last, untagged),
        };
        let mut value = self.read_piece(place, piece);
        if let Some(upper_half) = upper_half {
            let upper_half = self.read_piece(place, upper_half);
            value = self.function.binary(Scalar::U64, BinaryOp::BitOr, value, upper_half);
        }
        let function = &mut self.function;
        if first == last {
            let op = if first == 0 { BinaryOp::Ne } else { BinaryOp::Eq };
            let test = function.binary_with(piece.ty, op, value, start as i64);
            return match (first, untagged) {
                (0, 1) | (1, 0) => test,
                (0, _) => function.select(test, Value::word(untagged), Value::word(first)),
                _ => function.select(test, Value::word(first), Value::word(untagged)),
            };
        }
        let ty = if piece.class() == Class::I64 { Scalar::U64 } else { Scalar::U32 };
        let mut relative = function.binary_with(ty, BinaryOp::Sub, value, start as i64);
        let is_tagged = function.binary_with(ty, BinaryOp::Le, relative, (last - first).into());
        if ty == Scalar::U64 {
            relative = function.compute(Op::Wrap, Class::I32, &[relative]);
        }
        let tagged = function.binary_with(Scalar::U32, BinaryOp::Add, relative, first.into());
        function.select(is_tagged, tagged, Value::word(untagged))
    }

    fn index_of_discriminant(&mut self, place: &Storage, piece: Piece) -> Value {
        let values = self.instances.layouts.oracle.discriminants(enum_of(place));
        let tag = self.read_piece(place, piece);
        let (least, greatest) =
            values.iter().fold((i128::MAX, i128::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        if greatest - least >= LONGEST_INDEX_TABLE {
            return (0..).zip(values).skip(1).fold(Value::word(0), |otherwise, (index, value)| {
                let is_equal =
                    self.function.binary_with(piece.ty, BinaryOp::Eq, tag, as_stored(value, piece) as i64);
                self.function.select(is_equal, Value::word(index), otherwise)
            });
        }
        let tag = self.convert_integer(&[tag], piece.ty, Scalar::U32)[0];
        let distance = self.function.binary_with(Scalar::U32, BinaryOp::Sub, tag, least as i64);
        let distance = self.function.narrow(piece.ty, distance);
        if values.iter().copied().eq(least..=greatest) {
            return distance;
        }
        let mut indices = vec![0u16; (greatest - least + 1) as usize];
        (0..).zip(&values).for_each(|(index, value)| indices[(value - least) as usize] = index);
        let table = self.instances.data.intern(&indices.into_iter().flat_map(u16::to_le_bytes).collect());
        let entry = self.function.binary_with(Scalar::U32, BinaryOp::Shl, distance, 1);
        self.function.load(Scalar::U16, entry, table)
    }

    /// The declared discriminant as an integer of type `to`, and 0 for what is not an enum.
    pub fn discriminant(&mut self, place: &Storage, to: Scalar) -> Values {
        let oracle = &self.instances.layouts.oracle;
        let values = match place.layout.ty.kind() {
            TyKind::Adt(def, _) if oracle.program.adt(*def).is_enum => oracle.discriminants(*def),
            _ => Vec::new(),
        };
        let Some(&first) = values.first() else { return scalar_values(to, 0) };
        if let Tag::Declared(piece) = place.layout.tag() {
            let tag = self.read_piece(place, piece);
            let signed = [Scalar::I8, Scalar::I16, Scalar::I32, Scalar::I64][piece.size().ilog2() as usize];
            let declared = if values.iter().any(|&value| value < 0) { signed } else { piece.ty };
            let value = self.function.narrow(declared, tag);
            return self.convert_integer(&[value], declared, to);
        }
        let index = self.variant_index(place);
        if i32::try_from(first).is_ok_and(|first| first < 1 << 30)
            && values.iter().copied().eq((first..).take(values.len()))
        {
            let value = self.function.binary_with(Scalar::I32, BinaryOp::Add, index, first as i64);
            return self.convert_integer(&[value], Scalar::I32, to);
        }
        let size = to.bits() / 8;
        let table =
            values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(size as usize)).collect();
        let table = self.instances.data.intern(&table);
        let entry = self.function.binary_with(Scalar::U32, BinaryOp::Mul, index, size.into());
        let ty = if Class::of(to) == Class::I64 { Scalar::U64 } else { to };
        (0..size).step_by(8).map(|offset| self.function.load(ty, entry, table + offset)).collect()
    }
}
