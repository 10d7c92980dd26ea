//! Runs every snippet under `tests/language` and `tests/cases` with mutarium and with rustc, and compares them.
//!
//! A snippet under `tests/language` also says what it expects. Its tests pass, but for those named `fails_*`.
//! A line that ends in `//~ E0308`, `//~ error` or `//~ unsupported` has that diagnostic, and no other has any.

use anyhow::{Context, Result, ensure};
use libtest_mimic::{Arguments, Trial};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::{Command, ExitCode};

/// What a compiler made of a snippet.
#[derive(Debug, Default)]
struct Findings {
    problems: Vec<Problem>,
    tests: BTreeMap<String, Test>,
}

#[derive(Debug)]
struct Problem {
    /// A code such as `E0308`, or else `error` or `unsupported`.
    kind: String,
    /// rustc may point at several lines.
    lines: Vec<u64>,
    message: String,
}

#[derive(Debug, PartialEq)]
struct Test {
    outcome: String,
    /// What a test that passed printed, up to any report of a panic. rustc's holds the thread's number.
    output: String,
}

fn main() -> Result<ExitCode> {
    let mut trials = Vec::new();
    for pattern in ["tests/language/**/*.rs", "tests/cases/**/*.rs"] {
        for path in glob::glob(pattern)? {
            let path = path?;
            let name = path.strip_prefix("tests")?.with_extension("").display().to_string();
            trials.push(Trial::test(name, move || check(&path).map_err(|error| format!("{error:#}").into())));
        }
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn check(path: &Path) -> Result<()> {
    let (ours, theirs) = (mutarium(path)?, rustc(path)?);
    if path.starts_with("tests/language") {
        let source = std::fs::read_to_string(path)?;
        let expected = annotations(&source);
        let errors = expected.iter().copied().filter(|&(_, kind)| kind != "unsupported").collect();
        meets(&theirs, &errors).context("rustc")?;
        meets(&ours, &expected).context("mutarium")?;
        if !expected.is_empty() {
            return Ok(());
        }
    }
    agree(&ours, &theirs)
}

/// The line and kind of each expected diagnostic.
fn annotations(source: &str) -> BTreeSet<(u64, &str)> {
    let marked =
        (1..).zip(source.lines()).filter_map(|(line, text)| Some((line, text.rsplit_once("//~")?.1)));
    marked.flat_map(|(line, kinds)| kinds.split_whitespace().map(move |kind| (line, kind))).collect()
}

impl Problem {
    fn is(&self, line: u64, kind: &str) -> bool {
        self.lines.contains(&line) && (self.kind == kind || kind == "error" && self.kind != "unsupported")
    }
}

fn meets(findings: &Findings, expected: &BTreeSet<(u64, &str)>) -> Result<()> {
    let mut faults = Vec::new();
    for problem in &findings.problems {
        if !expected.iter().any(|&(line, kind)| problem.is(line, kind)) {
            faults.push(format!(
                "unexpected {} on lines {:?}: {}",
                problem.kind, problem.lines, problem.message
            ));
        }
    }
    for &(line, kind) in expected {
        if !findings.problems.iter().any(|problem| problem.is(line, kind)) {
            faults.push(format!("no {kind} on line {line}"));
        }
    }
    for (name, test) in &findings.tests {
        let must_fail = name.rsplit("::").next().is_some_and(|name| name.starts_with("fails_"));
        if test.outcome != "ignored" && test.outcome != if must_fail { "failed" } else { "passed" } {
            faults.push(format!("{name} {}", test.outcome));
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn agree(ours: &Findings, theirs: &Findings) -> Result<()> {
    let is_shared = |our: &Problem| theirs.problems.iter().any(|their| their.is(our.lines[0], &our.kind));
    ensure!(
        ours.problems.iter().all(is_shared) && ours.problems.is_empty() == theirs.problems.is_empty(),
        "mutarium reports {:#?}\nrustc reports {:#?}",
        ours.problems,
        theirs.problems
    );
    for name in ours.tests.keys().chain(theirs.tests.keys()) {
        let (our, their) = (ours.tests.get(name), theirs.tests.get(name));
        ensure!(our == their, "{name}\nmutarium: {our:?}\nrustc: {their:?}");
    }
    Ok(())
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn mutarium(path: &Path) -> Result<Findings> {
    let ran = Command::new(env!("CARGO_BIN_EXE_mutarium"))
        .arg("test")
        .arg(path)
        .args(["--format", "json"])
        .output()?;
    let report: Value = serde_json::from_slice(&ran.stdout)
        .with_context(|| String::from_utf8_lossy(&ran.stderr).into_owned())?;
    let problems =
        items(&report["diagnostics"]).filter(|found| found["level"] != "warning").map(|found| Problem {
            kind: text(if found["level"] == "error" && found["code"].is_string() {
                &found["code"]
            } else {
                &found["level"]
            }),
            lines: vec![found["line"].as_u64().unwrap_or_default()],
            message: text(&found["message"]),
        });
    let tests = items(&report["tests"]).map(|test| {
        let has_passed = test["outcome"] == "passed";
        let output = if has_passed { before_any_panic(&text(&test["output"])) } else { String::new() };
        (text(&test["name"]), Test { outcome: text(&test["outcome"]), output })
    });
    Ok(Findings { problems: problems.collect(), tests: tests.collect() })
}

fn rustc(path: &Path) -> Result<Findings> {
    let binary =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(path).with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::create_dir_all(binary.parent().context("a snippet lies in a folder")?)?;
    let options = ["--edition=2024", "--test", "--crate-name=snippet", "--error-format=json", "-o"];
    let built = Command::new("rustc").args(options).arg(&binary).arg(path).output()?;
    let mut findings = Findings::default();
    for found in serde_json::Deserializer::from_slice(&built.stderr).into_iter::<Value>() {
        let found = found?;
        let lines: Vec<u64> = items(&found["spans"]).flat_map(lines_through_macros).collect();
        if found["level"] == "error" && !lines.is_empty() {
            // A lint's name stands where the code does.
            let kind = found["code"]["code"].as_str().filter(|code| code.starts_with('E')).unwrap_or("error");
            findings.problems.push(Problem {
                kind: kind.to_owned(),
                lines,
                message: text(&found["message"]),
            });
        }
    }
    if findings.problems.is_empty() {
        ensure!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        let listed = String::from_utf8(Command::new(&binary).arg("--list").output()?.stdout)?;
        for name in listed.lines().filter_map(|line| line.strip_suffix(": test")) {
            findings.tests.insert(name.to_owned(), run_alone(&binary, name)?);
        }
        std::fs::remove_file(binary)?;
    }
    Ok(findings)
}

/// A span's line, and those of the macro calls that it came from.
fn lines_through_macros(span: &Value) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(span), |span| span["expansion"].get("span"))
        .filter_map(|span| span["line_start"].as_u64())
}

/// Runs one test in a process of its own, so that it sees fresh statics.
fn run_alone(binary: &Path, name: &str) -> Result<Test> {
    let ran =
        Command::new(binary).args(["--exact", name, "--show-output"]).env("RUST_BACKTRACE", "0").output()?;
    let report = String::from_utf8_lossy(&ran.stdout);
    let outcome = match ran.status.success() {
        true if report.contains("; 1 ignored;") => "ignored",
        true => "passed",
        false if String::from_utf8_lossy(&ran.stderr).contains("has overflowed its stack") => "exhausted",
        false => "failed",
    };
    let shown = report.split_once(" stdout ----\n").and_then(|(_, rest)| rest.rsplit_once("\n\nsuccesses:"));
    Ok(Test { outcome: outcome.to_owned(), output: before_any_panic(shown.map_or("", |(output, _)| output)) })
}

fn before_any_panic(output: &str) -> String {
    let starts = ["\nthread '", "\nthread panicked at "].into_iter().filter_map(|start| output.find(start));
    output[..starts.min().unwrap_or(output.len())].to_owned()
}
