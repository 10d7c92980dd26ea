//! Calls, and the calling convention.
//!
//! A value that has pieces is passed and returned as its pieces. Any other argument is passed by its address, with
//! its metadata if it is unsized, and the callee may overwrite it. A result without pieces is written to an address
//! that is passed before the arguments.

use super::Builder;
use super::place::Storage;
use super::rvalue::member;
use crate::instances::{FunctionId, Key};
use crate::layout::Layout;
use crate::lir::{Class, Op, Value, Values};
use mutarium_abi::Scalar;
use mutarium_ir::typed::ClosureKind;
use mutarium_ir::{DefId, DefKind, Lang, Ty, TyKind, Tys};
use mutarium_types::Instance;
use std::rc::Rc;

/// The values that stand for an argument.
pub fn passed_as(layout: &Layout) -> Vec<Class> {
    match &layout.pieces {
        Some(pieces) => pieces.iter().map(|piece| piece.class()).collect(),
        None => [Class::I32].into_iter().chain(layout.metadata.map(|kind| kind.class())).collect(),
    }
}

impl Builder<'_, '_> {
    /// Declares the function's result. Call this before declaring the parameters.
    pub fn result_place(&mut self, layout: Rc<Layout>, needs_address: bool) -> Storage {
        if layout.pieces.is_none() {
            return self.parameter(layout, true);
        }
        self.function.results = passed_as(&layout);
        self.variable(layout, needs_address)
    }

    pub fn parameter(&mut self, layout: Rc<Layout>, needs_address: bool) -> Storage {
        let Some(pieces) = &layout.pieces else {
            let base = self.function.new_parameter(Class::I32);
            let metadata = layout.metadata.map(|kind| self.function.new_parameter(kind.class()));
            return Storage { metadata, ..Storage::at(layout, base) };
        };
        let first = self.function.registers.next_idx();
        let count = pieces.len();
        let place = self.temporary(layout);
        self.function.parameters.extend((0..count).map(|index| first + index));
        match (needs_address, count) {
            (false, _) => place,
            (true, _) => self.in_memory(&place),
        }
    }

    pub fn return_from(&mut self, result: &Storage) {
        let values = self.read(result);
        self.function.end(Op::Return, &values, &[]);
    }

    pub fn call(&mut self, callee: FunctionId, arguments: &[Storage], result: &Storage) {
        if self.instances.key(callee).def().is_some_and(|def| self.stops_at_gap(def)) {
            return;
        }
        let values = self.pass(arguments, result);
        let results: Values =
            result.pieces().iter().map(|piece| self.function.new_register(piece.class())).collect();
        self.push_call(callee, &results, &values);
        self.receive(result, &results);
    }

    fn pass(&mut self, arguments: &[Storage], result: &Storage) -> Values {
        let mut values = Values::new();
        if result.layout.pieces.is_none() {
            values = self.pointer_to(result);
        }
        for place in arguments {
            let passed =
                if place.layout.pieces.is_some() { self.read(place) } else { self.pointer_to(place) };
            values.extend_from_slice(&passed);
        }
        values
    }

    fn receive(&mut self, result: &Storage, results: &[Value]) {
        if result.layout.is_uninhabited { self.diverge() } else { self.write(result, results) }
    }

    /// Calls a function without a result.
    pub fn call_plain(&mut self, callee: Key, arguments: &[Storage]) {
        let (callee, unit) = (self.instances.id(callee), self.unit());
        self.call(callee, arguments, &unit);
    }

    pub fn unit(&mut self) -> Storage {
        let layout = self.layout(&Ty::unit());
        self.slot(layout)
    }

    /// Calls a function that is not generic, with its arguments already in pieces.
    pub fn call_library(&mut self, def: DefId, values: &[Value], results: &[Value]) {
        let callee = self.instances.id(Key::Body(def, Tys::default()));
        self.push_call(callee, results, values);
    }

    pub fn call_wide(&mut self, ty: Scalar, name: &str, values: &[Value], result: Scalar) -> Values {
        let classes = result.values().iter().map(|&ty| Class::from_wasm(ty));
        let results: Values = classes.map(|class| self.function.new_register(class)).collect();
        self.call_library(self.instances.wide_function(ty, name), values, &results);
        results
    }

