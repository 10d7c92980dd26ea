//! What sets `--watch` off, and what does not.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::input::shop;
use crate::{Folder, PARTY};

struct Watching {
    child: Child,
    /// Gets a message at the end of each run.
    runs: Receiver<()>,
}

impl Watching {
    fn start(mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (lines, (sender, runs)) = (BufReader::new(child.stderr.take().unwrap()).lines(), mpsc::channel());
        let ends = lines.map_while(Result::ok).filter(|line| line.starts_with("Watching"));
        std::thread::spawn(move || ends.map(drop).try_for_each(|end| sender.send(end)));
        let watching = Self { child, runs };
        watching.runs_again("the start");
        watching
    }

    #[track_caller]
    fn runs_again(&self, cause: &str) {
        assert!(self.runs.recv_timeout(Duration::from_secs(60)).is_ok(), "no run after {cause}");
    }

    fn rests(&self) -> bool {
        self.runs.recv_timeout(Duration::from_secs(2)).is_err()
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Changes a file in one step, so that it causes one run however busy the machine is.
fn save(folder: &Folder, name: &str, text: &str) {
    folder.write("draft", text);
    std::fs::rename(folder.path("draft"), folder.path(name)).unwrap();
}

fn watch(folder: &Folder, arguments: &str) -> Watching {
    let mut command = folder.mutarium_command(&format!("run --watch {arguments}"));
    command.stdout(Stdio::null());
    Watching::start(command)
}

#[test]
fn new_files_and_folders_of_a_crate_are_seen() {
    let folder = shop();
    let watching = watch(&folder, "-o report.json");
    save(&folder, "tests/hours.rs", "#[test] fn at_noon() { assert!(small_shop::is_open(12)); }");
    watching.runs_again("a new test file");
    assert!(folder.read("report.json").contains("at_noon"));

    save(&folder, "src/lib.rs", &(folder.read("src/lib.rs") + "mod staff;"));
    watching.runs_again("an edit");
    std::fs::create_dir(folder.path("src/staff")).unwrap();
    assert!(watching.rests());
    save(&folder, "src/staff/mod.rs", "fn is_tired(hours: u8) -> bool { hours > 8 }");
    watching.runs_again("a file in a new folder");
    assert!(folder.read("report.json").contains("is_tired"));

    save(&folder, "Cargo.toml", &folder.read("Cargo.toml").replace("2021", "2024"));
    watching.runs_again("an edit of the manifest");
    save(&folder, "README.md", "# Shop");
    watching.runs_again("an edit of Markdown");
}

#[test]
fn a_folder_that_is_moved_in_or_out_is_seen() {
    let folder = Folder::with(&[("snippets/party.rs", PARTY), ("spare/deep/more.rs", PARTY)]);
    let watching = watch(&folder, "snippets -o report.json");
    std::fs::rename(folder.path("spare"), folder.path("snippets/spare")).unwrap();
    watching.runs_again("moving in");
    assert!(folder.read("report.json").contains("more.rs"));
    std::fs::rename(folder.path("snippets/spare"), folder.path("spare")).unwrap();
    watching.runs_again("moving out");
    assert!(!folder.read("report.json").contains("more.rs"));
}

#[test]
fn reports_builds_and_the_lock_file_set_nothing_off() {
    let folder = shop();
    folder.write("build/CACHEDIR.TAG", "");
    let mut command =
        folder.mutarium_command("run --watch -o report.md -o new/folder/report.md -o report.json");
    command.stdout(std::fs::File::create(folder.path("log.md")).unwrap());
    let watching = Watching::start(command);
    for name in ["target/debug/out/made.rs", "build/made.rs", "src/.#lib.rs"] {
        folder.write(name, "");
    }
    folder.write("Cargo.lock", "version = 4\n");
    save(&folder, "copy.md", &folder.read("report.md"));
    assert!(watching.rests());
    save(&folder, "src/stock.rs", "");
    watching.runs_again("an edit");
    assert!(watching.rests());
}

#[test]
fn a_folder_that_does_not_exist_is_refused() {
    Folder::with(&[]).mutarium("run --watch nowhere/party.rs").exits(2).says("no folder to watch");
}

#[test]
fn only_the_fixtures_that_a_test_has_looked_at_are_watched() {
    let source = "#[test] fn reads() { std::fs::read(\".data/prices.csv\").unwrap(); std::fs::read_dir(\"cases\").unwrap(); }";
    let manifest = crate::projects::package("shop", "");
    let files =
        [("Cargo.toml", &*manifest), ("src/lib.rs", source), (".data/prices.csv", "1"), ("cases/a.txt", "")];
    let folder = Folder::with(&files);
    let watching = watch(&folder, "");
    save(&folder, "notes.txt", "unread");
    assert!(watching.rests());
    save(&folder, ".data/prices.csv", "2");
    watching.runs_again("a changed fixture");
    save(&folder, "cases/b.txt", "");
    watching.runs_again("a new file in a listed folder");
}
