//! Traits and types that only describe other types.

use crate::cmp::Ordering;
use crate::fmt;
use crate::hash::{Hash, Hasher};

pub trait Sized {}

pub trait Copy: Clone {}

#[builtin] macro_rules! Copy {}

/// The compiler implements it for function pointers.
#[internal] pub trait FnPtr: Copy {}

pub unsafe auto trait Send {}
pub unsafe auto trait Sync {}
pub auto trait Unpin {}

impl<T: ?Sized> !Send for *const T {}
impl<T: ?Sized> !Send for *mut T {}
impl<T: ?Sized> !Sync for *const T {}
impl<T: ?Sized> !Sync for *mut T {}
impl<T: ?Sized + Sync> Send for &T {}

impl<T: ?Sized> Unpin for &T {}
impl<T: ?Sized> Unpin for &mut T {}
impl<T: ?Sized> Unpin for *const T {}
impl<T: ?Sized> Unpin for *mut T {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PhantomPinned;

impl !Unpin for PhantomPinned {}

pub struct PhantomData<T: ?Sized>;

impl<T: ?Sized + Send> Send for PhantomData<T> {}
impl<T: ?Sized + Sync> Sync for PhantomData<T> {}
impl<T: ?Sized + Unpin> Unpin for PhantomData<T> {}
impl<T: ?Sized> Copy for PhantomData<T> {}
impl<T: ?Sized> Eq for PhantomData<T> {}

impl<T: ?Sized> Clone for PhantomData<T> {
    fn clone(&self) -> Self { PhantomData }
}

impl<T: ?Sized> Default for PhantomData<T> {
    fn default() -> Self { PhantomData }
}

impl<T: ?Sized> PartialEq for PhantomData<T> {
    fn eq(&self, _: &Self) -> bool { true }
}

impl<T: ?Sized> PartialOrd for PhantomData<T> {
    fn partial_cmp(&self, _: &Self) -> Option<Ordering> { Some(Ordering::Equal) }
}

impl<T: ?Sized> Ord for PhantomData<T> {
    fn cmp(&self, _: &Self) -> Ordering { Ordering::Equal }
}

impl<T: ?Sized> Hash for PhantomData<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T: ?Sized> fmt::Debug for PhantomData<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PhantomData<{}>", crate::intrinsics::type_name::<T>())
    }
}
