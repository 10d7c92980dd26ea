//! Lists the doc tests of a library, each with the code that it is about.

use std::ops::Range;

use mutarium_abi::operator::OperatorSet;
use mutarium_abi::site::SiteTable;
use mutarium_report::{Edition, Lines, Location, Options, TestReport, TestResult};

use super::subject::Subjects;
use crate::baseline::Baseline;
use crate::compiled::Stop;
use crate::lab::{Build, compiler_edition};
use crate::limits::FuelLimits;
use crate::{Choice, Lab, Snippet};

pub struct Example {
    /// How it ends as a doc test.
    pub test: TestResult,
    /// Its lines, of which `# ` hides some.
    pub block: String,
    pub edition: Edition,
    pub should_panic: bool,
    /// It has a `#[test]` or a `cfg(test)`, which rustdoc leaves out.
    pub has_test_code: bool,
    /// The name of what it documents, without a path.
    pub item: String,
    /// The documented item comes first.
    pub focus: Vec<Lines>,
    /// The position of its operators among the choices.
    pub choice: usize,
}

struct OneTest<'a>(&'a str);

impl Choice for OneTest<'_> {
    fn has_mutant(&self, _file: &str, _function: &str, _location: Location) -> bool {
        true
    }

    fn has_test(&self, name: &str) -> bool {
        name == self.0
    }
}

fn has_mutant(table: &SiteTable, code: &[Range<u32>], operators: OperatorSet) -> bool {
    let mut mutants =
        table.mutants.iter().filter(|it| it.ignored.is_none() && operators.contains(it.operator));
    mutants.any(|mutant| code.iter().any(|code| code.contains(&mutant.range.start)))
}

impl Lab {
    /// Runs each doc test of the project but the ignored ones.
    ///
    /// Generic code can be so plain that its types leave no room for the usual mistakes. So an example gets the first of
    /// the `choices` of operators with which its code has a mutant. If there is none, it is about all the code that it runs.
    pub fn examples(
        &self,
        project: &Snippet,
        options: &Options,
        choices: &[OperatorSet],
    ) -> Result<Vec<Example>, TestReport> {
        let build = Build::mutants(
            options,
            OperatorSet::of(&choices.iter().flat_map(|set| set.iter()).collect::<Vec<_>>()),
        );
        let compiled = self.compile(project, build)?;
        let program =
            mutarium_compiler::analyse(&self.library, &project.sources(), &build.for_compiler(project));
        let subjects = Subjects::new(&program);
        let list = || -> Result<_, Stop> {
            let module = compiled.instrument(&[])?;
            let (mut sandbox, mut examples) = (module.sandbox()?, Vec::new());
            for test in program.hir.tests.iter().filter(|test| !test.ignored) {
                let Some(example) = program.hir.examples.iter().find(|it| it.krate == test.function.krate())
                else {
                    continue;
                };
                let fuel = FuelLimits::new(options, project);
                let baseline = Baseline::run(&compiled, &mut sandbox, fuel, &OneTest(&test.name))?;
                let table = &compiled.description.sites;
                let codes = subjects.of(example, &baseline.reached(table));
                let mut pairs =
                    codes.iter().flat_map(|code| (0..choices.len()).map(move |choice| (code, choice)));
                let (code, choice) = pairs
                    .find(|(code, choice)| has_mutant(table, code, choices[*choice]))
                    .unwrap_or((&codes[0], 0));
                let is_own = |edition: &Edition| compiler_edition(*edition) == program.edition(test.function);
                let older = [Edition::E2015, Edition::E2018, Edition::E2021].into_iter().find(is_own);
                examples.extend(baseline.tests.into_iter().next().map(|tested| Example {
                    test: tested.result,
                    block: example.block.clone(),
                    edition: older.unwrap_or_default(),
                    should_panic: test.should_panic,
                    has_test_code: example.has_test_code,
                    item: program.def(example.item).name.to_string(),
                    focus: compiled.locator.lines_of(code.clone()),
                    choice,
                }));
            }
            Ok(examples)
        };
        list().map_err(|stop| compiled.stopped(stop))
    }
}
