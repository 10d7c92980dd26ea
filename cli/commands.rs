//! What each subcommand does.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::CommandFactory;
use mutarium_lab::{Lab, Library, Shown, Snippet, stage};
use mutarium_report::{Options, Outcome, Report, Standing, TestReport};

use crate::arguments::{Command, Inputs, Lessons, TextOrJson};
use crate::choice::Chosen;
use crate::input::{self, Input};
use crate::manifest::Manifest;
use crate::output::{self, Format};
use crate::progress::Meter;
use crate::render::{self, Texts};
use crate::settings::Settings;
use crate::status::Status;
use crate::{baseline, publishing, timings, watch};

pub fn execute(command: Command) -> Result<Status> {
    let open_lab = || Lab::new(Library::open(mutarium_library::IMAGE));
    match command {
        Command::Test { inputs, basics, format } => {
            let (lab, settings) = (open_lab(), Settings::from(basics).complete()?);
            once_or_watching(&lab, &inputs, || test(&lab, &inputs.paths, &settings, format))
        }
        Command::Run { inputs, settings, list } => {
            let (lab, settings) = (open_lab(), settings.complete()?);
            once_or_watching(&lab, &inputs, || run(&lab, &inputs.paths, &settings, list))
        }
        Command::Show { file, mutant, operators, basics } => {
            show(&open_lab(), &file, &mutant, &Settings { operators, ..basics.into() }.complete()?)
        }
        Command::Operators { format: TextOrJson::Text } => {
            done(output::print_styled(&render::operators::text()))
        }
        Command::Operators { format: TextOrJson::Json } => done(output::print(&render::operators::json()?)),
        Command::Lessons(Lessons::Check { course }) => check_lessons(&open_lab(), &course),
        Command::Lessons(Lessons::New { course }) => publishing::start_course(&course),
        Command::Publishing(command) => publishing::execute(command, open_lab),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "mutarium", &mut script);
            done(output::print(&String::from_utf8(script)?))
        }
    }
}

fn done(printed: Result<()>) -> Result<Status> {
    printed.map(|()| Status::Done)
}

fn once_or_watching(lab: &Lab, inputs: &Inputs, command: impl Fn() -> Result<Status>) -> Result<Status> {
    let command = || if inputs.timings { timings::around(&command) } else { command() };
    if inputs.watch { watch::repeat(lab, &inputs.paths, command) } else { command() }
}

fn test(lab: &Lab, paths: &[PathBuf], settings: &Settings, format: TextOrJson) -> Result<Status> {
    let inputs = input::gather(lab, paths)?;
    let mut all = TestReport::default();
    for input in &inputs {
        let report =
            lab.test_chosen(&input.snippet, &settings.options(input.edition), &Chosen::new(settings, input)?);
        let report = with_obstacles(input, report);
        all.diagnostics.extend(report.diagnostics);
        all.tests.extend(report.tests);
    }
    let _stage = stage::begin("render");
    match format {
        TextOrJson::Text => output::print_styled(&render::tests::render(&all, &input::texts(&inputs)))?,
        TextOrJson::Json => output::print(&render::json(&all)?)?,
    }
    Ok(Status::of(&all, Status::Failed))
}

fn run(lab: &Lab, paths: &[PathBuf], settings: &Settings, list: bool) -> Result<Status> {
    let destinations = output::destinations(&settings.format, &settings.output)?;
    let old = settings.baseline.as_deref().map(baseline::read).transpose()?;
    let inputs = input::gather(lab, paths)?;
    let mut outcomes = Vec::new();
    for input in &inputs {
        let chosen = Chosen::new(settings, input)?;
        if !input.found || chosen.has_files_of(input) {
            outcomes.push(mutate(lab, input, &Options { list, ..settings.options(input.edition) }, &chosen)?);
        }
    }
    let (mut outcome, mut status) = combine(outcomes);
    if let (Outcome::Mutated(report), Some(old)) = (&mut outcome, &old) {
        report.comparison = Some(baseline::compare(old, report));
    }

    let _stage = stage::begin("render");
    let texts = input::texts(&inputs);
    for destination in &destinations {
        destination.write(&written(&outcome, destination.format, &texts, list)?)?;
    }
    if let (Outcome::Mutated(report), Some(minimum)) = (&outcome, settings.min_score)
        && report.summary.score.is_some_and(|score| score < minimum)
    {
        let score = report.summary.mutants.score();
        output::warn(&render::error(&format!("the score of {score} is under the minimum of {minimum}%")));
        status = status.max(Status::Failed);
    }
    Ok(status)
}

