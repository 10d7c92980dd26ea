//! Writes what a definition takes and gives.

use mutarium_ir::def::Shape;
use mutarium_ir::{DefId, DefKind, Mutability, Program, Sources, Ty, TyKind};

/// A longer declaration is cut short.
const MOST_LINES: usize = 16;

/// What follows the name in its declaration, such as `(&self, usize) -> bool`. An image has no names of parameters.
pub fn after_name(program: &Program, def: DefId) -> String {
    let show = |ty: &Ty| program.show(def).ty(ty);
    let inputs = || program.signature(def).inputs().iter().map(show).collect::<Vec<_>>();
    match &program.def(def).kind {
        DefKind::Function(function) => {
            let mut inputs = inputs();
            if function.has_self {
                inputs[0] = match program.signature(def).inputs()[0].kind() {
                    TyKind::Ref(_, Mutability::Shared, _) => "&self",
                    TyKind::Ref(_, Mutability::Mutable, _) => "&mut self",
                    _ => "self",
                }
                .into();
            }
            let output = Some(program.written_output(def)).filter(|output| *output != Ty::unit());
            format!(
                "({}){}",
                inputs.join(", "),
                output.map(|output| format!(" -> {}", show(&output))).unwrap_or_default()
            )
        }
        DefKind::Variant(variant) if variant.shape == Shape::Tuple => format!("({})", inputs().join(", ")),
        DefKind::Const { .. } | DefKind::Static { .. } => format!(": {}", show(&program.signature(def).ty())),
        _ => String::new(),
    }
}

/// As it was written, without a function's body. For a definition of a library, as far as its image tells.
pub fn declaration(program: &Program, sources: &Sources, def: DefId) -> String {
    let definition = program.def(def);
    let item = program.hir.items.get(&def).map(|item| item.span).filter(|span| span.is_written());
    if let Some(mut span) = item.filter(|_| !matches!(definition.kind, DefKind::Variant(_))) {
        if let (DefKind::Function(_), Some(body)) = (&definition.kind, program.hir.bodies.get(&def)) {
            span.end = body.exprs[body.value].span.start.clamp(span.start, span.end);
        }
        let lines: Vec<&str> = sources.text(span).trim_end().lines().collect();
        let cut = if lines.len() > MOST_LINES { "\n…" } else { "" };
        return lines[..lines.len().min(MOST_LINES)].join("\n") + cut;
    }
    let keyword = match &definition.kind {
        DefKind::Function(_) => "fn ",
        DefKind::Const { .. } => "const ",
        DefKind::Static { .. } => "static ",
        DefKind::Adt(adt) if adt.is_enum => "enum ",
        DefKind::Adt(_) => "struct ",
        DefKind::Trait { .. } => "trait ",
        DefKind::Module(_) => "mod ",
        _ => "",
    };
    let owner = definition.parent.and_then(|parent| match &program.def(parent).kind {
        DefKind::Impl { .. } => Some(program.show(parent).ty(&program.signature(parent).ty())),
        DefKind::Trait { .. } => Some(program.def(parent).name.to_string()),
        DefKind::Adt(adt) if adt.is_enum => Some(program.def(parent).name.to_string()),
        _ => None,
    });
    let owner = owner.map(|owner| owner + "::").unwrap_or_default();
    format!("{keyword}{owner}{}{}", definition.name, after_name(program, def))
}
