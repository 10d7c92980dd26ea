//! The changes that buttons make to the snippet. Each leaves the cursor on what it wrote.

use std::ops::Range;

use leptos::prelude::*;
use mutarium_report::{LineIndex, Mutant};

use super::{Hidden, Workbench};

impl Workbench {
    pub fn add_empty_test(self) {
        const BODY: &str = "// Call the code, and assert on what it returns.";
        let source = self.source.get_untracked();
        let mut names = (1..).map(|number| format!("fn new_test_{number}("));
        let head = names.find(|head| !source.contains(head)).unwrap_or_default();
        self.append_test(&format!("#[test]\n{head}) {{\n    {BODY}\n}}"), BODY);
    }

    /// Takes the hidden lines into the editor.
    pub fn unfold(self) {
        let whole = self.hidden.get_untracked().around(&self.source.get_untracked()).text;
        self.hidden.set(Hidden::default());
        self.deselect();
        self.source.set(whole.trim_end().to_owned());
    }

    /// Selects `highlight`, a part of `test`.
    pub(super) fn append_test(self, test: &str, highlight: &str) {
        // The visible lines may end inside an item that the hidden ones close.
        if !self.hidden.read_untracked().below.trim().is_empty() {
            self.unfold();
        }
        let before = format!("{}\n\n", self.source.get_untracked().trim_end());
        let test = test.trim();
        let start = before.len() + test.find(highlight).unwrap_or(0);
        self.edit(format!("{before}{test}\n"), start..start + highlight.len());
    }

    /// Writes the comment that ignores a mutant on a line of the editor, with the reason selected for typing over.
    pub(super) fn mark_equivalent(self, mutant: &Mutant, line: u32) {
        const REASON: &str = "no input can tell the difference";
        let source = self.source.get_untracked();
        let line = LineIndex::new(&source).line_range(line);
        let (above, rest) = source.split_at(line.start);
        let indentation = &rest[..rest.len() - rest.trim_start_matches([' ', '\t']).len()];
        let before = format!("{above}{indentation}{}", mutant.ignore_comment(REASON));
        self.deselect();
        self.edit(format!("{before}\n{rest}"), before.len() - REASON.len()..before.len());
    }

    /// Replaces the text, and selects it from the first line that differs.
    pub fn show_change(self, source: String) {
        let before = self.source.get_untracked();
        let pairs = before.split_inclusive('\n').zip(source.split_inclusive('\n'));
        let same = pairs.take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum();
        let changed = same..source.len();
        self.edit(source, changed);
    }

    fn edit(self, source: String, selection: Range<usize>) {
        let location = LineIndex::new(&source).location(selection);
        self.source.set(source);
        self.cursor.set(Some(location));
    }
}
