//! Reads attributes, and reports those that are unknown or malformed.

use crate::cfg::{flattened, holds, is_comma};
use crate::syntax::is_listed;
use crate::{Front, extent, tokens};
use mutarium_ir::{Diagnostic, IntTy, Name, Span};
use proc_macro2::TokenTree;
use syn::punctuated::Punctuated;
use syn::{Meta, Token};

const WITHOUT_EFFECT: &str = "allow warn deny forbid expect must_use deprecated cold crate_name \
    crate_type automatically_derived collapse_debuginfo type_length_limit windows_subsystem no_builtins no_main used";
const UNSUPPORTED: &str = "unsafe no_mangle export_name link_section link link_name global_allocator panic_handler \
    target_feature naked no_std no_implicit_prelude proc_macro proc_macro_derive proc_macro_attribute bench";
const TOOLS: [&str; 5] = ["rustfmt", "clippy", "diagnostic", "rust_analyzer", "mutants"];

/// The attributes that say no more than their name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flag {
    Test,
    Ignore,
    ShouldPanic,
    MacroUse,
    MacroExport,
    NonExhaustive,
    Default,
    Inline,
    TrackCaller,
    ReprC,
    Transparent,
    /// Left out by a `cfg`.
    Disabled,
    /// Under a `cfg` that holds only in tests.
    TestOnly,
    Skip,
    Intrinsic,
    Internal,
    Builtin,
    CoerceUnsized,
    NonNull,
    ObservesUnwinding,
}

#[derive(Default)]
pub struct Attributes<'a> {
    flags: Vec<(Flag, Span)>,
    pub derives: Vec<&'a syn::Path>,
    pub repr_int: Option<(IntTy, Span)>,
    pub at_most: Option<u64>,
    pub expected_panic: Option<String>,
    pub path: Option<String>,
    pub allowed_lints: Vec<Name>,
    in_example: bool,
}

impl Attributes<'_> {
    pub fn has(&self, flag: Flag) -> bool {
        self.find(flag).is_some()
    }

    pub fn find(&self, flag: Flag) -> Option<Span> {
        self.flags.iter().find(|(present, _)| *present == flag).map(|&(_, span)| span)
    }
}

fn text_of(value: &syn::Expr) -> Option<String> {
    match value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value()),
        syn::Expr::Group(group) => text_of(&group.expr),
        _ => None,
    }
}

impl<'a> Front<'a> {
    /// Whether no `cfg` among the attributes leaves their owner out.
    pub(crate) fn is_enabled(&mut self, attributes: &'a [syn::Attribute]) -> bool {
        attributes.is_empty() || !self.attributes(attributes).has(Flag::Disabled)
    }

