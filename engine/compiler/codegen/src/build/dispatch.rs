//! The functions that choose what to call: for a `dyn`, for a function pointer, and for the module's entry.

use super::Builder;
use super::call::passed_as;
use super::place::Storage;
use crate::erased::{self, descriptor};
use crate::instances::Key;
use crate::layout::{ADDRESS, Layout, Metadata};
use crate::lir::{Class, Op, Value, Values};
use mutarium_abi::Scalar;
use mutarium_ir::{DefId, Lang, Ty, TyKind, Tys};
use std::rc::Rc;

impl Builder<'_, '_> {
    /// Builds a block for each numbered choice; `arm` must end that block. If other numbers are possible, they do
    /// nothing.
    fn choose<T>(
        &mut self,
        number: Value,
        choices: Vec<(u32, T)>,
        has_others: bool,
        mut arm: impl FnMut(&mut Self, T),
    ) {
        let cases: Vec<_> =
            choices.iter().map(|choice| (choice.0.into(), self.function.new_block())).collect();
        let others = has_others.then(|| self.function.new_block());
        self.function.switch(number, &cases, others);
        for ((_, choice), (_, block)) in choices.into_iter().zip(cases) {
            self.function.current = block;
            arm(self, choice);
        }
        if let Some(block) = others {
            self.function.current = block;
            self.return_nothing();
        }
    }

    pub fn run(&mut self) {
        let (program, constants) = (self.instances.program, self.instances.constants.clone());
        let entry = self.function.new_parameter(Class::I32);
        self.end_test_on_panic();
        let tests = &program.hir.tests;
        let test_entries = (0..)
            .zip(tests)
            .filter(|(_, test)| !test.ignored)
            .map(|(entry, test)| (entry, Ok(test.function)));
        let groups = [&constants[..]].into_iter().chain(constants.chunks(1));
        let constant_entries = (tests.len() as u32..).zip(groups.map(Err));
        self.choose(entry, test_entries.chain(constant_entries).collect(), true, |builder, choice| {
            match choice {
                Ok(test) => builder.run_test(test),
                Err(constants) => constants.iter().for_each(|(constant, args)| {
                    builder.location = Some(program.def(*constant).span.start);
                    builder.forced(*constant, args.clone());
                }),
            }
            builder.return_nothing();
        });
    }

    fn run_test(&mut self, test: DefId) {
        let program = self.instances.program;
        self.location = Some(program.def(test).span.start);
        if self.stops_at_gap(test) {
            return;
        }
        let layout = self.instantiate(&program.signature(test).ty());
        let (result, unit) = (self.temporary(layout.clone()), self.unit());
        self.call_item(test, &Tys::default(), &[], &result);
        if !layout.ty.is_unit() {
            self.call_item(program.lang(Lang::FinishTest), &[layout.ty.clone()].into(), &[result], &unit);
        }
    }

    /// The layouts of the output and then the inputs of a function or closure.
    fn callable_layouts(&mut self, ty: &Ty) -> Vec<Rc<Layout>> {
        let signature = self.instances.layouts.oracle.call_signature(ty);
        let (inputs, output) = signature.expect("only what can be called becomes a function pointer");
        [&output].into_iter().chain(&inputs).map(|ty| self.layout(ty)).collect()
    }

    fn method_layouts(&mut self, method: DefId, args: &[Ty]) -> Vec<Rc<Layout>> {
        let signature = self.instances.program.signature(method);
        let types = [signature.ty()].into_iter().chain(signature.inputs().iter().cloned());
        types.map(|ty| self.instances.layouts.instantiate(&ty, args)).collect()
    }

    /// Declares the result and the parameters, from their layouts in that order.
    fn declare(&mut self, layouts: &[Rc<Layout>]) -> (Storage, Vec<Storage>) {
        let result = self.result_place(layouts[0].clone(), false);
        (result, layouts[1..].iter().map(|layout| self.parameter(layout.clone(), false)).collect())
    }

