//! What is timed, and what each interface must offer to be timed.

use anyhow::Result;
use strum::{Display, EnumString, VariantArray};

use super::inputs::Snippet;

#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Feature {
    /// The default operators, and for the command a JSON report.
    Run,
    Test,
    /// All operators.
    All,
    Explain,
    Matrix,
    Text,
    Html,
    Pit,
    Markdown,
    Github,
    /// A run of a snippet with a type error.
    Errors,
    /// Judging lessons, which takes no snippet.
    Lesson,
}

/// One use of a feature. Times are in milliseconds.
#[derive(Clone, Default)]
pub struct Sample {
    pub ms: f64,
    /// A stage may appear several times.
    pub stages: Vec<(String, f64)>,
    pub peak_bytes: Option<u64>,
    pub mutants: Option<usize>,
    /// Whether the snippet was refused, or one of its tests did not pass.
    pub is_stopped: bool,
}

pub trait Interface {
    /// Gets ready to time `feature`, and says whether this interface has it.
    fn prepare(&mut self, feature: Feature) -> Result<bool>;

    /// Nothing, where the feature finds nothing to do in this snippet.
    fn time(&mut self, feature: Feature, snippet: &Snippet) -> Result<Option<Sample>>;

    /// Times [`Feature::Lesson`], and says on what.
    fn time_lesson(&mut self) -> Result<(&'static str, Sample)>;
}

impl Feature {
    /// The text that this feature is timed on.
    pub fn source(self, snippet: &Snippet) -> String {
        let mistake = if self == Self::Errors { "\nfn mistaken() -> u8 { \"one\" }\n" } else { "" };
        format!("{}{mistake}", snippet.text)
    }
}
