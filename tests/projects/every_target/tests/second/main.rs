#[test]
fn sees_no_impl_of_another_test() {
    assert!(targets::two() != Default::default());
}
