//! Types, paths and bounds.

use super::Printer;
use super::page::{Breaks, INDENT};
use syn::{GenericArgument, PathArguments, Type, TypeParamBound};

impl Printer<'_> {
    pub(super) fn ty(&mut self, ty: &Type) {
        self.group(0, Breaks::AsNeeded, |printer| printer.type_kind(ty));
    }

    fn type_kind(&mut self, ty: &Type) {
        match ty {
            Type::Group(it) => self.type_kind(&it.elem),
            Type::Infer(_) => self.word("_"),
            Type::Never(_) => self.word("!"),
            Type::Macro(it) => self.macro_call(&it.mac),
            Type::Path(it) => self.path(it.qself.as_ref(), &it.path, false),
            Type::Paren(it) => self.parenthesised(true, |printer| printer.ty(&it.elem)),
            Type::Tuple(it) => self.tuple(it.elems.iter(), Self::ty),
            Type::Slice(it) => self.list(["[", "]"], [&*it.elem], Self::ty),
            Type::Array(it) => {
                self.word("[");
                self.ty(&it.elem);
                self.word("; ");
                self.expr(&it.len);
                self.word("]");
            }
            Type::Reference(it) => {
                self.word("&");
                it.lifetime.iter().for_each(|lifetime| self.word(format_args!("{lifetime} ")));
                self.word_if(it.mutability.is_some(), "mut ");
                self.ty(&it.elem);
            }
            Type::Ptr(it) => {
                self.word(if matches!(it.mutability, syn::PointerMutability::Mut(_)) {
                    "*mut "
                } else {
                    "*const "
                });
                self.ty(&it.elem);
            }
            Type::FnPtr(it) => self.group(INDENT, Breaks::AsNeeded, |printer| {
                printer.is_incomplete |= it.abi.is_some() || it.variadic.is_some();
                printer.binder(it.lifetimes.as_ref());
                printer.word_if(it.unsafety.is_some(), "unsafe ");
                printer.list(["fn(", ")"], &it.inputs, |printer, input| {
                    printer.group(INDENT, Breaks::AsNeeded, |printer| {
                        input.name.iter().for_each(|(name, _)| printer.word_and_space(&format!("{name}:")));
                        printer.ty(&input.ty);
                    });
                });
                printer.return_type(&it.output);
            }),
            Type::TraitObject(it) => {
                self.bounds(if it.dyn_token.is_some() { "dyn " } else { "" }, &it.bounds)
            }
            Type::ImplTrait(it) => self.bounds("impl ", &it.bounds),
            _ => self.is_incomplete = true,
        }
    }

    pub(super) fn return_type(&mut self, output: &syn::ReturnType) {
        if let syn::ReturnType::Type(_, ty) = output {
            self.page.space();
            self.group(INDENT, Breaks::AsNeeded, |printer| {
                printer.word_and_space("->");
                printer.ty(ty);
            });
        }
    }

    /// `for<'a> `
    pub(super) fn binder(&mut self, binder: Option<&syn::BoundLifetimes>) {
        if let Some(binder) = binder.filter(|binder| !binder.lifetimes.is_empty()) {
            self.list(["for<", "> "], &binder.lifetimes, |printer, param| match param {
                syn::GenericParam::Lifetime(param) => printer.word(&param.lifetime),
                syn::GenericParam::Type(_) | syn::GenericParam::Const(_) => printer.is_incomplete = true,
            });
        }
    }

    fn bounds<'b>(&mut self, lead: &str, bounds: impl IntoIterator<Item = &'b TypeParamBound>) {
        self.word(lead);
        let plus = |printer: &mut Self| printer.word_and_space(" +");
        self.separated(bounds, plus, |printer, bound| match bound {
            TypeParamBound::Lifetime(lifetime) => printer.word(lifetime),
            TypeParamBound::Trait(bound) => printer.parenthesised(bound.paren_token.is_some(), |printer| {
                printer.binder(bound.lifetimes.as_ref());
                printer.word_if(bound.maybe.is_some(), "?");
                printer.path(None, &bound.path, false);
            }),
            _ => printer.is_incomplete = true,
        });
    }

    /// In an expression or a pattern, generic arguments follow a `::`.
    pub(super) fn path(&mut self, qself: Option<&syn::QSelf>, path: &syn::Path, is_value: bool) {
        let of_trait = qself.map_or(0, |qself| qself.position);
        if let Some(qself) = qself {
            self.word("<");
            self.ty(&qself.ty);
            if of_trait > 0 {
                self.spaced("as");
                self.segments(path.leading_colon.is_some(), path.segments.iter().take(of_trait), false);
            }
            self.word(">");
        }
        self.segments(
            qself.is_some() || path.leading_colon.is_some(),
            path.segments.iter().skip(of_trait),
            is_value,
        );
    }

    fn segments<'s>(
        &mut self,
        has_colons: bool,
        segments: impl Iterator<Item = &'s syn::PathSegment>,
        is_value: bool,
    ) {
        self.word_if(has_colons, "::");
        self.separated(
            segments,
            |printer| printer.word("::"),
            |printer, segment| {
                printer.word(&segment.ident);
                match &segment.arguments {
                    PathArguments::None => {}
                    PathArguments::AngleBracketed(arguments) => printer.arguments(arguments, is_value),
                    PathArguments::Parenthesized(call) => {
                        printer.list(["(", ")"], &call.inputs, |printer, input| printer.ty(&input.ty));
                        printer.return_type(&call.output);
                    }
                }
            },
        );
    }

    pub(super) fn arguments(&mut self, arguments: &syn::AngleBracketedGenericArguments, is_value: bool) {
        self.list([if is_value { "::<" } else { "<" }, ">"], &arguments.args, |printer, argument| {
            match argument {
                GenericArgument::Lifetime(lifetime) => printer.word(lifetime),
                GenericArgument::Type(ty) => printer.ty(ty),
                GenericArgument::Const(value) => printer.expr(value),
                GenericArgument::AssocType(binding) => {
                    printer.word(&binding.ident);
                    binding.generics.iter().for_each(|arguments| printer.arguments(arguments, false));
                    printer.spaced("=");
                    printer.ty(&binding.ty);
                }
                _ => printer.is_incomplete = true,
            }
        });
    }
}
