//! Expressions that build tuples, arrays, structs and variants.

use super::coerce::Branches;
use super::{Expect, Inference};
use mutarium_ir::hir::{self, NamedField};
use mutarium_ir::typed::{ExprId, ExprKind};
use mutarium_ir::{DefId, Diagnostic, Lang, Span, Ty, TyKind};

impl Inference<'_> {
    pub(super) fn check_tuple(&mut self, written: &[hir::ExprId], span: Span, expect: Expect) -> ExprId {
        let target = expect.target().map(|ty| self.refined(ty));
        let expected = match target.as_ref().map(Ty::kind) {
            Some(TyKind::Tuple(fields)) if fields.len() == written.len() => &fields[..],
            _ => &[],
        };
        let mut fields = Vec::new();
        for (position, &field) in written.iter().enumerate() {
            fields.push(match expected.get(position) {
                Some(ty) => self.check_coerced(field, ty),
                None => self.check(field, Expect::Nothing),
            });
        }
        let ty = Ty::tuple(fields.iter().map(|&field| self.ty(field)).collect::<Vec<_>>());
        self.add(ExprKind::Tuple(fields), ty, span)
    }

    fn expected_element(&mut self, expect: Expect) -> Option<Ty> {
        match self.refined(expect.guide()?).kind() {
            TyKind::Array(element, _) | TyKind::Slice(element) => Some(element.clone()),
            _ => None,
        }
    }

    pub(super) fn check_array(&mut self, written: &[hir::ExprId], span: Span, expect: Expect) -> ExprId {
        // An expected type that is only a variable must stay free, in case later elements widen the first one's.
        let expected = self.expected_element(expect);
        let known = expected.clone().filter(|ty| !self.is_still_unknown(ty));
        let mut elements = Branches::new(known.unwrap_or_else(|| self.solver.fresh()), "mismatched types");
        let guide = elements.ty.clone();
        for &element in written {
            let is_closure = matches!(self.hir.exprs[element].kind, hir::ExprKind::Closure(_));
            let guide = expected.as_ref().filter(|_| is_closure).unwrap_or(&guide);
            let element = self.check(element, Expect::Type(guide));
            self.join(&mut elements, element);
        }
        let ty = Ty::new(TyKind::Array(elements.ty, Ty::new(TyKind::Const(written.len() as u64))));
        self.add(ExprKind::Array(elements.exprs), ty, span)
    }

    pub(super) fn check_repeat(
        &mut self,
        value: hir::ExprId,
        count: &hir::Type,
        span: Span,
        expect: Expect,
    ) -> ExprId {
        let count = self.converter().constant(count, &Ty::usize());
        let element = self.expected_element(expect).unwrap_or_else(|| self.solver.fresh());
        let value = self.check_coerced(value, &element);
        let is_constant = matches!(self.exprs[value].kind, ExprKind::Const(..) | ExprKind::ConstBlock(_));
        if !is_constant && !matches!(count.kind(), TyKind::Const(0 | 1)) {
            self.require_lang(Lang::Copy, [element.clone()], self.exprs[value].span);
        }
        self.add(ExprKind::Repeat(value), Ty::new(TyKind::Array(element, count)), span)
    }

    /// Whether the variant is `#[non_exhaustive]` and belongs to another crate.
    pub(super) fn may_gain_fields(&self, variant: DefId, span: Span) -> bool {
        let home = mutarium_ir::def::Visibility::Within(variant.krate().root());
        self.program.variant(variant).non_exhaustive && !self.can_see(home, span)
    }

    pub(super) fn check_struct(
        &mut self,
        path: &hir::Path,
        written: &[NamedField<hir::ExprId>],
        base: Option<hir::ExprId>,
        span: Span,
        expect: Expect,
    ) -> ExprId {
        let program = self.program;
        let Some((variant, args)) = self.resolve_variant(path) else {
            return self.check_in_vain(written.iter().map(|field| field.value).chain(base), span);
        };
        if self.may_gain_fields(variant, path.span) {
            let message = "only its own crate can create a value that is marked `#[non_exhaustive]`";
            self.report(Diagnostic::error("E0639", span, message));
        }
        let is_enum = program.adt(program.parent(variant)).is_enum;
        let ty = Ty::new(TyKind::Adt(program.parent(variant), args.clone()));
        if let Some(target) = expect.target().filter(|target| !self.is_still_unknown(target)) {
            self.solver.unify(&ty, target);
        }
        let mut given = vec![false; program.variant(variant).fields.len()];
        let mut fields = Vec::new();
        for field in written {
            match self.named_field(
                variant,
                field,
                &mut given,
                [if is_enum { "E0559" } else { "E0560" }, "E0062"],
            ) {
                Some(index) => {
                    let ty = self.field_type(variant, index, &args, field.name_span);
                    fields.push((index as u32, self.check_coerced(field.value, &ty)));
                }
                None => drop(self.check_in_vain([field.value], span)),
            }
        }
        let base = base.map(|base| self.check(base, Expect::Type(&ty)));
        let is_union = program.adt(program.parent(variant)).is_union;
        match base {
            None if is_union && written.len() == 1 => {}
            _ if is_union => drop(self.report(Diagnostic::error(
                "E0784",
                path.span,
                "union expressions should have exactly one field",
            ))),
            Some(base) if is_enum => drop(self.report(Diagnostic::error(
                "E0436",
                self.exprs[base].span,
                "`..` can fill in the remaining fields of a struct, but not those of an enum's variant",
            ))),
            Some(base) => {
                self.require_same(&ty, &self.ty(base), self.exprs[base].span);
                for index in (0..given.len()).filter(|&index| !given[index]) {
                    self.require_visible_field(variant, index, self.exprs[base].span);
                }
            }
            None if fields.len() == written.len() => {
                if let Some(missing) = self.missing_fields(variant, &given) {
                    let message =
                        format!("missing {missing} in initializer of `{}`", program.def(variant).name);
                    self.report(
                        Diagnostic::error("E0063", path.span, message)
                            .label(path.span, format!("missing {missing}")),
                    );
                }
            }
            None => {}
        }
        self.add(ExprKind::Adt { variant, fields, base }, ty, span)
    }

    /// The number of a field named in an expression or pattern. `codes` are the error codes for an unknown and a
    /// repeated field.
    pub(super) fn named_field<T>(
        &mut self,
        variant: DefId,
        field: &NamedField<T>,
        given: &mut [bool],
        codes: [&'static str; 2],
    ) -> Option<usize> {
        let (declared, name) = (&self.program.variant(variant).fields, &field.name);
        let Some(index) = declared.iter().position(|declared| declared.name == *name) else {
            let unknown = Diagnostic::error(
                codes[0],
                field.name_span,
                format!("`{}` has no field named `{name}`", self.program.def(variant).name),
            );
            self.report(super::errors::suggest(
                unknown,
                name,
                declared.iter().map(|field| field.name.as_str()),
            ));
            return None;
        };
        if std::mem::replace(&mut given[index], true) {
            self.report(Diagnostic::error(
                codes[1],
                field.name_span,
                format!("field `{name}` is given more than once"),
            ));
            return None;
        }
        self.require_visible_field(variant, index, field.name_span);
        Some(index)
    }

    fn require_visible_field(&mut self, variant: DefId, index: usize, span: Span) {
        let field = &self.program.variant(variant).fields[index];
        if !self.can_see(field.visibility, span) {
            self.report(Diagnostic::error(
                "E0451",
                span,
                format!("field `{}` of struct `{}` is private", field.name, self.program.def(variant).name),
            ));
        }
    }

    /// Such as "fields `a`, `b`".
    pub(super) fn missing_fields(&self, variant: DefId, given: &[bool]) -> Option<String> {
        let missing = self.program.variant(variant).fields.iter().zip(given).filter(|(_, given)| !**given);
        let names: Vec<String> = missing.map(|(field, _)| format!("`{}`", field.name)).collect();
        (!names.is_empty())
            .then(|| format!("field{} {}", if names.len() == 1 { "" } else { "s" }, names.join(", ")))
    }
}
