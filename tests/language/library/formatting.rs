//! Format options, the `Debug` builders, and the messages of the macros.

use std::fmt::{self, Write};
use std::time::Duration;

#[test]
fn integers_take_every_option() {
    assert_eq!(
        format!("{:+05}|{:<4}|{:é^5}|{:#06x}|{:#b}|{:o}", 7, -1, 12, 255, -2i8, 8),
        "+0007|-1  |é12éé|0x00ff|0b11111110|10"
    );
    assert_eq!(format!("{:02x?} {:#X?}", [1, 255], 171), "[01, ff] 0xAB");
    assert_eq!(
        format!("{} {}", i64::MIN, i128::MIN),
        "-9223372036854775808 -170141183460469231731687303715884105728"
    );
    assert_eq!(format!("{:e} {:.1e} {:.2E} {:e}", 1200, 1350, -5, 0), "1.2e3 1.4e3 -5.00E0 0e0");
}

#[test]
fn text_is_measured_in_characters() {
    let (width, precision) = (4, 2);
    assert_eq!(format!("{:>width$.precision$}|{:3}|{:.*}", "żółw", 'é', 1, true), "  żó|é  |t");
    assert_eq!(format!("{:?} {:?}", "a\"'\n\0\u{7f}é\u{301}", '\''), r#""a\"'\n\0\u{7f}é\u{301}" '\''"#);
}

#[derive(Debug)]
#[allow(dead_code)]
enum Shape {
    Dot,
    Line(u8, (u8,)),
    Group { members: Vec<Shape> },
}

#[test]
fn pretty_debug_nests() {
    let shape = Shape::Group { members: vec![Shape::Dot, Shape::Line(1, (2,))] };
    assert_eq!(format!("{shape:?}"), "Group { members: [Dot, Line(1, (2,))] }");
    let expected = "Group {\n    members: [\n        Dot,\n        Line(\n            1,\n            (\n                2,\n            ),\n        ),\n    ],\n}";
    assert_eq!(format!("{shape:#?}"), expected);
}

#[test]
fn builders_mark_what_they_leave_out() {
    let some = fmt::from_fn(|f| f.debug_struct("S").field("a", &1).finish_non_exhaustive());
    let none = fmt::from_fn(|f| f.debug_struct("S").finish_non_exhaustive());
    let map = fmt::from_fn(|f| f.debug_map().entry(&1, &[2]).finish_non_exhaustive());
    assert_eq!(format!("{some:?} {none:#?} {map:?}"), "S { a: 1, .. } S { .. } {1: [2], ..}");
    assert_eq!(
        format!("{some:#?}{map:#?}"),
        "S {\n    a: 1,\n    ..\n}{\n    1: [\n        2,\n    ],\n    ..\n}"
    );
}

#[test]
fn a_writer_stops_at_its_first_error() {
    struct Short(String);
    impl Write for Short {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            if self.0.len() + text.len() > 3 { Err(fmt::Error) } else { self.0.write_str(text) }
        }
    }
    let (mut short, number) = (Short(String::new()), 12);
    assert_eq!(writeln!(short, "{number}{number}!"), Err(fmt::Error));
    assert_eq!(short.0, "12");
}

#[test]
fn durations_choose_their_unit() {
    let (short, long) = (Duration::from_micros(1250), Duration::from_secs_f64(2.5));
    assert_eq!(
        format!("{short:?} {short:.1?} {long:.0?} {long:>7.3?} {:?}", Duration::ZERO),
        "1.25ms 1.2ms 2s  2.500s 0ns"
    );
    assert_eq!(format!("{:.1?} {:.2?}", Duration::from_millis(1999), short / 1250), "2.0s 1.00µs");
    assert_eq!(long * 3 - short, Duration::new(7, 498_750_000));
}

#[test]
#[should_panic(expected = "assertion `left == right` failed: at 3\n  left: \"a\"\n right: \"b\"")]
fn a_failed_comparison_shows_both_sides() {
    assert_eq!("a", "b", "at {}", 3);
}

#[test]
#[should_panic(expected = "not yet implemented: step 2")]
fn todo_takes_a_format() {
    todo!("step {}", 2);
}

#[test]
fn fails_by_returning_an_error() -> Result<(), fmt::Error> {
    Err(fmt::Error)
}

#[test]
#[allow(deprecated)]
fn the_old_try_macro_converts_its_error() {
    let parse = |text: &str| -> Result<u8, Box<dyn std::error::Error>> { Ok(r#try!(text.parse::<u8>()) + 1) };
    assert_eq!(parse("1").ok(), Some(2));
    assert_eq!(parse("").unwrap_err().to_string(), "cannot parse integer from empty string");
}

#[test]
fn every_group_of_four_digits_is_written() {
    for number in (0..=10_000u64).flat_map(|low| [low, low * 10_000, 100_000_000 + low]) {
        let text = number.to_string();
        assert_eq!((text.parse(), text.len() as u32), (Ok(number), number.max(1).ilog10() + 1));
    }
}

#[test]
fn a_keyword_can_name_an_argument() {
    let same = 1;
    assert_eq!(format!("{} {type} {self:>match$}", same == 1, type = 2, self = 3, match = 2), "true 2  3");
}

#[test]
fn a_value_that_is_dropped_by_hand_shows_both_wrappers() {
    assert_eq!(format!("{:?}", std::mem::ManuallyDrop::new(5)), "ManuallyDrop { value: MaybeDangling(5) }");
}
