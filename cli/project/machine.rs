//! Says which real files and variables the tests of a project can read.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use mutarium_lab::{CratePlan, Disk, Machine, Mount};
use toml::Value;

use super::manifest::read_table;
use super::metadata::{Metadata, Package};
use super::profile::configuration_in;
use crate::disk::Folder;

fn path_of(real: &Path) -> String {
    Machine::path_of(&real.to_string_lossy())
}

/// The folders of the members that do not lie below the workspace's own.
pub fn outlying_members(metadata: &Metadata) -> impl Iterator<Item = Arc<Folder>> {
    let folders = metadata.packages.iter().map(Package::folder);
    folders
        .filter(|folder| !folder.starts_with(&metadata.workspace_root))
        .map(|folder| Arc::new(Folder::new(folder)))
}

/// Lets `env!` and the tests of the chosen packages see the variables that the user has named, and after those the `[env]`
/// of the workspace's own Cargo configuration. Any configuration outside the workspace is part of the user's environment.
pub fn add_variables(
    crates: &mut [CratePlan],
    mut variables: Vec<(String, String)>,
    workspace: &Path,
) -> Result<()> {
    let configuration =
        configuration_in(&workspace.join(".cargo")).map(|file| read_table(&file)).transpose()?;
    let configured = configuration.as_ref().and_then(|table| table.get("env")?.as_table());
    for (name, setting) in configured.into_iter().flatten() {
        let is = |key: &str| setting.get(key).and_then(Value::as_bool) == Some(true);
        let Some(value) = setting.get("value").unwrap_or(setting).as_str() else { continue };
        let value =
            if is("relative") { workspace.join(value).display().to_string() } else { value.to_owned() };
        variables.insert(if is("force") { 0 } else { variables.len() }, (name.clone(), value));
    }
    for plan in crates.iter_mut().filter(|plan| plan.variable("CARGO_PRIMARY_PACKAGE").is_some()) {
        for variable in &variables {
            if plan.variable(&variable.0).is_none() {
                plan.variables.push(variable.clone());
            }
        }
    }
    Ok(())
}

/// Each folder lies at its real path, since `env!` has put that into the code.
pub fn machine(metadata: &Metadata, crates: &[CratePlan], disks: &[Arc<Folder>]) -> Machine {
    let mount = |real: &Path, disk: Option<Arc<dyn Disk>>| Mount { path: path_of(real), disk };
    // What earlier builds have left in the target folder must not change a result.
    let mut mounts = vec![mount(&metadata.target_directory, None), mount(&metadata.temporary_folder(), None)];
    mounts.extend(disks.iter().map(|disk| mount(disk.root(), Some(disk.clone()))));
    let generated: BTreeSet<&Path> =
        crates.iter().filter_map(|plan| plan.variable("OUT_DIR")).map(Path::new).collect();
    mounts.extend(generated.into_iter().map(|folder| mount(folder, Some(Arc::new(Folder::new(folder))))));
    Machine {
        folder: path_of(&metadata.workspace_root),
        program: path_of(&metadata.target_directory.join("debug/deps/test")),
        variables: vec![("CARGO".into(), "/usr/local/bin/cargo".into())],
        mounts,
    }
}
