//! Writes out the body of a matched rule, marking its tokens as this expansion's.

use super::matcher::Capture;
use super::rules::{Piece, Repetition, Rule};
use super::{Call, Expansion, Fragment};
use crate::Front;
use crate::tokens::{self, Handle, Mark, Position, Token, is_punct};
use mutarium_ir::{MacroCall, Span};
use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenTree};
use syn::Expr;

struct Transcriber<'f, 'a> {
    front: &'f mut Front<'a>,
    call: Call<'a>,
    rule: &'f Rule,
    captures: &'f [Capture],
    /// The round of each repetition that is being written.
    rounds: Vec<usize>,
    run: u32,
    /// Each mark in the macro's body, with what it becomes.
    marks: Vec<(Mark, Mark)>,
    /// A macro of an image has no text in the sources, so all its tokens share this token and handle.
    generated: Option<(Token, Handle)>,
}

impl<'a> Front<'a> {
    pub(super) fn transcribe(
        &mut self,
        rule: &Rule,
        captures: &[Capture],
        call: Call<'a>,
    ) -> Option<Vec<TokenTree>> {
        let (run, has_source) = (self.tokens.new_run(), self.program.has_source(call.def));
        let mut transcriber = Transcriber {
            front: self,
            call,
            rule,
            captures,
            rounds: Vec::new(),
            run,
            marks: Vec::new(),
            generated: None,
        };
        if !has_source {
            let position =
                if call.def.is_std() { call.position.generated() } else { call.position.expanded() };
            let token = Token::new(position, transcriber.marked(Mark::default()));
            transcriber.generated = Some((token, transcriber.front.tokens.add(token)));
        }
        let mut output = Vec::new();
        transcriber.write(&rule.body, &mut output)?;
        Some(output)
    }
}

/// The contents of the fragment before `position`, if that is a statement which ends with a block, and an attribute
/// follows. syn would want a semicolon after the fragment's invisible group.
fn block_statement_before(output: &[TokenTree], position: usize) -> Option<Vec<TokenTree>> {
    let (before, [TokenTree::Group(fragment), next, ..]) = output.split_at(position.checked_sub(1)?) else {
        return None;
    };
    let is_in =
        |tree: &TokenTree, delimiter| matches!(tree, TokenTree::Group(it) if it.delimiter() == delimiter);
    let starts_statement = match before {
        [] => true,
        [.., pound, last] if is_punct(Some(pound), '#') => is_in(last, Delimiter::Bracket),
        [.., last] => is_punct(Some(last), ';') || is_in(last, Delimiter::Brace),
    };
    if fragment.delimiter() != Delimiter::None || !starts_statement || !is_punct(Some(next), '#') {
        return None;
    }
    let inside = crate::cfg::opened(&tokens::trees(fragment.stream()));
    inside.last().is_some_and(|last| is_in(last, Delimiter::Brace)).then_some(inside)
}

fn binds_tighter_than_or(before: Option<&TokenTree>) -> bool {
    matches!(before, Some(TokenTree::Ident(keyword)) if keyword == "let" || keyword == "mut")
        || "@&|".chars().any(|sign| is_punct(before, sign))
}

fn is_block(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace
        || group.delimiter() == Delimiter::None && ends_in_block(group))
}

fn ends_in_block(fragment: &Group) -> bool {
    fragment.stream().into_iter().last().is_some_and(|last| is_block(&last))
}

/// Whether the expression is a statement without a semicolon, as an `if` is, but not a closure or a struct.
fn is_block_like(expr: &Expr) -> bool {
    match expr {
        Expr::Group(group) => is_block_like(&group.expr),
        Expr::Macro(call) => matches!(call.mac.delimiter, syn::MacroDelimiter::Brace(_)),
        Expr::Block(_) | Expr::Const(_) | Expr::Unsafe(_) | Expr::If(_) | Expr::Match(_) => true,
        Expr::ForLoop(_) | Expr::Loop(_) | Expr::While(_) => true,
        _ => false,
    }
}

/// Whether the token starts a statement after a block. Unless the block is known to stand where a statement does, it
/// may be an operand, and then an operator or a bracket continues it.
fn starts_statement(next: &TokenTree, is_among_statements: bool) -> bool {
    match next {
        TokenTree::Ident(word) => word != "as" && word != "else",
        TokenTree::Literal(_) => true,
        TokenTree::Group(group) => {
            is_among_statements || matches!(group.delimiter(), Delimiter::Brace | Delimiter::None)
        }
        TokenTree::Punct(sign) => match sign.as_char() {
            '\'' | '#' => true,
            '*' | '&' | '-' | '!' | '<' | ':' => is_among_statements,
            _ => false,
        },
    }
}

