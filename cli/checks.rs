//! `lessons check` and `check`: holds a course, or the code blocks of Markdown files, to what they state.

use std::path::{Path, PathBuf};

use anyhow::Result;
use mutarium_abi::operator::UnknownOperator;
use mutarium_lab::{Lab, Snippet};
use mutarium_report::{Options, Outcome};

use crate::status::Status;
use crate::{labs, output, render};

pub fn lessons(course: &Path) -> Result<Status> {
    let lessons = mutarium_lessons::load(course)?.lessons;
    let faults = each(&lessons, |lab, lesson| mutarium_lessons::check(lesson, runner(lab)));
    for (lesson, faults) in lessons.iter().zip(&faults) {
        output::print_styled(&render::lesson(&lesson.slug, faults))?;
    }
    Ok(if faults.iter().all(Vec::is_empty) { Status::Done } else { Status::Failed })
}

pub fn code_blocks(files: &[PathBuf]) -> Result<Status> {
    let checked = each(files, |lab, path| mutarium_publish::check::file(path, runner(lab)));
    let (mut blocks, mut failed) = (0, 0);
    for (path, checked) in files.iter().zip(checked) {
        for block in checked? {
            blocks += 1;
            failed += usize::from(!block.is_empty());
            for (line, fault) in &block {
                output::print_styled(&render::error(&format!("{}:{line}: {fault}", path.display())))?;
            }
        }
    }
    output::print(&format!("Code blocks checked: {blocks}, failed: {failed}\n"))?;
    Ok(if failed == 0 { Status::Done } else { Status::Failed })
}

fn each<Item: Sync, Done: Send>(items: &[Item], check: impl Fn(&Lab, &Item) -> Done + Sync) -> Vec<Done> {
    labs::map(&labs::open(), labs::cores(), items, check)
}

fn runner(lab: &Lab) -> impl Fn(&str, &Options) -> Result<Outcome, UnknownOperator> {
    |source, options| lab.run(&Snippet::single("snippet.rs", source), options, &mut |_| {})
}
