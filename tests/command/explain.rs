//! Why a mutant survived, the test that kills it, and proofs of equivalence.

use mutarium_report::{LineIndex, Status, Survival};

use crate::{DIVIDE, Folder, PARTY, mutant, run};

/// Checks with rustc that the test offered for the mutant that writes `text` kills it, and gives the test.
#[track_caller]
pub fn killing_test(source: &str, text: &str) -> String {
    let report = run(source, "--explain");
    let mutant = mutant(&report, text);
    let test = mutant.killing_test.clone().unwrap_or_else(|| panic!("no test: {:?}", mutant.explanation));
    let mut mutated = source.to_owned();
    mutated.replace_range(LineIndex::new(source).range(mutant.location), &mutant.replacement);
    let folder = Folder::with(&[]);
    assert!(folder.passes_under_rustc(&format!("{source}{test}")), "{test}");
    assert!(!folder.passes_under_rustc(&format!("{mutated}{test}")), "{test}");
    test
}

#[test]
fn the_party_survivor_misses_the_value_ten() {
    let report = run(PARTY, "--explain");
    let survivor = mutant(&report, "10 < beers");
    let explanation = survivor.explanation.as_ref().unwrap();
    assert_eq!(survivor.survival, Some(Survival::SameValue));
    assert!(
        ["`10 <= 11`", "`10 <= 2`", "the value 10"].iter().all(|part| explanation.contains(part)),
        "{explanation}"
    );
    assert!(
        killing_test(PARTY, "10 < beers").contains(r#"assert_eq!(party_checker(10), "We got a party!");"#)
    );
}

#[test]
fn the_test_for_a_division_does_not_divide_by_zero() {
    assert!(!killing_test(DIVIDE, "x - y").contains("should_panic"));
}

#[test]
fn each_way_to_survive_is_told_apart() {
    let source = "
        fn capped(a: u32) -> u32 { (a + 2).min(1) }
        fn doubled(b: u32) -> u32 { b * 2 }
        fn unused(c: u32) -> u32 { c / 2 }
        #[test] fn loosely() { assert_eq!(capped(5), 1); assert!(doubled(5) > 0); }
    ";
    let (plain, report) = (run(source, ""), run(source, "--explain"));
    let survival = |text| mutant(&report, text).survival.unwrap();
    assert_eq!(
        ["a - 2", "b + 2", "c * 2"].map(survival),
        [Survival::SameResult, Survival::Unchecked, Survival::NotReached]
    );
    assert!(mutant(&report, "b + 2").explanation.as_ref().unwrap().contains("returned `7` instead of `10`"));
    assert_eq!(plain.summary, report.summary);
}

#[test]
fn an_edge_that_no_literal_names_is_found() {
    assert!(
        killing_test("fn fits(n: u64) -> bool { n / 7 * 3 + n < 987_654 }", "n <= 987_654")
            .contains("fits(691359)")
    );
}

#[test]
fn a_private_function_is_reached_through_its_caller_and_hidden_fields_through_methods() {
    let source = "
        mod bank {
            #[derive(Default)]
            pub struct Account { deposits: Vec<u32> }
            fn fee(amount: u32) -> u32 { if amount < 500 { 2 } else { 0 } }
            impl Account {
                pub fn deposit(&mut self, amount: u32) { self.deposits.push(fee(amount)); }
                pub fn fees(&self) -> u32 { self.deposits.iter().sum() }
            }
        }
    ";
    assert!(killing_test(source, "amount <= 500").contains(".deposit(500)"));
}

#[test]
fn structs_enums_strings_and_slices_are_built_and_shrunk() {
    let source = r#"
        enum Shape { Dot, Line { length: u8 } }
        struct Sheet { name: String, shapes: Vec<Shape> }
        fn long_lines(sheets: &[Sheet], name: Option<&str>) -> usize {
            let chosen = sheets.iter().filter(|sheet| Some(sheet.name.as_str()) == name);
            chosen.flat_map(|sheet| &sheet.shapes).filter(|shape| matches!(shape, Shape::Line { length } if *length > 9)).count()
        }
    "#;
    let test = killing_test(source, "*length >= 9");
    assert!(
        test.contains(r#"[Sheet { name: String::from(""), shapes: vec![Shape::Line { length: 9 }] }]"#),
        "{test}"
    );
}

#[test]
fn a_change_to_self_is_checked_without_debug_or_partial_eq() {
    let source =
        "struct Counter { count: u32 }\nimpl Counter { fn add(&mut self, n: u32) { self.count += n; } }";
    assert!(killing_test(source, "self.count *= n").contains("assert_eq!(the_counter.count, "));
}

#[test]
fn equivalence_is_claimed_only_after_every_input() {
    let larger = |ty| {
        format!(
            "fn larger(a: {ty}) -> {ty} {{ if a > 7 {{ a }} else {{ 7 }} }}\n#[test] fn nine() {{ larger(9); }}"
        )
    };
    let report = run(&larger("u8"), "--explain");
    let proved = mutant(&report, "a >= 7");
    assert!(proved.proved_equivalent && proved.status == Status::Survived);
    assert!(proved.explanation.as_ref().unwrap().contains("all 256 possible inputs"));

    let report = run(&larger("u64"), "--explain");
    let unproved = mutant(&report, "a >= 7");
    assert!(!unproved.proved_equivalent && unproved.killing_test.is_none());
    assert!(unproved.explanation.as_ref().unwrap().contains("does not prove"));
}

#[test]
fn what_a_test_cannot_assert_is_still_no_proof() {
    let printing = "fn log(n: u8) { if n > 7 { println!(\"high\"); } }";
    let borrowing = "fn pick<'a>(n: &'a u8) -> &'a u8 { if *n > 7 { n } else { &7 } }";
    for source in [printing, borrowing] {
        assert!(!mutant(&run(source, "--explain"), "n >= 7").proved_equivalent, "{source}");
    }
}

#[test]
fn only_the_outermost_result_of_a_recursion_counts() {
    let source = "fn parity(n: u8) -> u8 { if n == 0 { 0 } else { parity(n - 1) ^ 1 } }\n\
                  #[test] fn even() { assert_eq!(parity(2), 0); }";
    let report = run(source, "--explain");
    let constant =
        report.survivors().into_iter().find(|(_, mutant)| mutant.operator == "return-value").unwrap().1;
    assert!(constant.explanation.as_ref().unwrap().contains("only returns `0`."), "{constant:?}");
}
