//! The modules named after the number types, such as `std::i32` and `std::f64::consts`.

macro_rules! integer_modules {
    ($($type:ident)*) => {$(
        pub mod $type {
            pub const MIN: $type = <$type>::MIN;
            pub const MAX: $type = <$type>::MAX;
        }
    )*};
}

integer_modules!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! aliases {
    ($owner:ident, $type:ident: $($name:ident)*) => { $(pub const $name: $type = <$owner>::$name;)* };
}

macro_rules! float_modules {
    ($($type:ident)*) => {$(
        pub mod $type {
            aliases!($type, $type: EPSILON MIN MIN_POSITIVE MAX NAN INFINITY NEG_INFINITY);
            aliases!($type, u32: RADIX MANTISSA_DIGITS DIGITS);
            aliases!($type, i32: MIN_EXP MAX_EXP MIN_10_EXP MAX_10_EXP);

            pub mod consts {
                pub const PI: $type = 3.14159265358979323846;
                pub const TAU: $type = 6.28318530717958647693;
                pub const E: $type = 2.71828182845904523536;
                pub const SQRT_2: $type = 1.41421356237309504880;
                pub const LN_2: $type = 0.69314718055994530942;
                pub const LN_10: $type = 2.30258509299404568402;
                pub const LOG2_E: $type = 1.44269504088896340736;
                pub const LOG2_10: $type = 3.32192809488736234787;
                pub const LOG10_E: $type = 0.43429448190325182765;
                pub const LOG10_2: $type = 0.30102999566398119521;
                pub const FRAC_1_PI: $type = 0.31830988618379067154;
                pub const FRAC_2_PI: $type = 0.63661977236758134308;
                pub const FRAC_1_SQRT_2: $type = 0.70710678118654752440;
                pub const FRAC_2_SQRT_PI: $type = 1.12837916709551257390;
                pub const FRAC_PI_2: $type = 1.57079632679489661923;
                pub const FRAC_PI_3: $type = 1.04719755119659774615;
                pub const FRAC_PI_4: $type = 0.78539816339744830962;
                pub const FRAC_PI_6: $type = 0.52359877559829887308;
                pub const FRAC_PI_8: $type = 0.39269908169872415481;
                pub const GOLDEN_RATIO: $type = 1.61803398874989484820;
                pub const EULER_GAMMA: $type = 0.57721566490153286061;
            }
        }
    )*};
}

float_modules!(f32 f64);
