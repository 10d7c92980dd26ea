//! What is known about each token: its place in the source and its hygiene.
//!
//! proc-macro2 has no hygiene, and syn keeps nothing of a token but its text and span. So the span serves as a
//! handle. It points into a blank text, called a ruler, and its column there is an index into a table of tokens.

mod editions;
mod lex;
mod malformed;
mod nesting;
pub mod unbalanced;

pub use lex::is_operator;
pub use nesting::{is_macro_input, too_deep};

use crate::macros::Fragment;
use mutarium_ir::{CrateId, Name, Span};
use proc_macro2::{Delimiter, Group, Ident, LineColumn, Literal, Spacing, TokenTree};
use smol_str::ToSmolStr;

pub type Handle = proc_macro2::Span;

/// Tells apart names from different macro expansions. The default is for text outside all macros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mark(pub u32);

/// Where a piece of syntax stands among its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub span: Span,
    /// Two positions with the same run are neighbours in the source text too. Each expansion and each repetition
    /// starts a new run.
    pub run: u32,
}

impl Position {
    /// From here to the end of `last`. The result counts as written text only if no macro pasted tokens together in
    /// between.
    pub fn to(self, last: Position) -> Position {
        if !self.span.is_written() {
            self
        } else if !last.span.is_written() {
            last
        } else if self.run == last.run && self.span.start <= last.span.end {
            Position { span: Span { end: last.span.end, ..self.span }, run: self.run }
        } else {
            self.generated()
        }
    }

    pub fn expanded(self) -> Position {
        Position { span: self.span.expanded(), ..self }
    }

