//! Turns a typed body into MIR whose drops are still conditional.

mod block;
mod captures;
mod comparison;
mod control;
mod expr;
mod lifetime;
mod matching;
mod place;
mod promote;
mod scope;
mod suspend;

pub use captures::capture_path;
pub use scope::end_of;
pub use suspend::READY;

use crate::pattern::Reader;
use index_vec::{IndexVec, index_vec};
use mutarium_ir::hir::{ClosureFlavor, LabelId, LocalId};
use mutarium_ir::mir::{
    self, Block, BlockId, Constant, ENTRY, Local, LocalDecl, Operand, Place, RETURN, Rvalue, Statement,
    StatementKind, Terminator,
};
use mutarium_ir::program::Bodies;
use mutarium_ir::typed::{self, ClosureKind, ExprId, PatternId};
use mutarium_ir::{DefId, DefKind, Mutability, Program, Span, Ty, TyKind};
use mutarium_types::Oracle;
use rustc_hash::FxHashMap;
use scope::{Exit, Lifetime, Scope};

/// The body and each closure in it, before drop elaboration.
pub fn build(program: &Program, typed: &typed::Body) -> Bodies {
    let oracle = &Oracle::within(program, typed.owner);
    let mut bodies = Bodies::default();
    let mut builder = Builder::new(program, oracle, typed, &typed.output, typed.value);
    if !matches!(program.def(typed.owner).kind, DefKind::Function(_)) {
        builder.is_constant = true;
        builder.extend_temporaries(typed.value, Lifetime::Static);
    }
    builder.function(None, &typed.params, typed.value);
    bodies.insert(typed.owner, builder.body);

    let mut pending = builder.closures;
    while let Some(def) = pending.pop() {
        if bodies.contains_key(&def) {
            continue;
        }
        let closure = &typed.closures[&def];
        let own_ty = Ty::new(TyKind::Closure(def, program.identity_args(typed.owner)));
        let receiver = match closure.ty.kind {
            ClosureKind::Fn => Ty::reference(Mutability::Shared, own_ty),
            ClosureKind::FnMut => Ty::reference(Mutability::Mutable, own_ty),
            ClosureKind::FnOnce => own_ty,
        };
        let mut builder = Builder::new(program, oracle, typed, &closure.ty.output, closure.body);
        match closure.ty.flavor {
            ClosureFlavor::AsyncBlock => builder.async_block(closure),
            ClosureFlavor::Plain | ClosureFlavor::AsyncClosure => {
                builder.function(Some(receiver), &closure.params, closure.body)
            }
        }
        builder.redirect_captures(closure);
        pending.append(&mut builder.closures);
        bodies.insert(def, builder.body);
    }
    bodies
}

struct Builder<'a> {
    program: &'a Program,
    oracle: &'a Oracle<'a>,
    typed: &'a typed::Body,
    body: mir::Body,
    current: BlockId,
    /// Whether the code belongs to a constant, where more can be promoted than in a function.
    is_constant: bool,
    is_async: bool,
    variables: FxHashMap<LocalId, Local>,
    /// A guard may not move a variable of its arm, so inside the guard that variable is reached through one of these
    /// references.
    guard_references: FxHashMap<LocalId, Local>,
    /// Takes every `()` that nobody reads.
    discard: Local,
    scopes: Vec<Scope>,
    /// The scope that ends the temporaries being made.
    temporary_scope: usize,
    /// How many locals that need a drop have joined a scope.
    scheduled: u32,
    extended: FxHashMap<ExprId, Lifetime>,
    /// The block that ends a local and goes on to a given block, shared by all the exits that do so.
    exit_blocks: FxHashMap<(Local, BlockId), BlockId>,
    labels: FxHashMap<LabelId, Label>,
    return_block: BlockId,
    closures: Vec<DefId>,
    /// How many rows the or-patterns so far have been expanded into.
    alternatives: usize,
}

#[derive(Clone, Copy)]
struct Label {
    result: Local,
    on_break: Exit,
    on_continue: Exit,
}

impl<'a> Builder<'a> {
    fn new(
        program: &'a Program,
        oracle: &'a Oracle<'a>,
        typed: &'a typed::Body,
        output: &Ty,
        value: ExprId,
    ) -> Self {
        let span = typed.exprs[value].span;
        let mut builder = Builder {
            program,
            oracle,
            typed,
            body: mir::Body {
                argument_count: 0,
                locals: IndexVec::new(),
                blocks: index_vec![],
                has_cleanups: false,
                span,
            },
            current: ENTRY,
            is_constant: false,
            is_async: false,
            variables: FxHashMap::default(),
            guard_references: FxHashMap::default(),
            discard: RETURN,
            scopes: Vec::new(),
            temporary_scope: 0,
            scheduled: 0,
            extended: FxHashMap::default(),
            exit_blocks: FxHashMap::default(),
            labels: FxHashMap::default(),
            return_block: ENTRY,
            closures: Vec::new(),
            alternatives: 0,
        };
        builder.temporary(output.clone(), span);
        builder.new_block();
        builder.return_block = builder.new_block();
        builder
    }

