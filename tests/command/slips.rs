//! What the compiler says of the slips that people make as they type, and the fixes that it offers.

use mutarium_report::{Diagnostic, LineIndex, TestReport};

use crate::Folder;

fn diagnostics(source: &str) -> Vec<Diagnostic> {
    let ran = Folder::with(&[("slip.rs", source)]).mutarium("test slip.rs --format json");
    let report: TestReport = serde_json::from_str(&ran.stdout).unwrap();
    report.diagnostics.into_iter().filter(|it| it.level != mutarium_report::Level::Warning).collect()
}

const TWO_FUNCTIONS: &str = r#"struct Till;

impl Till {
    fn fee(age: u8) -> u8 {
        if age > 64 {
            println!("senior");
            return 5;
        }
        for _ in 0..age {
            println!("a year");
        }
        10
    }

    fn name() -> &'static str {
        "till"
    }
}

fn last() {}
"#;

/// The lines that the error points to, once this text is gone from that line.
fn blamed(line: usize, gone: &str) -> Vec<u32> {
    let mut lines: Vec<String> = TWO_FUNCTIONS.lines().map(String::from).collect();
    let start = lines[line - 1].rfind(gone).unwrap();
    lines[line - 1].replace_range(start..start + gone.len(), "");
    let error = diagnostics(&lines.join("\n")).remove(0);
    error.related.iter().map(|it| it.location.start.line).chain(error.label.map(|_| error.line)).collect()
}

#[test]
fn a_missing_brace_or_quote_is_found_by_the_indentation() {
    assert_eq!(blamed(8, "}"), [5, 7]);
    assert_eq!(blamed(11, "}"), [9, 10]);
    assert_eq!(blamed(13, "}"), [4, 12]);
    assert_eq!(blamed(18, "}"), [3, 17]);
    assert_eq!(blamed(5, "{"), [5, 8]);
    assert_eq!(blamed(9, "{"), [9, 11]);
    assert_eq!(blamed(15, "{"), [15, 17]);
    assert_eq!(blamed(3, "{"), [3, 18]);
    assert_eq!(blamed(6, "\""), [6]);
    assert_eq!(blamed(10, "\""), [10]);
}

#[test]
fn the_offered_fix_mends_the_slip() {
    let cases = [
        ("fn f(a: u8) -> u8 { retrun a; }", "return a"),
        ("fn f() { lte b = 1; }", "let b"),
        ("fn f() { let mtu b = 1; }", "mut b"),
        ("fn f(a: u8) { whlie a > 1 {} }", "while a"),
        ("fn f(a: u8) { mtach a { _ => {} } }", "match a"),
        ("fn f() { for a ni 0..2 {} }", "a in 0"),
        ("fn f() { loop { braek; } }", "break;"),
        ("fnn f() {}", "fn f"),
        ("pub fnn f() {}", "pub fn f"),
        ("pbu fn f() {}", "pub fn f"),
        ("strcut A;", "struct A"),
        ("function f() {}", "fn f"),
        ("fn f(a: bool) -> bool { a and a }", "a && a"),
        ("fn f(a: bool) { if a {} elif a {} }", "else if a"),
        ("fn f(a: i23) {}", "i32"),
        ("fn f() -> Option<u8> { null }", "None"),
        ("fn f() -> bool { True }", "true"),
        ("fn f(count: u8) -> u8 { cuont }", "{ count }"),
        ("fn f(a: Vec<u8>) -> usize { a.length() }", "a.len()"),
        ("struct A { size: u8 }\nfn f(a: A) -> u8 { a.szie }", "a.size"),
        ("fn f() { let a = 1; a = 2; }", "let mut a"),
        ("fn f(a: Vec<u8>) { a.push(1); }", "(mut a"),
        (
            "//! Top.\n/// Doc.\nfn f(_: HashMap<u8, u8>) {}",
            "//! Top.\nuse std::collections::HashMap;\n\n/// Doc.",
        ),
        ("mod a {\n    use std::fmt;\n    fn f(_: Rc<u8>) {}\n}", "    use std::rc::Rc;\n    use std::fmt;"),
    ];
    for (source, mended) in cases {
        let error = diagnostics(source).remove(0);
        let fix = error.fix.as_ref().unwrap_or_else(|| panic!("no fix for {source}: {error:?}"));
        let mut fixed = source.to_owned();
        fixed.replace_range(LineIndex::new(source).range(fix.location), &fix.replacement);
        assert!(fixed.contains(mended), "{fixed}");
        assert_eq!(diagnostics(&fixed), [], "{fixed}");
    }
}

