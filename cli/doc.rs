//! `mutarium doc`: a crate's rustdoc pages, with live examples and the verdicts of all its tests.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use mutarium_abi::operator::OperatorSet;
use mutarium_lab::Lab;
use mutarium_lab::package::Example;
use mutarium_publish::rustdoc::{self, Documented, LiveExample, Verdicts};
use mutarium_publish::{Server, Site};
use mutarium_report::wording::{Figure, counted};
use mutarium_report::{Edition, Options, Outcome, Report, TestOutcome};

use crate::choice::Chosen;
use crate::input::{self, Input};
use crate::progress::Meter;
use crate::project::{self, Named, Prepared, Purpose, Workspace};
use crate::settings::{Basics, Settings};
use crate::status::Status;
use crate::{baseline, labs, output, render};

#[derive(Args)]
pub struct Doc {
    /// The folder of a package or a workspace
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Serve the pages on this machine; a browser runs no example in a page that it has opened from disk
    #[arg(long)]
    serve: bool,
    /// [default: the first free one from 8000]
    #[arg(long, requires = "serve")]
    port: Option<u16>,
    /// Do not run the whole suite, so there are no verdicts in the source view and no badge
    #[arg(long, conflicts_with = "report")]
    examples_only: bool,
    /// Take the whole suite's verdicts from a JSON report of `mutarium run`
    #[arg(long, value_name = "FILE.json")]
    report: Option<PathBuf>,
    /// Give private items pages too
    #[arg(long)]
    document_private_items: bool,
    /// A preset, or operator names with commas; see `mutarium operators` [default: default]
    #[arg(long, value_name = "SET")]
    operators: Option<String>,
    /// Threads that run mutants [default: one for each core]
    #[arg(long, short, value_name = "COUNT")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    basics: Basics,
}

pub fn execute(doc: Doc) -> Result<Status> {
    let settings = Settings { operators: doc.operators, jobs: doc.jobs, ..doc.basics.into() }.complete()?;
    // The pages show all the code, whichever lines a settings file chooses for a run.
    let settings = Settings { in_diff: None, since: None, ..settings };
    let options = Options { explain: false, matrix: false, ..settings.options(Edition::default()) };
    options.operators.parse::<OperatorSet>()?;
    let (site, given) =
        (Site::find()?.with_shelf(&[])?, doc.report.as_deref().map(baseline::read).transpose()?);
    let (lab, (workspace, named)) = (labs::open(), Workspace::at(&doc.path)?);
    let folder = workspace.document(&named, &settings.basics.cargo, doc.document_private_items)?;
    let packages = workspace.prepare(&lab, &named, &settings, Purpose::DocTests)?;
    let (report, status) = match given {
        None if !doc.examples_only => whole_suite(&lab, workspace, &named, &settings, &options)?,
        given => (given, Status::Done),
    };

    let crates: Vec<_> =
        packages.into_iter().map(|it| documented(it, report.as_ref(), &settings)).collect::<Result<_>>()?;
    rustdoc::make_live(&folder, site, &crates)?;
    let first_page = crates.first().map(|it| format!("{}/index.html", it.name)).unwrap_or_default();
    output::print(&format!("Wrote {}\n", input::display_name(&folder.join(&first_page))))?;
    if !doc.serve {
        output::print("The examples run where the pages are served, as with `mutarium doc --serve`.\n")?;
        return Ok(status);
    }
    let server = Server::private(rustdoc::pages(&folder)?, doc.port)?;
    output::print(&format!(
        "The pages are at http://{}/{first_page}\nPress Ctrl-C to stop.\n",
        server.address()?
    ))?;
    server.run(|_| {}).map(|()| status)
}

/// Without verdicts the examples are still worth having, so a suite that cannot run only shows in the status.
fn whole_suite(
    lab: &Lab,
    workspace: Workspace,
    named: &Named,
    settings: &Settings,
    options: &Options,
) -> Result<(Option<Report>, Status)> {
    let (snippet, project) = workspace.load(lab, named, &settings.basics)?;
    let inputs = [Input { snippet, edition: Edition::default(), project: Some(project), found: false }];
    let ([input], chosen) = (&inputs, Chosen::mutants(settings, &inputs)?);
    let run = |options: &_| {
        let mut meter = Meter::new("The whole suite");
        Ok(lab.run_chosen(&input.snippet, options, &chosen, &mut |progress| meter.update(progress))?)
    };
    match project::verified(input, options, run)? {
        Outcome::Mutated(report) => chosen.demand_matches(1).map(|()| (Some(*report), Status::Done)),
        Outcome::Stopped(report) => {
            output::warn(&render::tests::stopped(&report, &input::texts(&inputs)));
            output::warn(&render::warning("the source view has no verdicts, and there is no badge"));
            Ok((None, Status::of(&report, Status::FailsUnmutated)))
        }
    }
}

/// Tells what has become of the crate's examples.
fn documented(prepared: Prepared, report: Option<&Report>, settings: &Settings) -> Result<Documented> {
    let Prepared { name, version, files, sources, examples } = prepared;
    let (passed, others): (Vec<_>, Vec<_>) =
        examples.into_iter().partition(|it| it.test.outcome == TestOutcome::Passed);
    for Example { test, .. } in &others {
        output::warn(&render::warning(&format!("the example `{}` is not live: {}", test.name, test.message)));
    }
    let sources: Vec<_> = sources.iter().map(|file| (&*file.name, &*file.text)).collect();
    let verdicts = report.map(|report| Verdicts::new(report, &sources));
    let mut summary =
        format!("{name}: {} of {} live", passed.len(), counted(passed.len() + others.len(), "example"));
    if let Some(verdicts) = &verdicts {
        for file in &verdicts.outdated {
            output::warn(&render::warning(&format!(
                "{file} has changed since the report, and shows no verdicts"
            )));
        }
        let score = verdicts.counts.score();
        summary += &format!("; the whole suite scores {score}, with {}", Figure::Score.in_words(score));
    }
    output::print(&format!("{summary}\n"))?;
    let choices = settings.operators_of_examples();
    let live =
        |Example { test, block, edition, should_panic, has_test_code, item, focus, choice }| LiveExample {
            code: block,
            edition,
            should_panic,
            item,
            skip_tests: has_test_code,
            operators: choices[choice].into(),
            line: test.location.start.line,
            focus,
        };
    Ok(Documented {
        name,
        version,
        package: files.into_iter().map(|file| (file.name, file.bytes)).collect(),
        examples: passed.into_iter().map(live).collect(),
        verdicts,
    })
}
