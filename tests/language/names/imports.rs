// Modules, imports and what shadows what.

use self::outer::{
    self as renamed,
    Colour::*,
    inner::{self, *},
};
use late::value as late_value;
use nested::late;

mod nested {
    pub mod late {
        pub fn value() -> u8 {
            1
        }
    }
}

mod outer {
    #[derive(Debug, PartialEq)]
    pub enum Colour {
        Red,
        Mix(u8),
        Named { hue: u8 },
    }

    pub mod inner {
        pub fn shadowed() -> &'static str {
            "glob"
        }
        pub fn only_here() -> u8 {
            super::private() + super::super::root()
        }
        pub(in crate::outer) fn near() -> u8 {
            5
        }
        pub(super) const CLOSE: u8 = 6;
    }

    fn private() -> u8 {
        2
    }
    pub(crate) fn reach() -> u8 {
        inner::near() + self::inner::CLOSE
    }
}

fn root() -> u8 {
    3
}
fn shadowed() -> &'static str {
    "item"
}

#[test]
fn imports_resolve_in_any_order() {
    assert_eq!((late_value(), only_here(), renamed::reach()), (1, 5, 11));
    assert_eq!((shadowed(), inner::shadowed()), ("item", "glob"));
    assert!(matches!([Red, Mix(1), Named { hue: 2 }], [Red, Mix(1), Named { hue: 2 }]));
}

mod ring_a {
    pub use crate::ring_b::*;
    pub const A: u8 = 1;
    pub fn clash() {}
}
mod ring_b {
    pub use crate::ring_a::*;
    pub const B: u8 = 2;
    pub fn clash() {}
}

#[test]
fn globs_may_form_a_cycle_and_clash_unused() {
    use {ring_a::*, ring_b::*};
    assert_eq!(ring_a::B + ring_b::A + A, 4);
}

#[test]
fn a_blocks_items_are_visible_throughout_it() {
    let root = || 10;
    assert_eq!(root(), 10);
    {
        assert_eq!(root(), 20);
        fn root() -> u8 {
            helper::TEN * 2
        }
        mod helper {
            pub const TEN: u8 = super::LIMIT + 7;
        }
        let root = 30;
        assert_eq!(root, 30);
    }
}

struct Both {
    field: u8,
}
#[allow(non_snake_case)]
fn Both(field: u8) -> Both {
    Both { field }
}

#[test]
fn types_and_values_are_apart() {
    let u8: u8 = Both(4).field;
    assert_eq!(u8, 4);
}

#[test]
fn a_module_may_share_a_primitives_name() {
    use std::{f64, str, u32};
    let text: &str = str::from_utf8(b"ab").unwrap();
    assert_eq!((str::len(text), u32::MAX, u32::pow(2, 3)), (2, ::core::u32::MAX, 8));
    assert_eq!(f64::floor(f64::consts::PI), 3.0);
}

mod traits {
    pub trait Double {
        fn double(self) -> Self;
    }
    impl Double for u8 {
        fn double(self) -> u8 {
            self * 2
        }
    }
    pub mod prelude {
        pub use super::Double as _;
    }
}

#[test]
fn a_trait_is_in_scope_without_its_name() {
    use traits::prelude::*;
    assert_eq!(2u8.double(), 4);
}

extern crate alloc;

#[test]
fn the_prelude_can_be_shadowed() {
    enum Option {
        Some,
        None,
    }
    use Option::*;
    assert!(matches!((Some, None), (Option::Some, Option::None)));
    assert!(alloc::vec::Vec::<u8>::new().is_empty());
}

const LIMIT: u8 = 3;

#[test]
fn a_name_in_a_pattern_is_a_constant_if_there_is_one() {
    let describe = |n| match n {
        LIMIT => 0,
        root => root,
    };
    assert_eq!((describe(3), describe(4)), (0, 4));
}

mod r#match {
    #[test]
    fn r#fn() {
        let r#type = 1;
        let r#plain = 2;
        assert_eq!(r#type + plain, 3);
    }
}
