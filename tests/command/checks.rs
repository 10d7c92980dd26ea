//! `lessons check` and `check`, which run snippets with no choice of mutants or tests.

use crate::{Folder, PARTY, finish};

#[test]
fn a_new_course_is_sound_until_a_solution_is_lost() {
    let folder = Folder::with(&[]);
    folder.mutarium("lessons new course").exits(0);
    let sound = folder.mutarium("lessons check course").exits(0);
    assert_eq!(sound.stdout.matches("... ok").count(), 2);

    let pattern = folder.path("course/01-*/starter.rs");
    let starter = glob::glob(pattern.to_str().unwrap()).unwrap().next().unwrap().unwrap();
    std::fs::copy(&starter, starter.with_file_name("solution.rs")).unwrap();
    let faulty = folder.mutarium("lessons check course").exits(1).says("solution.rs misses the goal");
    assert!(faulty.stdout.lines().last().unwrap().ends_with("... ok"), "{}", faulty.stdout);
}

#[test]
fn a_code_block_must_have_the_score_that_it_states() {
    let page = |score: u32| format!("# Party\n\n```rust,mutarium,score={score}\n{PARTY}```\n");
    let folder = Folder::with(&[("right.md", &page(83)), ("wrong.md", &page(100))]);
    folder.mutarium("check right.md").exits(0).says("checked: 1, failed: 0");
    let ran = folder.mutarium("check right.md wrong.md").exits(1).says("checked: 2, failed: 1");
    ran.says("wrong.md:3: the score is 83.3%, not the stated 100");
}

const BLOCKS: &str = include_str!("../blocks.md");

#[test]
fn each_form_of_block_passes_and_fails_as_under_rustdoc() {
    let falsify = |block: &str| block.rsplit_once("42").map(|(start, end)| format!("{start}41{end}"));
    let false_blocks: Vec<_> = BLOCKS.split("\n```rust").skip(1).filter_map(falsify).collect();
    let count = false_blocks.len();
    let false_page = format!("\n```rust{}", false_blocks.join("\n```rust"));
    let folder = Folder::with(&[("true.md", BLOCKS), ("false.md", &false_page)]);
    folder.mutarium("check true.md").exits(0).says(&format!("checked: {count}, failed: 0\n"));
    let failed = folder.mutarium("check false.md").exits(1).says(&format!("failed: {count}\n"));
    assert_eq!(failed.stdout.matches("does not pass").count(), count, "{}", failed.stdout);

    for (page, verdict) in [("true.md", "... ok"), ("false.md", "... FAILED")] {
        let ran = finish(folder.command("rustdoc", &format!("--test --edition 2024 {page}")), "");
        let agreeing = ran.stdout.lines().filter(|line| line.contains(page) && line.ends_with(verdict));
        assert_eq!(agreeing.count(), count, "{}", ran.stdout);
    }
}

#[test]
fn a_block_fails_where_nothing_vouches_for_it() {
    let faults = [
        ("", "fn idle() {}", "1: no test ran"),
        ("", "#[test]\n#[ignore]\nfn idle() {}", "1: no test ran"),
        (",lesson=nowhere", "", "1: there is no lesson called `nowhere`"),
        (",compile_fail", "let fine = 1;", "1: it compiles"),
        ("", "fn main() {\n    assert!(false);\n}\n#[test]\nfn added() {}", "3: `main` does not pass"),
        ("", "# fn main() {\n#[test]\nfn added() { assert!(false) }\n# }", "4: `main::added` does not pass"),
        ("", "fn main() {}\nassert!(false);", "3: `example` does not pass"),
        ("", "let a = 1;\n{{#include gone.rs}}", "1: cannot read"),
    ];
    for (words, code, fault) in faults {
        let folder = Folder::with(&[("page.md", &format!("```rust,mutarium{words}\n{code}\n```\n"))]);
        folder.mutarium("check page.md").exits(1).says(&format!("page.md:{fault}"));
    }
    let sound =
        "```rust,mutarium,lesson=divide\n```\n```rust,mutarium,compile_fail\nlet a: u8 = true;\n```\n";
    Folder::with(&[("page.md", sound)]).mutarium("check page.md").exits(0).says("checked: 2, failed: 0");
}

#[test]
fn a_block_names_lessons_of_the_course_that_is_given() {
    let folder = Folder::with(&[("page.md", "```rust,mutarium,lesson=own\n```\n")]);
    folder.mutarium("lessons new course").exits(0);
    std::fs::rename(folder.path("course/01-party"), folder.path("course/01-own")).unwrap();
    folder.mutarium("check page.md").exits(1);
    folder.mutarium("check page.md --lessons course").exits(0);
}

#[test]
fn a_library_is_a_crate_whose_files_are_found_by_their_paths() {
    let block = |files: &str| {
        format!(
            "```rust,mutarium,crate=my-club,library={files},score=100\n\
             assert_eq!([my_club::a::util::id(), my_club::b::util::id()], [2, 3]);\n```\n"
        )
    };
    let folder = Folder::with(&[
        ("lib.rs", "#![no_std]\npub mod a;\npub mod b;\n#[test]\nfn own() { panic!() }"),
        ("a.rs", "pub mod util;"),
        ("b/mod.rs", "pub mod util;"),
        ("a/util.rs", "pub fn id() -> u8 { 2 }"),
        ("b/util.rs", "pub fn id() -> u8 { 3 }"),
        ("elsewhere/a.rs", "pub mod util;"),
        (
            "page.md",
            &(block("lib.rs+a.rs+b/mod.rs+b/util.rs+a/util.rs")
                + &block("./lib.rs+elsewhere/a.rs+a/util.rs+b/mod.rs+b/util.rs")),
        ),
    ]);
    folder.mutarium("check page.md").exits(0).says("checked: 2, failed: 0");
}

#[test]
fn a_book_says_which_blocks_are_checked_and_in_what_edition() {
    let page = "```rust\nlet gen = 1;\n```\n```rust\nstruct Idle;\n```\n```rust,ignore\n?\n```\n```rust,nomutarium\npanic!();\n```\n";
    let settings =
        |edition| format!("[rust]\nedition = \"{edition}\"\n[preprocessor.mutarium]\nblocks = \"all\"\n");
    let folder =
        Folder::with(&[("book.toml", &settings(2021)), ("src/part/page.md", page), ("outside.md", page)]);
    folder.mutarium("check . outside.md").exits(0).says("checked: 2, failed: 0, with nothing to run: 1");
    folder.write("book.toml", settings(2024));
    folder.mutarium("check src/part/page.md").exits(1).says("page.md:2: expected identifier");
    folder.write("book.toml", settings(2024).replace("all", "every"));
    folder.mutarium("check .").exits(2).says(r#"is "marked" or "all", not "every""#);
}
