//! Prepared packages for pages and books: `mutarium prepare`, and the package that a book names.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use mutarium_lab::package::{Package, content_of};
use mutarium_lab::{Lab, Snippet, SourceFile};
use mutarium_publish::Site;
use mutarium_publish::book::{BookPackage, PackageFiles};
use mutarium_report::Options;

use crate::project::{CargoFlags, Purpose, Workspace};
use crate::settings::{Basics, Settings};
use crate::status::Status;
use crate::{labs, output};

/// Pages name this file, so it keeps its name when the package changes.
const MAIN_FILE: &str = "package.wasm";

#[derive(Args)]
pub struct Prepare {
    /// The folder of a package or a workspace
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The folder to write to, in which each package gets a folder
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    cargo: CargoFlags,
}

pub fn execute(Prepare { path, output: folder, cargo }: Prepare) -> Result<Status> {
    let settings = Settings::from(Basics { cargo, ..Basics::default() }).complete()?;
    let (workspace, named) = Workspace::at(&path)?;
    for mut prepared in workspace.prepare(&labs::open(), &named, &settings, Purpose::Snippets)? {
        prepared.files[0].name = MAIN_FILE.into();
        let (mut files, folder) = (Site::default(), folder.join(&prepared.name));
        prepared.files.into_iter().for_each(|file| files.add(&file.name, file.bytes));
        files.export(&folder)?;
        output::print(&format!("Wrote {}\n", folder.join(MAIN_FILE).display()))?;
    }
    Ok(Status::Done)
}

pub fn of_book(BookPackage { folder, features }: &BookPackage) -> Result<PackageFiles> {
    let prepare = || {
        let package = dunce::canonicalize(folder)?;
        let (workspace, named) = Workspace::at(&package)?;
        let package =
            workspace.package_in(&package).context("that folder holds no Cargo.toml of a package")?;
        let cargo = CargoFlags {
            package: vec![package.name.clone()],
            features: features.clone(),
            ..CargoFlags::default()
        };
        let settings = Settings::from(Basics { cargo, ..Basics::default() });
        workspace.prepare(&labs::open(), &named, &settings, Purpose::Snippets)
    };
    let prepared =
        prepare().with_context(|| format!("cannot prepare the book's package in {}", folder.display()))?;
    Ok(prepared.into_iter().flat_map(|it| it.files).map(|file| (file.name, file.bytes)).collect())
}

/// A prepared package, which is read from its files as a browser would.
pub struct Opened<'a> {
    package: Package,
    files: &'a PackageFiles,
}

impl<'a> Opened<'a> {
    pub fn new(files: &'a PackageFiles) -> Result<Self> {
        let content = files.first().and_then(|(_, bytes)| content_of(bytes)).unwrap_or_default();
        Ok(Self {
            package: Package::open(content, mutarium_library::IMAGE).map_err(anyhow::Error::msg)?,
            files,
        })
    }

    pub fn snippet(&self, lab: &Lab, own: SourceFile, options: &Options) -> Result<Snippet> {
        let fetch = |name: &str| {
            let file =
                self.files.iter().find(|(known, _)| known == name).and_then(|(_, bytes)| content_of(bytes));
            file.map(Vec::from).ok_or_else(|| format!("{name} is missing"))
        };
        lab.in_package(own, &self.package, options, &fetch).map_err(anyhow::Error::msg)
    }
}
