//! Gives the files and folders of a prepared package names that tell nothing of this machine.

use std::path::{Component, Path, PathBuf};

use mutarium_lab::CratePlan;
use mutarium_lab::package::FOLDER;

use crate::input::with_slashes;

pub struct Relocation {
    workspace: PathBuf,
    /// The `OUT_DIR` of each build script, and where it goes.
    generated: Vec<(PathBuf, String)>,
}

impl Relocation {
    pub fn new(workspace: &Path, crates: &[CratePlan]) -> Self {
        let moved =
            |plan: &CratePlan| Some((plan.variable("OUT_DIR")?.into(), format!("/out/{}", plan.name)));
        Self { workspace: workspace.into(), generated: crates.iter().filter_map(moved).collect() }
    }

    /// From the workspace's folder, unless a build script has written the file.
    pub fn file(&self, name: &str) -> String {
        let mut path = PathBuf::new();
        for part in dunce::canonicalize(".").unwrap_or_default().join(name).components() {
            if part == Component::ParentDir { _ = path.pop() } else { path.push(part) }
        }
        let generated =
            |(real, moved): &(PathBuf, String)| Some(Path::new(moved).join(path.strip_prefix(real).ok()?));
        let moved = self
            .generated
            .iter()
            .find_map(generated)
            .or_else(|| pathdiff::diff_paths(&path, &self.workspace));
        with_slashes(&moved.unwrap_or(path))
    }

    pub fn text(&self, text: &str) -> String {
        let folders =
            self.generated.iter().map(|(real, moved)| (real, &**moved)).chain([(&self.workspace, FOLDER)]);
        folders.fold(text.to_owned(), |text, (real, moved)| text.replace(&*real.to_string_lossy(), moved))
    }
}
