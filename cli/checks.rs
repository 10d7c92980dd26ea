//! `lessons check` and `check`: holds a course, or the code blocks of Markdown files, to what they state.

use std::path::{Path, PathBuf};

use anyhow::Result;
use mutarium_lab::{Lab, SourceFile};
use mutarium_publish::book::{Book, BookPackage, PackageFiles};
use mutarium_publish::{Site, check};
use mutarium_report::{Options, Outcome};

use crate::packages::{self, Opened};
use crate::project::CargoShelf;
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

pub fn code_blocks(paths: &[PathBuf], course: Option<&Path>) -> Result<Status> {
    let pages =
        |path: &PathBuf| if path.is_dir() { Book::open(path)?.pages() } else { Ok(vec![path.clone()]) };
    let files = paths.iter().map(pages).collect::<Result<Vec<_>>>()?.concat();
    let packages = book_packages(&files)?;
    let checked = each(&files, |lab, path| {
        let named = Book::around(path)?.and_then(|book| book.package);
        let package = packages.iter().find(|(known, _)| Some(known) == named.as_ref());
        let package = package.map(|(_, files)| Opened::new(files)).transpose()?;
        let run = |source: &str, options: &Options| -> Result<Outcome> {
            let has_library = options.block.as_ref().is_some_and(|block| block.library.is_some());
            let Some(package) = package.as_ref().filter(|_| !has_library) else {
                return runner(lab)(source, options);
            };
            let own = SourceFile { name: check::FILE.into(), text: source.into() };
            Ok(lab.run(&package.snippet(lab, own, options)?, options, &mut |_| {})?)
        };
        check::file(path, &|| lesson_names(path, course), run)
    });
    let (mut blocks, mut failed, mut only_compiled) = (0, 0, 0);
    for (path, checked) in files.iter().zip(checked) {
        for block in checked? {
            blocks += 1;
            failed += usize::from(!block.faults.is_empty());
            only_compiled += usize::from(block.is_only_compiled);
            for (line, fault) in &block.faults {
                output::print_styled(&render::error(&format!("{}:{line}: {fault}", path.display())))?;
            }
        }
    }
    let idle =
        if only_compiled > 0 { format!(", with nothing to run: {only_compiled}") } else { String::new() };
    output::print(&format!("Code blocks checked: {blocks}, failed: {failed}{idle}\n"))?;
    Ok(if failed == 0 { Status::Done } else { Status::Failed })
}

/// Those that the books around these files name, each prepared once.
fn book_packages(files: &[PathBuf]) -> Result<Vec<(BookPackage, PackageFiles)>> {
    let mut prepared = Vec::new();
    for path in files {
        let named = Book::around(path)?.and_then(|book| book.package);
        if let Some(package) = named.filter(|package| prepared.iter().all(|(known, _)| known != package)) {
            prepared.push((package.clone(), packages::of_book(&package)?));
        }
    }
    Ok(prepared)
}

/// The lessons that the readers of this page can be shown.
fn lesson_names(page: &Path, course: Option<&Path>) -> Result<Vec<String>> {
    if let Some(course) = course {
        return Ok(mutarium_lessons::load(course)?.lessons.into_iter().map(|lesson| lesson.slug).collect());
    }
    match Book::around(page)?.and_then(|book| book.site().ok()).map_or_else(Site::find, Ok) {
        Ok(site) => site.lessons(),
        Err(_) => Ok(env!("LESSON_NAMES").split(' ').map(str::to_owned).collect()),
    }
}

fn each<Item: Sync, Done: Send>(items: &[Item], check: impl Fn(&Lab, &Item) -> Done + Sync) -> Vec<Done> {
    labs::map(&labs::open(), labs::cores(), items, check)
}

fn runner(lab: &Lab) -> impl Fn(&str, &Options) -> Result<Outcome> {
    |source, options| {
        let mut snippet = lab.snippet(check::FILE, source, options);
        lab.add_shelf(&mut snippet, options, &CargoShelf::default()).map_err(anyhow::Error::msg)?;
        Ok(lab.run(&snippet, options, &mut |_| {})?)
    }
}
