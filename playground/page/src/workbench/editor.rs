//! The code editor, which shows the workbench's text, marks and errors.

use std::rc::Rc;

use leptos::prelude::*;
use mutarium_report::{Diagnostic, Level, LineIndex, Location, Position};
use serde::Serialize;
use wasm_bindgen::JsValue;

use super::trouble::failure_place;
use super::{Findings, FinishedRun, Listing, Workbench, change};
use crate::data;
use crate::glue::{self, Editor};
use crate::reactive::{ElementRef, effect};

#[derive(Serialize)]
struct Marks<'a> {
    mutants: Vec<Mark<'a>>,
    /// Each line of code, and whether a test runs it.
    lines: Vec<(u32, bool)>,
}

#[derive(Serialize)]
struct Mark<'a> {
    id: &'a str,
    location: Location,
    kind: &'static str,
    label: String,
}

#[derive(Serialize)]
struct Problem {
    location: Location,
    severity: &'static str,
    message: String,
}

/// Takes CodeMirror out of the page along with the view.
pub(super) struct Mounted(pub Editor);

impl Drop for Mounted {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

pub fn editor(workbench: Workbench) -> AnyView {
    let parent = ElementRef::default();
    parent.follow(move |parent| {
        let edited = glue::on_text(move |text| workbench.source.set(text));
        let picked = picker(workbench);
        let editor =
            Editor::new(parent, &workbench.source.get_untracked(), workbench.is_read_only, edited, picked);
        let mounted = Rc::new(Mounted(editor));
        for update in [show_text, show_marks, show_problems, show_selected, move_cursor] {
            let mounted = mounted.clone();
            effect(move || update(workbench, &mounted.0));
        }
    });
    view! { <div class="editor" class:shaded=move || workbench.shades_coverage.get() node_ref=parent></div> }
        .into_any()
}

fn show_text(workbench: Workbench, editor: &Editor) {
    editor.set_text(&workbench.source.get());
}

fn show_marks(workbench: Workbench, editor: &Editor) {
    let hides_verdicts = workbench.hides_verdicts.get();
    // Findings of older text have wrong locations. The editor then keeps its marks, which move with the edits.
    let Some(findings) = workbench.findings.get().filter(|_| untrack(|| workbench.is_current())) else {
        return;
    };
    editor.set_marks(&marks(&findings, hides_verdicts, &|location| findings.snippet.visible_place(location)));
}

/// The JSON for an editor in which `place` finds the locations of the findings.
pub(super) fn marks(
    findings: &Findings,
    hides_verdicts: bool,
    place: &dyn Fn(Location) -> Option<Location>,
) -> String {
    let lines = LineIndex::new(findings.source());
    let escaped = findings.mutants().iter().filter(|mutant| mutant.status.is_undetected() && !hides_verdicts);
    let mutants = escaped.filter_map(|mutant| {
        Some(Mark {
            id: &mutant.id,
            location: place(mutant.location)?,
            kind: change::class_of(mutant.status),
            label: format!("{}: {}", mutant.status.label(), change::in_brief(mutant, &lines)),
        })
    });
    let coverage = findings.file().into_iter().flat_map(|file| &file.coverage).filter_map(|line| {
        let start = Position { line: line.line, column: 1 };
        Some((place(Location { start, end: start })?.start.line, line.covered))
    });
    data::to_json(&Marks { mutants: mutants.collect(), lines: coverage.collect() })
}

/// Selects the mutant whose mark is clicked.
pub(super) fn picker(workbench: Workbench) -> JsValue {
    glue::on_text(move |id| {
        let findings = workbench.findings.get_untracked();
        if let Some(mutant) =
            findings.iter().flat_map(|findings| findings.mutants()).find(|mutant| mutant.id == id)
        {
            workbench.select(mutant);
        }
    })
}

fn show_problems(workbench: Workbench, editor: &Editor) {
    let problems = workbench.finished.get().map(|finished| problems_of(&finished));
    editor.set_problems(data::to_js(&problems.unwrap_or_default()));
}

fn problems_of(finished: &FinishedRun) -> Vec<Problem> {
    let listing = &finished.snippet;
    let (diagnostics, tests) = match &finished.outcome {
        Ok(report) => (&report.diagnostics, &[][..]),
        Err(run) => (&run.diagnostics, &run.tests[..]),
    };
    let failures = tests.iter().filter(|test| test.outcome.is_failure()).filter_map(|test| {
        let message = listing.failure_message(&test.message, test.panic.as_ref());
        let (file, location) = failure_place(test);
        Some(Problem {
            location: listing.place_in(file, location)?,
            severity: "error",
            message: format!("{} does not pass: {message}", test.name),
        })
    });
    diagnostics.iter().filter_map(|diagnostic| problem(listing, diagnostic)).chain(failures).collect()
}

fn problem(listing: &Listing, diagnostic: &Diagnostic) -> Option<Problem> {
    let lines = [&diagnostic.message].into_iter().chain(&diagnostic.label).chain(&diagnostic.help);
    Some(Problem {
        location: listing.place_in(&diagnostic.file, diagnostic.location())?,
        severity: if diagnostic.level == Level::Warning { "warning" } else { "error" },
        message: lines.map(String::as_str).collect::<Vec<_>>().join("\n"),
    })
}

fn show_selected(workbench: Workbench, editor: &Editor) {
    let visible = |(location, _)| workbench.findings.get_untracked()?.snippet.visible_place(location);
    editor.outline(data::to_js(&workbench.selected.get().and_then(visible)));
}

fn move_cursor(workbench: Workbench, editor: &Editor) {
    if let Some(location) = workbench.cursor.get() {
        editor.set_text(&workbench.source.get_untracked());
        editor.go_to(data::to_js(&location));
    }
}
