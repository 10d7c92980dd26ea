//! `extern` blocks, calling conventions, and the symbols by which a declaration finds its definition.

use super::{Batch, Header, Outline, signature_start};
use crate::{Front, extent};
use mutarium_ir::{Abi, DefId, DefKind, Diagnostic, Span};
use syn::ForeignItem;

impl<'a> Front<'a> {
    pub(crate) fn abi(&mut self, written: Option<&syn::Abi>) -> Abi {
        let Some(written) = written else { return Abi::RUST };
        let Some(name) = &written.name else { return Abi::C };
        Abi::named(&name.value()).unwrap_or_else(|| {
            self.error(
                "E0703",
                self.tokens.span(name.span()),
                format!("invalid ABI: found `{}`", name.value()),
            );
            Abi::C
        })
    }

    pub(super) fn collect_foreign_block(
        &mut self,
        block: &'a syn::ItemForeignMod,
        header: &Header<'a>,
        batch: &mut Batch<'a>,
    ) {
        let keyword = self.tokens.get(block.abi.extern_token.span);
        if block.unsafety.is_none() && !self.is_trusted() && self.follows_2024(keyword.mark) {
            let error = Diagnostic::unnumbered(header.span, "extern blocks must be unsafe");
            self.report(error.help("write `unsafe extern`"));
        }
        let abi = self.abi(Some(&block.abi));
        self.collect_foreign_items(&block.items, abi, batch);
    }

    fn collect_foreign_items(&mut self, items: &'a [ForeignItem], abi: Abi, batch: &mut Batch<'a>) {
        for item in items {
            self.blaming_next(|front| front.collect_foreign_item(item, abi, batch));
        }
    }

    fn collect_foreign_item(&mut self, item: &'a ForeignItem, abi: Abi, batch: &mut Batch<'a>) {
        let outline: Outline = match item {
            ForeignItem::Fn(item) => {
                (&item.attrs, Some(&item.vis), (signature_start(&item.sig), item.semi_token.span))
            }
            ForeignItem::Static(item) => {
                (&item.attrs, Some(&item.vis), (item.static_token.span, item.semi_token.span))
            }
            ForeignItem::Type(item) => {
                (&item.attrs, Some(&item.vis), (item.type_token.span, item.semi_token.span))
            }
            ForeignItem::Macro(item) => (&item.attrs, None, extent::of_macro(&item.mac)),
            ForeignItem::Verbatim(stream) => super::members::unknown_outline(Some(stream)),
            _ => super::members::unknown_outline(None),
        };
        let Some(header) = self.header(outline, self.scope.module) else { return };
        match item {
            ForeignItem::Fn(item) => {
                if item.sig.generics.params.iter().any(|it| !matches!(it, syn::GenericParam::Lifetime(_))) {
                    self.error("E0044", header.span, "foreign items may not have type or const parameters");
                }
                let def = self.collect_function(&item.sig, None, &header, batch);
                if let DefKind::Function(function) = &mut self.program.def_mut(def).kind {
                    function.is_foreign = true;
                    function.header.abi = abi;
                    function.header.is_unsafe = !matches!(item.sig.safety, syn::Safety::Safe(_));
                }
            }
            // Only code that names the static is left out.
            ForeignItem::Static(item) => {
                let cause = self.refusal(header.span, "the statics of foreign libraries");
                self.modules.add_cause(cause);
                self.modules.mark_failed(header.parent, crate::tokens::name(&item.ident));
            }
            ForeignItem::Macro(item) => {
                let expansion =
                    self.resolve_call(&item.mac).and_then(|call| self.expand(call, crate::syntax::many));
                match expansion {
                    Some(items) => self.in_expansion(|front| front.collect_foreign_items(items, abi, batch)),
                    None => self.modules.mark_incomplete(header.parent),
                }
            }
            ForeignItem::Type(_) => self.unstable(header.span, "extern types"),
            _ => self.unnumbered(header.span, "expected a function without a body, or a static"),
        }
    }

    pub(super) fn note_global_allocator(&mut self, allocator: DefId, span: Span) {
        let root = self.root();
        if let DefKind::Module(module) = &mut self.program.def_mut(root).kind
            && module.global_allocator.replace(allocator).is_some()
        {
            self.unnumbered(span, "cannot define multiple global allocators");
        }
    }

    /// Notes the symbol that an attribute gives to a function.
    pub(super) fn note_symbol(&mut self, function: DefId, header: &Header) {
        let unmangled = header.attributes.has(crate::attributes::Flag::NoMangle);
        let own_name = || unmangled.then(|| self.program.def(function).name.clone());
        let Some(symbol) = header.attributes.symbol.clone().or_else(own_name) else { return };
        let root = self.root();
        if let DefKind::Module(module) = &mut self.program.def_mut(root).kind {
            module.symbols.push((symbol, function));
        }
    }
}
