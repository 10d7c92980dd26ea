//! Matches a macro's input against its rules.
//!
//! A repetition takes as many rounds as match. rustc follows all paths at once instead, but refuses an input where a
//! fragment could start on one path while another is alive. So the two ways differ only where a repetition of plain
//! tokens must leave some tokens for the rest of the pattern, as in `$(x)* x`.

use super::rules::{Piece, Repetition, Rule};
use super::{Call, Fragment};
use crate::Front;
use crate::tokens::{self, Handle, too_deep};

use proc_macro2::{Literal, TokenTree};

#[derive(Clone)]
pub enum Capture {
    Trees(Vec<TokenTree>),
    Rounds(Vec<Capture>),
}

enum Mismatch {
    TryNext,
    /// An error has been reported.
    Fatal,
}

struct Matcher<'f, 'a> {
    front: &'f mut Front<'a>,
    call: Call<'a>,
    rule: &'f Rule,
    captures: Vec<Capture>,
    /// How many tokens have matched so far; then the most that ever matched, with the token that failed after them.
    progress: usize,
    furthest: (usize, Option<Handle>),
}

fn same_token(expected: &TokenTree, found: &TokenTree) -> bool {
    match (expected, found) {
        (TokenTree::Ident(expected), TokenTree::Ident(found)) => expected == found,
        (TokenTree::Punct(expected), TokenTree::Punct(found)) => {
            expected.as_char() == found.as_char() && expected.spacing() == found.spacing()
        }
        (TokenTree::Literal(expected), TokenTree::Literal(found)) => {
            expected.to_string() == found.to_string() || is_same_comment(expected, found)
        }
        _ => false,
    }
}

impl<'a> Front<'a> {
    pub(super) fn match_rules<'r>(
        &mut self,
        rules: &'r [Rule],
        input: &[TokenTree],
        call: Call<'a>,
    ) -> Option<(&'r Rule, Vec<Capture>)> {
        let mut furthest = (0, input.first().map(TokenTree::span));
        for rule in rules {
            let captures = vec![Capture::Rounds(Vec::new()); rule.variables.len()];
            let mut matcher = Matcher { front: self, call, rule, captures, progress: 0, furthest };
            match matcher.all(&rule.pattern, input) {
                Ok(()) => return Some((rule, matcher.captures)),
                Err(Mismatch::TryNext) => furthest = matcher.furthest,
                Err(Mismatch::Fatal) => return None,
            }
        }
        let name = &self.program.def(call.def).name;
        let (span, message) = match furthest.1 {
            Some(token) => (self.tokens.span(token), format!("no rule of `{name}!` expects this token")),
            None => (call.position.span, format!("unexpected end of the arguments of `{name}!`")),
        };
        self.unnumbered(span, message);
        None
    }
}

impl Matcher<'_, '_> {
    fn mismatch(&mut self, input: &[TokenTree]) -> Mismatch {
        if self.progress > self.furthest.0 {
            self.furthest = (self.progress, input.first().map(TokenTree::span));
        }
        Mismatch::TryNext
    }

    fn all(&mut self, pieces: &[Piece], input: &[TokenTree]) -> Result<(), Mismatch> {
        let rest = self.sequence(pieces, input)?;
        if rest.is_empty() { Ok(()) } else { Err(self.mismatch(rest)) }
    }

