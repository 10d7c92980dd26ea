//! Reference counting, which is the same for `Rc` and `Arc`, since no thread is interrupted while it changes a count.
//!
//! A pointer addresses the value itself, and the counts lie just before it. So a deref costs nothing, and the
//! pointer unsizes as a reference does.

use crate::{heap, intrinsics};

/// The address in a `Weak` that never had a value. No block starts there.
pub(crate) const DANGLING: usize = 1;

pub(crate) struct Counts {
    pub(crate) strong: usize,
    /// The number of weak pointers, plus one for all the strong pointers together.
    pub(crate) weak: usize,
}

fn header_size(align: usize) -> usize { if align > 16 { align } else { 16 } }

pub(crate) fn counts<'a>(value: *const u8) -> &'a mut Counts { &mut *intrinsics::offset(value as *const Counts, !0) }

/// Room for a value with one strong pointer to it.
pub(crate) fn allocate(size: usize, align: usize) -> *mut u8 {
    let value = intrinsics::offset::<u8>(heap::allocate(header_size(align) + size, align), header_size(align));
    *counts(value) = Counts { strong: 1, weak: 1 };
    value
}

pub(crate) fn release_weak(value: *const u8, size: usize, align: usize) {
    if value as usize != DANGLING {
        counts(value).weak -= 1;
        if counts(value).weak == 0 {
            heap::free((value as usize - header_size(align)) as *mut u8, header_size(align) + size, align);
        }
    }
}

