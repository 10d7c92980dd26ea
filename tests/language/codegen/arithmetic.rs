//! Checked operators and casts at the edges of every type.

use std::hint::black_box;

/// Compares each checked operator with the same sum in a wider type.
macro_rules! edges {
    ($($name:ident $ty:ty,)*) => {$(
        mod $name {
            use std::hint::black_box;

            const VALUES: [$ty; 9] =
                [<$ty>::MIN, <$ty>::MIN + 1, <$ty>::MIN / 2, 0, 1, 7, <$ty>::MAX / 2 + 1, <$ty>::MAX - 1, !0];

            #[test]
            fn agrees_with_wider_arithmetic() {
                let fits = |exact: i128| <$ty>::MIN as i128 <= exact && exact <= <$ty>::MAX as i128;
                for a in VALUES {
                    for b in VALUES {
                        let (x, y) = (a as i128, b as i128);
                        assert_eq!((a < b, a <= b, a > b, a >= b, a == b), (x < y, x <= y, x > y, x >= y, x == y));
                        assert_eq!(((a & b) as i128, (a | b) as i128, (a ^ b) as i128), (x & y, x | y, x ^ y));
                        assert!(!fits(x + y) || (a + b) as i128 == x + y);
                        assert!(!fits(x - y) || (a - b) as i128 == x - y);
                        let product = x.checked_mul(y).filter(|&product| fits(product));
                        assert_eq!(a.checked_mul(b).map(|product| product as i128), product);
                        assert!(product.is_none_or(|product| (a * b) as i128 == product));
                        assert!(y == 0 || !fits(x / y) || ((a / b) as i128, (a % b) as i128) == (x / y, x % y));
                    }
                    assert_eq!((a << 3u8, a >> 3i64, !a), (((a as i128) << 3) as $ty, (a as i128 >> 3) as $ty, !(a as i128) as $ty));
                }
            }

            #[test]
            #[should_panic(expected = "attempt to add with overflow")]
            fn adding_a_literal_overflows() { let _ = black_box(<$ty>::MAX - 1) + 2; }

            #[test]
            #[should_panic(expected = "attempt to add with overflow")]
            fn adding_overflows() { let _ = black_box(<$ty>::MAX) + black_box(1); }

            #[test]
            #[should_panic(expected = "attempt to subtract with overflow")]
            fn subtracting_a_literal_overflows() { let _ = black_box(<$ty>::MIN + 1) - 2; }

            #[test]
            #[should_panic(expected = "attempt to subtract with overflow")]
            fn subtracting_overflows() { let _ = black_box(<$ty>::MIN) - black_box(1); }

            #[test]
            #[should_panic(expected = "attempt to multiply with overflow")]
            fn multiplying_overflows() { let _ = black_box(<$ty>::MAX / 2 + 1) * black_box(2); }

            #[test]
            #[should_panic(expected = "attempt to multiply with overflow")]
            fn multiplying_by_a_literal_overflows() {
                let _ = 3 * black_box(<$ty>::MAX / 3 + 1);
            }

            #[test]
            fn multiplying_by_a_literal_reaches_both_ends() {
                assert_eq!(black_box(<$ty>::MAX / 3) * 3 + <$ty>::MAX % 3, <$ty>::MAX);
                assert_eq!(black_box(<$ty>::MIN / 3) * 3 + <$ty>::MIN % 3, <$ty>::MIN);
            }

            #[test]
            #[should_panic(expected = "attempt to divide by zero")]
            fn dividing_by_zero() { let _ = black_box(<$ty>::MAX) / black_box(0); }

            #[test]
            #[should_panic(expected = "attempt to shift left with overflow")]
            fn shifting_too_far() { let _ = black_box(<$ty>::MAX) << black_box(<$ty>::BITS); }
        }
    )*};
}

edges!(of_i8 i8, of_u8 u8, of_i16 i16, of_u16 u16, of_i32 i32, of_u32 u32, of_i64 i64, of_u64 u64,);

macro_rules! panics {
    ($($name:ident $message:literal $value:expr;)*) => {$(
        #[test]
        #[should_panic(expected = $message)]
        fn $name() { let _ = $value; }
    )*};
}

