//! Calls a function of an `extern` block, by finding the Rust function that has its symbol.

use super::Builder;
use super::place::Storage;
use crate::layout::Layout;
use crate::lir::{Op, Value};
use mutarium_ir::{DefId, Tys};
use std::rc::Rc;

impl Builder<'_, '_> {
    /// As in C, the declaration need not have the types of the definition. Bytes that it does not pass are zero.
    pub fn call_foreign(&mut self, declared: DefId, arguments: &[Storage], result: &Storage) {
        let program = self.instances.program;
        let Some(def) = program.linked(declared) else {
            return self.stop_for(declared, "it is a function of a foreign library");
        };
        let (signature, nothing) = (program.signature(def), self.unit());
        let given = arguments.iter().chain(std::iter::repeat(&nothing));
        let mut passed = Vec::new();
        for (input, argument) in signature.inputs().iter().zip(given) {
            let layout = self.instances.layouts.instantiate(input, &[]);
            passed.push(self.reinterpret(argument, layout));
        }
        let output = self.instances.layouts.instantiate(&signature.ty(), &[]);
        let returned = self.temporary(output);
        self.call_item(def, &Tys::default(), &passed, &returned);
        if result.layout.is_uninhabited {
            return self.diverge();
        }
        let returned = self.reinterpret(&returned, result.layout.clone());
        self.copy(result, &returned);
    }

    fn reinterpret(&mut self, value: &Storage, layout: Rc<Layout>) -> Storage {
        if value.layout.ty == layout.ty {
            return value.clone();
        }
        let larger = if layout.size > value.layout.size { &layout } else { &value.layout };
        let slot = self.slot(larger.clone());
        let start = self.address(&slot);
        self.function.push(Op::Fill, &[], &[start, Value::word(0), Value::word(larger.size)]);
        self.copy(&slot.part(0, &value.layout), value);
        slot.part(0, &layout)
    }
}
