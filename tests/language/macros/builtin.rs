// The macros that the compiler expands, and conditional compilation.

#[test]
fn concat_joins_literals() {
    assert_eq!(concat!("a", 1, -2, 1.50, 'c', true, 0x10, stringify!(x), concat!("y"),), "a1-21.50ctrue16xy");
    assert_eq!(format!(concat!("{}", "-{}"), 1, 2), "1-2");
}

macro_rules! text {
    ($e:expr) => {
        stringify!($e)
    };
}

#[test]
fn stringify_keeps_spacing() {
    assert_eq!(stringify!(a+b  *  c), "a+b * c");
    assert_eq!(stringify!(Vec<&'a mut [u8; 2]>), "Vec<&'a mut [u8; 2]>");
    assert_eq!(stringify!(if a { b } else {c}), "if a { b } else {c}");
    assert_eq!(stringify!(f ( a , b )), "f(a, b)");
    assert_eq!(text!(list.iter()
        .any(|x| *x > 1)), "list.iter().any(|x| *x > 1)");
}

#[test]
#[should_panic(expected = "assertion failed: 1 + 1 > [1, 2].len()")]
fn assert_quotes_its_condition() {
    assert!(1 + 1 > [1, 2].len());
}

macro_rules! line_of_call {
    () => {
        line!()
    };
}

mod inner {
    pub const PATH: &str = module_path!();
}

#[test]
fn places_are_those_of_the_outermost_call() {
    assert_eq!((line!(), column!(), line_of_call!()), (43, 26, 43));
    assert!(inner::PATH.ends_with("::inner") && file!().ends_with("builtin.rs"));
}

#[cfg(test)]
const MODE: &str = "test";
#[cfg(not(test))]
const MODE: &str = does_not_exist;

#[cfg_attr(all(test, any(unix, windows)), derive(Debug), derive(Default))]
struct Settings {
    #[cfg(debug_assertions)]
    checked: bool,
    #[cfg(feature = "missing")]
    other: Unknown,
}

fn parameters(#[cfg(false)] unused: Unknown, used: u8) -> u8 {
    used
}

#[test]
fn conditions_remove_code() {
    #[cfg(target_pointer_width = "32")]
    let MODE = unknown();
    #[cfg(any())]
    unknown!();
    let list = [
        1,
        #[cfg(not(all()))]
        2,
        3,
    ];
    let arm = match parameters(1) {
        #[cfg(false)]
        1 => "removed",
        _ => "kept",
    };
    assert_eq!((MODE, list, arm, cfg!(debug_assertions)), ("test", [1, 3], "kept", true));
    assert_eq!(format!("{:?}", Settings::default()), "Settings { checked: false }");
}

#[test]
fn format_strings_find_their_arguments() {
    let (name, width, digits) = ("x", 6, 2);
    assert_eq!(format!("{1}{}{0}{}{name}{n}", 'a', 'b', n = 3), "baabx3");
    assert_eq!(format!("{:width$.digits$}|{:<2$}|{:.*}", 1.0, 7, 3, 0.5), "  1.00|7  |0.500");
    assert_eq!(format!("{{{name:*^5}}}{0:+05}{0:#x}{0:#06b}{0:02X?}", 10), "{**x**}+00100xa0b10100A");
    assert_eq!(format!("{:}>3}{ }{:é<2 }", 1, 2, 3), "}}123é");
    assert_eq!(format!(r#"{name:?}""#), "\"x\"\"");
}

#[test]
fn format_arguments_are_evaluated_once_and_in_order() {
    let mut count = 0;
    let mut next = || {
        count += 1;
        count
    };
    assert_eq!(format!("{1} {0} {1:?} {last}", next(), next(), last = next()), "2 1 2 3");
}

#[test]
fn format_arguments_can_be_kept_in_a_variable() {
    let word = String::from("kept");
    let arguments = format_args!("{} {word} {}", 1 + 1, word.len());
    assert_eq!(arguments.to_string(), "2 kept 4");
}

#[test]
fn long_text_is_split_between_characters() {
    let text = format!("ééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé{}", 1);
    assert_eq!(text.chars().count(), 70);
}

cfg_select! {
    windows => { const SYSTEM: &str = "windows"; }
    _ => { const SYSTEM: &str = "other"; }
}

#[test]
fn the_first_condition_that_holds_is_selected() {
    assert_eq!((SYSTEM, cfg_select! { not(test) => 1, test => 2, _ => 3 }), ("other", 2));
}

#[test]
#[should_panic(expected = "assertion `left != right` failed: round 1\n  left: 2\n right: 2")]
fn a_comparison_takes_a_message() {
    let round = 1;
    assert_ne!(2, 1 + 1, "round {round}",);
}

#[test]
fn a_message_is_evaluated_only_on_failure() {
    assert!(true, "{}", None::<u8>.unwrap());
    assert_eq!(1, 1, "{}", None::<u8>.unwrap());
    const { assert!(1 < 2, "never") }
}
