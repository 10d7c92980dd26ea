//! A raw pointer that is never null, and that is covariant in its target.

use crate::cmp::Ordering;
use crate::fmt;
use crate::hash::{Hash, Hasher};
use crate::num::NonZero;

#[coerce_unsized]
#[non_null]
pub struct NonNull<T: ?Sized>(pub(crate) *const T);

stays_on_its_thread!(NonNull<T>);

impl<T: ?Sized> NonNull<T> {
    pub const fn new(pointer: *mut T) -> Option<Self> { if pointer.is_null() { None } else { Some(NonNull(pointer)) } }

    pub const unsafe fn new_unchecked(pointer: *mut T) -> Self {
        require!(!pointer.is_null(), "`NonNull::new_unchecked` is given a null pointer");
        NonNull(pointer)
    }

    pub const fn from_ref(value: &T) -> Self { NonNull(value) }
    pub const fn from_mut(value: &mut T) -> Self { NonNull(value) }
    pub const fn as_ptr(self) -> *mut T { self.0 as *mut T }
    pub const fn cast<U>(self) -> NonNull<U> { NonNull(self.0 as *const U) }
    pub fn addr(self) -> NonZero<usize> { NonZero::new_unchecked(self.0.addr()) }
    pub fn expose_provenance(self) -> NonZero<usize> { self.addr() }
    pub fn with_addr(self, address: NonZero<usize>) -> Self { NonNull(self.0.with_addr(address.get())) }
    pub fn map_addr(self, change: impl FnOnce(NonZero<usize>) -> NonZero<usize>) -> Self { self.with_addr(change(self.addr())) }
    pub const unsafe fn as_ref<'a>(&self) -> &'a T { self.0.as_ref_unchecked() }
    pub const unsafe fn as_mut<'a>(&mut self) -> &'a mut T { self.as_ptr().as_mut_unchecked() }
    pub unsafe fn drop_in_place(self) { self.as_ptr().drop_in_place() }
    pub const unsafe fn byte_add(self, bytes: usize) -> Self { NonNull(self.0.byte_add(bytes)) }
    pub const unsafe fn byte_sub(self, bytes: usize) -> Self { NonNull(self.0.byte_sub(bytes)) }
    pub const unsafe fn byte_offset(self, bytes: isize) -> Self { NonNull(self.0.byte_offset(bytes)) }
    pub const unsafe fn byte_offset_from<U: ?Sized>(self, origin: NonNull<U>) -> isize { self.0.byte_offset_from(origin.0) }
    pub const unsafe fn byte_offset_from_unsigned<U: ?Sized>(self, origin: NonNull<U>) -> usize {
        self.0.byte_offset_from_unsigned(origin.0)
    }
}

impl<T> NonNull<T> {
    pub const fn dangling() -> Self { NonNull(super::dangling()) }
    pub const fn without_provenance(address: NonZero<usize>) -> Self { NonNull(address.get() as *const T) }
    pub fn with_exposed_provenance(address: NonZero<usize>) -> Self { Self::without_provenance(address) }
    pub fn is_aligned(self) -> bool { self.0.is_aligned() }
    pub fn align_offset(self, align: usize) -> usize { self.0.align_offset(align) }
    pub const unsafe fn add(self, count: usize) -> Self { NonNull(self.0.add(count)) }
    pub const unsafe fn sub(self, count: usize) -> Self { NonNull(self.0.sub(count)) }
    pub const unsafe fn offset(self, count: isize) -> Self { NonNull(self.0.wrapping_offset(count)) }
    pub const unsafe fn offset_from(self, origin: Self) -> isize { self.0.offset_from(origin.0) }
    pub const unsafe fn offset_from_unsigned(self, origin: Self) -> usize { self.0.offset_from_unsigned(origin.0) }
    pub const unsafe fn read(self) -> T { self.0.read() }
    pub const unsafe fn read_unaligned(self) -> T { self.0.read_unaligned() }
    pub unsafe fn read_volatile(self) -> T { self.0.read_volatile() }
    pub const unsafe fn write(self, value: T) { self.as_ptr().write(value) }
    pub const unsafe fn write_unaligned(self, value: T) { self.as_ptr().write_unaligned(value) }
    pub unsafe fn write_volatile(self, value: T) { self.as_ptr().write_volatile(value) }
    pub const unsafe fn write_bytes(self, byte: u8, count: usize) { self.as_ptr().write_bytes(byte, count) }
    pub const unsafe fn replace(self, value: T) -> T { self.as_ptr().replace(value) }
    pub const unsafe fn swap(self, other: Self) { self.as_ptr().swap(other.as_ptr()) }
    pub const unsafe fn copy_to(self, target: Self, count: usize) { self.0.copy_to(target.as_ptr(), count) }
    pub const unsafe fn copy_from(self, source: Self, count: usize) { source.copy_to(self, count) }
    pub const unsafe fn copy_to_nonoverlapping(self, target: Self, count: usize) {
        self.0.copy_to_nonoverlapping(target.as_ptr(), count)
    }
    pub const unsafe fn copy_from_nonoverlapping(self, source: Self, count: usize) { source.copy_to_nonoverlapping(self, count) }
}

impl<T> NonNull<[T]> {
    pub const fn slice_from_raw_parts(first: NonNull<T>, len: usize) -> Self { NonNull(super::slice_from_raw_parts(first.0, len)) }
    pub const fn len(self) -> usize { self.0.len() }
    pub const fn is_empty(self) -> bool { self.0.is_empty() }
}

impl<T: ?Sized> Copy for NonNull<T> {}
impl<T: ?Sized> Eq for NonNull<T> {}
impl<T: ?Sized> Unpin for NonNull<T> {}

impl<T: ?Sized> Clone for NonNull<T> {
    fn clone(&self) -> Self { *self }
}

impl<T: ?Sized> PartialEq for NonNull<T> {
    fn eq(&self, other: &Self) -> bool { super::eq(self.0, other.0) }
}

impl<T: ?Sized> PartialOrd for NonNull<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(Ord::cmp(self, other)) }
}

impl<T: ?Sized> Ord for NonNull<T> {
    fn cmp(&self, other: &Self) -> Ordering { Ord::cmp(&self.0, &other.0) }
}

impl<T: ?Sized> Hash for NonNull<T> {
    fn hash<H: Hasher>(&self, state: &mut H) { super::hash(self.0, state) }
}

impl<T: ?Sized> fmt::Debug for NonNull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { fmt::Pointer::fmt(&self.0, f) }
}

impl<T: ?Sized> fmt::Pointer for NonNull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { fmt::Pointer::fmt(&self.0, f) }
}

crate::impls::convert_from! {
    [T: ?Sized] &T => NonNull<T>, |value| NonNull::from_ref(value);
    [T: ?Sized] &mut T => NonNull<T>, |value| NonNull::from_mut(value);
}
