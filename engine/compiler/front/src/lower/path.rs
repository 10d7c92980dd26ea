//! Paths and their generic arguments.

use super::plain_path;
use crate::resolve::{Expected, Failure, Namespace, Route, primitive};
use crate::{Front, extent};
use mutarium_ir::def::{ConstRole, Shape};
use mutarium_ir::hir::{AssocBinding, GenericArgs, Path, Resolution, Type, TypeKind};
use mutarium_ir::{DefKind, Diagnostic, Name, Span};
use syn::{GenericArgument, PathArguments};

impl<'a> Front<'a> {
    pub(super) fn lower_path(
        &mut self,
        qself: Option<&'a syn::QSelf>,
        written: &'a syn::Path,
        expected: Expected,
    ) -> Path {
        let span = match written.get_ident().filter(|_| qself.is_none()) {
            Some(ident) => self.tokens.span(ident.span()),
            None => self.tokens.between(extent::of_path(qself, written)).span,
        };
        if written.segments.len() > mutarium_ir::limits::NESTING as usize {
            self.unsupported(span, &format!("a path of {} names", written.segments.len()));
            return plain_path(Resolution::Error, span);
        }
        let route = self.route(written);
        let segments: Vec<&syn::PathSegment> = written.segments.iter().collect();
        let self_type = qself.map(|qself| self.boxed_type(&qself.ty));
        let (mut base, used) = match (qself.map(|qself| qself.position), self_type) {
            (Some(0), Some(mut self_type)) => {
                if let TypeKind::Path(path) = &mut self_type.kind {
                    path.args.is_complete = true;
                }
                (*self_type, 0)
            }
            (position, self_type) => {
                let Some((resolution, used)) = self.path_start(&route, position, expected) else {
                    // The arguments may have errors of their own.
                    segments.iter().for_each(|segment| drop(self.lower_arguments(&segment.arguments)));
                    return plain_path(Resolution::Error, span);
                };
                let mut path = Path { self_type, ..self.with_arguments(resolution, &segments[..used], span) };
                path.parent_args.is_complete = position.is_some();
                if used == segments.len() {
                    return path;
                }
                path.span = self
                    .tokens
                    .between((extent::of_path(qself, written).0, extent::segment_end(segments[used - 1])))
                    .span;
                (Type { span: path.span, kind: TypeKind::Path(path) }, used)
            }
        };
        let scope = if self.starts_in_library(&route.words[0]) {
            mutarium_ir::CrateId::STD.root()
        } else {
            self.scope.module
        };
        if matches!(base.kind, TypeKind::Error) {
            return plain_path(Resolution::Error, span);
        }
        for segment in &segments[used..] {
            let word = self.tokens.word(&segment.ident);
            let resolution =
                Resolution::Relative { base: Box::new(base), name: word.name, name_span: word.span, scope };
            let args = self.lower_arguments(&segment.arguments);
            base = Type { kind: TypeKind::Path(Path { args, ..plain_path(resolution, span) }), span };
        }
        match base.kind {
            TypeKind::Path(path) => path,
            _ => plain_path(Resolution::Error, span),
        }
    }

    /// Follows the path as far as names alone can resolve it, and checks the result. In `<T as a::Trait>::item`,
    /// `position` is the number of segments that name the trait.
    fn path_start(
        &mut self,
        route: &Route,
        position: Option<usize>,
        expected: Expected,
    ) -> Option<(Resolution, usize)> {
        if let Some(position) = position {
            let of_trait = Route { is_global: route.is_global, words: route.words[..position].to_vec() };
            self.path_start(&of_trait, None, Expected::Trait)?;
        }
        let (mut resolution, used) = match self.follow(route, expected.namespace()) {
            Ok((Resolution::Error, _)) => return None,
            Ok(followed) => followed,
            Err(Failure::Missing(index, Some(owner)))
                if position.is_none() && self.report_bare_trait(route, index, owner) =>
            {
                return None;
            }
            Err(failure) => {
                self.report_failure(route, failure, expected);
                return None;
            }
        };
        let is_whole = used == route.words.len();
        // A module may share its name with a primitive type, as `std::str` does.
        if let (Resolution::Def(def), [word]) = (&resolution, &route.words[..])
            && matches!(self.program.def(*def).kind, DefKind::Module(_))
            && let Some(primitive) = primitive(&word.name)
        {
            resolution = Resolution::Primitive(primitive);
        }
        if let (Resolution::Def(def), Expected::Type, true) = (&resolution, expected, is_whole)
            && self.program.is_trait(*def)
        {
            let error = Diagnostic::error("E0782", route.words[0].span, "expected a type, found a trait");
            self.report(error.help("put `impl` before it, or `dyn` if it is behind `&` or in a `Box`"));
            return None;
        }
        if self.fits(&resolution, if is_whole { expected } else { Expected::Type })
            && (is_whole || expected != Expected::Trait)
        {
            return Some((resolution, used));
        }
        if is_whole || expected == Expected::Trait {
            self.report_wrong_kind(route, &resolution, expected);
        } else {
            self.report_failure(route, Failure::NotAModule(used - 1), expected);
        }
        None
    }

    /// rustc takes `Trait::unknown` for a use of the trait as a type.
    fn report_bare_trait(&mut self, route: &Route, index: usize, owner: mutarium_ir::DefId) -> bool {
        let def = self.program.def(owner);
        let word = &route.words[index];
        let is_bare =
            matches!(def.kind, DefKind::Trait { .. }) && !self.program.library_lacks(&def.name, &word.name);
        if is_bare {
            self.error("E0782", word.span, format!("the trait `{}` has no item `{}`", def.name, word.name));
        }
        is_bare
    }