fn mutate(lab: &Lab, input: &Input, options: &Options, chosen: &Chosen) -> Result<Outcome> {
    if input.package.as_ref().is_some_and(|manifest| !manifest.obstacles().is_empty()) {
        return Ok(Outcome::Stopped(with_obstacles(input, lab.test_chosen(&input.snippet, options, chosen))));
    }
    let mut meter = Meter::new(input.name());
    Ok(match lab.run_chosen(&input.snippet, options, chosen, &mut |progress| meter.update(progress))? {
        Outcome::Stopped(report) => Outcome::Stopped(with_obstacles(input, report)),
        mutated => mutated,
    })
}

/// For a crate that is beyond us, lists every obstacle and names the tool that can do the job.
fn with_obstacles(input: &Input, mut report: TestReport) -> TestReport {
    let Some(manifest) = &input.package else { return report };
    report.diagnostics.splice(..0, Manifest::obstacles(manifest));
    if report.standing() == Standing::Unsupported
        && let Some(last) = report.diagnostics.last_mut()
    {
        let command = format!("cargo mutants --manifest-path {}", manifest.name());
        last.help.push(format!(
            "this crate is beyond mutarium; `cargo install cargo-mutants`, then run `{command}`"
        ));
    }
    report
}

/// One outcome for all snippets. Those that could not run appear in the others' report as diagnostics.
fn combine(outcomes: Vec<Outcome>) -> (Outcome, Status) {
    let is_single = outcomes.len() == 1;
    let (mut reports, mut stopped, mut status) = (Vec::new(), TestReport::default(), Status::Done);
    for outcome in outcomes {
        match outcome {
            Outcome::Mutated(report) if is_single => return (Outcome::Mutated(report), status),
            Outcome::Mutated(report) => reports.push(*report),
            Outcome::Stopped(report) => {
                status = status.max(Status::of(&report, Status::FailsUnmutated));
                stopped.diagnostics.extend(report.diagnostics);
                stopped.tests.extend(report.tests);
            }
        }
    }
    if reports.is_empty() && status != Status::Done {
        return (Outcome::Stopped(stopped), status);
    }
    let mut joined = Report::join(reports);
    joined.diagnostics.extend(stopped.diagnostics.iter().cloned().chain(stopped.failures()));
    (Outcome::Mutated(Box::new(joined)), status)
}

fn written(outcome: &Outcome, format: Format, texts: &Texts, list: bool) -> Result<String> {
    Ok(match (outcome, format) {
        (_, Format::Json) => render::json(outcome)?,
        (Outcome::Mutated(report), Format::Text) if list => render::text::list(report, texts),
        (Outcome::Mutated(report), Format::Text) => render::text::render(report, texts),
        (Outcome::Mutated(report), Format::Html) => {
            mutarium_report::html(&serde_json::to_string(report)?, &render::viewer::script()?)
        }
        (Outcome::Mutated(report), Format::Pit) => render::pit::render(report)?,
        (Outcome::Mutated(report), Format::Markdown) => render::markdown::render(report, texts),
        (Outcome::Mutated(report), Format::Github) => render::github::render(report),
        (Outcome::Stopped(report), Format::Text) => render::tests::stopped(report, texts),
        (Outcome::Stopped(report), Format::Markdown) => render::markdown::stopped(report, texts),
        (Outcome::Stopped(report), Format::Github) => render::github::stopped(report),
        // These two can only hold mutants. An empty report keeps an earlier one from passing for this run's.
        (Outcome::Stopped(_), Format::Html | Format::Pit) => {
            written(&Outcome::Mutated(Box::default()), format, texts, list)?
        }
    })
}

fn show(lab: &Lab, path: &Path, id: &str, settings: &Settings) -> Result<Status> {
    let inputs = input::gather(lab, &[path.to_owned()])?;
    let [input] = inputs.as_slice() else { bail!("{} holds several snippets; name one", path.display()) };
    // In a run over several snippets, ids start with the snippet's number.
    let number = id.rsplit('.').next().unwrap_or(id);
    match lab.show(&input.snippet, &settings.options(input.edition), number)? {
        Shown::Function(wat) => done(output::print_styled(&render::diff(&wat))),
        Shown::NoSuchMutant => {
            bail!("there is no mutant {id}; `mutarium run --list {}` lists them", path.display())
        }
        Shown::Refused(report) => {
            output::warn(&render::tests::render(&report, &input::texts(&inputs)));
            Ok(Status::of(&report, Status::FailsUnmutated))
        }
    }
}

fn check_lessons(lab: &Lab, course: &Path) -> Result<Status> {
    let mut status = Status::Done;
    for lesson in &mutarium_lessons::load(course)?.lessons {
        let run = |source: &str, options: &Options| {
            lab.run(&Snippet::single("snippet.rs", source), options, &mut |_| {})
        };
        let faults = mutarium_lessons::check(lesson, run);
        output::print_styled(&render::lesson(&lesson.slug, &faults))?;
        if !faults.is_empty() {
            status = Status::Failed;
        }
    }
    Ok(status)
}
