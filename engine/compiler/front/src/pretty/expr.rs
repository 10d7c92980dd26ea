//! Expressions with operators, calls and literals.
//!
//! Written parentheses are nodes, and stay. Further ones are needed only around what a macro has put in for a
//! `$fragment`: with `a + b` for `$x`, the condition `$x * 2 > 0` reads `(a + b) * 2 > 0`.

use super::Printer;
use super::page::{Breaks, INDENT};
use crate::lower::{self, Operator};
use mutarium_ir::Precedence;
use syn::{BinOp, Expr, Lit, Member};

impl Printer<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) {
        self.attributes(crate::extent::attributes_of(expr));
        self.group(INDENT, Breaks::AsNeeded, |printer| printer.expr_kind(ungrouped(expr)));
    }

    fn expr_kind(&mut self, expr: &Expr) {
        match expr {
            Expr::Lit(it) => self.literal(&it.lit),
            Expr::Path(it) => self.path(it.qself.as_ref(), &it.path, true),
            Expr::Infer(_) => self.word("_"),
            Expr::Macro(it) => self.macro_call(&it.mac),
            Expr::Paren(it) => self.parenthesised(true, |printer| printer.expr(&it.expr)),
            Expr::Tuple(it) => self.tuple(it.elems.iter(), Self::expr),
            Expr::Array(it) => {
                self.group(INDENT, Breaks::AsNeeded, |printer| {
                    printer.list(["[", "]"], &it.elems, Self::expr)
                });
            }
            Expr::Repeat(it) => self.group(INDENT, Breaks::AsNeeded, |printer| {
                printer.word("[");
                printer.expr(&it.expr);
                printer.word_and_space(";");
                printer.expr(&it.len);
                printer.word("]");
            }),
            Expr::Struct(it) => self.struct_literal(it),
            Expr::Call(it) => {
                let is_field =
                    matches!(ungrouped(&it.func), Expr::Field(it) if matches!(it.member, Member::Named(_)));
                self.left_operand(&it.func, |own| is_field || own < Precedence::Atom);
                self.list(["(", ")"], &it.args, Self::expr);
            }
            Expr::MethodCall(it) => {
                self.receiver(&it.receiver, ".");
                self.word(&it.method);
                it.turbofish.iter().for_each(|arguments| self.arguments(arguments, true));
                self.list(["(", ")"], &it.args, Self::expr);
            }
            Expr::Field(it) => {
                self.receiver(&it.base, ".");
                self.member(&it.member);
            }
            Expr::Await(it) => self.receiver(&it.base, ".await"),
            Expr::Try(it) => self.receiver(&it.expr, "?"),
            Expr::Index(it) => {
                self.left_operand(&it.expr, |own| own < Precedence::Atom);
                self.word("[");
                self.expr(&it.index);
                self.word("]");
            }
            Expr::Unary(it) => match it.op {
                syn::UnOp::Deref(_) => self.prefixed("*", &it.expr),
                syn::UnOp::Not(_) => self.prefixed("!", &it.expr),
                _ => self.prefixed("-", &it.expr),
            },
            Expr::Reference(it) => {
                self.prefixed(if it.mutability.is_some() { "&mut " } else { "&" }, &it.expr)
            }
            Expr::RawAddr(it) => match it.mutability {
                syn::PointerMutability::Const(_) => self.prefixed("&raw const ", &it.expr),
                syn::PointerMutability::Mut(_) => self.prefixed("&raw mut ", &it.expr),
            },
            Expr::Cast(it) => {
                self.left_operand(&it.expr, |own| own < Precedence::Cast);
                self.spaced("as");
                self.ty(&it.ty);
            }
            Expr::Binary(it) => match operator(&it.op) {
                Some((symbol, precedence)) => self.infix(&it.left, (&symbol, precedence), &it.right),
                None => self.is_incomplete = true,
            },
            Expr::Assign(it) => self.infix(&it.left, ("=", Precedence::Assign), &it.right),
            Expr::Range(it) => self.range(it),
            control => self.control(control),
        }
    }

    pub(super) fn range(&mut self, range: &syn::ExprRange) {
        range.start.iter().for_each(|start| self.left_operand(start, |own| own < Precedence::Or));
        self.word(if matches!(range.limits, syn::RangeLimits::Closed(_)) { "..=" } else { ".." });
        range.end.iter().for_each(|end| self.right_operand(end, |own| own < Precedence::Or));
    }

    fn infix(&mut self, left: &Expr, (symbol, precedence): (&str, Precedence), right: &Expr) {
        let opens_generics = matches!(symbol, "<" | "<<");
        self.left_operand(left, |own| match precedence {
            Precedence::Assign => own <= Precedence::Range,
            _ if opens_generics && own == Precedence::Cast => true,
            Precedence::Comparison => own <= precedence,
            _ => own < precedence,
        });
        self.spaced(symbol);
        self.right_operand(right, |own| own < precedence || (own == precedence && own != Precedence::Assign));
    }

    fn prefixed(&mut self, prefix: &str, operand: &Expr) {
        self.word(prefix);
        self.right_operand(operand, |own| own < Precedence::Prefix);
    }

    fn receiver(&mut self, receiver: &Expr, sign: &str) {
        self.operand(receiver, precedence(receiver) < Precedence::Atom);
        self.word(sign);
    }

    fn left_operand(&mut self, operand: &Expr, is_too_loose: impl Fn(Precedence) -> bool) {
        self.operand(operand, is_too_loose(precedence(operand)));
    }

    /// What starts with a keyword or a sign, and runs to the end, needs no parentheses on the right.
    pub(super) fn right_operand(&mut self, operand: &Expr, is_too_loose: impl Fn(Precedence) -> bool) {
        let own = match ungrouped(operand) {
            Expr::Range(range) if range.start.is_none() => Precedence::Prefix,
            _ if precedence(operand) == Precedence::Open => Precedence::Prefix,
            _ => precedence(operand),
        };
        self.operand(operand, is_too_loose(own));
    }

    fn operand(&mut self, operand: &Expr, is_too_loose: bool) {
        self.parenthesised(is_too_loose && matches!(operand, Expr::Group(_)), |printer| {
            printer.expr(operand)
        });
    }

    fn struct_literal(&mut self, literal: &syn::ExprStruct) {
        self.path(literal.qself.as_ref(), &literal.path, true);
        self.word(" {");
        if !literal.fields.is_empty() || literal.dot2_token.is_some() {
            self.group(0, Breaks::Everywhere, |printer| {
                printer.page.space();
                printer.separated(&literal.fields, Self::comma, |printer, field| {
                    printer.attributes(&field.attrs);
                    printer.field_name(&field.member, field.colon_token.is_some());
                    printer.expr(&field.expr);
                });
                if literal.dot2_token.is_none() {
                    return printer.page.closing_space(",");
                } else if !literal.fields.is_empty() {
                    printer.comma();
                }
                printer.word("..");
                literal.rest.iter().for_each(|base| printer.expr(base));
                printer.page.closing_space("");
            });
        }
        self.word("}");
    }

    /// The name before a field's value or pattern, which the short form does not have.
    pub(super) fn field_name(&mut self, member: &Member, is_written: bool) {
        if is_written {
            self.member(member);
            self.word(": ");
        }
    }

    fn member(&mut self, member: &Member) {
        match member {
            Member::Named(name) => self.word(name),
            Member::Unnamed(position) => self.word(position.index),
        }
    }

    pub(super) fn literal(&mut self, literal: &Lit) {
        match literal {
            Lit::Bool(it) => self.word(it.value),
            Lit::Int(it) => self.word(it),
            Lit::Float(it) => self.word(it),
            Lit::Str(it) => self.word(it.token()),
            Lit::ByteStr(it) => self.word(it.token()),
            Lit::CStr(it) => self.word(it.token()),
            Lit::Byte(it) => self.word(it.token()),
            Lit::Char(it) => self.word(it.token()),
            _ => self.is_incomplete = true,
        }
    }
}

