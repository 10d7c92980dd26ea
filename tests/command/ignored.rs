//! Tests marked `#[ignore]`: every report counts them, and `--include-ignored` runs them.

use mutarium_report::{Status, TestOutcome};

use crate::{Folder, mutant, on, run};

const SHY: &str = r#"
    fn is_low(n: u8) -> bool { n < 3 }
    #[test] fn one() { assert!(is_low(1)); }
    #[test] #[ignore] fn three() { assert!(!is_low(3)); }
    #[test] #[ignore = "later"] #[should_panic] fn nine() { assert!(is_low(9)); }
"#;

#[test]
fn every_format_counts_the_ignored_tests() {
    for format in ["text", "html", "pit", "markdown", "github"] {
        on(SHY, &format!("run --format {format}")).exits(0).says("2 of 3 tests ignored.");
        let all = on(SHY, &format!("run --format {format} --include-ignored")).exits(0);
        assert!(!all.stdout.contains("tests ignored"), "{format}");
    }
    assert_eq!(run(SHY, "").summary.ignored_tests, 2);
    on(SHY, "test").exits(0).says("3 tests: 1 passed, 2 ignored");
    Folder::with(&[("a.rs", SHY), ("b.rs", SHY)]).mutarium("run .").says("4 of 6 tests ignored.");
}

#[test]
fn a_run_that_stops_counts_them_too() {
    let failing = SHY.replace("is_low(1)", "is_low(7)");
    for (format, words) in
        [("text", "2 ignored"), ("markdown", "2 ignored"), ("github", "2 of 3 tests ignored")]
    {
        on(&failing, &format!("run --format {format}")).exits(4).says(words);
    }
}

#[test]
fn included_tests_run_like_any_other() {
    let plain = SHY.replace("#[ignore]", &" ".repeat(9)).replace("#[ignore = \"later\"]", &" ".repeat(19));
    let (included, expected) =
        (run(SHY, "--include-ignored --explain --matrix"), run(&plain, "--explain --matrix"));
    assert!(included.mutants().eq(expected.mutants()) && included.tests().eq(expected.tests()));
    assert_eq!(mutant(&run(SHY, ""), "n <= 3").status, Status::Survived);
    assert_eq!((mutant(&included, "n <= 3").status, included.summary.ignored_tests), (Status::Killed, 0));
    on(&SHY.replace("is_low(3)", "is_low(2)"), "test --include-ignored")
        .exits(1)
        .says("test three ... failed");
}

#[test]
fn the_settings_file_can_include_them_and_a_flag_overrules_it() {
    let folder = Folder::with(&[("snippet.rs", SHY), ("mutarium.toml", "include-ignored = true")]);
    let outcome = |flag| {
        folder.mutarium(&format!("test snippet.rs --format json {flag}")).exits(0).tests().tests[1].outcome
    };
    assert_eq!(
        [outcome(""), outcome("--include-ignored=false")],
        [TestOutcome::Passed, TestOutcome::Ignored]
    );
}
