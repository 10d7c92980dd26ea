//! The paths that GitHub and Jenkins get, and the sample workflow.

use std::collections::BTreeSet;
use std::path::Path;

use crate::changes::{edit, git};
use crate::{Folder, PARTY, Ran, finish};

fn run_in(folder: &Folder, subfolder: &str, arguments: &str, workspace: Option<&str>) -> Ran {
    let mut command = folder.mutarium_command(arguments);
    command.current_dir(folder.path(subfolder)).env_remove("GITHUB_WORKSPACE");
    command.envs(workspace.map(|workspace| ("GITHUB_WORKSPACE", folder.path(workspace))));
    finish(command, "")
}

#[test]
fn annotations_have_paths_from_the_root_of_the_repository() {
    let folder = Folder::with(&[
        ("app/rust/src/party.rs", PARTY),
        ("app/rust/src/failing.rs", "#[test] fn no() { panic!() }"),
        ("app/rust/src/broken.rs", "fn broken("),
        ("app/docs/README.md", ""),
    ]);
    let annotated = |subfolder, path, workspace| {
        run_in(&folder, subfolder, &format!("run {path} --format github"), workspace)
    };
    annotated("app/rust", "src/party.rs", None).says("::warning file=src/party.rs,");
    annotated("app/rust", "src/party.rs", Some("app")).says("::warning file=rust/src/party.rs,");

    git(&folder, "init app");
    for workspace in [None, Some("app"), Some("")] {
        annotated("app/rust", "src/party.rs", workspace).says("::warning file=rust/src/party.rs,");
        annotated("app/docs", "../rust/src/party.rs", workspace).says("::warning file=rust/src/party.rs,");
        annotated("", "app/rust/src/party.rs", workspace).says("::warning file=rust/src/party.rs,");
    }
    annotated("app/rust", "src/failing.rs", None).says("::error file=rust/src/failing.rs,");
    annotated("app/rust", "src", None).says("::error file=rust/src/broken.rs,");

    // The path in a submodule could be that of another file of the repository.
    git(&folder, "init app/rust");
    annotated("app/rust", "src/party.rs", Some("app")).says("::warning file=rust/src/party.rs,");
}

#[test]
fn merged_annotations_need_no_checkout() {
    let folder = Folder::with(&[("app/rust/party.rs", PARTY)]);
    git(&folder, "init app");
    for number in 1..=2 {
        run_in(&folder, "app/rust", &format!("run party.rs --shard {number}/2 -o ../../{number}.json"), None)
            .exits(0);
    }
    std::fs::remove_dir_all(folder.path("app")).unwrap();
    folder.mutarium("merge 1.json 2.json --format github").exits(0).says("::warning file=rust/party.rs,");
}

/// The files in which Jenkins looks for the mutants, as `Mutation.java` of its coverage model works them out.
fn jenkins_paths(xml: &str) -> BTreeSet<String> {
    let path = |mutation: &str| {
        let text = |tag: &str| mutation.split(&format!("<{tag}>")).nth(1).unwrap().split('<').next().unwrap();
        let class = text("mutatedClass");
        let package = class.rsplit_once('.').map_or(class, |(package, _)| package);
        format!("{}/{}", package.replace('.', "/"), text("sourceFile"))
    };
    xml.split("<mutation ").skip(1).map(path).collect()
}

#[test]
fn jenkins_finds_each_file_of_a_pit_report() {
    let method = "struct Shelf; impl Shelf { fn is_low(n: u8) -> bool { n < 3 } }";
    let nested = ["rust/src/party.rs", "rust/src/shelf.rs", "rust/v1.2/src/my.party.rs"];
    let folder =
        Folder::with(&[(nested[0], PARTY), (nested[1], method), (nested[2], PARTY), ("top.rs", PARTY)]);
    git(&folder, "init");
    let paths =
        |subfolder| jenkins_paths(&run_in(&folder, subfolder, "run . --format pit", None).exits(0).stdout);
    assert_eq!(Vec::from_iter(paths("rust")), nested);
    let all = paths("");
    assert!(all.len() == 4 && all.iter().all(|path| folder.path(path).is_file()), "{all:?}");
}

#[cfg(unix)]
#[test]
fn the_sample_workflow_annotates_and_writes_a_summary() {
    let workflow = include_str!("../../docs/mutation-score.yml");
    let step = workflow.split_once("- run: >").unwrap().1.replace('\n', " ");
    let manifest = "[package]\nname = \"party\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
    let folder =
        Folder::with(&[("rust/Cargo.toml", manifest), ("rust/src/lib.rs", PARTY), ("summary_1", "")]);
    for command in ["init", "add .", "commit -m first", "update-ref refs/remotes/origin/main HEAD"] {
        git(&folder, command);
    }
    edit(&folder, "rust/src/lib.rs", "10 <=", "9 <=");

    let binaries = Path::new(env!("CARGO_BIN_EXE_mutarium")).parent().unwrap();
    let mut shell = folder.command("sh", "-c");
    shell.arg(step).current_dir(folder.path("rust"));
    shell.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
    shell.env("GITHUB_BASE_REF", "main").env("GITHUB_WORKSPACE", folder.path(""));
    shell.env("GITHUB_STEP_SUMMARY", folder.path("summary_1"));
    finish(shell, "").exits(1).says("::warning file=rust/src/lib.rs,line=2,");
    let summary = folder.read("summary_1");
    assert!(summary.starts_with("# Mutation score") && summary.contains("+ if 9 < beers"), "{summary}");
}