    pub(crate) fn attributes(&mut self, attributes: &'a [syn::Attribute]) -> Attributes<'a> {
        let mut found = Attributes::default();
        let (conditions, others): (Vec<_>, Vec<_>) =
            attributes.iter().partition(|attribute| attribute.path().is_ident("cfg"));
        for attribute in conditions.into_iter().chain(others) {
            let span =
                self.tokens.between((attribute.pound_token.span, attribute.bracket_token.span.join())).span;
            if !found.has(Flag::Disabled) {
                self.attribute(&attribute.meta, span, &mut found);
            }
        }
        found
    }

    fn attribute(&mut self, meta: &'a Meta, span: Span, found: &mut Attributes<'a>) {
        let segments: Vec<Name> =
            meta.path().segments.iter().map(|segment| tokens::name(&segment.ident)).collect();
        let name = segments.join("::");
        let is_library = self.program.is_library();
        let flag = match (name.as_str(), meta) {
            ("cfg", Meta::List(list)) => {
                let condition = flattened(list.tokens.clone());
                match self.flat_condition(&condition, span) {
                    false => Flag::Disabled,
                    true if holds(&condition, false) == Some(false) => Flag::TestOnly,
                    true => return,
                }
            }
            ("cfg_attr", Meta::List(list)) => return self.conditional_attributes(list, span, found),
            ("derive", Meta::List(list)) => {
                let parser = |input: syn::parse::ParseStream| {
                    Punctuated::<_, Token![,]>::parse_terminated_with(input, syn::Path::parse_mod_style)
                };
                return found
                    .derives
                    .extend(self.parse_stream(&list.tokens, span, parser).into_iter().flatten());
            }
            ("repr", Meta::List(list)) => return self.representation(list, span, found),
            ("doc", Meta::NameValue(doc)) if !is_library => {
                return self.documentation(&doc.value, span, found);
            }
            ("path", Meta::NameValue(path)) => return found.path = text_of(&path.value),
            ("should_panic", _) => {
                found.expected_panic = self.expected_panic(meta, span);
                Flag::ShouldPanic
            }
            ("feature", _) => {
                return self.error("E0554", span, "`#![feature]` may not be used on stable Rust");
            }
            ("recursion_limit", _) => return self.program.hir.sets_recursion_limit = true,
            ("cfg" | "cfg_attr" | "derive" | "repr" | "path", _) => {
                let message = format!("malformed `{name}` attribute input");
                return if name == "derive" {
                    self.unnumbered(span, message)
                } else {
                    self.error("E0539", span, message)
                };
            }
            ("allow" | "warn" | "expect", Meta::List(lints)) => {
                let names = flattened(lints.tokens.clone()).into_iter().filter_map(|tree| match tree {
                    TokenTree::Ident(lint) => Some(tokens::name(&lint)),
                    _ => None,
                });
                return found.allowed_lints.extend(names);
            }
            ("doc", _) => return,
            ("test", _) => Flag::Test,
            ("ignore", _) => Flag::Ignore,
            ("macro_use" | "macro_escape", _) => Flag::MacroUse,
            ("macro_export", _) => Flag::MacroExport,
            ("non_exhaustive", _) => Flag::NonExhaustive,
            ("default", _) => Flag::Default,
            ("inline", _) => Flag::Inline,
            ("track_caller", _) => Flag::TrackCaller,
            ("mutants::skip", _) => Flag::Skip,
            ("intrinsic", _) if is_library => Flag::Intrinsic,
            ("internal", _) if is_library => Flag::Internal,
            ("builtin", _) if is_library => Flag::Builtin,
            ("coerce_unsized", _) if is_library => Flag::CoerceUnsized,
            ("non_null", _) if is_library => Flag::NonNull,
            ("observes_unwinding", _) if is_library => Flag::ObservesUnwinding,
            ("at_most", Meta::List(list)) if is_library => {
                let parser = |input: syn::parse::ParseStream| input.parse::<syn::LitInt>()?.base10_parse();
                return found.at_most = self.parse_stream(&list.tokens, span, parser).copied();
            }
            _ => return self.other_attribute(&segments, meta.path()),
        };
        found.flags.push((flag, span));
    }

    fn other_attribute(&mut self, segments: &[Name], path: &syn::Path) {
        let span = self.tokens.between(extent::of_path(None, path)).span;
        match segments {
            [name] if is_listed(WITHOUT_EFFECT, name) => {}
            [tool, _, ..] if TOOLS.contains(&tool.as_str()) => {}
            [name] if !is_listed(UNSUPPORTED, name) && !self.is_unknown_import(name) => {
                let known = WITHOUT_EFFECT.split(' ').chain([
                    "test",
                    "derive",
                    "cfg",
                    "should_panic",
                    "ignore",
                    "track_caller",
                ]);
                let error =
                    Diagnostic::unnumbered(span, format!("cannot find attribute `{name}` in this scope"));
                self.report(crate::resolve::suggest_similar(error, name, known));
            }
            _ => self.unsupported(span, &format!("the attribute `#[{}]`", segments.join("::"))),
        }
    }

    fn conditional_attributes(&mut self, list: &syn::MetaList, span: Span, found: &mut Attributes<'a>) {
        let mut condition = flattened(list.tokens.clone());
        let Some(comma) = condition.iter().position(is_comma) else {
            return self.error("E0539", span, "malformed `cfg_attr` attribute input");
        };
        let attributes = condition.split_off(comma + 1);
        condition.pop();
        let applies = self.flat_condition(&condition, span);
        for meta in self
            .parse(attributes, span, Punctuated::<Meta, Token![,]>::parse_terminated)
            .into_iter()
            .flatten()
        {
            // As in cargo-mutants, a skip counts whatever its condition.
            if applies || meta.path().segments.first().is_some_and(|first| first.ident == "mutants") {
                self.attribute(meta, span, found);
            }
        }
    }

    fn representation(&mut self, list: &syn::MetaList, span: Span, found: &mut Attributes<'a>) {
        for hint in flattened(list.tokens.clone()) {
            let TokenTree::Ident(hint) = hint else { continue };
            let hint = tokens::name(&hint);
            match (IntTy::ALL.into_iter().find(|int| hint == int.name()), hint.as_str()) {
                (Some(int), _) => {
                    if found.repr_int.replace((int, span)).is_some_and(|(other, _)| other != int) {
                        self.error("E0566", span, "conflicting representation hints");
                    }
                }
                (_, "C") => found.flags.push((Flag::ReprC, span)),
                (_, "transparent") => found.flags.push((Flag::Transparent, span)),
                (_, "Rust") => {}
                (_, "packed" | "align") => self.unsupported(span, &format!("`#[repr({hint})]`")),
                _ => self.error("E0552", span, format!("unrecognized representation hint `{hint}`")),
            }
        }
    }

    fn expected_panic(&mut self, meta: &Meta, span: Span) -> Option<String> {
        let text = match meta {
            Meta::Path(_) => return None,
            Meta::NameValue(pair) => text_of(&pair.value),
            Meta::List(list) => {
                let pairs =
                    self.parse_stream(&list.tokens, span, Punctuated::<Meta, Token![,]>::parse_terminated)?;
                match pairs.first() {
                    Some(Meta::NameValue(pair)) if pair.path.is_ident("expected") => text_of(&pair.value),
                    _ => None,
                }
            }
        };
        if text.is_none() {
            let error = Diagnostic::error("E0539", span, "malformed `should_panic` attribute input");
            self.report(error.help("write `#[should_panic(expected = \"text\")]`"));
        }
        text
    }

    fn documentation(&mut self, text: &syn::Expr, span: Span, found: &mut Attributes<'a>) {
        for line in text_of(text).unwrap_or_default().lines() {
            let Some(tags) = line.trim_start().strip_prefix("```") else { continue };
            found.in_example = !found.in_example;
            let is_run = tags.split([',', ' ']).all(|tag| matches!(tag, "" | "rust" | "should_panic"));
            if found.in_example && is_run && !std::mem::replace(&mut self.collector.has_seen_example, true) {
                let warning = Diagnostic::warning(span, "examples in doc comments are not run");
                self.report(warning.help("to have one count, copy it into a `#[test]` function"));
            }
        }
    }
}
