//! Borrowing that is checked at run time.

use super::{Cell, UnsafeCell};
use crate::cmp::Ordering;
use crate::{fmt, intrinsics, mem};

const ALREADY_BORROWED: &str = "RefCell already borrowed";
const ALREADY_MUTABLY_BORROWED: &str = "RefCell already mutably borrowed";

pub struct RefCell<T: ?Sized> {
    /// The number of shared borrows, or minus the number of mutable ones.
    borrows: Cell<isize>,
    value: UnsafeCell<T>,
}

/// One borrow, which ends when this is dropped.
struct Loan<'a>(&'a Cell<isize>);

impl<'a> Loan<'a> {
    fn start(borrows: &'a Cell<isize>, step: isize) -> Loan<'a> {
        *borrows.as_ptr() += step;
        Loan(borrows)
    }

    fn split(&self) -> Loan<'a> { Loan::start(self.0, self.0.get().signum()) }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) { *self.0.as_ptr() += if self.0.get() < 0 { 1 } else { -1 } }
}

#[coerce_unsized]
pub struct Ref<'a, T: ?Sized + 'a> {
    value: &'a T,
    loan: Loan<'a>,
}

#[coerce_unsized]
pub struct RefMut<'a, T: ?Sized + 'a> {
    value: &'a mut T,
    loan: Loan<'a>,
}

guard!(Ref);
guard!(mut RefMut);

#[derive(Debug)]
pub struct BorrowError;

#[derive(Debug)]
pub struct BorrowMutError;

error_text!(BorrowError, ALREADY_MUTABLY_BORROWED);
error_text!(BorrowMutError, ALREADY_BORROWED);

impl<T> RefCell<T> {
    pub const fn new(value: T) -> Self { RefCell { borrows: Cell::new(0), value: UnsafeCell { value } } }
    pub const fn into_inner(self) -> T { self.value.value }
    pub fn replace(&self, value: T) -> T { mem::replace(&mut *self.borrow_mut(), value) }
    pub fn swap(&self, other: &Self) { mem::swap(&mut *self.borrow_mut(), &mut *other.borrow_mut()) }

    pub fn replace_with<F: FnOnce(&mut T) -> T>(&self, make: F) -> T {
        let mut current = self.borrow_mut();
        let value = make(&mut *current);
        mem::replace(&mut *current, value)
    }
}

impl<T: Default> RefCell<T> {
    pub fn take(&self) -> T { self.replace(T::default()) }
}

impl<T: ?Sized> RefCell<T> {
    pub fn borrow(&self) -> Ref<'_, T> {
        if self.borrows.get() < 0 {
            intrinsics::panic_with_string(ALREADY_MUTABLY_BORROWED)
        }
        Ref { value: &self.value.value, loan: Loan::start(&self.borrows, 1) }
    }

    pub fn borrow_mut(&self) -> RefMut<'_, T> {
        if self.borrows.get() != 0 {
            intrinsics::panic_with_string(ALREADY_BORROWED)
        }
        RefMut { value: &mut *self.value.get(), loan: Loan::start(&self.borrows, -1) }
    }

    pub fn try_borrow(&self) -> Result<Ref<'_, T>, BorrowError> {
        if self.borrows.get() < 0 { Err(BorrowError) } else { Ok(self.borrow()) }
    }

    pub fn try_borrow_mut(&self) -> Result<RefMut<'_, T>, BorrowMutError> {
        if self.borrows.get() != 0 { Err(BorrowMutError) } else { Ok(self.borrow_mut()) }
    }

    pub unsafe fn try_borrow_unguarded(&self) -> Result<&T, BorrowError> {
        if self.borrows.get() < 0 { Err(BorrowError) } else { Ok(&*self.value.get()) }
    }

    pub fn as_ptr(&self) -> *mut T { self.value.get() }
    pub fn get_mut(&mut self) -> &mut T { &mut self.value.value }
}

impl<'a, T: ?Sized> Ref<'a, T> {
    pub fn clone(this: &Ref<'a, T>) -> Ref<'a, T> { Ref { value: this.value, loan: this.loan.split() } }
}

macro_rules! projections {
    ($guard:ident $($mutability:tt)?) => {
        impl<'a, T: ?Sized> $guard<'a, T> {
            pub fn map<U: ?Sized, F>(this: Self, project: F) -> $guard<'a, U>
            where F: FnOnce(&$($mutability)? T) -> &$($mutability)? U {
                $guard { value: project(this.value), loan: this.loan }
            }

            pub fn filter_map<U: ?Sized, F>(this: Self, project: F) -> Result<$guard<'a, U>, Self>
            where F: FnOnce(&$($mutability)? T) -> Option<&$($mutability)? U> {
                match project(&$($mutability)? *this.value) {
                    Some(value) => Ok($guard { value, loan: this.loan }),
                    None => Err(this),
                }
            }

            pub fn map_split<U: ?Sized, V: ?Sized, F>(this: Self, project: F) -> ($guard<'a, U>, $guard<'a, V>)
            where F: FnOnce(&$($mutability)? T) -> (&$($mutability)? U, &$($mutability)? V) {
                let (first, second) = project(this.value);
                ($guard { value: first, loan: this.loan.split() }, $guard { value: second, loan: this.loan })
            }
        }
    };
}

projections!(Ref);
projections!(RefMut mut);

impl<T: Clone> Clone for RefCell<T> {
    fn clone(&self) -> Self { RefCell::new(T::clone(&*self.borrow())) }
}

impl<T: ?Sized + PartialEq> PartialEq for RefCell<T> {
    fn eq(&self, other: &Self) -> bool { T::eq(&*self.borrow(), &*other.borrow()) }
}

impl<T: ?Sized + Eq> Eq for RefCell<T> {}

impl<T: ?Sized + PartialOrd> PartialOrd for RefCell<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> { T::partial_cmp(&*self.borrow(), &*other.borrow()) }
}

impl<T: ?Sized + Ord> Ord for RefCell<T> {
    fn cmp(&self, other: &Self) -> Ordering { T::cmp(&*self.borrow(), &*other.borrow()) }
}

impl<T: ?Sized + fmt::Debug> fmt::Debug for RefCell<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.try_borrow() {
            Ok(value) => f.debug_struct("RefCell").field("value", &value).finish(),
            Err(_) => f.debug_struct("RefCell").field("value", &format_args!("<borrowed>")).finish(),
        }
    }
}
