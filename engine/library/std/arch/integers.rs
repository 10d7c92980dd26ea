//! SSE2's operations on vectors of integers, done lane by lane.

use super::x86_64::__m128i;
use crate::array::from_fn;
use crate::intrinsics::transmute;

pub(super) fn lanes<T, const N: usize>(vector: __m128i) -> [T; N] { transmute(vector) }
pub(super) fn vector<T, const N: usize>(lanes: [T; N]) -> __m128i { transmute(lanes) }

macro_rules! pairwise {
    ($($name:ident [$lane:ty; $count:literal] |$a:ident, $b:ident| $result:expr,)*) => {$(
        pub fn $name(a: __m128i, b: __m128i) -> __m128i {
            let (mut left, right) = (lanes::<$lane, $count>(a), lanes::<$lane, $count>(b));
            let mut index = 0;
            while index < $count {
                let ($a, $b) = (left[index], right[index]);
                left[index] = $result;
                index += 1;
            }
            vector(left)
        }
    )*};
}

pairwise! {
    _mm_add_epi8 [i8; 16] |a, b| a.wrapping_add(b),
    _mm_add_epi16 [i16; 8] |a, b| a.wrapping_add(b),
    _mm_add_epi32 [i32; 4] |a, b| a.wrapping_add(b),
    _mm_add_epi64 [i64; 2] |a, b| a.wrapping_add(b),
    _mm_adds_epi8 [i8; 16] |a, b| a.saturating_add(b),
    _mm_adds_epi16 [i16; 8] |a, b| a.saturating_add(b),
    _mm_adds_epu8 [u8; 16] |a, b| a.saturating_add(b),
    _mm_adds_epu16 [u16; 8] |a, b| a.saturating_add(b),
    _mm_sub_epi8 [i8; 16] |a, b| a.wrapping_sub(b),
    _mm_sub_epi16 [i16; 8] |a, b| a.wrapping_sub(b),
    _mm_sub_epi32 [i32; 4] |a, b| a.wrapping_sub(b),
    _mm_sub_epi64 [i64; 2] |a, b| a.wrapping_sub(b),
    _mm_subs_epi8 [i8; 16] |a, b| a.saturating_sub(b),
    _mm_subs_epi16 [i16; 8] |a, b| a.saturating_sub(b),
    _mm_subs_epu8 [u8; 16] |a, b| a.saturating_sub(b),
    _mm_subs_epu16 [u16; 8] |a, b| a.saturating_sub(b),
    _mm_avg_epu8 [u8; 16] |a, b| ((a as u32 + b as u32 + 1) >> 1) as u8,
    _mm_avg_epu16 [u16; 8] |a, b| ((a as u32 + b as u32 + 1) >> 1) as u16,
    _mm_max_epu8 [u8; 16] |a, b| a.max(b),
    _mm_max_epi16 [i16; 8] |a, b| a.max(b),
    _mm_min_epu8 [u8; 16] |a, b| a.min(b),
    _mm_min_epi16 [i16; 8] |a, b| a.min(b),
    _mm_mullo_epi16 [i16; 8] |a, b| a.wrapping_mul(b),
    _mm_mulhi_epi16 [i16; 8] |a, b| ((a as i32 * b as i32) >> 16) as i16,
    _mm_mulhi_epu16 [u16; 8] |a, b| ((a as u32 * b as u32) >> 16) as u16,
    _mm_mul_epu32 [u64; 2] |a, b| (a as u32 as u64) * (b as u32 as u64),
    _mm_madd_epi16 [i32; 4] |a, b| (a as i16 as i32 * b as i16 as i32).wrapping_add((a >> 16) * (b >> 16)),
    _mm_sad_epu8 [u64; 2] |a, b| a.to_le_bytes().into_iter().zip(b.to_le_bytes()).map(|(a, b)| a.abs_diff(b) as u64).sum(),
    _mm_cmpeq_epi8 [i8; 16] |a, b| -((a == b) as i8),
    _mm_cmpeq_epi16 [i16; 8] |a, b| -((a == b) as i16),
    _mm_cmpeq_epi32 [i32; 4] |a, b| -((a == b) as i32),
    _mm_cmpgt_epi8 [i8; 16] |a, b| -((a > b) as i8),
    _mm_cmpgt_epi16 [i16; 8] |a, b| -((a > b) as i16),
    _mm_cmpgt_epi32 [i32; 4] |a, b| -((a > b) as i32),
    _mm_cmplt_epi8 [i8; 16] |a, b| -((a < b) as i8),
    _mm_cmplt_epi16 [i16; 8] |a, b| -((a < b) as i16),
    _mm_cmplt_epi32 [i32; 4] |a, b| -((a < b) as i32),
}

