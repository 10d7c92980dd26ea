//! Structs, enums and unions, with their variants and fields.

use super::{Batch, Header, PendingVariant, Syntax};
use crate::attributes::{Attributes, Flag};
use crate::resolve::Namespace;
use crate::tokens::Word;
use crate::{Front, extent};
use mutarium_ir::def::{Adt, Binding, Field, Shape, Variant, Visibility};
use mutarium_ir::{DefId, DefKind, Diagnostic, Span};
use rustc_hash::FxHashMap;
use smol_str::ToSmolStr;

fn shape_of(fields: &syn::Fields) -> Shape {
    match fields {
        syn::Fields::Named(_) => Shape::Named,
        syn::Fields::Unnamed(_) => Shape::Tuple,
        syn::Fields::Unit => Shape::Unit,
    }
}

impl<'a> Front<'a> {
    fn define_adt(&mut self, name: &syn::Ident, kind: Adt, header: &Header<'a>) -> DefId {
        let attributes = &header.attributes;
        match (attributes.repr_int, attributes.packed) {
            (Some((_, span)), _) if !kind.is_enum => {
                self.error("E0517", span, "an integer `repr` may only be applied to an enum")
            }
            (_, Some((_, span))) if kind.is_enum => {
                self.error("E0517", span, "`packed` may only be applied to a struct or a union")
            }
            (_, Some(_)) if attributes.align.is_some() => {
                self.error("E0587", header.span, "type has conflicting packed and align representation hints")
            }
            _ => {}
        }
        let adt = Adt {
            repr_int: attributes.repr_int.map(|(int, _)| int),
            repr_c: attributes.has(Flag::ReprC),
            non_exhaustive: attributes.has(Flag::NonExhaustive),
            coerce_unsized: attributes.has(Flag::CoerceUnsized),
            non_null: attributes.has(Flag::NonNull),
            is_transparent: attributes.has(Flag::Transparent),
            packed: attributes.packed.map(|(bytes, _)| bytes),
            align: attributes.align,
            ..kind
        };
        self.define(name, DefKind::Adt(adt), header)
    }

    fn queue_adt(
        &mut self,
        def: DefId,
        generics: &'a syn::Generics,
        variants: Vec<PendingVariant<'a>>,
        mut header: Header<'a>,
        batch: &mut Batch<'a>,
    ) {
        if let DefKind::Adt(adt) = &mut self.program.def_mut(def).kind {
            adt.variants = variants.iter().map(|variant| variant.def).collect();
        }
        let derives = std::mem::take(&mut header.attributes.derives);
        self.queue(def, Syntax::Adt(generics, variants, derives), &header, batch);
    }

    pub(super) fn collect_struct(
        &mut self,
        item: &'a syn::ItemStruct,
        header: Header<'a>,
        batch: &mut Batch<'a>,
    ) {
        let def = self.define_adt(&item.ident, Adt::default(), &header);
        let word = self.tokens.word(&item.ident);
        let variant =
            self.collect_variant(def, 0, &word, shape_of(&item.fields), &item.fields, &header.attributes);
        let Variant { shape, fields, non_exhaustive, .. } = self.program.variant(variant.def);
        if *shape != Shape::Named {
            // Another crate cannot use the constructor of a struct that may gain fields.
            let widest = if *non_exhaustive { Visibility::Within(self.root()) } else { Visibility::Public };
            let visibility = fields.iter().fold(self.narrower(header.visibility, widest), |seen, field| {
                self.narrower(field.visibility, seen)
            });
            self.program.def_mut(variant.def).visibility = visibility;
            self.declare_item(
                header.parent,
                Namespace::Value,
                &word.name,
                Binding { def: variant.def, visibility },
                word.span,
            );
        }
        self.queue_adt(def, &item.generics, vec![variant], header, batch);
    }

    pub(super) fn collect_union(
        &mut self,
        item: &'a syn::ItemUnion,
        header: Header<'a>,
        batch: &mut Batch<'a>,
    ) {
        let def = self.define_adt(&item.ident, Adt { is_union: true, ..Adt::default() }, &header);
        let word = self.tokens.word(&item.ident);
        let variant =
            self.collect_variant(def, 0, &word, Shape::Named, &item.fields.named, &header.attributes);
        if variant.fields.is_empty() {
            self.unnumbered(header.span, "unions cannot have zero fields");
        }
        self.queue_adt(def, &item.generics, vec![variant], header, batch);
    }

