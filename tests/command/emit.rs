//! `test --emit`. `UPDATE_EXPECT=1` rewrites the snapshots, and the listings in `docs/architecture.md`.

use expect_test::expect_file;

use crate::{Folder, PARTY, finish, on};

const STAGES: [&str; 5] = ["hir", "typed", "mir", "lir", "wat"];

#[test]
fn each_stage_of_a_tour_of_the_language_is_as_recorded() {
    let folder = Folder::with(&[("tour.rs", include_str!("listings/tour.rs"))]);
    for stage in STAGES {
        let ran = folder.mutarium(&format!("test tour.rs --emit {stage}")).exits(0);
        assert_eq!(ran.stderr, "");
        expect_file![format!("listings/tour.{stage}.txt")].assert_eq(&ran.stdout);
    }
}

#[test]
fn async_code_is_shown_with_its_blocks_and_suspensions() {
    let listing =
        |stage| on(include_str!("listings/waiting.rs"), &format!("test --emit {stage}")).exits(0).stdout;
    expect_file!["listings/waiting.txt"].assert_eq(&["hir", "typed", "mir"].map(listing).join("\n"));
    for stage in ["lir", "wat"] {
        assert!(listing(stage).contains("adder::{async block#1}"), "{stage}");
    }
}

#[test]
fn the_manual_shows_the_party_checker_as_it_is_compiled() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/architecture.md");
    let mut page = std::fs::read_to_string(path).unwrap();
    let checker = PARTY.split("#[test]").next().unwrap();
    for stage in STAGES {
        let listing = on(checker, &format!("test --emit {stage}")).exits(0).stdout;
        let (_place, function) = listing.split_once('\n').unwrap();
        let fence = format!("```{stage}\n");
        let start = page.find(&fence).expect("a block for each stage") + fence.len();
        page.replace_range(start..start + page[start..].find("```").unwrap(), function);
    }
    expect_file![path].assert_eq(&page);
}

#[test]
fn a_function_in_a_module_file_has_its_path_and_its_place() {
    let folder =
        Folder::with(&[("shop.rs", "mod till;"), ("till.rs", "\npub fn vat(net: u32) -> u32 { net / 5 }")]);
    for stage in STAGES {
        folder
            .mutarium(&format!("test shop.rs --emit {stage}"))
            .exits(0)
            .says(" till.rs:2\n")
            .says("till::vat");
    }
}

#[test]
fn only_a_program_that_can_observe_unwinding_has_cleanups() {
    let greet = "fn greet(name: String, times: usize) -> String { name.repeat(times + 1) }";
    let observers = [
        "struct G; impl Drop for G { fn drop(&mut self) {} }",
        "fn f() { _ = std::panic::catch_unwind(|| {}) }",
    ];
    for stage in ["mir", "lir"] {
        let listing = |rest| on(&format!("{greet} {rest}"), &format!("test --emit {stage}")).exits(0).stdout;
        assert!(!listing("").contains("unwind"));
        for observer in observers {
            assert!(listing(observer).split("\n}\n").next().unwrap().contains("unwind"), "{observer}");
        }
    }
}

#[test]
fn a_stage_is_printed_if_the_error_comes_after_it() {
    let faults = [
        ("fn faulty() -> u8 { missing }", "E0425", 0),
        ("fn faulty() -> u8 { true }", "E0308", 1),
        ("fn faulty(text: String) { drop(text); drop(text) }", "E0382", 3),
    ];
    for (source, code, stages_passed) in faults {
        for (position, stage) in STAGES.iter().enumerate() {
            let ran = on(source, &format!("test --emit {stage}")).exits(3);
            assert!(ran.stderr.contains(code), "{}", ran.stderr);
            assert_eq!(ran.stdout.contains("fn faulty("), position < stages_passed, "{stage} of {source}");
        }
    }
    let incomplete = "fn faulty(x: u8) { match x { 0 => {} } } fn sound() {}";
    on(incomplete, "test --emit mir")
        .exits(3)
        .says("E0004")
        .says("faulty has no MIR")
        .says("fn sound() -> ()");
}

#[test]
fn no_test_runs() {
    let ran = on("#[test] fn never_ends() { loop {} }", "test --emit typed").exits(0);
    assert_eq!(
        ran.stdout,
        "// snippet.rs:1\n#[test]\nfn never_ends() -> () {\n    never_to::<()>('l0: loop {})\n}\n"
    );
}

#[test]
fn several_snippets_are_printed_in_turn_and_the_worst_sets_the_status() {
    let files =
        [("a.rs", "fn a() {}"), ("b.rs", "fn b() { oops }"), ("c.rs", "fn c() {}"), ("d.wat", "(module)")];
    let ran =
        Folder::with(&files).mutarium("test . --emit hir").exits(3).says("d.wat is left out").says("oops");
    assert_eq!(ran.stdout, "// a.rs:1\nfn a() {}\n\n// c.rs:1\nfn c() {}\n");
}

#[test]
fn what_cannot_be_listed_is_wrong_usage() {
    Folder::with(&[("sum.wat", "(module)")])
        .mutarium("test sum.wat --emit wat")
        .exits(2)
        .says("sum.wat is WebAssembly");
    on(PARTY, "test --emit mir --format json").exits(2).says("leave out `--format json`");
    on(PARTY, "test --emit llvm").exits(2).says("hir, typed, mir, lir, wat");
}

#[test]
fn a_reader_that_stops_early_is_no_failure() {
    let folder = Folder::with(&[("party.rs", PARTY)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.mutarium_command("test party.rs --emit mir");
    command.stdout(writer);
    assert_eq!(finish(command, "").exits(0).stderr, "");
}
