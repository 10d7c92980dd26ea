//! Expressions. An expression's position in the source is joined from the positions of its parts.

use super::types::{mutability, pointer_mutability};
use crate::macros::Call;
use crate::resolve::Expected;
use crate::tokens::{Handle, Position};
use crate::{Front, extent};
use mutarium_ir::def::{ConstRole, Visibility};
use mutarium_ir::hir::{ExprId, ExprKind, MethodCall, NamedField, Resolution};
use mutarium_ir::{BinaryOp, Diagnostic, Lang, LogicalOp, Name, Span, UnaryOp};
use smol_str::ToSmolStr;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{BinOp, Expr, UnOp};

pub type Exprs = Punctuated<Expr, syn::Token![,]>;

pub enum Operator {
    Binary(BinaryOp),
    Assign(BinaryOp),
    Logical(LogicalOp),
}

pub fn operator(op: &BinOp) -> Option<(Operator, &[Handle])> {
    macro_rules! operators {
        ($($plain:ident $assign:ident)*; $($comparison:ident)*; $($logical:ident)*) => {
            match op {
                $(BinOp::$plain(token) => (Operator::Binary(BinaryOp::$plain), &token.spans[..]),)*
                $(BinOp::$assign(token) => (Operator::Assign(BinaryOp::$plain), &token.spans[..]),)*
                $(BinOp::$comparison(token) => (Operator::Binary(BinaryOp::$comparison), &token.spans[..]),)*
                $(BinOp::$logical(token) => (Operator::Logical(LogicalOp::$logical), &token.spans[..]),)*
                _ => return None,
            }
        };
    }
    Some(operators! {
        Add AddAssign Sub SubAssign Mul MulAssign Div DivAssign Rem RemAssign BitAnd BitAndAssign BitOr BitOrAssign
        BitXor BitXorAssign Shl ShlAssign Shr ShrAssign;
        Eq Ne Lt Le Gt Ge;
        And Or
    })
}

/// A token of the expression that can be found without descending into its operands.
fn landmark(expr: &Expr) -> Option<Handle> {
    Some(match expr {
        Expr::Await(wait) => wait.await_token.span,
        Expr::Binary(binary) => operator(&binary.op)?.1[0],
        Expr::Block(block) => block.block.brace_token.span.join(),
        Expr::Call(call) => call.paren_token.span.join(),
        Expr::Field(field) => field.dot_token.span,
        Expr::If(branch) => branch.if_token.span,
        Expr::Macro(call) => call.mac.bang_token.span,
        Expr::MethodCall(call) => call.method.span(),
        Expr::Lit(literal) => literal.lit.span(),
        Expr::Path(path) => extent::of_path(None, &path.path).0,
        _ => return None,
    })
}

fn macro_expression(input: ParseStream) -> syn::Result<Expr> {
    let expr = input.parse()?;
    if input.peek(syn::Token![;]) {
        return Err(
            input.error("this macro is used as a value, so its body must be one expression, without a `;`")
        );
    }
    Ok(expr)
}

/// rustc only has a lint against the `;`, which is off for dependencies.
fn lenient_macro_expression(input: ParseStream) -> syn::Result<Expr> {
    let expr = input.parse()?;
    input.parse::<Option<syn::Token![;]>>()?;
    Ok(expr)
}

impl<'a> Front<'a> {
    pub(super) fn lower_expr(&mut self, expr: &'a Expr) -> ExprId {
        self.lower_expr_in(expr, false)
    }

