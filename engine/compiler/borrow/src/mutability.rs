//! Reports assignments and mutable borrows of places that may not change.

use crate::function::{Direction, Function, Point, Step};
use mutarium_ir::mir::{Constant, Operand, Place, Projection, Rvalue, StatementKind};
use mutarium_ir::typed::ClosureKind;
use mutarium_ir::{Diagnostic, Lang, Mutability, TyKind};

/// Why a place may not change.
enum Obstacle {
    NotDeclaredMutable,
    SharedReference,
    FnClosure,
}

pub fn check(function: &Function, unset: &[Point]) {
    for (point, statement) in function.statements().filter(|(point, _)| !unset.contains(point)) {
        let StatementKind::Assign(target, rvalue) = statement else { continue };
        if let Rvalue::Borrow { mutability: Mutability::Mutable, place, .. } | Rvalue::RawBorrow(Mutability::Mutable, place) = rvalue
            && let Some(obstacle) = obstacle(function, place)
            // The use inside the closure is the one to blame, unless only the closure around it is in the way.
            && (matches!(obstacle, Obstacle::FnClosure) || function.capture_at(point, place).is_none())
        {
            report(function, point, place, obstacle, true);
        }
        if !target.projection.is_empty() {
            obstacle(function, target)
                .into_iter()
                .for_each(|obstacle| report(function, point, target, obstacle, false));
        } else if function.body.locals[target.local]
            .variable
            .is_some_and(|id| !function.typed.locals[id].is_mutable)
            && function.syntax.assignments.contains(&function.span(point))
        {
            check_first_assignment(function, point, target);
        }
    }
}

fn obstacle(function: &Function, place: &Place) -> Option<Obstacle> {
    let written = function.written(place);
    let is_declared_mutable =
        written.variable.is_none_or(|variable| function.typed.locals[variable].is_mutable);
    let mut obstacle = (!is_declared_mutable).then_some(Obstacle::NotDeclaredMutable);
    for (ty, _) in written.steps().filter(|(_, step)| **step == Projection::Deref) {
        obstacle = match (ty.kind(), obstacle) {
            (TyKind::Ref(_, Mutability::Shared, _) | TyKind::Ptr(Mutability::Shared, _), _) => {
                Some(Obstacle::SharedReference)
            }
            (TyKind::Ptr(..), _) | (TyKind::Ref(..), Some(Obstacle::NotDeclaredMutable)) => None,
            (_, obstacle) => obstacle,
        };
    }
    let is_through_pointer = written.steps().any(|(ty, _)| matches!(ty.kind(), TyKind::Ptr(..)));
    let is_shared = written.is_captured
        && !is_through_pointer
        && function.closure.is_some_and(|closure| closure.ty.kind == ClosureKind::Fn);
    obstacle.or(is_shared.then_some(Obstacle::FnClosure))
}

fn report(function: &Function, point: Point, place: &Place, obstacle: Obstacle, is_borrow: bool) {
    let span = function.span(point);
    let subject = function.name_or(place, "this value");
    let error = |reason: &str| match is_borrow {
        true => Diagnostic::error("E0596", span, format!("cannot borrow {subject} as mutable, as {reason}"))
            .label(span, "cannot borrow as mutable"),
        false => Diagnostic::error("E0594", span, format!("cannot assign to {subject}, as {reason}"))
            .label(span, "cannot assign"),
    };
    function.program.report(match (obstacle, function.variable(place)) {
        (Obstacle::NotDeclaredMutable, Some(variable)) => {
            let name = &variable.name;
            let which = if function.written(place).is_whole() { "it".into() } else { format!("`{name}`") };
            error(&format!("{which} is not declared as mutable"))
                .label(variable.span, "declared here")
                .help(format!("declare it as `mut {name}`"))
                .fix(mutarium_ir::Fix::AddMut(variable.span))
        }
        (Obstacle::FnClosure, _) => error("it is a captured variable in a `Fn` closure")
            .help("accept an `FnMut` where this closure goes, or keep the value in a `Cell` or `RefCell`"),
        (_, Some(variable)) => error("it is behind a `&` reference")
            .label(variable.span, format!("`{}` has type `{}`", variable.name, function.show(&variable.ty)))
            .help("only a `&mut` reference allows changes"),
        (_, None) => error(&temporary_origin(function, point, place)),
    });
}

/// Explains why the reference in a temporary is a shared one.
fn temporary_origin(function: &Function, point: Point, place: &Place) -> String {
    let program = function.program;
    let origin = function.search(point, Direction::Backward, |_, statement| match statement {
        StatementKind::Assign(target, Rvalue::Use(Operand::Constant(Constant::Static(def), _)))
            if target.local == place.local =>
        {
            Step::Found(format!("`{}` is an immutable static item", program.def(*def).name))
        }
        StatementKind::Call { callee, result, .. } if result.local == place.local => {
            let callee = function.body.operand_ty(callee);
            let TyKind::FnDef(def, args) = callee.kind() else { return Step::Stop };
            let pairs = [(Lang::Deref, "DerefMut"), (Lang::Index, "IndexMut")];
            pairs.into_iter().find(|&(shared, _)| program.parent(*def) == program.lang(shared)).map_or(
                Step::Stop,
                |(_, lacked)| {
                    Step::Found(format!("`{}` does not implement `{lacked}`", function.show(&args[0])))
                },
            )
        }
        _ => Step::Continue,
    });
    origin.unwrap_or_else(|| "it is behind a `&` reference".into())
}

fn check_first_assignment(function: &Function, point: Point, target: &Place) {
    let local = &function.body.locals[target.local];
    let is_argument = target.local.raw() <= function.body.argument_count;
    let earlier = function.search(point, Direction::Backward, |earlier, statement| match statement {
        StatementKind::Assign(place, _) | StatementKind::Call { result: place, .. } if place == target => {
            Step::Found(earlier)
        }
        StatementKind::StorageDead(ended) if *ended == target.local => Step::Stop,
        _ => Step::Continue,
    });
    let Some(variable) = function.variable(target).filter(|_| is_argument || earlier.is_some()) else {
        return;
    };
    let (name, span) = (&variable.name, function.span(point));
    let message = match is_argument {
        true => format!("cannot assign to immutable argument `{name}`"),
        false => format!("cannot assign twice to immutable variable `{name}`"),
    };
    function.program.report(
        Diagnostic::error("E0384", span, message)
            .label(span, "cannot assign again")
            .label(local.span, "declared here without `mut`")
            .help(format!("declare it as `mut {name}`"))
            .fix(mutarium_ir::Fix::AddMut(local.span)),
    );
}
