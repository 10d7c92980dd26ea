//! How a string compares with, is made from, and turns into other kinds of text.

use crate::borrow::{Borrow, BorrowMut, Cow};
use crate::cmp::Ordering;
use crate::convert::Infallible;
use crate::hash::{Hash, Hasher};
use crate::impls::convert_from;
use crate::ops::{Add, AddAssign};

macro_rules! equal_as_text {
    ($($left:ty, $right:ty;)*) => {$(
        impl PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool { crate::rt::str_eq(self, other) }
        }
    )*};
}

equal_as_text! {
    String, String;
    String, str;
    str, String;
    String, &str;
    &str, String;
    Cow<'_, str>, str;
    str, Cow<'_, str>;
    Cow<'_, str>, &str;
    &str, Cow<'_, str>;
    Cow<'_, str>, String;
    String, Cow<'_, str>;
}

impl Eq for String {}

impl PartialOrd for String {
    fn partial_cmp(&self, other: &String) -> Option<Ordering> { Some(<str as Ord>::cmp(self, other)) }
}

impl Ord for String {
    fn cmp(&self, other: &String) -> Ordering { <str as Ord>::cmp(self, other) }
}

impl Hash for String {
    fn hash<H: Hasher>(&self, state: &mut H) { <str as Hash>::hash(self, state) }
}

impl AsRef<str> for String {
    fn as_ref(&self) -> &str { self }
}

impl AsMut<str> for String {
    fn as_mut(&mut self) -> &mut str { self }
}

impl AsRef<[u8]> for String {
    fn as_ref(&self) -> &[u8] { self.as_bytes() }
}

impl Borrow<str> for String {
    fn borrow(&self) -> &str { self }
}

impl BorrowMut<str> for String {
    fn borrow_mut(&mut self) -> &mut str { self }
}

impl crate::str::FromStr for String {
    type Err = Infallible;
    fn from_str(text: &str) -> Result<String, Infallible> { Ok(text.to_string()) }
}

convert_from! {
    [] &str => String, |text| text.to_string();
    [] &mut str => String, |text| str::to_string(text);
    [] &String => String, |text| text.to_string();
    [] Box<str> => String, |text| text.into_string();
    [] Cow<'_, str> => String, |text| text.into_owned();
    [] char => String, |character| str::to_string(character.encode_utf8(&mut [0u8; 4]));

    [] &str => Box<str>, |text| text.to_string().into_boxed_str();
    [] &mut str => Box<str>, |text| str::to_string(text).into_boxed_str();
    [] String => Box<str>, |text| text.into_boxed_str();
    [] Cow<'_, str> => Box<str>, |text| text.into_owned().into_boxed_str();
    [] Box<str> => Box<[u8]>, |text| text.into_boxed_bytes();

    ['a] &'a str => Cow<'a, str>, |text| Cow::Borrowed(text);
    ['a] &'a String => Cow<'a, str>, |text| Cow::Borrowed(text.as_str());
    ['a] String => Cow<'a, str>, |text| Cow::Owned(text);
}

macro_rules! collect_text {
    ($($item:ty: |$piece:ident| $push:ident($argument:expr);)*) => {$(
        impl<'a> Extend<$item> for String {
            fn extend<I: IntoIterator<Item = $item>>(&mut self, iter: I) {
                for $piece in iter {
                    self.$push($argument);
                }
            }
        }
        impl<'a> FromIterator<$item> for String {
            fn from_iter<I: IntoIterator<Item = $item>>(iter: I) -> String {
                let mut text = String::new();
                <String as Extend<$item>>::extend(&mut text, iter);
                text
            }
        }
        impl<'a> FromIterator<$item> for Box<str> {
            fn from_iter<I: IntoIterator<Item = $item>>(iter: I) -> Self {
                <String as FromIterator<$item>>::from_iter(iter).into_boxed_str()
            }
        }
    )*};
}

collect_text! {
    char: |character| push(character);
    &'a char: |character| push(*character);
    &'a str: |text| push_str(text);
    String: |text| push_str(&text);
    Box<str>: |text| push_str(&text);
    Cow<'a, str>: |text| push_str(&text);
}

macro_rules! collect_cow {
    ($($item:ty),*) => {$(
        impl<'a> FromIterator<$item> for Cow<'_, str> {
            fn from_iter<I: IntoIterator<Item = $item>>(iter: I) -> Self {
                Cow::Owned(<String as FromIterator<$item>>::from_iter(iter))
            }
        }
    )*};
}

collect_cow!(char, &'a str, String);

macro_rules! add_to_cow {
    ($($right:ty),*) => {$(
        impl<'a> AddAssign<$right> for Cow<'a, str> {
            fn add_assign(&mut self, text: $right) {
                if self.is_empty() {
                    *self = <Self as From<$right>>::from(text);
                } else if !text.is_empty() {
                    self.to_mut().push_str(&text);
                }
            }
        }
        impl<'a> Add<$right> for Cow<'a, str> {
            type Output = Self;
            fn add(mut self, text: $right) -> Self {
                self += text;
                self
            }
        }
    )*};
}

add_to_cow!(&'a str, Cow<'a, str>);
