//! Notes the fields and the associated items that could stand at an editor's cursor.

use super::Inference;
use super::errors::with_slice;
use super::lookup::{Fit, Member};
use crate::solve::VariableKind;
use mutarium_ir::cursor::{Meaning, Offer};
use mutarium_ir::impls::{ImplGroup, TypeKey};
use mutarium_ir::{DefId, DefKind, FloatTy, IntTy, Name, Span, Ty, TyKind};

impl Inference<'_> {
    pub(super) fn offer_fields(&mut self, chain: &[Ty], span: Span) {
        let program = self.program;
        for ty in chain {
            let mut fields: Vec<(Name, Ty)> = Vec::new();
            match self.solver.resolve(ty).kind() {
                TyKind::Tuple(types) => {
                    fields.extend((0..).map(|index: u32| index.to_string().into()).zip(types.iter().cloned()))
                }
                TyKind::Adt(def, args) if !program.adt(*def).is_enum => {
                    let variant = program.adt(*def).variants[0];
                    for (index, field) in program.variant(variant).fields.iter().enumerate() {
                        if self.can_see(field.visibility, span) {
                            fields.push((field.name.clone(), self.field_type(variant, index, args, span)));
                        }
                    }
                }
                _ => {}
            }
            let offer =
                |(name, ty): (Name, Ty)| Offer { name, meaning: Meaning::Field(self.solver.resolve(&ty)) };
            program.offers.borrow_mut().extend(fields.into_iter().map(offer));
        }
    }

    /// Inherent items come before those of traits, as they do for a call.
    pub(super) fn offer_members(&mut self, chain: &[Ty], span: Span, are_methods: bool) {
        let program = self.program;
        let types: Vec<Ty> = with_slice(chain).iter().map(|ty| self.with_number_fallback(ty)).collect();
        let mut owners: Vec<(DefId, &Ty)> = Vec::new();
        for ty in &types {
            let impls = TypeKey::of(ty).into_iter().flat_map(|key| program.impls(ImplGroup::Inherent(key)));
            owners.extend(
                impls.map(|entry| entry.def).chain(self.traits_promised_by(ty)).map(|owner| (owner, ty)),
            );
        }
        // The traits that a block imports are not known here, so all that are imported anywhere in the body count.
        let is_near = |scope: DefId| {
            scope == self.nearest_scope() || program.ancestors(scope).any(|it| it == self.owner)
        };
        let mut traits: Vec<DefId> = program
            .hir
            .traits_in_scope
            .iter()
            .filter(|(scope, _)| is_near(**scope))
            .flat_map(|(_, traits)| traits.to_vec())
            .collect();
        traits.sort();
        traits.dedup();
        owners.extend(types.iter().flat_map(|ty| traits.iter().map(move |&owner| (owner, ty))));

        for (owner, ty) in owners {
            let items = program.def(owner).items();
            // All items of one impl or trait apply to the same types.
            if !items
                .first()
                .is_some_and(|&(_, item)| Member::of_trait(item).applies(&mut self.solver, Fit::Owner(ty)))
            {
                continue;
            }
            for (name, item) in items {
                let def = program.def(*item);
                let is_method = matches!(def.kind, DefKind::Function(function) if function.has_self);
                if (is_method || !are_methods) && self.can_see(def.visibility, span) {
                    program
                        .offers
                        .borrow_mut()
                        .push(Offer { name: name.clone(), meaning: Meaning::Def(*item) });
                }
            }
        }
        if let (false, TyKind::Adt(def, _)) = (are_methods, types[0].kind())
            && program.adt(*def).is_enum
        {
            let offer = |&variant: &DefId| Offer {
                name: program.def(variant).name.clone(),
                meaning: Meaning::Def(variant),
            };
            program.offers.borrow_mut().extend(program.adt(*def).variants.iter().map(offer));
        }
    }

    fn with_number_fallback(&self, ty: &Ty) -> Ty {
        match self.solver.variable_kind(ty) {
            Some(VariableKind::Integer) => Ty::int(IntTy::I32),
            Some(VariableKind::Float) => Ty::new(TyKind::Float(FloatTy::F64)),
            Some(VariableKind::General) | None => self.solver.resolve(ty),
        }
    }
}
