//! Values that are set at most once. `cell` and `sync` each have a pair of these types.

use super::UnsafeCell;
use crate::fmt;

pub struct OnceCell<T>(UnsafeCell<Option<T>>);

impl<T> OnceCell<T> {
    pub const fn new() -> Self { OnceCell(UnsafeCell::new(None)) }
    pub fn get(&self) -> Option<&T> { (*self.0.get()).as_ref() }
    pub fn get_mut(&mut self) -> Option<&mut T> { self.0.get_mut().as_mut() }
    pub const fn into_inner(self) -> Option<T> { self.0.into_inner() }

    pub fn set(&self, value: T) -> Result<(), T> {
        if let Some(_) = *self.0.get() {
            return Err(value);
        }
        *self.0.get() = Some(value);
        Ok(())
    }

    pub fn get_or_init<F: FnOnce() -> T>(&self, make: F) -> &T {
        if self.get().is_none() && self.set(make()).is_err() {
            crate::intrinsics::panic("reentrant init")
        }
        self.get().unwrap()
    }
}

/// Gives a cell the rest of its methods and traits, and defines the lazy type over it.
macro_rules! once_types {
    ($once:ident $lazy:ident $once_name:literal $lazy_name:literal) => {
        impl<T> $once<T> {
            pub fn take(&mut self) -> Option<T> { crate::mem::take(self).into_inner() }

            fn describe(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result where T: fmt::Debug {
                match self.get() {
                    Some(value) => crate::rt::debug_tuple(f, name, &[value]),
                    None => crate::rt::debug_tuple(f, name, &[&format_args!("<uninit>")]),
                }
            }
        }

        impl<T> Default for $once<T> {
            fn default() -> Self { Self::new() }
        }

        impl<T> From<T> for $once<T> {
            fn from(value: T) -> Self {
                let cell = Self::new();
                let _ = cell.set(value);
                cell
            }
        }

        impl<T: Clone> Clone for $once<T> {
            fn clone(&self) -> Self { self.get().cloned().map_or_else(Self::new, Self::from) }
        }

        impl<T: PartialEq> PartialEq for $once<T> {
            fn eq(&self, other: &Self) -> bool { self.get() == other.get() }
        }

        impl<T: Eq> Eq for $once<T> {}

        impl<T: fmt::Debug> fmt::Debug for $once<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { self.describe($once_name, f) }
        }

        pub struct $lazy<T, F = fn() -> T> {
            value: $once<T>,
            make: crate::cell::Cell<Option<F>>,
        }

        impl<T, F: FnOnce() -> T> $lazy<T, F> {
            pub const fn new(make: F) -> Self {
                $lazy { value: $once::new(), make: crate::cell::Cell::new(Some(make)) }
            }

            pub fn force(this: &Self) -> &T {
                let complaint = concat!($lazy_name, " instance has previously been poisoned");
                this.value.get_or_init(|| this.make.replace(None).or_panic(complaint)())
            }

            pub fn force_mut(this: &mut Self) -> &mut T { &mut *(Self::force(this) as *const T as *mut T) }
        }

        impl<T, F> $lazy<T, F> {
            pub fn get(this: &Self) -> Option<&T> { this.value.get() }
            pub fn get_mut(this: &mut Self) -> Option<&mut T> { this.value.get_mut() }
        }

        impl<T, F: FnOnce() -> T> crate::ops::Deref for $lazy<T, F> {
            type Target = T;
            fn deref(&self) -> &T { Self::force(self) }
        }

        impl<T, F: FnOnce() -> T> crate::ops::DerefMut for $lazy<T, F> {
            fn deref_mut(&mut self) -> &mut T { Self::force_mut(self) }
        }

        impl<T: Default> Default for $lazy<T> {
            fn default() -> Self { Self::new(T::default) }
        }

        impl<T: fmt::Debug, F> fmt::Debug for $lazy<T, F> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { self.value.describe($lazy_name, f) }
        }
    };
}

once_types!(OnceCell LazyCell "OnceCell" "LazyCell");
