//! Finds and reads the snippets and projects that the command line names.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use mutarium_lab::{Lab, PROJECT_FILE_BYTES, Snippet};
use mutarium_report::{Edition, LineIndex, Options};
use walkdir::{DirEntry, WalkDir};

use crate::project::{self, CargoShelf, MANIFEST, Manifest, Named, Project, Workspace};
use crate::render::Texts;
use crate::settings::Basics;

/// The report viewer picks its highlighting by the extension.
const STANDARD_INPUT_NAME: &str = "stdin.rs";

pub struct Input {
    pub snippet: Snippet,
    /// For a lone file, the edition of the package around it.
    pub edition: Edition,
    pub project: Option<Project>,
    /// Whether it was found in a folder rather than named.
    pub found: bool,
}

/// What the paths stand for, in their order. All that lies in one workspace is one of these.
enum Wanted {
    StandardInput,
    File {
        path: PathBuf,
        edition: Edition,
        found: bool,
    },
    /// With each file of `Named` as it was named, since it may turn out to be no part of the project.
    Project(Box<Workspace>, Named, Vec<Wanted>),
}

#[derive(Default)]
struct Survey {
    wanted: Vec<Wanted>,
    /// Those that Cargo has been asked about.
    workspaces: Vec<Workspace>,
}

impl Input {
    fn lone(lab: &Lab, mut snippet: Snippet, edition: Edition, basics: &Basics, found: bool) -> Result<Self> {
        let options = Options { edition: basics.edition.unwrap_or(edition), ..Options::default() };
        lab.add_shelf(&mut snippet, &options, &CargoShelf { offline: basics.cargo.offline })
            .map_err(anyhow::Error::msg)?;
        Ok(Self { snippet, edition, project: None, found })
    }

    pub fn name(&self) -> &str {
        &self.snippet.files[0].name
    }

    /// Whether the file is to be mutated, as far as the paths on the command line go.
    pub fn focuses_on(&self, file: &str) -> bool {
        let focus = self.project.as_ref().and_then(|project| project.focus.as_ref());
        focus.is_none_or(|names| names.iter().any(|name| name == file))
    }
}

pub fn texts(inputs: &[Input]) -> Texts<'_> {
    inputs.iter().flat_map(|input| texts_of(&input.snippet)).collect()
}

pub fn texts_of(snippet: &Snippet) -> impl Iterator<Item = (&str, &str)> {
    snippet.files.iter().map(|file| (&*file.name, &*file.text))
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
    with_slashes(path.strip_prefix(here).or(path.strip_prefix(".")).unwrap_or(path))
}

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// With no path, the project around the current folder.
pub fn gather(lab: &Lab, paths: &[PathBuf], basics: &Basics) -> Result<Vec<Input>> {
    let (mut inputs, variables) = (Vec::<Input>::new(), basics.variables()?);
    for wanted in Survey::of(paths)? {
        wanted.load(lab, basics, &mut inputs)?;
    }
    // A file that another snippet loads with `mod` is no snippet of its own.
    let mut taken: HashSet<String> =
        inputs.iter().flat_map(|input| &input.snippet.files[1..]).map(|file| file.name.clone()).collect();
    inputs.retain(|input| taken.insert(input.name().to_owned()));
    inputs.iter_mut().for_each(|input| input.snippet.machine.variables.extend_from_slice(&variables));
    Ok(inputs)
}

/// Every folder in which a change could alter what `gather` finds.
pub fn folders(lab: &Lab, paths: &[PathBuf], basics: &Basics) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> =
        paths.iter().filter(|path| !path.is_dir()).map(|path| folder_of(path)).collect();
    let mut trees: Vec<PathBuf> = paths.iter().filter(|path| path.is_dir()).cloned().collect();
    trees.extend(project::folder_around(Path::new(".")).filter(|_| paths.is_empty()));
    // Input that cannot be read is reported by the run itself.
    for input in gather(lab, paths, basics).unwrap_or_default() {
        trees.extend(input.project.iter().map(|project| project.workspace().folder().to_owned()));
        folders.extend(input.snippet.files.iter().map(|file| folder_of(Path::new(&file.name))));
    }
    let entries =
        trees.iter().flat_map(|tree| WalkDir::new(tree).into_iter().filter_entry(is_wanted)).flatten();
    folders.extend(entries.filter(|entry| entry.file_type().is_dir()).map(DirEntry::into_path));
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

