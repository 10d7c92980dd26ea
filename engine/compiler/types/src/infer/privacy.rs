//! A body may not hold a value of a private type, even if it never names that type.

use super::Inference;
use mutarium_ir::signature::Predicate;
use mutarium_ir::{DefId, Diagnostic, Program, Span, Ty, TyKind};
use rustc_hash::FxHashSet;

pub fn private_type(program: &Program, def: DefId, span: Span) -> Diagnostic {
    let kind = if program.is_trait(def) { "trait" } else { "type" };
    let def = program.def(def);
    let refused = Diagnostic::unnumbered(span, format!("{kind} `{}` is private", def.name));
    refused.label(def.span, "declared as private here").help("make it `pub`")
}

impl Inference<'_> {
    pub(super) fn check_type_privacy(&mut self) {
        let mut visible = FxHashSet::default();
        let mut private = |(ty, span)| Some((self.private_part(ty, &mut visible)?, span));
        // As in rustc, the value in `let pattern = value` is blamed rather than the pattern.
        let exprs = self.exprs.iter().map(|expr| (&expr.ty, expr.span)).filter_map(&mut private);
        let first = exprs.min_by_key(|(_, span)| span.start).or_else(|| {
            self.patterns.iter().map(|pattern| (&pattern.ty, pattern.span)).find_map(&mut private)
        });
        if let Some((def, span)) = first {
            self.report(private_type(self.program, def, span));
        }
    }

    /// A struct, enum or trait in the type that this body cannot see. `visible` holds the types known to have none.
    fn private_part(&self, ty: &Ty, visible: &mut FxHashSet<Ty>) -> Option<DefId> {
        let program = self.program;
        // The type counts as visible while it is searched, since the bounds of an `impl PartialEq` lead back to it.
        if ty.is_scalar() || !visible.insert(ty.clone()) {
            return None;
        }
        let is_private =
            |def: &DefId| !def.is_std() && !program.is_visible(program.def(*def).visibility, self.owner);
        let mut inside = |ty: &Ty| self.private_part(ty, visible);
        let own = match ty.kind() {
            TyKind::Adt(def, _) => Some(*def).filter(is_private),
            TyKind::Dyn(shape, _) => shape.principal.filter(is_private),
            TyKind::FnDef(def, _) if !def.is_std() => {
                let signature = program.signature(*def);
                signature.inputs().iter().chain([&signature.ty()]).find_map(&mut inside)
            }
            // What it hides may be private, but not what it promises.
            TyKind::Opaque(def, _) if !def.is_std() => {
                program.bounds(*def).promised.iter().find_map(|bound| match bound {
                    Predicate::Trait(bound) => Some(bound.def)
                        .filter(is_private)
                        .or_else(|| bound.args[1..].iter().find_map(&mut inside)),
                    Predicate::Projection { ty, .. } => inside(ty),
                })
            }
            _ => None,
        };
        let found = own.or_else(|| ty.kind().children().find_map(inside));
        if found.is_some() {
            visible.remove(ty);
        }
        found
    }
}
