//! Reports the use of a value that has been moved or was never set, and moves out of places that must stay whole.

use crate::function::{Direction, Function, Point, Step, may_overlap};
use index_vec::IndexVec;
use mutarium_ir::mir::{Local, LocalDecl, Place, Projection, StatementKind};
use mutarium_ir::signature::TraitRef;
use mutarium_ir::typed::ClosureKind;
use mutarium_ir::{Diagnostic, Lang, Mutability, Ty, TyKind};

use mutarium_lower::moves::{Found, Initialised, MovePaths, is_box};
use mutarium_lower::visit::{self, Access};
use rustc_hash::FxHashMap;

/// After this many errors of one kind in a function, no more are looked for.
const ENOUGH: usize = 20;

/// Returns the points that use what was never set.
pub fn check(function: &Function) -> Vec<Point> {
    let body = function.body;
    let is_deferred = |local: &LocalDecl| {
        local.variable.is_some_and(|variable| function.syntax.deferred.contains(&variable))
    };
    let mut may_lack: IndexVec<Local, bool> = body.locals.iter().map(is_deferred).collect();
    for (_, statement) in function.statements() {
        visit::places(statement, |place, access| {
            // A temporary is moved as a whole only by its one use.
            let is_named = body.locals[place.local].variable.is_some() || !place.projection.is_empty();
            may_lack[place.local] |= access == Access::Move && is_named;
        });
    }
    if !may_lack.raw.contains(&true) {
        return Vec::new();
    }
    let paths = MovePaths::new(function.program, body, &may_lack.raw, &|_| true);
    let mut states = Initialised::at_blocks(&paths, body, false);
    let mut reported: FxHashMap<_, (&Place, Diagnostic)> = FxHashMap::default();
    let (mut errors, mut unset) = (0, Vec::new());
    for (point, statement) in function.statements() {
        let Some(state) = &mut states[function.block(point)] else { continue };
        visit::places(statement, |place, access| {
            if errors < ENOUGH && lacks_value(&paths, state, place, access) {
                errors += 1;
                let moved = last_move(function, point, place);
                unset.extend(moved.is_none().then_some(point));
                // Each move gets one error. As in rustc, a later use of another part of the value replaces the
                // earlier error.
                let cause = (place.local, moved.map(|(point, _)| point));
                let is_covered = |(earlier, _): &(&Place, _)| {
                    moved.is_none() || earlier.projection.starts_with(&place.projection)
                };
                if !reported.get(&cause).is_some_and(is_covered) {
                    let error = match moved {
                        Some(moved) => use_after_move(function, point, place, access, moved),
                        None => use_before_set(function, point, place, access),
                    };
                    reported.insert(cause, (place, error));
                }
            }
            if access == Access::Move
                && let Some(error) = forbidden_move(function, point, place)
            {
                function.program.report(error);
            }
        });
        state.apply(&paths, statement);
    }
    reported.into_values().for_each(|(_, error)| function.program.report(error));
    unset
}

fn lacks_value(paths: &MovePaths, state: &Initialised, place: &Place, access: Access) -> bool {
    if paths.root(place.local).is_none() || access == Access::Drop {
        return false;
    }
    if access == Access::Write {
        // A part of a value can be assigned only while the value around it is initialised.
        let Some((_, around)) = place.projection.split_last() else { return false };
        return match paths.find(&Place { local: place.local, projection: around.to_vec() }) {
            Found::Exact(found) => found.iter().any(|&path| state.may_be_empty(path)),
            Found::Within(path) => state.may_be_empty(path),
            Found::Untracked => false,
        };
    }
    let mut lacks = matches!(paths.find(place), Found::Within(path) if state.may_be_empty(path));
    paths.for_each_part_of(place, &mut |path| lacks |= state.may_be_empty(path));
    lacks
}

fn last_move<'a>(function: &Function<'a>, from: Point, used: &Place) -> Option<(Point, &'a Place)> {
    function.search(from, Direction::Backward, |point, statement| {
        let mut step = match statement {
            StatementKind::StorageDead(local) if *local == used.local => Step::Stop,
            _ => Step::Continue,
        };
        visit::places(statement, |place, access| match access {
            Access::Move if may_overlap(place, used) => step = Step::Found((point, place)),
            Access::Write if may_overlap(place, used) && place.projection.len() <= used.projection.len() => {
                step = Step::Stop
            }
            _ => {}
        });
        step
    })
}

