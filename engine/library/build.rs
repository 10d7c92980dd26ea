//! Compiles `std/` into the image that this crate holds.

mod unicode;

use mutarium_compiler::{Sources, prepare_library};
use std::error::Error;
use std::path::Path;
use std::{env, fs};
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=std");
    println!("cargo::rerun-if-changed=missing.txt");
    let mut sources = Sources::single("lib.rs", fs::read_to_string("std/lib.rs")?);
    sources.add("unicode_tables.rs", unicode::tables());
    for entry in WalkDir::new("std").sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.strip_prefix("std")?.to_string_lossy().replace('\\', "/");
        if name.ends_with(".rs") && name != "lib.rs" {
            sources.add(name, fs::read_to_string(path)?);
        }
    }

    let (image, diagnostics) = prepare_library(&sources, &fs::read_to_string("missing.txt")?);
    for diagnostic in diagnostics {
        let file = sources.file_at(diagnostic.span.start);
        let before = &file.text[..(diagnostic.span.start - file.start) as usize];
        println!("cargo::error=std/{}:{}: {}", file.path, before.split('\n').count(), diagnostic.message);
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("image"), image)?)
}
