//! An impl's items must match the trait's.

use std::fmt;

trait Shape {
    const SIDES: u8;
    type Unit: Copy;
    fn area(&self, scale: f64) -> f64;
    fn unit() -> Self;
    fn scaled<T>(&self, _by: T) {}
    fn show(&self, _label: impl fmt::Debug) {}
    fn pick<'a>(&self, _from: &'a str) {}
}

struct Empty;
impl Shape for Empty {} //~ E0046

struct Counts;
impl Shape for Counts {
    const SIDES: u32 = 4; //~ E0326
    type Unit = String; //~ E0277
    fn area(&self) -> f64 {
        0.0
    } //~ E0050
    fn unit(&self) -> Self {
        Counts
    } //~ E0185
    fn scaled(&self, _by: u8) {} //~ E0049
    fn show<D: fmt::Debug>(&self, _label: D) {} //~ E0643
    fn pick<'a: 'a>(&self, _from: &'a str) {} //~ E0195
}

struct Types;
impl Shape for Types {
    const SIDES: u8 = 4;
    type Unit = u8;
    fn area(&mut self, _scale: f64) -> f64 {
        0.0
    } //~ E0053
    fn unit() -> Option<Self> {
        None
    } //~ E0053
    fn scaled<T: Copy>(&self, _by: T) {} //~ E0276
}

impl fmt::Display for Types {
    fn fmt(f: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    } //~ E0186
}

trait Numbers {
    fn all(&self) -> impl Iterator<Item = u8>;
}

impl Numbers for Types {
    fn all(&self) -> Vec<u8> {
        Vec::new()
    } //~ E0277
}
