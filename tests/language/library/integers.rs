//! Integer methods at the edges of their ranges, parsing, conversions and the wrapper types.

use std::num::{IntErrorKind, NonZero, NonZeroU8, Saturating, Wrapping};

#[test]
fn every_pair_of_small_signed_numbers_agrees_with_wide_arithmetic() {
    let samples = [i8::MIN, -127, -64, -3, -1, 0, 1, 2, 11, 64, 126, i8::MAX];
    let fit = |wide: i32| i8::try_from(wide).ok();
    let clamp = |wide: i32| wide.clamp(-128, 127) as i8;
    for left in samples {
        for right in samples {
            let (a, b) = (left as i32, right as i32);
            assert_eq!(left.checked_add(right), fit(a + b));
            assert_eq!(left.checked_sub(right), fit(a - b));
            assert_eq!(left.checked_mul(right), fit(a * b));
            assert_eq!(left.saturating_add(right), clamp(a + b));
            assert_eq!(left.saturating_sub(right), clamp(a - b));
            assert_eq!(left.saturating_mul(right), clamp(a * b));
            assert_eq!(left.midpoint(right) as i32, (a + b) / 2);
            assert_eq!(left.abs_diff(right) as i32, (a - b).abs());
            let unsigned = right as u8;
            assert_eq!(left.checked_add_unsigned(unsigned), fit(a + unsigned as i32));
            assert_eq!(left.saturating_sub_unsigned(unsigned), clamp(a - unsigned as i32));
            assert_eq!(unsigned.checked_add_signed(left), u8::try_from(unsigned as i32 + a).ok());
            assert_eq!(unsigned.saturating_sub_signed(left) as i32, (unsigned as i32 - a).clamp(0, 255));
            if right != 0 {
                assert_eq!(left.wrapping_div(right), (a / b) as i8);
                assert_eq!(left.checked_div_euclid(right), fit((a - a.rem_euclid(b)) / b));
            }
        }
    }
}

#[test]
fn powers_roots_and_logarithms() {
    assert_eq!((-2i8).checked_pow(7), Some(-128));
    assert_eq!(2i8.checked_pow(7), None);
    assert_eq!((-3i8).saturating_pow(5), i8::MIN);
    assert_eq!(3u8.wrapping_pow(6), 217);
    assert_eq!((u64::MAX.isqrt(), i8::MAX.isqrt(), u128::MAX.isqrt()), (0xffff_ffff, 11, u64::MAX as u128));
    assert_eq!((999u32.ilog10(), 1000u32.ilog10(), u128::MAX.ilog10()), (2, 3, 38));
    assert_eq!(0u8.next_power_of_two(), 1);
    assert_eq!(129u8.checked_next_power_of_two(), None);
}

#[test]
fn bits_and_bytes() {
    assert_eq!((-127i8).rotate_left(1), 3);
    assert_eq!(1u128.rotate_right(1), 1 << 127);
    assert_eq!(0x0102u16.reverse_bits(), 0x4080);
    assert_eq!((-2i32).to_be_bytes(), [255, 255, 255, 254]);
    assert_eq!(u16::from_le_bytes([1, 2]), 0x0201);
    assert_eq!((-1i16).leading_ones(), 16);
    assert_eq!(u64::MAX.carrying_mul(u64::MAX, 1), (2, u64::MAX - 1));
    assert_eq!(&1u64 << &3i8, 8);
}

#[test]
fn wide_division_and_casts() {
    assert_eq!(u128::MAX / 1_000_000_007, 340282364538961911690641225597);
    assert_eq!(i128::MIN % 1000, -728);
    assert_eq!((1e30 as u128, -1e40 as i128), (1000000000000000019884624838656, i128::MIN));
    assert_eq!(u128::MAX as f32, 3.4028237e38_f64 as f32);
}

#[test]
fn parsing_names_what_is_wrong() {
    let kind = |text: &str| *text.parse::<i8>().unwrap_err().kind();
    assert_eq!(("-128".parse(), "+127".parse()), (Ok(i8::MIN), Ok(i8::MAX)));
    assert_eq!([kind(""), kind("-"), kind("128"), kind("-129")], {
        use IntErrorKind::*;
        [Empty, InvalidDigit, PosOverflow, NegOverflow]
    });
    assert_eq!("-0".parse::<u8>().unwrap_err().to_string(), "invalid digit found in string");
    assert_eq!(u32::from_str_radix("zZ", 36), Ok(1295));
    assert_eq!(format!("{:?}", "0".parse::<NonZeroU8>()), "Err(ParseIntError { kind: Zero })");
}

#[test]
fn conversions_check_the_sign() {
    assert!(u64::try_from(-1i8).is_err());
    assert!(i64::try_from(u64::MAX).is_err());
    assert_eq!(i8::try_from(-128i128), Ok(-128));
    assert_eq!(f64::from(true) + f64::from(2u32), 3.0);
}

#[test]
fn wrappers() {
    let mut counter = Wrapping(250u8);
    counter += 10;
    assert_eq!(counter * Wrapping(100) << 1, Wrapping(32));
    assert_eq!(Wrapping(i8::MIN) / Wrapping(-1), Wrapping(i8::MIN));
    assert_eq!([Wrapping(200u8); 2].iter().sum::<Wrapping<u8>>().0, 144);
    assert_eq!(-Saturating(i8::MIN) + Saturating(1), Saturating(127));
    assert_eq!(7u8 / NonZero::new(2u8).unwrap(), 3);
    assert_eq!(size_of::<Option<NonZero<u32>>>(), 4);
}

#[test]
#[should_panic(expected = "attempt to multiply with overflow")]
fn a_power_overflows() {
    let _ = 2i32.pow(31);
}

#[test]
#[should_panic(expected = "min > max. min = 3, max = 2")]
fn clamp_checks_its_bounds() {
    let _ = 1i32.clamp(3, 2);
}

#[test]
fn wide_quotients_multiply_back() {
    let mut state = 0x1234_5678_9abc_def1_u128;
    let mut random = |shift: u32| {
        state = state.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(1);
        // Runs of ones reach the rare corrections of long division.
        (if state >> 125 == 0 { u128::MAX - (state >> 70) } else { state }) >> shift
    };
    for round in 0..4096 {
        let (dividend, divisor) = (random(round / 128 * 3), random(round % 128).max(1));
        let (quotient, remainder) = (dividend / divisor, dividend % divisor);
        assert!(remainder < divisor && quotient * divisor + remainder == dividend, "{dividend} / {divisor}");
    }
}

#[test]
fn non_zero_numbers_widen() {
    let wide: NonZero<std::primitive::i64> = NonZeroU8::MAX.into();
    assert_eq!(wide.get(), 255);
}

#[test]
fn non_zero_roots_and_quotients_stay_non_zero() {
    assert_eq!((NonZeroU8::MAX.isqrt().get(), NonZeroU8::MIN.div_ceil(NonZeroU8::MAX).get()), (15, 1));
}
