//! Paths in expressions and patterns: locals, functions, constants, variants and associated items.

use super::lookup::Fit;
use super::{BoundLocal, Inference};
use crate::declare::Omitted;
use mutarium_ir::def::Shape;
use mutarium_ir::hir::{self, Resolution};
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{ExprId, ExprKind};
use mutarium_ir::{DefId, DefKind, Diagnostic, Span, Ty, TyKind, Tys};

impl Inference<'_> {
    pub(super) fn check_path(&mut self, path: &hir::Path, span: Span) -> ExprId {
        let program = self.program;
        match path.resolution {
            Resolution::Local(local) => match &self.locals[local] {
                Some(BoundLocal { ty, .. }) => self.use_local(local, ty.clone(), span),
                None => self.failed(span),
            },
            Resolution::Param(index) => {
                let declared = program
                    .param_owner(self.owner, index)
                    .and_then(|(owner, position)| program.signature(owner).params.get(position));
                match declared.and_then(|param| param.const_ty.clone()) {
                    Some(ty) => self.add(ExprKind::ConstParam(index), ty, span),
                    None => {
                        self.refuse(Diagnostic::error("E0423", span, "expected value, found type parameter"))
                    }
                }
            }
            _ => match self.resolve_value(path) {
                Some((def, args)) => self.item_value(def, args, span),
                None => self.failed(span),
            },
        }
    }

    fn use_local(&mut self, local: hir::LocalId, ty: Ty, span: Span) -> ExprId {
        let ty = self.solver.resolve(&ty);
        // A closure's type does not show what is still open in its signature.
        let is_open = ty.has(flags::INFER | flags::CLOSURE);
        let expr = self.add(ExprKind::Local(local), ty, span);
        if is_open {
            self.informing_uses.insert(expr);
        }
        expr
    }

    pub(super) fn item_value(&mut self, def: DefId, args: Tys, span: Span) -> ExprId {
        let program = self.program;
        let kind = match &program.def(def).kind {
            DefKind::Function(_) => {
                self.check_callable_here(def, span);
                return self.add(ExprKind::Function, Ty::new(TyKind::FnDef(def, args)), span);
            }
            DefKind::Variant(variant) => match variant.shape {
                Shape::Tuple => return self.tuple_constructor(def, args, span),
                Shape::Unit => ExprKind::Adt { variant: def, fields: Vec::new(), base: None },
                Shape::Named => {
                    let name = &program.def(def).name;
                    let bare = Diagnostic::error(
                        "E0533",
                        span,
                        format!("expected value, found struct variant `{name}`"),
                    );
                    return self.refuse(bare.help(format!("give its fields: `{name} {{ … }}`")));
                }
            },
            DefKind::Const { .. } => ExprKind::Const(def, args.clone()),

            DefKind::Static { .. } => ExprKind::Static(def),
            _ => {
                return self.refuse(Diagnostic::error(
                    "E0423",
                    span,
                    format!("expected value, found `{}`", program.def(def).name),
                ));
            }
        };
        let ty = self.instantiate(&program.signature(def).ty(), &args, span);
        self.add(kind, ty, span)
    }

    fn tuple_constructor(&mut self, variant: DefId, args: Tys, span: Span) -> ExprId {
        if !self.program.variant(variant).fields.iter().all(|field| self.can_see(field.visibility, span)) {
            return self.refuse(Diagnostic::error(
                "E0423",
                span,
                "cannot initialize a tuple struct which contains private fields",
            ));
        }
        self.add(ExprKind::Function, Ty::new(TyKind::FnDef(variant, args)), span)
    }

    /// The item that a path in the value namespace names, with its arguments, whose bounds are required.
    pub(super) fn resolve_value(&mut self, path: &hir::Path) -> Option<(DefId, Tys)> {
        let (def, args) = match &path.resolution {
            Resolution::Def(def) => (*def, self.path_args(*def, path)),
            Resolution::SelfType(_) => self.variant_of_type(path, "E0423")?,
            Resolution::Relative { base, name, name_span, scope } => {
                let ty = self.base_type(base);
                match self.enum_variant(&ty, name, path) {
                    Some(variant) => variant,
                    None => self.associated_value(&ty, name, *name_span, *scope, path)?,
                }
            }
            Resolution::Local(_) | Resolution::Param(_) | Resolution::Primitive(_) => {
                self.report(Diagnostic::error("E0532", path.span, "expected a constant, struct or variant"));
                return None;
            }
            Resolution::Error => {
                self.has_errors = true;
                return None;
            }
        };
        self.require_bounds(def, &args, path.span);
        Some((def, args))
    }

    /// The struct or variant that a path before braces names.
    pub(super) fn resolve_variant(&mut self, path: &hir::Path) -> Option<(DefId, Tys)> {
        let variant = match &path.resolution {
            Resolution::Def(def) if matches!(self.program.def(*def).kind, DefKind::Variant(_)) => {
                (*def, self.path_args(*def, path))
            }
            Resolution::Relative { base, name, name_span, .. } => {
                let ty = self.base_type(base);
                match (self.enum_variant(&ty, name, path), ty.kind()) {
                    (Some(variant), _) => variant,
                    (None, TyKind::Adt(def, _))
                        if self.program.adt(*def).is_enum && !self.impl_has_type(name) =>
                    {
                        self.report_missing_item(&ty, name, *name_span);
                        return None;
                    }
                    (None, _) => self.variant_of_type(path, "E0071")?,
                }
            }
            _ => self.variant_of_type(path, "E0071")?,
        };
        self.require_bounds(variant.0, &variant.1, path.span);
        Some(variant)
    }

    fn impl_has_type(&self, name: &str) -> bool {
        self.program.def(self.program.parent(self.owner)).item(name).is_some()
    }

    fn base_type(&mut self, base: &hir::Type) -> Ty {
        let ty = self.converter().base_type(base);
        let ty = self.instantiate(&ty, &[], base.span);
        self.refined(&ty)
    }

    /// The one variant of the struct that the path names as a type.
    fn variant_of_type(&mut self, path: &hir::Path, code: &'static str) -> Option<(DefId, Tys)> {
        let ty = self.converter().path_type(path, Omitted::Inferred);
        let ty = self.instantiate(&ty, &[], path.span);
        match self.refined(&ty).kind() {
            TyKind::Adt(def, args) if !self.program.adt(*def).is_enum => {
                Some((self.program.adt(*def).variants[0], args.clone()))
            }
            _ => {
                self.reject(
                    &ty,
                    Diagnostic::error(
                        code,
                        path.span,
                        format!("expected a struct or variant, found the type `{}`", self.show(&ty)),
                    ),
                );
                None
            }
        }
    }

    fn enum_variant(&mut self, ty: &Ty, name: &str, path: &hir::Path) -> Option<(DefId, Tys)> {
        let program = self.program;
        let TyKind::Adt(def, args) = ty.kind() else { return None };
        let adt = Some(program.adt(*def)).filter(|adt| adt.is_enum)?;
        let variant = adt.variants.iter().copied().find(|&variant| program.def(variant).name == name)?;
        if !path.args.types.is_empty() {
            let written = self.item_args(*def, &[], &path.args, path.span);
            self.require_same(ty, &Ty::new(TyKind::Adt(*def, written)), path.span);
        }
        Some((variant, args.clone()))
    }

    fn associated_value(
        &mut self,
        ty: &Ty,
        name: &str,
        span: Span,
        scope: DefId,
        path: &hir::Path,
    ) -> Option<(DefId, Tys)> {
        let members = self.members(std::slice::from_ref(ty), name, span, scope);
        let picked =
            if let TyKind::Error = ty.kind() { None } else { self.pick(&members, Fit::Owner(ty), span) };
        let Some(member) = picked else {
            match members.private {
                Some(private) => self.report_private(private, span),
                None => self.report_missing_item(ty, name, span),
            }
            return None;
        };
        let owner_args = member.fit(&mut self.solver, Fit::Owner(ty))?;
        Some((member.item, self.item_args(member.item, &owner_args, &path.args, span)))
    }

    fn path_args(&mut self, def: DefId, path: &hir::Path) -> Tys {
        let program = self.program;
        let parent = program.parent(def);
        if let DefKind::Variant(_) = program.def(def).kind {
            let written = if path.args.types.is_empty() { &path.parent_args } else { &path.args };
            return self.item_args(parent, &[], written, path.span);
        }
        let mut inherited = Tys::default();
        if let DefKind::Trait { .. } = program.def(parent).kind {
            let self_ty = match &path.self_type {
                Some(written) => self.written_type(written),
                None => self.solver.fresh(),
            };
            inherited = self.item_args(parent, &[self_ty], &path.parent_args, path.span);
        }
        self.item_args(def, &inherited, &path.args, path.span)
    }

    /// `known`, followed by the definition's own arguments: as written, or left to inference.
    pub(super) fn item_args(
        &mut self,
        def: DefId,
        known: &[Ty],
        written: &hir::GenericArgs,
        span: Span,
    ) -> Tys {
        let omitted = if written.is_complete { Omitted::Default } else { Omitted::Inferred };
        let args = self.converter().args(def, known.to_vec(), written, omitted, span);
        self.instantiate_all(&args, &[], span)
    }
}
