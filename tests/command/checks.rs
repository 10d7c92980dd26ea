//! `lessons check` and `check`, which run snippets with no choice of mutants or tests.

use crate::{Folder, PARTY};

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
