//! The report as Markdown, for a pull request or a job summary.

use mutarium_report::wording::Figure;
use mutarium_report::{Report, TestReport};

use super::readable::{Indexed, place, remedy};
use super::{Texts, printable};

const STOPPED_HEADING: &str = "# No mutant could run";

/// Whether a file that starts so is such a report.
pub fn is_report(start: &str) -> bool {
    start.starts_with(STOPPED_HEADING) || start.starts_with(&format!("# {}: ", Figure::Score.title()))
}

pub fn render(report: &Report, texts: &Texts) -> String {
    let indexed = Indexed::new(report);
    let mut text = format!("# {}: {}\n\n", Figure::Score.title(), report.summary.mutants.score());
    text.extend(indexed.figures().iter().map(|(name, figure)| format!("- {name}: {figure}\n")));
    for (finding, names) in indexed.matrix_findings() {
        text += &format!("- {finding}: {}\n", escape(&names.join(", ")));
    }
    text.extend(indexed.caveats().iter().map(|caveat| format!("\n{caveat}\n")));
    if !report.diagnostics.is_empty() {
        text +=
            &plain_block(&super::left_out::with_diagnostics(&report.diagnostics, &report.left_out, texts));
    }
    if let [heading, rows @ ..] = indexed.function_table().as_slice()
        && !rows.is_empty()
    {
        let line =
            |row: &[String; 5]| format!("| {} |\n", row.each_ref().map(|cell| escape(cell)).join(" | "));
        text += &format!("\n{}|---|--:|--:|--:|--:|\n", line(heading));
        text.extend(rows.iter().map(line));
    }
    for (file, mutant) in report.survivors() {
        text += &format!("\n## {}: {}\n\n", escape(&place(file, mutant)), indexed.verdict(mutant));
        let change =
            format!("{} in {} ({}, id {})", mutant.description, mutant.function, mutant.operator, mutant.id);
        text += &format!("{}\n{}", escape(&change), block("diff", &indexed.diff(file, mutant)));
        if let Some(explanation) = &mutant.explanation {
            text += &format!("\n{}\n", escape(explanation));
        }
        if let Some((offer, code)) = remedy(mutant) {
            text += &format!("\n{offer}\n{}", block("rust", code.trim_start()));
        }
    }
    let fixed = indexed.fixed();
    if !fixed.is_empty() {
        text += "\n## Fixed since the baseline\n\n";
    }
    for (file, mutant) in fixed {
        text += &format!("- {}\n", escape(&format!("{}: {}", place(file, mutant), mutant.description)));
    }
    text
}

pub fn stopped(report: &TestReport, texts: &Texts) -> String {
    format!("{STOPPED_HEADING}\n{}", plain_block(&super::tests::render(report, texts)))
}

fn plain_block(styled: &str) -> String {
    block("text", &anstream::adapter::strip_str(styled).to_string())
}

/// The fence is longer than any run of backticks in `code`, so that nothing can end it early.
fn block(language: &str, code: &str) -> String {
    let longest_run = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    format!("\n{fence}{language}\n{}\n{fence}\n", printable(code.trim_end()))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        if "\\`*_[]<>&|~#!@$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character == '\n' { ' ' } else { character });
    }
    escaped
}
