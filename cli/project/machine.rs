//! Says which real files and variables the tests of a project can read.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use mutarium_lab::{CratePlan, Disk, Machine, Mount};

use super::metadata::Metadata;
use crate::disk::Folder;

fn path_of(real: &Path) -> String {
    Machine::path_of(&real.to_string_lossy())
}

/// Each folder lies at its real path, since `env!` has put that into the code.
pub fn machine(metadata: &Metadata, crates: &[CratePlan], workspace: Arc<Folder>) -> Machine {
    let mount = |real: &Path, disk: Option<Arc<dyn Disk>>| Mount { path: path_of(real), disk };
    // What earlier builds have left in the target folder must not change a result.
    let mut mounts = vec![
        mount(&metadata.workspace_root, Some(workspace)),
        mount(&metadata.target_directory, None),
        mount(&metadata.temporary_folder(), None),
    ];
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
