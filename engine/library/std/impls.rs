//! Macros for the trait impls that the collections and iterators repeat.

/// Makes a fused iterator of a struct whose field `inner` is a fused iterator, by converting each item. The first
/// word says what else the iterator is: `exact` for a known length, `reversible` for double-ended, `both`, or
/// `forward` for neither.
macro_rules! wrap_iterator {
    (forward [$($generics:tt)*] $wrapper:ty, $item:ty, |$from:pat_param| $to:expr) => {
        impl<$($generics)*> Iterator for $wrapper {
            type Item = $item;
            fn next(&mut self) -> Option<$item> {
                match self.inner.next() { Some($from) => Some($to), None => None }
            }
            fn size_hint(&self) -> (usize, Option<usize>) { self.inner.size_hint() }
        }
        impl<$($generics)*> crate::iter::FusedIterator for $wrapper {}
    };
    (reversible [$($generics:tt)*] $wrapper:ty, $item:ty, |$from:pat_param| $to:expr) => {
        crate::impls::wrap_iterator!(forward [$($generics)*] $wrapper, $item, |$from| $to);
        impl<$($generics)*> DoubleEndedIterator for $wrapper {
            fn next_back(&mut self) -> Option<$item> {
                match self.inner.next_back() { Some($from) => Some($to), None => None }
            }
        }
    };
    (exact [$($generics:tt)*] $wrapper:ty, $($rest:tt)*) => {
        crate::impls::wrap_iterator!(forward [$($generics)*] $wrapper, $($rest)*);
        impl<$($generics)*> ExactSizeIterator for $wrapper {}
    };
    (both [$($generics:tt)*] $wrapper:ty, $($rest:tt)*) => {
        crate::impls::wrap_iterator!(reversible [$($generics)*] $wrapper, $($rest)*);
        impl<$($generics)*> ExactSizeIterator for $wrapper {}
    };
}
pub(crate) use wrap_iterator;

/// Implements `IntoIterator`, a line for each type: `[generics] type => iterator, item, |self| body;`.
macro_rules! into_iterator {
    ($([$($generics:tt)*] $source:ty => $iterator:ty, $item:ty, |$this:ident| $body:expr;)*) => {$(
        impl<$($generics)*> IntoIterator for $source {
            type Item = $item;
            type IntoIter = $iterator;
            fn into_iter($this) -> $iterator { $body }
        }
    )*};
}
pub(crate) use into_iterator;

/// `Debug` for an adaptor, showing the named fields and leaving out its closure.
macro_rules! debug_fields {
    ([$($generics:tt)*] $name:ident<$($parameter:tt),*>: $($field:ident)*) => {
        impl<$($generics)*> crate::fmt::Debug for $name<$($parameter),*> {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                f.debug_struct(stringify!($name))$(.field(stringify!($field), &self.$field))*.finish()
            }
        }
    };
}
pub(crate) use debug_fields;

/// Implements `From`, a line for each pair: `[generics] source => target, |value| body;`.
macro_rules! convert_from {
    ($([$($generics:tt)*] $source:ty => $target:ty, |$value:ident| $body:expr;)*) => {$(
        impl<$($generics)*> From<$source> for $target {
            fn from($value: $source) -> Self { $body }
        }
    )*};
}
pub(crate) use convert_from;

/// `Debug` for iterators that do not show their state: `[generics] Name<arguments>;`.
macro_rules! debug_opaque {
    ($([$($generics:tt)*] $name:ident<$($argument:tt),*>;)*) => {$(
        impl<$($generics)*> crate::fmt::Debug for $name<$($argument),*> {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                f.write_str(concat!(stringify!($name), " { .. }"))
            }
        }
    )*};
}
pub(crate) use debug_opaque;

/// Implements `Default`, a line for each type: `[generics] type = value;`.
macro_rules! default_to {
    ($([$($generics:tt)*] $type:ty = $value:expr;)*) => {$(
        impl<$($generics)*> Default for $type {
            fn default() -> Self { $value }
        }
    )*};
}
pub(crate) use default_to;
