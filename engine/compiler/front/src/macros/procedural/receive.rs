//! Reads a macro's answer, and tells the tokens that have passed through it from those that it has made.
//!
//! A span proves nothing, since macros give the user's spans to their own tokens. A token has passed through if it also
//! has the text of the token whose span it has, and a group if all its contents have, in their order. Tokens that have
//! passed through side by side share a run, so in `{ let start = now(); { a + b } }` the inner block is still written
//! text, and is mutated, while the outer one is not.

use super::send::{DELIMITERS, Input, Mutable};
use crate::tokens::{self, Position, Token, Tokens};
use mutarium_abi::macros::{
    ALONE, END, GROUP, IDENT, JOINT, KIND, LITERAL, TOUCHES_INSIDE, TOUCHES_NEXT, UNTOUCHED,
};
use mutarium_ir::{is_name_character, limits};
use proc_macro2::{Delimiter, Ident, Literal, Punct, Spacing, TokenTree};

struct Node<'b> {
    /// Its kind and hints.
    head: u8,
    place: usize,
    context: usize,
    text: &'b str,
    inside: Vec<Node<'b>>,
    has_passed_through: bool,
}

/// The macro's memory is its own, so the bytes may be anything.
struct Reader<'b> {
    rest: &'b [u8],
    input: &'b Input,
}

struct Builder<'t> {
    table: &'t mut Tokens,
    input: &'t Input,
    /// For the tokens that have just passed through side by side: each run that they had, with their new one.
    runs: Vec<(u32, u32)>,
}

/// `None` if the answer is malformed.
pub fn trees(table: &mut Tokens, input: &Input, answer: &[u8]) -> Option<Vec<TokenTree>> {
    let nodes = Reader { rest: answer, input }.stream(0)?;
    let mut trees = Vec::new();
    Builder { table, input, runs: Vec::new() }.stream(&nodes, None, &mut trees)?;
    Some(trees)
}

impl<'b> Reader<'b> {
    fn number(&mut self) -> Option<usize> {
        let length = self.rest.iter().take(4).position(|byte| byte & 0x80 == 0)? + 1;
        let digits = self.rest.split_off(..length)?.iter().rev();
        Some(digits.fold(0, |number, digit| number << 7 | usize::from(digit & 0x7f)))
    }

    fn token_number(&mut self) -> Option<usize> {
        self.number().filter(|&number| number < self.input.tokens.len())
    }

    fn stream(&mut self, depth: u32) -> Option<Vec<Node<'b>>> {
        let mut nodes = Vec::new();
        loop {
            let head = *self.rest.split_off_first().filter(|_| depth <= 2 * limits::NESTING)?;
            if head == END {
                return Some(nodes);
            }
            let (place, context) = (self.token_number()?, self.token_number()?);
            let (kind, sent) = (head & KIND, &self.input.tokens[place]);
            let (text, inside) = if kind < GROUP {
                let length = self.number()?;
                (str::from_utf8(self.rest.split_off(..length)?).ok()?, Vec::new())
            } else {
                ("", self.stream(depth + 1)?)
            };
            let end = inside.iter().try_fold(place + 1, |next, node| {
                (node.has_passed_through && node.place == next).then(|| self.input.tokens[next].next)
            });
            let has_passed_through = sent.kind == if kind == JOINT { ALONE } else { kind }
                && sent.text == text
                && end == Some(sent.next);
            nodes.push(Node { head, place, context, text, inside, has_passed_through });
        }
    }
}

