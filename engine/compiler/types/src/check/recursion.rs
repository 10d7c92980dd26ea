//! Refuses a generic function that a test reaches, and that calls itself with ever larger types.
//!
//! rustc compiles a function once for each list of types, whether or not the call ever runs. So this follows every
//! call in MIR, and not only those that are left after optimisation.

use crate::{Instance, Oracle};
use mutarium_ir::mir::StatementKind;
use mutarium_ir::ty::{flags, map_all};
use mutarium_ir::{DefId, Diagnostic, Program, Span, Ty, TyKind, Tys, limits};
use rustc_hash::{FxHashMap, FxHashSet};

/// How often one function may be on the way from a test, unless the crate sets `#![recursion_limit]`.
const RUSTC_RECURSION_LIMIT: u32 = 128;

/// One of the snippet's functions or closures with its generic arguments, and where it is called.
type Call = (DefId, Tys, Span);

/// The program must have no errors.
pub fn check_instances_end(program: &Program) {
    if program.hir.sets_recursion_limit || !program.source_defs().any(|def| may_grow_types(program, def)) {
        return;
    }
    let oracle = Oracle::monomorphic(program);
    let (mut seen, mut depths) = (FxHashSet::default(), FxHashMap::<DefId, u32>::default());
    for test in program.hir.tests.iter().filter(|test| !program.is_trusted(test.function)) {
        // The functions on the way from the test, each with the calls that have yet to be followed.
        let mut stack = vec![(test.function, calls(&oracle, test.function, &[]).into_iter())];
        while let Some((caller, remaining)) = stack.last_mut().filter(|_| seen.len() < limits::INSTANCES) {
            let Some((def, args, span)) = remaining.next() else {
                depths.entry(*caller).and_modify(|depth| *depth = depth.saturating_sub(1));
                stack.pop();
                continue;
            };
            // Code generation refuses types that are too large to follow.
            if args.iter().any(|arg| arg.size() > limits::TYPE_SIZE) || !seen.insert((def, args.clone())) {
                continue;
            }
            let depth = depths.entry(def).or_default();
            if *depth > RUSTC_RECURSION_LIMIT {
                return program.report(endless(program, def, span));
            }
            *depth += 1;
            stack.push((def, calls(&oracle, def, &args).into_iter()));
        }
    }
}

/// Whether the body calls one of the snippet's functions with a type that it builds from its own parameters.
fn may_grow_types(program: &Program, def: DefId) -> bool {
    let is_built = |arg: &Ty| arg.has(flags::PARAM) && !matches!(arg.kind(), TyKind::Param(_));
    let grows =
        |ty: &Ty| matches!(ty.kind(), TyKind::FnDef(def, args) if !def.is_std() && args.iter().any(is_built));
    program.def(def).generics.count() > 0
        && program.typed(def).is_some_and(|body| body.exprs.iter().any(|expr| grows(&expr.ty)))
}

fn calls(oracle: &Oracle, caller: DefId, outer_args: &[Ty]) -> Vec<Call> {
    let program = oracle.program;
    let Some(body) = program.mir(caller) else { return Vec::new() };
    let mut calls = Vec::new();
    for statement in body.blocks.iter().flat_map(|block| &block.statements) {
        let StatementKind::Call { callee, .. } = &statement.kind else { continue };
        let TyKind::FnDef(def, args) = body.operand_ty(callee).kind().clone() else { continue };
        let instantiate = |args| map_all(args, &mut |arg| oracle.instantiate(arg, outer_args));
        if program.has_source(def) {
            if let Some(Instance::Item(def, args)) = oracle.resolve(def, &instantiate(&args)) {
                calls.push((def, args, statement.span));
            }
            continue;
        }
        // The library is taken to call a closure that it is given.
        for arg in args.iter() {
            if let TyKind::Closure(closure, args) = arg.kind() {
                calls.push((*closure, instantiate(args), statement.span));
            }
        }
    }
    calls
}

fn endless(program: &Program, def: DefId, span: Span) -> Diagnostic {
    let message = format!("reached the recursion limit while instantiating `{}`", program.def(def).name);
    Diagnostic::unnumbered(span, message)
        .label(span, "each level of this call needs a copy of the function for another type")
        .help("take a `&T`, `&mut T` or `&dyn Trait`, and pass it on without wrapping it again")
}
