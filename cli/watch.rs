//! Repeats a command whenever a source file, or a file that a test has looked at, is changed, added or removed.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use mutarium_lab::Lab;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use same_file::Handle;
use walkdir::WalkDir;

use crate::disk::Folder;
use crate::settings::Settings;
use crate::status::{self, Status};
use crate::{input, output, render};

/// An editor saves in several steps, so a run waits until the files have been still for this long.
const SETTLE: Duration = Duration::from_millis(40);

enum Change {
    Source,
    /// This may be a folder that has come or gone. The files in it cause no event of their own.
    Folder(PathBuf),
    /// Any other path, which matters only if a test has looked at it, or has listed its folder.
    Other {
        path: PathBuf,
        comes_or_goes: bool,
    },
}

/// What the tests of the last run have seen of the real files.
struct Fixtures {
    looked_at: BTreeSet<PathBuf>,
    listed: BTreeSet<PathBuf>,
}

/// Folders are watched rather than files, since many editors save by renaming a new file. They are watched one by
/// one, since a whole tree would include the thousands in `target/`.
struct Folders {
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
}

/// The command notes the disks that its tests read. This ends only when the user interrupts it, or the files can no longer be watched.
pub fn repeat(
    lab: &Lab,
    paths: &[PathBuf],
    settings: &Settings,
    mut command: impl FnMut(&mut Vec<Arc<Folder>>) -> Result<Status>,
) -> Result<Status> {
    ensure!(!paths.iter().any(|path| input::is_standard_input(path)), "--watch cannot watch standard input");
    let reports = &settings.output;
    let (sender, changes) = mpsc::channel();
    let own_reports = reports.to_owned();
    let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        for change in event.map(|event| changes_in(event, &own_reports)).unwrap_or_default() {
            // This fails only when the process is ending.
            let _ = sender.send(change);
        }
    })?;
    let mut folders = Folders { watcher, watched: BTreeSet::new() };
    loop {
        let needed = input::folders(lab, paths, &settings.basics);
        let caches: Vec<&PathBuf> = needed.iter().filter(|folder| is_cache(folder)).collect();
        for folder in needed.iter().filter(|folder| !caches.iter().any(|cache| folder.starts_with(cache))) {
            folders.add(folder)?;
        }
        ensure!(!folders.watched.is_empty(), "there is no folder to watch; name a snippet that exists");
        let sources = folders.sources(reports);
        let mut disks = Vec::new();
        status::or_usage(command(&mut disks));
        let fixtures = Fixtures::on(&disks);
        // Hidden folders are not among those that are needed for sources.
        let unwatched: Vec<&Path> =
            fixtures.folders().filter(|folder| !folders.watched.contains(*folder)).collect();
        unwatched.into_iter().try_for_each(|folder| folders.add(folder))?;
        output::warn("\nWatching for changes. Press Ctrl-C to stop.\n\n");

        let mut is_edited = false;
        loop {
            let settling = std::iter::from_fn(|| changes.recv_timeout(SETTLE).ok());
            for change in std::iter::once(changes.recv()?).chain(settling) {
                match change {
                    Change::Source => is_edited = true,
                    Change::Folder(path) => folders.add_tree(&path)?,
                    Change::Other { path, comes_or_goes } => {
                        is_edited |= fixtures.include(&path, comes_or_goes) && !is_own_report(&path, reports);
                    }
                }
            }
            if is_edited || folders.sources(reports) != sources {
                break;
            }
        }
    }
}

impl Fixtures {
    fn on(disks: &[Arc<Folder>]) -> Self {
        Self {
            looked_at: disks.iter().flat_map(|disk| disk.looked_at()).collect(),
            listed: disks.iter().flat_map(|disk| disk.listed()).collect(),
        }
    }

    fn folders(&self) -> impl Iterator<Item = &Path> {
        self.looked_at.iter().map(PathBuf::as_path).filter(|path| path.is_dir() && !path.is_symlink())
    }

    fn include(&self, path: &Path, comes_or_goes: bool) -> bool {
        self.looked_at.contains(path)
            || comes_or_goes && path.parent().is_some_and(|folder| self.listed.contains(folder))
    }
}

impl Folders {
    /// Watches it anew even if it is known, since it may have been removed and made again.
    fn add(&mut self, folder: &Path) -> Result<()> {
        let Ok(path) = folder.canonicalize() else { return Ok(()) };
        match self.watcher.watch(&path, RecursiveMode::NonRecursive) {
            Ok(()) => _ = self.watched.insert(path),
            Err(_) if !path.exists() => {}
            Err(error) => return Err(error).with_context(|| format!("cannot watch {}", folder.display())),
        }
        Ok(())
    }

    fn add_tree(&mut self, top: &Path) -> Result<()> {
        let is_wanted = |path: &Path| {
            !(is_hidden(path) || path.ends_with("target") || path.ends_with("node_modules") || is_cache(path))
        };
        let tree = WalkDir::new(top).into_iter();
        let tree = tree.filter_entry(|entry| entry.file_type().is_dir() && is_wanted(entry.path()));
        tree.flatten().try_for_each(|entry| self.add(entry.path()))
    }

    fn sources(&self, reports: &[PathBuf]) -> BTreeSet<PathBuf> {
        let entries = self.watched.iter().flat_map(std::fs::read_dir).flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| is_source(path, reports)).collect()
    }
}

fn changes_in(event: Event, reports: &[PathBuf]) -> Vec<Change> {
    // The system has dropped events.
    if event.need_rescan() {
        return vec![Change::Source];
    }
    let kind = event.kind;
    let comes_or_goes =
        kind.is_create() || kind.is_remove() || matches!(kind, EventKind::Modify(ModifyKind::Name(_)));
    let change = |path: PathBuf| match is_source(&path, reports) {
        true => vec![Change::Source],
        false if comes_or_goes && !path.is_file() => {
            vec![Change::Folder(path.clone()), Change::Other { path, comes_or_goes }]
        }
        false => vec![Change::Other { path, comes_or_goes }],
    };
    event.paths.into_iter().filter(|_| !kind.is_access()).flat_map(change).collect()
}

fn is_source(path: &Path, reports: &[PathBuf]) -> bool {
    let has_extension = |wanted: &str| path.extension().is_some_and(|extension| extension == wanted);
    // A crate can include Markdown, with its examples, in its documentation.
    let is_in_crate = || path.ancestors().skip(1).any(|folder| folder.join("Cargo.toml").is_file());
    let is_documentation = || has_extension("md") && is_in_crate() && !is_own_report(path, reports);
    // Emacs marks a file with unsaved edits by a link beside it, such as `.#lib.rs`.
    let is_lock = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".#"));
    !is_lock && (input::is_snippet(path) || has_extension("toml") || is_documentation())
}

/// A report gets into a file by `--output`, by the shell's `>`, or through a program such as `tee`.
fn is_own_report(path: &Path, reports: &[PathBuf]) -> bool {
    let is_stream = || {
        let Ok(file) = Handle::from_path(path) else { return false };
        [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|stream| stream == file)
    };
    let reads_like_one = || {
        let mut start = Vec::new();
        let _ = File::open(path).and_then(|file| file.take(100).read_to_end(&mut start));
        render::is_markdown_report(&String::from_utf8_lossy(&start))
    };
    reports.iter().any(|report| report.canonicalize().is_ok_and(|report| report == path))
        || path.is_file() && (is_stream() || reads_like_one())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Cargo marks its target folder so, whatever that is called.
fn is_cache(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").exists()
}
