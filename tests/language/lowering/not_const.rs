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

const fn refuse(reason: &str) {
    assert!(reason.is_empty(), "{}", reason);
    panic!("{}", reason);
}

const EMPTY: Vec<u8> = vec![];
const BYTES: Vec<u8> = String::new().into_bytes();
const DISTANCE: f64 = (-2.0_f64).abs();
const LATER: fn() -> Vec<u8> = || vec![1, 2];
static SORTED: Mutex<BTreeMap<u8, u8>> = Mutex::new(BTreeMap::new());
