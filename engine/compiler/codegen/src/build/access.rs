//! Checks that a raw pointer leads to memory before unsafe code follows it.

use super::Builder;
use super::place::Storage;
use crate::lir::{Class, Op, Value};
use mutarium_abi::module::{LOWEST_ADDRESS, global};
use mutarium_abi::{BinaryOp, Scalar};
use mutarium_ir::{Lang, mir};

/// What is done with a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It is read or written.
    Access,
    Reference,
    RawPointer,
}

impl Builder<'_, '_> {
    pub fn mark_if_unsafe(&mut self, body: &mir::Body) {
        let program = self.instances.program;
        let calls_unsafe = |statement: &mir::Statement| matches!(&statement.kind, mir::StatementKind::Call { callee, .. } if program.is_unsafe_type(&body.operand_ty(callee)));
        if body.locals.iter().any(|local| program.is_unsafe_type(&local.ty))
            || body.blocks.iter().flat_map(|block| &block.statements).any(calls_unsafe)
        {
            self.function.push(Op::Unsafe, &[], &[]);
        }
    }

    /// `rest` is the way from the pointer's target to the place. Alignment is checked only where rustc's debug build
    /// checks it too, since tests that pass there may rely on the other cases.
    pub fn check_dereference(&mut self, pointer: &Storage, rest: &[mir::Projection], purpose: Purpose) {
        let reads_a_pointer = rest.iter().any(|step| matches!(step, mir::Projection::Deref));
        let purpose = if reads_a_pointer { Purpose::Access } else { purpose };
        let target = self.layout(&mir::Projection::Deref.ty(&pointer.layout.ty));
        let is_aligned = target.metadata.is_none() && (purpose == Purpose::Access || rest.is_empty());
        let align = if is_aligned && target.size > 0 { target.align.min(LOWEST_ADDRESS) } else { 1 };
        let address = self.read_first(pointer);
        let address = self.function.widen(address);
        let function = &mut self.function;
        let is_bad = match (purpose, target.size) {
            (Purpose::RawPointer, _) | (Purpose::Access, 0) => return,
            (Purpose::Reference, 0) => function.binary_with(Scalar::U64, BinaryOp::Eq, address, 0),
            (Purpose::Access | Purpose::Reference, _) => {
                // A low address wraps around. One past the end of memory is left to trap.
                let above = function.binary_with(Scalar::U64, BinaryOp::Sub, address, LOWEST_ADDRESS.into());
                let stray = function.binary_with(
                    Scalar::U64,
                    BinaryOp::BitAnd,
                    above,
                    -1 << 32 | i64::from(align - 1),
                );
                function.binary_with(Scalar::U64, BinaryOp::Ne, stray, 0)
            }
        };
        let (bad, good) = (function.new_block(), function.new_block());
        function.branch(is_bad, bad, good);
        function.current = bad;
        let refuse = self.instances.program.lang(Lang::RefusePointer);
        self.call_library(refuse, &[address, Value::long(align.into())], &[]);
        self.function.end(Op::Unreachable, &[], &[]);
        self.function.current = good;
    }

    /// Whether `size` bytes from `address` on lie below the top of the heap, and not near null.
    pub fn is_accessible(&mut self, address: Value, size: Value) -> Value {
        let function = &mut self.function;
        let top = function.compute(Op::GetGlobal(global::HEAP_TOP), Class::I32, &[]);
        let top = function.widen(top);
        let end = function.binary(Scalar::U64, BinaryOp::Add, address, size);
        let is_below = function.binary(Scalar::U64, BinaryOp::Le, end, top);
        let above = function.binary_with(Scalar::U64, BinaryOp::Sub, address, LOWEST_ADDRESS.into());
        let either = function.binary(Scalar::U64, BinaryOp::BitOr, above, size);
        let are_small = function.binary_with(Scalar::U64, BinaryOp::Le, either, u32::MAX.into());
        function.binary(Scalar::Bool, BinaryOp::BitAnd, is_below, are_small)
    }
}
