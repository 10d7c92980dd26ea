//! Slices: access to elements and parts, and changes in place.

/// Declares each method, and its `_mut` form with the same body: the helpers below give unique references,
/// which coerce to shared ones.
macro_rules! with_mut_form {
    (unsafe: $($methods:tt)*) => { with_mut_form! { [unsafe] $($methods)* } };
    (fn $($methods:tt)*) => { with_mut_form! { [] fn $($methods)* } };
    ([$($safety:tt)?]) => {};
    (
        [$($safety:tt)?]
        fn $shared:ident, $unique:ident [$($generics:tt)*] ($this:ident $(, $name:ident: $type:ty)*)
            -> $shared_result:ty, $unique_result:ty $body:block
        $($rest:tt)*
    ) => {
        pub const $($safety)? fn $shared<$($generics)*>(&$this $(, $name: $type)*) -> $shared_result $body
        pub const $($safety)? fn $unique<$($generics)*>(&mut $this $(, $name: $type)*) -> $unique_result $body
        with_mut_form! { [$($safety)?] $($rest)* }
    };
}

mod bytes;
mod chunks;
mod compare;
pub(crate) mod index;
mod iter;
pub(crate) mod owned;
pub(crate) mod sort;
mod split;
mod unchecked;

pub use self::bytes::EscapeAscii;
pub use self::chunks::{
    ArrayWindows, Chunks, ChunksExact, ChunksExactMut, ChunksMut, RChunks, RChunksExact, RChunksExactMut,
    RChunksMut, Windows,
};
pub use self::index::{GetDisjointMutError, SliceIndex};
pub use self::iter::{Iter, IterMut};
pub use self::split::{
    ChunkBy, ChunkByMut, RSplit, RSplitMut, RSplitN, RSplitNMut, Split, SplitInclusive, SplitInclusiveMut,
    SplitMut, SplitN, SplitNMut,
};
pub use self::unchecked::{from_raw_parts, from_raw_parts_mut};

use crate::intrinsics::{
    copy, offset, panic, read, size_of, slice_from_parts, slice_len, wrapping_add, wrapping_sub, write,
};
use crate::ops::{Range, RangeBounds, RangeFrom, RangeTo, RangeToInclusive};

pub const fn from_ref<T>(value: &T) -> &[T] {
    &*slice_from_parts(value as *const T, 1)
}

pub const fn from_mut<T>(value: &mut T) -> &mut [T] {
    &mut *slice_from_parts(value as *const T, 1)
}

/// Lets the `_mut` form of a method reuse the shared form. The caller has unique access to the value.
pub(crate) const fn unshare<'a, T: ?Sized>(value: &T) -> &'a mut T {
    &mut *(value as *const T as *mut T)
}

/// Elements `start..end`, without a bounds check. The caller chooses the lifetime, and must know that the access is
/// allowed.
pub(crate) const fn part<'a, T>(slice: &[T], start: usize, end: usize) -> &'a mut [T] {
    &mut *slice_from_parts(offset(slice as *const [T] as *const T, start), wrapping_sub(end, start))
}

/// Like `part`, for one element.
pub(crate) const fn element<'a, T>(slice: &[T], index: usize) -> &'a mut T {
    &mut *offset(slice as *const [T] as *const T, index)
}

const fn array_at<'a, T, const N: usize>(slice: &[T], start: usize) -> &'a mut [T; N] {
    &mut *(offset(slice as *const [T] as *const T, start) as *mut [T; N])
}

impl<T> [T] {
    pub const fn len(&self) -> usize {
        slice_len(self)
    }
    pub const fn is_empty(&self) -> bool {
        slice_len(self) == 0
    }
    pub const fn as_ptr(&self) -> *const T {
        self as *const [T] as *const T
    }
    pub const fn as_mut_ptr(&mut self) -> *mut T {
        self as *mut [T] as *mut T
    }

