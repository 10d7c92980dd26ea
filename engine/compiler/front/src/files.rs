//! Finds files among the sources, asks the supplier for those that are not there yet, and parses each once.

use crate::Front;
use mutarium_ir::{Diagnostic, Role, Span, limits};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Files<'a> {
    /// Each file's position among the sources.
    positions: FxHashMap<String, usize>,
    parsed: FxHashMap<usize, &'a syn::File>,
    /// The files whose code belongs to a mutated crate.
    mutated: FxHashSet<usize>,
}

impl Files<'_> {
    pub fn new(sources: &mutarium_ir::Sources) -> Self {
        let positions = sources.files().iter().map(|file| file.path.clone()).zip(0..).collect();
        Files { positions, ..Files::default() }
    }
}

/// The start of the path, up to its last slash.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

impl<'a> Front<'a> {
    /// The one name for `path`, which starts from `folder` unless it is absolute.
    pub(crate) fn joined(&self, folder: &str, path: &str) -> String {
        let is_absolute = path.starts_with('/') || path.get(1..).is_some_and(|rest| rest.starts_with(":/"));
        let whole = match is_absolute {
            true => path.strip_prefix(&self.sources.folder).unwrap_or(path).to_owned(),
            false => format!("{folder}{path}"),
        };
        let mut parts: Vec<&str> = Vec::new();
        for part in whole.split('/') {
            match part {
                "." => {}
                "" if !parts.is_empty() => {}
                ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        parts.join("/")
    }

    /// The position of the file among the sources, if it exists.
    pub(crate) fn file(&mut self, path: &str) -> Option<usize> {
        if let Some(&position) = self.files.positions.get(path) {
            return Some(position);
        }
        let position = self.sources.files().len();
        self.sources.add(path, self.supplier.text(path)?);
        self.files.positions.insert(path.to_owned(), position);
        Some(position)
    }

    pub(crate) fn start_of(&self, file: usize) -> Span {
        let span = self.sources.files()[file].span();
        Span { end: span.start, ..span }
    }

    pub(crate) fn most_bytes(&self) -> usize {
        if self.is_in_snippet() { limits::SOURCE_BYTES } else { limits::PROJECT_FILE_BYTES }
    }

    /// Counts the file as code of the crate at hand, unless that would take the crate past its limit.
    pub(crate) fn admit_code(&mut self, file: usize) -> bool {
        let (bytes, role) = (self.sources.files()[file].text.len(), self.plan().role);
        self.reading.bytes += bytes;
        let (what, counted) =
            if role == Role::Snippet { ("snippet", self.reading.bytes) } else { ("file", bytes) };
        if counted > self.most_bytes() {
            let message = format!("the {what} is larger than {} MB", self.most_bytes() >> 20);
            self.give_up(Diagnostic::unsupported(self.start_of(file), message));
        }
        // Nobody can edit what a build script has written.
        let is_generated = self.plan().variable("OUT_DIR").is_some_and(|folder| {
            self.sources.files()[file].path.starts_with(&(self.joined("", folder) + "/"))
        });
        self.files.mutated.extend((role.is_mutated() && !is_generated).then_some(file));
        !self.has_given_up
    }

    /// A library is read several times, with and without its tests, and its files are parsed only the first time.
    pub(crate) fn parsed_file(&mut self, file: usize) -> Option<&'a syn::File> {
        if !self.admit_code(file) {
            return None;
        } else if let Some(&parsed) = self.files.parsed.get(&file) {
            return Some(parsed);
        }
        let parsed = self.parse_file(&self.sources.files()[file].clone(), syn::parse::Parse::parse)?;
        self.files.parsed.insert(file, parsed);
        Some(parsed)
    }

    pub(crate) fn mark_unmutated_files(&mut self) {
        let files = self.sources.files().iter().enumerate();
        let unmutated = files.filter(|(position, _)| !self.files.mutated.contains(position));
        self.program.hir.test_code.extend(unmutated.map(|(_, file)| file.span()));
    }
}
