//! Runs Cargo, which alone knows a project's packages, dependencies and features.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Deserialize;

use super::metadata::{Metadata, Package};

/// The machine that tests see, whatever this one is.
pub const TARGET: &str = "x86_64-unknown-linux-gnu";

/// The options that mean what they do for `cargo test`.
#[derive(Args, Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct CargoFlags {
    /// Test only the packages whose name matches
    #[arg(long, short, value_name = "GLOB", help_heading = "Cargo")]
    pub package: Vec<String>,
    /// Test the whole workspace, also from the folder of a member
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Cargo")]
    pub workspace: Option<bool>,
    /// Leave out the packages whose name matches
    #[arg(long, value_name = "GLOB", help_heading = "Cargo")]
    pub exclude: Vec<String>,
    /// Switch these features on, given with commas or spaces
    #[arg(long, short = 'F', value_name = "FEATURES", help_heading = "Cargo")]
    pub features: Vec<String>,
    /// Switch all features on
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Cargo")]
    pub all_features: Option<bool>,
    /// Leave the default features off
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Cargo")]
    pub no_default_features: Option<bool>,
    /// Keep Cargo off the network
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Cargo")]
    pub offline: Option<bool>,
    /// Fail if Cargo.lock would have to change
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Cargo")]
    pub locked: Option<bool>,
}

#[derive(Clone)]
pub struct Cargo {
    folder: PathBuf,
    /// The chosen packages.
    specs: Vec<String>,
    flags: CargoFlags,
}

/// The packages that a build of the tests would use.
pub struct Resolved {
    pub metadata: Metadata,
    /// The metadata has the features of all members, macros and build scripts together, which is more.
    pub features: Features,
}

/// The features of each package, by [`Package::spec`].
#[derive(Default)]
pub struct Features {
    pub in_tests: HashMap<String, BTreeSet<String>>,
    /// Cargo builds what procedural macros use a second time, with features of its own.
    pub in_macros: HashMap<String, BTreeSet<String>>,
}

impl CargoFlags {
    pub fn or(self, file: Self) -> Self {
        Self {
            package: crate::settings::either(self.package, file.package),
            workspace: self.workspace.or(file.workspace),
            exclude: crate::settings::either(self.exclude, file.exclude),
            features: crate::settings::either(self.features, file.features),
            all_features: self.all_features.or(file.all_features),
            no_default_features: self.no_default_features.or(file.no_default_features),
            offline: self.offline.or(file.offline),
            locked: self.locked.or(file.locked),
        }
    }

    fn arguments(&self) -> impl Iterator<Item = String> {
        let switches = [
            ("--all-features", self.all_features),
            ("--no-default-features", self.no_default_features),
            ("--offline", self.offline),
            ("--locked", self.locked),
        ];
        let switches = switches.into_iter().filter(|(_, value)| *value == Some(true));
        let features = self.features.iter().map(|features| format!("--features={features}"));
        switches.map(|(name, _)| name.to_owned()).chain(features)
    }
}

/// Cargo reads its own settings from the folder that it starts in.
fn command(folder: &Path, subcommand: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(folder).args([subcommand, "--color=never"]);
    command
}

pub fn start(command: &mut Command) -> Result<Output> {
    command.output().context("cannot run `cargo`, which a project needs")
}

fn printed(command: &mut Command) -> Result<String> {
    let output = start(command)?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "Cargo cannot read the project:\n{}", complaint.trim_end());
    Ok(String::from_utf8(output.stdout)?)
}

fn metadata(command: &mut Command) -> Result<Metadata> {
    serde_json::from_str(&printed(command.arg("--format-version=1"))?)
        .context("cannot follow `cargo metadata`")
}

impl Cargo {
    pub fn new(folder: &Path, selected: &[&Package], flags: CargoFlags) -> Self {
        Self {
            folder: folder.into(),
            specs: selected.iter().map(|package| package.id.clone()).collect(),
            flags,
        }
    }

