//! Writes a macro's input, and notes what the macro will not be told about each token.

use crate::tokens::{self, Token, Tokens};
use mutarium_abi::macros::{
    ALONE, END, GROUP, IDENT, JOINT, LITERAL, TOUCHES_INSIDE, TOUCHES_NEXT, UNTOUCHED,
};
use mutarium_ir::{Name, Sources};
use proc_macro2::{Delimiter, TokenTree};
use smol_str::ToSmolStr;

/// In the order of their kinds.
pub const DELIMITERS: [Delimiter; 4] =
    [Delimiter::Parenthesis, Delimiter::Brace, Delimiter::Bracket, Delimiter::None];

/// Where tokens that a macro passes on still count as the user's code. Elsewhere the macro may read them as a language
/// of its own, in which a mutant would mean something else.
#[derive(Clone, Copy, PartialEq)]
pub enum Mutable {
    Everywhere,
    /// In braces that come back with all their contents.
    InBlocks,
    Nowhere,
}

pub struct Sent {
    pub token: Token,
    /// Any punctuation is `ALONE` here.
    pub kind: u8,
    pub text: Name,
    /// The number of the token that follows this one and all inside it.
    pub next: usize,
    pub mutable: Mutable,
}

pub struct Input {
    /// By their numbers.
    pub tokens: Vec<Sent>,
    streams: Vec<u8>,
}

pub struct Sender<'t> {
    table: &'t Tokens,
    input: Input,
}

fn write_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn write_text(bytes: &mut Vec<u8>, text: &str) {
    write_number(bytes, text.len());
    bytes.extend(text.as_bytes());
}

impl<'t> Sender<'t> {
    /// `sites` stand for the call site and the mixed site.
    pub fn new(table: &'t Tokens, sites: [Token; 2]) -> Self {
        let site =
            |token| Sent { token, kind: END, text: Name::default(), next: 0, mutable: Mutable::Nowhere };
        Sender { table, input: Input { tokens: sites.map(site).into(), streams: Vec::new() } }
    }

    pub fn stream(&mut self, trees: &[TokenTree], mutable: Mutable) {
        for (at, tree) in trees.iter().enumerate() {
            let (token, number) = (self.table.get(tree.span()), self.input.tokens.len());
            let (kind, text) = match tree {
                TokenTree::Group(group) => {
                    let delimiter = DELIMITERS.iter().position(|&known| known == group.delimiter());
                    (GROUP + delimiter.expect("all delimiters are listed") as u8, Name::default())
                }
                TokenTree::Ident(_) if token.home.is_some() => (IDENT, Name::new_static("$crate")),
                TokenTree::Ident(ident) => (IDENT, ident.to_smolstr()),
                TokenTree::Punct(punct) => (ALONE, punct.to_smolstr()),
                TokenTree::Literal(literal) => (LITERAL, literal.to_smolstr()),
            };
            // To a macro, any signs that touch are joint, and not only those of one operator.
            let touches_sign = token.touches_next
                && matches!(trees.get(at + 1), Some(TokenTree::Punct(next)) if next.as_char() != '\'');
            let is_joint = kind == ALONE && (tokens::is_joint(tree) || touches_sign);
            let hints = [(token.touches_next, TOUCHES_NEXT), (token.touches_inside, TOUCHES_INSIDE)];
            let hints = hints.iter().filter(|(holds, _)| *holds).fold(UNTOUCHED, |all, (_, hint)| all | hint);
            let bytes = &mut self.input.streams;
            bytes.push(hints | if is_joint { JOINT } else { kind });
            write_number(bytes, number);
            write_number(bytes, number);
            if kind < GROUP {
                write_text(bytes, &text);
            }
            self.input.tokens.push(Sent { token, kind, text, next: 0, mutable });
            if let TokenTree::Group(group) = tree {
                self.stream(&tokens::trees(group.stream()), mutable);
            }
            self.input.tokens[number].next = self.input.tokens.len();
        }
        self.input.streams.push(END);
    }

    pub fn finish(self) -> Input {
        self.input
    }
}

impl Input {
    /// With the places of the tokens, if there are sources to take those from.
    pub fn bytes(&self, sources: Option<&Sources>) -> Vec<u8> {
        let mut bytes = Vec::new();
        write_number(&mut bytes, sources.map_or(0, |_| self.tokens.len()));
        if let Some(sources) = sources {
            for span in self.tokens.iter().map(|sent| sent.token.span) {
                let file = sources.file_at(span.start);
                let before = file.text.get(..(span.start - file.start) as usize).unwrap_or_default();
                write_text(&mut bytes, &file.path);
                write_number(&mut bytes, before.matches('\n').count() + 1);
                write_number(&mut bytes, before.chars().rev().take_while(|&it| it != '\n').count() + 1);
                write_text(&mut bytes, sources.text(span));
            }
        }
        bytes.extend(&self.streams);
        bytes
    }
}
