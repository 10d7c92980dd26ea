//! The code editor, which shows the workbench's text, marks and errors.

use std::rc::Rc;

use leptos::prelude::*;
use mutarium_report::{Fix, Level, LineIndex, Location, Position};
use serde::Serialize;
use wasm_bindgen::JsValue;

use super::trouble::failure_place;
use super::{Findings, FinishedRun, Listing, Workbench, assist, change};
use crate::data;
use crate::glue::{self, Editor};
use crate::reactive::{ElementRef, effect, memo};
use crate::storage::Storage;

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
    fix: Option<Fix>,
}

/// Takes CodeMirror out of the page along with the view.
pub(super) struct Mounted(pub Editor);

impl Drop for Mounted {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

pub fn editor(workbench: Workbench) -> AnyView {
    let (parent, shown) = (ElementRef::default(), memo(move || workbench.shown_file()));
    // An embed has no storage, and no assistance either.
    let storage = use_context::<Storage>().filter(|_| !workbench.is_read_only);
    let has_vim_keys = memo(move || storage.map(assist::has_vim_keys));
    parent.follow(move |parent| {
        let edited = glue::on_text(move |text| workbench.set_text_of(&shown.get_untracked(), text));
        let mounted = Rc::new(Mounted(Editor::new(parent, edited, picker(workbench))));
        untrack(|| show_text(workbench, &mounted.0));
        for update in [show_text, show_marks, show_problems, show_selected, move_cursor, open_search] {
            let mounted = mounted.clone();
            effect(move || {
                // The effects run in no fixed order, and each is about the file that is to be shown.
                shown.track();
                untrack(|| show_text(workbench, &mounted.0));
                update(workbench, &mounted.0);
            });
        }
        effect(move || {
            has_vim_keys
                .get()
                .into_iter()
                .for_each(|has_vim_keys| assist::connect(workbench, &mounted.0, has_vim_keys))
        });
    });
    view! { <div class="editor" class:shaded=move || workbench.shades_coverage.get() node_ref=parent></div> }
        .into_any()
}

fn show_text(workbench: Workbench, editor: &Editor) {
    let file = workbench.shown_file();
    // A text that turns into WebAssembly changes its name, and keeps its undo history.
    let key = if file == workbench.own_file() { "" } else { &file };
    editor.show(key, &workbench.text_of(&file), !workbench.can_edit(&file));
}

/// Where a place in a file is in the editor, if that shows the file.
fn shown_place(
    workbench: Workbench,
    listing: &Listing,
    (file, location): (&str, Location),
) -> Option<Location> {
    workbench.place_in(listing, file, location).filter(|_| untrack(|| workbench.shown_file()) == file)
}

fn show_marks(workbench: Workbench, editor: &Editor) {
    let hides_verdicts = workbench.hides_verdicts.get();
    // Findings of older text have wrong locations. The editor then keeps its marks, which move with the edits.
    let Some(findings) = workbench.findings.get().filter(|_| untrack(|| workbench.is_current())) else {
        return;
    };
    let place = |location| shown_place(workbench, &findings.snippet, findings.origin(location));
    editor.set_marks(&marks(&findings, hides_verdicts, &place));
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
    let problems = workbench.finished.get().map(|finished| problems_of(workbench, &finished));
    editor.set_problems(data::to_js(&problems.unwrap_or_default()));
}

fn problems_of(workbench: Workbench, finished: &FinishedRun) -> Vec<Problem> {
    let listing = &finished.snippet;
    let problem = |place, severity, message| {
        Some(Problem { location: shown_place(workbench, listing, place)?, severity, message, fix: None })
    };
    let (diagnostics, tests) = match &finished.outcome {
        Ok(report) => (&report.diagnostics, &[][..]),
        Err(run) => (&run.diagnostics, &run.tests[..]),
    };
    let mut problems = Vec::new();
    for diagnostic in diagnostics {
        let lines = [&diagnostic.message].into_iter().chain(&diagnostic.label).chain(&diagnostic.help);
        let message = lines.map(String::as_str).collect::<Vec<_>>().join("\n");
        let severity = if diagnostic.level == Level::Warning { "warning" } else { "error" };
        let fix = workbench.fix_of(listing, diagnostic).filter(|fix| fix.file == diagnostic.file);
        problems.extend(
            problem((&diagnostic.file, diagnostic.location()), severity, message)
                .map(|it| Problem { fix, ..it }),
        );
        problems.extend(
            diagnostic
                .related
                .iter()
                .filter_map(|it| problem((&it.file, it.location), "info", it.message.clone())),
        );
    }
    for test in tests.iter().filter(|test| test.outcome.is_failure()) {
        let message = listing.failure_message(&test.message, test.panic.as_ref());
        problems.extend(problem(
            failure_place(test),
            "error",
            format!("{} does not pass: {message}", test.name),
        ));
    }
    problems
}

fn show_selected(workbench: Workbench, editor: &Editor) {
    let visible = |(location, _)| {
        let findings = workbench.findings.get_untracked()?;
        shown_place(workbench, &findings.snippet, findings.origin(location))
    };
    editor.outline(data::to_js(&workbench.selected.get().and_then(visible)));
}

fn move_cursor(workbench: Workbench, editor: &Editor) {
    workbench.cursor.track();
    let wanted = workbench.cursor.write_untracked().take();
    if let Some((file, location)) = wanted {
        workbench.open(&file);
        untrack(|| show_text(workbench, editor));
        editor.go_to(data::to_js(&location));
    }
}

fn open_search(workbench: Workbench, editor: &Editor) {
    if workbench.wants_search.get() {
        workbench.wants_search.set(false);
        editor.find();
    }
}
