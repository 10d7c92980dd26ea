//! Guesses where a brace or a quote was left out. The lexer notices that only later, often at the end of the file.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// Each guess lexes the whole text again.
const MOST_GUESSES: usize = 24;

/// A place in the text, and what is wrong there.
pub type Remark = (Range<usize>, &'static str);

/// A block whose lines are indented as if it had ended earlier.
pub fn missing_closer(text: &str) -> Option<[Remark; 2]> {
    let mut earliest: Option<(usize, usize)> = None;
    visit(closed(text)?, &mut |tree| {
        if let Some((open, end)) = block(tree).and_then(|block| early_end(text, block))
            && earliest.is_none_or(|(_, known)| end <= known)
        {
            earliest = Some((open, end));
        }
    });
    let (open, end) = earliest?;
    let end = text[..end].trim_end().len();
    Some([
        (open..open + 1, "this `{` seems to lack its `}`"),
        (end..end, "by the indentation, that belongs here"),
    ])
}

/// A `}` that is indented further than the `{` that it closes. `text` ends with the closer that the lexer refuses.
pub fn missing_opener(text: &str) -> Option<[Remark; 2]> {
    let refused = text.len() - 1;
    let mut earliest: Option<(usize, usize)> = None;
    visit(closed(&text[..refused])?, &mut |tree| {
        let Some((open, close)) =
            block(tree).map(|block| (start(tree), block.span_close().byte_range().start))
        else {
            return;
        };
        if close < refused && starts_line(text, close) && indentation(text, close) > indentation(text, open) {
            earliest = earliest.into_iter().chain([(close, open)]).min();
        }
    });
    let (close, open) = earliest.or(starts_line(text, refused).then_some((refused, 0)))?;
    let depth = indentation(text, close);
    let mut above = text[open..close].trim_end();
    while above.contains('\n') && indentation(text, open + above.len()) > depth {
        above = above.rsplit_once('\n')?.0.trim_end();
    }
    let end = open + above.len();
    let remarks = [
        (end..end, "by the indentation, a `{` belongs here"),
        (close..close + 1, "this `}` seems to lack its `{`"),
    ];
    (indentation(text, end) == depth).then_some(remarks)
}

/// A string that runs over the end of its line, where a quote at that end would let all the rest be lexed.
pub fn missing_quote(text: &str, failure: usize) -> Option<Remark> {
    let mut starts = Vec::new();
    visit(closed(&text[..failure])?, &mut |tree| {
        let written = text.get(tree.span().byte_range()).unwrap_or_default();
        if matches!(tree, TokenTree::Literal(_)) && written.starts_with('"') && written.contains('\n') {
            starts.push(start(tree));
        }
    });
    let mends = |&start: &usize| {
        let line = text[start..].lines().next().unwrap_or_default();
        let end = start + line.trim_end_matches([' ', ';', ',', ')', ']', '{', '}']).len();
        let has_code_after = end < start + line.len();
        let rest = |skipped: usize| format!("{}\"{}", &text[..end + skipped], &text[end + skipped..]);
        has_code_after
            && (0..=start + line.len() - end).any(|skipped| rest(skipped).parse::<TokenStream>().is_ok())
    };
    let start = starts.into_iter().rev().take(MOST_GUESSES).find(mends)?;
    Some((start..start + 1, "this string seems to lack its closing `\"`, and runs on to the next one"))
}

/// The offsets of the brackets that the text leaves open, the innermost first, and its tokens once those are closed.
pub fn open_brackets(text: &str) -> Option<(Vec<usize>, TokenStream)> {
    let (mut text, mut open) = (format!("{text}\n"), Vec::new());
    for _ in 0..MOST_GUESSES {
        match text.parse::<TokenStream>() {
            Ok(tokens) => return Some((open, tokens)),
            Err(error) => open.push(error.span().byte_range().start),
        }
        text.push(closer_of(*text.as_bytes().get(*open.last()?)?)?);
    }
    None
}

pub fn closer_of(opener: u8) -> Option<char> {
    match opener {
        b'(' => Some(')'),
        b'[' => Some(']'),
        b'{' => Some('}'),
        _ => None,
    }
}

fn closed(text: &str) -> Option<TokenStream> {
    open_brackets(text).map(|(_, tokens)| tokens)
}

/// Outer trees come before those inside them. No limit on nesting has been checked yet, so this does not recurse.
fn visit(tokens: TokenStream, see: &mut dyn FnMut(&TokenTree)) {
    let mut open = vec![tokens.into_iter()];
    while let Some(trees) = open.last_mut() {
        let Some(tree) = trees.next() else {
            open.pop();
            continue;
        };
        see(&tree);
        if let TokenTree::Group(group) = tree {
            open.push(group.stream().into_iter());
        }
    }
}

fn block(tree: &TokenTree) -> Option<&Group> {
    match tree {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group),
        _ => None,
    }
}

/// The block's `{`, and the first line in it that is indented too little to belong to it.
fn early_end(text: &str, block: &Group) -> Option<(usize, usize)> {
    let (open, close) = (block.span_open().byte_range().start, block.span_close().byte_range().start);
    let depth = indentation(text, open);
    let mut lines =
        block.stream().into_iter().map(|tree| start(&tree)).filter(|&at| starts_line(text, at)).peekable();
    let is_on_one_line =
        block.stream().into_iter().next().is_some_and(|first| !starts_line(text, start(&first)));
    // Code that is not indented at all gives no clue.
    if !is_on_one_line && lines.peek().is_some_and(|&first| indentation(text, first) <= depth) {
        return None;
    }
    let is_early =
        |&close: &usize| close < text.len() && starts_line(text, close) && indentation(text, close) < depth;
    let end = lines.find(|&line| indentation(text, line) <= depth).or(Some(close).filter(is_early))?;
    Some((open, end))
}

fn start(tree: &TokenTree) -> usize {
    tree.span().byte_range().start
}

fn starts_line(text: &str, offset: usize) -> bool {
    text[..offset].trim_end_matches([' ', '\t']).ends_with('\n')
}

/// That of the line around the offset.
pub fn indentation(text: &str, offset: usize) -> usize {
    let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..];
    let width = |character| match character {
        ' ' => Some(1),
        '\t' => Some(4),
        _ => None,
    };
    line.chars().map_while(width).sum()
}
