//! The cache of compiled dependencies.

use std::path::PathBuf;

use crate::projects::{package, project};
use crate::{Folder, Ran, finish};

const RUN: &str = "run --format json";

fn compiled(ran: &Ran) -> Vec<&str> {
    let mut names: Vec<_> = ran.stderr.lines().filter_map(|line| line.strip_prefix("Compiling ")).collect();
    names.sort();
    names
}

fn entries(folder: &Folder) -> Vec<PathBuf> {
    std::fs::read_dir(folder.cache().join("dependencies"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

#[test]
fn a_dependency_is_compiled_again_only_when_it_or_one_below_it_has_changed() {
    let folder = project("dependencies");
    let first = folder.mutarium(RUN).exits(0);
    assert_eq!(compiled(&first), ["base 0.1.0", "middle 0.1.0"]);
    let second = folder.mutarium(RUN).exits(0);
    assert_eq!((compiled(&second), &second.stdout), (vec![], &first.stdout));

    let edit = |name: &str, old: &str, new: &str| folder.write(name, folder.read(name).replace(old, new));
    edit("src/lib.rs", "=> 0", "=> 1");
    assert!(compiled(&folder.mutarium("test").exits(0)).is_empty());
    edit("outside/middle/src/lib.rs", "> 9", ">= 10");
    assert_eq!(compiled(&folder.mutarium("test").exits(0)), ["middle 0.1.0"]);
    edit("outside/base/src/lib.rs", "pub mod prelude", "pub fn first() {}\npub mod prelude");
    assert_eq!(compiled(&folder.mutarium("test").exits(0)), ["base 0.1.0", "middle 0.1.0"]);
    edit("Cargo.toml", "[\"extra\"]", "[]");
    folder.mutarium("test").exits(1).says("features_are_those_of_the_test_build ... failed");
}

#[test]
fn an_entry_serves_a_project_whose_crates_come_in_another_order() {
    let folder = project("dependencies");
    folder.mutarium("test").exits(0);
    folder.write("outside/ahead/Cargo.toml", package("ahead", ""));
    folder.write("outside/ahead/src/lib.rs", "compile_error!(\"no code names this crate\");");
    let manifest = folder.read("Cargo.toml");
    folder.write(
        "Cargo.toml",
        manifest.replace("[dependencies]", "[dependencies]\nahead = { path = \"outside/ahead\" }"),
    );
    assert!(compiled(&folder.mutarium("test").exits(0).says("4 passed")).is_empty());
}

#[test]
fn a_damaged_entry_is_rebuilt() {
    let folder = project("dependencies");
    let whole = folder.mutarium(RUN).exits(0).stdout;
    let damages: [fn(&mut Vec<u8>); 3] =
        [Vec::clear, |bytes| bytes.truncate(bytes.len() / 2), |bytes| bytes[300] ^= 1];
    for damage in damages {
        for entry in entries(&folder) {
            let mut bytes = std::fs::read(&entry).unwrap();
            damage(&mut bytes);
            std::fs::write(entry, bytes).unwrap();
        }
        let again = folder.mutarium(RUN).exits(0);
        assert_eq!((compiled(&again).len(), &again.stdout), (2, &whole));
    }
    assert!(compiled(&folder.mutarium(RUN)).is_empty());
}

#[test]
fn runs_at_once_and_a_cache_that_cannot_be_written_change_no_result() {
    let folder = project("dependencies");
    let reports: Vec<String> = std::thread::scope(|scope| {
        let runs: Vec<_> = (0..3).map(|_| scope.spawn(|| folder.mutarium(RUN).exits(0).stdout)).collect();
        runs.into_iter().map(|run| run.join().unwrap()).collect()
    });
    let mut blocked = folder.mutarium_command(RUN);
    blocked.env("MUTARIUM_CACHE", folder.path("Cargo.toml"));
    assert_eq!(reports, vec![finish(blocked, "").exits(0).stdout; 3]);
    assert_eq!(entries(&folder).len(), 2);
}

#[test]
fn a_dependency_can_come_from_git() {
    let remote =
        Folder::with(&[("Cargo.toml", &package("far", "")), ("src/lib.rs", "pub const SEVEN: u8 = 7;")]);
    for step in
        ["init --quiet", "add .", "-c user.name=a -c user.email=a@example.org commit --quiet --message first"]
    {
        finish(remote.command("git", step), "").exits(0);
    }
    let manifest =
        package("near", &format!("[dependencies]\nfar.git = \"file://{}\"", remote.path("").display()));
    let folder = Folder::with(&[
        ("Cargo.toml", &manifest),
        ("src/lib.rs", "#[test] fn t() { assert_eq!(far::SEVEN, 7) }"),
    ]);
    let mut command = folder.mutarium_command("test");
    command.env("CARGO_HOME", folder.cache().join("cargo"));
    finish(command, "").exits(0).says("1 passed");
}
