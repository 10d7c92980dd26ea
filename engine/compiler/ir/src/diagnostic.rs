//! What the compiler has to say about a snippet.

use crate::{DefId, Span};
use std::ops::{Deref, DerefMut};

/// Longer names get no suggestion, since comparing names takes quadratic time.
const LONGEST_MISSPELLING: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// rustc refuses the snippet too.
    Error,
    /// The snippet is beyond this compiler, or past a limit.
    Unsupported,
    Warning,
}

/// Boxed, so that each of the hundreds of places that build a diagnostic passes on only a pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub level: Level,
    /// rustc's number for the error, such as `E0308`.
    pub code: Option<&'static str>,
    pub message: String,
    pub span: Span,
    /// Remarks on places, the main span included.
    pub labels: Vec<(Span, String)>,
    pub help: Option<String>,
    /// The edit that does what the help says.
    pub fix: Option<Fix>,
    /// The definition that it is about.
    pub owner: Option<DefId>,
    /// What is unsupported is an instruction that the sandbox's processor lacks.
    pub is_about_processor: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    /// The last `wrong` in the span's text.
    Replace { within: Span, wrong: String, right: String },
    /// Before a variable's name.
    AddMut(Span),
    /// A line at this place.
    Import { at: Span, path: String },
}

impl Diagnostic {
    pub fn new(level: Level, code: Option<&'static str>, span: Span, message: String) -> Diagnostic {
        Diagnostic(Box::new(Details {
            level,
            code,
            message,
            span,
            labels: Vec::new(),
            help: None,
            fix: None,
            owner: None,
            is_about_processor: false,
        }))
    }

    pub fn error(code: &'static str, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Level::Error, Some(code), span, message.into())
    }

    /// An error for which rustc has no number.
    pub fn unnumbered(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Level::Error, None, span, message.into())
    }

    pub fn unsupported(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Level::Unsupported, None, span, message.into())
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Level::Warning, None, span, message.into())
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.labels.push((span, text.into()));
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Diagnostic {
        self.help = Some(text.into());
        self
    }

    pub fn fix(mut self, fix: impl Into<Option<Fix>>) -> Diagnostic {
        self.fix = fix.into();
        self
    }

    /// `wrong` stands in the diagnostic's span.
    pub fn did_you_mean(self, wrong: &str, right: &str) -> Diagnostic {
        let within = self.span;
        self.did_you_mean_at(within, wrong, right)
    }

    pub fn did_you_mean_at(self, within: Span, wrong: &str, right: &str) -> Diagnostic {
        self.help(format!("did you mean `{right}`?")).fix(Fix::Replace {
            within,
            wrong: wrong.into(),
            right: right.into(),
        })
    }

    /// Suggests the one of `names` that is nearest to `wrong`, if it is at most `limit` edits away or differs only in
    /// case.
    pub fn suggest(self, wrong: &str, limit: usize, names: &[&str]) -> Diagnostic {
        match names.iter().filter_map(|&name| Some((typing_errors(wrong, name, limit)?, name))).min() {
            Some((_, name)) => self.did_you_mean(wrong, name),
            None => self,
        }
    }

    /// The message, as the reason why something is left out.
    pub fn as_reason(&self) -> String {
        match self.level {
            Level::Error => format!("mutarium cannot compile it: {}", self.message),
            Level::Unsupported | Level::Warning => self.message.clone(),
        }
    }

    pub fn into_details(self) -> Details {
        *self.0
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// How many slips turn `name` into `wrong`, if that is at most `limit`.
pub fn typing_errors(wrong: &str, name: &str, limit: usize) -> Option<usize> {
    if name == wrong || name.len().abs_diff(wrong.len()) > limit || wrong.len() >= LONGEST_MISSPELLING {
        return None;
    }
    let distance = if name.eq_ignore_ascii_case(wrong) { 0 } else { strsim::osa_distance(name, wrong) };
    (distance <= limit).then_some(distance)
}
