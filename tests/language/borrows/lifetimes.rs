//! Bodies that need more of their lifetimes than their signatures promise.

use std::fmt::Display;

struct Words<'a> { all: Vec<&'a str> }

impl<'a> Words<'a> {
    fn add(&mut self, word: &str) { self.all.push(word) } //~ E0621
    fn other(&self, word: &str) -> &str { word } //~ error
    fn first(&self) -> &'a &'a str { &self.all[0] } //~ error
}

fn keep(_: &'static str) {}
fn send<T: 'static>(_: T) {}

fn local<'a>() -> &'a u8 { let x = 1; &x } //~ E0515
fn argument(s: String) -> &'static str { s.trim() } //~ E0515
fn temporary(s: &str) -> Vec<&str> { s.to_lowercase().split(' ').collect() } //~ E0515
fn inside<'a>() -> Words<'a> { let s = String::new(); Words { all: vec![&s] } } //~ E0515
fn from_closure(v: &[u8]) { v.iter().map(|n| n.to_string().as_str()).count(); } //~ E0515
fn adder(n: u8) -> impl Fn(u8) -> u8 { |m| m + n } //~ E0373
fn boxed(n: u8) -> Box<dyn Fn() -> u8> { Box::new(|| n) } //~ E0373
fn sent(n: u8) { send(|| n) } //~ E0373
fn unnamed<'a>(a: &'a u8, b: &u8) -> &'a u8 { if a > b { a } else { b } } //~ E0621
fn crossed<'a, 'b>(_: &'a u8, b: &'b u8) -> &'a u8 { b } //~ error
fn forever(s: &str) -> &'static str { s } //~ error
fn pushed(v: &mut Vec<&u8>, x: &u8) { v.push(x) } //~ error
fn object(s: &str) -> Box<dyn Display> { Box::new(s) } //~ error
fn escapes(s: &str) { keep(s) } //~ E0521
fn parameter<T: Display>(t: T) -> Box<dyn Display> { Box::new(t) } //~ E0310
fn lent(mut v: Vec<u8>) { let mut c = || &mut v; c(); } //~ error
fn named<'a, T: Display>(t: T, _: &'a u8) -> Box<dyn Display + 'a> { Box::new(t) } //~ E0309
fn never_returns() { let x = String::new(); keep(&x); loop {} } //~ E0597
fn sort_key(v: &mut [(String, u8)]) { v.sort_by_key(|pair| &pair.0) } //~ error
fn best(v: &[u8]) { v.iter().enumerate().max_by_key(|(_, n)| n); } //~ error
fn trimmer() { let _trim = |s: &str| s.trim(); } //~ error
fn kept(v: &mut Vec<u8>) { let mut seen = vec![]; v.retain(|n| { seen.push(n); true }) } //~ E0521
fn collector() { let mut all = vec![]; let mut add = |s: &str| all.push(s); add("") } //~ E0521
