//! Rust's operators, and the traits behind them.

use crate::Lang;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum UnaryOp {
    Neg,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LogicalOp {
    And,
    Or,
}

impl BinaryOp {
    pub const ALL: [BinaryOp; 16] = {
        use BinaryOp::*;
        [Add, Sub, Mul, Div, Rem, BitAnd, BitOr, BitXor, Shl, Shr, Eq, Ne, Lt, Le, Gt, Ge]
    };

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::Div => "/",
            Self::Rem => "%",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::Shl => "<<",
            Self::Shr => ">>",
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
        }
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::Shl | Self::Shr)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::BitAnd | Self::BitOr | Self::BitXor)
    }

    /// The trait and method that overload the operator.
    pub fn method(self) -> (Lang, &'static str) {
        match self {
            Self::Add => (Lang::Add, "add"),
            Self::Sub => (Lang::Sub, "sub"),
            Self::Mul => (Lang::Mul, "mul"),
            Self::Div => (Lang::Div, "div"),
            Self::Rem => (Lang::Rem, "rem"),
            Self::BitAnd => (Lang::BitAnd, "bitand"),
            Self::BitOr => (Lang::BitOr, "bitor"),
            Self::BitXor => (Lang::BitXor, "bitxor"),
            Self::Shl => (Lang::Shl, "shl"),
            Self::Shr => (Lang::Shr, "shr"),
            Self::Eq => (Lang::PartialEq, "eq"),
            Self::Ne => (Lang::PartialEq, "ne"),
            Self::Lt => (Lang::PartialOrd, "lt"),
            Self::Le => (Lang::PartialOrd, "le"),
            Self::Gt => (Lang::PartialOrd, "gt"),
            Self::Ge => (Lang::PartialOrd, "ge"),
        }
    }

    /// The trait and method that overload the compound assignment, which comparisons lack.
    pub fn assign_method(self) -> Option<(Lang, &'static str)> {
        Some(match self {
            Self::Add => (Lang::AddAssign, "add_assign"),
            Self::Sub => (Lang::SubAssign, "sub_assign"),
            Self::Mul => (Lang::MulAssign, "mul_assign"),
            Self::Div => (Lang::DivAssign, "div_assign"),
            Self::Rem => (Lang::RemAssign, "rem_assign"),
            Self::BitAnd => (Lang::BitAndAssign, "bitand_assign"),
            Self::BitOr => (Lang::BitOrAssign, "bitor_assign"),
            Self::BitXor => (Lang::BitXorAssign, "bitxor_assign"),
            Self::Shl => (Lang::ShlAssign, "shl_assign"),
            Self::Shr => (Lang::ShrAssign, "shr_assign"),
            Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge => return None,
        })
    }
}

impl UnaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Neg => "-",
            Self::Not => "!",
        }
    }

    pub fn method(self) -> (Lang, &'static str) {
        match self {
            Self::Neg => (Lang::Neg, "neg"),
            Self::Not => (Lang::Not, "not"),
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
