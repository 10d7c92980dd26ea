//! Runs the tests on the original code, and notes what each costs and reaches.

use std::ops::Range;

use mutarium_abi::site::SiteTable;
use mutarium_abi::{Ending, EndingKind, Test};
use mutarium_report::{Cause, Diagnostic, Level, TestOutcome, TestResult};
use mutarium_sandbox::{End, Forecast, Missed, Request, Run, Sandbox};

use crate::Choice;
use crate::compiled::{CompiledSnippet, Stop};
use crate::limits::{self, FuelLimits};

pub struct Baseline {
    /// The chosen tests, in the module's order.
    pub tests: Vec<Tested>,
    /// For each site, the positions in `tests` of those that reach it, cheapest first.
    pub reaching: Vec<Vec<u32>>,
    /// For each site, whether a test reaches it that then meets something which is left out.
    pub reached_in_vain: Vec<bool>,
    /// For each counter, whether any test reaches it.
    pub counted: Vec<bool>,
}

pub struct Tested {
    pub entry: u32,
    pub result: TestResult,
}

/// Offsets into the sources at which tests have been, in order.
pub struct Reached(Vec<u32>);

impl Reached {
    pub fn any_in(&self, code: &Range<u32>) -> bool {
        self.0
            .get(self.0.partition_point(|&offset| offset < code.start))
            .is_some_and(|offset| code.contains(offset))
    }
}

impl Baseline {
    pub fn run(
        compiled: &CompiledSnippet,
        sandbox: &mut Sandbox,
        fuel: FuelLimits,
        choice: &dyn Choice,
    ) -> Result<Self, Stop> {
        let table = &compiled.description.sites;
        let mut baseline = Self {
            tests: Vec::new(),
            reaching: vec![Vec::new(); table.sites.len()],
            reached_in_vain: vec![false; table.sites.len()],
            counted: vec![false; table.counters.len()],
        };
        let mut spent = 0u64;
        for (test, entry) in
            compiled.description.tests.iter().zip(0..).filter(|(test, _)| choice.has_test(&test.name))
        {
            let request = Request {
                fuel: fuel.test(spent),
                output_limit: Some(limits::OUTPUT_BYTES),
                ..compiled.request(entry)
            };
            compiled.clear_marks(sandbox)?;
            let mut run =
                if test.ignored { None } else { Some(run_unless_endless(sandbox, test, request, fuel)?) };
            // Cargo hides what a passing test prints, so some print a great deal. Only the start of it is kept.
            if let Some((first, _)) =
                run.take_if(|(run, _)| run.end == End::TooMuchOutput && compiled.snippet.is_project())
            {
                let (rest, forecast) =
                    run_unless_endless(sandbox, test, Request { output_limit: None, ..request }, fuel)?;
                run = Some((Run { output: first.output, ..rest }, forecast));
            }
            let result = result(compiled, test, run)?;
            spent = spent.saturating_add(result.fuel);
            let marks = compiled.marks(sandbox)?;
            if result.outcome == TestOutcome::Unsupported {
                baseline
                    .reached_in_vain
                    .iter_mut()
                    .zip(marks)
                    .for_each(|(reached, mark)| *reached |= mark != 0);
            } else {
                baseline.note(&marks);
            }
            baseline.tests.push(Tested { entry, result });
        }
        for tests in &mut baseline.reaching {
            tests.sort_by_key(|&position| baseline.tests[position as usize].result.fuel);
        }
        Ok(baseline)
    }

    /// Records what the test that is about to be added has reached.
    fn note(&mut self, marks: &[u8]) {
        let (sites, counters) = marks.split_at(self.reaching.len());
        let position = self.tests.len() as u32;
        self.reaching
            .iter_mut()
            .zip(sites)
            .filter(|(_, mark)| **mark != 0)
            .for_each(|(tests, _)| tests.push(position));
        self.counted.iter_mut().zip(counters).for_each(|(counted, mark)| *counted |= *mark != 0);
    }

    pub fn reached(&self, table: &SiteTable) -> Reached {
        let sites = table.sites.iter().zip(&self.reaching).filter(|(_, tests)| !tests.is_empty());
        let counters = table.counters.iter().zip(&self.counted).filter(|(_, is_reached)| **is_reached);
        let mut offsets: Vec<u32> = sites.map(|(site, _)| site.range.start).collect();
        counters.for_each(|(counter, _)| offsets.extend(&counter.lines));
        offsets.sort();
        Reached(offsets)
    }

