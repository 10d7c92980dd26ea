//! Patterns with their constants evaluated, as both matching and the check for exhaustiveness need them.

mod check;
mod missing;

pub use check::{check_patterns, is_exhaustive};

use crate::literal;
use mutarium_ir::hir::LocalId;
use mutarium_ir::mir::Constant;
use mutarium_ir::signature::TraitRef;
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{self, ExprId, ExprKind, PatternId, PatternKind};
use mutarium_ir::value::Value;
use mutarium_ir::{Diagnostic, IntTy, Lang, Mutability, Program, Span, Ty, TyKind};
use mutarium_types::Oracle;
use std::rc::Rc;

pub struct Pattern {
    pub shape: Shape,
    pub ty: Ty,
    pub span: Span,
}

pub enum Shape {
    Wild,
    Binding {
        local: LocalId,
        by_ref: Option<Mutability>,
        inner: Option<Box<Pattern>>,
    },
    Deref(Box<Pattern>),
    /// A tuple, a struct (variant 0) or an enum's variant.
    Fields {
        variant: u32,
        fields: Vec<(u32, Pattern)>,
    },
    /// Integers, `bool`s or `char`s by their [`rank`], both ends included.
    Range(u128, u128),
    Float {
        start: Option<u128>,
        end: Option<u128>,
        inclusive: bool,
    },
    /// Matches a `str`, so it stands under a `Deref`.
    Str(Rc<[u8]>),
    /// Matches a raw pointer that is only a number, such as the null pointer.
    Address(u128),
    Slice {
        prefix: Vec<Pattern>,
        rest: Option<Box<Pattern>>,
        suffix: Vec<Pattern>,
    },
    Or(Vec<Pattern>),
}

const SIGN: u128 = 1 << 127;

/// Maps the bits of a value to a number that sorts as the value does.
pub fn rank(bits: u128, ty: &Ty) -> u128 {
    match ty.kind() {
        TyKind::Int(int) if int.is_signed() => int.extend(bits) as u128 ^ SIGN,
        _ => bits,
    }
}

pub fn bits_of_rank(rank: u128, ty: &Ty) -> u128 {
    match ty.kind() {
        TyKind::Int(int) if int.is_signed() => int.truncate(rank ^ SIGN),
        _ => rank,
    }
}

/// The ranks of a type's least and greatest values.
pub fn limits(ty: &Ty) -> (u128, u128) {
    match ty.kind() {
        TyKind::Int(int) if int.is_signed() => (SIGN - int.max() - 1, SIGN + int.max()),
        TyKind::Int(int) => (0, int.max()),
        TyKind::Char => (0, char::MAX.into()),
        _ => (0, 1),
    }
}

/// Like [`limits`], but `usize` and `isize` reach further: only an open range covers them on every machine.
fn open_limits(ty: &Ty) -> (u128, u128) {
    let (least, greatest) = limits(ty);
    match ty.kind() {
        TyKind::Int(IntTy::Usize | IntTy::Isize) => (least.saturating_sub(1), greatest + 1),
        _ => (least, greatest),
    }
}

impl Pattern {
    /// Visits the variables in the order of their declaration.
    pub fn for_each_binding(&self, visit: &mut dyn FnMut(LocalId)) {
        match &self.shape {
            Shape::Wild | Shape::Range(..) | Shape::Float { .. } | Shape::Str(_) | Shape::Address(_) => {}
            Shape::Binding { local, inner, .. } => {
                inner.iter().for_each(|inner| inner.for_each_binding(visit));
                visit(*local);
            }
            Shape::Deref(inner) => inner.for_each_binding(visit),
            Shape::Fields { fields, .. } => {
                fields.iter().for_each(|(_, field)| field.for_each_binding(visit))
            }
            Shape::Slice { prefix, rest, suffix } => {
                prefix
                    .iter()
                    .chain(rest.as_deref())
                    .chain(suffix)
                    .for_each(|item| item.for_each_binding(visit));
            }
            Shape::Or(alternatives) => {
                alternatives.iter().take(1).for_each(|first| first.for_each_binding(visit))
            }
        }
    }
}

/// Reads typed patterns. A pattern with an error is reported, and then matches everything.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub program: &'a Program,
    pub oracle: &'a Oracle<'a>,
    pub body: &'a typed::Body,
}

