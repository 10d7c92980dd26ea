//! Gives each item a definition and a name in its module, and queues it for lowering.

mod adt;
mod annotated;
mod calls;
mod code_block;
mod files;
mod foreign;
mod members;

pub use calls::Step;

use crate::attributes::{Attributes, Flag};
use crate::resolve::{ImportId, Namespace, Route};
use crate::tokens::{Handle, Word};
use crate::{Front, Scope, extent};
use mutarium_ir::def::{Binding, Macro, Visibility};
use mutarium_ir::hir::Resolution;
use mutarium_ir::{DefId, DefKind, Name, Span};
use rustc_hash::FxHashMap;
use syn::Item;

pub type Bounds = syn::punctuated::Punctuated<syn::TypeParamBound, syn::Token![+]>;

#[derive(Default)]
pub struct Collector<'a> {
    /// The items of each trait and impl, until that trait or impl is lowered.
    pub members: FxHashMap<DefId, Vec<Pending<'a>>>,
    variants: FxHashMap<(DefId, Name), DefId>,
    /// Where each module looks for the files of its children.
    folders: FxHashMap<DefId, files::Folder>,
    statements: Option<code_block::Statements<'a>>,
}

impl Collector<'_> {
    pub fn variant(&self, adt: DefId, name: &str) -> Option<DefId> {
        self.variants.get(&(adt, Name::new(name))).copied()
    }
}

/// What the crate, or one block, has declared.
#[derive(Default)]
pub struct Batch<'a> {
    items: Vec<Pending<'a>>,
    imports: Vec<ImportId>,
    /// Calls of macros that may yet be declared.
    waiting: Vec<calls::Waiting<'a>>,
}

/// An item that awaits lowering.
pub struct Pending<'a> {
    pub def: DefId,
    pub syntax: Syntax<'a>,
    pub span: Span,
    pub scope: Scope,
}

/// The syntax of an item, in one form for items of modules, traits and impls.
pub enum Syntax<'a> {
    Function(&'a syn::Signature, Option<&'a syn::Block>),
    /// A constant or a static.
    Value(&'a syn::Type, Option<&'a syn::Expr>),
    Alias(&'a syn::Generics, &'a syn::Type),
    AssocType(&'a syn::Generics, &'a Bounds),
    Adt(&'a syn::Generics, Vec<PendingVariant<'a>>, Vec<&'a syn::Path>),
    Trait(&'a syn::ItemTrait),
    Impl(&'a syn::ItemImpl),
}

pub struct PendingVariant<'a> {
    pub def: DefId,
    pub fields: Vec<(Span, &'a syn::Type)>,
    pub discriminant: Option<&'a syn::Expr>,
    /// The span of the variant's `#[default]`.
    pub default: Option<Span>,
}

/// What all items have.
struct Header<'a> {
    attributes: Attributes<'a>,
    parent: DefId,
    visibility: Visibility,
    span: Span,
}

/// An item's attributes and visibility, then the first token after the visibility and the item's last token.
type Outline<'a> = (&'a [syn::Attribute], Option<&'a syn::Visibility>, extent::Ends);

fn signature_start(signature: &syn::Signature) -> Handle {
    let safety = match &signature.safety {
        syn::Safety::Safe(keyword) => Some(keyword.span),
        syn::Safety::Unsafe(keyword) => Some(keyword.span),
        syn::Safety::Default => None,
    };
    let keywords = [
        signature.constness.as_ref().map(|keyword| keyword.span),
        signature.asyncness.as_ref().map(|keyword| keyword.span),
        safety,
        signature.abi.as_ref().map(|abi| abi.extern_token.span),
    ];
    keywords.into_iter().flatten().next().unwrap_or(signature.fn_token.span)
}

/// The first token of an item whose keyword may follow `unsafe`.
fn after_unsafe(unsafety: &Option<syn::Token![unsafe]>, keyword: Handle) -> Handle {
    unsafety.as_ref().map_or(keyword, |unsafety| unsafety.span)
}

/// That of an item without its attributes.
fn first_token(visibility: Option<&syn::Visibility>, after_visibility: Handle) -> Handle {
    match visibility {
        Some(syn::Visibility::Public(keyword)) => keyword.span,
        Some(syn::Visibility::Restricted(restricted)) => restricted.pub_token.span,
        _ => after_visibility,
    }
}

fn outline(item: &Item) -> Outline<'_> {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.vis), (item.const_token.span, item.semi_token.span)),
        Item::Enum(item) => {
            (&item.attrs, Some(&item.vis), (item.enum_token.span, item.brace_token.span.join()))
        }
        Item::ExternCrate(item) => {
            (&item.attrs, Some(&item.vis), (item.extern_token.span, item.semi_token.span))
        }
        Item::Fn(item) => {
            (&item.attrs, Some(&item.vis), (signature_start(&item.sig), item.block.brace_token.span.join()))
        }
        Item::ForeignMod(item) => (
            &item.attrs,
            None,
            (after_unsafe(&item.unsafety, item.abi.extern_token.span), item.brace_token.span.join()),
        ),
        Item::Impl(item) => (
            &item.attrs,
            None,
            (after_unsafe(&item.unsafety, item.impl_token.span), item.brace_token.span.join()),
        ),
        Item::Macro(item) => (&item.attrs, None, extent::of_macro(&item.mac)),
        Item::Mod(item) => {
            let end = item.content.as_ref().map_or(item.ident.span(), |(braces, _)| braces.span.join());
            (&item.attrs, Some(&item.vis), (item.mod_token.span, end))
        }
        Item::Static(item) => (&item.attrs, Some(&item.vis), (item.static_token.span, item.semi_token.span)),
        Item::Struct(item) => {
            let end = match (&item.fields, &item.semi_token) {
                (syn::Fields::Named(fields), _) => fields.brace_token.span.join(),
                (_, semicolon) => semicolon.as_ref().map_or(item.ident.span(), |semicolon| semicolon.span),
            };
            (&item.attrs, Some(&item.vis), (item.struct_token.span, end))
        }
        Item::Trait(item) => (
            &item.attrs,
            Some(&item.vis),
            (after_unsafe(&item.unsafety, item.trait_token.span), item.brace_token.span.join()),
        ),
        Item::TraitAlias(item) => (&item.attrs, None, (item.trait_token.span, item.semi_token.span)),
        Item::Type(item) => (&item.attrs, Some(&item.vis), (item.type_token.span, item.semi_token.span)),
        Item::Union(item) => {
            (&item.attrs, Some(&item.vis), (item.union_token.span, item.fields.brace_token.span.join()))
        }
        Item::Use(item) => (&item.attrs, Some(&item.vis), (item.use_token.span, item.semi_token.span)),
        Item::Verbatim(stream) => (&[], None, extent::of_stream(stream)),
        _ => (&[], None, (Handle::call_site(), Handle::call_site())),
    }
}

