//! Pointers whose target never moves again.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Display, Formatter};
use crate::hash::{Hash, Hasher};
use crate::ops::{Deref, DerefMut};
use crate::rc::Rc;
use crate::sync::Arc;

pub use crate::__pin as pin;

#[macro_export]
macro_rules! __pin {
    // The tuple moves the value into a temporary, and the struct lets a `let` keep that temporary alive.
    ($value:expr $(,)?) => { $crate::pin::Pin::<&mut _> { pointer: &mut ($value,).0 } };
}

/// The compiler unsizes it as it does the pointer.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Pin<Ptr> {
    pub(crate) pointer: Ptr,
}

impl<Ptr: Deref<Target: Unpin>> Pin<Ptr> {
    pub const fn new(pointer: Ptr) -> Pin<Ptr> { Pin { pointer } }
    pub const fn into_inner(pin: Pin<Ptr>) -> Ptr { pin.pointer }
}

impl<Ptr: Deref> Pin<Ptr> {
    pub const unsafe fn new_unchecked(pointer: Ptr) -> Pin<Ptr> { Pin { pointer } }
    pub const unsafe fn into_inner_unchecked(pin: Pin<Ptr>) -> Ptr { pin.pointer }
    pub fn as_ref(&self) -> Pin<&Ptr::Target> { Pin { pointer: Ptr::deref(&self.pointer) } }
}

impl<Ptr: DerefMut> Pin<Ptr> {
    pub fn as_mut(&mut self) -> Pin<&mut Ptr::Target> { Pin { pointer: Ptr::deref_mut(&mut self.pointer) } }
    pub fn as_deref_mut(self: Pin<&mut Pin<Ptr>>) -> Pin<&mut Ptr::Target> { Pin::<Ptr>::as_mut(self.pointer) }
    pub fn set(&mut self, value: Ptr::Target) where Ptr::Target: Sized { *self.pointer = value }
}

impl<'a, T: ?Sized> Pin<&'a T> {
    pub const fn get_ref(self) -> &'a T { self.pointer }

    pub unsafe fn map_unchecked<U: ?Sized, F: FnOnce(&T) -> &U>(self, part: F) -> Pin<&'a U> {
        Pin { pointer: part(self.pointer) }
    }
}

impl<'a, T: ?Sized> Pin<&'a mut T> {
    pub const fn into_ref(self) -> Pin<&'a T> { Pin { pointer: self.pointer } }
    pub const fn get_mut(self) -> &'a mut T where T: Unpin { self.pointer }
    pub const unsafe fn get_unchecked_mut(self) -> &'a mut T { self.pointer }

    pub unsafe fn map_unchecked_mut<U: ?Sized, F: FnOnce(&mut T) -> &mut U>(self, part: F) -> Pin<&'a mut U> {
        Pin { pointer: part(self.pointer) }
    }
}

impl<T: ?Sized> Pin<&'static T> {
    pub const fn static_ref(pointer: &'static T) -> Pin<&'static T> { Pin { pointer } }
}

impl<T: ?Sized> Pin<&'static mut T> {
    pub const fn static_mut(pointer: &'static mut T) -> Pin<&'static mut T> { Pin { pointer } }
}

impl<Ptr: Deref> Deref for Pin<Ptr> {
    type Target = Ptr::Target;
    fn deref(&self) -> &Ptr::Target { Ptr::deref(&self.pointer) }
}

impl<Ptr: DerefMut<Target: Unpin>> DerefMut for Pin<Ptr> {
    fn deref_mut(&mut self) -> &mut Ptr::Target { Ptr::deref_mut(&mut self.pointer) }
}

impl<Ptr: Deref, Other: Deref> PartialEq<Pin<Other>> for Pin<Ptr> where Ptr::Target: PartialEq<Other::Target> {
    fn eq(&self, other: &Pin<Other>) -> bool { **self == **other }
    fn ne(&self, other: &Pin<Other>) -> bool { **self != **other }
}

impl<Ptr: Deref<Target: Eq>> Eq for Pin<Ptr> {}

impl<Ptr: Deref, Other: Deref> PartialOrd<Pin<Other>> for Pin<Ptr> where Ptr::Target: PartialOrd<Other::Target> {
    fn partial_cmp(&self, other: &Pin<Other>) -> Option<Ordering> { PartialOrd::partial_cmp(&**self, &**other) }
    fn lt(&self, other: &Pin<Other>) -> bool { **self < **other }
    fn le(&self, other: &Pin<Other>) -> bool { **self <= **other }
    fn gt(&self, other: &Pin<Other>) -> bool { **self > **other }
    fn ge(&self, other: &Pin<Other>) -> bool { **self >= **other }
}

impl<Ptr: Deref<Target: Ord>> Ord for Pin<Ptr> {
    fn cmp(&self, other: &Self) -> Ordering { Ord::cmp(&**self, &**other) }
}

impl<Ptr: Deref<Target: Hash>> Hash for Pin<Ptr> {
    fn hash<H: Hasher>(&self, state: &mut H) { Hash::hash(&**self, state) }
}

impl<Ptr: Debug> Debug for Pin<Ptr> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { Debug::fmt(&self.pointer, f) }
}

impl<Ptr: Display> Display for Pin<Ptr> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { Display::fmt(&self.pointer, f) }
}

impl<Ptr: fmt::Pointer> fmt::Pointer for Pin<Ptr> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { fmt::Pointer::fmt(&self.pointer, f) }
}

macro_rules! pinned_on_the_heap {
    ($($pointer:ident)*) => {$(
        impl<T> $pointer<T> {
            pub fn pin(value: T) -> Pin<$pointer<T>> { Pin { pointer: $pointer::new(value) } }
        }

        impl<T: ?Sized> Default for Pin<$pointer<T>> where $pointer<T>: Default {
            fn default() -> Self { Pin { pointer: Default::default() } }
        }
    )*};
}

pinned_on_the_heap!(Box Rc Arc);

impl<T: ?Sized> Box<T> {
    pub fn into_pin(boxed: Box<T>) -> Pin<Box<T>> { Pin { pointer: boxed } }
}

impl<T: ?Sized> From<Box<T>> for Pin<Box<T>> {
    fn from(boxed: Box<T>) -> Self { Pin { pointer: boxed } }
}

impl<T> Option<T> {
    pub const fn as_pin_ref(self: Pin<&Self>) -> Option<Pin<&T>> {
        match self.pointer { Some(pointer) => Some(Pin { pointer }), None => None }
    }

    pub const fn as_pin_mut(self: Pin<&mut Self>) -> Option<Pin<&mut T>> {
        match self.pointer { Some(pointer) => Some(Pin { pointer }), None => None }
    }
}
