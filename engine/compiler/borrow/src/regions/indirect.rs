//! Carries lifetimes through calls of function pointers and `dyn Fn`s.
//!
//! Their erased types do not say whether the result borrows from an argument, so each call looks back along the
//! assignments for the functions and written types that its callee came from. The callee's type is a supertype
//! of each of those, so what they need of a call, rustc needs too.

use super::Inference;
use super::types::{Environment, Node, Shape};
use mutarium_ir::{Ty, TyKind};
use std::rc::Rc;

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
    /// Nothing unless the type is one of the two, and a call of it passes or returns a borrow.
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

    pub fn add_source(&mut self, from: &Node, to: &Node) {
        if let (Some(from), Some(to)) = (from.callee, to.callee) {
            self.callees[to].sources.push(from);
        }
    }

    pub fn call_indirectly(&mut self, callee: &Node, args: &[Shape]) -> Option<Shape> {
        let (mut found, mut done) = (vec![callee.callee?], 0);
        let result = self.fresh(signature(&callee.ty)?.1);
        while let Some(&next) = found.get(done) {
            done += 1;
            for index in 0..self.callees[next].origins.len() {
                if !self.spend_fuel() {
                    return Some(result);
                }
                let output = match &*self.callees[next].origins[index].clone() {
                    Origin::Written(ty, environment) => self.call_written(ty, environment.clone(), args),
                    Origin::Coerced(function) => self.invoke(function, args),
                };
                output.inspect(|output| self.flow(output, &result));
            }
            for &source in &self.callees[next].sources {
                if found.len() < super::traits::FUEL as usize && !found.contains(&source) {
                    found.push(source);
                }
            }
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