pub fn _mm_and_si128(a: __m128i, b: __m128i) -> __m128i { __m128i([a.0[0] & b.0[0], a.0[1] & b.0[1]]) }
pub fn _mm_andnot_si128(a: __m128i, b: __m128i) -> __m128i { __m128i([!a.0[0] & b.0[0], !a.0[1] & b.0[1]]) }
pub fn _mm_or_si128(a: __m128i, b: __m128i) -> __m128i { __m128i([a.0[0] | b.0[0], a.0[1] | b.0[1]]) }
pub fn _mm_xor_si128(a: __m128i, b: __m128i) -> __m128i { __m128i([a.0[0] ^ b.0[0], a.0[1] ^ b.0[1]]) }

/// A lane that is shifted by its width or more becomes zero, or all copies of its sign.
macro_rules! shifts {
    ($($by_vector:ident $by_constant:ident [$lane:ty; $count:literal] |$value:ident, $bits:ident| $result:expr,)*) => {$(
        pub fn $by_vector(a: __m128i, count: __m128i) -> __m128i {
            let $bits = (count.0[0] as u64).min(64) as u32;
            vector(lanes::<$lane, $count>(a).map(|$value| $result))
        }

        pub fn $by_constant<const IMM8: i32>(a: __m128i) -> __m128i { $by_vector(a, _mm_cvtsi32_si128(IMM8)) }
    )*};
}

shifts! {
    _mm_sll_epi16 _mm_slli_epi16 [u16; 8] |lane, bits| lane.unbounded_shl(bits),
    _mm_sll_epi32 _mm_slli_epi32 [u32; 4] |lane, bits| lane.unbounded_shl(bits),
    _mm_sll_epi64 _mm_slli_epi64 [u64; 2] |lane, bits| lane.unbounded_shl(bits),
    _mm_srl_epi16 _mm_srli_epi16 [u16; 8] |lane, bits| lane.unbounded_shr(bits),
    _mm_srl_epi32 _mm_srli_epi32 [u32; 4] |lane, bits| lane.unbounded_shr(bits),
    _mm_srl_epi64 _mm_srli_epi64 [u64; 2] |lane, bits| lane.unbounded_shr(bits),
    _mm_sra_epi16 _mm_srai_epi16 [i16; 8] |lane, bits| lane.unbounded_shr(bits),
    _mm_sra_epi32 _mm_srai_epi32 [i32; 4] |lane, bits| lane.unbounded_shr(bits),
}

pub fn _mm_slli_si128<const IMM8: i32>(a: __m128i) -> __m128i { vector(lanes::<u128, 1>(a).map(|all| all.unbounded_shl(8 * IMM8 as u32))) }
pub fn _mm_srli_si128<const IMM8: i32>(a: __m128i) -> __m128i { vector(lanes::<u128, 1>(a).map(|all| all.unbounded_shr(8 * IMM8 as u32))) }
pub fn _mm_bslli_si128<const IMM8: i32>(a: __m128i) -> __m128i { _mm_slli_si128::<IMM8>(a) }
pub fn _mm_bsrli_si128<const IMM8: i32>(a: __m128i) -> __m128i { _mm_srli_si128::<IMM8>(a) }

/// The lanes of two vectors in turn, from the lane `first` on.
pub(super) fn interleaved<T: Copy, const N: usize>(a: [T; N], b: [T; N], first: usize) -> [T; N] {
    from_fn(|index| if index % 2 == 0 { a[first + index / 2] } else { b[first + index / 2] })
}

macro_rules! unpacking {
    ($($low:ident $high:ident [$lane:ty; $count:literal],)*) => {$(
        pub fn $low(a: __m128i, b: __m128i) -> __m128i { vector(interleaved::<$lane, $count>(lanes(a), lanes(b), 0)) }
        pub fn $high(a: __m128i, b: __m128i) -> __m128i { vector(interleaved::<$lane, $count>(lanes(a), lanes(b), $count / 2)) }
    )*};
}

unpacking! {
    _mm_unpacklo_epi8 _mm_unpackhi_epi8 [u8; 16],
    _mm_unpacklo_epi16 _mm_unpackhi_epi16 [u16; 8],
    _mm_unpacklo_epi32 _mm_unpackhi_epi32 [u32; 4],
    _mm_unpacklo_epi64 _mm_unpackhi_epi64 [u64; 2],
}

macro_rules! packing {
    ($($name:ident [$wide:ty; $count:literal] $narrow:ty,)*) => {$(
        pub fn $name(a: __m128i, b: __m128i) -> __m128i {
            let narrowed = |lane: $wide| lane.clamp(<$narrow>::MIN.into(), <$narrow>::MAX.into()) as $narrow;
            vector([a, b].map(|half| lanes::<$wide, $count>(half).map(narrowed)))
        }
    )*};
}

packing! { _mm_packs_epi16 [i16; 8] i8, _mm_packus_epi16 [i16; 8] u8, _mm_packs_epi32 [i32; 4] i16, }

/// Each two bits of `order` choose a lane.
pub(super) fn shuffled<T: Copy>(lanes: [T; 4], order: i32) -> [T; 4] { from_fn(|index| lanes[order as usize >> (2 * index) & 3]) }

