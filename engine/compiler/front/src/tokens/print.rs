//! Tokens back to text, spaced as `stringify!` spaces them.

use super::{Tokens, is_joint, is_punct, trees};
use proc_macro2::{Delimiter, TokenTree};

impl Tokens {
    pub fn print(&self, trees: &[TokenTree]) -> String {
        let mut text = String::new();
        self.print_into(trees, &mut text);
        text
    }

    fn print_into(&self, all: &[TokenTree], text: &mut String) {
        for (index, tree) in all.iter().enumerate() {
            if index > 0 && !self.touch(&all[index - 1], tree) && takes_space(&all[index - 1], tree) {
                text.push(' ');
            }
            let TokenTree::Group(group) = tree else {
                text.push_str(&tree.to_string());
                continue;
            };
            let inside = trees(group.stream());
            let is_padded = inside.first().is_some_and(|first| {
                self.span(group.span()).start + 1 != self.position(first.span()).span.start
            });
            let (open, close) = match group.delimiter() {
                Delimiter::Parenthesis => ("(", ")"),
                Delimiter::Bracket => ("[", "]"),
                Delimiter::Brace if is_padded => ("{ ", " }"),
                Delimiter::Brace => ("{", "}"),
                Delimiter::None => ("", ""),
            };
            text.push_str(open);
            self.print_into(&inside, text);
            text.push_str(close);
        }
    }

    fn touch(&self, left: &TokenTree, right: &TokenTree) -> bool {
        let (left_position, right_position) = (self.position(left.span()), self.position(right.span()));
        let is_substituted =
            self.get(right.span()).fragment.is_some() || self.span(right.span()) != right_position.span;
        if is_substituted && is_punct(Some(left), ',') {
            return false;
        }
        is_joint(left)
            || (left_position.span.is_written() && left_position.span.end == right_position.span.start)
    }
}

fn takes_space(left: &TokenTree, right: &TokenTree) -> bool {
    let is_any_punct = |tree| matches!(tree, &TokenTree::Punct(_));
    match (left, right) {
        _ if !is_any_punct(left)
            && !is_joint(right)
            && ",;.".chars().any(|sign| is_punct(Some(right), sign)) =>
        {
            false
        }
        (TokenTree::Ident(ident), TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis => {
            ident != "fn" && ident != "Self" && ident != "pub" && crate::syntax::is_keyword(ident)
        }
        _ => true,
    }
}
