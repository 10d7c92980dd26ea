//! What each form of pattern matches and binds.

#[test]
fn ranges() {
    let class = |n: i8| match n { i8::MIN => 0, ..-1 => 1, -1 | 0 => 2, 1..10 => 3, 10..=126 => 4, 127.. => 5 };
    assert_eq!([-128, -127, -2, -1, 0, 1, 9, 10, 126, 127].map(class), [0, 1, 1, 2, 2, 3, 3, 4, 4, 5]);
    let wide = |n: i128| match n { ..0 => 'n', 0 => 'z', i128::MAX => 'm', 1.. => 'p' };
    assert_eq!([i128::MIN, 0, 1 << 100, i128::MAX].map(wide), ['n', 'z', 'p', 'm']);
    let real = |x: f64| match x { 0.0 => 0, -1.5..0.0 => 1, 0.0..=1.0 => 2, _ => 3 };
    assert_eq!([-0.0, -1.5, 1.0, f64::NAN].map(real), [0, 1, 2, 3]);
    assert!(matches!(usize::MAX, 1..) && matches!('é', '\u{80}'..='\u{ff}'));
}

#[test]
fn first_matching_arm_wins() {
    let pick = |pair| match pair {
        (Some(1), _) => 0,
        (_, true) => 1,
        (Some(2 | 3), false) => 2,
        (None, _) => 3,
        (Some(_), false) => 4,
    };
    let pairs = [(Some(1), true), (Some(2), true), (Some(3), false), (None, false), (Some(9), false)];
    assert_eq!(pairs.map(pick), [0, 1, 2, 3, 4]);
}

#[test]
fn guard_runs_for_each_alternative() {
    let mut seen = Vec::new();
    match (1, 2) {
        (a, _) | (_, a) if { seen.push(a); false } => {}
        (1 | _, 2) if { seen.push(0); false } => {}
        _ => {}
    }
    assert_eq!(seen, [1, 2, 0, 0]);
}

#[test]
fn many_alternatives_stay_small() {
    let row = [1u8; 20];
    assert!(matches!(row, [0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, 0 | 1, ..]));
}

#[test]
fn slices() {
    let describe = |items: &[u8]| match items {
        [] => 0,
        [only] => *only,
        [1, .., 9] => 19,
        [first, middle @ .., last] => first + last + 10 * middle.len() as u8,
    };
    assert_eq!([describe(&[]), describe(&[7]), describe(&[1, 9]), describe(&[2, 0, 0, 3])], [0, 7, 19, 25]);
    let mut array = [1, 2, 3, 4];
    let [first, rest @ .., last] = &mut array;
    std::mem::swap(first, last);
    rest[1] = 0;
    assert_eq!(array, [4, 2, 0, 1]);
}

#[test]
fn strings_and_bytes() {
    let word = |text: &str| match text { "" => 0, "a" | "ab" => 1, "é" => 2, _ => 3 };
    assert_eq!(["", "ab", "é", "abc"].map(word), [0, 1, 2, 3]);
    assert!(matches!(&b"ab"[..], b"ab") && !matches!(&b"abc"[..], b"ab") && matches!(b"xy", b"xy"));
}

#[test]
fn named_constants() {
    #[derive(PartialEq)]
    enum Shape { Dot, Line(i32, &'static str) }
    trait Limit { const LIMIT: u8; }
    impl Limit for Shape { const LIMIT: u8 = 2u8.pow(3); }
    const LINE: Shape = Shape::Line(-3, "x");
    const BYTES: &[u8] = "hi".as_bytes();
    const NAME: &str = "name";
    assert!(matches!(Shape::Line(-3, "x"), LINE) && !matches!(Shape::Line(-3, "y"), LINE) && !matches!(Shape::Dot, LINE));
    assert!(matches!(&b"hi"[..], BYTES) && matches!("name", NAME) && matches!(8, 0..=<Shape as Limit>::LIMIT));
}

#[test]
fn whole_and_parts() {
    let whole @ (number, _) = (1, String::from("a"));
    assert_eq!((number, whole.1.as_str()), (1, "a"));
    let outer @ Some(inner @ 1..=5) = Some(3) else { panic!() };
    assert_eq!((outer, inner), (Some(3), 3));
    let (Ok(either) | Err(either)) = Err::<u8, u8>(4);
    assert_eq!(either, 4);
}

#[test]
fn if_let_guards() {
    let parse = |text: Option<String>| match text {
        Some(text) if let Ok(number) = text.parse::<i32>() && number > 0 => format!("{text}+"),
        Some(text) => text,
        None => String::new(),
    };
    assert_eq!([parse(Some("4".into())), parse(Some("x".into()))], ["4+", "x"]);
}

#[test]
fn cases_without_values_need_no_arm() {
    enum Void {}
    let result: Result<u8, (u8, Void)> = Ok(1);
    let Ok(number) = result;
    assert_eq!(None::<&Void>.map_or(number, |void| match *void {}), 1);
}

#[test]
fn arms_with_a_long_common_start() {
    let pick = |bytes: &[u8]| match bytes {
        b"0123456789012345678901234567890123456789a" => 1,
        b"0123456789012345678901234567890123456789b" => 2,
        _ => 3,
    };
    assert_eq!(['a', 'b', 'c'].map(|end| pick(format!("{}{end}", "0123456789".repeat(4)).as_bytes())), [1, 2, 3]);
}