impl<'a> Front<'a> {
    /// `None` if a `cfg` leaves the item out.
    fn header(
        &mut self,
        (attributes, visibility, (first, last)): Outline<'a>,
        parent: DefId,
    ) -> Option<Header<'a>> {
        let attributes = self.attributes(attributes);
        if attributes.has(Flag::Disabled) || self.has_given_up {
            return None;
        }
        let span = self.tokens.between((first_token(visibility, first), last)).span;
        self.record_marked_code(&attributes, span);
        let visibility = match visibility {
            _ if attributes.has(Flag::Internal) => Visibility::Within(self.root()),
            Some(visibility) => self.visibility(visibility),
            None => self.private(),
        };
        Some(Header { attributes, parent, visibility, span })
    }

    pub(crate) fn record_marked_code(&mut self, attributes: &Attributes, span: Span) {
        if attributes.has(Flag::Test) || attributes.has(Flag::TestOnly) {
            self.program.hir.test_code.push(span);
        }
        if attributes.has(Flag::Skip) {
            self.program.hir.skipped_code.push(span);
        }
        self.program
            .hir
            .allowed_lints
            .extend(attributes.allowed_lints.iter().map(|lint| (span, lint.clone())));
    }

    fn visibility(&mut self, visibility: &syn::Visibility) -> Visibility {
        let mut route = match visibility {
            syn::Visibility::Public(_) => return Visibility::Public,
            syn::Visibility::Inherited => return self.private(),
            syn::Visibility::Restricted(restricted) => self.route(&restricted.path),
        };
        self.root_if_2015(&mut route);
        let span = route.words[route.words.len() - 1].span;
        match self.follow_among_items(&route, Namespace::Type) {
            Ok((Resolution::Def(def), _)) if !matches!(self.program.def(def).kind, DefKind::Module(_)) => {
                self.error("E0577", span, "a visibility must name a module");
            }
            Ok((Resolution::Def(def), _))
                if self.program.is_visible(Visibility::Within(def), self.scope.module) =>
            {
                return Visibility::Within(def);
            }
            Ok(_) => self.error("E0742", span, "visibilities can only be restricted to ancestor modules"),
            Err(_) => self.error(
                "E0433",
                span,
                format!("cannot find the module `{}`", route.text(route.words.len())),
            ),
        }
        Visibility::Public
    }

    /// The identifier as the name of something new.
    pub(crate) fn new_name(&mut self, ident: &syn::Ident) -> Word {
        let word = self.tokens.word(ident);
        if ident == "gen" && self.follows_2024(word.mark) && !self.is_in_std() {
            let error = mutarium_ir::Diagnostic::unnumbered(
                word.span,
                "expected identifier, found reserved keyword `gen`",
            );
            self.report(error.help("write `r#gen`, or choose another name"));
        }
        word
    }

    /// Adds a definition, and its name to the module or the trait or impl that holds it.
    fn define(&mut self, ident: &syn::Ident, kind: DefKind, header: &Header<'a>) -> DefId {
        let Word { name, span, .. } = self.new_name(ident);
        self.check_attribute_targets(&kind, &header.attributes);
        let is_value = matches!(kind, DefKind::Function(_) | DefKind::Const { .. } | DefKind::Static { .. });
        let def = self.add_def(name.clone(), kind, header.parent, header.visibility, span);
        self.note_docs(&header.attributes, def, None);
        if header.parent != self.scope.module {
            self.add_member(header.parent, def);
        } else if name != "_" {
            let namespace = if is_value { Namespace::Value } else { Namespace::Type };
            self.declare_item(
                header.parent,
                namespace,
                &name,
                Binding { def, visibility: header.visibility },
                span,
            );
        }
        def
    }

    fn check_attribute_targets(&mut self, kind: &DefKind, attributes: &Attributes) {
        let (is_adt, is_function) = (matches!(kind, DefKind::Adt(_)), matches!(kind, DefKind::Function(_)));
        if let Some(derive) = attributes.derives.first().filter(|_| !is_adt) {
            let span = self.tokens.between(extent::of_path(None, derive)).span;
            self.error("E0774", span, "`derive` may only be applied to structs and enums");
        }
        if let Some(span) = attributes.find(Flag::Repr).filter(|_| !is_adt) {
            self.error("E0517", span, "`repr` may only be applied to structs and enums");
        }
        for (flag, name) in [(Flag::Test, "test"), (Flag::Inline, "inline")] {
            if let Some(span) = attributes.find(flag).filter(|_| !is_function) {
                self.unnumbered(span, format!("`#[{name}]` may only be applied to functions"));
            }
        }
        if let Some(span) = attributes.find(Flag::NonExhaustive).filter(|_| !is_adt) {
            self.unnumbered(span, "`#[non_exhaustive]` may only be applied to structs, enums and variants");
        }
    }

    fn queue(&mut self, def: DefId, syntax: Syntax<'a>, header: &Header, batch: &mut Batch<'a>) {
        let pending = Pending { def, syntax, span: header.span, scope: self.scope };
        if header.parent == self.scope.module {
            batch.items.push(pending);
        } else {
            self.collector.members.entry(header.parent).or_default().push(pending);
        }
    }

    pub(crate) fn collect_items(&mut self, items: &'a [Item], batch: &mut Batch<'a>) {
        if let Some((attributes, visibility, (first, _))) = items.first().map(outline) {
            let first = attributes.first().map_or(first_token(visibility, first), |it| it.pound_token.span);
            self.program.hir.module_starts.entry(self.scope.module).or_insert(self.tokens.span(first));
        }
        for item in items {
            self.collect_item(item, batch);
        }
    }

    /// Returns the macro, if the item defines one.
    fn collect_item(&mut self, item: &'a Item, batch: &mut Batch<'a>) -> Option<DefId> {
        self.collect_member(annotated::Member::Free(item), self.scope.module, batch)
    }

    fn define_item(&mut self, item: &'a Item, batch: &mut Batch<'a>) -> Option<DefId> {
        let header = self.header(outline(item), self.scope.module)?;
        let span = header.span;
        match item {
            Item::Const(item) => {
                self.collect_constant(&item.ident, &item.generics, &item.ty, Some(&item.expr), &header, batch)
            }
            Item::Enum(item) => self.collect_enum(item, header, batch),
            Item::ExternCrate(item) => self.collect_extern_crate(item, &header),
            Item::Fn(item) => _ = self.collect_function(&item.sig, Some(&item.block), &header, batch),
            Item::ForeignMod(block) => self.collect_foreign_block(block, &header, batch),
            Item::Impl(item) => self.collect_impl(item, &header, batch),
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                return self.collect_macro(name, mac, &header);
            }
            Item::Macro(item) => self.collect_call(&item.mac, header.parent, batch),
            Item::Mod(item) => self.collect_module(item, &header, batch),
            Item::Static(item) => {
                let is_mutable = matches!(item.mutability, syn::StaticMutability::Mut(_));
                let def = self.define(&item.ident, DefKind::Static { is_mutable }, &header);
                if header.attributes.has(Flag::GlobalAllocator) {
                    self.note_global_allocator(def, span);
                }
                self.queue(def, Syntax::Value(&item.ty, Some(&item.expr)), &header, batch);
            }
            Item::Struct(item) => self.collect_struct(item, header, batch),
            Item::Trait(item) => self.collect_trait(item, &header, batch),
            Item::TraitAlias(_) => self.unstable(span, "trait aliases"),
            Item::Type(item) => {
                let def = self.define(&item.ident, DefKind::TypeAlias, &header);
                self.queue(def, Syntax::Alias(&item.generics, &item.ty), &header, batch);
            }
            Item::Union(item) => self.collect_union(item, header, batch),
            Item::Use(item) => {
                self.note_docs(&header.attributes, header.parent, None);
                let root = Route { is_global: item.leading_colon.is_some(), words: Vec::new() };
                self.add_imports(&item.tree, &root, header.visibility, &mut batch.imports);
            }
            Item::Verbatim(stream) => self.collect_verbatim(stream, &header, batch),
            _ => self.unnumbered(span, "expected an item"),
        }
        None
    }

    fn collect_extern_crate(&mut self, item: &syn::ItemExternCrate, header: &Header) {
        let Word { name, span, .. } =
            self.tokens.word(item.rename.as_ref().map_or(&item.ident, |(_, name)| name));
        let original = self.tokens.word(&item.ident);
        let def = match original.name.as_str() {
            "self" => self.root(),
            _ if let Some(root) = self.crate_named(&original) => root,
            other => {
                if self.is_in_snippet() {
                    self.report_missing_crate(&original);
                } else {
                    self.error("E0463", header.span, format!("can't find crate for `{other}`"));
                }
                return self.modules.mark_incomplete(header.parent);
            }
        };
        if header.attributes.has(Flag::MacroUse) && !def.is_std() {
            self.reading.macro_sources.push(def);
        }
        if name == "_" {
            return;
        } else if header.parent == self.root() {
            self.reading.externs.insert(name.clone(), def);
        }
        self.declare_item(
            header.parent,
            Namespace::Type,
            &name,
            Binding { def, visibility: header.visibility },
            span,
        );
    }

    fn collect_macro(&mut self, name: &syn::Ident, body: &syn::Macro, header: &Header<'a>) -> Option<DefId> {
        if !body.path.is_ident("macro_rules") {
            self.unnumbered(header.span, "expected `macro_rules!` before the name of a macro");
            return None;
        }
        let Word { name, span, .. } = self.new_name(name);
        let (is_builtin, is_exported) =
            (header.attributes.has(Flag::Builtin), header.attributes.has(Flag::MacroExport));
        let root = self.root();
        let visibility =
            if is_builtin || is_exported { Visibility::Public } else { Visibility::Within(root) };
        let is_in_image = is_exported && self.plan().role.is_foreign();
        let text =
            if is_in_image { self.rules_as_text(body.tokens.clone()).to_string() } else { String::new() };
        let calls_own_macros = header.attributes.has(Flag::LocalInnerMacros);
        let kind = if is_builtin { Macro::Builtin } else { Macro::Rules { text, calls_own_macros } };
        let def = self.add_def(name.clone(), DefKind::Macro(kind), header.parent, visibility, span);
        self.note_docs(&header.attributes, def, None);
        if is_builtin || is_exported {
            let module = if is_exported { root } else { header.parent };
            self.declare_item(module, Namespace::Macro, &name, Binding { def, visibility }, span);
        }
        if !is_builtin {
            self.define_macro(def, body);
            self.program.hir.macro_definitions.push(header.span);
        }
        Some(def)
    }
}
