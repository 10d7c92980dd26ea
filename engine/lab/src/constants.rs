//! Constants and statics are evaluated in the sandbox, where rustc would evaluate them while compiling.

use mutarium_abi::EndingKind;
use mutarium_report::{Diagnostic, Level};
use mutarium_sandbox::{End, Panic, Request, Sandbox};

use crate::compiled::{CompiledSnippet, Stop};
use crate::limits::FuelLimits;

/// Evaluates them all on the original code, and gives the fuel that it took.
pub fn evaluate(compiled: &CompiledSnippet, sandbox: &mut Sandbox, fuel: FuelLimits) -> Result<u64, Stop> {
    let entry = compiled.description.constants_entry();
    let run = sandbox.run(Request { entry, fuel: fuel.constants(), ..Request::default() })?;
    let past_limit = |what: &str| {
        compiled
            .locator
            .general(Level::Unsupported, format!("evaluating the constants and statics runs out of {what}"))
    };
    Err(Stop::refused(match run.end {
        end if is_sound(&end) => return Ok(run.fuel_used),
        End::Panicked(panic) if panic.ending.kind() == EndingKind::OutOfMemory => past_limit("memory"),
        End::Panicked(panic) => blame(compiled, sandbox, fuel, panic)?,
        End::OutOfFuel => past_limit("fuel").with_help("if it does not loop for ever, raise the fuel"),
        End::OutOfStack => past_limit("stack"),
        End::Returned | End::TooMuchOutput | End::Trapped => {
            return Err(Stop::Fault("evaluating the constants trapped".into()));
        }
    }))
}

/// A constant that needs something which is left out is no error. A test that reads it is left out in turn.
fn is_sound(end: &End) -> bool {
    *end == End::Returned || crate::baseline::gap(end).is_some()
}

/// The error at the constant whose evaluation panics. The panic may lie in a function that it calls.
fn blame(
    compiled: &CompiledSnippet,
    sandbox: &mut Sandbox,
    fuel: FuelLimits,
    panic: Panic,
) -> Result<Diagnostic, Stop> {
    let place = panic.source_offset..panic.source_offset;
    let constants = &compiled.description.constants;
    let mut culprit = constants.iter().find(|constant| constant.range.contains(&place.start));
    for (constant, entry) in constants.iter().zip(compiled.description.constants_entry() + 1..) {
        if culprit.is_none()
            && !is_sound(&sandbox.run(Request { entry, fuel: fuel.constants(), ..Request::default() })?.end)
        {
            culprit = Some(constant);
        }
    }
    let name = culprit.map_or("a constant".to_owned(), |constant| format!("`{}`", constant.name));
    let outer = culprit.map(|constant| &constant.range).filter(|range| !range.contains(&place.start));
    let message = format!("evaluation of {name} failed: {}", panic.message);
    let mut error = compiled.locator.diagnostic(Level::Error, outer.unwrap_or(&place), message);
    error.related.extend(outer.map(|_| compiled.locator.label(&place, "it panics here".into())));
    Ok(Diagnostic { code: Some("E0080".into()), ..error })
}

pub fn hold_with(
    compiled: &CompiledSnippet,
    sandbox: &mut Sandbox,
    mutant: u32,
    fuel: u64,
) -> Result<bool, Stop> {
    let request = Request {
        entry: compiled.description.constants_entry(),
        mutant: Some(mutant),
        fuel,
        ..Request::default()
    };
    Ok(is_sound(&sandbox.run(request)?.end))
}
