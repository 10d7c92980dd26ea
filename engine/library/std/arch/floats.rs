//! The operations of SSE and SSE2 on vectors of floats, done lane by lane.

use super::integers::{self, aligned, interleaved, lanes, shuffled, vector};
use super::x86_64::{__m128, __m128d, __m128i};
use crate::array::from_fn;
use crate::intrinsics::transmute;

/// Each operation has a form for all lanes, and one for the first lane that keeps the others of `a`.
macro_rules! pairwise {
    ($vector:ident: $($all:ident $first:ident |$a:ident, $b:ident| $result:expr,)*) => {$(
        pub fn $all(a: $vector, b: $vector) -> $vector {
            $vector(from_fn(|index| { let ($a, $b) = (a.0[index], b.0[index]); $result }))
        }

        pub fn $first(mut a: $vector, b: $vector) -> $vector {
            a.0[0] = $all(a, b).0[0];
            a
        }
    )*};
}

macro_rules! bitwise {
    ($vector:ident: $($name:ident $on_integers:ident,)*) => {$(
        pub fn $name(a: $vector, b: $vector) -> $vector { transmute(integers::$on_integers(transmute(a), transmute(b))) }
    )*};
}

fn single_mask(holds: bool) -> f32 { f32::from_bits(if holds { !0 } else { 0 }) }
fn double_mask(holds: bool) -> f64 { f64::from_bits(if holds { !0 } else { 0 }) }

pairwise! {
    __m128:
    _mm_add_ps _mm_add_ss |a, b| a + b,
    _mm_sub_ps _mm_sub_ss |a, b| a - b,
    _mm_mul_ps _mm_mul_ss |a, b| a * b,
    _mm_div_ps _mm_div_ss |a, b| a / b,
    _mm_min_ps _mm_min_ss |a, b| if a < b { a } else { b },
    _mm_max_ps _mm_max_ss |a, b| if a > b { a } else { b },
    _mm_cmpeq_ps _mm_cmpeq_ss |a, b| single_mask(a == b),
    _mm_cmpneq_ps _mm_cmpneq_ss |a, b| single_mask(a != b),
    _mm_cmplt_ps _mm_cmplt_ss |a, b| single_mask(a < b),
    _mm_cmple_ps _mm_cmple_ss |a, b| single_mask(a <= b),
    _mm_cmpgt_ps _mm_cmpgt_ss |a, b| single_mask(a > b),
    _mm_cmpge_ps _mm_cmpge_ss |a, b| single_mask(a >= b),
    _mm_cmpord_ps _mm_cmpord_ss |a, b| single_mask(!a.is_nan() && !b.is_nan()),
    _mm_cmpunord_ps _mm_cmpunord_ss |a, b| single_mask(a.is_nan() || b.is_nan()),
}

pairwise! {
    __m128d:
    _mm_add_pd _mm_add_sd |a, b| a + b,
    _mm_sub_pd _mm_sub_sd |a, b| a - b,
    _mm_mul_pd _mm_mul_sd |a, b| a * b,
    _mm_div_pd _mm_div_sd |a, b| a / b,
    _mm_min_pd _mm_min_sd |a, b| if a < b { a } else { b },
    _mm_max_pd _mm_max_sd |a, b| if a > b { a } else { b },
    _mm_cmpeq_pd _mm_cmpeq_sd |a, b| double_mask(a == b),
    _mm_cmpneq_pd _mm_cmpneq_sd |a, b| double_mask(a != b),
    _mm_cmplt_pd _mm_cmplt_sd |a, b| double_mask(a < b),
    _mm_cmple_pd _mm_cmple_sd |a, b| double_mask(a <= b),
    _mm_cmpgt_pd _mm_cmpgt_sd |a, b| double_mask(a > b),
    _mm_cmpge_pd _mm_cmpge_sd |a, b| double_mask(a >= b),
    _mm_cmpord_pd _mm_cmpord_sd |a, b| double_mask(!a.is_nan() && !b.is_nan()),
    _mm_cmpunord_pd _mm_cmpunord_sd |a, b| double_mask(a.is_nan() || b.is_nan()),
}

bitwise!(__m128: _mm_and_ps _mm_and_si128, _mm_andnot_ps _mm_andnot_si128, _mm_or_ps _mm_or_si128, _mm_xor_ps _mm_xor_si128,);
bitwise!(__m128d: _mm_and_pd _mm_and_si128, _mm_andnot_pd _mm_andnot_si128, _mm_or_pd _mm_or_si128, _mm_xor_pd _mm_xor_si128,);

pub fn _mm_sqrt_ps(a: __m128) -> __m128 { __m128(a.0.map(f32::sqrt)) }
pub fn _mm_sqrt_ss(a: __m128) -> __m128 { _mm_move_ss(a, _mm_sqrt_ps(a)) }
pub fn _mm_sqrt_pd(a: __m128d) -> __m128d { __m128d(a.0.map(f64::sqrt)) }
pub fn _mm_sqrt_sd(a: __m128d, b: __m128d) -> __m128d { __m128d([b.0[0].sqrt(), a.0[1]]) }

