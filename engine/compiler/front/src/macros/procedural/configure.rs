//! Applies `cfg` and `cfg_attr` to tokens, as rustc does before a macro sees them.

use super::written::first_attribute;
use crate::Front;
use crate::cfg::{flattened, holds, is_comma, opened};
use crate::macros::Fragment;
use crate::tokens::{self, Token, is_joint, is_punct};
use proc_macro2::{Delimiter, TokenTree};

/// An outer attribute.
#[derive(Clone)]
pub struct Attribute {
    pound: TokenTree,
    pub brackets: Token,
    pub inside: Vec<TokenTree>,
}

/// The attributes before something, and what they have decided.
#[derive(Default)]
pub struct Configured {
    pub attributes: Vec<Attribute>,
    pub is_disabled: bool,
    pub is_test_only: bool,
}

/// How many of the tokens belong to the field or variant with which they start, with its comma.
fn element_length(trees: &[TokenTree]) -> usize {
    let (mut depth, mut in_discriminant) = (0usize, false);
    for (at, tree) in trees.iter().enumerate() {
        let (TokenTree::Punct(punct), before) = (tree, trees.get(at.wrapping_sub(1))) else { continue };
        match punct.as_char() {
            ',' if depth == 0 => return at + 1,
            '=' if depth == 0 => in_discriminant = true,
            '<' if !in_discriminant || depth > 0 || is_punct(before, ':') => depth += 1,
            '>' if !(is_punct(before, '-') && before.is_some_and(is_joint)) => {
                depth = depth.saturating_sub(1)
            }
            _ => {}
        }
    }
    trees.len()
}

impl Front<'_> {
    /// Takes the attributes off the start of the tokens.
    pub(super) fn configure(&self, trees: &mut &[TokenTree], found: &mut Configured) {
        while let Some(brackets) = first_attribute(trees) {
            let inside = opened(&tokens::trees(brackets.stream()));
            self.apply(
                Attribute { pound: trees[0].clone(), brackets: self.tokens.get(brackets.span()), inside },
                found,
            );
            *trees = &trees[2..];
        }
    }

    /// The attributes of an item, and the rest of it.
    pub(super) fn configure_item(&self, mut trees: &[TokenTree], found: &mut Configured) -> Vec<TokenTree> {
        self.configure(&mut trees, found);
        match trees {
            [TokenTree::Group(item)] if self.tokens.get(item.span()).fragment == Some(Fragment::Item) => {
                self.configure_item(&tokens::trees(item.stream()), found)
            }
            _ => trees.to_vec(),
        }
    }

    /// A malformed condition stays, to be reported once the item is parsed.
    fn apply(&self, attribute: Attribute, found: &mut Configured) {
        let test = |condition: &[TokenTree]| holds(condition, self.plan(), self.plan().test_prefix.is_some());
        match &attribute.inside[..] {
            [TokenTree::Ident(name), TokenTree::Group(condition)] if name == "cfg" => {
                let condition = flattened(condition.stream());
                if let Some(is_enabled) = test(&condition) {
                    found.is_disabled |= !is_enabled;
                    found.is_test_only |= holds(&condition, self.plan(), false) == Some(false);
                    return;
                }
            }
            [TokenTree::Ident(name), TokenTree::Group(list)] if name == "cfg_attr" => {
                let list = tokens::trees(list.stream());
                let mut parts = list.split(is_comma);
                if let Some(applies) =
                    parts.next().and_then(|it| test(&flattened(it.iter().cloned().collect())))
                {
                    for inside in parts.filter(|part| !part.is_empty()).map(opened) {
                        // As in cargo-mutants, a skip counts whatever its condition.
                        if applies || matches!(&inside[..], [TokenTree::Ident(tool), ..] if tool == "mutants")
                        {
                            let brackets =
                                Token::new(attribute.brackets.position.generated(), attribute.brackets.mark);
                            self.apply(Attribute { pound: attribute.pound.clone(), brackets, inside }, found);
                        }
                    }
                    return;
                }
            }
            _ => {}
        }
        found.attributes.push(attribute);
    }

    pub(super) fn push_attribute(&mut self, attribute: &Attribute, trees: &mut Vec<TokenTree>) {
        let token = Token { size: self.tokens.size(&attribute.inside) as u32, ..attribute.brackets };
        trees.extend([
            attribute.pound.clone(),
            self.tokens.group(Delimiter::Bracket, attribute.inside.clone(), token),
        ]);
    }

    /// A derive sees only the fields and variants that are enabled.
    pub(super) fn configure_fields(&mut self, mut rest: &[TokenTree]) -> Vec<TokenTree> {
        let mut trees = Vec::with_capacity(rest.len());
        while let [first, after @ ..] = rest {
            if first_attribute(rest).is_some() {
                let mut found = Configured::default();
                self.configure(&mut rest, &mut found);
                match found.is_disabled {
                    true => rest = &rest[element_length(rest)..],
                    false => found.attributes.iter().for_each(|it| self.push_attribute(it, &mut trees)),
                }
                continue;
            }
            trees.push(match first {
                TokenTree::Group(group) => {
                    let inside = self.configure_fields(&tokens::trees(group.stream()));
                    self.tokens.group(group.delimiter(), inside, self.tokens.get(group.span()))
                }
                leaf => leaf.clone(),
            });
            rest = after;
        }
        trees
    }
}
