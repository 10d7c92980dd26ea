//! Keeps a rendered snapshot of each error code, in `tests/errors`. `UPDATE_EXPECT=1` rewrites the messages.
//!
//! A snapshot's name starts with its code. It holds a program, a line of `---`, and what the command prints for it.
//! Within the program, a line such as `//- kitchen.rs` starts a further file. rustc must give each of our errors
//! too, with the same code and on the same line. With a `Cargo.toml` the files are a project, for which the command
//! passes on rustc's errors once it has found one itself.

use anyhow::{Context, Result, ensure};
use libtest_mimic::{Arguments, Trial};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const DIVIDER: &str = "---\n";
const SNIPPET: &str = "snippet.rs";
/// The exit status for a snippet that does not compile.
const REFUSED: i32 = 3;

/// The heading of each error, such as `error[E0308]`, and its line.
type Errors<'a> = BTreeSet<(&'a str, &'a str)>;

fn main() -> Result<ExitCode> {
    let paths = glob::glob("tests/errors/*.snap")?.collect::<Result<Vec<_>, _>>()?;
    let codes = paths.iter().map(|path| code_of(path).to_owned()).collect();
    let trial = |name: String, test: Box<dyn FnOnce() -> Result<()> + Send>| {
        Trial::test(name, || test().map_err(|error| format!("{error:#}").into()))
    };
    let mut trials = vec![trial("every_code_has_a_snapshot".into(), Box::new(move || check_codes(&codes)))];
    for path in paths {
        trials.push(trial(name_of(&path).to_owned(), Box::new(move || check(&path))));
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn name_of(snapshot: &Path) -> &str {
    snapshot.file_stem().and_then(|name| name.to_str()).unwrap_or_default()
}

fn code_of(snapshot: &Path) -> &str {
    name_of(snapshot).split('-').next().unwrap_or_default()
}

/// Any string such as `"E0308"` in the engine's source counts as a code that it can emit.
fn check_codes(with_snapshot: &BTreeSet<String>) -> Result<()> {
    let mut emitted = BTreeSet::new();
    for path in glob::glob("engine/**/src/**/*.rs")? {
        let source = fs::read_to_string(path?)?;
        let is_code =
            |text: &&str| text.len() == 5 && text.strip_prefix('E').is_some_and(|n| n.parse::<u16>().is_ok());
        emitted.extend(source.split('"').filter(is_code).map(str::to_owned));
    }
    let differences: Vec<_> = emitted.symmetric_difference(with_snapshot).collect();
    ensure!(differences.is_empty(), "either the engine or tests/errors lacks {differences:?}");
    Ok(())
}

fn check(snapshot: &Path) -> Result<()> {
    let stored = fs::read_to_string(snapshot)?;
    let (program, expected) = stored.split_once(DIVIDER).unwrap_or((&stored, ""));
    let folder = unpack(name_of(snapshot), program)?;

    let mut command = Command::new(env!("CARGO_BIN_EXE_mutarium"));
    let is_project = folder.join("Cargo.toml").exists();
    command.env_remove("CARGO_TARGET_DIR");
    let ran = command
        .args(["test", if is_project { "." } else { SNIPPET }])
        .env("NO_COLOR", "1")
        .current_dir(&folder)
        .output()?;
    let message = format!("{}\n", String::from_utf8([ran.stdout, ran.stderr].concat())?.trim_end());
    if std::env::var_os("UPDATE_EXPECT").is_some() {
        fs::write(snapshot, [program, DIVIDER, &message].concat())?;
    } else {
        let difference = diffy::create_patch(expected, &message);
        ensure!(message == expected, "the message changed; `UPDATE_EXPECT=1` accepts it\n{difference}");
    }
    ensure!(ran.status.code() == Some(REFUSED), "the program is not refused\n{message}");

    let (ours, heading) = (our_errors(&message), format!("error[{}]", code_of(snapshot)));
    ensure!(ours.iter().any(|(found, _)| *found == heading), "there is no {heading}\n{message}");
    if is_project {
        return Ok(());
    }

    let options = ["--edition=2024", "--test", "--emit=metadata", "--error-format=short", SNIPPET];
    let judged =
        String::from_utf8(Command::new("rustc").args(options).current_dir(&folder).output()?.stderr)?;
    ensure!(ours.is_subset(&rustc_errors(&judged)), "rustc differs\n{message}\n{judged}");
    Ok(())
}

/// Writes the program's files into a folder of their own.
fn unpack(name: &str, program: &str) -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("errors").join(name);
    for file in format!("{SNIPPET}\n{program}").split("//- ") {
        let (path, text) = file.split_once('\n').context("a file's name stands on a line of its own")?;
        let path = folder.join(path);
        fs::create_dir_all(path.parent().context("a file lies in a folder")?)?;
        fs::write(path, text)?;
    }
    Ok(folder)
}

/// From pairs of lines such as `error[E0308]: …` and ` --> snippet.rs:3:5`.
fn our_errors(message: &str) -> Errors<'_> {
    let pairs = message.lines().zip(message.lines().skip(1)).filter(|(title, _)| title.starts_with("error"));
    pairs.filter_map(|(title, place)| Some((title.split(':').next()?, place.split(':').nth(1)?))).collect()
}

/// From lines such as `snippet.rs:3:5: error[E0308]: …`.
fn rustc_errors(report: &str) -> Errors<'_> {
    let error = |line| match str::split(line, ':').collect::<Vec<_>>()[..] {
        [SNIPPET, line, _, heading, ..] => Some((heading.trim(), line)),
        _ => None,
    };
    report.lines().filter_map(error).collect()
}
