// `assert!` prints its parsed condition, and `stringify!` its tokens.

#[derive(Default, PartialEq)]
struct Point {
    x: i32,
    y: i32,
}

#[test]
#[should_panic(expected = "failed: Point { x: -1, ..Default::default() } == Point { x, y: [0; 2][1] as i32 }")]
fn a_condition_is_spaced_anew() {
    let x = 1;
    assert!(Point{x:- 1,..Default::default()}==Point{x,y:[0;2][1]as i32,},);
}

#[test]
#[should_panic(expected = "failed: matches!(<Vec<u8>>::new()[..],[1|2, ..]) || (|a: u8| -> bool { a > 1 })(0)")]
fn a_macro_inside_keeps_its_spacing() {
    debug_assert!(matches!( <Vec<u8>>::new()[..],[1|2, ..] )||(|a:u8|->bool{a>1})(0));
}

#[test]
#[should_panic(expected = "failed: !((2 - 1) * -3 < (0 - 1i32).abs())")]
fn fragments_get_the_parentheses_that_they_need() {
    macro_rules! refute {
        ($condition:expr) => { assert!(!$condition) };
        ($a:expr, $b:expr, $c:expr) => { refute!($a*$b<$c.abs()) };
    }
    refute!(2-1, -3, 0-1i32);
}

#[test]
#[should_panic(expected = "assertion failed: first_long_name > 1000000 && second_long_name > 1000000 &&
    first_long_name != second_long_name")]
fn a_long_condition_is_broken() {
    let (first_long_name, second_long_name) = (1, 2);
    assert!(first_long_name > 1000000 && second_long_name > 1000000 && first_long_name != second_long_name);
}

#[test]
#[should_panic(expected = "assertion failed: match points[..] {
    [Point { x: 0, .. }] | [] => true,
    [ref first, ..] if first.y > 0 => { let y = first.y; y % 2 == 0 }
    _ => false,
}")]
fn a_long_match_has_a_line_for_each_arm() {
    let points = [Point { x: 1, y: 1 }, Point::default()];
    let points = &points[..];
    assert!(match points[..] { [Point{x:0,..}]|[]=>true, [ref first,..] if first.y>0=>{let y=first.y;y%2==0}, _=>false });
}

#[test]
fn tokens_keep_their_spacing_unless_a_macro_wrote_them() {
    macro_rules! text {
        (call $name:ident $argument:expr) => { stringify!($name($argument)+1) };
        (statement $statement:stmt) => { stringify!($statement) };
        (pattern $pattern:pat) => { stringify!(let $pattern) };
    }
    assert_eq!(stringify!(a+b , c . d (e) {f} { g }), "a+b, c.d(e) {f} { g }");
    assert_eq!(text!(call f a*b), "f (a*b)+ 1");
    assert_eq!(text!(statement let x=1), "let x=1");
    assert_eq!(text!(pattern A|B), "let A|B");
}

#[test]
fn long_tokens_are_broken() {
    assert_eq!(
        stringify!(the_first_of_three_long_names + the_second_of_three_long_names + the_third_of_three),
        "the_first_of_three_long_names + the_second_of_three_long_names +\nthe_third_of_three"
    );
}
