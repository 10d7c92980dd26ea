//! Signatures must meet the bounds of the types and traits that they use.

use std::cell::Cell;

struct Sorted<T: Ord>(Vec<T>);

fn unbounded<T>(_: &Sorted<T>) {} //~ E0277
struct Floats(Option<Sorted<f64>>); //~ E0277
fn by_value(_text: str) {} //~ E0277
fn copies(_: &dyn Clone) {} //~ E0038

static COUNT: Cell<u8> = Cell::new(0); //~ E0277

#[derive(Debug)]
struct Quiet;
impl std::error::Error for Quiet {} //~ E0277

struct NotPartial;
impl Eq for NotPartial {} //~ E0277

impl Quiet {
    fn method(self: u8) {} //~ E0307
}

#[test]
fn returns_a_number() -> u8 { //~ E0277
    0
}

struct Callbacks(Vec<dyn Fn(&str)>); //~ E0277
