//! Places where a careless edit would change how the text is read.

mod precedence {
    fn mix(a: i32, b: i32, c: i32) -> i32 {
        a - b * c - a / b % c
    }
    #[test]
    fn check() {
        assert_eq!(mix(20, 3, 4), 6);
    }
}

mod bits {
    fn mix(a: u8, b: u8, c: u8) -> bool {
        a | b & c ^ a << 1 == 13 || a == b && b == c
    }
    #[test]
    fn check() {
        assert!(mix(5, 6, 3));
        assert!(!mix(1, 1, 0));
    }
}

mod casts {
    fn small(a: u8, b: u16) -> bool {
        b + a as u16 >= 9 && -(a as i16) as u16 >> 8 > b
    }
    fn shifted(a: u8, b: &u16) -> bool {
        b + a as u16 >> 1 == 6
    }
    #[test]
    fn check() {
        assert!(small(4, 8) && shifted(4, &8));
    }
}

#[rustfmt::skip]
mod no_spaces {
    fn tight(a: i32, b: &i32, c: bool) -> i32 {
        if a>-*b&&!!c||(a|&4)==0 { return-a+*b-/* three */3 }
        - -a
    }
    #[test]
    fn check() {
        assert_eq!([tight(1, &9, true), tight(1, &9, false)], [5, 1]);
    }
}

mod widened_before_a_dereference {
    #[rustfmt::skip]
    fn tight(a: i32, b: &i32) -> i32 { a-a-*b }
    #[test]
    fn check() {
        assert_eq!(tight(4, &2), -2);
    }
}

mod blocks_as_operands {
    fn signed(a: i32, b: bool) -> i32 {
        -if b { a } else { 2 } * 3
    }
    fn labelled(a: i32) -> i32 {
        -'block: { break 'block a } * 3
    }
    #[test]
    fn check() {
        assert_eq!(signed(4, true) + labelled(1), -15);
    }
}

mod arms_without_commas {
    fn describe(n: u8, log: &mut Vec<u8>) -> String {
        match n {
            0 => log.push(1),
            1 | 2 => {
                for i in 0..n {
                    log.push(i)
                }
            }
            _ => {}
        }
        match n {
            0 => format! {"{n}"},
            (1 | 2) => {
                if n > 1 {
                    "two".into()
                } else {
                    "one".into()
                }
            }
            _ => String::new(),
        }
    }
    #[test]
    fn check() {
        let mut log = Vec::new();
        assert_eq!(describe(0, &mut log) + &describe(2, &mut log), "0two");
        assert_eq!(log, [1, 0, 1]);
    }
}

mod literals {
    fn edges(a: i8) -> (bool, f32, u8, char) {
        (a == -128 || a == 127, 1. + 2f32 * 1e-1 + 3.4e38 * 0.0, 0xFF ^ b'a' ^ 0b1_0u8, 65 as char)
    }
    #[test]
    fn check() {
        assert_eq!(edges(-128), (true, 1.2, 156, 'A'));
    }
}

mod attributes {
    fn fill(log: &mut Vec<u8>) -> usize {
        #[allow(unused)]
        log.push(1);
        #[cfg(not(test))]
        log.push(2);
        #[cfg(test)]
        log.push(3);
        log.len()
    }
    #[test]
    fn check() {
        assert_eq!(fill(&mut Vec::new()), 2);
    }
}

mod hidden_prelude {
    use self::Level::{High as Some, Low as None};
    #[derive(PartialEq)]
    enum Level {
        Low,
        High,
    }
    fn first(items: &[u8]) -> Option<u8> {
        if None == Some {
            panic!()
        }
        items.first().copied()
    }
    #[test]
    fn check() {
        assert_eq!(first(&[7]).unwrap(), 7);
    }
}

mod format_strings {
    fn show(a: u8, width: usize) -> String {
        assert!(a > 0, "must be positive");
        format!("{:1$}|{a}|{2}", a + 1, width, concat!("x", 1))
    }
    #[test]
    fn check() {
        assert_eq!(show(1, 2), " 2|1|x1");
    }
}
