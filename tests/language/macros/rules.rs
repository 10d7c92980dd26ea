// Matching and transcription of `macro_rules!`.

macro_rules! kind {
    ($b:block) => {
        "block"
    };
    ($l:lifetime) => {
        "lifetime"
    };
    (- $i:ident) => {
        "negated name"
    };
    ($l:literal) => {
        "literal"
    };
    ($i:ident) => {
        "ident"
    };
    (type $t:ty) => {
        "type"
    };
    (pattern $p:pat) => {
        "pattern"
    };
    (item $i:item) => {
        "item"
    };
    (#[$m:meta]) => {
        "meta"
    };
    (visible $v:vis ,) => {
        "visibility"
    };
    ($t:tt) => {
        "tree"
    };
    ($e:expr) => {
        "expression"
    };
}

#[test]
fn each_fragment_matches_its_kind() {
    assert_eq!(kind!({ 1 }), "block");
    assert_eq!(kind!('a), "lifetime");
    assert_eq!(kind!(-x), "negated name");
    assert_eq!([kind!(-1.5), kind!(true), kind!('a'), kind!(b"x")], ["literal"; 4]);
    assert_eq!([kind!(x), kind!(r#fn), kind!(self)], ["ident"; 3]);
    assert_eq!(kind!(type Vec<Vec<(u8, &'static str)>>), "type");
    assert_eq!(kind!(pattern Some(1 | 2) | None), "pattern");
    assert_eq!(kind!(item fn f<A, B>(a: A, b: B) where A: Copy, B: Copy {}), "item");
    assert_eq!(kind!(#[cfg(all(a, b))]), "meta");
    assert_eq!([kind!(visible,), kind!(visible pub(crate) ,)], ["visibility"; 2]);
    assert_eq!([kind!(>>=), kind!(_), kind!([a b]), kind!(..=)], ["tree"; 4]);
    assert_eq!([kind!(|a, b| a), kind!(f::<A, B>(1)), kind!(const { 1 })], ["expression"; 3]);
}

macro_rules! count {
    () => { 0 };
    ($first:tt $($rest:tt)*) => { 1 + count!($($rest)*) };
}

#[test]
fn operators_and_lifetimes_are_one_tree() {
    assert_eq!(count!(a += 'b => ::c), 6);
    assert_eq!(count!(&&& +- <<= ->), 6);
}

macro_rules! double {
    ($e:expr) => {
        $e * 2
    };
}

#[test]
fn a_fragment_keeps_its_grouping() {
    assert_eq!(double!(1 + 2), 6);
    assert_eq!(10 - double!(double!(1) - 1), 8);
    assert_eq!(double!(-3_i32).abs(), 6);
}

macro_rules! is_one {
    (1) => {
        true
    };
    ($other:expr) => {
        false
    };
}
macro_rules! as_expression {
    ($e:expr) => {
        is_one!($e)
    };
}
macro_rules! as_tree {
    ($t:tt) => {
        is_one!($t)
    };
}

#[test]
fn a_forwarded_fragment_is_opaque() {
    assert!(!as_expression!(1));
    assert!(as_tree!(1));
}

macro_rules! table {
    ($base:expr; $($name:ident: [$($value:expr),* $(,)?] $(=> $bonus:literal)?);+) => {
        vec![$((stringify!($name), 0 $(+ $base * $value)* $(+ $bonus)?)),+]
    };
}

#[test]
fn repetitions_nest() {
    assert_eq!(table!(10; a: [1, 2,] => 5; b: []; c: [3]), [("a", 35), ("b", 0), ("c", 30)]);
}

macro_rules! all {
    ($($e:expr),*) => { $($e)&&* };
}

#[test]
fn an_operator_can_separate() {
    assert!(all!(true, 1 < 2) && !all!(true, false));
}

macro_rules! statements {
    ($($s:stmt);* => $e:expr) => {{ $($s;)* $e }};
}
macro_rules! unseparated {
    ($($s:stmt);*) => { $($s)* };
}

#[test]
fn statements_are_spliced() {
    assert_eq!(statements!(let a = 1; let mut b: i32 = 2; b += a; struct Unit; => 0 + b), 3);
    let mut total = 0;
    unseparated!(let step = 4; total += step; total *= step; if total > 0 { total += 1 });
    assert_eq!(total, 17);
}

macro_rules! pair_of {
    ($t:ty) => {
        ($t, $t)
    };
}
macro_rules! small {
    () => {
        0 | 1
    };
}
macro_rules! getter {
    ($name:ident -> $t:ty = $value:expr) => {
        fn $name(&self) -> $t {
            $value
        }
    };
}

trait Named {
    getter!(name -> &'static str = "trait");
}
struct Thing;
impl Named for Thing {}
impl Thing {
    getter!(size -> pair_of!(u8) = (1, 2));
}

#[test]
fn macros_stand_in_every_position() {
    assert_eq!((Thing.name(), Thing.size()), ("trait", (1, 2)));
    assert!(matches!(Some(1), Some(small!())));
}

macro_rules! construct {
    ($t:ty, $p:ident, $variant:path) => {
        (<$t>::new(), $p { x: 1 }.x, $variant(2))
    };
}
macro_rules! call {
    ($p:path) => {
        $p(3)
    };
}
macro_rules! bind {
    ($p:pat, $e:expr) => {
        match $e {
            whole @ $p => whole,
            _ => 0,
        }
    };
}
macro_rules! behind_reference {
    ($p:pat) => {
        matches!(&2, &$p)
    };
}
struct Point {
    x: i32,
}

#[test]
fn paths_and_patterns_are_usable() {
    assert_eq!(construct!(Vec<u8>, Point, Option::Some), (vec![], 1, Some(2)));
    assert_eq!(call!(Option::<u8>::Some), Some(3));
    assert_eq!(bind!(1 | 2, 2), 2);
    assert!(behind_reference!(1..=3));
}

macro_rules! define_adder {
    ($name:ident, $amount:expr) => {
        macro_rules! $name {
            ($x:expr) => {
                $x + $amount
            };
        }
    };
}
define_adder!(plus_five, 5);

#[test]
fn a_macro_defines_a_macro() {
    assert_eq!(plus_five!(1), 6);
}

macro_rules! record {
    ($(#[$meta:meta])* $v:vis struct $name:ident { $($fv:vis $field:ident: $t:ty),* }) => {
        $(#[$meta])* $v struct $name { $($fv $field: $t),* }
        impl $name { const FIELDS: &[&str] = &[$(stringify!($field)),*]; }
    };
}
record! {
    /// A doc comment is an attribute.
    #[derive(Debug, Default)]
    pub struct Record { pub a: u8, b: Option<bool> }
}

#[test]
fn attributes_and_visibilities_pass_through() {
    assert_eq!(
        format!("{:?} {:?}", Record::default(), Record::FIELDS),
        r#"Record { a: 0, b: None } ["a", "b"]"#
    );
}

macro_rules! cases {
    ($($name:ident: $value:expr,)*) => { $(#[test] fn $name() { assert!($value); })* };
}
cases! {
    generated_test: 1 < 2,
    fails_generated_test: 2 < 1,
}
