//! Text to tokens. This only finds where each token ends: the compiler checks the literals that it gets back.

use super::bridge::{NO_HINTS, TOUCHES_INSIDE, TOUCHES_NEXT};
use super::token_stream::Entry;
use super::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree, kept};
use crate::fmt;
use crate::str::FromStr;

#[derive(Debug)]
#[non_exhaustive]
pub struct LexError;

impl fmt::Display for LexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("cannot parse string into token stream") }
}

impl crate::error::Error for LexError {}

pub(super) fn is_sign(byte: u8) -> bool {
    matches!(byte, b'!' | b'#'..=b'&' | b'*'..=b'/' | b':'..=b'@' | b'^' | b'|' | b'~')
}

fn is_in_name(character: char) -> bool {
    if character.is_ascii() { character.is_ascii_alphanumeric() || character == '_' } else { !character.is_whitespace() }
}

/// The length of the name at the start of the text, or 0.
fn name_length(text: &str) -> usize {
    if text.as_bytes().first().is_some_and(u8::is_ascii_digit) { 0 } else { word_length(text) }
}

fn word_length(text: &str) -> usize { text.find(|character| !is_in_name(character)).unwrap_or(text.len()) }

pub(super) fn is_name(text: &str) -> bool { !text.is_empty() && name_length(text) == text.len() }

pub(super) fn can_be_raw(name: &str) -> bool { !matches!(name, "_" | "self" | "Self" | "super" | "crate" | "$crate") }

/// The length of the number at the start of the text, with its suffix.
fn number_length(text: &str) -> usize {
    let mut end = word_length(text);
    if text.starts_with("0x") {
        return end;
    }
    let is_plain = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_' || byte == b'.');
    if let Some(fraction) = text[end..].strip_prefix('.')
        && is_plain(&text[..end])
        && !fraction.starts_with('.')
        && name_length(fraction) == 0
    {
        end += 1 + word_length(fraction);
    }
    if text[..end].strip_suffix(['e', 'E']).is_some_and(is_plain) && text[end..].starts_with(['+', '-']) {
        end += 1 + word_length(&text[end + 1..]);
    }
    end
}

/// The length of the literal with quotes at the start of the text, with its suffix. `Ok(0)` if none starts there.
fn quoted_length(text: &str) -> Result<usize, LexError> {
    let prefix = &text[..name_length(text)];
    let (bytes, rest) = (text.as_bytes(), &text[prefix.len()..]);
    let end = match prefix {
        "r" | "br" | "cr" => {
            let hashes = &rest[..rest.len() - rest.trim_start_matches('#').len()];
            let Some(inside) = rest[hashes.len()..].strip_prefix('"') else { return Ok(0) };
            text.len() - inside.len() + inside.find(&["\"", hashes].concat()).ok_or(LexError)? + 1 + hashes.len()
        }
        "" | "b" | "c" if rest.starts_with('"') || prefix != "c" && is_character(rest) => {
            let (quote, mut at) = (bytes[prefix.len()], prefix.len() + 1);
            while *bytes.get(at).ok_or(LexError)? != quote {
                at += if bytes[at] == b'\\' { 2 } else { 1 };
            }
            at + 1
        }
        _ => return Ok(0),
    };
    Ok(end + name_length(&text[end..]))
}

/// Whether a character starts here, and not a lifetime.
fn is_character(text: &str) -> bool {
    let mut characters = text.chars();
    characters.next() == Some('\'') && (characters.next() == Some('\\') || characters.next() == Some('\''))
}

fn literal_length(text: &str) -> Result<usize, LexError> {
    if text.as_bytes().first().is_some_and(u8::is_ascii_digit) { Ok(number_length(text)) } else { quoted_length(text) }
}