    /// A `let` may stand only in a condition, alone or joined to others by `&&`.
    pub(super) fn lower_expr_in(&mut self, expr: &'a Expr, is_condition: bool) -> ExprId {
        let fallback = |front: &Self| front.program.def(front.item.def).span;
        if !self.descend(|front| {
            landmark(expr).map_or_else(|| fallback(front), |handle| front.tokens.span(handle))
        }) {
            return self.generate(ExprKind::Error, fallback(self));
        }
        // Each kind of expression has its own function. That keeps this frame small, which is on the stack once for
        // each level of nesting.
        let lowered = match expr {
            Expr::Array(array) => {
                self.lower_list(&array.elems, ExprKind::Array, array.bracket_token.span.join())
            }
            Expr::Assign(assignment) => self.lower_assignment(assignment),
            Expr::Async(block) => self.lower_async_block(block),
            Expr::Await(wait) => self.lower_await(wait),
            Expr::Binary(binary) => self.lower_binary(binary, is_condition),
            Expr::Block(block) => self.lower_block(&block.block, block.label.as_ref()),
            Expr::Break(jump) => self.lower_break(jump),
            Expr::Call(call) => self.lower_call(call),
            Expr::Cast(cast) => self.lower_cast(cast),
            Expr::Closure(closure) => self.lower_closure(closure),
            Expr::Const(block) => self.lower_const_block(block),
            Expr::Continue(jump) => self.lower_continue(jump),
            Expr::Field(field) => self.lower_field(field),
            Expr::ForLoop(each) => self.lower_for(each),
            Expr::Group(group) => self.lower_enclosed(&group.expr, group.group_token.span),
            Expr::If(branch) => self.lower_if(branch),
            Expr::Index(index) => self.lower_index(index),
            Expr::Let(test) => self.lower_let(test, is_condition),
            Expr::Lit(literal) => self.lower_literal(&literal.lit),
            Expr::Loop(endless) => self.lower_loop(endless),
            Expr::Macro(call) => self.lower_macro(&call.mac),
            Expr::Match(choice) => self.lower_match(choice),
            Expr::MethodCall(call) => self.lower_method_call(call),
            Expr::Paren(inner) => self.lower_enclosed(&inner.expr, inner.paren_token.span.join()),
            Expr::Path(path) => self.lower_path_expr(path, Expected::Value),
            Expr::Range(range) => self.lower_range(range),
            Expr::RawAddr(borrow) => self.lower_prefixed(borrow.and_token.span, &borrow.expr, &|operand| {
                ExprKind::RawBorrow(pointer_mutability(&borrow.mutability), operand)
            }),
            Expr::Reference(borrow) => self.lower_prefixed(borrow.and_token.span, &borrow.expr, &|operand| {
                ExprKind::Borrow(mutability(&borrow.mutability), operand)
            }),
            Expr::Repeat(repeat) => self.lower_repeat(repeat),
            Expr::Return(jump) => self.lower_return(jump),
            Expr::Struct(literal) => self.lower_struct(literal),
            Expr::Try(attempt) => self.lower_try(attempt),
            Expr::Tuple(tuple) => {
                self.lower_list(&tuple.elems, ExprKind::Tuple, tuple.paren_token.span.join())
            }
            Expr::Unary(unary) => self.lower_unary(unary),
            Expr::Unsafe(block) => self.lower_unsafe_block(block),
            Expr::While(repeat) => self.lower_while(repeat),
            _ => self.lower_restricted(expr),
        };
        self.ascend();
        lowered
    }

    /// The kinds that snippets cannot use.
    fn lower_restricted(&mut self, expr: &'a Expr) -> ExprId {
        let position = self.tokens.position(match expr {
            Expr::Infer(infer) => infer.underscore_token.span,
            Expr::TryBlock(block) => block.try_token.span,
            Expr::Yield(step) => step.yield_token.span,
            Expr::Verbatim(stream) => extent::of_stream(stream).0,
            _ => Handle::call_site(),
        });
        match expr {
            Expr::Infer(_) => self.unnumbered(
                position.span,
                "in expressions, `_` can only be used on the left of an assignment",
            ),
            _ => self.unstable(position.span, "expressions like this"),
        }
        self.add_expr(ExprKind::Error, position)
    }

    pub(super) fn lower_exprs(&mut self, exprs: &'a Exprs) -> Vec<ExprId> {
        let exprs: Vec<&Expr> =
            exprs.iter().filter(|expr| self.is_enabled(extent::attributes_of(expr))).collect();
        exprs.into_iter().map(|expr| self.lower_expr(expr)).collect()
    }

    /// An expression that is one token or one group, which a macro may have put in for a `$fragment`.
    pub(super) fn add_single(&mut self, kind: ExprKind, handle: Handle) -> ExprId {
        let token = self.tokens.get(handle);
        let expr = self.add_expr(kind, Position { span: token.span, ..token.position });
        self.stands_at(expr, token.position)
    }

