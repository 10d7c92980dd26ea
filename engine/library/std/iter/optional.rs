//! Iteration over `Option` and `Result`.

#[derive(Clone, Debug)]
struct Item<T> {
    opt: Option<T>,
}

impl<T> Item<T> {
    fn next(&mut self) -> Option<T> {
        self.opt.take()
    }
    fn next_back(&mut self) -> Option<T> {
        self.opt.take()
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.opt.is_some() as usize;
        (len, Some(len))
    }
}

/// Each of the two has iterators of its own, since a crate may implement a trait for both.
macro_rules! iterators {
    ($module:ident, $whole:ident [$($other:ident)?] $(.$value:ident())?) => {
        pub mod $module {
            use super::Item;
            use crate::impls::{into_iterator, wrap_iterator};

            #[derive(Clone, Debug)]
            pub struct IntoIter<T> {
                inner: Item<T>,
            }

            #[derive(Debug)]
            pub struct Iter<'a, T: 'a> {
                inner: Item<&'a T>,
            }

            #[derive(Debug)]
            pub struct IterMut<'a, T: 'a> {
                inner: Item<&'a mut T>,
            }

            impl<T> Clone for Iter<'_, T> {
                fn clone(&self) -> Self {
                    Iter { inner: self.inner.clone() }
                }
            }

            wrap_iterator!(both [T] IntoIter<T>, T, |item| item);
            wrap_iterator!(both ['a, T] Iter<'a, T>, &'a T, |item| item);
            wrap_iterator!(both ['a, T] IterMut<'a, T>, &'a mut T, |item| item);

            into_iterator! {
                [T $(, $other)?] $whole<T $(, $other)?> => IntoIter<T>, T,
                    |self| IntoIter { inner: Item { opt: self$(.$value())? } };
                ['a, T $(, $other)?] &'a $whole<T $(, $other)?> => Iter<'a, T>, &'a T,
                    |self| Iter { inner: Item { opt: self.as_ref()$(.$value())? } };
                ['a, T $(, $other)?] &'a mut $whole<T $(, $other)?> => IterMut<'a, T>, &'a mut T,
                    |self| IterMut { inner: Item { opt: self.as_mut()$(.$value())? } };
            }
        }
    };
}

iterators!(of_option, Option []);
iterators!(of_result, Result [E] .ok());
