//! Puts what the probes saw and what the search found into sentences.

use mutarium_abi::operator::Operator;
use mutarium_abi::probe;
use mutarium_abi::site::SiteKind;
use mutarium_report::Survival;

use super::killing_tests::Finding;
use super::trace::{Compared, Comparison, Record};
use crate::CompiledSnippet;

const MOST_EXAMPLES: usize = 4;
const LONGEST_VALUE: usize = 80;

/// The first place where the mutant's records with certain labels depart from the original's.
struct Departure<'a> {
    test: &'a Compared,
    /// The position among all the original's records.
    position: usize,
    original: &'a Record,
    mutated: &'a Record,
}

pub fn survival(
    compiled: &CompiledSnippet,
    mutant: u32,
    comparison: Option<Comparison>,
) -> (Survival, String) {
    let Some(comparison) = comparison else {
        return (Survival::Unobserved, "The tests reach it, and pass all the same.".into());
    };
    let function = compiled.function_name(mutant);
    let records = |label| {
        comparison.tests.iter().flat_map(|test| &test.original).filter(move |record| record.label == label)
    };
    let test_name = |departure: &Departure| &compiled.description.tests[departure.test.entry as usize].name;

    let results = departure(&comparison, &[probe::RETURNED, probe::CHANGED]);
    let values = departure(&comparison, &[probe::COMPUTED]);
    let has_values = records(probe::COMPUTED).next().is_some();
    let is_whole = !comparison.is_partial
        && comparison.tests.iter().all(|test| test.original.len() == test.mutated.len());
    if has_values && values.is_none() && is_whole {
        return (Survival::SameValue, same_value(compiled, mutant, &comparison));
    }
    if let Some(found) = results {
        let verb = if found.original.label == probe::RETURNED { "returned" } else { "left behind" };
        let seen = format!("In `{}`, `{function}` {verb} {}", test_name(&found), found.contrast());
        return (Survival::Unchecked, format!("{seen}, but no assertion looks at that difference."));
    }
    let differed = values.as_ref().map(|found| {
        let operation =
            operations(&found.test.original[..found.position]).pop().unwrap_or_else(|| "it".into());
        format!("In `{}`, {operation} gave {}", test_name(found), found.contrast())
    });
    let results = || records(probe::RETURNED).chain(records(probe::CHANGED));
    // A function that only returns `()` does its work where no probe looks.
    let is_observed = results().any(|record| record.text.as_deref() != Some("()"))
        && results().all(Record::shows_all)
        && !comparison.is_partial
        && comparison.tests.iter().all(has_same_results);
    let returned = || examples(records(probe::RETURNED).map(shown));
    match (differed, is_observed) {
        (Some(differed), true) => {
            (Survival::SameResult, format!("{differed}, but the result of `{function}` stayed the same."))
        }
        (Some(differed), false) => (Survival::Unobserved, format!("{differed}, but no assertion noticed.")),
        (None, true) if compiled.site(mutant).kind == SiteKind::Return => (
            Survival::SameValue,
            format!(
                "It never computed another value: in the tests `{function}` only returns {}.",
                returned()
            ),
        ),
        (None, true) => (
            Survival::SameResult,
            format!("The tests reach it, but it never changed the result of `{function}`."),
        ),
        (None, false) => survival(compiled, mutant, None),
    }
}

impl Departure<'_> {
    /// Both values, from a little before the place where they part if they are long.
    fn contrast(&self) -> String {
        let [original, mutated] =
            [self.original, self.mutated].map(|record| record.text.as_deref().unwrap_or_default());
        let shared = original.bytes().zip(mutated.bytes()).take_while(|(one, other)| one == other).count();
        let skipped = if shared + 20 > LONGEST_VALUE {
            original.floor_char_boundary(shared - LONGEST_VALUE / 2)
        } else {
            0
        };
        format!("{} instead of {}", excerpt(mutated, skipped), excerpt(original, skipped))
    }
}

/// Not so where one side panics in the function, as a `should_panic` test allows.
fn has_same_results(test: &Compared) -> bool {
    let is_result = |record: &&Record| [probe::RETURNED, probe::CHANGED].contains(&record.label.as_str());
    test.original.iter().filter(is_result).eq(test.mutated.iter().filter(is_result))
}

