//! `format_args!`, in the form that `docs/library.md` describes.

use crate::Front;
use crate::macros::Call;
use crate::macros::format_string::{self, Argument, Count, Piece, Placeholder};
use crate::resolve::{Expected, Namespace, Route};
use crate::tokens::{self, Token, Word};
use mutarium_ir::hir::{Arm, ExprId, ExprKind, Literal, MatchSource, Resolution, Statement, StatementKind};
use mutarium_ir::{Diagnostic, Mutability, Name, Span};
use smol_str::ToSmolStr;
use std::ops::Range;
use syn::Expr;

const LONGEST_TEXT: usize = 127;
const PLAIN_PLACEHOLDER: u8 = 128;
const PLACEHOLDER_WITH_OPTIONS: u8 = 129;

struct Format {
    /// The string literal, unless a macro made it.
    literal: Option<Token>,
    /// Where the string's text starts, if the source holds that text byte for byte.
    text_start: Option<u32>,
    span: Span,
    /// The arguments that were passed, then the variables that the string captures.
    values: Vec<(Option<Name>, ExprId)>,
    passed: usize,
    /// Each distinct pair of a value and the trait that formats it.
    slots: Vec<(usize, &'static str)>,
    has_errors: bool,
}

impl Format {
    fn span_of(&self, range: Range<usize>) -> Span {
        match self.text_start {
            Some(start) => {
                Span { start: start + range.start as u32, end: start + range.end as u32, ..self.span }
            }
            None => self.span,
        }
    }
}

fn uses<'p>(placeholder: &Placeholder<'p>) -> impl Iterator<Item = (Argument<'p>, &'static str)> {
    let counts = [placeholder.width, placeholder.precision].into_iter().filter_map(|count| match count? {
        Count::Argument(argument) => Some((argument, "count")),
        Count::Literal(_) => None,
    });
    std::iter::once((placeholder.argument, placeholder.constructor)).chain(counts)
}

fn has_options(Placeholder { flags, alignment, width, precision, .. }: &Placeholder) -> bool {
    *flags != 0 || *alignment != 0 || width.is_some() || precision.is_some()
}

fn position(format: &Format, argument: Argument) -> Option<usize> {
    match argument {
        Argument::Index(index) => (index < format.passed).then_some(index),
        Argument::Name(name) => format.values.iter().position(|(known, _)| known.as_deref() == Some(name)),
    }
}

fn template(format: &Format, pieces: &[Piece]) -> Vec<u8> {
    let slot = |argument, constructor| {
        let wanted = (position(format, argument).unwrap_or_default(), constructor);
        (format.slots.partition_point(|slot| *slot < wanted) as u16).to_le_bytes()
    };
    let mut bytes = Vec::new();
    for piece in pieces {
        match *piece {
            Piece::Text(mut text) => {
                while !text.is_empty() {
                    let (step, rest) = text.split_at(text.floor_char_boundary(LONGEST_TEXT));
                    bytes.push(step.len() as u8);
                    bytes.extend(step.bytes());
                    text = rest;
                }
            }
            Piece::Placeholder(
                ref placeholder @ Placeholder {
                    argument,
                    constructor,
                    fill,
                    flags,
                    alignment,
                    width,
                    precision,
                    ..
                },
            ) => {
                let is_plain = !has_options(placeholder);
                bytes.push(if is_plain { PLAIN_PLACEHOLDER } else { PLACEHOLDER_WITH_OPTIONS });
                bytes.extend(slot(argument, constructor));
                if is_plain {
                    continue;
                }
                bytes.extend(u32::from(fill).to_le_bytes());
                bytes.extend([flags, alignment]);
                for count in [width, precision] {
                    let (kind, number) = match count {
                        None => (0, [0; 2]),
                        Some(Count::Literal(number)) => (1, number.to_le_bytes()),
                        Some(Count::Argument(argument)) => (2, slot(argument, "count")),
                    };
                    bytes.extend([kind, number[0], number[1]]);
                }
            }
        }
    }
    bytes
}

impl<'a> Front<'a> {
    pub(super) fn lower_format_args(
        &mut self,
        call: Call<'a>,
        statements: Option<&mut Vec<Statement>>,
    ) -> Option<ExprId> {
        let arguments = self.arguments_of(call, 1, "a format string")?;
        self.lower_format(&arguments, statements, call.position.span)
    }