    fn lower_list(
        &mut self,
        elements: &'a Exprs,
        kind: fn(Vec<ExprId>) -> ExprKind,
        brackets: Handle,
    ) -> ExprId {
        let elements = self.lower_exprs(elements);
        self.add_single(kind(elements), brackets)
    }

    fn lower_enclosed(&mut self, inner: &'a Expr, group: Handle) -> ExprId {
        let inner = self.lower_expr(inner);
        self.stands_at(inner, self.tokens.position(group))
    }

    /// From the start of an expression to a token after it.
    pub(super) fn up_to(&self, first: ExprId, last: Handle) -> Position {
        self.position_of(first).to(self.tokens.position(last))
    }

    /// From a token to the end of an expression after it.
    pub(super) fn onwards(&self, first: Handle, last: ExprId) -> Position {
        self.tokens.position(first).to(self.position_of(last))
    }

    pub(super) fn lower_path_expr(&mut self, written: &'a syn::ExprPath, expected: Expected) -> ExprId {
        let path = self.lower_path(written.qself.as_ref(), &written.path, expected);
        let kind = if matches!(path.resolution, Resolution::Error) {
            ExprKind::Error
        } else {
            ExprKind::Path(Box::new(path))
        };
        match written.path.get_ident().filter(|_| written.qself.is_none()) {
            Some(ident) => self.add_single(kind, ident.span()),
            None => self
                .add_expr(kind, self.tokens.between(extent::of_path(written.qself.as_ref(), &written.path))),
        }
    }

    fn lower_binary(&mut self, binary: &'a syn::ExprBinary, is_condition: bool) -> ExprId {
        let is_condition = is_condition && matches!(binary.op, BinOp::And(_));
        let left = self.lower_expr_in(&binary.left, is_condition);
        let right = self.lower_expr_in(&binary.right, is_condition);
        self.add_binary(binary, left, right)
    }

    fn add_binary(&mut self, binary: &syn::ExprBinary, left: ExprId, right: ExprId) -> ExprId {
        let Some((operator, characters)) = operator(&binary.op) else {
            return self.add_expr(ExprKind::Error, self.position_of(left));
        };
        let op_span = self.tokens.operator(characters);
        let has_let = [left, right]
            .iter()
            .any(|&operand| matches!(self.body.exprs[operand].kind, ExprKind::Let { .. }));
        if has_let && !self.program.follows_2024(self.root()) {
            self.unnumbered(op_span, "let chains are only allowed in Rust 2024 or later");
        }
        let kind = match operator {
            Operator::Binary(op) => ExprKind::Binary { op, op_span, left, right },
            Operator::Assign(op) => ExprKind::AssignOp { op, op_span, place: left, value: right },
            Operator::Logical(op) => ExprKind::Logical { op, op_span, left, right },
        };
        self.add_expr(kind, self.up_to(left, characters[0]).to(self.position_of(right)))
    }

    fn lower_prefixed(
        &mut self,
        prefix: Handle,
        operand: &'a Expr,
        kind: &dyn Fn(ExprId) -> ExprKind,
    ) -> ExprId {
        let operand = self.lower_expr(operand);
        self.add_expr(kind(operand), self.onwards(prefix, operand))
    }

    fn lower_unary(&mut self, unary: &'a syn::ExprUnary) -> ExprId {
        let (op, sign) = match &unary.op {
            UnOp::Deref(star) => return self.lower_prefixed(star.span, &unary.expr, &ExprKind::Deref),
            UnOp::Not(sign) => (UnaryOp::Not, sign.span),
            UnOp::Neg(sign) => (UnaryOp::Neg, sign.span),
            _ => return self.lower_restricted(&unary.expr),
        };
        let op_span = self.tokens.span(sign);
        self.lower_prefixed(sign, &unary.expr, &|operand| ExprKind::Unary { op, op_span, operand })
    }

