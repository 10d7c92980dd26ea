//! Sizes of types, and moving values out from behind references.

mod maybe_uninit;

pub use self::maybe_uninit::MaybeUninit;
pub use crate::__offset_of as offset_of;

use crate::fmt;
use crate::hash::{Hash, Hasher};
use crate::intrinsics;
use crate::marker::PhantomData;
use crate::ops::{Deref, DerefMut};

pub const fn size_of<T>() -> usize { intrinsics::size_of::<T>() }
pub const fn align_of<T>() -> usize { intrinsics::align_of::<T>() }
pub const fn size_of_val<T: ?Sized>(value: &T) -> usize { intrinsics::size_of_val::<T>(value) }
pub const fn align_of_val<T: ?Sized>(value: &T) -> usize { intrinsics::align_of_val::<T>(value) }
pub fn min_align_of<T>() -> usize { align_of::<T>() }
pub fn min_align_of_val<T: ?Sized>(value: &T) -> usize { align_of_val(value) }
pub const fn needs_drop<T: ?Sized>() -> bool { intrinsics::needs_drop::<T>() }
pub const fn forget<T>(value: T) { intrinsics::forget(value) }
pub fn drop<T>(_value: T) {}
pub fn take<T: Default>(place: &mut T) -> T { replace(place, T::default()) }

pub const fn replace<T>(place: &mut T, value: T) -> T {
    let old = intrinsics::read::<T>(place);
    intrinsics::write::<T>(place, value);
    old
}

pub const fn swap<T>(left: &mut T, right: &mut T) {
    let held = intrinsics::read::<T>(left);
    intrinsics::write::<T>(left, intrinsics::read::<T>(right));
    intrinsics::write::<T>(right, held);
}

#[intrinsic] pub const unsafe fn transmute<Src, Dst>(source: Src) -> Dst;

pub const unsafe fn transmute_copy<Src, Dst>(source: &Src) -> Dst {
    if size_of::<Dst>() > size_of::<Src>() {
        intrinsics::panic("cannot transmute_copy if Dst is larger than Src")
    }
    intrinsics::read(source as *const Src as *const Dst)
}

pub const unsafe fn zeroed<T>() -> T {
    require!(intrinsics::may_be_zeros::<T>(), "`mem::zeroed` is asked for a type that cannot be all zeros");
    MaybeUninit::zeroed().assume_init()
}

/// Rust fills the value with ones, so that old code which reads it does less harm.
pub unsafe fn uninitialized<T>() -> T { MaybeUninit::filled(1).assume_init() }

#[macro_export]
macro_rules! __offset_of {
    ($container:ty, $($field:tt).+ $(,)?) => {
        $crate::mem::address_of_field({
            let start = $crate::intrinsics::null::<$container>();
            unsafe { &raw const (*start).$($field).+ }
        })
    };
}

#[internal]
pub const fn address_of_field<T>(field: *const T) -> usize { field as usize }

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ManuallyDrop<T: ?Sized> {
    pub(crate) value: T,
}

impl<T: ?Sized + crate::fmt::Debug> crate::fmt::Debug for ManuallyDrop<T> {
    fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
        let value = crate::fmt::from_fn(|f| f.debug_tuple("MaybeDangling").field(&&self.value).finish());
        f.debug_struct("ManuallyDrop").field("value", &value).finish()
    }
}

impl<T> ManuallyDrop<T> {
    pub const fn new(value: T) -> Self { ManuallyDrop { value } }
    pub const fn into_inner(slot: Self) -> T { intrinsics::read::<T>(&slot.value) }
    pub unsafe fn take(slot: &mut Self) -> T { intrinsics::read::<T>(&slot.value) }
}

impl<T: ?Sized> ManuallyDrop<T> {
    pub unsafe fn drop(slot: &mut Self) { intrinsics::drop_in_place::<T>(&mut slot.value) }
}

impl<T: ?Sized> Deref for ManuallyDrop<T> {
    type Target = T;
    fn deref(&self) -> &T { &self.value }
}

impl<T: ?Sized> DerefMut for ManuallyDrop<T> {
    fn deref_mut(&mut self) -> &mut T { &mut self.value }
}

pub struct Discriminant<T>(isize, PhantomData<fn() -> T>);

pub const fn discriminant<T>(value: &T) -> Discriminant<T> {
    Discriminant(intrinsics::discriminant(value), PhantomData)
}

impl<T> Copy for Discriminant<T> {}
impl<T> Eq for Discriminant<T> {}

impl<T> Clone for Discriminant<T> {
    fn clone(&self) -> Self { *self }
}

impl<T> PartialEq for Discriminant<T> {
    fn eq(&self, other: &Self) -> bool { self.0 == other.0 }
}

impl<T> Hash for Discriminant<T> {
    fn hash<H: Hasher>(&self, state: &mut H) { state.write_isize(self.0) }
}

impl<T> fmt::Debug for Discriminant<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { crate::rt::debug_tuple(f, "Discriminant", &[&self.0]) }
}
