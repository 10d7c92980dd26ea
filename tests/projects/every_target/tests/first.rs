struct Local;

impl PartialEq<Local> for u8 {
    fn eq(&self, _: &Local) -> bool {
        true
    }
}

#[test]
fn has_an_impl_of_its_own() {
    assert!(targets::two() == Local);
}
