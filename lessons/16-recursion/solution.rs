/// The cans in a pyramid, where each row is one shorter.
fn cans(rows: u64) -> u64 {
    if rows == 0 {
        return 0;
    }
    rows + cans(rows - 1)
}

#[test]
fn one_row() {
    assert_eq!(cans(1), 1);
}

#[test]
fn four_rows() {
    assert_eq!(cans(4), 10);
}
