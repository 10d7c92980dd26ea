//! A sequence of tokens, which clones share.

use super::{Group, Ident, Literal, Punct, TokenTree, bridge};
use crate::fmt;
use crate::rc::Rc;

#[derive(Clone, Default)]
pub struct TokenStream(Option<Rc<Vec<Entry>>>);

#[derive(Clone)]
pub(super) struct Entry {
    pub tree: TokenTree,
    /// What the compiler knows of a token beside its tree, in the bits that `bridge` names. As under rustc, that is lost
    /// once the token is taken out of its stream.
    pub hints: u8,
}

#[derive(Clone)]
pub struct IntoIter {
    stream: TokenStream,
    next: usize,
}

impl TokenStream {
    pub fn new() -> TokenStream { TokenStream(None) }
    pub fn is_empty(&self) -> bool { self.entries().is_empty() }

    pub(super) fn of(entries: Vec<Entry>) -> TokenStream { TokenStream(Some(Rc::new(entries))) }

    pub(super) fn entries(&self) -> &[Entry] {
        match &self.0 { Some(entries) => entries, None => &[] }
    }

    fn entries_mut(&mut self) -> &mut Vec<Entry> { Rc::make_mut(self.0.get_or_insert_default()) }

    fn push(&mut self, tree: TokenTree) { self.entries_mut().push(Entry { tree, hints: bridge::NO_HINTS }) }

    fn append(&mut self, other: TokenStream) {
        if self.is_empty() { *self = other } else { self.entries_mut().extend_from_slice(other.entries()) }
    }
}

impl From<TokenTree> for TokenStream {
    fn from(tree: TokenTree) -> TokenStream { TokenStream::of(vec![Entry { tree, hints: bridge::NO_HINTS }]) }
}

macro_rules! extends_by {
    ($($tree:ty)*) => {$(
        impl Extend<$tree> for TokenStream {
            fn extend<I: IntoIterator<Item = $tree>>(&mut self, trees: I) {
                for tree in trees { self.push(tree.into()) }
            }
        }
    )*};
}

extends_by!(TokenTree Group Ident Literal Punct);

impl Extend<TokenStream> for TokenStream {
    fn extend<I: IntoIterator<Item = TokenStream>>(&mut self, streams: I) {
        for stream in streams { self.append(stream) }
    }
}

macro_rules! collects {
    ($($item:ty)*) => {$(
        impl FromIterator<$item> for TokenStream {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> TokenStream {
                let mut stream = TokenStream::new();
                stream.extend(items);
                stream
            }
        }
    )*};
}

collects!(TokenTree TokenStream);

impl IntoIterator for TokenStream {
    type Item = TokenTree;
    type IntoIter = IntoIter;

    fn into_iter(self) -> IntoIter { IntoIter { stream: self, next: 0 } }
}

impl Iterator for IntoIter {
    type Item = TokenTree;

    fn next(&mut self) -> Option<TokenTree> {
        let tree = self.stream.entries().get(self.next)?.tree.clone();
        self.next += 1;
        Some(tree)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.stream.entries().len() - self.next;
        (left, Some(left))
    }
}

impl fmt::Debug for TokenStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TokenStream ")?;
        f.debug_list().entries(self.clone()).finish()
    }
}
