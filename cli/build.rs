//! Builds the viewer for HTML reports into the command, where `npm install` has fetched it, and the names of the
//! lessons, for a command that has no site.

use std::path::Path;

const VIEWER: &str = "node_modules/mutation-testing-elements/dist/mutation-test-elements.js";

fn main() -> std::io::Result<()> {
    // Cargo reruns a script on every build while a watched path is missing, so an absent viewer is not watched.
    let viewer = std::fs::read_to_string(VIEWER).ok();
    println!("cargo::rerun-if-changed={}", if viewer.is_some() { VIEWER } else { "cli/build.rs" });
    // A packaged command must hold the viewer, even where an earlier build found none.
    println!("cargo::rerun-if-env-changed=MUTARIUM_BUILT_IN_SITE");
    println!("cargo::rustc-env=VIEWER_PATH={VIEWER}");
    println!("cargo::rerun-if-changed=lessons");
    println!("cargo::rustc-env=LESSON_NAMES={}", lesson_names()?.join(" "));
    let folder = std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    std::fs::write(Path::new(&folder).join("viewer.js"), viewer.unwrap_or_default())
}

/// A lesson's folder is called `NUMBER-NAME`.
fn lesson_names() -> std::io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in std::fs::read_dir("lessons")? {
        names.extend(entry?.file_name().to_string_lossy().split_once('-').map(|(_, name)| name.to_owned()));
    }
    names.sort();
    Ok(names)
}
