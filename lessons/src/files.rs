//! Reads a course from its folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

use crate::{Course, Goal, Html, Lesson, Prediction, View};

#[derive(Debug)]
pub struct LoadError {
    path: PathBuf,
    cause: String,
}

/// `lesson.toml`. Its prose is Markdown.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    title: String,
    part: String,
    #[serde(default)]
    workshop: bool,
    task: String,
    hints: Vec<String>,
    recap: String,
    operators: Option<String>,
    #[serde(default)]
    view: View,
    #[serde(default)]
    predictions: Vec<Prediction>,
    goal: Goal,
}

/// The lessons are the folders named like `01-first-steps`, in the order of their numbers.
pub fn load(folder: &Path) -> Result<Course, LoadError> {
    let mut numbered = Vec::new();
    for entry in fs::read_dir(folder).map_err(|cause| LoadError::new(folder, cause))? {
        let path = entry.map_err(|cause| LoadError::new(folder, cause))?.path();
        if let Some((number, slug)) = path.file_name().and_then(|name| name.to_str()?.split_once('-'))
            && let Ok(number) = number.parse::<u32>()
            && path.is_dir()
        {
            numbered.push((number, slug.to_owned(), path.clone()));
        }
    }
    numbered.sort();

    let mut lessons: Vec<Lesson> = Vec::new();
    for (_, slug, path) in numbered {
        if slug.is_empty() || !slug.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return Err(LoadError::new(
                &path,
                "a lesson's name may hold only ASCII letters, digits and hyphens",
            ));
        }
        if lessons.iter().any(|lesson| lesson.slug == slug) {
            return Err(LoadError::new(&path, format!("another lesson is called `{slug}` too")));
        }
        lessons.push(load_lesson(&path, slug)?);
    }
    if lessons.is_empty() {
        return Err(LoadError::new(folder, "no lesson here: each is a folder named like `01-first-steps`"));
    }
    let whole_path = fs::canonicalize(folder).map_err(|cause| LoadError::new(folder, cause))?;
    Ok(Course {
        name: whole_path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        introduction: render(&read_optional(&folder.join("introduction.md"))?),
        glossary: render(&read_optional(&folder.join("glossary.md"))?),
        lessons,
    })
}

fn load_lesson(folder: &Path, slug: String) -> Result<Lesson, LoadError> {
    let manifest_path = folder.join("lesson.toml");
    let manifest: Manifest =
        toml::from_str(&read(&manifest_path)?).map_err(|cause| LoadError::new(&manifest_path, cause))?;
    let rendered = |prediction: Prediction| Prediction { why: render(&prediction.why.0), ..prediction };
    Ok(Lesson {
        slug,
        title: manifest.title,
        part: manifest.part,
        workshop: manifest.workshop,
        prose: render(&read(&folder.join("lesson.md"))?),
        task: render(&manifest.task),
        hints: manifest.hints.iter().map(|hint| render(hint)).collect(),
        recap: render(&manifest.recap),
        operators: manifest.operators.unwrap_or_else(|| mutarium_report::Options::default().operators),
        view: manifest.view,
        predictions: manifest.predictions.into_iter().map(rendered).collect(),
        starter: read(&folder.join("starter.rs"))?,
        solution: read(&folder.join("solution.rs"))?,
        files: read_tree(&folder.join("files"))?,
        hidden_tests: match manifest.goal {
            Goal::Kill { .. } => String::new(),
            Goal::Repair { .. } | Goal::Attack {} => read(&folder.join("hidden.rs"))?,
        },
        goal: manifest.goal,
    })
}

/// Each file below the folder, if there is one, by its path from there.
fn read_tree(folder: &Path) -> Result<BTreeMap<String, String>, LoadError> {
    let mut files = BTreeMap::new();
    let is_shown = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    for entry in
        WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_shown).filter(|_| folder.is_dir())
    {
        let path = entry.map_err(|cause| LoadError::new(folder, cause))?.into_path();
        if let (true, Ok(name)) = (path.is_file(), path.strip_prefix(folder)) {
            files.insert(name.to_string_lossy().replace('\\', "/"), read(&path)?);
        }
    }
    Ok(files)
}

fn read(path: &Path) -> Result<String, LoadError> {
    fs::read_to_string(path)
        .map(|text| text.replace("\r\n", "\n"))
        .map_err(|cause| LoadError::new(path, cause))
}

fn read_optional(path: &Path) -> Result<String, LoadError> {
    match fs::metadata(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        _ => read(path),
    }
}

fn render(markdown: &str) -> Html {
    let events =
        Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION).map(|event| {
            match event {
                Event::Html(markup) | Event::InlineHtml(markup) => Event::Text(markup),
                Event::Start(Tag::Link { link_type, dest_url, title, id }) if !is_plain_link(&dest_url) => {
                    Event::Start(Tag::Link { link_type, dest_url: "#/".into(), title, id })
                }
                other => other,
            }
        });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    // A narrow page scrolls a table sideways, which the keyboard must be able to do too.
    Html(html.replace("<table>", r#"<table tabindex="0">"#))
}

/// Other schemes, `javascript:` above all, could act on the page.
fn is_plain_link(address: &str) -> bool {
    !address.contains(':')
        || ["https://", "http://", "mailto:"].iter().any(|scheme| address.starts_with(scheme))
}

impl LoadError {
    fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.path.display(), self.cause.trim_end())
    }
}

impl std::error::Error for LoadError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_prose_stays_text() {
        assert_eq!(render("a <img src=x> `<b>`").0, "<p>a &lt;img src=x&gt; <code>&lt;b&gt;</code></p>\n");
    }

    #[test]
    fn a_link_cannot_run_a_script() {
        assert_eq!(render("[a](javascript:go())").0, "<p><a href=\"#/\">a</a></p>\n");
        assert_eq!(render("[a](#/glossary)").0, "<p><a href=\"#/glossary\">a</a></p>\n");
    }
}
