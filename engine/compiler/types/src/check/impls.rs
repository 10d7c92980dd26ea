//! An impl as a whole: its header, the items that its trait asks for, and the rules of `Copy` and `Drop`.

use super::coherence::header;
use super::{ItemCheck, explain, failure_of, requires_sized_self};
use crate::solve::{Failure, Solver, requirements, supertraits};
use mutarium_ir::hir::{self, ItemKind, TypeKind};
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::{flags, substitute_all, without_lifetimes};
use mutarium_ir::{DefId, DefKind, Diagnostic, Lang, Region, Span, Ty, TyKind};

impl ItemCheck<'_> {
    pub(super) fn check_impl(&mut self) {
        let ItemKind::Impl { trait_path, self_type } = &self.item.kind else { return };
        let program = self.program;
        let (signature, header) = (program.signature(self.def), header(program, self.def));
        if header.iter().any(|ty| ty.has(flags::ERROR))
            || (trait_path.is_some() && signature.trait_ref().is_none())
        {
            return;
        }
        self.check_type_shows_lifetimes(self_type);
        trait_path.iter().for_each(|path| self.check_lifetimes_are_shown(path));
        let is_sound = !self.item.span.is_written()
            || (self.check_header_settles_parameters(&header)
                && header.iter().all(|ty| self.check_type(ty, self_type.span)));
        self.check_unsafe_keyword(signature.trait_ref());
        let Some(trait_ref) = signature.trait_ref() else {
            return self.check_inherent_owner(&header[0], self.span());
        };
        if is_sound
            && self.check_may_implement(trait_ref)
            && self.check_not_orphan(trait_ref, self.span())
            && self.check_no_overlap(trait_ref)
        {
            let is_copy = trait_ref.def == program.lang(Lang::Copy);
            if is_copy && !matches!(header[0].kind(), TyKind::Adt(..) | TyKind::Projection(..)) {
                return self.error(
                    "E0206",
                    self_type.span,
                    "`Copy` can only be implemented for a struct or an enum",
                );
            }
            self.require(
                requirements(program, trait_ref.def, &substitute_all(&trait_ref.args, &[])),
                self_type.span,
            );
            if is_copy {
                self.check_copy(&header[0], self_type.span);
            } else if trait_ref.def == program.lang(Lang::Drop) {
                self.check_drop(&header[0], self_type.span);
            } else if !self.item.span.is_written()
                // A derived `Eq` has no method, so a field that lacks `Eq` would cause no error in a body.
                && program.def(trait_ref.def).name == "Eq"
                && let Some((failure, field)) = self.field_lacking(trait_ref.def, &header[0])
            {
                program.report(explain(program, self.def, &failure, field));
            }
        }
        self.check_complete(trait_ref);
    }

    /// An impl is `unsafe` exactly if its trait is.
    fn check_unsafe_keyword(&self, trait_ref: Option<&TraitRef>) {
        let program = self.program;
        let DefKind::Impl { is_unsafe, .. } = program.def(self.def).kind else { return };
        let implemented = trait_ref.map(|trait_ref| program.def(trait_ref.def));
        let is_needed =
            implemented.is_some_and(|it| matches!(it.kind, DefKind::Trait { is_unsafe: true, .. }));
        let (code, message) = match implemented {
            _ if is_unsafe == is_needed || self.def.is_std() => return,
            Some(it) if is_needed => {
                ("E0200", format!("the trait `{}` requires an `unsafe impl` declaration", it.name))
            }
            Some(it) => ("E0199", format!("implementing the trait `{}` is not unsafe", it.name)),
            None => ("E0197", "inherent impls cannot be unsafe".to_owned()),
        };
        self.error(code, self.span(), message);
    }

    /// Some impls only the compiler provides.
    fn check_may_implement(&self, trait_ref: &TraitRef) -> bool {
        let program = self.program;
        let is = |item| program.lang(item) == trait_ref.def;
        let is_own_object = match trait_ref.args[0].kind() {
            TyKind::Dyn(shape, _) => shape.principal.is_some_and(|principal| {
                let principal = TraitRef::new(principal, program.identity_args(principal));
                supertraits(program, &principal).iter().any(|implied| implied.def == trait_ref.def)
            }),
            _ => false,
        };
        let (code, reason) = if is(Lang::Sized) {
            ("E0322", "the compiler decides which types have it")
        } else if program.is_call_trait(trait_ref.def) {
            ("E0183", "only closures and functions have it")
        } else if is_own_object {
            ("E0371", "the `dyn` type has it already")
        } else {
            return true;
        };
        self.error(
            code,
            self.span(),
            format!("`{}` cannot be implemented here: {reason}", program.def(trait_ref.def).name),
        );
        false
    }

    fn check_complete(&mut self, trait_ref: &TraitRef) {
        let program = self.program;
        let mut missing = Vec::new();
        for (name, item) in program.def(trait_ref.def).items() {
            let is_provided = || match program.def(*item).kind {
                DefKind::Function(function) => function.has_body,
                DefKind::Const { has_value } => has_value,
                _ => false,
            };
            if program.def(self.def).item(name).is_some() || is_provided() {
                continue;
            }
            let sized = self.goal(Lang::Sized, &trait_ref.args[0]);
            let is_never_sized = matches!(
                trait_ref.args[0].kind(),
                TyKind::Str | TyKind::Slice(_) | TyKind::Dyn(..) | TyKind::Adt(..)
            ) && requires_sized_self(program, *item)
                && failure_of(self.solver(), &[sized]).is_some();
            if !is_never_sized {
                missing.push(format!("`{name}`"));
            }
        }
        if !missing.is_empty() {
            self.error(
                "E0046",
                self.span(),
                format!("not all trait items implemented, missing: {}", missing.join(", ")),
            );
        }
    }

    fn check_copy(&mut self, ty: &Ty, span: Span) {
        let program = self.program;
        let TyKind::Adt(adt, _) = *ty.kind() else { return };
        if let Some(destructor) = program.drop_impl(ty) {
            let message = "the trait `Copy` cannot be implemented for a type that has a destructor";
            let refused = Diagnostic::error("E0184", self.span_of_type(adt, span), message);
            return program.report(refused.label(program.def(destructor).span, "the destructor is here"));
        }
        if let Some((_, field)) = self.field_lacking(program.lang(Lang::Copy), ty) {
            let message = "the trait `Copy` cannot be implemented for this type";
            let refused = Diagnostic::error("E0204", self.span_of_type(adt, span), message);
            program.report(refused.label(field, "this field does not implement `Copy`"));
        }
    }

    /// The first field of a struct or enum that does not implement the trait: the reason, and the field's span.
    fn field_lacking(&mut self, trait_def: DefId, ty: &Ty) -> Option<(Failure, Span)> {
        let program = self.program;
        let TyKind::Adt(adt, args) = ty.kind() else { return None };
        let args = substitute_all(args, &[]);
        program.adt(*adt).variants.iter().find_map(|&variant| {
            let ItemKind::Variant { fields } = &program.hir.items.get(&variant)?.kind else { return None };
            program.signature(variant).inputs().iter().zip(fields).find_map(|(field, written)| {
                let goal = Predicate::Trait(TraitRef::new(trait_def, [field.substitute(&args)]));
                Some((failure_of(self.solver(), &[goal])?, written.span))
            })
        })
    }

    /// An impl's header must write out its lifetimes, if only as `'_`.
    fn check_lifetimes_are_shown(&self, path: &hir::Path) {
        if let hir::Resolution::Def(def) = path.resolution
            && !self.program.def(def).generics.lifetimes.is_empty()
            && path.args.lifetimes.is_empty()
        {
            let hidden = Diagnostic::error("E0726", path.span, "implicit elided lifetime not allowed here");
            self.program.report(hidden.help(format!("write `{}<'_>`", self.program.def(def).name)));
        }
        path.args.types.iter().for_each(|arg| self.check_type_shows_lifetimes(arg));
    }

    fn check_type_shows_lifetimes(&self, ty: &hir::Type) {
        match &ty.kind {
            TypeKind::Path(path) => self.check_lifetimes_are_shown(path),
            TypeKind::Ref(_, _, inner) | TypeKind::Slice(inner) | TypeKind::Array(inner, _) => {
                self.check_type_shows_lifetimes(inner)
            }
            TypeKind::Tuple(fields) => fields.iter().for_each(|field| self.check_type_shows_lifetimes(field)),
            _ => {}
        }
    }

    /// rustc blames a derive's faults on the name of its type.
    fn span_of_type(&self, adt: DefId, written: Span) -> Span {
        if self.item.span.is_written() { written } else { self.program.def(adt).span }
    }

    /// A destructor must apply to every value of its type.
    fn check_drop(&self, ty: &Ty, span: Span) {
        let program = self.program;
        let TyKind::Adt(adt, args) = ty.kind() else {
            return self.error("E0120", span, "`Drop` can only be implemented for a struct or an enum");
        };
        let is_general = |(index, arg): (usize, &Ty)| {
            matches!(arg.kind(), TyKind::Param(_) | TyKind::Lifetime(Region::Param { .. }))
                && !args[..index].contains(arg)
        };
        if !args.iter().enumerate().all(is_general) {
            return self.error(
                "E0366",
                self.span(),
                "a `Drop` impl cannot be for only some arguments of its type",
            );
        }
        let as_in_adt = |param: &Ty| {
            without_lifetimes(args)
                .iter()
                .position(|arg| arg == param)
                .map_or_else(Ty::error, |index| Ty::param(index as u32))
        };
        let renamed: Vec<Ty> = program.identity_args(self.def).iter().map(as_in_adt).collect();
        if !renamed.is_empty()
            && failure_of(&mut Solver::within(program, *adt), &requirements(program, self.def, &renamed))
                .is_some()
        {
            let stricter = Diagnostic::error(
                "E0367",
                self.span(),
                "a `Drop` impl cannot ask for more than its type does",
            );
            program.report(stricter.help("put the same bounds on the type"));
        }
    }
}
