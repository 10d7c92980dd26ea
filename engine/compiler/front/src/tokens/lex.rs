//! Text to tokens, each with a handle.

use super::editions::with_prefixes_apart;
use super::malformed::{explain, is_foreign_space};
use super::{Mark, Position, Token, Tokens, nesting};
use mutarium_ir::source::SourceFile;
use mutarium_ir::{Diagnostic, Edition, Span, limits};
use proc_macro2::{Ident, LineColumn, Punct, Spacing, TokenStream, TokenTree};
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

const OPERATORS: [&str; 25] = [
    "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
    "<<", ">>", "<<=", ">>=", "..", "...", "..=", "<-",
];

/// Whether the signs are an operator of several characters.
pub fn is_operator(signs: &str) -> bool {
    OPERATORS.contains(&signs)
}

struct Lexer<'a> {
    tokens: &'a mut Tokens,
    edition: Edition,
    text: &'a str,
    /// Only for ASCII text, where a column is a number of bytes.
    line_starts: Option<Vec<usize>>,
    has_returns: bool,
    locate: &'a dyn Fn(Range<usize>) -> Span,
    mark: Mark,
    count: u32,
}

impl Tokens {
    pub fn lex_file(&mut self, file: &SourceFile, edition: Edition) -> Result<Vec<TokenTree>, Diagnostic> {
        let text = without_preamble(&file.text);
        let start = file.start + (file.text.len() - text.len()) as u32;
        let locate =
            |range: Range<usize>| Span::written(start + range.start as u32, start + range.end as u32);
        self.lex_in(edition, text, Mark::default(), &locate)
    }

    /// For text that the compiler has made.
    pub fn lex(
        &mut self,
        text: &str,
        mark: Mark,
        locate: &dyn Fn(Range<usize>) -> Span,
    ) -> Result<Vec<TokenTree>, Diagnostic> {
        self.lex_in(Edition::default(), text, mark, locate)
    }

    /// `locate` gives the span for a range of the text.
    pub fn lex_in(
        &mut self,
        edition: Edition,
        text: &str,
        mark: Mark,
        locate: &dyn Fn(Range<usize>) -> Span,
    ) -> Result<Vec<TokenTree>, Diagnostic> {
        self.lex_exactly(edition, text, mark, locate).or_else(|error| {
            let (text, spaces) = with_prefixes_apart(text, edition).ok_or(error)?;
            let original = |offset: usize| offset - spaces.partition_point(|&space| space < offset);
            self.lex_exactly(edition, &text, mark, &|range| {
                locate(original(range.start)..original(range.end))
            })
        })
    }

    fn lex_exactly(
        &mut self,
        edition: Edition,
        text: &str,
        mark: Mark,
        locate: &dyn Fn(Range<usize>) -> Span,
    ) -> Result<Vec<TokenTree>, Diagnostic> {
        let line_starts = text.is_ascii().then(|| {
            std::iter::once(0).chain(text.match_indices('\n').map(|(offset, _)| offset + 1)).collect()
        });
        let parse = |variant: &str| {
            variant.parse::<TokenStream>().map_err(|error| {
                let characters = variant[..error.span().byte_range().start].chars().count();
                let offset = text.char_indices().nth(characters).map_or(text.len(), |(offset, _)| offset);
                explain(text, offset, locate)
            })
        };
        // proc-macro2 skips every Unicode space, and rustc refuses some. So those are replaced by a character that
        // proc-macro2 refuses too.
        if line_starts.is_none() && text.contains(is_foreign_space) {
            parse(&text.replace(is_foreign_space, "¤"))?;
        }
        let stream = parse(text)?;
        let has_returns = text.contains('\r');
        Lexer { tokens: self, edition, text, line_starts, has_returns, locate, mark, count: 0 }
            .adopt(stream, 0)
    }
}

fn without_preamble(text: &str) -> &str {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    match text.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => &rest[rest.find('\n').unwrap_or(rest.len())..],
        _ => text,
    }
}

impl Lexer<'_> {
    fn range(&self, span: proc_macro2::Span) -> Range<usize> {
        let Some(line_starts) = &self.line_starts else { return span.byte_range() };
        let offset = |position: LineColumn| line_starts[position.line - 1] + position.column;
        offset(span.start())..offset(span.end())
    }

    /// Whether there is a token at the offset, and not a space, a comment or the end.
    fn starts_token(&self, offset: usize) -> bool {
        let rest = self.text.get(offset..).unwrap_or_default();
        !(rest.is_empty()
            || rest.starts_with(char::is_whitespace)
            || rest.starts_with("//")
            || rest.starts_with("/*"))
    }

    /// Gives each token a handle, and leaves punctuation joint only within one of Rust's operators.
    fn adopt(&mut self, stream: TokenStream, depth: u32) -> Result<Vec<TokenTree>, Diagnostic> {
        let mut trees = stream.into_iter().peekable();
        let mut adopted = Vec::with_capacity(trees.size_hint().0);
        let mut operator = String::new();
        while let Some(tree) = trees.next() {
            let range = self.range(tree.span());
            let text = self.text.get(range.clone()).unwrap_or_default();
            let token = Token {
                touches_next: self.starts_token(range.end),
                touches_inside: matches!(tree, TokenTree::Group(_)) && self.starts_token(range.start + 1),
                ..Token::new(Position { span: (self.locate)(range), run: 0 }, self.mark)
            };
            self.count += 1;
            let mut tree = match tree {
                TokenTree::Group(_) if depth >= limits::NESTING => {
                    return Err(nesting::refusal(Span { end: token.span.start + 1, ..token.span }));
                }
                TokenTree::Group(group) => {
                    let (delimiter, stream, before) = (group.delimiter(), group.stream(), self.count);
                    // With one owner left, the stream gives up its tokens without copying them.
                    drop(group);
                    let inside = self.adopt(stream, depth + 1)?;
                    adopted.push(self.tokens.group(
                        delimiter,
                        inside,
                        Token { size: self.count - before, ..token },
                    ));
                    continue;
                }
                TokenTree::Punct(punct) if punct.as_char() != '\'' => {
                    operator.push(punct.as_char());
                    let continues = punct.spacing() == Spacing::Joint
                        && matches!(trees.peek(), Some(TokenTree::Punct(next)) if {
                                                   operator.push(next.as_char());
                                                   let continues = is_operator(&operator);
                        operator.pop();
                        continues
                                               });
                    if !continues {
                        operator.clear();
                    }
                    Punct::new(punct.as_char(), if continues { Spacing::Joint } else { Spacing::Alone })
                        .into()
                }
                TokenTree::Ident(ident) if !text.is_ascii() && !text.starts_with('/') => {
                    normalised(ident).into()
                }
                TokenTree::Literal(literal) if self.has_returns && text.contains("\r\n") => {
                    TokenTree::Literal(literal.to_string().replace("\r\n", "\n").parse().unwrap_or(literal))
                }
                other => other,
            };
            tree.set_span(self.tokens.add(token));
            adopted.push(tree);
        }
        if self.edition < Edition::E2021 {
            self.tokens.modernise(&mut adopted, self.edition);
        }
        Ok(adopted)
    }
}

/// rustc compares identifiers in normal form C.
fn normalised(ident: Ident) -> Ident {
    let text: String = ident.to_string().nfc().collect();
    text.strip_prefix("r#")
        .map_or_else(|| Ident::new(&text, ident.span()), |name| Ident::new_raw(name, ident.span()))
}
