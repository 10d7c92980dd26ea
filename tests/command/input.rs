//! Files, folders, crates, standard input, and input that is wrong.

use std::io::{BufRead, BufReader};

use mutarium_report::{Level, Report, Status};

use crate::{DIVIDE, Folder, PARTY, finish, mutant, on, run};

const MANIFEST: &str = "[package]\nname = \"small-shop\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";

pub fn shop() -> Folder {
    Folder::with(&[
        ("Cargo.toml", MANIFEST),
        ("src/lib.rs", "pub mod prices;\nmod stock;\npub fn is_open(hour: u8) -> bool {\n    hour < 18\n}\n"),
        ("src/prices/mod.rs", "mod tax;\npub fn total(net: u32) -> u32 {\n    net + tax::of(net)\n}\n"),
        ("src/prices/tax.rs", "pub fn of(net: u32) -> u32 {\n    net / 5\n}\n"),
        (
            "src/stock.rs",
            "fn is_low(n: u32) -> bool {\n    n < 3\n}\n#[test]\nfn low() { assert!(is_low(1)); }\n",
        ),
        ("tests/till.rs", "#[test]\nfn with_tax() { assert_eq!(small_shop::prices::total(100), 120); }\n"),
    ])
}

#[test]
fn a_crate_gets_a_report_by_file() {
    let report = shop().mutarium("run --format json").exits(0).report();
    let files: Vec<&String> = report.files.keys().collect();
    assert_eq!(files, ["src/lib.rs", "src/prices/mod.rs", "src/prices/tax.rs", "src/stock.rs"]);
    assert!(report.files.values().all(|file| !file.mutants.is_empty()));
    assert_eq!(
        mutant(&report, "net * 5").killed_by,
        [report.test_files["tests/till.rs"].tests[0].id.clone()]
    );
}

#[test]
fn only_a_module_of_nothing_but_tests_is_left_out_of_the_files() {
    let test = "#[test] fn runs() {}";
    let folder = Folder::with(&[
        ("root.rs", &format!("mod types; mod unmutated; mod constants; mod tests; {test}")),
        ("types.rs", "pub struct Unit;"),
        ("unmutated.rs", &format!("fn idle() {{}} {test}")),
        ("constants.rs", &format!("const SUM: u8 = 4 + 3; {test}")),
        ("tests.rs", test),
    ]);
    let report = folder.mutarium("run root.rs --format json").exits(0).report();
    assert_eq!(Vec::from_iter(report.files.keys()), ["constants.rs", "root.rs", "types.rs", "unmutated.rs"]);
    assert_eq!(
        Vec::from_iter(report.test_files.keys()),
        ["constants.rs", "root.rs", "tests.rs", "unmutated.rs"]
    );
}

#[test]
fn the_edition_comes_from_the_flag_or_the_nearest_manifest() {
    let folder = shop();
    folder.write("old/names.rs", "#[test] fn named() { let gen = 1; assert_eq!(gen, 1); }");
    folder.mutarium("test old/names.rs").exits(0);
    folder.mutarium("test old/names.rs --edition 2024").exits(3);
    folder.mutarium("test old/names.rs --edition 2019").exits(2);
}

#[test]
fn a_folder_is_one_report_with_unique_ids() {
    let folder =
        Folder::with(&[("a/party.rs", PARTY), ("a/b/divide.rs", DIVIDE), ("a/target/junk.rs", "junk")]);
    let report = folder.mutarium("run a --format json").exits(0).report();
    assert_eq!(report.files.keys().collect::<Vec<_>>(), ["a/b/divide.rs", "a/party.rs"]);
    let ids: std::collections::HashSet<_> = report.mutants().map(|(_, mutant)| &mutant.id).collect();
    assert_eq!(ids.len() as u32, report.summary.mutants.total());

    folder.write("a/broken.rs", "fn f() -> u8 { true }");
    let report = folder.mutarium("run a --format json").exits(3).report();
    assert_eq!((report.files.len(), report.diagnostics[0].file.as_str()), (2, "a/broken.rs"));
}

#[test]
fn standard_input_is_a_snippet() {
    finish(Folder::with(&[]).mutarium_command("run -"), PARTY).exits(0).says("stdin.rs:2:");
}

#[test]
fn unreadable_input_names_the_cause() {
    let folder = Folder::with(&[]);
    folder.write("latin.rs", b"fn f() {}\n// caf\xe9\n");
    folder.write("wide.rs", b"\xff\xfef\0n\0");
    folder.write("huge.rs", "// \u{e9}\n".repeat(1 << 20));
    folder.mutarium("run missing.rs").exits(2).says("cannot read missing.rs");
    folder.mutarium("test latin.rs").exits(2).says("0xe9 at line 2, column 7 is not UTF-8");
    folder.mutarium("test wide.rs").exits(2).says("UTF-16");
    folder.mutarium("test huge.rs").exits(5);
    folder.mutarium("run").exits(2).says("name a snippet");
    on(PARTY, "run --operators boundry").exits(2).says("boundry");
}

#[test]
fn a_snippet_without_tests_gets_a_warning() {
    on("", "run").exits(0).says("the snippet is empty");
    on("fn one() -> u8 { 1 }", "test").exits(0).says("the snippet has no tests");
    on(PARTY, "test --exclude-test *").exits(0).says("the patterns leave out every test");
    Folder::with(&[("idle.wat", "(module)")]).mutarium("run idle.wat").exits(0).says("starts with `test_`");
}

#[test]
fn errors_are_shown_in_the_source() {
    let source = "fn f() -> u8 {\n    let é = \"🎉\"; é\n}";
    on(source, "test").exits(3).says("error[E0308]").says("snippet.rs:2:").says("let é = \"🎉\"; é");
    let error = on(source, "run --format json").exits(3).tests().diagnostics.remove(0);
    assert_eq!((error.level, error.line, error.column), (Level::Error, 2, 19));
    on("fn f() { unsafe { std::arch::asm!(\"nop\") } }", "run").exits(5).says("unsupported");
}

#[test]
fn files_as_people_save_them_give_the_same_verdicts() {
    let verdicts = |report: Report, skipped_lines: u32| -> Vec<_> {
        report
            .mutants()
            .map(|(_, mutant)| (mutant.location.start.line - skipped_lines, mutant.status))
            .collect()
    };
    let clean = verdicts(run(PARTY, ""), 0);
    let saved = [
        PARTY.replace('\n', "\r\n"),
        format!("\u{feff}{PARTY}"),
        PARTY.replace("    ", "\t").trim_end().into(),
    ];
    for source in saved.into_iter().chain([PARTY.replace("beers", "bières").replace("party!", "🎉")]) {
        let report = run(&source, "");
        assert_eq!(mutant(&report, "if 10 < b").status, Status::Survived);
        assert_eq!(verdicts(report, 0), clean);
    }
    assert_eq!(verdicts(run(&format!("#!/usr/bin/env cargo\n{PARTY}"), ""), 1), clean);
}

#[test]
fn watching_runs_again_after_an_edit() {
    let folder = Folder::with(&[("snippet.rs", "#[test] fn first() {}")]);
    let mut child = folder.mutarium_command("test --watch snippet.rs").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let saw_first = lines.any(|line| line.contains("first"));
    folder.write("snippet.rs", "#[test] fn second() {}");
    let saw_second = lines.any(|line| line.contains("second"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(saw_first && saw_second);
}
