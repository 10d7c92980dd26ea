#[test]
fn needs_a_feature() {}
