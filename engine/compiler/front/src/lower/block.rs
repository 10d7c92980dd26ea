//! Blocks, statements and closures.

use super::control::Enclosing;
use super::pattern::Bindings;
use crate::collect::Step;
use crate::{Front, Scope, extent};
use mutarium_ir::def::Visibility;
use mutarium_ir::hir::{Block, Closure, ClosureFlavor, ExprId, ExprKind, Statement, StatementKind};
use mutarium_ir::{DefId, DefKind, Name, Span};

impl<'a> Front<'a> {
    pub(super) fn lower_block(&mut self, block: &'a syn::Block, label: Option<&syn::Label>) -> ExprId {
        let (kind, braces) = (ExprKind::Block(self.block(block, label)), block.brace_token.span.join());
        match label {
            Some(label) => self.add_expr(kind, self.tokens.between((label.name.apostrophe, braces))),
            None => self.add_single(kind, braces),
        }
    }

    pub(super) fn lower_unsafe_block(&mut self, written: &'a syn::ExprUnsafe) -> ExprId {
        let kind = ExprKind::Block(Block { is_unsafe: true, ..self.block(&written.block, None) });
        self.add_expr(
            kind,
            self.tokens.between((written.unsafe_token.span, written.block.brace_token.span.join())),
        )
    }

    fn block(&mut self, block: &'a syn::Block, label: Option<&syn::Label>) -> Block {
        let braces = block.brace_token.span.join();
        let (outer, height) = (self.scope, self.lexical.height());
        let (steps, items) = self.collect_block(block, self.tokens.span(braces));
        let module = self.scope.module;
        let id = label.map(|label| self.declare_label(Some(label), false));
        self.body.enclosing.extend(id.map(|_| Enclosing::LabelledBlock));
        let mut statements = Vec::with_capacity(steps.len());
        for (step, scope) in steps {
            self.scope = Scope { module, ..scope };
            self.lower_step(step, &mut statements);
        }
        self.body.enclosing.truncate(self.body.enclosing.len() - usize::from(id.is_some()));
        // The block's items are lowered last, so that an item which uses a local gets the error for that, and not
        // "not found".
        self.scope.module = module;
        self.lower_items(items);
        self.lexical.truncate(height);
        self.scope = outer;
        let tail = match statements.last() {
            Some(&Statement { kind: StatementKind::Expr { expr, has_semicolon: false }, .. }) => {
                statements.pop().map(|_| expr)
            }
            _ => None,
        };
        Block { is_unsafe: false, label: id, statements, tail }
    }

    fn lower_step(&mut self, step: Step<'a>, statements: &mut Vec<Statement>) {
        let (expr, semicolon, attributes) = match step {
            Step::Let(local) => {
                let statement = self.lower_local(local, statements);
                return self.add_statement(statement, &local.attrs, statements);
            }
            Step::MacroDefinition(def) => return self.lexical.pass_macro(def),
            Step::Expr { expr: written, semicolon, call } => {
                let expr = self.lower_expr(written);
                (
                    call.map_or(expr, |call| self.stands_at(expr, call)),
                    semicolon,
                    extent::attributes_of(written),
                )
            }
            Step::Call(call, semicolon) => (self.lower_call_of_macro(call), semicolon, &[][..]),
            Step::Waiting(call, semicolon) => (self.lower_macro(call), semicolon, &[][..]),
            Step::Error(position) => (self.add_expr(ExprKind::Error, position), None, &[][..]),
        };
        let position = semicolon.map_or(self.position_of(expr), |semicolon| self.up_to(expr, semicolon));
        let kind = StatementKind::Expr { expr, has_semicolon: semicolon.is_some() };
        self.add_statement(Statement { kind, span: position.span }, attributes, statements);
    }

    fn add_statement(
        &mut self,
        statement: Statement,
        attributes: &'a [syn::Attribute],
        statements: &mut Vec<Statement>,
    ) {
        if !attributes.is_empty() {
            let attributes = self.attributes(attributes);
            self.record_marked_code(&attributes, statement.span);
        }
        statements.push(statement);
    }