    /// A warning, if there is no test to run.
    pub fn idleness(&self, compiled: &CompiledSnippet) -> Option<Diagnostic> {
        let warning = |message: &str| compiled.locator.general(Level::Warning, message);
        match &compiled.description.tests[..] {
            [] if compiled.snippet.files[0].text.trim().is_empty() => Some(warning("the snippet is empty")),
            [] if compiled.snippet.is_project() => Some(warning("the project has no tests")),
            [] if compiled.snippet.is_wat() => Some(
                warning("the module has no tests")
                    .with_help("export a function whose name starts with `test_`"),
            ),
            [] => Some(
                warning("the snippet has no tests").with_help("a test is a function with `#[test]` above it"),
            ),
            _ if self.tests.is_empty() => Some(warning("the patterns leave out every test")),
            _ => None,
        }
    }
}

/// What the run has reached that is left out, if it has.
pub fn gap(end: &End) -> Option<&str> {
    match end {
        End::Panicked(panic) if panic.ending == Ending::LeftOut => Some(&panic.message),
        _ => None,
    }
}

/// Why a test that ended so has not passed, if it has not.
pub fn failure(test: &Test, end: &End) -> Option<Cause> {
    match end {
        End::Returned => test.should_panic.then_some(Cause::MissingPanic),
        End::Panicked(panic) => match panic.ending.kind() {
            EndingKind::LeftOut => Some(Cause::Trap),
            EndingKind::Exit => None,
            EndingKind::OutOfMemory => Some(Cause::Memory),
            EndingKind::InvalidAccess => Some(Cause::InvalidAccess),
            EndingKind::Deadlock => Some(Cause::Deadlock),
            // Only an example's `main` can both return an error and be meant to panic. rustdoc takes one for the other.
            EndingKind::ReturnedError if test.should_panic && panic.ending == Ending::ReturnedError => None,
            EndingKind::ReturnedError => Some(Cause::Error),
            EndingKind::Panic | EndingKind::Assertion if test.should_panic => {
                let says =
                    |text: &String| panic.ending != Ending::OtherPayload && panic.message.contains(text);
                let is_expected = test.expected_panic.as_ref().is_none_or(says);
                (!is_expected).then_some(Cause::MissingPanic)
            }
            EndingKind::Panic | EndingKind::Abort => Some(Cause::Panic),
            EndingKind::Assertion => Some(Cause::Assertion),
        },
        End::OutOfFuel => Some(Cause::Fuel),
        End::OutOfStack => Some(Cause::Stack),
        End::TooMuchOutput => Some(Cause::Output),
        End::Trapped => Some(Cause::Trap),
    }
}

/// Whether the forecast means that the test cannot pass with so much fuel.
pub fn cannot_pass(test: &Test, forecast: Forecast, fuel: u64) -> bool {
    forecast.least_fuel >= fuel && !(forecast.may_panic && test.should_panic)
}

/// Cuts the run short if it is proved to need more fuel than it has, and then gives the proof too.
fn run_unless_endless(
    sandbox: &mut Sandbox,
    test: &Test,
    request: Request,
    fuel: FuelLimits,
) -> Result<(Run, Option<Forecast>), Stop> {
    let glance = limits::BASELINE_GLANCE;
    let run = sandbox.run(Request { fuel: glance.fuel, ..request })?;
    if run.end != End::OutOfFuel {
        return Ok((run, None));
    }
    let forecast =
        sandbox.forecast(request, glance.proof_steps).filter(|&it| cannot_pass(test, it, request.fuel));
    let run = match forecast {
        None => sandbox.run(request)?,
        // A panic says more than an endless loop does, so it gets a moment in which to happen.
        Some(Forecast { may_panic: true, .. }) => {
            sandbox.run(Request { fuel: fuel.until_panic(), ..request })?
        }
        Some(Forecast { may_panic: false, .. }) => run,
    };
    Ok((run, forecast))
}

