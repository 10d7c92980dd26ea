//! Has Cargo write a workspace's documentation.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::cargo::Cargo;
use super::{CargoFlags, Named, Workspace};

/// A line of Cargo's JSON.
#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

impl Workspace {
    /// Gives the folder that holds a folder of pages for each crate.
    pub fn document(&self, named: &Named, flags: &CargoFlags, has_private_items: bool) -> Result<PathBuf> {
        let selected = self.select(named, flags)?;
        let has_library = selected.iter().any(|package| package.library().is_some());
        ensure!(has_library, "only a library has examples that rustdoc runs, and there is none here");
        let output = Cargo::new(self.folder(), &selected, flags.clone()).doc(has_private_items)?;
        ensure!(output.status.success(), "`cargo doc` has failed");
        let printed = String::from_utf8_lossy(&output.stdout);
        let artifacts = printed.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
        let index =
            artifacts.flat_map(|artifact| artifact.filenames).find(|file| file.ends_with("index.html"));
        let folder = index.as_deref().and_then(|index| index.parent()?.parent());
        Ok(folder.context("`cargo doc` has written no page")?.into())
    }
}
