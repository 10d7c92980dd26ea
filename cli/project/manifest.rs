//! The little that is read from a `Cargo.toml` without Cargo: what a lone file needs, and what Cargo does not tell.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mutarium_report::Edition;
use toml::{Table, Value};

use super::MANIFEST;
use super::metadata::{Target, TargetKind};
use crate::input;

/// The key of each kind of target, and the folder in which Cargo looks for those that are not declared.
const TARGETS: [(TargetKind, &str, &str); 5] = [
    (TargetKind::Library, "lib", "src"),
    (TargetKind::Program, "bin", "src"),
    (TargetKind::Test, "test", "tests"),
    (TargetKind::Example, "example", "examples"),
    (TargetKind::Bench, "bench", "benches"),
];

pub struct Manifest {
    pub folder: PathBuf,
    table: Table,
}

pub fn read_table(path: &Path) -> Result<Table> {
    input::read(path)?.parse().with_context(|| format!("cannot read {}", path.display()))
}

pub fn at<'t>(table: &'t Table, keys: &[&str]) -> Option<&'t Value> {
    keys[1..].iter().try_fold(table.get(keys[0])?, |value, key| value.get(key))
}

impl Manifest {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        Ok(Self { folder: folder.into(), table: read_table(&folder.join(MANIFEST))? })
    }

    /// The nearest one at or above an absolute path that has this table, such as `package`.
    pub fn above(path: &Path, key: &str) -> Result<Option<Self>> {
        let all = path.ancestors().filter(|folder| folder.join(MANIFEST).is_file()).map(Self::in_folder);
        all.into_iter().find(|read| read.as_ref().map_or(true, |it| it.table.contains_key(key))).transpose()
    }

    /// For a snippet that only lies in the package's folder, and is hardly written in an edition before 2021.
    pub fn edition_of_snippets(&self) -> Result<Edition> {
        let year = match at(&self.table, &["package", "edition", "workspace"]) {
            Some(_) => Self::above(&self.folder, "workspace")?
                .and_then(|root| at(&root.table, &["workspace", "package", "edition"]).cloned()),
            None => at(&self.table, &["package", "edition"]).cloned(),
        };
        Ok(if year.is_some_and(|year| year.as_str() == Some("2024")) {
            Edition::E2024
        } else {
            Edition::E2021
        })
    }

    fn declared(&self, key: &str) -> &[Value] {
        let listed =
            self.table.get(key).map(|it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
        listed.unwrap_or_default()
    }

    /// Whether Cargo has to be asked about the file, which takes several times as long as running a snippet.
    pub fn may_have_target_with(&self, file: &Path) -> bool {
        TARGETS.iter().any(|&(kind, key, usual)| {
            let (usual, declared) = (self.folder.join(usual), self.declared(key).iter());
            let mut roots = declared
                .filter_map(|it| dunce::canonicalize(self.folder.join(it.get("path")?.as_str()?)).ok());
            if kind <= TargetKind::Program {
                return file.starts_with(usual)
                    || roots.any(|root| root.parent().is_some_and(|it| file.starts_with(it)));
            }
            let depth = if file.ends_with("main.rs") { 2 } else { 1 };
            file.ancestors().take(depth + 1).any(|folder| folder == usual) || roots.any(|root| root == file)
        })
    }

    /// Without a harness, the target's `main` runs in place of its `#[test]` functions.
    pub fn has_harness(&self, target: &Target) -> bool {
        let mut declared =
            TARGETS.iter().filter(|it| it.0 == target.kind()).flat_map(|it| self.declared(it.1));
        let own = declared
            .find(|it| target.is_library() || it.get("name").and_then(Value::as_str) == Some(&target.name));
        own.and_then(|table| table.get("harness")?.as_bool()) != Some(false)
    }
}
