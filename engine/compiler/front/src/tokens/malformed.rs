//! Says why a text cannot be split into tokens, which proc-macro2 does not.

use super::unbalanced::{missing_closer, missing_opener, missing_quote};
use mutarium_ir::{Diagnostic, Span, is_name_character};
use proc_macro2::TokenStream;
use std::ops::Range;

/// A Unicode space that rustc refuses.
pub fn is_foreign_space(character: char) -> bool {
    character.is_whitespace()
        && !character.is_ascii()
        && !matches!(character, '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// `offset` is where lexing failed.
pub fn explain(text: &str, offset: usize, locate: &dyn Fn(Range<usize>) -> Span) -> Diagnostic {
    let mut error = symptom(text, offset, locate);
    let brace = || match text.as_bytes().get(offset)? {
        b'(' | b'[' | b'{' => missing_closer(text),
        b'}' => missing_opener(&text[..=offset]),
        b')' | b']' => missing_closer(&text[..offset]),
        _ => None,
    };
    if let Some(remarks) =
        missing_quote(text, offset).map(|remark| vec![remark]).or_else(|| brace().map(Vec::from))
    {
        error.labels =
            remarks.into_iter().map(|(range, remark)| (locate(range), remark.to_owned())).collect();
        error.help = None;
    }
    error
}

/// What the lexer has met, at the place where rustc reports it.
fn symptom(text: &str, offset: usize, locate: &dyn Fn(Range<usize>) -> Span) -> Diagnostic {
    let rest = &text[offset..];
    let first = rest.chars().next().unwrap_or(' ');
    let span = locate(offset..(offset + first.len_utf8()).min(text.len()));
    let error = |message: &str| Diagnostic::unnumbered(span, message);
    let pasted = |what: &str, plain: &str| {
        error(&format!("unknown start of token: `{first}` is {what}"))
            .help(format!("type {plain} instead; slides and word processors put these in"))
    };
    let after_prefix = rest.trim_start_matches(is_name_character);
    let prefix = &rest[..rest.len() - after_prefix.len()];
    match first {
        '(' | '[' | '{' => {
            let end = text.trim_end().len();
            Diagnostic::unnumbered(locate(end..end), "this file contains an unclosed delimiter")
                .label(span, format!("this `{first}` is never closed"))
        }
        ')' | ']' | '}' => match text[..offset].parse::<TokenStream>() {
            Err(unclosed) => {
                let open = unclosed.span().byte_range().start;
                let label = format!("this `{}` is still open", text.get(open..=open).unwrap_or_default());
                error(&format!("mismatched closing delimiter: `{first}`"))
                    .label(locate(open..open + 1), label)
            }
            Ok(_) => error(&format!("unexpected closing delimiter: `{first}`"))
                .help("nothing before it is still open"),
        },
        '“' | '”' | '„' => pasted("a curly quote", "a straight `\"`"),
        '‘' | '’' => pasted("a curly quote", "a straight `'`"),
        '–' | '—' | '−' => pasted("a typographic dash", "a `-`"),
        _ if is_foreign_space(first) => pasted("a no-break or other special space", "an ordinary space"),
        '/' if rest.starts_with("/*") => Diagnostic::error("E0758", span, "unterminated block comment"),
        '/' => error("a bare carriage return is not allowed in a doc comment"),
        '0'..='9' if matches!(prefix, "0x" | "0o" | "0b") => {
            Diagnostic::error("E0768", span, "no valid digits found for number")
        }
        '0'..='9' => error("invalid number literal"),
        _ => match (prefix, after_prefix.chars().next()) {
            ("" | "b" | "c", Some('"')) if is_closed(&after_prefix[1..], '"') => {
                error("this string has an unknown escape, or a character that it cannot hold")
                    .help("write a backslash as `\\\\`")
            }
            ("b", Some('"')) => Diagnostic::error("E0766", span, "unterminated double quote byte string"),
            ("" | "c", Some('"')) => Diagnostic::error("E0765", span, "unterminated double quote string"),
            ("r" | "br" | "cr", Some('"' | '#')) => {
                Diagnostic::error("E0748", span, "unterminated raw string")
            }
            ("" | "b", Some('\''))
                if is_closed(after_prefix[1..].lines().next().unwrap_or_default(), '\'') =>
            {
                error("a character literal holds exactly one character or escape")
                    .help("for a string, use double quotes")
            }
            ("b", Some('\'')) => Diagnostic::error("E0763", span, "unterminated byte constant"),
            ("", Some('\'')) => Diagnostic::error("E0762", span, "unterminated character literal"),
            (_, Some('"' | '\'' | '#')) if !prefix.is_empty() => {
                error(&format!("prefix `{prefix}` is unknown"))
            }
            _ => error(&format!(
                "unknown start of token: `{}` (U+{:04X})",
                first.escape_debug(),
                u32::from(first)
            )),
        },
    }
}

fn is_closed(text: &str, quote: char) -> bool {
    let mut is_escaped = false;
    text.chars().any(|character| {
        let closes = character == quote && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        closes
    })
}
