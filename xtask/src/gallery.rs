//! The gallery's examples. They are test cases too, so each is held against rustc.

use anyhow::Result;
use serde_json::{Value, json};
use xshell::Shell;

/// Each one's name in the address, file in `tests/cases/`, title and summary.
const EXAMPLES: &[[&str; 4]] = &[
    [
        "party",
        "classic/party.rs",
        "Party checker",
        "Every line is covered, and a wrong boundary still goes unnoticed.",
    ],
    ["divide", "classic/divide.rs", "Division", "One unlucky test, on which two operators agree."],
    [
        "club-entry",
        "classic/club_entry.rs",
        "Club entry",
        "Three prices, a refusal, and a single test for them all.",
    ],
    [
        "endless",
        "classic/endless.rs",
        "Endless loops",
        "Mutants that never finish, and the fuel that stops them.",
    ],
    ["parking", "basic/parking_tariff.rs", "Parking tariff", "Range patterns, and the edges between them."],
    [
        "washing-machine",
        "basic/washing_machine.rs",
        "Washing machine",
        "A state machine made of an enum and a struct.",
    ],
    [
        "hex-colour",
        "everyday/hex_colour.rs",
        "Hex colours",
        "Parsing with traits, and the errors that nobody tests.",
    ],
    [
        "meeting-slots",
        "everyday/meeting_slots.rs",
        "Meeting slots",
        "Iterators and closures that merge busy times.",
    ],
    [
        "formula",
        "everyday/formula_eval.rs",
        "Formula evaluator",
        "A recursive parser, for when you want many mutants.",
    ],
];

/// The page's `Example`s, as JSON.
pub fn examples(shell: &Shell) -> Result<String> {
    let example = |[slug, file, title, summary]: &[&str; 4]| {
        let source = shell.read_file(format!("tests/cases/{file}"))?.replace("\r\n", "\n");
        Ok(json!({ "slug": slug, "title": title, "summary": summary, "source": source }))
    };
    Ok(EXAMPLES.iter().map(example).collect::<Result<Value>>()?.to_string())
}
