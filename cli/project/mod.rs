//! A Cargo workspace, as one snippet with many crates.

mod ahead;
mod cache;
mod cargo;
mod dependencies;
mod machine;
mod macro_files;
mod manifest;
mod metadata;
mod plan;
mod plans;
mod prepare;
mod profile;
mod relocation;
mod rustdoc;
mod scripts;
mod shelf;
mod supplier;
mod verify;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use mutarium_lab::{CratePlan, Form, Lab, Snippet, SourceFile};

pub use cargo::CargoFlags;
pub use manifest::Manifest;
pub use mutarium_report::MANIFEST;
pub use prepare::{Prepared, Purpose};
pub use scripts::wrap_rustc;
pub use shelf::CargoShelf;
pub use supplier::load_lone;
pub use verify::verified;

use crate::disk::Folder;
use crate::input;
use crate::progress::Activity;
use crate::settings::Basics;
use cargo::Cargo;
use dependencies::Dependencies;
use metadata::{Metadata, Package};

/// A workspace as its manifests describe it. Its dependencies have not been looked at.
#[derive(Clone)]
pub struct Workspace {
    metadata: Metadata,
    /// Its files are named by absolute paths where they are outside the current folder.
    is_named_absolutely: bool,
}

/// What the command line names in a workspace.
#[derive(Default)]
pub struct Named {
    /// The folders of packages, or of the workspace itself.
    pub folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
}

/// What a run needs of a workspace after it has been read.
pub struct Project {
    cargo: Cargo,
    workspace: Workspace,
    /// The names of the only files to mutate, if files were named.
    pub focus: Option<Vec<String>>,
    /// The workspace as its tests read it.
    pub disks: Vec<Arc<Folder>>,
}

/// The folder of the nearest manifest at or above `path`.
pub fn folder_around(path: &Path) -> Option<PathBuf> {
    let path = dunce::canonicalize(path).ok()?;
    path.ancestors().find(|folder| folder.join(MANIFEST).is_file()).map(Path::to_owned)
}

impl Workspace {
    pub fn around(folder: &Path, is_named_absolutely: bool) -> Result<Self> {
        Ok(Self { metadata: Cargo::members(folder)?, is_named_absolutely })
    }

    /// The workspace at or above a folder or a manifest, and the package there.
    pub fn at(path: &Path) -> Result<(Self, Named)> {
        ensure!(path.exists(), "there is no {}", path.display());
        let folder = folder_around(path)
            .with_context(|| format!("there is no {MANIFEST} in {} or above it", path.display()))?;
        Ok((Self::around(&folder, true)?, Named { folders: vec![folder], files: Vec::new() }))
    }

    pub fn folder(&self) -> &Path {
        &self.metadata.workspace_root
    }

    pub fn package_in(&self, folder: &Path) -> Option<&Package> {
        self.metadata.packages.iter().find(|package| package.folder() == folder)
    }

    /// Whether the file may be a part of a target that is tested. Only reading the target can tell for sure.
    pub fn may_hold(&self, file: &Path) -> bool {
        self.metadata.packages.iter().any(|package| package.may_hold(file))
    }

    /// The name of a file in reports.
    pub fn name_of(&self, path: &Path) -> String {
        let here =
            dunce::canonicalize(".").ok().filter(|here| !self.is_named_absolutely || path.starts_with(here));
        input::display_name(
            &here.and_then(|here| pathdiff::diff_paths(path, here)).unwrap_or_else(|| path.into()),
        )
    }

    /// The packages whose tests are to run.
    fn select(&self, named: &Named, flags: &CargoFlags) -> Result<Vec<&Package>> {
        let packages = &self.metadata.packages;
        let matching = |patterns: &[String], option: &str| -> Result<Vec<&Package>> {
            let mut found = Vec::new();
            for pattern in patterns {
                let glob =
                    glob::Pattern::new(pattern).with_context(|| format!("cannot use {option} {pattern}"))?;
                let known = found.len();
                found.extend(packages.iter().filter(|it| glob.matches(&it.name) || *pattern == it.spec()));
                let names =
                    packages.iter().map(|package| package.name.as_str()).collect::<Vec<_>>().join(", ");
                ensure!(
                    found.len() > known,
                    "{option} {pattern} matches no package; the workspace has {names}"
                );
            }
            Ok(found)
        };
        let is_whole =
            flags.workspace == Some(true) || named.folders.iter().any(|folder| folder == self.folder());
        let mut selected = match (&flags.package[..], is_whole) {
            ([], true) => packages.iter().collect(),
            ([], false) => {
                let holders = packages.iter().filter(|it| named.files.iter().any(|file| it.may_hold(file)));
                let mut selected = self.with_dependents(holders.collect());
                selected.extend(named.folders.iter().filter_map(|folder| self.package_in(folder)));
                selected
            }
            (patterns, _) => matching(patterns, "--package")?,
        };
        let excluded = matching(&flags.exclude, "--exclude")?;
        selected.retain(|package| excluded.iter().all(|other| other.id != package.id));
        selected.sort_by_key(|package| &package.manifest_path);
        selected.dedup_by_key(|package| &package.id);
        ensure!(
            !selected.is_empty(),
            "there is no package to test in {}",
            self.name_of(&self.folder().join(MANIFEST))
        );
        Ok(selected)
    }

