// The names of functions and closures, from which logging macros take the function that they stand in.

use std::any::type_name_of_val;

/// Without the crate's name, which depends on how the file is compiled.
fn name<T>(value: T) -> String {
    type_name_of_val(&value).replace(concat!(module_path!(), "::"), "")
}

struct Shelf<T>(T);

trait Stock<A> {
    fn count(&self) -> String;
}

impl<T> Shelf<T> {
    fn fill<U>(&self) -> [String; 2] {
        fn here() {}
        [name(here), name(|| ())]
    }
}

impl<T> Stock<u8> for Shelf<T> {
    fn count(&self) -> String {
        fn here() {}
        name(here)
    }
}

async fn later() {}

#[test]
fn functions_have_their_paths() {
    assert_eq!(name(name::<u8>), "name<u8>");
    assert_eq!(name(Shelf::<i8>::fill::<u8>), "Shelf<i8>::fill<u8>");
    assert_eq!(name(<Shelf<i8> as Stock<u8>>::count), "<Shelf<i8> as Stock<u8>>::count");
    assert_eq!(name(Vec::<u8>::new), "alloc::vec::Vec<u8>::new");
    assert_eq!(name(Some::<u8>), "core::option::Option<u8>::Some::{{constructor}}");
}

#[test]
fn what_lies_in_a_function_is_named_after_it() {
    assert_eq!(Shelf(1).fill::<u8>(), ["Shelf<_>::fill::here", "Shelf<i32>::fill<u8>::{{closure}}"]);
    assert_eq!(Shelf(1).count(), "<Shelf<_> as Stock<u8>>::count::here");
    assert_eq!(name(later()), "later::{{closure}}");
}