impl Builder<'_> {
    /// `in_written` is `Some` inside a group that has passed through, and says whether that is written text.
    fn stream(&mut self, nodes: &[Node], in_written: Option<bool>, trees: &mut Vec<TokenTree>) -> Option<()> {
        let (mut expected, mut operator) = (None, String::new());
        for (at, node) in nodes.iter().enumerate() {
            let sent = &self.input.tokens[node.place];
            if in_written.is_none() && expected != Some(node.place) {
                self.runs.clear();
            }
            expected = node.has_passed_through.then_some(sent.next);
            let delimiter =
                (node.head & KIND).checked_sub(GROUP).and_then(|it| DELIMITERS.get(usize::from(it)));
            let is_written = node.has_passed_through
                && match sent.mutable {
                    Mutable::Everywhere => true,
                    Mutable::InBlocks => in_written == Some(true) || delimiter == Some(&Delimiter::Brace),
                    Mutable::Nowhere => false,
                };
            let token = self.token(node, is_written);
            let mut leaf = match node.head & KIND {
                IDENT => TokenTree::from(ident(node.text)?),
                LITERAL => {
                    let unsigned = node.text.strip_prefix('-');
                    if unsigned.is_some() {
                        let minus = Token { touches_next: true, ..token };
                        trees.push(self.table.with_token(Punct::new('-', Spacing::Alone).into(), minus));
                    }
                    unsigned.unwrap_or(node.text).parse::<Literal>().ok()?.into()
                }
                ALONE | JOINT => punct(node, nodes.get(at + 1), &mut operator)?.into(),
                _ => {
                    self.group(node, *delimiter?, token, is_written, trees)?;
                    continue;
                }
            };
            leaf = self.table.with_token(leaf, token);
            trees.push(leaf);
        }
        Some(())
    }

    fn group(
        &mut self,
        node: &Node,
        delimiter: Delimiter,
        token: Token,
        is_written: bool,
        trees: &mut Vec<TokenTree>,
    ) -> Option<()> {
        let in_written = node.has_passed_through.then_some(is_written);
        // rustc takes no notice of an invisible group that a macro has had in its hands.
        if delimiter == Delimiter::None && node.head & UNTOUCHED == 0 {
            return self.stream(&node.inside, in_written, trees);
        }
        let mut inside = Vec::with_capacity(node.inside.len());
        self.stream(&node.inside, in_written, &mut inside)?;
        let size = self.table.size(&inside) as u32;
        trees.push(self.table.group(delimiter, inside, Token { size, ..token }));
        Some(())
    }

    fn token(&mut self, node: &Node, is_written: bool) -> Token {
        let (own, context) = (self.input.tokens[node.place].token, self.input.tokens[node.context].token);
        let mut token = Token::new(Position { span: own.span.expanded(), run: 0 }, context.mark);
        if is_written {
            (token.span, token.position) =
                (own.span, Position { run: self.run(own.position.run), ..own.position });
        }
        if node.text == "$crate" {
            token.home = context.home.or_else(|| self.input.tokens.iter().find_map(|sent| sent.token.home));
        }
        Token {
            fragment: own.fragment.filter(|_| node.head & UNTOUCHED != 0),
            touches_next: node.head & TOUCHES_NEXT != 0 || node.head & KIND == JOINT,
            touches_inside: node.head & TOUCHES_INSIDE != 0,
            is_only_for_syn: own.is_only_for_syn && node.has_passed_through,
            ..token
        }
    }

    fn run(&mut self, old: u32) -> u32 {
        if let Some(&(_, new)) = self.runs.iter().find(|&&(known, _)| known == old) {
            return new;
        }
        let new = self.table.new_run();
        self.runs.push((old, new));
        new
    }
}

fn ident(text: &str) -> Option<Ident> {
    let (raw, handle) = (text.strip_prefix("r#"), tokens::Handle::call_site());
    let name = if text == "$crate" { "crate" } else { raw.unwrap_or(text) };
    let is_valid = name.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first))
        && name.chars().all(is_name_character)
        && !matches!(raw, Some("_" | "self" | "Self" | "super" | "crate"));
    is_valid.then(|| if raw.is_some() { Ident::new_raw(name, handle) } else { Ident::new(name, handle) })
}

/// As in source text, a sign stays joint only within one of Rust's operators. `operator` holds the signs of that so far.
fn punct(node: &Node, next: Option<&Node>, operator: &mut String) -> Option<Punct> {
    let sign = node.text.parse().ok().filter(|&sign| "!#$%&'*+,-./:;<=>?@^|~".contains(sign))?;
    operator.push(sign);
    let continues = node.head & KIND == JOINT
        && next.is_some_and(|next| tokens::is_operator(&[operator.as_str(), next.text].concat()))
        && next.is_some_and(|next| !next.text.is_empty());
    if !continues {
        operator.clear();
    }
    Some(Punct::new(sign, if continues || sign == '\'' { Spacing::Joint } else { Spacing::Alone }))
}
