//! Blocks, statements, branches, loops and jumps.

use super::coerce::Branches;
use super::{Expect, Inference};
use mutarium_ir::hir::{self, LabelId, LoopSource, MatchSource};
use mutarium_ir::typed::{Arm, Block, ExprId, ExprKind, Statement, StatementKind};
use mutarium_ir::{DefKind, Diagnostic, Mutability, Region, Span, Ty, TyKind};

pub struct Breakable {
    ty: Ty,
    is_broken: bool,
}

impl Inference<'_> {
    fn target_or_fresh(&mut self, expect: Expect) -> Ty {
        expect.target().cloned().unwrap_or_else(|| self.solver.fresh())
    }

    pub(super) fn check_block(&mut self, block: &hir::Block, span: Span, expect: Expect) -> ExprId {
        let target = match block.label {
            Some(label) => {
                let ty = self.target_or_fresh(expect);
                self.breakables.insert(label, Breakable { ty: ty.clone(), is_broken: false });
                Some(ty)
            }
            None => expect.target().cloned(),
        };
        let statements = block.statements.iter().map(|statement| self.check_statement(statement)).collect();
        let tail = block.tail.map(|tail| match &target {
            Some(target) => self.check_coerced(tail, target),
            None => self.check(tail, expect),
        });
        let mut ty = match tail {
            Some(tail) => self.ty(tail),
            None if self.diverges => Ty::never(),
            None => Ty::unit(),
        };
        if let Some(breakable) = block
            .label
            .and_then(|label| self.breakables.remove(&label))
            .filter(|breakable| breakable.is_broken)
        {
            if tail.is_none() && !self.diverges {
                self.require_same(&breakable.ty, &ty, span);
            }
            (ty, self.diverges) = (breakable.ty, false);
        }
        let checked = self.add(ExprKind::Block(Block { label: block.label, statements, tail }), ty, span);
        self.unsafe_blocks.extend(block.is_unsafe.then_some(checked));
        checked
    }

    fn check_statement(&mut self, statement: &hir::Statement) -> Statement {
        let kind = match &statement.kind {
            hir::StatementKind::Expr { expr, has_semicolon: true } => {
                StatementKind::Expr(self.check(*expr, Expect::Nothing))
            }
            hir::StatementKind::Expr { expr, has_semicolon: false } => {
                StatementKind::Expr(self.check_coerced(*expr, &Ty::unit()))
            }
            hir::StatementKind::Let { pattern, ty, value, otherwise } => {
                let annotation = ty.as_ref().map(|written| self.converter().ty(written));
                let declared = annotation.as_ref().map(|ty| self.instantiate(ty, &[], statement.span));
                let (value, ty) = self.check_initialiser(*pattern, *value, declared);
                let pattern = self.check_pattern(*pattern, &ty);
                let diverged = self.diverges;
                let otherwise = otherwise.map(|block| self.check_coerced(block, &Ty::never()));
                self.diverges = diverged;
                StatementKind::Let {
                    pattern,
                    annotation: annotation.filter(names_a_lifetime),
                    value,
                    otherwise,
                }
            }
        };
        Statement { kind, span: statement.span }
    }

    fn check_initialiser(
        &mut self,
        pattern: hir::PatternId,
        value: Option<hir::ExprId>,
        declared: Option<Ty>,
    ) -> (Option<ExprId>, Ty) {
        let (value, declared) = match (value, declared) {
            (None, declared) => return (None, declared.unwrap_or_else(|| self.solver.fresh())),
            (Some(value), None) => (self.check_scrutinee(value, [pattern]), None),
            (Some(value), Some(declared)) if self.written_ref(pattern).is_none() => {
                (self.check_coerced(value, &declared), Some(declared))
            }
            // A coercion would make the `ref` borrow a copy.
            (Some(value), Some(declared)) => {
                let value = self.check_scrutinee(value, [pattern]);
                self.require_same(&declared, &self.ty(value), self.exprs[value].span);
                (value, Some(declared))
            }
        };
        (Some(value), declared.unwrap_or_else(|| self.ty(value)))
    }

    /// Checks the place or value that patterns are matched against.
    pub(super) fn check_scrutinee(
        &mut self,
        id: hir::ExprId,
        patterns: impl IntoIterator<Item = hir::PatternId>,
    ) -> ExprId {
        let scrutinee = self.check(id, Expect::Nothing);
        if patterns.into_iter().any(|pattern| self.written_ref(pattern) == Some(Mutability::Mutable)) {
            self.make_mutable(scrutinee);
        }
        if self.ty(scrutinee).is_never() {
            let anything = self.solver.fresh();
            return self.coerce(scrutinee, &anything);
        }
        scrutinee
    }

    /// One branch must not decide an unknown type for the others, as each may need a coercion.
    fn expect_of_branches<'t>(&mut self, expect: Expect<'t>) -> Expect<'t> {
        match expect {
            Expect::Type(ty) if !self.is_still_unknown(ty) => expect,
            Expect::Unsized(_) => expect,
            Expect::Type(_) | Expect::Nothing | Expect::Cast(_) => Expect::Nothing,
        }
    }

    pub(super) fn check_if(
        &mut self,
        condition: hir::ExprId,
        then: hir::ExprId,
        otherwise: Option<hir::ExprId>,
        span: Span,
        expect: Expect,
    ) -> ExprId {
        let condition = self.check_coerced(condition, &Ty::bool());
        let condition_diverges = std::mem::take(&mut self.diverges);
        let expect = self.expect_of_branches(expect);
        let mut branches =
            Branches::new(self.target_or_fresh(expect), "`if` and `else` have incompatible types");
        let then = self.check(then, expect);
        let then_diverges = std::mem::take(&mut self.diverges);
        self.join(&mut branches, then);
        if let Some(otherwise) = otherwise {
            let otherwise = self.check(otherwise, expect);
            self.join(&mut branches, otherwise);
        } else if !self.solver.unify(&branches.ty, &Ty::unit()) {
            let missing = Diagnostic::error("E0317", span, "`if` may be missing an `else` clause")
                .label(span, format!("expected `{}`, found `()`", self.show(&branches.ty)))
                .help("an `if` without `else` is `()`: add an `else` block that gives a value");
            branches.ty = self.report(missing);
        }
        self.diverges = condition_diverges || then_diverges && self.diverges;
        self.add(
            ExprKind::If { condition, then: branches.exprs[0], otherwise: branches.exprs.get(1).copied() },
            branches.ty,
            span,
        )
    }

    pub(super) fn check_match(
        &mut self,
        scrutinee: hir::ExprId,
        written: &[hir::Arm],
        source: MatchSource,
        span: Span,
        expect: Expect,
    ) -> ExprId {
        let scrutinee = self.check_scrutinee(scrutinee, written.iter().map(|arm| arm.pattern));
        let scrutinee_diverges = self.diverges;
        let scrutinee_ty = self.ty(scrutinee);
        let patterns: Vec<_> =
            written.iter().map(|arm| self.check_pattern(arm.pattern, &scrutinee_ty)).collect();
        let expect = self.expect_of_branches(expect);
        let ty = if written.is_empty() { Ty::never() } else { self.target_or_fresh(expect) };
        let mut branches = Branches::new(ty, "`match` arms have incompatible types");
        let (mut guards, mut all_diverge) = (Vec::new(), true);
        for arm in written {
            guards.push(arm.guard.map(|guard| self.check_coerced(guard, &Ty::bool())));
            self.diverges = false;
            let body = self.check(arm.body, expect);
            all_diverge &= self.diverges;
            self.join(&mut branches, body);
        }
        self.diverges = scrutinee_diverges || all_diverge;
        let arm = |index: usize| Arm {
            pattern: patterns[index],
            guard: guards[index],
            body: branches.exprs[index],
            span: written[index].span,
        };
        let arms = (0..written.len()).map(arm).collect();
        self.add(ExprKind::Match { scrutinee, arms, source }, branches.ty, span)
    }

    pub(super) fn check_loop(
        &mut self,
        label: LabelId,
        body: hir::ExprId,
        source: LoopSource,
        span: Span,
        expect: Expect,
    ) -> ExprId {
        let ty = match source {
            LoopSource::Loop => self.target_or_fresh(expect),
            LoopSource::While | LoopSource::For => Ty::unit(),
        };
        self.breakables.insert(label, Breakable { ty, is_broken: false });
        let body = self.check_coerced(body, &Ty::unit());
        self.diverges = false;
        let ty = self
            .breakables
            .remove(&label)
            .filter(|breakable| breakable.is_broken)
            .map_or_else(Ty::never, |breakable| breakable.ty);
        self.add(ExprKind::Loop { label, body, source }, ty, span)
    }

    pub(super) fn check_break(&mut self, target: LabelId, value: Option<hir::ExprId>, span: Span) -> ExprId {
        let Some(breakable) = self.breakables.get_mut(&target) else {
            return self.check_in_vain(value, span);
        };
        breakable.is_broken = true;
        let ty = breakable.ty.clone();
        let value = value.map(|value| self.check_coerced(value, &ty));
        if value.is_none() {
            self.require_same(&ty, &Ty::unit(), span);
        }
        self.add(ExprKind::Break { target, value }, Ty::never(), span)
    }

    pub(super) fn check_return(&mut self, value: Option<hir::ExprId>, span: Span) -> ExprId {
        if self.current_closure.is_none()
            && !matches!(self.program.def(self.owner).kind, DefKind::Function(_))
        {
            self.report(Diagnostic::error("E0572", span, "return statement outside of function body"));
            return self.check_in_vain(value, span);
        }
        let ty = self.return_ty.clone();
        let value = value.map(|value| self.check_coerced(value, &ty));
        if value.is_none() && !self.solver.unify(&ty, &Ty::unit()) {
            let bare =
                Diagnostic::error("E0069", span, "`return;` in a function whose return type is not `()`");
            self.report(bare.help(format!("give it a value of type `{}`", self.show(&ty))));
        }
        self.add(ExprKind::Return(value), Ty::never(), span)
    }
}

fn names_a_lifetime(ty: &Ty) -> bool {
    ty.any(&mut |part| matches!(part.kind(), TyKind::Ref(region, ..) | TyKind::Lifetime(region) if *region != Region::Erased))
}
