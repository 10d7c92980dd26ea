//! Floats as text, and float maths.

use std::f64::consts::{E, FRAC_PI_2, FRAC_PI_4, PI};

#[test]
fn the_shortest_digits_read_back() {
    assert_eq!(format!("{} {:?} {}", 1.0, 1.0, 0.1 + 0.2), "1 1.0 0.30000000000000004");
    assert_eq!(format!("{:?} {:?} {:?} {:?}", 1e16, 1e-5, 1e-4f32, -0.0), "1e16 1e-5 0.0001 -0.0");
    assert_eq!(
        format!("{:e} {:E} {:?}", 5e-324, f64::MAX, f32::MAX),
        "5e-324 1.7976931348623157E308 3.4028235e38"
    );
    assert_eq!(1e23.to_string(), "100000000000000000000000");
}

#[test]
fn a_precision_rounds_the_exact_value_with_ties_to_even() {
    assert_eq!(format!("{:.0} {:.0} {:.0} {:.1} {:.2}", 0.5, 1.5, 2.5, 0.35, 9.999), "0 2 2 0.3 10.00");
    assert_eq!(format!("{:.20} {:.1} {:.2}", 0.1, 0.06, 0.0001), "0.10000000000000000555 0.1 0.00");
    assert_eq!(
        format!("{:+08.2}|{:<8.1e}|{:^7}|{:05}", 1.0, 1250.0, f64::NAN, -f64::INFINITY),
        "+0001.00|1.2e3   |  NaN  |-0inf"
    );
}

#[test]
fn parsing_finds_the_nearest() {
    assert_eq!("9007199254740993".parse(), Ok(9007199254740992f64));
    assert_eq!("9007199254740993.0000000001".parse(), Ok(9007199254740994f64));
    assert_eq!("1.00000017881393432617187499".parse(), Ok(1.0000001f32));
    assert_eq!(
        ("2.5e-324".parse(), "1e999".parse(), "-.5".parse()),
        (Ok(5e-324), Ok(f64::INFINITY), Ok(-0.5))
    );
    for text in ["", ".", "1e", "1 ", "0x1", "--1"] {
        assert!(text.parse::<f64>().is_err(), "{text}");
    }
}

#[test]
fn exact_results_are_exact() {
    assert_eq!((1000f64.log10(), 8f64.log2(), E.ln(), 27f64.cbrt()), (3.0, 3.0, 1.0, 3.0));
    assert_eq!(
        (2f64.powf(10.0), 81f64.powf(0.25), (-2f64).powf(-3.0), 3f64.hypot(4.0)),
        (1024.0, 3.0, -0.125, 5.0)
    );
    assert_eq!((1f64.atan(), 1f64.asin(), (-1f64).acos(), 0f64.atan2(-1.0)), (FRAC_PI_4, FRAC_PI_2, PI, PI));
    assert_eq!(
        (0.1f64.mul_add(10.0, -1.0), 1e300 % 7.0, (-7.5f64).rem_euclid(2.0)),
        (5.551115123125783e-17, 1.0, 0.5)
    );
}

#[test]
fn inexact_results_are_the_nearest() {
    assert_eq!(
        (PI.sin(), 1e22f64.sin(), FRAC_PI_4.tan()),
        (1.2246467991473532e-16, -0.8522008497671888, 0.9999999999999999)
    );
    assert_eq!((1f64.exp(), 10f64.ln(), 1f32.cos()), (E, std::f64::consts::LN_10, 0.5403023));
}

#[test]
fn rounding_and_neighbours() {
    assert_eq!(
        [0.49999999999999994, 0.5, -2.5, 4503599627370497.0].map(f64::round),
        [0.0, 1.0, -3.0, 4503599627370497.0]
    );
    assert_eq!((0f64.next_up(), 1f32.next_down()), (5e-324, 0.99999994));
}

#[test]
fn a_written_nan_keeps_its_bits() {
    assert_eq!((f64::NAN.to_bits(), (-f32::NAN).to_bits()), (0x7ff8 << 48, 0xffc0_0000));
    assert!((-f64::NAN).total_cmp(&f64::NEG_INFINITY).is_lt());
    assert_eq!(f64::NAN.max(1.0), 1.0);
}

#[test]
fn identities_hold_at_every_step_of_the_tables() {
    for step in -400..=400 {
        let x = step as f64 / 64.0 + 0.003;
        let is_near = |value: f64, expected: f64| (value - expected).abs() <= 1e-15 * expected.abs().max(1.0);
        assert!(is_near(x.exp().ln(), x) && is_near(x.exp() * (-x).exp(), 1.0), "{x}");
        assert!(is_near(x.sin().hypot(x.cos()), 1.0) && is_near((2.0 * x).sin(), 2.0 * x.sin() * x.cos()), "{x}");
        assert!(is_near((x / 5.0).tan().atan(), x / 5.0), "{x}");
    }
}

#[test]
fn digits_are_right_on_both_sides_of_the_range_that_fits_a_word() {
    let edges = [0.125f64.next_down(), 0.125, 1f64.next_down(), 9e15f64.next_down(), 9e15];
    assert_eq!(
        format!("{edges:?}"),
        "[0.12499999999999999, 0.125, 0.9999999999999999, 8999999999999999.0, 9000000000000000.0]"
    );
    assert_eq!(format!("{:.54}", 0.7), "0.699999999999999955591079014993738383054733276367187500");
    let mut value = 0.01f64;
    while value < 1e17 {
        assert_eq!((value.to_string().parse(), (value as f32).to_string().parse()), (Ok(value), Ok(value as f32)));
        assert_eq!(format!("{value:.16e}").parse(), Ok(value));
        value *= 1.0371;
    }
}

#[test]
fn a_nan_keeps_its_payload() {
    for bits in [0x7ff8_0000_0000_0000, 0x7ff8_0000_0000_0001, 0xfff8_0000_0000_0001] {
        assert_eq!(f64::from_bits(bits).to_bits(), bits);
    }
}
