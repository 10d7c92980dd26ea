//! Branches, loops and jumps, and the desugaring of `while`, `for` and `?`.

use super::plain_path;
use crate::resolve::{Meaning, Namespace};
use crate::tokens::{Handle, Position};
use crate::{Front, extent};
use mutarium_ir::hir::{
    Arm, ExprId, ExprKind, LabelId, LoopSource, MatchSource, PatternId, PatternKind, Resolution,
};
use mutarium_ir::{Diagnostic, Lang, Mutability, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Enclosing {
    Loop(LabelId, LoopSource),
    /// The condition of this `while`, which only a jump with a label may leave.
    Condition(LabelId),
    LabelledBlock,
    Closure,
    AsyncBlock,
    Constant,
}

fn generated_arm(pattern: PatternId, body: ExprId, span: Span) -> Arm {
    Arm { pattern, guard: None, body, span: span.generated() }
}

impl<'a> Front<'a> {
    pub(super) fn lower_if(&mut self, branch: &'a syn::ExprIf) -> ExprId {
        let height = self.lexical.height();
        let condition = self.lower_expr_in(&branch.cond, true);
        let then = self.lower_block(&branch.then_branch, None);
        self.lexical.truncate(height);
        let otherwise = branch.else_branch.as_ref().map(|(_, otherwise)| self.lower_expr(otherwise));
        self.add_expr(
            ExprKind::If { condition, then, otherwise },
            self.onwards(branch.if_token.span, otherwise.unwrap_or(then)),
        )
    }

    pub(super) fn lower_let(&mut self, test: &'a syn::ExprLet, is_condition: bool) -> ExprId {
        let value = self.lower_expr(&test.expr);
        let (pattern, position) = (self.lower_pattern(&test.pat), self.onwards(test.let_token.span, value));
        if !is_condition {
            let error = Diagnostic::unnumbered(position.span, "expected expression, found `let` statement");
            self.report(error.help("`let` can only start a statement, or be the condition of `if` or `while` or joined to it by `&&`"));
            return self.add_expr(ExprKind::Error, position);
        }
        self.add_expr(ExprKind::Let { pattern, value }, position)
    }

    pub(super) fn lower_match(&mut self, choice: &'a syn::ExprMatch) -> ExprId {
        let scrutinee = self.lower_expr(&choice.expr);
        let arms: Vec<&syn::Arm> = choice.arms.iter().filter(|arm| self.is_enabled(&arm.attrs)).collect();
        let arms = arms.into_iter().map(|arm| self.lower_arm(arm)).collect();
        let position = self.tokens.between((choice.match_token.span, choice.brace_token.span.join()));
        self.add_expr(ExprKind::Match { scrutinee, arms, source: MatchSource::Match }, position)
    }

    fn lower_arm(&mut self, arm: &'a syn::Arm) -> Arm {
        let (written, guard) = match &arm.pat {
            syn::Pat::Guard(guarded) => (&*guarded.pat, Some(&*guarded.guard)),
            pattern => (pattern, None),
        };
        let height = self.lexical.height();
        let pattern = self.lower_pattern(written);
        let guard = guard.map(|guard| self.lower_expr_in(guard, true));
        let body = self.lower_expr(&arm.body);
        self.lexical.truncate(height);
        let first = match written {
            syn::Pat::Or(syn::PatOr { leading_vert: Some(bar), .. }) => bar.span,
            _ => extent::of_pattern(written).0,
        };
        let position = self.onwards(first, body);
        let position =
            arm.comma.as_ref().map_or(position, |comma| position.to(self.tokens.position(comma.span)));
        Arm { pattern, guard, body, span: position.span }
    }

    pub(super) fn declare_label(&mut self, label: Option<&syn::Label>, is_loop: bool) -> LabelId {
        let id = self.new_label();
        if let Some(label) = label {
            let word = self.tokens.lifetime(&label.name);
            if crate::syntax::is_keyword(&label.name.ident) {
                self.unnumbered(word.span, format!("invalid label name `{}`", word.name));
            }
            self.lexical.declare(Namespace::Label, &word, Meaning::Label { id, is_loop });
        }
        id
    }

    pub(super) fn within<T>(&mut self, enclosing: Enclosing, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.body.enclosing.push(enclosing);
        let lowered = lower(self);
        self.body.enclosing.pop();
        lowered
    }

    fn loop_position(&self, label: Option<&syn::Label>, keyword: Handle, body: ExprId) -> Position {
        self.onwards(label.map_or(keyword, |label| label.name.apostrophe), body)
    }

    pub(super) fn lower_loop(&mut self, endless: &'a syn::ExprLoop) -> ExprId {
        let height = self.lexical.height();
        let (label, source) = (self.declare_label(endless.label.as_ref(), true), LoopSource::Loop);
        let body =
            self.within(Enclosing::Loop(label, source), |front| front.lower_block(&endless.body, None));
        self.lexical.truncate(height);
        self.add_expr(
            ExprKind::Loop { label, body, source },
            self.loop_position(endless.label.as_ref(), endless.loop_token.span, body),
        )
    }

    pub(super) fn lower_while(&mut self, repeat: &'a syn::ExprWhile) -> ExprId {
        let height = self.lexical.height();
        let (label, source) = (self.declare_label(repeat.label.as_ref(), true), LoopSource::While);
        let condition =
            self.within(Enclosing::Condition(label), |front| front.lower_expr_in(&repeat.cond, true));
        let then = self.within(Enclosing::Loop(label, source), |front| front.lower_block(&repeat.body, None));
        self.lexical.truncate(height);
        let position = self.loop_position(repeat.label.as_ref(), repeat.while_token.span, then);
        let leave = self.generate(ExprKind::Break { target: label, value: None }, position.span);
        let body = self.generate(ExprKind::If { condition, then, otherwise: Some(leave) }, position.span);
        self.desugared(ExprKind::Loop { label, body, source }, position)
    }

    /// A pattern for a variant of a library enum, with its one field if it has one.
    fn variant_pattern(
        &mut self,
        (owner, name): (Lang, &str),
        field: Option<PatternId>,
        span: Span,
    ) -> PatternId {
        let path =
            Box::new(plain_path(Resolution::Def(self.program.lang_member(owner, name)), span.generated()));
        let kind = match field {
            Some(field) => PatternKind::TupleStruct { path, fields: vec![field], rest: None },
            None => PatternKind::Path(path),
        };
        self.generate_pattern(kind, span)
    }

    pub(super) fn lower_for(&mut self, each: &'a syn::ExprForLoop) -> ExprId {
        let items = self.lower_expr(&each.expr);
        let height = self.lexical.height();
        let pattern = self.lower_pattern(&each.pat);
        let label = self.declare_label(each.label.as_ref(), true);
        let body =
            self.within(Enclosing::Loop(label, LoopSource::For), |front| front.lower_block(&each.body, None));
        self.lexical.truncate(height);
        let position = self.loop_position(each.label.as_ref(), each.for_token.span, body);
        self.desugar_for(label, pattern, items, body, position)
    }

    fn desugar_for(
        &mut self,
        label: LabelId,
        pattern: PatternId,
        items: ExprId,
        body: ExprId,
        position: Position,
    ) -> ExprId {
        let (head, pattern_span) = (self.body.exprs[items].span, self.body.patterns[pattern].span);
        let (binding, iterator) = self.generate_local("iterator", true, head);
        let iterator = self.generate_path(Resolution::Local(iterator), head);
        let borrowed = self.generate(ExprKind::Borrow(Mutability::Mutable, iterator), head);
        let next = self.generate_trait_call((Lang::Iterator, "next"), borrowed, head);
        let leave = self.generate(ExprKind::Break { target: label, value: None }, position.span);
        let arms = vec![
            generated_arm(
                self.variant_pattern((Lang::Option, "None"), None, pattern_span),
                leave,
                position.span,
            ),
            generated_arm(
                self.variant_pattern((Lang::Option, "Some"), Some(pattern), pattern_span),
                body,
                position.span,
            ),
        ];
        let step = self
            .generate(ExprKind::Match { scrutinee: next, arms, source: MatchSource::ForNext }, position.span);
        let repeat =
            self.generate(ExprKind::Loop { label, body: step, source: LoopSource::For }, position.span);
        let scrutinee = self.generate_trait_call((Lang::IntoIterator, "into_iter"), items, head);
        let arms = vec![generated_arm(binding, repeat, position.span)];
        self.desugared(ExprKind::Match { scrutinee, arms, source: MatchSource::For }, position)
    }

    pub(super) fn lower_try(&mut self, attempt: &'a syn::ExprTry) -> ExprId {
        let operand = self.lower_expr(&attempt.expr);
        self.desugar_try(operand, attempt.question_token.span)
    }

    fn desugar_try(&mut self, operand: ExprId, question: Handle) -> ExprId {
        let (position, sign) = (self.up_to(operand, question), self.tokens.span(question));
        self.check_may_return(sign);
        let scrutinee = self.generate_trait_call((Lang::Try, "branch"), operand, position.span);
        let (binding, value) = self.generate_local("value", false, position.span);
        let value = self.generate_path(Resolution::Local(value), position.span);
        let go_on = generated_arm(
            self.variant_pattern((Lang::ControlFlow, "Continue"), Some(binding), sign),
            value,
            sign,
        );
        let (binding, residual) = self.generate_local("residual", false, sign);
        let residual = self.generate_path(Resolution::Local(residual), sign);
        let converted = self.generate_trait_call((Lang::FromResidual, "from_residual"), residual, sign);
        let leave = self.generate(ExprKind::Return(Some(converted)), sign);
        let leave = generated_arm(
            self.variant_pattern((Lang::ControlFlow, "Break"), Some(binding), sign),
            leave,
            sign,
        );
        self.desugared(
            ExprKind::Match { scrutinee, arms: vec![go_on, leave], source: MatchSource::Try },
            position,
        )
    }

    /// The innermost closure, `async` block or `const` block.
    pub(super) fn nearest_body(&self) -> Option<Enclosing> {
        let is_body =
            |it: &Enclosing| matches!(it, Enclosing::Closure | Enclosing::AsyncBlock | Enclosing::Constant);
        self.body.enclosing.iter().copied().rfind(is_body)
    }

    fn check_may_return(&mut self, span: Span) -> bool {
        let may_return =
            self.nearest_body().map_or(self.body.is_function, |nearest| nearest != Enclosing::Constant);
        if !may_return {
            self.error("E0572", span, "cannot return from outside a function body");
        }
        may_return
    }

    pub(super) fn lower_return(&mut self, jump: &'a syn::ExprReturn) -> ExprId {
        let value = jump.expr.as_ref().map(|value| self.lower_expr(value));
        let position = value.map_or(self.tokens.position(jump.return_token.span), |value| {
            self.onwards(jump.return_token.span, value)
        });
        let kind =
            if self.check_may_return(position.span) { ExprKind::Return(value) } else { ExprKind::Error };
        self.add_expr(kind, position)
    }

    /// Where a `break` or `continue` goes, and whether that is a loop.
    fn jump_target(
        &mut self,
        keyword: &str,
        label: Option<&syn::Lifetime>,
        span: Span,
    ) -> Option<(LabelId, bool)> {
        if let Some(label) = label {
            return self.label(label);
        }
        let (code, place) = match self.body.enclosing.last() {
            Some(&Enclosing::Loop(target, _)) => return Some((target, true)),
            Some(Enclosing::Condition(_)) => ("E0590", "without a label in the condition of a `while`"),
            Some(Enclosing::LabelledBlock) => ("E0695", "without a label inside a labelled block"),
            Some(Enclosing::Closure) => ("E0267", "inside a closure"),
            Some(Enclosing::AsyncBlock) => ("E0267", "inside an `async` block or function"),
            Some(Enclosing::Constant) | None => ("E0268", "outside a loop"),
        };
        self.error(code, span, format!("`{keyword}` {place}"));
        None
    }

    fn jump_position(&self, keyword: Handle, label: Option<&syn::Lifetime>) -> Position {
        self.tokens.between((keyword, label.map_or(keyword, |label| label.ident.span())))
    }

    pub(super) fn lower_break(&mut self, jump: &'a syn::ExprBreak) -> ExprId {
        let value = jump.expr.as_ref().map(|value| self.lower_expr(value));
        let position = self.jump_position(jump.break_token.span, jump.label.as_ref());
        let position = value.map_or(position, |value| position.to(self.position_of(value)));
        let Some((target, _)) = self.jump_target("break", jump.label.as_ref(), position.span) else {
            return self.add_expr(ExprKind::Error, position);
        };
        let takes_no_value = |enclosing: &Enclosing| matches!(*enclosing, Enclosing::Loop(id, LoopSource::While | LoopSource::For) | Enclosing::Condition(id) if id == target);
        if value.is_some() && self.body.enclosing.iter().any(takes_no_value) {
            self.error("E0571", position.span, "only `loop` and labelled blocks can `break` with a value");
            return self.add_expr(ExprKind::Error, position);
        }
        self.add_expr(ExprKind::Break { target, value }, position)
    }

    pub(super) fn lower_continue(&mut self, jump: &syn::ExprContinue) -> ExprId {
        let position = self.jump_position(jump.continue_token.span, jump.label.as_ref());
        let kind = match self.jump_target("continue", jump.label.as_ref(), position.span) {
            Some((target, true)) => ExprKind::Continue { target },
            Some((_, false)) => {
                self.error("E0696", position.span, "`continue` cannot go to a labelled block");
                ExprKind::Error
            }
            None => ExprKind::Error,
        };
        self.add_expr(kind, position)
    }
}
