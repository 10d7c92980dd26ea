//! The rules that depend on what an `async` block holds while it waits, which only its MIR can tell.

use crate::solve::{Failure, HeldTypes, Solver};
use mutarium_ir::hir::ClosureFlavor;
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::{DefId, DefKind, Diagnostic, Lang, Program, Span, Ty, TyKind, limits, typed};
use rustc_hash::FxHashSet;

/// Every body must have its types by now, since one future holds those of other functions.
pub fn check_futures(program: &Program, held: HeldTypes) {
    let mut in_cycles = FxHashSet::default();
    for body in program.sound_bodies().filter(|body| !program.is_trusted(body.owner)) {
        program.blaming(body.owner, || {
            check_auto_traits(program, body, held);
            check_sizes_end(program, body, held, &mut in_cycles);
        });
    }
}

/// Inference has taken each block to be `Send` and `Sync`.
fn check_auto_traits(program: &Program, body: &typed::Body, held: HeldTypes) {
    let mut blamed = FxHashSet::default();
    for (goal, span) in body.bounds_on_futures.iter().chain(&promised_by_trait(program, body.owner)) {
        let mut solver = Solver::within(program, body.owner);
        solver.held_types = Some(held);
        let Err(Failure::Unproved(bound)) = solver.solve_all(std::slice::from_ref(goal), &mut Vec::new())
        else {
            continue;
        };
        let (ty, name) = (program.show(body.owner).ty(&bound.args[0]), &program.def(bound.def).name);
        let refused = match goal {
            Predicate::Trait(asked) if asked.def == program.lang(Lang::Sync) => {
                Diagnostic::unnumbered(*span, "future cannot be shared between threads safely")
            }
            _ if [Lang::Send, Lang::Sync].iter().any(|&item| program.lang(item) == bound.def) => {
                Diagnostic::unnumbered(*span, "future cannot be sent between threads safely")
            }
            _ => crate::infer::unmet_bound(&ty, name, *span),
        };
        if blamed.insert(span.start) {
            program.report(
                refused
                    .label(*span, format!("this future needs `{ty}` to be `{name}`, which it is not"))
                    .help("do not capture such a value, and let its scope end before the next `.await`"),
            );
        }
    }
}

/// The auto traits that the trait promises of the `impl Trait` which this method of an impl returns.
fn promised_by_trait(program: &Program, method: DefId) -> Vec<(Predicate, Span)> {
    let DefKind::Impl { of_trait: Some(of_trait), .. } = program.def(program.parent(method)).kind else {
        return Vec::new();
    };
    let declared = program.counterpart(of_trait, method).map(|declared| program.signature(declared).ty());
    let (Some(TyKind::Opaque(opaque, _)), own) =
        (declared.as_ref().map(Ty::kind), program.signature(method).ty())
    else {
        return Vec::new();
    };
    let of_own = |bound: &Predicate| match bound {
        Predicate::Trait(TraitRef { def, args })
            if matches!(program.def(*def).kind, DefKind::Trait { is_auto: true, .. })
                && matches!(args[0].kind(), TyKind::Opaque(subject, _) if subject == opaque) =>
        {
            Some((Predicate::Trait(TraitRef::new(*def, [own.erased()])), program.def(method).span))
        }
        Predicate::Trait(_) | Predicate::Projection { .. } => None,
    };
    program.bounds(*opaque).promised.iter().filter_map(of_own).collect()
}

/// A block that awaits itself, with no pointer in between, would be infinitely large.
fn check_sizes_end(program: &Program, body: &typed::Body, held: HeldTypes, in_cycles: &mut FxHashSet<DefId>) {
    let blocks = body.closures.iter().filter(|(_, closure)| closure.ty.flavor == ClosureFlavor::AsyncBlock);
    let mut blocks: Vec<DefId> = blocks.map(|(&def, _)| def).collect();
    blocks.sort();
    for block in blocks {
        let mut search =
            Search { program, held, block, entered: FxHashSet::default(), seen: FxHashSet::default() };
        if !in_cycles.contains(&block)
            && held(program, block).iter().any(|ty| search.leads_back(ty, in_cycles))
        {
            let span = program.def(block).span;
            let refused =
                Diagnostic::error("E0733", span, "recursion in an async function or block requires boxing");
            program.report(refused.help("wrap the recursive call, as in `Box::pin(call()).await`"));
        }
    }
}

struct Search<'p> {
    program: &'p Program,
    held: HeldTypes,
    block: DefId,
    entered: FxHashSet<DefId>,
    seen: FxHashSet<Ty>,
}

impl Search<'_> {
    /// Whether a value of the type holds the block. Adds the other blocks on the way there to `way`.
    fn leads_back(&mut self, ty: &Ty, way: &mut FxHashSet<DefId>) -> bool {
        let program = self.program;
        if ty.size() > limits::INSTANCE_NESTING || !self.seen.insert(ty.clone()) {
            return false;
        }
        let (parts, args): (Vec<Ty>, &[Ty]) = match ty.kind() {
            TyKind::Closure(def, _) if *def == self.block => return true,
            TyKind::Closure(def, args) if self.entered.insert(*def) => ((self.held)(program, *def), args),
            TyKind::Opaque(def, args) => (program.hidden_type(*def).cloned().into_iter().collect(), args),
            TyKind::Adt(def, args) => {
                let variants = program.adt(*def).variants.iter();
                (variants.flat_map(|&variant| program.signature(variant).inputs()).cloned().collect(), args)
            }
            kind @ (TyKind::Tuple(_) | TyKind::Array(..)) => (kind.children().cloned().collect(), &[]),
            _ => return false,
        };
        let is_on_way = parts.iter().any(|part| self.leads_back(&part.substitute(args), way));
        if let (true, TyKind::Closure(def, _)) = (is_on_way, ty.kind()) {
            way.insert(*def);
        }
        is_on_way
    }
}
