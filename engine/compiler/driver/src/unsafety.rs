//! Decides whether a program can see how its values lie in memory, or can damage them.

use mutarium_ir::typed::Expr;
use mutarium_ir::{DefKind, Lang, Program, TyKind};

/// Whether any code outside `std` has a raw pointer or a union, or names an unsafe function.
pub fn is_used(program: &Program) -> bool {
    let non_null = program.lang(Lang::NonNull);
    let is_unsafe = |expr: &Expr| match expr.ty.kind() {
        TyKind::Ptr(..) => true,
        TyKind::Adt(def, _) => *def == non_null || !def.is_std() && program.adt(*def).is_union,
        TyKind::FnDef(def, _) => {
            matches!(&program.def(*def).kind, DefKind::Function(function) if function.header.is_unsafe)
        }
        _ => false,
    };
    program.images().any(|library| library.uses_unsafe())
        || program.crate_ids().any(|id| program.global_allocator(id).is_some())
        || program.sound_bodies().flat_map(|body| &body.exprs).any(is_unsafe)
}
