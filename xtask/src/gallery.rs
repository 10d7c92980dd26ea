//! The gallery's examples. They are test cases too.

use anyhow::Result;
use serde_json::{Value, json};
use xshell::Shell;

/// Each one's name in the address, file in `tests/`, title and summary.
const EXAMPLES: &[[&str; 4]] = &[
    [
        "party",
        "cases/classic/party.rs",
        "Party checker",
        "Every line is covered, and a wrong boundary still goes unnoticed.",
    ],
    ["divide", "cases/classic/divide.rs", "Division", "One unlucky test, on which two operators agree."],
    [
        "club-entry",
        "cases/classic/club_entry.rs",
        "Club entry",
        "Three prices, a refusal, and a single test for them all.",
    ],
    [
        "endless",
        "cases/classic/endless.rs",
        "Endless loops",
        "Mutants that never finish, and the fuel that stops them.",
    ],
    [
        "parking",
        "cases/basic/parking_tariff.rs",
        "Parking tariff",
        "Range patterns, and the edges between them.",
    ],
    [
        "washing-machine",
        "cases/basic/washing_machine.rs",
        "Washing machine",
        "A state machine made of an enum and a struct.",
    ],
    [
        "hex-colour",
        "cases/everyday/hex_colour.rs",
        "Hex colours",
        "Parsing with traits, and the errors that nobody tests.",
    ],
    [
        "meeting-slots",
        "cases/everyday/meeting_slots.rs",
        "Meeting slots",
        "Iterators and closures that merge busy times.",
    ],
    [
        "formula",
        "cases/everyday/formula_eval.rs",
        "Formula evaluator",
        "A recursive parser, for when you want many mutants.",
    ],
    [
        "serde",
        "shelf/order_import.rs",
        "Orders in JSON",
        "serde reads them, and the tests never look at the edges.",
    ],
    [
        "rstest",
        "shelf/postage.rs",
        "Postage table",
        "A table of cases with rstest, and the rows that it lacks.",
    ],
    [
        "proptest",
        "shelf/run_lengths.rs",
        "Run lengths",
        "A round trip with proptest holds for many a wrong encoder.",
    ],
    ["mockall", "shelf/low_stock.rs", "Reordering stock", "A mock with mockall that accepts any amount."],
];

/// The page's `Example`s. The first is what a new visitor's playground holds.
pub fn examples(shell: &Shell) -> Result<Value> {
    let example = |[slug, file, title, summary]: &[&str; 4]| {
        let source = shell.read_file(format!("tests/{file}"))?.replace("\r\n", "\n");
        Ok(json!({ "slug": slug, "title": title, "summary": summary, "source": source }))
    };
    EXAMPLES.iter().map(example).collect()
}
