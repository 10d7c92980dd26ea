//! Room for a value that may not be there yet.

use super::ManuallyDrop;
use crate::fmt;
use crate::intrinsics::{self, slice_from_parts, transmute};

#[repr(transparent)]
pub union MaybeUninit<T> {
    nothing: (),
    value: ManuallyDrop<T>,
}

impl<T> MaybeUninit<T> {
    pub const fn new(value: T) -> Self { MaybeUninit { value: ManuallyDrop { value } } }
    pub const fn uninit() -> Self { intrinsics::uninit() }
    pub const fn zeroed() -> Self { Self::filled(0) }

    pub(super) const fn filled(byte: u8) -> Self {
        let mut slot = Self::uninit();
        intrinsics::fill_bytes(slot.as_mut_ptr() as *mut u8, byte, size_of::<T>());
        slot
    }

    pub const fn write(&mut self, value: T) -> &mut T {
        *self = Self::new(value);
        self.assume_init_mut()
    }

    pub const fn as_ptr(&self) -> *const T { &raw const self.value.value }
    pub const fn as_mut_ptr(&mut self) -> *mut T { &raw mut self.value.value }
    pub const unsafe fn assume_init(self) -> T { ManuallyDrop::into_inner(self.value) }
    pub const unsafe fn assume_init_read(&self) -> T { intrinsics::read(self.as_ptr()) }
    pub const unsafe fn assume_init_ref(&self) -> &T { &*self.as_ptr() }
    pub const unsafe fn assume_init_mut(&mut self) -> &mut T { &mut *self.as_mut_ptr() }
    pub unsafe fn assume_init_drop(&mut self) { intrinsics::drop_in_place(self.as_mut_ptr()) }
}

impl<T> [MaybeUninit<T>] {
    pub const unsafe fn assume_init_ref(&self) -> &[T] { &*slice_from_parts(self.as_ptr() as *const T, self.len()) }
    pub const unsafe fn assume_init_mut(&mut self) -> &mut [T] { &mut *slice_from_parts(self.as_ptr() as *const T, self.len()) }
    pub unsafe fn assume_init_drop(&mut self) { intrinsics::drop_in_place::<[T]>(self.assume_init_mut()) }

    pub const fn write_copy_of_slice(&mut self, source: &[T]) -> &mut [T] where T: Copy {
        self.assume_init_mut().copy_from_slice(source);
        self.assume_init_mut()
    }

    pub fn write_clone_of_slice(&mut self, source: &[T]) -> &mut [T] where T: Clone {
        assert_eq!(self.len(), source.len(), "destination and source slices have different lengths");
        for index in 0..source.len() {
            let copy = guarded!(source[index].clone(), on_panic: self[..index].assume_init_drop());
            self[index].write(copy);
        }
        self.assume_init_mut()
    }
}

impl<T: Copy> Copy for MaybeUninit<T> {}

impl<T: Copy> Clone for MaybeUninit<T> {
    fn clone(&self) -> Self { *self }
}

impl<T> fmt::Debug for MaybeUninit<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.pad(&format!("MaybeUninit<{}>", intrinsics::type_name::<T>())) }
}

crate::impls::convert_from! {
    [T, const N: usize] [MaybeUninit<T>; N] => MaybeUninit<[T; N]>, |slots| transmute(slots);
    [T, const N: usize] MaybeUninit<[T; N]> => [MaybeUninit<T>; N], |slots| transmute(slots);
}

macro_rules! as_slots {
    ($($slots:ty),*) => {$(
        impl<T, const N: usize> AsRef<$slots> for MaybeUninit<[T; N]> {
            fn as_ref(&self) -> &$slots { &*(self.as_ptr() as *const [MaybeUninit<T>; N]) }
        }

        impl<T, const N: usize> AsMut<$slots> for MaybeUninit<[T; N]> {
            fn as_mut(&mut self) -> &mut $slots { &mut *(self.as_mut_ptr() as *mut [MaybeUninit<T>; N]) }
        }
    )*};
}

as_slots!([MaybeUninit<T>], [MaybeUninit<T>; N]);
