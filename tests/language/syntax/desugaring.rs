// Syntax that the front end rewrites into simpler forms.

struct Point {
    x: i32,
    y: i32,
}
struct Wrapper(i32, i32, i32);

#[test]
fn assignments_destructure() {
    let (mut a, mut b, mut list) = (1, 2, [0; 3]);
    (a, b) = (b, a + b);
    assert_eq!((a, b), (2, 3));
    [list[2], .., _] = [7, 8, 9, 10];
    Point { x: a, y: list[0] } = Point { x: 4, y: 5 };
    Wrapper(.., b) = Wrapper(0, 0, 6);
    _ = a;
    assert_eq!((a, b, list), (4, 6, [5, 0, 7]));
}

#[test]
fn loops_and_blocks_take_labels() {
    let mut seen = Vec::new();
    'rows: for row in 0.. {
        let mut column = 0;
        'columns: while let true = column < 3 {
            column += 1;
            match (row, column) {
                (0, 2) => continue 'rows,
                (1, 1) => continue 'columns,
                (2, _) => break 'rows,
                _ => seen.push((row, column)),
            }
        }
    }
    let size = 'size: {
        if seen.len() > 2 {
            break 'size "many";
        }
        "few"
    };
    assert_eq!((seen, size), (vec![(0, 1), (1, 2), (1, 3)], "many"));
}

#[test]
fn each_range_has_its_type() {
    assert_eq!(format!("{:?}", (.., 1.., ..2, ..=3, 1..2, 1..=2)), "(.., 1.., ..2, ..=3, 1..2, 1..=2)");
}

fn add(a: &str, b: Option<i32>) -> Option<i32> {
    Some(a.parse::<i32>().ok()? + b?)
}

#[test]
fn the_question_mark_returns_early() {
    assert_eq!((add("1", Some(2)), add("x", Some(2)), add("1", None)), (Some(3), None, None));
}

#[test]
fn conditions_bind_names() {
    let nested = ((1, (2, Some(3))), 4);
    let value = 0;
    let found = if let Some(value) = nested.0.1.1
        && let 3 = value
        && value > nested.0.0
    {
        value
    } else {
        value
    };
    let Some(other) = add("2", Some(value)) else { panic!() };
    assert_eq!((found, other), (3, 2));
}

#[test]
fn literals_have_their_values() {
    assert_eq!(
        (0xff_u8, 0o17, 0b1_01, 1_000i64, b'\n', 1f32, 1e3, 2.),
        (255, 15, 5, 1000, 10, 1.0, 1000.0, 2.0)
    );
    assert_eq!(
        "a\
        b\u{e9}\x41",
        r"abéA"
    );
    assert!(matches!((-1, -1.5), (-2..=-1, ..-1.0)));
}

#[test]
fn names_are_compared_in_normal_form() {
    let café = 1;
    assert_eq!(café, 1);
}

enum Only {
    One(u8),
}
type Alias = Only;

macro_rules! same {
    ($length:expr) => { $length };
}

fn filled<const N: usize>() -> [u8; same!(N)] {
    let mut value = 0;
    Alias::One(value) = Alias::One(7);
    [value; _]
}

#[test]
fn a_macro_or_an_alias_may_stand_in_between() {
    assert_eq!(filled::<2>(), [7, 7]);
}
