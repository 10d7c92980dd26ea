// Each name is declared with one character, and used with the several that make it up.

fn café() -> u8 {
    1
}

fn ạ() -> u8 {
    2
}

fn 한() -> u8 {
    3
}

#[test]
fn composed_and_decomposed_names_are_the_same() {
    assert_eq!([café(), ạ(), 한()], [1, 2, 3]);
}
