//! The operations that the library declares in `intrinsics.rs`.

use super::Builder;
use super::place::Storage;
use super::rvalue::member;
use crate::data::ALLOCATOR_STATE;
use crate::layout::{Layout, Shape};
use crate::lir::{Class, Op, Opcode, Value, Values};
use crate::piece::{self, Piece};
use mutarium_abi::module::{function, global};
use mutarium_abi::{BinaryOp, Ending, Scalar, probe};
use mutarium_ir::signature::TraitRef;
use mutarium_ir::{Lang, Ty, TyKind, mir};
use smallvec::smallvec;
use std::rc::Rc;

impl Builder<'_, '_> {
    pub fn intrinsic(&mut self, name: &str, types: &[Ty], arguments: &[Storage], result: &Storage) {
        let Some(ty) = types.first() else { return self.plain_intrinsic(name, arguments, result) };
        let layout = self.layout(ty);
        let values: Values = match name {
            "size_of" => smallvec![Value::long(layout.size.into())],
            "align_of" => smallvec![Value::long(layout.align.into())],
            "size_of_val" | "align_of_val" => {
                let value = self.deref(&arguments[0]);
                let (size, align) = self.size_and_align(&value);
                self.convert_integer(
                    &[if name == "size_of_val" { size } else { align }],
                    Scalar::U32,
                    Scalar::U64,
                )
            }
            "needs_drop" => smallvec![Value::word(self.needs_drop(ty).into())],
            "is_primitive" => {
                let is_primitive =
                    matches!(ty.kind(), TyKind::Int(_) | TyKind::Float(_) | TyKind::Bool | TyKind::Char);
                return self.decide(result, is_primitive);
            }
            "type_name" => {
                let program = self.instances.program;
                self.text(
                    &program
                        .show(mutarium_ir::CrateId::STD.root())
                        .with_full_paths()
                        .ty(ty)
                        .into_bytes()
                        .into(),
                )
            }
            "type_id" => smallvec![Value::long(self.instances.erased.type_id(ty))],
            "discriminant" => {
                let value = self.deref(&arguments[0]);
                self.discriminant(&value, Scalar::I64)
            }
            "slice_from_parts" => arguments.iter().map(|argument| self.read_first(argument)).collect(),
            "wrapping_offset" => {
                let (pointer, count) = (self.read_first(&arguments[0]), self.read_first(&arguments[1]));
                let pointer = self.function.widen(pointer);
                let bytes = self.function.binary_with(Scalar::U64, BinaryOp::Mul, count, layout.size.into());
                let moved = self.function.binary(Scalar::U64, BinaryOp::Add, pointer, bytes);
                self.convert_integer(&[moved], Scalar::U64, result.layout.number())
            }
            "null" => result.pieces().iter().map(|piece| Value::constant(piece.class(), 0)).collect(),
            "may_be_zeros" => smallvec![Value::word(layout.may_be_zeros(self.instances.program).into())],
            "metadata" => smallvec![self.read(&arguments[0]).get(1).copied().unwrap_or(Value::long(0))],
            "as_debug" => return self.as_debug(ty, &arguments[0], result),
            "debug_doubts" => {
                let text = self.instances.layouts.oracle.debug_text(ty);
                smallvec![Value::word(probe::doubts(text.is_partial, text.is_unordered))]
            }
            "transmute" => return self.transmute(&arguments[0], result),
            "catch" => {
                self.instances.catches = true;
                return self.catch(&arguments[0]);
            }
            "forget" => return,
            "uninit" => return self.clear(result),
            "drop_in_place" | "read" | "write" => {
                let pointee = self.deref(&arguments[0]);
                return match name {
                    "read" => self.copy(result, &pointee),
                    "write" => self.copy(&pointee, &arguments[1]),
                    _ => self.drop(&pointee),
                };
            }
            _ => self.intrinsic_on_pieces(name, &layout, arguments),
        };
        self.write(result, &values);
    }

    /// The pieces of all the arguments, with each pointer cut down to its address.
    fn read_all(&mut self, arguments: &[Storage]) -> Values {
        let mut values = Values::new();
        for argument in arguments {
            let start = values.len();
            values.extend(self.read(argument));
            if let Shape::Pointer(_) = argument.layout.shape {
                values[start] = self.function.shorten(values[start]);
            }
        }
        values
    }

    /// Gives a fact that is the same all through the program. A branch that it rules out is never built.
    fn decide(&mut self, result: &Storage, holds: bool) {
        self.write(result, &[Value::word(holds.into())]);
        self.decided = Some((self.read_first(result), holds));
    }

