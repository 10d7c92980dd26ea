//! Where files are in their repository. CI services look for them from its root, wherever the command ran.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use mutarium_report::Outcome;
use serde::{Deserialize, Serialize};

/// The path from the repository's root, for each file that a report names otherwise.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RepositoryPaths(BTreeMap<String, String>);

impl RepositoryPaths {
    pub fn find(outcome: &Outcome) -> Self {
        let (diagnostics, mut names): (_, BTreeSet<&String>) = match outcome {
            Outcome::Mutated(report) => {
                (&report.diagnostics, report.files.keys().chain(report.test_files.keys()).collect())
            }
            Outcome::Stopped(report) => {
                (&report.diagnostics, report.tests.iter().map(|test| &test.file).collect())
            }
        };
        names.extend(diagnostics.iter().map(|diagnostic| &diagnostic.file));
        let workspace =
            std::env::var_os("GITHUB_WORKSPACE").and_then(|path| std::fs::canonicalize(path).ok());
        let renamed = |name: &String| {
            let path = from_root(name, workspace.as_deref())?.to_str()?.replace(MAIN_SEPARATOR, "/");
            (path != *name).then(|| (name.clone(), path))
        };
        Self(names.into_iter().filter_map(renamed).collect())
    }

    /// A file outside any repository keeps its name.
    pub fn of<'a>(&'a self, name: &'a str) -> &'a str {
        self.0.get(name).map_or(name, String::as_str)
    }
}

/// In a linked worktree or a submodule, `.git` is a file.
pub fn is_root(folder: &Path) -> bool {
    folder.join(".git").exists()
}

fn from_root(name: &str, workspace: Option<&Path>) -> Option<PathBuf> {
    let file = std::fs::canonicalize(name).ok()?;
    let mut roots = file.ancestors().skip(1).filter(|folder| is_root(folder));
    let root = match workspace.filter(|workspace| file.starts_with(workspace)) {
        // GitHub Actions may have checked the repository out into a subfolder, with submodules, or without Git.
        Some(workspace) => roots.take_while(|root| root.starts_with(workspace)).last().unwrap_or(workspace),
        None => roots.next()?,
    };
    Some(file.strip_prefix(root).ok()?.to_owned())
}