    fn sequence<'i>(
        &mut self,
        pieces: &[Piece],
        mut input: &'i [TokenTree],
    ) -> Result<&'i [TokenTree], Mismatch> {
        for piece in pieces {
            let used = match (piece, input.first()) {
                (Piece::Token(expected) | Piece::Crate(expected, _), Some(found))
                    if same_token(expected, found) =>
                {
                    1
                }
                (Piece::Group(delimiter, _, inside), Some(TokenTree::Group(group)))
                    if group.delimiter() == *delimiter =>
                {
                    self.progress += 1;
                    self.all(inside, &tokens::trees(group.stream()))?;
                    1
                }
                (Piece::Token(_) | Piece::Crate(..) | Piece::Group(..), _) => {
                    return Err(self.mismatch(input));
                }
                (Piece::Variable(index, _), _) => {
                    let length = self.fragment(self.rule.variables[*index].fragment, input)?;
                    self.captures[*index] = Capture::Trees(input[..length].to_vec());
                    length
                }
                (Piece::Repetition(repetition), _) => {
                    input = self.repetition(repetition, input)?;
                    0
                }
            };
            self.progress += used;
            input = &input[used..];
        }
        Ok(input)
    }

    fn repetition<'i>(
        &mut self,
        repetition: &Repetition,
        mut input: &'i [TokenTree],
    ) -> Result<&'i [TokenTree], Mismatch> {
        let mut rounds = vec![Vec::new(); repetition.variables.len()];
        let mut count = 0;
        while !input.is_empty() && (count == 0 || repetition.operator != '?') {
            let separator = if count == 0 { &[][..] } else { &repetition.separator };
            let Some((_, after)) = input.split_at_checked(separator.len()).filter(|(found, _)| {
                separator.iter().zip(*found).all(|(expected, found)| same_token(expected, found))
            }) else {
                break;
            };
            let progress = self.progress;
            self.progress += separator.len();
            match self.sequence(&repetition.pieces, after) {
                Ok(rest) if rest.len() < input.len() => input = rest,
                Ok(_) | Err(Mismatch::TryNext) => {
                    self.progress = progress;
                    break;
                }
                Err(Mismatch::Fatal) => return Err(Mismatch::Fatal),
            }
            for (rounds, &index) in rounds.iter_mut().zip(&repetition.variables) {
                rounds.push(std::mem::replace(&mut self.captures[index], Capture::Rounds(Vec::new())));
            }
            count += 1;
        }
        if count == 0 && repetition.operator == '+' {
            return Err(self.mismatch(input));
        }
        for (rounds, &index) in rounds.into_iter().zip(&repetition.variables) {
            self.captures[index] = Capture::Rounds(rounds);
        }
        Ok(input)
    }

    fn fragment(&mut self, fragment: Fragment, input: &[TokenTree]) -> Result<usize, Mismatch> {
        let program = &self.front.program;
        let follows_2024 = || self.call.def.is_std() || program.follows_2024(self.call.def);
        if !fragment.can_start(&self.front.tokens, input, &follows_2024) {
            return Err(self.mismatch(input));
        }
        if let Some(length) = fragment.obvious_length(&self.front.tokens, input) {
            return Ok(length);
        }
        // Handing syn all the remaining tokens each time would be quadratic. So syn gets a few, and twice as many
        // after each failure.
        let mut length = 0;
        loop {
            let from = (2 * length).min(input.len());
            length = input[from..]
                .iter()
                .position(|tree| fragment.may_end_at(tree))
                .map_or(input.len(), |end| from + end + 1);
            if let Some(refusal) = too_deep(&self.front.tokens, &input[..length]) {
                self.front.give_up(refusal);
                return Err(Mismatch::Fatal);
            }
            match fragment.parse(&input[..length]) {
                Ok(used) => return Ok(used),
                Err(_) if length < input.len() => {}
                Err(error) => {
                    let end = self.front.tokens.span(self.call.syntax.delimiter.span().close());
                    self.front.report(self.front.syntax_error(&error, end));
                    return Err(Mismatch::Fatal);
                }
            }
        }
    }
}

/// To rustc a doc comment holds a raw string, where our lexer gives a plain one.
fn is_same_comment(expected: &Literal, found: &Literal) -> bool {
    match [expected, found].map(|literal| syn::Lit::new(literal.clone())) {
        [syn::Lit::Str(raw), syn::Lit::Str(plain)] => {
            expected.to_string().starts_with('r')
                && found.to_string().starts_with('"')
                && raw.value() == plain.value()
        }
        _ => false,
    }
}