/// An ignored test has no run.
fn result(
    compiled: &CompiledSnippet,
    test: &Test,
    run: Option<(Run, Option<Forecast>)>,
) -> Result<TestResult, Stop> {
    let (file, location) = compiled.locator.locate(&test.range);
    let mut result = TestResult {
        name: test.name.clone(),
        outcome: TestOutcome::Ignored,
        output: String::new(),
        message: String::new(),
        file: file.to_owned(),
        location,
        panic: None,
        fuel: 0,
    };
    let Some((run, forecast)) = run else { return Ok(result) };
    result.output = String::from_utf8_lossy(&run.output).into_owned();
    result.fuel = run.fuel_used;
    if let Some(example) = compiled.broken.iter().find(|example| example.name == test.name) {
        let error = compiled.locator.translate(example.cause.clone());
        let message = format!("it does not compile: {}:{}: {}", error.file, error.line, error.message);
        return Ok(TestResult { outcome: TestOutcome::Failed, message, ..result });
    } else if let Some(reason) = gap(&run.end) {
        return Ok(TestResult { outcome: TestOutcome::Unsupported, message: reason.into(), ..result });
    }
    let mut said = String::new();
    if let End::Panicked(panic) = &run.end {
        said.clone_from(&panic.message);
        let event = match panic.ending.kind() {
            EndingKind::Abort if panic.ending == Ending::Aborted => Some("aborted"),
            EndingKind::Panic | EndingKind::Assertion | EndingKind::Abort => Some("panicked"),
            EndingKind::InvalidAccess if panic.ending != Ending::StrayAccess => Some("invalid access"),
            EndingKind::Deadlock => Some("deadlock"),
            _ => None,
        };
        if let Some(event) = event {
            let label =
                compiled.locator.label(&(panic.source_offset..panic.source_offset), panic.message.clone());
            let start = label.location.start;
            said = format!("{event} at {}:{}:{}:\n{said}", label.file, start.line, start.column);
            result.panic = Some(label);
        }
    }
    let (failed, exhausted) = (TestOutcome::Failed, TestOutcome::Exhausted);
    (result.outcome, result.message) = match failure(test, &run.end) {
        None => (TestOutcome::Passed, String::new()),
        Some(Cause::Assertion | Cause::Panic | Cause::Error | Cause::InvalidAccess | Cause::Deadlock) => {
            (failed, said)
        }
        Some(Cause::MissingPanic) => match (&run.end, &test.expected_panic) {
            (End::Panicked(_), Some(expected)) => {
                (failed, format!("{said}\nthe panic did not contain the expected {expected:?}"))
            }
            _ => (failed, "the test did not panic as expected".into()),
        },
        Some(Cause::Trap) if compiled.snippet.is_wat() => (failed, "the test trapped".into()),
        Some(Cause::Trap) => return Err(Stop::Fault(format!("the compiled test `{}` trapped", test.name))),
        Some(Cause::Stack) => {
            (exhausted, "out of stack: calls nest too deeply, or their variables are too large".into())
        }
        Some(Cause::Memory) => {
            (exhausted, "out of memory: a test can use 1.5 GiB, and reserve 3.5 GiB".into())
        }
        Some(Cause::Output) => (
            exhausted,
            format!(
                "out of room for output: the test is in a loop that never ends, or prints more than {} MiB",
                limits::OUTPUT_BYTES >> 20
            ),
        ),
        Some(Cause::Fuel) => {
            let why = match forecast {
                Some(Forecast { least_fuel: Forecast::FOR_EVER, may_panic: false }) => {
                    "the test is in a loop that never ends"
                }
                Some(Forecast { least_fuel: Forecast::FOR_EVER, may_panic: true }) => {
                    "the test is in a loop that never ends, unless by a panic"
                }
                Some(_) => "the test is in a loop that needs more than it has",
                None => "the test loops for ever, or needs the fuel to be raised",
            };
            (exhausted, format!("out of fuel: {why}"))
        }
    };
    // Under Cargo it may have found something there, and passed.
    if let Some(missed) = run.missed.filter(|_| result.outcome == failed) {
        let message = match missed {
            Missed::Path(path) => {
                format!("it fails after looking at `{path}`, and a test sees no real files but its project's")
            }
            Missed::Feature(name) => {
                format!(
                    "it fails after asking for `{name}`, and a test's processor has nothing later than SSE2"
                )
            }
        };
        return Ok(TestResult { outcome: TestOutcome::Unsupported, message, panic: None, ..result });
    }
    Ok(result)
}
