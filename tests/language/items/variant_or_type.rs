//! `Self::Name` as a type is refused where the enum also has a variant of that name.

use std::ops::{Neg, Not};

enum Port {
    Output,
}

impl Neg for Port {
    type Output = u8;
    fn neg(self) -> Self::Output { //~ error
        let variant = Self::Output;
        let named: <Self as Neg>::Output = 1;
        Self::Output::default() //~ error
    }
}

impl Neg for &Port {
    type Output = u8;
    fn neg(self) -> Self::Output {
        1
    }
}

#[allow(ambiguous_associated_items)]
impl Not for Port {
    type Output = u8;
    fn not(self) -> Self::Output {
        1
    }
}
