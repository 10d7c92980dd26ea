//! Finds the tokens of an item again, which syn does not keep.
//!
//! Before tokens are parsed, each attribute that may call a macro gets a handle of its own, which leads to the tokens
//! around it. That is done only in projects that have procedural macros.

use super::annotated::is_built_in;
use crate::tokens::{self, Handle, Tokens, is_macro_input, is_punct};
use proc_macro2::{Delimiter, Group, LineColumn, Punct, Spacing, TokenTree};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Default)]
pub struct WrittenItems {
    /// By the handle of an attribute's brackets: the tokens among which it stands, and the position of the brackets.
    attributes: FxHashMap<LineColumn, (Rc<[TokenTree]>, usize)>,
}

/// The brackets of the outer attribute with which the tokens start.
pub fn first_attribute(trees: &[TokenTree]) -> Option<&Group> {
    match trees {
        [pound, TokenTree::Group(group), ..] if is_punct(Some(pound), '#') => {
            (group.delimiter() == Delimiter::Bracket).then_some(group)
        }
        _ => None,
    }
}

fn is_last(tree: &TokenTree, last: Handle) -> bool {
    match tree {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            group.stream().into_iter().last().is_some_and(|inner| is_last(&inner, last))
        }
        // The tokens of a macro from an image share one handle.
        TokenTree::Punct(punct) if punct.as_char() != ';' => false,
        TokenTree::Group(_) | TokenTree::Punct(_) => tree.span().start() == last.start(),
        TokenTree::Ident(_) | TokenTree::Literal(_) => false,
    }
}

impl WrittenItems {
    pub fn note(&mut self, table: &mut Tokens, mut trees: Vec<TokenTree>) -> Vec<TokenTree> {
        let mut found = Vec::new();
        for at in 0..trees.len() {
            let TokenTree::Group(group) = &trees[at] else { continue };
            let (delimiter, handle, stream) = (group.delimiter(), group.span(), group.stream());
            if at > 0 && first_attribute(&trees[at - 1..]).is_some() {
                let inside = tokens::trees(stream);
                if !matches!(inside.first(), Some(TokenTree::Ident(name)) if is_built_in(&tokens::name(name)))
                {
                    trees[at] = table.group(delimiter, inside, table.get(handle));
                    found.push(at);
                }
            } else if !is_macro_input(&trees[..at]) {
                // With one owner left, the stream gives up its tokens without copying them.
                trees[at] = Punct::new(';', Spacing::Alone).into();
                let mut group =
                    Group::new(delimiter, self.note(table, tokens::trees(stream)).into_iter().collect());
                group.set_span(handle);
                trees[at] = group.into();
            }
        }
        if !found.is_empty() {
            let shared: Rc<[TokenTree]> = trees.as_slice().into();
            self.attributes
                .extend(found.into_iter().map(|at| (trees[at].span().start(), (shared.clone(), at))));
        }
        trees
    }

    /// The tokens of the item with these attributes and this last token, if one of the attributes may call a macro.
    pub fn item(&self, attributes: &[syn::Attribute], last: Handle) -> Option<&[TokenTree]> {
        if self.attributes.is_empty() {
            return None;
        }
        let (trees, at) =
            attributes.iter().find_map(|it| self.attributes.get(&it.bracket_token.span.join().start()))?;
        let mut start = at - 1;
        while start >= 2 && first_attribute(&trees[start - 2..]).is_some() {
            start -= 2;
        }
        let length = trees[start..].iter().position(|tree| is_last(tree, last))? + 1;
        Some(&trees[start..][..length])
    }
}
