//! The kinds of macro fragment: what each can start with, and where it ends.

use crate::syntax::{is_keyword, is_listed};
use crate::tokens::{Tokens, first_token, is_punct};

use mutarium_ir::Edition;
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::Token;
use syn::parse::{ParseStream, Parser};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fragment {
    Block,
    Expr,
    Expr2021,
    Ident,
    Item,
    Lifetime,
    Literal,
    Meta,
    Pattern,
    PatternParam,
    Path,
    Statement,
    Tree,
    Type,
    Visibility,
}

const NAMES: [(&str, Fragment); 15] = [
    ("block", Fragment::Block),
    ("expr", Fragment::Expr),
    ("expr_2021", Fragment::Expr2021),
    ("ident", Fragment::Ident),
    ("item", Fragment::Item),
    ("lifetime", Fragment::Lifetime),
    ("literal", Fragment::Literal),
    ("meta", Fragment::Meta),
    ("pat", Fragment::Pattern),
    ("pat_param", Fragment::PatternParam),
    ("path", Fragment::Path),
    ("stmt", Fragment::Statement),
    ("tt", Fragment::Tree),
    ("ty", Fragment::Type),
    ("vis", Fragment::Visibility),
];

fn starts_with_word(ident: &Ident, keywords: &str) -> bool {
    !is_keyword(ident)
        || keywords.split(' ').chain(["self", "Self", "super", "crate"]).any(|keyword| ident == keyword)
}

impl Fragment {
    pub fn named(edition: Edition, name: &str) -> Option<Fragment> {
        // A pattern could have alternatives at its top only from edition 2021 on.
        let name = if name == "pat" && edition < Edition::E2021 { "pat_param" } else { name };
        NAMES.iter().find(|(known, _)| *known == name).map(|&(_, fragment)| fragment)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// The tokens that may follow the fragment in a macro's pattern. `None` if any may.
    pub fn followers(self) -> Option<&'static str> {
        match self {
            Self::Expr | Self::Expr2021 | Self::Statement => Some("=> , ;"),
            Self::Pattern => Some("=> , = if in"),
            Self::PatternParam => Some("=> , = | if in"),
            Self::Path | Self::Type => Some("=> , = | ; : > >> [ { as where $:block"),
            _ => None,
        }
    }

    /// Once a fragment has started, it must parse: the macro's later rules are not tried.
    pub fn can_start(self, tokens: &Tokens, input: &[TokenTree], follows_2024: &dyn Fn() -> bool) -> bool {
        let Some(first) = input.first() else { return self == Self::Visibility };

        match (self, first) {
            (Self::Tree | Self::Visibility | Self::Item | Self::Statement, _) => true,
            (_, TokenTree::Group(group)) if group.delimiter() == Delimiter::None => {
                self.can_start_with_fragment(tokens, group)
            }
            (Self::Block, TokenTree::Group(group)) => group.delimiter() == Delimiter::Brace,
            (Self::Expr | Self::Expr2021, TokenTree::Group(_)) => true,
            (Self::Type | Self::Pattern | Self::PatternParam, TokenTree::Group(group)) => {
                group.delimiter() != Delimiter::Brace
            }
            (
                Self::Expr | Self::Expr2021 | Self::Literal | Self::Pattern | Self::PatternParam,
                TokenTree::Literal(_),
            ) => true,
            (Self::Expr | Self::Expr2021, TokenTree::Ident(ident)) => {
                starts_with_word(
                    ident,
                    "async break continue false for if loop match move return true unsafe while",
                ) || (self == Self::Expr && (ident == "_" || ident == "const") && follows_2024())
            }
            (Self::Ident, TokenTree::Ident(ident)) => ident != "_",
            (Self::Literal, TokenTree::Ident(ident)) => ident == "true" || ident == "false",
            (Self::Type, TokenTree::Ident(ident)) => {
                starts_with_word(ident, "_ dyn extern fn for impl unsafe")
            }
            (Self::Meta | Self::Path | Self::Pattern | Self::PatternParam, TokenTree::Ident(_)) => true,
            (_, TokenTree::Punct(_)) if is_punct(Some(first), '\'') => {
                self == Self::Lifetime
                    || (matches!(self, Self::Expr | Self::Expr2021) && is_punct(input.get(2), ':'))
            }
            (_, TokenTree::Punct(_)) => {
                let signs = match self {
                    Self::Expr | Self::Expr2021 => "! - * | || & && .. ..= < << :: #",
                    Self::Literal => "-",
                    Self::Meta | Self::Path => "::",
                    Self::Pattern => "- & && .. ..= < << :: |",
                    Self::PatternParam => "- & && .. ..= < << ::",
                    Self::Type => "! * & && < << :: ?",
                    _ => return false,
                };
                let sign: String = first_token(input).iter().map(ToString::to_string).collect();
                is_listed(signs, &sign)
            }
            _ => false,
        }
    }

