// Which names a macro's tokens can see, and where a macro can be seen.

macro_rules! swap {
    ($a:expr, $b:expr) => {{
        let held = $a;
        $a = $b;
        $b = held;
    }};
}

#[test]
fn a_macros_locals_are_its_own() {
    let (mut held, mut other) = (1, 2);
    swap!(other, held);
    assert_eq!((held, other), (2, 1));
    let left_value = 3;
    assert_eq!(left_value, left_value + 0);
}

#[test]
fn a_macro_sees_the_locals_before_it() {
    let x = 1;
    macro_rules! read {
        () => {
            format!("{x} {}", x)
        };
    }
    let x = 2;
    assert_eq!((read!().as_str(), x), ("1 1", 2));
}

#[test]
fn a_passed_name_is_the_callers() {
    macro_rules! declare {
        ($name:ident) => {
            let $name = 1;
            let y = 100;
            let _ = y;
        };
    }
    let y = 2;
    declare!(x);
    assert_eq!(x + y, 3);
}

macro_rules! bind_each {
    ([] $($name:ident)*) => { [$($name),*] };
    ([$first:literal $($rest:literal)*] $($name:ident)*) => {{
        let value = $first;
        bind_each!([$($rest)*] $($name)* value)
    }};
}

#[test]
fn each_expansion_has_its_own_names() {
    assert_eq!(bind_each!([1 2 3]), [1, 2, 3]);
}

macro_rules! twice {
    ($body:expr) => {
        'outer: for _ in 0..2 {
            $body;
            continue 'outer;
        }
    };
}

#[test]
fn labels_are_hygienic() {
    let mut rounds = 0;
    'outer: for _ in 0..5 {
        twice!({
            rounds += 1;
            if rounds > 0 {
                break 'outer;
            }
        });
    }
    assert_eq!(rounds, 1);
}

#[test]
fn items_are_not_hygienic() {
    macro_rules! define {
        () => {
            fn made() -> u8 {
                7
            }
        };
    }
    let early = made();
    define!();
    assert_eq!(early, 7);
}

#[test]
fn a_later_definition_shadows() {
    macro_rules! which {
        () => {
            1
        };
    }
    let first = which!();
    macro_rules! which {
        () => {
            2
        };
    }
    {
        macro_rules! which {
            () => {
                3
            };
        }
        assert_eq!(which!(), 3);
    }
    assert_eq!((first, which!()), (1, 2));
}

#[macro_use]
mod leaking {
    macro_rules! leaked {
        () => {
            4
        };
    }
}

mod by_path {
    crate::exported!(EARLY);
    macro_rules! shared {
        () => {
            $crate::by_path::EARLY
        };
    }
    pub(crate) use shared;
}

#[macro_export]
macro_rules! exported {
    ($name:ident) => {
        pub const $name: u8 = 5;
    };
}

#[test]
fn macros_are_found_by_path_and_by_import() {
    use by_path::shared as renamed;
    assert_eq!((leaked!(), by_path::shared!(), renamed!()), (4, 5, 5));
    assert_eq!(std::vec![1], core::matches!(1, 1).then_some([1]).unwrap());
}

mod unusual_names {
    #![allow(non_camel_case_types, dead_code)]
    struct Option;
    struct Result;
    struct Vec;
    mod std {}
    #[derive(Clone, Debug, Default, PartialEq, PartialOrd, Hash)]
    struct Plain(u8);

    #[test]
    fn library_macros_ignore_the_snippets_names() {
        assert_eq!(vec![Plain(1)].clone().len(), format!("{}", 1).len());
    }
}

#[test]
fn a_fragment_in_an_inner_macro_keeps_its_scope() {
    macro_rules! define {
        ($value:expr) => {
            macro_rules! read { () => { $value }; }
        };
    }
    let x = 1;
    define!(x);
    let x = 2;
    assert_eq!((read!(), x), (1, 2));
}

#[test]
fn a_statement_may_call_a_macro_that_is_imported_later() {
    later::declare!(x);
    mod later {
        macro_rules! declare { ($name:ident) => { let $name = 1; }; }
        pub(crate) use declare;
    }
    assert_eq!(x, 1);
}