/// Defines the counted pointer, and its `Weak`, in the calling module. That module supplies `before_reading`, which is
/// called before the counts are read for a caller who may be waiting for them to change.
macro_rules! counted_pointer {
    ($pointer:ident) => {
        use crate::borrow::Cow;
        use crate::intrinsics::{self, align_of_val, size_of_val};
        use crate::mem::MaybeUninit;
        use crate::shared::{self, Counts, DANGLING};

        #[coerce_unsized]
        #[non_null]
        pub struct $pointer<T: ?Sized>(*const T);

        #[coerce_unsized]
        #[non_null]
        pub struct Weak<T: ?Sized>(*const T);

        act_as_target!($pointer);

        impl<T> $pointer<T> {
            pub fn new(value: T) -> Self {
                let pointer = shared::allocate(intrinsics::size_of::<T>(), intrinsics::align_of::<T>()) as *mut T;
                intrinsics::write(pointer, value);
                $pointer(pointer as *const T)
            }

            pub fn new_cyclic<F: FnOnce(&Weak<T>) -> T>(make: F) -> Self {
                let weak = Weak(shared::allocate(intrinsics::size_of::<T>(), intrinsics::align_of::<T>()) as *const T);
                shared::counts(weak.0 as *const u8).strong = 0;
                intrinsics::write(weak.0 as *mut T, make(&weak));
                shared::counts(weak.0 as *const u8).strong = 1;
                intrinsics::transmute::<Weak<T>, Self>(weak)
            }

            pub fn try_unwrap(this: Self) -> Result<T, Self> {
                if Self::strong_count(&this) != 1 {
                    return Err(this);
                }
                Self::counts(&this).strong = 0;
                let weak = intrinsics::transmute::<Self, Weak<T>>(this);
                Ok(intrinsics::read(weak.0))
            }

            pub fn into_inner(this: Self) -> Option<T> { Self::try_unwrap(this).ok() }

            pub fn new_uninit() -> $pointer<MaybeUninit<T>> { $pointer(shared::allocate(size_of::<T>(), align_of::<T>()).cast()) }

            pub fn new_zeroed() -> $pointer<MaybeUninit<T>> {
                let slot = Self::new_uninit();
                intrinsics::fill_bytes(slot.0 as *mut u8, 0, size_of::<T>());
                slot
            }
        }

        impl<T> $pointer<[T]> {
            pub fn new_uninit_slice(len: usize) -> $pointer<[MaybeUninit<T>]> { Box::<[T]>::new_uninit_slice(len).into() }
            pub fn new_zeroed_slice(len: usize) -> $pointer<[MaybeUninit<T>]> { Box::<[T]>::new_zeroed_slice(len).into() }
        }

        impl<T> $pointer<MaybeUninit<T>> {
            pub unsafe fn assume_init(self) -> $pointer<T> { $pointer(Self::into_raw(self) as *const T) }
        }

        impl<T> $pointer<[MaybeUninit<T>]> {
            pub unsafe fn assume_init(self) -> $pointer<[T]> { $pointer(Self::into_raw(self) as *const [T]) }
        }

        impl<T: Clone> $pointer<T> {
            pub fn unwrap_or_clone(this: Self) -> T { Self::try_unwrap(this).unwrap_or_else(|this| T::clone(&*this.0)) }

            pub fn make_mut(this: &mut Self) -> &mut T {
                if Self::counts(this).strong != 1 {
                    *this = Self::new(T::clone(&*this.0));
                } else if Self::counts(this).weak != 1 {
                    // The value moves away from the weak pointers, without a clone.
                    let value = Self::unwrap_or_clone(intrinsics::read::<Self>(this));
                    intrinsics::write::<Self>(this, Self::new(value));
                }
                &mut *(this.0 as *mut T)
            }
        }

        impl<T: ?Sized> $pointer<T> {
            fn counts(this: &Self) -> &mut Counts { shared::counts(this.0 as *const u8) }
            pub fn as_ptr(this: &Self) -> *const T { this.0 }
            pub fn into_raw(this: Self) -> *const T { crate::mem::ManuallyDrop::new(this).0 }

            pub unsafe fn from_raw(pointer: *const T) -> Self {
                crate::ptr::check::value(intrinsics::offset(pointer as *const Counts, !0));
                $pointer(pointer)
            }

            pub unsafe fn increment_strong_count(pointer: *const T) {
                let this = crate::mem::ManuallyDrop::new(Self::from_raw(pointer));
                Self::counts(&this).strong += 1;
            }

            pub unsafe fn decrement_strong_count(pointer: *const T) { drop(Self::from_raw(pointer)) }
            pub fn strong_count(this: &Self) -> usize { before_reading(); Self::counts(this).strong }
            pub fn weak_count(this: &Self) -> usize { before_reading(); Self::counts(this).weak - 1 }
            pub fn ptr_eq(this: &Self, other: &Self) -> bool { crate::ptr::addr_eq(this.0, other.0) }

            pub fn downgrade(this: &Self) -> Weak<T> {
                Self::counts(this).weak += 1;
                Weak(this.0)
            }

            pub fn get_mut(this: &mut Self) -> Option<&mut T> {
                before_reading();
                if let Counts {
                    strong: 1, weak: 1
                } = Self::counts(this) {
                    Some(&mut *(this.0 as *mut T))
                } else {
                    None
                }
            }
        }

        impl<T: ?Sized> crate::ops::Deref for $pointer<T> {
            type Target = T;
            fn deref(&self) -> &T { &*self.0 }
        }

        impl<T: ?Sized> Clone for $pointer<T> {
            fn clone(&self) -> Self {
                shared::counts(self.0 as *const u8).strong += 1;
                $pointer(self.0)
            }
        }

        impl<T: ?Sized> Drop for $pointer<T> {
            fn drop(&mut self) {
                let counts = shared::counts(self.0 as *const u8);
                counts.strong -= 1;
                if counts.strong == 0 {
                    guarded!(intrinsics::drop_in_place(self.0 as *mut T), on_panic: drop(Weak(self.0)));
                    shared::release_weak(self.0 as *const u8, size_of_val(self.0), align_of_val(self.0));
                }
            }
        }

        impl<T: ?Sized> From<Box<T>> for $pointer<T> {
            fn from(boxed: Box<T>) -> Self {
                let source = Box::into_raw(boxed) as *const T;
                let (size, align) = (size_of_val(source), align_of_val(source));
                let target = shared::allocate(size, align);
                intrinsics::copy(source as *const u8, target, size);
                crate::heap::free(source as *mut u8, size, align);
                $pointer(crate::ptr::with_address(source, target))
            }
        }

        impl From<&str> for $pointer<str> {
            fn from(text: &str) -> Self { Self::from(String::from(text)) }
        }

        impl From<String> for $pointer<str> {
            fn from(text: String) -> Self { Self::from(text.into_boxed_str()) }
        }

        impl From<&mut str> for $pointer<str> {
            fn from(text: &mut str) -> Self { Self::from(&*text) }
        }

        impl From<$pointer<str>> for $pointer<[u8]> {
            fn from(text: $pointer<str>) -> Self { intrinsics::transmute::<$pointer<str>, Self>(text) }
        }

        impl<B: ?Sized + ToOwned> From<Cow<'_, B>> for $pointer<B> where $pointer<B>: From<B::Owned> {
            fn from(value: Cow<'_, B>) -> Self { <Self as From<B::Owned>>::from(value.into_owned()) }
        }

        impl<T: Clone> From<&mut [T]> for $pointer<[T]> {
            fn from(items: &mut [T]) -> Self { Self::from(items.to_vec()) }
        }

        impl<T> From<Vec<T>> for $pointer<[T]> {
            fn from(items: Vec<T>) -> Self { Self::from(items.into_boxed_slice()) }
        }

        impl<T: Clone> From<&[T]> for $pointer<[T]> {
            fn from(items: &[T]) -> Self { Self::from(items.to_vec()) }
        }

        impl<T, const N: usize> From<[T; N]> for $pointer<[T]> {
            fn from(items: [T; N]) -> Self { $pointer::<[T; N]>::new(items) }
        }

        impl<T, const N: usize> TryFrom<$pointer<[T]>> for $pointer<[T; N]> {
            type Error = $pointer<[T]>;

            fn try_from(items: $pointer<[T]>) -> Result<Self, $pointer<[T]>> {
                if items.len() == N {
                    Ok($pointer(crate::mem::ManuallyDrop::new(items).0 as *const [T; N]))
                } else {
                    Err(items)
                }
            }
        }

        impl<T> FromIterator<T> for $pointer<[T]> {
            fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self { Self::from(Vec::<T>::from_iter(items)) }
        }

        impl Default for $pointer<str> {
            fn default() -> Self { Self::from("") }
        }

        impl<T> Default for $pointer<[T]> {
            fn default() -> Self { Self::from(Vec::<T>::new()) }
        }

        impl<T> Weak<T> {
            pub const fn new() -> Weak<T> { Weak(DANGLING as *const T) }
        }

        impl<T: ?Sized> Weak<T> {
            fn counts(&self) -> Option<&mut Counts> {
                if crate::ptr::address(self.0) == DANGLING { None } else { Some(shared::counts(self.0 as *const u8)) }
            }

            pub fn as_ptr(&self) -> *const T { self.0 }
            pub fn into_raw(self) -> *const T { crate::mem::ManuallyDrop::new(self).0 }
            pub unsafe fn from_raw(pointer: *const T) -> Self { Weak(pointer) }
            pub fn ptr_eq(&self, other: &Self) -> bool { crate::ptr::addr_eq(self.0, other.0) }
            pub fn strong_count(&self) -> usize {
                before_reading();
                match self.counts() { Some(counts) => counts.strong, None => 0 }
            }

            pub fn weak_count(&self) -> usize {
                match self.counts() { Some(counts) if counts.strong != 0 => counts.weak - 1, _ => 0 }
            }

            pub fn upgrade(&self) -> Option<$pointer<T>> {
                if self.strong_count() == 0 {
                    return None;
                }
                shared::counts(self.0 as *const u8).strong += 1;
                Some($pointer(self.0))
            }
        }

        impl<T: ?Sized> Clone for Weak<T> {
            fn clone(&self) -> Self {
                if let Some(counts) = self.counts() {
                    counts.weak += 1;
                }
                Weak(self.0)
            }
        }

        impl<T: ?Sized> Drop for Weak<T> {
            fn drop(&mut self) { shared::release_weak(self.0 as *const u8, size_of_val(self.0), align_of_val(self.0)) }
        }

        impl<T> Default for Weak<T> {
            fn default() -> Self { Weak::new() }
        }

        impl<T: ?Sized> crate::fmt::Debug for Weak<T> {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result { f.write_str("(Weak)") }
        }
    };
    ($pointer:ident, $any:ty) => {
        counted_pointer!($pointer);

        impl $pointer<$any> {
            pub fn downcast<T: crate::any::Any>(self) -> Result<$pointer<T>, Self> {
                if (*self.0).is::<T>() {
                    Ok($pointer(crate::mem::ManuallyDrop::new(self).0 as *const T))
                } else {
                    Err(self)
                }
            }
        }
    };
}