    /// In `let name = format_args!(…)`, the borrowed values must live as long as `name`. So they get statements of
    /// their own, in `before`.
    fn lower_initialiser(&mut self, value: &'a syn::Expr, before: &mut Vec<Statement>) -> ExprId {
        if let syn::Expr::Macro(written) = value
            && self
                .find_macro(&written.mac.path)
                .is_ok_and(|def| self.builtin_name(def).as_deref() == Some("format_args"))
            && let Some(call) = self.resolve_call(&written.mac)
        {
            let lowered = self.lower_format_args(call, Some(before));
            return self.macro_result(lowered, call);
        }
        self.lower_expr(value)
    }

    fn lower_local(&mut self, local: &'a syn::Local, before: &mut Vec<Statement>) -> Statement {
        let (pattern, ty) = match &local.pat {
            syn::Pat::Type(typed) => (&*typed.pat, Some(self.boxed_type(&typed.ty))),
            pattern => (pattern, None),
        };
        let value = local.init.as_ref().map(|init| self.lower_initialiser(&init.expr, before));
        let otherwise = local
            .init
            .as_ref()
            .and_then(|init| init.diverge.as_ref())
            .map(|(_, block)| self.lower_expr(block));
        if let (Some(syn::Expr::Binary(binary)), Some(value), Some(_)) =
            (local.init.as_ref().map(|init| &*init.expr), value, otherwise)
            && matches!(binary.op, syn::BinOp::And(_) | syn::BinOp::Or(_))
        {
            self.unnumbered(
                self.position_of(value).span,
                "`&&` and `||` need parentheses before the `else` of a `let`",
            );
        }
        let pattern = self.lower_pattern(pattern);
        let span = self.tokens.between((local.let_token.span, local.semi_token.span)).span;
        Statement { kind: StatementKind::Let { pattern, ty, value, otherwise }, span }
    }

    pub(super) fn lower_const_block(&mut self, block: &'a syn::ExprConst) -> ExprId {
        self.body.enclosing.push(Enclosing::Constant);
        let inner = self.scoped(|front| {
            front.lexical.floors.body = front.lexical.tick();
            front.lower_block(&block.block, None)
        });
        self.body.enclosing.pop();
        self.add_expr(ExprKind::ConstBlock(inner), self.onwards(block.const_token.span, inner))
    }

    pub(super) fn define_closure(&mut self, name: &'static str, head: Span) -> DefId {
        let def =
            self.add_def(Name::new_static(name), DefKind::Closure, self.body.owner, Visibility::Public, head);
        self.inherit_generics(def);
        def
    }

    pub(super) fn lower_closure(&mut self, closure: &'a syn::ExprClosure) -> ExprId {
        let first = closure.capture.as_ref().map_or(closure.inputs_begin.span, |keyword| keyword.span);
        let first = closure.asyncness.as_ref().map_or(first, |keyword| keyword.span);
        let head = self.tokens.between((first, closure.inputs_end.span)).span;
        if closure.constness.is_some() || closure.lifetimes.is_some() {
            self.unstable(head, "`const` and `for<…>` on closures");
        }
        let def = self.define_closure("{closure}", head);
        self.body.enclosing.push(Enclosing::Closure);
        let lowered = self.scoped(|front| {
            front.lexical.floors.closure = front.lexical.tick();
            let mut bindings = Bindings::of_parameters();
            let (mut patterns, types): (Vec<_>, Vec<_>) = (closure.inputs.iter())
                .map(|input| match input {
                    syn::Pat::Type(typed) => (
                        front.lower_pattern_into(&typed.pat, &mut bindings),
                        Some(front.lower_type(&typed.ty)),
                    ),
                    pattern => (front.lower_pattern_into(pattern, &mut bindings), None),
                })
                .unzip();
            front.declare_bindings(bindings);
            let mut output = match &closure.output {
                syn::ReturnType::Default => None,
                syn::ReturnType::Type(_, ty) => Some(front.lower_return_type(ty)),
            };
            let (flavor, body) = if closure.asyncness.is_some() {
                let block = front.in_async_block(head, |front| front.lower_expr(&closure.body));
                (ClosureFlavor::AsyncClosure, front.hand_over_parameters(block, &mut patterns, output.take()))
            } else {
                (ClosureFlavor::Plain, front.lower_expr(&closure.body))
            };
            let (is_move, params) = (closure.capture.is_some(), patterns.into_iter().zip(types).collect());
            Box::new(Closure { def, flavor, is_move, params, arguments: Vec::new(), output, body })
        });
        self.body.enclosing.pop();
        let position = self.onwards(first, lowered.body);
        self.add_expr(ExprKind::Closure(lowered), position)
    }
}
