//! Warns of a changing static that several tests reach.
//!
//! In mutarium each test runs alone and finds the static fresh, while under `cargo test` the tests would see each
//! other's changes.

use mutarium_ir::typed::ExprKind;
use mutarium_ir::{DefId, DefKind, Diagnostic, Program, Ty, TyKind};
use mutarium_types::{Instance, Oracle};
use rustc_hash::{FxHashMap, FxHashSet};

/// The library's types through which a static can change more than once.
const CHANGING: [&str; 3] = ["Atomic", "Mutex", "RwLock"];

pub fn warn_if_shared(program: &Program) {
    let is_changing_static = |&def: &DefId| {
        matches!(program.def(def).kind, DefKind::Static { is_mutable }
            if is_mutable || can_change(program, &program.signature(def).ty(), &mut FxHashSet::default()))
    };
    let statics: Vec<DefId> = program.source_defs().filter(is_changing_static).collect();
    if statics.is_empty() {
        return;
    }
    let users = users(program);
    for def in statics {
        let (mut reached, mut pending) = (FxHashSet::default(), vec![def]);
        while let Some(used) = pending.pop() {
            pending.extend(users.get(&used).into_iter().flatten().filter(|&&user| reached.insert(user)));
        }
        let tests: Vec<_> = program
            .hir
            .tests
            .iter()
            .filter(|test| !test.ignored && reached.contains(&test.function))
            .collect();
        // The tests of different crates are different processes under Cargo too.
        if let Some([first, second]) =
            tests.array_windows().find(|[a, b]| a.function.krate() == b.function.krate())
        {
            let def = program.def(def);
            let message =
                format!("the tests `{}` and `{}` share the static `{}`", first.name, second.name, def.name);
            let help =
                "here each test starts with a fresh one; under `cargo test` they see each other's changes";
            program.report(Diagnostic::warning(def.span, message).help(help));
        }
    }
}

fn can_change(program: &Program, ty: &Ty, seen: &mut FxHashSet<DefId>) -> bool {
    match ty.kind() {
        TyKind::Adt(def, args) if !def.is_std() => {
            let changes = |&variant: &DefId| {
                seen.insert(variant)
                    && program
                        .signature(variant)
                        .inputs()
                        .iter()
                        .any(|field| can_change(program, field, seen))
            };
            program.adt(*def).variants.iter().any(changes)
                || args.iter().any(|arg| can_change(program, arg, seen))
        }
        TyKind::Adt(def, _) if CHANGING.contains(&program.def(*def).name.as_str()) => true,
        // A thread-local is fresh in each test under `cargo test` too.
        TyKind::Adt(def, _) if program.def(*def).name == "LocalKey" => false,
        TyKind::Adt(_, parts) | TyKind::Tuple(parts) => {
            parts.iter().any(|part| can_change(program, part, seen))
        }
        TyKind::Array(part, _) | TyKind::Slice(part) | TyKind::Ref(_, _, part) => {
            can_change(program, part, seen)
        }
        _ => false,
    }
}

/// For each function, constant and static, the bodies that name it.
fn users(program: &Program) -> FxHashMap<DefId, Vec<DefId>> {
    let mut users: FxHashMap<DefId, Vec<DefId>> = FxHashMap::default();
    for body in program.sound_bodies() {
        let oracle = Oracle::within(program, body.owner);
        let used = body.exprs.iter().filter_map(|expr| match (&expr.kind, expr.ty.kind()) {
            (ExprKind::Static(def) | ExprKind::Const(def, _), _) => Some(*def),
            (_, TyKind::FnDef(def, args)) => match oracle.resolve(*def, args)? {
                Instance::Item(def, _) => Some(def),
                Instance::Virtual(..) | Instance::Call(..) | Instance::Clone(_) => None,
            },
            _ => None,
        });
        used.for_each(|def| users.entry(def).or_default().push(body.owner));
    }
    users
}
