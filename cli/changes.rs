//! The lines of a snippet that a diff, or the work since a Git revision, changes.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use diffy::patch_set::{ParseOptions, PatchSet};
use diffy::{Line, Patch};
use mutarium_lab::{Snippet, SourceFile};
use mutarium_report::Location;

/// Line numbers by file name.
pub struct ChangedLines(HashMap<String, BTreeSet<u32>>);

impl ChangedLines {
    pub fn in_diff(path: &Path, snippet: &Snippet) -> Result<Self> {
        let context = || format!("cannot use the diff {}", path.display());
        let text = String::from_utf8_lossy(&std::fs::read(path).with_context(context)?).into_owned();
        let mut changed = HashMap::new();
        // Git writes an empty diff when nothing changed, and headers without hunks for renames and binaries.
        let from_git = text.lines().any(|line| line.starts_with("diff --git "));
        let options = if from_git { ParseOptions::gitdiff() } else { ParseOptions::unidiff() };
        for file_patch in PatchSet::parse(&text, options).filter(|_| !text.trim().is_empty()) {
            let file_patch = file_patch.with_context(context)?;
            let Some(patch) = file_patch.patch().as_text() else { continue };
            let Some(name) = patch.modified() else { continue };
            for file in snippet.files.iter().filter(|file| names_file(name, &file.name)) {
                ensure!(
                    leads_to(patch, &file.text),
                    "{}: it does not lead to the present text of {}",
                    context(),
                    file.name
                );
                changed.insert(file.name.clone(), changed_lines(patch));
            }
        }
        Ok(Self(changed))
    }

    /// Uncommitted edits count, and so does all of a file that the revision lacks.
    pub fn since(revision: &str, snippet: &Snippet) -> Result<Self> {
        let lines_of = |file: &SourceFile| {
            let old = text_at(revision, Path::new(&file.name))?.replace("\r\n", "\n");
            let lines = changed_lines(&diffy::create_patch(&old, &file.text.replace("\r\n", "\n")));
            Ok((file.name.clone(), lines))
        };
        snippet.files.iter().map(lines_of).collect::<Result<_>>().map(Self)
    }

    pub fn touch(&self, file: &str, location: Location) -> bool {
        let lines = location.start.line..=location.end.line;
        self.0.get(file).is_some_and(|changed| changed.range(lines).next().is_some())
    }
}

/// A diff's paths start anywhere above the file, perhaps behind a prefix such as `b/`.
fn names_file(in_diff: &str, file: &str) -> bool {
    let in_diff = Path::new(in_diff.strip_prefix("./").unwrap_or(in_diff));
    let unprefixed: std::path::PathBuf = in_diff.components().skip(1).collect();
    let file = Path::new(file).canonicalize().unwrap_or_else(|_| file.into());
    file.ends_with(in_diff)
        || (unprefixed.file_name().is_some() && file.ends_with(unprefixed) && !in_diff.exists())
}

fn leads_to(patch: &Patch<str>, text: &str) -> bool {
    let present: Vec<&str> = text.lines().collect();
    patch.hunks().iter().all(|hunk| {
        let kept = hunk.lines().iter().filter_map(|line| match line {
            Line::Context(text) | Line::Insert(text) => Some(text.trim_end()),
            Line::Delete(_) => None,
        });
        let first = hunk.new_range().start().saturating_sub(1);
        kept.enumerate()
            .all(|(index, line)| present.get(first + index).map(|text| text.trim_end()) == Some(line))
    })
}

/// The inserted lines, and both neighbours of lines that were only deleted.
fn changed_lines(patch: &Patch<str>) -> BTreeSet<u32> {
    let mut changed = BTreeSet::new();
    for hunk in patch.hunks() {
        let range = hunk.new_range();
        let mut number = range.start() as u32 + u32::from(range.is_empty());
        let is_context = |line: &Line<str>| matches!(line, Line::Context(_));
        for run in hunk.lines().chunk_by(|one, next| is_context(one) == is_context(next)) {
            let length = run.iter().filter(|line| !matches!(line, Line::Delete(_))).count() as u32;
            if length == 0 {
                changed.extend([number.saturating_sub(1), number]);
            } else if !is_context(&run[0]) {
                changed.extend(number..number + length);
            }
            number += length;
        }
    }
    changed
}

fn text_at(revision: &str, file: &Path) -> Result<String> {
    let folder = file.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let git = |arguments: &[&str]| -> Result<Output> {
        Command::new("git").current_dir(folder).args(arguments).output().context("--since needs `git`")
    };
    let commit = git(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")])?;
    ensure!(
        commit.status.success(),
        "Git cannot find the revision `{revision}` for {}: {}",
        file.display(),
        String::from_utf8_lossy(&commit.stderr).trim()
    );
    let commit = String::from_utf8_lossy(&commit.stdout);
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let blob = git(&["cat-file", "blob", &format!("{}:./{name}", commit.trim())])?;
    Ok(String::from_utf8_lossy(&blob.stdout).into_owned())
}
