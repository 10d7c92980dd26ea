//! Explicit duplication of values.

pub trait Clone: Sized {
    fn clone(&self) -> Self;
    fn clone_from(&mut self, source: &Self) { *self = Self::clone(source) }
}

#[builtin] macro_rules! Clone {}

macro_rules! copyable {
    ($($type:ty),*) => {$(
        impl Copy for $type {}

        impl Clone for $type {
            fn clone(&self) -> Self { *self }
        }
    )*};
}

for_integers!(copyable, f32, f64, bool, char, (), !);

macro_rules! copyable_pointers {
    ($($type:ty),*) => {$(
        impl<T: ?Sized> Copy for $type {}

        impl<T: ?Sized> Clone for $type {
            fn clone(&self) -> Self { *self }
        }
    )*};
}

copyable_pointers!(&T, *const T, *mut T);
