//! What constants, statics and `const fn` may not do.

use super::Inference;
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{ExprId, ExprKind};
use mutarium_ir::{DefKind, Diagnostic, TyKind};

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
                // The library does not mark every function that is `const` in Rust's own, so it gets the benefit of the doubt.
                TyKind::FnDef(def, _)
                    if program.is_own(*def)
                        && matches!(program.def(*def).kind, DefKind::Function(function) if !function.is_const) =>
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
