//! Every generic parameter must be pinned down: by a type's fields, an alias's target or an impl's header.

use super::{ItemCheck, has_lifetime};
use mutarium_ir::signature::Predicate;
use mutarium_ir::ty::flags;
use mutarium_ir::{DefKind, Diagnostic, Region, Span, Ty, TyKind, hir};

/// Whether knowing `ty` determines the parameter. An associated type does not determine its arguments.
fn determines(ty: &Ty, param: u32) -> bool {
    match ty.kind() {
        TyKind::Param(index) => *index == param,
        TyKind::Projection(..) => false,
        kind => kind.children().any(|child| determines(child, param)),
    }
}

fn mentions(ty: &Ty, param: u32) -> bool {
    ty.has(flags::PARAM) && ty.any(&mut |part| *part.kind() == TyKind::Param(param))
}

impl ItemCheck<'_> {
    /// Adds the values of associated types whose arguments the known types settle, as in `I: Iterator<Item = T>`.
    /// `None` if one of those has errors.
    fn with_consequences(&self, mut known: Vec<Ty>, tells: fn(&Ty, u32) -> bool) -> Option<Vec<Ty>> {
        let count = self.program.def(self.def).generics.count() as u32;
        let clauses = &self.program.bounds(self.def).required;
        let mut open: Vec<_> = clauses
            .iter()
            .filter_map(|clause| match clause {
                Predicate::Projection { args, ty, .. } => Some((args, ty)),
                Predicate::Trait(_) => None,
            })
            .collect();
        let is_settled = |arg: &Ty, known: &[Ty]| {
            (0..count).all(|param| !mentions(arg, param) || known.iter().any(|ty| tells(ty, param)))
        };
        while let Some(index) =
            open.iter().position(|(args, _)| args.iter().all(|arg| is_settled(arg, &known)))
        {
            known.push(open.swap_remove(index).1.clone());
        }
        // A bound that could not be resolved is missing from the clauses, and might have settled a parameter.
        let mut bounds = self.item.predicates.iter().flat_map(|predicate| &predicate.bounds);
        let is_in_doubt = self.program.error_count() > 0
            && bounds.any(|bound| matches!(bound, hir::Bound::Trait(path) if !path.args.bindings.is_empty()));
        (!is_in_doubt && !known.iter().any(|ty| ty.has(flags::ERROR))).then_some(known)
    }

    /// The names and spans of the type and const parameters that no known type determines.
    fn loose_params(
        &self,
        known: &[Ty],
        tells: fn(&Ty, u32) -> bool,
        with_consts: bool,
    ) -> Vec<(&str, Span)> {
        let params = self.program.def(self.def).generics.params.iter().zip(&self.item.params).zip(0..);
        params
            .filter(|&((param, _), index)| {
                (with_consts || !param.is_const) && !known.iter().any(|ty| tells(ty, index))
            })
            .map(|((param, written), _)| (param.name.as_str(), written.span))
            .collect()
    }

    fn loose_lifetimes(&self, known: &[Ty]) -> Vec<(&str, Region)> {
        let declared = self.program.def(self.def).generics.lifetimes.iter().zip(0..);
        declared
            .map(|(name, index)| (name.as_str(), Region::Param { owner: self.def, index }))
            .filter(|&(_, lifetime)| !known.iter().any(|ty| has_lifetime(ty, |region| region == lifetime)))
            .collect()
    }

    pub(super) fn check_adt_uses_parameters(&self) {
        let program = self.program;
        let fields =
            program.adt(self.def).variants.iter().flat_map(|&variant| program.signature(variant).inputs());
        let Some(known) = self.with_consequences(fields.cloned().collect(), mentions) else { return };
        let mut unused = self.loose_params(&known, mentions, false);
        unused.extend(self.loose_lifetimes(&known).into_iter().map(|(name, _)| (name, self.span())));
        for (name, span) in unused {
            let never_used =
                Diagnostic::error("E0392", span, format!("the parameter `{name}` is never used"));
            program.report(never_used.help("remove it, or use it in a field such as a `PhantomData`"));
        }
    }

    pub(super) fn check_alias_uses_parameters(&self) {
        let target = self.program.signature(self.def).ty();
        if !target.has(flags::ERROR) && self.item.predicates.is_empty() {
            for (name, span) in self.loose_params(&[target], mentions, false) {
                self.error("E0091", span, format!("the type parameter `{name}` is never used"));
            }
        }
    }

    /// Whether the header settles every parameter, as trait solving relies on.
    pub(super) fn check_header_settles_parameters(&self, header: &[Ty]) -> bool {
        let program = self.program;
        let Some(known) = self.with_consequences(header.to_vec(), determines) else { return true };
        let mut loose = self.loose_params(&known, determines, true);
        // A lifetime that the header does not determine matters only if an associated type mentions it.
        let items = program.def(self.def).items().iter();
        let types = items.filter(|(_, item)| matches!(program.def(*item).kind, DefKind::AssocType));
        for (name, lifetime) in self.loose_lifetimes(&known) {
            if types
                .clone()
                .any(|(_, item)| has_lifetime(&program.signature(*item).ty(), |region| region == lifetime))
            {
                loose.push((name, self.span()));
            }
        }
        for (name, span) in &loose {
            self.error(
                "E0207",
                *span,
                format!("the parameter `{name}` is not constrained by the impl's trait, type or bounds"),
            );
        }
        loose.is_empty()
    }
}
