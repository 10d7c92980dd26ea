//! Tokens and macro calls. Two tokens that touched in the source touch again, and most others get a space.

use super::Printer;
use super::page::{Breaks, INDENT};
use crate::syntax::is_keyword;
use crate::tokens::{self, first_token, is_punct};
use proc_macro2::{Delimiter, TokenTree};

impl Printer<'_> {
    pub(super) fn trees(&mut self, mut trees: &[TokenTree]) {
        let mut previous: Option<&[TokenTree]> = None;
        while let token @ [.., last] = first_token(trees) {
            trees = &trees[token.len()..];
            let facts = self.tokens.get(last.span());
            if facts.is_only_for_syn && is_punct(Some(last), ';') {
                continue;
            }
            if previous.replace(token).is_some_and(|previous| self.are_apart(previous, token)) {
                self.page.space();
            }
            if let TokenTree::Group(group) = last {
                let delimiter = if facts.is_only_for_syn { Delimiter::None } else { group.delimiter() };
                self.delimited(delimiter, !facts.touches_inside, &tokens::trees(group.stream()), |_| {});
            } else {
                token.iter().for_each(|tree| self.word(tree));
            }
        }
    }

    /// Whether a space is printed between two tokens. An operator or a lifetime is one token of several trees.
    fn are_apart(&self, left: &[TokenTree], right: &[TokenTree]) -> bool {
        let facts = |token: &[TokenTree]| self.tokens.get(token[token.len() - 1].span());
        let is_operator = |token: &[TokenTree]| matches!(token.last(), Some(TokenTree::Punct(_)));
        let is = |token: &[TokenTree], sign| token.len() == 1 && is_punct(token.first(), sign);
        let opens = |delimiter| matches!(right, [TokenTree::Group(group)] if group.delimiter() == delimiter);
        let sticks = match left {
            _ if facts(left).touches_next => true,
            _ if !is_operator(left) && [',', ';', '.'].into_iter().any(|sign| is(right, sign)) => true,
            // To rustc, what stands for a `$name` is another kind of token than a name.
            _ if facts(left).fragment.is_some() => false,
            [TokenTree::Ident(name)] if is(right, '!') => !is_keyword(name),
            [TokenTree::Ident(name)] if opens(Delimiter::Parenthesis) => {
                !is_keyword(name) || name == "fn" || name == "Self" || name == "pub"
            }
            _ if is(left, '.') => !is_operator(right),
            _ if is(left, '$') => matches!(right, [TokenTree::Ident(_)]),
            _ => is(left, '#') && opens(Delimiter::Bracket),
        };
        !sticks
    }

    pub(super) fn macro_call(&mut self, call: &syn::Macro) {
        let (delimiter, bang) = match call.delimiter {
            syn::MacroDelimiter::Paren(_) => (Delimiter::Parenthesis, "!"),
            syn::MacroDelimiter::Bracket(_) => (Delimiter::Bracket, "!"),
            syn::MacroDelimiter::Brace(_) => (Delimiter::Brace, "! "),
        };
        self.delimited(delimiter, true, &tokens::trees(call.tokens.clone()), |printer| {
            printer.path(None, &call.path, false);
            printer.word(bang);
        });
    }

    /// `is_padded` asks for spaces inside braces. `header` prints what comes before the opening bracket.
    fn delimited(
        &mut self,
        delimiter: Delimiter,
        is_padded: bool,
        inside: &[TokenTree],
        header: impl Fn(&mut Self),
    ) {
        let (open, close) = match delimiter {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Brace => ("{", "}"),
            Delimiter::None => ("", ""),
        };
        let is_brace = delimiter == Delimiter::Brace;
        let is_padded = is_brace && is_padded && !inside.is_empty();
        if is_brace {
            self.page.open(INDENT, Breaks::Everywhere);
        }
        header(self);
        self.word(open);
        if is_padded {
            self.page.space();
        }
        self.group(0, Breaks::AsNeeded, |printer| printer.trees(inside));
        if is_padded {
            self.page.closing_space("");
        }
        self.word(close);
        if is_brace {
            self.page.close();
        }
    }
}
