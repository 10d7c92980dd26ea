//! Reads attributes, and reports those that are unknown or malformed.

use crate::cfg::{flattened, holds, is_comma};
use crate::macros::procedural;
use crate::syntax::is_listed;
use crate::{Front, extent, tokens};
use mutarium_ir::{Diagnostic, IntTy, Name, Span, limits};
use proc_macro2::TokenTree;
use syn::punctuated::Punctuated;
use syn::{Meta, Token};

const WITHOUT_EFFECT: &str = "allow warn deny forbid expect must_use deprecated cold crate_name \
    crate_type automatically_derived collapse_debuginfo type_length_limit windows_subsystem no_builtins no_main used \
    debugger_visualizer link target_feature";
const UNSUPPORTED: &str = "link_section panic_handler \
    naked no_implicit_prelude proc_macro proc_macro_derive proc_macro_attribute bench";
pub const TOOLS: [&str; 5] = ["rustfmt", "clippy", "diagnostic", "rust_analyzer", "mutants"];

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
    /// Any `#[repr]`.
    Repr,
    ReprC,
    Transparent,
    /// Left out by a `cfg`.
    Disabled,
    /// Under a `cfg` that holds only in tests.
    TestOnly,
    Skip,
    /// `#[macro_export(local_inner_macros)]`
    LocalInnerMacros,
    /// An attribute that may be a procedural macro, and so may have made anything of the item.
    Unknown,
    NoMangle,
    GlobalAllocator,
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
    pub packed: Option<(u32, Span)>,
    pub align: Option<u32>,
    /// From `#[export_name]` or `#[link_name]`.
    pub symbol: Option<Name>,
    pub at_most: Option<u64>,
    pub expected_panic: Option<String>,
    pub path: Option<String>,
    pub allowed_lints: Vec<Name>,
    pub docs: Vec<&'a syn::Expr>,
    /// The attribute that makes a procedural macro of a function.
    pub procedural: Option<&'a Meta>,
}

impl Attributes<'_> {
    pub fn has(&self, flag: Flag) -> bool {
        self.find(flag).is_some()
    }

    pub fn find(&self, flag: Flag) -> Option<Span> {
        self.flags.iter().find(|(present, _)| *present == flag).map(|&(_, span)| span)
    }
}

