//! Carries lifetimes through calls, bounds, impls and associated types.

use super::relate::Variance;
use super::types::{Environment, Node, Shape};
use super::{Inference, Lent, STATIC, TooSpecific, Variable};
use crate::function::Function;
use mutarium_ir::signature::{Predicate, TraitRef};

use mutarium_ir::{DefId, DefKind, Lang, Region, Ty, TyKind};

/// How many impls one statement may look into. Long chains of adapters could otherwise take exponential time.
pub const FUEL: u32 = 100;

impl Inference<'_, '_> {
    /// The result of calling a function or a closure.
    pub fn invoke(&mut self, callee: &Node, args: &[Shape]) -> Option<Shape> {
        match callee.ty.kind() {
            TyKind::FnDef(def, generic) => Some(self.call_function(*def, generic, args, None)),
            TyKind::Closure(def, _) => self.call_closure(*def, callee, args),
            _ => self.call_indirectly(callee, args),
        }
    }

    /// `written_self` is the type before the `::` of its path.
    pub fn call_function(
        &mut self,
        def: DefId,
        generic: &[Ty],
        args: &[Shape],
        written_self: Option<Shape>,
    ) -> Shape {
        let program = self.function.program;
        let mut environment = Environment::new(generic.iter().map(|arg| self.fresh(arg)).collect());
        let signature = program.signature(def);
        for (input, arg) in signature.inputs().iter().zip(args).filter(|(_, arg)| arg.has_lifetimes) {
            let input = self.instantiate(input, &mut environment);
            self.flow(arg, &input);
            self.well_formed(&input);
        }
        let output = self.instantiate(&signature.ty(), &mut environment);
        self.well_formed(&output);
        self.meet_bounds(def, &mut environment);
        let parent = program.parent(def);
        if program.is_call_trait(parent)
            && let TyKind::Closure(closure, _) = generic[0].kind()
            && let Some((lent, &borrow)) =
                self.known.lent_by_calls.get(closure).zip(args[0].lifetimes.first())
        {
            let variables = output.variables();
            lent.iter()
                .filter_map(|&position| variables.get(position))
                .for_each(|&held| self.require(borrow, held));
        }
        if let Some(written) = written_self {
            let declared =
                if program.is_trait(parent) { Ty::param(0) } else { program.signature(parent).ty() };
            let declared = self.instantiate(&declared, &mut environment);
            self.equate(&declared, &written);
        }
        match program.def(parent).kind {
            DefKind::Impl { .. } => self.meet_bounds(parent, &mut environment),
            DefKind::Trait { .. } => {
                let generics = &program.def(parent).generics;
                let lifetimes = (0..generics.lifetimes.len() as u32)
                    .map(|index| self.lifetime(Region::Param { owner: parent, index }, &mut environment))
                    .collect();
                let args = Node::new(
                    Ty::unit(),
                    lifetimes,
                    environment.types.iter().take(generics.count()).cloned().collect(),
                );
                self.prove(parent, &args);
                if !output.has_lifetimes && program.is_call_trait(parent) {
                    self.project(program.lang_member(Lang::FnOnce, "Output"), &args);
                }
            }
            _ => {}
        }
        output
    }

    /// Each call gets its own lifetimes for the closure's inputs and output.
    pub fn call_closure(&mut self, def: DefId, closure: &Node, args: &[Shape]) -> Option<Shape> {
        let signature = &self.function.typed.closures.get(&def)?.ty;
        let inputs: Vec<Shape> = signature.inputs.iter().map(|input| self.fresh(input)).collect();
        let output = self.fresh(&signature.output);
        args.iter().zip(&inputs).for_each(|(arg, input)| self.flow(arg, input));
        self.note_callees_given(def, closure.parts.iter().chain(&inputs));
        let shapes = closure.parts.iter().chain(&inputs).chain([&output]);
        let interface: Vec<_> =
            [STATIC].into_iter().chain(shapes.flat_map(|shape| shape.variables())).collect();
        for &needed in self.known.summaries.get(&def)? {
            let (longer, shorter) = (*interface.get(needed.longer)?, *interface.get(needed.shorter)?);
            self.require(longer, shorter);
            self.regions.applied.push((longer, shorter, needed));
        }
        Some(output)
    }