pub fn _mm_shuffle_epi32<const IMM8: i32>(a: __m128i) -> __m128i { vector(shuffled::<u32>(lanes(a), IMM8)) }

pub fn _mm_shufflelo_epi16<const IMM8: i32>(a: __m128i) -> __m128i {
    let [low, high] = lanes::<[u16; 4], 2>(a);
    vector([shuffled(low, IMM8), high])
}

pub fn _mm_shufflehi_epi16<const IMM8: i32>(a: __m128i) -> __m128i {
    let [low, high] = lanes::<[u16; 4], 2>(a);
    vector([low, shuffled(high, IMM8)])
}

pub fn _mm_extract_epi16<const IMM8: i32>(a: __m128i) -> i32 { lanes::<u16, 8>(a)[IMM8 as usize].into() }

pub fn _mm_insert_epi16<const IMM8: i32>(a: __m128i, i: i32) -> __m128i {
    let mut all = lanes::<i16, 8>(a);
    all[IMM8 as usize] = i as i16;
    vector(all)
}

pub fn _mm_movemask_epi8(a: __m128i) -> i32 {
    // The product gathers the top bits of the eight bytes in its highest byte.
    let signs = |half: i64| ((half as u64 & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56) as i32;
    signs(a.0[0]) | signs(a.0[1]) << 8
}

/// `set` takes the lanes from the last to the first, and `setr` in order.
macro_rules! setting {
    ($($all:ident $reversed:ident $($in_order:ident)? : $lane:ty, $names:tt;)*) => {$(
        setting!(@one $all $reversed $lane, $names);
        $(setting!(@in_order $in_order $lane, $names);)?
    )*};
    (@one $all:ident $reversed:ident $lane:ty, ($($name:ident)*)) => {
        pub fn $all(a: $lane) -> __m128i { vector([a; 16 / size_of::<$lane>()]) }

        pub fn $reversed($($name: $lane),*) -> __m128i {
            let mut all = [$($name),*];
            all.reverse();
            vector(all)
        }
    };
    (@in_order $in_order:ident $lane:ty, ($($name:ident)*)) => {
        pub fn $in_order($($name: $lane),*) -> __m128i { vector([$($name),*]) }
    };
}

setting! {
    _mm_set1_epi8 _mm_set_epi8 _mm_setr_epi8: i8, (a b c d e f g h i j k l m n o p);
    _mm_set1_epi16 _mm_set_epi16 _mm_setr_epi16: i16, (a b c d e f g h);
    _mm_set1_epi32 _mm_set_epi32 _mm_setr_epi32: i32, (a b c d);
    _mm_set1_epi64x _mm_set_epi64x: i64, (a b);
}

pub fn _mm_setzero_si128() -> __m128i { __m128i([0, 0]) }
pub fn _mm_undefined_si128() -> __m128i { _mm_setzero_si128() }
pub fn _mm_move_epi64(a: __m128i) -> __m128i { __m128i([a.0[0], 0]) }
pub fn _mm_cvtsi32_si128(a: i32) -> __m128i { __m128i([a as u32 as i64, 0]) }
pub fn _mm_cvtsi64_si128(a: i64) -> __m128i { __m128i([a, 0]) }
pub fn _mm_cvtsi128_si32(a: __m128i) -> i32 { a.0[0] as i32 }
pub fn _mm_cvtsi128_si64(a: __m128i) -> i64 { a.0[0] }
pub use self::{_mm_cvtsi64_si128 as _mm_cvtsi64x_si128, _mm_cvtsi128_si64 as _mm_cvtsi128_si64x};

/// The processor faults where an aligned access is not aligned.
pub(super) fn aligned<T>(pointer: *const T) -> *mut T {
    require!(pointer.addr() % 16 == 0, "an aligned access to a vector is given a misaligned pointer");
    pointer.cast_mut()
}

pub unsafe fn _mm_load_si128(mem_addr: *const __m128i) -> __m128i { aligned(mem_addr).read() }
pub unsafe fn _mm_loadu_si128(mem_addr: *const __m128i) -> __m128i { mem_addr.read_unaligned() }
pub unsafe fn _mm_loadl_epi64(mem_addr: *const __m128i) -> __m128i { _mm_loadu_si64(mem_addr.cast()) }
pub unsafe fn _mm_loadu_si64(mem_addr: *const u8) -> __m128i { __m128i([mem_addr.cast::<i64>().read_unaligned(), 0]) }
pub unsafe fn _mm_store_si128(mem_addr: *mut __m128i, a: __m128i) { aligned(mem_addr).write(a) }
pub unsafe fn _mm_storeu_si128(mem_addr: *mut __m128i, a: __m128i) { mem_addr.write_unaligned(a) }
pub unsafe fn _mm_storel_epi64(mem_addr: *mut __m128i, a: __m128i) { mem_addr.cast::<i64>().write_unaligned(a.0[0]) }
pub unsafe fn _mm_stream_si128(mem_addr: *mut __m128i, a: __m128i) { _mm_store_si128(mem_addr, a) }