/// Macros name `test` and `derive` by their whole paths, such as `::core::prelude::v1::test`.
pub fn without_prelude(segments: &[Name]) -> &[Name] {
    match segments {
        [library, prelude, _, _] if is_listed("core std", library) && prelude == "prelude" => &segments[3..],
        _ => segments,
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
        // Outside a test build, `#[test]` leaves its function out too.
        let (conditions, others): (Vec<_>, Vec<_>) =
            attributes.iter().partition(|it| it.path().is_ident("cfg") || it.path().is_ident("test"));
        for attribute in conditions.into_iter().chain(others) {
            let span =
                self.tokens.between((attribute.pound_token.span, attribute.bracket_token.span.join())).span;
            if !found.has(Flag::Disabled) {
                self.check_marked_unsafe(attribute, span);
                self.attribute(&attribute.meta, span, &mut found);
            }
        }
        found
    }

    fn check_marked_unsafe(&mut self, attribute: &syn::Attribute, span: Span) {
        if ["no_mangle", "export_name"].iter().any(|name| attribute.path().is_ident(name))
            && !self.is_trusted()
            && self.follows_2024(self.tokens.get(attribute.pound_token.span).mark)
        {
            let error = Diagnostic::unnumbered(span, "unsafe attribute used without unsafe");
            self.report(error.help("wrap it, as in `#[unsafe(no_mangle)]`"));
        }
    }

    fn attribute(&mut self, meta: &'a Meta, span: Span, found: &mut Attributes<'a>) {
        let segments: Vec<Name> =
            meta.path().segments.iter().map(|segment| tokens::name(&segment.ident)).collect();
        let name = without_prelude(&segments).join("::");
        let is_library = self.is_in_std();
        let flag = match (name.as_str(), meta) {
            ("cfg", Meta::List(list)) => {
                let condition = flattened(list.tokens.clone());
                match self.flat_condition(&condition, span) {
                    false => Flag::Disabled,
                    true if holds(&condition, self.plan(), false) == Some(false) => Flag::TestOnly,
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
            ("unsafe", Meta::List(list)) => {
                let inner = self.parse_stream(&list.tokens, span, <Meta as syn::parse::Parse>::parse);
                return inner.into_iter().for_each(|inner| self.attribute(inner, span, found));
            }
            ("no_mangle", _) => Flag::NoMangle,
            ("export_name" | "link_name", Meta::NameValue(pair))
                if let Some(symbol) = text_of(&pair.value) =>
            {
                return found.symbol = Some(symbol.into());
            }
            ("doc", Meta::NameValue(doc)) => return found.docs.push(&doc.value),
            ("global_allocator", _) => Flag::GlobalAllocator,
            ("no_std", _) => return self.reading.is_no_std = true,
            // It only takes names away, from code that Cargo has to accept.
            ("no_implicit_prelude", _) if !self.is_in_snippet() => return,
            ("path", Meta::NameValue(path)) => return found.path = text_of(&path.value),
            ("should_panic", _) => {
                found.expected_panic = self.expected_panic(meta, span);
                Flag::ShouldPanic
            }
            ("feature", _) => {
                return self.error("E0554", span, "`#![feature]` may not be used on stable Rust");
            }
            ("recursion_limit", _) => return self.set_recursion_limit(meta),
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
            (name, _) if procedural::ATTRIBUTES.contains(&name) && self.plan().macros.is_some() => {
                return found.procedural = Some(meta);
            }
            ("test", _) if self.plan().test_prefix.is_none() || !self.plan().has_harness => Flag::Disabled,
            ("test", _) => Flag::Test,
            ("ignore", _) => Flag::Ignore,
            ("macro_use" | "macro_escape", _) => Flag::MacroUse,
            ("macro_export", _) => {
                found.flags.extend(matches!(meta, Meta::List(_)).then_some((Flag::LocalInnerMacros, span)));
                Flag::MacroExport
            }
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
            _ if self.is_inert(&segments, meta.path()) => return,
            _ => Flag::Unknown,
        };
        found.flags.push((flag, span));
    }

    /// A browser's stack holds no more than the default, so a snippet cannot raise it.
    fn set_recursion_limit(&mut self, meta: &Meta) {
        self.program.hir.sets_recursion_limit = true;
        if let (Meta::NameValue(limit), false) = (meta, self.is_in_snippet())
            && let Some(depth) = text_of(&limit.value).and_then(|depth| depth.parse::<u32>().ok())
        {
            self.reading.macro_depth = depth.min(limits::RAISED_MACRO_DEPTH);
        }
    }

    /// Whether the attribute is known to change nothing. Any other is reported.
    fn is_inert(&mut self, segments: &[Name], path: &syn::Path) -> bool {
        let span = self.tokens.between(extent::of_path(None, path)).span;
        match segments {
            [name] if is_listed(WITHOUT_EFFECT, name) || self.reading.helpers.contains(name) => return true,
            [tool, _, ..] if TOOLS.contains(&tool.as_str()) => return true,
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
            _ => {
                segments.iter().take(1).for_each(|first| self.note_missing_crate(first));
                self.unsupported(span, &format!("the attribute `#[{}]`", segments.join("::")))
            }
        }
        false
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
        found.flags.push((Flag::Repr, span));
        let hints = flattened(list.tokens.clone());
        for hint in hints.split(is_comma) {
            let [TokenTree::Ident(hint), argument @ ..] = hint else { continue };
            let hint = tokens::name(hint);
            match (IntTy::ALL.into_iter().find(|int| hint == int.name()), hint.as_str()) {
                (Some(int), _) => {
                    if found.repr_int.replace((int, span)).is_some_and(|(other, _)| other != int) {
                        self.error("E0566", span, "conflicting representation hints");
                    }
                }
                (_, "C") => found.flags.push((Flag::ReprC, span)),
                (_, "transparent") => found.flags.push((Flag::Transparent, span)),
                (_, "Rust") => {}
                (_, "packed") if argument.is_empty() => found.packed = Some((1, span)),
                (_, "packed") => found.packed = self.alignment(argument, span).map(|bytes| (bytes, span)),
                (_, "align") => found.align = found.align.max(self.alignment(argument, span)),
                _ => self.error("E0552", span, format!("unrecognized representation hint `{hint}`")),
            }
        }
    }

    /// The number in the parentheses after `packed` or `align`.
    fn alignment(&mut self, argument: &[TokenTree], span: Span) -> Option<u32> {
        let number = match argument {
            [TokenTree::Group(group)] => syn::parse2::<syn::LitInt>(group.stream()).ok(),
            _ => None,
        };
        let bytes = number.and_then(|number| number.base10_parse::<u32>().ok());
        let bytes = bytes.filter(|bytes| bytes.is_power_of_two() && *bytes <= 1 << 29);
        if bytes.is_none() {
            self.error("E0589", span, "an alignment must be a power of two, and at most 2^29");
        }
        bytes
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
}
