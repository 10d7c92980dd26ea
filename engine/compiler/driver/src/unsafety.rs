//! What depends on how values lie in memory: whether a program can see or damage them, and the sizes in a `transmute`.

use mutarium_ir::ty::flags;
use mutarium_ir::typed::ExprKind;
use mutarium_ir::{Diagnostic, Lang, Program, TyKind};

/// Whether any code outside `std` has a raw pointer or a union, or names an unsafe function.
pub fn is_used(program: &Program) -> bool {
    program.images().any(|library| library.uses_unsafe())
        || program.has_global_allocator()
        || program.sound_bodies().flat_map(|body| &body.exprs).any(|expr| program.is_unsafe_type(&expr.ty))
}

pub fn check_transmutes(program: &Program) {
    let transmute = program.lang(Lang::Transmute);
    for body in program.sound_bodies().filter(|body| !program.is_trusted(body.owner)) {
        for expr in &body.exprs {
            let (ExprKind::Function, TyKind::FnDef(def, types)) = (&expr.kind, expr.ty.kind()) else {
                continue;
            };
            if *def != transmute || types[0] == types[1] {
                continue;
            }
            let sizes = [0, 1].map(|side| match program.measure(&types[side]) {
                Some(measures) => Some(Some(measures.size)),
                None => types[side].has(flags::PARAM).then_some(None),
            });
            let [Some(from), Some(to)] = sizes else { continue };
            if from.is_none() || from != to {
                let describe = |side: usize, size: Option<u32>| {
                    let size =
                        size.map_or("no fixed size".into(), |bytes| format!("{} bits", 8 * u64::from(bytes)));
                    format!("`{}` has {size}", program.show(body.owner).ty(&types[side]))
                };
                let message = "cannot transmute between types of different sizes, or dependently-sized types";
                let help = format!("{}, and {}", describe(0, from), describe(1, to));
                program.blaming(body.owner, || {
                    program.report(Diagnostic::error("E0512", expr.span, message).help(help))
                });
            }
        }
    }
}
