//! The settings of a build that `cargo metadata` does not tell: the test profile, and `--cfg` flags.

use std::path::{Path, PathBuf};

use anyhow::Result;
use toml::{Table, Value};

use super::MANIFEST;
use super::manifest::{at, read_table};
use super::metadata::Package;

/// The test profile inherits from this one.
const PROFILES: [&str; 2] = ["test", "dev"];

pub struct Profile {
    /// Cargo's configuration files and then the workspace's manifest, the one that counts most first.
    tables: Vec<Table>,
}

/// A package, and whether it is a member of the workspace.
type Subject<'a> = Option<(&'a Package, bool)>;

/// The name and the value in the argument of a `--cfg`.
pub fn parse_cfg(text: &str) -> (String, Option<String>) {
    match text.split_once('=') {
        Some((name, value)) => (name.trim().to_owned(), Some(value.trim().trim_matches('"').to_owned())),
        None => (text.trim().to_owned(), None),
    }
}

/// Cargo's configuration file in a folder such as `.cargo`.
pub fn configuration_in(folder: &Path) -> Option<PathBuf> {
    ["config", "config.toml"].map(|name| folder.join(name)).into_iter().find(|file| file.is_file())
}

impl Profile {
    pub fn read(workspace: &Path) -> Result<Self> {
        let home = std::env::var_os("CARGO_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(dirs::home_dir()?.join(".cargo")));
        let folders = workspace.ancestors().map(|folder| folder.join(".cargo")).chain(home);
        let files = folders.filter_map(|folder| configuration_in(&folder)).chain([workspace.join(MANIFEST)]);
        Ok(Self { tables: files.map(|file| read_table(&file)).collect::<Result<_>>()? })
    }

    pub fn overflow_checks(&self, subject: Subject) -> bool {
        self.switch("overflow-checks", subject)
    }

    pub fn debug_assertions(&self, subject: Subject) -> bool {
        self.switch("debug-assertions", subject)
    }

    /// Both switches are on unless something says otherwise.
    fn switch(&self, key: &str, subject: Subject) -> bool {
        let in_files = |keys: &[&str]| self.tables.iter().find_map(|table| at(table, keys)?.as_bool());
        let specs = subject.into_iter().flat_map(|(package, is_member)| {
            [package.spec(), package.name.clone()].into_iter().chain((!is_member).then(|| "*".to_owned()))
        });
        let of_package = |spec: String| {
            PROFILES.iter().find_map(|name| in_files(&["profile", name, "package", &spec, key]))
        };
        let of_profile = |name: &&str| {
            let variable = format!("CARGO_PROFILE_{name}_{key}").to_uppercase().replace('-', "_");
            std::env::var(variable)
                .ok()
                .and_then(|value| value.parse().ok())
                .or_else(|| in_files(&["profile", name, key]))
        };
        specs
            .into_iter()
            .find_map(of_package)
            .or_else(|| PROFILES.iter().find_map(of_profile))
            .unwrap_or(true)
    }

    /// The `--cfg`s of `RUSTFLAGS`, or else of `build.rustflags`.
    pub fn cfgs(&self) -> Vec<(String, Option<String>)> {
        let configured = || {
            let flags = self.tables.iter().filter_map(|table| at(table, &["build", "rustflags"]));
            let words =
                flags.flat_map(|flags| flags.as_array().map_or(std::slice::from_ref(flags), Vec::as_slice));
            words.filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
        };
        let flags = std::env::var("RUSTFLAGS").unwrap_or_else(|_| configured()).replace("--cfg=", "--cfg ");
        let words: Vec<&str> = flags.split_whitespace().collect();
        words.array_windows().filter(|[flag, _]| *flag == "--cfg").map(|[_, text]| parse_cfg(text)).collect()
    }
}
