//! Makes code that is being typed parse, with the compiler's [`CURSOR`] at the place in question.

use mutarium_front::{closer_of, indentation, open_brackets};
use mutarium_ir::cursor::CURSOR;
use mutarium_ir::is_name_character;
use proc_macro2::{TokenStream, TokenTree};

/// What may have to follow an unfinished statement, arm or list, before its bracket can close.
const ENDINGS: [&str; 7] = ["", ";", " {}", " {};", " => ()", " {} => ()", " = ();"];
/// What may stand before a bracket, for each kind of content to make an expression.
const CONTEXTS: [&str; 3] = ["", "match x ", "S "];

/// The texts to try, from the one that changes least.
pub fn candidates(text: &str, offset: usize) -> impl Iterator<Item = String> {
    let (before, after) =
        (format!("{}{CURSOR}", &text[..offset]), text[offset..].trim_start_matches(is_name_character));
    let whole = ["", ";"].map(|ending| format!("{before}{ending}{after}"));
    whole.into_iter().chain(std::iter::once_with(move || cut_short(before, after)).flatten().flatten())
}

/// Ends the item at the cursor. What comes later in a body seldom decides what can be typed earlier.
fn cut_short(mut text: String, after: &str) -> Option<[String; 2]> {
    let (mut open, tokens) = open_brackets(&text)?;
    open.truncate(open.len() - containers(tokens, open.len()));
    let depth = indentation(&text, open.last().copied().unwrap_or(text.len()));
    for &bracket in &open {
        make_plain_list(&mut text, bracket);
        let closer = closer_of(text.as_bytes()[bracket])?;
        let fits = |ending: &&str| {
            CONTEXTS.iter().any(|context| {
                syn::parse_str::<syn::Expr>(&format!("{context}{}{ending}{closer}", &text[bracket..])).is_ok()
            })
        };
        text = format!("{text}{}{closer}", ENDINGS.into_iter().find(fits).unwrap_or_default());
    }
    // A function ends with its brace, and a constant or a `use` with a semicolon.
    Some(["", ";"].map(|ending| format!("{text}{ending}\n{}", after_item(after, depth))))
}

/// How many of the open brackets, from the outermost on, are those of modules, impls and traits.
fn containers(mut tokens: TokenStream, open: usize) -> usize {
    for count in 0..open {
        let mut trees: Vec<TokenTree> = tokens.into_iter().collect();
        let Some(TokenTree::Group(last)) = trees.pop() else { return count };
        let ends_item = |tree: &TokenTree| match tree {
            TokenTree::Group(group) => group.delimiter() == proc_macro2::Delimiter::Brace,
            TokenTree::Punct(sign) => sign.as_char() == ';',
            _ => false,
        };
        let start = trees.iter().rposition(ends_item).map_or(0, |end| end + 1);
        let header: TokenStream = trees
            .drain(start..)
            .chain([proc_macro2::Group::new(last.delimiter(), TokenStream::new()).into()])
            .collect();
        if !matches!(syn::parse2(header), Ok(syn::Item::Mod(_) | syn::Item::Impl(_) | syn::Item::Trait(_))) {
            return count;
        }
        tokens = last.stream();
    }
    open
}

/// A macro would refuse a call that lacks its last arguments, so `assert_eq!(a.` becomes the tuple `(a.`. Offsets stay as they are.
fn make_plain_list(text: &mut String, bracket: usize) {
    let Some(name) = text[..bracket].strip_suffix('!') else { return };
    let start = name.trim_end_matches(|it| is_name_character(it) || it == ':').len();
    if start < name.len() {
        text.replace_range(start..bracket, &" ".repeat(bracket - start));
    }
}

/// The text after the item that is indented so far, which the cursor is in.
fn after_item(after: &str, depth: usize) -> &str {
    let mut rest = after;
    while let Some((_, next)) = rest.split_once('\n') {
        rest = next;
        let line = rest.lines().next().unwrap_or_default().trim_start();
        if !line.is_empty() && indentation(rest, 0) <= depth {
            let closes_it = indentation(rest, 0) == depth && line.starts_with(['}', ')', ']']);
            return if closes_it { rest.split_once('\n').map_or("", |(_, next)| next) } else { rest };
        }
    }
    ""
}
