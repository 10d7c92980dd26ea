//! Structs and enums that cannot exist as written.

use std::cell::RefCell;
use std::fmt::Debug;

struct List { //~ E0072
    next: Option<RefCell<List>>,
}

struct Unused<T>(u8); //~ E0392
struct UnusedLifetime<'a>(u8); //~ E0392
type Ignores<T> = u8; //~ E0091

struct Plain;
impl<T> Plain {} //~ E0207

enum Same { //~ E0081
    One = 1,
    Zero = 0,
    Again,
}

#[repr(u8)]
enum Past {
    Last = 255,
    Next, //~ E0370
}

struct Open {
    text: str, //~ E0277
    len: usize,
}
struct Forever<T>(&'static T); //~ E0310

#[derive(Clone, Copy)]
struct Owner(String); //~ E0204

#[derive(Clone, Copy)]
struct Guard; //~ E0184
impl Drop for Guard {
    fn drop(&mut self) {}
}

struct Special<T>(T);
impl Drop for Special<u8> { //~ E0366
    fn drop(&mut self) {}
}

struct Stricter<T>(T);
impl<T: Debug> Drop for Stricter<T> { //~ E0367
    fn drop(&mut self) {}
}

#[derive(PartialEq, Eq)]
struct Measure {
    count: u8,
    length: f64, //~ E0277
}
