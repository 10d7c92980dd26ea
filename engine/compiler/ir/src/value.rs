//! The values of constants that types, patterns and discriminants need while compiling.

use std::rc::Rc;

/// A reference is the value that it points to.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// As in [`crate::mir::Constant::Scalar`].
    Scalar(u128),
    Str(Rc<str>),
    /// An array, slice, tuple, struct (variant 0) or enum.
    Aggregate {
        variant: u32,
        fields: Vec<Value>,
    },
}