fn departure<'a>(comparison: &'a Comparison, labels: &[&str]) -> Option<Departure<'a>> {
    comparison.tests.iter().find_map(|test| {
        let labelled = |records: &'a [Record]| {
            records.iter().enumerate().filter(|(_, record)| labels.contains(&record.label.as_str()))
        };
        let mut pairs = labelled(&test.original).zip(labelled(&test.mutated));
        let ((position, original), (_, mutated)) =
            pairs.find(|((_, one), (_, other))| one.surely_differs_from(other))?;
        Some(Departure { test, position, original, mutated })
    })
}

fn same_value(compiled: &CompiledSnippet, mutant: u32, comparison: &Comparison) -> String {
    let seen = examples(comparison.tests.iter().flat_map(|test| operations(&test.original)));
    let mut text = "The tests reach it, but it never computed another value than the original".to_owned();
    text += &if seen.is_empty() { ".".to_owned() } else { format!(": they only try {seen}.") };
    if compiled.description.sites.mutants[mutant as usize].operator == Operator::Boundary {
        let pairs: Vec<_> = comparison.tests.iter().flat_map(|test| operands(&test.original)).collect();
        let source = compiled.locator.text(&compiled.site(mutant).range);
        let constant = |side: usize| {
            let value = pairs.first()?[side].text.as_deref()?;
            let is_fixed = pairs.iter().all(|pair| pair[side].text.as_deref() == Some(value));
            let is_written =
                source.split([' ', '(', ')', '<', '>', '=']).any(|word| word.replace('_', "") == value);
            is_fixed.then_some((is_written, value))
        };
        text += &match (constant(0), constant(1)) {
            (Some((true, value)), _)
            | (_, Some((true, value)))
            | (Some((_, value)), None)
            | (None, Some((_, value))) => {
                format!(
                    " The two differ only when both sides are equal, and no test tries the value {value}."
                )
            }
            _ => " The two differ only when both sides are equal, which no test tries.".to_owned(),
        };
    }
    text
}

/// The left and right operand of each binary operation.
fn operands(records: &[Record]) -> impl Iterator<Item = &[Record]> {
    records.windows(2).filter(|pair| pair[0].label == probe::LEFT)
}

fn operations(records: &[Record]) -> Vec<String> {
    let text = |record: &Record| record.text.clone().unwrap_or_default();
    operands(records)
        .map(|pair| format!("`{} {} {}`", text(&pair[0]), pair[1].label, text(&pair[1])))
        .collect()
}

fn shown(record: &Record) -> String {
    record.text.as_deref().map_or("a value".into(), |text| excerpt(text, 0))
}

fn excerpt(text: &str, start: usize) -> String {
    let end = text.floor_char_boundary(start + LONGEST_VALUE);
    let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
    format!("`{}{}{}`", ellipsis(start > 0), &text[start..end], ellipsis(end < text.len()))
}

/// The first few different ones, with commas.
fn examples(all: impl Iterator<Item = String>) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for example in all {
        if !distinct.contains(&example) {
            if distinct.len() == MOST_EXAMPLES {
                return distinct.join(", ") + " and others";
            }
            distinct.push(example);
        }
    }
    distinct.join(", ")
}

pub fn finding(finding: &Finding, function: &str) -> String {
    match finding {
        Finding::Test { is_chancy: true, .. } => {
            "What it does depends on the order of a hash map or set, which under rustc changes from run to run.".into()
        }
        Finding::Test { .. } | Finding::NoSearch => String::new(),
        Finding::Unspecified => "The search saw it change a result, but offers no test: that result may depend on \
            something that Rust leaves unspecified, such as a capacity or a hash."
            .into(),
        Finding::Equivalent { inputs: 1 } => {
            format!("It is proved equivalent: `{function}` has one possible input, and does the same on it.")
        }
        Finding::Equivalent { inputs } => {
            format!("It is proved equivalent: `{function}` does the same on all {inputs} possible inputs.")
        }
        Finding::Nothing { inputs: 0 } => {
            "The search for a killing input found no call that reaches it.".into()
        }
        Finding::Nothing { inputs } => {
            format!(
                "The search found no killing input among the {inputs} that it tried, which does not prove that there is none."
            )
        }
    }
}
