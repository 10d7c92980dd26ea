//! Checks the live code blocks of a Markdown file: that they compile, pass, and score what they state.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use mutarium_report::{
    Block, BlockLibrary, Label, Level, Options, Outcome, Ratio, Report, Standing, TestReport,
};

use crate::book::Book;
use crate::fences::{Fence, fences};
use crate::includes::{Page, read};

/// The name under which `run` is to compile a block.
pub const FILE: &str = "snippet.rs";

/// What was found out about one code block.
#[derive(Default)]
pub struct Checked {
    /// Each with its line in the Markdown file.
    pub faults: Vec<(usize, String)>,
    /// It is one of a book's unmarked blocks, and only defines things. `mdbook test` asks no more than that it compiles.
    pub is_only_compiled: bool,
}

/// One block, with what is needed to name its lines.
struct Subject<'a> {
    fence: &'a Fence,
    page: &'a Page,
    folder: &'a Path,
}

/// `run` mutation-tests a snippet. `lessons` gives the names that a block may give as its `lesson`.
pub fn file<E: Display>(
    path: &Path,
    lessons: &dyn Fn() -> Result<Vec<String>>,
    run: impl Fn(&str, &Options) -> Result<Outcome, E>,
) -> Result<Vec<Checked>> {
    let folder = path.parent().unwrap_or(path);
    let page = Page::of(&read(path)?, folder);
    let rules = Book::around(path)?.map(|book| book.rules).unwrap_or_default();
    let check = |fence: &Fence| {
        let subject = Subject { fence, page: &page, folder };
        subject.check(lessons, &run).unwrap_or_else(|error| subject.failing(format!("{error:#}")))
    };
    Ok(fences(&page.text, &rules).iter().map(check).collect())
}

impl Subject<'_> {
    fn check<E: Display>(
        &self,
        lessons: &dyn Fn() -> Result<Vec<String>>,
        run: impl Fn(&str, &Options) -> Result<Outcome, E>,
    ) -> Result<Checked> {
        let fence = self.fence;
        let failed_include = self.page.failures.iter().find(|(offset, _)| fence.range.contains(offset));
        if let Some(mistake) = fence.unknown_setting().or(failed_include.map(|(_, reason)| reason.clone())) {
            bail!(mistake);
        }
        // A lesson brings its own code, which `lessons check` holds to its goal.
        if let Some(name) = fence.setting("lesson") {
            ensure!(
                lessons()?.iter().any(|known| known == name),
                "there is no lesson called `{name}`; for a course of your own, name its folder with --lessons"
            );
            return Ok(Checked::default());
        }
        let code = match fence.setting("src") {
            Some(path) => read(&self.folder.join(path))?,
            None => mutarium_examples::code_of(&fence.code),
        };
        Ok(match run(&code, &self.options()?).map_err(|error| anyhow!("{error}"))? {
            Outcome::Stopped(run)
                if fence.tags.must_not_compile && run.standing() == Standing::DoesNotCompile =>
            {
                Checked::default()
            }
            Outcome::Stopped(run) => Checked { faults: self.obstacles(&run), ..Checked::default() },
            Outcome::Mutated(report) => self.judge(&report),
        })
    }

    fn options(&self) -> Result<Options> {
        let (fence, tags) = (self.fence, self.fence.tags);
        let block = Block {
            should_panic: tags.should_panic,
            test_harness: tags.has_test_harness,
            skip_tests: false,
            library: self.library()?,
        };
        let mut options = Options { block: Some(block), ..Options::default() };
        if let Some(operators) = fence.setting("operators") {
            operators.clone_into(&mut options.operators);
        }
        if let Some(edition) = fence.setting("edition") {
            options.edition = edition.parse().map_err(|reason| anyhow!("`edition` is wrong: {reason}"))?;
        }
        Ok(options)
    }

    fn library(&self) -> Result<Option<BlockLibrary>> {
        let Some(paths) = self.fence.setting("library") else { return Ok(None) };
        let name = self.fence.setting("crate").context("`library` needs `crate`, the name to use it by")?;
        let files = paths.split(',').map(|path| Ok((path.to_owned(), read(&self.folder.join(path))?)));
        Ok(Some(BlockLibrary { name: name.to_owned(), files: files.collect::<Result<_>>()? }))
    }

    fn judge(&self, report: &Report) -> Checked {
        let (score, has_run) = (report.summary.mutants.score(), report.tests().any(|test| !test.ignored));
        if !report.left_out.is_empty() {
            let faults = report.left_out.iter().map(|part| self.fault(&part.file, part.line, &part.reason));
            Checked { faults: faults.collect(), ..Checked::default() }
        } else if self.fence.tags.must_not_compile {
            self.failing("it compiles, though it is marked `compile_fail`".to_owned())
        } else if !has_run && (self.fence.is_marked || self.fence.tags.should_panic) {
            self.failing("no test ran: the block needs a statement, a `fn main` or a `#[test]`".to_owned())
        } else if let Some(stated) = self.fence.setting("score").filter(|stated| !states(stated, score)) {
            self.failing(format!("the score is {score}, not the stated {stated}"))
        } else {
            Checked { faults: Vec::new(), is_only_compiled: !has_run }
        }
    }

    /// Never empty: whatever stopped the run is a fault.
    fn obstacles(&self, run: &TestReport) -> Vec<(usize, String)> {
        let errors = run.diagnostics.iter().filter(|diagnostic| diagnostic.level != Level::Warning);
        let errors = errors.map(|error| self.fault(&error.file, error.line, &error.message));
        let failures = run.tests.iter().filter(|test| test.outcome.is_failure()).map(|test| {
            let (file, start, message) = match &test.panic {
                // The fault has the place, as a line of the Markdown.
                Some(Label { file, location, .. }) => {
                    let place = format!(" at {file}:{}:{}", location.start.line, location.start.column);
                    (file, location.start, test.message.replacen(&place, "", 1))
                }
                None => (&test.file, test.location.start, test.message.clone()),
            };
            self.fault(file, start.line, &format!("`{}` does not pass: {message}", test.name))
        });
        let faults: Vec<_> = errors.chain(failures).collect();
        if faults.is_empty() { self.failing("no test ran to its end".to_owned()).faults } else { faults }
    }

    /// A fault at a line of the block, of its `src`, or of its library.
    fn fault(&self, file: &str, line: u32, message: &str) -> (usize, String) {
        let other_file = if file == FILE { self.fence.setting("src") } else { Some(file) };
        match other_file {
            Some(file) => (self.page.written_line(self.fence.line), format!("{file}:{line}: {message}")),
            None => (self.page.written_line(self.fence.line + line as usize), message.to_owned()),
        }
    }

    fn failing(&self, message: String) -> Checked {
        Checked { faults: vec![(self.page.written_line(self.fence.line), message)], ..Checked::default() }
    }
}

/// A score may be stated as it is shown, or without its decimal.
fn states(stated: &str, score: Ratio) -> bool {
    let (stated, shown) = (stated.trim_end_matches('%'), score.to_string());
    let shown = shown.trim_end_matches('%');
    stated == shown || shown.split('.').next() == Some(stated)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stated_score_is_never_rounded_up() {
        let two_thirds = Ratio { part: 2, whole: 3 };
        assert_eq!(
            ["66.6", "66%", "67", "6"].map(|stated| states(stated, two_thirds)),
            [true, true, false, false]
        );
    }
}
