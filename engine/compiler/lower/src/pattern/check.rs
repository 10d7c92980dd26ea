//! Reports a `match` that leaves a case out, and a binding whose pattern may fail.

use super::missing::{TooComplex, missing_cases};
use super::{Pattern, Reader};
use mutarium_ir::def::Shape;
use mutarium_ir::hir::MatchSource;
use mutarium_ir::typed::{self, Arm, Body, ExprId, ExprKind, PatternId, PatternKind, StatementKind};
use mutarium_ir::{DefId, Diagnostic, Program, Span, Ty, TyKind};
use mutarium_types::Oracle;

pub fn check_patterns(program: &Program, body: &Body) {
    let reader = Reader { program, oracle: &Oracle::within(program, body.owner), body };
    body.params.iter().for_each(|&param| reader.check_binding(param, None, "function argument"));
    body.patterns.iter().for_each(|pattern| reader.check_name(pattern));
    let mut pending = vec![body.value];
    while let Some(id) = pending.pop() {
        let kind = &body.exprs[id].kind;
        kind.for_each_child(|child| pending.push(child));
        match kind {
            ExprKind::Match { scrutinee, arms, source } => reader.check_match(*scrutinee, arms, *source),
            ExprKind::Let { pattern, .. } => drop(reader.read(*pattern)),
            ExprKind::Closure(def) => {
                let closure = &body.closures[def];
                closure
                    .params
                    .iter()
                    .for_each(|&param| reader.check_binding(param, None, "closure argument"));
                pending.push(closure.body);
            }
            ExprKind::Block(block) => {
                for statement in &block.statements {
                    match statement.kind {
                        StatementKind::Let { pattern, otherwise: Some(_), .. } => drop(reader.read(pattern)),
                        StatementKind::Let { pattern, value, .. } => {
                            reader.check_binding(pattern, value, LET)
                        }
                        StatementKind::Expr(_) => {}
                    }
                }
            }
            _ => {}
        }
    }
}

/// Whether the patterns together match every value of the type.
pub fn is_exhaustive(program: &Program, body: &Body, scrutinee_ty: &Ty, patterns: &[PatternId]) -> bool {
    let reader = Reader { program, oracle: &Oracle::within(program, body.owner), body };
    let patterns: Vec<Pattern> = patterns.iter().map(|&pattern| reader.read(pattern)).collect();
    missing_cases(reader, scrutinee_ty, false, &patterns).is_ok_and(|cases| cases.is_empty())
}

const LET: &str = "local binding";

impl Reader<'_> {
    /// A variant that is not in scope reads as a new variable, which matches everything.
    fn check_name(self, pattern: &typed::Pattern) {
        let PatternKind::Binding { local, subpattern: None, .. } = pattern.kind else { return };
        let (program, local) = (self.program, &self.body.locals[local]);
        let mut ty = &pattern.ty;
        while let TyKind::Ref(_, _, target) = ty.kind() {
            ty = target;
        }
        let TyKind::Adt(def, _) = *ty.kind() else { return };
        let is_namesake = |&variant: &DefId| {
            program.def(variant).name == local.name && program.variant(variant).shape == Shape::Unit
        };
        if !local.is_mutable
            && !program.is_trusted(self.body.owner)
            && program.adt(def).is_enum
            && program.adt(def).variants.iter().any(is_namesake)
            && !program.hir.allows("bindings_with_variant_name", pattern.span)
        {
            let (name, owner) = (&local.name, &program.def(def).name);
            let message = format!(
                "pattern binding `{name}` is named the same as one of the variants of the type `{owner}`"
            );
            program.report(
                Diagnostic::error("E0170", pattern.span, message)
                    .label(pattern.span, "this is a new variable, which matches every value")
                    .help(format!("write `{owner}::{name}` to match the variant")),
            );
        }
    }

    fn check_match(self, scrutinee: ExprId, arms: &[Arm], source: MatchSource) {
        match source {
            MatchSource::Match => {}
            MatchSource::For | MatchSource::Try | MatchSource::FormatArgs => return,
            MatchSource::ForNext => {
                for arm in arms {
                    let item = |item| self.check_binding(item, None, "`for` loop binding");
                    self.body.patterns[arm.pattern].kind.for_each_child(item);
                }
                return;
            }
        }
        let read = arms.iter().map(|arm| (self.read(arm.pattern), arm.guard));
        let unguarded: Vec<Pattern> =
            read.filter(|(_, guard)| guard.is_none()).map(|(pattern, _)| pattern).collect();
        let matched = &self.body.exprs[scrutinee];
        let Some(cases) = self.uncovered(&matched.ty, Some(scrutinee), &unguarded, matched.span) else {
            return;
        };
        let help = if unguarded.len() < arms.len() {
            "an arm with a guard does not count; add an arm for what is missing, or a last arm `_ => …`"
        } else {
            "add an arm for what is missing, or a last arm `_ => …`"
        };
        let shown = self.program.show(self.body.owner).ty(&matched.ty);
        self.program.report(
            Diagnostic::error("E0004", matched.span, format!("non-exhaustive patterns: {cases} not covered"))
                .label(matched.span, format!("this has type `{shown}`"))
                .help(help),
        );
    }

    fn check_binding(self, id: PatternId, value: Option<ExprId>, position: &str) {
        let pattern = &self.body.patterns[id];
        if matches!(pattern.kind, PatternKind::Wild | PatternKind::Binding { subpattern: None, .. }) {
            return;
        }
        let Some(cases) = self.uncovered(&pattern.ty, value, &[self.read(id)], pattern.span) else { return };
        let help = match position {
            LET => "say what happens otherwise, with `let … else { … };` or `if let`",
            _ => "bind the whole value to a name, then `match` on it",
        };
        self.program.report(
            Diagnostic::error("E0005", pattern.span, format!("refutable pattern in {position}"))
                .label(pattern.span, format!("{cases} not covered"))
                .help(help),
        );
    }

    /// The missing cases as a phrase, if there are any.
    fn uncovered(self, ty: &Ty, value: Option<ExprId>, patterns: &[Pattern], span: Span) -> Option<String> {
        let is_by_value = value.is_none_or(|value| self.is_by_value(value));
        let cases = missing_cases(self, ty, is_by_value, patterns).unwrap_or_else(|TooComplex| {
            self.program.report(Diagnostic::unsupported(span, "these patterns are too complex to check"));
            Vec::new()
        });
        let quoted: Vec<String> = cases.iter().map(|case| format!("`{case}`")).collect();
        Some(match quoted.as_slice() {
            [] => return None,
            [only] => only.clone(),
            [first @ .., last] if first.len() < 3 => format!("{} and {last}", first.join(", ")),
            _ => format!("{} and more", quoted[..3].join(", ")),
        })
    }

    fn is_by_value(self, expr: ExprId) -> bool {
        match self.body.exprs[expr].kind {
            ExprKind::Deref(_) => false,
            ExprKind::Field(base, _) | ExprKind::Index { base, .. } => self.is_by_value(base),
            _ => true,
        }
    }
}