    fn fits(&self, resolution: &Resolution, expected: Expected) -> bool {
        let Resolution::Def(def) = resolution else {
            return match (expected, resolution) {
                (Expected::Type | Expected::Value | Expected::Function, _) => true,
                (Expected::Trait | Expected::Import | Expected::Macro(_), _) => false,
                (Expected::Struct | Expected::UnitPattern | Expected::TuplePattern, _) => {
                    matches!(resolution, Resolution::SelfType(_))
                }
            };
        };
        match (expected, &self.program.def(*def).kind) {
            (Expected::Value | Expected::Function, _) => true,
            (Expected::Trait, kind) => matches!(kind, DefKind::Trait { .. }),
            (Expected::Type | Expected::Struct, DefKind::TypeAlias | DefKind::AssocType) => true,
            (Expected::Type, DefKind::Adt(_)) | (Expected::Struct, DefKind::Variant(_)) => true,
            (Expected::Struct, DefKind::Adt(adt)) => !adt.is_enum,
            (Expected::UnitPattern, DefKind::Const { .. }) => true,
            (Expected::UnitPattern, DefKind::Variant(variant)) => variant.shape == Shape::Unit,
            (Expected::TuplePattern, DefKind::Variant(variant)) => variant.shape == Shape::Tuple,
            _ => false,
        }
    }

    fn with_arguments(
        &mut self,
        resolution: Resolution,
        segments: &[&'a syn::PathSegment],
        span: Span,
    ) -> Path {
        let is_member = match resolution {
            Resolution::Def(def) => match &self.program.def(self.program.parent(def)).kind {
                DefKind::Adt(adt) => adt.is_enum,
                kind => matches!(kind, DefKind::Trait { .. }),
            },
            _ => false,
        };
        let is_trait = matches!(resolution, Resolution::Def(def) if self.program.is_trait(def));
        let mut path = plain_path(resolution, span);
        for (distance, segment) in
            segments.iter().rev().enumerate().filter(|(_, segment)| !segment.arguments.is_none())
        {
            match distance {
                0 => path.args = self.lower_arguments(&segment.arguments),
                1 if is_member => path.parent_args = self.lower_arguments(&segment.arguments),
                _ => self.error(
                    "E0109",
                    self.tokens.span(segment.ident.span()),
                    "generic arguments are not allowed on a module",
                ),
            }
        }
        if let Some(binding) =
            path.parent_args.bindings.first().or(path.args.bindings.first().filter(|_| !is_trait))
        {
            self.error("E0229", binding.span, "associated item constraints are not allowed here");
        }
        path
    }

    fn lower_arguments(&mut self, arguments: &'a PathArguments) -> GenericArgs {
        match arguments {
            PathArguments::None => GenericArgs::default(),
            PathArguments::AngleBracketed(arguments) => self.lower_bracketed(arguments),
            PathArguments::Parenthesized(sugar) => self.without_impl_trait(|front| {
                let span = front.tokens.span(sugar.paren_token.span.join());
                let inputs = sugar.inputs.iter().map(|input| front.lower_type(&input.ty)).collect();
                let output = front.lower_output(&sugar.output, span);
                let binding = AssocBinding {
                    name: Name::new_static("Output"),
                    args: GenericArgs::default(),
                    span: output.span,
                    ty: Some(output),
                    bounds: Vec::new(),
                };
                let types = [Type { kind: TypeKind::Tuple(inputs), span }].into();
                GenericArgs { types, bindings: [binding].into(), is_sugar: true, ..GenericArgs::default() }
            }),
        }
    }

    pub(super) fn lower_bracketed(
        &mut self,
        written: &'a syn::AngleBracketedGenericArguments,
    ) -> GenericArgs {
        let (mut lifetimes, mut types, mut bindings) = (Vec::new(), Vec::new(), Vec::new());
        for argument in &written.args {
            let (ident, generics, ty, bounds) = match argument {
                GenericArgument::Lifetime(lifetime) => {
                    if !types.is_empty() {
                        self.error(
                            "E0747",
                            self.tokens.lifetime(lifetime).span,
                            "lifetime arguments must come before type arguments",
                        );
                    }
                    lifetimes.push(self.region(lifetime));
                    continue;
                }
                GenericArgument::Type(ty) => {
                    types.push(self.type_or_constant(ty));
                    continue;
                }
                GenericArgument::Const(value) => {
                    types.push(self.lower_constant(value, ConstRole::GenericArgument));
                    continue;
                }
                GenericArgument::AssocType(binding) => {
                    (&binding.ident, &binding.generics, Some(self.lower_type(&binding.ty)), Vec::new())
                }
                GenericArgument::Constraint(binding) => {
                    (&binding.ident, &binding.generics, None, self.lower_bounds(&binding.bounds))
                }
                _ => {
                    self.unstable(
                        self.tokens.span(written.lt_token.span),
                        "bindings of associated constants",
                    );
                    continue;
                }
            };
            let word = self.tokens.word(ident);
            let types =
                generics.as_ref().map(|generics| self.lower_bracketed(generics).types).unwrap_or_default();
            let args = GenericArgs { types, ..GenericArgs::default() };
            bindings.push(AssocBinding { name: word.name, args, ty, bounds, span: word.span });
        }
        GenericArgs {
            lifetimes: lifetimes.into(),
            types: types.into(),
            bindings: bindings.into(),
            ..GenericArgs::default()
        }
    }

    /// A lone name among generic arguments is a constant if it is not a type.
    fn type_or_constant(&mut self, ty: &'a syn::Type) -> Type {
        if let syn::Type::Path(syn::TypePath { qself: None, path, .. }) = ty
            && path.get_ident().is_some()
            && self.follow(&self.route(path), Namespace::Type).is_err()
            && self.names_constant(path)
        {
            return self.constant_path(path);
        }
        self.lower_type(ty)
    }
}
