//! The rules for items, as opposed to bodies. Each is checked once, in terms of its own parameters.

mod adts;
mod coherence;
mod futures;
mod impls;
mod lifetimes;
mod members;
mod objects;
mod parameters;
mod recursion;
mod signatures;

pub use futures::check_futures;
pub use objects::{require_dyn_compatible, requires_sized_self};
pub use recursion::check_instances_end;

use crate::solve::{Failure, Solver};
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::flags;
use mutarium_ir::{DefId, DefKind, Diagnostic, Lang, Program, Region, Span, Ty, TyKind, hir};

pub fn check_items(program: &Program) {
    for def in program.source_defs() {
        program.signature(def);
        program.bounds(def);
    }

    for def in checked_defs(program) {
        if let Some(item) = program.hir.items.get(&def) {
            program.blaming(def, || ItemCheck { program, def, item, solver: None }.run());
        }
    }
    adts::check_sizes_are_finite(program);
    coherence::check_inherent_names(program);
    for test in program.hir.tests.iter().filter(|test| program.hir.bodies.contains_key(&test.function)) {
        program.blaming(test.function, || signatures::check_test(program, test));
    }
}

fn checked_defs(program: &Program) -> impl Iterator<Item = DefId> {
    program.source_defs().filter(|&def| !program.is_trusted(def))
}

struct ItemCheck<'p> {
    program: &'p Program,
    def: DefId,
    item: &'p hir::Item,
    /// Made on first use, since most items need no solver.
    solver: Option<Solver<'p>>,
}

impl<'p> ItemCheck<'p> {
    fn run(&mut self) {
        let def = self.program.def(self.def);
        match def.kind {
            DefKind::Impl { .. } => self.check_impl(),
            DefKind::Adt(_) => self.check_adt(),
            DefKind::Variant(_) => self.check_fields(),
            DefKind::Trait { .. } => self.check_supertraits_end(),
            DefKind::TypeAlias => return self.check_alias_uses_parameters(),
            // The items of a derived impl are valid if the impl is.
            _ if !self.item.span.is_written() && !def.span.is_written() => return,
            DefKind::Function(_) => self.check_function(),
            DefKind::Const { .. } | DefKind::Static { .. } | DefKind::AssocType => self.check_declared_type(),
            DefKind::Module(_)
            | DefKind::Macro(_)
            | DefKind::Closure
            | DefKind::Opaque
            | DefKind::AnonConst(_) => return,
        }
        self.check_generics();
        self.check_member();
    }

    fn solver(&mut self) -> &mut Solver<'p> {
        self.solver.get_or_insert_with(|| Solver::within(self.program, self.def))
    }

    fn span(&self) -> Span {
        self.program.def(self.def).span
    }

    fn show(&self, ty: &Ty) -> String {
        self.program.show(self.def).ty(ty)
    }

    fn error(&self, code: &'static str, span: Span, message: impl Into<String>) {
        self.program.report(Diagnostic::error(code, span, message));
    }

    fn goal(&self, item: Lang, ty: &Ty) -> Predicate {
        Predicate::Trait(TraitRef::new(self.program.lang(item), [ty.erased()]))
    }

    /// Whether the goals may hold. If they cannot, that is reported.
    fn require(&mut self, goals: Vec<Predicate>, span: Span) -> bool {
        let failure = if goals.is_empty() { None } else { failure_of(self.solver(), &goals) };
        if let Some(failure) = &failure {
            self.program.report(explain(self.program, self.def, failure, span));
        }
        failure.is_none()
    }

    /// The normalised type. `None` if the type has errors, or an associated type in it has no value.
    fn normal(&mut self, ty: &Ty) -> Option<Ty> {
        normal(self.solver(), &ty.erased())
    }
}

fn normal(solver: &mut Solver, ty: &Ty) -> Option<Ty> {
    let mut stalled = Vec::new();
    let ty = solver.normalize(ty, &mut stalled).ok()?;
    solver.retry(&mut stalled).ok()?;
    Some(solver.resolve(&ty)).filter(|ty| stalled.is_empty() && !ty.has(flags::ERROR))
}

/// Why the goals do not hold. A goal that cannot be decided is taken to hold.
fn failure_of(solver: &mut Solver, goals: &[Predicate]) -> Option<Failure> {
    solver.probe(|solver| match solver.solve_all(goals, &mut Vec::new()).err()? {
        Failure::Unproved(bound) => {
            Some(Failure::Unproved(TraitRef::new(bound.def, solver.resolve_all(&bound.args))))
        }
        failure @ (Failure::Mismatch { .. } | Failure::Overflow) => Some(failure),
    })
}

pub(crate) fn explain(program: &Program, owner: DefId, failure: &Failure, span: Span) -> Diagnostic {
    let show = program.show(owner);
    match failure {
        Failure::Overflow => {
            Diagnostic::unsupported(span, "proving this bound goes too deep; it may never end")
        }
        Failure::Mismatch { item, expected, found } => {
            let what = match program.is_call_trait(program.parent(*item)) {
                true => "the return type".to_owned(),
                false => format!("the associated type `{}`", program.def(*item).name),
            };
            let (expected, found) = (show.ty(expected), show.ty(found));
            Diagnostic::error(
                "E0271",
                span,
                format!("expected {what} to be `{expected}`, but it is `{found}`"),
            )
        }
        Failure::Unproved(bound) => {
            let (ty, name) = (show.ty(&bound.args[0]), show.bound(bound));
            if bound.def == program.lang(Lang::Sized) {
                return crate::infer::unsized_value(&ty, span);
            }
            let mut unmet = crate::infer::unmet_bound(&ty, &name, span);
            if bound.def != program.lang(Lang::Display) || bound.args[0].has(flags::PARAM) {
                unmet.help = crate::infer::how_to_implement(program, &bound.args[0], &ty, bound.def);
            }
            unmet
        }
    }
}

/// Whether the type holds a lifetime that passes the test.
fn has_lifetime(ty: &Ty, test: impl Fn(Region) -> bool) -> bool {
    ty.has(flags::REGION)
        && ty.any(&mut |part| matches!(part.kind(), TyKind::Ref(region, ..) | TyKind::Lifetime(region) if test(*region)))
}

pub(crate) fn is_higher_ranked(ty: &Ty) -> bool {
    has_lifetime(ty, |region| matches!(region, Region::Bound(_)))
}

/// The types that a predicate mentions.
fn types_of(predicate: &Predicate) -> impl Iterator<Item = &Ty> {
    let value = match predicate {
        Predicate::Trait(_) => None,
        Predicate::Projection { ty, .. } => Some(ty),
    };
    predicate.args().iter().chain(value)
}
