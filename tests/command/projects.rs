//! Cargo projects: each one of `tests/projects` is held against `cargo test`.

use std::collections::BTreeMap;
use std::path::Path;

use mutarium_report::{Report, Status, TestOutcome};
use walkdir::WalkDir;

use crate::{Folder, finish, mutant};

/// A copy, since Cargo would take the original for a stray member of this workspace.
pub fn project(name: &str) -> Folder {
    let (folder, original) =
        (Folder::with(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/projects").join(name));
    for file in WalkDir::new(&original).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(&original).unwrap().to_str().unwrap();
        folder.write(name, std::fs::read(file.path()).unwrap());
    }
    folder
}

pub fn package(name: &str, rest: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n{rest}")
}

/// Tests of one name count together. rustdoc numbers the lines of text that a macro has made in its own way.
fn tally<'a>(tests: impl Iterator<Item = (&'a str, TestOutcome)>) -> BTreeMap<String, Vec<String>> {
    let mut all: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (name, outcome) in tests {
        let name = match name.split_once(" - ") {
            Some((_, item)) if item.starts_with('(') || item.starts_with("Pair<T>::left") => "a doc test",
            Some((_, item)) => item,
            None => name.rsplit("::").next().unwrap(),
        };
        all.entry(name.into()).or_default().push(format!("{outcome:?}"));
    }
    all
}

fn agrees_with_cargo(name: &str) {
    let folder = project(name);
    let native = finish(folder.command(env!("CARGO"), "test --workspace --no-fail-fast --offline"), "");
    let outcomes =
        [("ok", TestOutcome::Passed), ("FAILED", TestOutcome::Failed), ("ignored", TestOutcome::Ignored)];
    let expected = native.stdout.lines().filter_map(|line| {
        let (name, word) = line.strip_prefix("test ")?.split_once(" ... ")?;
        let outcome = outcomes.iter().find(|(known, _)| *known == word)?.1;
        (!name.contains(" - compile")).then_some((name.trim_end_matches(" - should panic"), outcome))
    });
    let expected = tally(expected);
    let status = match native.status {
        0 => 0,
        _ if expected.is_empty() => 3,
        _ => 1,
    };
    assert_eq!(status == 3, name == "private_function", "{}", native.stderr);
    let tests = folder.mutarium("test --format json").exits(status).tests().tests;
    assert_eq!(tally(tests.iter().map(|test| (test.name.as_str(), test.outcome))), expected);
}

