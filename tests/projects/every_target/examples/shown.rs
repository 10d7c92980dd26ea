fn main() {}

#[test]
fn in_an_example() {}
