//! The report as PIT's `mutations.xml`, which Jenkins' coverage plugin reads.

use std::io;
use std::path::{MAIN_SEPARATOR, Path};

use mutarium_report::{Cause, Mutant, Report, Status};
use quick_xml::Writer;
use quick_xml::events::{BytesComment, BytesDecl, BytesText, Event};

use super::printable;
use super::readable::Indexed;
use crate::repository::RepositoryPaths;

type Xml = Writer<Vec<u8>>;

/// PIT has no element for a path. Jenkins takes the package from `mutatedClass`, up to its last dot, makes its dots
/// slashes, and adds `/` and `sourceFile`.
struct JavaPath {
    package: String,
    source_file: String,
}

pub fn render(report: &Report, paths: &RepositoryPaths) -> anyhow::Result<String> {
    let indexed = Indexed::new(report);
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    // The format has no element for this, so it is a comment.
    for note in report.caveats() {
        let comment = BytesComment::new(&note).expect("the note has no `--`");
        xml.write_event(Event::Comment(comment))?;
    }
    xml.create_element("mutations").with_attribute(("partial", "false")).write_inner_content(|xml| {
        report
            .mutants()
            .try_for_each(|(file, mutant)| mutation(xml, &indexed, &JavaPath::new(file, paths), mutant))
    })?;
    Ok(String::from_utf8(xml.into_inner())? + "\n")
}

impl JavaPath {
    fn new(name: &str, paths: &RepositoryPaths) -> Self {
        let relative = Self::split(paths.of(name));
        // Without a package, the path that Jenkins makes starts with `/`, so only an absolute one exists.
        match std::path::absolute(name) {
            Ok(path) if relative.package.is_empty() && path.is_file() => {
                Self::split(&path.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
            }
            _ => relative,
        }
    }

    /// A package cannot stand for a folder with a dot in its name, so it ends before the first of those.
    fn split(path: &str) -> Self {
        let undotted = path.split('.').next().unwrap_or_default();
        let (folders, source_file) =
            undotted.rfind('/').map_or(("", path), |at| (&path[..at], &path[at + 1..]));
        Self { package: folders.replace('/', "."), source_file: source_file.to_owned() }
    }
}

fn mutation(xml: &mut Xml, indexed: &Indexed, file: &JavaPath, mutant: &Mutant) -> io::Result<()> {
    let status = match mutant.status {
        Status::Killed if mutant.cause == Some(Cause::Memory) => "MEMORY_ERROR",
        Status::Killed => "KILLED",
        Status::Timeout => "TIMED_OUT",
        Status::Survived => "SURVIVED",
        Status::NoCoverage => "NO_COVERAGE",
        Status::Pending => "NOT_STARTED",
        // PIT does not report the mutants that it filters out. Its own `RUN_ERROR` would count as detected.
        Status::Ignored | Status::RuntimeError => return Ok(()),
    };
    let (detected, runs) = (mutant.status.is_detected().to_string(), mutant.tests_completed.to_string());
    let attributes =
        [("detected", detected.as_str()), ("status", status), ("numberOfTestsRun", runs.as_str())];
    let stem = Path::new(&file.source_file).file_stem().unwrap_or_default().to_string_lossy();
    let (class, method) = mutant.function.rsplit_once("::").unwrap_or((&stem, &mutant.function));
    xml.create_element("mutation").with_attributes(attributes).write_inner_content(|xml| {
        element(xml, "sourceFile", &file.source_file)?;
        element(xml, "mutatedClass", &format!("{}.{}", file.package, class.replace('.', "_")))?;
        element(xml, "mutatedMethod", method)?;
        element(xml, "methodDescription", "()")?;
        element(xml, "lineNumber", &mutant.location.start.line.to_string())?;
        element(xml, "mutator", &mutant.operator)?;
        let column = mutant.location.start.column.to_string();
        xml.create_element("indexes").write_inner_content(|xml| element(xml, "index", &column))?;
        xml.create_element("blocks").write_inner_content(|xml| element(xml, "block", "0"))?;
        let killers = indexed.test_names(&mutant.killed_by).join("|");
        if indexed.report.matrix.is_some() {
            let passing = mutant.covered_by.iter().filter(|id| !mutant.killed_by.contains(id));
            element(xml, "killingTests", &killers)?;
            element(xml, "succeedingTests", &indexed.test_names(passing).join("|"))?;
        } else {
            element(xml, "killingTest", &killers)?;
        }
        element(xml, "description", &mutant.description)
    })?;
    Ok(())
}

fn element(xml: &mut Xml, name: &str, text: &str) -> io::Result<()> {
    xml.create_element(name).write_text_content(BytesText::new(&printable(text))).map(drop)
}
