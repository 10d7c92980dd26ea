//! Operands, constants and statics.
//!
//! A constant is evaluated while the test runs, so that a mutant inside it takes effect. A trivial one is
//! inlined. Any other is evaluated into static memory, once for each test that uses it.

use super::Builder;
use super::place::Storage;
use crate::instances::Key;
use crate::layout::{Layout, const_bits};
use crate::lir::{Class, Op, Value, Values};
use mutarium_abi::module::global;
use mutarium_abi::{BinaryOp, Scalar};
use mutarium_ir::mir::{self, Constant, Operand, Rvalue, StatementKind, Terminator};
use mutarium_ir::{DefId, Lang, Tys};
use mutarium_types::Instance;
use smallvec::smallvec;
use std::rc::Rc;

/// The pieces of a scalar with these bits.
pub fn scalar_values(ty: Scalar, bits: u128) -> Values {
    let low = match ty {
        Scalar::I8 => (bits as i8).into(),
        Scalar::I16 => (bits as i16).into(),
        _ => bits as i64,
    };
    let low = Value::constant(Class::of(ty), low);
    if ty.bits() == 128 { smallvec![low, Value::long((bits >> 64) as u64)] } else { smallvec![low] }
}

/// The value of a constant that is just a number. Most constants are, and they need no function of their own.
fn literal(body: &mir::Body) -> Option<&Constant> {
    let [block] = &body.blocks.raw[..] else { return None };
    let [statement] = &block.statements[..] else { return None };
    match (&statement.kind, &block.terminator) {
        (
            StatementKind::Assign(place, Rvalue::Use(Operand::Constant(value @ Constant::Scalar(_), _))),
            Terminator::Return,
        ) => (place.local == mir::RETURN && place.projection.is_empty()).then_some(value),
        _ => None,
    }
}

impl Builder<'_, '_> {
    /// A place to read the operand from.
    pub fn operand(&mut self, operand: &Operand) -> Storage {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => self.place(place),
            Operand::Constant(constant, ty) => {
                let layout = self.instantiate(ty);
                self.constant(constant, layout)
            }
        }
    }

    /// Like `operand`, but the place is one that a callee may overwrite.
    pub fn argument(&mut self, operand: &Operand) -> Storage {
        let place = self.operand(operand);
        if matches!(operand, Operand::Move(_)) || place.layout.pieces.is_some() || place.metadata.is_some() {
            return place;
        }
        let copy = self.slot(place.layout.clone());
        self.copy(&copy, &place);
        copy
    }

    fn constant(&mut self, constant: &Constant, layout: Rc<Layout>) -> Storage {
        let scalar = |bits| scalar_values(layout.scalar().unwrap_or(Scalar::U32), bits);
        let values = match constant {
            Constant::Scalar(bits) => scalar(*bits),
            Constant::Param(index) => scalar(const_bits(&self.args[*index as usize]).into()),
            Constant::Bytes(bytes) => self.text(bytes),
            Constant::ZeroSized => return self.slot(layout),
            Constant::Static(def) => smallvec![self.forced(*def, Tys::default())],
            Constant::Item(def, args) => return self.constant_item(*def, args, layout),
        };
        Storage::of_values(layout, &values)
    }

    /// The pieces of a slice of bytes.
    pub fn text(&mut self, bytes: &Rc<[u8]>) -> Values {
        smallvec![Value::word(self.instances.data.intern(bytes)), Value::long(bytes.len() as u64)]
    }

    pub fn resolve_constant(&mut self, def: DefId, args: &Tys) -> Option<(DefId, Tys)> {
        let args =
            args.iter().map(|arg| self.instances.layouts.oracle.instantiate(arg, &self.args)).collect();
        match self.instances.resolve(def, &args)? {
            Instance::Item(def, args) => Some((def, args)),
            Instance::Virtual(..) | Instance::Call(..) | Instance::Clone(_) => None,
        }
    }

    fn constant_item(&mut self, def: DefId, args: &Tys, layout: Rc<Layout>) -> Storage {
        let Some((def, args)) = self.resolve_constant(def, args) else {
            self.stop_at_missing_impl(def);
            return self.slot(layout);
        };
        if self.stops_at_gap(def) {
            return self.slot(layout);
        } else if layout.pieces.is_some() && !self.instances.is_mutated(def) {
            if let Some(literal) = literal(self.instances.body(def)) {
                return self.constant(literal, layout);
            }
            let id = self.instances.id(Key::Body(def, args.clone()));
            if self.instances.require(id).is_some_and(|built| built.summary.is_trivial) {
                let result = self.temporary(layout);
                self.call(id, &[], &result);
                return result;
            }
        }
        Storage::at(layout, self.forced(def, args))
    }

    /// Makes sure that a constant or static has been evaluated, and returns its address.
    pub fn forced(&mut self, def: DefId, args: Tys) -> Value {
        if self.stops_at_gap(def) {
            return Value::word(0);
        }
        let address = self.instances.storage(def, &args);
        if !self.is_turn(def) {
            self.call_plain(Key::Force(def, args), &[]);
        }
        Value::word(address)
    }

    pub fn force(&mut self, def: DefId, args: &Tys) {
        let initialise = Key::Initialise(def, args.clone());
        let id = self.instances.id(initialise.clone());
        // A plain table needs no code: all of it ends up in the module's data.
        if self.instances.require(id).is_none_or(|built| built.summary.cost > 0) {
            let stamp = Value::word(self.instances.data.reserve(4, 4));
            let stamped = self.function.load(Scalar::U32, stamp, 0);
            let epoch = self.function.compute(Op::GetGlobal(global::EPOCH), Class::I32, &[]);
            let is_stale = self.function.binary(Scalar::U32, BinaryOp::Ne, stamped, epoch);
            let (stale, done) = (self.function.new_block(), self.function.new_block());
            self.function.branch(is_stale, stale, done);
            self.function.current = stale;
            // Marking the static as evaluated before evaluating it ends the recursion of statics that refer to each
            // other.
            self.function.store(Scalar::U32, stamp, 0, epoch);
            // Another thread must not find it stamped and half made. The library's own have no counted loops.
            let is_held =
                !def.is_std() && self.instances.built(id).is_none_or(|built| !built.summary.is_trivial);
            if is_held {
                self.mind_turn(Lang::HoldTurn);
            }
            self.call_plain(initialise, &[]);
            if is_held {
                self.mind_turn(Lang::ReleaseTurn);
            }
            self.function.goto(done);
            self.function.current = done;
        }
        self.return_nothing();
    }
}
