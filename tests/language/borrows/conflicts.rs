//! Accesses that a live borrow forbids.

use std::cell::RefCell;
use std::collections::HashMap;

struct View<'a>(&'a u8);
struct Noisy<'a>(&'a u8);
impl Drop for Noisy<'_> { fn drop(&mut self) {} }
impl<'a> View<'a> { fn get(&self) -> &u8 { self.0 } }

fn evens(v: &[u8]) -> impl Iterator<Item = &u8> { v.iter().filter(|n| *n % 2 == 0) }
fn longest<'a>(a: &'a str, b: &'a str) -> &'a str { if a.len() > b.len() { a } else { b } }

fn two_unique(mut x: u8) { let a = &mut x; let _b = &mut x; *a = 1 } //~ E0499
fn each_turn(mut x: u8) { let mut all = vec![]; loop { all.push(&mut x) } } //~ E0499
fn two_closures(mut x: u8) { let mut a = || x = 1; let _b = || x = 2; a() } //~ E0499
fn first_then_push(mut v: Vec<u8>) -> u8 { let f = &v[0]; v.push(1); *f } //~ E0502
fn read_while_unique(mut s: String) { let r = &mut s; s.len(); r.clear() } //~ E0502
fn extend_with_itself(mut v: Vec<u8>) { v.extend(&v) } //~ E0502
fn own_length(mut v: Vec<u8>) { v[v.len() - 1] = 0 } //~ E0502
fn through_option(mut m: HashMap<u8, u8>) { if let Some(x) = m.get(&1) { m.clear(); drop(*x) } } //~ E0502
fn through_collect(mut s: String) { let w: Vec<&str> = s.split(' ').collect(); s.clear(); w.len(); } //~ E0502
fn through_map(mut v: Vec<String>) { let w: Vec<&str> = v.iter().map(|s| s.as_str()).collect(); v.clear(); w.len(); } //~ E0502
fn through_function(mut v: Vec<String>) { let w = v.iter().map(String::as_str).max(); v.clear(); w.is_some(); } //~ E0502
fn through_opaque(mut v: Vec<u8>) { let n = evens(&v).next(); v.clear(); n.is_some(); } //~ E0502
fn through_closure(mut v: Vec<u8>) { let c = || v.len(); v.push(1); c(); } //~ E0502
fn through_question(mut v: Vec<u8>) -> Option<u8> { let f = v.first()?; v.pop(); Some(*f) } //~ E0502
fn conditional_return(m: &mut Vec<u8>) -> &u8 { if let Some(x) = m.first() { return x } m.push(1); &m[0] } //~ E0502
fn copied(mut x: u8) { let r = &mut x; let _y = x + 1; *r = 1 } //~ E0503
fn moved(s: String) { let r = &s; drop(s); r.len(); } //~ E0505
fn moved_cell(c: RefCell<u8>) { let _b = c.borrow(); drop(c) } //~ E0505
fn assigned(mut x: u8) -> u8 { let r = &x; x = 1; *r } //~ E0506
fn replaced(mut s: String) { let r = &s[..]; s = String::new(); r.len(); } //~ E0506
fn through_struct(mut x: u8) -> u8 { let v = View(&x); let r = v.get(); x = 1; *r } //~ E0506
fn until_dropped(mut x: u8) { let _n = Noisy(&x); x = 1 } //~ E0506
fn in_guard(mut o: Option<u8>) { match o { None => {} Some(_) if { o = None; false } => {} _ => {} } } //~ E0510
fn unique_capture(r: &mut u8) { let s = &*r; let mut c = || *r = 1; c(); drop(*s) } //~ E0500

fn inner_block() { let r; { let x = 1; r = &x; } drop(*r) } //~ E0597
fn either(a: &str) { let r; { let b = String::new(); r = longest(a, &b); } r.len(); } //~ E0597
fn stored() { let mut v = vec![]; for i in 0..2 { v.push(&i) } } //~ E0597
fn stored_in_cell() { let c = RefCell::new(vec![]); { let x = 1; c.borrow_mut().push(&x); } c.borrow(); } //~ E0597
fn stored_by_closure() { let mut v = vec![]; { let x = [1]; x.iter().for_each(|n| v.push(n)); } v.len(); } //~ E0597
fn dropped_too_late() { let _n; let x = 1; _n = Noisy(&x) } //~ E0597
fn not_static() { let x = 1; let _r: &'static u8 = &x; } //~ E0597
fn temporary() { let s = String::new().as_str(); s.len(); } //~ E0716
fn not_promoted() { let _r: &'static usize = &"a".len(); } //~ E0716
fn coerced(c: RefCell<(&mut u8,)>) { let r: &u8 = c.borrow().0; drop(*r) } //~ E0716
fn unsized_store(mut x: u8) { let mut all = [&0]; all.fill(&x); x = 1; drop(*all[0]) } //~ E0506
