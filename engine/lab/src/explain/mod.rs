//! Says why each survivor survived, and looks for a test that kills it.
//!
//! Each step compiles the snippet again with something added: probes, a harness, or the tests found. The
//! verdicts in the report come from the plain snippet, and nothing here changes one.

mod confirm;
mod extended;
mod hazards;
mod killing_tests;
mod runner;
mod trace;
mod wording;

use mutarium_abi::operator::OperatorSet;
use mutarium_report::{Options, Report, Status, Survival};

use crate::compiled::Stop;
use crate::{CompiledSnippet, Lab};

/// What every step needs.
struct Explainer<'a> {
    lab: &'a Lab,
    compiled: &'a CompiledSnippet<'a>,
    options: &'a Options,
    operators: OperatorSet,
}

pub fn explain(
    lab: &Lab,
    compiled: &CompiledSnippet,
    options: &Options,
    operators: OperatorSet,
    report: &mut Report,
) -> Result<(), Stop> {
    let _stage = crate::stage::begin("explain");
    let explainer = Explainer { lab, compiled, options, operators };
    let all = report.files.values_mut().flat_map(|file| &mut file.mutants);
    let mut survivors: Vec<_> = all.filter(|mutant| mutant.status.is_undetected()).collect();
    survivors.sort_by_key(|mutant| crate::assemble::index(&mutant.id));
    let indices: Vec<u32> = survivors.iter().map(|mutant| crate::assemble::index(&mutant.id)).collect();

    let reached: Vec<_> =
        survivors.iter().filter(|mutant| mutant.status == Status::Survived).map(|mutant| &**mutant).collect();
    let mut comparisons = explainer.trace(&reached)?.into_iter();
    let findings = explainer.find_killing_tests(&indices)?;
    for ((mutant, index), finding) in survivors.into_iter().zip(indices).zip(findings) {
        let (survival, why) = match mutant.status {
            Status::Survived => wording::survival(compiled, index, comparisons.next().flatten()),
            _ => (Survival::NotReached, "No test reaches this code.".to_owned()),
        };
        mutant.survival = Some(survival);
        mutant.explanation =
            Some(format!("{why} {}", wording::finding(&finding, &mutant.function)).trim_end().to_owned());
        match finding {
            killing_tests::Finding::Test { input, source, .. } => {
                (mutant.killing_input, mutant.killing_test) = (Some(input), Some(source))
            }
            killing_tests::Finding::Equivalent { .. } => mutant.proved_equivalent = true,
            killing_tests::Finding::Nothing { .. }
            | killing_tests::Finding::Unspecified
            | killing_tests::Finding::NoSearch => {}
        }
    }
    Ok(())
}
