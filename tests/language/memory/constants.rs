//! Each constant is the length of an array, so it is evaluated while compiling.

use std::mem::{MaybeUninit, transmute};

macro_rules! known {
    ($value:expr) => {
        [(); $value].len()
    };
}

const fn squares<const N: usize>() -> [usize; N] {
    let mut slots = [const { MaybeUninit::<usize>::uninit() }; N];
    let mut index = 0;
    while index < N {
        slots[index].write(index * index);
        index += 1;
    }
    union Either<const N: usize> {
        slots: [MaybeUninit<usize>; N],
        values: [usize; N],
    }
    unsafe { Either { slots }.values }
}

#[test]
fn an_array_is_filled_slot_by_slot() {
    assert_eq!(known!(squares::<4>()[3]), 9);
}

#[test]
fn the_start_of_an_array_becomes_a_text() {
    const START: &[u8] = unsafe { transmute::<&[u8; 4], &[u8; 2]>(b"abcd") };
    const TEXT: &str = unsafe { std::str::from_utf8_unchecked(START) };
    assert_eq!(known!(TEXT.len()), 2);
    assert!(matches!("ab", TEXT));
}

#[test]
fn numbers_become_enums_and_wrappers() {
    #[repr(u8)]
    #[derive(Clone, Copy)]
    enum Level {
        Low = 3,
        High = 200,
    }
    #[repr(transparent)]
    struct Wrapper((), Level);
    const HIGH: Wrapper = unsafe { transmute(200u8) };
    assert_eq!(known!(matches!(HIGH.1, Level::High) as usize), 1);
    assert_eq!(known!(unsafe { transmute::<Wrapper, u8>(Wrapper((), Level::Low)) } as usize), 3);
}

#[test]
fn a_struct_forgets_the_length_of_its_tail() {
    struct Digits<T: ?Sized>(usize, T);
    const DIGITS: &Digits<[u8]> = &Digits(1, [4, 5, 6]);
    assert_eq!(known!(DIGITS.1.len() + DIGITS.1[DIGITS.0] as usize), 8);
}

#[test]
fn a_pattern_can_come_through_a_pointer_of_another_type() {
    #[derive(Clone, Copy, PartialEq)]
    #[repr(u8)]
    enum Digit { Zero, One }
    const fn digits(bytes: &[u8; 2]) -> [Digit; 2] {
        unsafe { *(bytes as *const [u8; 2] as *const [Digit; 2]) }
    }
    const fn bytes(digits: &[Digit]) -> &[u8] {
        unsafe { &*(digits as *const [Digit] as *const [u8]) }
    }
    const TWO: [Digit; 2] = digits(&[1, 0]);
    const HIGH: u8 = bytes(&TWO)[0];
    assert!(matches!(([Digit::One, Digit::Zero], 1), (TWO, HIGH)));
    assert!(!matches!([Digit::One, Digit::One], TWO));
}
