//! What the checks need to know about the written code, where MIR does not keep it.

use crate::function::Function;
use mutarium_ir::hir::{self, LocalId, Resolution, TypeKind};
use mutarium_ir::signature::Predicate;
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{Body, ExprKind, PatternId, PatternKind, StatementKind};
use mutarium_ir::{DefId, DefKind, Program, Span};
use rustc_hash::FxHashSet;
use std::cell::OnceCell;

#[derive(Default)]
pub struct Syntax {
    /// Each `x = …` and `x += …`, as opposed to the bindings of variables.
    pub assignments: FxHashSet<Span>,
    /// The variables that are declared without a value.
    pub deferred: FxHashSet<LocalId>,
    /// The closures in a `let` without a type, whose signatures no bound decides.
    pub named_closures: FxHashSet<DefId>,
    /// Each `Self { … }`, `Self(…)`, `Self::Name` and `Self::name(…)`, if `Self` has a lifetime.
    pub uses_of_self: FxHashSet<Span>,
    where_clauses: OnceCell<Vec<Predicate>>,
}

fn starts_with_self(path: &hir::Path) -> bool {
    match &path.resolution {
        Resolution::Relative { base, .. } => {
            matches!(&base.kind, TypeKind::Path(hir::Path { resolution: Resolution::SelfType(_), .. }))
        }
        resolution => matches!(resolution, Resolution::SelfType(_)),
    }
}

fn uses_of_self(program: &Program, owner: DefId) -> FxHashSet<Span> {
    let parent = program.parent(owner);
    if matches!(program.def(owner).kind, DefKind::AnonConst(_))
        || !matches!(program.def(parent).kind, DefKind::Impl { .. })
        || !program.signature(parent).ty().has(flags::REGION)
    {
        return FxHashSet::default();
    }
    let exprs = &program.hir.bodies[&owner].exprs;
    let is_use = |expr: &&hir::Expr| match &expr.kind {
        hir::ExprKind::Path(path) | hir::ExprKind::Struct { path, .. } => starts_with_self(path),
        hir::ExprKind::Call { callee, .. } => {
            matches!(&exprs[*callee].kind, hir::ExprKind::Path(path) if starts_with_self(path))
        }
        _ => false,
    };
    // What a library macro writes has the span of the whole macro call, so its parts cannot be told apart.
    exprs.iter().filter(is_use).map(|expr| expr.span).filter(|span| span.is_written()).collect()
}

impl Syntax {
    pub fn of(program: &Program, body: &Body) -> Syntax {
        let mut syntax = Syntax { uses_of_self: uses_of_self(program, body.owner), ..Syntax::default() };
        for expr in &body.exprs {
            match &expr.kind {
                ExprKind::Assign { .. } | ExprKind::AssignOp { .. } => syntax.assignments.extend([expr.span]),
                ExprKind::Block(block) => {
                    block.statements.iter().for_each(|statement| syntax.note(body, &statement.kind))
                }
                _ => {}
            }
        }
        syntax
    }

    pub fn where_clauses(&self, function: &Function) -> &[Predicate] {
        self.where_clauses.get_or_init(|| {
            mutarium_types::assumptions_with_lifetimes(function.program, function.typed.owner)
        })
    }

    fn note(&mut self, body: &Body, statement: &StatementKind) {
        match *statement {
            StatementKind::Let { pattern, value: None, .. } => self.defer(body, pattern),
            StatementKind::Let { annotation: None, value: Some(value), .. } => {
                if let ExprKind::Closure(def) = body.exprs[value].kind {
                    self.named_closures.insert(def);
                }
            }
            StatementKind::Let { .. } | StatementKind::Expr(_) => {}
        }
    }

    fn defer(&mut self, body: &Body, pattern: PatternId) {
        let kind = &body.patterns[pattern].kind;
        if let PatternKind::Binding { local, .. } = kind {
            self.deferred.insert(*local);
        }
        kind.for_each_child(|child| self.defer(body, child));
    }
}
