//! Changes to places that are not mutable.

use std::collections::HashMap;
use std::rc::Rc;

struct Counter { count: u8 }
static LIMIT: u8 = 1;

impl Counter {
    fn bump(&self) { self.count += 1 } //~ E0594
}

fn call(f: impl Fn()) { f() }

fn twice() { let x = 1; x = 2; } //~ E0384
fn argument(x: u8) { x += 1 } //~ E0384
fn looped() { let x; loop { x = 1 } } //~ E0384
fn loop_variable() { for i in 0..3 { i = 0 } } //~ E0384
fn field(c: Counter) { c.count = 1 } //~ E0594
fn element(a: [u8; 2]) { a[0] = 1 } //~ E0594
fn shared(r: &u8) { *r = 1 } //~ E0594
fn unique_behind_shared(r: &&mut u8) { **r = 1 } //~ E0594
fn counted(r: Rc<Counter>) { r.count = 1 } //~ E0594
fn map(mut m: HashMap<u8, u8>) { m[&1] = 1 } //~ E0594
fn global() { LIMIT = 2 } //~ E0594
fn iterated(v: Vec<u8>) { for x in &v { *x = 1 } } //~ E0594
fn in_fn_closure(mut x: u8) { call(|| x = 1) } //~ E0594
fn in_closure(x: u8) {
    let mut set = || {
        x = 1; //~ E0594
    };
    set();
}
fn pushed() { let v = Vec::new(); v.push(1) } //~ E0596
fn pushed_through(v: &Vec<u8>) { v.push(1) } //~ E0596
fn indexed(v: Vec<u8>) { v[0] = 1 } //~ E0596
fn boxed(b: Box<u8>) { let _r = &mut *b; } //~ E0596
fn closure_called(mut x: u8) { let f = || x += 1; f() } //~ E0596
fn reference_itself(r: &mut u8) { let _s = &mut r; } //~ E0596
