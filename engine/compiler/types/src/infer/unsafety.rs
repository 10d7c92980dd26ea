//! Finds what needs `unsafe` and lacks it, and the references that even `unsafe` does not allow.

use super::Inference;
use mutarium_ir::typed::{Closure, ExprId, ExprKind, PatternId, PatternKind, StatementKind};
use mutarium_ir::{DefId, DefKind, Diagnostic, Span, Ty, TyKind};
use rustc_hash::FxHashMap;

/// What is done with a place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Read,
    /// It is the left side of `=`, or holds that side as a field.
    Overwrite,
    /// It is the operand of `&raw`.
    Address,
    /// It holds the operand of `&raw` as a field.
    FieldAddress,
}

impl Inference<'_> {
    pub(super) fn check_unsafety(
        &mut self,
        params: &[PatternId],
        value: ExprId,
        closures: &FxHashMap<DefId, Closure>,
    ) {
        if matches!(self.program.def(self.owner).kind, DefKind::Function(function) if function.header.is_unsafe)
        {
            return;
        }
        let (mut patterns, mut pending) = (params.to_vec(), vec![(value, Use::Read)]);
        while let Some((id, used)) = pending.pop() {
            if self.unsafe_blocks.contains(&id) {
                continue;
            }
            if let Some((operation, reason)) = self.unsafe_operation(id, used) {
                self.require_unsafe(self.exprs[id].span, &operation, reason);
            }
            let kind = &self.exprs[id].kind;
            match *kind {
                ExprKind::Assign { place, value } => {
                    pending.extend([(place, Use::Overwrite), (value, Use::Read)])
                }
                ExprKind::RawBorrow(_, place) => pending.push((place, Use::Address)),
                ExprKind::Field(base, _) => {
                    pending.push((base, if used == Use::Address { Use::FieldAddress } else { used }))
                }
                ExprKind::Closure(def) => {
                    pending.push((closures[&def].body, Use::Read));
                    patterns.extend(&closures[&def].params);
                }
                _ => kind.for_each_child(|child| pending.push((child, Use::Read))),
            }
            patterns.extend(patterns_in(kind));
        }
        while let Some(id) = patterns.pop() {
            let pattern = &self.patterns[id];
            pattern.kind.for_each_child(|child| patterns.push(child));
            if let PatternKind::Variant { fields, .. } = &pattern.kind
                && self.is_union(&pattern.ty)
                && fields.iter().any(|&(_, field)| !matches!(self.patterns[field].kind, PatternKind::Wild))
            {
                self.require_unsafe(pattern.span, "access to union field", OF_UNION);
            }
        }
    }

    /// The operation's name, and why the compiler cannot vouch for it.
    fn unsafe_operation(&self, id: ExprId, used: Use) -> Option<(String, &'static str)> {
        let program = self.program;
        let ty = |expr: ExprId| &self.exprs[expr].ty;
        let (operation, reason) = match self.exprs[id].kind {
            ExprKind::Call { callee, .. } if self.solver.header(ty(callee)).is_unsafe => {
                let operation = match ty(callee).kind() {
                    TyKind::FnDef(def, _) => format!("call to unsafe function `{}`", program.def(*def).name),
                    _ => "call to unsafe function".to_owned(),
                };
                return Some((operation, "its documentation says what the caller must ensure"));
            }
            ExprKind::Deref(pointer) if matches!(ty(pointer).kind(), TyKind::Ptr(..)) => {
                ("dereference of raw pointer", "a raw pointer may be null, dangling or misaligned")
            }
            ExprKind::Static(def) if used != Use::Address && self.is_mutable_static(def) => {
                ("use of mutable static", "other threads may change it at the same time")
            }
            ExprKind::Field(base, _) if used == Use::Read && self.is_union(ty(base)) => {
                ("access to union field", OF_UNION)
            }
            _ => return None,
        };
        Some((operation.to_owned(), reason))
    }

    /// The library's macros need no `unsafe`.
    fn require_unsafe(&mut self, span: Span, operation: &str, reason: &str) {
        if span.is_written() {
            let message = format!("{operation} is unsafe and requires unsafe block");
            self.report(Diagnostic::error("E0133", span, message).help(reason));
        }
    }

    fn is_union(&self, ty: &Ty) -> bool {
        matches!(ty.kind(), TyKind::Adt(def, _) if self.program.adt(*def).is_union)
    }

    fn is_mutable_static(&self, def: DefId) -> bool {
        matches!(self.program.def(def).kind, DefKind::Static { is_mutable: true })
    }

    /// A reference must not lead into a packed struct, where it could be misaligned. From edition 2024 on, rustc's
    /// `static_mut_refs` also denies a reference to a `static mut`.
    pub(super) fn check_references(&mut self) {
        for id in self.exprs.indices() {
            let ExprKind::Borrow { place, .. } = self.exprs[id].kind else { continue };
            let span = self.exprs[place].span;
            let (mut root, mut packing) = (place, None);
            while let ExprKind::Field(base, _) | ExprKind::Index { base, .. } = self.exprs[root].kind {
                if let TyKind::Adt(def, _) = self.exprs[base].ty.kind() {
                    packing = packing.into_iter().chain(self.program.adt(*def).packed).min();
                }
                root = base;
            }
            if packing.is_some_and(|packing| self.needs_more_alignment(&self.exprs[place].ty, packing)) {
                let misaligned = Diagnostic::error("E0793", span, "reference to packed field is unaligned");
                self.report(
                    misaligned.help("copy the field to a variable, or use `&raw` and `read_unaligned`"),
                );
            }
            let allows = |lint| self.program.hir.allows(lint, span);
            if matches!(self.exprs[root].kind, ExprKind::Static(def) if self.is_mutable_static(def))
                && span.is_written()
                && !allows("static_mut_refs")
                && !allows("rust_2024_compatibility")
                && self.program.follows_2024(self.owner)
            {
                let shared = Diagnostic::unnumbered(span, "creating a reference to mutable static");
                self.report(shared.help("use `&raw const` or `&raw mut`, or copy its value"));
            }
        }
    }

    fn needs_more_alignment(&self, ty: &Ty, bytes: u32) -> bool {
        let any = |types: &[Ty]| types.iter().any(|part| self.needs_more_alignment(part, bytes));
        match ty.kind() {
            TyKind::Int(int) => int.bits() / 8 > bytes,
            TyKind::Char | TyKind::Float(mutarium_ir::FloatTy::F32) => bytes < 4,
            TyKind::Float(_) | TyKind::Ref(..) | TyKind::Ptr(..) | TyKind::FnPtr(..) => bytes < 8,
            TyKind::Array(element, _) | TyKind::Slice(element) => self.needs_more_alignment(element, bytes),
            TyKind::Tuple(fields) => any(fields),
            TyKind::Adt(def, _) => {
                let (adt, oracle) = (self.program.adt(*def), crate::Oracle::within(self.program, self.owner));
                adt.align.is_some_and(|align| align > bytes)
                    || adt.repr_int.is_some_and(|int| int.bits() / 8 > bytes)
                    || adt.packed.is_none_or(|packing| packing > bytes)
                        && (0..adt.variants.len() as u32).any(|variant| any(&oracle.fields(ty, variant)))
            }
            TyKind::Param(_) | TyKind::Projection(..) | TyKind::Dyn(..) => true,
            _ => false,
        }
    }
}

const OF_UNION: &str = "the union may hold the bytes of another field";

/// The patterns directly inside an expression.
fn patterns_in(kind: &ExprKind) -> Vec<PatternId> {
    match kind {
        ExprKind::Let { pattern, .. } => vec![*pattern],
        ExprKind::Match { arms, .. } => arms.iter().map(|arm| arm.pattern).collect(),
        ExprKind::Block(block) => (block.statements.iter())
            .filter_map(|statement| match statement.kind {
                StatementKind::Let { pattern, .. } => Some(pattern),
                StatementKind::Expr(_) => None,
            })
            .collect(),
        _ => Vec::new(),
    }
}
