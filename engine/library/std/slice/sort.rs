//! Sorting, selection and binary search. One stable merge sort serves every `sort` method.

use super::{element, part};
use crate::cmp::Ordering;
use crate::intrinsics::{copy, offset, read, wrapping_add, wrapping_sub, write};
use crate::mem::ManuallyDrop;
use crate::unspecified::disorder;

/// Up to this length Rust's sorts are insertion sorts too, so the comparisons come in the same order.
const INSERTION_LIMIT: usize = 20;

pub(crate) fn sort<T, F: FnMut(&T, &T) -> bool>(slice: &mut [T], mut is_less: F) {
    let scratch = Vec::<T>::with_capacity(if slice.len() > INSERTION_LIMIT { slice.len() / 2 } else { 0 });
    merge_sort(slice.as_mut_ptr(), slice.len(), scratch.as_ptr() as *mut T, &mut is_less);
}

/// `scratch` has room for half of the values.
fn merge_sort<T, F: FnMut(&T, &T) -> bool>(first: *mut T, len: usize, scratch: *mut T, is_less: &mut F) {
    if len <= INSERTION_LIMIT {
        let mut sorted = 1usize;
        while sorted < len {
            let mut hole = sorted;
            let moving = read(offset(first, hole) as *const ManuallyDrop<T>);
            guarded!(
                while hole > 0 && (*is_less)(&moving.value, &*offset(first, wrapping_sub(hole, 1))) {
                    write(offset(first, hole), read(offset(first, wrapping_sub(hole, 1))));
                    hole = wrapping_sub(hole, 1);
                },
                on_panic: copy(&moving.value, offset(first, hole), 1),
            );
            write(offset(first, hole), moving.value);
            sorted = wrapping_add(sorted, 1);
        }
        return;
    }
    let mid = len / 2;
    merge_sort(first, mid, scratch, is_less);
    merge_sort(offset(first, mid), wrapping_sub(len, mid), scratch, is_less);
    copy(first, scratch, mid);
    let (mut left, mut right, mut target) = (0usize, mid, first);
    while left < mid {
        // The gap from `target` on is just as long as what is left in `scratch`.
        if right < len && guarded!(
            (*is_less)(&*offset(first, right), &*offset(scratch, left)),
            on_panic: copy(offset(scratch, left), target, wrapping_sub(mid, left)),
        ) {
            write(target, read(offset(first, right)));
            right = wrapping_add(right, 1);
        } else {
            write(target, read(offset(scratch, left)));
            left = wrapping_add(left, 1);
        }
        target = offset(target, 1);
    }
}

/// Hoare's selection with three-way partitions. It falls back on sorting after too many poor pivots.
fn select<T, F: FnMut(&T, &T) -> bool>(slice: &mut [T], index: usize, mut is_less: F) -> (&mut [T], &mut T, &mut [T]) {
    if index >= slice.len() {
        panic!("partition_at_index index {} greater than length of slice {}", index, slice.len())
    }
    disorder(slice);
    let (mut start, mut end) = (0usize, slice.len());
    let mut rounds = 2 * slice.len().ilog2();
    while end - start > INSERTION_LIMIT && rounds > 0 {
        rounds -= 1;
        slice.swap(start, start + (end - start) / 2);
        // `equal..next` holds the values that equal the pivot, and `greater..end` the greater ones.
        let (mut equal, mut next, mut greater) = (start, start + 1, end);
        while next < greater {
            if is_less(&slice[next], &slice[equal]) {
                slice.swap(next, equal);
                equal += 1;
                next += 1;
            } else if is_less(&slice[equal], &slice[next]) {
                greater -= 1;
                slice.swap(next, greater);
            } else {
                next += 1;
            }
        }
        if index >= equal {
            start = greater;
        }
        if index < greater {
            end = equal.max(start);
        }
    }
    sort(part(slice, start, end), is_less);
    let (lesser, greater) = (part(slice, 0, index), part(slice, index + 1, slice.len()));
    disorder(lesser);
    disorder(greater);
    (lesser, element(slice, index), greater)
}

