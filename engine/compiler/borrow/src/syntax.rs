//! What the checks need to know about the written code, where MIR does not keep it.

use mutarium_ir::hir::LocalId;
use mutarium_ir::typed::{Body, ExprKind, PatternId, PatternKind, StatementKind};
use mutarium_ir::{DefId, Span};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Syntax {
    /// Each `x = …` and `x += …`, as opposed to the bindings of variables.
    pub assignments: FxHashSet<Span>,
    /// The variables that are declared without a value.
    pub deferred: FxHashSet<LocalId>,
    /// The closures in a `let` without a type, whose signatures no bound decides.
    pub named_closures: FxHashSet<DefId>,
}

impl Syntax {
    pub fn of(body: &Body) -> Syntax {
        let mut syntax = Syntax::default();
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