    fn lower_call(&mut self, call: &'a syn::ExprCall) -> ExprId {
        let callee = match &*call.func {
            Expr::Path(path) => self.lower_path_expr(path, Expected::Function),
            other => self.lower_expr(other),
        };
        let args = match call.args.last().filter(|_| self.takes_constant_last(callee)) {
            Some(last) => {
                let constant = self.lower_constant(last, ConstRole::GenericArgument);
                if let ExprKind::Path(path) = &mut self.body.exprs[callee].kind {
                    path.args.types = [constant].into();
                }
                call.args.iter().take(call.args.len() - 1).map(|arg| self.lower_expr(arg)).collect()
            }
            None => self.lower_exprs(&call.args),
        };
        self.add_expr(ExprKind::Call { callee, args }, self.up_to(callee, call.paren_token.span.join()))
    }

    /// The functions of `std::arch` are older than const generics, and may be given their constant as a last argument.
    fn takes_constant_last(&self, callee: ExprId) -> bool {
        let ExprKind::Path(path) = &self.body.exprs[callee].kind else { return false };
        matches!(path.resolution, Resolution::Def(def) if def.is_std()
            && path.args.types.is_empty()
            && self.program.def(def).generics.params.iter().any(|param| param.is_const)
            && self.program.def(def).visibility == Visibility::Public
            && self.program.path(def).get(1) == Some(&"arch"))
    }

    fn lower_method_call(&mut self, call: &'a syn::ExprMethodCall) -> ExprId {
        let receiver = self.lower_expr(&call.receiver);
        self.add_method_call(call, receiver)
    }

    fn add_method_call(&mut self, call: &'a syn::ExprMethodCall, receiver: ExprId) -> ExprId {
        let word = self.tokens.word(&call.method);
        let generic_args =
            call.turbofish.as_ref().map(|arguments| self.lower_bracketed(arguments)).unwrap_or_default();
        let args = self.lower_exprs(&call.args);
        let method = MethodCall {
            receiver,
            name: word.name,
            name_span: word.span,
            generic_args,
            args,
            scope: self.scope.module,
        };
        self.add_expr(
            ExprKind::MethodCall(Box::new(method)),
            self.up_to(receiver, call.paren_token.span.join()),
        )
    }

    fn lower_cast(&mut self, cast: &'a syn::ExprCast) -> ExprId {
        let value = self.lower_expr(&cast.expr);
        let kind = ExprKind::Cast(value, self.boxed_type(&cast.ty));
        self.add_expr(kind, self.up_to(value, extent::of_type(&cast.ty).1))
    }

    pub(super) fn member(&self, member: &syn::Member) -> (Name, Handle) {
        match member {
            syn::Member::Named(ident) => (crate::tokens::name(ident), ident.span()),
            syn::Member::Unnamed(index) => (index.index.to_smolstr(), index.span),
        }
    }

    fn lower_field(&mut self, field: &'a syn::ExprField) -> ExprId {
        let base = self.lower_expr(&field.base);
        let (name, handle) = self.member(&field.member);
        let (mut name_span, mut position) = (self.tokens.span(handle), self.up_to(base, handle));
        // The `0.1` of `pair.0.1` is one token for two fields.
        if name_span.is_written()
            && matches!(field.member, syn::Member::Unnamed(_))
            && self.sources.text(name_span).contains('.')
        {
            if self.body.exprs[base].span.end > name_span.start {
                name_span.start = name_span.end - name.len() as u32;
            } else {
                name_span.end = name_span.start + name.len() as u32;
                position.span.end = position.span.end.min(name_span.end).max(position.span.start);
            }
        }
        self.add_expr(ExprKind::Field { base, name, name_span }, position)
    }

    fn lower_index(&mut self, indexed: &'a syn::ExprIndex) -> ExprId {
        let (base, index) = (self.lower_expr(&indexed.expr), self.lower_expr(&indexed.index));
        let brackets = indexed.bracket_token.span.join();
        self.add_expr(
            ExprKind::Index { base, index, brackets: self.tokens.span(brackets) },
            self.up_to(base, brackets),
        )
    }

    fn lower_repeat(&mut self, repeat: &'a syn::ExprRepeat) -> ExprId {
        let value = self.lower_expr(&repeat.expr);
        let count = Box::new(self.lower_constant(&repeat.len, ConstRole::ArrayLength));
        self.add_single(ExprKind::Repeat { value, count }, repeat.bracket_token.span.join())
    }

