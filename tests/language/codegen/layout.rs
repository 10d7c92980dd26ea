//! Sizes of types, and values whose variants share bytes.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::convert::Infallible;
use std::fmt::Debug;
use std::hint::black_box;
use std::mem::{align_of, size_of, size_of_val};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mixed {
    Bytes(i8, Option<u8>, i8),
    Short(i16),
    Single(f32),
    Double(f64),
    Text(&'static str),
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Around {
    Before,
    Flag(bool, u8),
    After,
    Small(i8),
}

#[derive(Clone, Copy)]
enum Sparse {
    Low = -300,
    Middle = 7,
    High = 1 << 20,
}

#[repr(C)]
struct InOrder(u8, u32, u8);

#[test]
fn sizes_are_those_of_a_64_bit_machine() {
    assert_eq!(
        [size_of::<usize>(), size_of::<&u8>(), size_of::<&str>(), size_of::<&dyn Debug>()],
        [8, 8, 16, 16]
    );
    assert_eq!([size_of::<(u8, u32, u8)>(), size_of::<InOrder>(), size_of::<[u16; 3]>()], [8, 12, 6]);
    assert_eq!(
        [size_of::<Sparse>(), size_of::<Ordering>(), size_of::<Mixed>(), align_of::<u128>()],
        [4, 1, 24, 16]
    );
    assert_eq!(
        [size_of::<Infallible>(), size_of::<Result<u32, Infallible>>(), size_of::<Option<u64>>()],
        [0, 4, 16]
    );
}

#[test]
fn niches_cost_nothing() {
    assert_eq!(
        [size_of::<Option<&u8>>(), size_of::<Option<Box<[u8]>>>(), size_of::<Option<String>>()],
        [8, 16, 24]
    );
    assert_eq!(
        [size_of::<Option<Option<bool>>>(), size_of::<Option<char>>(), size_of::<Option<Ordering>>()],
        [1, 4, 1]
    );
    assert_eq!([size_of::<Around>(), size_of::<Option<Cell<bool>>>(), size_of::<Option<fn()>>()], [2, 2, 8]);
}

fn survives<T: Copy + Debug + PartialEq>(values: &[T]) {
    let stored: Vec<Option<T>> = values.iter().map(|&value| Some(black_box(value))).collect();
    for (position, value) in values.iter().enumerate() {
        assert_eq!(
            stored.iter().position(|other| other.as_ref() == Some(value)),
            Some(position),
            "{value:?}"
        );
    }
}

#[test]
fn variants_that_share_bytes_keep_their_values() {
    use Mixed::*;
    survives(&[
        Bytes(-1, None, -2),
        Bytes(-1, Some(255), 3),
        Short(-2),
        Single(-0.5),
        Double(1e300),
        Text("a"),
        Nothing,
    ]);
    survives(&[
        Around::Before,
        Around::Flag(true, 9),
        Around::Flag(false, 2),
        Around::After,
        Around::Small(-1),
    ]);
    survives(&[None, Some(None), Some(Some(false)), Some(Some(true))]);
    survives::<Result<u64, &u8>>(&[Ok(u64::MAX), Ok(0), Err(&0)]);
    survives::<Result<(i8, i8), Option<u16>>>(&[Ok((-1, 1)), Ok((1, -1)), Err(None), Err(Some(65535))]);
}

#[test]
fn a_field_is_changed_within_a_shared_register() {
    let mut value = black_box(Mixed::Bytes(-1, None, -2));
    if let Mixed::Bytes(_, middle, last) = &mut value {
        (*middle, *last) = (Some(200), -100);
    }
    assert_eq!(value, Mixed::Bytes(-1, Some(200), -100));
}

#[test]
fn discriminants_are_the_declared_ones() {
    assert_eq!([Sparse::Low, Sparse::Middle, Sparse::High].map(|it| it as i64), [-300, 7, 1 << 20]);
    assert_eq!((black_box(Sparse::Low) as u8, black_box(Ordering::Less) as i128), (212, -1));
}

struct Tailed<T: ?Sized> {
    head: u8,
    tail: T,
}

#[test]
fn an_unsized_tail_is_aligned_at_run_time() {
    let wide: &Tailed<dyn Debug> = &Tailed { head: 1, tail: 2u128 };
    let narrow: &Tailed<dyn Debug> = &Tailed { head: 3, tail: 4u8 };
    assert_eq!(format!("{} {:?} {} {:?}", wide.head, &wide.tail, narrow.head, &narrow.tail), "1 2 3 4");
    let slice: &Tailed<[u16]> = &Tailed { head: 5, tail: [6, 7] };
    assert_eq!(
        [size_of_val(wide), size_of_val(narrow), size_of_val(slice), slice.tail[1].into()],
        [32, 2, 6, 7]
    );
    let shared: Rc<RefCell<dyn Debug>> = Rc::new(RefCell::new(8u128));
    assert_eq!(format!("{:?}", &*shared.borrow()), "8");
}

#[test]
fn large_values_are_copied_for_a_callee() {
    fn change(mut values: [u32; 20]) -> [u32; 20] {
        values[black_box(3)] = 1;
        values
    }
    let original = [7; 20];
    assert_eq!((change(original)[3], original[3]), (1, 7));
}
