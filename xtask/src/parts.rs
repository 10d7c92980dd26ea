//! Gathers the parts of the engine that load on demand, which its crates' build scripts write.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use wasm_encoder::{CustomSection, Module};
use xshell::Shell;

use crate::wasm::{GENERATED, LATE_CODE};

/// A line of Cargo's JSON. Only that of a build script has a folder.
#[derive(Deserialize)]
struct Message {
    out_dir: Option<PathBuf>,
}

fn folder() -> PathBuf {
    Path::new(GENERATED).join("parts")
}

pub fn file(name: &str) -> PathBuf {
    folder().join(name)
}

/// Copies the parts beside the engine that was just built, for which Cargo printed `messages`.
pub fn collect(shell: &Shell, messages: &str) -> Result<()> {
    shell.remove_path(folder())?;
    shell.create_dir(folder())?;
    for line in messages.lines() {
        let written = serde_json::from_str::<Message>(line)?.out_dir.map(|out| out.join("parts"));
        let Some(written) = written.filter(|written| written.is_dir()) else { continue };
        for file in shell.read_dir(written)? {
            let copy = folder().join(name_of(&file)?);
            ensure!(!shell.path_exists(&copy), "two crates write the part {}", name_of(&file)?);
            shell.copy_file(file, copy)?;
        }
    }
    Ok(())
}

/// Each part by its name, as a wasm module, with any data in a custom section. Hosts compress such a file, bundlers
/// know it, and a browser can tell whether it is whole and hand it to a worker without a copy.
pub fn modules(shell: &Shell) -> Result<BTreeMap<String, Vec<u8>>> {
    let module = |file: PathBuf| {
        let name = name_of(&file)?;
        if LATE_CODE.iter().any(|(code, _)| name == *code) {
            return Ok((name.to_owned(), shell.read_binary_file(&file)?));
        }
        let mut module = Module::new();
        module.section(&CustomSection { name: name.into(), data: shell.read_binary_file(&file)?.into() });
        Ok((name.to_owned(), module.finish()))
    };
    shell.read_dir(folder())?.into_iter().map(module).collect()
}

/// The name becomes part of an identifier in JavaScript.
fn name_of(file: &Path) -> Result<&str> {
    let is_plain = |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let name = file.file_name().and_then(|name| name.to_str()).filter(is_plain);
    name.with_context(|| format!("{}: a part's name has only letters, digits and `_`", file.display()))
}
