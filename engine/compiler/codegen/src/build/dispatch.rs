//! The functions that choose what to call: for a `dyn`, for a function pointer, and for the module's entry.

use super::Builder;
use super::call::passed_as;
use super::place::Storage;
use crate::erased::{self, Classes, descriptor};
use crate::instances::{FunctionId, Key};
use crate::layout::Layout;
use crate::lir::{Class, Op, Value, Values};
use mutarium_abi::{Ending, Scalar};
use mutarium_ir::{DefId, Lang, Ty, TyKind, Tys};
use std::rc::Rc;

/// No module has more functions than this power of two.
const POINTEES_LOG: u32 = 20;

/// The numbers that are not among a dispatcher's choices.
enum Others {
    DoNothing,
    /// Only unsafe code can make one, and it ends the test with this message.
    AreInvalid(&'static str),
}

impl Builder<'_, '_> {
    /// Builds a block for each numbered choice; `arm` must end that block.
    fn choose<T>(
        &mut self,
        number: Value,
        choices: Vec<(u32, T)>,
        others: Others,
        mut arm: impl FnMut(&mut Self, T),
    ) {
        let cases: Vec<_> =
            choices.iter().map(|choice| (choice.0.into(), self.function.new_block())).collect();
        let is_possible = matches!(others, Others::DoNothing) || self.instances.uses_unsafe;
        let otherwise = is_possible.then(|| self.function.new_block());
        self.function.switch(number, &cases, otherwise);
        for ((_, choice), (_, block)) in choices.into_iter().zip(cases) {
            self.function.current = block;
            arm(self, choice);
        }
        if let Some(block) = otherwise {
            self.function.current = block;
            let Others::AreInvalid(message) = others else { return self.return_nothing() };
            self.end_with(Ending::InvalidAccess, message);
            self.function.end(Op::Unreachable, &[], &[]);
        }
    }

    pub fn run(&mut self) {
        let (program, constants) = (self.instances.program, self.instances.constants.clone());
        let entry = self.function.new_parameter(Class::I32);
        self.end_test_on_panic();
        self.initialise_turn();
        let tests = &program.hir.tests;
        let test_entries = (0..)
            .zip(tests)
            .filter(|(_, test)| !test.ignored)
            .map(|(entry, test)| (entry, Ok(test.function)));
        let groups = [&constants[..]].into_iter().chain(constants.chunks(1));
        let constant_entries = (tests.len() as u32..).zip(groups.map(Err));
        self.choose(
            entry,
            test_entries.chain(constant_entries).collect(),
            Others::DoNothing,
            |builder, choice| {
                match choice {
                    Ok(test) => builder.run_test(test),
                    Err(constants) => constants.iter().for_each(|(constant, args)| {
                        builder.location = Some(program.def(*constant).span.start);
                        builder.forced(*constant, args.clone());
                    }),
                }
                builder.return_nothing();
            },
        );
    }

    fn run_test(&mut self, test: DefId) {
        let program = self.instances.program;
        self.location = Some(program.def(test).span.start);
        if self.stops_at_gap(test) {
            return;
        }
        self.install_allocator(test);
        self.name_thread(test);
        let layout = self.instantiate(&program.signature(test).ty());
        let (result, unit) = (self.temporary(layout.clone()), self.unit());
        self.call_item(test, &Tys::default(), &[], &result);
        if !layout.ty.is_unit() {
            self.call_item(program.lang(Lang::FinishTest), &[layout.ty.clone()].into(), &[result], &unit);
        }
    }

    /// Gives the test the `#[global_allocator]` of the crates that Cargo would link it with.
    fn install_allocator(&mut self, test: DefId) {
        let program = self.instances.program;
        let mut linked = program.crate_ids().filter(|&id| program.sees(test.krate(), id));
        let Some(allocator) = linked.find_map(|id| program.global_allocator(id)) else { return };
        self.function.push(Op::Unsafe, &[], &[]);
        let layout = self.instantiate(&program.signature(allocator).ty());
        let (types, address) = ([layout.ty.clone()].into(), self.forced(allocator, Tys::default()));
        let (reference, unit) = (self.borrow(&Storage::at(layout, address)), self.unit());
        self.call_item(program.lang(Lang::InstallAllocator), &types, &[reference], &unit);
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
        let own = Classes { parameters, results };
        let signature = self.pointer_signature(&own);
        let pointee = self.instances.id(Key::Pointee(ty.clone()));
        let position = self.instances.erased.add_pointee(signature, pointee, own);
        Value::word(self.first_pointer(signature) + position)
    }

