//! Converts a written type, in an item's signature or in a body.

use super::lifetimes::{self, Elision};
use super::paths::Omitted;
use crate::solve::Solver;
use mutarium_ir::hir::{self, Literal, TypeKind};
use mutarium_ir::value::Value;
use mutarium_ir::{DefId, DefKind, Diagnostic, Program, Region, Span, Ty, TyKind, Tys};

const NOT_A_SCALAR: &str = "mismatched types: expected an integer, `bool` or `char`";

pub struct Converter<'s, 'p> {
    pub(super) program: &'p Program,
    /// Whose generic parameters and bounds are in scope.
    pub(super) owner: DefId,
    /// Only a body may leave types to inference.
    solver: Option<&'s mut Solver<'p>>,
    pub(super) elision: Elision,
    pub(super) elided_count: u32,
    pub(super) bound_count: u32,
    /// The lifetimes met so far, from which an output's elided lifetime is chosen.
    pub(super) seen_lifetimes: Vec<Region>,
    /// The type of `Self` inside the header of an impl, whose signature is not yet known.
    pub(super) header_self: Option<Ty>,
    /// How many look-ups of associated types are under way.
    pub(super) lookups: u32,
}

impl<'s, 'p> Converter<'s, 'p> {
    pub fn for_item(program: &'p Program, owner: DefId) -> Self {
        Converter {
            program,
            owner,
            solver: None,
            elision: Elision::Forbidden,
            elided_count: 0,
            bound_count: 0,
            seen_lifetimes: Vec::new(),
            header_self: None,
            lookups: 0,
        }
    }

    pub fn for_body(solver: &'s mut Solver<'p>, owner: DefId) -> Self {
        let converter = Converter::for_item(solver.program, owner);
        Converter { solver: Some(solver), elision: Elision::Use(Region::Erased), ..converter }
    }

    pub(super) fn error(&self, code: &'static str, span: Span, message: String) -> Ty {
        self.program.report(Diagnostic::error(code, span, message));
        Ty::error()
    }

    pub(super) fn is_in_body(&self) -> bool {
        self.solver.is_some()
    }

    pub(super) fn inferred(&mut self, span: Span) -> Ty {
        match &mut self.solver {
            Some(solver) => solver.fresh(),
            None => self.error(
                "E0121",
                span,
                "`_` cannot stand for a type in an item's signature; write the type out".into(),
            ),
        }
    }

    /// The type with its lifetimes, not yet normalised.
    pub fn ty(&mut self, ty: &hir::Type) -> Ty {
        Ty::new(match &ty.kind {
            TypeKind::Path(path) => return self.path_type(path, Omitted::Default),
            TypeKind::Ref(region, mutability, target) => {
                let region = self.region(*region, ty.span);
                let target = match &target.kind {
                    TypeKind::Dyn(bounds) => self.dyn_type(bounds, region, target.span),
                    _ => self.ty(target),
                };
                TyKind::Ref(region, *mutability, target)
            }
            TypeKind::Ptr(mutability, target) => TyKind::Ptr(*mutability, self.ty(target)),
            TypeKind::Tuple(fields) => TyKind::Tuple(fields.iter().map(|field| self.ty(field)).collect()),
            TypeKind::Slice(element) => TyKind::Slice(self.ty(element)),
            TypeKind::Array(element, length) => {
                TyKind::Array(self.ty(element), self.constant(length, &Ty::usize()))
            }
            TypeKind::FnPtr { header, inputs, output } => {
                let (inputs, output) = self.higher_ranked(inputs, Some(output));
                TyKind::FnPtr(*header, inputs.into_iter().chain(output).collect())
            }
            TypeKind::Dyn(bounds) => {
                let region = if self.is_in_body() { Region::Erased } else { Region::Static };
                return self.dyn_type(bounds, region, ty.span);
            }
            TypeKind::Opaque(def) => {
                let captured = self.captured_lifetimes(*def).into_iter().map(lifetimes::as_arg);
                TyKind::Opaque(
                    *def,
                    self.program.identity_args(*def).iter().cloned().chain(captured).collect(),
                )
            }
            TypeKind::Never => TyKind::Never,
            TypeKind::Infer => return self.inferred(ty.span),
            TypeKind::ConstLiteral(Literal::Int(value, _)) => TyKind::Const(*value as u64),
            TypeKind::ConstLiteral(Literal::Bool(value)) => TyKind::Const(u64::from(*value)),
            TypeKind::ConstLiteral(Literal::Char(value)) => TyKind::Const(u64::from(*value)),
            TypeKind::ConstLiteral(
                Literal::Float(..) | Literal::Str(_) | Literal::ByteStr(_) | Literal::CStr(_),
            ) => {
                return self.error("E0308", ty.span, NOT_A_SCALAR.into());
            }
            TypeKind::AnonConst(def) => return self.constant_value(*def, &Tys::default(), ty.span),
            TypeKind::Error => TyKind::Error,
        })
    }

    /// A const argument or array length of type `expected`.
    pub fn constant(&mut self, written: &hir::Type, expected: &Ty) -> Ty {
        let program = self.program;
        let found = match &written.kind {
            TypeKind::ConstLiteral(Literal::Int(_, suffix)) => suffix.map(Ty::int),
            TypeKind::ConstLiteral(Literal::Bool(_)) => Some(Ty::bool()),
            TypeKind::ConstLiteral(Literal::Char(_)) => Some(Ty::new(TyKind::Char)),
            TypeKind::Path(hir::Path { resolution: hir::Resolution::Def(def), .. })
                if matches!(program.def(*def).kind, DefKind::Const { .. }) =>
            {
                Some(program.signature(*def).ty())
            }
            TypeKind::AnonConst(def) if expected.is_scalar() => {
                program.argument_types.borrow_mut().insert(*def, expected.clone());
                None
            }
            _ => None,
        };
        if let Some(found) =
            found.filter(|found| found != expected && found.is_scalar() && expected.is_scalar())
        {
            let show = program.show(self.owner);
            return self.error(
                "E0308",
                written.span,
                format!("mismatched types: expected `{}`, found `{}`", show.ty(expected), show.ty(&found)),
            );
        }
        let value = self.ty(written);
        match (value.kind(), expected.kind()) {
            (TyKind::Const(bits), TyKind::Int(int)) => {
                Ty::new(TyKind::Const(int.truncate(u128::from(*bits)) as u64))
            }
            (TyKind::Const(_) | TyKind::Param(_) | TyKind::Infer(_) | TyKind::Error, _) => value,
            _ => self.error("E0747", written.span, "type provided when a constant was expected".into()),
        }
    }

    /// The value of a constant, widened to 64 bits by its sign.
    pub(super) fn constant_value(&self, def: DefId, args: &Tys, span: Span) -> Ty {
        let program = self.program;
        let bits = match program.value(def, args, span) {
            Some(Value::Scalar(bits)) => bits,
            Some(Value::Str(_) | Value::Aggregate { .. }) => {
                return self.error("E0308", span, NOT_A_SCALAR.into());
            }
            None => return Ty::error(),
        };
        let ty = program.typed(def).map_or_else(|| program.signature(def).ty(), |body| body.output.clone());
        Ty::new(TyKind::Const(if let TyKind::Int(int) = ty.kind() {
            int.extend(bits) as u64
        } else {
            bits as u64
        }))
    }
}
