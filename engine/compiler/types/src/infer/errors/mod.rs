//! How inference reports: its own ways of failing, and types as its messages show them.

mod bounds;
mod members;
mod mismatch;

pub use bounds::{how_to_implement, unmet_bound, unsized_value};
pub use members::suggest;
pub(super) use members::with_slice;

use super::Inference;
use crate::solve::VariableKind;
use mutarium_ir::ty::flags;
use mutarium_ir::typed::ExprId;
use mutarium_ir::{Diagnostic, Span, Ty, TyKind, show};

impl Inference<'_> {
    /// Reports the error, and returns the type with which inference continues.
    pub(super) fn report(&mut self, diagnostic: Diagnostic) -> Ty {
        self.has_errors = true;
        self.program.report(diagnostic);
        Ty::error()
    }

    pub(super) fn refuse(&mut self, diagnostic: Diagnostic) -> ExprId {
        let span = diagnostic.span;
        self.report(diagnostic);
        self.failed(span)
    }

    /// Like `refuse`, but silent if the type at fault comes from an earlier error.
    pub(super) fn reject(&mut self, culprit: &Ty, diagnostic: Diagnostic) -> ExprId {
        if self.solver.resolve(culprit).has(flags::ERROR) {
            self.failed(diagnostic.span)
        } else {
            self.refuse(self.suggest_await(culprit, diagnostic))
        }
    }

    /// A future in the wrong place has most often not been awaited. `culprit` may be a tuple of the types involved.
    fn suggest_await(&self, culprit: &Ty, diagnostic: Diagnostic) -> Diagnostic {
        let is_future = |ty: &&Ty| match self.solver.shallow(ty).kind() {
            TyKind::Opaque(def, _) => self.program.is_async_function(self.program.parent(*def)),
            _ => self.solver.is_async_block(self.solver.shallow(ty)),
        };
        let involved = if let TyKind::Tuple(types) = culprit.kind() {
            &types[..]
        } else {
            std::slice::from_ref(culprit)
        };
        match involved.iter().filter(is_future).count() {
            1 if diagnostic.help.is_none() => diagnostic.help("this is a future: `.await` gives its value"),
            _ => diagnostic,
        }
    }

    fn presentable(&self, ty: &Ty) -> Ty {
        match self.solver.variable_kind(ty) {
            Some(VariableKind::Integer) => Ty::new(TyKind::Infer(show::INTEGER)),
            Some(VariableKind::Float) => Ty::new(TyKind::Infer(show::FLOAT)),
            Some(VariableKind::General) => Ty::error(),
            None if ty.has(flags::INFER) => {
                self.solver.shallow(ty).map_children(|child| self.presentable(child))
            }
            None => ty.clone(),
        }
    }

    pub(super) fn show(&self, ty: &Ty) -> String {
        self.program.show(self.owner).ty(&self.presentable(ty))
    }

    /// Such as `(u8, &str)`.
    pub(super) fn show_list<'t>(&self, types: impl IntoIterator<Item = &'t Ty>) -> String {
        format!("({})", types.into_iter().map(|ty| self.show(ty)).collect::<Vec<_>>().join(", "))
    }

    pub(super) fn report_unknown(&mut self, code: &'static str, ty: &Ty, span: Span) {
        if self.has_errors {
            return;
        }
        let shown = self.show(ty);
        let message = if shown == "_" {
            "type annotations needed".to_owned()
        } else {
            format!("type annotations needed for `{shown}`")
        };
        self.report(
            Diagnostic::error(code, span, message)
                .label(span, "the type must be known here")
                .help("write the type, as in `let x: Vec<i32> = …`"),
        );
    }
}
