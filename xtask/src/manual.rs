//! Builds the manual: the README and `docs/` as an mdBook, whose marked code blocks are live.

use std::env;

use anyhow::{Context, Result};
use serde_json::json;
use xshell::{Shell, cmd};

use crate::{setup, site};

const BOOK: &str = "target/web/manual";

const SETTINGS: &str = r#"
[book]
title = "mutarium"

# Its run button would send code to another origin.
[output.html.playground]
runnable = false

[preprocessor.mutarium]
script = "../embed.js"
"#;

pub fn build(shell: &Shell) -> Result<()> {
    shell.remove_path(BOOK)?;
    let readme = shell.read_file("README.md")?;
    shell.write_file(format!("{BOOK}/src/README.md"), &readme)?;

    let mut chapters = Vec::new();
    let docs = shell.create_dir(format!("{BOOK}/src/docs"))?;
    for file in shell.read_dir("docs")? {
        shell.copy_file(&file, &docs)?;
        let path = format!("docs/{}", file.file_name().unwrap_or_default().display());
        if path.ends_with(".md") {
            let page = shell.read_file(&file)?;
            let title = page.lines().find_map(|line| line.strip_prefix("# "));
            let title = title.with_context(|| format!("{path} has no heading"))?;
            // The README's table of pages, at its end, gives the order.
            chapters.push((readme.rfind(&path).unwrap_or(usize::MAX), format!("- [{title}]({path})\n")));
        }
    }
    chapters.sort();
    let chapters: String = chapters.into_iter().map(|(_, entry)| entry).collect();
    shell.write_file(format!("{BOOK}/src/SUMMARY.md"), format!("[mutarium](README.md)\n\n{chapters}"))?;

    // xtask stands in for the command, which would take minutes to build.
    let preprocessor = json!(format!("'{}' mdbook", env::current_exe()?.display()));
    shell.write_file(format!("{BOOK}/book.toml"), format!("{SETTINGS}command = {preprocessor}\n"))?;
    let (mdbook, target) = (setup::mdbook(shell)?, shell.current_dir().join(site::FOLDER).join("manual"));
    Ok(cmd!(shell, "{mdbook} build {BOOK} --dest-dir {target}").run()?)
}
