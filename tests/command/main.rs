//! Tests of the `mutarium` command, run as a user runs it.

mod build_scripts;
mod cargo_subcommand;
mod changes;
mod checks;
mod choice;
mod ci;
mod constants;
mod dependencies;
mod depth;
mod diff_paths;
mod emit;
mod endless;
mod evidence;
mod explain;
mod fuel;
mod ignored;
mod input;
mod invalid_access;
mod machine;
mod partial;
mod procedural_macros;
mod projects;
mod reports;
mod shards;
mod slips;
mod threads;
mod verdicts;
mod wat;
mod watching;
mod wording;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use mutarium_report::{LineIndex, Mutant, Report, TestReport};

const PARTY: &str = include_str!("../cases/classic/party.rs");
const DIVIDE: &str = include_str!("../cases/classic/divide.rs");

/// A fresh folder in which the command runs, and one for its cache.
struct Folder(tempfile::TempDir, tempfile::TempDir);

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn cache(&self) -> &Path {
        self.1.path()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.env("MUTARIUM_CACHE", self.cache()).env_remove("CARGO_TARGET_DIR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn mutarium_command(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_mutarium"), arguments)
    }

    fn mutarium(&self, arguments: &str) -> Ran {
        finish(self.mutarium_command(arguments), "")
    }

    /// Whether the tests of `source` pass under rustc, which must compile it.
    fn passes_under_rustc(&self, source: &str) -> bool {
        self.write("native.rs", source);
        let built = finish(self.command("rustc", "--edition 2024 --test --cap-lints allow native.rs"), "");
        assert_eq!(built.status, 0, "{source}\n{}", built.stderr);
        self.command(self.path("native"), "").output().unwrap().status.success()
    }
}

fn finish(mut command: Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().expect("no signal"),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

impl Ran {
    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    fn report(&self) -> Report {
        serde_json::from_str(&self.stdout).unwrap()
    }

    fn tests(&self) -> TestReport {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// Runs the command on `source`, which is in `snippet.rs`.
fn on(source: &str, arguments: &str) -> Ran {
    Folder::with(&[("snippet.rs", source)]).mutarium(&format!("{arguments} snippet.rs"))
}

#[track_caller]
fn run(source: &str, options: &str) -> Report {
    on(source, &format!("run --format json {options}")).exits(0).report()
}

/// The one mutant that makes a line read `text`.
#[track_caller]
fn mutant<'a>(report: &'a Report, text: &str) -> &'a Mutant {
    let after =
        |(file, mutant): (&str, &Mutant)| mutant.change(&LineIndex::new(&report.files[file].source)).after();
    let found: Vec<_> = report.mutants().filter(|found| after(*found).contains(text)).collect();
    assert_eq!(found.len(), 1, "{text:?} among {:#?}", report.mutants().map(after).collect::<Vec<_>>());
    found[0].1
}
