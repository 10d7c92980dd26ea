//! One written place that a macro copies, takes apart or reads in several ways.

mod many_types {
    macro_rules! bump {
        ($name:ident, $ty:ty, $step:expr) => {
            fn $name(a: $ty) -> $ty {
                a + $step
            }
        };
    }
    bump!(number, u8, 2 * 3);
    bump!(text, String, "!");
    #[test]
    fn check() {
        assert_eq!((number(1), text("a".into())), (7, "a!".into()));
    }
}

mod expanded_in_a_test {
    macro_rules! larger {
        ($a:expr, $b:expr) => {
            if $a > $b { $a - 200 } else { $b * 2 }
        };
    }
    fn wide(a: u32) -> u32 {
        larger!(a + 1, 5)
    }
    #[test]
    fn check() {
        assert_eq!((wide(300), larger!(255u8, 1)), (101, 55));
    }
}

mod operator_as_argument {
    macro_rules! apply {
        ($a:ident $op:tt $b:ident) => {
            2 * $a $op $b
        };
    }
    fn sum(a: i32, b: i32) -> i32 {
        apply!(a + b)
    }
    #[test]
    fn check() {
        assert_eq!(sum(5, 3), 13);
    }
}

mod matched_tokens {
    macro_rules! calculate {
        ($a:tt - $($rest:tt)+) => { 100 };
        ($($all:tt)+) => { $($all)+ };
    }
    macro_rules! named {
        (1) => {
            50
        };
        ($other:expr) => {
            $other
        };
    }
    fn sum(a: i32) -> i32 {
        calculate!(a + a) + named!(2)
    }
    #[test]
    fn check() {
        assert!(sum(50) > 99);
    }
}

mod single_tokens {
    macro_rules! twice {
        ($a:tt) => {
            $a + $a
        };
    }
    macro_rules! same {
        ($a:ident) => {
            $a
        };
    }
    macro_rules! constant {
        ($a:literal) => {
            $a
        };
    }
    fn total(a: i32) -> i32 {
        twice!((a - 1)) + constant!(-4)
    }
    fn forward(a: i32) -> i32 {
        same!(a)
    }
    #[test]
    fn check() {
        assert_eq!(total(forward(5)), 4);
    }
}

mod statements {
    macro_rules! declare {
        ($name:ident, $log:ident) => {
            let $name = 3;
            $log.push($name);
        };
    }
    macro_rules! push_all {
        ($log:ident: $($item:expr),*) => { $( $log.push($item); )* };
    }
    macro_rules! run {
        ($call:expr) => {
            $call;
        };
    }
    fn fill(log: &mut Vec<u8>) -> u8 {
        declare!(three, log);
        push_all!(log: 1, 2);
        run!(log.push(9));
        three
    }
    #[test]
    fn check() {
        let mut log = Vec::new();
        assert_eq!(fill(&mut log), 3);
        assert_eq!(log.len(), 4);
    }
}

mod quoted {
    macro_rules! name_of {
        ($($all:tt)*) => { stringify!($($all)*) };
    }
    macro_rules! shown {
        ($value:expr) => {
            (name_of!($value), $value)
        };
    }
    fn show(a: i32) -> (&'static str, i32) {
        shown!(a + a)
    }
    #[test]
    fn check() {
        assert_eq!(show(0), ("a + a", 0));
    }
}

mod also_a_type {
    macro_rules! filled {
        ($count:expr) => {
            ([7u8; $count].len(), $count)
        };
    }
    fn sizes() -> usize {
        filled!(2 + 1).0
    }
    #[test]
    fn check() {
        assert_eq!(sizes(), 3);
    }
}

mod library_macros {
    fn judge(a: Option<u8>, log: &mut String) -> bool {
        use std::fmt::Write;
        debug_assert!(a != Some(0) && log.is_empty());
        write!(log, "{}", vec![a; 1 + 1].len()).unwrap();
        println!("judged");
        matches!(a, Some(n) if n > 2)
    }
    #[test]
    fn check() {
        let mut log = String::new();
        assert!(judge(Some(3), &mut log));
        assert_eq!(log, "2");
    }
}
