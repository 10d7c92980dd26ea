//! Reports a closure that keeps or returns a borrow which is only lent to it for one call, or cannot take one.

use crate::function::Function;
use crate::lifetimes::{blame, is_return};
use crate::regions::{Regions, TooSpecific, Universal, Variable};
use mutarium_ir::hir::{self, TypeKind};
use mutarium_ir::mir::{Local, RETURN};

use mutarium_ir::typed::Closure;
use mutarium_ir::{DefId, Diagnostic, Region, Span, TyKind};
use rustc_hash::FxHashMap;

/// Says that one lifetime among a closure's captures, inputs and output must outlive another. The lifetimes are
/// numbered in that order, with `'static` before them all.
#[derive(Clone, Copy)]
pub struct Requirement {
    pub longer: usize,
    pub shorter: usize,
    /// Whether the shorter lifetime belongs to the output.
    pub is_returned: bool,
    pub span: Span,
}

pub type Summaries = FxHashMap<DefId, Vec<Requirement>>;

/// Whether it captures or takes a function pointer or a `dyn`.
pub fn may_call_indirectly(closure: &Closure) -> bool {
    let mut types = closure.ty.fields.iter().chain(closure.ty.inputs.iter());
    types.any(|ty| ty.any(&mut |part| matches!(part.kind(), TyKind::FnPtr(..) | TyKind::Dyn(..))))
}

pub fn summarise(function: &Function, regions: &Regions) -> Vec<Requirement> {
    let positions: FxHashMap<Variable, usize> = regions.interface.iter().copied().zip(0..).collect();
    let output = regions.locals[RETURN].variables();
    let mut requirements = Vec::new();
    for (longer, &variable) in regions.interface.iter().enumerate() {
        let reach = regions.reach(variable);
        for reached in &reach.variables[1..] {
            let Some(&shorter) = positions.get(reached) else { continue };
            let span = blame(function, reach.path_to(*reached))
                .map_or(function.body.span, |point| function.span(point));
            requirements.push(Requirement { longer, shorter, is_returned: output.contains(reached), span });
        }
    }
    requirements
}

/// The positions of the output's lifetimes that the borrow of the closure by its call must outlive.
pub fn lent_by_call(regions: &Regions) -> Vec<usize> {
    let call = regions.universals.iter().find(|(_, kind)| **kind == Universal::Call);
    let reached = call.map_or(Vec::new(), |(&call, _)| regions.reach(call).variables);
    let output = regions.locals[RETURN].variables();
    (0..output.len()).filter(|&position| reached.contains(&output[position])).collect()
}

/// In `let f = |x: &T| …`, the caller chooses the lifetime of `x` anew for each call, so nothing outside the closure
/// can name that lifetime.
pub fn check_annotated(function: &Function, def: DefId, regions: &Regions, requirements: &[Requirement]) {
    let captured = regions.locals[Local::new(1)].variables();
    let first_input = 1 + captured.iter().filter(|variable| regions.interface.contains(variable)).count();
    // The future of an `async` closure holds the arguments.
    let may_return = function.is(hir::ClosureFlavor::AsyncClosure);
    let mut leaks = requirements
        .iter()
        .filter(|needed| {
            needed.longer >= first_input
                && (needed.is_returned && !may_return || needed.shorter < first_input)
        })
        .peekable();
    if leaks.peek().is_none() || !function.syntax.named_closures.contains(&def) {
        return;
    }
    let written =
        function.program.hir.bodies[&function.typed.owner].exprs.iter().find_map(|expr| match &expr.kind {
            hir::ExprKind::Closure(closure) if closure.def == def => Some(&closure.params),
            _ => None,
        });
    let is_elided = |ty: &hir::Type| matches!(ty.kind, TypeKind::Ref(Region::Erased, ..));
    let lent: Vec<Variable> = written
        .into_iter()
        .flatten()
        .zip(&regions.locals.raw[2..])
        .filter(|((_, ty), _)| ty.as_ref().is_some_and(is_elided))
        .filter_map(|(_, shape)| shape.lifetimes.first().copied())
        .collect();
    if let Some(leak) = leaks.find(|needed| lent.contains(&regions.interface[needed.longer])) {
        function.program.report(describe(leak));
    }
}

/// A bound such as `F: Fn(&T) -> K` lends for a lifetime that nothing outside the call can name.
pub fn check_bounds(function: &Function, regions: &Regions) {
    for lent in &regions.lent {
        let reach = regions.reach(lent.lifetime);
        let Some(&outside) = reach.variables.iter().find(|&&variable| variable < lent.first_inside) else {
            continue;
        };
        if let Some(leak) = regions.applied_on(&reach, outside) {
            function.program.report(describe(leak));
        }
    }
}

pub fn check_generality(function: &Function, regions: &Regions) {
    for &TooSpecific { ref callable, point, is_pointer } in &regions.too_specific {
        let returning = || (0..function.point_count()).find(|&point| is_return(function, point));
        let Some(point) = Some(point).filter(|&point| point < function.point_count()).or_else(returning)
        else {
            continue;
        };
        let span = function.whole_span(point);
        let error = match is_pointer {
            true => {
                Diagnostic::error("E0308", span, "mismatched types: one type is more general than the other")
            }
            false => Diagnostic::unnumbered(span, "implementation of `Fn` is not general enough"),
        };
        let error = error.label(span, "this needs something that takes a reference of any lifetime");
        let innermost = std::iter::successors(Some(callable), |ty| match ty.kind() {
            TyKind::Closure(..) | TyKind::FnDef(..) => None,
            pointer => pointer.children().next(),
        });
        function.program.report(match innermost.last().map(|ty| ty.kind()) {
            Some(&TyKind::Closure(def, _)) => error
                .label(function.program.def(def).span, "this takes a reference of one lifetime only")
                .help("give the closure's parameter a type, as in `|text: &str|`"),
            _ => error.help(
                "the function takes one lifetime only; call it from a closure, as in `|x| function(x)`",
            ),
        });
    }
}

fn describe(leak: &Requirement) -> Diagnostic {
    if leak.is_returned {
        Diagnostic::unnumbered(leak.span, "lifetime may not live long enough")
            .label(leak.span, "this borrows from an argument that the closure only has for one call")
            .help("return a copy or a clone, or write a `fn`, whose result may borrow from its argument")
    } else {
        Diagnostic::error("E0521", leak.span, "borrowed data escapes outside of closure")
            .label(leak.span, "this keeps an argument that the closure only has for one call")
            .help("keep a copy or a clone instead")
    }
}
