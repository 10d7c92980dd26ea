//! Blocks, statements, branches, loops, closures and jumps.

use super::Printer;
use super::expr::ungrouped;
use super::page::{Breaks, INDENT};
use mutarium_ir::Precedence;
use syn::{Block, Expr, Label, Pat, Stmt};

impl Printer<'_> {
    pub(super) fn control(&mut self, expr: &Expr) {
        match expr {
            Expr::Block(it) => {
                self.label(it.label.as_ref());
                self.headed(&it.block, |_| {});
            }
            Expr::Unsafe(it) => self.headed(&it.block, |printer| printer.word_and_space("unsafe")),
            Expr::Async(it) => {
                self.word("async ");
                if it.capture.is_some() {
                    self.word_and_space("move");
                }
                self.headed(&it.block, |_| {});
            }
            Expr::Const(it) => self.const_block(&it.block),
            Expr::If(it) => self.branches("if ", it),
            Expr::Let(it) => {
                self.word("let ");
                self.pattern(&it.pat);
                self.spaced("=");
                self.right_operand(&it.expr, |own| own <= Precedence::And || shows_struct_literal(&it.expr));
            }
            Expr::Match(it) => self.group(0, Breaks::Everywhere, |printer| {
                printer.group(0, Breaks::AsNeeded, |printer| {
                    printer.word("match ");
                    printer.condition(&it.expr);
                    printer.word("{");
                });
                it.arms.iter().for_each(|arm| printer.arm(arm));
                printer.closing_brace(it.arms.is_empty());
            }),
            Expr::Loop(it) => self.headed(&it.body, |printer| {
                printer.label(it.label.as_ref());
                printer.word("loop ");
            }),
            Expr::While(it) => {
                self.label(it.label.as_ref());
                self.headed(&it.body, |printer| {
                    printer.word("while ");
                    printer.condition(&it.cond);
                });
            }
            Expr::ForLoop(it) => {
                self.label(it.label.as_ref());
                self.headed(&it.body, |printer| {
                    printer.word("for ");
                    printer.pattern(&it.pat);
                    printer.spaced("in");
                    printer.condition(&it.expr);
                });
            }
            Expr::Closure(it) => self.closure(it),
            Expr::Break(it) => self.jump("break", it.label.as_ref(), it.expr.as_deref()),
            Expr::Continue(it) => self.jump("continue", it.label.as_ref(), None),
            Expr::Return(it) => {
                self.word(if it.expr.is_some() { "return " } else { "return" });
                it.expr.iter().for_each(|value| self.expr(value));
            }
            _ => self.is_incomplete = true,
        }
    }

    fn const_block(&mut self, block: &Block) {
        self.group(INDENT, Breaks::AsNeeded, |printer| {
            printer.word("const ");
            printer.headed(block, |_| {});
        });
    }

    fn label(&mut self, label: Option<&Label>) {
        if let Some(label) = label {
            self.word(&label.name);
            self.word_and_space(":");
        }
    }

    fn jump(&mut self, keyword: &str, label: Option<&syn::Lifetime>, value: Option<&Expr>) {
        self.word(keyword);
        if let Some(label) = label {
            self.page.space();
            self.word(label);
        }
        if let Some(value) = value {
            self.page.space();
            self.expr(value);
        }
    }

    /// The expression before a block, and the space after it.
    fn condition(&mut self, condition: &Expr) {
        let is_open = matches!(ungrouped(condition), Expr::Break(_) | Expr::Return(_) | Expr::Closure(_));
        self.parenthesised(is_open || shows_struct_literal(condition), |printer| printer.expr(condition));
        self.page.space();
    }

    fn branches(&mut self, keyword: &str, branch: &syn::ExprIf) {
        self.headed(&branch.then_branch, |printer| {
            printer.word(keyword);
            printer.condition(&branch.cond);
        });
        match branch.else_branch.as_ref().map(|(_, otherwise)| ungrouped(otherwise)) {
            Some(Expr::If(next)) => self.branches(" else if ", next),
            Some(Expr::Block(last)) => self.headed(&last.block, |printer| printer.word(" else ")),
            other => self.is_incomplete |= other.is_some(),
        }
    }

    /// A block after what `head` prints. The two share a group, so a long head breaks the block over lines too.
    fn headed(&mut self, block: &Block, head: impl FnOnce(&mut Self)) {
        self.group(0, Breaks::Everywhere, |printer| {
            printer.page.open(0, Breaks::AsNeeded);
            head(printer);
            printer.block(block);
        });
    }

    /// Closes the group of the block's head, which the caller has opened.
    fn block(&mut self, block: &Block) {
        self.word("{");
        self.page.close();
        for (index, statement) in block.stmts.iter().enumerate() {
            self.page.space();
            self.statement(statement, index + 1 == block.stmts.len());
        }
        self.closing_brace(block.stmts.is_empty());
    }

    fn closing_brace(&mut self, is_empty: bool) {
        if !is_empty {
            self.page.closing_space("");
        }
        self.word("}");
    }

    fn statement(&mut self, statement: &Stmt, is_last: bool) {
        match statement {
            Stmt::Local(local) => self.group(INDENT, Breaks::AsNeeded, |printer| printer.local(local)),
            Stmt::Expr(Expr::Verbatim(nothing), Some(_)) if nothing.is_empty() => self.word(";"),
            Stmt::Expr(Expr::Macro(call), Some(_)) => {
                self.macro_call(&call.mac);
                self.word(";");
            }
            Stmt::Expr(expr, semicolon) => {
                self.expr(expr);
                self.word_if(semicolon.is_some() || !(is_last || is_block_like(expr)), ";");
            }
            Stmt::Macro(call) => {
                self.attributes(&call.attrs);
                self.macro_call(&call.mac);
                self.word_if(call.semi_token.is_some(), ";");
            }
            Stmt::Item(_) => self.is_incomplete = true,
        }
    }

    fn local(&mut self, local: &syn::Local) {
        self.attributes(&local.attrs);
        self.word("let ");
        self.declared(&local.pat);
        if let Some(init) = &local.init {
            self.word_and_space(" =");
            self.expr(&init.expr);
            if let Some(Expr::Block(otherwise)) = init.diverge.as_ref().map(|(_, block)| ungrouped(block)) {
                self.group(INDENT, Breaks::Everywhere, |printer| {
                    printer.page.open(INDENT, Breaks::AsNeeded);
                    printer.word(" else ");
                    printer.block(&otherwise.block);
                });
            }
        }
        self.word(";");
    }

    /// The pattern of a `let` or of a closure's parameter, with its type if it has one.
    fn declared(&mut self, pattern: &Pat) {
        self.group(INDENT, Breaks::AsNeeded, |printer| printer.pattern(pattern));
    }

    fn arm(&mut self, arm: &syn::Arm) {
        self.attributes(&arm.attrs);
        self.page.space();
        self.page.open(INDENT, Breaks::Everywhere);
        self.page.open(0, Breaks::AsNeeded);
        self.pattern(&arm.pat);
        self.spaced("=>");
        if let Expr::Block(body) = ungrouped(&arm.body) {
            self.label(body.label.as_ref());
            self.block(&body.block);
        } else {
            self.page.close();
            self.expr(&arm.body);
            self.word(",");
        }
        self.page.close();
    }

    fn closure(&mut self, closure: &syn::ExprClosure) {
        self.is_incomplete |= closure.constness.is_some();
        self.binder(closure.lifetimes.as_ref());
        self.word_if(closure.asyncness.is_some(), "async ");
        if closure.capture.is_some() {
            self.word_and_space("move");
        }
        self.list(["|", "|"], &closure.inputs, |printer, input| match input {
            Pat::Type(typed) if matches!(*typed.ty, syn::Type::Infer(_)) => printer.declared(&typed.pat),
            _ => printer.declared(input),
        });
        self.return_type(&closure.output);
        self.page.space();
        self.expr(&closure.body);
    }
}

