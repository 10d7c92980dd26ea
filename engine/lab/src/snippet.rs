//! The files that are tested together.

use std::sync::Arc;

use mutarium_ir::procedural::{Expansions, MacroFailure};
use mutarium_ir::{CratePlan, Role, Sources, Span, is_name_character};
use mutarium_report::{LineIndex, Lines};
use mutarium_sandbox::Machine;
use serde::{Deserialize, Serialize};

/// Cargo sets these for the compiler, and not for the tests.
const ONLY_WHILE_COMPILING: [&str; 4] =
    ["CARGO_BIN_NAME", "CARGO_CRATE_NAME", "CARGO_PRIMARY_PACKAGE", "CARGO_TARGET_TMPDIR"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    /// The path, with `/` between folders.
    pub name: String,
    pub text: String,
}

/// A lone file with its modules, a `.wat` module, or the crates of a project.
#[derive(Clone, Debug, Default)]
pub struct Snippet {
    /// The lone file or the project's manifest first, then those that the compiler has asked for.
    pub files: Vec<SourceFile>,
    pub(crate) assets: Vec<(String, Arc<[u8]>)>,
    /// As in [`Sources`].
    modules: Vec<(usize, usize)>,
    pub(crate) expansions: Expansions,
    /// Only a project and a code block have these.
    pub(crate) crates: Vec<CratePlan>,
    /// As in [`Sources`].
    pub(crate) folder: String,
    /// If there is any, no other code is mutated.
    pub(crate) focus: Vec<Lines>,
    pub(crate) wraps: bool,
    /// The dependencies that a manifest declares, until the shelf has been asked for them.
    pub(crate) wishes: Vec<crate::shelf::Wish>,
    /// What all tests start on. Each crate adds the folder and the variables of its package.
    pub machine: Machine,
}

impl Snippet {
    pub fn single(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { files: vec![SourceFile { name: name.into(), text: text.into() }], ..Self::default() }
    }

    /// [`crate::Lab::complete`] adds the files. With `wraps`, integer arithmetic has no overflow checks.
    pub fn project(manifest: SourceFile, crates: Vec<CratePlan>, wraps: bool) -> Self {
        Self { files: vec![manifest], crates, wraps, ..Self::default() }
    }

    pub fn crates(&self) -> &[CratePlan] {
        &self.crates
    }

    /// The names of the file and of all that its `mod` items lead to. None if the snippet has no such file.
    pub fn with_modules(&self, name: &str) -> Vec<String> {
        let mut found: Vec<usize> =
            self.files.iter().position(|file| file.name == name).into_iter().collect();
        // A file is listed after the one that loads it.
        for &(parent, child) in &self.modules {
            if found.contains(&parent) && !found.contains(&child) {
                found.push(child);
            }
        }
        found.into_iter().map(|file| self.files[file].name.clone()).collect()
    }

    /// Whether a procedural macro has used up its fuel.
    pub fn has_endless_macro(&self) -> bool {
        self.expansions.values().any(|answer| matches!(answer, Err(MacroFailure::Endless)))
    }

    pub(crate) fn machine_of(&self, crate_root: &str) -> Machine {
        let mut machine = self.machine.clone();
        let Some(plan) = self.crates.iter().find(|plan| plan.root == crate_root) else { return machine };
        let of_cargo = plan.variables.iter().filter(|(name, _)| !ONLY_WHILE_COMPILING.contains(&&**name));
        machine.variables.extend(of_cargo.cloned());
        if let Some(folder) = plan.variable("CARGO_MANIFEST_DIR") {
            machine.folder = Machine::path_of(folder);
        }
        machine
    }

    pub(crate) fn is_project(&self) -> bool {
        self.crates.last().is_some_and(|plan| plan.role != Role::Snippet)
    }

    /// Whether something in it looks like `mod name;` or an `include…!`. Only the compiler can tell for sure, at a
    /// higher price.
    pub(crate) fn may_need_more(&self) -> bool {
        let declares =
            |after: &str| after.trim_start().trim_start_matches(is_in_name).trim_start().starts_with(';');
        let text = &self.files[0].text;
        self.is_project()
            || self.crates.len() > 1
            || !self.is_wat() && (text.contains("include") || text.split("mod ").skip(1).any(declares))
    }

    pub(crate) fn is_wat(&self) -> bool {
        self.files[0].name.ends_with(".wat")
    }

    pub(crate) fn sources(&self) -> Sources {
        let mut sources = Sources::default();
        self.files.iter().for_each(|file| sources.add(&file.name, &file.text));
        (sources.assets, sources.crates) = (self.assets.clone(), self.crates.clone());
        sources.expansions = self.expansions.clone();
        sources.folder.clone_from(&self.folder);
        for file in
            sources.files().to_vec().iter().filter(|file| self.focus.iter().any(|it| it.file == file.path))
        {
            let index = LineIndex::new(&file.text);
            let span = |lines: &Lines| {
                let (start, end) = (index.line_range(lines.first).start, index.line_range(lines.last).end);
                Span::written(file.start + start as u32, file.start + end as u32)
            };
            sources.focus.extend(self.focus.iter().filter(|lines| lines.file == file.path).map(span));
        }
        sources
    }

    /// Takes over what the compiler has added to the snippet's sources.
    pub(crate) fn adopt(&mut self, sources: Sources) {
        let added = sources.files()[self.files.len()..].iter();
        self.files.extend(added.map(|file| SourceFile { name: file.path.clone(), text: file.text.clone() }));
        (self.assets, self.folder, self.modules) = (sources.assets, sources.folder, sources.modules);
        if !self.crates.is_empty() {
            (self.crates, self.expansions) = (sources.crates, sources.expansions);
        }
    }
}

fn is_in_name(character: char) -> bool {
    is_name_character(character) || "#$".contains(character)
}

#[cfg(test)]
mod tests {
    use super::Snippet;

    #[test]
    fn only_what_may_name_a_file_sends_the_compiler_looking_for_files() {
        let may_load = |text: &str| Snippet::single("snippet.rs", text).may_need_more();
        let loading = [
            "mod stock;",
            "pub mod  r#type\n;",
            "macro_rules! m { ($n:ident) => { mod $n; } }",
            "include!(\"a\");",
        ];
        assert!(loading.into_iter().all(may_load));
        assert!(!["", "mod tests { use super::*; }", "fn f() { let modulus; }"].into_iter().any(may_load));
    }
}
