//! Choosing mutants and tests: patterns, changed lines, the settings file and `--list`.

use std::collections::BTreeSet;

use mutarium_report::Status;

use crate::input::shop;
use crate::{Folder, PARTY, finish, mutant, on, run};

/// The functions that a run mutates.
pub fn functions(folder: &Folder, options: &str) -> Vec<String> {
    let report = folder.mutarium(&format!("run --format json {options}")).exits(0).report();
    report.mutants().map(|(_, mutant)| mutant.function.clone()).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn patterns_choose_files_and_functions() {
    let folder = shop();
    assert_eq!(functions(&folder, "--include-file prices/*"), ["prices::tax::of", "prices::total"]);
    assert_eq!(functions(&folder, "--include-function is_* --exclude-file stock.rs"), ["is_open"]);
    assert_eq!(functions(&folder, "--exclude-function is_* --exclude-function total"), ["prices::tax::of"]);
    folder.mutarium("run --include-file [").exits(2).says("no glob");
}

#[test]
fn patterns_choose_tests() {
    let report = run(PARTY, "--exclude-test eleven*");
    assert_eq!(report.tests().map(|test| &*test.name).collect::<Vec<_>>(), ["two_beers"]);
    on(PARTY, "test --exclude-test *").exits(0).says("leave out every test");
}

#[test]
fn an_including_pattern_must_match() {
    let folder = shop();
    for kind in ["file", "function", "test"] {
        for mode in ["", "--list"] {
            folder
                .mutarium(&format!("run {mode} --include-{kind} * --include-{kind} tpyo -o report.json"))
                .exits(2)
                .says(&format!("error: --include-{kind} `tpyo` matches no {kind}\n"));
        }
    }
    assert!(!folder.path("report.json").exists());
    folder.mutarium("test --include-test one --include-test two").exits(2).says("`one`").says("`two`");
}

#[test]
fn an_excluding_pattern_without_a_match_gets_a_warning() {
    let folder = shop();
    for kind in ["file", "function", "test"] {
        let ran = folder.mutarium(&format!("run --format json --exclude-{kind} tpyo")).exits(0);
        assert_eq!(ran.stderr, format!("warning: --exclude-{kind} `tpyo` matches no {kind}\n"));
        assert_eq!(ran.report(), folder.mutarium("run --format json").report());
    }
    assert_eq!(
        folder.mutarium("run --exclude-file tax.rs --exclude-function of --exclude-test low").stderr,
        ""
    );
}

#[test]
fn a_pattern_need_match_in_only_one_snippet_and_need_find_no_mutant() {
    let folder = Folder::with(&[("a.rs", PARTY), ("b.rs", "fn idle() {}\n#[test] fn runs() { idle(); }")]);
    assert_eq!(functions(&folder, ". --include-function party_*"), ["party_checker"]);
    assert!(functions(&folder, ". --include-function idle --include-test runs").is_empty());
    folder.write("mutarium.toml", "include-function = [\"only_for_run\"]");
    folder.mutarium("test . --include-test runs").exits(0);
}

#[test]
fn a_snippet_that_does_not_compile_is_not_blamed_on_a_pattern() {
    let broken = format!("{PARTY} const WRONG: u8 = true;");
    on(&broken, "run --include-function party_checker").exits(3).says("E0308");
    on(&broken, "test --include-test two_beers").exits(3).says("E0308");
}

#[test]
fn a_path_matches_however_it_is_spelt() {
    let folder = shop();
    let absolute = folder.path("src/stock.rs").display().to_string();
    for glob in ["./src/stock.rs", "./src/st*.rs", "src/../src/stock.rs", &absolute] {
        for input in ["", ".", "./src/lib.rs", "src/prices/../lib.rs"] {
            assert_eq!(functions(&folder, &format!("{input} --include-file {glob}")), ["stock::is_low"]);
        }
    }
    assert_eq!(functions(&folder, "--exclude-file ./src/prices/*"), ["is_open", "stock::is_low"]);
    folder.mutarium("run --include-file ./stock.rs").exits(2).says("matches no file");

    folder.write("mutarium.toml", "include-file = [\"./src/stock.rs\"]");
    let mut below = folder.mutarium_command("run --format json");
    below.current_dir(folder.path("src/prices"));
    assert!(finish(below, "").exits(0).report().mutants().all(|(file, _)| file.ends_with("stock.rs")));
}

#[test]
fn flags_win_over_the_settings_file() {
    let folder = shop();
    folder.write("mutarium.toml", "include-function = [\"of\"]\nmin-score = 0\nfuel = 2\nedition = \"2024\"");
    assert_eq!(functions(&folder, ""), ["prices::tax::of"]);
    assert_eq!(functions(&folder, "--include-function total"), ["prices::total"]);
    folder.write("mutarium.toml", "min_score = 50");
    folder.mutarium("run").exits(2).says("min_score");
}

#[test]
fn skipped_and_ignored_mutants_do_not_count() {
    let commented = PARTY.replace("    if 10", "    // mutarium: ignore boundary: ten is fine\n    if 10");
    let report = run(&commented, "");
    assert_eq!((mutant(&report, "10 < beers").status, report.summary.score), (Status::Ignored, Some(100.0)));
    let skipped = run(&format!("#[cfg_attr(any(), mutants::skip)]\n{PARTY}"), "");
    assert_eq!(
        (skipped.summary.score, skipped.summary.mutants.ignored),
        (None, report.summary.mutants.total())
    );
}

#[test]
fn a_list_runs_no_test() {
    let failing = PARTY.replace("party_checker(11)", "party_checker(1)");
    assert!(run(&failing, "--list").mutants().all(|(_, mutant)| mutant.status == Status::Pending));
    on(&failing, "run --list").exits(0).says("snippet.rs:2:");
}
