//! Repeats a command whenever a source file changes.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use mutarium_lab::Lab;
use notify::{Event, RecursiveMode, Watcher};

use crate::status::{self, Status};
use crate::{input, output};

/// An editor saves in several steps, so a run waits until the files have been still for this long.
const SETTLE: Duration = Duration::from_millis(40);

/// Ends only when the user interrupts it, or the files can no longer be watched.
pub fn repeat(lab: &Lab, paths: &[PathBuf], mut command: impl FnMut() -> Result<Status>) -> Result<Status> {
    ensure!(!paths.iter().any(|path| input::is_standard_input(path)), "--watch cannot watch standard input");
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(|path| matters(path))) {
            // The receiver outlives the watcher.
            let _ = sender.send(());
        }
    })?;
    loop {
        // Folders are watched rather than files, since many editors save by renaming a new file.
        for folder in input::folders(lab, paths) {
            let watched = watcher.watch(&folder, RecursiveMode::NonRecursive);
            watched.with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        status::or_usage(command());
        output::warn("\nWatching for changes. Press Ctrl-C to stop.\n\n");
        changes.recv()?;
        while changes.recv_timeout(SETTLE).is_ok() {}
    }
}

fn matters(path: &Path) -> bool {
    input::is_snippet(path) || path.extension().is_some_and(|extension| extension == "toml")
}
