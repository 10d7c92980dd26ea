//! The sentences that say why a mutant survived.

use mutarium_report::Survival;

use crate::{mutant, run};

#[track_caller]
fn why(source: &str, text: &str) -> (Survival, String) {
    let report = run(source, "--explain");
    let mutant = mutant(&report, text);
    (mutant.survival.unwrap(), mutant.explanation.clone().unwrap())
}

#[track_caller]
fn assert_says(explanation: &str, words: &str) {
    assert!(explanation.contains(words), "no {words:?} in {explanation:?}");
}

#[test]
fn long_values_are_shown_from_near_where_they_part() {
    let line = |before: usize, after: usize| {
        let body = format!(r#"format!("{{}}{{}}{{}}", "a".repeat({before}), n * 3, "z".repeat({after}))"#);
        why(&format!("fn line(n: u8) -> String {{ {body} }}\n#[test] fn runs() {{ line(2); }}"), "n + 3").1
    };
    let (lead, tail) = ("a".repeat(40), "z".repeat(78));
    assert_says(&line(200, 0), &format!("returned `…{lead}5\"` instead of `…{lead}6\"`"));
    assert_says(&line(0, 200), &format!("returned `\"5{tail}…` instead of `\"6{tail}…`"));
}

#[test]
fn a_result_counts_as_the_same_only_where_both_sides_give_one() {
    let source = "
        fn small(n: u8) -> bool { assert!(n * 3 < 10); true }
        #[test] #[should_panic] fn panics_somewhere() { small(1); small(4); panic!() }
    ";
    let (survival, explanation) = why(source, "n + 3");
    assert_eq!(survival, Survival::Unobserved);
    assert_says(&explanation, "`1 * 3` gave `4` instead of `3`, but no assertion noticed");

    let source = "
        fn raise(level: &mut u8) -> bool { *level = (*level * 3).min(1); true }
        #[test] fn is_capped() { raise(&mut 2); }
    ";
    let (survival, explanation) = why(source, "*level + 3");
    assert_eq!(survival, Survival::SameResult);
    assert_says(&explanation, "but the result of `raise` stayed the same");
}

#[test]
fn a_changed_argument_is_what_the_function_left_behind() {
    let source = "fn raise(level: &mut u8) { *level *= 3; }\n#[test] fn runs() { raise(&mut 2); }";
    assert_says(&why(source, "*level += 3").1, "In `runs`, `raise` left behind `5` instead of `6`");
}

#[test]
fn only_a_few_of_the_values_tried_are_listed() {
    let source =
        "fn low(n: u8) -> bool { n < 50 }\n#[test] fn many() { for n in [1, 1, 2, 3, 4, 5] { low(n); } }";
    assert_says(&why(source, "n <= 50").1, "only try `1 < 50`, `2 < 50`, `3 < 50`, `4 < 50` and others.");
}

#[test]
fn a_boundary_names_its_value_only_where_one_side_is_fixed() {
    let below = |calls: &str| {
        why(
            &format!("fn below(a: u8, b: u8) -> bool {{ a < b }}\n#[test] fn runs() {{ {calls}; }}"),
            "a <= b",
        )
        .1
    };
    assert_says(&below("below(1, 7); below(9, 7)"), "no test tries the value 7.");
    assert_says(&below("below(1, 7); below(9, 5)"), "equal, which no test tries.");
}
