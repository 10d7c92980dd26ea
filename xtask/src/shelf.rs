//! Has the command prepare the crates of the shelf for the browser.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

const OUTPUT: &str = "target/web/prepared";

/// The name and the content of each file.
pub fn files(shell: &Shell, command: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    cmd!(shell, "{command} prepare shelf --locked --output {OUTPUT}")
        .env("MUTARIUM_CACHE", "target/web/cache")
        .run()?;
    let mut files = shell.read_dir(format!("{OUTPUT}/shelf"))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "wasm"));
    let read = |file: &Path| {
        Ok((file.file_name().unwrap_or_default().to_string_lossy().into(), shell.read_binary_file(file)?))
    };
    files.iter().map(|file| read(file)).collect()
}
