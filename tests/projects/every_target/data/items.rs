pub fn two() -> u8 {
    2
}

mod beside;

#[test]
fn a_module_of_an_included_file_lies_beside_it() {
    assert_eq!(beside::FOLDER, "data");
}
