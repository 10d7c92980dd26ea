//! Constants, statics and promoted borrows, which are evaluated while a test runs.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};

const fn squares<const N: usize>() -> [usize; N] {
    let (mut table, mut index) = ([0; N], 0);
    while index < N {
        table[index] = index * index;
        index += 1;
    }
    table
}

const SQUARES: [usize; 100] = squares();
const NAMES: &[(&str, Option<i8>)] = &[("one", Some(-1)), ("two", None)];
const GRID: [[u8; 8]; 2] = [[1, 2, 3, 4, 5, 6, 7, 8], [0; 8]];
const CELLS: [Cell<u8>; 8] = [const { Cell::new(0) }; 8];

struct Node {
    value: u8,
    next: &'static Node,
}

static FIRST: Node = Node { value: 1, next: &SECOND };
static SECOND: Node = Node { value: 2, next: &FIRST };
static COUNTER: AtomicU32 = AtomicU32::new(10);

#[test]
fn tables_are_read_in_place() {
    assert_eq!((0..100).map(|index| SQUARES[index]).sum::<usize>(), 328_350);
    assert_eq!((NAMES[0], NAMES[1], GRID[0][7], GRID[1][7]), (("one", Some(-1)), ("two", None), 8, 0));
}

#[test]
fn each_use_of_a_constant_is_a_fresh_copy() {
    let (mut table, cells) = (SQUARES, CELLS);
    table[2] = 0;
    cells[0].set(1);
    assert_eq!((table[2], SQUARES[2], CELLS[0].get()), (0, 4, 0));
}

#[test]
fn statics_refer_to_each_other() {
    assert_eq!((FIRST.next.value, FIRST.next.next.value), (2, 1));
    assert!(std::ptr::eq(SECOND.next, &FIRST));
}

#[test]
fn a_static_keeps_its_changes() {
    assert_eq!([1, 1].map(|step| COUNTER.fetch_add(step, Ordering::Relaxed)), [10, 11]);
}

trait Width {
    const BYTES: usize;
    const BITS: usize = Self::BYTES * 8;
}

impl<T> Width for T {
    const BYTES: usize = size_of::<T>();
}

fn promoted<T: Width>() -> &'static usize {
    &T::BITS
}

#[test]
fn a_promoted_borrow_belongs_to_its_instance() {
    let (narrow, wide) = (promoted::<u8>(), promoted::<u64>());
    assert_eq!((*narrow, *wide), (8, 64));
}
