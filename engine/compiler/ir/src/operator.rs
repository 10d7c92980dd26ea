//! The precedence of Rust's operators, the traits behind them, and the two operators that have no trait.

use crate::Lang;
pub use mutarium_abi::{BinaryOp, UnaryOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LogicalOp {
    And,
    Or,
}

/// How tightly an expression holds together, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// A closure or a jump, whose operand runs as far to the right as it can.
    Open,
    Assign,
    Range,
    Or,
    And,
    /// A `let` in a condition.
    Let,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Cast,
    Prefix,
    Atom,
}

impl From<BinaryOp> for Precedence {
    fn from(op: BinaryOp) -> Precedence {
        use BinaryOp::*;
        match op {
            Mul | Div | Rem => Precedence::Product,
            Add | Sub => Precedence::Sum,
            Shl | Shr => Precedence::Shift,
            BitAnd => Precedence::BitAnd,
            BitXor => Precedence::BitXor,
            BitOr => Precedence::BitOr,
            Eq | Ne | Lt | Le | Gt | Ge => Precedence::Comparison,
        }
    }
}

impl From<LogicalOp> for Precedence {
    fn from(op: LogicalOp) -> Precedence {
        if op == LogicalOp::And { Precedence::And } else { Precedence::Or }
    }
}

impl Lang {
    /// The trait and method that overload the operator.
    pub fn binary_method(op: BinaryOp) -> (Lang, &'static str) {
        match op {
            BinaryOp::Add => (Lang::Add, "add"),
            BinaryOp::Sub => (Lang::Sub, "sub"),
            BinaryOp::Mul => (Lang::Mul, "mul"),
            BinaryOp::Div => (Lang::Div, "div"),
            BinaryOp::Rem => (Lang::Rem, "rem"),
            BinaryOp::BitAnd => (Lang::BitAnd, "bitand"),
            BinaryOp::BitOr => (Lang::BitOr, "bitor"),
            BinaryOp::BitXor => (Lang::BitXor, "bitxor"),
            BinaryOp::Shl => (Lang::Shl, "shl"),
            BinaryOp::Shr => (Lang::Shr, "shr"),
            BinaryOp::Eq => (Lang::PartialEq, "eq"),
            BinaryOp::Ne => (Lang::PartialEq, "ne"),
            BinaryOp::Lt => (Lang::PartialOrd, "lt"),
            BinaryOp::Le => (Lang::PartialOrd, "le"),
            BinaryOp::Gt => (Lang::PartialOrd, "gt"),
            BinaryOp::Ge => (Lang::PartialOrd, "ge"),
        }
    }

    /// The trait and method that overload the compound assignment, which comparisons lack.
    pub fn assign_method(op: BinaryOp) -> Option<(Lang, &'static str)> {
        Some(match op {
            BinaryOp::Add => (Lang::AddAssign, "add_assign"),
            BinaryOp::Sub => (Lang::SubAssign, "sub_assign"),
            BinaryOp::Mul => (Lang::MulAssign, "mul_assign"),
            BinaryOp::Div => (Lang::DivAssign, "div_assign"),
            BinaryOp::Rem => (Lang::RemAssign, "rem_assign"),
            BinaryOp::BitAnd => (Lang::BitAndAssign, "bitand_assign"),
            BinaryOp::BitOr => (Lang::BitOrAssign, "bitor_assign"),
            BinaryOp::BitXor => (Lang::BitXorAssign, "bitxor_assign"),
            BinaryOp::Shl => (Lang::ShlAssign, "shl_assign"),
            BinaryOp::Shr => (Lang::ShrAssign, "shr_assign"),
            BinaryOp::Eq | BinaryOp::Ne | BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge => {
                return None;
            }
        })
    }

    pub fn unary_method(op: UnaryOp) -> (Lang, &'static str) {
        match op {
            UnaryOp::Neg => (Lang::Neg, "neg"),
            UnaryOp::Not => (Lang::Not, "not"),
        }
    }
}

impl LogicalOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::And => "&&",
            Self::Or => "||",
        }
    }
}
