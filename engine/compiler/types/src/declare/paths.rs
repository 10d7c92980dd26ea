//! Converts paths that name types and traits, with their generic arguments.

use super::Converter;
use super::lifetimes;
use mutarium_ir::hir::{self, Primitive, Resolution, TypeKind};
use mutarium_ir::signature::TraitRef;
use mutarium_ir::ty::{flags, substitute_all};
use mutarium_ir::{DefId, DefKind, Diagnostic, Region, Span, Ty, TyKind, Tys};

/// What it means when a path gives no generic arguments at all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Omitted {
    /// As in a type: each parameter takes its default.
    Default,
    /// As in an expression or pattern.
    Inferred,
}

impl Converter<'_, '_> {
    /// The type that `Self` is in an impl or ADT.
    pub fn self_type(&self, def: DefId) -> Ty {
        let program = self.program;
        match (&program.def(def).kind, &self.header_self) {
            (DefKind::Adt(_), _) => {
                let args = program
                    .identity_args(def)
                    .iter()
                    .cloned()
                    .chain(lifetimes::declared(program, def))
                    .collect();
                Ty::new(TyKind::Adt(def, args))
            }
            (_, Some(header_self)) if def == self.owner => header_self.clone(),
            _ => program.signature(def).ty(),
        }
    }

    /// The type before `::` in an expression or pattern.
    pub fn base_type(&mut self, ty: &hir::Type) -> Ty {
        match &ty.kind {
            // `<HashSet<_>>::new` has arguments, and so takes the defaults for the rest.
            TypeKind::Path(path) if !path.args.is_complete => self.path_type(path, Omitted::Inferred),
            _ => self.ty(ty),
        }
    }

    pub fn path_type(&mut self, path: &hir::Path, omitted: Omitted) -> Ty {
        let program = self.program;
        if !path.args.types.is_empty()
            && matches!(
                path.resolution,
                Resolution::Param(_) | Resolution::SelfType(_) | Resolution::Primitive(_)
            )
        {
            return self.error("E0109", path.span, "type arguments are not allowed on this type".into());
        }
        match &path.resolution {
            Resolution::Param(index) => Ty::param(*index),
            Resolution::SelfType(def) => self.self_type(*def),
            Resolution::Primitive(primitive) => primitive_type(*primitive),
            Resolution::Relative { base, name, name_span, .. } => {
                self.relative_type(base, name, *name_span, &path.args, omitted)
            }
            Resolution::Local(_) => {
                self.error("E0435", path.span, "attempt to use a non-constant value in a constant".into())
            }
            Resolution::Error => Ty::error(),
            Resolution::Def(def) => match program.def(*def).kind {
                DefKind::Adt(_) => Ty::new(TyKind::Adt(
                    *def,
                    self.args(*def, Vec::new(), &path.args, omitted, path.span).into(),
                )),
                DefKind::TypeAlias => {
                    let args = self.args(*def, Vec::new(), &path.args, omitted, path.span);
                    lifetimes::substitute(&program.signature(*def).ty(), *def, &args)
                }
                DefKind::AssocType => {
                    let Some(self_type) = &path.self_type else {
                        return self.ambiguous_associated_type(path.span);
                    };
                    let self_ty = vec![self.ty(self_type)];
                    let trait_args = self.args(
                        program.parent(*def),
                        self_ty,
                        &path.parent_args,
                        Omitted::Default,
                        path.span,
                    );
                    Ty::new(TyKind::Projection(
                        *def,
                        self.args(*def, trait_args, &path.args, Omitted::Default, path.span).into(),
                    ))
                }
                DefKind::Const { .. } if program.def(*def).generics.count() == 0 => {
                    self.constant_value(*def, &Tys::default(), path.span)
                }
                DefKind::Const { .. } => self.trait_constant(*def, path),
                DefKind::Trait { .. } => {
                    let name = &program.def(*def).name;
                    let bare = Diagnostic::error("E0782", path.span, "expected a type, found a trait");
                    program
                        .report(bare.help(format!("write `dyn {name}` behind a pointer, or `impl {name}`")));
                    Ty::error()
                }
                _ => self.error(
                    "E0573",
                    path.span,
                    format!("expected a type, found `{}`", program.def(*def).name),
                ),
            },
        }
    }

