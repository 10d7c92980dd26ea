//! Calls syn: guards it against deeply nested input, and turns its errors into diagnostics.

use crate::tokens::{self, too_deep};
use crate::{Front, slips};
use mutarium_ir::source::SourceFile;
use mutarium_ir::{Diagnostic, Span, is_name_character};
use proc_macro2::TokenTree;
use syn::parse::{Parse, ParseStream, Parser};

const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for if impl in let loop macro match mod move mut override priv pub ref return self \
    static struct super trait true try type typeof unsafe unsized use virtual where while yield";

pub fn is_keyword(word: &(impl PartialEq<str> + ?Sized)) -> bool {
    KEYWORDS.split(' ').any(|keyword| word == keyword)
}

/// Whether the name is among those that `list` separates by spaces.
pub fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

pub fn many<T: Parse>(input: ParseStream) -> syn::Result<Vec<T>> {
    std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect()
}

impl<'a> Front<'a> {
    pub(crate) fn parse_file<T: 'static>(
        &mut self,
        file: &SourceFile,
        parser: fn(ParseStream) -> syn::Result<T>,
    ) -> Option<&'a T> {
        let end = file.start + file.text.trim_end().len() as u32;
        let trees = self.tokens.lex_file(file, self.plan().edition).map_err(|error| self.report(error)).ok();
        let end = Span::written(end, end);
        let parsed = trees.and_then(|trees| self.parse(trees, end, parser));
        // Without one of its files, a crate would be full of false errors.
        self.has_given_up |= parsed.is_none() && !self.is_trusted();
        parsed
    }

    /// `end` is blamed if the tokens end too early.
    pub(crate) fn parse<T: 'static>(
        &mut self,
        trees: Vec<TokenTree>,
        end: Span,
        parser: fn(ParseStream) -> syn::Result<T>,
    ) -> Option<&'a T> {
        self.parse_owned(trees, end, parser).map(|tree| self.keep(tree))
    }

    pub(crate) fn parse_owned<T>(
        &mut self,
        trees: Vec<TokenTree>,
        end: Span,
        parser: fn(ParseStream) -> syn::Result<T>,
    ) -> Option<T> {
        if let Some(refusal) = too_deep(&self.tokens, &trees) {
            self.give_up(refusal);
            return None;
        }
        let trees = if self.macros.are_procedural {
            self.macros.written.note(&mut self.tokens, trees)
        } else {
            trees
        };
        let parsed = parser.parse2(trees.into_iter().collect());
        parsed.map_err(|error| self.report(self.syntax_error(&error, end))).ok()
    }

    pub(crate) fn parse_stream<T: 'static>(
        &mut self,
        stream: &proc_macro2::TokenStream,
        end: Span,
        parser: fn(ParseStream) -> syn::Result<T>,
    ) -> Option<&'a T> {
        self.parse(tokens::trees(stream.clone()), end, parser)
    }

    pub(crate) fn syntax_error(&self, error: &syn::Error, end: Span) -> Diagnostic {
        let token = self.tokens.find(error.span());
        let mut span = token.map_or(end, |token| token.span);
        let message = error.to_string();
        let message =
            message.trim_start_matches("unexpected end of input, ").trim_start_matches("unexpected token, ");
        let before = Span { start: span.start.saturating_sub(3), end: span.start, ..span };
        let follows_inclusive = || span.is_written() && self.sources.text(before) == "..=";
        if message == "expected range upper bound"
            || message == "expected an expression" && follows_inclusive()
        {
            return Diagnostic::error("E0586", span, "inclusive range with no end");
        }
        let message = match message {
            _ if message.starts_with("expected one of: `fn`, `extern`") => {
                "expected an item, such as `fn` or `struct`"
            }
            _ if message.starts_with("expected one of: `for`, parentheses") => "expected a type",
            _ if message.starts_with("expected one of: identifier, `::`, `<`, `_`, literal") => {
                "expected a pattern"
            }
            _ => message,
        };
        let message = message
            .replace("curly braces", "`{`")
            .replace("parentheses", "`(`")
            .replace("square brackets", "`[`");
        if token.is_none() || !span.is_written() || message.contains("found") {
            return Diagnostic::unnumbered(span, message);
        }
        let mut found = self.sources.text(span);
        if found.starts_with(['(', '[', '{']) {
            (found, span.end) = (&found[..1], span.start + 1);
        }
        if found.starts_with("///") || found.starts_with("//!") {
            return Diagnostic::error("E0753", span, "a doc comment cannot stand here")
                .help("use `//` for a comment");
        }
        let found = found.lines().next().unwrap_or_default();
        let message = match message.as_str() {
            "unexpected token" => format!("unexpected `{found}`"),
            _ if message.starts_with("expected") => format!("{message}, found `{found}`"),
            _ => message,
        };
        if let Some((word, meant)) = self.slip_near(span) {
            let wrong = self.sources.text(word);
            let error = Diagnostic::unnumbered(span, message).label(word, format!("`{wrong}` is no keyword"));
            return error.did_you_mean_at(word, wrong, meant);
        }
        let previous = self.end_of_previous_line(span);
        match previous {
            Some(line) if line.starts_with("///") => {
                Diagnostic::error("E0585", self.span_of(line, span), "this doc comment documents nothing")
                    .help("use `//` for a comment")
            }
            Some(line)
                if ["expected `;`", "expected `,`"].iter().any(|start| message.starts_with(start))
                    && !line.contains("//") =>
            {
                let end = self.span_of(line, span).end;
                let help = format!("add {} at the end of this line", &message["expected ".len()..][..3]);
                Diagnostic::unnumbered(Span { start: end, end, ..span }, message).help(help)
            }
            _ => Diagnostic::unnumbered(span, message),
        }
    }

    /// A word that may stand for a keyword, and that keyword. A parser takes such a word for a name, and stops at the token after
    /// it, or else at the word itself.
    fn slip_near(&self, refused: Span) -> Option<(Span, &'static str)> {
        let file = self.sources.file_at(refused.start);
        let before = file.text.get(..(refused.start - file.start) as usize)?.trim_end_matches([' ', '\t']);
        let (earlier, previous) = before.split_at(before.trim_end_matches(is_name_character).len());
        // After an operator, a word is an operand or a member.
        let starts_phrase = earlier
            .trim_end()
            .chars()
            .next_back()
            .is_none_or(|last| is_name_character(last) || "{};(,]=>".contains(last));
        // The first word of a line is more often refused for a `;` that the line before lacks.
        let words = [
            starts_phrase.then(|| self.span_of(previous, refused)),
            Some(refused).filter(|_| !before.ends_with('\n')),
        ];
        // A word that the file also has before a sign is a name.
        let is_name = |word: &str| {
            let mut uses = file
                .text
                .match_indices(word)
                .filter(|(start, _)| !file.text[..*start].ends_with(is_name_character));
            uses.any(|(start, _)| {
                file.text[start + word.len()..].trim_start().starts_with([':', '=', '.', ',', ')'])
            })
        };
        let words = words.map(|word| word.filter(|&word| !is_name(self.sources.text(word))));
        let guess = |guess: fn(&str) -> Option<&'static str>| {
            words.into_iter().flatten().find_map(|word| Some((word, guess(self.sources.text(word))?)))
        };
        guess(slips::from_elsewhere).or_else(|| guess(slips::near_keyword))
    }

    /// The nearest line with text before `span`, if `span` is the first thing on its own line.
    fn end_of_previous_line(&self, span: Span) -> Option<&str> {
        let file = self.sources.file_at(span.start);
        let before = file.text.get(..(span.start - file.start) as usize)?;
        let trimmed = before.trim_end();
        before[trimmed.len()..]
            .contains('\n')
            .then(|| trimmed.lines().next_back())
            .flatten()
            .map(str::trim_start)
    }

    /// The span of a part of the file that `near` lies in.
    fn span_of(&self, part: &str, near: Span) -> Span {
        let file = self.sources.file_at(near.start);
        let start = file.start + (part.as_ptr().addr() - file.text.as_ptr().addr()) as u32;
        Span { start, end: start + part.len() as u32, ..near }
    }
}