    with_mut_form! {
        fn first, first_mut [] (self) -> Option<&T>, Option<&mut T> {
            if self.is_empty() { None } else { Some(element(self, 0)) }
        }
        fn last, last_mut [] (self) -> Option<&T>, Option<&mut T> {
            if self.is_empty() { None } else { Some(element(self, wrapping_sub(self.len(), 1))) }
        }
        fn split_first, split_first_mut [] (self) -> Option<(&T, &[T])>, Option<(&mut T, &mut [T])> {
            match self { [first, rest @ ..] => Some((first, rest)), [] => None }
        }
        fn split_last, split_last_mut [] (self) -> Option<(&T, &[T])>, Option<(&mut T, &mut [T])> {
            match self { [rest @ .., last] => Some((last, rest)), [] => None }
        }
        fn split_at, split_at_mut [] (self, mid: usize) -> (&[T], &[T]), (&mut [T], &mut [T]) {
            if mid > self.len() {
                panic("mid > len")
            }
            (part(self, 0, mid), part(self, mid, self.len()))
        }
        fn split_at_checked, split_at_mut_checked [] (self, mid: usize)
            -> Option<(&[T], &[T])>, Option<(&mut [T], &mut [T])> {
            if mid > self.len() { None } else { Some((part(self, 0, mid), part(self, mid, self.len()))) }
        }
        fn as_array, as_mut_array [const N: usize] (self) -> Option<&[T; N]>, Option<&mut [T; N]> {
            if self.len() == N { Some(array_at::<T, N>(self, 0)) } else { None }
        }
        fn first_chunk, first_chunk_mut [const N: usize] (self) -> Option<&[T; N]>, Option<&mut [T; N]> {
            if self.len() < N { None } else { Some(array_at::<T, N>(self, 0)) }
        }
        fn last_chunk, last_chunk_mut [const N: usize] (self) -> Option<&[T; N]>, Option<&mut [T; N]> {
            if self.len() < N { None } else { Some(array_at::<T, N>(self, self.len() - N)) }
        }
        fn split_first_chunk, split_first_chunk_mut [const N: usize] (self)
            -> Option<(&[T; N], &[T])>, Option<(&mut [T; N], &mut [T])> {
            if self.len() < N { None } else { Some((array_at::<T, N>(self, 0), part(self, N, self.len()))) }
        }
        fn split_last_chunk, split_last_chunk_mut [const N: usize] (self)
            -> Option<(&[T], &[T; N])>, Option<(&mut [T], &mut [T; N])> {
            let Some(mid) = self.len().checked_sub(N) else { return None };
            Some((part(self, 0, mid), array_at::<T, N>(self, mid)))
        }
        fn as_chunks, as_chunks_mut [const N: usize] (self) -> (&[[T; N]], &[T]), (&mut [[T; N]], &mut [T]) {
            let count = self.len() / chunks::chunk_size(N);
            (&mut *slice_from_parts(self.as_ptr() as *const [T; N], count), part(self, count * N, self.len()))
        }
        fn as_rchunks, as_rchunks_mut [const N: usize] (self) -> (&[T], &[[T; N]]), (&mut [T], &mut [[T; N]]) {
            let mid = self.len() % chunks::chunk_size(N);
            (part(self, 0, mid), part(self, mid, self.len()).as_chunks_mut::<N>().0)
        }
    }

    pub fn element_offset(&self, element: &T) -> Option<usize> {
        if size_of::<T>() == 0 {
            panic("elements are zero-sized")
        }
        let bytes = wrapping_sub(element as *const T as usize, self.as_ptr() as usize);
        let index = bytes / size_of::<T>();
        if bytes % size_of::<T>() == 0 && index < self.len() { Some(index) } else { None }
    }

