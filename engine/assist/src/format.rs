//! Formats a file with prettyplease. That lays out a syntax tree, which has no comments or blank lines. So its tokens are
//! matched with those of the file, and what stood between two tokens there is put between them here.

use std::ops::Range;

use mutarium_front::{closer_of, indentation};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

/// prettyplease reads the arguments of these. Those of any other macro stay as they were written.
const LAID_OUT: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq debug_assert_ne eprint eprintln format \
    format_args matches panic print println todo unimplemented unreachable vec write writeln";
/// The tokens that prettyplease may add or drop.
const OPTIONAL: [&str; 9] = [",", ";", "{", "}", "(", ")", "|", "+", ":"];
const INDENT: usize = 4;

/// A token, a bracket, or all the arguments of a macro that stay as they are.
struct Leaf {
    range: Range<usize>,
    is_verbatim: bool,
}

pub fn format(text: &str) -> Option<String> {
    let mut old = Vec::new();
    let laid_out = prettyplease::unparse(&syn::parse2(bare(text, text.parse().ok()?, &mut old)).ok()?);
    let mut new = Vec::new();
    bare(&laid_out, laid_out.parse().ok()?, &mut new);

    let (mut result, mut old) = (String::new(), old.iter().peekable());
    let (mut old_end, mut new_end, mut written_gap) = (0, 0, String::new());
    let mut dropped_closers: Vec<char> = Vec::new();
    for leaf in &new {
        let mut token = &laid_out[leaf.range.clone()];
        let mut gap = String::new();
        while let Some(same) = old.peek() {
            let written = &text[same.range.clone()];
            let matches = written == token || same.is_verbatim && leaf.is_verbatim;
            let closes_dropped =
                dropped_closers.pop_if(|closer| !matches && written.starts_with(*closer)).is_some();
            if !matches && !closes_dropped && OPTIONAL.contains(&token) {
                break;
            }
            written_gap += &text[old_end..same.range.start];
            old_end = old.next()?.range.end;
            if matches {
                (token, gap) = (written, std::mem::take(&mut written_gap));
                break;
            }
            OPTIONAL.contains(&written).then_some(())?;
            dropped_closers.extend(closer_of(written.as_bytes()[0]));
        }
        put_gap(
            &mut result,
            &gap,
            &laid_out[new_end..leaf.range.start],
            token,
            indentation(&laid_out, leaf.range.start),
        );
        result += token;
        new_end = leaf.range.end;
    }
    for dropped in old {
        OPTIONAL.contains(&&text[dropped.range.clone()]).then_some(())?;
        written_gap += &text[old_end..dropped.range.start];
        old_end = dropped.range.end;
    }
    put_gap(&mut result, &(written_gap + &text[old_end..] + "\n"), "\n", "", 0);
    Some(format!("{}\n", result.trim()))
}

/// The tokens without doc comments and without the arguments that stay as they are. Notes the leaves.
fn bare(text: &str, tokens: TokenStream, leaves: &mut Vec<Leaf>) -> TokenStream {
    let mut kept: Vec<TokenTree> = Vec::new();
    for tree in tokens {
        let range = tree.span().byte_range();
        if ["//", "/*"].iter().any(|start| text[range.clone()].starts_with(start)) {
            continue;
        }
        let TokenTree::Group(group) = &tree else {
            leaves.push(Leaf { range, is_verbatim: false });
            kept.push(tree);
            continue;
        };
        let mut inside = TokenStream::new();
        if is_verbatim(&kept, group) {
            leaves.push(Leaf { range, is_verbatim: true });
            // An attribute cannot be empty.
            inside.extend(
                (group.delimiter() == Delimiter::Bracket)
                    .then(|| TokenTree::from(Ident::new("a", group.span()))),
            );
        } else {
            leaves.push(Leaf { range: range.start..range.start + 1, is_verbatim: false });
            inside = bare(text, group.stream(), leaves);
            leaves.push(Leaf { range: range.end - 1..range.end, is_verbatim: false });
        }
        kept.push(Group::new(group.delimiter(), inside).into());
    }
    kept.into_iter().collect()
}

fn is_verbatim(before: &[TokenTree], group: &Group) -> bool {
    use TokenTree::{Ident, Punct};
    match before {
        [.., Ident(keyword), Punct(_), Ident(_)] if keyword == "macro_rules" => true,
        // After a keyword, the sign is a negation.
        [.., Ident(name), Punct(sign)]
            if sign.as_char() == '!' && syn::parse2::<syn::Ident>(Ident(name.clone()).into()).is_ok() =>
        {
            group.delimiter() == Delimiter::Brace || !LAID_OUT.split(' ').any(|known| name == known)
        }
        // An attribute can hold any tokens too.
        [.., Punct(hash), Punct(sign)] if hash.as_char() == '#' && sign.as_char() == '!' => true,
        [.., Punct(sign)] => sign.as_char() == '#',
        _ => false,
    }
}

/// Writes what belongs before `next`: the space that the layout has there, with the comments and a blank line that the file has.
/// `line_depth` is the indentation of its line in the layout.
fn put_gap(result: &mut String, written: &str, laid_out: &str, next: &str, line_depth: usize) {
    let is_closer = matches!(next, "}" | ")" | "]");
    let has_comment = !written.trim().is_empty();
    let breaks_line = laid_out.contains('\n') || result.is_empty();
    let needs_break = has_comment && written.contains('\n');
    if !breaks_line && !needs_break {
        *result += &if has_comment { inline(written.trim(), laid_out, next) } else { laid_out.to_owned() };
        return;
    }
    // A comment breaks a line that the layout would not.
    let depth = line_depth + if breaks_line || is_closer { 0 } else { INDENT };
    let comment_depth = depth + if is_closer { INDENT } else { 0 };
    let mut lines: Vec<&str> = written.split('\n').collect();
    lines.pop_if(|last| last.trim().is_empty());
    if !result.is_empty() && !lines.is_empty() {
        let trailing = lines.remove(0).trim();
        *result += &if trailing.is_empty() { String::new() } else { format!(" {trailing}") };
    }
    // The lines of a comment keep their indentation relative to each other.
    let least = lines
        .iter()
        .filter(|line| !line.trim().is_empty())
        .map(|line| indentation(line, 0))
        .min()
        .unwrap_or(0);
    let mut may_be_blank = !result.ends_with(['{', '(', '[']);
    for line in lines {
        if !line.trim().is_empty() {
            *result +=
                &format!("\n{}{}", " ".repeat(comment_depth + indentation(line, 0) - least), line.trim());
        } else if may_be_blank {
            result.push('\n');
        }
        may_be_blank = !line.trim().is_empty();
    }
    if is_closer {
        result.truncate(result.trim_end().len());
    }
    *result += &format!("\n{}", " ".repeat(depth));
}

/// A comment between two tokens of one line.
fn inline(comment: &str, laid_out: &str, next: &str) -> String {
    if matches!(next, "," | ";" | ")" | "]") {
        format!(" {comment}")
    } else {
        format!("{laid_out}{comment} ")
    }
}
