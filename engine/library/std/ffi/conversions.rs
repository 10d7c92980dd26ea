//! What `CStr`, `OsStr` and `Path` have in common. Each is a `[u8]` within, and has an owner that is a `Vec<u8>` within.

/// The conversions between a borrowed string, its owner, and the pointers that can hold it.
macro_rules! owned_bytes {
    ($borrowed:ident, $owned:ident, $into_boxed:ident, $into_owned:ident) => {
        impl $borrowed {
            pub(crate) const fn wrap<'a>(bytes: &[u8]) -> &'a mut $borrowed { crate::intrinsics::transmute(bytes) }
            pub fn $into_owned(self: Box<Self>) -> $owned { $owned::wrap(Box::from_raw(Box::into_raw(self) as *mut [u8]).into_vec()) }
        }

        impl $owned {
            pub(crate) const fn wrap(bytes: Vec<u8>) -> $owned { crate::intrinsics::transmute(bytes) }

            pub fn $into_boxed(self) -> Box<$borrowed> {
                let bytes: Vec<u8> = crate::intrinsics::transmute(self);
                Box::from_raw(Box::into_raw(bytes.into_boxed_slice()) as *mut $borrowed)
            }
        }

        impl crate::ops::Deref for $owned {
            type Target = $borrowed;
            fn deref(&self) -> &$borrowed { $borrowed::wrap(&*(self as *const Self as *const Vec<u8>)) }
        }

        impl ToOwned for $borrowed {
            type Owned = $owned;
            fn to_owned(&self) -> $owned { $owned::wrap((*(self as *const Self as *const [u8])).to_vec()) }
        }

        impl crate::borrow::Borrow<$borrowed> for $owned {
            fn borrow(&self) -> &$borrowed { self }
        }

        impl AsRef<$borrowed> for $owned {
            fn as_ref(&self) -> &$borrowed { self }
        }

        impl AsRef<$borrowed> for $borrowed {
            fn as_ref(&self) -> &$borrowed { self }
        }

        impl crate::fmt::Debug for $owned {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result { crate::fmt::Debug::fmt(&**self, f) }
        }

        impl Clone for Box<$borrowed> {
            fn clone(&self) -> Self { Box::from(&**self) }
        }

        converts! {
            |it: Box<$borrowed>| -> $owned { it.$into_owned() }
            |it: Cow<'a, $borrowed>| -> $owned { it.into_owned() }
            |it: Cow<'a, $borrowed>| -> Box<$borrowed> { it.into_owned().$into_boxed() }
            |it: &'a $borrowed| -> Cow<'a, $borrowed> { Cow::Borrowed(it) }
            |it: &'a $owned| -> Cow<'a, $borrowed> { Cow::Borrowed(&**it) }
            |it: $owned| -> Cow<'a, $borrowed> { Cow::Owned(it) }
        }

        owned_bytes!(@behind Box<$borrowed>, $borrowed, $owned, $into_boxed);
        owned_bytes!(@behind crate::rc::Rc<$borrowed>, $borrowed, $owned, $into_boxed);
        owned_bytes!(@behind crate::sync::Arc<$borrowed>, $borrowed, $owned, $into_boxed);
    };
    (@behind $pointer:ty, $borrowed:ident, $owned:ident, $into_boxed:ident) => {
        converts! {
            |it: $owned| -> $pointer { it.$into_boxed().into() }
            |it: &'a $borrowed| -> $pointer { $borrowed::to_owned(it).$into_boxed().into() }
            |it: &'a mut $borrowed| -> $pointer { $borrowed::to_owned(it).$into_boxed().into() }
        }
    };
}

/// Makes each type on the left comparable with each on its right, both ways round, as the `$common` that they are.
macro_rules! compared_as {
    ($traits:ident $common:ty; $($left:ty: $($right:ty),*;)*) => {$($(
        compared_as!(@$traits $common, $left, $right);
        compared_as!(@$traits $common, $right, $left);
    )*)*};
    (@equal $common:ty, $left:ty, $right:ty) => {
        impl PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool { AsRef::<$common>::as_ref(self) == AsRef::<$common>::as_ref(other) }
        }
    };
    (@ordered $common:ty, $left:ty, $right:ty) => {
        compared_as!(@equal $common, $left, $right);
        compared_as!(@order $common, $left, $right);
    };
    (@order $common:ty, $left:ty, $right:ty) => {
        impl PartialOrd<$right> for $left {
            fn partial_cmp(&self, other: &$right) -> Option<crate::cmp::Ordering> {
                Some(<$common as Ord>::cmp(self.as_ref(), other.as_ref()))
            }
        }
    };
}

/// The methods of an owner that only manage the room in its `Vec`.
macro_rules! manages_room {
    ($owned:ident, $borrowed:ident) => {
        impl $owned {
            pub const fn new() -> $owned { $owned::wrap(Vec::new()) }
            pub fn with_capacity(capacity: usize) -> $owned { $owned::wrap(Vec::with_capacity(capacity)) }
            pub fn capacity(&self) -> usize { self.0.capacity() }
            pub fn clear(&mut self) { self.0.clear() }
            pub fn reserve(&mut self, additional: usize) { self.0.reserve(additional) }
            pub fn reserve_exact(&mut self, additional: usize) { self.0.reserve_exact(additional) }
            pub fn shrink_to_fit(&mut self) { self.0.shrink_to_fit() }
            pub fn shrink_to(&mut self, least: usize) { self.0.shrink_to(least) }
            pub fn leak<'a>(self) -> &'a mut $borrowed { $borrowed::wrap(self.0.leak()) }

            pub fn try_reserve(&mut self, additional: usize) -> Result<(), crate::collections::TryReserveError> {
                self.0.try_reserve(additional)
            }

            pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), crate::collections::TryReserveError> {
                self.0.try_reserve_exact(additional)
            }
        }

        impl crate::ops::DerefMut for $owned {
            fn deref_mut(&mut self) -> &mut $borrowed { $borrowed::wrap(&self.0) }
        }

        impl<T: ?Sized + AsRef<OsStr>> From<&T> for $owned {
            fn from(text: &T) -> $owned { $owned(T::as_ref(text).0.to_vec()) }
        }

        impl From<String> for $owned {
            fn from(text: String) -> $owned { $owned(text.into_bytes()) }
        }

        impl crate::str::FromStr for $owned {
            type Err = crate::convert::Infallible;
            fn from_str(text: &str) -> Result<$owned, Self::Err> { Ok($owned::from(text)) }
        }
    };
}
