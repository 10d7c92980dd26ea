//! Emits the individual tests that patterns are broken into.

use super::{Builder, scalar};
use crate::pattern::{Pattern, Shape, bits_of_rank, limits};
use mutarium_ir::mir::{BlockId, Constant, Operand, Place, Rvalue, StatementKind, Terminator};
use mutarium_ir::typed::Conversion;
use mutarium_ir::{BinaryOp, IntTy, Lang, Mutability, Span, Ty, TyKind};

/// The value that selects the pattern in a switch, if one does.
pub(super) fn switch_case(pattern: &Pattern) -> Option<u128> {
    let (least, greatest) = limits(&pattern.ty);
    match pattern.shape {
        Shape::Fields { variant, .. } => Some(variant.into()),
        Shape::Range(low, high) if low == high && (least..=greatest).contains(&low) => {
            Some(bits_of_rank(low, &pattern.ty))
        }
        _ => None,
    }
}

impl Builder<'_> {
    /// Branches on the variant or the number in a place.
    pub(super) fn dispatch(
        &mut self,
        place: &Place,
        ty: &Ty,
        cases: &[(u128, BlockId)],
        fails: BlockId,
        span: Span,
    ) {
        let (value, count) = match ty.kind() {
            TyKind::Adt(def, _) => (
                self.compute(Rvalue::VariantIndex(place.clone()), Ty::int(IntTy::U32), span),
                self.program.adt(*def).variants.len(),
            ),
            _ => (self.compute(Rvalue::Use(Operand::Copy(place.clone())), ty.clone(), span), 0),
        };
        let terminator = if matches!(ty.kind(), TyKind::Bool) {
            let target =
                |value| cases.iter().find(|(case, _)| *case == value).map_or(fails, |&(_, block)| block);
            Terminator::If { condition: value, then: target(1), otherwise: target(0) }
        } else {
            let otherwise = if cases.len() == count { self.new_block() } else { fails };
            Terminator::Switch { value, cases: cases.to_vec(), otherwise }
        };
        self.terminate(terminator, span);
    }

    /// Tests the outermost part of a pattern, and goes on where it passes.
    pub(super) fn test(&mut self, place: &Place, pattern: &Pattern, fails: BlockId, span: Span) {
        let ty = &pattern.ty;
        if let Some(case) = switch_case(pattern) {
            let passes = self.new_block();
            self.dispatch(place, ty, &[(case, passes)], fails, span);
            self.current = passes;
            return;
        }
        let mut bound =
            |op, bits| self.compare(op, Operand::Copy(place.clone()), scalar(bits, ty.clone()), fails, span);
        match &pattern.shape {
            &Shape::Range(low, high) => {
                let (least, greatest) = limits(ty);
                if low > least {
                    bound(BinaryOp::Ge, bits_of_rank(low, ty));
                }
                if high < least {
                    bound(BinaryOp::Lt, bits_of_rank(least, ty));
                } else if high < greatest {
                    bound(BinaryOp::Le, bits_of_rank(high, ty));
                }
            }
            &Shape::Float { start, end, inclusive } => {
                start.into_iter().for_each(|start| bound(BinaryOp::Ge, start));
                end.into_iter()
                    .for_each(|end| bound(if inclusive { BinaryOp::Le } else { BinaryOp::Lt }, end));
            }
            Shape::Slice { prefix, rest, suffix } => {
                let length = self.length(place, ty, span);
                let listed = scalar((prefix.len() + suffix.len()) as u128, Ty::usize());
                self.compare(
                    if rest.is_some() { BinaryOp::Ge } else { BinaryOp::Eq },
                    length,
                    listed,
                    fails,
                    span,
                );
            }
            Shape::Str(text) => {
                let (mutability, place) = (Mutability::Shared, place.clone());
                let reference = Ty::reference(mutability, ty.clone());
                let subject = self.compute(
                    Rvalue::Borrow { mutability, two_phase: false, place },
                    reference.clone(),
                    span,
                );
                let function = Ty::new(TyKind::FnDef(self.program.lang(Lang::StrEq), [].into()));
                let is_equal = self.temporary(Ty::bool(), span);
                let call = StatementKind::Call {
                    callee: Operand::Constant(Constant::ZeroSized, function),
                    args: vec![subject, Operand::Constant(Constant::Bytes(text.clone()), reference)],
                    result: is_equal.into(),
                    from_call_trait: false,
                };
                self.push(call, span);
                self.require(Operand::Move(is_equal.into()), fails, span);
            }
            &Shape::Address(bits) => {
                let address = Rvalue::Convert(Conversion::Pointer, Operand::Copy(place.clone()));
                let address = self.compute(address, Ty::usize(), span);
                self.compare(BinaryOp::Eq, address, scalar(bits, Ty::usize()), fails, span);
            }
            Shape::Or(alternatives) => self.test_alternatives(place, alternatives, fails, span),
            Shape::Wild | Shape::Binding { .. } | Shape::Deref(_) | Shape::Fields { .. } => {}
        }
    }

    fn compare(&mut self, op: BinaryOp, left: Operand, right: Operand, fails: BlockId, span: Span) {
        let holds = self.compute(Rvalue::Binary { op, left, right, site: None }, Ty::bool(), span);
        self.require(holds, fails, span);
    }
}
