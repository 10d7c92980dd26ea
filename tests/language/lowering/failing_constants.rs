//! Constants whose evaluation panics.

const fn checked(n: u8) -> u8 { assert!(n < 5); n }

const OVERFLOW: u8 = u8::MAX + 1; //~ E0080
const ASSERTED: u8 = checked(7); //~ E0080
static OUT_OF_BOUNDS: u8 = [1, 2][checked(2) as usize]; //~ E0080
