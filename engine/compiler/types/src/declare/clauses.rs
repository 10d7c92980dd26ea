//! Converts written bounds into predicates, and into `dyn` types.

use super::associated::trait_family;
use super::paths::Omitted;
use super::{Converter, lifetimes};
use mutarium_ir::hir::{self, Bound, Resolution, TypeKind};
use mutarium_ir::signature::Predicate;
use mutarium_ir::ty::{DynShape, without_lifetimes};
use mutarium_ir::{DefId, DefKind, Diagnostic, Name, Region, Span, Ty, TyKind};
use std::rc::Rc;

/// The bounds that an item writes on one parameter.
pub fn written_bounds(item: &hir::Item, param: u32) -> impl Iterator<Item = &Bound> {
    let is_param = move |ty: &hir::Type| matches!(&ty.kind, TypeKind::Path(hir::Path { resolution: Resolution::Param(index), .. }) if *index == param);
    item.predicates
        .iter()
        .filter(move |predicate| is_param(&predicate.subject))
        .flat_map(|predicate| &predicate.bounds)
}

impl Converter<'_, '_> {
    pub(super) fn clauses(
        &mut self,
        subject: &Ty,
        bounds: &[Bound],
        clauses: &mut Vec<Predicate>,
        outlives: &mut Vec<(Ty, Region)>,
    ) {
        for bound in bounds {
            match bound {
                Bound::MaybeSized => {}
                Bound::Lifetime(region) => {
                    outlives.push((subject.clone(), self.region(*region, self.program.def(self.owner).span)))
                }
                Bound::Trait(path) => self.trait_clauses(subject, path, clauses, outlives),
            }
        }
    }

    fn trait_clauses(
        &mut self,
        subject: &Ty,
        path: &hir::Path,
        clauses: &mut Vec<Predicate>,
        outlives: &mut Vec<(Ty, Region)>,
    ) {
        let bound_before = self.bound_count;
        let Some(trait_ref) = self.trait_ref(path, subject) else { return };
        clauses.push(Predicate::Trait(trait_ref.clone()));
        for binding in &path.args.bindings {
            let Some((item, owner)) = self.associated_type(&trait_ref, &binding.name) else {
                let owner = &self.program.def(trait_ref.def).name;
                self.error(
                    "E0220",
                    binding.span,
                    format!("associated type `{}` not found for `{owner}`", binding.name),
                );
                continue;
            };
            let args =
                self.args(item, owner.args.to_vec(), &binding.args, Omitted::Default, binding.span).into();
            let ty = match path.args.types.first().map(|inputs| &inputs.kind) {
                Some(TypeKind::Tuple(inputs)) if path.args.is_sugar => {
                    // The output's lifetimes are those of the inputs, so they are numbered alike once more.
                    self.bound_count = bound_before;
                    self.higher_ranked(inputs, binding.ty.as_ref()).1
                }
                _ => binding.ty.as_ref().map(|ty| self.ty(ty)),
            };
            match ty {
                Some(ty) => clauses.push(Predicate::Projection { item, args, ty }),
                None => {
                    self.clauses(&Ty::new(TyKind::Projection(item, args)), &binding.bounds, clauses, outlives)
                }
            }
        }
    }

    /// `region` is how long the object lives if its bounds do not say.
    pub(super) fn dyn_type(&mut self, bounds: &[Bound], region: Region, span: Span) -> Ty {
        let program = self.program;
        let (mut clauses, mut outlives) = (Vec::new(), Vec::new());
        // No bound that a `dyn` may have mentions `Self`, so any type can stand in for `Self`.
        self.clauses(&Ty::never(), bounds, &mut clauses, &mut outlives);
        let (mut principal, mut markers, mut bindings) = (None, Vec::new(), Vec::<(DefId, Ty)>::new());
        for clause in clauses {
            match clause {
                Predicate::Projection { item, ty, .. } => bindings.push((item, ty)),
                Predicate::Trait(bound)
                    if matches!(program.def(bound.def).kind, DefKind::Trait { is_auto: true, .. }) =>
                {
                    markers.push(bound.def)
                }
                Predicate::Trait(bound) if principal.is_none() => principal = Some(bound),
                Predicate::Trait(_) => {
                    let message = "a `dyn` can have only one trait, apart from auto traits such as `Send`";
                    let help = "declare a trait that has both as supertraits, and use that";
                    program.report(Diagnostic::error("E0225", span, message).help(help));
                    return Ty::error();
                }
            }
        }
        if principal.is_none() && markers.is_empty() {
            return Ty::error();
        }
        if let Some(principal) = &principal
            && let Some(name) = self.unspecified_type(principal.def, &bindings)
        {
            let message = format!("the value of the associated type `{name}` must be specified");
            let help = format!("write `{}<{name} = …>`", program.def(principal.def).name);
            program.report(Diagnostic::error("E0191", span, message).help(help));
            return Ty::error();
        }
        markers.sort();
        markers.dedup();
        bindings.sort_by_key(|(item, _)| *item);
        let own = principal.as_ref().map_or(&[][..], |principal| &principal.args[1..]);
        let (types, own_lifetimes) = own.split_at(without_lifetimes(own).len());
        let object_lifetime = lifetimes::as_arg(outlives.first().map_or(region, |&(_, region)| region));
        let args = types
            .iter()
            .chain(bindings.iter().map(|(_, ty)| ty))
            .chain(own_lifetimes)
            .cloned()
            .chain([object_lifetime])
            .collect();
        let bindings = bindings.into_iter().map(|(item, _)| item).collect();
        Ty::new(TyKind::Dyn(
            Rc::new(DynShape { principal: principal.map(|principal| principal.def), bindings, markers }),
            args,
        ))
    }

    /// An associated type that neither the object nor a bound on a supertrait fixes.
    fn unspecified_type(&self, principal: DefId, bindings: &[(DefId, Ty)]) -> Option<&str> {
        let program = self.program;
        let family = trait_family(program, principal);
        let is_fixed_by = |member: DefId, name: &str| {
            match program.hir.items.get(&member) {
            Some(item) => written_bounds(item, 0).any(|bound| matches!(bound, Bound::Trait(path) if path.args.bindings.iter().any(|binding| binding.name == name))),
            None => program.bounds(member).required.iter().any(|clause| matches!(clause, Predicate::Projection { item, .. } if program.def(*item).name == name)),
        }
        };
        let is_open = |(name, item): &&(Name, DefId)| {
            matches!(program.def(*item).kind, DefKind::AssocType)
                && bindings.iter().all(|(bound, _)| bound != item)
                && program.hir.items.get(item).is_none_or(|item| item.predicates.is_empty())
                && !family.iter().any(|&member| is_fixed_by(member, name))
        };
        family
            .iter()
            .flat_map(|&member| program.def(member).items())
            .find(is_open)
            .map(|(name, _)| name.as_str())
    }
}
