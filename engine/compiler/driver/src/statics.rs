//! Warns of a changing static that several tests reach.
//!
//! Here each test runs alone and finds it fresh, while under `cargo test` they would see each other's changes.

use mutarium_ir::signature::SignatureKind;
use mutarium_ir::typed::ExprKind;
use mutarium_ir::{DefId, DefKind, Diagnostic, Program, Ty, TyKind};
use mutarium_types::{Instance, Oracle};
use std::collections::{BTreeMap, BTreeSet};

/// The library's types through which a static can change more than once.
const CHANGING: [&str; 3] = ["Atomic", "Mutex", "RwLock"];

pub fn warn_if_shared(program: &Program) {
    let is_changing_static = |&def: &DefId| match (&program.def(def).kind, &program.signature(def).kind) {
        (DefKind::Static { .. }, SignatureKind::Type(ty)) => can_change(program, ty, &mut BTreeSet::new()),
        _ => false,
    };
    let statics = program.own_defs().filter(|&def| matches!(program.def(def).kind, DefKind::Static { .. }));
    let statics: Vec<DefId> = statics.filter(is_changing_static).collect();
    if statics.is_empty() {
        return;
    }
    let users = users(program);
    for def in statics {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![def]);
        while let Some(used) = pending.pop() {
            pending.extend(users.get(&used).into_iter().flatten().filter(|&&user| reached.insert(user)));
        }
        let mut tests =
            program.hir.tests.iter().filter(|test| !test.ignored && reached.contains(&test.function));
        if let (Some(first), Some(second)) = (tests.next(), tests.next()) {
            let def = program.def(def);
            let message =
                format!("the tests `{}` and `{}` share the static `{}`", first.name, second.name, def.name);
            let help =
                "here each test starts with a fresh one; under `cargo test` they see each other's changes";
            program.report(Diagnostic::warning(def.span, message).help(help));
        }
    }
}

fn can_change(program: &Program, ty: &Ty, seen: &mut BTreeSet<DefId>) -> bool {
    match ty.kind() {
        TyKind::Adt(def, args) if program.is_own(*def) => {
            let variants = program.adt(*def).variants.iter().filter(|&&variant| seen.insert(variant));
            let fields = variants.flat_map(|&variant| match &program.signature(variant).kind {
                SignatureKind::Function { inputs, .. } => &inputs[..],
                _ => &[],
            });
            fields
                .chain(args.iter())
                .collect::<Vec<_>>()
                .into_iter()
                .any(|part| can_change(program, part, seen))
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
fn users(program: &Program) -> BTreeMap<DefId, Vec<DefId>> {
    let mut users: BTreeMap<DefId, Vec<DefId>> = BTreeMap::new();
    for body in program.own_defs().filter_map(|def| program.typed(def)) {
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
