use std::cell::RefCell;

/// The prelude of this edition has no trait of this name.
pub trait TryInto<T> {
    fn try_into(self) -> T;
}

impl TryInto<bool> for u8 {
    fn try_into(self) -> bool {
        self > 0
    }
}

#[test]
fn the_prelude_is_smaller() {
    assert!(3u8.try_into());
}

#[test]
fn a_closure_captures_whole_variables() {
    struct Noted<'a>(&'a RefCell<Vec<u8>>, u8);
    impl Drop for Noted<'_> {
        fn drop(&mut self) {
            self.0.borrow_mut().push(self.1)
        }
    }
    let log = RefCell::new(Vec::new());
    let pair = (Noted(&log, 1), Noted(&log, 2));
    (move || drop(pair.0))();
    assert_eq!(*log.borrow(), [1, 2]);
}

#[test]
fn a_pattern_fragment_stops_at_a_bar() {
    macro_rules! count {
        ($($pattern:pat)|+) => { [$(stringify!($pattern)),+].len() };
    }
    assert_eq!(count!(1 | 2 | 3), 3);
}

#[test]
#[should_panic(expected = "{name}")]
fn a_lone_literal_is_no_format_string() {
    panic!("{name}");
}

#[test]
#[should_panic(expected = "built at run time")]
fn any_value_is_a_message() {
    panic!(format!("built at {} time", "run"));
}

#[test]
#[should_panic(expected = "{}")]
fn nor_is_the_message_of_an_assertion() {
    debug_assert!(false, "{}");
}
