//! Traits, impls, and the functions and constants that they share with modules.

use super::annotated::Member;
use super::{Batch, Header, Outline, Syntax, after_unsafe, signature_start};
use crate::attributes::Flag;
use crate::tokens::Handle;
use crate::{Front, extent};
use mutarium_ir::def::{Function, Visibility};
use mutarium_ir::hir::Test;
use mutarium_ir::{DefId, DefKind, FnHeader, Name};
use syn::parse::ParseStream;
use syn::{ImplItem, TraitItem};

/// A function without a body where Rust demands one, as the library's intrinsics are.
struct Declaration(Vec<syn::Attribute>, syn::Visibility, syn::Signature);

fn declaration(input: ParseStream) -> syn::Result<Option<Declaration>> {
    let parse = |input: ParseStream| {
        Ok(Declaration(input.call(syn::Attribute::parse_outer)?, input.parse()?, input.parse()?))
    };
    let parsed: syn::Result<Declaration> = parse(&input.fork());
    input.parse::<proc_macro2::TokenStream>()?;
    Ok(parsed.ok())
}

pub(super) fn unknown_outline<'a>(stream: Option<&proc_macro2::TokenStream>) -> Outline<'a> {
    (&[], None, stream.map_or((Handle::call_site(), Handle::call_site()), extent::of_stream))
}

pub(super) fn trait_outline(item: &TraitItem) -> Outline<'_> {
    match item {
        TraitItem::Const(item) => (&item.attrs, None, (item.const_token.span, item.semi_token.span)),
        TraitItem::Fn(item) => {
            let end = item.default.as_ref().map(|body| body.brace_token.span.join());
            let end = end.or(item.semi_token.as_ref().map(|semicolon| semicolon.span));
            (&item.attrs, None, (signature_start(&item.sig), end.unwrap_or(item.sig.ident.span())))
        }
        TraitItem::Type(item) => (&item.attrs, None, (item.type_token.span, item.semi_token.span)),
        TraitItem::Macro(item) => (&item.attrs, None, extent::of_macro(&item.mac)),
        TraitItem::Verbatim(stream) => unknown_outline(Some(stream)),
        _ => unknown_outline(None),
    }
}

pub(super) fn impl_outline(item: &ImplItem) -> Outline<'_> {
    match item {
        ImplItem::Const(item) => {
            (&item.attrs, Some(&item.vis), (item.const_token.span, item.semi_token.span))
        }
        ImplItem::Fn(item) => {
            (&item.attrs, Some(&item.vis), (signature_start(&item.sig), item.block.brace_token.span.join()))
        }
        ImplItem::Type(item) => (&item.attrs, Some(&item.vis), (item.type_token.span, item.semi_token.span)),
        ImplItem::Macro(item) => (&item.attrs, None, extent::of_macro(&item.mac)),
        ImplItem::Verbatim(stream) => unknown_outline(Some(stream)),
        _ => unknown_outline(None),
    }
}

impl<'a> Front<'a> {
    pub(super) fn collect_function(
        &mut self,
        signature: &'a syn::Signature,
        body: Option<&'a syn::Block>,
        header: &Header<'a>,
        batch: &mut Batch<'a>,
    ) -> DefId {
        // Of the functions outside traits and impls, only foreign ones lack a body.
        if let Some(variadic) =
            signature.variadic.as_ref().filter(|_| body.is_some() || header.parent != self.scope.module)
        {
            self.unnumbered(
                self.tokens.span(variadic.dots.spans[0]),
                "only foreign functions can take `...`",
            );
        }
        let function = Function {
            has_self: signature.receiver().is_some(),
            has_body: body.is_some(),
            is_const: signature.constness.is_some(),
            is_async: signature.asyncness.is_some(),
            header: FnHeader {
                is_unsafe: matches!(signature.safety, syn::Safety::Unsafe(_)),
                abi: self.abi(signature.abi.as_ref()),
                is_variadic: signature.variadic.is_some(),
            },
            is_foreign: false,
            is_intrinsic: header.attributes.has(Flag::Intrinsic),
            tracks_caller: header.attributes.has(Flag::TrackCaller),
            observes_unwinding: header.attributes.has(Flag::ObservesUnwinding),
        };
        let def = self.define(&signature.ident, DefKind::Function(function), header);
        if let Some(keyword) = signature.constness.as_ref().filter(|_| self.belongs_to_trait(header.parent)) {
            self.error(
                "E0379",
                self.tokens.span(keyword.span),
                "functions in traits cannot be declared `const`",
            );
        }
        let is_main = header.parent == self.root() && signature.ident == "main";
        let block = self.plan().block.filter(|_| is_main);
        let is_lone_main = is_main && !self.plan().has_harness || block.is_some();
        self.check_async_function(signature, header.attributes.has(Flag::Test), is_lone_main);
        if (header.attributes.has(Flag::Test) || is_lone_main) && signature.asyncness.is_none() {
            self.collect_test(def, signature, header, block.is_some_and(|block| block.should_panic));
            block.and(body).into_iter().for_each(|body| self.mark_main_as_test(body, header.span));
        } else if header.attributes.has(Flag::Unknown) && header.parent == self.scope.module {
            // The attribute may make a test of it.
            self.omit_as_reported(self.name_within(header.parent, &self.program.def(def).name), header.span);
        }
        self.note_symbol(def, header);
        self.queue(def, Syntax::Function(signature, body), header, batch);
        if let Some(attribute) = header.attributes.procedural {
            self.declare_procedural(def, attribute, batch);
        }
        def
    }

