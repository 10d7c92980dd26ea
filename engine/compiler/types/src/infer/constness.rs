//! What constants, statics, `const` blocks and `const fn` may not do.

use super::Inference;
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{Block, CallOrigin, ExprId, ExprKind, StatementKind};
use mutarium_ir::{DefId, DefKind, Diagnostic, Program, TyKind};

impl Inference<'_> {
    pub(super) fn check_constness(&mut self, value: ExprId) {
        let program = self.program;
        let is_const_block = |id: &ExprId| matches!(self.exprs[*id].kind, ExprKind::ConstBlock(_));
        let (place, mut stack) = match program.def(self.owner).kind {
            DefKind::Function(function) if function.is_const => ("constant functions", vec![value]),
            DefKind::Function(_) => ("constants", self.exprs.indices().filter(is_const_block).collect()),
            DefKind::Static { .. } => ("statics", vec![value]),
            _ => ("constants", vec![value]),
        };
        let is_in_type = matches!(program.def(self.owner).kind, DefKind::AnonConst(_));
        while let Some(id) = stack.pop() {
            let expr = &self.exprs[id];
            // As in rustc, what follows a statement that never ends may call anything.
            let mut is_reached = true;
            expr.kind.for_each_child(|child| {
                stack.extend(is_reached.then_some(child));
                let never_ends = self.exprs[child].ty.is_never()
                    || matches!(self.exprs[child].kind, ExprKind::NeverToAny(_));
                is_reached &= !(never_ends
                    && matches!(&expr.kind, ExprKind::Block(block) if is_statement(block, child)));
            });
            let args = if let ExprKind::Const(_, args) = &expr.kind { &args[..] } else { &[] };
            if is_in_type && args.iter().chain([&expr.ty]).any(|ty| ty.has(flags::PARAM)) {
                self.report(Diagnostic::unnumbered(
                    expr.span,
                    "a constant in a type may not depend on a generic `Self`",
                ));
                return;
            }
            if matches!(expr.kind, ExprKind::Closure(_))
                && self.solver.is_async_block(&expr.ty)
                && expr.span.is_written()
            {
                self.report(Diagnostic::error(
                    "E0658",
                    expr.span,
                    format!("`async` blocks are not allowed in {place}"),
                ));
                return;
            }
            let ExprKind::Call { callee, origin, .. } = expr.kind else { continue };
            let what = match self.exprs[callee].ty.kind() {
                TyKind::FnDef(def, _) if program.is_trait(program.parent(*def)) => {
                    format!("the trait method `{}`", program.def(*def).name)
                }
                TyKind::FnDef(def, _) if !is_non_const_function(program, *def) => continue,
                TyKind::FnDef(def, _) if !expr.span.is_written() && def.is_std() => {
                    "a macro that allocates, formats or prints".to_owned()
                }
                TyKind::FnDef(def, _) => format!("the non-const function `{}`", program.def(*def).name),
                TyKind::FnPtr(..) => "a function pointer".to_owned(),
                _ => continue,
            };
            let span = if let CallOrigin::Method { name_span } = origin { name_span } else { expr.span };
            let refused = Diagnostic::error("E0015", span, format!("cannot call {what} in {place}"));
            self.report(refused.help("this runs while compiling, when only a `const fn` can be called"));
            return;
        }
    }
}

fn is_statement(block: &Block, expr: ExprId) -> bool {
    block.statements.iter().any(|statement| matches!(statement.kind, StatementKind::Expr(own) if own == expr))
}

fn is_non_const_function(program: &Program, def: DefId) -> bool {
    matches!(program.def(def).kind, DefKind::Function(function) if !function.is_const)
}
