//! Finds the script of `mutation-testing-elements`, which the HTML report holds a copy of.

use anyhow::{Context, Result};

const IN_PACKAGE: &str = env!("VIEWER_PATH");

/// Empty in a build that was made without the npm package at hand.
const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/viewer.js"));

pub fn script() -> Result<String> {
    if !BUILT_IN.is_empty() {
        return Ok(BUILT_IN.to_owned());
    }
    let (here, command) = (std::env::current_dir()?, std::env::current_exe()?);
    here.ancestors()
        .chain(command.ancestors())
        .find_map(|folder| std::fs::read_to_string(folder.join(IN_PACKAGE)).ok())
        .context(
            "this build of mutarium does not hold the viewer for HTML reports; \
         run `npm install mutation-testing-elements` in this folder or one above it",
        )
}
