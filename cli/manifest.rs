//! What a `Cargo.toml` says about the code beside it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mutarium_report::{Diagnostic, Edition, Level, LineIndex};
use toml::{Table, Value};

use crate::input::display_name;

pub struct Manifest {
    folder: PathBuf,
    name: String,
    text: String,
    table: Table,
}

impl Manifest {
    const FILE_NAME: &str = "Cargo.toml";

    pub fn in_folder(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(Self::FILE_NAME);
        if !path.is_file() {
            return Ok(None);
        }
        let context = || format!("cannot read {}", path.display());
        let text = std::fs::read_to_string(&path).with_context(context)?;
        let table = text.parse().with_context(context)?;
        Ok(Some(Self { folder: folder.to_owned(), name: display_name(&path), text, table }))
    }

    /// The manifest of the package that holds `path`.
    pub fn nearest(path: &Path) -> Result<Option<Self>> {
        Self::first_above(path, Self::is_package)
    }

    fn first_above(path: &Path, wanted: impl Fn(&Self) -> bool) -> Result<Option<Self>> {
        for folder in path.canonicalize()?.ancestors() {
            if let Some(manifest) = Self::in_folder(folder)?.filter(&wanted) {
                return Ok(Some(manifest));
            }
        }
        Ok(None)
    }

    pub fn is_package(&self) -> bool {
        self.table.contains_key("package")
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn get(&self, keys: &[&str]) -> Option<&Value> {
        keys[1..].iter().try_fold(self.table.get(keys[0])?, |value, key| value.get(key))
    }

    fn string(&self, keys: &[&str]) -> Option<&str> {
        self.get(keys)?.as_str()
    }

    /// Editions before 2021, which is what no `edition` key means, are read as 2021.
    pub fn edition(&self) -> Result<Edition> {
        let inherits = self.get(&["package", "edition", "workspace"]).is_some();
        let is_workspace = |manifest: &Self| manifest.table.contains_key("workspace");
        let above = match inherits && !is_workspace(self) {
            true => Self::first_above(&self.folder, is_workspace)?,
            false => None,
        };
        let year = match inherits {
            true => above.as_ref().unwrap_or(self).string(&["workspace", "package", "edition"]),
            false => self.string(&["package", "edition"]),
        };
        Ok(year.and_then(|year| year.parse().ok()).unwrap_or(Edition::E2021))
    }

    /// The library's root, or else the program's.
    pub fn root(&self) -> Result<PathBuf> {
        let program = self.get(&["bin"]).and_then(|programs| programs.get(0)?.get("path")?.as_str());
        [self.string(&["lib", "path"]), Some("src/lib.rs"), program, Some("src/main.rs")]
            .into_iter()
            .flatten()
            .map(|path| self.folder.join(path))
            .find(|path| path.is_file())
            .with_context(|| {
                format!("the crate in {} has no src/lib.rs or src/main.rs", self.folder.display())
            })
    }

    /// The name by which the integration tests know the library.
    pub fn crate_name(&self) -> String {
        let name = self.string(&["lib", "name"]).or(self.string(&["package", "name"]));
        name.unwrap_or_default().replace('-', "_")
    }

    /// A module name for each test in `tests/`, and the path to it from the folder of `root`.
    pub fn integration_tests(&self, root: &Path) -> Vec<(String, String)> {
        let depth = root.strip_prefix(&self.folder).map_or(0, |inside| inside.components().count() - 1);
        let entries = std::fs::read_dir(self.folder.join("tests")).into_iter().flatten().flatten();
        let test = |name: String| {
            let (stem, file) = name
                .strip_suffix(".rs")
                .map_or((&*name, format!("{name}/main.rs")), |stem| (stem, name.clone()));
            let module = stem.replace(|character: char| !character.is_alphanumeric(), "_");
            let exists = self.folder.join("tests").join(&file).is_file();
            exists.then(|| (format!("tests_{module}"), format!("{}tests/{file}", "../".repeat(depth))))
        };
        let mut tests: Vec<_> =
            entries.filter_map(|entry| test(entry.file_name().into_string().ok()?)).collect();
        tests.sort();
        tests
    }

    /// All in the manifest that keeps mutarium from testing the crate.
    pub fn obstacles(&self) -> Vec<Diagnostic> {
        let targets = self.get(&["target"]).and_then(Value::as_table).into_iter().flat_map(Table::values);
        let tables = std::iter::once(&self.table).chain(targets.filter_map(Value::as_table));
        let mut obstacles: Vec<Diagnostic> = tables
            .flat_map(|table| ["dependencies", "dev-dependencies"].map(|kind| table.get(kind)))
            .filter_map(|dependencies| dependencies?.as_table())
            .flatten()
            // The `mutants` crate holds only the attribute `#[mutants::skip]`, which is built in.
            .filter(|(name, details)| {
                *name != "mutants" && details.get("optional") != Some(&Value::Boolean(true))
            })
            .map(|(name, _)| {
                self.obstacle(name, format!("the crate depends on `{name}`, and only `std` is supported"))
            })
            .collect();
        let has_script = match self.get(&["package", "build"]) {
            Some(script) => script.as_bool() != Some(false),
            None => self.folder.join("build.rs").is_file(),
        };
        if has_script {
            obstacles.push(
                self.obstacle("[package]", "the crate has a build script, which is not supported".into()),
            );
        }
        if self.get(&["lib", "proc-macro"]) == Some(&Value::Boolean(true)) {
            obstacles.push(self.obstacle("proc-macro", "procedural macros are not supported".into()));
        }
        if self.get(&["features", "default"]).and_then(Value::as_array).is_some_and(|list| !list.is_empty()) {
            obstacles.push(self.obstacle("default", "default features are not supported".into()));
        }
        obstacles
    }

    /// Points at the first line that opens with `key`, or else at any mention of it.
    fn obstacle(&self, key: &str, message: String) -> Diagnostic {
        let start = self.text.find(&format!("\n{key}")).map(|newline| newline + 1).or(self.text.find(key));
        let bytes = start.map_or(0..0, |start| start..start + key.len());
        Diagnostic::new(Level::Unsupported, message, &self.name, LineIndex::new(&self.text).location(bytes))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
