//! Borrows that look suspect, and that rustc accepts.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::{Display, Write};

struct List { value: u8, next: Option<Box<List>> }
struct Parser<'a> { rest: &'a str }
struct Nested<'a, 'b> { parser: &'a mut Parser<'b> }

impl<'a> Parser<'a> {
    fn word(&mut self) -> &'a str {
        let (word, rest) = self.rest.split_once(' ').unwrap_or((self.rest, ""));
        self.rest = rest;
        word
    }
    fn peek(&self) -> &str { self.rest }
}

impl<'a> Iterator for Parser<'a> {
    type Item = &'a str;
    fn next(&mut self) -> Option<Self::Item> { Some(self.word()).filter(|word| !word.is_empty()) }
}

fn implied<'a, 'b>(nested: Nested<'a, 'b>) -> &'a str { nested.parser.rest }
fn declared<'a, 'b: 'a>(_: &'a u8, b: &'b u8) -> &'a u8 { b }
fn shorten<'a>(out: &'a mut Box<dyn Write>) -> &'a mut (dyn Write + 'a) { &mut **out }
fn apply<F: Fn(&str) -> &str>(f: F) -> usize { f(&String::from(" a")).len() + f(&String::from("b ")).len() }
fn boxed<T: Any + Display>(value: T) -> Box<dyn Display> { Box::new(value) }
fn is_byte(value: &dyn Any) -> bool { value.is::<u8>() }
fn owned(v: &[u8]) -> impl Iterator<Item = u8> + use<> { v.to_vec().into_iter() }
fn lines<'a>(text: &'a str, _: &str) -> impl Iterator<Item = &'a str> + 'a { text.lines() }

#[test]
fn borrows_end_at_their_last_use() {
    let mut v = vec![1];
    let first = &v[0];
    let copy = *first;
    v.push(copy);
    v.push(v.len());
    let mut r = &mut v;
    r.push(r.len());
    let mut other = vec![];
    r = &mut other;
    v.push(4);
    r.push(0);
    assert_eq!(v, [1, 1, 2, 3, 4]);
}

#[test]
fn walking_a_list() {
    let mut list = Some(Box::new(List { value: 1, next: None }));
    let mut cursor = &mut list;
    while let Some(node) = cursor { node.value += 1; cursor = &mut node.next }
    *cursor = Some(Box::new(List { value: 7, next: None }));
    let mut sum = 0;
    while let Some(node) = list { sum += node.value; list = node.next }
    assert_eq!(sum, 9);
}

#[test]
fn disjoint_parts() {
    let mut pair = (vec![1], [1, 2, 3]);
    let (v, [a, rest @ ..]) = &mut pair;
    v.push(*a + rest[0]);
    let mut grow = || pair.0.push(0);
    pair.1[0] = 5;
    grow();
    assert_eq!(pair, (vec![1, 3, 0], [5, 2, 3]));
}

#[test]
fn results_outlive_their_parser() {
    let (a, b);
    {
        let mut parser = Parser { rest: "x y z" };
        a = parser.word();
        b = parser.by_ref().take(1).collect::<Vec<_>>();
        assert_eq!(parser.peek(), "z");
        assert_eq!(implied(Nested { parser: &mut parser }), "z");
    }
    assert_eq!((a, b), ("x", vec!["y"]));
}

#[test]
fn each_call_has_its_own_lifetimes() {
    let (mut x, mut y) = (1, 2);
    let bump = |n: &mut u8| *n += 1;
    let object: Box<dyn Fn(&mut u8) -> &mut u8> = Box::new(|n| n);
    let pointer: fn(&mut u8) = bump;
    for _ in 0..2 { bump(&mut x); *object(&mut x) += 1; pointer(&mut y); y += x }
    assert_eq!((x, y, apply(str::trim)), (5, 12, 2));
}

#[test]
fn containers_may_outlive_what_they_borrow() {
    let (mut all, mut map, cell) = (Vec::new(), HashMap::new(), RefCell::new(None));
    let text = String::from("a");
    all.push(&text);
    map.insert(text.as_str(), Box::new(&text));
    *cell.borrow_mut() = Some(&text);
    assert_eq!(all.len() + map.len(), 2);
}

#[test]
fn a_moved_guard_holds_nothing() {
    let mut cell = RefCell::new(1);
    let guard = cell.borrow();
    if *guard == 1 { drop(guard); *cell.get_mut() = 2; assert_eq!(*cell.borrow(), 2) }
}

#[test]
fn signatures() {
    let mut v = vec![1];
    let items = owned(&v);
    v.clear();
    let first = lines("a\nb", &String::new()).next();
    let mut out: Box<dyn Write> = Box::new(String::new());
    shorten(&mut out).write_char('a').unwrap();
    let local = 3;
    let shown: Box<dyn Display> = Box::new(&local);
    assert_eq!((items.count(), first, *declared(&1, &2)), (1, Some("a"), 2));
    assert_eq!(format!("{}{shown}", boxed(1)), "13");
}

#[test]
fn set_once_on_each_path() {
    let mut total = 0;
    for i in 0..3 {
        let step;
        match i { n if n > 1 => step = n, _ => step = 1 }
        total += step;
    }
    let mut text = String::from("a");
    for _ in 0..2 { let moved = text; text = moved + "b" }
    assert_eq!((total, text.as_str()), (4, "abb"));
}

#[test]
fn closures_return_what_outlives_their_argument() {
    let mut words = vec!["bb", "a"];
    let mut seen = vec![];
    words.sort_by_key(|word| *word);
    words.retain(|word| { seen.push(*word); true });
    let inner = |pair: &(&'static str, u8)| pair.0;
    assert_eq!((words.iter().max_by_key(|word| **word), seen, inner(&("c", 0))), (Some(&"bb"), vec!["a", "bb"], "c"));
}
