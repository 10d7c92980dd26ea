//! `--in-diff`: the lines that a unified diff changes.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use diffy::patch_set::{ParseOptions, PatchSet};
use mutarium_lab::SourceFile;

use super::{ChangedLines, origin, with_unix_endings};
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
    let parsed = PatchSet::parse(diff, options).filter(|_| !diff.trim().is_empty());
    let parsed = parsed.collect::<Result<Vec<_>, _>>()?;
    let patches: Vec<_> = parsed.iter().filter_map(|file_patch| file_patch.patch().as_text()).collect();
    for (file, patch) in origin::pair(&patches, from_git, files)? {
        ensure!(origin::leads_to(patch, &file.text), "it does not lead to the present text of {}", file.name);
        changed.add(&file.name, patch);
    }
    Ok(changed)
}
