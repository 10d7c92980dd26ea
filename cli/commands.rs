//! What each subcommand does.

use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::CommandFactory;
use mutarium_lab::{Lab, Shown, stage};
use mutarium_report::{Options, Outcome, Report, TestReport};

use crate::arguments::{Command, Inputs, Lessons, TextOrJson};
use crate::choice::Chosen;
use crate::disk::Folder;
use crate::input::{self, Input};
use crate::output::{self, Destination};
use crate::progress::Meter;
use crate::render::{self, Texts};
use crate::repository::RepositoryPaths;
use crate::settings::Settings;
use crate::shards::{self, Dealer, Stamp};
use crate::status::Status;
use crate::{baseline, checks, doc, emit, labs, packages, project, publishing, timings, watch};

pub fn execute(command: Command) -> Result<Status> {
    match command {
        Command::Test { inputs, basics, format, emit } => {
            let settings = Settings::from(basics).complete()?;
            once_or_watching(&inputs, &settings, |lab, gather| match (emit, format) {
                (None, _) => test(lab, &inputs, &gather()?, &settings, format),
                (Some(stage), TextOrJson::Text) => emit::print(lab, &gather()?, &settings, stage),
                (Some(_), TextOrJson::Json) => bail!("--emit prints text only; leave out `--format json`"),
            })
        }
        Command::Run { inputs, settings, list } => {
            let settings = shards::complete(*settings)?;
            if settings.in_diff.as_deref().is_some_and(input::is_standard_input) {
                ensure!(!inputs.watch, "--watch cannot read a diff from standard input again; name a file");
                ensure!(
                    !inputs.paths.iter().any(|path| input::is_standard_input(path)),
                    "standard input can hold the snippet or the diff, but not both"
                );
            }
            once_or_watching(&inputs, &settings, |lab, gather| run(lab, &inputs, gather, &settings, list))
        }
        Command::Merge(arguments) => shards::merge::execute(arguments),
        Command::Show { file, mutant, operators, basics } => {
            show(&labs::open(), &file, &mutant, &Settings { operators, ..basics.into() }.complete()?)
        }
        Command::Operators { format: TextOrJson::Text } => {
            done(output::print_styled(&render::operators::text()))
        }
        Command::Operators { format: TextOrJson::Json } => done(output::print(&render::operators::json()?)),
        Command::Lessons(Lessons::Check { course }) => checks::lessons(&course),
        Command::Lessons(Lessons::New { course }) => publishing::start_course(&course),
        Command::Doc(arguments) => doc::execute(*arguments),
        Command::Prepare(arguments) => packages::execute(*arguments),
        Command::Publishing(command) => publishing::execute(command),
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

/// Reads what the command line names.
type Gather<'a> = &'a mut dyn FnMut() -> Result<Vec<Input>>;

fn once_or_watching(
    inputs: &Inputs,
    settings: &Settings,
    command: impl Fn(&Lab, Gather) -> Result<Status>,
) -> Result<Status> {
    // The process ends after this, and freeing what the lab has read takes a while.
    let lab = ManuallyDrop::new(labs::open());
    let command = |disks: &mut Vec<Arc<Folder>>| {
        let mut gather = || {
            let gathered = input::gather(&lab, &inputs.paths, &settings.basics)?;
            disks.extend(
                gathered.iter().flat_map(|input| &input.project).flat_map(|project| project.disks.clone()),
            );
            Ok(gathered)
        };
        if inputs.timings {
            timings::around(|| command(&lab, &mut gather))
        } else {
            command(&lab, &mut gather)
        }
    };
    if inputs.watch {
        watch::repeat(&lab, &inputs.paths, settings, command)
    } else {
        command(&mut Vec::new())
    }
}

/// `--timings` measures one thread, so it takes the snippets one after another.
fn snippets_at_once(named: &Inputs, settings: &Settings) -> usize {
    if named.timings { 1 } else { settings.jobs() }
}

fn test(
    lab: &Lab,
    named: &Inputs,
    inputs: &[Input],
    settings: &Settings,
    format: TextOrJson,
) -> Result<Status> {
    let chosen = Chosen::tests(settings)?;
    let reports = labs::map(lab, snippets_at_once(named, settings), inputs, |lab, input| {
        let test = |options: &_| Ok(lab.test_chosen(&input.snippet, options, &chosen));
        project::verified(input, &settings.options(input.edition), test)
    });
    chosen.demand_matches(inputs.len())?;
    let (mut all, mut status) = (TestReport::default(), Status::Done);
    for report in reports {
        let report = report?;
        status = status.max(Status::allowing(&report, Status::Failed, settings.allows_partial()));
        all.append(report);
    }
    let _stage = stage::begin("render");
    match format {
        TextOrJson::Text => output::print_styled(&render::tests::render(&all, &input::texts(inputs)))?,
        TextOrJson::Json => output::print(&render::json(&all)?)?,
    }
    Ok(status)
}

fn run(lab: &Lab, named: &Inputs, gather: Gather, settings: &Settings, list: bool) -> Result<Status> {
    let destinations = output::destinations(&settings.format, &settings.output)?;
    let old = settings.baseline.as_deref().map(baseline::read).transpose()?;
    let inputs = gather()?;
    let chosen = Chosen::mutants(settings, &inputs)?;
    let wanted: Vec<&Input> =
        inputs.iter().filter(|input| !input.found || chosen.has_files_of(input)).collect();
    let dealer = Dealer::new(settings.shard, &wanted);
    let outcomes = labs::map(lab, snippets_at_once(named, settings), &wanted, |lab, input| {
        mutate(lab, input, &Options { list, ..settings.options(input.edition) }, &chosen, &dealer)
    });
    let (outcome, status) = combine(outcomes.into_iter().collect::<Result<_>>()?, settings.allows_partial());
    if status == Status::Done || status == Status::FailsUnmutated || outcome.is_partial() {
        chosen.demand_matches(wanted.len())?;
    }
    let (texts, paths) = (input::texts(&inputs), RepositoryPaths::find(&outcome));
    let run = Finished { outcome, status, texts, list, paths, stamp: None };
    let stamp = dealer.stamp(&Options { list, ..settings.options(Default::default()) }, &run)?;
    conclude(Finished { stamp, ..run }, settings, &destinations, old)
}

/// A run whose reports are still to be written.
pub struct Finished<'a> {
    pub outcome: Outcome,
    pub status: Status,
    pub texts: Texts<'a>,
    /// The mutants were only listed.
    pub list: bool,
    pub paths: RepositoryPaths,
    /// Set if the run is a shard.
    pub stamp: Option<Stamp>,
}

/// Compares the run with the baseline `old`, writes its reports, and holds it against the minimum score.
pub fn conclude(
    Finished { mut outcome, mut status, texts, list, paths, stamp }: Finished,
    settings: &Settings,
    destinations: &[Destination],
    old: Option<Report>,
) -> Result<Status> {
    if let (Outcome::Mutated(report), Some(old)) = (&mut outcome, &old) {
        report.comparison = Some(baseline::compare(old, report));
    }

    let _stage = stage::begin("render");
    let kept = settings.baseline.as_ref().zip(old.and_then(|old| baseline::reason_to_keep(&old, &outcome)));
    for destination in destinations {
        if let Some((path, reason)) = kept.as_ref().filter(|(path, _)| destination.is_file(path)) {
            output::warn(&render::warning(&format!(
                "the baseline {} is left as it was, since {reason}",
                path.display()
            )));
            continue;
        }
        let unmarked = || render::outcome(&outcome, destination.format, &texts, &paths, list);
        destination.write(&match &stamp {
            Some(stamp) => render::shard::marked(&outcome, stamp, destination.format, unmarked)?,
            None => unmarked()?,
        })?;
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

fn mutate(lab: &Lab, input: &Input, options: &Options, chosen: &Chosen, dealer: &Dealer) -> Result<Outcome> {
    let run = |options: &_| {
        let mut meter = Meter::new(input.name());
        dealer.run(lab, input, options, chosen, &mut |progress| meter.update(progress))
    };
    project::verified(input, options, run)
}

/// One outcome for all snippets. Those that could not run appear in the others' report as diagnostics.
fn combine(outcomes: Vec<Outcome>, allows_partial: bool) -> (Outcome, Status) {
    let is_single = outcomes.len() == 1;
    let (mut reports, mut stopped, mut status) = (Vec::new(), TestReport::default(), Status::Done);
    for outcome in outcomes {
        if outcome.is_partial() && !allows_partial {
            status = status.max(Status::Unsupported);
        }
        match outcome {
            Outcome::Mutated(report) if is_single => return (Outcome::Mutated(report), status),
            Outcome::Mutated(report) => reports.push(*report),
            Outcome::Stopped(report) => {
                status = status.max(Status::allowing(&report, Status::FailsUnmutated, allows_partial));
                stopped.append(report);
            }
        }
    }
    if reports.is_empty() && status != Status::Done {
        return (Outcome::Stopped(stopped), status);
    }
    let mut joined = Report::join(reports);
    joined.diagnostics.extend(stopped.diagnostics.iter().cloned().chain(stopped.failures()));
    joined.left_out.extend(stopped.left_out);
    (Outcome::Mutated(Box::new(joined)), status)
}

fn show(lab: &Lab, path: &Path, id: &str, settings: &Settings) -> Result<Status> {
    let inputs = input::gather(lab, &[path.to_owned()], &settings.basics)?;
    let [input] = inputs.as_slice() else { bail!("{} holds several snippets; name one", path.display()) };
    // In a run over several snippets, ids start with the snippet's number.
    let number = id.rsplit('.').next().unwrap_or(id);
    let show = |options: &_| Ok(lab.show(&input.snippet, options, number)?);
    match project::verified(input, &settings.options(input.edition), show)? {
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
