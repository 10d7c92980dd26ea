//! Computes the value of an assignment.

use super::Builder;
use super::access::Purpose;
use super::place::{Home, Storage};
use crate::layout::{Shape, Tag};
use crate::lir::{Class, Op, Value, Values};
use mutarium_abi::arithmetic::{Operation, needs_helper};
use mutarium_abi::{BinaryOp, Scalar, UnaryOp};
use mutarium_ir::mir::{Constant, Operand, Rvalue};
use mutarium_ir::typed::SiteId;
use smallvec::smallvec;

impl Builder<'_, '_> {
    pub fn assign(&mut self, target: &Storage, value: &Rvalue) {
        let values: Values = match value {
            Rvalue::Use(operand) => {
                let source = self.operand(operand);
                if source.layout.is_uninhabited {
                    return self.diverge();
                }
                return self.copy(target, &source);
            }
            Rvalue::Repeat(operand) => return self.repeat(target, operand),
            Rvalue::Aggregate { variant, fields } => return self.aggregate(target, *variant, fields),
            Rvalue::Convert(conversion, operand) => {
                let source = self.operand(operand);
                return self.convert(target, *conversion, &source);
            }
            Rvalue::Borrow { place, .. } | Rvalue::RawBorrow(_, place) => {
                let is_raw = matches!(value, Rvalue::RawBorrow(..));
                let place =
                    self.place_for(place, if is_raw { Purpose::RawPointer } else { Purpose::Reference });
                self.pointer_to(&place)
            }
            Rvalue::Unary { op, operand, site } => self.unary(*op, operand, *site),
            Rvalue::Binary { op, left, right, site } => self.binary(*op, left, right, *site),
            Rvalue::VariantIndex(place) => {
                let place = self.place(place);
                if let (Home::Registers { first, .. }, 2) = (&target.home, place.layout.variants().len()) {
                    self.zero_or_one = Some(Value::Register(*first));
                }
                smallvec![self.variant_index(&place)]
            }
            Rvalue::Len(place) => {
                let place = self.place(place);
                smallvec![self.len(&place)]
            }
            Rvalue::Guard(guard) => smallvec![self.function.compute(Op::Guard(guard.raw()), Class::I32, &[])],
        };
        self.write(target, &values);
    }

    fn aggregate(&mut self, target: &Storage, variant: u32, fields: &[Operand]) {
        if self.copy_from_table(target, fields).is_some() {
            return;
        }
        if fields.is_empty() && matches!(target.layout.tag(), Tag::Only(_)) {
            // It may be a union, whose fields leave some of its bytes unwritten.
            return self.clear(target);
        }
        self.begin_variant(target, variant);
        for (index, operand) in fields.iter().enumerate() {
            let source = self.operand(operand);
            self.copy(&member(target, variant, index), &source);
        }
    }

    /// Fills a long array of literals from the module's data.
    fn copy_from_table(&mut self, target: &Storage, fields: &[Operand]) -> Option<()> {
        let Shape::Sequence { element, .. } = &target.layout.shape else { return None };
        if target.layout.pieces.is_some() || matches!(target.home, Home::Memory { is_final: true, .. }) {
            return None;
        }
        let mut table = Vec::new();
        for field in fields {
            let Operand::Constant(Constant::Scalar(bits), _) = field else { return None };
            table.extend(&bits.to_le_bytes()[..element.size as usize]);
        }
        let table = Value::word(self.instances.data.intern(&table.into()));
        self.copy(target, &Storage::at(target.layout.clone(), table));
        Some(())
    }

    fn repeat(&mut self, target: &Storage, operand: &Operand) {
        let source = self.operand(operand);
        let (element, count) = target.layout.sequence();
        if target.layout.size == 0 {
            return;
        }
        if target.layout.pieces.is_some() {
            return (0..count.unwrap_or(0)).for_each(|index| self.copy(&target.element(index), &source));
        }
        let byte = match operand {
            Operand::Constant(Constant::Scalar(0), _) => Value::word(0),
            _ if element.size == 1 && source.pieces().len() == 1 => self.read_first(&source),
            _ => return self.for_each_element(target, |builder, element| builder.copy(element, &source)),
        };
        let start = self.address(target);
        self.function.push(Op::Fill, &[], &[start, byte, Value::word(target.layout.size)]);
    }

    fn unary(&mut self, op: UnaryOp, operand: &Operand, site: Option<SiteId>) -> Values {
        let operand = self.operand(operand);
        let values = self.read(&operand);
        let Some(ty) = operand.layout.scalar() else { return Values::new() };
        if ty == Scalar::Bool && site.is_none() {
            return smallvec![self.function.binary_with(ty, BinaryOp::Eq, values[0], 0)];
        }
        self.checked(Operation::Unary { op, ty }, &values, site)
    }

    fn binary(&mut self, op: BinaryOp, left: &Operand, right: &Operand, site: Option<SiteId>) -> Values {
        let left = self.operand(left);
        let mut values = self.read(&left);
        let right = self.operand(right);
        values.extend(self.read(&right));
        let ty = left.layout.number();
        let is_wide_pointer = matches!(left.layout.shape, Shape::Pointer(Some(_)));
        if matches!(op, BinaryOp::Eq | BinaryOp::Ne)
            && site.is_none()
            && (is_wide_pointer || ty.bits() == 128)
        {
            let equal = self.all_equal(&values[..2], &values[2..]);
            return smallvec![self.function.binary_with(Scalar::Bool, op, equal, 1)];
        }
        if is_wide_pointer {
            values = smallvec![values[0], values[2]];
        }
        let cannot_fail = op.is_comparison()
            || ty.is_float()
            || matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor);
        if cannot_fail && site.is_none() && !needs_helper(ty, op) {
            return smallvec![self.function.binary(ty, op, values[0], values[1])];
        }
        // Checks are cheaper with a constant on the right.
        if matches!(op, BinaryOp::Add | BinaryOp::Mul)
            && site.is_none()
            && matches!(values[..], [Value::Constant(..), _])
        {
            values.swap(0, 1);
        }
        self.checked(Operation::Binary { op, left: ty, right: right.layout.number() }, &values, site)
    }

    fn checked(&mut self, operation: Operation, operands: &[Value], site: Option<SiteId>) -> Values {
        let classes = operation.result().values().iter().map(|&ty| Class::from_wasm(ty));
        let results: Values = classes.map(|class| self.function.new_register(class)).collect();
        let op = Op::Checked { operation, location: self.location, site: site.map(SiteId::raw) };
        self.function.push(op, &results, operands);
        if self.instances.unwinds && op.is_failing_check(operands) {
            self.test_check();
        }
        results
    }

    /// Compares integer pieces pair by pair.
    pub fn all_equal(&mut self, left: &[Value], right: &[Value]) -> Value {
        left.iter().zip(right).fold(Value::word(1), |so_far, (&left, &right)| {
            let ty = if self.function.class(left) == Class::I64 { Scalar::U64 } else { Scalar::U32 };
            let equal = self.function.binary(ty, BinaryOp::Eq, left, right);
            self.function.binary(Scalar::Bool, BinaryOp::BitAnd, so_far, equal)
        })
    }
}

/// An element of an array, or a field of a sized variant.
pub fn member(place: &Storage, variant: u32, index: usize) -> Storage {
    if let Shape::Sequence { .. } = place.layout.shape {
        return place.element(index as u64);
    }
    let field = &place.layout.variants()[variant as usize][index];
    place.part(field.offset, &field.layout)
}
