//! Items that come close to breaking a rule, and do not.

use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::rc::Rc;

trait Describe {
    fn describe(&self) -> String;
}

struct Silent;

impl<T: Display> Describe for T {
    fn describe(&self) -> String {
        self.to_string()
    }
}

impl Describe for Silent {
    fn describe(&self) -> String {
        String::new()
    }
}

impl From<Silent> for Vec<u8> {
    fn from(_: Silent) -> Self {
        Vec::new()
    }
}

impl std::ops::Not for &Silent {
    type Output = bool;
    fn not(self) -> bool {
        true
    }
}

struct Unit<T>(PhantomData<T>);
impl Unit<u8> {
    fn bits() -> u8 {
        8
    }
}
impl Unit<u16> {
    fn bits() -> u8 {
        16
    }
}

struct Items<'a, I: Iterator<Item = &'a T>, T: 'a>(I);
struct Call<F>(F);

impl<F: Fn() -> R, R> Call<F> {
    fn run(self: &Rc<Self>) -> R {
        (self.0)()
    }
}

struct Tree {
    children: Vec<Tree>,
    parent: Option<Box<Tree>>,
    marker: PhantomData<Tree>,
}
struct Tail<T: ?Sized>(u8, T);

trait Source {
    type Item: Debug;
    type View<'a>
    where
        Self: 'a;
    fn first<'a>(&'a self) -> Option<Self::Item>;
    fn all(&self) -> impl Iterator<Item = Self::Item>;
    fn with<T: Copy + Debug>(&self, value: T) -> T;
    fn consume(self)
    where
        Self: Sized;
}

impl Source for str {
    type Item = char;
    type View<'b> = &'b str;
    fn first(&self) -> Option<char> {
        self.chars().next()
    }
    fn all(&self) -> impl Iterator<Item = char> {
        self.chars()
    }
    fn with<U: Clone>(&self, value: U) -> U {
        value
    }
}

#[derive(Clone, Copy)]
struct Pair<'a, T>(T, &'a String);

struct Logs<A, B: Debug>(A, B);
impl<Y: Debug, X> Drop for Logs<X, Y> {
    fn drop(&mut self) {}
}

#[repr(i8)]
enum Signed {
    Low = -1,
    Zero,
    High = 127,
}

#[test]
fn each_impl_is_chosen() -> Result<(), String> {
    assert_eq!((1.describe(), Silent.describe()), ("1".to_string(), String::new()));
    assert_eq!((Unit::<u8>::bits(), Unit::<u16>::bits()), (8, 16));
    assert_eq!(Rc::new(Call(|| 3)).run(), 3);
    assert_eq!(("ab".all().last(), Signed::Zero as i8), (Some('b'), 0));
    Ok(())
}

trait Holds<T> {}
trait HoldsPair: Holds<[u8; 1 + 1]> {}
impl Holds<[u8; 4 / 2]> for u8 {}
impl HoldsPair for u8 {}

#[test]
fn a_tuple_of_any_length_is_copied_and_cloned() {
    let long = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13);
    let (copy, owning) = (long, (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, String::from("a")));
    assert_eq!((long.12, copy.12, owning.clone().12, owning.12), (13, 13, "a".into(), "a".into()));
}

#[test]
#[allow(unreachable_code)]
fn a_constant_may_call_anything_where_it_never_arrives() {
    const fn one() -> usize {
        if false {
            loop {}
            String::from("never").leak().len()
        } else {
            1
        }
    }
    assert_eq!([0; one()].len(), 1);
}

#[test]
fn a_raw_borrow_makes_an_index_mutable() {
    let mut numbers = vec![1, 2];
    let last = &raw mut numbers[1..];
    unsafe { (*last)[0] = 3 };
    assert_eq!(numbers, [1, 3]);
}
