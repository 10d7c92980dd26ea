//! Macro calls that stand for items or statements, and so may declare names.

use super::annotated::{Member, Try};
use super::{Batch, Pending};
use crate::macros::Call;
use crate::macros::procedural::Annotated;
use crate::syntax::many;
use crate::tokens::{Handle, Position};
use crate::{Front, Scope, extent};
use mutarium_ir::{DefId, DefKind, Span};
use proc_macro2::TokenTree;
use syn::Stmt;

pub(super) struct Waiting<'a> {
    awaited: Awaited<'a>,
    parent: DefId,
    scope: Scope,
}

pub(super) enum Awaited<'a> {
    Call(&'a syn::Macro),
    Item(Member<'a>, Annotated),
}

/// A statement of a block, with its macros expanded and its items taken out.
pub enum Step<'a> {
    Let(&'a syn::Local),
    Expr {
        expr: &'a syn::Expr,
        semicolon: Option<Handle>,
        /// The macro call that expanded to just this step, if there is one.
        call: Option<Position>,
    },
    /// A call that is lowered as an expression.
    Call(Call<'a>, Option<Handle>),
    MacroDefinition(DefId),
    /// A call of a macro that the rest of the block may still declare.
    Waiting(&'a syn::Macro, Option<Handle>),
    Error(Position),
}

/// One block, while its statements are being collected.
#[derive(Default)]
struct Flattener<'a> {
    steps: Vec<(Step<'a>, Scope)>,
    batch: Batch<'a>,
    /// The module around the block. Without one, items go into the current module.
    outer_module: Option<DefId>,
    may_wait: bool,
    span: Span,
}

impl<'a> Front<'a> {
    pub(super) fn collect_call(&mut self, call: &'a syn::Macro, parent: DefId, batch: &mut Batch<'a>) {
        if self.find_macro(&call.path).is_ok() {
            self.expand_items(call, parent, batch);
        } else {
            self.postpone(Awaited::Call(call), parent, batch);
        }
    }

    pub(super) fn postpone(&self, awaited: Awaited<'a>, parent: DefId, batch: &mut Batch<'a>) {
        batch.waiting.push(Waiting { awaited, parent, scope: self.scope });
    }

    fn expand_items(&mut self, call: &'a syn::Macro, parent: DefId, batch: &mut Batch<'a>) {
        let span = self.tokens.between(extent::of_macro(call)).span;
        let collected = self.resolve_call(call).and_then(|call| {
            let trees = self.expand_to_tokens(call)?;
            let collect = |front: &mut Self| front.collect_expansion(trees, span, parent, batch);
            if self.builtin_name(call.def).is_some_and(|name| name == "include") {
                let file = self.included_file(call)?;
                return self.beside_file(file, collect);
            }
            collect(self)
        });
        if collected.is_none() {
            let route = self.route(&call.path);
            self.omit_expansion(&(route.text(route.words.len()) + "!"), span, parent);
        }
    }

    /// Collects the items that the macro call at `span` has made.
    pub(super) fn collect_expansion(
        &mut self,
        trees: Vec<TokenTree>,
        span: Span,
        parent: DefId,
        batch: &mut Batch<'a>,
    ) -> Option<()> {
        match self.program.def(parent).kind {
            DefKind::Trait { .. } => {
                let items = self.parse(trees, span, many)?;
                self.in_expansion(|front| front.collect_trait_items(items, parent, batch));
            }
            DefKind::Impl { .. } => {
                let items = self.parse(trees, span, many)?;
                self.in_expansion(|front| front.collect_impl_items(items, parent, batch));
            }
            _ => {
                let items = self.parse(trees, span, many)?;
                self.in_expansion(|front| front.collect_items(items, batch));
            }
        }
        Some(())
    }

    /// For the last cause that has come up, the items of a macro call are missing.
    pub(super) fn omit_expansion(&mut self, name: &str, span: Span, parent: DefId) {
        let cause = self.modules.last_cause().clone();
        self.omit_as_reported(self.name_within(self.scope.module, name), span);
        match self.program.def(parent).kind {
            // A default of the trait would silently stand in for what is missing.
            DefKind::Impl { of_trait: Some(_), .. } => self.program.add_gap(parent, cause),
            DefKind::Impl { .. } | DefKind::Trait { .. } => {}
            _ => self.modules.mark_incomplete(self.scope.module),
        }
    }

    /// Expands the calls that waited for their macros, settles the imports, and returns the items to lower.
    pub(crate) fn finish_collecting(&mut self, mut batch: Batch<'a>) -> Vec<Pending<'a>> {
        self.expand_waiting(&mut batch);
        self.settle_imports(&batch.imports);
        batch.items
    }

    pub(crate) fn expand_waiting(&mut self, batch: &mut Batch<'a>) {
        let outer = self.scope;
        let mut attempt = Try::Later;
        while !batch.waiting.is_empty() && !self.has_given_up {
            let mut has_progressed = false;
            for waiting in std::mem::take(&mut batch.waiting) {
                self.scope = waiting.scope;
                let is_done = match &waiting.awaited {
                    Awaited::Call(call) if attempt == Try::Last || self.find_macro(&call.path).is_ok() => {
                        self.expand_items(call, waiting.parent, batch);
                        true
                    }
                    Awaited::Call(_) => false,
                    Awaited::Item(member, item) => {
                        self.expand_annotated(*member, item, waiting.parent, attempt, batch)
                    }
                };
                has_progressed |= is_done;
                batch.waiting.extend((!is_done).then_some(waiting));
            }
            attempt = if has_progressed { Try::Later } else { Try::Last };
        }
        self.scope = outer;
    }

    /// Declares a block's items. If there are any, they go into a new module, which becomes the current one. Each
    /// step comes with its own scope.
    pub(crate) fn collect_block(
        &mut self,
        body: &'a syn::Block,
        span: Span,
    ) -> (Vec<(Step<'a>, Scope)>, Vec<Pending<'a>>) {
        if let Some(steps) = self.take_statements(body) {
            return self.expand_waiting_steps(steps);
        }
        let statements = &body.stmts;
        let steps = Vec::with_capacity(statements.len());
        let mut block = Flattener {
            steps,
            batch: Batch::default(),
            outer_module: Some(self.scope.module),
            span,
            may_wait: true,
        };
        self.flatten(statements, &mut block);
        self.flatten_waiting(&mut block);
        (block.steps, self.finish_collecting(block.batch))
    }

    /// For a statement of a code block: declares its items at the root, and gives what else it does.
    pub(super) fn collect_at_root(
        &mut self,
        statement: &'a Stmt,
        batch: &mut Batch<'a>,
    ) -> Vec<(Step<'a>, Scope)> {
        let mut block = Flattener { batch: std::mem::take(batch), may_wait: true, ..Flattener::default() };
        self.flatten(std::slice::from_ref(statement), &mut block);
        *batch = block.batch;
        block.steps
    }

    /// Ends the work of [`Self::collect_at_root`], once every macro of the root is known.
    fn expand_waiting_steps(
        &mut self,
        steps: Vec<(Step<'a>, Scope)>,
    ) -> (Vec<(Step<'a>, Scope)>, Vec<Pending<'a>>) {
        let mut block = Flattener { steps, outer_module: Some(self.scope.module), ..Flattener::default() };
        self.flatten_waiting(&mut block);
        (block.steps, self.finish_collecting(block.batch))
    }

    fn flatten_waiting(&mut self, block: &mut Flattener<'a>) {
        if block.steps.iter().any(|(step, _)| matches!(step, Step::Waiting(..))) {
            block.may_wait = false;
            for (step, scope) in std::mem::take(&mut block.steps) {
                self.scope = Scope { module: self.scope.module, ..scope };
                let step = match step {
                    Step::Waiting(call, semicolon) => self.flatten_call(call, semicolon, block),
                    other => Some(other),
                };
                block.steps.extend(step.map(|step| (step, self.scope)));
            }
        }
    }

    fn flatten(&mut self, statements: &'a [Stmt], block: &mut Flattener<'a>) {
        for statement in statements {
            let step = match statement {
                Stmt::Local(local) => self.is_enabled(&local.attrs).then_some(Step::Let(local)),
                Stmt::Item(item) => {
                    self.enter_block_module(block);
                    self.collect_item(item, &mut block.batch).map(Step::MacroDefinition)
                }
                Stmt::Expr(syn::Expr::Verbatim(nothing), _) if nothing.is_empty() => None,
                Stmt::Expr(expr, _) if !self.is_enabled(extent::attributes_of(expr)) => None,
                Stmt::Expr(syn::Expr::Macro(call), None) => self.flatten_call(&call.mac, None, block),
                Stmt::Expr(expr, semicolon) => Some(Step::Expr {
                    expr,
                    semicolon: semicolon.as_ref().map(|token| token.span),
                    call: None,
                }),
                Stmt::Macro(call) if !self.is_enabled(&call.attrs) => None,
                Stmt::Macro(call) => {
                    self.flatten_call(&call.mac, call.semi_token.as_ref().map(|token| token.span), block)
                }
            };
            block.steps.extend(step.map(|step| (step, self.scope)));
        }
    }

    fn enter_block_module(&mut self, block: &Flattener) {
        if Some(self.scope.module) == block.outer_module {
            self.open_block_module(block.span);
        }
    }

    fn flatten_call(
        &mut self,
        syntax: &'a syn::Macro,
        semicolon: Option<Handle>,
        block: &mut Flattener<'a>,
    ) -> Option<Step<'a>> {
        if block.may_wait && self.find_macro(&syntax.path).is_err() {
            return Some(Step::Waiting(syntax, semicolon));
        }
        let call = self.resolve_call(syntax);
        if let Some(call) =
            call.filter(|call| self.builtin_name(call.def).is_some_and(|name| name != "cfg_select"))
        {
            return Some(Step::Call(call, semicolon));
        }
        let position = self.tokens.between(extent::of_macro(syntax));
        let Some(statements) = call.and_then(|call| self.expand(call, syn::Block::parse_within)) else {
            // A misspelt `println!` declares nothing, but another macro might have.
            if call.is_some_and(|call| !call.def.is_std()) {
                self.enter_block_module(block);
                self.modules.mark_incomplete(self.scope.module);
            }
            return Some(Step::Error(position));
        };
        let before = block.steps.len();
        self.in_expansion(|front| front.flatten(statements, block));
        let is_whole = block.steps.len() == before + 1;
        match block.steps[before..].last_mut() {
            Some((Step::Expr { semicolon: own, call, .. }, _)) => {
                *call = is_whole.then_some(position);
                *own = if is_whole { semicolon.or(*own) } else { own.or(semicolon) };
            }
            Some((Step::Call(_, own) | Step::Waiting(_, own), _)) => *own = semicolon.or(*own),
            _ => {}
        }
        None
    }
}