    /// The value of `<Type as Trait>::CONSTANT`.
    fn trait_constant(&mut self, def: DefId, path: &hir::Path) -> Ty {
        let Some(self_type) = &path.self_type else {
            return self.error(
                "E0790",
                path.span,
                "cannot refer to a trait's constant without naming a type".into(),
            );
        };
        let self_ty = vec![self.ty(self_type)];
        let args =
            self.args(self.program.parent(def), self_ty, &path.parent_args, Omitted::Default, path.span);
        if args.iter().any(|arg| arg.has(flags::PARAM | flags::INFER | flags::ERROR)) {
            self.program.report(Diagnostic::unnumbered(
                path.span,
                "generic parameters may not be used in const operations",
            ));
            return Ty::error();
        }
        self.constant_value(def, &substitute_all(&args, &[]), path.span)
    }

    /// `None` if the path is not a trait, which has been reported.
    pub fn trait_ref(&mut self, path: &hir::Path, self_ty: &Ty) -> Option<TraitRef> {
        let def = trait_of(self.program, path)?;
        let args = match path.args.types.first().map(|inputs| &inputs.kind) {
            Some(TypeKind::Tuple(inputs)) if path.args.is_sugar => {
                vec![self_ty.clone(), Ty::tuple(self.higher_ranked(inputs, None).0)]
            }
            _ => self.args(def, vec![self_ty.clone()], &path.args, Omitted::Default, path.span),
        };
        Some(TraitRef::new(def, args))
    }

    /// Completes `known`, the arguments of the parent or a trait's `Self`, with those written for `def`.
    pub fn args(
        &mut self,
        def: DefId,
        known: Vec<Ty>,
        written: &hir::GenericArgs,
        omitted: Omitted,
        span: Span,
    ) -> Vec<Ty> {
        let program = self.program;
        let generics = &program.def(def).generics;
        let (mut lifetimes, mut args): (Vec<Ty>, Vec<Ty>) = known.into_iter().partition(Ty::is_lifetime);
        let is_function = matches!(program.def(def).kind, DefKind::Function(_));
        if !is_function {
            if !written.lifetimes.is_empty() && written.lifetimes.len() != generics.lifetimes.len() {
                self.wrong_count(def, "lifetime", generics.lifetimes.len(), written.lifetimes.len(), span);
            }
            for position in 0..generics.lifetimes.len() {
                let region = written.lifetimes.get(position).copied().unwrap_or(Region::Erased);
                lifetimes.push(lifetimes::as_arg(self.region(region, span)));
            }
        }

        let first = args.len().saturating_sub(generics.inherited as usize).min(generics.params.len());
        let nameable = generics.params[first..].iter().filter(|param| !param.is_synthetic).count();
        let mut is_miscounted = written.types.len() > nameable;
        for (position, param) in generics.params.iter().enumerate().skip(first) {
            let declared = || program.signature(def).params.get(position).cloned().unwrap_or_default();
            let arg = match written.types.get(position - first).filter(|_| !param.is_synthetic) {
                Some(ty) if param.is_const => {
                    self.constant(ty, &declared().const_ty.unwrap_or_else(Ty::error))
                }
                Some(ty) => self.ty(ty),
                None if param.is_synthetic || omitted == Omitted::Inferred && written.types.is_empty() => {
                    self.inferred(span)
                }
                None => match declared().default {
                    Some(default) => lifetimes::substitute(&default, def, &args),
                    None => {
                        is_miscounted = true;
                        Ty::error()
                    }
                },
            };
            args.push(arg);
        }
        if is_miscounted {
            self.wrong_count(def, "generic", nameable, written.types.len(), span);
        }
        args.append(&mut lifetimes);
        args
    }

    fn wrong_count(&self, def: DefId, what: &str, takes: usize, given: usize, span: Span) {
        let name = &self.program.def(def).name;
        let plural = if takes == 1 { "" } else { "s" };
        let verb = if given == 1 { "was" } else { "were" };
        self.error(
            "E0107",
            span,
            format!("`{name}` takes {takes} {what} argument{plural} but {given} {verb} supplied"),
        );
    }
}

pub fn trait_of(program: &mutarium_ir::Program, path: &hir::Path) -> Option<DefId> {
    match path.resolution {
        Resolution::Def(def) if program.is_trait(def) => Some(def),
        _ => None,
    }
}

pub fn primitive_type(primitive: Primitive) -> Ty {
    Ty::new(match primitive {
        Primitive::Bool => TyKind::Bool,
        Primitive::Char => TyKind::Char,
        Primitive::Str => TyKind::Str,
        Primitive::Int(int) => TyKind::Int(int),
        Primitive::Float(float) => TyKind::Float(float),
    })
}
