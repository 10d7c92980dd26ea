//! Patterns, with the references that default binding modes look through written out.

use super::{BoundLocal, Expect, Inference};
use mutarium_ir::def::Shape;
use mutarium_ir::hir::{self, Literal, LocalId, NamedField, PatternKind as Written};
use mutarium_ir::typed::{ExprId, ExprKind, Pattern, PatternId, PatternKind};
use mutarium_ir::{DefId, DefKind, Diagnostic, IntTy, Lang, Mutability, Span, Ty, TyKind, Tys};

/// How a plain binding binds: by value, or by reference once a reference has been looked through.
type Mode = Option<Mutability>;

/// The place that a pattern is matched against.
#[derive(Clone, Copy)]
struct Scrutinee<'t> {
    ty: &'t Ty,
    mode: Mode,
    span: Span,
}

impl Inference<'_> {
    pub(super) fn check_pattern(&mut self, id: hir::PatternId, ty: &Ty) -> PatternId {
        self.pattern(id, ty, None)
    }

    /// The strongest `ref` written in the pattern.
    pub(super) fn written_ref(&self, id: hir::PatternId) -> Option<Mutability> {
        let kind = &self.hir.patterns[id].kind;
        let own = if let Written::Binding { by_ref, .. } = kind { *by_ref } else { None };
        subpatterns(kind).into_iter().map(|inner| self.written_ref(inner)).fold(own, Option::max)
    }

    fn add_pattern(&mut self, kind: PatternKind, ty: &Ty, span: Span) -> PatternId {
        self.patterns.push(Pattern { kind, ty: ty.clone(), span })
    }

    fn pattern(&mut self, id: hir::PatternId, ty: &Ty, mode: Mode) -> PatternId {
        let written = &self.hir.patterns[id];
        let scrutinee = Scrutinee { ty, mode, span: written.span };
        let kind = match &written.kind {
            Written::Wild => PatternKind::Wild,
            Written::Error => self.pattern_in_vain(id),
            Written::Binding { local, by_ref, subpattern } => {
                self.binding(*local, *by_ref, *subpattern, scrutinee)
            }
            Written::Or(alternatives) => {
                PatternKind::Or(alternatives.iter().map(|&inner| self.pattern(inner, ty, mode)).collect())
            }
            Written::Ref(mutability, inner) => self.reference_pattern(*mutability, *inner, scrutinee),
            Written::Path(path) => return self.path_pattern(path, scrutinee),
            Written::Literal(literal) => return self.literal_pattern(*literal, scrutinee),
            Written::Range { start, end, inclusive } => {
                return self.through_references(scrutinee, 0, &|this, scrutinee| {
                    this.range_pattern([*start, *end], *inclusive, scrutinee)
                });
            }
            Written::Tuple { fields, rest } => {
                return self.through_references(scrutinee, 0, &|this, scrutinee| {
                    this.tuple_pattern(fields, *rest, scrutinee)
                });
            }
            Written::TupleStruct { path, fields, rest } => {
                return self.through_references(scrutinee, 0, &|this, scrutinee| {
                    this.tuple_struct_pattern(path, fields, *rest, scrutinee)
                        .unwrap_or_else(|| this.pattern_in_vain(id))
                });
            }
            Written::Struct { path, fields, has_rest } => {
                return self.through_references(scrutinee, 0, &|this, scrutinee| {
                    this.struct_pattern(path, fields, *has_rest, scrutinee)
                        .unwrap_or_else(|| this.pattern_in_vain(id))
                });
            }
            Written::Slice { prefix, rest, suffix } => {
                return self.through_references(scrutinee, 0, &|this, scrutinee| {
                    this.slice_pattern(prefix, *rest, suffix, scrutinee)
                        .unwrap_or_else(|| this.pattern_in_vain(id))
                });
            }
        };
        self.add_pattern(kind, ty, written.span)
    }

    /// Gives the bindings in a wrong pattern a type, so that their uses raise no further errors.
    fn pattern_in_vain(&mut self, id: hir::PatternId) -> PatternKind {
        self.has_errors = true;
        for inner in subpatterns(&self.hir.patterns[id].kind) {
            self.pattern(inner, &Ty::error(), None);
        }
        PatternKind::Wild
    }

    /// Looks through the scrutinee's references, all but the last `keep`.
    fn through_references(
        &mut self,
        scrutinee: Scrutinee,
        keep: usize,
        check: &dyn Fn(&mut Self, Scrutinee) -> PatternKind,
    ) -> PatternId {
        let mut layers = vec![(self.refined(scrutinee.ty), scrutinee.mode)];
        while let (ty, mode) = &layers[layers.len() - 1]
            && let TyKind::Ref(_, mutability, pointee) = ty.kind()
        {
            layers.push((
                self.solver.shallow(pointee).clone(),
                Some(mode.map_or(*mutability, |mode| mode.min(*mutability))),
            ));
        }
        layers.truncate(layers.len().saturating_sub(keep).max(1));
        let (ty, mode) = &layers[layers.len() - 1];
        let kind = check(self, Scrutinee { ty, mode: *mode, span: scrutinee.span });
        let innermost = self.add_pattern(kind, ty, scrutinee.span);
        layers
            .iter()
            .rev()
            .skip(1)
            .fold(innermost, |inner, (ty, _)| self.add_pattern(PatternKind::Deref(inner), ty, scrutinee.span))
    }

    /// Edition 2024 refuses `ref`, `mut` and `&` where a reference has been looked through.
    fn require_explicit_mode(&mut self, scrutinee: Scrutinee, what: &str) {
        if scrutinee.mode.is_some() && self.program.follows_2024(self.owner) {
            let refusal = Diagnostic::unnumbered(
                scrutinee.span,
                format!("{what} within an implicitly-borrowing pattern"),
            );
            self.report(refusal.help("match the reference itself with `&` further out, or leave this out"));
        }
    }

    fn binding(
        &mut self,
        local: LocalId,
        by_ref: Mode,
        subpattern: Option<hir::PatternId>,
        scrutinee: Scrutinee,
    ) -> PatternKind {
        let is_explicit = by_ref.is_some() || self.hir.locals[local].is_mutable;
        if is_explicit {
            self.require_explicit_mode(
                scrutinee,
                if by_ref.is_some() { "cannot explicitly borrow" } else { "cannot mutably bind by value" },
            );
        }
        let by_ref = if is_explicit { by_ref } else { scrutinee.mode };
        let ty =
            by_ref.map_or(scrutinee.ty.clone(), |mutability| Ty::reference(mutability, scrutinee.ty.clone()));
        match self.locals[local].clone() {
            Some(earlier) => self.require_same(&earlier.ty, &ty, scrutinee.span),
            None => self.locals[local] = Some(BoundLocal { ty, closure: self.current_closure }),
        }
        PatternKind::Binding {
            local,
            by_ref,
            subpattern: subpattern.map(|inner| self.pattern(inner, scrutinee.ty, scrutinee.mode)),
        }
    }

    fn reference_pattern(
        &mut self,
        mutability: Mutability,
        inner: hir::PatternId,
        scrutinee: Scrutinee,
    ) -> PatternKind {
        let pointee = self.solver.fresh();
        if self.require_scrutinee(scrutinee, &Ty::reference(mutability, pointee.clone())) {
            self.require_explicit_mode(scrutinee, "cannot explicitly dereference");
        }
        PatternKind::Deref(self.pattern(inner, &pointee, None))
    }

    /// On a mismatch, what the pattern's type leaves open becomes an error type.
    fn require_scrutinee(&mut self, scrutinee: Scrutinee, ty: &Ty) -> bool {
        self.settle();
        let fits = self.solver.unify(scrutinee.ty, ty);
        if !fits {
            self.require_same(scrutinee.ty, ty, scrutinee.span);
            self.solver.unify(ty, &Ty::error());
        }
        fits
    }

    fn path_pattern(&mut self, path: &hir::Path, scrutinee: Scrutinee) -> PatternId {
        let program = self.program;
        let kind = match self.resolve_value(path).map(|(def, args)| (&program.def(def).kind, def, args)) {
            Some((DefKind::Variant(variant), def, args)) if variant.shape == Shape::Unit => {
                return self.through_references(scrutinee, 0, &|this, scrutinee| {
                    this.require_variant(def, &args, scrutinee);
                    PatternKind::Variant { variant: def, fields: Vec::new() }
                });
            }
            Some((DefKind::Const { .. }, def, args)) => {
                let constant = self.item_value(def, args, scrutinee.span);
                self.require_scrutinee(scrutinee, &self.ty(constant));
                PatternKind::Constant(constant)
            }
            Some((kind, def, _)) => {
                let is_tuple_variant =
                    matches!(kind, DefKind::Variant(variant) if variant.shape == Shape::Tuple);
                let code = if is_tuple_variant && matches!(path.resolution, hir::Resolution::Def(_)) {
                    "E0532"
                } else {
                    "E0533"
                };
                self.report(Diagnostic::error(
                    code,
                    path.span,
                    format!(
                        "expected unit struct, unit variant or constant, found `{}`",
                        program.def(def).name
                    ),
                ));
                PatternKind::Wild
            }
            None => PatternKind::Wild,
        };
        self.add_pattern(kind, scrutinee.ty, scrutinee.span)
    }

    fn require_variant(&mut self, variant: DefId, args: &Tys, scrutinee: Scrutinee) {
        self.require_scrutinee(scrutinee, &Ty::new(TyKind::Adt(self.program.parent(variant), args.clone())));
    }

    fn literal_pattern(&mut self, literal: hir::ExprId, scrutinee: Scrutinee) -> PatternId {
        let literal = self.check(literal, Expect::Nothing);
        let is_reference = matches!(self.ty(literal).kind(), TyKind::Ref(..));
        self.through_references(scrutinee, usize::from(is_reference), &|this, scrutinee| {
            let is_bytes = matches!(this.exprs[literal].kind, ExprKind::Literal(Literal::ByteStr(_)));
            let ty = match scrutinee.ty.kind() {
                TyKind::Ref(_, _, pointee)
                    if is_bytes && matches!(this.solver.shallow(pointee).kind(), TyKind::Slice(_)) =>
                {
                    Ty::reference(Mutability::Shared, Ty::new(TyKind::Slice(Ty::int(IntTy::U8))))
                }
                _ => this.ty(literal),
            };
            this.require_scrutinee(scrutinee, &ty);
            PatternKind::Constant(literal)
        })
    }

    fn range_pattern(
        &mut self,
        ends: [Option<hir::ExprId>; 2],
        inclusive: bool,
        scrutinee: Scrutinee,
    ) -> PatternKind {
        let [start, end] = ends.map(|end| end.map(|end| self.range_end(end, scrutinee)));
        PatternKind::Range { start, end, inclusive }
    }

    fn range_end(&mut self, end: hir::ExprId, scrutinee: Scrutinee) -> ExprId {
        let end = self.check(end, Expect::Nothing);
        let ty = self.refined(&self.ty(end));
        if matches!(ty.kind(), TyKind::Int(_) | TyKind::Float(_) | TyKind::Char | TyKind::Infer(_)) {
            self.require_scrutinee(scrutinee, &ty);
        } else {
            self.reject(
                &ty,
                Diagnostic::error(
                    "E0029",
                    scrutinee.span,
                    "only `char` and numeric types are allowed in range patterns",
                ),
            );
        }
        end
    }

    fn tuple_pattern(
        &mut self,
        fields: &[hir::PatternId],
        rest: Option<usize>,
        scrutinee: Scrutinee,
    ) -> PatternKind {
        let known =
            if rest.is_some() { self.known(scrutinee.ty, scrutinee.span) } else { scrutinee.ty.clone() };
        let types: Tys = match known.kind() {
            TyKind::Tuple(types) if fits_count(fields, rest, types.len()) => types.clone(),
            _ => self.solver.fresh_list(fields.len()),
        };
        self.require_scrutinee(scrutinee, &Ty::tuple(types.clone()));
        PatternKind::Tuple(self.positional_fields(fields, rest, &types, scrutinee.mode))
    }

    fn positional_fields(
        &mut self,
        fields: &[hir::PatternId],
        rest: Option<usize>,
        types: &[Ty],
        mode: Mode,
    ) -> Vec<(u32, PatternId)> {
        let skipped =
            |position| if rest.is_some_and(|rest| position >= rest) { types.len() - fields.len() } else { 0 };
        let numbered =
            fields.iter().enumerate().map(|(position, &field)| (position + skipped(position), field));
        numbered.map(|(index, field)| (index as u32, self.pattern(field, &types[index], mode))).collect()
    }

    fn tuple_struct_pattern(
        &mut self,
        path: &hir::Path,
        fields: &[hir::PatternId],
        rest: Option<usize>,
        scrutinee: Scrutinee,
    ) -> Option<PatternKind> {
        let program = self.program;
        let (variant, args) = self.resolve_value(path)?;
        let name = &program.def(variant).name;
        let declared = program.signature(variant).inputs();
        let refusal = match &program.def(variant).kind {
            DefKind::Variant(def) if def.shape != Shape::Tuple => {
                let code = if let hir::Resolution::Def(_) = path.resolution { "E0532" } else { "E0164" };
                let fields = if def.shape == Shape::Named { " { .. }" } else { "" };
                Diagnostic::error(code, path.span, format!("`{name}` has no fields in parentheses"))
                    .help(format!("write `{name}{fields}`"))
            }
            DefKind::Variant(def)
                if !def.fields.iter().all(|field| self.can_see(field.visibility, path.span)) =>
            {
                Diagnostic::error(
                    "E0532",
                    path.span,
                    "cannot match against a tuple struct which contains private fields",
                )
            }
            DefKind::Variant(_) if fits_count(fields, rest, declared.len()) => {
                self.require_variant(variant, &args, scrutinee);
                let types = self.instantiate_all(declared, &args, scrutinee.span);
                return Some(PatternKind::Variant {
                    variant,
                    fields: self.positional_fields(fields, rest, &types, scrutinee.mode),
                });
            }
            DefKind::Variant(_) => Diagnostic::error(
                "E0023",
                scrutinee.span,
                format!("this pattern has {} field(s), but `{name}` has {}", fields.len(), declared.len()),
            )
            .help("match each field, with `_` or `..` for those that you do not need"),
            _ => Diagnostic::error(
                "E0164",
                path.span,
                format!("expected tuple struct or tuple variant, found `{name}`"),
            )
            .help("a pattern cannot call a function; compare with its result in an `if` guard"),
        };
        self.report(refusal);
        None
    }

    fn struct_pattern(
        &mut self,
        path: &hir::Path,
        written: &[NamedField<hir::PatternId>],
        has_rest: bool,
        scrutinee: Scrutinee,
    ) -> Option<PatternKind> {
        let (variant, args) = self.resolve_variant(path)?;
        self.require_variant(variant, &args, scrutinee);
        let declared = self.program.variant(variant);
        if !has_rest && self.may_gain_fields(variant, path.span) {
            let message = "`..` is required, since the type is marked `#[non_exhaustive]`";
            self.report(Diagnostic::error("E0638", scrutinee.span, message));
        }
        let mut given = vec![false; declared.fields.len()];
        let mut fields = Vec::new();
        for field in written {
            if declared.shape == Shape::Tuple && !field.name.starts_with(|first: char| first.is_ascii_digit())
            {
                let name = &self.program.def(variant).name;
                let braced = Diagnostic::error(
                    "E0769",
                    scrutinee.span,
                    format!("the fields of `{name}` have no names"),
                );
                self.report(braced.help(format!("match them in parentheses: `{name}(…)`")));
                return None;
            }
            let index = self.named_field(variant, field, &mut given, ["E0026", "E0025"]);
            let ty =
                index.map_or_else(Ty::error, |index| self.field_type(variant, index, &args, field.name_span));
            let pattern = self.pattern(field.value, &ty, scrutinee.mode);
            fields.extend(index.map(|index| (index as u32, pattern)));
        }
        if self.program.adt(self.program.parent(variant)).is_union {
            if has_rest || written.len() != 1 {
                self.report(Diagnostic::error(
                    "E0784",
                    scrutinee.span,
                    "union patterns should have exactly one field",
                ));
            }
        } else if let Some(missing) =
            self.missing_fields(variant, &given).filter(|_| !has_rest && fields.len() == written.len())
        {
            self.report(
                Diagnostic::error("E0027", scrutinee.span, format!("pattern does not mention {missing}"))
                    .help("add `..` to ignore the rest"),
            );
        }
        Some(PatternKind::Variant { variant, fields })
    }

    fn slice_pattern(
        &mut self,
        prefix: &[hir::PatternId],
        rest: Option<hir::PatternId>,
        suffix: &[hir::PatternId],
        scrutinee: Scrutinee,
    ) -> Option<PatternKind> {
        let listed = (prefix.len() + suffix.len()) as u64;
        let array =
            |element: &Ty, length| Ty::new(TyKind::Array(element.clone(), Ty::new(TyKind::Const(length))));
        if rest.is_none() && self.solver.is_unknown(scrutinee.ty) {
            let element = self.solver.fresh();
            self.solver.unify(scrutinee.ty, &array(&element, listed));
        }
        let ty = self.known(scrutinee.ty, scrutinee.span);
        let refusal = |code, message: String| Err(Diagnostic::error(code, scrutinee.span, message));
        let parts = match ty.kind() {
            TyKind::Slice(element) => Ok((element, ty.clone())),
            TyKind::Array(element, _)
                if rest.is_none() && self.solver.unify(&ty, &array(element, listed)) =>
            {
                Ok((element, ty.clone()))
            }
            TyKind::Array(element, length) => match (self.solver.shallow(length).kind(), rest) {
                (&TyKind::Const(length), Some(_)) if length >= listed => {
                    Ok((element, array(element, length - listed)))
                }
                (TyKind::Const(length), Some(_)) => refusal(
                    "E0528",
                    format!("pattern requires at least {listed} elements but array has {length}"),
                ),
                (TyKind::Const(length), None) => {
                    refusal("E0527", format!("pattern requires {listed} elements but array has {length}"))
                }
                (TyKind::Param(_), None) => Err(self.mismatch(&ty, &array(element, listed), scrutinee.span)),
                _ => refusal("E0730", "cannot pattern-match on an array without a fixed length".into()),
            },
            kind => {
                let message = format!("expected an array or slice, found `{}`", self.show(&ty));
                let mut refused = Diagnostic::error("E0529", scrutinee.span, message);
                if matches!(kind, TyKind::Adt(def, _) if self.solver.is_lang(*def, Lang::Vec)) {
                    refused = refused.help("match on its `.as_slice()`");
                }
                Err(refused)
            }
        };
        let (element, rest_ty) = parts.map_err(|refusal| self.reject(&ty, refusal)).ok()?;
        let prefix = prefix.iter().map(|&inner| self.pattern(inner, element, scrutinee.mode)).collect();
        let rest = rest.map(|inner| self.pattern(inner, &rest_ty, scrutinee.mode));
        let suffix = suffix.iter().map(|&inner| self.pattern(inner, element, scrutinee.mode)).collect();
        Some(PatternKind::Slice { prefix, rest, suffix })
    }
}

fn fits_count(fields: &[hir::PatternId], rest: Option<usize>, count: usize) -> bool {
    fields.len() == count || rest.is_some() && fields.len() < count
}

fn subpatterns(kind: &Written) -> Vec<hir::PatternId> {
    match kind {
        Written::Wild | Written::Path(_) | Written::Literal(_) | Written::Range { .. } | Written::Error => {
            Vec::new()
        }
        Written::Binding { subpattern, .. } => Vec::from_iter(*subpattern),
        Written::Tuple { fields, .. } | Written::TupleStruct { fields, .. } | Written::Or(fields) => {
            fields.clone()
        }
        Written::Struct { fields, .. } => fields.iter().map(|field| field.value).collect(),
        Written::Ref(_, inner) => vec![*inner],
        Written::Slice { prefix, rest, suffix } => prefix.iter().chain(rest).chain(suffix).copied().collect(),
    }
}