    /// Whether `def` is a trait, or an impl of a trait. Until lowering resolves its trait, such an impl has itself as
    /// `of_trait`.
    fn belongs_to_trait(&self, def: DefId) -> bool {
        matches!(self.program.def(def).kind, DefKind::Trait { .. } | DefKind::Impl { of_trait: Some(_), .. })
    }

    fn collect_test(
        &mut self,
        function: DefId,
        signature: &syn::Signature,
        header: &Header,
        should_panic: bool,
    ) {
        let (attributes, span) = (&header.attributes, self.program.def(function).span);
        let has_type_parameters =
            signature.generics.params.iter().any(|param| !matches!(param, syn::GenericParam::Lifetime(_)));
        let returns_unit = matches!(signature.output, syn::ReturnType::Default);
        let is_named_module =
            |def| matches!(&self.program.def(def).kind, DefKind::Module(module) if !module.is_block);
        let complaint = if header.parent != self.scope.module {
            "`#[test]` may only be applied to a function outside traits and impls"
        } else if !signature.inputs.is_empty() {
            "functions used as tests cannot have any arguments"
        } else if has_type_parameters {
            "functions used as tests cannot have generic parameters"
        } else if attributes.has(Flag::ShouldPanic) && !returns_unit {
            "functions using `#[should_panic]` must return `()`"
        } else if !self
            .program
            .ancestors(header.parent)
            .find(|&def| !is_named_module(def))
            .is_none_or(|block| self.is_body_of_main(block))
        {
            let warning = mutarium_ir::Diagnostic::warning(span, "a test inside a function is never run");
            return self.report(warning.help("move it out of the function"));
        } else {
            let name = self.name_within(header.parent, &self.program.def(function).name);
            return self.program.hir.tests.push(Test {
                function,
                span: header.span,
                name,
                ignored: attributes.has(Flag::Ignore),
                should_panic: should_panic || attributes.has(Flag::ShouldPanic),
                expected_panic: attributes.expected_panic.clone(),
            });
        };
        self.unnumbered(span, complaint);
    }

    pub(super) fn collect_constant(
        &mut self,
        name: &syn::Ident,
        generics: &syn::Generics,
        ty: &'a syn::Type,
        value: Option<&'a syn::Expr>,
        header: &Header<'a>,
        batch: &mut Batch<'a>,
    ) {
        if generics.lt_token.is_some() {
            self.unstable(header.span, "generic constants");
        }
        let def = self.define(name, DefKind::Const { has_value: value.is_some() }, header);
        self.queue(def, Syntax::Value(ty, value), header, batch);
    }

    /// syn keeps as mere tokens what looks like an item but is not valid Rust.
    pub(super) fn collect_verbatim(
        &mut self,
        stream: &proc_macro2::TokenStream,
        header: &Header<'a>,
        batch: &mut Batch<'a>,
    ) {
        let Some(Some(Declaration(attributes, visibility, signature))) =
            self.parse_stream(stream, header.span, declaration)
        else {
            self.modules.mark_incomplete(self.scope.module);
            return self.unnumbered(
                header.span,
                "this item is incomplete, or has a keyword that is not allowed here",
            );
        };
        let Some(header) =
            self.header((attributes, Some(visibility), extent::of_stream(stream)), header.parent)
        else {
            return;
        };
        if !header.attributes.has(Flag::Intrinsic) {
            self.unnumbered(self.tokens.span(signature.ident.span()), "this function needs a body");
        }
        self.collect_function(signature, None, &header, batch);
    }

    pub(super) fn add_member(&mut self, owner: DefId, member: DefId) {
        let name = self.program.def(member).name.clone();
        if let DefKind::Trait { items, .. } | DefKind::Impl { items, .. } =
            &mut self.program.def_mut(owner).kind
        {
            items.push((name, member));
        }
    }

    pub(super) fn collect_trait(
        &mut self,
        item: &'a syn::ItemTrait,
        header: &Header<'a>,
        batch: &mut Batch<'a>,
    ) {
        let is_auto = item.modifiers.auto_token.is_some();
        if is_auto && !self.is_in_std() {
            self.unstable(header.span, "auto traits");
        }
        let def = self.define(
            &item.ident,
            DefKind::Trait { items: Vec::new(), is_auto, is_unsafe: item.unsafety.is_some() },
            header,
        );
        self.queue(def, Syntax::Trait(item), header, batch);
        self.collect_trait_items(&item.items, def, batch);
    }

