//! Turns a code block of a documentation page into a snippet: with its hidden lines, inside the crate that it
//! documents, and as one test if it has none. The embeds and `mutarium check` both do it this way.

use mutarium_report::{Location, Position};
use serde::Deserialize;

/// What surrounds a block's visible lines.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Surroundings {
    /// The hidden lines above and below.
    pub above: String,
    pub below: String,
    pub library: Option<Library>,
}

/// A crate that the block can `use`. The crate's code is mutated too, and its own tests are left out.
#[derive(Clone, Debug, Deserialize)]
pub struct Library {
    pub name: String,
    /// Each file's path and text: the root first, and every module after its parent.
    pub files: Vec<(String, String)>,
}

/// A snippet, and where its lines came from. Lines are moved whole, so columns need no mapping.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snippet {
    pub text: String,
    /// The lines that a reader sees and edits.
    pub visible: String,
    /// For each line of `text`, its number in `visible`, if it shows there. `None` where the two texts are the same.
    origins: Option<Vec<Option<u32>>>,
}

/// A line's text, and its number among the visible lines.
type Line<'a> = (&'a str, Option<u32>);

const ITEM_WORDS: [&str; 13] = [
    "const",
    "enum",
    "extern",
    "fn",
    "impl",
    "macro_rules",
    "mod",
    "pub",
    "static",
    "struct",
    "trait",
    "type",
    "use",
];

impl Snippet {
    pub fn verbatim(source: &str) -> Self {
        Self { text: source.to_owned(), visible: source.to_owned(), origins: None }
    }

    pub fn visible_line(&self, line: u32) -> Option<u32> {
        match &self.origins {
            None => Some(line),
            Some(origins) => *origins.get(line.checked_sub(1)? as usize)?,
        }
    }

    /// Where a location in `text` is in `visible`. One that ends in a hidden line shrinks to its start.
    pub fn visible_place(&self, Location { start, end }: Location) -> Option<Location> {
        let visible =
            |position: Position| Some(Position { line: self.visible_line(position.line)?, ..position });
        let start = visible(start)?;
        Some(Location { start, end: visible(end).unwrap_or(start) })
    }
}

impl Surroundings {
    /// The snippet that results when these surroundings are put around the `visible` lines.
    pub fn snippet(&self, visible: &str) -> Snippet {
        let numbered = visible.lines().zip((1..).map(Some));
        let block: Vec<Line> = hidden(&self.above).chain(numbered).chain(hidden(&self.below)).collect();
        let has_tests = block.iter().any(|(line, _)| line.trim_start().starts_with("#[test]"));
        let head = test_head(&block);
        let block = if has_tests { block } else { as_one_test(block, &head) };

        let (opening, closing) = match &self.library {
            Some(library) => {
                let name = library.name.replace('-', "_");
                (format!("{}\nextern crate self as {name};\nmod the_example {{", library.in_one_file()), "}")
            }
            None => (String::new(), ""),
        };
        let (lines, origins): (Vec<_>, _) = hidden(&opening).chain(block).chain(hidden(closing)).unzip();
        Snippet { text: lines.join("\n") + "\n", visible: visible.to_owned(), origins: Some(origins) }
    }
}

impl Library {
    fn in_one_file(&self) -> String {
        let mut files = self.files.iter();
        let mut text = files.next().map(|(_, root)| root.clone()).unwrap_or_default();
        for (path, module) in files {
            let name =
                path.trim_end_matches(".rs").trim_end_matches("/mod").rsplit('/').next().unwrap_or_default();
            text = text.replacen(&format!("mod {name};"), &format!("mod {name} {{\n{module}\n}}"), 1);
        }
        // The crate's doc comments hold this very block, and the compiler warns of doc examples that it does not run.
        let is_code = |line: &&str| !["///", "//!"].iter().any(|mark| line.trim_start().starts_with(mark));
        let code = text.lines().filter(is_code).collect::<Vec<_>>().join("\n");
        code.replace("#[cfg(test)]", "#[cfg(any())]").replace("#[test]", "#[cfg(any())]")
    }
}

