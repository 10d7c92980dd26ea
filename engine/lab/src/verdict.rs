//! Turns what the tests made of a mutant into its status, and the reason for it.

use mutarium_report::{Cause, Fuel, Mutant, Status};

use crate::assemble;
use crate::baseline::Baseline;

/// The start of a panic's message is enough for a verdict's reason.
const REASON_BYTES: usize = 200;

pub struct Verdict {
    /// In the order in which the tests are tried. There is at least one.
    pub trials: Vec<Trial>,
}

/// The last run of one test on the mutant.
#[derive(Clone)]
pub struct Trial {
    /// The position in the baseline.
    pub test: u32,
    pub finding: Finding,
    pub fuel: Fuel,
    /// It ran out of fuel after more work than rustc's debug build does in a second.
    pub is_overdue: bool,
}

#[derive(Clone, PartialEq)]
pub enum Finding {
    Passed,
    /// With the message of the panic, if there was one.
    Failed(Cause, String),
    /// It ran out of fuel, and might have ended with more.
    Doubtful,
    /// It is proved never to end, unless by a panic.
    Endless,
    /// It is proved to need more fuel than any attempt has.
    TooLong,
    /// It ran out of fuel in the last attempt, or was overdue in an earlier one.
    GaveUp,
    /// With the mutant it reaches something that is left out, for this reason.
    LeftOut(String),
}

impl Finding {
    /// How the test detects the mutant, if it is known to.
    pub fn cause(&self) -> Option<Cause> {
        match self {
            Finding::Passed | Finding::Doubtful | Finding::LeftOut(_) => None,
            Finding::Failed(cause, _) => Some(*cause),
            Finding::Endless | Finding::TooLong | Finding::GaveUp => Some(Cause::Fuel),
        }
    }

    fn detail(&self) -> String {
        match self {
            Finding::Passed | Finding::Doubtful => String::new(),
            Finding::LeftOut(reason) => reason.clone(),
            Finding::Failed(_, message) if message.len() <= REASON_BYTES => message.clone(),
            Finding::Failed(_, message) => {
                format!("{}…", &message[..message.floor_char_boundary(REASON_BYTES)])
            }
            Finding::Endless => "proved endless".into(),
            Finding::TooLong => "gave up on a loop that is proved to need more".into(),
            Finding::GaveUp => "gave up, with no proof that it is endless".into(),
        }
    }
}

impl Verdict {
    pub fn record(self, baseline: &Baseline, mutant: &mut Mutant) {
        let tested = |trial: &Trial| &baseline.tests[trial.test as usize];
        let id = |trial: &Trial| assemble::id(tested(trial).entry as usize);
        let first =
            |is_wanted: fn(&Finding) -> bool| self.trials.iter().find(|trial| is_wanted(&trial.finding));
        let failed = first(|finding| matches!(finding, Finding::Failed(..)));
        let decisive = failed.or(first(|it| *it == Finding::Endless)).or(first(|it| it.cause().is_some()));
        for trial in &self.trials {
            if trial.finding.cause().is_some() {
                mutant.killed_by.push(id(trial));
            }
            if !matches!(trial.finding, Finding::Passed | Finding::Failed(..) | Finding::LeftOut(_)) {
                mutant.timed_out.push(id(trial));
            }
        }
        mutant.tests_completed = self.trials.len() as u32;
        mutant.fuel =
            decisive.or(self.trials.iter().max_by_key(|trial| trial.fuel.used)).map(|trial| trial.fuel);
        mutant.cause = decisive.and_then(|trial| trial.finding.cause());
        mutant.proved_endless = decisive.is_some_and(|trial| trial.finding == Finding::Endless);
        mutant.status = match mutant.cause {
            None => Status::Survived,
            Some(Cause::Fuel) => Status::Timeout,
            Some(_) => Status::Killed,
        };
        mutant.status_reason = decisive.zip(mutant.cause).map(|(trial, cause)| {
            let reason = format!("{} in {}", cause.label(), tested(trial).result.name);
            let detail = trial.finding.detail();
            if detail.is_empty() { reason } else { format!("{reason}: {detail}") }
        });
        if let (None, Some(trial)) = (decisive, first(|finding| matches!(finding, Finding::LeftOut(_)))) {
            mutant.status = Status::RuntimeError;
            mutant.status_reason =
                Some(format!("in {}, {}", tested(trial).result.name, trial.finding.detail()));
        }
    }
}