    pub fn split_off<'a, R: OneSidedRange>(self: &mut &'a Self, range: R) -> Option<&'a Self> {
        let (mid, takes_front) = range.cut()?;
        let (front, back) = part(*self, 0, self.len()).split_at_checked(mid)?;
        *self = if takes_front { back } else { front };
        Some(if takes_front { front } else { back })
    }
    pub fn split_off_mut<'a, R: OneSidedRange>(self: &mut &'a mut Self, range: R) -> Option<&'a mut Self> {
        let mut rest: &[T] = &**self;
        let taken = <[T]>::split_off(&mut rest, range)?;
        *self = unshare(rest);
        Some(unshare(taken))
    }
    pub fn split_off_first<'a>(self: &mut &'a Self) -> Option<&'a T> {
        <[T]>::split_off(self, ..1)?.first()
    }
    pub fn split_off_first_mut<'a>(self: &mut &'a mut Self) -> Option<&'a mut T> {
        <[T]>::split_off_mut(self, ..1)?.first_mut()
    }
    pub fn split_off_last<'a>(self: &mut &'a Self) -> Option<&'a T> {
        let last = self.len().checked_sub(1)?;
        <[T]>::split_off(self, last..)?.first()
    }
    pub fn split_off_last_mut<'a>(self: &mut &'a mut Self) -> Option<&'a mut T> {
        let last = self.len().checked_sub(1)?;
        <[T]>::split_off_mut(self, last..)?.first_mut()
    }

    pub const fn swap(&mut self, a: usize, b: usize) {
        let first: *mut T = &mut self[a];
        let second: *mut T = &mut self[b];
        let held = read(first);
        write(first, read(second));
        write(second, held);
    }
    pub const fn reverse(&mut self) {
        let (mut front, mut back) = (0usize, self.len());
        while wrapping_add(front, 1) < back {
            back = wrapping_sub(back, 1);
            self.swap(front, back);
            front = wrapping_add(front, 1);
        }
    }
    pub const fn rotate_left(&mut self, mid: usize) {
        if mid > self.len() {
            panic("assertion failed: mid <= self.len()")
        }
        part(self, 0, mid).reverse();
        part(self, mid, self.len()).reverse();
        self.reverse();
    }
    pub const fn rotate_right(&mut self, k: usize) {
        if k > self.len() {
            panic("assertion failed: k <= self.len()")
        }
        self.rotate_left(self.len() - k);
    }
    pub fn fill(&mut self, value: T) where T: Clone {
        if crate::intrinsics::is_primitive::<T>() {
            fill_with_copies(self.as_mut_ptr(), self.len(), value)
        } else if let [rest @ .., last] = self {
            for slot in rest {
                T::clone_from(slot, &value);
            }
            *last = value;
        }
    }
    pub fn fill_with<F: FnMut() -> T>(&mut self, mut f: F) {
        for slot in self {
            *slot = f();
        }
    }
    pub const fn copy_from_slice(&mut self, source: &[T]) where T: Copy {
        if self.len() != source.len() {
            lengths_differ(source.len(), self.len())
        }
        copy(source.as_ptr(), self.as_mut_ptr(), source.len());
    }
    pub fn clone_from_slice(&mut self, source: &[T]) where T: Clone {
        if self.len() != source.len() {
            lengths_differ(source.len(), self.len())
        }
        if crate::intrinsics::is_primitive::<T>() {
            return copy(source.as_ptr(), self.as_mut_ptr(), source.len());
        }
        for index in 0..source.len() {
            T::clone_from(&mut self[index], &source[index]);
        }
    }
    pub fn copy_within<R: RangeBounds<usize>>(&mut self, source: R, target: usize) where T: Copy {
        let Range { start, end } = index::within(source, self.len());
        if target > self.len() - (end - start) {
            panic("dest is out of bounds")
        }
        copy(offset(self.as_ptr(), start), offset(self.as_ptr(), target), end - start);
    }
    pub fn swap_with_slice(&mut self, other: &mut [T]) {
        if self.len() != other.len() {
            panic("destination and source slices have different lengths")
        }
        for index in 0..other.len() {
            crate::mem::swap(&mut self[index], &mut other[index]);
        }
    }
}

const fn lengths_differ(source: usize, target: usize) -> ! {
    panic!("copy_from_slice: source slice length ({source}) does not match destination slice length ({target})")
}

impl<T, const N: usize> [[T; N]] {
    with_mut_form! {
        fn as_flattened, as_flattened_mut [] (self) -> &[T], &mut [T] {
            &mut *slice_from_parts(self.as_ptr() as *const T, self.len() * N)
        }
    }
}

/// A range that is open at one end.
pub trait OneSidedRange {
    /// Where the range cuts a slice, and whether it covers what comes before.
    fn cut(self) -> Option<(usize, bool)>;
}

impl OneSidedRange for RangeFrom<usize> {
    fn cut(self) -> Option<(usize, bool)> { Some((self.start, false)) }
}

impl OneSidedRange for RangeTo<usize> {
    fn cut(self) -> Option<(usize, bool)> { Some((self.end, true)) }
}

impl OneSidedRange for RangeToInclusive<usize> {
    fn cut(self) -> Option<(usize, bool)> { Some((self.end.checked_add(1)?, true)) }
}

impl<T> Default for &[T] {
    fn default() -> Self { <&mut [T] as Default>::default() }
}

impl<T> Default for &mut [T] {
    fn default() -> Self { &mut *slice_from_parts(crate::intrinsics::align_of::<T>() as *const T, 0) }
}

impl<T> AsRef<[T]> for [T] {
    fn as_ref(&self) -> &[T] { self }
}

impl<T> AsMut<[T]> for [T] {
    fn as_mut(&mut self) -> &mut [T] { self }
}

/// `T` is primitive. Each step doubles what is filled.
pub(crate) fn fill_with_copies<T>(start: *mut T, len: usize, value: T) {
    if size_of::<T>() == 1 {
        return crate::intrinsics::fill_bytes(start as *mut u8, *(&value as *const T as *const u8), len);
    } else if len != 0 {
        crate::intrinsics::write(start, value);
    }
    let mut filled = 1usize;
    while filled < len {
        let rest = wrapping_sub(len, filled);
        copy(start, crate::intrinsics::offset(start, filled), if rest < filled { rest } else { filled });
        filled = wrapping_add(filled, filled);
    }
}
