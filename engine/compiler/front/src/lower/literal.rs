//! The values of literals.

use crate::Front;
use crate::resolve::primitive;
use crate::tokens::Position;
use mutarium_ir::hir::{ExprId, ExprKind, Literal, Primitive};
use mutarium_ir::{IntTy, Name, Span, UnaryOp};
use syn::Lit;

impl Front<'_> {
    /// The value, and whether it has a minus sign, which syn makes part of a literal in a pattern.
    pub(crate) fn literal(&mut self, literal: &Lit) -> Option<(Literal, bool)> {
        let span = self.tokens.span(literal.span());
        let (digits, suffix) = match literal {
            Lit::Int(number) => (number.base10_digits(), number.suffix()),
            Lit::Float(number) => (number.base10_digits(), number.suffix()),
            _ => ("", literal.suffix()),
        };
        let unsigned = digits.trim_start_matches('-');
        let value = match (literal, primitive(suffix)) {
            (Lit::Int(_), Some(Primitive::Int(int))) => self.integer(unsigned, Some(int), span)?,
            (Lit::Int(_) | Lit::Float(_), Some(Primitive::Float(float))) => {
                Literal::Float(Name::new(unsigned), Some(float))
            }
            _ if !suffix.is_empty() => {
                self.unnumbered(span, format!("invalid suffix `{suffix}` for this literal"));
                return None;
            }
            (Lit::Int(_), _) => self.integer(unsigned, None, span)?,
            (Lit::Float(_), _) => Literal::Float(Name::new(unsigned), None),
            (Lit::Str(text), _) => Literal::Str(text.value().into()),
            (Lit::ByteStr(bytes), _) => Literal::ByteStr(bytes.value().into()),
            (Lit::Byte(byte), _) => Literal::Int(byte.value().into(), Some(IntTy::U8)),
            (Lit::Char(character), _) => Literal::Char(character.value()),
            (Lit::Bool(boolean), _) => Literal::Bool(boolean.value),
            (Lit::CStr(text), _) => Literal::CStr(text.value().as_bytes_with_nul().into()),
            _ => {
                self.unnumbered(span, "invalid literal");
                return None;
            }
        };
        Some((value, unsigned.len() < digits.len()))
    }

    fn integer(&mut self, digits: &str, suffix: Option<IntTy>, span: Span) -> Option<Literal> {
        let value = digits.parse().map_err(|_| self.unnumbered(span, "integer literal is too large")).ok()?;
        Some(Literal::Int(value, suffix))
    }

    pub(super) fn lower_literal(&mut self, literal: &Lit) -> ExprId {
        let (first, digits) = (self.tokens.get(literal.span()), self.tokens.last(literal.span()));
        let Some((value, is_negative)) = self.literal(literal) else {
            return self.add_expr(ExprKind::Error, first.position);
        };
        let operand =
            self.add_expr(ExprKind::Literal(value), Position { span: digits.span, ..digits.position });
        self.stands_at(operand, digits.position);
        if !is_negative {
            return operand;
        }
        let position = first.position.to(digits.position);
        // Pasted together by a macro, the two tokens cannot be told apart.
        let op_span = if position.span.is_written() { first.span } else { position.span };
        self.add_expr(ExprKind::Unary { op: UnaryOp::Neg, op_span, operand }, position)
    }
}
