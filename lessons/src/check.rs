//! Proves a lesson sound, by running its starter and its solution.

use std::fmt::Display;

use mutarium_report::{Options, Outcome, TestReport};

use crate::goal::report_of;
use crate::{Lesson, mutants_reading};

/// What is wrong with a lesson: nothing, if its starter misses the goal, its solution meets it, and its
/// predictions name the engine's verdicts. `run` mutation-tests a snippet.
pub fn check<E: Display>(lesson: &Lesson, run: impl Fn(&str, &Options) -> Result<Outcome, E>) -> Vec<String> {
    faults(lesson, run).unwrap_or_else(|error| vec![format!("lesson.toml: {error}")])
}

fn faults<E>(lesson: &Lesson, run: impl Fn(&str, &Options) -> Result<Outcome, E>) -> Result<Vec<String>, E> {
    let mut faults = Vec::new();
    for (file, source, is_starter) in
        [("starter.rs", &lesson.starter, true), ("solution.rs", &lesson.solution, false)]
    {
        let outcome = run(source, &lesson.options())?;
        let trial = lesson.trial(source).map(|trial| run(&trial.source, &trial.options)).transpose()?;
        let conditions = lesson.judge(source, report_of(&outcome), trial.as_ref());
        let mut unmet = conditions.iter().filter(|condition| !condition.met);
        if let Some(refusal) = refusal(&outcome) {
            faults.push(format!("{file}:{refusal}"));
        } else if let Some(refusal) = trial.as_ref().and_then(refusal) {
            faults.push(format!("{file} with hidden.rs after it:{refusal}"));
        } else if !is_starter {
            faults.extend(unmet.map(|condition| format!("{file} misses the goal: {}", condition.text)));
        } else if unmet.next().is_none() {
            faults.push(format!("{file} meets the goal already"));
        } else {
            faults.extend(wrong_predictions(lesson, &outcome));
        }
    }
    Ok(faults)
}

/// Where and why a snippet does not compile.
fn refusal(outcome: &Outcome) -> Option<String> {
    let Outcome::Stopped(TestReport { diagnostics, .. }) = outcome else { return None };
    let first = diagnostics.iter().find(|diagnostic| diagnostic.level != mutarium_report::Level::Warning)?;
    Some(format!("{}:{}: {}", first.line, first.column, first.message))
}

fn wrong_predictions<'a>(lesson: &'a Lesson, starter: &'a Outcome) -> impl Iterator<Item = String> + 'a {
    lesson.predictions.iter().filter_map(move |prediction| {
        let Outcome::Mutated(report) = starter else {
            return Some("lesson.toml: a prediction needs a starter whose tests pass".to_owned());
        };
        let fault = match mutants_reading(report, &prediction.mutant)[..] {
            [mutant] if mutant.status == prediction.verdict => return None,
            [mutant] => format!("has the verdict {:?}", mutant.status),
            ref mutants => format!("names {} mutants, not one", mutants.len()),
        };
        Some(format!("lesson.toml: the prediction `{}` {fault}", prediction.mutant))
    })
}