    /// With all members that use them, whose tests may kill their mutants too.
    fn with_dependents<'w>(&'w self, mut packages: Vec<&'w Package>) -> Vec<&'w Package> {
        let mut next = 0;
        while let Some(&used) = packages.get(next) {
            next += 1;
            let is_new = |package: &&Package| packages.iter().all(|known| known.id != package.id);
            let users: Vec<_> =
                self.metadata.packages.iter().filter(is_new).filter(|it| it.uses(used)).collect();
            packages.extend(users);
        }
        packages
    }

    /// Reads the crates of the chosen packages, and compiles the dependencies that they name.
    pub fn load(self, lab: &Lab, named: &Named, basics: &Basics) -> Result<(Snippet, Project)> {
        let selected = self.select(named, &basics.cargo)?;
        let cargo = Cargo::new(self.folder(), &selected, basics.cargo.clone());
        let activity = Activity::new("Asking Cargo about the project");
        let resolved = cargo.resolve(&self.metadata, &selected)?;
        let profile = profile::Profile::read(self.folder())?;
        let plan = plan::crates(&self, &resolved, &selected, &profile, basics.edition)?;
        let disk = Arc::new(Folder::new(self.folder()));
        let mut snippet = self.with_dependencies(plan, &cargo, basics, &disk, &activity, |dependencies| {
            self.read(lab, dependencies.crates.clone(), &profile, dependencies)
        })?;
        let disks: Vec<_> = [disk].into_iter().chain(machine::outlying_members(&self.metadata)).collect();
        snippet.machine = machine::machine(&self.metadata, snippet.crates(), &disks);
        let focus = named
            .folders
            .is_empty()
            .then(|| named.files.iter().flat_map(|file| snippet.with_modules(&self.name_of(file))).collect());
        Ok((snippet, Project { cargo, workspace: self, focus, disks }))
    }

    /// Runs the build scripts of the crates in source form, and then `work`, which can have the others compiled.
    fn with_dependencies<T>(
        &self,
        plan::Plan { mut crates, scripts }: plan::Plan,
        cargo: &Cargo,
        basics: &Basics,
        disk: &Arc<Folder>,
        activity: &Activity,
        work: impl FnOnce(&Dependencies) -> Result<T>,
    ) -> Result<T> {
        let cache = cache::Cache::open();
        let mut scripts = scripts::Scripts::new(cargo, cache.as_ref(), scripts);
        let in_source: Vec<usize> =
            (0..crates.len()).filter(|&position| matches!(crates[position].form, Form::Source)).collect();
        if let Some((_, complaint)) = scripts.settle(&in_source, &mut crates, activity).first() {
            bail!("Cargo cannot build the project:\n{complaint}");
        }
        machine::add_variables(&mut crates, basics.variables()?, self.folder())?;
        let macro_files = macro_files::MacroFiles::new(self.folder(), disk.clone());
        work(&Dependencies::new(&crates, scripts, macro_files, cache.as_ref(), activity))
    }

    fn read(
        &self,
        lab: &Lab,
        crates: Vec<CratePlan>,
        profile: &profile::Profile,
        dependencies: &Dependencies,
    ) -> Result<Snippet> {
        let manifest = self.folder().join(MANIFEST);
        let manifest = SourceFile { name: self.name_of(&manifest), text: input::read(&manifest)? };
        let mut snippet = Snippet::project(manifest, crates, !profile.overflow_checks(None));
        supplier::load_project(lab, &mut snippet, dependencies)?;
        Ok(snippet)
    }
}

impl Project {
    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }
}
