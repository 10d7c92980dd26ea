//! Finds the functions whose results can depend on something that Rust leaves unspecified.

use mutarium_ir::signature::TraitRef;
use mutarium_ir::typed::{Conversion, Expr, ExprKind};
use mutarium_ir::{DefId, DefKind, Lang, Program, Ty, TyKind, typed};
use mutarium_types::Oracle;

use crate::catalogue::Hazard;

/// The last digits of these differ between maths libraries.
const INEXACT: &str = "sin cos tan sin_cos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp_m1 \
    ln ln_1p log log2 log10 powf powi cbrt hypot";
/// `pointer` is what `{:p}` becomes.
const UNSPECIFIED: &str = "capacity size_hint type_name type_name_of_val pointer addr";
/// Under rustc, what follows from these differs from run to run.
const TIMING: &str = "now elapsed spawn spawn_scoped spawn_unchecked current available_parallelism";
const LAYOUT: &str = "size_of size_of_val align_of align_of_val";
/// Effects that the harness cannot see. The sandbox merges the two streams of output, and drops what is written to
/// their handles.
const UNSEEN: &str = "print_error stdout stderr set_hook take_hook";
/// These show the sign of a NaN.
const FLOAT_BITS: &str = "to_bits is_sign_negative is_sign_positive copysign total_cmp";
/// What these do with a hash map, a set or a heap does not depend on the order of its items.
const ORDER_BLIND: &str = "new with_capacity default clone len is_empty insert remove get get_mut contains \
    contains_key entry index push pop peek eq ne deref deref_mut";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

pub fn is_inexact(program: &Program, function: DefId) -> bool {
    function.is_std() && is_among(INEXACT, &program.def(function).name)
}

/// Each function and constant outside the tests that has a hazard, with its gravest.
pub fn find(program: &Program) -> Vec<(DefId, Hazard)> {
    let is_test_code = |def| program.hir.test_code.iter().any(|code| code.contains(program.def(def).span));
    // What a derive writes counts where it is used.
    let is_written = |body: &&typed::Body| {
        program.def(body.owner).span.is_written() || body.exprs.iter().any(|expr| expr.span.is_written())
    };
    let bodies = program.sound_bodies().filter(|body| !is_test_code(body.owner));
    let gravest = |body: &typed::Body| {
        let oracle = Oracle::within(program, body.owner);
        Some((body.owner, body.exprs.iter().filter_map(|expr| of_expression(&oracle, body, expr)).max()?))
    };
    bodies.filter(is_written).filter_map(gravest).collect()
}

fn of_expression(oracle: &Oracle, body: &typed::Body, expr: &Expr) -> Option<Hazard> {
    if let (ExprKind::Function, TyKind::FnDef(def, arguments)) = (&expr.kind, expr.ty.kind()) {
        return of_call(oracle, *def, arguments);
    }
    let ExprKind::Convert(conversion, operand) = expr.kind else { return None };
    if conversion == Conversion::Pointer {
        return matches!(expr.ty.kind(), TyKind::Int(_)).then_some(Hazard::Unspecified);
    }
    let is_debug_object = |ty: &Ty| {
        matches!(ty.kind(), TyKind::Dyn(..))
            && oracle.holds(&TraitRef::new(oracle.program.lang(Lang::Debug), [ty.clone()]))
    };
    let can_be_printed = conversion == Conversion::Unsize && expr.ty.any(&mut |part| is_debug_object(part));
    can_be_printed.then(|| of_text(oracle, &body.exprs[operand].ty))?
}

/// The hazard of using a function with these generic arguments, whatever its own body holds.
pub fn of_call(oracle: &Oracle, function: DefId, arguments: &[Ty]) -> Option<Hazard> {
    let program = oracle.program;
    let name = if !function.is_std() { "" } else { &program.def(function).name };
    let owner = program.parent(function);
    let receiver =
        matches!(program.def(owner).kind, DefKind::Impl { .. }).then(|| program.signature(owner).ty());
    let is_on_float = receiver.as_ref().is_some_and(|ty| matches!(ty.kind(), TyKind::Float(_)));
    let has_free_layout = |ty: &Ty| {
        ty.any(&mut |part| matches!(part.kind(), TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Closure(..)))
    };
    if is_among(UNSPECIFIED, name)
        || is_among(TIMING, name)
        || is_among(LAYOUT, name) && arguments.iter().any(has_free_layout)
    {
        return Some(Hazard::Unspecified);
    }
    let has_order = |ty: &Ty| {
        let unordered = "HashMap HashSet BinaryHeap DefaultHasher RandomState";
        oracle.parts(ty).iter().any(|part| is_library_type(program, part, unordered))
    };
    let varies = is_among(UNSEEN, name)
        || name.contains("_unstable")
        || is_on_float && (is_among(INEXACT, name) || is_among(FLOAT_BITS, name))
        || !is_among(ORDER_BLIND, name) && arguments.iter().chain(&receiver).any(has_order);
    let printed = oracle.debugged_by(function, arguments).into_iter().filter_map(|ty| of_text(oracle, &ty));
    printed.chain(varies.then_some(Hazard::Varying)).max()
}

fn of_text(oracle: &Oracle, ty: &Ty) -> Option<Hazard> {
    let text = oracle.debug_text(ty);
    text.is_unspecified.then_some(Hazard::Unspecified).or(text.is_unordered.then_some(Hazard::Varying))
}

/// Whether the type is one of the library's with these names, which are separated by spaces.
pub fn is_library_type(program: &Program, ty: &Ty, names: &str) -> bool {
    matches!(ty.kind(), TyKind::Adt(def, _) if def.is_std() && is_among(names, &program.def(*def).name))
}
