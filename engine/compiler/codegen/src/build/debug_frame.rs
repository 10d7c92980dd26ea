//! Estimates the stack that a function takes in rustc's debug build, which decides how deep it can recurse.
//!
//! Without optimisation LLVM gives a place in the frame to each value that is borrowed, assigned twice, too large for two
//! registers, or that outlives its basic block. An overflow check ends a block, so that holds for the result of
//! checked arithmetic, and for the parameters. Only what is sure to have a place is counted: a test that fits rustc's stack
//! must fit ours.

use super::{Builder, usage};
use crate::instances::Key;
use mutarium_ir::mir::{Operand, Rvalue, StatementKind};
use mutarium_ir::{DefId, Lang, TyKind};

/// A frame holds its return address, and keeps the stack aligned.
const RETURN_ADDRESS_BYTES: u64 = 8;
const FRAME_ALIGN: u64 = 16;
const TWO_REGISTERS: u32 = 16;
/// As rustc 1.95 compiles `drop_in_place` for x86-64.
const DROP_OF_BOX_BYTES: u64 = 24;
const DROP_BYTES: u64 = 8;

impl Builder<'_, '_> {
    /// Call this once the function is built.
    pub fn debug_frame(&mut self, key: &Key) -> u32 {
        let values = match key {
            _ if self.instances.must_stop() => 0,
            Key::Body(def, _) => self.values_on_stack(*def),
            Key::Drop(ty) if self.is_lang(ty, Lang::Box) => DROP_OF_BOX_BYTES,
            Key::Drop(_) => DROP_BYTES,
            // rustc has no function for any of these.
            Key::Run | Key::Initialise(..) | Key::Force(..) | Key::FailedCheck => return 0,
            Key::Pointee(_) | Key::Virtual(..) | Key::VirtualDrop(_) | Key::Indirect(_) => return 0,
        };
        (values + RETURN_ADDRESS_BYTES).next_multiple_of(FRAME_ALIGN).try_into().unwrap_or(u32::MAX)
    }

    fn values_on_stack(&mut self, def: DefId) -> u64 {
        let program = self.instances.program;
        // The frame must not depend on which mutants the function holds.
        // Most locals of an `async` block may lie in its future.
        let Some(body) = program.mir(def).filter(|_| !program.is_async_block(def)) else { return 0 };
        let (usages, mut assignments, mut bytes) = (usage::of_locals(body), vec![0; body.locals.len()], 0);
        // Rust's own library has other variables than ours, and was built without overflow checks.
        let statements = body.blocks.iter().flat_map(|block| &block.statements).filter(|_| !def.is_std());
        for statement in statements {
            if let StatementKind::Assign(result, _) | StatementKind::Call { result, .. } = &statement.kind {
                assignments[result.local.index()] += u32::from(result.projection.is_empty());
            }
            if let StatementKind::Assign(result, value) = &statement.kind
                && is_checked(value)
                && let ty = body.place_ty(result)
                && matches!(ty.kind(), TyKind::Int(_))
            {
                bytes += u64::from(self.layout(&ty).size);
            }
        }
        // Mutants and cleanups both change the locals. Without them, the layouts are known already.
        let is_unchanged = !self.instances.is_mutated(def) && !self.instances.unwinds;
        for (local, declaration) in body.locals.iter_enumerated() {
            let size = if is_unchanged {
                self.locals[local].layout.size
            } else {
                self.instantiate(&declaration.ty).size
            };
            let is_parameter = (1..=body.argument_count).contains(&local.raw());
            let is_counted = match size > TWO_REGISTERS {
                // The caller holds a large argument or result. rustc evaluates constants on no thread's stack.
                true => local.raw() > body.argument_count && !self.may_be_constant,
                false => is_parameter || usages[local].needs_address || assignments[local.index()] > 1,
            };
            bytes += if is_counted && !declaration.is_promoted { u64::from(size) } else { 0 };
        }
        bytes
    }
}

fn is_checked(value: &Rvalue) -> bool {
    use mutarium_abi::BinaryOp::{Add, Mul, Sub};
    let Rvalue::Binary { op: Add | Sub | Mul, left, right, .. } = value else { return false };
    !matches!((left, right), (Operand::Constant(..), Operand::Constant(..)))
}