pub fn _mm_setr_ps(a: f32, b: f32, c: f32, d: f32) -> __m128 { __m128([a, b, c, d]) }
pub fn _mm_set_ps(a: f32, b: f32, c: f32, d: f32) -> __m128 { __m128([d, c, b, a]) }
pub fn _mm_set1_ps(a: f32) -> __m128 { __m128([a; 4]) }
pub fn _mm_set_ss(a: f32) -> __m128 { __m128([a, 0.0, 0.0, 0.0]) }
pub fn _mm_setzero_ps() -> __m128 { __m128([0.0; 4]) }
pub fn _mm_setr_pd(a: f64, b: f64) -> __m128d { __m128d([a, b]) }
pub fn _mm_set_pd(a: f64, b: f64) -> __m128d { __m128d([b, a]) }
pub fn _mm_set1_pd(a: f64) -> __m128d { __m128d([a; 2]) }
pub fn _mm_set_sd(a: f64) -> __m128d { __m128d([a, 0.0]) }
pub fn _mm_setzero_pd() -> __m128d { __m128d([0.0; 2]) }
pub use self::{_mm_set1_pd as _mm_set_pd1, _mm_set1_ps as _mm_set_ps1};

pub fn _mm_move_ss(a: __m128, b: __m128) -> __m128 { __m128([b.0[0], a.0[1], a.0[2], a.0[3]]) }
pub fn _mm_movehl_ps(a: __m128, b: __m128) -> __m128 { __m128([b.0[2], b.0[3], a.0[2], a.0[3]]) }
pub fn _mm_movelh_ps(a: __m128, b: __m128) -> __m128 { __m128([a.0[0], a.0[1], b.0[0], b.0[1]]) }
pub fn _mm_unpacklo_ps(a: __m128, b: __m128) -> __m128 { __m128(interleaved(a.0, b.0, 0)) }
pub fn _mm_unpackhi_ps(a: __m128, b: __m128) -> __m128 { __m128(interleaved(a.0, b.0, 2)) }
pub fn _mm_unpacklo_pd(a: __m128d, b: __m128d) -> __m128d { __m128d([a.0[0], b.0[0]]) }
pub fn _mm_unpackhi_pd(a: __m128d, b: __m128d) -> __m128d { __m128d([a.0[1], b.0[1]]) }

pub fn _mm_shuffle_ps<const MASK: i32>(a: __m128, b: __m128) -> __m128 {
    let (low, high) = (shuffled(a.0, MASK), shuffled(b.0, MASK));
    __m128([low[0], low[1], high[2], high[3]])
}

pub fn _mm_shuffle_pd<const MASK: i32>(a: __m128d, b: __m128d) -> __m128d {
    __m128d([a.0[MASK as usize & 1], b.0[MASK as usize >> 1 & 1]])
}

pub fn _mm_movemask_ps(a: __m128) -> i32 { a.0.iter().rfold(0, |high, lane| high << 1 | (lane.to_bits() >> 31) as i32) }
pub fn _mm_movemask_pd(a: __m128d) -> i32 { a.0.iter().rfold(0, |high, lane| high << 1 | (lane.to_bits() >> 63) as i32) }

/// What does not fit becomes the least integer.
fn whole(value: f32) -> i32 { if value < 2147483648.0 { value as i32 } else { i32::MIN } }

pub fn _mm_cvttps_epi32(a: __m128) -> __m128i { vector(a.0.map(whole)) }
pub fn _mm_cvtps_epi32(a: __m128) -> __m128i { vector(a.0.map(|lane| whole(lane.round_ties_even()))) }
pub fn _mm_cvtepi32_ps(a: __m128i) -> __m128 { __m128(lanes::<i32, 4>(a).map(|lane| lane as f32)) }
pub fn _mm_cvtss_f32(a: __m128) -> f32 { a.0[0] }
pub fn _mm_cvtsd_f64(a: __m128d) -> f64 { a.0[0] }

pub fn _mm_castps_si128(a: __m128) -> __m128i { transmute(a) }
pub fn _mm_castps_pd(a: __m128) -> __m128d { transmute(a) }
pub fn _mm_castpd_si128(a: __m128d) -> __m128i { transmute(a) }
pub fn _mm_castpd_ps(a: __m128d) -> __m128 { transmute(a) }
pub fn _mm_castsi128_ps(a: __m128i) -> __m128 { transmute(a) }
pub fn _mm_castsi128_pd(a: __m128i) -> __m128d { transmute(a) }

pub unsafe fn _mm_load_ps(p: *const f32) -> __m128 { _mm_loadu_ps(aligned(p)) }
pub unsafe fn _mm_loadu_ps(p: *const f32) -> __m128 { p.cast::<__m128>().read_unaligned() }
pub unsafe fn _mm_store_ps(p: *mut f32, a: __m128) { _mm_storeu_ps(aligned(p), a) }
pub unsafe fn _mm_storeu_ps(p: *mut f32, a: __m128) { p.cast::<__m128>().write_unaligned(a) }
pub unsafe fn _mm_load_pd(p: *const f64) -> __m128d { _mm_loadu_pd(aligned(p)) }
pub unsafe fn _mm_loadu_pd(p: *const f64) -> __m128d { p.cast::<__m128d>().read_unaligned() }
pub unsafe fn _mm_store_pd(p: *mut f64, a: __m128d) { _mm_storeu_pd(aligned(p), a) }
pub unsafe fn _mm_storeu_pd(p: *mut f64, a: __m128d) { p.cast::<__m128d>().write_unaligned(a) }
