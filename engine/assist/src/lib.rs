//! Answers an editor's questions from the compiler's own trees: what can be typed here, what this name is, and how the
//! file looks when it is formatted.

mod complete;
mod describe;
mod format;
mod mend;
mod signature;

use mutarium_ir::{Program, Sources};
use mutarium_report::{LineIndex, Position};
use serde::{Deserialize, Serialize};

pub use complete::Completion;
pub use describe::Description;

/// Reads the whole snippet, with this text in the place of the file that is asked about.
pub type Read<'a> = &'a dyn Fn(&str) -> Option<(Program, Sources)>;

#[derive(Deserialize)]
pub struct Question {
    pub kind: Kind,
    pub file: String,
    pub position: Position,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The position is where the name starts, or would start.
    Complete,
    Describe,
    Format,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Answer {
    Completions(Vec<Completion>),
    Description(Option<Description>),
    /// None if the file does not parse.
    Formatted(Option<String>),
}

/// `text` is that of the question's file.
// Inlined, it could not be moved to a part that loads on demand.
#[inline(never)]
pub fn answer(Question { kind, file, position }: &Question, text: &str, read: Read) -> Answer {
    let offset = LineIndex::new(text).offset(*position);
    let answer = match kind {
        Kind::Complete => Answer::Completions(complete::complete(file, text, offset, read)),
        Kind::Describe => Answer::Description(describe::describe(file, text, offset, read)),
        Kind::Format => Answer::Formatted(format::format(text)),
    };
    // proc-macro2 keeps each text that it has lexed.
    proc_macro2::extra::invalidate_current_thread_spans();
    answer
}

/// Where an offset in the file is among the sources.
fn place(sources: &Sources, file: &str, offset: usize) -> Option<u32> {
    sources.files().iter().find(|it| it.path == file).map(|file| file.start + offset as u32)
}

/// The functions and constants whose text holds the place, with those inside them.
fn bodies_at(program: &Program, place: u32) -> impl Iterator<Item = mutarium_ir::DefId> {
    let holds = move |span: mutarium_ir::Span| span.start <= place && place <= span.end;
    program.source_defs().filter(move |def| {
        program.hir.bodies.get(def).is_some_and(|body| {
            body.exprs.iter().any(|it| holds(it.span)) || body.locals.iter().any(|it| holds(it.span))
        })
    })
}
