//! Patterns.

use super::Printer;
use super::page::{Breaks, INDENT};
use syn::Pat;

impl Printer<'_> {
    pub(super) fn pattern(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Wild(_) => self.word("_"),
            Pat::Rest(_) => self.word(".."),
            Pat::Lit(it) => self.literal(&it.lit),
            Pat::Range(it) => self.range(it),
            Pat::Path(it) => self.path(it.qself.as_ref(), &it.path, true),
            Pat::Macro(it) => self.macro_call(&it.mac),
            Pat::Ident(it) => {
                self.word_if(it.by_ref.is_some(), "ref ");
                self.word_if(it.mutability.is_some(), "mut ");
                self.word(&it.ident);
                if let Some((_, inner)) = &it.subpat {
                    self.spaced("@");
                    self.pattern(inner);
                }
            }
            Pat::Reference(it) => {
                self.word(if it.mutability.is_some() { "&mut " } else { "&" });
                let is_mutable =
                    matches!(&*it.pat, Pat::Ident(it) if it.mutability.is_some() && it.by_ref.is_none());
                self.parenthesised(is_mutable, |printer| printer.pattern(&it.pat));
            }
            Pat::Paren(it) => {
                let is_written = !self.tokens.get(it.paren_token.span.open()).is_only_for_syn;
                self.parenthesised(is_written, |printer| printer.pattern(&it.pat));
            }
            Pat::Tuple(it) => self.tuple(it.elems.iter(), Self::pattern),
            Pat::Slice(it) => self.list(["[", "]"], &it.elems, Self::pattern),
            Pat::TupleStruct(it) => {
                self.path(it.qself.as_ref(), &it.path, true);
                self.list(["(", ")"], &it.elems, Self::pattern);
            }
            Pat::Struct(it) => self.struct_pattern(it),
            Pat::Or(it) => self.group(0, Breaks::AsNeeded, |printer| {
                printer.separated(&it.cases, |printer| printer.spaced("|"), Self::pattern);
            }),
            Pat::Guard(it) => {
                self.pattern(&it.pat);
                self.spaced("if");
                self.expr(&it.guard);
            }
            Pat::Type(it) => {
                self.pattern(&it.pat);
                self.word_and_space(":");
                self.ty(&it.ty);
            }
            _ => self.is_incomplete = true,
        }
    }

    fn struct_pattern(&mut self, pattern: &syn::PatStruct) {
        self.path(pattern.qself.as_ref(), &pattern.path, true);
        if pattern.fields.is_empty() && pattern.rest.is_none() {
            return self.word(" {}");
        }
        self.word_and_space(" {");
        self.group(0, Breaks::Everywhere, |printer| {
            printer.separated(&pattern.fields, Self::comma, |printer, field| {
                printer.attributes(&field.attrs);
                printer.group(INDENT, Breaks::Everywhere, |printer| {
                    printer.field_name(&field.member, field.colon_token.is_some());
                    printer.pattern(&field.pat);
                });
            });
        });
        if pattern.rest.is_some() && !pattern.fields.is_empty() {
            self.comma();
        }
        self.word_if(pattern.rest.is_some(), "..");
        self.page.space();
        self.word("}");
    }
}
