//! The results of testing and mutating a snippet, as plain data.
//!
//! Serialised, [`TestReport`] is the JSON of `mutarium test` and [`Report`] that of `mutarium run`, which
//! follows `mutation-testing-report-schema` and adds fields of its own. Nothing here knows the engine, so a
//! page can show results without linking it.

mod diagnostic;
mod figures;
mod html;
mod location;
mod mutant;
mod options;
mod run;
mod test;
#[cfg(test)]
mod typescript;
pub mod wording;

pub use diagnostic::{Diagnostic, Fix, Label, Level};
pub use figures::{Counts, FunctionReport, LineCoverage, Ratio, Summary};
pub use html::html;
pub use location::{LineIndex, Lines, Location, Position};
pub use mutant::{Cause, Change, Fuel, Instructions, KillingInput, Mutant, Status, Survival};
pub use options::{Block, BlockLibrary, Edition, MANIFEST, Options};
pub use run::{
    Comparison, FileReport, Framework, Matrix, Outcome, Progress, Report, TestCase, TestFile, Thresholds,
};
pub use test::{LeftOut, Standing, TestOutcome, TestReport, TestResult};
