fn main() {}

#[test]
fn never_run() {}
