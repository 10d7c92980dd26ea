//! Parses format strings, by the grammar in the documentation of `std::fmt`.

use mutarium_ir::is_name_character;
use std::ops::Range;

#[derive(Debug, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    Placeholder(Placeholder<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument<'a> {
    Index(usize),
    Name(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count<'a> {
    Literal(u16),
    Argument(Argument<'a>),
}

#[derive(Debug, PartialEq)]
pub struct Placeholder<'a> {
    pub argument: Argument<'a>,
    /// The function of `rt::Argument` for the placeholder's trait.
    pub constructor: &'static str,
    pub fill: char,
    /// Flags and alignment as `docs/library.md` numbers them.
    pub flags: u8,
    pub alignment: u8,
    pub width: Option<Count<'a>>,
    pub precision: Option<Count<'a>>,
    pub range: Range<usize>,
}

#[derive(Debug, PartialEq)]
pub struct Malformed {
    pub message: String,
    pub offset: usize,
}

const TRAITS: [(&str, &str, u8); 11] = [
    ("", "display", 0),
    ("?", "debug", 0),
    ("x?", "debug", 16),
    ("X?", "debug", 32),
    ("x", "lower_hex", 0),
    ("X", "upper_hex", 0),
    ("o", "octal", 0),
    ("b", "binary", 0),
    ("e", "lower_exp", 0),
    ("E", "upper_exp", 0),
    ("p", "pointer", 0),
];

struct Parser<'a> {
    length: usize,
    rest: &'a str,
    next_index: usize,
}

pub fn parse(text: &str) -> Result<Vec<Piece<'_>>, Malformed> {
    let mut parser = Parser { length: text.len(), rest: text, next_index: 0 };
    let mut pieces = Vec::new();
    while !parser.rest.is_empty() {
        pieces.push(if parser.eat("{{") {
            Piece::Text("{")
        } else if parser.eat("}}") {
            Piece::Text("}")
        } else if parser.rest.starts_with('{') {
            Piece::Placeholder(parser.placeholder()?)
        } else if parser.rest.starts_with('}') {
            return parser.refuse("unmatched `}` found; write `}}` to print one".into());
        } else {
            Piece::Text(parser.take_while(|character| character != '{' && character != '}'))
        });
    }
    Ok(pieces)
}

impl<'a> Parser<'a> {
    fn offset(&self) -> usize {
        self.length - self.rest.len()
    }

    fn refuse<T>(&self, message: String) -> Result<T, Malformed> {
        Err(Malformed { message, offset: self.offset() })
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.len() - self.rest.trim_start_matches(belongs).len());
        self.rest = rest;
        taken
    }

    fn next_argument(&mut self) -> Argument<'a> {
        self.next_index += 1;
        Argument::Index(self.next_index - 1)
    }

    fn argument(&mut self) -> Result<Option<Argument<'a>>, Malformed> {
        match self.take_while(|character| character.is_ascii_digit()) {
            "" => match self.take_while(is_name_character) {
                "" => Ok(None),
                "_" => self.refuse("invalid argument name `_`".into()),
                name => Ok(Some(Argument::Name(name))),
            },
            digits => match digits.parse::<u16>() {
                Ok(index) => Ok(Some(Argument::Index(index.into()))),
                Err(_) => self.refuse(format!("integer `{digits}` is more than 65535")),
            },
        }
    }

    fn count(&mut self) -> Result<Option<Count<'a>>, Malformed> {
        let start = self.rest;
        Ok(match self.argument()? {
            Some(argument) if self.eat("$") => Some(Count::Argument(argument)),
            Some(Argument::Index(number)) => Some(Count::Literal(number as u16)),
            _ => {
                self.rest = start;
                None
            }
        })
    }

    /// The fill and the alignment.
    fn padding(&mut self) -> (char, u8) {
        let alignment = |character: Option<char>| "<^>".find(character?).map(|position| position as u8 + 1);
        let mut characters = self.rest.chars();
        let (first, second) = (characters.next(), characters.next());
        if let (Some(fill), Some(alignment)) = (first, alignment(second)) {
            self.rest = characters.as_str();
            return (fill, alignment);
        }
        let alignment = alignment(first).inspect(|_| self.rest = &self.rest[1..]);
        (' ', alignment.unwrap_or(0))
    }

    fn placeholder(&mut self) -> Result<Placeholder<'a>, Malformed> {
        let start = self.offset();
        self.eat("{");
        let argument = self.argument()?;
        self.take_while(char::is_whitespace);
        let (mut padding, mut flags, mut width, mut precision, mut kind) = ((' ', 0), 0, None, None, "");
        if self.eat(":") {
            padding = self.padding();
            flags = if self.eat("+") { 1 } else { u8::from(self.eat("-")) << 1 };
            flags |= u8::from(self.eat("#")) << 2;
            flags |= u8::from(!self.rest.starts_with("0$") && self.eat("0")) << 3;
            width = self.count()?;
            if self.eat(".") {
                precision =
                    if self.eat("*") { Some(Count::Argument(self.next_argument())) } else { self.count()? };
            }
            kind = self.take_while(|character| is_name_character(character) || character == '?');
            self.take_while(char::is_whitespace);
        }
        if !self.eat("}") {
            return self.refuse(match self.rest.chars().next() {
                Some('.') if argument.is_some() => {
                    "field access isn't supported; pass it as an argument".into()
                }
                Some(found) => format!("expected `}}`, found `{}`", found.escape_debug()),
                None => "expected `}` but the string ended; write `{{` to print a `{`".into(),
            });
        }
        let Some(&(_, constructor, hex)) = TRAITS.iter().find(|(letters, ..)| *letters == kind) else {
            return Err(Malformed { message: format!("unknown format trait `{kind}`"), offset: start });
        };
        let argument = argument.unwrap_or_else(|| self.next_argument());
        let (fill, alignment) = padding;
        Ok(Placeholder {
            argument,
            constructor,
            fill,
            flags: flags | hex,
            alignment,
            width,
            precision,
            range: start..self.offset(),
        })
    }
}
