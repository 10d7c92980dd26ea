// The built-in derives.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Shape {
    #[default]
    Dot,
    Line(u8),
    Box {
        width: u8,
        r#type: String,
    },
    Blank(),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Level {
    High = 10,
    Low = -1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Never {}

#[derive(Clone, std::fmt::Debug, Default, PartialEq, PartialOrd)]
struct Pair<'a, T: Copy = f64, const N: usize = 1>(&'a str, T)
where
    T: Sized;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Unit;

fn boxed(width: u8) -> Shape {
    Shape::Box { width, r#type: "t".into() }
}

#[test]
fn debug_shows_each_shape() {
    let shapes = [Shape::default(), Shape::Line(1), boxed(2).clone(), Shape::Blank()];
    assert_eq!(format!("{shapes:?}"), r#"[Dot, Line(1), Box { width: 2, type: "t" }, Blank]"#);
    assert_eq!(format!("{:#?}", Shape::Line(1)), "Line(\n    1,\n)");
    assert_eq!(format!("{Unit:?} {:?} {:?}", Level::Low, <Pair>::default()), r#"Unit Low Pair("", 0.0)"#);
    assert_eq!(format!("{:?}", None::<Never>), "None");
}

#[test]
fn order_is_by_discriminant_and_then_by_field() {
    assert!(Level::Low < Level::High && Shape::Dot < Shape::Line(0) && Shape::Line(9) < boxed(0));
    assert_eq!((boxed(1).cmp(&boxed(2)), boxed(1).cmp(&boxed(1))), (Ordering::Less, Ordering::Equal));
    assert!(boxed(1) != boxed(2) && Shape::Dot != Shape::Blank() && Unit == Unit);
    let undefined: Pair = Pair("a", f64::NAN);
    assert_eq!(undefined.partial_cmp(&undefined), None);
    assert!(undefined != undefined && undefined < Pair("b", 0.0));
}

struct Recorder(Vec<u8>);

impl Hasher for Recorder {
    fn finish(&self) -> u64 {
        0
    }
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }
}

#[test]
fn hash_feeds_the_discriminant_and_the_fields() {
    let mut recorder = Recorder(Vec::new());
    (Unit, Shape::Line(7)).hash(&mut recorder);
    assert_eq!(recorder.0, [1, 0, 0, 0, 0, 0, 0, 0, 7]);
}

struct Bare;

#[derive(Default)]
enum Maybe<T> {
    #[default]
    Nothing,
    Just(T),
}

#[derive(Clone, Debug)]
struct Ahead<I: Iterator> {
    rest: I,
    next: Option<I::Item>,
}

#[derive(Debug, PartialEq)]
struct Tail<T: ?Sized>(u8, T);

#[test]
fn bounds_are_those_of_rustc() {
    assert!(matches!(Maybe::<Bare>::default(), Maybe::Nothing));
    assert_eq!(
        format!("{:?}", Ahead { rest: 1..2, next: Some(0) }.clone()),
        "Ahead { rest: 1..2, next: Some(0) }"
    );
    let tail: &Tail<[u8]> = &Tail(1, [2, 3]);
    assert_eq!(format!("{tail:?} {}", tail == tail), "Tail(1, [2, 3]) true");
}

#[derive(PartialEq, PartialOrd, Hash)]
#[repr(u64)]
enum Wide {
    Small = 1,
    Huge = u64::MAX,
}

#[test]
fn discriminants_have_the_type_of_the_representation() {
    assert!(Wide::Small < Wide::Huge);
}
