//! Casts and coercions.

use super::Builder;
use super::place::Storage;
use super::rvalue::member;
use crate::layout::{Shape, const_bits};
use crate::lir::{Class, Op, Opcode, Value, Values};
use mutarium_abi::{BinaryOp, Scalar};
use mutarium_ir::typed::Conversion;
use mutarium_ir::{Ty, TyKind, mir};
use smallvec::smallvec;

impl Builder<'_, '_> {
    pub fn convert(&mut self, target: &Storage, conversion: Conversion, source: &Storage) {
        let scalar = |place: &Storage| place.layout.number();
        let values = match conversion {
            Conversion::Identity => return self.copy(target, source),
            Conversion::Unsize => return self.unsize(target, source),
            Conversion::Pointer if target.layout.scalar().or(source.layout.scalar()).is_none() => {
                self.read(source)
            }
            Conversion::Numeric | Conversion::Pointer => {
                let values = self.read(source);
                self.convert_number(&values, scalar(source), scalar(target))
            }
            Conversion::Discriminant => self.discriminant(source, scalar(target)),
            Conversion::FnPointer => smallvec![self.function_pointer(&source.layout.ty)],
        };
        self.write(target, &values);
    }

    fn convert_number(&mut self, values: &[Value], from: Scalar, to: Scalar) -> Values {
        match (from.is_float(), to.is_float()) {
            (false, false) => self.convert_integer(values, from, to),
            (false, true) => self.integer_to_float(values, from, to),
            (true, false) => self.float_to_integer(values[0], from, to),
            (true, true) => smallvec![self.convert_float(values[0], from, to)],
        }
    }

    pub fn convert_integer(&mut self, values: &[Value], from: Scalar, to: Scalar) -> Values {
        let function = &mut self.function;
        let is_signed = from.is_signed();
        let low = match (from.bits() > 32, to.bits() > 32) {
            (false, true) => function.compute(Op::Extend { is_signed }, Class::I64, &values[..1]),
            (true, false) => function.compute(Op::Wrap, Class::I32, &values[..1]),
            _ => values[0],
        };
        let is_lossless = from == to || (from.bits() < to.bits() && (to.is_signed() || !is_signed));
        match (from.bits(), to.bits()) {
            (128, 128) => values.into(),
            (_, 128) if is_signed => {
                smallvec![low, function.binary_with(Scalar::I64, BinaryOp::Shr, low, 63)]
            }
            (_, 128) => smallvec![low, Value::long(0)],
            _ if is_lossless || from == Scalar::Bool => smallvec![low],
            _ => smallvec![function.narrow(to, low)],
        }
    }

    fn convert_float(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        match (from, to) {
            (Scalar::F32, Scalar::F64) => self.pure(|sink| sink.f64_promote_f32(), to, &[value]),
            (Scalar::F64, Scalar::F32) => self.pure(|sink| sink.f32_demote_f64(), to, &[value]),
            _ => value,
        }
    }

    pub fn pure(&mut self, opcode: Opcode, result: Scalar, arguments: &[Value]) -> Value {
        self.function.compute(Op::Pure(opcode), Class::of(result), arguments)
    }

    fn integer_to_float(&mut self, values: &[Value], from: Scalar, to: Scalar) -> Values {
        let is_double = to == Scalar::F64;
        if from.bits() == 128 {
            return self.call_wide(from, if is_double { "to_f64" } else { "to_f32" }, values, to);
        }
        let opcode: Opcode = match (is_double, from.bits() == 64, from.is_signed()) {
            (false, false, false) => |sink| sink.f32_convert_i32_u(),
            (false, false, true) => |sink| sink.f32_convert_i32_s(),
            (false, true, false) => |sink| sink.f32_convert_i64_u(),
            (false, true, true) => |sink| sink.f32_convert_i64_s(),
            (true, false, false) => |sink| sink.f64_convert_i32_u(),
            (true, false, true) => |sink| sink.f64_convert_i32_s(),
            (true, true, false) => |sink| sink.f64_convert_i64_u(),
            (true, true, true) => |sink| sink.f64_convert_i64_s(),
        };
        smallvec![self.pure(opcode, to, values)]
    }

    /// Saturates, and makes a NaN zero.
    fn float_to_integer(&mut self, value: Value, from: Scalar, to: Scalar) -> Values {
        let value = self.convert_float(value, from, Scalar::F64);
        let opcode: Opcode = match (to.bits(), to.is_signed()) {
            (128, _) => return self.call_wide(to, "from_f64", &[value], to),
            (64, false) => |sink| sink.i64_trunc_sat_f64_u(),
            (64, true) => |sink| sink.i64_trunc_sat_f64_s(),
            (_, false) => |sink| sink.i32_trunc_sat_f64_u(),
            (_, true) => |sink| sink.i32_trunc_sat_f64_s(),
        };
        let mut integer = self.pure(opcode, to, &[value]);
        if to.bits() < 32 {
            let greatest = (1u32 << (to.bits() - u32::from(to.is_signed()))) - 1;
            let bounds = [(BinaryOp::Gt, greatest), (BinaryOp::Lt, !greatest)];
            for &(beyond, bound) in &bounds[..1 + usize::from(to.is_signed())] {
                let is_beyond = self.function.binary(to, beyond, integer, Value::word(bound));
                integer = self.function.select(is_beyond, Value::word(bound), integer);
            }
        }
        smallvec![integer]
    }

    fn unsize(&mut self, target: &Storage, source: &Storage) {
        if target.layout.ty == source.layout.ty {
            return self.copy(target, source);
        }
        if let Shape::Pointer(_) = target.layout.shape {
            let mut values = self.read(source);
            let pointee = |place: &Storage| mir::Projection::Deref.ty(&place.layout.ty);
            if values.len() == 1 {
                values.extend(self.new_metadata(&pointee(source), &pointee(target)));
            }
            return self.write(target, &values);
        }
        for index in 0..target.layout.fields().len() {
            self.unsize(&member(target, 0, index), &member(source, 0, index));
        }
    }

    pub fn new_metadata(&mut self, from: &Ty, to: &Ty) -> Option<Value> {
        match (from.kind(), to.kind()) {
            (_, TyKind::Dyn(..)) => Some(Value::word(self.instances.erase(from, to))),
            (TyKind::Array(_, length), _) => Some(Value::long(const_bits(length))),
            _ => {
                let (from, to) = (self.layout(from), self.layout(to));
                self.new_metadata(&from.fields().last()?.layout.ty, &to.fields().last()?.layout.ty)
            }
        }
    }
}
