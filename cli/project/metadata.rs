//! What `cargo metadata` prints, as far as it is needed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use mutarium_report::Edition;
use serde::Deserialize;

#[derive(Clone, Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    /// Missing under `--no-deps`.
    pub resolve: Option<Resolve>,
}

#[derive(Clone, Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub edition: Edition,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    pub features: BTreeMap<String, Vec<String>>,
    /// A package that is named by its path has none.
    pub source: Option<String>,
    pub links: Option<String>,
    authors: Vec<String>,
    description: Option<String>,
    homepage: Option<String>,
    license: Option<String>,
    license_file: Option<String>,
    readme: Option<String>,
    repository: Option<String>,
    rust_version: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: Edition,
    #[serde(default, rename = "required-features")]
    pub required_features: Vec<String>,
    pub test: bool,
    pub doctest: bool,
    pub doc: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TargetKind {
    Library,
    ProcMacro,
    Program,
    Test,
    Example,
    Bench,
    BuildScript,
}

/// As a manifest declares it.
#[derive(Clone, Deserialize)]
pub struct Dependency {
    path: Option<PathBuf>,
}

#[derive(Clone, Deserialize)]
pub struct Resolve {
    pub nodes: Vec<Node>,
}

#[derive(Clone, Deserialize)]
pub struct Node {
    pub id: String,
    pub deps: Vec<Edge>,
}

#[derive(Clone, Deserialize)]
pub struct Edge {
    /// What the code calls the crate.
    pub name: String,
    pub pkg: String,
    dep_kinds: Vec<EdgeKind>,
}

#[derive(Clone, Deserialize)]
struct EdgeKind {
    /// `dev`, `build`, or none for an ordinary dependency.
    kind: Option<String>,
}

impl Metadata {
    /// What Cargo calls `CARGO_TARGET_TMPDIR`.
    pub fn temporary_folder(&self) -> PathBuf {
        self.target_directory.join("tmp")
    }

    /// The programs that they name are never built. A test that starts one is unsupported.
    pub fn variables_of_integration_tests(&self, package: &Package) -> Vec<(String, String)> {
        let programs = package.targets.iter().filter(|target| target.kind() == TargetKind::Program);
        let paths = programs.map(|it| {
            (format!("CARGO_BIN_EXE_{}", it.name), self.target_directory.join("debug").join(&it.name))
        });
        let paths = paths.chain([("CARGO_TARGET_TMPDIR".to_owned(), self.temporary_folder())]);
        paths.map(|(name, path)| (name, path.display().to_string())).collect()
    }
}

impl Edge {
    pub fn applies(&self, in_tests: bool) -> bool {
        self.dep_kinds.iter().any(|edge| edge.kind.as_ref().is_none_or(|kind| in_tests && kind == "dev"))
    }

    pub fn applies_to_build_script(&self) -> bool {
        self.dep_kinds.iter().any(|edge| edge.kind.as_deref() == Some("build"))
    }
}

impl Target {
    pub fn kind(&self) -> TargetKind {
        match self.kind.first().map(String::as_str) {
            Some("proc-macro") => TargetKind::ProcMacro,
            Some("bin") => TargetKind::Program,
            Some("test") => TargetKind::Test,
            Some("example") => TargetKind::Example,
            Some("bench") => TargetKind::Bench,
            Some("custom-build") => TargetKind::BuildScript,
            _ => TargetKind::Library,
        }
    }

    pub fn is_library(&self) -> bool {
        self.kind() <= TargetKind::ProcMacro
    }

    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    /// What `--package` takes.
    pub fn spec(&self) -> String {
        format!("{}@{}", self.name, self.version)
    }

    pub fn library(&self) -> Option<&Target> {
        self.targets.iter().find(|target| target.is_library())
    }

    pub fn has(&self, kind: TargetKind) -> bool {
        self.targets.iter().any(|target| target.kind() == kind)
    }

    pub fn uses(&self, other: &Package) -> bool {
        self.dependencies.iter().any(|dependency| dependency.path.as_deref() == Some(other.folder()))
    }

    /// Whether the file is the root of a target that is tested, or lies where the modules of the package's own code do.
    pub fn may_hold(&self, file: &Path) -> bool {
        self.targets.iter().any(|target| match target.kind() <= TargetKind::Program {
            true => target.src_path.parent().is_some_and(|folder| file.starts_with(folder)),
            false => target.test && target.src_path == file,
        })
    }

    /// What Cargo lets `env!` read in each of the package's crates.
    pub fn variables(&self) -> Vec<(String, String)> {
        let release = self.version.split('+').next().unwrap_or_default();
        let (numbers, pre) = release.split_once('-').unwrap_or((release, ""));
        let or_empty = |text: &Option<String>| text.clone().unwrap_or_default();
        let numbers = ["MAJOR", "MINOR", "PATCH"].into_iter().zip(numbers.split('.'));
        let variables = [
            ("MANIFEST_DIR", self.folder().display().to_string()),
            ("MANIFEST_PATH", self.manifest_path.display().to_string()),
            ("PKG_NAME", self.name.clone()),
            ("PKG_VERSION", self.version.clone()),
            ("PKG_VERSION_PRE", pre.to_owned()),
            ("PKG_AUTHORS", self.authors.join(":")),
            ("PKG_DESCRIPTION", or_empty(&self.description)),
            ("PKG_HOMEPAGE", or_empty(&self.homepage)),
            ("PKG_LICENSE", or_empty(&self.license)),
            ("PKG_LICENSE_FILE", or_empty(&self.license_file)),
            ("PKG_README", or_empty(&self.readme)),
            ("PKG_REPOSITORY", or_empty(&self.repository)),
            ("PKG_RUST_VERSION", or_empty(&self.rust_version)),
        ];
        let numbers = numbers.map(|(part, number)| (format!("CARGO_PKG_VERSION_{part}"), number.to_owned()));
        variables.into_iter().map(|(name, value)| (format!("CARGO_{name}"), value)).chain(numbers).collect()
    }
}