impl Reader<'_> {
    pub fn read(self, id: PatternId) -> Pattern {
        let typed::Pattern { kind, ty, span } = &self.body.patterns[id];
        let all = |ids: &[PatternId]| ids.iter().map(|&id| self.read(id)).collect();
        let boxed = |id: PatternId| Box::new(self.read(id));
        let numbered =
            |fields: &[(u32, PatternId)]| fields.iter().map(|&(i, id)| (i, self.read(id))).collect();
        let shape = match kind {
            PatternKind::Wild => Shape::Wild,
            &PatternKind::Binding { local, by_ref, subpattern } => {
                Shape::Binding { local, by_ref, inner: subpattern.map(boxed) }
            }
            PatternKind::Deref(inner) => Shape::Deref(boxed(*inner)),
            PatternKind::Variant { variant, fields } => {
                Shape::Fields { variant: self.program.variant(*variant).index, fields: numbered(fields) }
            }
            PatternKind::Tuple(fields) => Shape::Fields { variant: 0, fields: numbered(fields) },
            PatternKind::Constant(expr) => match self.value(*expr) {
                Some(value) => return self.of_value(&value, ty, *span),
                None => Shape::Wild,
            },
            &PatternKind::Range { start, end, inclusive } => {
                self.range(start, end, inclusive, ty, *span).unwrap_or(Shape::Wild)
            }
            PatternKind::Slice { prefix, rest, suffix } => {
                Shape::Slice { prefix: all(prefix), rest: rest.map(boxed), suffix: all(suffix) }
            }
            PatternKind::Or(alternatives) => Shape::Or(all(alternatives)),
        };
        Pattern { shape, ty: ty.clone(), span: *span }
    }

    fn value(self, id: ExprId) -> Option<Value> {
        let expr = &self.body.exprs[id];
        match (literal::constant(self.body, id), &expr.kind) {
            (Some(Constant::Scalar(bits)), _) => Some(Value::Scalar(bits)),
            (_, ExprKind::Literal(mutarium_ir::hir::Literal::Str(text))) => Some(Value::Str(text.clone())),
            (Some(Constant::Bytes(bytes)), _) => {
                let fields = bytes.iter().map(|&byte| Value::Scalar(byte.into())).collect();
                Some(Value::Aggregate { variant: 0, fields })
            }
            (_, ExprKind::Const(def, args)) if !args.iter().any(|arg| arg.has(flags::PARAM)) => {
                self.program.value(*def, args, expr.span)
            }
            _ => {
                let message = "a constant in a pattern cannot depend on generic parameters";
                self.program.report(Diagnostic::error("E0158", expr.span, message));
                None
            }
        }
    }

    fn of_value(self, value: &Value, ty: &Ty, span: Span) -> Pattern {
        let refuse = |message: String| {
            self.program.report(Diagnostic::unnumbered(span, message));
            Shape::Wild
        };
        let shown = || self.program.show(self.body.owner).ty(ty);
        let shape = match (ty.kind(), value) {
            (TyKind::Ref(_, _, target), _) => Shape::Deref(Box::new(self.of_value(value, target, span))),
            (_, Value::Str(text)) => Shape::Str(text.clone().into()),
            (TyKind::Float(float), &Value::Scalar(bits)) if literal::float(bits, *float).is_nan() => {
                refuse("cannot use NaN in patterns".into())
            }
            (TyKind::Float(_), &Value::Scalar(bits)) => {
                Shape::Float { start: Some(bits), end: Some(bits), inclusive: true }
            }
            (TyKind::Ptr(..), &Value::Scalar(bits)) => Shape::Address(bits),
            (_, &Value::Scalar(bits)) if ty.is_scalar() => Shape::Range(rank(bits, ty), rank(bits, ty)),
            (TyKind::Array(element, _) | TyKind::Slice(element), Value::Aggregate { fields, .. }) => {
                let prefix = fields.iter().map(|item| self.of_value(item, element, span)).collect();
                Shape::Slice { prefix, rest: None, suffix: Vec::new() }
            }
            (TyKind::Adt(..), _) if !self.is_structural(ty) => {
                refuse(format!("a constant of type `{}` in a pattern needs `#[derive(PartialEq)]`", shown()))
            }
            (TyKind::Adt(..) | TyKind::Tuple(_), Value::Aggregate { variant, fields }) => {
                let types = self.oracle.fields(ty, *variant);
                let fields = fields.iter().zip(&types).map(|(field, ty)| self.of_value(field, ty, span));
                Shape::Fields { variant: *variant, fields: (0..).zip(fields).collect() }
            }
            _ => refuse(format!("a constant of type `{}` cannot be used in patterns", shown())),
        };
        Pattern { shape, ty: ty.clone(), span }
    }

    /// Whether `==` on an ADT compares its fields. The library's impls are assumed to do so.
    fn is_structural(self, ty: &Ty) -> bool {
        let equality = TraitRef::new(self.program.lang(Lang::PartialEq), [ty.clone(), ty.clone()]);
        self.oracle
            .select_impl(&equality)
            .is_some_and(|(def, _)| self.program.is_trusted(def) || !self.program.def(def).span.is_written())
    }

    fn range(
        self,
        start: Option<ExprId>,
        end: Option<ExprId>,
        inclusive: bool,
        ty: &Ty,
        span: Span,
    ) -> Option<Shape> {
        let bits = |end: Option<ExprId>| match end.map(|end| self.value(end)) {
            None => Some(None),
            Some(Some(Value::Scalar(bits))) => Some(Some(bits)),
            Some(_) => None,
        };
        let (start, end) = (bits(start)?, bits(end)?);
        let inclusive = inclusive || end.is_none();
        let shape = if let TyKind::Float(float) = ty.kind() {
            let low = start.map_or(f64::NEG_INFINITY, |bits| literal::float(bits, *float));
            let high = end.map_or(f64::INFINITY, |bits| literal::float(bits, *float));
            (low < high || (inclusive && low == high)).then_some(Shape::Float { start, end, inclusive })
        } else {
            let (least, greatest) = open_limits(ty);
            let low = start.map_or(least, |bits| rank(bits, ty));
            let high = end.map_or(greatest, |bits| rank(bits, ty)).checked_sub(u128::from(!inclusive));
            high.filter(|&high| low <= high).map(|high| Shape::Range(low, high))
        };
        if shape.is_none() {
            self.program.report(if inclusive {
                Diagnostic::error(
                    "E0030",
                    span,
                    "lower bound for range pattern must be less than or equal to upper bound",
                )
            } else {
                Diagnostic::error(
                    "E0579",
                    span,
                    "lower bound for range pattern must be less than upper bound",
                )
            });
        }
        shape
    }
}
