//! `--in-diff`: the lines that a unified diff changes.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use diffy::patch_set::{ParseOptions, PatchSet};
use diffy::{Line, Patch};
use mutarium_lab::SourceFile;

use super::{ChangedLines, with_unix_endings};
use crate::input::is_standard_input;

pub fn in_diff(path: &Path, files: &[&SourceFile]) -> Result<ChangedLines> {
    read(path).and_then(|text| changes(&text, files)).with_context(|| match is_standard_input(path) {
        true => "cannot use the diff on standard input".to_owned(),
        false => format!("cannot use the diff {}", path.display()),
    })
}

fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    match is_standard_input(path) {
        true => std::io::stdin().read_to_end(&mut bytes)?,
        false => std::fs::File::open(path)?.read_to_end(&mut bytes)?,
    };
    let text = match bytes.strip_prefix(&[0xff, 0xfe]) {
        // Windows PowerShell writes UTF-16 for `git diff > file`.
        Some(units) => {
            let units: Vec<u16> = units.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
            String::from_utf16_lossy(&units)
        }
        None => String::from_utf8_lossy(&bytes).into_owned(),
    };
    Ok(with_unix_endings(text.trim_start_matches('\u{feff}')))
}

fn changes(diff: &str, files: &[&SourceFile]) -> Result<ChangedLines> {
    let mut changed = ChangedLines::default();
    // Git writes an empty diff when nothing changed, and headers without hunks for renames and binaries.
    let from_git = diff.lines().any(|line| line.starts_with("diff --git "));
    let options = if from_git { ParseOptions::gitdiff() } else { ParseOptions::unidiff() };
    for file_patch in PatchSet::parse(diff, options).filter(|_| !diff.trim().is_empty()) {
        let file_patch = file_patch?;
        let Some(patch) = file_patch.patch().as_text() else { continue };
        let Some(name) = patch.modified() else { continue };
        for file in files.iter().filter(|file| names_file(name, &file.name)) {
            ensure!(leads_to(patch, &file.text), "it does not lead to the present text of {}", file.name);
            changed.add(&file.name, patch);
        }
    }
    Ok(changed)
}

/// A diff's paths start anywhere above the file, perhaps behind a prefix such as `b/`.
fn names_file(in_diff: &str, file: &str) -> bool {
    let in_diff = Path::new(in_diff.strip_prefix("./").unwrap_or(in_diff));
    let unprefixed: std::path::PathBuf = in_diff.components().skip(1).collect();
    let file = Path::new(file).canonicalize().unwrap_or_else(|_| file.into());
    file.ends_with(in_diff)
        || (unprefixed.file_name().is_some() && file.ends_with(unprefixed) && !in_diff.exists())
}

/// Whether each line that the patch keeps or inserts stands at its place in `text`.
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
