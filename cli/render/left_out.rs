//! What a partial result leaves out, as text.

use mutarium_report::{Diagnostic, LeftOut, Level};

use super::{BOLD, Texts, paint, printable};

/// A project can have hundreds of causes. The list names them all, and only so many are quoted with their source.
const MOST_QUOTED: usize = 3;

/// The diagnostics, and then each cause with all that it has left out.
pub fn with_diagnostics(diagnostics: &[Diagnostic], left_out: &[LeftOut], texts: &Texts) -> String {
    let mut causes = 0;
    let is_quoted = |diagnostic: &&Diagnostic| {
        let is_cause = diagnostic.level == Level::Unsupported
            && left_out.iter().any(|part| part.reason == diagnostic.message);
        causes += usize::from(is_cause);
        !is_cause || causes <= MOST_QUOTED
    };
    let mut text =
        super::diagnostics(&diagnostics.iter().filter(is_quoted).cloned().collect::<Vec<_>>(), texts);
    let mut sorted: Vec<&LeftOut> = left_out.iter().collect();
    sorted.sort_by_key(|part| &part.reason);
    for parts in sorted.chunk_by(|one, other| one.reason == other.reason) {
        text += &format!("{}: {}\n", paint(BOLD, "left out"), printable(&parts[0].reason));
        let line = |part: &&LeftOut| format!("    {}:{}: {}\n", part.file, part.line, part.name);
        text += &printable(&parts.iter().map(line).collect::<String>());
    }
    if left_out.is_empty() { text } else { text + "\n" }
}
