//! Lists what a partial result leaves out, as far as the user has not left it out by choice.

use mutarium_compiler::LeftOutKind;
use mutarium_report::{Diagnostic, LeftOut, Level, TestOutcome};
use rustc_hash::FxHashSet;

use crate::baseline::Baseline;
use crate::{Choice, CompiledSnippet};

/// The list, and a diagnostic for each cause in it. The baseline tells which tests have reached a gap while running.
pub fn list(
    compiled: &CompiledSnippet,
    baseline: Option<&Baseline>,
    choice: &dyn Choice,
) -> (Vec<LeftOut>, Vec<Diagnostic>) {
    let (mut listed, mut causes, mut matters) = (Vec::new(), Vec::new(), false);
    for part in &compiled.left_out {
        let (file, location) = compiled.locator.locate(&(part.span.start..part.span.end));
        let is_chosen = match part.kind {
            LeftOutKind::Function => choice.has_function(file, &part.name, location),
            LeftOutKind::Test | LeftOutKind::DocTest | LeftOutKind::Unread => choice.has_test(&part.name),
            LeftOutKind::Dependency => true,
        };
        if is_chosen {
            let (name, line, reason) = (part.name.clone(), location.start.line, part.cause.as_reason());
            let cause = compiled.locator.translate(part.cause.clone());
            causes.push(Diagnostic {
                level: Level::Unsupported,
                code: None,
                message: reason.clone(),
                ..cause
            });
            let may_be_broken =
                part.kind == LeftOutKind::DocTest && part.cause.level == mutarium_ir::Level::Error;
            listed.push(LeftOut { name, file: file.into(), line, reason, may_be_broken });
            matters |= part.kind != LeftOutKind::Dependency;
        }
    }
    let known: FxHashSet<String> = listed.iter().map(|part| part.name.clone()).collect();
    let tests = baseline.into_iter().flat_map(|baseline| &baseline.tests).map(|tested| &tested.result);
    for test in tests.filter(|test| test.outcome == TestOutcome::Unsupported && !known.contains(&test.name)) {
        let (name, file, line) = (test.name.clone(), test.file.clone(), test.location.start.line);
        listed.push(LeftOut { name, file, line, reason: test.message.clone(), may_be_broken: false });
        // Where the function that it reaches is listed too, that says it better.
        if !listed.iter().any(|part| test.message.ends_with(&part.reason) && part.name != test.name) {
            causes.push(Diagnostic::new(Level::Unsupported, &test.message, &test.file, test.location));
        }
        matters = true;
    }
    // An editor marks them all. A project has too many.
    if !compiled.snippet.is_project() {
        causes.extend(compiled.refusals.iter().cloned());
        causes.sort_by_key(|cause| (cause.line, cause.column));
    }
    let mut seen = FxHashSet::default();
    causes.retain(|cause| seen.insert((cause.file.clone(), cause.line, cause.column, cause.message.clone())));
    if matters { (listed, causes) } else { Default::default() }
}
