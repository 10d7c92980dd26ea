//! The traits that refine `Iterator`, and iteration through `&mut` and `Box`.

use crate::ops::Try;

pub trait IntoIterator {
    type Item;
    type IntoIter: Iterator<Item = Self::Item>;

    fn into_iter(self) -> Self::IntoIter;
}

impl<I: Iterator> IntoIterator for I {
    type Item = <I as Iterator>::Item;
    type IntoIter = I;

    fn into_iter(self) -> I {
        self
    }
}

pub trait DoubleEndedIterator: Iterator {
    fn next_back(&mut self) -> Option<Self::Item>;

    fn nth_back(&mut self, mut n: usize) -> Option<Self::Item> {
        while n > 0 {
            let Some(_) = self.next_back() else { return None };
            n -= 1;
        }
        self.next_back()
    }
    fn rfold<B, F: FnMut(B, Self::Item) -> B>(self, init: B, f: F) -> B where Self: Sized {
        self.rev().fold(init, f)
    }
    fn try_rfold<B, F, R>(&mut self, init: B, f: F) -> R
    where Self: Sized, F: FnMut(B, Self::Item) -> R, R: Try<Output = B> {
        Iterator::rev(self).try_fold(init, f)
    }
    fn rfind<P: FnMut(&Self::Item) -> bool>(&mut self, predicate: P) -> Option<Self::Item> where Self: Sized {
        Iterator::rev(self).find(predicate)
    }
}

pub trait ExactSizeIterator: Iterator {
    fn len(&self) -> usize {
        let (lower, upper) = self.size_hint();
        if !matches!(upper, Some(upper) if upper == lower) {
            inexact_hint(lower, upper)
        }
        lower
    }
}

fn inexact_hint(lower: usize, upper: Option<usize>) -> ! {
    let message = "assertion `left == right` failed\n  left:";
    match upper {
        Some(upper) => panic!("{} Some({})\n right: Some({})", message, upper, lower),
        None => panic!("{} None\n right: Some({})", message, lower),
    }
}

pub trait FusedIterator: Iterator {}

macro_rules! iterate_through {
    ($($pointer:ty),*) => {$(
        impl<I: Iterator + ?Sized> Iterator for $pointer {
            type Item = <I as Iterator>::Item;
            fn next(&mut self) -> Option<Self::Item> { I::next(&mut **self) }
            fn size_hint(&self) -> (usize, Option<usize>) { I::size_hint(&**self) }
            fn nth(&mut self, n: usize) -> Option<Self::Item> { I::nth(&mut **self, n) }
        }
        impl<I: DoubleEndedIterator + ?Sized> DoubleEndedIterator for $pointer {
            fn next_back(&mut self) -> Option<Self::Item> { I::next_back(&mut **self) }
            fn nth_back(&mut self, n: usize) -> Option<Self::Item> { I::nth_back(&mut **self, n) }
        }
        impl<I: ExactSizeIterator + ?Sized> ExactSizeIterator for $pointer {
            fn len(&self) -> usize { I::len(&**self) }
        }
        impl<I: FusedIterator + ?Sized> FusedIterator for $pointer {}
    )*};
}

iterate_through!(&mut I, Box<I>);
