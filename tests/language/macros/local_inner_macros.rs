#[macro_export]
macro_rules! one {
    () => { 1 };
}

#[macro_export(local_inner_macros)]
macro_rules! key {
    ($name:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        struct $name([char; one!()]);
    };
}

key!(Key);

#[test]
fn a_derive_is_not_looked_for_among_the_macros_of_the_crate() {
    let key = Key(['k']);
    assert_eq!([key], [key]);
}

#[test]
fn a_character_compares_only_with_a_character() {
    assert_ne!(Key(['k']).0.to_vec(), []);
}
