//! Generic parameters, where-clauses and bounds.

use super::path_type;
use crate::collect::Bounds;
use crate::resolve::{Expected, Meaning, Namespace};
use crate::tokens::Word;
use crate::{Front, extent};
use mutarium_ir::def::{ConstRole, GenericParam};
use mutarium_ir::hir::{self, Bound, Predicate, Resolution};
use mutarium_ir::{DefKind, Diagnostic, Lang, Region, Span};
use syn::{TypeParamBound, WherePredicate};

impl<'a> Front<'a> {
    /// Gives the item at hand one more type or const parameter, and returns its number.
    pub(super) fn add_param(&mut self, param: GenericParam, span: Span) -> u32 {
        self.item.params.push(hir::GenericParam { span, ..Default::default() });
        let generics = &mut self.program.def_mut(self.item.def).generics;
        generics.params.push(param);
        generics.count() as u32 - 1
    }

    pub(super) fn lower_generics(&mut self, generics: &'a syn::Generics) {
        self.lower_generics_with(generics, true);
    }

    pub(super) fn lower_generics_with(&mut self, generics: &'a syn::Generics, keeps_defaults: bool) {
        let mut params = Vec::new();
        for param in &generics.params {
            let (attributes, ident) = match param {
                syn::GenericParam::Lifetime(param) => (&param.attrs, Err(&param.lifetime)),
                syn::GenericParam::Type(param) => (&param.attrs, Ok(&param.ident)),
                syn::GenericParam::Const(param) => (&param.attrs, Ok(&param.ident)),
            };
            if self.is_enabled(attributes) {
                let is_const = matches!(param, syn::GenericParam::Const(_));
                let index = match ident {
                    Ok(ident) => self.declare_param(ident, is_const),
                    Err(lifetime) => {
                        self.declare_own_lifetime(lifetime, params.last().map(|&(param, _)| param))
                    }
                };
                params.push((param, index));
            }
        }
        for (position, &(param, index)) in params.iter().enumerate() {
            self.lower_param(param, index);
            if keeps_defaults {
                self.lower_default(index, &params[position..]);
            }
        }
        for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
            match predicate {
                WherePredicate::Lifetime(predicate) => {
                    self.lower_outlives(&predicate.lifetime, predicate.bounds.iter())
                }
                WherePredicate::Type(predicate) => {
                    self.with_bound_lifetimes(predicate.lifetimes.as_ref(), |front| {
                        let subject = front.lower_type(&predicate.bounded_ty);
                        let bounds = front.lower_bounds(&predicate.bounds);
                        front.item.predicates.push(Predicate { subject, bounds });
                    })
                }
                _ => self.unnumbered(
                    self.program.def(self.item.def).span,
                    "expected a bound in the `where` clause",
                ),
            }
        }
    }

    fn declare_param(&mut self, ident: &syn::Ident, is_const: bool) -> u32 {
        let word = self.new_name(ident);
        for namespace in [Namespace::Type, Namespace::Value] {
            self.check_unused(&word, namespace, "E0403");
        }
        let index = self
            .add_param(GenericParam { name: word.name.clone(), is_const, is_synthetic: false }, word.span);
        self.lexical.declare(
            if is_const { Namespace::Value } else { Namespace::Type },
            &word,
            Meaning::Param(index),
        );
        index
    }

    fn check_unused(&mut self, word: &Word, namespace: Namespace, code: &'static str) {
        let earlier = self.lexical.find(&self.macros, word, namespace);
        if let Some(earlier) = earlier.filter(|earlier| earlier.time > self.lexical.floors.item) {
            let error = Diagnostic::error(
                code,
                word.span,
                format!("the name `{}` is already used for a generic parameter", word.name),
            );
            self.report(error.label(earlier.span, "first declared here"));
        }
    }

    fn declare_own_lifetime(
        &mut self,
        lifetime: &syn::Lifetime,
        previous: Option<&syn::GenericParam>,
    ) -> u32 {
        let (word, owner) = (self.tokens.lifetime(lifetime), self.item.def);
        if previous.is_some_and(|previous| !matches!(previous, syn::GenericParam::Lifetime(_))) {
            self.unnumbered(
                word.span,
                "lifetime parameters must be declared before type and const parameters",
            );
        }
        let lifetimes = &mut self.program.def_mut(owner).generics.lifetimes;
        let (index, is_repeated) = (lifetimes.len() as u32, lifetimes.contains(&word.name));
        lifetimes.push(word.name.clone());
        self.declare_lifetime(
            &word,
            Region::Param { owner, index },
            if is_repeated { "E0403" } else { "E0496" },
        );
        index
    }

    fn declare_lifetime(&mut self, word: &Word, region: Region, code_if_used: &'static str) {
        match word.name.as_str() {
            "'static" => {
                self.error("E0262", word.span, "`'static` cannot be the name of a lifetime parameter")
            }
            "'_" => self.error("E0637", word.span, "`'_` cannot be the name of a lifetime parameter"),
            name if crate::syntax::is_keyword(&name[1..])
                && word.span.end - word.span.start == name.len() as u32 =>
            {
                self.unnumbered(word.span, "lifetimes cannot use keyword names");
            }
            _ => self.check_unused(word, Namespace::Lifetime, code_if_used),
        }
        self.lexical.declare(Namespace::Lifetime, word, Meaning::Lifetime(region));
    }

    fn own_param(&mut self, index: u32) -> &mut hir::GenericParam {
        &mut self.item.params[(index - self.program.def(self.item.def).generics.inherited) as usize]
    }

    fn lower_param(&mut self, param: &'a syn::GenericParam, index: u32) {
        match param {
            syn::GenericParam::Lifetime(param) => self.lower_outlives(&param.lifetime, param.bounds.iter()),
            syn::GenericParam::Type(param) if param.bounds.is_empty() => {}
            syn::GenericParam::Type(param) => {
                let subject = path_type(Resolution::Param(index), self.tokens.span(param.ident.span()));
                let bounds = self.lower_bounds(&param.bounds);
                if bounds.iter().filter(|bound| matches!(bound, Bound::MaybeSized)).count() > 1 {
                    self.error("E0203", subject.span, "`?Sized` is given more than once");
                }
                self.item.predicates.push(Predicate { subject, bounds });
            }
            syn::GenericParam::Const(param) => {
                let mut ty = self.lower_type(&param.ty);
                if matches!(&ty.kind, hir::TypeKind::Path(hir::Path { resolution: Resolution::Param(_), .. }))
                {
                    self.error(
                        "E0770",
                        ty.span,
                        "the type of a const parameter must not depend on other parameters",
                    );
                    ty.kind = hir::TypeKind::Error;
                }
                self.own_param(index).const_type = Some(ty);
            }
        }
    }

    /// Lowers the default of the first parameter in `remaining`. That default may not use any parameter in
    /// `remaining`.
    fn lower_default(&mut self, index: u32, remaining: &[(&'a syn::GenericParam, u32)]) {
        let default = match remaining[0].0 {
            syn::GenericParam::Type(syn::TypeParam { default: Some((_, ty)), .. }) => Ok(ty),
            syn::GenericParam::Const(syn::ConstParam { default: Some((_, value)), .. }) => Err(value),
            syn::GenericParam::Lifetime(_) => return,
            _ => {
                let position = (index - self.program.def(self.item.def).generics.inherited) as usize;
                if let Some(previous) =
                    self.item.params[..position].last().filter(|previous| previous.default.is_some())
                {
                    self.unnumbered(previous.span, "generic parameters with a default must be trailing");
                }
                return;
            }
        };
        let default = self.scoped(|front| {
            for (later, _) in remaining {
                let (namespace, ident) = match later {
                    syn::GenericParam::Type(later) => (Namespace::Type, &later.ident),
                    syn::GenericParam::Const(later) => (Namespace::Value, &later.ident),
                    syn::GenericParam::Lifetime(_) => continue,
                };
                front.lexical.declare(namespace, &front.tokens.word(ident), Meaning::LaterParam);
            }
            default
                .map(|ty| front.lower_type(ty))
                .unwrap_or_else(|value| front.lower_constant(value, ConstRole::GenericArgument))
        });
        if matches!(self.program.def(self.item.def).kind, DefKind::Function(_) | DefKind::Impl { .. }) {
            self.unnumbered(default.span, "defaults for generic parameters are not allowed here");
        }
        self.own_param(index).default = Some(default);
    }

    fn lower_outlives<'l>(
        &mut self,
        longer: &syn::Lifetime,
        shorter: impl Iterator<Item = &'l syn::Lifetime>,
    ) {
        let longer = self.region(longer);
        for shorter in shorter {
            let shorter = self.region(shorter);
            self.item.outlives.push((longer, shorter));
        }
    }

    pub(super) fn with_bound_lifetimes<T>(
        &mut self,
        binder: Option<&syn::BoundLifetimes>,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.scoped(|front| {
            for param in binder.iter().flat_map(|binder| &binder.lifetimes) {
                match (param, binder) {
                    (syn::GenericParam::Lifetime(param), _) => {
                        front.item.bound_regions += 1;
                        front.declare_lifetime(
                            &front.tokens.lifetime(&param.lifetime),
                            Region::Bound(front.item.bound_regions - 1),
                            "E0496",
                        );
                    }
                    (_, Some(binder)) => {
                        front.unstable(front.tokens.span(binder.for_token.span), "types in `for<…>`")
                    }
                    (_, None) => {}
                }
            }
            lower(front)
        })
    }

    /// Leaves out `use<…>`, which only an opaque type reads.
    pub(super) fn lower_bounds(&mut self, bounds: &'a Bounds) -> Vec<Bound> {
        bounds.iter().filter_map(|bound| self.lower_bound(bound)).collect()
    }

    /// The bounds of a trait or a trait object, where `?Sized` is not allowed.
    pub(super) fn lower_strict_bounds(&mut self, bounds: &'a Bounds, span: Span) -> Vec<Bound> {
        let bounds = self.lower_bounds(bounds);
        if bounds.iter().any(|bound| matches!(bound, Bound::MaybeSized)) {
            self.unnumbered(span, "`?Sized` is not permitted here");
        }
        bounds
    }

    fn lower_bound(&mut self, bound: &'a TypeParamBound) -> Option<Bound> {
        match bound {
            TypeParamBound::Trait(bound) => {
                let path = self.with_bound_lifetimes(bound.lifetimes.as_ref(), |front| {
                    front.lower_path(None, &bound.path, Expected::Trait)
                });

                if matches!(path.resolution, Resolution::Def(def) if self.program.takes_parentheses(def))
                    && !path.args.is_sugar
                    && !self.is_in_std()
                {
                    let error = Diagnostic::error(
                        "E0658",
                        path.span,
                        "this trait takes its arguments in parentheses",
                    );
                    self.report(error.help("write it as in `Fn(i32) -> bool`"));
                    return Some(Bound::Trait(super::plain_path(Resolution::Error, path.span)));
                }
                if bound.maybe.is_none() {
                    return Some(Bound::Trait(path));
                }
                if matches!(path.resolution, Resolution::Def(def) if def != self.program.lang(Lang::Sized)) {
                    self.unnumbered(path.span, "`?` can only be applied to `Sized`");
                }
                Some(Bound::MaybeSized)
            }
            TypeParamBound::Lifetime(lifetime) => Some(Bound::Lifetime(self.region(lifetime))),
            TypeParamBound::Verbatim(stream) => {
                self.unstable(
                    self.tokens.between(extent::of_stream(stream)).span,
                    "`async` and `const` bounds",
                );
                None
            }
            _ => None,
        }
    }
}
