fn digits(mut number: u32) -> u32 {
    let mut count = 1;
    while number >= 10 {
        number /= 10;
        count += 1;
    }
    count
}

#[test]
fn one_digit() {
    assert_eq!(digits(7), 1);
}