    /// The intrinsics that have no type parameter.
    fn plain_intrinsic(&mut self, name: &str, arguments: &[Storage], result: &Storage) {
        let mut values = self.read_all(arguments);
        if let Some(raise) = self.raising_function(name) {
            self.call_library(raise, &values, &[]);
            return self.diverge();
        }
        if name == "is_accessible" {
            let is_accessible = self.is_accessible(values[0], values[1]);
            return self.write(result, &[is_accessible]);
        }
        if let [_, .., len] = &mut values[..] {
            *len = self.function.compute(Op::Wrap, Class::I32, &[*len]);
        }
        let ending = match name {
            "fill_bytes" => return self.function.push(Op::Fill, &[], &values),
            "print" => return self.function.push(Op::Runtime(function::PRINT), &[], &values),
            "ask" => return self.function.push(Op::Runtime(function::ASK), &[], &values),
            "allocator_state" => return self.write(result, &[Value::word(ALLOCATOR_STATE)]),
            "grow_heap" => {
                let start = self.function.compute(Op::Runtime(function::GROW_HEAP), Class::I32, &values);
                return self.write(result, &[start]);
            }
            "unreachable" => return self.diverge(),
            "caller_offset" => {
                let location = self.panic_location();
                return self.write(result, &[location]);
            }
            "source_map" => {
                let map = self.source_map();
                return self.write(result, &map);
            }
            "unwinds" => return self.decide(result, self.instances.unwinds),
            "uses_unsafe" => return self.decide(result, self.instances.uses_unsafe),
            "has_global_allocator" => {
                return self.decide(result, self.instances.program.has_global_allocator());
            }
            "spend_debug_time" => {
                let spent = self.function.compute(Op::GetGlobal(global::DEBUG_TIME), Class::I32, &[]);
                let spent = self.function.binary(Scalar::U32, BinaryOp::Add, spent, values[0]);
                return self.function.push(Op::SetGlobal(global::DEBUG_TIME), &[], &[spent]);
            }
            "invalid_access" => Ending::InvalidAccess,
            "has_threads" => return self.decide(result, self.instances.has_threads),
            "require_threads" => {
                self.instances.starts_threads = true;
                return;
            }
            "require_test_name" => {
                self.instances.names_tests = true;
                return;
            }
            "set_caller_offset" => return self.function.push(Op::SetGlobal(global::LOCATION), &[], &values),
            "end_by_deadlock" => return self.end_test(Ending::Deadlock, &values),
            "unwind" => return self.unwind(),
            "end_by_panic" => return self.end_test(Ending::Panic, &values),
            "end_by_assertion" => return self.end_test(Ending::Assertion, &values),
            "end_by_other_payload" => return self.end_test(Ending::OtherPayload, &values),
            "abort_at_boundary" => return self.end_test(Ending::PanicAtBoundary, &values),
            "abort_in_cleanup" => return self.end_test(Ending::PanicInCleanup, &values),
            "abort_in_hook" => return self.end_test(Ending::PanicInHook, &values),
            "panic" | "panic_with_string" => Ending::Panic,
            "assertion_failed" => Ending::Assertion,
            "test_returned_error" => Ending::ReturnedError,
            "exit" => Ending::Exited,
            "exit_with_failure" => Ending::ExitedWithFailure,
            "abort" => Ending::Aborted,
            "unsupported" => Ending::LeftOut,
            "out_of_memory" => Ending::OutOfMemory,
            _ => panic!("there is no intrinsic `{name}`"),
        };
        values.resize(2, Value::word(0));
        values.insert(0, Value::word(ending as u32));
        self.function.push(Op::Panic { location: self.location }, &[], &values);
        self.diverge();
    }

    fn intrinsic_on_pieces(&mut self, name: &str, layout: &Layout, arguments: &[Storage]) -> Values {
        let values = self.read_all(arguments);
        match (name, layout.scalar()) {
            ("copy", _) => {
                let bytes = self.bytes_in(values[2], layout);
                self.function.push(Op::Copy { may_overlap: true }, &[], &[values[1], values[0], bytes]);
                Values::new()
            }
            ("offset", _) => {
                let bytes = self.bytes_in(values[1], layout);
                smallvec![self.function.binary(Scalar::U32, BinaryOp::Add, values[0], bytes)]
            }
            ("slice_len", _) => smallvec![values[1]],
            (_, Some(ty)) if ty.is_float() => smallvec![self.float_intrinsic(name, ty, &values)],
            (_, Some(ty)) => self.integer_intrinsic(name, ty, &values),
            (_, None) => panic!("there is no intrinsic `{name}` for such a type"),
        }
    }

    fn integer_intrinsic(&mut self, name: &str, ty: Scalar, values: &[Value]) -> Values {
        let op = match name {
            "wrapping_add" => BinaryOp::Add,
            "wrapping_sub" => BinaryOp::Sub,
            "wrapping_mul" => BinaryOp::Mul,
            "wrapping_shl" => BinaryOp::Shl,
            "wrapping_shr" => BinaryOp::Shr,
            "mul_overflows" => return self.mul_overflows(ty, values),
            _ if ty.bits() == 128 => return self.call_wide(Scalar::U128, name, values, Scalar::U32),
            _ => return self.count_bits(name, ty, values[0]),
        };
        let mut right = values[values.len() - 1];
        if ty.bits() == 128 {
            return self.call_wide(if op == BinaryOp::Shr { ty } else { Scalar::U128 }, name, values, ty);
        } else if op.is_shift() && ty.bits() == 64 {
            right = self.function.compute(Op::Extend { is_signed: false }, Class::I64, &[right]);
        } else if op.is_shift() && ty.bits() < 32 {
            right = self.function.binary_with(Scalar::U32, BinaryOp::BitAnd, right, i64::from(ty.bits()) - 1);
        }
        let result = self.function.binary(ty, op, values[0], right);
        smallvec![self.function.narrow(ty, result)]
    }

