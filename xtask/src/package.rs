//! `cargo xtask package`: the command with the site inside, the site as an archive, and the npm package.

use std::env;

use anyhow::Result;
use mutarium_publish::Site;
use xshell::{Shell, cmd};

use crate::{setup, site};

const FOLDER: &str = "target/package";

pub fn all(shell: &Shell) -> Result<()> {
    let (root, site, npm) = (shell.current_dir(), site::FOLDER, setup::npm()?);
    shell.remove_path(FOLDER)?;
    shell.create_dir(FOLDER)?;

    let built_in = root.join("target/web/built-in");
    Site::read(&root.join(site))?.export(&built_in)?;
    cmd!(shell, "cargo build --release --target-dir target").env("MUTARIUM_BUILT_IN_SITE", built_in).run()?;
    for binary in ["mutarium", "cargo-mutarium"] {
        shell.copy_file(format!("target/release/{binary}{}", env::consts::EXE_SUFFIX), FOLDER)?;
    }

    let archive = format!("{FOLDER}/mutarium-site-{}.tar.gz", env!("CARGO_PKG_VERSION"));
    cmd!(shell, "tar -czf {archive} -C {site} .").run()?;
    cmd!(shell, "{npm} pack ./{site} --pack-destination {FOLDER} --loglevel warn").run()?;
    eprintln!("The packages are in {FOLDER}/.");
    Ok(())
}