    fn lower_struct(&mut self, literal: &'a syn::ExprStruct) -> ExprId {
        let path = Box::new(self.lower_path(literal.qself.as_ref(), &literal.path, Expected::Struct));
        let mut fields = Vec::new();
        for field in &literal.fields {
            if self.is_enabled(&field.attrs) {
                let (name, handle) = self.member(&field.member);
                fields.push(NamedField {
                    name,
                    name_span: self.tokens.span(handle),
                    value: self.lower_expr(&field.expr),
                });
            }
        }
        let mut base = literal.rest.as_ref().map(|base| self.lower_expr(base));
        if let (Some(dots), None) = (&literal.dot2_token, base) {
            let span = self.tokens.operator(&dots.spans);
            self.report(
                Diagnostic::error("E0797", span, "expected a value after `..`")
                    .help("write `..Default::default()`, or list all fields"),
            );
            base = Some(self.generate(ExprKind::Error, span));
        }
        let first = extent::of_path(literal.qself.as_ref(), &literal.path).0;
        self.add_expr(
            ExprKind::Struct { path, fields, base },
            self.tokens.between((first, literal.brace_token.span.join())),
        )
    }

    /// The path of the struct or constructor gets the span of the operator.
    fn lower_range(&mut self, range: &'a syn::ExprRange) -> ExprId {
        let start = range.start.as_ref().map(|start| self.lower_expr(start));
        let end = range.end.as_ref().map(|end| self.lower_expr(end));
        let characters = extent::range_operator(&range.limits);
        let dots = self.tokens.between((characters[0], characters[characters.len() - 1]));
        let position = start.map_or(dots, |start| self.position_of(start).to(dots));
        let position = end.map_or(position, |end| position.to(self.position_of(end)));
        let span: Span = self.tokens.operator(characters).generated();
        let item = match (start, end, matches!(range.limits, syn::RangeLimits::Closed(_))) {
            (Some(start), Some(end), true) => {
                let callee = self.generate_constructor(self.program.lang(Lang::RangeInclusive), "new", span);
                return self.desugared(ExprKind::Call { callee, args: vec![start, end] }, position);
            }
            (_, None, true) => {
                self.error("E0586", span, "inclusive range with no end");
                return self.add_expr(ExprKind::Error, position);
            }
            (None, Some(_), true) => Lang::RangeToInclusive,
            (Some(_), Some(_), false) => Lang::Range,
            (Some(_), None, false) => Lang::RangeFrom,
            (None, Some(_), false) => Lang::RangeTo,
            (None, None, false) => Lang::RangeFull,
        };
        let field = |(name, value): (&'static str, Option<ExprId>)| {
            Some(NamedField { name: Name::new_static(name), name_span: span, value: value? })
        };
        let fields = [("start", start), ("end", end)].into_iter().filter_map(field).collect();
        let path = Box::new(super::plain_path(Resolution::Def(self.program.lang(item)), span));
        self.desugared(ExprKind::Struct { path, fields, base: None }, position)
    }

    pub(super) fn lower_macro(&mut self, syntax: &'a syn::Macro) -> ExprId {
        match self.resolve_call(syntax) {
            Some(call) => self.lower_call_of_macro(call),
            None => self.add_expr(ExprKind::Error, self.tokens.between(extent::of_macro(syntax))),
        }
    }

    pub(super) fn lower_call_of_macro(&mut self, call: Call<'a>) -> ExprId {
        let lowered = match self.builtin_name(call.def).as_deref() {
            Some("format_args") => self.lower_format_args(call, None),
            Some("assert") => self.lower_assert(call),
            Some("assert_eq") => self.lower_comparison(call, true),
            Some("assert_ne") => self.lower_comparison(call, false),
            _ => self
                .expand(call, if self.is_trusted() { lenient_macro_expression } else { macro_expression })
                .map(|expr| self.in_expansion(|front| front.lower_expr(expr))),
        };
        self.macro_result(lowered, call)
    }

    pub(super) fn macro_result(&mut self, lowered: Option<ExprId>, call: Call) -> ExprId {
        let lowered = lowered.unwrap_or_else(|| self.generate(ExprKind::Error, call.position.span));
        self.stands_at(lowered, call.position)
    }
}
