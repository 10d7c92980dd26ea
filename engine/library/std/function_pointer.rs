//! Function pointers compare and print as their addresses.

use crate::cmp::Ordering;
use crate::fmt;
use crate::hash::{Hash, Hasher};
use crate::intrinsics;
use crate::marker::FnPtr;

pub(crate) fn address<F: FnPtr>(function: &F) -> usize { intrinsics::transmute::<F, fn()>(*function) as usize }

impl<F: FnPtr> PartialEq for F {
    fn eq(&self, other: &Self) -> bool { address(self) == address(other) }
}

impl<F: FnPtr> Eq for F {}

impl<F: FnPtr> PartialOrd for F {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> { address(self).partial_cmp(&address(other)) }
}

impl<F: FnPtr> Ord for F {
    fn cmp(&self, other: &Self) -> Ordering { Ord::cmp(&address(self), &address(other)) }
}

impl<F: FnPtr> Hash for F {
    fn hash<H: Hasher>(&self, state: &mut H) { state.write_usize(address(self)) }
}

impl<F: FnPtr> fmt::Debug for F {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { fmt::Pointer::fmt(&(address(self) as *const u8), f) }
}

impl<F: FnPtr> fmt::Pointer for F {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { fmt::Pointer::fmt(&(address(self) as *const u8), f) }
}