    pub fn generated(self) -> Position {
        Position { span: self.span.generated(), ..self }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Token {
    /// The token's own text, or all of a group.
    pub span: Span,
    /// Differs from `span` where the token was substituted for a `$fragment`.
    pub position: Position,
    pub mark: Mark,
    /// What an invisible group, or a name that stands for a `$name`, was matched as.
    pub fragment: Option<Fragment>,
    /// The number of tokens inside a group, at any depth.
    pub size: u32,
    /// No space follows the token, or a group's closing bracket, in the source. `stringify!` then prints none.
    pub touches_next: bool,
    /// The same for a group's opening bracket.
    pub touches_inside: bool,
    /// For a `crate` that stands for `$crate`, the crate of the macro that wrote it.
    pub home: Option<CrateId>,
    /// A semicolon, a `dyn` or parentheses that are there only because syn could not parse the code otherwise.
    pub is_only_for_syn: bool,
}

impl Token {
    pub fn new(position: Position, mark: Mark) -> Token {
        Token { span: position.span, position, mark, ..Token::default() }
    }
}

/// An identifier or a lifetime.
#[derive(Clone, Debug)]
pub struct Word {
    pub name: Name,
    pub span: Span,
    pub mark: Mark,
    /// As in [`Token`].
    pub home: Option<CrateId>,
}

#[derive(Default)]
pub struct Tokens {
    rulers: Vec<Ruler>,
    runs: u32,
}

struct Ruler {
    text: Literal,
    length: usize,
    tokens: Vec<Token>,
}

/// The line of the first ruler. The spans that syn makes up point to line 1.
const FIRST_LINE: usize = 2;

impl Tokens {
    pub fn add(&mut self, token: Token) -> Handle {
        self.add_all(&[token])
    }

    /// Gives a leaf a handle to this token.
    pub fn with_token(&mut self, mut leaf: TokenTree, token: Token) -> TokenTree {
        leaf.set_span(self.add(token));
        leaf
    }

    fn add_all(&mut self, tokens: &[Token]) -> Handle {
        if self.rulers.last().is_none_or(|ruler| ruler.tokens.len() + tokens.len() > ruler.length) {
            self.add_ruler();
        }
        let ruler = self.rulers.last_mut().expect("a ruler was just added");
        let start = ruler.tokens.len();
        ruler.tokens.extend_from_slice(tokens);
        ruler.text.subspan(start..ruler.tokens.len()).expect("the ruler has room")
    }

    fn add_ruler(&mut self) {
        let length = 1024 << self.rulers.len().min(8);
        let source = format!("{}\"{}\"", "\n".repeat(self.rulers.len() + FIRST_LINE - 1), " ".repeat(length));
        let first = source.parse::<proc_macro2::TokenStream>().into_iter().flatten().next();
        let Some(TokenTree::Literal(text)) = first else { unreachable!("a ruler is a string literal") };
        self.rulers.push(Ruler { text, length, tokens: Vec::with_capacity(length) });
    }

    /// Makes a group. It has a second entry in the table, for its closing bracket.
    pub fn group(&mut self, delimiter: Delimiter, inside: Vec<TokenTree>, token: Token) -> TokenTree {
        let close = Span { start: token.span.end.saturating_sub(1), ..token.span };
        let close = if close.is_written() { close } else { token.span };
        let mut group = Group::new(delimiter, inside.into_iter().collect());
        group.set_span(self.add_all(&[token, Token { span: close, ..token }]));
        group.into()
    }

    pub fn find(&self, handle: Handle) -> Option<Token> {
        self.at(handle.start())
    }

    /// The second of the two tokens that syn joins into one handle for a negative literal.
    pub fn last(&self, handle: Handle) -> Token {
        let end = handle.end();
        self.at(LineColumn { column: end.column.saturating_sub(1), ..end }).unwrap_or_default()
    }

    fn at(&self, position: LineColumn) -> Option<Token> {
        self.rulers.get(position.line.checked_sub(FIRST_LINE)?)?.tokens.get(position.column).copied()
    }

    pub fn get(&self, handle: Handle) -> Token {
        self.find(handle).unwrap_or_default()
    }

    pub fn span(&self, handle: Handle) -> Span {
        self.get(handle).span
    }

    pub fn position(&self, handle: Handle) -> Position {
        self.get(handle).position
    }

    pub fn between(&self, (first, last): (Handle, Handle)) -> Position {
        self.position(first).to(self.last(last).position)
    }

    /// The text of an operator of several characters, which macros never take apart.
    pub fn operator(&self, characters: &[Handle]) -> Span {
        let first = self.span(characters[0]);
        Span { end: self.span(characters[characters.len() - 1]).end, ..first }
    }

    pub fn new_run(&mut self) -> u32 {
        self.runs += 1;
        self.runs
    }

    /// How many tokens there are, at any depth.
    pub fn size(&self, trees: &[TokenTree]) -> usize {
        let inside = |tree: &TokenTree| match tree {
            TokenTree::Group(group) => self.get(group.span()).size as usize,
            _ => 0,
        };
        trees.len() + trees.iter().map(inside).sum::<usize>()
    }

    pub fn word(&self, ident: &Ident) -> Word {
        let token = self.get(ident.span());
        Word { name: name(ident), span: token.span, mark: token.mark, home: token.home }
    }

    pub fn lifetime(&self, lifetime: &syn::Lifetime) -> Word {
        let word = self.word(&lifetime.ident);
        let span = Span { start: self.span(lifetime.apostrophe).start, ..word.span };
        Word { name: smol_str::format_smolstr!("'{}", word.name), span, ..word }
    }
}

/// The identifier without any `r#`.
pub fn name(ident: &Ident) -> Name {
    let text = ident.to_smolstr();
    text.strip_prefix("r#").map(Name::new).unwrap_or(text)
}

pub fn is_punct(tree: Option<&TokenTree>, character: char) -> bool {
    matches!(tree, Some(TokenTree::Punct(punct)) if punct.as_char() == character)
}

pub fn is_joint(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint)
}

/// The trees that rustc sees as the first token: a lifetime or an operator takes several.
pub fn first_token(trees: &[TokenTree]) -> &[TokenTree] {
    &trees[..trees.iter().position(|tree| !is_joint(tree)).map_or(trees.len(), |last| last + 1)]
}

pub fn trees(stream: proc_macro2::TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}
