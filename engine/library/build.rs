//! Compiles `std/` into the image that this crate holds, and the parts that `parts.txt` lists.

#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_macros,
    reason = "a build script is no part of the engine"
)]

mod unicode;

use mutarium_compiler::{PartPlan, Sources, prepare_library};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=std");
    println!("cargo::rerun-if-changed=missing.txt");
    println!("cargo::rerun-if-changed=parts.txt");
    let mut sources = Sources::single("lib.rs", fs::read_to_string("std/lib.rs")?);
    sources.add("unicode_tables.rs", unicode::tables());
    for entry in WalkDir::new("std").sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.strip_prefix("std")?.to_string_lossy().replace('\\', "/");
        if name.ends_with(".rs") && name != "lib.rs" {
            sources.add(name, fs::read_to_string(path)?);
        }
    }

    let listed = fs::read_to_string("parts.txt")?;
    let plans = plans(&listed)?;
    let (image, diagnostics) = prepare_library(&sources, &fs::read_to_string("missing.txt")?, &plans);
    for diagnostic in diagnostics {
        let file = sources.file_at(diagnostic.span.start);
        let before = &file.text[..(diagnostic.span.start - file.start) as usize];
        println!("cargo::error=std/{}:{}: {}", file.path, before.split('\n').count(), diagnostic.message);
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    write_parts(&out, &plans, &image.parts)?;
    Ok(fs::write(out.join("image"), image.bytes)?)
}

fn plans(listed: &str) -> Result<Vec<PartPlan<'_>>, String> {
    let lines = listed.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines
        .map(|line| match line.split_once(": ") {
            Some((name, paths)) => Ok(PartPlan { name, paths: paths.split_whitespace().collect() }),
            None => Err(format!("parts.txt: expected `name: paths`, found `{line}`")),
        })
        .collect()
}

/// Writes each part to `parts/`, and the array that includes them all to `parts.rs`.
fn write_parts(out: &Path, plans: &[PartPlan], parts: &[Vec<u8>]) -> io::Result<()> {
    let folder = out.join("parts");
    // The site takes every file there, so none may be left from an earlier build.
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    let mut included = String::new();
    for (PartPlan { name, .. }, bytes) in plans.iter().zip(parts) {
        fs::write(folder.join(name), bytes)?;
        included += &format!("include_part!({name:?}),");
    }
    fs::write(out.join("parts.rs"), format!("[{included}]"))
}