    /// What a reference points to outlives the reference.
    fn well_formed(&mut self, shape: &Node) {
        shape.for_each_node(&mut |node| {
            if let TyKind::Ref(..) = node.ty.kind() {
                self.outlive(&node.parts[0], node.lifetimes[0]);
            }
        });
    }

    fn meet_bounds(&mut self, def: DefId, environment: &mut Environment) {
        let program = self.function.program;
        let bounds = program.bounds(def);
        for (subject, region) in &bounds.outlives {
            let shorter = self.lifetime(*region, environment);
            let subject = self.arguments(std::slice::from_ref(subject), environment);
            self.bound(&subject, shorter);
        }
        for predicate in &bounds.required {
            match predicate {
                // With no argument but `Self`, an impl has nothing to relate.
                Predicate::Trait(TraitRef { def, args })
                    if args.len() > 1
                        || !program.bounds(*def).outlives.is_empty()
                        || self.is_assumed_of_a_borrow(*def) =>
                {
                    let shapes = self.arguments(args, environment);
                    self.require_general(&shapes.parts[0].ty, predicate);
                    self.prove(*def, &shapes);
                }
                Predicate::Trait(_) => {}
                Predicate::Projection { item, args, ty } => {
                    self.meet_projection(*item, args, ty, environment)
                }
            }
        }
    }

    fn meet_projection(&mut self, item: DefId, args: &[Ty], ty: &Ty, environment: &mut Environment) {
        let program = self.function.program;
        environment.forget_bound_lifetimes();
        let first_inside = self.regions.variable_count();
        let expected = self.instantiate(ty, environment);
        if expected.has_lifetimes || program.parent(item) == program.lang(Lang::FnOnce) {
            let args = self.arguments(args, environment);
            self.note_lent(environment, first_inside);
            self.project(item, &args).inspect(|found| self.equate(found, &expected));
        }
    }

    /// If the bound is one such as `Fn(&T)`, the callable must accept a borrow of any lifetime.
    pub fn require_general(&mut self, callable: &Ty, bound: &Predicate) {
        if let Predicate::Trait(bound) = bound
            && self.function.program.is_call_trait(bound.def)
            && let TyKind::Tuple(inputs) = bound.args[1].kind()
        {
            self.require_general_inputs(callable, inputs, false);
        }
    }

    pub fn require_general_inputs(&mut self, callable: &Ty, inputs: &[Ty], is_pointer: bool) {
        let Function { program, typed, .. } = *self.function;
        let has_inferred_input = |def, position| {
            typed.closures.get(&def).is_some_and(|closure| closure.inferred_inputs.contains(&position))
        };
        if mutarium_types::is_too_specific(program, callable, inputs, &has_inferred_input)
            && self.regions.too_specific.iter().all(|known| known.callable != *callable)
        {
            self.regions.too_specific.push(TooSpecific {
                callable: callable.clone(),
                point: self.point,
                is_pointer,
            });
        }
    }

    /// Records the lifetimes that a `for<…>` has introduced, which must not reach any variable before `first_inside`.
    pub fn note_lent(&mut self, environment: &Environment, first_inside: Variable) {
        for (region, &lifetime) in &environment.lifetimes {
            if let Region::Bound(_) = region {
                self.regions.lent.push(Lent { lifetime, first_inside });
            }
        }
    }

    /// Whether only types without borrows implement the trait.
    pub fn is_static_trait(&self, trait_def: DefId) -> bool {
        let Function { program, oracle, .. } = *self.function;
        let is_static =
            |(subject, region): &(Ty, Region)| *subject == Ty::param(0) && *region == Region::Static;
        let implied = oracle.supertraits(&TraitRef::new(trait_def, program.identity_args(trait_def)));
        implied.iter().any(|implied| program.bounds(implied.def).outlives.iter().any(is_static))
    }

