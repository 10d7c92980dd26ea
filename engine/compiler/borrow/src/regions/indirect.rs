//! Carries lifetimes through calls of function pointers and `dyn Fn`s.
//!
//! Their erased types do not say whether the result borrows from an argument. So each call looks back along the
//! assignments, for the functions and written types that the callee came from. The callee's type is a supertype of
//! each of those sources, so whatever a source requires of the call, rustc requires too.
//!
//! A closure may capture its callee or take it as an argument. Then the code around it is read first, to hand down
//! where the callee came from.
//!
//! A `dyn Trait<'a>` counts as a callee too, since only its written type tells it from `dyn for<'a> Trait<'a>`.

use super::Inference;
use super::relate::Variance;
use super::types::{Environment, Node, Shape, lifetimes_among};
use mutarium_ir::{DefId, Ty, TyKind};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// How many assignments are followed back from one callee.
const MOST_SOURCES: usize = 100;

pub type CalleeId = usize;

/// A function pointer or `dyn Fn` at one place in one type.
#[derive(Default)]
pub struct Callee {
    origins: Vec<Rc<Origin>>,
    /// The callees that are assigned to this one.
    sources: Vec<CalleeId>,
}

pub enum Origin {
    /// A type in a signature, with what its free lifetimes stand for.
    Written(Ty, Environment),
    /// The function or closure that was coerced.
    Coerced(Shape),
}

/// An [`Origin`] without the lifetimes of the body in which it was found.
#[derive(PartialEq)]
pub enum HandedDown {
    Written(Ty, Vec<Ty>),
    Coerced(Ty),
}

/// For each closure, the origins of the callees in its captures and inputs, by their position there.
pub type Inheritance = FxHashMap<DefId, Vec<(usize, HandedDown)>>;

fn callees_in<'s>(shapes: impl Iterator<Item = &'s Shape>) -> Vec<CalleeId> {
    let mut callees = Vec::new();
    shapes.for_each(|shape| shape.for_each_node(&mut |node| callees.extend(node.callee)));
    callees
}

/// The inputs and the output of a function pointer or a `dyn Fn`.
fn signature(ty: &Ty) -> Option<(&[Ty], &Ty)> {
    match ty.kind() {
        TyKind::FnPtr(_, types) => types.split_last().map(|(output, inputs)| (inputs, output)),
        TyKind::Dyn(_, args) => match (args.first()?.kind(), args.get(1)?) {
            (TyKind::Tuple(inputs), output) => Some((inputs, output)),
            _ => None,
        },
        _ => None,
    }
}

impl Inference<'_, '_> {
    /// Whether it is a function pointer or a `dyn Fn`.
    pub fn is_callable(&self, ty: &Ty) -> bool {
        match ty.kind() {
            TyKind::Dyn(shape, _) => {
                shape.principal.is_some_and(|def| self.function.program.is_call_trait(def))
            }
            kind => matches!(kind, TyKind::FnPtr(..)),
        }
    }

    /// A new callee, if the erased type leaves out what a call needs of its borrows.
    pub fn new_callee(&mut self, ty: &Ty) -> Option<CalleeId> {
        let hides_lifetimes = match ty.kind() {
            _ if self.is_callable(ty) => ty.kind().children().any(|part| self.fresh(part).has_lifetimes),
            TyKind::Dyn(shape, _) => {
                !self.function.program.def(shape.principal?).generics.lifetimes.is_empty()
            }
            _ => false,
        };
        hides_lifetimes.then(|| {
            self.callees.push(Callee::default());
            self.callees.len() - 1
        })
    }

    pub fn add_origin(&mut self, shape: &Node, origin: impl FnOnce() -> Origin) {
        if let Some(callee) = shape.callee {
            self.callees[callee].origins.push(Rc::new(origin()));
        }
    }

    /// The two are one type, as it is written and as it is inferred.
    pub fn copy_origins(&mut self, written: &Node, found: &Node) {
        if let (Some(written), Some(found)) = (written.callee, found.callee) {
            let origins = self.callees[written].origins.clone();
            self.callees[found].origins.extend(origins);
        }
        if written.ty == found.ty {
            written
                .parts
                .iter()
                .zip(&found.parts)
                .for_each(|(written, found)| self.copy_origins(written, found));
        }
    }

