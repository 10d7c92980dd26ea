//! Uses of values that are gone or were never there, and moves that would leave a hole.

struct Pair { left: String, right: String }
struct Guard(String);
impl Drop for Guard { fn drop(&mut self) {} }
static NAME: String = String::new();

fn twice(s: String) { drop(s); drop(s) } //~ E0382
fn borrowed(s: String) { let _t = s; s.len(); } //~ E0382
fn looped(s: String) { loop { drop(s) } } //~ E0382
fn branch(s: String, c: bool) { if c { drop(s) } println!("{s}") } //~ E0382
fn partial(p: Pair) { drop(p.left); drop(p) } //~ E0382
fn into_moved(mut p: Pair) { drop(p); p.left = String::new() } //~ E0382
fn by_pattern(o: Option<String>) { if let Some(_s) = o {} drop(o) } //~ E0382
fn by_loop(v: Vec<u8>) { for _ in v {} v.len(); } //~ E0382
fn by_closure(s: String) { let _c = move || s.len(); s.len(); } //~ E0382
fn called_twice(s: String) { let c = || drop(s); c(); c() } //~ E0382
fn out_of_box(b: Box<String>) { drop(*b); drop(b) } //~ E0382
fn element(a: [String; 3]) { let [_first, ..] = a; let [_rest @ .., _] = a; } //~ E0382
fn in_unreachable_arm(s: String) { match 0 { _ => {} 1 => drop((s, s)) } } //~ E0382
fn both_branches(s: String, c: bool) {
    drop(s);
    if c { s.len(); }
    else { s.len(); } //~ E0382
}
fn unique_reference(r: &mut u8) { let _s = r; *r = 1 } //~ E0382

fn unset() { let x: u8; let _y = x; } //~ E0381
fn maybe_set(c: bool) { let x; while c { x = 1; break } let _y = x + 1; } //~ E0381
fn part_of_unset() { let p: (u8, u8); p.0 = 1 } //~ E0381

fn behind_shared(p: &Pair) -> String { p.left } //~ E0507
fn behind_unique(p: &mut Pair) -> String { p.left } //~ E0507
fn indexed(v: Vec<String>) -> String { v[0] } //~ E0507
fn receiver(o: &Option<String>) -> String { o.unwrap() } //~ E0507
fn from_static() -> String { NAME } //~ E0507
fn in_guard(o: Option<String>) { match o { Some(s) if { drop(s); true } => {} _ => {} } } //~ E0507
fn captured(s: String) { (0..2).for_each(|_| drop(s)) } //~ E0507
fn matched(o: &Option<String>) {
    match *o { //~ E0507
        Some(_s) => {}
        None => {}
    }
}
fn from_array(a: [String; 2], i: usize) -> String { a[i] } //~ E0508
fn from_slice(a: &[String]) -> String { a[0] } //~ E0508
fn from_guard(g: Guard) -> String { g.0 } //~ E0509
