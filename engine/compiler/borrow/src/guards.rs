//! Reports a guard that changes the value being matched, which would undo the tests made so far.

use mutarium_ir::hir::LocalId;
use mutarium_ir::typed::{Body, CaptureStep, ExprId, ExprKind, PatternId, PatternKind};
use mutarium_ir::{Diagnostic, Mutability, Program};

pub fn check(program: &Program, body: &Body) {
    for expr in &body.exprs {
        let ExprKind::Match { scrutinee, arms, .. } = &expr.kind else { continue };
        let mut pending: Vec<ExprId> = arms.iter().filter_map(|arm| arm.guard).collect();
        if pending.is_empty() || !arms.iter().any(|arm| has_test(program, body, arm.pattern)) {
            continue;
        }
        let Some((variable, matched)) = path(body, *scrutinee) else { continue };
        while let Some(id) = pending.pop() {
            let inner = &body.exprs[id];
            inner.kind.for_each_child(|child| pending.push(child));
            let (verb, place) = match inner.kind {
                ExprKind::Assign { place, .. } | ExprKind::AssignOp { place, .. } => ("assign to", place),
                ExprKind::Borrow { mutability: Mutability::Mutable, place, .. } => ("mutably borrow", place),
                _ => continue,
            };
            if path(body, place)
                .is_some_and(|(other, changed)| other == variable && matched.starts_with(&changed))
            {
                let message = format!("cannot {verb} `{}` in match guard", body.locals[variable].name);
                let matched = body.exprs[*scrutinee].span;
                program.report(
                    Diagnostic::error("E0510", inner.span, message)
                        .label(matched, "this must not change while it is matched"),
                );
            }
        }
    }
}

fn path(body: &Body, expr: ExprId) -> Option<(LocalId, Vec<CaptureStep>)> {
    let (base, step) = match body.exprs[expr].kind {
        ExprKind::Local(variable) => return Some((variable, Vec::new())),
        ExprKind::Field(base, index) => (base, CaptureStep::Field(index)),
        ExprKind::Deref(base) => (base, CaptureStep::Deref),
        _ => return None,
    };
    let (variable, mut steps) = path(body, base)?;
    steps.push(step);
    Some((variable, steps))
}

fn has_test(program: &Program, body: &Body, pattern: PatternId) -> bool {
    let kind = &body.patterns[pattern].kind;
    let mut found = match kind {
        PatternKind::Variant { variant, .. } => program.adt(program.parent(*variant)).variants.len() > 1,
        _ => matches!(kind, PatternKind::Constant(_) | PatternKind::Range { .. }),
    };
    kind.for_each_child(|child| found = found || has_test(program, body, child));
    found
}