#[test]
fn an_assignment_in_a_condition_is_told_from_a_comparison() {
    assert_eq!(
        diagnostics("fn f(mut a: u8) { if a = 1 {} }")[0].help,
        ["`=` assigns; to compare, write `==`"]
    );
}

#[test]
fn a_name_that_only_resembles_a_keyword_is_not_blamed() {
    for source in [
        "fn f(set: u8) {\n    let a = set\n    let b = 1;\n}",
        "fn f(val: u8) { g(val val) }",
        "fn f(a: A) { a.len 3 }",
    ] {
        assert_eq!(diagnostics(source)[0].fix, None, "{source}");
    }
}

#[test]
fn a_crate_that_is_not_on_the_shelf_is_named_with_the_command_that_can_use_it() {
    for source in ["use chrono::Utc;", "use unheard_of::Thing;", "extern crate unheard_of;"] {
        assert!(
            diagnostics(source)[0].help[0]
                .contains("not on the shelf, put the code in a Cargo project, and run `mutarium run`"),
            "{source}"
        );
    }
}

#[test]
fn the_shelf_has_the_crates_that_its_manifest_lists() {
    let manifest: toml::Table = include_str!("../../shelf/Cargo.toml").parse().unwrap();
    let mut listed: Vec<_> =
        manifest["dependencies"].as_table().unwrap().keys().map(|name| name.replace('-', "_")).collect();
    listed.sort();
    assert_eq!(listed, mutarium_lab::SHELF);
}

#[test]
fn a_module_or_a_method_with_the_name_of_a_crate_needs_no_cargo() {
    let source = "mod log { pub fn one() -> f64 { 2f64.log(2.0) } }\nmod tests { use super::*; #[test] fn t() { assert_eq!(log::one(), 1.0); } }";
    let folder = Folder::with(&[("own.rs", source)]);
    assert!(
        folder
            .mutarium_command("test own.rs")
            .env("PATH", "")
            .env_remove("CARGO")
            .output()
            .unwrap()
            .status
            .success()
    );
}

#[test]
fn each_way_of_naming_a_crate_leads_to_the_shelf() {
    let lab = mutarium_lab::Lab::new(mutarium_lab::Library::open(mutarium_library::IMAGE));
    let cases = [
        ("use rand::Rng;", "rand"),
        ("#[macro_use] extern crate log;", "log"),
        ("fn f() { serde_json::json!(1); }", "serde_json"),
        ("fn f() -> anyhow::Result<()> { Ok(()) }", "anyhow"),
        ("#[derive(serde::Serialize)] struct A;", "serde"),
        ("#[cfg_attr(test, mockall::automock)] trait A {}", "mockall"),
        ("use proptest::prelude::*; proptest! {}", "proptest"),
        ("mod tests { use rstest::*; #[rstest] fn t() {} }", "rstest"),
        ("use test_case::test_case; #[test_case(1)] fn t(_: u8) {}", "test_case"),
    ];
    for (source, wanted) in cases {
        let snippet = mutarium_lab::Snippet::single("a.rs", source);
        assert_eq!(lab.wanted_from_shelf(&snippet, &Default::default()), [wanted], "{source}");
    }
}