    fn mul_overflows(&mut self, ty: Scalar, values: &[Value]) -> Values {
        if ty.bits() > 32 {
            let name = if ty.bits() == 64 { "mul64_overflows" } else { "mul_overflows" };
            return self.call_wide(ty, name, values, Scalar::Bool);
        }
        let [left, right] = [0, 1].map(|side| self.convert_integer(&values[side..], ty, Scalar::I64)[0]);
        let product = self.function.binary(Scalar::I64, BinaryOp::Mul, left, right);
        let narrowed = self.convert_integer(&[product], Scalar::I64, ty);
        let kept = self.convert_integer(&narrowed, ty, Scalar::I64)[0];
        smallvec![self.function.binary(Scalar::I64, BinaryOp::Ne, product, kept)]
    }

    /// Counts in 64 bits, whatever the type.
    fn count_bits(&mut self, name: &str, ty: Scalar, value: Value) -> Values {
        let bits = self.convert_integer(&[value], ty, piece::unsigned(ty.bits() / 8));
        let mut bits = self.convert_integer(&bits, piece::unsigned(ty.bits() / 8), Scalar::U64)[0];
        let (opcode, surplus): (Opcode, _) = match name {
            "count_ones" => (|sink| sink.i64_popcnt(), 0),
            "leading_zeros" => (|sink| sink.i64_clz(), 64 - ty.bits()),
            "trailing_zeros" => {
                let stop = 1i64.checked_shl(ty.bits()).unwrap_or(0);
                bits = self.function.binary_with(Scalar::U64, BinaryOp::BitOr, bits, stop);
                (|sink| sink.i64_ctz(), 0)
            }
            _ => panic!("there is no intrinsic `{name}` for integers"),
        };
        let count = self.pure(opcode, Scalar::U64, &[bits]);
        let count = self.function.binary_with(Scalar::U64, BinaryOp::Sub, count, surplus.into());
        self.convert_integer(&[count], Scalar::U64, Scalar::U32)
    }

    fn float_intrinsic(&mut self, name: &str, ty: Scalar, values: &[Value]) -> Value {
        let (single, double): (Opcode, Opcode) = match name {
            "sqrt" => (|sink| sink.f32_sqrt(), |sink| sink.f64_sqrt()),
            "floor" => (|sink| sink.f32_floor(), |sink| sink.f64_floor()),
            "ceil" => (|sink| sink.f32_ceil(), |sink| sink.f64_ceil()),
            "trunc" => (|sink| sink.f32_trunc(), |sink| sink.f64_trunc()),
            "round_ties_even" => (|sink| sink.f32_nearest(), |sink| sink.f64_nearest()),
            "float_abs" => (|sink| sink.f32_abs(), |sink| sink.f64_abs()),
            "copysign" => (|sink| sink.f32_copysign(), |sink| sink.f64_copysign()),
            _ => panic!("there is no intrinsic `{name}` for floats"),
        };
        self.pure(if ty == Scalar::F32 { single } else { double }, ty, values)
    }

    fn transmute(&mut self, source: &Storage, result: &Storage) {
        if source.layout.size != result.layout.size && self.checks_pointers {
            return self.end_with(
                Ending::LeftOut,
                "it transmutes a type of `std` that has another size in mutarium",
            );
        }
        let roomiest = if source.layout.size < result.layout.size { &result.layout } else { &source.layout };
        let bytes = self.slot(Rc::clone(roomiest));
        if let (Shape::Pointer(None), Some(_)) = (&source.layout.shape, result.layout.scalar())
            && !self.instances.uses_unsafe
        {
            // The unused half of the pointer becomes visible.
            self.write_piece(&bytes, Piece::new(4, Scalar::U32), Value::word(0));
        }
        self.copy(&bytes.part(0, &source.layout), source);
        self.copy(result, &bytes.part(0, &result.layout));
    }

    /// Gives `Some` with the reference as a `&dyn Debug` if `ty` implements `Debug`, and otherwise `None`.
    fn as_debug(&mut self, ty: &Ty, reference: &Storage, result: &Storage) {
        let debug = TraitRef::new(self.instances.program.lang(Lang::Debug), [ty.clone()]);
        let is_debug = self.instances.layouts.oracle.holds(&debug);
        self.begin_variant(result, is_debug.into());
        if is_debug {
            let field = member(result, 1, 0);
            let mut values = self.read(reference);
            values.extend(self.new_metadata(ty, &mir::Projection::Deref.ty(&field.layout.ty)));
            self.write(&field, &values);
        }
    }
}