    /// The members of the workspace around the folder. This writes and fetches nothing.
    pub fn members(folder: &Path) -> Result<Metadata> {
        metadata(command(folder, "metadata").arg("--no-deps"))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Stands for the toolchain that builds in this folder.
    pub fn toolchain(&self) -> String {
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        printed(rustc.current_dir(&self.folder).arg("-vV")).unwrap_or_default()
    }

    fn for_selected(&self, subcommand: &str) -> Command {
        let mut command = command(&self.folder, subcommand);
        command.args(self.flags.arguments()).args(self.specs.iter().map(|spec| format!("--package={spec}")));
        command
    }

    pub fn resolve(&self, members: &Metadata, selected: &[&Package]) -> Result<Resolved> {
        let is_plain = |package: &&Package| package.dependencies.is_empty() && package.features.is_empty();
        if selected.iter().all(is_plain) && self.flags.arguments().next().is_none() {
            let in_tests = selected.iter().map(|package| (package.spec(), BTreeSet::new())).collect();
            let features = Features { in_tests, ..Features::default() };
            return Ok(Resolved { metadata: members.clone(), features });
        }
        let (metadata, features) = std::thread::scope(|scope| {
            let features = scope.spawn(|| self.features());
            let mut command = command(&self.folder, "metadata");
            let metadata = metadata(command.args(self.flags.arguments()).args(["--filter-platform", TARGET]));
            (metadata, features.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        Ok(Resolved { features: features?, metadata: metadata? })
    }

    fn features(&self) -> Result<Features> {
        let mut tree = self.for_selected("tree");
        tree.args(["--target", TARGET, "--edges=normal,dev", "--prefix=depth", "--format=|{f}|{p}"]);
        let mut features = Features::default();
        // For each package above the one at hand, whether it is built for the tests, and whether for macros.
        let mut above: Vec<(bool, bool)> = Vec::new();
        // Such as `2|alloc,std|hex v0.4.3 (*)`.
        for line in printed(&mut tree)?.lines() {
            let [depth, listed, package] = line.splitn(3, '|').collect::<Vec<_>>()[..] else { continue };
            above.truncate(depth.parse().context("cannot follow `cargo tree`")?);
            let is_macro = package.contains(" (proc-macro)");
            let uses = match above.last() {
                None => (true, is_macro),
                Some(_) if is_macro => (false, true),
                Some(&uses) => uses,
            };
            above.push(uses);
            let spec = package.split(' ').take(2).collect::<Vec<_>>().join("@").replacen("@v", "@", 1);
            let tables =
                [uses.0.then_some(&mut features.in_tests), uses.1.then_some(&mut features.in_macros)];
            for table in tables.into_iter().flatten() {
                table
                    .entry(spec.clone())
                    .or_default()
                    .extend(listed.split_terminator(',').map(str::to_owned));
            }
        }
        Ok(features)
    }

    /// Has rustdoc compile the doc tests whose names hold one of these words. A program that does nothing runs in
    /// their place, since they would run outside the sandbox.
    pub fn compile_doc_tests<'w>(&self, words: impl Iterator<Item = &'w str>) -> Result<Output> {
        let idle = toml::Value::from(vec![std::env::current_exe()?.to_string_lossy().as_ref(), "--version"]);
        let mut command = self.for_selected("test");
        command.args([
            "--doc",
            "--no-fail-fast",
            "--config",
            &format!("target.'cfg(all())'.runner={idle}"),
            "--",
        ]);
        start(command.args(words))
    }

    /// A check of the tests that writes only into this folder, and goes on past the crates that fail.
    pub fn check_in(&self, folder: &Path) -> Command {
        let mut command = self.for_selected("check");
        command.args(["--all-targets", "--profile=test", "--keep-going", "--quiet", "--target", TARGET]);
        command.arg("--message-format=json-render-diagnostics");
        command.env("CARGO_TARGET_DIR", folder).env("CARGO_BUILD_BUILD_DIR", folder);
        command
    }

    /// Has rustdoc write the pages of the chosen packages. Its results are lines of JSON.
    pub fn doc(&self, has_private_items: bool) -> Result<Output> {
        let mut command = self.for_selected("doc");
        command.args(["--no-deps", "--message-format=json-render-diagnostics"]).stderr(Stdio::inherit());
        start(command.args(has_private_items.then_some("--document-private-items")))
    }

    /// Has rustc check the targets that are tested. Its messages are lines of JSON.
    pub fn check(&self) -> Result<Output> {
        start(self.for_selected("check").args(["--tests", "--message-format=json"]))
    }
}
