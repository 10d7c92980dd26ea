//! Has Cargo run the build scripts of the crates that are compiled, and adds what those print to the crates' plans.
//!
//! Only Cargo knows all that a script is told, and scripts ask the real rustc what it can compile. So they run as under
//! any build, but in a folder of the cache.

mod gate;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use mutarium_lab::CratePlan;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

pub use gate::wrap_rustc;

use super::cache::{Cache, Digest, digest};
use super::cargo::{self, Cargo};
use super::profile::parse_cfg;
use crate::progress::Activity;

/// The build script of a package, for one of the two builds that a package can have.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Script {
    pub package: String,
    pub folder: PathBuf,
    pub is_for_macros: bool,
    /// Tells it from all other scripts, if its package comes from a registry or from Git, and so never changes.
    pub fixed_identity: Option<String>,
    /// The folders of the packages with `links` whose scripts run first.
    pub linked: Vec<PathBuf>,
    /// The folders of all the packages that those scripts and this one use.
    pub tools: Vec<PathBuf>,
}

/// What a script has printed, as far as it matters for compiling.
#[derive(Clone, Serialize, Deserialize)]
struct Printed {
    package_id: String,
    cfgs: Vec<String>,
    env: Vec<(String, String)>,
    out_dir: PathBuf,
}

/// A script's result in the cache, with each variable that it depends on and a digest of the value.
#[derive(Serialize, Deserialize)]
struct Kept(Printed, Vec<(String, Option<Digest>)>);

pub struct Scripts<'a> {
    cargo: &'a Cargo,
    cache: Option<&'a Cache>,
    /// For each crate of the plan, until its plan has the result.
    pending: Vec<Option<Script>>,
    results: HashMap<Script, Result<Printed, String>>,
    toolchain: OnceCell<String>,
    /// For Cargo to build in, where there is no cache.
    scratch: Option<TempDir>,
}

fn digest_of_variable(name: &str) -> Option<Digest> {
    std::env::var_os(name).map(|value| digest(value.as_encoded_bytes()))
}

impl<'a> Scripts<'a> {
    pub fn new(cargo: &'a Cargo, cache: Option<&'a Cache>, pending: Vec<Option<Script>>) -> Self {
        Self { cargo, cache, pending, results: HashMap::new(), toolchain: OnceCell::new(), scratch: None }
    }

    /// Completes the plans at these positions. Gives the position of each crate whose script fails, and what Cargo says.
    pub fn settle(
        &mut self,
        positions: &[usize],
        crates: &mut [CratePlan],
        activity: &Activity,
    ) -> Vec<(usize, String)> {
        let due: Vec<(usize, Script)> =
            positions.iter().filter_map(|&at| Some((at, self.pending[at].take()?))).collect();
        let mut unknown = Vec::new();
        for (_, script) in &due {
            if !self.results.contains_key(script) {
                match self.recall(script) {
                    Some(printed) => _ = self.results.insert(script.clone(), Ok(printed)),
                    None => unknown.push(script),
                }
            }
        }
        if !unknown.is_empty() {
            activity.show("Having Cargo run build scripts");
            self.run(&unknown);
        }
        let mut failures = Vec::new();
        for (position, script) in due {
            match &self.results[&script] {
                Ok(printed) => printed.add_to(&mut crates[position]),
                Err(complaint) => failures.push((position, complaint.clone())),
            }
        }
        failures
    }

    fn identity(&self, script: &Script) -> Option<Digest> {
        let own = script.fixed_identity.as_ref()?;
        let toolchain = self.toolchain.get_or_init(|| self.cargo.toolchain());
        Some(digest(format!("script {own} {} {toolchain}", script.is_for_macros).as_bytes()))
    }

    fn recall(&self, script: &Script) -> Option<Printed> {
        let Kept(printed, variables) = self.cache?.get(self.identity(script)?)?;
        let is_unchanged = variables.iter().all(|(name, known)| digest_of_variable(name) == *known);
        (is_unchanged && printed.out_dir.is_dir()).then_some(printed)
    }

    fn keep(&self, script: &Script, printed: &Printed) -> Option<()> {
        // Cargo's messages leave out these lines. Without them, Cargo is asked again next time.
        let output = std::fs::read_to_string(printed.out_dir.with_file_name("output")).ok()?;
        let watched = output.lines().filter_map(|line| {
            line.strip_prefix("cargo:")?.trim_start_matches(':').strip_prefix("rerun-if-env-changed=")
        });
        let variables = watched.map(|name| (name.to_owned(), digest_of_variable(name))).collect();
        self.cache?.put(self.identity(script)?, &Kept(printed.clone(), variables));
        Some(())
    }

    fn run(&mut self, scripts: &[&Script]) {
        let (folder, all, complaint) = self
            .ask_cargo(scripts)
            .unwrap_or_else(|error| (PathBuf::new(), Vec::new(), format!("{error:#}")));
        let of_target = folder.join(cargo::TARGET);
        for &script in scripts {
            let own = all.iter().filter(|printed| printed.package_id == script.package);
            let printed = own.max_by_key(|it| it.out_dir.starts_with(&of_target) != script.is_for_macros);
            printed.and_then(|printed| self.keep(script, printed));
            self.results.insert(script.clone(), printed.cloned().ok_or_else(|| complaint.clone()));
        }
    }

    /// The folder that Cargo has built in, the results, and Cargo's complaints.
    fn ask_cargo(&mut self, scripts: &[&Script]) -> Result<(PathBuf, Vec<Printed>, String)> {
        let cached = self.cache.and_then(|cache| cache.build_folder(self.cargo.folder()));
        let folder = match (cached, &self.scratch) {
            (Some(folder), _) => folder,
            (None, Some(scratch)) => scratch.path().into(),
            (None, None) => self.scratch.insert(TempDir::new()?).path().into(),
        };
        let wanted = scripts.iter().flat_map(|script| script.linked.iter().chain([&script.folder]));
        let wanted: Vec<&Path> = wanted.map(PathBuf::as_path).collect();
        let tools: Vec<&Path> = scripts.iter().flat_map(|it| &it.tools).map(PathBuf::as_path).collect();
        let mut command = self.cargo.check_in(&folder);
        gate::install(&mut command, &wanted, &tools)?;
        let output = cargo::start(&mut command)?;
        let lines = String::from_utf8_lossy(&output.stdout);
        let printed = lines.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        Ok((folder, printed, gate::true_complaints(&String::from_utf8_lossy(&output.stderr))))
    }
}

impl Printed {
    fn add_to(&self, plan: &mut CratePlan) {
        plan.cfgs.extend(self.cfgs.iter().map(|cfg| parse_cfg(cfg)));
        let out_dir = ("OUT_DIR".to_owned(), crate::input::with_slashes(&self.out_dir));
        for (name, value) in [out_dir].into_iter().chain(self.env.iter().cloned()) {
            plan.variables.retain(|(known, _)| *known != name);
            plan.variables.push((name, value));
        }
    }
}
