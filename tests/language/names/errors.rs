// Names that are missing, private, repeated or of the wrong kind.

mod shop {
    fn hidden() {}
    pub struct Sealed(u8);
    pub enum Size {
        Small,
        Custom(u8),
    }
    pub fn open() {}
}
mod rival {
    pub fn open() {}
}

use rival::open;
use shop::Sealed;
use shop::Size;
use shop::open; //~ E0252
struct Sealed {} //~ E0255

struct Twice;
struct Twice; //~ E0428
enum Repeats {
    A,
    A, //~ E0428
}
struct Fields {
    a: u8,
    a: u8, //~ E0124
}
fn generics<T, T>() {} //~ E0403
fn lifetimes<'a, 'a>() {} //~ E0403
fn parameters(a: u8, a: u8) {} //~ E0415
fn undeclared(text: &'a str) {} //~ E0261
fn reserved<'static>() {} //~ E0262
fn unknown_type(value: Strng) {} //~ E0425
fn unknown_trait<T: Displya>() {} //~ E0405
fn not_a_trait<T: Size>() {} //~ E0404
fn not_a_type(value: shop) {} //~ E0573
struct Forward<A = B, B = u8>(A, B); //~ E0128

struct Holder<'a>(&'a u8);
impl<'a> Holder<'a> {
    fn shadows<'a>() {} //~ E0496
    fn no_receiver() -> u8 {
        self.0 //~ E0424
    }
}

fn outer<T>(value: T, length: usize) {
    fn uses_type(inner: T) {} //~ E0401
    fn uses_local() -> usize {
        length //~ E0434
    }
    let list = [0; length]; //~ E0435
    let this: Self; //~ E0411
}

fn values() {
    shop::hidden(); //~ E0603
    shop::Sealed(1); //~ E0603
    shop::closed(); //~ E0425
    HashMap::new(); //~ E0433
    super::values(); //~ E0433
    Unknown { a: 1 }; //~ E0422
    let size = Size; //~ E0423
    println("text"); //~ E0423
    <u8 as Clone>::copy(&1); //~ E0576
}

static TOTAL: u8 = 0;

fn patterns(size: Size, pair: (u8, u8)) {
    let (a, a) = pair; //~ E0416
    let TOTAL = 1; //~ E0530
    match pair {
        (a, 0) | (0, _) => {} //~ E0408
        _ => {}
    }
    match size {
        Size::Custom => {} //~ E0532
        _ => {}
    }
    match size {
        Tiny(_) => {} //~ E0531
        _ => {}
    }
}

fn labels() {
    loop {
        break 'missing; //~ E0426
    }
    'outer: loop {
        || {
            break 'outer; //~ E0767
        };
    }
}
