//! Finds the borrowed constant expressions that rustc promotes to static memory.

use super::Builder;
use super::lifetime::unmutated;
use super::scope::Lifetime;
use crate::literal::{self, array_length};
use mutarium_ir::mir::Constant;
use mutarium_ir::typed::{Body, Conversion, ExprId, ExprKind};
use mutarium_ir::{BinaryOp, DefId, DefKind, Lang, Mutability, Ty, TyKind};
use rustc_hash::FxHashSet;

/// How far the value of a constant is followed through other constants.
const DEPTH: u32 = 16;
/// A type made of more types than this is taken to hold a cell.
const MOST_TYPES: usize = 1000;
/// The library's functions whose calls are promoted outside constants too.
const ALWAYS_PROMOTED: [&str; 6] = ["size_of", "align_of", "min_value", "max_value", "null", "null_mut"];

/// The types whose `new` is promoted as those functions are.
const PROMOTED_CONSTRUCTORS: [Lang; 3] = [Lang::RangeInclusive, Lang::RawWaker, Lang::RawWakerVTable];

impl Builder<'_> {
    /// Gives a borrowed constant expression static memory.
    pub(super) fn promote(&mut self, mutability: Mutability, place: ExprId) {
        let mut root = place;
        while let ExprKind::Field(base, _) | ExprKind::Index { base, .. } | ExprKind::Counted(_, base) =
            self.expr(root).kind
        {
            root = base;
        }
        if !matches!(self.expr(root).kind, ExprKind::Deref(_)) && self.is_promotable_borrow(mutability, root)
        {
            self.extended.insert(root, Lifetime::Static);
        }
    }

    fn is_promotable_borrow(&self, mutability: Mutability, place: ExprId) -> bool {
        match (mutability, &self.expr(place).kind) {
            (_, ExprKind::Deref(pointer)) => {
                matches!(self.expr(*pointer).ty.kind(), TyKind::Ref(..)) && self.is_promotable(*pointer)
            }
            (Mutability::Shared, ExprKind::Static(_)) => self.is_constant,
            (Mutability::Shared, _) => self.is_promotable(place) && self.is_inert(self.typed, place, 0),
            (Mutability::Mutable, _) => {
                array_length(&self.expr(place).ty) == Some(0) && self.is_promotable(place)
            }
        }
    }

    /// Whether the expression is made of constants, by steps that cannot fail.
    fn is_promotable(&self, expr: ExprId) -> bool {
        let kind = &self.expr(unmutated(self.typed, expr)).kind;
        let scalar = |expr| match literal::constant(self.typed, unmutated(self.typed, expr)) {
            Some(Constant::Scalar(bits)) => Some(bits),
            _ => None,
        };
        let is_allowed = match kind {
            ExprKind::ConstBlock(_) => return true,
            ExprKind::Borrow { mutability, place, .. } => {
                return self.is_promotable_borrow(*mutability, *place);
            }
            ExprKind::Binary { op: BinaryOp::Div | BinaryOp::Rem, right, .. } => {
                let is_constant =
                    matches!(self.expr(unmutated(self.typed, *right)).kind, ExprKind::Const(..));
                matches!(self.expr(*right).ty.kind(), TyKind::Float(_))
                    || is_constant
                    || scalar(*right) > Some(0)
            }
            ExprKind::Index { base, index } => scalar(*index)
                .zip(array_length(&self.expr(*base).ty))
                .is_some_and(|(index, length)| index < length.into()),
            ExprKind::Call { callee, .. } => {
                matches!(self.expr(*callee).ty.kind(), TyKind::FnDef(def, _) if self.is_promotable_call(*def))
            }
            ExprKind::Closure(def) => {
                self.typed.closures[def].captures.is_empty() && !self.program.is_async_block(*def)
            }
            ExprKind::Block(block) => block.statements.is_empty(),
            ExprKind::Convert(Conversion::Pointer, _) => !self.expr(expr).ty.is_scalar(),
            ExprKind::Literal(_)
            | ExprKind::Const(..)
            | ExprKind::ConstParam(_)
            | ExprKind::Function
            | ExprKind::Tuple(_)
            | ExprKind::Array(_)
            | ExprKind::Repeat(_)
            | ExprKind::Adt { .. }
            | ExprKind::Field(..)
            | ExprKind::Unary { .. }
            | ExprKind::Binary { .. }
            | ExprKind::Convert(..) => true,
            _ => false,
        };
        let mut all = is_allowed;
        kind.for_each_child(|child| all = all && self.is_promotable(child));
        all
    }

    fn is_promotable_call(&self, def: DefId) -> bool {
        let function = self.program.def(def);
        if !matches!(&function.kind, DefKind::Function(function) if function.is_const) {
            return false;
        }
        let is_promoted_type = || {
            matches!(self.program.signature(def).ty().kind(), TyKind::Adt(adt, _)
                if PROMOTED_CONSTRUCTORS.iter().any(|&item| *adt == self.program.lang(item)))
        };
        self.is_constant
            || def.is_std()
                && (ALWAYS_PROMOTED.contains(&function.name.as_str())
                    || function.name == "new" && is_promoted_type())
    }

    /// Whether this value holds neither a destructor nor a cell, even if other values of its type do.
    fn is_inert(&self, body: &Body, expr: ExprId, depth: u32) -> bool {
        let expr = &body.exprs[unmutated(body, expr)];
        if !matches!(expr.kind, ExprKind::Field(..) | ExprKind::Index { .. })
            && !self.oracle.needs_drop(&expr.ty)
            && !self.has_cell(&expr.ty)
        {
            return true;
        }
        let mut all = match &expr.kind {
            ExprKind::Const(def, _) => {
                let is_known = depth < DEPTH
                    && !self.program.is_inferring(*def)
                    && !self.program.is_trait(self.program.parent(*def));
                let value = is_known.then(|| self.program.typed(*def)).flatten();
                return value
                    .is_some_and(|body| !body.has_errors && self.is_inert(body, body.value, depth + 1));
            }
            ExprKind::Adt { .. } => !self.is_cell(&expr.ty) && self.oracle.drop_method(&expr.ty).is_none(),
            // An immutable variable holds what its `let` gave it, and that value is checked too.
            ExprKind::Local(variable) => !body.locals[*variable].is_mutable,
            ExprKind::Tuple(_)
            | ExprKind::Array(_)
            | ExprKind::Repeat(_)
            | ExprKind::Field(..)
            | ExprKind::Index { .. }
            | ExprKind::Block(_)
            | ExprKind::If { .. }
            | ExprKind::Match { .. }
            | ExprKind::ConstBlock(_) => true,
            _ => false,
        };
        expr.kind.for_each_child(|child| all = all && self.is_inert(body, child, depth));
        all
    }

    fn is_cell(&self, ty: &Ty) -> bool {
        matches!(ty.kind(), TyKind::Adt(def, _) if *def == self.program.lang(Lang::UnsafeCell))
    }

    fn has_cell(&self, ty: &Ty) -> bool {
        let (mut pending, mut seen) = (vec![ty.clone()], FxHashSet::default());
        while let Some(ty) = pending.pop() {
            match ty.kind() {
                _ if !seen.insert(ty.clone()) || self.oracle.is_copy(&ty) => {}
                TyKind::Tuple(fields) => pending.extend_from_slice(fields),
                TyKind::Array(element, _) => pending.push(element.clone()),
                TyKind::Adt(def, _) if seen.len() < MOST_TYPES && !self.is_cell(&ty) => {
                    let variants = 0..self.program.adt(*def).variants.len() as u32;
                    pending.extend(variants.flat_map(|variant| self.oracle.fields(&ty, variant)));
                }
                TyKind::Adt(..) | TyKind::Param(_) | TyKind::Projection(..) => return true,
                _ => {}
            }
        }
        false
    }
}
