//! Shows a snippet's functions after a stage of the compiler.

use mutarium_print::Stage;
use mutarium_report::{Options, Standing, TestReport};

use crate::lab::Build;
use crate::locator::Locator;
use crate::{Lab, Snippet};

/// The answer to [`Lab::list`].
pub struct Listing {
    /// Empty if an error comes before the end of the stage.
    pub text: String,
    /// What all stages, the later ones too, have to say about the snippet. No test has run.
    pub report: TestReport,
}

impl Lab {
    /// Nothing for a `.wat` snippet, which the compiler never sees.
    pub fn list(&self, snippet: &Snippet, options: &Options, stage: Stage) -> Option<Listing> {
        if snippet.is_wat() {
            return None;
        }
        let build = Build::tests(options);
        let mut report = match self.compile(snippet, build) {
            Ok(compiled) => compiled.test_report(None, &crate::Everything),
            Err(refusal) => refusal,
        };
        let sources = snippet.sources();
        let locator = Locator::new(snippet, &sources);
        let locate = |offset| {
            let (file, location) = locator.locate(&(offset..offset));
            format!("{file}:{}", location.start.line)
        };
        let printed =
            mutarium_print::print(&self.library, &sources, &build.for_compiler(snippet), stage, &locate);
        let text = printed.unwrap_or_else(|errors| {
            // Code that no test reaches is compiled only for a listing, and may be past a limit.
            if report.standing() == Standing::Passing {
                report.diagnostics = errors.into_iter().map(|error| locator.translate(error)).collect();
            }
            String::new()
        });
        Some(Listing { text, report })
    }
}