impl Survey {
    fn of(paths: &[PathBuf]) -> Result<Vec<Wanted>> {
        let mut survey = Self::default();
        if paths.is_empty() {
            let folder = project::folder_around(Path::new("."));
            survey.add_project(
                &folder.context("name a snippet or a folder, or run this inside a Cargo project")?,
                false,
            )?;
        }
        for path in paths {
            if is_standard_input(path) {
                survey.wanted.push(Wanted::StandardInput);
            } else if path.is_dir() {
                survey.add_folder(path)?;
            } else if path.ends_with(MANIFEST) && path.is_file() {
                survey.add_project(&folder_of(path), path.is_absolute())?;
            } else {
                survey.add_file(path, false)?;
            }
        }
        Ok(survey.wanted)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let mut entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
        let mut is_empty = true;
        while let Some(entry) = entries.next() {
            let entry = entry?;
            if entry.path().join(MANIFEST).is_file() {
                self.add_project(entry.path(), folder.is_absolute())?;
                if entry.file_type().is_dir() || entry.depth() == 0 {
                    entries.skip_current_dir();
                }
            } else if is_snippet(entry.path()) && !entry.path().is_dir() {
                self.add_file(entry.path(), true)?;
            } else {
                continue;
            }
            is_empty = false;
        }
        ensure!(!is_empty, "there is no .rs or .wat file in {}", folder.display());
        Ok(())
    }

    fn add_project(&mut self, folder: &Path, is_absolute: bool) -> Result<()> {
        let folder = dunce::canonicalize(folder)?;
        let workspace = self.workspace_around(&folder, is_absolute)?;
        self.part_of(workspace).0.folders.push(folder);
        Ok(())
    }

    /// A file needs no Cargo: where that is missing, the file is a snippet.
    fn add_file(&mut self, path: &Path, found: bool) -> Result<()> {
        // A pipe, as from process substitution, has no folder to look in.
        let whole = dunce::canonicalize(path).ok().filter(|whole| whole.is_file());
        let manifest = whole.as_ref().map(|whole| Manifest::above(whole, "package")).transpose()?.flatten();
        let edition = manifest.as_ref().map(Manifest::edition_of_snippets).transpose()?.unwrap_or_default();
        let file = Wanted::File { path: path.into(), edition, found };
        if let Some((manifest, whole)) = manifest.zip(whole)
            && path.extension().is_some_and(|extension| extension == "rs")
            && manifest.may_have_target_with(&whole)
            && let Ok(workspace) = self.workspace_around(&manifest.folder, path.is_absolute())
            && workspace.may_hold(&whole)
        {
            let (named, files) = self.part_of(workspace);
            named.files.push(whole);
            files.push(file);
        } else {
            self.wanted.push(file);
        }
        Ok(())
    }

    fn workspace_around(&mut self, folder: &Path, is_absolute: bool) -> Result<Workspace> {
        if let Some(known) = self.workspaces.iter().find(|workspace| workspace.package_in(folder).is_some()) {
            return Ok(known.clone());
        }
        let workspace = Workspace::around(folder, is_absolute)?;
        self.workspaces.push(workspace.clone());
        Ok(workspace)
    }

    fn part_of(&mut self, workspace: Workspace) -> (&mut Named, &mut Vec<Wanted>) {
        let is_same = |wanted: &Wanted| matches!(wanted, Wanted::Project(known, ..) if known.folder() == workspace.folder());
        let position = self.wanted.iter().position(is_same).unwrap_or_else(|| {
            self.wanted.push(Wanted::Project(Box::new(workspace), Named::default(), Vec::new()));
            self.wanted.len() - 1
        });
        let Wanted::Project(_, named, files) = &mut self.wanted[position] else {
            unreachable!("it was just found")
        };
        (named, files)
    }
}

impl Wanted {
    fn load(self, lab: &Lab, basics: &Basics, inputs: &mut Vec<Input>) -> Result<()> {
        match self {
            Wanted::StandardInput => {
                let text = limited(std::io::stdin().lock()).and_then(decode);
                let snippet =
                    Snippet::single(STANDARD_INPUT_NAME, text.context("cannot read standard input")?);
                inputs.push(Input::lone(lab, snippet, Edition::default(), basics, false)?);
            }
            Wanted::File { path, edition, found } => {
                let mut snippet = Snippet::single(display_name(&path), read(&path)?);
                project::load_lone(lab, &mut snippet, basics.edition.unwrap_or(edition))?;
                inputs.push(Input::lone(lab, snippet, edition, basics, found)?);
            }
            Wanted::Project(workspace, named, files) => {
                let (snippet, project) = workspace.load(lab, &named, basics)?;
                let is_stray = |path: &PathBuf| {
                    let name = project.workspace().name_of(path);
                    snippet.files.iter().all(|file| file.name != name)
                };
                let strays: Vec<_> =
                    files.into_iter().zip(&named.files).filter(|(_, path)| is_stray(path)).collect();
                if !named.folders.is_empty() || strays.len() < named.files.len() {
                    inputs.push(Input {
                        snippet,
                        edition: Edition::default(),
                        project: Some(project),
                        found: false,
                    });
                }
                strays.into_iter().try_for_each(|(file, _)| file.load(lab, basics, inputs))?;
            }
        }
        Ok(())
    }
}

pub fn read(path: &Path) -> Result<String> {
    read_bytes(path).and_then(decode).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    limited(std::fs::File::open(path)?)
}

/// Reads just enough of an oversized file for the engine to refuse it.
fn limited(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(PROJECT_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn decode(bytes: Vec<u8>) -> Result<String> {
    if bytes.len() > PROJECT_FILE_BYTES {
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
