//! The kinds of token, but for literals.

use super::span::Part;
use super::{Literal, Span, TokenStream, kept, lex};
use crate::fmt;

#[derive(Clone)]
pub enum TokenTree { Group(Group), Ident(Ident), Punct(Punct), Literal(Literal) }

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter { Parenthesis, Brace, Bracket, None }

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing { Joint, Alone }

#[derive(Clone)]
pub struct Group {
    pub(super) delimiter: Delimiter,
    pub(super) stream: TokenStream,
    pub(super) span: Span,
}

#[derive(Clone)]
pub struct Ident {
    /// With its `r#`.
    pub(super) text: &'static str,
    pub(super) span: Span,
}

#[derive(Clone)]
pub struct Punct {
    pub(super) sign: u8,
    pub(super) spacing: Spacing,
    pub(super) span: Span,
}

macro_rules! trees {
    ($($kind:ident)*) => {
        $(
            impl $kind {
                pub fn span(&self) -> Span { self.span }
                pub fn set_span(&mut self, span: Span) { self.span = span }
            }

            impl From<$kind> for TokenTree {
                fn from(tree: $kind) -> TokenTree { TokenTree::$kind(tree) }
            }
        )*

        impl TokenTree {
            pub fn span(&self) -> Span {
                match self { $(TokenTree::$kind(tree) => tree.span,)* }
            }

            pub fn set_span(&mut self, span: Span) {
                match self { $(TokenTree::$kind(tree) => tree.span = span,)* }
            }
        }

        impl fmt::Display for TokenTree {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self { $(TokenTree::$kind(tree) => fmt::Display::fmt(tree, f),)* }
            }
        }

        impl fmt::Debug for TokenTree {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self { $(TokenTree::$kind(tree) => fmt::Debug::fmt(tree, f),)* }
            }
        }
    };
}

trees!(Group Ident Punct Literal);

impl Group {
    pub fn new(delimiter: Delimiter, stream: TokenStream) -> Group {
        Group { delimiter, stream, span: Span::call_site() }
    }

    pub fn delimiter(&self) -> Delimiter { self.delimiter }
    pub fn stream(&self) -> TokenStream { self.stream.clone() }
    pub fn span_open(&self) -> Span { Span { part: Part::Opening, ..self.span } }
    pub fn span_close(&self) -> Span { Span { part: Part::Closing, ..self.span } }
}

impl Ident {
    pub fn new(string: &str, span: Span) -> Ident {
        assert!(lex::is_name(string) || string == "$crate", "`{string:?}` is not a valid identifier");
        Ident { text: kept(string), span }
    }

    pub fn new_raw(string: &str, span: Span) -> Ident {
        let plain = Ident::new(string, span);
        assert!(lex::can_be_raw(string), "`{string}` cannot be a raw identifier");
        Ident { text: ["r#", plain.text].concat().leak(), span }
    }
}

impl Punct {
    pub fn new(ch: char, spacing: Spacing) -> Punct {
        assert!(ch.is_ascii() && (lex::is_sign(ch as u8) || ch == '\''), "unsupported character `{ch:?}`");
        Punct { sign: ch as u8, spacing, span: Span::call_site() }
    }

    pub fn as_char(&self) -> char { self.sign as char }
    pub fn spacing(&self) -> Spacing { self.spacing }
}

impl PartialEq<char> for Punct {
    fn eq(&self, other: &char) -> bool { self.as_char() == *other }
}

impl PartialEq<Punct> for char {
    fn eq(&self, other: &Punct) -> bool { *self == other.as_char() }
}

impl fmt::Display for Ident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { fmt::Display::fmt(self.text, f) }
}

impl fmt::Display for Punct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { fmt::Write::write_char(f, self.as_char()) }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Group { delimiter, stream, span } = self;
        f.debug_struct("Group").field("delimiter", delimiter).field("stream", stream).field("span", span).finish()
    }
}

impl fmt::Debug for Ident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ident").field("ident", &self.text).field("span", &self.span).finish()
    }
}

impl fmt::Debug for Punct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Punct { spacing, span, .. } = self;
        f.debug_struct("Punct").field("ch", &self.as_char()).field("spacing", spacing).field("span", span).finish()
    }
}
