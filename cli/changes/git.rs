//! `--since`: the lines that have changed since the work at hand branched off a Git revision.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use mutarium_lab::SourceFile;

use super::{ChangedLines, with_unix_endings};

/// A new file is a renamed one if it shares this much with a deleted file. Git's own threshold is the same.
const RENAME_SIMILARITY: f64 = 0.5;

/// Uncommitted edits count, and so does all of a new file.
pub fn since(revision: &str, files: &[&SourceFile]) -> Result<ChangedLines> {
    let (mut changed, mut bases) = (ChangedLines::default(), HashMap::new());
    for file in files {
        let path = Path::new(&file.name).canonicalize().or_else(|_| std::path::absolute(&file.name))?;
        let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let base = match bases.entry(folder.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(
                Base::find(revision, folder)
                    .with_context(|| format!("cannot compare {} with `{revision}`", file.name))?,
            ),
        };
        let text = with_unix_endings(&file.text);
        let old = base.earlier_text(&path.file_name().unwrap_or_default().to_string_lossy(), &text)?;
        changed.add(&file.name, &diffy::create_patch(&old, &text));
    }
    Ok(changed)
}

/// The commit that the files of one folder are compared with.
struct Base {
    folder: PathBuf,
    commit: String,
    /// The texts of the commit's snippets that are no longer at their paths, anywhere in the repository.
    deleted: OnceCell<Vec<String>>,
}

impl Base {
    /// Takes the merge base, so that what others have added to `revision` meanwhile is no change of ours.
    fn find(revision: &str, folder: &Path) -> Result<Self> {
        git(folder, &["rev-parse", "--git-dir"])?;
        let tip =
            git(folder, &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")])
                .context("Git cannot find that revision")?;
        let Ok(commit) = git(folder, &["merge-base", tip.trim(), "HEAD"]) else {
            bail!("it shares no commit with HEAD; in a shallow clone, run `git fetch --unshallow` first");
        };
        Ok(Self { folder: folder.to_owned(), commit: commit.trim().to_owned(), deleted: OnceCell::new() })
    }

    /// What the commit holds under this name or, for a renamed file, under its old one. Empty for a new file.
    ///
    /// Git's own search for renames would miss a file that was moved and not yet added.
    fn earlier_text(&self, name: &str, text: &str) -> Result<String> {
        if let Ok(old) = self.text(&format!("./{name}")) {
            return Ok(old);
        }
        let candidates = self.deleted()?.iter().map(|old| (similarity(old, text), old));
        let closest = candidates.max_by(|one, other| one.0.total_cmp(&other.0));
        Ok(closest
            .filter(|(share, _)| *share >= RENAME_SIMILARITY)
            .map(|(_, old)| old.clone())
            .unwrap_or_default())
    }

    fn deleted(&self) -> Result<&[String]> {
        if let Some(texts) = self.deleted.get() {
            return Ok(texts);
        }
        let listing =
            ["diff-index", "--name-only", "--diff-filter=D", "-z", &self.commit, "--", ":/*.rs", ":/*.wat"];
        let paths = git(&self.folder, &listing)?;
        let texts = paths.split_terminator('\0').filter_map(|path| self.text(path).ok());
        Ok(self.deleted.get_or_init(|| texts.collect()))
    }

    /// `path` starts at the repository's root, or with `./` at the folder.
    fn text(&self, path: &str) -> Result<String> {
        Ok(with_unix_endings(&git(&self.folder, &["cat-file", "blob", &format!("{}:{path}", self.commit)])?))
    }
}

/// The share of the longer text's bytes that are in lines which the other text has too.
fn similarity(old: &str, new: &str) -> f64 {
    let mut unpaired = HashMap::<&str, usize>::new();
    old.split_inclusive('\n').for_each(|line| *unpaired.entry(line).or_default() += 1);
    let mut shared = 0;
    for line in new.split_inclusive('\n') {
        if let Some(count @ 1..) = unpaired.get_mut(line) {
            *count -= 1;
            shared += line.len();
        }
    }
    shared as f64 / old.len().max(new.len()).max(1) as f64
}

/// What Git prints, or its complaint as the error.
fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output =
        Command::new("git").current_dir(folder).args(arguments).output().context("--since needs `git`")?;
    if !output.status.success() {
        bail!("{}", String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