    fn function(&mut self, receiver: Option<Ty>, params: &[PatternId], value: ExprId) {
        let span = self.body.span;
        self.push_scope(span);
        if let Some(ty) = receiver {
            let receiver = self.temporary(ty, span);
            self.schedule(receiver, 0);
        }
        let arguments: Vec<Local> = params.iter().map(|&param| self.parameter(param)).collect();
        self.body.argument_count = self.body.locals.len() as u32 - 1;
        self.discard = self.temporary(Ty::unit(), span);
        params.iter().zip(arguments).for_each(|(&param, argument)| self.bind_parameter(param, argument));
        self.finish(value);
    }

    /// The local that holds a parameter's whole value.
    fn parameter(&mut self, param: PatternId) -> Local {
        match self.plain_binding(param) {
            Some(variable) => self.variable(variable),
            None => self.temporary(self.typed.patterns[param].ty.clone(), self.typed.patterns[param].span),
        }
    }

    fn bind_parameter(&mut self, param: PatternId, argument: Local) {
        self.schedule(argument, 0);
        if self.plain_binding(param).is_none() {
            self.destructure(argument.into(), param, None, 0, self.typed.patterns[param].span);
        }
    }

    /// Returns the value, and ends the scope of the parameters.
    fn finish(&mut self, value: ExprId) {
        let span = self.body.span;
        self.with_temporaries(span, |this| this.store(RETURN, value));
        self.pop_scope();
        self.join(self.return_block);
        self.terminate(Terminator::Return, end_of(span));
    }

    fn reader(&self) -> Reader<'a> {
        Reader { program: self.program, oracle: self.oracle, body: self.typed }
    }

    fn expr(&self, id: ExprId) -> &'a typed::Expr {
        &self.typed.exprs[id]
    }

    /// Whether the borrow checker will see the body.
    fn is_checked(&self) -> bool {
        !self.program.role(self.typed.owner).is_foreign()
    }

    fn temporary(&mut self, ty: Ty, span: Span) -> Local {
        self.body.locals.push(LocalDecl::temporary(ty, span))
    }

    fn variable(&mut self, id: LocalId) -> Local {
        *self.variables.entry(id).or_insert_with(|| {
            let typed::Local { ty, span, .. } = &self.typed.locals[id];
            self.body.locals.push(LocalDecl { variable: Some(id), ..LocalDecl::temporary(ty.clone(), *span) })
        })
    }

    /// Adds a block, whose terminator is `Unreachable` until it is given another.
    fn new_block(&mut self) -> BlockId {
        self.body.blocks.push(Block {
            statements: Vec::new(),
            terminator: Terminator::Unreachable,
            span: self.body.span,
        })
    }

    fn push(&mut self, kind: StatementKind, span: Span) {
        self.body.blocks[self.current].statements.push(Statement::new(kind, span));
    }

    fn assign(&mut self, place: impl Into<Place>, rvalue: Rvalue, span: Span) {
        self.push(StatementKind::Assign(place.into(), rvalue), span);
    }

    /// A new temporary that holds the value.
    fn compute(&mut self, rvalue: Rvalue, ty: Ty, span: Span) -> Operand {
        let temporary = self.temporary(ty, span);
        self.assign(temporary, rvalue, span);
        Operand::Move(temporary.into())
    }

    fn terminate(&mut self, terminator: Terminator, span: Span) {
        let block = &mut self.body.blocks[self.current];
        (block.terminator, block.span) = (terminator, span);
    }

    /// Jumps to `target`, and goes on building at `next`.
    fn jump(&mut self, target: BlockId, next: BlockId) {
        self.body.blocks[self.current].terminator = Terminator::Goto(target);
        self.current = next;
    }

    fn join(&mut self, block: BlockId) {
        self.jump(block, block);
    }

    /// Goes on only if the condition holds.
    fn require(&mut self, condition: Operand, otherwise: BlockId, span: Span) {
        let then = self.new_block();
        self.terminate(Terminator::If { condition, then, otherwise }, span);
        self.current = then;
    }

    /// What follows is never reached.
    fn diverge(&mut self) {
        self.current = self.new_block();
    }
}

fn unit() -> Operand {
    Operand::Constant(Constant::ZeroSized, Ty::unit())
}

fn scalar(bits: u128, ty: Ty) -> Operand {
    Operand::Constant(Constant::Scalar(bits), ty)
}
