//! Impls may not overlap, nor belong to another crate.

use std::fmt::{self, Display};

trait Describe {}
impl<T: Display> Describe for T {}
impl Describe for u8 {} //~ E0119

trait Future {}
impl<T: Display> Future for T {}
impl Future for Vec<u8> {} //~ E0119

#[derive(Default)] //~ E0119
struct Twice;
impl Default for Twice {
    fn default() -> Self {
        Twice
    }
}

struct Wrapper<T>(T);
impl<T> From<Wrapper<T>> for Wrapper<T> { //~ E0119
    fn from(same: Self) -> Self {
        same
    }
}

impl Display for Vec<Twice> { //~ E0117
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

impl<T> AsRef<Twice> for T { //~ E0210
    fn as_ref(&self) -> &Twice {
        &Twice
    }
}

impl<T> Wrapper<T> {
    fn get(&self) {} //~ E0592
}

impl Wrapper<u8> {
    fn get(&self) {}
}

impl Vec<u8> {} //~ E0116
impl u8 {} //~ E0390
impl<T> T {} //~ E0118