fn use_after_move(
    function: &Function,
    point: Point,
    place: &Place,
    access: Access,
    (at, moved): (Point, &Place),
) -> Diagnostic {
    let (noun, verb) = match access {
        Access::Borrow(_) => ("borrow", "borrowed"),
        Access::Write => ("assignment to part", "assigned"),
        Access::Copy | Access::Move | Access::Inspect | Access::Drop => ("use", "used"),
    };
    let is_partial = moved.projection.len() > place.projection.len();
    let partially = if is_partial { "partially " } else { "" };
    let name = function.name_or(if is_partial { place } else { moved }, "a value");
    let how = match function.capture_at(at, moved) {
        Some(_) => "into the closure here",
        None if at >= point && function.span(at).end > function.span(point).start => {
            "here, in the previous iteration of the loop"
        }
        None => "here",
    };
    let (span, ty) = (function.span(point), function.body.place_ty(moved));
    let mut error = Diagnostic::error("E0382", span, format!("{noun} of {partially}moved value: {name}"))
        .label(function.span(at), format!("value {partially}moved {how}"));
    if span != function.span(at) {
        error = error.label(span, format!("value {verb} here after the move"));
    }
    let shown = function.show(&ty);
    error.help(format!("`{shown}` is not `Copy`, so it has one owner at a time; {}", way_out(function, &ty)))
}

fn way_out(function: &Function, ty: &Ty) -> &'static str {
    if function.oracle.holds(&TraitRef::new(function.program.lang(Lang::Clone), [ty.clone()])) {
        "borrow it with `&`, or make a copy with `.clone()`"
    } else {
        "borrow it with `&` instead of moving it"
    }
}

fn use_before_set(function: &Function, point: Point, place: &Place, access: Access) -> Diagnostic {
    let whole = Place::from(place.local);
    let name = function.name_or(&whole, "a value");
    let is_ever_set = function.search(point, Direction::Backward, |_, statement| match statement {
        StatementKind::Assign(target, _) if *target == whole => Step::Found(()),
        _ => Step::Continue,
    });
    let state = if is_ever_set.is_some() { "is possibly-uninitialized" } else { "isn't initialized" };
    let verb = if access == Access::Write { "partially assigned" } else { "used" };
    let span = function.span(point);
    Diagnostic::error("E0381", span, format!("{verb} binding {name} {state}"))
        .label(span, format!("{name} {verb} here but it {state}"))
        .label(function.body.locals[place.local].span, "declared here without a value")
        .help("give it a value on every path that leads here")
}

fn forbidden_move(function: &Function, point: Point, place: &Place) -> Option<Diagnostic> {
    let (holder, step) = function.steps(place).find(|(ty, step)| match (ty.kind(), step) {
        (TyKind::Ref(..) | TyKind::Ptr(..) | TyKind::Slice(_), _) | (_, Projection::Index(_)) => true,
        (TyKind::Adt(..), _) => !is_box(function.program, ty) && function.oracle.drop_method(ty).is_some(),
        _ => false,
    })?;
    let subject = function.name_or(place, "a value");
    let shown = function.show(&holder);
    let is_captured = function.written(place).is_captured
        && matches!(holder.kind().children().next().map(Ty::kind), Some(TyKind::Closure(..)));
    let indexed = function.steps(place).find(|(ty, _)| matches!(ty.kind(), TyKind::Slice(_)));
    let (code, message) = match (holder.kind(), step, indexed) {
        _ if is_captured => {
            let kind = if function.closure?.ty.kind == ClosureKind::Fn { "Fn" } else { "FnMut" };
            ("E0507", format!("cannot move out of {subject}, a captured variable in an `{kind}` closure"))
        }
        (.., Some((slice, _))) => {
            ("E0508", format!("cannot move out of type `{}`, a non-copy slice", function.show(&slice)))
        }
        (TyKind::Array(..), ..) => ("E0508", format!("cannot move out of type `{shown}`, a non-copy array")),
        (TyKind::Adt(..), ..) => {
            ("E0509", format!("cannot move out of type `{shown}`, which implements the `Drop` trait"))
        }
        (TyKind::Ref(_, Mutability::Mutable, _), ..) => {
            ("E0507", format!("cannot move out of {subject} which is behind a mutable reference"))
        }
        _ => ("E0507", format!("cannot move out of {subject} which is behind a shared reference")),
    };
    let ty = function.body.place_ty(place);
    let span = function.span(point);
    Some(
        Diagnostic::error(code, function.scrutinee(point).unwrap_or(span), message)
            .label(span, format!("moved here, because `{}` is not `Copy`", function.show(&ty)))
            .help(way_out(function, &ty)),
    )
}
