//! Constants that are evaluated while compiling, and borrows that are promoted to static memory.

const fn fibonacci(n: usize) -> usize {
    let (mut a, mut b, mut i) = (0, 1, 0);
    while i < n { (a, b, i) = (b, a + b, i + 1) }
    a
}

const fn count(text: &str, wanted: u8) -> usize {
    match text.as_bytes() {
        [] => 0,
        [first, ..] => (*first == wanted) as usize + count(text.split_at(1).1, wanted),
    }
}

const fn bump(cell: &mut [usize; 3]) { cell[1] += 2 }

#[derive(Clone, Copy)]
enum Level { Low = 1 << 2, High = Level::BASE + 1, Top }

impl Level {
    const BASE: isize = -(7 / 2);
}

#[test]
fn lengths_from_const_functions() {
    const TABLE: [usize; 3] = { let mut table = [1; 3]; bump(&mut table); table };
    assert_eq!([0u8; fibonacci(10)].len(), 55);
    assert_eq!([0u8; count("banana", b'a')].len(), 3);
    assert_eq!([0u8; TABLE[1] + TABLE.len()].len(), 6);
    assert_eq!([0u8; Level::Low as usize].len(), 4);
}

#[test]
fn lengths_from_the_library() {
    assert_eq!([0u8; 10usize.pow(2).ilog2() as usize].len(), 6);
    assert_eq!([0u8; (u32::MAX.wrapping_add(9).leading_zeros() + u8::BITS) as usize].len(), 36);
    assert_eq!([0u8; size_of::<(u8, u32, u16)>()].len(), 8);
    assert_eq!([0u8; u16::from_be_bytes([1, 2]) as usize].len(), 258);
    assert_eq!([0u8; (2.9f32 * 2.0) as usize + 'a'.len_utf8() + Some(2).unwrap()].len(), 8);
    assert_eq!([0u8; 7usize.div_ceil(2).next_power_of_two().saturating_sub(1)].len(), 3);
}

#[test]
fn discriminants() {
    assert_eq!([Level::Low as i32, Level::High as i32, Level::Top as i32], [4, -2, -1]);
}

#[test]
fn promoted_borrows_outlive_the_call() {
    const PAIR: (i32, i32) = (3, 4);
    const NOTHING: Option<String> = None;
    fn borrows() -> (&'static i32, &'static [&'static u8], &'static i32, &'static Option<String>, &'static mut [String]) {
        (&(-1 + 6 / 2), &[&1, &2], &PAIR.1, &NOTHING, &mut [])
    }
    let (sum, list, field, nothing, empty) = borrows();
    let noise = [9u64; 32].map(|n| n + 1);
    assert_eq!((*sum, *list[1], *field, nothing.is_none(), empty.len(), noise[31]), (2, 2, 4, true, 0, 10));
}

#[test]
fn parts_of_constants_are_promoted() {
    const DAYS: [u8; 2] = [31, 28];
    fn days(month: usize) -> &'static u8 { &DAYS[month] }
    let range: &'static std::ops::RangeInclusive<usize> = &(1..=size_of::<u16>());
    assert_eq!((*days(1), *range.end()), (28, 2));
}

#[test]
fn constants_keep_what_they_borrow() {
    const EMPTY: &Vec<u8> = &Vec::new();
    static ROWS: &[&[usize]] = &[&[fibonacci(5)], &[]];
    assert_eq!((EMPTY.len(), ROWS[0][0], ROWS[1].len()), (0, 5, 0));
}

#[test]
fn values_are_read_before_later_operands_change_them() {
    fn set(target: &mut (i32, i32)) -> i32 { target.0 = 9; 1 }
    let mut pair = (1, 2);
    let seen = (pair.0, set(&mut pair), pair.0);
    pair = (pair.1, pair.0);
    let mut items = [0, 1, 2];
    let mut i = 0;
    items[{ i += 1; i }] = i + 5;
    assert_eq!((seen, pair, items), ((1, 1, 9), (2, 9), [0, 5, 2]));
}
