//! Traces places and statements back to what the snippet wrote.

use crate::function::{Function, Point, steps_from};
use mutarium_ir::hir::LocalId;
use mutarium_ir::mir::{Place, Projection, StatementKind};
use mutarium_ir::typed::{self, CallOrigin, Capture, CaptureStep, ClosureKind, ExprKind, PatternId};
use mutarium_ir::{Span, Ty, TyKind};

/// A place in terms of the variable that it starts from, even inside a closure that has captured it.
pub struct Written {
    pub variable: Option<LocalId>,
    pub is_captured: bool,
    root: Ty,
    projection: Vec<Projection>,
}

impl Written {
    pub fn steps(&self) -> impl Iterator<Item = (Ty, &Projection)> {
        steps_from(self.root.clone(), &self.projection)
    }

    pub fn is_whole(&self) -> bool {
        self.projection.is_empty()
    }
}

impl<'a> Function<'a> {
    pub fn written(&self, place: &Place) -> Written {
        if let Some(closure) = self.closure
            && place.local.index() == 1
            && let skipped = usize::from(closure.ty.kind != ClosureKind::FnOnce)
            && let Some([Projection::Field { index, .. }, rest @ ..]) = place.projection.get(skipped..)
        {
            let capture = &closure.captures[*index as usize];
            let rest = rest.iter().skip(usize::from(capture.by_ref.is_some())).cloned();
            return Written {
                variable: Some(capture.local),
                is_captured: true,
                root: self.typed.locals[capture.local].ty.clone(),
                projection: mutarium_lower::capture_path(capture).chain(rest).collect(),
            };
        }
        let local = &self.body.locals[place.local];
        Written {
            variable: local.variable,
            is_captured: false,
            root: local.ty.clone(),
            projection: place.projection.clone(),
        }
    }

    /// The place as Rust in backticks, unless it lies in a temporary.
    pub fn name(&self, place: &Place) -> Option<String> {
        let written = self.written(place);
        let mut text = self.typed.locals[written.variable?].name.to_string();
        let mut stars = 0;
        for (ty, step) in written.steps() {
            match (step, ty.kind()) {
                (Projection::Deref, _) => stars += 1,
                (Projection::Field { variant, index, .. }, TyKind::Adt(def, _)) => {
                    let variant = self.program.variant(self.program.adt(*def).variants[*variant as usize]);
                    text = format!("{text}.{}", variant.fields[*index as usize].name);
                }
                (Projection::Field { index, .. }, _) => text = format!("{text}.{index}"),
                (Projection::Index(_), _) => text += "[_]",
                (Projection::ConstantIndex { .. } | Projection::Subslice { .. }, _) => text += "[..]",
            }
            if *step != Projection::Deref {
                stars = 0;
            }
        }
        Some(format!("`{}{text}`", "*".repeat(stars)))
    }

    pub fn name_or(&self, place: &Place, otherwise: &str) -> String {
        self.name(place).unwrap_or_else(|| otherwise.into())
    }

    pub fn variable(&self, place: &Place) -> Option<&'a typed::Local> {
        self.written(place).variable.map(|variable| &self.typed.locals[variable])
    }

    pub fn show(&self, ty: &Ty) -> String {
        self.program.show(self.typed.owner).ty(ty)
    }

    /// The capture that a statement makes of a place, if it makes one.
    pub fn capture_at(&self, point: Point, place: &Place) -> Option<&'a Capture> {
        let (span, written) = (self.span(point), self.written(place));
        let fields =
            |capture: &Capture| capture.path.iter().filter(|(step, _)| *step != CaptureStep::Deref).count();
        let closures = self.typed.closures.values().filter(|closure| closure.span == span);
        closures.flat_map(|closure| &closure.captures).find(|capture| {
            Some(capture.local) == written.variable && fields(capture) <= written.projection.len()
        })
    }

    pub fn makes_async_block(&self, point: Point) -> bool {
        let mut closures = self.typed.closures.iter();
        closures.any(|(&def, closure)| closure.span == self.span(point) && self.program.is_async_block(def))
    }

    /// The span of a statement's whole expression. The statement's own starts at the name of a method that it calls,
    /// and covers all of a block whose value it passes on.
    pub fn whole_span(&self, point: Point) -> Span {
        let span = self.span(point);
        let tail = |expr: &typed::Expr| match &expr.kind {
            ExprKind::Block(block) => block.tail.map(|tail| &self.typed.exprs[tail]),
            _ => None,
        };
        let is_here = |expr: &&typed::Expr| (expr.span.start, expr.span.end) == (span.start, span.end);
        if let Some(value) = self.typed.exprs.iter().filter(is_here).find_map(tail) {
            return std::iter::successors(Some(value), |expr| tail(expr))
                .last()
                .map_or(span, |expr| expr.span);
        }
        let is_this_call = |expr: &&typed::Expr| {
            matches!(expr.kind, ExprKind::Call { origin: CallOrigin::Method { name_span }, .. }
                if name_span.start == span.start && expr.span.end == span.end)
        };
        let is_call = matches!(self.statement(point), Some(StatementKind::Call { .. }));
        self.typed.exprs.iter().filter(|_| is_call).find(is_this_call).map_or(span, |call| call.span)
    }

    /// The matched expression, if the statement binds a variable of a pattern.
    pub fn scrutinee(&self, point: Point) -> Option<Span> {
        let span = self.span(point);
        let binds = |pattern: PatternId| self.binds_at(pattern, span);
        let matched = self.typed.exprs.iter().find_map(|expr| match &expr.kind {
            ExprKind::Match { scrutinee, arms, .. } => {
                arms.iter().any(|arm| binds(arm.pattern)).then_some(*scrutinee)
            }
            ExprKind::Let { pattern, value } => binds(*pattern).then_some(*value),
            ExprKind::Block(block) => block.statements.iter().find_map(|statement| match statement.kind {
                typed::StatementKind::Let { pattern, value, .. } if binds(pattern) => value,
                _ => None,
            }),
            _ => None,
        });
        matched.map(|expr| self.typed.exprs[expr].span)
    }

    fn binds_at(&self, pattern: PatternId, span: Span) -> bool {
        let pattern = &self.typed.patterns[pattern];
        let mut found = pattern.span == span && matches!(pattern.kind, typed::PatternKind::Binding { .. });
        pattern.kind.for_each_child(|child| found = found || self.binds_at(child, span));
        found
    }
}
