//! Which traits can be used as `dyn`.

use crate::solve::elaborate;
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::flags;
use mutarium_ir::{DefId, DefKind, Diagnostic, Lang, Program, Span, Ty, TyKind};

/// Whether a trait, or an item of one, applies only to a sized `Self`.
pub fn requires_sized_self(program: &Program, def: DefId) -> bool {
    let on_self =
        program.bounds(def).required.iter().filter(|clause| *clause.args()[0].kind() == TyKind::Param(0));
    let sized = Predicate::Trait(TraitRef::new(program.lang(Lang::Sized), [Ty::param(0)]));
    elaborate(program, on_self.map(|clause| clause.substitute(&[])).collect()).contains(&sized)
}

/// Reports why not, if the trait cannot be used as `dyn`.
pub fn require_dyn_compatible(program: &Program, def: DefId, span: Span) -> bool {
    if program.answers.borrow().dyn_compatible.contains(&def) {
        return true;
    }
    let implied = elaborate(program, vec![Predicate::Trait(TraitRef::new(def, program.identity_args(def)))]);
    let Some(reason) = implied.iter().find_map(|implied| match implied {
        Predicate::Trait(bound) if *bound.args[0].kind() == TyKind::Param(0) => obstacle(program, bound),
        Predicate::Trait(_) | Predicate::Projection { .. } => None,
    }) else {
        program.answers.borrow_mut().dyn_compatible.insert(def);
        return true;
    };
    let name = &program.def(def).name;
    let refused =
        Diagnostic::error("E0038", span, format!("the trait `{name}` is not dyn compatible: {reason}"));
    program
        .report(refused.help(format!("use `impl {name}` or a generic parameter in place of `dyn {name}`")));
    false
}

fn obstacle(program: &Program, bound: &TraitRef) -> Option<String> {
    if bound.def == program.lang(Lang::Sized) {
        return Some("it requires `Self: Sized`".to_owned());
    }
    if bound.args[1..].iter().any(mentions_self) {
        return Some("it uses `Self` as a type parameter".to_owned());
    }
    // The library's traits are known to be fine but for the two causes above, and are costly to read in full.
    let items = if !bound.def.is_std() { program.def(bound.def).items() } else { &[] };
    items.iter().filter(|&&(_, item)| !requires_sized_self(program, item)).find_map(|(name, item)| {
        let (def, signature) = (program.def(*item), program.signature(*item));
        let problem = match def.kind {
            DefKind::Const { .. } => "is an associated constant",
            DefKind::Function(function) if !function.has_self => "has no `self` parameter",
            _ if !def.generics.params.is_empty() => "has generic parameters",
            DefKind::Function(function) if function.is_async => "is `async`",
            DefKind::Function(_) if signature.ty().has(flags::OPAQUE) => "returns `impl Trait`",
            DefKind::Function(_)
                if signature.inputs().iter().skip(1).chain([&signature.ty()]).any(mentions_self) =>
            {
                "mentions `Self` outside its receiver"
            }
            _ => return None,
        };
        Some(format!("`{name}` {problem}"))
    })
}

fn mentions_self(ty: &Ty) -> bool {
    match ty.kind() {
        TyKind::Param(index) => *index == 0,
        TyKind::Projection(..) => false,
        kind => kind.children().any(mentions_self),
    }
}
