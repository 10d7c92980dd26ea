//! Choosing mutants and tests: patterns, changed lines, the settings file and `--list`.

use std::collections::BTreeSet;

use mutarium_report::Status;

use crate::input::shop;
use crate::{Folder, PARTY, finish, mutant, on, run};

fn functions(folder: &Folder, options: &str) -> Vec<String> {
    let report = folder.mutarium(&format!("run --format json {options}")).exits(0).report();
    report.mutants().map(|(_, mutant)| mutant.function.clone()).collect::<BTreeSet<_>>().into_iter().collect()
}

fn git(folder: &Folder, arguments: &str) -> String {
    let options = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false";
    finish(folder.command("git", &format!("{options} {arguments}")), "").exits(0).stdout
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
    on(PARTY, "test --include-test nothing").exits(0).says("leave out every test");
}

#[test]
fn a_revision_or_a_diff_narrows_the_run_to_edited_lines() {
    let folder = shop();
    for command in ["init", "add .", "commit -m first"] {
        git(&folder, command);
    }
    assert!(functions(&folder, "--since HEAD").is_empty());
    folder.write("src/stock.rs", folder.read("src/stock.rs").replace("n < 3", "n < 4"));
    folder.write("change.diff", git(&folder, "diff"));
    assert_eq!(functions(&folder, "--since HEAD"), ["stock::is_low"]);
    assert_eq!(functions(&folder, "--in-diff change.diff"), ["stock::is_low"]);

    folder.mutarium("run --since no-such-branch").exits(2).says("no-such-branch");
    folder.write("src/stock.rs", folder.read("src/stock.rs").replace("n < 4", "n < 5"));
    folder.mutarium("run --in-diff change.diff").exits(2).says("does not lead to the present text");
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