    fn prove(&mut self, trait_def: DefId, args: &Node) {
        if args.parts[0].has_lifetimes
            && !self.function.program.bounds(trait_def).outlives.is_empty()
            && self.is_static_trait(trait_def)
        {
            self.outlive(&args.parts[0], STATIC);
        }
        if args.has_lifetimes {
            self.apply_where_clause(trait_def, args);
            self.apply_object_lifetimes(trait_def, args);
        }
        if args.has_lifetimes && args.parts.len() + args.lifetimes.len() > 1 {
            self.enter_impl(trait_def, args);
        }
    }

    /// Finds the impl for these arguments, and what its parameters stand for.
    fn enter_impl(&mut self, trait_def: DefId, args: &Node) -> Option<(DefId, Environment)> {
        let Function { program, oracle, .. } = *self.function;
        self.spend_fuel().then_some(())?;
        let erased: Vec<Ty> = args
            .parts
            .iter()
            .take(program.def(trait_def).generics.count())
            .map(|arg| arg.ty.clone())
            .collect();
        let (def, own_args) = oracle.select_impl(&TraitRef::new(trait_def, erased))?;
        let mut environment = Environment::new(own_args.iter().map(|arg| self.fresh(arg)).collect());
        let header = self.arguments(&program.signature(def).trait_ref()?.args, &mut environment);
        self.equate_arguments(&header, args);
        self.meet_bounds(def, &mut environment);
        Some((def, environment))
    }

    pub fn equate_arguments(&mut self, first: &Node, second: &Node) {
        first.parts.iter().zip(&second.parts).for_each(|(first, second)| self.equate(first, second));
        for (&first, &second) in first.lifetimes.iter().zip(&second.lifetimes) {
            self.relate_lifetimes(first, second, Variance::Invariant);
        }
    }

    /// An associated type, if its lifetimes can be traced to those of the arguments.
    pub fn project(&mut self, item: DefId, args: &Node) -> Option<Shape> {
        let program = self.function.program;
        let (trait_def, subject) = (program.parent(item), args.parts.first().filter(|_| args.has_lifetimes)?);
        match subject.ty.kind() {
            kind if trait_def == program.lang(Lang::FnOnce)
                && (subject.callee.is_some() && self.is_callable(&subject.ty)
                    || matches!(kind, TyKind::Closure(..) | TyKind::FnDef(..))) =>
            {
                self.spend_fuel().then_some(())?;
                self.invoke(subject, &args.parts.get(1)?.parts)
            }
            TyKind::Closure(def, _) if trait_def == program.lang(Lang::Future) => {
                self.call_closure(*def, subject, &[])
            }
            TyKind::Dyn(shape, _) => {
                let position = shape.bindings.iter().position(|&binding| binding == item)?;
                subject.parts.get(subject.parts.len().checked_sub(shape.bindings.len())? + position).cloned()
            }
            TyKind::Opaque(def, generic) => {
                let mut environment = Environment::new(match subject.parts.is_empty() {
                    true => generic.iter().map(|arg| self.fresh(arg)).collect(),
                    false => subject.parts.clone(),
                });
                environment
                    .lifetimes
                    .extend(self.captured_lifetimes(*def).into_iter().zip(subject.lifetimes.iter().copied()));
                self.apply_promise(*def, item, args, environment)
            }
            _ if let Some(stated) = self.apply_where_clause(item, args) => Some(stated),
            _ => {
                let (def, environment) = self.enter_impl(trait_def, args)?;
                let defined = program.def(def).item(&program.def(item).name)?;
                let inherited = &program.def(trait_def).generics;
                let types = environment
                    .types
                    .iter()
                    .chain(args.parts.iter().skip(inherited.count()))
                    .cloned()
                    .collect();
                let mut own = Environment::new(types);
                own.lifetimes = environment.lifetimes;
                let mut own = own.with_lifetimes(
                    defined,
                    args.lifetimes.get(inherited.lifetimes.len()..).unwrap_or_default(),
                );
                Some(self.instantiate(&program.signature(defined).ty(), &mut own))
            }
        }
    }
}
