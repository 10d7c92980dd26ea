//! Items: their generics, signatures and bodies.

use super::{ImplTrait, ItemState, path_type, unit_type};
use crate::collect::{Pending, PendingVariant, Syntax};
use crate::resolve::{Expected, Meaning, Namespace};
use crate::tokens::{Mark, Word};
use crate::{Front, extent};
use mutarium_ir::def::{ConstRole, GenericParam};
use mutarium_ir::hir::{self, ItemKind, Predicate, Resolution, Type, TypeKind};
use mutarium_ir::{DefId, DefKind, Mutability, Name, Region, Span};
use rustc_hash::FxHashMap;
use syn::FnArg;

impl<'a> Front<'a> {
    pub(crate) fn lower_items(&mut self, items: Vec<Pending<'a>>) {
        let outer = self.scope;
        for pending in items {
            self.scoped(|front| {
                front.lexical.floors.item = front.lexical.tick();
                if pending.scope.module != outer.module {
                    front.lexical.floors.module = front.lexical.floors.item;
                }
                front.lower_item(pending, None);
            });
        }
        self.scope = outer;
    }

    /// Runs `lower` as the item `def`, with a scope for its generic parameters.
    pub(super) fn in_item<T>(&mut self, def: DefId, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.item, ItemState::new(def));
        let result = self.blaming(def, |front| front.scoped(lower));
        self.item = outer;
        result
    }

    /// Stores the item at hand, with the generics that it has gathered.
    pub(super) fn finish_item(&mut self, kind: ItemKind, span: Span) {
        let ItemState { params, predicates, outlives, .. } = &mut self.item;
        let (params, predicates, outlives) =
            (std::mem::take(params), std::mem::take(predicates), std::mem::take(outlives));
        self.program.hir.items.insert(self.item.def, hir::Item { kind, params, predicates, outlives, span });
    }

    /// Stores an item that has no generics of its own.
    pub(super) fn add_inner_item(&mut self, def: DefId, kind: ItemKind, span: Span) {
        self.program.hir.items.insert(
            def,
            hir::Item { kind, params: Vec::new(), predicates: Vec::new(), outlives: Vec::new(), span },
        );
    }

    pub(super) fn inherit_generics(&mut self, def: DefId) {
        self.program.def_mut(def).generics.inherited =
            self.program.def(self.program.parent(def)).generics.count() as u32;
    }

    fn lower_item(&mut self, Pending { def, syntax, span, scope }: Pending<'a>, self_adt: Option<DefId>) {
        self.scope = scope;
        let mut derived = None;
        self.in_item(def, |front| {
            front.item.self_adt = self_adt;
            match syntax {
                Syntax::Function(signature, body) => front.lower_function(signature, body, span),
                Syntax::Value(ty, value) => {
                    let ty = front.lower_type(ty);
                    front.finish_item(ItemKind::Type(ty), span);
                    if let Some(value) = value {
                        front.lower_body(def, false, |front| (Vec::new(), front.lower_expr(value)));
                    }
                }
                Syntax::Alias(generics, ty) => {
                    front.lower_generics(generics);
                    let ty = front.lower_type(ty);
                    front.finish_item(ItemKind::Type(ty), span);
                }
                Syntax::AssocType(generics, bounds) => {
                    front.lower_generics(generics);
                    let bounds = front.lower_bounds(bounds);
                    front.finish_item(ItemKind::Bounded { bounds, captures: None }, span);
                }
                Syntax::Adt(generics, variants, derives) => {
                    front.declare_self(Meaning::SelfType(def));
                    front.lower_generics(generics);
                    front.finish_item(ItemKind::Adt, span);
                    variants.iter().for_each(|variant| front.lower_variant(variant));
                    derived = Some((generics, variants, derives));
                }
                Syntax::Trait(item) => front.lower_trait(item, span),
                Syntax::Impl(item) => front.lower_impl(item, span),
            }
        });
        if let Some((generics, variants, derives)) = derived {
            self.blaming(def, |front| front.lower_derives(def, generics, &variants, &derives));
        }
    }

    pub(super) fn declare_self(&mut self, meaning: Meaning) {
        let def = self.program.def(self.item.def);
        let is_impl = matches!(def.kind, DefKind::Impl { .. });
        let word = Word { name: Name::new_static("Self"), span: def.span, mark: Mark::default(), home: None };
        self.lexical.declare(Namespace::Type, &word, meaning);
        if is_impl {
            self.lexical.declare(Namespace::Value, &word, meaning);
        }
    }

    fn lower_variant(&mut self, variant: &PendingVariant<'a>) {
        self.inherit_generics(variant.def);
        let fields = variant.fields.iter().map(|(_, ty)| self.lower_type(ty)).collect();
        self.add_inner_item(variant.def, ItemKind::Variant { fields }, self.program.def(variant.def).span);
        let constant = variant
            .discriminant
            .map(|value| self.anonymous_constant(value, ConstRole::Discriminant, variant.def).0);
        if let DefKind::Variant(stored) = &mut self.program.def_mut(variant.def).kind {
            stored.discriminant = constant;
        }
    }

    fn lower_trait(&mut self, item: &'a syn::ItemTrait, span: Span) {
        let name_span = self.program.def(self.item.def).span;
        self.add_param(
            GenericParam { name: Name::new_static("Self"), is_const: false, is_synthetic: false },
            name_span,
        );
        self.declare_self(Meaning::Param(0));
        self.lower_generics(&item.generics);
        if !item.supertraits.is_empty() {
            let bounds = self.lower_strict_bounds(&item.supertraits, name_span);
            self.item
                .predicates
                .insert(0, Predicate { subject: path_type(Resolution::Param(0), name_span), bounds });
        }
        self.finish_item(ItemKind::Trait, span);
        self.lower_members(None);
    }

    fn lower_impl(&mut self, item: &'a syn::ItemImpl, span: Span) {
        let def = self.item.def;
        self.declare_self(Meaning::SelfType(def));
        self.lower_generics(&item.generics);
        let trait_path = item.trait_.as_ref().map(|(path, _)| self.lower_path(None, path, Expected::Trait));
        let def_of =
            |path: &hir::Path| if let Resolution::Def(def) = path.resolution { Some(def) } else { None };
        self.set_trait_of(def, trait_path.as_ref().and_then(def_of));
        let self_type = self.lower_type(&item.self_ty);
        let self_adt = if let TypeKind::Path(path) = &self_type.kind { def_of(path) } else { None };
        self.finish_item(ItemKind::Impl { trait_path, self_type }, span);
        self.lower_members(self_adt.filter(|&def| matches!(self.program.def(def).kind, DefKind::Adt(_))));
    }

    pub(super) fn lower_members(&mut self, self_adt: Option<DefId>) {
        let owner = self.item.def;
        let code = match self.program.def(owner).kind {
            DefKind::Trait { .. } => "E0428",
            DefKind::Impl { of_trait: Some(_), .. } => "E0201",
            _ => "E0592",
        };
        let mut seen = FxHashMap::default();
        for member in self.collector.members.remove(&owner).unwrap_or_default() {
            let def = self.program.def(member.def);
            let (name, span) = (def.name.clone(), def.span);
            if let Some(earlier) = seen.insert((name.clone(), matches!(def.kind, DefKind::AssocType)), span) {
                self.report_duplicate(code, &name, earlier, span);
            }
            self.inherit_generics(member.def);
            self.lower_item(member, self_adt);
        }
    }

    fn lower_function(&mut self, signature: &'a syn::Signature, body: Option<&'a syn::Block>, span: Span) {
        let def = self.item.def;
        self.lower_generics(&signature.generics);
        let params: Vec<&FnArg> = (signature.inputs.iter())
            .filter(|param| match param {
                FnArg::Receiver(receiver) => self.is_enabled(&receiver.attrs),
                FnArg::Typed(typed) => self.is_enabled(&typed.attrs),
            })
            .collect();
        self.item.impl_trait = ImplTrait::Parameter;
        let inputs = (params.iter().enumerate())
            .map(|(position, param)| match param {
                FnArg::Receiver(receiver) => self.receiver_type(receiver, position),
                FnArg::Typed(typed) => self.lower_type(&typed.ty),
            })
            .collect();
        self.item.impl_trait = ImplTrait::Opaque;
        let output =
            self.lower_output(&signature.output, self.tokens.span(signature.paren_token.span.close()));
        let output = if signature.asyncness.is_some() { self.future_of(output) } else { output };
        self.item.impl_trait = ImplTrait::Forbidden;
        self.finish_item(ItemKind::Function { inputs, output }, span);
        let Some(body) = body else { return self.check_plain_parameters(&params) };
        self.lower_body(def, true, |front| {
            let mut bindings = super::pattern::Bindings::of_parameters();
            let mut params: Vec<_> = (params.iter())
                .map(|param| match param {
                    FnArg::Receiver(receiver) => front.lower_receiver(receiver, &mut bindings),
                    FnArg::Typed(typed) => front.lower_pattern_into(&typed.pat, &mut bindings),
                })
                .collect();
            front.declare_bindings(bindings);
            if signature.asyncness.is_none() {
                return (params, front.lower_block(body, None));
            }
            let block =
                front.in_async_block(front.program.def(def).span, |front| front.lower_block(body, None));
            let value = front.hand_over_parameters(block, &mut params, None);
            (params, value)
        });
    }

    fn check_plain_parameters(&mut self, params: &[&FnArg]) {
        for param in params {
            let FnArg::Typed(typed) = param else { continue };
            match &*typed.pat {
                syn::Pat::Wild(_)
                | syn::Pat::Ident(syn::PatIdent { by_ref: None, mutability: None, subpat: None, .. }) => {}
                pattern => {
                    let span = self.tokens.between(extent::of_pattern(pattern)).span;
                    self.error("E0642", span, "patterns aren't allowed in functions without bodies");
                }
            }
        }
    }

    /// `at` is where a missing return type would stand.
    pub(super) fn lower_output(&mut self, output: &'a syn::ReturnType, at: Span) -> Type {
        match output {
            syn::ReturnType::Default => unit_type(at),
            syn::ReturnType::Type(_, ty) => self.lower_return_type(ty),
        }
    }

    fn receiver_type(&mut self, receiver: &'a syn::Receiver, position: usize) -> Type {
        let span = self.tokens.span(receiver.self_token.span);
        let owner = self.program.parent(self.item.def);
        let own_type = match self.program.def(owner).kind {
            DefKind::Trait { .. } if position == 0 => path_type(Resolution::Param(0), span),
            DefKind::Impl { .. } if position == 0 => path_type(Resolution::SelfType(owner), span),
            _ => {
                self.unnumbered(
                    span,
                    "`self` can only be the first parameter of a function in a trait or an impl",
                );
                return Type { kind: TypeKind::Error, span };
            }
        };
        match &receiver.kind {
            syn::ReceiverKind::Reference(ampersand, lifetime, mutable) => {
                let region = lifetime.as_ref().map_or(Region::Erased, |lifetime| self.region(lifetime));
                let mutability = if mutable.is_some() { Mutability::Mutable } else { Mutability::Shared };
                let span = self.tokens.between((ampersand.span, receiver.self_token.span)).span;
                Type { kind: TypeKind::Ref(region, mutability, Box::new(own_type)), span }
            }
            syn::ReceiverKind::Typed(_, ty) => self.lower_type(ty),
            _ => own_type,
        }
    }
}
