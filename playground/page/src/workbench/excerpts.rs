//! The mutated code of other files than the editor's, which a pane shows beside the editor.
//!
//! The views know one text. So the excerpts are put below the editor's file, and their mutants move there with them.

use std::rc::Rc;

use leptos::prelude::*;
use mutarium_report::{FileReport, LineCoverage, LineIndex, Lines, Location, Mutant, Position, Report};

use super::editor::{Mounted, marks, picker};
use super::{Findings, Listing, Workbench};
use crate::data;
use crate::glue::Editor;
use crate::reactive::{ElementRef, effect, live, memo};

pub struct Excerpts {
    /// The editor's file, and then the pane's text.
    pub joined: FileReport,
    lines_above: u32,
    pane: Pane,
    /// Each excerpt, and the line of the pane at which it starts.
    parts: Vec<(Lines, u32)>,
}

#[derive(Clone, Default, PartialEq)]
struct Pane {
    lines: Vec<String>,
    /// The number that each line has in its file, or 0.
    numbers: Vec<u32>,
}

impl Pane {
    fn push(&mut self, line: &str, number: u32) {
        self.lines.push(line.to_owned());
        self.numbers.push(number);
    }
}

impl Excerpts {
    /// Without a focus, the other files are shown whole.
    pub fn of(report: &Report, own: &Listing) -> Option<Self> {
        let whole = |(file, it): (&String, &FileReport)| Lines {
            file: file.clone(),
            first: 1,
            last: it.source.lines().count() as u32,
        };
        let mut wanted = report.focus.clone();
        if wanted.is_empty() {
            wanted.extend(report.files.iter().filter(|(name, _)| **name != own.file).map(whole));
        }
        if wanted.is_empty() {
            return None;
        }
        let joined = report.files.get(&own.file).cloned().unwrap_or_default();
        let lines_above = joined.source.split('\n').count() as u32;
        let mut excerpts = Self { joined, lines_above, pane: Pane::default(), parts: Vec::new() };
        for lines in wanted {
            excerpts.add(report.files.get(&lines.file)?, lines);
        }
        excerpts.joined.source += &format!("\n{}", excerpts.pane.lines.join("\n"));
        Some(excerpts)
    }

    fn add(&mut self, file: &FileReport, mut lines: Lines) {
        let previous = self.parts.last().map(|(previous, _)| &previous.file);
        if previous.is_some() {
            self.pane.push("", 0);
        }
        if previous != Some(&lines.file) {
            self.pane.push(&format!("// {}", lines.file), 0);
        }
        let (index, start) = (LineIndex::new(&file.source), self.pane.lines.len() as u32 + 1);
        lines.last = lines.last.min(index.position(file.source.len()).line);
        let numbers = lines.first..=lines.last;
        numbers.clone().for_each(|number| self.pane.push(index.line(number), number));
        let moved = |line: u32| line - lines.first + start + self.lines_above;
        for mutant in file.mutants.iter().filter(|mutant| numbers.contains(&mutant.location.start.line)) {
            let [start, end] = [mutant.location.start, mutant.location.end]
                .map(|at| Position { line: moved(at.line), ..at });
            self.joined.mutants.push(Mutant { location: Location { start, end }, ..mutant.clone() });
        }
        let coverage = file.coverage.iter().filter(|it| numbers.contains(&it.line));
        self.joined.coverage.extend(coverage.map(|it| LineCoverage { line: moved(it.line), ..*it }));
        if lines.first == 1 {
            self.joined.functions.extend_from_slice(&file.functions);
        }
        self.parts.push((lines, start));
    }

    /// Where a place in the joined text is in the pane.
    fn place(&self, Location { start, end }: Location) -> Option<Location> {
        let in_pane = |at: Position| {
            Some(Position { line: at.line.checked_sub(self.lines_above).filter(|&line| line > 0)?, ..at })
        };
        Some(Location { start: in_pane(start)?, end: in_pane(end)? })
    }

    /// The file that a place in the joined text is taken from, and the place there. None for the editor's own file.
    pub fn origin(&self, location: Location) -> Option<(&str, Location)> {
        let Location { start, end } = self.place(location)?;
        let (Lines { file, first, .. }, top) = self.parts.iter().rfind(|(_, top)| *top <= start.line)?;
        let [start, end] = [start, end].map(|at| Position { line: first + at.line - top, ..at });
        Some((file, Location { start, end }))
    }
}

pub fn excerpts(workbench: Workbench) -> AnyView {
    let pane = memo(move || Some(workbench.findings.read().as_ref()?.in_pane()?.pane.clone()));
    live(move || pane.get().map(|pane| viewer(workbench, pane)))
}

fn viewer(workbench: Workbench, Pane { lines, numbers }: Pane) -> AnyView {
    let parent = ElementRef::default();
    parent.follow(move |parent| {
        let viewer = Editor::of_excerpts(parent, &lines.join("\n"), picker(workbench), data::to_js(&numbers));
        let mounted = Rc::new(Mounted(viewer));
        for update in [show_marks, show_selected] {
            let mounted = mounted.clone();
            effect(move || update(workbench, &mounted.0));
        }
    });
    view! {
        <div class="source excerpts">
            <h2 class="toolbar">"The code under test"</h2>
            <div class="editor" class:shaded=move || workbench.shades_coverage.get() node_ref=parent></div>
        </div>
    }
    .into_any()
}

fn place(findings: &Findings, location: Location) -> Option<Location> {
    findings.excerpts.as_ref()?.place(location)
}

fn show_marks(workbench: Workbench, viewer: &Editor) {
    if let Some(findings) = workbench.findings.get() {
        viewer.set_marks(&marks(&findings, false, &|location| place(&findings, location)));
    }
}

fn show_selected(workbench: Workbench, viewer: &Editor) {
    let in_pane = |(location, _)| place(&*workbench.findings.get_untracked()?, location);
    viewer.outline(data::to_js(&workbench.selected.get().and_then(in_pane)));
}
