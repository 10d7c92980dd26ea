//! Carries lifetimes through calls of function pointers and `dyn Fn`s.
//!
//! Their erased types do not say whether the result borrows from an argument. So each call looks back along the
//! assignments, for the functions and written types that the callee came from. The callee's type is a supertype of
//! each of those sources, so whatever a source requires of the call, rustc requires too.

use super::Inference;
use super::types::{Environment, Node, Shape};
use mutarium_ir::{Ty, TyKind};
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

/// The inputs and the output of a function pointer or a `dyn Fn`.
fn signature(ty: &Ty) -> Option<(&[Ty], &Ty)> {
    match ty.kind() {
        TyKind::FnPtr(types) => types.split_last().map(|(output, inputs)| (inputs, output)),
        TyKind::Dyn(_, args) => match (args.first()?.kind(), args.get(1)?) {
            (TyKind::Tuple(inputs), output) => Some((inputs, output)),
            _ => None,
        },
        _ => None,
    }
}

impl Inference<'_, '_> {
    /// `None` unless the type is a function pointer or a `dyn Fn` whose calls pass or return a borrow.
    pub fn new_callee(&mut self, ty: &Ty) -> Option<CalleeId> {
        let program = self.function.program;
        let is_callable = match ty.kind() {
            TyKind::Dyn(shape, _) => program.is_call_trait(shape.principal?),
            kind => matches!(kind, TyKind::FnPtr(_)),
        };
        (is_callable && ty.kind().children().any(|part| self.fresh(part).has_lifetimes)).then(|| {
            self.callees.push(Callee::default());
            self.callees.len() - 1
        })
    }

    pub fn add_origin(&mut self, shape: &Node, origin: impl FnOnce() -> Origin) {
        if let Some(callee) = shape.callee {
            self.callees[callee].origins.push(Rc::new(origin()));
        }
    }

    /// Records that a value of type `from` is assigned to a place of type `to`.
    pub fn add_source(&mut self, from: &Node, to: &Node) {
        let (Some(source), Some(target)) = (from.callee, to.callee) else { return };
        self.callees[target].sources.push(source);
        if let Some(origin) = self.callees[target].origins.first().cloned()
            && let Origin::Written(ty, environment) = &*origin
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

    pub fn call_indirectly(&mut self, callee: &Node, args: &[Shape]) -> Option<Shape> {
        let origins = self.origins(callee.callee?);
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
