//! `as`. A cast does not guide inference, so it is judged once its operand's type is settled.

use super::{Expect, Inference};
use mutarium_ir::hir;
use mutarium_ir::typed::{Conversion, ExprId, ExprKind};
use mutarium_ir::{Diagnostic, IntTy, Span, Ty, TyKind};

/// What a pointer holds beside its address.
#[derive(Clone, Copy)]
enum Width {
    Thin,
    Length,
    Methods,
    Unknown,
}

impl Inference<'_> {
    pub(super) fn check_cast(&mut self, operand: hir::ExprId, target: &hir::Type, span: Span) -> ExprId {
        let target = self.written_type(target);
        let operand = self.check(operand, Expect::Cast(&target));
        // A coercion does tell inference something, as in `Box::new(x) as Box<dyn Trait<_>>`.
        let source = self.refined(&self.ty(operand));
        let may_coerce = source.is_never()
            || !target.is_scalar()
                && self.solver.variable_kind(&source).is_none()
                && !self.solver.is_unknown(&target);
        let is_pointer_cast = matches!(source.kind(), TyKind::Ptr(..));
        let coerced = if may_coerce && !is_pointer_cast { self.try_coerce(operand, &target) } else { None };
        let cast =
            self.add(ExprKind::Convert(Conversion::Identity, coerced.unwrap_or(operand)), target, span);
        if coerced.is_none() {
            self.casts.push(cast);
        }
        cast
    }

    pub(super) fn settle_cast(&mut self, cast: ExprId) {
        let ExprKind::Convert(_, operand) = self.exprs[cast].kind else { return };
        let (span, target) = (self.exprs[cast].span, self.refined(&self.ty(cast)));
        let source = self.refined(&self.ty(operand));
        if self.solver.is_unknown(&source) && target.is_scalar() {
            self.known(&source, self.exprs[operand].span);
        }
        self.exprs[cast].kind = match (self.try_coerce(operand, &target), source.kind(), target.kind()) {
            (Some(coerced), ..) => ExprKind::Convert(Conversion::Identity, coerced),
            (None, TyKind::FnDef(..), TyKind::Int(_) | TyKind::Ptr(..)) => {
                let pointer =
                    self.fn_pointer(&source, self.solver.header(&source), span).unwrap_or_else(Ty::error);
                ExprKind::Convert(Conversion::Pointer, self.convert(operand, Conversion::FnPointer, pointer))
            }
            (None, TyKind::Ref(_, mutability, array), TyKind::Ptr(..))
                if matches!(self.solver.shallow(array).kind(), TyKind::Array(..)) =>
            {
                ExprKind::Convert(
                    Conversion::Pointer,
                    self.coerce(operand, &Ty::new(TyKind::Ptr(*mutability, array.clone()))),
                )
            }
            (None, ..) => match self.conversion(&source, &target, span) {
                Ok(conversion) => ExprKind::Convert(conversion, operand),
                Err(refusal) => {
                    self.reject(&Ty::tuple([source, target]), refusal);
                    ExprKind::Error
                }
            },
        };
    }

    fn width(&self, pointee: &Ty) -> Width {
        match self.solver.shallow(pointee).kind() {
            TyKind::Str | TyKind::Slice(_) => Width::Length,
            TyKind::Dyn(..) => Width::Methods,
            TyKind::Adt(def, args) => {
                self.solver.unsized_tail(*def).map_or(Width::Thin, |tail| self.width(&tail.substitute(args)))
            }
            TyKind::Param(_) | TyKind::Projection(..) | TyKind::Infer(_) | TyKind::Error => Width::Unknown,
            _ => Width::Thin,
        }
    }

    fn conversion(&self, source: &Ty, target: &Ty, span: Span) -> Result<Conversion, Diagnostic> {
        use TyKind::{Adt, Bool, Char, Dyn, Float, FnPtr, Int, Ptr, Ref, Slice, Str};
        let (from, to) = (self.show(source), self.show(target));
        let error = |code, message: String| Diagnostic::error(code, span, message);
        let is_fieldless_enum = |def| {
            let adt = self.program.adt(def);
            adt.is_enum && adt.variants.iter().all(|&variant| self.program.variant(variant).fields.is_empty())
        };
        Err(match (source.kind(), target.kind()) {
            (Int(_) | Float(_), Int(_) | Float(_)) | (Bool | Char, Int(_)) | (Int(IntTy::U8), Char) => {
                return Ok(Conversion::Numeric);
            }
            (Adt(def, _), Int(_)) if is_fieldless_enum(*def) => return Ok(Conversion::Discriminant),
            (Ptr(_, from_target), Ptr(_, to_target)) => {
                match (self.width(from_target), self.width(to_target)) {
                    (Width::Thin, Width::Length | Width::Methods) => {
                        error("E0607", format!("cannot cast thin pointer `{from}` to wide pointer `{to}`"))
                    }
                    (Width::Length, Width::Methods) | (Width::Methods, Width::Length) => {
                        error("E0606", format!("casting `{from}` as `{to}` is invalid"))
                    }
                    _ => return Ok(Conversion::Pointer),
                }
            }
            (Ptr(_, pointee), Int(_)) | (Int(_) | FnPtr(..), Ptr(_, pointee)) => match self.width(pointee) {
                Width::Thin | Width::Unknown => return Ok(Conversion::Pointer),
                Width::Length | Width::Methods => {
                    error("E0606", format!("casting `{from}` as `{to}` is invalid"))
                        .help("a wide pointer is more than an address")
                }
            },
            (FnPtr(..), Int(_)) => return Ok(Conversion::Pointer),
            (_, Str | Slice(_) | Dyn(..)) => {
                error("E0620", format!("cast to unsized type: `{from}` as `{to}`"))
            }
            (Int(_) | Float(_) | Char, Bool) => {
                error("E0054", format!("cannot cast `{from}` as `bool`")).help("compare with zero instead")
            }
            (Int(_) | Float(_) | Bool, Char) => {
                error("E0604", format!("only `u8` can be cast as `char`, not `{from}`"))
                    .help("try `char::from_u32`")
            }
            (Ref(..), Int(_) | Float(_) | Bool | Char) => {
                error("E0606", format!("casting `{from}` as `{to}` is invalid"))
                    .help("dereference it first, with `*`")
            }
            (Bool | Char | Ptr(..), Float(_)) | (Ref(..), Ptr(..)) => {
                error("E0606", format!("casting `{from}` as `{to}` is invalid"))
            }
            (Adt(def, _), Float(_)) if is_fieldless_enum(*def) => {
                error("E0606", format!("casting `{from}` as `{to}` is invalid"))
                    .help("cast to an integer first")
            }
            _ => error("E0605", format!("non-primitive cast: `{from}` as `{to}`"))
                .help("`as` converts only between primitive types; try `From` or `Into`"),
        })
    }
}
