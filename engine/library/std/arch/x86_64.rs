//! Crates ask the processor what it can do, and implement their traits for its vectors.

pub use super::floats::*;
pub use super::integers::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CpuidResult { pub eax: u32, pub ebx: u32, pub ecx: u32, pub edx: u32 }

pub const _XCR_XFEATURE_ENABLED_MASK: u32 = 0;

pub fn __cpuid(leaf: u32) -> CpuidResult { __cpuid_count(leaf, 0) }
pub fn __cpuid_count(leaf: u32, sub_leaf: u32) -> CpuidResult { CpuidResult { eax: 0, ebx: 0, ecx: 0, edx: 0 } }
pub fn __get_cpuid_max(leaf: u32) -> (u32, u32) { (0, 0) }
pub unsafe fn _xgetbv(xcr_no: u32) -> u64 { 0 }

macro_rules! carrying {
    ($($name:ident $int:ident $step:ident,)*) => {$(
        pub fn $name(c_in: u8, a: $int, b: $int, out: &mut $int) -> u8 {
            let (result, c_out) = a.$step(b, c_in != 0);
            *out = result;
            c_out as u8
        }
    )*};
}

carrying! {
    _addcarry_u32 u32 carrying_add,
    _addcarry_u64 u64 carrying_add,
    _subborrow_u32 u32 borrowing_sub,
    _subborrow_u64 u64 borrowing_sub,
}

pub const _MM_HINT_NTA: i32 = 0;
pub const _MM_HINT_T2: i32 = 1;
pub const _MM_HINT_T1: i32 = 2;
pub const _MM_HINT_T0: i32 = 3;

pub fn _mm_prefetch<const STRATEGY: i32>(p: *const i8) {}
pub fn _mm_pause() { crate::hint::spin_loop() }
pub fn _mm_lfence() {}
pub fn _mm_mfence() {}
pub fn _mm_sfence() {}

macro_rules! vectors {
    ($($bytes:literal: $($name:ident $lane:ident)*;)*) => {$($(
        #[derive(Clone, Copy)]
        #[repr(C, align($bytes))]
        pub struct $name(pub(super) [$lane; $bytes / size_of::<$lane>()]);

        impl crate::fmt::Debug for $name {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                self.0.iter().fold(&mut f.debug_tuple(stringify!($name)), |lanes, lane| lanes.field(lane)).finish()
            }
        }
    )*)*};
}

vectors! {
    16: __m128 f32 __m128d f64 __m128i i64;
    32: __m256 f32 __m256d f64 __m256i i64;
    64: __m512 f32 __m512d f64 __m512i i64;
}