    /// Unsafe code may call a `fn(&T)` as a `fn(*const T)`, so there all integers are passed in 64 bits.
    fn pointer_signature(&mut self, own: &Classes) -> usize {
        let widens = self.instances.uses_unsafe;
        let passed = |classes: &[Class]| {
            classes
                .iter()
                .map(|&class| if widens && class == Class::I32 { Class::I64 } else { class })
                .collect()
        };
        self.instances
            .erased
            .signature(Classes { parameters: passed(&own.parameters), results: passed(&own.results) })
    }

    /// Unsafe code can compare and mix up the pointers of different signatures, so there each has its own numbers.
    fn first_pointer(&self, signature: usize) -> u32 {
        if self.instances.uses_unsafe { (signature as u32 + 1) << POINTEES_LOG } else { 1 }
    }

    fn in_classes(&mut self, values: &[Value], classes: &[Class]) -> Values {
        let convert = |(&value, class): (&Value, &Class)| match class {
            Class::I64 => self.function.widen(value),
            Class::I32 => self.function.shorten(value),
            Class::F32 | Class::F64 => value,
        };
        values.iter().zip(classes).map(convert).collect()
    }

    /// Calls a function whose classes may be wider or narrower than those of the values.
    fn call_converting(
        &mut self,
        callee: FunctionId,
        own: &Classes,
        arguments: &[Value],
        results: &[Class],
    ) -> Values {
        let arguments = self.in_classes(arguments, &own.parameters);
        let returned: Values = own.results.iter().map(|&class| self.function.new_register(class)).collect();
        self.push_call(callee, &returned, &arguments);
        self.in_classes(&returned, results)
    }

    /// Returns the pieces of the result.
    pub fn call_pointer(&mut self, pointer: Value, mut arguments: Values, results: Vec<Class>) -> Values {
        let own = Classes { parameters: self.function.classes(&arguments), results };
        let signature = self.pointer_signature(&own);
        let mut passed = self.instances.erased.signatures[signature].classes.clone();
        passed.parameters.push(Class::I32);
        arguments.push(pointer);
        let dispatcher = self.instances.id(Key::Indirect(signature));
        self.call_converting(dispatcher, &passed, &arguments, &own.results)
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
        let first = self.first_pointer(signature);
        let signature = &self.instances.erased.signatures[signature];
        let (function, Classes { parameters, results }) = (&mut self.function, signature.classes.clone());
        let arguments: Values = parameters.iter().map(|&class| function.new_parameter(class)).collect();
        let pointer = function.new_parameter(Class::I32);
        function.results = results.clone();
        let choices = (first..).zip(signature.pointees.clone()).collect();
        let others = Others::AreInvalid("a function pointer is called that leads to no function of its type");
        self.choose(pointer, choices, others, |builder, (callee, own)| {
            let returned = builder.call_converting(callee, &own, &arguments, &results);
            builder.function.end(Op::Return, &returned, &[]);
        });
    }

    pub fn virtual_method(&mut self, method: DefId, args: &Tys) {
        let layouts = self.method_layouts(method, args);
        let (result, arguments) = self.declare(&layouts);
        let receiver = arguments[0].clone();
        let (address, descriptor) = match receiver.metadata {
            Some(descriptor) => (self.address(&receiver), descriptor),
            None => (self.read_address(&receiver), self.read_piece(&receiver, receiver.pieces()[1])),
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
        let others = Others::AreInvalid("a method is called through a vtable that does not have it");
        self.choose(number, choices, others, |builder, (args, layout)| {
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
        self.choose(number, choices, Others::DoNothing, |builder, ty| {
            let value = Storage::at(builder.layout(&ty), address);
            builder.drop(&value);
            builder.return_nothing();
        });
    }
}
