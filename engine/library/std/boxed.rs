//! A value on the heap. The compiler derefs a box and drops its contents.

use crate::borrow::BorrowMut;
use crate::mem::MaybeUninit;
use crate::ops::{Deref, DerefMut};
use crate::{heap, intrinsics};

#[coerce_unsized]
#[non_null]
pub struct Box<T: ?Sized>(*const T);

impl<T> Box<T> {
    pub fn new(value: T) -> Box<T> {
        let pointer = heap::allocate(intrinsics::size_of::<T>(), intrinsics::align_of::<T>()) as *mut T;
        intrinsics::write(pointer, value);
        Box(pointer as *const T)
    }

    pub fn new_uninit() -> Box<MaybeUninit<T>> { Box(heap::allocate(size_of::<T>(), align_of::<T>()).cast()) }
    pub fn new_zeroed() -> Box<MaybeUninit<T>> { Box(heap::allocate_zeroed(size_of::<T>(), align_of::<T>()).cast()) }
}

impl<T> Box<[T]> {
    pub fn new_uninit_slice(len: usize) -> Box<[MaybeUninit<T>]> {
        let mut slots = Vec::with_capacity(len);
        slots.len = len;
        slots.into_boxed_slice()
    }

    pub fn new_zeroed_slice(len: usize) -> Box<[MaybeUninit<T>]> {
        let buffer = crate::vec::raw::Buffer::zeroed(len, size_of::<T>(), align_of::<T>());
        Box(intrinsics::slice_from_parts(buffer.address as *const MaybeUninit<T>, len))
    }
}

impl<T> Box<MaybeUninit<T>> {
    pub unsafe fn assume_init(self) -> Box<T> { Box(Box::into_raw(self) as *const T) }

    pub fn write(mut boxed: Self, value: T) -> Box<T> {
        MaybeUninit::write(&mut *boxed, value);
        boxed.assume_init()
    }
}

impl<T> Box<[MaybeUninit<T>]> {
    pub unsafe fn assume_init(self) -> Box<[T]> { Box(Box::into_raw(self) as *const [T]) }
}

impl<T: ?Sized> Box<T> {
    pub unsafe fn from_raw(pointer: *mut T) -> Box<T> {
        crate::ptr::check::pointee::<T>(pointer);
        Box(pointer as *const T)
    }

    pub fn into_raw(boxed: Box<T>) -> *mut T {
        let pointer = boxed.0 as *mut T;
        intrinsics::forget(boxed);
        pointer
    }

    pub fn leak<'a>(boxed: Box<T>) -> &'a mut T { &mut *Box::into_raw(boxed) }
}

impl<T: ?Sized> Drop for Box<T> {
    fn drop(&mut self) {
        heap::free(self.0 as *mut u8, intrinsics::size_of_val(self.0), intrinsics::align_of_val(self.0))
    }
}

impl<T: ?Sized + Send> Send for Box<T> {}
impl<T: ?Sized + Sync> Sync for Box<T> {}

act_as_target!(Box);

impl<T: ?Sized> Deref for Box<T> {
    type Target = T;
    fn deref(&self) -> &T { &**self }
}

impl<T: ?Sized> DerefMut for Box<T> {
    fn deref_mut(&mut self) -> &mut T { &mut **self }
}

impl<T: ?Sized> AsMut<T> for Box<T> {
    fn as_mut(&mut self) -> &mut T { &mut **self }
}

impl<T: ?Sized> BorrowMut<T> for Box<T> {
    fn borrow_mut(&mut self) -> &mut T { &mut **self }
}

impl<T: Clone> Clone for Box<T> {
    fn clone(&self) -> Self { Box::new(T::clone(&**self)) }
    fn clone_from(&mut self, source: &Self) { T::clone_from(&mut **self, &**source) }
}

impl<A, F: ?Sized + FnOnce<A>> FnOnce<A> for Box<F> {
    type Output = F::Output;
    fn call_once(self, args: A) -> F::Output { F::call_once(*self, args) }
}

impl<A, F: ?Sized + FnMut<A>> FnMut<A> for Box<F> {
    fn call_mut(&mut self, args: A) -> F::Output { F::call_mut(&mut **self, args) }
}

impl<A, F: ?Sized + Fn<A>> Fn<A> for Box<F> {
    fn call(&self, args: A) -> F::Output { F::call(&**self, args) }
}
