//! Writes the error messages for accesses that a borrow forbids.

use crate::function::{Function, Point};
use crate::lifetimes::{blame, is_return, show_lifetime};
use crate::liveness::Holder;
use crate::regions::{Loan, Reach, Regions, Universal, Variable};
use mutarium_ir::mir::{Place, StatementKind};
use mutarium_ir::{Diagnostic, Mutability, TyKind};

#[derive(Clone, Copy)]
pub enum Violation {
    Read,
    Borrow(Mutability),
    Move,
    Assign,
    /// The place goes out of scope.
    End,
    /// A destructor may reach the place through a reference.
    Destructor,
}

pub struct Conflict<'a> {
    pub loan: &'a Loan<'a>,
    pub place: &'a Place,
    pub violation: Violation,
    pub point: Point,
    /// Where the access was begun, which for a two-phase borrow is before `point`.
    pub origin: Point,
}

/// What keeps a borrow alive.
#[derive(Clone, Copy)]
pub enum Keeper {
    Later(Point, Holder),
    Returned(Point),
    Outlives(Point, Universal),
    Unknown,
}

impl Keeper {
    /// The keeper of a borrow that must outlive `universal`, and so the function.
    pub fn escape(function: &Function, regions: &Regions, reach: &Reach, universal: Variable) -> Keeper {
        match blame(function, reach.path_to(universal)) {
            Some(point) if is_return(function, point) && regions.leads_through_result(reach, universal) => {
                Keeper::Returned(point)
            }
            Some(point) => Keeper::Outlives(point, regions.universals[&universal]),
            None => Keeper::Unknown,
        }
    }

    fn explain(self, function: &Function, error: Diagnostic) -> Diagnostic {
        match self {
            Keeper::Later(point, Holder { by_drop: false, .. }) => {
                error.label(function.span(point), "the borrow is used later, here")
            }
            Keeper::Later(point, Holder { local, .. }) => {
                let name = function.name_or(&local.into(), "a temporary");
                error.label(
                    function.span(point),
                    format!("the borrow may be used here, when {name} is dropped"),
                )
            }
            Keeper::Returned(point) => error
                .label(function.whole_span(point), "returning this makes the borrow outlast the function"),
            Keeper::Outlives(point, universal) => {
                let lifetime = show_lifetime(function, universal);
                error.label(
                    function.whole_span(point),
                    format!("this requires the borrow to last for {lifetime}"),
                )
            }
            Keeper::Unknown => error,
        }
    }
}

