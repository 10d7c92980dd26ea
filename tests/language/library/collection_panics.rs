//! Collections panic with the messages of Rust's.

use std::collections::{BTreeSet, HashMap, VecDeque};

fn numbers() -> Vec<i32> {
    vec![1, 2, 3]
}

fn text() -> String {
    String::from("aé b")
}

#[test]
#[should_panic(expected = "range start index 4 out of range for slice of length 3")]
fn slice_start_past_the_end() {
    let _ = &numbers()[4..];
}

#[test]
#[should_panic(expected = "range end index 3 out of range for slice of length 3")]
fn slice_end_past_the_end() {
    let _ = &numbers()[1..=3];
}

#[test]
#[should_panic(expected = "slice index starts at 2 but ends at 1")]
fn slice_backwards() {
    let _ = &numbers()[2..1];
}

#[test]
#[should_panic(expected = "index out of bounds: the len is 3 but the index is 3")]
fn vector_index() {
    let _ = numbers()[3];
}

#[test]
#[should_panic(expected = "mid > len")]
fn split_past_the_end() {
    let _ = numbers().split_at(4);
}

#[test]
#[should_panic(expected = "chunk size must be non-zero")]
fn empty_chunks() {
    let _ = numbers().chunks(0);
}

#[test]
#[should_panic(
    expected = "copy_from_slice: source slice length (1) does not match destination slice length (3)"
)]
fn copy_of_another_length() {
    let _ = numbers().copy_from_slice(&[1]);
}

#[test]
#[should_panic(expected = "removal index (is 3) should be < len (is 3)")]
fn removal() {
    let _ = numbers().remove(3);
}

#[test]
#[should_panic(expected = "insertion index (is 4) should be <= len (is 3)")]
fn insertion() {
    let _ = numbers().insert(4, 0);
}

#[test]
#[should_panic(expected = "range end index 4 out of range for slice of length 3")]
fn drain_past_the_end() {
    let _ = numbers().drain(..4);
}

#[test]
#[should_panic(expected = "capacity overflow")]
fn huge_capacity() {
    let _ = Vec::<i32>::with_capacity(usize::MAX);
}

#[test]
#[should_panic(expected = "capacity overflow")]
fn endless_collection() {
    let _ = (0..).collect::<Vec<u64>>();
}

#[test]
#[should_panic(
    expected = "start byte index 2 is not a char boundary; it is inside 'é' (bytes 1..3) of `aé b`"
)]
fn text_inside_a_character() {
    let _ = &text()[2..];
}

#[test]
#[should_panic(expected = "end byte index 9 is out of bounds of `aé b`")]
fn text_past_the_end() {
    let _ = &text()[..9];
}

#[test]
#[should_panic(expected = "begin > end (3 > 1) when slicing `aé b`")]
fn text_backwards() {
    let _ = &text()[3..1];
}

#[test]
#[should_panic(expected = "assertion failed: self.is_char_boundary(new_len)")]
fn truncation_inside_a_character() {
    let _ = text().truncate(2);
}

#[test]
#[should_panic(expected = "cannot remove a char from the end of a string")]
fn removal_at_the_end() {
    let _ = text().remove(5);
}

#[test]
#[should_panic(expected = "Out of bounds access")]
fn deque_index() {
    let _ = VecDeque::from(numbers())[3];
}

#[test]
#[should_panic(expected = "assertion failed: j < self.len()")]
fn deque_swap() {
    let _ = VecDeque::from(numbers()).swap(0, 3);
}

#[test]
#[should_panic(expected = "no entry found for key")]
fn missing_key() {
    let _ = HashMap::from([(1, 2)])[&3];
}

#[test]
#[should_panic(expected = "range start is greater than range end in BTreeSet")]
fn backward_set_range() {
    let _ = BTreeSet::from([1]).range(3..1);
}

#[test]
#[should_panic(expected = "assertion failed: step != 0")]
fn zero_step() {
    let _ = (0..1).step_by(0);
}

#[test]
#[should_panic(expected = "attempt to add with overflow")]
fn open_range_overflow() {
    let _ = (255u8..).next();
}

#[test]
#[should_panic(expected = "attempt to add with overflow")]
fn sum_overflow() {
    let _ = [200u8, 100].iter().sum::<u8>();
}
