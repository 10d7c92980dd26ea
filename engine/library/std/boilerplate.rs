//! Macros that spare the library repetition. Snippets cannot see them.

/// Calls the macro with all integer types, followed by any others given.
macro_rules! for_integers {
    ($each:ident $(, $other:ty)*) => {
        $each!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize $(, $other)*);
    };
}

/// Evaluates an action, and the repair only if the action panics. The action must not `return` or `break`.
/// In a program that does not unwind, nothing is left of the repair.
macro_rules! guarded {
    ($action:expr, on_panic: $repair:expr $(,)?) => {{
        let repair = crate::unwinding::Repair(|| $repair);
        let value = $action;
        crate::intrinsics::forget(repair);
        value
    }};
}

/// Ends the test if a precondition of an unsafe function does not hold. A program without unsafe code of its own
/// pays nothing, and nor does a constant that is evaluated while compiling.
macro_rules! require {
    ($condition:expr, $otherwise:literal $(,)?) => {
        if crate::intrinsics::uses_unsafe() && !$condition {
            crate::intrinsics::invalid_access($otherwise)
        }
    };
}

/// Makes a type an `Error` that displays as a fixed text, or as one of several.
macro_rules! error_text {
    ($type:ty, |$error:pat_param| $text:expr) => {
        impl crate::fmt::Display for $type {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result { f.pad(match self { $error => $text }) }
        }

        impl crate::error::Error for $type {}
    };
    ($type:ty, $text:expr) => { error_text!($type, |_| $text); };
}

/// An impl of `From` for each closure, whose types may mention `'a`.
macro_rules! converts {
    ($(|$value:ident: $from:ty| -> $to:ty $body:block)*) => {$(
        impl<'a> From<$from> for $to {
            fn from($value: $from) -> Self $body
        }
    )*};
}

/// Formats a pointer or guard as the value behind it.
macro_rules! format_as_target {
    ($type:ty) => {
        impl<T: ?Sized + crate::fmt::Debug> crate::fmt::Debug for $type {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result { T::fmt(&**self, f) }
        }

        impl<T: ?Sized + crate::fmt::Display> crate::fmt::Display for $type {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result { T::fmt(&**self, f) }
        }
    };
}

/// Compares, hashes, formats and borrows an owning pointer as the value behind it.
macro_rules! act_as_target {
    ($pointer:ident) => {
        format_as_target!($pointer<T>);

        impl<T: ?Sized> crate::fmt::Pointer for $pointer<T> {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                crate::fmt::Pointer::fmt(&self.0, f)
            }
        }

        impl<T: ?Sized + PartialEq> PartialEq for $pointer<T> {
            fn eq(&self, other: &Self) -> bool { T::eq(&**self, &**other) }
            fn ne(&self, other: &Self) -> bool { T::ne(&**self, &**other) }
        }

        impl<T: ?Sized + Eq> Eq for $pointer<T> {}

        impl<T: ?Sized + PartialOrd> PartialOrd for $pointer<T> {
            fn partial_cmp(&self, other: &Self) -> Option<crate::cmp::Ordering> { T::partial_cmp(&**self, &**other) }
            fn lt(&self, other: &Self) -> bool { T::lt(&**self, &**other) }
            fn le(&self, other: &Self) -> bool { T::le(&**self, &**other) }
            fn gt(&self, other: &Self) -> bool { T::gt(&**self, &**other) }
            fn ge(&self, other: &Self) -> bool { T::ge(&**self, &**other) }
        }

        impl<T: ?Sized + Ord> Ord for $pointer<T> {
            fn cmp(&self, other: &Self) -> crate::cmp::Ordering { T::cmp(&**self, &**other) }
        }

        impl<T: ?Sized + crate::hash::Hash> crate::hash::Hash for $pointer<T> {
            fn hash<H: crate::hash::Hasher>(&self, state: &mut H) { T::hash(&**self, state) }
        }

        impl<T: ?Sized> AsRef<T> for $pointer<T> {
            fn as_ref(&self) -> &T { &**self }
        }

        impl<T: ?Sized> crate::borrow::Borrow<T> for $pointer<T> {
            fn borrow(&self) -> &T { &**self }
        }

        impl<T: ?Sized> Unpin for $pointer<T> {}

        holds_one_value!($pointer);
    };
}

/// Downcasts by reference for a trait object whose method gives its `TypeId`.
macro_rules! downcasts {
    ($object:ty, $trait:ident, $type_id:ident) => {
        impl $object {
            pub fn is<T: $trait + 'static>(&self) -> bool {
                <Self as $trait>::$type_id(self) == crate::any::TypeId::of::<T>()
            }

            pub fn downcast_ref<T: $trait + 'static>(&self) -> Option<&T> {
                if self.is::<T>() { Some(&*(self as *const Self as *const T)) } else { None }
            }

            pub fn downcast_mut<T: $trait + 'static>(&mut self) -> Option<&mut T> {
                if self.is::<T>() { Some(&mut *(self as *mut Self as *mut T)) } else { None }
            }
        }
    };
}

/// `Deref`, and `DerefMut` if asked, for a guard whose field `value` points to its target.
macro_rules! guard {
    ($guard:ident) => {
        format_as_target!($guard<'_, T>);

        impl<T: ?Sized> crate::ops::Deref for $guard<'_, T> {
            type Target = T;
            fn deref(&self) -> &T { &*self.value }
        }
    };
    (mut $guard:ident) => {
        guard!($guard);

        impl<T: ?Sized> crate::ops::DerefMut for $guard<'_, T> {
            fn deref_mut(&mut self) -> &mut T { &mut *self.value }
        }
    };
}

/// `From` and `Default` for containers of one value.
macro_rules! holds_one_value {
    ($($container:ident)*) => {$(
        impl<T> From<T> for $container<T> {
            fn from(value: T) -> Self { $container::new(value) }
        }

        impl<T: Default> Default for $container<T> {
            fn default() -> Self { $container::new(T::default()) }
        }
    )*};
}

macro_rules! stays_on_its_thread {
    ($($type:ty),*) => {$(
        impl<T: ?Sized> !Send for $type {}
        impl<T: ?Sized> !Sync for $type {}
    )*};
}
