//! Turns opened files into a visitor's work, and that into a Cargo package.

use std::collections::BTreeMap;

use mutarium_report::MANIFEST;

use crate::data;
use crate::draft::{Settings, Work};

pub type Files = BTreeMap<String, String>;

const SHELF_MANIFEST: &str = include_str!("../../../shelf/Cargo.toml");

/// The file that shows first is the library, or else the program. `settings` stay, but for the files.
pub fn work_of(mut files: Files, settings: Settings) -> Result<Work, &'static str> {
    let is_package = files.contains_key(MANIFEST) && files.len() > 1;
    let rank = |path: &&String| {
        let name = path.rsplit('/').next().unwrap_or_default();
        (!["lib.rs", "main.rs", "mod.rs"].contains(&name), path.matches('/').count(), name != "lib.rs")
    };
    let is_code = |path: &&String| path.ends_with(".rs") || files.len() == 1 && *path != MANIFEST;
    let root = files
        .keys()
        .filter(is_code)
        .min_by_key(rank)
        .cloned()
        .ok_or("it holds no Rust. For a package, open its whole folder")?;
    let source = files.remove(&root).unwrap_or_default();
    if !is_package {
        // The modules of a lone file are found from its own folder.
        let folder = &root[..root.rfind('/').map_or(0, |slash| slash + 1)];
        files = files
            .into_iter()
            .filter_map(|(path, text)| Some((path.strip_prefix(folder)?.to_owned(), text)))
            .collect();
    }
    Ok(Work { source, settings: Settings { file: is_package.then_some(root), files, ..settings } })
}

/// What `cargo test` runs.
pub fn files_of(Work { source, settings }: Work) -> Files {
    let mut files = settings.files;
    if files.contains_key(MANIFEST) {
        files.insert(settings.file.unwrap_or_else(|| "snippet.rs".into()), source);
        return files;
    }
    // `include_str!` finds a file beside the source, and a test finds it in the package's folder.
    let data: Vec<_> = files
        .iter()
        .filter(|(path, _)| !path.ends_with(".rs"))
        .map(|(path, text)| (path.clone(), text.clone()))
        .collect();
    files.insert("lib.rs".into(), source);
    let is_named = |line: &&str| {
        let name = line.split(' ').next().unwrap_or_default().replace('-', "_");
        files
            .values()
            .any(|text| text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name))
    };
    let shelf = SHELF_MANIFEST.lines().skip_while(|line| *line != "[dependencies]").skip(1);
    let dependencies: String = shelf.filter(is_named).map(|line| format!("{line}\n")).collect();
    let edition = data::to_json(&settings.edition);
    let manifest = format!(
        "[package]\nname = \"snippet\"\nversion = \"0.1.0\"\nedition = {edition}\n\n[workspace]\n\n[dependencies]\n{dependencies}"
    );
    files
        .into_iter()
        .map(|(path, text)| (format!("src/{path}"), text))
        .chain(data)
        .chain([(MANIFEST.into(), manifest)])
        .collect()
}
