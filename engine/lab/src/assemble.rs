//! Builds the report from the module's description and the baseline.

use mutarium_abi::site::Switch;
use mutarium_report::{
    Counts, FileReport, FunctionReport, Instructions, LineCoverage, Lines, Mutant, Ratio, Report, Status,
    TestCase, TestFile, TestOutcome,
};
use rustc_hash::FxHashSet;

use crate::baseline::Baseline;
use crate::compiled::{CompiledSnippet, Stop};

/// Where a mutant is in the report.
pub struct Slot<'a> {
    file: &'a str,
    position: usize,
    function: Option<u32>,
}

impl Slot<'_> {
    pub fn in_report<'r>(&self, report: &'r mut Report) -> &'r mut Mutant {
        &mut file_report(report, self.file).mutants[self.position]
    }
}

fn file_report<'r>(report: &'r mut Report, name: &str) -> &'r mut FileReport {
    report.files.get_mut(name).expect("the report has every file of the snippet")
}

/// The id of the mutant or test with this index in the module.
pub fn id(index: usize) -> String {
    (index + 1).to_string()
}

/// The index of the mutant or test to which [`id`] gave this id.
pub fn index(id: &str) -> u32 {
    id.parse::<u32>().expect("the lab made the id") - 1
}

/// The report before any mutant has run, and a slot for each of `chosen`. A mere list has no baseline.
pub fn plan<'a>(
    compiled: &CompiledSnippet<'a>,
    baseline: Option<&Baseline>,
    chosen: &[u32],
) -> Result<(Report, Vec<Slot<'a>>), Stop> {
    let mut report = Report::default();
    let is_foreign = |lines: &&Lines| lines.file != compiled.snippet.files[0].name;
    report.focus = compiled.snippet.focus.iter().filter(is_foreign).cloned().collect();
    let language = if compiled.snippet.is_wat() { "wasm" } else { "rust" };
    for file in &compiled.snippet.files {
        let (mutants, functions, coverage) = Default::default();
        let empty =
            FileReport { language: language.into(), source: file.text.clone(), mutants, functions, coverage };
        report.files.insert(file.name.clone(), empty);
    }
    let mut instructions = compiled.instructions()?;
    let mut slots = Vec::with_capacity(chosen.len());
    for &index in chosen {
        let (before, after) = std::mem::take(&mut instructions[index as usize]);
        // Code that was never emitted has no instructions, and so no guard.
        let guard =
            !before.is_empty() && compiled.description.sites.mutants[index as usize].switch == Switch::Guard;
        let (file, mutant) = unjudged(compiled, baseline, index, Instructions { before, after, guard });
        let mutants = &mut file_report(&mut report, file).mutants;
        slots.push(Slot { file, position: mutants.len(), function: compiled.site(index).function });
        mutants.push(mutant);
    }
    if let Some(baseline) = baseline {
        add_tests(baseline, &mut report);
    }
    keep_files_with_code(compiled, &mut report);
    baseline.into_iter().for_each(|baseline| add_coverage(compiled, baseline, &mut report));
    finish(compiled, &mut report, &slots);
    Ok((report, slots))
}

fn unjudged<'a>(
    compiled: &CompiledSnippet<'a>,
    baseline: Option<&Baseline>,
    index: u32,
    wat: Instructions,
) -> (&'a str, Mutant) {
    let mutant = &compiled.description.sites.mutants[index as usize];
    let (file, location) = compiled.locator.locate(&mutant.range);
    let covered_by: Option<Vec<String>> = baseline.map(|baseline| {
        let tests = baseline.reaching[mutant.site as usize].iter();
        tests.map(|&test| id(baseline.tests[test as usize].entry as usize)).collect()
    });
    let is_reached_in_vain = baseline.is_some_and(|baseline| baseline.reached_in_vain[mutant.site as usize]);
    let (status, status_reason) = match &covered_by {
        _ if mutant.ignored.is_some() => (Status::Ignored, mutant.ignored.clone()),
        Some(tests) if tests.is_empty() && is_reached_in_vain => {
            (Status::RuntimeError, Some("only tests that are left out reach it".into()))
        }
        Some(tests) if tests.is_empty() => (Status::NoCoverage, None),
        _ => (Status::Pending, None),
    };
    let mutant = Mutant {
        id: id(index as usize),
        operator: mutant.operator.name().into(),
        description: mutant.description.clone(),
        location,
        replacement: mutant.replacement.clone(),
        function: compiled.function_name(index).into(),
        status,
        status_reason,
        cause: None,
        covered_by: covered_by.unwrap_or_default(),
        killed_by: Vec::new(),
        timed_out: Vec::new(),
        proved_endless: false,
        tests_completed: 0,
        fuel: None,
        wat,
        survival: None,
        explanation: None,
        killing_input: None,
        killing_test: None,
        proved_equivalent: false,
    };
    (file, mutant)
}

