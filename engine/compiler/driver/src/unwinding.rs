//! Decides whether a program needs its panics to unwind.

use mutarium_ir::impls::ImplGroup;
use mutarium_ir::typed::{Expr, ExprKind};
use mutarium_ir::{DefKind, Lang, Program, TyKind};

/// Whether any code outside `std` could run, or anything be printed, between a panic and the end of its test.
pub fn is_observed(program: &Program) -> bool {
    let is_observer = |expr: &Expr| match (&expr.kind, expr.ty.kind()) {
        (ExprKind::Function, TyKind::FnDef(def, _)) => {
            matches!(&program.def(*def).kind, DefKind::Function(function) if function.observes_unwinding)
        }
        _ => false,
    };
    program.impls.contains_key(&ImplGroup::OfTrait(program.lang(Lang::Drop)))
        || program.images().any(|library| library.observes_unwinding())
        || program.sound_bodies().any(|body| program.stops_unwinding(body.owner))
        || program.sound_bodies().flat_map(|body| &body.exprs).any(is_observer)
}
