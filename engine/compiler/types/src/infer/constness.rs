//! What constants, statics and `const fn` may not do.

use super::Inference;
use mutarium_ir::signature::Predicate;
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{ExprId, ExprKind};
use mutarium_ir::{DefId, DefKind, Diagnostic, Program, TyKind};

/// A function that makes one of these allocates, or seeds a hasher, unless it is marked `const`.
const OWNERS_OF_MEMORY: [&str; 7] = ["Box", "Rc", "Arc", "Vec", "String", "HashMap", "HashSet"];
/// Other functions that are often tried in a constant, and that Rust has under no type as a `const fn`.
const OFTEN_TRIED: &str = "sqrt cbrt hypot powi powf exp ln sin cos tan atan2 unwrap_or print print_line \
    comparison_failed comparison_failed_with";

impl Inference<'_> {
    pub(super) fn check_constness(&mut self, value: ExprId) {
        let program = self.program;
        let place = match program.def(self.owner).kind {
            DefKind::Function(function) if !function.is_const => return,
            DefKind::Function(_) => "constant functions",
            DefKind::Static { .. } => "statics",
            _ => "constants",
        };
        let is_in_type = matches!(program.def(self.owner).kind, DefKind::AnonConst(_));
        let mut stack = vec![value];
        while let Some(id) = stack.pop() {
            let expr = &self.exprs[id];
            expr.kind.for_each_child(|child| stack.push(child));
            let args = if let ExprKind::Const(_, args) = &expr.kind { &args[..] } else { &[] };
            if is_in_type && args.iter().chain([&expr.ty]).any(|ty| ty.has(flags::PARAM)) {
                self.report(Diagnostic::unnumbered(
                    expr.span,
                    "a constant in a type may not depend on a generic `Self`",
                ));
                return;
            }
            let ExprKind::Call { callee, .. } = expr.kind else { continue };
            let what = match self.exprs[callee].ty.kind() {
                TyKind::FnDef(def, _) if program.is_trait(program.parent(*def)) => {
                    format!("the trait method `{}`", program.def(*def).name)
                }
                TyKind::FnDef(def, _)
                    if !expr.span.is_written() && !program.is_own(*def) && is_never_const(program, *def) =>
                {
                    "a macro that allocates or prints".to_owned()
                }
                // `panic!("{}", text)` is allowed, although formatting has bounds.
                TyKind::FnDef(def, _)
                    if is_never_const(program, *def)
                        || expr.span.is_written() && calls_through_bound(program, *def) =>
                {
                    format!("the non-const function `{}`", program.def(*def).name)
                }
                TyKind::FnPtr(_) => "a function pointer".to_owned(),
                _ => continue,
            };
            self.report(Diagnostic::error("E0015", expr.span, format!("cannot call {what} in {place}")));
            return;
        }
    }
}

/// The library does not mark every function that is `const` in Rust's own, so most get the benefit of the doubt.
fn is_never_const(program: &Program, def: DefId) -> bool {
    let name = program.def(def).name.as_str();
    let owns_memory = || matches!(program.signature(def).ty().kind(), TyKind::Adt(adt, _) if OWNERS_OF_MEMORY.contains(&program.def(*adt).name.as_str()) && name != "into_bytes");

    is_unmarked(program, def)
        && (program.is_own(def) || owns_memory() || OFTEN_TRIED.split(' ').any(|tried| tried == name))
}

/// A `const fn` cannot call a trait's method, so it has no use for a bound that gives one.
fn calls_through_bound(program: &Program, def: DefId) -> bool {
    let has_methods = |bound: &Predicate| matches!(bound, Predicate::Trait(bound) if !program.def(bound.def).items().is_empty());
    is_unmarked(program, def) && program.bounds(def).required.iter().any(has_methods)
}

fn is_unmarked(program: &Program, def: DefId) -> bool {
    matches!(program.def(def).kind, DefKind::Function(function) if !function.is_const)
}
