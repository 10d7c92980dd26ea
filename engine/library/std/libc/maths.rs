//! The C functions on numbers.

macro_rules! methods {
    ($($double:ident $single:ident = $method:ident($($other:ident)?),)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $double(value: f64 $(, $other: f64)?) -> f64 { value.$method($($other)?) }

        #[unsafe(no_mangle)]
        extern "C" fn $single(value: f32 $(, $other: f32)?) -> f32 { value.$method($($other)?) }
    )*};
}

methods! {
    fabs fabsf = abs(), floor floorf = floor(), ceil ceilf = ceil(), round roundf = round(), sqrt sqrtf = sqrt(),
    sin sinf = sin(), cos cosf = cos(), tan tanf = tan(), exp expf = exp(), log logf = ln(), pow powf = powf(power),
}

#[unsafe(no_mangle)]
extern "C" fn abs(value: i32) -> i32 { value.wrapping_abs() }

#[unsafe(no_mangle)]
extern "C" fn labs(value: i64) -> i64 { value.wrapping_abs() }