panics! {
    negating_the_least "attempt to negate with overflow" -black_box(i8::MIN);
    negating_the_least_wide "attempt to negate with overflow" -black_box(i128::MIN);
    dividing_the_least "attempt to divide with overflow" black_box(i32::MIN) / black_box(-1);
    dividing_the_least_wide "attempt to divide with overflow" black_box(i128::MIN) / black_box(-1);
    remainder_of_the_least "remainder with overflow" black_box(i16::MIN) % black_box(-1);
    remainder_by_zero "with a divisor of zero" black_box(1u128) % black_box(0);
    multiplying_the_least "attempt to multiply with overflow" black_box(-1i64) * black_box(i64::MIN);
    multiplying_by_minus_one "attempt to multiply with overflow" black_box(i64::MIN) * black_box(-1);
    tripling_a_negative "attempt to multiply with overflow" black_box(i32::MIN / 3 - 1) * 3;
    multiplying_wide "attempt to multiply with overflow" black_box(1i128 << 64) * black_box(1 << 63);
    adding_wide "attempt to add with overflow" black_box(u128::MAX) + 1;
    subtracting_wide "attempt to subtract with overflow" black_box(i128::MAX) - -1;
    shifting_by_a_negative "attempt to shift right with overflow" black_box(1u64) >> black_box(-1i8);
    shifting_by_a_huge_amount "attempt to shift left with overflow" black_box(1u8) << black_box(1u128 << 64);
    indexing_past_the_address_space "the len is 2 but the index is 4294967296" [1, 2][black_box(1 << 32)];
}

#[test]
fn wide_integers() {
    let (big, small) = black_box((0x0123_4567_89ab_cdef_fedc_ba98_7654_3210u128, 0xffff_ffff_ffff_fffbu128));
    assert_eq!(big / small * small + big % small, big);
    assert_eq!(small * small, 0xffff_ffff_ffff_fff6_0000_0000_0000_0019);
    assert_eq!(
        (big << 68 >> 4, big >> 64),
        (0x0edc_ba98_7654_3210_0000_0000_0000_0000, 0x0123_4567_89ab_cdef)
    );
    assert_eq!((big.leading_zeros(), (big << 64).trailing_zeros(), big.count_ones()), (7, 68, 64));
    assert_eq!((-(big as i128) >> 120, -7i128 / black_box(2), -7i128 % black_box(2)), (-2, -3, -1));
    assert_eq!(black_box(-(1i128 << 64)) * (1 << 63), i128::MIN);
    assert!(matches!(black_box(1u128 << 64), 0x1_0000_0000_0000_0000));
}

#[test]
fn wide_division_leaves_less_than_the_divisor() {
    let seeds = [u128::MAX, 1 << 127, (1 << 127) + 1, u128::MAX << 32, 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c834];
    let values: Vec<u128> = (0..128).step_by(3).flat_map(|shift| seeds.map(|seed| seed >> shift)).collect();
    for &dividend in &values {
        for &divisor in &values {
            let (quotient, remainder) = (dividend / divisor, dividend % divisor);
            assert!(remainder < divisor && quotient * divisor + remainder == dividend, "{dividend} / {divisor}");
        }
    }
}

#[test]
fn casts_between_integers() {
    let value = black_box(-200i32);
    assert_eq!((value as u8, value as i8, value as u16, value as u64), (56, 56, 65336, u64::MAX - 199));
    assert_eq!(
        (black_box(200u8) as i8, black_box(-1i8) as u16, black_box(-1i8) as u128),
        (-56, 65535, u128::MAX)
    );
    assert_eq!((black_box('é') as u8, black_box(true) as i64, black_box(97u8) as char), (233, 1, 'a'));
}

#[test]
fn casts_from_floats_saturate() {
    let [huge, nan] = black_box([1e40, f64::NAN]);
    assert_eq!((huge as u8, -huge as u8, huge as i16, -huge as i16, nan as i8), (255, 0, 32767, -32768, 0));
    assert_eq!((huge as u128, -huge as i128, nan as u128, -2.9f32 as i64), (u128::MAX, i128::MIN, 0, -2));
    assert_eq!(
        (black_box(u64::MAX) as f32, black_box(i128::MIN) as f64),
        (1.8446744e19, -1.7014118346046923e38)
    );
    assert_eq!((black_box(-7.5f32) % 2.0, black_box(7.5f64) % -2.0), (-1.5, 1.5));
}

#[test]
fn bits_of_narrow_integers() {
    let value = black_box(-16i8);
    assert_eq!((value.count_ones(), value.leading_zeros(), value.trailing_zeros()), (4, 0, 4));
    assert_eq!((black_box(0u16).trailing_zeros(), black_box(1u16).leading_zeros()), (16, 15));
    assert_eq!((value.wrapping_shl(11), value.wrapping_shr(9), value.wrapping_mul(9)), (-128, -8, 112));
}