    pub fn function_pointer(&mut self, ty: &Ty) -> Value {
        let layouts = self.callable_layouts(ty);
        let (results, passed) = match layouts[0].pieces {
            Some(_) => (passed_as(&layouts[0]), &layouts[1..]),
            None => (Vec::new(), &layouts[..]),
        };
        let parameters = passed.iter().flat_map(|layout| passed_as(layout)).collect();
        let signature = self.instances.erased.signature(parameters, results);
        let pointee = self.instances.id(Key::Pointee(ty.clone()));
        Value::word(self.instances.erased.function_pointer(signature, pointee))
    }

    pub fn pointee(&mut self, ty: &Ty) {
        let layouts = self.callable_layouts(ty);
        let (result, arguments) = self.declare(&layouts);
        let layout = self.layout(ty);
        let callee = self.slot(layout);
        // A pointer cannot track its caller, so the function stands for it.
        if let TyKind::FnDef(def, _) = ty.kind() {
            self.location = self.instances.program.hir.items.get(def).map(|item| item.span.start);
        }
        self.call_callable(&callee, false, arguments, &result);
        self.return_from(&result);
    }

    /// The function pointer is the last parameter.
    pub fn indirect(&mut self, signature: usize) {
        let signature = &self.instances.erased.signatures[signature];
        let function = &mut self.function;
        let arguments: Values =
            signature.parameters.iter().map(|&class| function.new_parameter(class)).collect();
        let pointer = function.new_parameter(Class::I32);
        function.results = signature.results.clone();
        let choices = (1..).zip(signature.pointees.iter().copied()).collect();
        self.choose(pointer, choices, false, |builder, callee| {
            let function = &mut builder.function;
            let results: Values =
                function.results.clone().into_iter().map(|class| function.new_register(class)).collect();
            builder.push_call(callee, &results, &arguments);
            builder.function.end(Op::Return, &results, &[]);
        });
    }

    pub fn virtual_method(&mut self, method: DefId, args: &Tys) {
        let layouts = self.method_layouts(method, args);
        let (result, arguments) = self.declare(&layouts);
        let receiver = arguments[0].clone();
        let (address, descriptor) = match receiver.metadata {
            Some(descriptor) => (self.address(&receiver), descriptor),
            None => (
                self.read_piece(&receiver, ADDRESS),
                self.read_piece(&receiver, Metadata::Descriptor.piece()),
            ),
        };
        let mut choices = Vec::new();
        for candidate in self
            .instances
            .erased
            .implementors(Some(self.instances.program.parent(method)))
            .cloned()
            .collect::<Vec<_>>()
        {
            if candidate[1..] != args[1..]
                || !self.instances.layouts.oracle.requirements_hold(method, &candidate)
            {
                continue;
            }
            // The type may have been erased with other associated types than this `dyn` has.
            let own = self.method_layouts(method, &candidate);
            if own
                .iter()
                .zip(&layouts)
                .enumerate()
                .all(|(index, (own, wanted))| index == 1 || own.ty == wanted.ty)
            {
                choices.push((self.instances.erased.number(&candidate[0]), (candidate, own[1].clone())));
            }
        }
        let number = self.function.load(Scalar::U32, descriptor, descriptor::NUMBER);
        self.choose(number, choices, false, |builder, (args, layout)| {
            let mut arguments = arguments.clone();
            arguments[0] = match receiver.metadata {
                Some(_) => Storage::at(layout, address),
                None => Storage::of_values(layout, &[address]),
            };
            builder.call_item(method, &args, &arguments, &result);
            builder.return_from(&result);
        });
    }

    pub fn virtual_drop(&mut self, ty: &Ty) {
        let (address, descriptor) =
            (self.function.new_parameter(Class::I32), self.function.new_parameter(Class::I32));
        let (erased, oracle) = (&self.instances.erased, &self.instances.layouts.oracle);
        let types = erased.implementors(erased::principal(ty)).map(|args| &args[0]);
        let mut choices: Vec<_> =
            types.filter(|ty| oracle.needs_drop(ty)).map(|ty| (erased.number(ty), ty.clone())).collect();
        choices.sort_by_key(|choice| choice.0);
        choices.dedup_by_key(|choice| choice.0);
        let number = self.function.load(Scalar::U32, descriptor, descriptor::NUMBER);
        self.choose(number, choices, true, |builder, ty| {
            let value = Storage::at(builder.layout(&ty), address);
            builder.drop(&value);
            builder.return_nothing();
        });
    }
}
