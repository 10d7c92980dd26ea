//! A progress bar on the terminal, for runs long enough to need one.

use std::io::IsTerminal;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use mutarium_report::Progress;

use crate::{output, render};

const QUIET_START: Duration = Duration::from_millis(300);

/// Gives a line to each of the snippets that run at once.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Says what is being waited for, until it is dropped. Only a terminal shows it.
pub struct Activity(ProgressBar);

impl Activity {
    pub fn new(what: &str) -> Self {
        let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
        let activity =
            Self(BARS.add(ProgressBar::no_length()).with_style(style).with_finish(ProgressFinish::AndClear));
        activity.show(what);
        activity
    }

    pub fn show(&self, what: &str) {
        self.0.set_message(render::printable(what).into_owned());
    }

    /// A line that stays, also in a log.
    pub fn log(&self, what: &str) {
        BARS.suspend(|| output::warn(&format!("{}\n", render::printable(what))));
    }
}

/// Clears itself when it is dropped.
pub struct Meter<'a> {
    name: &'a str,
    /// None where standard error is no terminal.
    started: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl<'a> Meter<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, started: std::io::stderr().is_terminal().then(Instant::now), bar: None }
    }

    pub fn update(&mut self, Progress { report, judged, .. }: Progress) {
        if self.started.is_some_and(|started| started.elapsed() > QUIET_START) {
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} mutants");
                BARS.add(ProgressBar::new(report.summary.mutants.pending.into()))
                    .with_style(style.expect("the template is valid"))
                    .with_message(self.name.to_owned())
                    .with_finish(ProgressFinish::AndClear)
            });
            bar.set_position(judged.into());
        }
    }
}