fn add_tests(baseline: &Baseline, report: &mut Report) {
    for tested in baseline.tests.iter().filter(|tested| tested.result.outcome != TestOutcome::Unsupported) {
        let test = &tested.result;
        let file = report.test_files.entry(test.file.clone()).or_insert_with(|| TestFile {
            source: report.files[&test.file].source.clone(),
            tests: Vec::new(),
        });
        file.tests.push(TestCase {
            id: id(tested.entry as usize),
            name: test.name.clone(),
            location: test.location,
            ignored: test.outcome == TestOutcome::Ignored,
            output: test.output.clone(),
            fuel: test.fuel,
        });
    }
}

/// A manifest, an included text or a module of nothing but tests has no place among the mutated files.
fn keep_files_with_code(compiled: &CompiledSnippet, report: &mut Report) {
    let (snippet, root) = (compiled.snippet, &compiled.snippet.files[0].name);
    let table = &compiled.description.sites;
    let with_code: FxHashSet<&str> =
        table.functions.iter().map(|function| compiled.locator.locate(&function.range).0).collect();
    report.files.retain(|name, file| {
        let is_module = snippet.crates().len() <= 1 && name.ends_with(".rs");
        let is_of_snippet = name == root || is_module && !report.test_files.contains_key(name);
        !file.mutants.is_empty()
            || with_code.contains(name.as_str())
            || snippet.focus.iter().any(|lines| lines.file == *name)
            || is_of_snippet && !snippet.is_project()
    });
}

fn add_coverage(compiled: &CompiledSnippet, baseline: &Baseline, report: &mut Report) {
    // Each mention of a line: where, whether it was reached, and whether it is the outcome of a decision.
    let mut mentions = Vec::new();
    for (counter, &is_reached) in compiled.description.sites.counters.iter().zip(&baseline.counted) {
        let key = |offset| (compiled.locator.file_index(offset), compiled.locator.line(offset));
        mentions.extend(counter.lines.iter().map(|&offset| (key(offset), is_reached, false)));
        mentions.extend(counter.branch.map(|offset| (key(offset), is_reached, true)));
    }
    mentions.sort_by_key(|mention| mention.0);
    for same_line in mentions.chunk_by(|one, other| one.0 == other.0) {
        let (file, line) = same_line[0].0;
        let mut coverage = LineCoverage { line, covered: false, branches: Ratio::default() };
        for &(_, is_reached, is_branch) in same_line {
            coverage.covered |= is_reached;
            if is_branch {
                coverage.branches.record(is_reached);
            }
        }
        if let Some(file) = report.files.get_mut(&compiled.snippet.files[file].name) {
            file.coverage.push(coverage);
        }
    }
}

/// Brings the figures up to date with the verdicts.
pub fn finish(compiled: &CompiledSnippet, report: &mut Report, slots: &[Slot]) {
    let functions = &compiled.description.sites.functions;
    let mut counts = vec![Counts::default(); functions.len()];
    for slot in slots {
        if let Some(function) = slot.function {
            counts[function as usize].record(slot.in_report(report).status);
        }
    }
    report.files.values_mut().for_each(|file| file.functions.clear());
    for (function, mutants) in functions.iter().zip(counts) {
        if let Some(complexity) = function.complexity {
            let (file, location) = compiled.locator.locate(&function.range);
            file_report(report, file).functions.push(FunctionReport {
                name: function.name.clone(),
                location,
                complexity,
                mutants,
            });
        }
    }
    report.summarise();
}
