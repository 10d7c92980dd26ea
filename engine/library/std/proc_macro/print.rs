//! Tokens to text, spaced as by rustc, but all on one line.

use super::bridge::{NO_HINTS, TOUCHES_INSIDE, TOUCHES_NEXT};
use super::token_stream::Entry;
use super::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use crate::fmt;

/// Those before which rustc leaves a space at a `(` or a `!`.
const KEYWORDS: &str = "_ as async await break const continue crate dyn else enum extern false for if impl in let loop \
    match mod move mut ref return self static struct super trait true type unsafe use where while yield";

fn sign_of(entry: &Entry) -> Option<u8> {
    match &entry.tree { TokenTree::Punct(punct) => Some(punct.sign), _ => None }
}

fn is_joint(entry: &Entry) -> bool { matches!(&entry.tree, TokenTree::Punct(punct) if punct.spacing == Spacing::Joint) }

/// `before` is the token ahead of `left`.
fn are_apart(before: Option<&Entry>, left: &Entry, right: &Entry) -> bool {
    let opens = |delimiter| matches!(&right.tree, TokenTree::Group(group) if group.delimiter == delimiter);
    let continues = before.is_some_and(is_joint);
    let right_sign = sign_of(right).filter(|&sign| sign != b'\'');
    let lone_right = right_sign.filter(|_| !is_joint(right));
    let sticks = match &left.tree {
        _ if left.hints & TOUCHES_NEXT != 0 || is_joint(left) => true,
        TokenTree::Punct(_) if continues => false,
        TokenTree::Punct(punct) => match punct.sign {
            b'.' => right_sign.is_none(),
            b'$' => matches!(right.tree, TokenTree::Ident(_)),
            sign => sign == b'#' && opens(Delimiter::Bracket),
        },
        _ if matches!(lone_right, Some(b',' | b';' | b'.')) => true,
        TokenTree::Ident(name) if opens(Delimiter::Parenthesis) || lone_right == Some(b'!') => {
            !KEYWORDS.split(' ').any(|keyword| keyword == name.text) && before.and_then(sign_of) != Some(b'\'')
        }
        TokenTree::Ident(_) | TokenTree::Group(_) | TokenTree::Literal(_) => false,
    };
    !sticks
}

fn print_group(group: &Group, hints: u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (opening, closing) = match group.delimiter {
        Delimiter::Parenthesis => ("(", ")"),
        Delimiter::Bracket => ("[", "]"),
        Delimiter::Brace if hints & TOUCHES_INSIDE != 0 || group.stream.is_empty() => ("{", "}"),
        Delimiter::Brace => ("{ ", " }"),
        Delimiter::None => ("", ""),
    };
    write!(f, "{opening}{}{closing}", group.stream)
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { print_group(self, NO_HINTS, f) }
}

impl fmt::Display for TokenStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.entries();
        for (at, entry) in entries.iter().enumerate() {
            if at > 0 && are_apart(entries.get(at.wrapping_sub(2)), &entries[at - 1], entry) {
                f.write_str(" ")?;
            }
            match &entry.tree {
                TokenTree::Group(group) => print_group(group, entry.hints, f)?,
                leaf => write!(f, "{leaf}")?,
            }
        }
        Ok(())
    }
}
