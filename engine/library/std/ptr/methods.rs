//! The methods of raw pointers. Their arithmetic is on all 64 bits, since a pointer may hold any number.

use super::{address, check, with_address};
use crate::intrinsics::{self, wrapping_offset, wrapping_sub};

macro_rules! common_methods {
    ($($kind:tt)*) => {$(
        impl<T> Default for *$kind T {
            fn default() -> Self { 0 as Self }
        }

        impl<T: ?Sized> *$kind T {
            pub const fn is_null(self) -> bool { address::<T>(self) == 0 }
            pub const fn cast<U>(self) -> *$kind U { self as *$kind U }
            pub fn addr(self) -> usize { address::<T>(self) }
            pub fn expose_provenance(self) -> usize { address::<T>(self) }
            pub fn with_addr(self, address: usize) -> Self { with_address::<T>(self, address as *mut u8) as Self }
            pub fn map_addr(self, change: impl FnOnce(usize) -> usize) -> Self { self.with_addr(change(self.addr())) }

            pub const unsafe fn as_ref<'a>(self) -> Option<&'a T> {
                if self.is_null() { None } else { Some(self.as_ref_unchecked()) }
            }
            pub const unsafe fn as_ref_unchecked<'a>(self) -> &'a T {
                check::pointee::<T>(self);
                &*self
            }

            pub const fn wrapping_byte_add(self, bytes: usize) -> Self {
                with_address::<T>(self, wrapping_offset(self as *const u8, bytes)) as Self
            }
            pub const fn wrapping_byte_sub(self, bytes: usize) -> Self { self.wrapping_byte_add(wrapping_sub(0, bytes)) }
            pub const fn wrapping_byte_offset(self, bytes: isize) -> Self { self.wrapping_byte_add(bytes as usize) }
            pub const unsafe fn byte_add(self, bytes: usize) -> Self { self.wrapping_byte_add(bytes) }
            pub const unsafe fn byte_sub(self, bytes: usize) -> Self { self.wrapping_byte_sub(bytes) }
            pub const unsafe fn byte_offset(self, bytes: isize) -> Self { self.wrapping_byte_offset(bytes) }

            pub const unsafe fn byte_offset_from<U: ?Sized>(self, origin: *const U) -> isize {
                wrapping_sub(address::<T>(self), address(origin)) as isize
            }
            pub const unsafe fn byte_offset_from_unsigned<U: ?Sized>(self, origin: *$kind U) -> usize {
                (self as *const u8).offset_from_unsigned(origin as *const u8)
            }
        }

        impl<T> *$kind T {
            pub const fn wrapping_add(self, count: usize) -> Self { wrapping_offset::<T>(self, count) }
            pub const fn wrapping_sub(self, count: usize) -> Self { wrapping_offset::<T>(self, wrapping_sub(0, count)) }
            pub const fn wrapping_offset(self, count: isize) -> Self { wrapping_offset::<T>(self, count as usize) }
            pub const unsafe fn add(self, count: usize) -> Self { wrapping_offset::<T>(self, count) }
            pub const unsafe fn sub(self, count: usize) -> Self { wrapping_offset::<T>(self, wrapping_sub(0, count)) }

            pub const unsafe fn offset(self, count: isize) -> Self {
                require!(can_offset(self as usize, count, size_of::<T>()), "the address that `offset` computes overflows");
                wrapping_offset::<T>(self, count as usize)
            }

            pub const unsafe fn offset_from(self, origin: *const T) -> isize {
                self.byte_offset_from(origin) / stride::<T>() as isize
            }
            pub const unsafe fn offset_from_unsigned(self, origin: *const T) -> usize {
                require!(self as usize >= origin as usize, "`offset_from_unsigned` is given a later origin");
                wrapping_sub(self as usize, origin as usize) / stride::<T>()
            }

            pub fn is_aligned(self) -> bool { self as usize & (align_of::<T>() - 1) == 0 }
            pub fn align_offset(self, align: usize) -> usize { steps_to_align(self as usize, size_of::<T>(), align) }

            pub const unsafe fn read(self) -> T { super::read::<T>(self) }
            pub const unsafe fn read_unaligned(self) -> T { super::read_unaligned::<T>(self) }
            pub unsafe fn read_volatile(self) -> T { super::read_volatile::<T>(self) }
            pub const unsafe fn copy_to(self, target: *mut T, count: usize) { super::copy::<T>(self, target, count) }
            pub const unsafe fn copy_to_nonoverlapping(self, target: *mut T, count: usize) {
                super::copy_nonoverlapping::<T>(self, target, count)
            }
        }

        impl<T> *$kind [T] {
            pub const fn len(self) -> usize { intrinsics::slice_len::<T>(self) }
            pub const fn is_empty(self) -> bool { self.len() == 0 }
        }
    )*};
}

