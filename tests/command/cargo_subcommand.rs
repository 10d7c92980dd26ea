//! `cargo mutarium`.

use std::path::Path;

use crate::{Folder, PARTY, finish};

const LAUNCHER: &str = env!("CARGO_BIN_EXE_cargo-mutarium");

#[test]
fn cargo_hands_on_arguments_input_and_exit_status() {
    let folder = Folder::with(&[("party.rs", PARTY)]);
    let cargo = |arguments: &str| {
        let mut command = folder.command(env!("CARGO"), &format!("mutarium {arguments}"));
        // Another home keeps an installed copy from being found first.
        command.env("PATH", Path::new(LAUNCHER).parent().unwrap()).env("CARGO_HOME", folder.path("home"));
        command
    };
    let direct = folder.mutarium("run party.rs --format json").stdout;
    assert_eq!(finish(cargo("run party.rs --format json"), "").exits(0).stdout, direct);
    finish(cargo("run - --min-score 100"), PARTY).exits(1).says("stdin.rs:2:");
    finish(cargo(""), "").exits(2).says("Usage: mutarium");
    finish(folder.command(LAUNCHER, "test party.rs"), "").exits(0).says("passed");
}

#[test]
fn a_launcher_without_its_command_says_so() {
    let folder = Folder::with(&[]);
    // A link rather than a copy: Linux runs no file that another test's child process still holds open for writing.
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let alone = home.path().join(Path::new(LAUNCHER).file_name().unwrap());
    std::fs::hard_link(LAUNCHER, &alone).unwrap();
    let with_path = |path: &Path| {
        let mut command = folder.command(&alone, "mutarium --version");
        command.env("PATH", path);
        finish(command, "")
    };
    with_path(home.path()).exits(2).says("cannot start `mutarium`");
    with_path(Path::new(LAUNCHER).parent().unwrap()).exits(0).says(env!("CARGO_PKG_VERSION"));
}
