//! Derived impls: their headers, with the bounds that rustc gives them, around the text of `macros::derive`.

use super::{path_type, plain_path};
use crate::collect::{Batch, PendingVariant};
use crate::macros::Expansion;
use crate::macros::derive::{self, DeriveInput, Variant};
use crate::resolve::Meaning;
use crate::syntax::many;
use crate::tokens::Mark;
use crate::{Front, extent};
use mutarium_ir::def::Shape;
use mutarium_ir::hir::{Bound, GenericArgs, ItemKind, Path, Predicate, Resolution, Type, TypeKind};
use mutarium_ir::procedural::MacroKind;
use mutarium_ir::{DefId, Diagnostic, Lang, Name, Region, Span};

/// Adds each type like `T::Item` within `ty`.
fn projections(ty: &Type, found: &mut Vec<Type>) {
    match &ty.kind {
        TypeKind::Path(Path { resolution: Resolution::Relative { base, .. }, .. })
            if matches!(base.kind, TypeKind::Path(Path { resolution: Resolution::Param(_), .. })) =>
        {
            found.push(ty.clone());
        }
        TypeKind::Path(path) => path.args.types.iter().for_each(|argument| projections(argument, found)),
        TypeKind::Tuple(elements) => elements.iter().for_each(|element| projections(element, found)),
        TypeKind::Ref(_, _, inner) | TypeKind::Slice(inner) | TypeKind::Array(inner, _) => {
            projections(inner, found)
        }
        _ => {}
    }
}

impl<'a> Front<'a> {
    pub(super) fn lower_derives(
        &mut self,
        adt: DefId,
        generics: &'a syn::Generics,
        variants: &[PendingVariant],
        paths: &[&syn::Path],
    ) {
        let mut derives = Vec::new();
        for path in paths {
            let span = self.tokens.between(extent::of_path(None, path)).span.generated();
            match self.find_derive(path) {
                // It has run when the item was collected.
                Ok(def) if matches!(self.procedural_kind(def), Some(MacroKind::Derive { .. })) => {}
                Ok(def) => derives.push((def, self.program.def(def).name.clone(), span)),
                Err((route, failure)) => self.report_missing_macro(&route, failure, "derive macro"),
            }
        }
        let derived =
            |wanted: &str| derives.iter().find(|(_, name, _)| name == wanted).map(|&(.., span)| span);
        if self.program.adt(adt).is_enum {
            self.check_default_variant(adt, variants, derived("Default"));
        }
        if derives.is_empty() {
            return;
        }
        let describe = |variant: &PendingVariant| {
            let stored = self.program.variant(variant.def);
            let fields = stored
                .fields
                .iter()
                .zip(&variant.fields)
                .map(|(field, (span, _))| (field.name.clone(), span.generated()));
            let name = self.program.def(variant.def).name.clone();
            Variant {
                name,
                shape: stored.shape,
                fields: fields.collect(),
                is_default: variant.default.is_some(),
            }
        };
        let input = DeriveInput {
            is_enum: self.program.adt(adt).is_enum,
            repr: self.program.adt(adt).repr_int,
            variants: variants.iter().map(describe).collect(),
            is_packed: self.program.adt(adt).packed.is_some(),
            is_plain_copy: self.program.adt(adt).is_union
                || derived("Copy").is_some()
                    && self.program.def(adt).generics.params.iter().all(|param| param.is_const),
        };
        for (def, name, span) in &derives {
            if self.program.adt(adt).is_union && !matches!(name.as_str(), "Clone" | "Copy" | "Eq") {
                self.unnumbered(*span, "this trait cannot be derived for unions");
                continue;
            }
            let mark = self.macros.new_mark(Expansion::new(*def, Mark::default(), *span));
            if self
                .builtin_name(*def)
                .and_then(|_| self.lower_derive(adt, generics, &input, name, (mark, *span)))
                .is_none()
            {
                self.unnumbered(*span, format!("`{name}` cannot be derived"));
            }
        }
    }

