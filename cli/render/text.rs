//! The readable report: a diff for each survivor, then the figures.

use std::collections::HashMap;

use mutarium_report::wording::counted;
use mutarium_report::{Mutant, Report, Status};

use super::readable::{Indexed, place, remedy};
use super::{BAD, BOLD, DIM, GOOD, NOTABLE, Texts, indented, paint, printable};

/// Between the columns of a table.
const GAP: &str = "  ";

pub fn render(report: &Report, texts: &Texts) -> String {
    let indexed = Indexed::new(report);
    let mut text = super::left_out::with_diagnostics(&report.diagnostics, &report.left_out, texts);
    text.extend(report.survivors().into_iter().map(|(file, mutant)| survivor(&indexed, file, mutant)));
    let fixed = indexed.fixed();
    text.extend(fixed.iter().map(|(file, mutant)| heading(&paint(GOOD, "fixed"), file, mutant)));
    if !fixed.is_empty() {
        text.push('\n');
    }
    if report.matrix.is_some() {
        text += &matrix(&indexed);
    }
    text += &table(&indexed.function_table());
    for (name, figure) in indexed.figures() {
        text += &format!("{}{figure}\n", paint(BOLD, &format!("{name:<23}")));
    }
    text.extend(indexed.caveats().iter().map(|caveat| format!("\n{}\n", paint(NOTABLE, caveat))));
    text
}

/// The mutants of a run that ran nothing, one to a line.
pub fn list(report: &Report, texts: &Texts) -> String {
    let mut text = super::left_out::with_diagnostics(&report.diagnostics, &report.left_out, texts);
    for (file, mutant) in report.mutants() {
        let word = if mutant.status == Status::Ignored { "ignored" } else { "mutant" };
        text += &heading(word, file, mutant);
    }
    text + &counted(report.summary.mutants.total(), "mutant") + "\n"
}

fn heading(verdict: &str, file: &str, mutant: &Mutant) -> String {
    format!(
        "{}: {verdict}: {} in {} {}\n",
        paint(BOLD, &place(file, mutant)),
        printable(&mutant.description),
        printable(&mutant.function),
        paint(DIM, &format!("[{}, id {}]", mutant.operator, mutant.id)),
    )
}

fn survivor(indexed: &Indexed, file: &str, mutant: &Mutant) -> String {
    let style = if mutant.status == Status::Survived { BAD } else { NOTABLE };
    let mut details = super::diff(&indexed.diff(file, mutant));
    if let Some(explanation) = &mutant.explanation {
        details += &format!("{}\n", printable(explanation));
    }
    if let Some((offer, code)) = remedy(mutant) {
        details += &format!("{offer}\n{}", indented(&printable(code.trim())));
    }
    format!(
        "{}{}\n",
        heading(&paint(style.bold(), &indexed.verdict(mutant)), file, mutant),
        indented(&details)
    )
}

/// A row for each mutant that ran and a column for each test.
fn matrix(indexed: &Indexed) -> String {
    let tests: Vec<_> = indexed.report.tests().filter(|test| !test.ignored).collect();
    // There can be millions of cells, too many for a `String` each. So a row's cells are one string: a copy of
    // `unreached`, which has a dot under each test's number, with marks written over some dots.
    let numbers: Vec<String> = (1..=tests.len()).map(|number| number.to_string()).collect();
    let unreached: Vec<String> = numbers.iter().map(|number| format!("{:>1$}", ".", number.len())).collect();
    let unreached = unreached.join(GAP);
    let ids = tests.iter().map(|test| &test.id);
    let offsets: HashMap<&String, usize> = ids.zip(unreached.match_indices('.').map(|(at, _)| at)).collect();
    let mut rows = vec![["Mutant".to_owned(), numbers.join(GAP)]];
    for (file, mutant) in indexed.report.mutants().filter(|(_, mutant)| mutant.tests_completed > 0) {
        let mut cells = unreached.clone();
        for (ids, mark) in [(&mutant.covered_by, "o"), (&mutant.killed_by, "x")] {
            ids.iter().filter_map(|id| offsets.get(id)).for_each(|&at| cells.replace_range(at..=at, mark));
        }
        rows.push([format!("{} {} {}", mutant.id, place(file, mutant), mutant.operator), cells]);
    }
    let mut text =
        table(&rows) + "x: the test detects the mutant; o: it reaches it; .: it does not reach it\n";
    text.extend(tests.iter().zip(1..).map(|(test, number)| format!("{number}: {}\n", printable(&test.name))));
    text.push('\n');
    for (finding, names) in indexed.matrix_findings() {
        text += &format!("{}: {}\n", paint(BOLD, finding), printable(&names.join(", ")));
    }
    text + "\n"
}

/// Aligns the first column left and the others right. A heading alone gives nothing.
fn table<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> String {
    let [heading, _, ..] = rows else { return String::new() };
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..COLUMNS).map(width).collect();
    let line = |row: &[String]| -> String {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
            0 => format!("{cell:<width$}"),
            _ => format!("{GAP}{cell:>width$}"),
        });
        cells.collect()
    };
    let body: String = rows[1..].iter().map(|row| line(row) + "\n").collect();
    format!("{}\n{}\n", paint(BOLD, &line(heading)), printable(&body))
}
