//! The memory of a vector without its length, for the types that keep track of their values in another way.

use super::raw::Buffer;
use crate::intrinsics::{align_of, forget, offset, read, size_of};
use crate::marker::PhantomData;

/// Dropping it frees the memory, and drops no value.
pub(crate) struct Storage<T> {
    pub(crate) buffer: Buffer,
    holds: PhantomData<T>,
}

impl<T> Storage<T> {
    /// The caller takes over the vector's values.
    pub(crate) const fn of(vector: Vec<T>) -> Self {
        let buffer = read(&vector.buffer);
        forget(vector);
        Storage { buffer, holds: PhantomData }
    }
    /// The first `len` slots must hold values.
    pub(crate) fn into_vec(self, len: usize) -> Vec<T> {
        let buffer = read(&self.buffer);
        forget(self);
        Vec { buffer, len, owns: PhantomData }
    }
    pub(crate) fn slot(&self, index: usize) -> *mut T {
        offset(self.buffer.address as *const T, index)
    }
}

impl<T> Drop for Storage<T> {
    fn drop(&mut self) { self.buffer.free(size_of::<T>(), align_of::<T>()) }
}
