//! The traits that gather an iterator into one value, and their impls for numbers, tuples, `Option` and `Result`.

pub trait FromIterator<A>: Sized {
    fn from_iter<T: IntoIterator<Item = A>>(iter: T) -> Self;
}

pub trait Extend<A> {
    fn extend<T: IntoIterator<Item = A>>(&mut self, iter: T);
}

pub trait Sum<A = Self>: Sized {
    fn sum<I: Iterator<Item = A>>(iter: I) -> Self;
}

pub trait Product<A = Self>: Sized {
    fn product<I: Iterator<Item = A>>(iter: I) -> Self;
}

macro_rules! accumulate {
    ($trait:ident $method:ident $operator:tt $start:expr; $($number:ty),*) => {$(
        impl $trait for $number {
            fn $method<I: Iterator<Item = Self>>(mut iter: I) -> Self {
                let mut total: Self = $start;
                while let Some(item) = iter.next() { total $operator item }
                total
            }
        }
        impl<'a> $trait<&'a $number> for $number {
            fn $method<I: Iterator<Item = &'a Self>>(mut iter: I) -> Self {
                let mut total: Self = $start;
                while let Some(item) = iter.next() { total $operator *item }
                total
            }
        }
    )*};
}

accumulate!(Sum sum += 0; u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
accumulate!(Product product *= 1; u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
accumulate!(Sum sum += -0.0; f32, f64);
accumulate!(Product product *= 1.0; f32, f64);

/// Yields the successes of an iterator up to its first error, which it puts aside.
struct UntilError<'a, I, E> {
    iter: I,
    error: &'a mut Option<E>,
}

impl<T, E, I: Iterator<Item = Result<T, E>>> Iterator for UntilError<'_, I, E> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        match self.iter.next() {
            Some(Ok(item)) => return Some(item),
            Some(Err(error)) => *self.error = Some(error),
            None => {}
        }
        None
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, if self.error.is_some() { Some(0) } else { self.iter.size_hint().1 })
    }
}

macro_rules! short_circuit {
    ($($trait:ident $method:ident $source:ident;)*) => {$(
        impl<A, E, V: $trait<A>> $trait<Result<A, E>> for Result<V, E> {
            fn $method<I: $source<Item = Result<A, E>>>(iter: I) -> Self {
                let mut error: Option<E> = None;
                let value = V::$method(UntilError { iter: iter.into_iter(), error: &mut error });
                match error { Some(error) => Err(error), None => Ok(value) }
            }
        }
        impl<A, V: $trait<A>> $trait<Option<A>> for Option<V> {
            fn $method<I: $source<Item = Option<A>>>(iter: I) -> Self {
                let results = iter.into_iter().map(|item: Option<A>| item.ok_or(()));
                <Result<V, ()> as $trait<Result<A, ()>>>::$method(results).ok()
            }
        }
    )*};
}

short_circuit! {
    FromIterator from_iter IntoIterator;
    Sum sum Iterator;
    Product product Iterator;
}

impl FromIterator<()> for () {
    fn from_iter<I: IntoIterator<Item = ()>>(iter: I) {
        for () in iter {}
    }
}

impl Extend<()> for () {
    fn extend<I: IntoIterator<Item = ()>>(&mut self, iter: I) {
        for () in iter {}
    }
}

macro_rules! collect_tuple {
    ($($index:tt $item:ident $target:ident),*) => {
        impl<$($item, $target: Extend<$item>),*> Extend<($($item,)*)> for ($($target,)*) {
            fn extend<I: IntoIterator<Item = ($($item,)*)>>(&mut self, iter: I) {
                for items in iter {
                    $($target::extend(&mut self.$index, Some(items.$index));)*
                }
            }
        }
        impl<$($item, $target: Default + Extend<$item>),*> FromIterator<($($item,)*)> for ($($target,)*) {
            fn from_iter<I: IntoIterator<Item = ($($item,)*)>>(iter: I) -> Self {
                let mut targets = ($($target::default(),)*);
                <Self as Extend<($($item,)*)>>::extend(&mut targets, iter);
                targets
            }
        }
    };
}

collect_tuple!(0 A ToA);
collect_tuple!(0 A ToA, 1 B ToB);
collect_tuple!(0 A ToA, 1 B ToB, 2 C ToC);
collect_tuple!(0 A ToA, 1 B ToB, 2 C ToC, 3 D ToD);
