//! The snippets that are timed, in groups that share a row of each table.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use xshell::Shell;

const LARGE_LINES: usize = 3000;

#[derive(Clone)]
pub struct Snippet {
    pub group: String,
    pub path: PathBuf,
    pub text: String,
}

impl Snippet {
    fn read(group: &str, path: PathBuf) -> Result<Self> {
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { group: group.to_owned(), path, text })
    }

    pub fn name(&self) -> String {
        last_name(&self.path)
    }
}

/// Two folders of test cases, and one large snippet, which is written to `folder`.
pub fn usual(shell: &Shell, folder: &Path) -> Result<Vec<Snippet>> {
    let cases = ["basic", "everyday"].map(|name| shell.current_dir().join("tests/cases").join(name));
    let mut snippets = given(&cases, None)?;
    let path = folder.join("large.rs");
    fs::write(&path, large(&shell.read_file("benches/inputs/depot.rs")?))?;
    snippets.push(Snippet::read("large", path)?);
    Ok(snippets)
}

pub fn heavy(shell: &Shell) -> Result<Vec<Snippet>> {
    in_folder(&shell.current_dir().join("benches/inputs/heavy"))
}

/// Each folder is a group, of which `sample` are picked at random. The files that are named form one more.
pub fn given(paths: &[PathBuf], sample: Option<usize>) -> Result<Vec<Snippet>> {
    let mut snippets = Vec::new();
    for path in paths {
        if path.is_dir() {
            let mut found = in_folder(path)?;
            if let Some(count) = sample {
                fastrand::shuffle(&mut found);
                found.truncate(count);
            }
            snippets.extend(found);
        } else {
            snippets.push(Snippet::read("files", path.clone())?);
        }
    }
    Ok(snippets)
}

fn in_folder(folder: &Path) -> Result<Vec<Snippet>> {
    let (group, mut snippets) = (last_name(&std::path::absolute(folder)?), Vec::new());
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            snippets.push(Snippet::read(&group, path)?);
        }
    }
    ensure!(!snippets.is_empty(), "there is no .rs file in {}", folder.display());
    Ok(snippets)
}

/// Numbered copies of `depot`, each a module with types and constants of its own.
fn large(depot: &str) -> String {
    let copy = |number: usize| {
        let items = depot.replace("NUMBER: u32 = 0", &format!("NUMBER: u32 = {number}"));
        format!("pub mod depot_{number} {{\n{items}}}\n")
    };
    (0..LARGE_LINES.div_ceil(copy(0).lines().count())).map(copy).collect()
}

fn last_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
