//! Spells the tokens of older editions as syn expects them.

use super::{Token, Tokens, is_joint, is_punct};
use crate::syntax::is_listed;
use mutarium_ir::{Edition, is_name_character};
use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenTree};

/// Each takes another pass over the text.
const MOST_PREFIXES: usize = 500;

/// Before edition 2021 a name could touch a `#` or a quote, as in `quote!(#a#b)`, which proc-macro2 refuses. Gives the
/// text with a space after each such name, and the offsets of those spaces.
pub(super) fn with_prefixes_apart(text: &str, edition: Edition) -> Option<(String, Vec<usize>)> {
    let (mut text, mut spaces) = (text.to_owned(), Vec::new());
    while edition < Edition::E2021
        && spaces.len() < MOST_PREFIXES
        && let Err(error) = text.parse::<proc_macro2::TokenStream>()
    {
        let rest = &text[error.span().byte_range().start..];
        let (name, after) = rest.split_at(rest.find(|it| !is_name_character(it)).unwrap_or(rest.len()));
        let is_prefix = name.starts_with(|first: char| !first.is_ascii_digit()) && !is_listed("b br r", name);
        if !is_prefix || !after.starts_with(['#', '"', '\'']) {
            break;
        }
        let end = text.len() - after.len();
        text.insert(end, ' ');
        spaces.push(end);
    }
    (!spaces.is_empty()).then_some((text, spaces))
}

impl Tokens {
    /// Looks only at these trees, not inside their groups.
    pub(super) fn modernise(&mut self, trees: &mut Vec<TokenTree>, edition: Edition) {
        for position in (0..trees.len()).rev() {
            let TokenTree::Ident(word) = &trees[position] else { continue };
            let (name, next) = (word.to_string(), trees.get(position + 1));
            if edition == Edition::E2015 && name == "trait" {
                self.name_parameters_in_trait(&mut trees[position..]);
            } else if edition == Edition::E2015 && is_plain_name_in_2015(&name, next) {
                trees[position] = Ident::new_raw(&name, word.span()).into();
            } else if is_listed("Fn FnMut FnOnce", &name)
                && is_parenthesised(next)
                && position.checked_sub(1).is_some_and(|last| leads_to_type(&trees[..=last]))
            {
                let token = Token { is_only_for_syn: true, ..self.get(word.span()) };
                trees.insert(position, Ident::new("dyn", self.add(token)).into());
            }
        }
    }

    /// In edition 2015, the method of a trait may give just the type of a parameter.
    fn name_parameters_in_trait(&mut self, item: &mut [TokenTree]) {
        self.edit_first_group(item, Delimiter::Brace, |tokens, members| {
            for position in 0..members.len() {
                if matches!(&members[position..], [TokenTree::Ident(word), TokenTree::Ident(_), ..] if word == "fn") {
                    tokens.edit_first_group(&mut members[position..], Delimiter::Parenthesis, Self::name_parameters);
                }
            }
        });
    }

    fn name_parameters(&mut self, list: &mut Vec<TokenTree>) {
        let outside: Vec<usize> = outside_generics(list).collect();
        let commas = outside.iter().filter(|&&at| is_punct(list.get(at), ','));
        let ends: Vec<usize> = commas.copied().chain([list.len()]).collect();
        for (nth, &end) in ends.iter().enumerate().rev() {
            let start = nth.checked_sub(1).map_or(0, |earlier| ends[earlier] + 1);
            let is_colon = |at: usize| is_punct(list.get(at), ':');
            // What a macro's variable stands for is not known yet.
            let is_named = |at: usize| match &list[at] {
                TokenTree::Ident(word) => word == "self" && !is_colon(at + 1),
                tree => {
                    is_punct(Some(tree), '$')
                        || is_colon(at) && !is_joint(tree) && (at == 0 || !is_colon(at - 1))
                }
            };
            if start < end && !outside.iter().any(|&at| (start..end).contains(&at) && is_named(at)) {
                let handle = self.add(Token { is_only_for_syn: true, ..self.get(list[start].span()) });
                let mut colon = Punct::new(':', Spacing::Alone);
                colon.set_span(handle);
                list.splice(start..start, [Ident::new("_", handle).into(), colon.into()]);
            }
        }
    }

    fn edit_first_group(
        &mut self,
        trees: &mut [TokenTree],
        delimiter: Delimiter,
        edit: impl FnOnce(&mut Self, &mut Vec<TokenTree>),
    ) {
        let is_wanted =
            |&at: &usize| matches!(&trees[at], TokenTree::Group(group) if group.delimiter() == delimiter);
        let first = outside_generics(trees).find(is_wanted);
        if let Some(TokenTree::Group(group)) = first.map(|at| &mut trees[at]) {
            let (mut inside, handle) = (super::trees(group.stream()), group.span());
            edit(self, &mut inside);
            *group = Group::new(delimiter, inside.into_iter().collect());
            group.set_span(handle);
        }
    }
}

/// The positions of the trees of a signature that are not between `<` and `>`.
fn outside_generics(trees: &[TokenTree]) -> impl Iterator<Item = usize> {
    let mut depth = 0usize;
    (0..trees.len()).filter(move |&at| {
        let is_closing = is_punct(trees.get(at), '>') && !is_punct(trees.get(at.wrapping_sub(1)), '-');
        depth = (depth + usize::from(is_punct(trees.get(at), '<'))).saturating_sub(is_closing.into());
        depth == 0
    })
}

fn is_parenthesised(tree: Option<&TokenTree>) -> bool {
    matches!(tree, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis)
}

/// `dyn` was a keyword only before a bound.
fn is_plain_name_in_2015(name: &str, next: Option<&TokenTree>) -> bool {
    let is_before_bound = || match next {
        Some(TokenTree::Ident(word)) => word != "as" && word != "in",
        _ => is_parenthesised(next) || is_punct(next, '\'') || is_punct(next, '?'),
    };
    is_listed("async await try", name) || name == "dyn" && !is_before_bound()
}

/// Whether a type, and not a bound, comes after these tokens. syn reads `Fn(A) -> B` as a type only after `dyn`.
fn leads_to_type(before: &[TokenTree]) -> bool {
    match before {
        [.., apostrophe, TokenTree::Ident(_)] if is_punct(Some(apostrophe), '\'') => true,
        [.., TokenTree::Ident(word)] => word == "mut" || word == "const",
        _ => "<&=".chars().any(|sign| is_punct(before.last(), sign)),
    }
}
