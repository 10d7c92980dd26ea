//! Fills a closure with its captures, and finds them again inside its body.

use super::Builder;
use crate::visit::{block_places_mut, rebase};
use mutarium_ir::mir::{Local, Operand, Place, Projection, Rvalue, StatementKind};
use mutarium_ir::typed::{Capture, CaptureStep, Closure, ClosureKind};
use mutarium_ir::{DefId, Lang, Span, Ty, Tys};

/// The steps from a captured variable to the captured place.
pub fn capture_path(capture: &Capture) -> impl Iterator<Item = Projection> {
    capture.path.iter().map(|(step, ty)| match *step {
        CaptureStep::Field(index) => Projection::Field { variant: 0, index, ty: ty.clone() },
        CaptureStep::Deref => Projection::Deref,
    })
}

impl Builder<'_> {
    pub(super) fn closure(&mut self, def: DefId) -> Rvalue {
        self.closures.push(def);
        let closure = &self.typed.closures[&def];
        let fields = closure.captures.iter().zip(closure.ty.fields.iter()).map(|(capture, ty)| {
            let mut place = self.variable_place(capture.local);
            place.projection.extend(capture_path(capture));
            let rvalue = match capture.by_ref {
                Some(mutability) => Rvalue::Borrow { mutability, two_phase: false, place },
                None => Rvalue::Use(self.consume(place, ty)),
            };
            self.compute(rvalue, ty.clone(), closure.span)
        });
        let mut fields: Vec<Operand> = fields.collect();
        fields.extend(closure.ty.fields.get(fields.len()).map(|lender| self.no_lender(lender, closure.span)));
        Rvalue::Aggregate { variant: 0, fields }
    }

    fn no_lender(&mut self, ty: &Ty, span: Span) -> Operand {
        let (closure, result): (Tys, _) =
            (ty.kind().children().cloned().collect(), self.temporary(ty.clone(), span));
        self.push(StatementKind::call(self.program.lang(Lang::NoLender), closure, Vec::new(), result), span);
        Operand::Move(result.into())
    }

    /// The body was built as if the captured variables were its own. This points it at the closure's fields.
    pub(super) fn redirect_captures(&mut self, closure: &Closure) {
        let locals = &self.body.locals;
        let redirect = |place: &mut Place| {
            let Some(variable) = locals[place.local].variable else { return };
            let mut captures = (0..).zip(&closure.captures).zip(closure.ty.fields.iter());
            let Some(((index, capture), ty)) =
                captures.find(|((_, capture), _)| capture.local == variable && lies_in(place, capture))
            else {
                return;
            };
            let receiver = (closure.ty.kind != ClosureKind::FnOnce).then_some(Projection::Deref);
            let field = Projection::Field { variant: 0, index, ty: ty.clone() };
            let mut base = Place { local: Local::new(1), projection: Vec::new() };
            for step in [receiver, Some(field), capture.by_ref.map(|_| Projection::Deref)] {
                base.projection.extend(step);
            }
            rebase(place, capture.path.len(), base);
        };
        for block in &mut self.body.blocks {
            block_places_mut(block, |place, _| redirect(place));
            for statement in &mut block.statements {
                if let StatementKind::Ascribe(place, _) = &mut statement.kind {
                    redirect(place);
                }
            }
        }
    }
}

fn lies_in(place: &Place, capture: &Capture) -> bool {
    capture.path.len() <= place.projection.len()
        && capture.path.iter().zip(&place.projection).all(|((captured, _), step)| match step {
            Projection::Field { index, .. } => *captured == CaptureStep::Field(*index),
            Projection::Deref => *captured == CaptureStep::Deref,
            Projection::Index(_) | Projection::ConstantIndex { .. } | Projection::Subslice { .. } => false,
        })
}