/// Whether the expression is a statement without a semicolon.
fn is_block_like(expr: &Expr) -> bool {
    use Expr::*;
    matches!(
        ungrouped(expr),
        Block(_) | Unsafe(_) | Const(_) | If(_) | Match(_) | Loop(_) | While(_) | ForLoop(_)
    )
}

/// Whether a struct literal lies outside all brackets, where its brace would be taken for that of a block.
fn shows_struct_literal(expr: &Expr) -> bool {
    match ungrouped(expr) {
        Expr::Struct(_) => true,
        Expr::Binary(syn::ExprBinary { left, right, .. })
        | Expr::Assign(syn::ExprAssign { left, right, .. }) => {
            shows_struct_literal(left) || shows_struct_literal(right)
        }
        Expr::Unary(syn::ExprUnary { expr: inner, .. })
        | Expr::Reference(syn::ExprReference { expr: inner, .. })
        | Expr::Cast(syn::ExprCast { expr: inner, .. })
        | Expr::Try(syn::ExprTry { expr: inner, .. })
        | Expr::Index(syn::ExprIndex { expr: inner, .. })
        | Expr::Field(syn::ExprField { base: inner, .. })
        | Expr::MethodCall(syn::ExprMethodCall { receiver: inner, .. }) => shows_struct_literal(inner),
        _ => false,
    }
}
