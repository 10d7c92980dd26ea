//! The intrinsics that a constant may reach.

use super::arithmetic::{binary, integer, shift};
use super::memory::{Data, Pointer};
use super::{BY_BYTES, GENERIC, Machine, Outcome, Stop};
use crate::literal::{self, float_bits};
use mutarium_ir::program::Measures;
use mutarium_ir::ty::flags;
use mutarium_ir::{BinaryOp, FloatTy, IntTy, Ty, TyKind};

impl Machine<'_> {
    pub(super) fn intrinsic(&mut self, name: &str, args: &[Ty], inputs: Vec<Data>) -> Outcome {
        let ty = args.first().cloned().unwrap_or_else(Ty::unit);
        let input = |index: usize| inputs.get(index).cloned().ok_or(UNKNOWN);
        let bits = |index| input(index)?.bits();
        let pointer = |index| input(index)?.pointer();
        let count = |index| Ok(bits(index)? as usize);
        Ok(match name {
            "size_of" => Data::Scalar(self.measure(&ty)?.size.into()),
            "align_of" => Data::Scalar(self.measure(&ty)?.align.into()),
            "size_of_val" if self.oracle.is_sized(&ty) => Data::Scalar(self.measure(&ty)?.size.into()),
            "needs_drop" => Data::Scalar(self.oracle.needs_drop(&ty).into()),
            "discriminant" => self.discriminant(&ty, pointer(0)?.variant()?, &Ty::int(IntTy::Isize)),
            "transmute" => self.transmute(input(0)?, &ty, &args[1])?,
            "forget" => Data::UNIT,
            "uninit" => self.uninit(&ty)?,
            "read" => self.dereference(input(0)?, &ty)?.read()?,
            "write" => pointer(0)?.write(input(1)?).map(|()| Data::UNIT)?,
            "copy" => {
                let length = count(2)?;
                self.spend(length as u64)?;
                let run = |index| {
                    pointer(index).map(|first| if length == 1 { first } else { first.with_length(length) })
                };
                run(1)?.write(run(0)?.read()?).map(|()| Data::UNIT)?
            }
            "uses_unsafe" | "has_threads" | "null" => Data::Scalar(0),
            "offset" | "wrapping_offset" if count(1)? == 0 => input(0)?,
            "offset" | "wrapping_offset" => Data::Pointer(pointer(0)?.with_length(0).part(count(1)?)),
            "slice_from_parts" if count(1)? == 0 => Data::Pointer(Pointer::to_new(Data::UNIT).into_slice()?),
            "slice_from_parts" => Data::Pointer(pointer(0)?.with_length(count(1)?)),
            "slice_len" => Data::Scalar(pointer(0)?.length()? as u128),
            _ => Data::Scalar(match ty.kind() {
                TyKind::Float(float) => on_floats(name, *float, bits(0)?, bits(1).unwrap_or(0))?,
                _ => on_integers(name, &ty, bits(0)?, bits(1).unwrap_or(0))?,
            }),
        })
    }

    pub(super) fn measure(&self, ty: &Ty) -> Outcome<Measures> {
        self.program.measure(ty).ok_or(if ty.has(flags::PARAM) { GENERIC } else { BY_BYTES })
    }
}

const UNKNOWN: Stop = Stop::Unsupported("it uses an operation that only exists at run time");

fn on_integers(name: &str, ty: &Ty, left: u128, right: u128) -> Outcome<u128> {
    let int = integer(ty);
    let shifted = |op| shift(op, left, right % u128::from(int.bits()), int).map_err(Stop::Panic);
    Ok(match name {
        "wrapping_add" => int.truncate(left.wrapping_add(right)),
        "wrapping_sub" => int.truncate(left.wrapping_sub(right)),
        "wrapping_mul" => int.truncate(left.wrapping_mul(right)),
        "wrapping_shl" => shifted(BinaryOp::Shl)?,
        "wrapping_shr" => shifted(BinaryOp::Shr)?,
        "mul_overflows" => binary(BinaryOp::Mul, left, right, ty).is_err().into(),
        "count_ones" => left.count_ones().into(),
        "leading_zeros" => (left.leading_zeros() - (128 - int.bits())).into(),
        "trailing_zeros" => left.trailing_zeros().min(int.bits()).into(),
        _ => return Err(UNKNOWN),
    })
}

fn on_floats(name: &str, ty: FloatTy, left: u128, right: u128) -> Outcome<u128> {
    let value = literal::float(left, ty);
    let result = match name {
        "floor" => value.floor(),
        "ceil" => value.ceil(),
        "trunc" => value.trunc(),
        "round_ties_even" => value.round_ties_even(),
        "float_abs" => value.abs(),
        "copysign" => value.copysign(literal::float(right, ty)),
        _ => return Err(UNKNOWN),
    };
    Ok(float_bits(result, ty))
}
