//! Numbers, characters and strings, as Rust would write them.

use mutarium_ir::hir::Literal;
use mutarium_ir::{FloatTy, IntTy, Ty, TyKind};

/// A number has the suffix of `inferred`, or without a type the suffix that it was written with.
pub fn literal(literal: &Literal, inferred: Option<&Ty>) -> String {
    let suffix = |written: Option<&str>| {
        let name = match inferred.map(Ty::kind) {
            Some(TyKind::Int(int)) => Some(int.name()),
            Some(TyKind::Float(float)) => Some(float.name()),
            _ => written,
        };
        crate::code::after("_", name)
    };
    match literal {
        Literal::Bool(value) => value.to_string(),
        Literal::Char(value) => character(*value),
        Literal::Int(value, int) => format!("{value}{}", suffix(int.map(IntTy::name))),
        Literal::Float(digits, float) => format!("{digits}{}", suffix(float.map(FloatTy::name))),
        Literal::Str(text) => string(text),
        Literal::ByteStr(bytes) => byte_string(bytes),
        Literal::CStr(bytes) => format!("c\"{}\"", bytes[..bytes.len() - 1].escape_ascii()),
    }
}

/// Nothing if the type is no number, `bool` or `char`.
pub fn scalar(bits: u128, ty: &Ty) -> Option<String> {
    Some(match ty.kind() {
        TyKind::Bool => (bits != 0).to_string(),
        TyKind::Char => character(char::from_u32(bits as u32)?),
        TyKind::Int(int) if int.is_signed() => format!("{}_{}", int.extend(bits), int.name()),
        TyKind::Int(int) => format!("{bits}_{}", int.name()),
        TyKind::Float(ty) => float(bits as u64, *ty),
        _ => return None,
    })
}

/// `Debug` gives the shortest digits that mean this number, and an exponent where they would be many.
pub fn float(bits: u64, ty: FloatTy) -> String {
    match ty {
        FloatTy::F32 => format!("{:?}_f32", f32::from_bits(bits as u32)),
        FloatTy::F64 => format!("{:?}_f64", f64::from_bits(bits)),
    }
}

/// The constant behind a reference of this type.
pub fn bytes(bytes: &[u8], ty: &Ty) -> String {
    let is_text = ty.kind().children().any(|target| matches!(target.kind(), TyKind::Str));
    if is_text { string(&String::from_utf8_lossy(bytes)) } else { byte_string(bytes) }
}

fn character(value: char) -> String {
    format!("{value:?}")
}

fn string(text: &str) -> String {
    format!("{text:?}")
}

fn byte_string(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii())
}