/// The expression inside the invisible groups that macros put around a `$fragment`.
pub fn ungrouped(mut expr: &Expr) -> &Expr {
    while let Expr::Group(group) = expr {
        expr = &group.expr;
    }
    expr
}

fn precedence(expr: &Expr) -> Precedence {
    match ungrouped(expr) {
        Expr::Closure(closure) if matches!(closure.output, syn::ReturnType::Default) => Precedence::Open,
        Expr::Break(syn::ExprBreak { expr: Some(_), .. })
        | Expr::Return(syn::ExprReturn { expr: Some(_), .. }) => Precedence::Open,
        Expr::Assign(_) => Precedence::Assign,
        Expr::Range(_) => Precedence::Range,
        Expr::Binary(binary) => operator(&binary.op).map_or(Precedence::Open, |(_, precedence)| precedence),
        Expr::Cast(_) => Precedence::Cast,
        Expr::Unary(_) | Expr::Reference(_) | Expr::RawAddr(_) | Expr::Let(_) => Precedence::Prefix,
        _ => Precedence::Atom,
    }
}

fn operator(op: &BinOp) -> Option<(String, Precedence)> {
    Some(match lower::operator(op)?.0 {
        Operator::Binary(op) => (op.symbol().into(), op.into()),
        Operator::Logical(op) => (op.symbol().into(), op.into()),
        Operator::Assign(op) => (format!("{}=", op.symbol()), Precedence::Assign),
    })
}
