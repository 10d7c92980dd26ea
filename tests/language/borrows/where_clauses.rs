//! A where-clause, a `dyn`'s written type and `Self` each fix the lifetimes of a call.

use std::fmt::Display;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

trait Parser<'a> {
    fn parse(&self, text: &'a str) -> usize;

    fn parse_own(&self) -> usize {
        let text = String::new();
        self.parse(&text) //~ E0597
    }
}

trait Strict<'a>: Parser<'a> {}

fn through_supertrait<'a, P: Strict<'a>>(parser: P) -> usize {
    let text = String::new();
    parser.parse(&text) //~ E0597
}

fn from_argument<'a>(parser: impl Parser<'a>, text: &str) -> usize {
    parser.parse(text) //~ E0621
}

fn in_closure<'a, P: Parser<'a>>(parser: P) -> impl FnOnce(u8) -> usize {
    move |number| {
        let text = number.to_string();
        parser.parse(&text) //~ E0597
    }
}

fn through_object<'a>(parser: &dyn Parser<'a>) -> usize {
    let text = String::new();
    parser.parse(&text) //~ E0597
}

fn through_blanket_impl<'a, T: From<&'a str>>() -> T {
    let text = String::new();
    text.as_str().into() //~ E0597
}

fn add_local<'a, T: 'a + AddAssign<&'a T>>(total: &mut T, more: T) {
    *total += &more; //~ E0597
}

fn sum_owned<'a, T: 'a + Sum<&'a T>>(items: Vec<T>) -> T {
    items.iter().sum() //~ E0597
}

fn show(value: impl Display) {}

fn show_local<'a, T: 'a>(value: T)
where
    &'a T: Display,
{
    show(&value); //~ E0597
}

fn for_any_lifetime(bounded: impl for<'a> Parser<'a>, object: &dyn for<'a> Parser<'a>) -> usize {
    let first = object.parse(&String::new());
    first + bounded.parse(&String::new()) + object.parse(&String::new())
}

fn long_enough<'a, 'b: 'a>(parser: impl Parser<'a>, words: &[&'b str]) -> usize {
    parser.parse("text") + words.iter().map(|word| parser.parse(word)).sum::<usize>()
}

fn double<T>(value: T) -> T
where
    for<'a> &'a T: Add<Output = T>,
{
    &value + &value
}

fn only_needs_a_size<'a, T: 'a>(value: T)
where
    &'a T: Clone,
{
    std::hint::black_box(&value);
}

fn true_for_every_caller(text: &str) -> String
where
    String: From<&'static str>,
{
    String::from(text)
}

enum Token<'a> {
    Word(&'a str),
    Quoted { text: &'a str },
    End,
}

impl<'a> Token<'a> {
    fn new(text: &'a str) -> Self {
        Self::Word(text)
    }

    fn length(text: &str) -> usize {
        text.len()
    }

    fn other_end<'b>() -> Token<'b> {
        Self::End //~ error
    }

    fn local_constructor() {
        let text = String::new();
        let token = Self::Quoted { text: &text }; //~ E0597
    }

    fn local_call() {
        let text = String::new();
        Self::new(&text); //~ E0597
    }

    fn by_name() -> usize {
        let text = String::new();
        let mut token = Self::End;
        token = Token::new(&text);
        Self::length(&text)
    }

    fn all(text: &'a str) -> Vec<Self> {
        text.split(' ').map(|word| Self::new(word)).collect()
    }
}

impl<'a> AddAssign<&str> for Token<'a> {
    fn add_assign(&mut self, text: &str) {
        *self = Token::Word(text); //~ error
    }
}

fn named_into_elided<'a>(word: &'a str, words: &mut Vec<&str>) {
    words.push(word) //~ E0621
}