    /// With `statements`, what the result borrows is kept in locals that are declared there.
    pub(super) fn lower_format(
        &mut self,
        written: &[&'a Expr],
        statements: Option<&mut Vec<Statement>>,
        span: Span,
    ) -> Option<ExprId> {
        let complaint = "the format argument must be a string literal, as in `\"{}\", value`";
        let evaluated = self.evaluate(written[0], span, complaint)?;
        let Literal::Str(text) = evaluated.literal else {
            self.unnumbered(span, complaint);
            return None;
        };
        let mut format = self.format_values(&written[1..], evaluated.token, &text, span);
        let pieces = format_string::parse(&text).map_err(|malformed| {
            let span = format.span_of(malformed.offset..text.ceil_char_boundary(malformed.offset + 1));
            self.unnumbered(span, format!("invalid format string: {}", malformed.message));
        });
        let pieces = pieces.ok()?;
        self.assign_slots(&mut format, &pieces);
        if format.has_errors {
            return None;
        }
        let arguments = self.library_item(["rt", "Arguments"], span)?;
        if format.slots.is_empty() {
            let text: String = pieces
                .iter()
                .filter_map(|piece| if let Piece::Text(text) = piece { Some(*text) } else { None })
                .collect();
            let args = vec![self.generate(ExprKind::Literal(Literal::Str(text.into())), format.span)];
            let callee = self.generate_constructor(arguments, "literal", span);
            return Some(self.generate(ExprKind::Call { callee, args }, span));
        }
        let template = self
            .generate(ExprKind::Literal(Literal::ByteStr(template(&format, &pieces).into())), format.span);
        let slots = self.format_slots(&format, statements, span)?;
        let args = vec![template, self.generate(ExprKind::Borrow(Mutability::Shared, slots), span)];
        let constructor = if self.is_all_literals(&format, &pieces) { "of_literals" } else { "new" };
        let callee = self.generate_constructor(arguments, constructor, span);
        Some(self.generate(ExprKind::Call { callee, args }, span))
    }

    /// Whether rustc would join the whole text while compiling, which shows in the type of a panic's payload.
    fn is_all_literals(&self, format: &Format, pieces: &[Piece]) -> bool {
        let is_plain = |piece: &Piece| match piece {
            Piece::Text(_) => true,
            Piece::Placeholder(placeholder) => {
                placeholder.constructor == "display" && !has_options(placeholder)
            }
        };
        let is_literal = |&(_, value): &(_, ExprId)| {
            matches!(self.body.exprs[value].kind, ExprKind::Literal(Literal::Str(_) | Literal::Int(..)))
        };
        pieces.iter().all(is_plain) && format.values.iter().all(is_literal)
    }

    fn format_values(
        &mut self,
        written: &[&'a Expr],
        literal: Option<Token>,
        text: &str,
        call: Span,
    ) -> Format {
        let span = literal.map_or(call, |literal| literal.span);
        let source = if span.is_written() { self.sources.text(span) } else { "" };
        let text_start = source
            .find('"')
            .filter(|quote| source[quote + 1..].starts_with(text))
            .map(|quote| span.start + quote as u32 + 1);
        let mut format = Format {
            literal,
            text_start,
            span,
            values: Vec::new(),
            passed: 0,
            slots: Vec::new(),
            has_errors: false,
        };
        for &argument in written {
            let (name, value) = match argument {
                Expr::Assign(syn::ExprAssign { left, right, .. }) => match &**left {
                    Expr::Path(path) if path.path.get_ident().is_some() => {
                        (path.path.get_ident().map(tokens::name), &**right)
                    }
                    _ => (None, argument),
                },
                _ => (None, argument),
            };
            let value = self.lower_expr(value);
            let span = self.body.exprs[value].span;
            match &name {
                Some(name) if position(&format, Argument::Name(name)).is_some() => {
                    self.unnumbered(span, format!("duplicate argument named `{name}`"))
                }
                None if matches!(format.values.last(), Some((Some(_), _))) => {
                    self.unnumbered(span, "positional arguments cannot follow named arguments");
                }
                _ => {}
            }
            format.values.push((name, value));
        }
        Format { passed: format.values.len(), ..format }
    }

    fn assign_slots(&mut self, format: &mut Format, pieces: &[Piece]) {
        for piece in pieces {
            let Piece::Placeholder(placeholder) = piece else { continue };
            let span = format.span_of(placeholder.range.clone());
            for (argument, constructor) in uses(placeholder) {
                let index = match (position(format, argument), argument, format.literal) {
                    (Some(index), ..) => index,
                    (None, Argument::Name(name), Some(literal)) => {
                        let start = placeholder.range.start + 1;
                        let span = if argument == placeholder.argument {
                            format.span_of(start..start + name.len())
                        } else {
                            span
                        };
                        let value = self.captured(Word {
                            name: Name::new(name),
                            span,
                            mark: literal.mark,
                            home: None,
                        });
                        format.values.push((Some(Name::new(name)), value));
                        format.values.len() - 1
                    }
                    (None, ..) => {
                        let message = match argument {
                            Argument::Name(name) => format!("there is no argument named `{name}`"),
                            Argument::Index(_) => {
                                format!("this placeholder has no argument: {} given", format.passed)
                            }
                        };
                        self.unnumbered(span, message);
                        return format.has_errors = true;
                    }
                };
                format.slots.push((index, constructor));
            }
        }
        format.slots.sort();
        format.slots.dedup();
        let is_used = |index: &usize| format.slots.binary_search_by_key(index, |&(used, _)| used).is_ok();
        if let Some(unused) = (0..format.passed).find(|index| !is_used(index)) {
            let error =
                Diagnostic::unnumbered(self.body.exprs[format.values[unused].1].span, "argument never used");
            self.report(error.label(format.span, "add a `{}` for it here"));
            format.has_errors = true;
        }
    }

    /// The variable in `"{name}"`. There the name is not written as an expression, so its span counts as generated.
    fn captured(&mut self, word: Word) -> ExprId {
        let span = word.span;
        let route = Route { is_global: false, words: vec![word] };
        match self.follow(&route, Namespace::Value) {
            Ok((Resolution::Error, _)) => {}
            Ok((resolution, _)) => return self.generate_path(resolution, span),
            Err(failure) => self.report_failure(&route, failure, Expected::Value),
        }
        self.generate(ExprKind::Error, span)
    }

    /// The array of `rt::Argument`s. Slots are in the order of their values, so each is evaluated in turn.
    fn format_slots(
        &mut self,
        format: &Format,
        statements: Option<&mut Vec<Statement>>,
        span: Span,
    ) -> Option<ExprId> {
        let argument = self.library_item(["rt", "Argument"], span)?;
        let spans: Vec<Span> = format.values.iter().map(|&(_, value)| self.body.exprs[value].span).collect();
        let borrows = format.values.iter().zip(&spans);
        let borrows: Vec<ExprId> = borrows
            .map(|(&(_, value), &span)| self.generate(ExprKind::Borrow(Mutability::Shared, value), span))
            .collect();
        // A value that two slots share is evaluated once, into a tuple.
        let shared = (format.slots.len() > borrows.len() || statements.is_some())
            .then(|| self.generate_local("arguments", false, span));
        let slots = format.slots.iter().map(|&(index, constructor)| {
            let span = spans[index];
            let value = shared.map_or(borrows[index], |(_, tuple)| {
                let base = self.generate_path(Resolution::Local(tuple), span);
                self.generate(
                    ExprKind::Field { base, name: index.to_smolstr(), name_span: span.generated() },
                    span,
                )
            });
            let callee = self.generate_constructor(argument, constructor, span);
            self.generate(ExprKind::Call { callee, args: vec![value] }, span)
        });
        let slots = ExprKind::Array(slots.collect());
        let body = self.generate(slots, span);
        let Some((pattern, _)) = shared else { return Some(body) };
        let scrutinee = self.generate(ExprKind::Tuple(borrows), span);
        if let Some(statements) = statements {
            let (slots, local) = self.generate_local("slots", false, span);
            statements.extend([(pattern, scrutinee), (slots, body)].map(|(pattern, value)| Statement {
                kind: StatementKind::Let { pattern, ty: None, value: Some(value), otherwise: None },
                span: span.generated(),
            }));
            return Some(self.generate_path(Resolution::Local(local), span));
        }
        let arms = vec![Arm { pattern, guard: None, body, span: span.generated() }];
        Some(self.generate(ExprKind::Match { scrutinee, arms, source: MatchSource::FormatArgs }, span))
    }
}