    pub(super) fn collect_trait_items(
        &mut self,
        items: &'a [TraitItem],
        owner: DefId,
        batch: &mut Batch<'a>,
    ) {
        for item in items {
            self.collect_member(Member::OfTrait(item), owner, batch);
        }
    }

    pub(super) fn collect_trait_item(&mut self, item: &'a TraitItem, owner: DefId, batch: &mut Batch<'a>) {
        let outline = trait_outline(item);
        let Some(mut header) = self.header(outline, owner) else { return };
        if !header.attributes.has(Flag::Internal) {
            header.visibility = Visibility::Public;
        }
        match item {
            TraitItem::Const(item) => {
                let value = item.default.as_ref().map(|(_, value)| value);
                self.collect_constant(&item.ident, &item.generics, &item.ty, value, &header, batch);
            }
            TraitItem::Fn(item) => {
                _ = self.collect_function(&item.sig, item.default.as_ref(), &header, batch)
            }
            TraitItem::Type(item) => {
                if item.default.is_some() {
                    self.unstable(header.span, "defaults for associated types");
                }
                let def = self.define(&item.ident, DefKind::AssocType, &header);
                self.queue(def, Syntax::AssocType(&item.generics, &item.bounds), &header, batch);
            }
            TraitItem::Macro(item) => self.collect_call(&item.mac, owner, batch),
            _ => {
                self.give_up(mutarium_ir::Diagnostic::error(
                    "E0449",
                    header.span,
                    "the items of a trait are as visible as the trait; remove `pub`",
                ));
            }
        }
    }

    /// An impl that is not written is derived.
    pub(crate) fn define_impl(&mut self, written: Option<&syn::ItemImpl>, span: mutarium_ir::Span) -> DefId {
        let is_negative = written.is_some_and(|item| item.modifiers.polarity.is_some());
        let is_unsafe = written.is_some_and(|item| item.unsafety.is_some());
        let kind = DefKind::Impl { items: Vec::new(), of_trait: None, is_negative, is_unsafe };
        let def = self.add_def(Name::default(), kind, self.scope.module, Visibility::Public, span);
        self.set_trait_of(def, written.is_none_or(|item| item.trait_.is_some()).then_some(def));
        def
    }

    pub(crate) fn set_trait_of(&mut self, def: DefId, implemented: Option<DefId>) {
        if let DefKind::Impl { of_trait, .. } = &mut self.program.def_mut(def).kind {
            *of_trait = implemented;
        }
    }

    pub(super) fn collect_impl(
        &mut self,
        item: &'a syn::ItemImpl,
        header: &Header<'a>,
        batch: &mut Batch<'a>,
    ) {
        let is_negative = item.modifiers.polarity.is_some();
        if (is_negative || item.modifiers.defaultness.is_some()) && !self.is_in_std() {
            self.unstable(header.span, "negative and default impls");
        }
        let span = self
            .tokens
            .between((after_unsafe(&item.unsafety, item.impl_token.span), extent::of_type(&item.self_ty).1))
            .span;
        let def = self.define_impl(Some(item), span);
        self.note_docs(&header.attributes, def, None);
        self.check_attribute_targets(&DefKind::TypeAlias, &header.attributes);
        self.queue(def, Syntax::Impl(item), header, batch);
        self.collect_impl_items(&item.items, def, batch);
    }

    pub(crate) fn collect_impl_items(&mut self, items: &'a [ImplItem], owner: DefId, batch: &mut Batch<'a>) {
        for item in items {
            self.collect_member(Member::OfImpl(item), owner, batch);
        }
    }

    pub(super) fn collect_impl_item(&mut self, item: &'a ImplItem, owner: DefId, batch: &mut Batch<'a>) {
        let outline = impl_outline(item);
        let Some(mut header) = self.header(outline, owner) else { return };
        if self.belongs_to_trait(owner) {
            header.visibility = Visibility::Public;
            if !matches!(outline.1, None | Some(syn::Visibility::Inherited)) {
                self.error(
                    "E0449",
                    header.span,
                    "the items of a trait impl are as visible as the trait; remove `pub`",
                );
            }
        }
        match item {
            ImplItem::Const(item) => {
                self.collect_constant(&item.ident, &item.generics, &item.ty, Some(&item.expr), &header, batch)
            }
            ImplItem::Fn(item) => _ = self.collect_function(&item.sig, Some(&item.block), &header, batch),
            ImplItem::Type(_) if !self.belongs_to_trait(owner) => {
                self.unstable(header.span, "associated types outside traits")
            }
            ImplItem::Type(item) => {
                let def = self.define(&item.ident, DefKind::AssocType, &header);
                self.queue(def, Syntax::Alias(&item.generics, &item.ty), &header, batch);
            }
            ImplItem::Macro(item) => self.collect_call(&item.mac, owner, batch),
            ImplItem::Verbatim(stream) => self.collect_verbatim(stream, &header, batch),
            _ => self.unnumbered(header.span, "expected a function, a constant or a type"),
        }
    }
}
