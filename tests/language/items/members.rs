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
    fn area(&self) -> f64 { //~ E0050
        0.0
    }
    fn unit(&self) -> Self { //~ E0185
        Counts
    }
    fn scaled(&self, _by: u8) {} //~ E0049
    fn show<D: fmt::Debug>(&self, _label: D) {} //~ E0643
    fn pick<'a: 'a>(&self, _from: &'a str) {} //~ E0195
}

struct Types;
impl Shape for Types {
    const SIDES: u8 = 4;
    type Unit = u8;
    fn area(&mut self, _scale: f64) -> f64 { //~ E0053
        0.0
    }
    fn unit() -> Option<Self> { //~ E0053
        None
    }
    fn scaled<T: Copy>(&self, _by: T) {} //~ E0276
}

impl fmt::Display for Types {
    fn fmt(f: &mut fmt::Formatter) -> fmt::Result { //~ E0186
        Ok(())
    }
}

trait Numbers {
    fn all(&self) -> impl Iterator<Item = u8>;
}

impl Numbers for Types {
    fn all(&self) -> Vec<u8> { //~ E0277
        Vec::new()
    }
}