    /// Calls a function or a function pointer.
    pub fn call_value(&mut self, callee: &Storage, arguments: &[Storage], result: &Storage) {
        if let TyKind::FnDef(def, args) = callee.layout.ty.kind() {
            return self.call_item(*def, args, arguments, result);
        }
        let (values, pointer) = (self.pass(arguments, result), self.read_first(callee));
        let classes = result.pieces().iter().map(|piece| piece.class()).collect();
        let results = self.call_pointer(pointer, values, classes);
        self.receive(result, &results);
    }

    pub fn call_item(&mut self, def: DefId, args: &Tys, arguments: &[Storage], result: &Storage) {
        let program = self.instances.program;
        let Some(instance) = self.instances.resolve(def, args) else { return self.stop_at_missing_impl(def) };
        if self.instances.is_partial && self.stops_for_doubt(def, args) {
            return;
        }
        let key = match instance {
            Instance::Item(def, args) => match &program.def(def).kind {
                DefKind::Variant(variant) => return self.construct(variant.index, arguments, result),
                DefKind::Function(function) if function.is_intrinsic => {
                    return self.intrinsic(&program.def(def).name, &args, arguments, result);
                }
                DefKind::Function(function) if function.is_foreign => {
                    return self.call_foreign(def, arguments, result);
                }
                _ => Key::Body(def, args),
            },
            Instance::Virtual(method, args) => Key::Virtual(method, args),
            Instance::Call(method, _) => {
                let is_consumed = program.parent(method) == program.lang(Lang::FnOnce);
                let callee = if is_consumed { arguments[0].clone() } else { self.deref(&arguments[0]) };
                let tuple = &arguments[1];
                let spread = (0..tuple.layout.fields().len()).map(|index| member(tuple, 0, index)).collect();
                return self.call_callable(&callee, is_consumed, spread, result);
            }
            Instance::Clone(_) => return self.clone_fields(def, &arguments[0], result),
        };
        let callee = self.instances.id(key);
        self.call(callee, arguments, result);
    }

    pub fn construct(&mut self, variant: u32, fields: &[Storage], result: &Storage) {
        self.begin_variant(result, variant);
        for (index, field) in fields.iter().enumerate() {
            self.copy(&member(result, variant, index), field);
        }
    }

    /// Calls a closure, a function or a function pointer.
    pub fn call_callable(
        &mut self,
        callee: &Storage,
        is_consumed: bool,
        mut arguments: Vec<Storage>,
        result: &Storage,
    ) {
        let TyKind::Closure(def, args) = callee.layout.ty.kind() else {
            return self.call_value(callee, &arguments, result);
        };
        let body = self.instances.id(Key::Body(*def, args.clone()));
        if self
            .instances
            .program
            .closure_type(*def)
            .is_some_and(|closure| closure.kind == ClosureKind::FnOnce)
        {
            arguments.insert(0, callee.clone());
            return self.call(body, &arguments, result);
        }
        if let Some(field) = self.lender_in(*def, result).filter(|_| is_consumed) {
            let (lender, closure) = self.lend(callee, &field.layout);
            arguments.insert(0, closure);
            self.call(body, &arguments, result);
            return self.copy(&field, &lender);
        }
        let closure = self.in_memory(callee);
        arguments.insert(0, self.borrow(&closure));
        if !is_consumed {
            return self.call(body, &arguments, result);
        }
        self.in_turn(2, |builder, step| match step {
            0 => builder.call(body, &arguments, result),
            _ => builder.drop(&closure),
        });
    }

    fn clone_fields(&mut self, clone: DefId, reference: &Storage, result: &Storage) {
        let source = self.deref(reference);
        if self.instances.layouts.oracle.is_copy(&source.layout.ty) {
            return self.copy(result, &source);
        }
        let outer = self.landing;
        for (index, field) in source.layout.fields().iter().enumerate() {
            let part = self.borrow(&member(&source, 0, index));
            self.call_item(clone, &[field.layout.ty.clone()].into(), &[part], &member(result, 0, index));
            self.add_cleanup(|builder| builder.drop(&member(result, 0, index)));
        }
        self.landing = outer;
    }
}
