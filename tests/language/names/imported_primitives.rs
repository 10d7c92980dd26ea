mod reexports {
    pub use {str, u8, u16 as Short};
}

#[test]
fn a_primitive_type_can_be_imported() {
    let text: &reexports::str = "ab";
    assert_eq!(reexports::str::len(text), 2);
    assert_eq!(reexports::Short::from(reexports::u8::MAX), 255);
}