macro_rules! like_cargo {
    ($($name:ident)*) => {
        mod like_cargo {
            $(#[test] fn $name() { super::agrees_with_cargo(stringify!($name)) })*
        }
    };
}

like_cargo! {
    build_scripts common_module_twice crate_path_in_a_test default_features dependencies doc_test doc_tests edition_2015 edition_2018
    every_target extern_crate_in_a_test glob_of_private_names library_and_binaries library_without_cfg_test
    live_docs no_overflow_checks older_meanings path_dependency private_function procedural_macros root_package_and_member targets_with_paths wrapping
}

fn test_names(folder: &Folder, arguments: &str) -> Vec<String> {
    let report = folder.mutarium(&format!("test --format json {arguments}")).exits(0).tests();
    report.tests.into_iter().map(|test| test.name).collect()
}

pub fn run(folder: &Folder, arguments: &str) -> Report {
    folder.mutarium(&format!("run --format json {arguments}")).exits(0).report()
}

pub fn mutated_files(report: &Report) -> Vec<&str> {
    report.files.iter().filter(|(_, file)| !file.mutants.is_empty()).map(|(name, _)| name.as_str()).collect()
}

#[test]
fn a_test_is_named_after_its_target_and_in_a_workspace_after_its_package() {
    assert_eq!(test_names(&project("library_and_binaries"), ""), ["pairs", "bin_shop::overs"]);
    assert_eq!(test_names(&project("common_module_twice"), ""), ["tests_a::a", "tests_b::b"]);
    assert_eq!(test_names(&project("path_dependency"), ""), ["app::bills", "rules::pairs"]);
    assert_eq!(test_names(&project("doc_test"), ""), ["pairs", "src/lib.rs - dozen (line 1)"]);
}

#[test]
fn packages_and_features_are_chosen_as_for_cargo() {
    let workspace = project("path_dependency");
    for (arguments, name) in
        [("-p app", "bills"), ("app", "bills"), ("--exclude a*", "pairs"), ("rules/Cargo.toml", "pairs")]
    {
        assert_eq!(test_names(&workspace, arguments), [name]);
    }
    assert_eq!(test_names(&workspace, "app --workspace").len(), 2);
    workspace.mutarium("test -p ap").exits(2).says("matches no package; the workspace has");
    workspace.mutarium("test --exclude *").exits(2).says("there is no package to test");

    let features = project("default_features");
    assert_eq!(test_names(&features, "--no-default-features -F gift"), ["wraps"]);
    assert_eq!(test_names(&features, "--all-features --offline --locked"), ["taxes", "wraps"]);
    features.mutarium("test --features gfit").exits(2).says("gfit");
    features.write("mutarium.toml", "features = [\"gift\"]");
    assert_eq!(test_names(&features, "").len(), 2);
}

#[test]
fn only_the_chosen_packages_are_mutated_and_each_place_once() {
    let workspace = project("path_dependency");
    let report = run(&workspace, "");
    assert_eq!(mutated_files(&report), ["app/src/lib.rs", "rules/src/lib.rs"]);
    assert_eq!(mutant(&report, "gen / 2").covered_by.len(), 2);
    assert_eq!(report.files["rules/src/lib.rs"].functions.len(), 1);
    assert_eq!(mutated_files(&run(&workspace, "-p app")), ["app/src/lib.rs"]);
    assert_eq!(mutated_files(&run(&project("common_module_twice"), "")), ["src/lib.rs"]);
}

#[test]
fn a_doc_test_kills_mutants() {
    let report = run(&project("doc_test"), "");
    assert_eq!(mutant(&report, "n / 12").status, Status::Killed);
}

#[test]
fn a_doc_test_that_does_not_compile_fails() {
    let library = "/// Halves.\r\n///\r\n///     this prose is indented\r\n///\r\n/// ```\r\n/// half(2);\r\n/// ```\r\n\
        /// ```\r\n/// std::process::Command::new(\"true\").status().unwrap();\r\n/// ```\r\npub fn half(n: u8) -> u8 { n / 2 }";
    let folder = Folder::with(&[("Cargo.toml", &package("halves", "")), ("src/lib.rs", library)]);
    let tests = folder.mutarium("test --format json --allow-partial").exits(1).tests().tests;
    let outcomes: Vec<_> = tests.iter().map(|test| test.outcome).collect();
    assert_eq!(outcomes, [TestOutcome::Failed, TestOutcome::Failed, TestOutcome::Unsupported]);
    assert!(tests[1].message.starts_with("it does not compile: src/lib.rs:6: cannot find function `half`"));
    folder.mutarium("run --exclude-test *8)").exits(4);
}

#[test]
fn asking_cargo_about_a_doc_test_runs_none() {
    // rustdoc is asked for the names that hold `1)`, and so for line 11 too.
    let library = format!(
        "/// ```\n/// wrong();\n/// ```\n{}/// ```\n/// std::fs::write(\"ran\", \"\").unwrap();\n/// ```\npub fn f() {{}}",
        "///\n".repeat(7)
    );
    for edition in ["2021", "2024"] {
        let manifest = package("quiet", "").replace("2024", edition);
        let folder = Folder::with(&[("Cargo.toml", &manifest), ("src/lib.rs", &library)]);
        folder.mutarium("test").exits(1).says("f (line 1) ... failed").says("f (line 11) ... passed");
        assert!(!folder.path("ran").exists());
    }
}

#[test]
fn a_file_of_a_project_is_mutated_alone_against_the_tests_that_can_reach_it() {
    let workspace = project("path_dependency");
    let report = run(&workspace, "rules/src/lib.rs");
    assert_eq!((mutated_files(&report), report.tests().count()), (vec!["rules/src/lib.rs"], 2));

    // No `mod` names this one, so it is a snippet, in its package's edition.
    workspace.write("app/src/stray.rs", "#[test] fn alone() { let gen = 1; }");
    assert_eq!(test_names(&workspace, "app/src/stray.rs"), ["alone"]);

    let mut inside = workspace.mutarium_command("run --format json lib.rs");
    inside.current_dir(workspace.path("rules/src"));
    let report = finish(inside, "").exits(0).report();
    assert_eq!(mutated_files(&report), ["lib.rs"]);
    assert!(report.test_files.contains_key("../../app/src/lib.rs"));
}

#[test]
fn a_lone_file_needs_no_cargo() {
    let folder = project("doc_test");
    let without_cargo = |arguments| {
        let mut command = folder.mutarium_command(arguments);
        command.env("CARGO", folder.path("missing"));
        finish(command, "")
    };
    without_cargo("test src/lib.rs").exits(0).says("test pairs ... passed");
    without_cargo("test").exits(2).says("cannot run `cargo`");
}

#[test]
fn a_test_without_a_harness_is_its_main() {
    let manifest = package("bare", "[[test]]\nname = \"check\"\nharness = false\n");
    let check = "fn main() { assert_eq!(bare::half(8), 4) }\n#[test] fn unseen() { panic!() }";
    let library = "pub fn half(n: u8) -> u8 { n / 2 }";
    let folder =
        Folder::with(&[("Cargo.toml", &manifest), ("src/lib.rs", library), ("tests/check.rs", check)]);
    assert_eq!(test_names(&folder, ""), ["tests_check::main"]);
}

#[test]
fn an_error_is_the_one_that_rustc_gives() {
    let library = "#[non_exhaustive] pub struct Open { pub size: u8 }
        #[non_exhaustive] pub enum Kind { One }
        pub trait Marked {}";
    let folder = Folder::with(&[("Cargo.toml", &package("closed", "")), ("src/lib.rs", library)]);
    let refused = [
        ("E0004", "fn tell(kind: closed::Kind) { match kind { closed::Kind::One => {} } }"),
        ("E0117", "impl closed::Marked for u8 {}"),
        ("E0116", "impl closed::Open {}"),
        ("E0308", "#[repr(packed)] struct Beyond(u8); fn wrong() -> u8 { true }"),
    ];
    for (code, source) in refused {
        folder.write("tests/it.rs", format!("\n{source}"));
        let error = folder.mutarium("test --format json").exits(3).tests().diagnostics.remove(0);
        assert_eq!((error.code.as_deref(), error.file.as_str(), error.line), (Some(code), "tests/it.rs", 2));
    }
}

#[test]
fn a_killing_test_is_found_for_each_crate() {
    let (library, program) =
        ("pub fn adult(age: u8) -> bool { age >= 18 }", "fn over(n: u8) -> bool { n > 9 }\nfn main() {}");
    let folder = Folder::with(&[
        ("Cargo.toml", &package("two", "")),
        ("src/lib.rs", library),
        ("src/main.rs", program),
    ]);
    let report = run(&folder, "--explain");
    assert!(mutant(&report, "age > 18").killing_test.as_ref().unwrap().contains("adult(18)"));
    assert!(mutant(&report, "n >= 9").killing_test.as_ref().unwrap().contains("over(9)"));
}

#[test]
fn a_run_leaves_nothing_in_the_project_but_the_lock_file() {
    let folder = project("dependencies");
    let listing = || {
        WalkDir::new(folder.path("")).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path())
    };
    let before: Vec<_> = listing().collect();
    run(&folder, "");
    assert_eq!(
        listing().filter(|path| !before.contains(path)).collect::<Vec<_>>(),
        [folder.path("Cargo.lock")]
    );
}

#[test]
fn a_test_of_a_project_may_print_more_than_is_kept() {
    let test = "#[test] fn loud() { for _ in 0..50 { println!(\"{}\", \"x\".repeat(100_000)) } }";
    let folder = Folder::with(&[("Cargo.toml", &package("loud", "")), ("src/lib.rs", test)]);
    let tests = folder.mutarium("test --format json").tests().tests;
    assert_eq!((tests[0].outcome, tests[0].output.len()), (TestOutcome::Passed, 4 << 20));
}

#[test]
fn a_file_of_a_project_may_be_larger_than_a_snippet() {
    let source = "#[test] fn reads() { assert_eq!(include_str!(\"table.txt\").len(), 3 << 20); }".to_owned();
    let padding = " ".repeat(3 << 20);
    let folder = Folder::with(&[
        ("Cargo.toml", &package("tables", "")),
        ("src/lib.rs", &(source + &padding)),
        ("src/table.txt", &padding),
    ]);
    assert_eq!(test_names(&folder, ""), ["reads"]);
    folder.write("src/table.txt", padding.repeat(11));
    folder.mutarium("test").exits(5).says("the file is larger than 32 MB");
}
