//! What a snippet names and does not hold: other crates, and the rest of the crate that a pasted module came from.

use super::Route;
use crate::Front;
use crate::syntax::is_listed;
use crate::tokens::Word;
use mutarium_ir::plan::SHELF;
use mutarium_ir::{DefId, Diagnostic, Name, Role, Span};

/// Crates beside those of the shelf that snippets often try to use. Any other unknown name is more likely a slip.
const KNOWN_CRATES: &str = "approx async_trait bitflags bytes chrono clap criterion insta lazy_static libc num once_cell quickcheck \
    rayon reqwest smallvec tempfile tokio tracing unicode_segmentation uuid";

pub const WITH_CARGO: &str =
    "to use a crate that is not on the shelf, put the code in a Cargo project, and run `mutarium run` there";

pub fn is_known_crate(name: &str) -> bool {
    SHELF.contains(&name) || is_listed(KNOWN_CRATES, name)
}

impl Front<'_> {
    /// A path that starts with this name has failed. Whoever compiles the snippet may fetch a crate of that name from the shelf, and
    /// try again.
    pub(crate) fn note_missing_crate(&mut self, name: &Name) {
        if self.plan().role == Role::Snippet {
            self.program.hir.missing_crates.push(name.clone());
        }
    }

    pub(crate) fn report_missing_crate(&mut self, Word { name, span, .. }: &Word) {
        self.note_missing_crate(name);
        self.report(match SHELF.contains(&name.as_str()) {
            true => Diagnostic::unsupported(*span, format!("the crate `{name}` cannot be used here")),
            false => Diagnostic::unsupported(*span, format!("the crate `{name}` is not on the shelf"))
                .help(WITH_CARGO),
        });
    }

    /// Whether the missing word of the route may well be in a part of the crate that was not pasted, or in a dependency of that.
    pub(super) fn leads_outside(
        &self,
        route: &Route,
        index: usize,
        container: Option<DefId>,
        is_import: bool,
    ) -> bool {
        let starts_path = is_import || index + 1 < route.words.len();
        self.plan().is_fragment
            && match container {
                None => starts_path && route.words[index].name.starts_with(char::is_lowercase),
                Some(container) => container == self.root() && route.words[0].name == "crate",
            }
    }

    pub(crate) fn report_outside(&mut self, span: Span, what: &str) {
        self.report(Diagnostic::unsupported(span, format!("`{what}` is not part of this snippet")));
    }
}
