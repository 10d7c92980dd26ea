//! Names the folder that is built into the command: the site, for `cargo xtask package`, and else an empty one.

use std::path::PathBuf;
use std::{env, fs, io};

const VARIABLE: &str = "MUTARIUM_BUILT_IN_SITE";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed={VARIABLE}");
    let folder = if let Some(site) = env::var_os(VARIABLE) {
        println!("cargo::rerun-if-changed={}", site.display());
        PathBuf::from(site)
    } else {
        let empty = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("empty");
        fs::create_dir_all(&empty)?;
        empty
    };
    println!("cargo::rustc-env=SITE_FOLDER={}", folder.display());
    Ok(())
}