    fn can_start_with_fragment(self, tokens: &Tokens, group: &proc_macro2::Group) -> bool {
        use Fragment::*;
        match (self, tokens.get(group.span()).fragment.unwrap_or(Expr)) {
            (Literal, Expr | Expr2021) => syn::parse2::<syn::Lit>(group.stream()).is_ok(),
            (Expr | Expr2021, Expr | Expr2021 | Literal | Path | Block)
            | (Pattern | PatternParam, Pattern | PatternParam | Literal | Path | Expr | Expr2021)
            | (Type | Path | Meta, Type | Path) => true,
            (wanted, given) => wanted == given,
        }
    }

    /// The length in token trees of a fragment that is known to start here, if that can be told without the parser.
    pub fn obvious_length(self, tokens: &Tokens, input: &[TokenTree]) -> Option<usize> {
        let is_alone = input.len() == 1 || is_punct(input.get(1), ',') || is_punct(input.get(1), ';');
        match (self, input) {
            (Self::Tree | Self::Lifetime | Self::Ident, _) => Some(first_token(input).len()),
            (Self::Visibility, [TokenTree::Group(group), ..]) => {
                Some(usize::from(tokens.get(group.span()).fragment == Some(self)))
            }
            (Self::Visibility, [TokenTree::Ident(keyword), ..]) if keyword == "pub" => None,
            (Self::Visibility, _) => Some(0),
            (Self::Expr | Self::Expr2021 | Self::Literal, [TokenTree::Literal(_), ..]) if is_alone => Some(1),
            (_, [TokenTree::Group(group), ..]) if tokens.get(group.span()).fragment == Some(self) => {
                let can_continue = matches!(self, Self::Expr | Self::Expr2021 | Self::Type | Self::Pattern);
                (is_alone || !can_continue).then_some(1)
            }
            _ => None,
        }
    }

    /// Whether a fragment may well end with this token, so that the parser need not be handed more.
    pub fn may_end_at(self, tree: &TokenTree) -> bool {
        match tree {
            TokenTree::Punct(punct) => matches!(punct.as_char(), ',' | ';'),
            TokenTree::Group(group) => {
                matches!(self, Self::Item | Self::Block) && group.delimiter() == Delimiter::Brace
            }
            TokenTree::Ident(_) | TokenTree::Literal(_) => self == Self::Literal,
        }
    }

    /// How many of the trees the fragment takes.
    pub fn parse(self, trees: &[TokenTree]) -> syn::Result<usize> {
        let parser = |input: ParseStream| {
            match self {
                Self::Block => drop(input.parse::<syn::Block>()?),
                Self::Expr | Self::Expr2021 => drop(input.parse::<syn::Expr>()?),
                Self::Item => drop(input.parse::<syn::Item>()?),
                Self::Literal => drop(input.parse::<syn::Lit>()?),
                Self::Meta => drop(input.parse::<syn::Meta>()?),
                Self::Pattern => drop(syn::Pat::parse_multi_with_leading_vert(input)?),
                Self::PatternParam => drop(syn::Pat::parse_single(input)?),
                // Only in a bound does syn read `Fn(A) -> B` as one path.
                Self::Path if !matches!(trees.first(), Some(TokenTree::Group(_))) => {
                    drop(input.parse::<syn::TraitBound>()?)
                }
                Self::Path | Self::Type => drop(input.parse::<syn::Type>()?),
                Self::Statement => skip_statement(input)?,
                Self::Visibility => drop(input.parse::<syn::Visibility>()?),
                Self::Ident | Self::Lifetime | Self::Tree => drop(input.parse::<TokenTree>()?),
            }
            Ok(trees.len().saturating_sub(input.parse::<TokenStream>()?.into_iter().count()))
        };
        parser.parse2(trees.iter().cloned().collect())
    }
}

/// A `stmt` fragment stops before its semicolon, where syn's statements demand one.
fn skip_statement(input: ParseStream) -> syn::Result<()> {
    if input.parse::<Option<Token![let]>>()?.is_none() {
        let is_item =
            input.fork().parse::<syn::Item>().is_ok_and(|item| !matches!(item, syn::Item::Macro(_)));
        return if is_item {
            input.parse::<syn::Item>().map(drop)
        } else {
            input.parse::<syn::Expr>().map(drop)
        };
    }
    syn::Pat::parse_single(input)?;
    if input.parse::<Option<Token![:]>>()?.is_some() {
        input.parse::<syn::Type>()?;
    }
    if input.parse::<Option<Token![=]>>()?.is_some() {
        input.parse::<syn::Expr>()?;
    }
    if input.parse::<Option<Token![else]>>()?.is_some() {
        input.parse::<syn::Block>()?;
    }
    Ok(())
}