    fn check_default_variant(&mut self, adt: DefId, variants: &[PendingVariant], derive: Option<Span>) {
        let defaults: Vec<(DefId, Span)> =
            variants.iter().filter_map(|variant| Some((variant.def, variant.default?))).collect();
        match (derive, &defaults[..]) {
            (None, []) => {}
            (None, _) if self.reading.helpers.contains("default") => {}
            (None, [(_, span), ..]) => {
                self.unnumbered(*span, "`#[default]` needs `#[derive(Default)]` on the enum")
            }
            (Some(span), []) => {
                let message = format!(
                    "`#[derive(Default)]` on the enum `{}` with no `#[default]`",
                    self.program.def(adt).name
                );
                self.report(
                    Diagnostic::error("E0665", span, message)
                        .help("put `#[default]` before a variant without fields"),
                );
            }
            (Some(_), [(variant, _)]) if self.program.variant(*variant).shape == Shape::Unit => {}
            (Some(_), [(variant, _)]) => self
                .unnumbered(self.program.def(*variant).span, "only a unit variant can be the `#[default]`"),
            (Some(span), _) => self.unnumbered(span, "only one variant can be the `#[default]`"),
        }
    }

    fn lower_derive(
        &mut self,
        adt: DefId,
        generics: &'a syn::Generics,
        input: &DeriveInput,
        name: &Name,
        (mark, span): (Mark, Span),
    ) -> Option<()> {
        let (module, code) = derive::methods(name, input)?;
        let derived = self.library_item([module, name], span)?;
        let def = self.define_impl(None, span);
        self.set_trait_of(def, Some(derived));
        if !code.text.is_empty() {
            let trees = self
                .tokens
                .lex(&code.text, mark, &|range| code.field_at(range.start).unwrap_or(span))
                .ok()?;
            let methods = self.parse(trees, span, many)?;
            self.collect_impl_items(methods, def, &mut Batch::default());
        }
        // The default of an enum is a unit variant, which needs nothing of the parameters.
        let needs_bounds = !(input.is_enum && name == "Default");
        self.in_item(def, |front| {
            front.declare_self(Meaning::SelfType(def));
            front.lower_generics_with(generics, false);
            let trait_path = plain_path(Resolution::Def(derived), span);
            if needs_bounds {
                front.bound_parameters(adt, &trait_path);
            }
            // These derives copy the fields, or the whole value.
            if input.is_packed && name != "Default" || front.program.adt(adt).is_union && name == "Clone" {
                front.bound_parameters(
                    adt,
                    &plain_path(Resolution::Def(front.program.lang(Lang::Copy)), span),
                );
            }
            let own = &front.program.def(def).generics;
            let args = GenericArgs {
                lifetimes: (0..own.lifetimes.len() as u32)
                    .map(|index| Region::Param { owner: def, index })
                    .collect(),
                types: (0..own.count() as u32)
                    .map(|index| path_type(Resolution::Param(index), span))
                    .collect(),
                ..GenericArgs::default()
            };
            let self_type =
                Type { kind: TypeKind::Path(Path { args, ..plain_path(Resolution::Def(adt), span) }), span };
            front.finish_item(ItemKind::Impl { trait_path: Some(trait_path), self_type }, span);
            front.lower_members(None);
        });
        Some(())
    }

    fn bound_parameters(&mut self, adt: DefId, derived: &Path) {
        let params =
            self.program.def(adt).generics.params.iter().zip(0..).filter(|(param, _)| !param.is_const);
        let mut subjects: Vec<Type> =
            params.map(|(_, index)| path_type(Resolution::Param(index), derived.span)).collect();
        for variant in &self.program.adt(adt).variants {
            if let Some(ItemKind::Variant { fields }) =
                self.program.hir.items.get(variant).map(|item| &item.kind)
            {
                fields.iter().for_each(|field| projections(field, &mut subjects));
            }
        }
        let bounded = |subject| Predicate { subject, bounds: vec![Bound::Trait(derived.clone())] };
        self.item.predicates.extend(subjects.into_iter().map(bounded));
    }
}
