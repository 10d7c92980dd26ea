//! Code in the body of a macro is located at the outermost call, and an argument where it was written.

use std::panic::Location;

#[track_caller]
fn line() -> u32 {
    Location::caller().line()
}

macro_rules! inner {
    () => {
        line()
    };
}

macro_rules! outer {
    ($argument:expr) => {
        [inner!(), Location::caller().line(), $argument]
    };
}

#[test]
#[rustfmt::skip]
fn a_call_in_a_macro_is_located_outside_it() {
    let first = line!();
    let lines = outer!(
        line()
    );
    assert_eq!(lines, [first + 1, first + 1, first + 2]);
}