fn comment_length(text: &str) -> Result<usize, LexError> {
    if text.starts_with("//") {
        return Ok(text.find('\n').unwrap_or(text.len()));
    }
    let (mut depth, mut at) = (0, 0);
    while at == 0 || depth > 0 {
        match text.as_bytes().get(at..at + 2).ok_or(LexError)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Ok(at)
}

fn is_comment(text: &str) -> bool { text.starts_with("//") || text.starts_with("/*") }

/// The attribute that a doc comment stands for. Any other comment gives nothing.
fn documentation(comment: &str) -> Vec<TokenTree> {
    let is_block = comment.starts_with("/*");
    let (marker, inside) = (if is_block { '*' } else { '/' }, &comment[2..comment.len() - 2 * is_block as usize]);
    let is_inner = inside.starts_with('!');
    if !is_inner && (!inside.starts_with(marker) || inside[1..].starts_with(marker)) {
        return Vec::new();
    }
    let sign = |sign| TokenTree::from(Punct::new(sign, Spacing::Alone));
    let value = [Ident::new("doc", Span::call_site()).into(), sign('='), Literal::string(&inside[1..]).into()];
    let group = Group::new(Delimiter::Bracket, value.into_iter().collect());
    [sign('#')].into_iter().chain(is_inner.then(|| sign('!'))).chain([group.into()]).collect()
}

struct Lexer {
    rest: &'static str,
    span: Span,
}

impl Lexer {
    fn take(&mut self, length: usize) -> &'static str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn hint(&self, hint: u8) -> u8 {
        let is_apart = self.rest.is_empty() || self.rest.starts_with(char::is_whitespace) || is_comment(self.rest);
        if is_apart { NO_HINTS } else { hint }
    }

    /// Up to the closing bracket, or without one to the end.
    fn stream(&mut self, closing: Option<u8>) -> Result<TokenStream, LexError> {
        let mut entries = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            let next = self.rest.as_bytes().first().copied();
            if next == closing {
                self.take(closing.is_some() as usize);
                return Ok(TokenStream::of(entries));
            } else if is_comment(self.rest) {
                let trees = documentation(self.take(comment_length(self.rest)?));
                entries.extend(trees.into_iter().map(|tree| Entry { tree, hints: NO_HINTS }));
            } else {
                let (tree, hints) = self.tree(next.ok_or(LexError)?)?;
                entries.push(Entry { tree, hints: hints | self.hint(TOUCHES_NEXT) });
            }
        }
    }

    fn tree(&mut self, first: u8) -> Result<(TokenTree, u8), LexError> {
        let (delimiter, closing) = match first {
            b'(' => (Delimiter::Parenthesis, b')'),
            b'[' => (Delimiter::Bracket, b']'),
            b'{' => (Delimiter::Brace, b'}'),
            _ => return Ok((self.leaf(first)?, NO_HINTS)),
        };
        self.take(1);
        let hints = self.hint(TOUCHES_INSIDE);
        Ok((Group::new(delimiter, self.stream(Some(closing))?).into(), hints))
    }

    fn leaf(&mut self, first: u8) -> Result<TokenTree, LexError> {
        let span = self.span;
        if is_sign(first) {
            self.take(1);
            let is_joint = self.rest.bytes().next().is_some_and(is_sign) && !is_comment(self.rest);
            return Ok(Punct { sign: first, spacing: if is_joint { Spacing::Joint } else { Spacing::Alone }, span }.into());
        }
        let (literal, name) = (literal_length(self.rest)?, name_length(self.rest));
        Ok(match self.rest.strip_prefix("r#").map(|raw| &raw[..name_length(raw)]) {
            _ if literal > 0 => Literal { text: self.take(literal), span }.into(),
            Some(raw) if !raw.is_empty() && can_be_raw(raw) => Ident { text: self.take(2 + raw.len()), span }.into(),
            None if name > 0 => Ident { text: self.take(name), span }.into(),
            None if first == b'\'' && name_length(&self.rest[1..]) > 0 => {
                self.take(1);
                Punct { sign: first, spacing: Spacing::Joint, span }.into()
            }
            _ => return Err(LexError),
        })
    }
}

impl FromStr for TokenStream {
    type Err = LexError;

    fn from_str(src: &str) -> Result<TokenStream, LexError> {
        Lexer { rest: kept(src), span: Span::call_site() }.stream(None)
    }
}

impl FromStr for Literal {
    type Err = LexError;

    fn from_str(src: &str) -> Result<Literal, LexError> {
        let unsigned = src.strip_prefix('-').filter(|rest| rest.bytes().next().is_some_and(|byte| byte.is_ascii_digit()));
        let unsigned = unsigned.unwrap_or(src);
        let is_whole = !unsigned.is_empty() && literal_length(unsigned)? == unsigned.len();
        if is_whole { Ok(Literal { text: kept(src), span: Span::call_site() }) } else { Err(LexError) }
    }
}
