//! Reads the rules of a `macro_rules!`.

use super::Fragment;
use crate::tokens::{self, Handle, Mark, Tokens, first_token, is_joint, is_punct};
use mutarium_ir::{Diagnostic, Edition, Name, Span};
use proc_macro2::{Delimiter, TokenTree};

pub struct Rule {
    pub pattern: Vec<Piece>,
    pub body: Vec<Piece>,
    pub variables: Vec<Variable>,
}

pub struct Variable {
    pub name: Name,
    mark: Mark,
    pub fragment: Fragment,
}

pub enum Piece {
    Token(TokenTree),
    /// The `crate` of `$crate`, and the `$`.
    Crate(TokenTree, Handle),
    Group(Delimiter, Handle, Vec<Piece>),
    /// An index into the rule's variables, and the first and last token of `$name`.
    Variable(usize, (Handle, Handle)),
    Repetition(Repetition),
}

pub struct Repetition {
    pub pieces: Vec<Piece>,
    pub separator: Vec<TokenTree>,
    /// `*`, `+` or `?`
    pub operator: char,
    /// The variables that appear inside the repetition, at any depth.
    pub variables: Vec<usize>,
    pub handle: Handle,
}

type Parsed<T> = Result<T, Diagnostic>;

fn refuse<T>(span: Span, message: impl Into<String>) -> Parsed<T> {
    Err(Diagnostic::unnumbered(span, message))
}

pub fn parse(tokens: &Tokens, trees: &[TokenTree], name: Span, edition: Edition) -> Parsed<Vec<Rule>> {
    if trees.is_empty() {
        return refuse(name, "a macro needs at least one rule");
    }
    let trees = if is_punct(trees.last(), ';') { &trees[..trees.len() - 1] } else { trees };
    let parse_rule = |rule: &[TokenTree]| match rule {
        [TokenTree::Group(pattern), equals, arrow, TokenTree::Group(body)]
            if is_joint(equals) && is_punct(Some(equals), '=') && is_punct(Some(arrow), '>') =>
        {
            let mut reader =
                Reader { tokens, edition, variables: Vec::new(), in_pattern: true, seen: Vec::new() };
            let pattern = reader.pieces(pattern)?;
            reader.check_followers(&pattern, &[])?;
            reader.in_pattern = false;
            let body = reader.pieces(body)?;
            Ok(Rule { pattern, body, variables: reader.variables })
        }
        _ => {
            let span = rule.get(4).or(rule.first()).map_or(name, |tree| tokens.span(tree.span()));
            refuse(span, "expected a rule of the form `(pattern) => { body };`")
        }
    };
    trees.split(|tree| is_punct(Some(tree), ';')).map(parse_rule).collect()
}

struct Reader<'a> {
    tokens: &'a Tokens,
    edition: Edition,
    variables: Vec<Variable>,
    in_pattern: bool,
    /// Each appearance of a variable so far.
    seen: Vec<usize>,
}