impl<T> [T] {
    pub fn sort(&mut self) where T: Ord {
        sort(self, <T as PartialOrd>::lt)
    }
    pub fn sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        sort(self, move |left: &T, right: &T| matches!(compare(left, right), Ordering::Less))
    }
    pub fn sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        sort(self, move |left: &T, right: &T| key(left) < key(right))
    }
    pub fn sort_by_cached_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        if self.len() < 2 {
            return;
        }
        // The slice keeps its values until the order is known, so a panic leaves it as it was.
        let mut keyed: Vec<(K, ManuallyDrop<T>)> = Vec::with_capacity(self.len());
        for value in self.iter() {
            keyed.push((key(value), ManuallyDrop::new(read(value))));
        }
        sort(keyed.as_mut_slice(), |left: &(K, ManuallyDrop<T>), right: &(K, ManuallyDrop<T>)| left.0 < right.0);
        for (slot, (_, sorted)) in self.iter_mut().zip(&keyed) {
            write(slot, read(&sorted.value));
        }
    }
    pub fn sort_unstable(&mut self) where T: Ord {
        disorder(self);
        self.sort()
    }
    pub fn sort_unstable_by<F: FnMut(&T, &T) -> Ordering>(&mut self, compare: F) {
        disorder(self);
        self.sort_by(compare)
    }
    pub fn sort_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, key: F) {
        disorder(self);
        self.sort_by_key(key)
    }

    pub fn select_nth_unstable(&mut self, index: usize) -> (&mut [T], &mut T, &mut [T]) where T: Ord {
        select(self, index, <T as PartialOrd>::lt)
    }
    pub fn select_nth_unstable_by<F>(&mut self, index: usize, mut compare: F) -> (&mut [T], &mut T, &mut [T])
    where F: FnMut(&T, &T) -> Ordering {
        select(self, index, move |left: &T, right: &T| matches!(compare(left, right), Ordering::Less))
    }
    pub fn select_nth_unstable_by_key<K, F>(&mut self, index: usize, mut key: F) -> (&mut [T], &mut T, &mut [T])
    where F: FnMut(&T) -> K, K: Ord {
        select(self, index, move |left: &T, right: &T| key(left) < key(right))
    }

    pub fn is_sorted(&self) -> bool where T: PartialOrd {
        self.iter().is_sorted()
    }
    pub fn is_sorted_by<'a, F: FnMut(&'a T, &'a T) -> bool>(&'a self, mut in_order: F) -> bool {
        self.iter().is_sorted_by(|left, right| in_order(*left, *right))
    }
    pub fn is_sorted_by_key<'a, F: FnMut(&'a T) -> K, K: PartialOrd>(&'a self, key: F) -> bool {
        self.iter().is_sorted_by_key(key)
    }

    pub fn binary_search(&self, wanted: &T) -> Result<usize, usize> where T: Ord {
        self.binary_search_by(|probe| T::cmp(probe, wanted))
    }
    /// Like Rust's, it never stops early, and so finds the last of several matches.
    pub fn binary_search_by<'a, F: FnMut(&'a T) -> Ordering>(&'a self, mut compare: F) -> Result<usize, usize> {
        let (mut start, mut len) = (0usize, self.len());
        if len == 0 {
            return Err(0);
        }
        while len > 1 {
            let half = len / 2;
            if !matches!(compare(&self[start + half]), Ordering::Greater) {
                start += half;
            }
            len -= half;
        }
        match compare(&self[start]) {
            Ordering::Equal => Ok(start),
            Ordering::Less => Err(start + 1),
            Ordering::Greater => Err(start),
        }
    }
    pub fn binary_search_by_key<'a, B, F>(&'a self, wanted: &B, mut key: F) -> Result<usize, usize>
    where F: FnMut(&'a T) -> B, B: Ord {
        self.binary_search_by(|probe| B::cmp(&key(probe), wanted))
    }
    pub fn partition_point<P: FnMut(&T) -> bool>(&self, mut predicate: P) -> usize {
        match self.binary_search_by(|probe| if predicate(probe) { Ordering::Less } else { Ordering::Greater }) {
            Ok(index) | Err(index) => index,
        }
    }
}
