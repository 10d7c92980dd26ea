// rustc runs these on a real processor.
#![cfg(target_arch = "x86_64")]

use std::arch::x86_64::*;
use std::mem::transmute;

const A: __m128i = unsafe { transmute(0x80ff_7f00_0123_fedc_8000_7fff_55aa_01ffu128) };
const B: __m128i = unsafe { transmute(0x8001_7f01_f123_0edc_8000_0001_aa55_0103u128) };

fn digest(results: &[__m128i]) -> u128 {
    results.iter().fold(0, |sum, &it| sum.wrapping_mul(0x1_0000_01b3).rotate_left(7) ^ unsafe { transmute::<_, u128>(it) })
}

macro_rules! each {
    ($a:expr, $b:expr; $($name:ident)*) => { unsafe { digest(&[$(transmute($name($a, $b))),*]) } };
}

#[test]
fn integers() {
    assert!(cfg!(target_feature = "sse2") && is_x86_feature_detected!("sse2"));
    let pairs = each! { A, B;
        _mm_add_epi8 _mm_add_epi16 _mm_add_epi32 _mm_add_epi64 _mm_adds_epi8 _mm_adds_epi16
        _mm_adds_epu8 _mm_adds_epu16 _mm_sub_epi8 _mm_sub_epi16 _mm_sub_epi32 _mm_sub_epi64
        _mm_subs_epi8 _mm_subs_epi16 _mm_subs_epu8 _mm_subs_epu16 _mm_avg_epu8 _mm_avg_epu16
        _mm_max_epu8 _mm_max_epi16 _mm_min_epu8 _mm_min_epi16 _mm_mullo_epi16 _mm_mulhi_epi16
        _mm_mulhi_epu16 _mm_mul_epu32 _mm_madd_epi16 _mm_sad_epu8 _mm_cmpeq_epi8 _mm_cmpeq_epi16
        _mm_cmpeq_epi32 _mm_cmpgt_epi8 _mm_cmpgt_epi16 _mm_cmpgt_epi32 _mm_cmplt_epi8 _mm_cmplt_epi16
        _mm_cmplt_epi32 _mm_unpacklo_epi8 _mm_unpackhi_epi8 _mm_unpacklo_epi16 _mm_unpackhi_epi16 _mm_unpacklo_epi32
        _mm_unpackhi_epi32 _mm_unpacklo_epi64 _mm_unpackhi_epi64 _mm_packs_epi16 _mm_packus_epi16 _mm_packs_epi32
        _mm_and_si128 _mm_andnot_si128 _mm_or_si128 _mm_xor_si128
    };
    assert_eq!(pairs, 0x48d227f0a2d344d24f176a17e5606cb0);
}

#[test]
fn shifts_and_shuffles() {
    let shifts = [3, 17, 300].map(|bits| each! { A, _mm_cvtsi32_si128(bits);
        _mm_sll_epi16 _mm_sll_epi32 _mm_sll_epi64 _mm_srl_epi16 _mm_srl_epi32 _mm_srl_epi64 _mm_sra_epi16 _mm_sra_epi32
    });
    const ORDER: i32 = 0b00_01_11_10;
    let others = unsafe {
        digest(&[
            _mm_slli_si128(A, 3), _mm_srli_si128::<5>(A), _mm_srai_epi16(A, 2 + 2), _mm_shuffle_epi32(A, ORDER),
            _mm_shufflelo_epi16(A, ORDER), _mm_shufflehi_epi16(A, ORDER), _mm_insert_epi16(A, -2, 6), _mm_set1_epi8(-3),
            _mm_set_epi32(_mm_movemask_epi8(A), _mm_extract_epi16(A, 7), 3, 4), _mm_setr_epi16(1, 2, 3, 4, 5, 6, 7, 8),
            _mm_loadu_si128(b"0123456789abcdefg"[1..].as_ptr().cast()),
        ])
    };
    assert_eq!(shifts.iter().fold(others, |all, it| all.rotate_left(1) ^ it), 0xc9a5d58ecc8110f775ac19d40484e306);
}

#[test]
fn floats() {
    let (a, b) = unsafe { (_mm_set_ps(1.5, -2.5, 3e10, 0.0), _mm_setr_ps(0.0, 4.0, -2.5, 8.0)) };
    let pairs = each! { a, b;
        _mm_add_ps _mm_sub_ss _mm_mul_ps _mm_min_ps _mm_max_ps _mm_cmpeq_ps _mm_cmplt_ps _mm_cmpge_ss _mm_andnot_ps
        _mm_movehl_ps _mm_movelh_ps _mm_unpackhi_ps _mm_move_ss
    };
    let others = unsafe {
        digest(&[_mm_cvttps_epi32(a), _mm_cvtps_epi32(a), _mm_castps_si128(_mm_shuffle_ps(a, b, 27)), _mm_set1_epi32(_mm_movemask_ps(a))])
    };
    assert_eq!(pairs ^ others, 0xeabbae45ab55a14c12e26f25c7b5f99e);
}

#[test]
fn long_numbers_carry_and_divide() {
    let mut word = 0;
    assert_eq!((std::arch::x86_64::_addcarry_u64(1, u64::MAX, 2, &mut word), word), (1, 2));
    assert_eq!((std::arch::x86_64::_subborrow_u64(1, 2, 2, &mut word), word), (1, u64::MAX));

    macro_rules! instruction {
        () => { "div {0:r}" };
    }
    let (quotient, rest): (u64, u64);
    unsafe { std::arch::asm!(instruction!(), in(reg) 10u64, inout("dx") 1u64 => rest, inout("ax") 5u64 => quotient) };
    assert_eq!((quotient, rest), (1844674407370955162, 1));
}