common_methods!(const mut);

impl<T: ?Sized> *const T {
    pub const fn cast_mut(self) -> *mut T { self as *mut T }
}

impl<T: ?Sized> *mut T {
    pub const fn cast_const(self) -> *const T { self }
    pub unsafe fn drop_in_place(self) { super::drop_in_place(self) }

    pub const unsafe fn as_mut<'a>(self) -> Option<&'a mut T> {
        if self.is_null() { None } else { Some(self.as_mut_unchecked()) }
    }
    pub const unsafe fn as_mut_unchecked<'a>(self) -> &'a mut T {
        check::pointee::<T>(self);
        &mut *self
    }
}

impl<T> *mut T {
    pub const unsafe fn write(self, value: T) { super::write(self, value) }
    pub const unsafe fn write_unaligned(self, value: T) { super::write_unaligned(self, value) }
    pub unsafe fn write_volatile(self, value: T) { super::write_volatile(self, value) }
    pub const unsafe fn write_bytes(self, byte: u8, count: usize) { super::write_bytes(self, byte, count) }
    pub const unsafe fn replace(self, value: T) -> T { super::replace(self, value) }
    pub const unsafe fn swap(self, other: *mut T) { super::swap(self, other) }
    pub const unsafe fn copy_from(self, source: *const T, count: usize) { super::copy(source, self, count) }
    pub const unsafe fn copy_from_nonoverlapping(self, source: *const T, count: usize) {
        super::copy_nonoverlapping(source, self, count)
    }
}

impl<T> *const [T] {
    pub const fn as_array<const N: usize>(self) -> Option<*const [T; N]> {
        if self.len() == N { Some(self.cast()) } else { None }
    }
}

impl<T> *mut [T] {
    pub const fn as_mut_array<const N: usize>(self) -> Option<*mut [T; N]> {
        if self.len() == N { Some(self.cast()) } else { None }
    }
}

/// The size by which a distance is divided.
const fn stride<T>() -> usize {
    if size_of::<T>() == 0 {
        intrinsics::panic("assertion failed: 0 < pointee_size && pointee_size <= isize::MAX as usize")
    }
    size_of::<T>()
}

const fn can_offset(address: usize, count: isize, size: usize) -> bool {
    // No size reaches 2^31, so only a huge count needs the slow multiplication.
    let is_small = (count as usize).wrapping_add(1 << 31) >> 32 == 0;
    (is_small || !intrinsics::mul_overflows(count, size as isize))
        && address.checked_add_signed(count.wrapping_mul(size as isize)).is_some()
}

/// The least number of steps of `size` bytes that lead to a multiple of `align`, or `usize::MAX` if none do.
fn steps_to_align(address: usize, size: usize, align: usize) -> usize {
    if !align.is_power_of_two() {
        intrinsics::panic("align_offset: align is not a power-of-two")
    }
    let missing = |address: usize| wrapping_sub(0, address) & (align - 1);
    if size == 1 {
        return missing(address);
    }
    // Each round clears the lowest bit that is still set, by the one power of two of steps that reaches that bit first.
    let (mut address, mut steps) = (address, 0usize);
    while missing(address) != 0 {
        let Some(shift) = address.trailing_zeros().checked_sub(size.trailing_zeros()) else { return usize::MAX };
        steps |= 1 << shift;
        address = address.wrapping_add(size << shift);
    }
    steps
}
