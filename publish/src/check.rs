//! Checks the marked code blocks of a Markdown file: that they compile, pass, and score what they state.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use mutarium_code_block::{Library, Surroundings};
use mutarium_report::{Level, Options, Outcome, Ratio};

use crate::fences::{Fence, fences};

/// What is wrong with one code block, each fault with its line in the Markdown file.
pub type Faults = Vec<(usize, String)>;

/// `run` mutation-tests a snippet. A block that names a lesson has no code of its own, and is passed over.
pub fn file<E: Display>(
    path: &Path,
    run: impl Fn(&str, &Options) -> Result<Outcome, E>,
) -> Result<Vec<Faults>> {
    let (markdown, folder) = (read(path)?, path.parent().unwrap_or(path));
    let check = |fence: Fence| {
        faults(&fence, folder, &run).unwrap_or_else(|error| vec![(fence.line, format!("{error:#}"))])
    };
    Ok(fences(&markdown).into_iter().filter(|fence| fence.setting("lesson").is_none()).map(check).collect())
}

fn faults<E: Display>(
    fence: &Fence,
    folder: &Path,
    run: impl Fn(&str, &Options) -> Result<Outcome, E>,
) -> Result<Faults> {
    if let Some(mistake) = fence.unknown_setting() {
        bail!(mistake);
    }
    let (lines, markdown_lines): (Vec<_>, Vec<_>) = code_lines(fence, folder)?.into_iter().unzip();
    let snippet = Surroundings { library: library(fence, folder)?, ..Surroundings::default() }
        .snippet(&lines.join("\n"));
    let markdown_line =
        |line| snippet.visible_line(line).map_or(fence.line, |line| markdown_lines[line as usize - 1]);

    let mut options = Options::default();
    if let Some(operators) = fence.setting("operators") {
        operators.clone_into(&mut options.operators);
    }
    if let Some(edition) = fence.setting("edition") {
        options.edition = edition.parse().map_err(|reason| anyhow!("`edition` is wrong: {reason}"))?;
    }
    Ok(match run(&snippet.text, &options).map_err(|error| anyhow!("{error}"))? {
        Outcome::Mutated(report) if !report.left_out.is_empty() => {
            report.left_out.iter().map(|part| (markdown_line(part.line), part.reason.clone())).collect()
        }
        Outcome::Mutated(report) => {
            let score = report.summary.mutants.score();
            let stated = fence.setting("score").filter(|stated| !states(stated, score));
            Vec::from_iter(
                stated.map(|stated| (fence.line, format!("the score is {score}, not the stated {stated}"))),
            )
        }
        Outcome::Stopped(report) => {
            let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.level != Level::Warning);
            let errors = errors.map(|error| (markdown_line(error.line), error.message.clone()));
            let failures = report.tests.iter().filter(|test| test.outcome.is_failure()).map(|test| {
                let place = test.panic.as_ref().map_or(test.location, |panic| panic.location);
                (markdown_line(place.start.line), format!("`{}` does not pass: {}", test.name, test.message))
            });
            errors.chain(failures).collect()
        }
    })
}

/// A score may be stated as it is shown, or without its decimal.
fn states(stated: &str, score: Ratio) -> bool {
    let (stated, shown) = (stated.trim_end_matches('%'), score.to_string());
    let shown = shown.trim_end_matches('%');
    stated == shown || shown.split('.').next() == Some(stated)
}

fn library(fence: &Fence, folder: &Path) -> Result<Option<Library>> {
    let Some(paths) = fence.setting("library") else { return Ok(None) };
    let name = fence.setting("crate").context("`library` needs `crate`, the name to use it by")?.to_owned();
    let files = paths.split(',').map(|path| Ok((path.to_owned(), read(&folder.join(path))?)));
    Ok(Some(Library { name, files: files.collect::<Result<_>>()? }))
}

/// The block's code as mdBook would make it, each line with the line of the Markdown that it stems from.
fn code_lines(fence: &Fence, folder: &Path) -> Result<Vec<(String, usize)>> {
    if let Some(path) = fence.setting("src") {
        return Ok(read(&folder.join(path))?.lines().map(|line| (line.to_owned(), fence.line)).collect());
    }
    let mut lines = Vec::new();
    for (line, number) in fence.code.lines().zip(fence.line + 1..) {
        let directive =
            line.trim().strip_prefix("{{#").and_then(|line| line.strip_suffix("}}")?.split_once(' '));
        let text = match directive {
            Some(("include", target)) => included(target.trim(), folder)?,
            // This one hides the lines outside its range, but they are compiled all the same.
            Some(("rustdoc_include", target)) => {
                included(target.trim().split(':').next().unwrap_or(target), folder)?
            }
            _ => line.to_owned(),
        };
        lines.extend(text.split('\n').map(|line| (unhidden(line).to_owned(), number)));
    }
    Ok(lines)
}

fn unhidden(line: &str) -> &str {
    match line.trim_start().strip_prefix('#') {
        Some("") => "",
        Some(rest) if rest.starts_with([' ', '#']) => rest.strip_prefix(' ').unwrap_or(rest),
        _ => line,
    }
}

/// `path`, `path:anchor`, `path:line` or `path:first:last`, where either end may be left out.
fn included(target: &str, folder: &Path) -> Result<String> {
    let (path, part) = target.split_once(':').unwrap_or((target, ""));
    let text = read(&folder.join(path))?;
    let (first, last) = part.split_once(':').unwrap_or((part, part));
    let lines: Vec<_> = if first.is_empty() || first.parse::<usize>().is_ok() {
        text.lines()
            .take(last.parse().unwrap_or(usize::MAX))
            .skip(first.parse().unwrap_or(1_usize).max(1) - 1)
            .collect()
    } else {
        let marks = |line: &str, mark| line.split_once(mark).is_some_and(|(_, name)| name.trim() == part);
        let inside = text
            .lines()
            .skip_while(|line| !marks(line, "ANCHOR:"))
            .take_while(|line| !marks(line, "ANCHOR_END:"));
        inside.collect()
    };
    if lines.is_empty() {
        bail!("`{target}` includes nothing");
    }
    Ok(lines.join("\n"))
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn includes_and_hidden_lines_keep_their_markdown_lines() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.rs"), "one\n// ANCHOR: b\ntwo\n// ANCHOR_END: b\nthree\n").unwrap();
        let markdown =
            "text\n\n```rust,mutarium\n# hidden\n#[test]\n{{#include a.rs:b}}\n{{#include a.rs:5:}}\n```\n";
        let lines = code_lines(&fences(markdown)[0], folder.path()).unwrap();
        let expected = [("hidden", 4), ("#[test]", 5), ("// ANCHOR: b", 6), ("two", 6), ("three", 7)];
        assert_eq!(lines, expected.map(|(text, line)| (text.to_owned(), line)));
    }

    #[test]
    fn a_stated_score_is_never_rounded_up() {
        let two_thirds = Ratio { part: 2, whole: 3 };
        assert_eq!(
            ["66.6", "66%", "67", "6"].map(|stated| states(stated, two_thirds)),
            [true, true, false, false]
        );
    }
}
