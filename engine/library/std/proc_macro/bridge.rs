//! Runs a macro for the compiler. `mutarium_abi::macros` describes the bytes that come in and go out.

use super::span::Part;
use super::token_stream::Entry;
use super::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use crate::intrinsics;

const INPUT: usize = 4096;
const SEAL: &[u8] = b"\0tokens";

const END: u8 = 0;
const IDENT: u8 = 1;
const LITERAL: u8 = 2;
const ALONE: u8 = 3;
const JOINT: u8 = 4;
const GROUP: u8 = 5;
const DELIMITERS: [Delimiter; 4] = [Delimiter::Parenthesis, Delimiter::Brace, Delimiter::Bracket, Delimiter::None];
const KIND: u8 = 0x0f;

pub(super) const NO_HINTS: u8 = 0;
pub(super) const TOUCHES_NEXT: u8 = 0x10;
pub(super) const TOUCHES_INSIDE: u8 = 0x20;

/// Where a token of the input stands in the source.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub file: &'static str,
    pub line: usize,
    pub column: usize,
    pub text: &'static str,
}

/// Set while a macro runs, and empty unless the macro has asked for them.
static mut PLACES: Option<&'static [Place]> = None;

pub(super) fn is_serving() -> bool { PLACES.is_some() }

/// Places are sent only on a second try, so that most expansions stay the same when their calls move.
pub(super) fn place(number: u32) -> &'static Place {
    PLACES.unwrap_or_default().get(number as usize).unwrap_or_else(|| {
        answer(Vec::new());
        intrinsics::unreachable()
    })
}

/// For a derive or a function-like macro.
pub fn serve(expand: fn(TokenStream) -> TokenStream) {
    let mut input = Reader::open();
    answer_with(&expand(input.stream()));
}

pub fn serve_attribute(expand: fn(TokenStream, TokenStream) -> TokenStream) {
    let mut input = Reader::open();
    answer_with(&expand(input.stream(), input.stream()));
}

fn answer_with(stream: &TokenStream) {
    let mut bytes = Vec::new();
    write_stream(&mut bytes, stream);
    answer(bytes);
}

fn answer(mut bytes: Vec<u8>) {
    bytes.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
    bytes.extend_from_slice(SEAL);
    intrinsics::print(intrinsics::transmute(bytes.as_slice()));
}

fn write_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn write_text(bytes: &mut Vec<u8>, text: &[u8]) {
    write_number(bytes, text.len());
    bytes.extend_from_slice(text);
}

fn write_stream(bytes: &mut Vec<u8>, stream: &TokenStream) {
    for Entry { tree, hints } in stream.entries() {
        bytes.push(hints | match tree {
            TokenTree::Ident(_) => IDENT,
            TokenTree::Literal(_) => LITERAL,
            TokenTree::Punct(punct) => if punct.spacing == Spacing::Joint { JOINT } else { ALONE },
            TokenTree::Group(group) => GROUP + group.delimiter as u8,
        });
        write_number(bytes, tree.span().place as usize);
        write_number(bytes, tree.span().context as usize);
        match tree {
            TokenTree::Ident(Ident { text, .. }) | TokenTree::Literal(Literal { text, .. }) => write_text(bytes, text.as_bytes()),
            TokenTree::Punct(punct) => write_text(bytes, &[punct.sign]),
            TokenTree::Group(group) => write_stream(bytes, &group.stream),
        }
    }
    bytes.push(END);
}

/// The address of the next byte.
struct Reader(usize);

impl Reader {
    fn open() -> Reader {
        let mut input = Reader(INPUT);
        let mut places = Vec::new();
        for _ in 0..input.number() {
            places.push(Place { file: input.text(), line: input.number(), column: input.number(), text: input.text() });
        }
        PLACES = Some(places.leak());
        input
    }

    fn byte(&mut self) -> u8 {
        self.0 += 1;
        *((self.0 - 1) as *const u8)
    }

    fn number(&mut self) -> usize {
        let byte = self.byte() as usize;
        if byte < 0x80 { byte } else { byte & 0x7f | self.number() << 7 }
    }

    fn text(&mut self) -> &'static str {
        let length = self.number();
        self.0 += length;
        intrinsics::transmute(intrinsics::slice_from_parts((self.0 - length) as *const u8, length))
    }

    fn stream(&mut self) -> TokenStream {
        let mut entries = Vec::new();
        loop {
            let head = self.byte();
            if head == END {
                return TokenStream::of(entries);
            }
            let span = Span { place: self.number() as u32, context: self.number() as u32, part: Part::Whole };
            let tree = match head & KIND {
                IDENT => Ident { text: self.text(), span }.into(),
                LITERAL => Literal { text: self.text(), span }.into(),
                ALONE => Punct { sign: self.text().as_bytes()[0], spacing: Spacing::Alone, span }.into(),
                JOINT => Punct { sign: self.text().as_bytes()[0], spacing: Spacing::Joint, span }.into(),
                kind => Group { delimiter: DELIMITERS[(kind - GROUP) as usize], stream: self.stream(), span }.into(),
            };
            entries.push(Entry { tree, hints: head & !KIND });
        }
    }
}
