//! `assert!`, `assert_eq!` and `assert_ne!`.
//!
//! They make up most of a typical snippet's macro calls. So they are lowered directly: their arguments are parsed
//! once, and there is no expansion to parse.

use super::expr::Exprs;
use crate::Front;
use crate::macros::Call;
use crate::tokens;
use mutarium_ir::hir::{Arm, ExprId, ExprKind, Literal, MatchSource, PatternKind, Resolution};
use mutarium_ir::{BinaryOp, Edition, Mutability, Span, UnaryOp};
use syn::Expr;
use syn::ext::IdentExt;
use syn::parse::ParseStream;

impl<'a> Front<'a> {
    /// `if !condition { fail(message) }`
    pub(super) fn lower_assert(&mut self, call: Call<'a>) -> Option<ExprId> {
        let (span, arguments) = (call.position.span, self.arguments_of(call, 1, "a condition")?);
        let condition = self.lower_expr(arguments[0]);
        let displayed = match arguments[..] {
            [_, format, value] if is_lone_placeholder(format) && !matches!(value, Expr::Assign(_)) => {
                Some(value)
            }
            // Before edition 2021, a lone message is no format string.
            [_, message] if self.plan().edition < Edition::E2021 => Some(message),
            _ => None,
        };
        let failure = if let Some(value) = displayed {
            // Like `panic!("{}", text)`, this form may be used in a constant, where nothing else is formatted.
            let value = self.lower_expr(value);
            let message = self.generate(ExprKind::Borrow(Mutability::Shared, value), span);
            self.generate_library_call(["rt", "assertion_failed_display"], vec![message], span)?
        } else if arguments.len() > 1 {
            let message = self.lower_format(&arguments[1..], None, span)?;
            self.generate_library_call(["rt", "assertion_failed"], vec![message], span)?
        } else {
            // Past a limit, the condition may be too deep to print.
            let quoted = (!self.has_given_up).then(|| self.tokens.quote(arguments[0]))?;
            let text = quoted.unwrap_or_else(|| {
                let trees = tokens::trees(call.syntax.tokens.clone());
                self.tokens
                    .stringify(&trees[..trees.len() - usize::from(tokens::is_punct(trees.last(), ','))])
            });
            let message = self
                .generate(ExprKind::Literal(Literal::Str(format!("assertion failed: {text}").into())), span);
            self.generate_library_call(["intrinsics", "assertion_failed"], vec![message], span)?
        };
        let has_failed = self.generate_not(condition, span);
        Some(self.generate_if(has_failed, failure, span))
    }

    /// `match (&a, &b) { (left, right) => if !(*left == *right) { fail(true, &left, &right) } }`
    pub(super) fn lower_comparison(&mut self, call: Call<'a>, expects_equal: bool) -> Option<ExprId> {
        let (span, arguments) = (call.position.span, self.arguments_of(call, 2, "two values to compare")?);
        let borrow =
            |front: &mut Self, value| front.generate(ExprKind::Borrow(Mutability::Shared, value), span);
        let values = [arguments[0], arguments[1]].map(|argument| {
            let value = self.lower_expr(argument);
            borrow(self, value)
        });
        let scrutinee = self.generate(ExprKind::Tuple(values.into()), span);
        let sides = ["left_value", "right_value"].map(|name| self.generate_local(name, false, span));
        let read =
            |front: &mut Self| sides.map(|(_, local)| front.generate_path(Resolution::Local(local), span));
        let [left, right] = read(self).map(|side| self.generate(ExprKind::Deref(side), span));
        let are_equal = self
            .generate(ExprKind::Binary { op: BinaryOp::Eq, op_span: span.generated(), left, right }, span);
        let has_failed = if expects_equal { self.generate_not(are_equal, span) } else { are_equal };
        let mut args = vec![self.generate(ExprKind::Literal(Literal::Bool(expects_equal)), span)];
        args.extend(read(self).map(|side| borrow(self, side)));
        let mut function = "comparison_failed";
        if arguments.len() > 2 {
            let message = self.lower_format(&arguments[2..], None, span)?;
            args.push(borrow(self, message));
            function = "comparison_failed_with";
        }
        let failure = self.generate_library_call(["rt", function], args, span)?;
        let fields = sides.map(|(binding, _)| binding).into();
        let pattern = self.generate_pattern(PatternKind::Tuple { fields, rest: None }, span);
        let arms = vec![Arm {
            pattern,
            guard: None,
            body: self.generate_if(has_failed, failure, span),
            span: span.generated(),
        }];
        Some(self.generate(ExprKind::Match { scrutinee, arms, source: MatchSource::Match }, span))
    }

    /// The arguments of a built-in macro, of which there must be at least `needed`.
    pub(crate) fn arguments_of(
        &mut self,
        call: Call<'a>,
        needed: usize,
        what: &str,
    ) -> Option<Vec<&'a Expr>> {
        let end = self.tokens.span(call.syntax.delimiter.span().close());
        let arguments = self.parse_stream(&call.syntax.tokens, end, arguments)?;
        if arguments.len() < needed {
            self.unnumbered(call.position.span, format!("this macro needs {what}"));
            return None;
        }
        Some(arguments.iter().collect())
    }

    fn generate_not(&mut self, operand: ExprId, span: Span) -> ExprId {
        self.generate(ExprKind::Unary { op: UnaryOp::Not, op_span: span.generated(), operand }, span)
    }

    fn generate_if(&mut self, condition: ExprId, action: ExprId, span: Span) -> ExprId {
        let then = self.generate_block(Vec::new(), Some(action), span);
        self.generate(ExprKind::If { condition, then, otherwise: None }, span)
    }

    fn generate_library_call(&mut self, path: [&str; 2], args: Vec<ExprId>, span: Span) -> Option<ExprId> {
        let function = self.library_item(path, span)?;
        let callee = self.generate_path(Resolution::Def(function), span);
        Some(self.generate(ExprKind::Call { callee, args }, span))
    }
}

/// Expressions, of which a named argument reads as an assignment. Its name may be a keyword.
fn arguments(input: ParseStream) -> syn::Result<Exprs> {
    Exprs::parse_terminated_with(input, |input| {
        if !input.peek(syn::Ident::peek_any) || !input.peek2(syn::Token![=]) || input.peek2(syn::Token![==]) {
            return input.parse();
        }
        let name =
            syn::ExprPath { attrs: Vec::new(), qself: None, path: syn::Ident::parse_any(input)?.into() };
        let (left, eq_token, right) = (Box::new(Expr::Path(name)), input.parse()?, input.parse()?);
        Ok(Expr::Assign(syn::ExprAssign { attrs: Vec::new(), left, eq_token, right }))
    })
}

fn is_lone_placeholder(format: &Expr) -> bool {
    matches!(format, Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) if text.value() == "{}")
}
