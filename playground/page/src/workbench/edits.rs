//! The changes that buttons make to the snippet. Each leaves the cursor on what it wrote.

use std::ops::Range;

use leptos::prelude::*;
use mutarium_report::{Diagnostic, Fix, LineIndex, Mutant};

use super::{Hidden, Listing, Workbench};

impl Workbench {
    pub fn add_empty_test(self) {
        const BODY: &str = "// Call the code, and assert on what it returns.";
        let file = untrack(|| {
            Some(self.shown_file())
                .filter(|file| file.ends_with(".rs") && self.can_edit(file))
                .unwrap_or_else(|| self.own_file())
        });
        let source = untrack(|| self.text_of(&file));
        let mut names = (1..).map(|number| format!("fn new_test_{number}("));
        let head = names.find(|head| !source.contains(head)).unwrap_or_default();
        self.append_test(&file, &format!("#[test]\n{head}) {{\n    {BODY}\n}}"), BODY);
    }

    /// Takes the hidden lines into the editor.
    pub fn unfold(self) {
        let whole = self.hidden.get_untracked().around(&self.source.get_untracked()).text;
        self.hidden.set(Hidden::default());
        self.deselect();
        self.source.set(whole.trim_end().to_owned());
    }

    /// Selects `highlight`, a part of `test`.
    pub(super) fn append_test(self, file: &str, test: &str, highlight: &str) {
        // A second click can come before the results of the first have taken the button away.
        if untrack(|| self.text_of(file)).contains(test.trim()) {
            return;
        }
        // The visible lines may end inside an item that the hidden ones close.
        if !self.hidden.read_untracked().below.trim().is_empty() {
            self.unfold();
        }
        let before = format!("{}\n\n", untrack(|| self.text_of(file)).trim_end());
        let test = test.trim();
        let start = before.len() + test.find(highlight).unwrap_or(0);
        self.edit(file, format!("{before}{test}\n"), start..start + highlight.len());
    }

    /// Writes the comment that ignores a mutant on a line of the editor, with the reason selected for typing over.
    pub(super) fn mark_equivalent(self, mutant: &Mutant, file: &str, line: u32) {
        const REASON: &str = "no input can tell the difference";
        let source = untrack(|| self.text_of(file));
        let line = LineIndex::new(&source).line_range(line);
        let (above, rest) = source.split_at(line.start);
        let indentation = &rest[..rest.len() - rest.trim_start_matches([' ', '\t']).len()];
        let before = format!("{above}{indentation}{}", mutant.ignore_comment(REASON));
        self.deselect();
        self.edit(file, format!("{before}\n{rest}"), before.len() - REASON.len()..before.len());
    }

    /// Replaces the text, and selects it from the first line that differs.
    pub fn show_change(self, source: String) {
        let before = self.source.get_untracked();
        let pairs = before.split_inclusive('\n').zip(source.split_inclusive('\n'));
        let same = pairs.take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum();
        let changed = same..source.len();
        self.edit(&untrack(|| self.own_file()), source, changed);
    }

    /// Makes a fix whose location is one in the editor.
    pub(super) fn apply(self, fix: &Fix) {
        let mut source = untrack(|| self.text_of(&fix.file));
        let range = LineIndex::new(&source).range(fix.location);
        let end = range.start + fix.replacement.len();
        source.replace_range(range, &fix.replacement);
        self.edit(&fix.file, source, end..end);
    }

    /// The diagnostic's fix with its location in the editor, if it is in text that can be edited.
    pub(super) fn fix_of(self, listing: &Listing, diagnostic: &Diagnostic) -> Option<Fix> {
        let fix = diagnostic.fix.clone().filter(|fix| self.can_edit(&fix.file))?;
        Some(Fix { location: self.place_in(listing, &fix.file, fix.location)?, ..fix })
    }

    fn edit(self, file: &str, source: String, selection: Range<usize>) {
        let location = LineIndex::new(&source).location(selection);
        self.set_text_of(file, source);
        self.cursor.set(Some((file.to_owned(), location)));
    }
}
