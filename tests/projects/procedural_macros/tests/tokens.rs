#[derive(Default, PartialEq, Debug)]
struct Lucky(u8);

use macros::*;
use macros::Default;

#[derive(Clone, shop::Describe)]
#[unchanged]
#[note]
#[derive(PartialEq)]
enum Size {
    #[cfg(not(test))]
    Small = 1 << 2,
    Large,
}

#[test]
fn a_derive_sees_its_item_after_cfg() {
    assert_eq!((shop::Cart::NAME, shop::Cart::SEEN), ("CART", "#[note(first)]pubstructCart{#[note]pubcount:u32,}"));
    assert_eq!(Size::SEEN, "#[unchanged]#[note]#[derive(PartialEq)]enumSize{Large,}");
    assert!(Size::Large.clone() == Size::Large);
}

#[test]
fn an_import_further_down_hides_a_built_in_derive() {
    assert_eq!(Lucky::default(), Lucky(7));
}

#[test]
fn names_resolve_by_their_spans() {
    let x = 1;
    declare_privately!();
    assert_eq!(x, 1);
    declare_openly!();
    assert_eq!((x, same!(x), relexed!(x), in_own_edition!()), (2, 2, 2, 4));
}

const TEN: u8 = 10;

macro_rules! passing_on {
    ($(#[$attribute:meta])* $name:ident, $value:expr) => {
        $(#[$attribute])*
        fn $name() -> u8 {
            same!($value * $crate::TEN)
        }
    };
}

#[test]
fn fragments_pass_through() {
    passing_on!(#[plus(0)] thirty_one, 1 + 2);
    assert_eq!(thirty_one(), 31);
}

#[test]
fn tokens_are_printed_as_by_rustc() {
    assert_eq!(quoted!(f(a,b) . x::<&'a T>{y}), "f(a,b).x::<&'a T>{y}");
    assert_eq!(quoted_one_by_one!(f(a,b).x::<&'a T>{y}; #[z] if(m!(1))), "f(a,b).x ::<& 'a T > { y }; #[z] if (m!(1))");
}

#[test]
fn text_becomes_tokens() {
    let all = relexed!(('l: { break 'l r#"a"b"# }, 1..2, 1.max(2), 1e+1, b'\'', 0xe+1, 'a', -2.));
    assert_eq!(all, ("a\"b", 1..2, 2, 10.0, b'\'', 15, 'a', -2.0));
    assert_eq!(literals!(), (-3, 2.0, '\'', b"\0\xff\"'", "é\n\"'", -0.15));
}

#[test]
fn a_macro_can_ask_where_a_token_is() {
    assert_eq!(place!([1,  2]), (line!() as usize, 23, 30, "[1,  2]"));
}

#[test]
fn made_code_sees_no_private_field() {
    assert_eq!(first_of!(Box::new((5, 6))), 5);
}
