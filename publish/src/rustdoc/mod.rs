//! Makes the pages that rustdoc has written live.
//!
//! A page only gets a script. That finds the page's examples in a list, so it also works in pages that another machine has
//! written, as on docs.rs. `www/src/rustdoc/` reads the files that are written here.

mod badge;
mod verdicts;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use mutarium_report::{Edition, Lines};
use serde::Serialize;
use walkdir::WalkDir;

use crate::Site;
use crate::site::address;
pub use verdicts::Verdicts;

/// Beside the crates' folders. No crate's name has a dot.
const FOLDER: &str = "mutarium.files";
/// Around all that is added to a page, so that the next run can take it out.
const MARKS: [&str; 2] = ["<!--mutarium-->", "<!--/mutarium-->"];

pub struct Documented {
    pub name: String,
    pub version: String,
    /// The name and the bytes of each file of the prepared package, the main one first.
    pub package: Vec<(String, Vec<u8>)>,
    pub examples: Vec<LiveExample>,
    pub verdicts: Option<Verdicts>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LiveExample {
    /// With the marks that hide some of its lines.
    pub code: String,
    pub edition: Edition,
    pub should_panic: bool,
    /// It has tests of its own, which rustdoc has never run. In any other example a reader can add one.
    pub skip_tests: bool,
    pub operators: String,
    /// The name of what it documents, and its own first line. These tell apart examples that look the same.
    pub item: String,
    pub line: u32,
    pub focus: Vec<Lines>,
}

#[derive(Serialize)]
struct Index<'a> {
    version: &'a str,
    package: &'a str,
    examples: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    /// What a page has of the example.
    shown: String,
    #[serde(flatten)]
    example: &'a LiveExample,
}

/// `folder` holds a folder of pages for each crate. Those of other crates stay as an earlier run has left them.
pub fn make_live(folder: &Path, site: Site, crates: &[Documented]) -> Result<()> {
    site.export(&folder.join(FOLDER))?;
    for documented in crates {
        let badge = documented.verdicts.as_ref().map(badge::svg);
        documented
            .files(badge.as_deref())?
            .export(&folder.join(FOLDER).join("crates").join(&documented.name))?;
        for pages in [folder.join(&documented.name), folder.join("src").join(&documented.name)] {
            // `#![doc(html_no_source)]` leaves the second out.
            for page in WalkDir::new(&pages).into_iter().filter(|_| pages.exists()) {
                let path = page?.into_path();
                if path.extension().is_some_and(|extension| extension == "html") {
                    let root = "../".repeat(path.strip_prefix(folder)?.components().count() - 1);
                    let rewrite = || {
                        fs::write(
                            &path,
                            documented.page(&fs::read_to_string(&path)?, &root, badge.as_deref()),
                        )
                    };
                    rewrite().with_context(|| format!("cannot change {}", path.display()))?;
                }
            }
        }
    }
    Ok(())
}

/// All files of the folder, for a server.
pub fn pages(folder: &Path) -> Result<Site> {
    let mut site = Site::default();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            site.add(&address(entry.path().strip_prefix(folder)?), fs::read(entry.path())?);
        }
    }
    Ok(site)
}

impl Documented {
    fn files(&self, badge: Option<&str>) -> Result<Site> {
        let mut files = Site::default();
        self.package.iter().for_each(|(name, bytes)| files.add(name, bytes.clone()));
        let Self { version, examples, .. } = self;
        let examples = examples
            .iter()
            .map(|example| Listed { shown: mutarium_examples::shown_of(&example.code), example })
            .collect();
        let index = Index { version, package: &self.package[0].0, examples };
        files.add("examples.json", serde_json::to_vec(&index)?);
        badge.inspect(|badge| files.add("badge.svg", badge.as_bytes().into()));
        for (page, verdicts) in self.verdicts.iter().flat_map(|verdicts| &verdicts.files) {
            files.add(&format!("src/{page}.json"), serde_json::to_vec(verdicts)?);
        }
        Ok(files)
    }

    /// `root` leads from the page to the folder of all crates.
    fn page(&self, html: &str, root: &str, badge: Option<&str>) -> String {
        let [open, close] = MARKS;
        let plain: String =
            html.split(open).map(|part| part.split_once(close).map_or(part, |(_, after)| after)).collect();
        let add = |html: &str, place: &str, added: &str| {
            html.replacen(place, &format!("{open}{added}{close}{place}"), 1)
        };
        let has_verdicts = self.verdicts.as_ref().is_some_and(|verdicts| !verdicts.files.is_empty());
        let is_wanted = plain.contains("rust-example-rendered")
            || has_verdicts && plain.contains(r#"<body class="rustdoc src">"#);
        let script = format!(r#"<script defer src="{root}{FOLDER}/embed.js" data-rustdoc></script>"#);
        let page = if is_wanted { add(&plain, "</head>", &script) } else { plain };
        match badge {
            Some(badge) => add(
                &page,
                r#"<div class="sidebar-elems">"#,
                &format!(r#"<div style="padding:8px 24px 0">{badge}</div>"#),
            ),
            None => page,
        }
    }
}