    /// A closure is made or called with these captures and inputs.
    pub fn note_callees_given<'s>(&mut self, closure: DefId, shapes: impl Iterator<Item = &'s Shape>) {
        let callees = callees_in(shapes).into_iter().enumerate();
        self.given.extend(callees.map(|(position, callee)| (closure, position, callee)));
    }

    pub fn hand_down_callees(&self, inheritance: &mut Inheritance) {
        for &(closure, position, callee) in &self.given {
            let known = inheritance.entry(closure).or_default();
            for origin in self.origins(callee) {
                let origin = match &*origin {
                    Origin::Written(ty, environment) => {
                        HandedDown::Written(ty.clone(), environment.erased.clone())
                    }
                    Origin::Coerced(function) => HandedDown::Coerced(function.ty.clone()),
                };
                let origin = (position, origin);
                if known.len() < MOST_SOURCES && !known.contains(&origin) {
                    known.push(origin);
                }
            }
        }
    }

    /// Gives the callees among this closure's captures and inputs their origins.
    pub fn receive_callees(&mut self) {
        let arguments = &self.regions.locals.raw[1..=self.function.body.argument_count as usize];
        let callees = callees_in(arguments.iter());
        for (position, origin) in self.known.inheritance.get(&self.function.def).into_iter().flatten() {
            let origin = match origin {
                HandedDown::Written(ty, args) => Origin::Written(
                    ty.clone(),
                    Environment::new(args.iter().map(|arg| self.fresh(arg)).collect()),
                ),
                HandedDown::Coerced(function) => Origin::Coerced(self.fresh(function)),
            };
            if let Some(&callee) = callees.get(*position) {
                self.callees[callee].origins.push(Rc::new(origin));
            }
        }
    }

    /// Records that a value of type `from` is assigned to a place of type `to`.
    pub fn add_source(&mut self, from: &Node, to: &Node) {
        if let (Some(source), Some(target)) = (from.callee, to.callee) {
            self.link(source, target);
        }
    }

    /// Records that a function or closure is coerced to the type `to`.
    pub fn add_coerced(&mut self, function: &Shape, to: &Node) {
        if let Some(target) = to.callee {
            self.callees.push(Callee {
                origins: vec![Rc::new(Origin::Coerced(function.clone()))],
                sources: Vec::new(),
            });
            self.link(self.callees.len() - 1, target);
        }
    }

    fn link(&mut self, source: CalleeId, target: CalleeId) {
        self.callees[target].sources.push(source);
        if let Some(origin) = self.callees[target].origins.first().cloned()
            && let Origin::Written(ty, environment) = &*origin
            && self.is_callable(ty)
        {
            self.meet_written(source, ty, environment);
        }
    }

    /// Calls each closure behind the callee in the way that the written type allows, to find a closure that keeps a
    /// borrow which is only lent to it.
    fn meet_written(&mut self, callee: CalleeId, ty: &Ty, environment: &Environment) -> Option<()> {
        let (inputs, output) = signature(ty)?;
        for origin in self.origins(callee) {
            let Origin::Coerced(function) = &*origin else { continue };
            self.spend_fuel().then_some(())?;
            self.require_general_inputs(&function.ty, inputs, matches!(ty.kind(), TyKind::FnPtr(..)));
            let (mut environment, first_inside) = (environment.clone(), self.regions.variable_count());
            environment.forget_bound_lifetimes();
            let args = self.arguments(inputs, &mut environment);
            let expected = self.instantiate(output, &mut environment);
            self.note_lent(&environment, first_inside);
            self.invoke(function, &args.parts).inspect(|found| self.flow(found, &expected));
        }
        Some(())
    }

    /// The origins of the callee and of all that is assigned to it, nearest first.
    fn origins(&self, callee: CalleeId) -> Vec<Rc<Origin>> {
        let (mut callees, mut done, mut origins) = (vec![callee], 0, Vec::new());
        while let Some(&next) = callees.get(done) {
            done += 1;
            origins.extend_from_slice(&self.callees[next].origins);
            for &source in self.callees[next].sources.iter().take(MOST_SOURCES) {
                if callees.len() < MOST_SOURCES && !callees.contains(&source) {
                    callees.push(source);
                }
            }
        }
        origins
    }

    /// A `dyn` has its trait only for the lifetimes that are written in its type.
    pub fn apply_object_lifetimes(&mut self, trait_def: DefId, args: &Node) {
        for origin in args.parts[0].callee.map(|callee| self.origins(callee)).unwrap_or_default() {
            if let Origin::Written(ty, environment) = &*origin
                && let TyKind::Dyn(shape, written) = ty.kind()
                && shape.principal == Some(trait_def)
            {
                let mut environment = environment.clone();
                environment.forget_bound_lifetimes();
                for (region, &found) in lifetimes_among(written).zip(&args.lifetimes) {
                    let written = self.lifetime(region, &mut environment);
                    self.relate_lifetimes(written, found, Variance::Invariant);
                }
            }
        }
    }

    pub fn call_indirectly(&mut self, callee: &Node, args: &[Shape]) -> Option<Shape> {
        let origins = self.origins(callee.callee.filter(|_| self.is_callable(&callee.ty))?);
        let result = self.fresh(signature(&callee.ty)?.1);
        for origin in origins {
            let output = match &*origin {
                _ if !self.spend_fuel() => break,
                Origin::Written(ty, environment) => self.call_written(ty, environment.clone(), args),
                Origin::Coerced(function) => self.invoke(function, args),
            };
            output.inspect(|output| self.flow(output, &result));
        }
        Some(result)
    }

    fn call_written(&mut self, ty: &Ty, mut environment: Environment, args: &[Shape]) -> Option<Shape> {
        let (inputs, output) = signature(ty)?;
        environment.forget_bound_lifetimes();
        for (input, arg) in inputs.iter().zip(args) {
            let input = self.instantiate(input, &mut environment);
            self.flow(arg, &input);
        }
        Some(self.instantiate(output, &mut environment))
    }
}