    pub(super) fn collect_enum(
        &mut self,
        item: &'a syn::ItemEnum,
        header: Header<'a>,
        batch: &mut Batch<'a>,
    ) {
        let def = self.define_adt(&item.ident, Adt { is_enum: true, ..Adt::default() }, &header);
        let mut variants = Vec::new();
        for variant in &item.variants {
            let attributes = self.attributes(&variant.attrs);
            if attributes.has(Flag::Disabled) {
                continue;
            }
            let word = self.new_name(&variant.ident);
            // syn reads a variant's visibility and drops it.
            let before = Span { start: word.span.start.saturating_sub(5), end: word.span.start, ..word.span };
            if word.span.is_written()
                && self.sources.text(before).trim_start_matches([' ', '\t', '\n', '{', ',']) == "pub "
            {
                self.error(
                    "E0449",
                    word.span,
                    "the variants of an enum are as visible as the enum; remove `pub`",
                );
            }
            let pending = self.collect_variant(
                def,
                variants.len() as u32,
                &word,
                shape_of(&variant.fields),
                &variant.fields,
                &attributes,
            );
            self.note_docs(&attributes, pending.def, None);
            let first = *self.collector.variants.entry((def, word.name.clone())).or_insert(pending.def);
            if first != pending.def {
                self.report_duplicate("E0428", &word.name, self.program.def(first).span, word.span);
            }
            let discriminant = variant.discriminant.as_ref().map(|(_, value)| value);
            variants.push(PendingVariant {
                discriminant,
                default: attributes.find(Flag::Default),
                ..pending
            });
        }
        let is_unit = |variant: &PendingVariant| self.program.variant(variant.def).shape == Shape::Unit;
        match header.attributes.repr_int {
            Some((_, span)) if variants.is_empty() => {
                self.error("E0084", span, "an enum without variants cannot have a `repr`")
            }
            None if variants.iter().any(|variant| variant.discriminant.is_some())
                && !variants.iter().all(is_unit) =>
            {
                let message =
                    "an enum with fields and explicit discriminants needs a `#[repr]`, such as `#[repr(u8)]`";
                self.error("E0732", self.program.def(def).span, message);
            }
            _ => {}
        }
        self.queue_adt(def, &item.generics, variants, header, batch);
    }

    fn collect_variant(
        &mut self,
        adt: DefId,
        index: u32,
        word: &Word,
        shape: Shape,
        written: impl IntoIterator<Item = &'a syn::Field>,
        attributes: &Attributes,
    ) -> PendingVariant<'a> {
        let is_enum = self.program.adt(adt).is_enum;
        let (mut fields, mut types) = (Vec::new(), Vec::new());
        let (mut seen, non_exhaustive) = (FxHashMap::default(), attributes.has(Flag::NonExhaustive));
        for field in written {
            let attributes = self.attributes(&field.attrs);
            if attributes.has(Flag::Disabled) {
                continue;
            }
            let (name, span) = match field.ident.as_ref().map(|ident| self.new_name(ident)) {
                Some(word) => (word.name, word.span),
                None => (fields.len().to_smolstr(), self.tokens.between(extent::of_type(&field.ty)).span),
            };
            if let Some(earlier) = seen.insert(name.clone(), span) {
                let error = Diagnostic::error("E0124", span, format!("field `{name}` is already declared"));
                self.report(error.label(earlier, "first declared here"));
                continue;
            }
            if field.default.is_some() {
                self.unstable(span, "default values on fields");
            }
            let visibility = match &field.vis {
                syn::Visibility::Inherited if is_enum => Visibility::Public,
                _ if is_enum => {
                    self.error(
                        "E0449",
                        span,
                        "the fields of an enum are as visible as the enum; remove `pub`",
                    );
                    Visibility::Public
                }
                _ if attributes.has(Flag::Internal) => Visibility::Within(self.root()),
                written => self.visibility(written),
            };
            self.note_docs(&attributes, adt, Some(name.clone()));
            fields.push(Field { name, visibility, at_most: attributes.at_most });
            types.push((span, &field.ty));
        }
        let kind = DefKind::Variant(Variant { index, shape, fields, discriminant: None, non_exhaustive });
        let def = self.add_def(word.name.clone(), kind, adt, self.program.def(adt).visibility, word.span);
        PendingVariant { def, fields: types, discriminant: None, default: None }
    }
}
