//! Default values.

pub trait Default: Sized {
    fn default() -> Self;
}

#[builtin] macro_rules! Default {}

macro_rules! defaults {
    ($($type:ty = $value:expr),*) => {$(
        impl Default for $type {
            fn default() -> Self { $value }
        }
    )*};
}

macro_rules! zero_by_default {
    ($($type:ty),*) => { defaults!($($type = 0),*); };
}

for_integers!(zero_by_default);
defaults!(f32 = 0.0, f64 = 0.0, bool = false, char = '\0', () = ());