impl Reader<'_> {
    fn pieces(&mut self, group: &proc_macro2::Group) -> Parsed<Vec<Piece>> {
        let trees = tokens::trees(group.stream());
        let mut rest = &trees[..];
        let mut pieces = Vec::new();
        while let [first, after @ ..] = rest {
            // The tokens that a doc comment becomes all have the comment's span. A macro's pattern ignores a doc
            // comment.
            if let [comment @ TokenTree::Group(_), after @ ..]
            | [_, comment @ TokenTree::Group(_), after @ ..] = after
                && self.in_pattern
                && is_punct(Some(first), '#')
                && self.tokens.span(first.span()).is_written()
                && self.tokens.span(first.span()) == self.tokens.span(comment.span())
            {
                rest = after;
                continue;
            }
            let is_dollar = is_punct(Some(first), '$');
            let (piece, used) = match (first, after) {
                (_, [TokenTree::Ident(name), ..]) if is_dollar && name == "crate" => {
                    (Piece::Crate(after[0].clone(), first.span()), 1)
                }
                (_, [TokenTree::Ident(name), after @ ..]) if is_dollar => {
                    self.variable(first, name, after)?
                }
                (_, [TokenTree::Group(inside), after @ ..])
                    if is_dollar && inside.delimiter() == Delimiter::Parenthesis =>
                {
                    let repetition = self.repetition(inside, after)?;
                    let used = repetition.separator.len() + 2;
                    (Piece::Repetition(repetition), used)
                }
                (TokenTree::Group(group), _) if group.delimiter() != Delimiter::None || !self.in_pattern => {
                    (Piece::Group(group.delimiter(), group.span(), self.pieces(group)?), 0)
                }
                _ => (Piece::Token(first.clone()), 0),
            };
            pieces.push(piece);
            rest = &after[used..];
        }
        Ok(pieces)
    }

    /// The piece, and how many tokens after the `$` it takes.
    fn variable(
        &mut self,
        dollar: &TokenTree,
        name: &proc_macro2::Ident,
        after: &[TokenTree],
    ) -> Parsed<(Piece, usize)> {
        let word = self.tokens.word(name);
        let known = self
            .variables
            .iter()
            .position(|variable| variable.name == word.name && variable.mark == word.mark);
        let (index, used) = match (self.in_pattern, known, after) {
            // An unknown `$name` may belong to a macro that this macro defines.
            (false, None, _) => return Ok((Piece::Token(dollar.clone()), 0)),
            (false, Some(index), _) => (index, 1),
            (true, Some(_), _) => {
                return refuse(word.span, format!("duplicate matcher binding `${}`", word.name));
            }
            (true, None, [colon, TokenTree::Ident(kind), ..]) if is_punct(Some(colon), ':') => {
                let Some(fragment) = Fragment::named(self.edition, &tokens::name(kind)) else {
                    return refuse(word.span, format!("invalid fragment specifier `{kind}`"));
                };
                self.variables.push(Variable { name: word.name, mark: word.mark, fragment });
                (self.variables.len() - 1, 3)
            }
            (true, None, _) => {
                return refuse(word.span, format!("missing fragment specifier, as in `${name}:expr`"));
            }
        };
        self.seen.push(index);
        Ok((Piece::Variable(index, (dollar.span(), name.span())), used))
    }

    fn repetition(&mut self, inside: &proc_macro2::Group, after: &[TokenTree]) -> Parsed<Repetition> {
        let operator = |trees: &[TokenTree]| match first_token(trees) {
            [TokenTree::Punct(sign)] if matches!(sign.as_char(), '*' | '+' | '?') => Some(sign.as_char()),
            _ => None,
        };
        let span = self.tokens.span(inside.span());
        let separator = if operator(after).is_some() { &[] } else { first_token(after) };
        let operator = match operator(&after[separator.len()..]) {
            Some('?') if !separator.is_empty() => {
                return refuse(span, "the `?` repetition takes no separator");
            }
            Some(operator) => operator,
            None => return refuse(span, "expected one of `*`, `+` or `?` after this repetition"),
        };
        let before = self.seen.len();
        let pieces = self.pieces(inside)?;
        if self.in_pattern && separator.is_empty() && pieces.iter().all(|piece| self.may_be_empty(piece)) {
            return refuse(span, "repetition matches empty token tree");
        }
        let variables = self.seen[before..].to_vec();
        Ok(Repetition { pieces, separator: separator.to_vec(), operator, variables, handle: inside.span() })
    }

    fn may_be_empty(&self, piece: &Piece) -> bool {
        match piece {
            Piece::Token(_) | Piece::Crate(..) | Piece::Group(..) => false,
            Piece::Variable(index, _) => self.variables[*index].fragment == Fragment::Visibility,
            Piece::Repetition(repetition) => repetition.operator != '+',
        }
    }

    /// Checks that each fragment is followed only by tokens that could never continue it. `after` is what may follow
    /// the last piece.
    fn check_followers(&self, pieces: &[Piece], after: &[Follower]) -> Parsed<()> {
        for (index, piece) in pieces.iter().enumerate() {
            let followers = || self.first_of(&pieces[index + 1..], after);
            match piece {
                Piece::Token(_) | Piece::Crate(..) => {}
                Piece::Group(_, _, inside) => self.check_followers(inside, &[])?,
                Piece::Repetition(repetition) => {
                    let mut followers = followers();
                    if let [first, ..] = &repetition.separator[..] {
                        followers.push((
                            repetition.separator.iter().map(ToString::to_string).collect(),
                            first.span(),
                        ));
                    }
                    self.check_followers(&repetition.pieces, &followers)?;
                }
                Piece::Variable(index, _) => {
                    let Variable { name, fragment, .. } = &self.variables[*index];
                    let Some(allowed) = fragment.followers() else { continue };
                    let is_refused = |(text, _): &Follower| !crate::syntax::is_listed(allowed, text);
                    if let Some((text, handle)) = followers().into_iter().find(is_refused) {
                        let kind = fragment.name();
                        let message = format!(
                            "`${name}:{kind}` is followed by `{text}`, which `{kind}` does not allow"
                        );
                        return refuse(self.tokens.span(handle), message);
                    }
                }
            }
        }
        Ok(())
    }

    fn first_of(&self, pieces: &[Piece], after: &[Follower]) -> Vec<Follower> {
        let mut found = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Token(tree) | Piece::Crate(tree, _) => {
                    let trees = pieces[index..].iter().take(3).map_while(|piece| match piece {
                        Piece::Token(tree) => Some(tree.clone()),
                        _ => None,
                    });
                    let trees: Vec<TokenTree> = trees.collect();
                    found.push((first_token(&trees).iter().map(ToString::to_string).collect(), tree.span()));
                }
                Piece::Group(Delimiter::Brace, handle, _) => found.push(("{".into(), *handle)),
                Piece::Group(Delimiter::Bracket, handle, _) => found.push(("[".into(), *handle)),
                Piece::Group(_, handle, _) => found.push(("(".into(), *handle)),
                Piece::Variable(index, (dollar, _)) => {
                    found.push((format!("$:{}", self.variables[*index].fragment.name()), *dollar));
                }
                Piece::Repetition(repetition) => found.extend(self.first_of(&repetition.pieces, &[])),
            }
            if !matches!(piece, Piece::Repetition(_)) || !self.may_be_empty(piece) {
                return found;
            }
        }
        found.extend_from_slice(after);
        found
    }
}

/// The text of a token that may come next in a pattern.
type Follower = (String, Handle);