fn hidden(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.lines().map(|line| (line, None))
}

/// As in a doctest, a block that ends with `Ok::<(), E>(())` may use `?`.
fn test_head(block: &[Line]) -> String {
    let last = block.iter().map(|(line, _)| line.trim()).rfind(|line| !line.is_empty());
    let result = last.and_then(|line| line.strip_prefix("Ok::")?.strip_suffix("(())"));
    format!("#[test] fn example(){} {{", result.map(|types| format!(" -> Result{types}")).unwrap_or_default())
}

/// Makes `main` the test, or else gathers the statements into one. Items stay outside it, since code inside a
/// test is never mutated. They are told from statements by the first word of each line that is not indented.
fn as_one_test<'a>(block: Vec<Line<'a>>, head: &'a str) -> Vec<Line<'a>> {
    let (mut items, mut statements, mut is_item) = (Vec::new(), Vec::new(), false);
    for line @ (text, _) in block {
        let word =
            text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
        if ITEM_WORDS.contains(&word) || text.starts_with('#') || text.starts_with("///") {
            is_item = true;
        } else if !word.is_empty() && word != "where" || text.starts_with(['*', '(', '[', '&']) {
            is_item = false;
        }
        if text.trim_start_matches("pub ").starts_with("fn main(") {
            items.push(("#[test]", None));
        }
        if is_item { &mut items } else { &mut statements }.push(line);
    }
    let is_code = |(text, _): &Line| !text.trim().is_empty() && !text.trim_start().starts_with("//");
    if statements.iter().any(is_code) {
        items.extend(hidden(head).chain(statements).chain(hidden("}")));
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_with_tests_keeps_its_order() {
        let surroundings = Surroundings { above: "use std::fmt;\n".into(), ..Surroundings::default() };
        let snippet = surroundings.snippet("#[test]\nfn a() {}");
        assert_eq!(snippet.text, "use std::fmt;\n#[test]\nfn a() {}\n");
        assert_eq!([1, 2, 3, 4].map(|line| snippet.visible_line(line)), [None, Some(1), Some(2), None]);
    }

    #[test]
    fn statements_become_a_test_and_items_stay_outside_it() {
        let snippet =
            Surroundings::default().snippet("let a = 1;\nfn f() -> u8 {\n    1\n}\nassert_eq!(f(), a);");
        assert_eq!(
            snippet.text,
            "fn f() -> u8 {\n    1\n}\n#[test] fn example() {\nlet a = 1;\nassert_eq!(f(), a);\n}\n"
        );
        assert_eq!([1, 4, 5, 6].map(|line| snippet.visible_line(line)), [Some(2), None, Some(1), Some(5)]);
    }

    #[test]
    fn main_is_the_test() {
        assert_eq!(
            Surroundings::default().snippet("fn main() {\n    f();\n}").text,
            "#[test]\nfn main() {\n    f();\n}\n"
        );
    }

    #[test]
    fn a_closing_ok_allows_the_question_mark() {
        let surroundings = Surroundings { below: "Ok::<(), String>(())".into(), ..Surroundings::default() };
        assert!(
            surroundings.snippet("f()?;").text.starts_with("#[test] fn example() -> Result<(), String> {")
        );
    }

    #[test]
    fn a_library_is_the_root_and_loses_its_tests() {
        let files = vec![
            ("src/lib.rs".into(), "/// Docs\npub mod a;".into()),
            ("src/a/mod.rs".into(), "#[test] fn t() {}".into()),
        ];
        let surroundings = Surroundings {
            library: Some(Library { name: "my-crate".into(), files }),
            ..Surroundings::default()
        };
        assert_eq!(
            surroundings.snippet("use my_crate::a;").text,
            "pub mod a {\n#[cfg(any())] fn t() {}\n}\nextern crate self as my_crate;\nmod the_example {\nuse my_crate::a;\n}\n"
        );
    }
}
