//! The list of operators and presets.

use mutarium_abi::operator::{Operator, OperatorSet};
use serde_json::json;

use super::{BOLD, DIM, paint};

fn names(operators: OperatorSet) -> Vec<&'static str> {
    operators.iter().map(Operator::name).collect()
}

pub fn text() -> String {
    let entry = |name: &str, explanation: &str, detail: &str| {
        format!("  {}{explanation}\n  {:18}{}\n", paint(BOLD, &format!("{name:18}")), "", paint(DIM, detail))
    };
    let mut text = "Operators:\n".to_owned();
    for operator in Operator::ALL {
        let (original, mutated) = operator.example();
        text += &entry(operator.name(), operator.explanation(), &format!("{original}  →  {mutated}"));
    }
    text += "\nPresets:\n";
    text.extend(
        OperatorSet::PRESETS.map(|(name, explanation, set)| entry(name, explanation, &names(set).join(", "))),
    );
    text + "\nChoose with --operators, as in `--operators default,integer`.\n"
}

pub fn json() -> serde_json::Result<String> {
    let operators = Operator::ALL.iter().map(|operator| {
        let (original, mutated) = operator.example();
        json!({ "name": operator.name(), "explanation": operator.explanation(), "original": original, "mutated": mutated })
    });
    let presets = OperatorSet::PRESETS
        .map(|(name, explanation, set)| json!({ "name": name, "explanation": explanation, "operators": names(set) }));
    super::json(&json!({ "operators": operators.collect::<Vec<_>>(), "presets": presets }))
}