impl<'f> Transcriber<'f, '_> {
    fn marked(&mut self, parent: Mark) -> Mark {
        if let Some(&(_, mark)) = self.marks.iter().find(|(known, _)| *known == parent) {
            return mark;
        }
        let first_call = self.front.first_call(self.call);
        let mark = self.front.macros.new_mark(Expansion::new(self.call.def, parent, first_call));
        self.marks.push((parent, mark));
        mark
    }

    /// What a token of the body becomes in this expansion.
    fn instance(&mut self, handle: Handle) -> Token {
        if let Some((token, _)) = self.generated {
            return token;
        }
        let token = self.front.tokens.get(handle);
        let call = MacroCall::at(self.front.first_call(self.call).start);
        Token {
            span: Span { call, ..token.span },
            position: Position { span: Span { call, ..token.position.span }, run: self.run },
            mark: self.marked(token.mark),
            ..token
        }
    }

    fn copy(&mut self, tree: &TokenTree, is_separator: bool) -> TokenTree {
        let mut copy = tree.clone();
        match (tree, self.generated) {
            (TokenTree::Group(_), _) => {}
            (_, Some((_, handle))) => copy.set_span(handle),
            (_, None) => {
                // rustc forgets how the tokens of a macro's body were spaced, except after `{`, `}` and `)`.
                let token = Token { touches_next: false, ..self.instance(tree.span()) };
                // A separator stands in the text once, away from the neighbours that it gets.
                let token =
                    if is_separator { Token::new(token.position.generated(), token.mark) } else { token };
                copy.set_span(self.front.tokens.add(token));
            }
        }
        copy
    }

    fn write(&mut self, pieces: &[Piece], output: &mut Vec<TokenTree>) -> Option<()> {
        self.front.spend_tokens(pieces.len() + 1, self.call)?;
        for piece in pieces {
            let start = output.len();
            match piece {
                Piece::Token(tree) => output.push(self.copy(tree, false)),
                Piece::Crate(tree, dollar) => {
                    let mut word = self.copy(tree, false);
                    let mut token =
                        Token { home: Some(self.call.def.krate()), ..self.front.tokens.get(word.span()) };
                    // A mutant that replaces the path must replace its `$` too.
                    token.position = self.instance(*dollar).position.to(token.position);
                    token.span = token.position.span;
                    word.set_span(self.front.tokens.add(token));
                    output.push(word);
                }
                Piece::Group(delimiter, handle, pieces) => {
                    let mut inside = Vec::with_capacity(pieces.len());
                    self.write(pieces, &mut inside)?;
                    let mut token =
                        Token { size: self.front.tokens.size(&inside) as u32, ..self.instance(*handle) };
                    token.touches_next &= *delimiter != Delimiter::Bracket;
                    output.push(self.front.tokens.group(*delimiter, inside, token));
                }
                Piece::Variable(index, ends) => self.substitute(*index, *ends, output)?,
                Piece::Repetition(repetition) => self.repeat(repetition, output)?,
            }
            if self.lacks_semicolon(output, start) {
                output.insert(start, self.semicolon());
            } else if let Some(statement) = block_statement_before(output, start) {
                output.splice(start - 1..start, statement);
            }
        }
        Some(())
    }

    /// Whether the tokens at `position` directly follow a fragment that is a whole statement. rustc needs no semicolon
    /// there, but syn does.
    fn lacks_semicolon(&self, output: &[TokenTree], position: usize) -> bool {
        let Some([TokenTree::Group(previous), next, ..]) = output.get(position.wrapping_sub(1)..) else {
            return false;
        };
        if previous.delimiter() != Delimiter::None {
            return false;
        }
        match self.front.tokens.get(previous.span()).fragment {
            Some(Fragment::Statement) => !matches!(next, TokenTree::Punct(_)),
            Some(Fragment::Block | Fragment::Expr | Fragment::Expr2021) => {
                let before = &output[..position - 1];
                let follows_statement =
                    before.last().is_some_and(|last| is_punct(Some(last), ';') || is_block(last));
                ends_in_block(previous)
                    && (follows_statement || before.is_empty())
                    && starts_statement(next, follows_statement)
                    && syn::parse2(previous.stream()).is_ok_and(|expr| is_block_like(&expr))
            }
            _ => false,
        }
    }

    fn semicolon(&mut self) -> TokenTree {
        let mut semicolon = Punct::new(';', Spacing::Alone);
        let token = Token::new(self.call.position.generated(), Mark::default());
        semicolon.set_span(self.front.tokens.add(Token { is_only_for_syn: true, ..token }));
        semicolon.into()
    }

    /// What a variable holds in the current rounds of the repetitions, and on how many of those repetitions it
    /// depends.
    fn capture(&self, index: usize) -> (&'f Capture, usize) {
        let mut capture = &self.captures[index];
        for (depth, &round) in self.rounds.iter().enumerate() {
            match capture {
                Capture::Rounds(rounds) => capture = &rounds[round],
                Capture::Trees(_) => return (capture, depth),
            }
        }
        (capture, self.rounds.len())
    }

    fn refuse<T>(&mut self, handle: Handle, message: String) -> Option<T> {
        let span = self.instance(handle).span;
        self.front.unnumbered(span, message);
        None
    }

    fn substitute(
        &mut self,
        index: usize,
        (dollar, name): (Handle, Handle),
        output: &mut Vec<TokenTree>,
    ) -> Option<()> {
        let variable = &self.rule.variables[index];
        let (Capture::Trees(trees), depth) = self.capture(index) else {
            return self
                .refuse(name, format!("variable `{}` is still repeating at this depth", variable.name));
        };
        let size = self.front.tokens.size(trees);
        self.front.spend_tokens(size, self.call)?;
        let placeholder = self.instance(dollar);
        let position = placeholder.position.to(self.instance(name).position);
        match (variable.fragment, &trees[..]) {
            // Repeated trees keep the neighbours that they had.
            (Fragment::Tree, _) if depth > 0 => output.extend_from_slice(trees),
            (Fragment::Ident | Fragment::Lifetime | Fragment::Tree, _) => {
                output.extend(trees.iter().map(|tree| self.moved(tree, position, variable.fragment)));
            }
            // syn would take a `let` inside a group for an expression.
            (Fragment::Statement, [TokenTree::Ident(keyword), ..]) if keyword == "let" => {
                output.extend(trees.iter().cloned().chain([self.semicolon()]));
            }
            (fragment, _) => {
                let mut inside = match &trees[..] {
                    [TokenTree::Group(group)]
                        if group.delimiter() == Delimiter::None && position.span.is_written() =>
                    {
                        tokens::trees(group.stream())
                    }
                    _ => trees.clone(),
                };
                if fragment == Fragment::Pattern
                    && binds_tighter_than_or(output.last())
                    && inside.iter().any(|tree| is_punct(Some(tree), '|'))
                {
                    // syn sees through an invisible group in a pattern.
                    let token = Token {
                        size: size as u32,
                        is_only_for_syn: true,
                        ..Token::new(position, placeholder.mark)
                    };
                    inside = vec![self.front.tokens.group(Delimiter::Parenthesis, inside, token)];
                }
                let token = Token {
                    fragment: Some(fragment),
                    size: size as u32,
                    ..Token::new(position, placeholder.mark)
                };
                output.push(self.front.tokens.group(Delimiter::None, inside, token));
            }
        }
        Some(())
    }

    fn moved(&mut self, tree: &TokenTree, position: Position, fragment: Fragment) -> TokenTree {
        let mut token = Token { position, ..self.front.tokens.get(tree.span()) };
        if fragment != Fragment::Tree {
            (token.fragment, token.touches_next) = (Some(fragment), false);
        }
        if let TokenTree::Group(group) = tree {
            return self.front.tokens.group(group.delimiter(), tokens::trees(group.stream()), token);
        }
        let mut moved = tree.clone();
        moved.set_span(self.front.tokens.add(token));
        moved
    }

    fn repeat(&mut self, repetition: &Repetition, output: &mut Vec<TokenTree>) -> Option<()> {
        let lengths = repetition.variables.iter().filter_map(|&index| match self.capture(index).0 {
            Capture::Rounds(rounds) => Some((&self.rule.variables[index].name, rounds.len())),
            Capture::Trees(_) => None,
        });
        let lengths: Vec<_> = lengths.collect();
        let Some(&(name, count)) = lengths.first() else {
            return self.refuse(
                repetition.handle,
                "this repetition has no variable that repeats at its depth".into(),
            );
        };
        if let Some((other, differing)) = lengths.iter().find(|(_, length)| *length != count) {
            let message =
                format!("`${name}` repeats {count} times, but `${other}` repeats {differing} times");
            return self.refuse(repetition.handle, message);
        }
        if count == 0 && repetition.operator == '+' {
            return self.refuse(repetition.handle, "this must repeat at least once".into());
        }
        let outer_run = self.run;
        for round in 0..count {
            if round > 0 {
                output.extend(repetition.separator.iter().map(|tree| self.copy(tree, true)));
            }
            self.run = self.front.tokens.new_run();
            self.rounds.push(round);
            self.write(&repetition.pieces, output)?;
            self.rounds.pop();
        }
        self.run = outer_run;
        Some(())
    }
}