impl Conflict<'_> {
    pub fn describe(&self, function: &Function, keeper: Keeper) -> Diagnostic {
        let (span, borrowed_at) = (function.whole_span(self.point), function.span(self.loan.point));
        let name = function.name_or(self.place, "this value");
        let (code, message, label) = match self.violation {
            Violation::End => return self.outlived(function, keeper),
            Violation::Borrow(mutability) => {
                return keeper.explain(function, self.second_borrow(function, mutability));
            }
            Violation::Read => {
                ("E0503", format!("cannot use {name} because it was mutably borrowed"), "used here")
            }
            Violation::Move => {
                ("E0505", format!("cannot move out of {name} because it is borrowed"), "moved here")
            }
            Violation::Assign => {
                ("E0506", format!("cannot assign to {name} because it is borrowed"), "assigned here")
            }
            Violation::Destructor => {
                let error = Diagnostic::error(
                    "E0713",
                    borrowed_at,
                    "borrow may still be in use when destructor runs",
                );
                return keeper.explain(function, error.label(span, format!("{name} is dropped here")));
            }
        };
        let error =
            Diagnostic::error(code, span, message).label(borrowed_at, "borrowed here").label(span, label);
        keeper
            .explain(function, error)
            .help("finish with the borrow first, or keep a copy of the value instead of a reference")
    }

    fn second_borrow(&self, function: &Function, second: Mutability) -> Diagnostic {
        let (span, first_span) = (function.whole_span(self.point), function.span(self.loan.point));
        let name = function.name_or(self.place, "this value");
        let adjective = |mutability| if mutability == Mutability::Mutable { "mutable" } else { "immutable" };
        let (old, new) = (adjective(self.loan.mutability), adjective(second));
        // rustc has other error codes for a closure that changes something through a captured `&mut`.
        let is_unique = |point, place, mutability| {
            mutability == Mutability::Mutable
                && function.capture_at(point, place).is_some()
                && function.variable(place).is_some_and(|variable| !variable.is_mutable)
                && function.written(place).steps().any(|(ty, _)| matches!(ty.kind(), TyKind::Ref(..)))
        };
        let (code, message) = match (
            is_unique(self.loan.point, self.loan.place, self.loan.mutability),
            is_unique(self.point, self.place, second),
        ) {
            (true, true) => {
                ("E0524", format!("two closures require unique access to {name} at the same time"))
            }
            (false, true) => {
                ("E0500", format!("closure requires unique access to {name} but it is already borrowed"))
            }
            (true, false) => (
                "E0501",
                format!("cannot borrow {name} as {new} because previous closure requires unique access"),
            ),
            _ if old == new => ("E0499", format!("cannot borrow {name} as mutable more than once at a time")),
            _ => ("E0502", format!("cannot borrow {name} as {new} because it is also borrowed as {old}")),
        };
        let error = Diagnostic::error(code, span, message)
            .help("while a mutable borrow is in use there can be no other; finish with one before starting the next");
        if first_span == span {
            return error.label(span, "still borrowed from the previous iteration of the loop");
        }
        error
            .label(first_span, format!("first borrowed here, as {old}"))
            .label(span, format!("borrowed again here, as {new}"))
    }

    fn outlived(&self, function: &Function, keeper: Keeper) -> Diagnostic {
        let borrowed_at = function.span(self.loan.point);
        let end = if self.point == self.loan.point {
            mutarium_lower::end_of(function.body.span)
        } else {
            function.span(self.point)
        };
        let name = function.name(self.loan.place);
        let capture = function.capture_at(self.loan.point, self.loan.place);
        let leaves = match keeper {
            Keeper::Returned(_) => true,
            Keeper::Outlives(point, _) => {
                matches!(function.statement(point), Some(StatementKind::Call { .. }))
            }
            Keeper::Later(..) | Keeper::Unknown => false,
        };
        let error = match (name, capture, keeper) {
            (Some(name), Some(capture), _) if leaves => {
                let (what, keyword) = match function.makes_async_block(self.loan.point) {
                    true => ("async block", "after `async`, so that the block"),
                    false => ("closure", "before the closure, so that it"),
                };
                let message = format!(
                    "{what} may outlive the current function, but it borrows {name}, which is owned by the current function"
                );
                Diagnostic::error("E0373", borrowed_at, message)
                    .label(capture.span, format!("{name} is borrowed here"))
                    .help(format!("write `move` {keyword} owns what it uses"))
            }
            (name, _, Keeper::Returned(point)) => {
                let span = function.whole_span(point);
                let what = name.map_or("a temporary value".into(), |name| format!("local variable {name}"));
                let how = if span == borrowed_at { "reference to" } else { "value referencing" };
                return Diagnostic::error("E0515", span, format!("cannot return {how} {what}"))
                    .label(borrowed_at, "this borrows what is dropped when the function returns")
                    .help("return an owned value, such as a `String` or a `Vec`, instead of a reference");
            }
            (Some(name), ..) => {
                let span = capture.map_or(borrowed_at, |capture| capture.span);
                Diagnostic::error("E0597", span, format!("{name} does not live long enough"))
                    .label(span, "borrowed here")
                    .label(end, format!("{name} is dropped here while still borrowed"))
                    .help("declare it earlier, so that it outlives the borrow, or move the value instead")
            }
            (None, ..) => {
                let span = function.body.locals[self.loan.place.local].span;
                Diagnostic::error("E0716", span, "temporary value dropped while borrowed")
                    .label(span, "this makes a temporary value")
                    .label(end, "it is dropped here")
                    .help("give it a name with `let`, so that it lives longer")
            }
        };
        keeper.explain(function, error)
    }
}
