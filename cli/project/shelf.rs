//! The shelf in the command: Cargo fetches the crates at their locked versions, and they are compiled and cached as a project's
//! dependencies are.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use mutarium_lab::{Shelf, Stock, Supplier};

use super::cache::{Cache, digest};
use super::cargo::Cargo;
use super::profile::Profile;
use super::{CargoFlags, MANIFEST, Workspace, plan, supplier};
use crate::disk::Folder;
use crate::progress::Activity;
use crate::settings::Basics;

const FILES: [(&str, &str); 3] = [
    (MANIFEST, include_str!("../../shelf/Cargo.toml")),
    ("Cargo.lock", include_str!("../../shelf/Cargo.lock")),
    ("main.rs", include_str!("../../shelf/main.rs")),
];

#[derive(Default)]
pub struct CargoShelf {
    /// Only `--offline` of the user's options is about the shelf.
    pub offline: Option<bool>,
}

impl Shelf for CargoShelf {
    fn lend(&self, wanted: &[&str], read: &mut dyn FnMut(Stock, &mut dyn Supplier)) -> Result<(), String> {
        self.try_to_lend(wanted, read)
            .map_err(|error| format!("cannot get {} through Cargo: {error:#}", wanted.join(", ")))
    }
}

impl CargoShelf {
    fn try_to_lend(&self, wanted: &[&str], read: &mut dyn FnMut(Stock, &mut dyn Supplier)) -> Result<()> {
        let spare = tempfile::tempdir()?;
        let kept = Cache::open()
            .and_then(|cache| cache.shelf_folder(digest(FILES.map(|(_, text)| text).concat().as_bytes())));
        let folder = kept.unwrap_or_else(|| spare.path().into());
        FILES.iter().try_for_each(|(name, text)| put(&folder, name, text))?;

        let (workspace, named) = Workspace::at(&folder)?;
        let cargo = CargoFlags { offline: self.offline, locked: Some(true), ..CargoFlags::default() };
        let basics = Basics { cargo, ..Basics::default() };
        let selected = workspace.select(&named, &basics.cargo)?;
        let (cargo, activity) = (
            Cargo::new(workspace.folder(), &selected, basics.cargo.clone()),
            Activity::new("Asking Cargo for the shelf"),
        );
        let resolved = cargo.resolve(&workspace.metadata, &selected)?;
        let plan =
            plan::for_examples(&workspace, &resolved, selected[0], &Profile::read(workspace.folder())?)?;
        let disk = Arc::new(Folder::new(workspace.folder()));
        workspace.with_dependencies(plan, &cargo, &basics, &disk, &activity, |dependencies| {
            let (user, crates) = dependencies.crates.split_last().context("the shelf is empty")?;
            supplier::with_supplier(dependencies, |files| {
                dependencies.expect(user.dependencies.iter(), |name| wanted.contains(&name));
                read(Stock { crates, offered: &user.dependencies }, files);
            })
        })
    }
}

/// Another run may be reading the file, so it appears whole.
fn put(folder: &Path, name: &str, text: &str) -> Result<()> {
    if !fs::read_to_string(folder.join(name)).is_ok_and(|known| known == text) {
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.persist(folder.join(name))?;
    }
    Ok(())
}
