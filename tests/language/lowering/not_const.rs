//! Calls that a constant may not make, and the look-alikes that it may.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

const LIST: Vec<u8> = vec![1, 2]; //~ E0015
const ROOMY: String = String::with_capacity(8); //~ E0015
const BOXED: Box<u8> = Box::new(1); //~ E0015
const ROOT: f64 = 2.0_f64.sqrt(); //~ E0015
static HASHED: Mutex<HashMap<u8, u8>> = Mutex::new(HashMap::new()); //~ E0015

const fn shout(text: &str) -> String {
    text.to_uppercase() //~ E0015
}

const TRIMMED: &str = "a ".trim_end_matches(' '); //~ E0015

const fn say() {
    println!("hello"); //~ E0015
}

const DIGITS: f64 = 2.0_f64.log10(); //~ E0015
const LARGER: u8 = Some(1_u8).unwrap_or(2); //~ error

const fn walk(bytes: &[u8]) -> std::slice::Iter<'_, u8> {
    bytes.iter() //~ error
}

const fn count(apples: u8) {
    panic!("{apples} apples"); //~ E0015
}

const fn later() {
    todo!("some day"); //~ E0015
}

fn block() -> f64 {
    const { 1.0_f64.exp() } //~ E0015
}

const fn refuse(reason: &str) {
    assert!(reason.is_empty(), "{}", reason);
    panic!("{}", reason);
}

const EMPTY: Vec<u8> = vec![];
const BYTES: Vec<u8> = String::new().into_bytes();
const HALVES: (&str, &str) = "ab".split_at(1);
const REFERENCES: [&u8; 2] = [1, 2].each_ref();
const DISTANCE: f64 = (-2.0_f64).abs();
const LATER: fn() -> Vec<u8> = || vec![1, 2];
static SORTED: Mutex<BTreeMap<u8, u8>> = Mutex::new(BTreeMap::new());
