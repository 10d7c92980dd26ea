//! Finds and reads the snippets that the command line names.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use mutarium_lab::{Lab, SOURCE_BYTES, Snippet};
use mutarium_report::{Edition, LineIndex};
use walkdir::{DirEntry, WalkDir};

use crate::manifest::Manifest;
use crate::render::Texts;

/// The report viewer picks its highlighting by the extension.
const STANDARD_INPUT_NAME: &str = "stdin.rs";

pub struct Input {
    pub snippet: Snippet,
    /// The edition of the nearest `Cargo.toml`.
    pub edition: Edition,
    /// Set when the snippet is a whole crate.
    pub package: Option<Manifest>,
    /// Whether it was found in a folder rather than named.
    pub found: bool,
}

impl Input {
    pub fn name(&self) -> &str {
        &self.snippet.files[0].name
    }
}

pub fn texts(inputs: &[Input]) -> Texts<'_> {
    let sources = inputs.iter().flat_map(|input| &input.snippet.files).map(|file| (&*file.name, &*file.text));
    let manifests = inputs.iter().filter_map(|input| input.package.as_ref());
    sources.chain(manifests.map(|manifest| (manifest.name(), manifest.text()))).collect()
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn is_snippet(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs" || extension == "wat")
}

/// A path as reports show it: from the current folder if it is inside, and with `/` on every system.
pub fn display_name(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).or(path.strip_prefix(".")).unwrap_or(path);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// With no path, the crate around the current folder.
pub fn gather(lab: &Lab, paths: &[PathBuf]) -> Result<Vec<Input>> {
    if paths.is_empty() {
        let manifest = Manifest::nearest(Path::new("."))?;
        return Ok(vec![of_crate(
            lab,
            manifest.context("name a snippet or a folder, or run this inside a Cargo crate")?,
        )?]);
    }
    let mut inputs = Vec::new();
    for path in paths {
        if is_standard_input(path) {
            let text = decode(std::io::stdin().lock()).context("cannot read standard input")?;
            let snippet = Snippet::single(STANDARD_INPUT_NAME, text);
            inputs.push(Input { snippet, edition: Edition::default(), package: None, found: false });
        } else if path.is_dir() {
            let before = inputs.len();
            gather_folder(lab, path, &mut inputs)?;
            ensure!(inputs.len() > before, "there is no .rs or .wat file in {}", path.display());
        } else {
            inputs.push(of_file(lab, path, false)?);
        }
    }
    // A file that another snippet loads with `mod` is no snippet of its own.
    let mut taken: HashSet<String> =
        inputs.iter().flat_map(|input| &input.snippet.files[1..]).map(|file| file.name.clone()).collect();
    inputs.retain(|input| taken.insert(input.name().to_owned()));
    Ok(inputs)
}

/// Every folder in which a change could alter what `gather` finds.
pub fn folders(lab: &Lab, paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> =
        paths.iter().filter(|path| !path.is_dir()).map(|path| folder_of(path)).collect();
    let mut trees: Vec<PathBuf> = paths.iter().filter(|path| path.is_dir()).cloned().collect();
    if paths.is_empty() {
        trees.extend(
            Manifest::nearest(Path::new(".")).ok().flatten().map(|manifest| manifest.folder().to_owned()),
        );
    }
    let entries =
        trees.iter().flat_map(|tree| WalkDir::new(tree).into_iter().filter_entry(is_wanted)).flatten();
    folders.extend(entries.filter(|entry| entry.file_type().is_dir()).map(DirEntry::into_path));
    // Input that cannot be read is reported by the run itself.
    let files = gather(lab, paths).unwrap_or_default().into_iter().flat_map(|input| input.snippet.files);
    folders.extend(files.map(|file| folder_of(Path::new(&file.name))));
    folders.sort();
    folders.dedup();
    folders
}

fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file.parent().unwrap_or(file))
}

fn is_wanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "node_modules")
}

fn gather_folder(lab: &Lab, folder: &Path, inputs: &mut Vec<Input>) -> Result<()> {
    let mut entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
    while let Some(entry) = entries.next() {
        let entry = entry?;
        if !entry.path().is_dir() {
            inputs.extend(is_snippet(entry.path()).then(|| of_file(lab, entry.path(), true)).transpose()?);
        } else if let Some(manifest) = Manifest::in_folder(entry.path())?.filter(Manifest::is_package) {
            inputs.push(of_crate(lab, manifest)?);
            if entry.file_type().is_dir() || entry.depth() == 0 {
                entries.skip_current_dir();
            }
        }
    }
    Ok(())
}

fn of_file(lab: &Lab, path: &Path, found: bool) -> Result<Input> {
    let mut snippet = Snippet::single(display_name(path), read(path)?);
    lab.load_modules(&mut snippet, read_module)?;
    // A pipe, as from process substitution, has no folder to look in.
    let manifest = if path.is_file() { Manifest::nearest(path)? } else { None };
    let edition = manifest.map_or(Ok(Edition::default()), |manifest| manifest.edition())?;
    Ok(Input { snippet, edition, package: None, found })
}

fn of_crate(lab: &Lab, manifest: Manifest) -> Result<Input> {
    let root = manifest.root()?;
    let mut snippet = Snippet::single(display_name(&root), read(&root)?);
    snippet.add_integration_tests(&manifest.crate_name(), manifest.integration_tests(&root));
    lab.load_modules(&mut snippet, read_module)?;
    Ok(Input { snippet, edition: manifest.edition()?, package: Some(manifest), found: false })
}

/// A missing file is for the compiler to report, at its `mod` item.
fn read_module(name: &str) -> Result<Option<String>> {
    let path = Path::new(name);
    path.is_file().then(|| read(path)).transpose()
}

fn read(path: &Path) -> Result<String> {
    let text = std::fs::File::open(path).map_err(anyhow::Error::new).and_then(decode);
    text.with_context(|| format!("cannot read {}", path.display()))
}

/// Reads just enough of an oversized file for the engine to refuse it.
fn decode(reader: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    reader.take(SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > SOURCE_BYTES {
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) {
        bail!("it is encoded as UTF-16, and Rust source must be UTF-8; save it as UTF-8");
    }
    String::from_utf8(bytes).or_else(|error| {
        let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let place = LineIndex::new(&String::from_utf8_lossy(valid)).position(valid.len());
        let (byte, line, column) = (rest[0], place.line, place.column);
        bail!("the byte {byte:#04x} at line {line}, column {column} is not UTF-8; save the file as UTF-8")
    })
}
