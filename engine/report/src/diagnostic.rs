//! What is wrong with a snippet, and where.

use serde::{Deserialize, Serialize};

use crate::{Location, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// rustc refuses the snippet too.
    Error,
    /// Beyond this compiler, or past a limit.
    Unsupported,
    Warning,
    /// A fault in mutarium itself.
    Bug,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Diagnostic {
    pub level: Level,
    /// rustc's number for the error, such as `E0308`.
    pub code: Option<String>,
    pub message: String,
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    /// The text under the marked span.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub label: Option<String>,
    /// Other places that bear on the diagnostic.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<Label>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub help: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub fix: Option<Fix>,
}

/// An edit that probably mends an error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fix {
    /// What it does, as a button would say it.
    pub title: String,
    pub file: String,
    pub location: Location,
    pub replacement: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Label {
    pub file: String,
    pub location: Location,
    pub message: String,
}

impl Diagnostic {
    pub fn new(level: Level, message: impl Into<String>, file: &str, location: Location) -> Self {
        Self {
            level,
            code: None,
            message: message.into(),
            file: file.to_owned(),
            line: location.start.line,
            column: location.start.column,
            end_line: location.end.line,
            end_column: location.end.column,
            label: None,
            related: Vec::new(),
            notes: Vec::new(),
            help: Vec::new(),
            fix: None,
        }
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help.push(help.into());
        self
    }

    pub fn location(&self) -> Location {
        Location {
            start: Position { line: self.line, column: self.column },
            end: Position { line: self.end_line, column: self.end_column },
        }
    }
}
