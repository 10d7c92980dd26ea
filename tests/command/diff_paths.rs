//! Which file a path in a diff means, where several have the same name.

use std::collections::BTreeSet;

use crate::changes::{edit, git};
use crate::{Folder, Ran, finish};

const LOW: &str = "pub fn is_low(n: u32) -> bool {\n    n < 3\n}\n";

/// The members are named like Git's prefixes, and all have the same text.
const FILES: [&str; 4] = ["src/lib.rs", "a/src/lib.rs", "b/src/lib.rs", "crates/naïve one/src/lib.rs"];

fn repository() -> Folder {
    let folder = Folder::with(&FILES.map(|name| (name, LOW)));
    for command in ["init", "add .", "commit -m first"] {
        git(&folder, command);
    }
    folder
}

fn run_in(folder: &Folder, subfolder: &str, diff: &str) -> Ran {
    let mut command = folder.mutarium_command("run . --list --format json --in-diff -");
    command.current_dir(folder.path(subfolder));
    finish(command, diff)
}

#[track_caller]
fn mutated(folder: &Folder, subfolder: &str, diff: &str) -> Vec<String> {
    let report = run_in(folder, subfolder, diff).exits(0).report();
    Vec::from_iter(report.mutants().map(|(file, _)| file.to_owned()).collect::<BTreeSet<_>>())
}

#[test]
fn a_path_means_one_file_wherever_the_command_runs() {
    for changed in FILES {
        let folder = repository();
        edit(&folder, changed, "< 3", "< 4");
        for making in ["diff", "diff --no-prefix", "-c diff.mnemonicPrefix diff -U0"] {
            let diff = git(&folder, making);
            assert_eq!(mutated(&folder, "", &diff), [changed], "{diff}");
            assert_eq!(mutated(&folder, "b", &diff), Vec::from_iter(changed.strip_prefix("b/")), "{diff}");
        }
    }
}

#[test]
fn a_diff_from_git_starts_at_the_root_if_it_fits_there() {
    let folder = repository();
    FILES.iter().for_each(|file| edit(&folder, file, "< 3", "< 4"));
    for making in ["diff src", "diff --no-prefix src"] {
        assert_eq!(mutated(&folder, "", &git(&folder, making)), ["src/lib.rs"]);
        assert!(mutated(&folder, "b", &git(&folder, making)).is_empty());
    }
}

#[test]
fn a_relative_diff_starts_where_it_fits() {
    let folder = repository();
    edit(&folder, "b/src/lib.rs", "< 3", "< 4");
    for making in ["-C b diff --relative", "-C b diff --relative --no-prefix", "-C b/src diff --relative"] {
        let diff = git(&folder, making);
        assert_eq!(mutated(&folder, "b", &diff), ["src/lib.rs"]);
        assert_eq!(mutated(&folder, "", &diff), ["b/src/lib.rs"]);
    }
    let diff = git(&folder, "-C b diff --relative");
    edit(&folder, "a/src/lib.rs", "< 3", "< 4");
    run_in(&folder, "", &diff).exits(2).says("fits both a/src/lib.rs and b/src/lib.rs");
    edit(&folder, "a/src/lib.rs", "< 4", "< 5");
    edit(&folder, "b/src/lib.rs", "< 4", "< 5");
    run_in(&folder, "b", &diff).exits(2).says("does not lead to the present text of src/lib.rs");
}

#[cfg(unix)]
#[test]
fn a_plain_diff_needs_no_repository() {
    let edited = LOW.replace("< 3", "< 4");
    let folder = Folder::with(&[
        ("old/src/lib.rs", LOW),
        ("old/member/src/lib.rs", &edited),
        ("new/src/lib.rs", &edited),
        ("new/member/src/lib.rs", &edited),
    ]);
    let absolute = format!("-u old/src/lib.rs {}", folder.path("new/src/lib.rs").display());
    for making in ["-ru old new", "-u old/src/lib.rs ./new/src/lib.rs", &absolute] {
        let diff = finish(folder.command("diff", making), "").exits(1).stdout;
        assert_eq!(mutated(&folder, "", &diff), ["new/src/lib.rs"], "{diff}");
        assert_eq!(mutated(&folder, "new", &diff), ["src/lib.rs"], "{diff}");
        assert!(mutated(&folder, "new/member", &diff).is_empty(), "{diff}");
    }
}
