//! Finds the code blocks of a Markdown file that are to be live.

use std::ops::Range;

use mutarium_examples::{CodeBlock, Tags};

/// The attributes of `<mutarium-snippet>`, and `score`, which only checking reads.
const SETTINGS: [&str; 11] = [
    "crate",
    "edition",
    "goal",
    "lesson",
    "library",
    "operators",
    "playground",
    "readonly",
    "score",
    "src",
    "theme",
];

/// What a book says about all of its blocks.
#[derive(Clone, Default)]
pub struct Rules {
    /// Every block that `mdbook test` runs is live, and not only those that are marked.
    pub takes_all: bool,
    pub edition: Option<String>,
}

pub struct Fence {
    /// From the opening fence to the end of the closing one.
    pub range: Range<usize>,
    /// The line of the opening fence.
    pub line: usize,
    /// As it is written, with the marks of hidden lines.
    pub code: String,
    /// It has the word `mutarium`.
    pub is_marked: bool,
    pub tags: Tags,
    /// From words like `operators=boundary+logical`. A word without `=` is left to other tools, unless it is ours.
    pub settings: Vec<(String, String)>,
}

impl Fence {
    pub fn setting(&self, name: &str) -> Option<&str> {
        self.settings.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn unknown_setting(&self) -> Option<String> {
        let (name, _) = self.settings.iter().find(|(name, _)| !SETTINGS.contains(&name.as_str()))?;
        Some(format!("unknown setting `{name}`; there are {}", SETTINGS.join(", ")))
    }

    fn of(block: CodeBlock, line: usize, rules: &Rules) -> Option<Fence> {
        let info = block.info?;
        let words: Vec<_> = info.split([',', ' ', '\t']).collect();
        let is_marked = words.contains(&"mutarium");
        let tags = if is_marked { Tags::of_rust(&format!("{info},rust"))? } else { Tags::of_rust(&info)? };
        let is_runnable = !tags.is_ignored && !tags.is_only_compiled && !words.contains(&"nomutarium");
        if !(is_marked || rules.takes_all && is_runnable) {
            return None;
        }
        let mut settings: Vec<_> = words.into_iter().filter_map(setting).collect();
        // An unmarked block may have settings for other tools.
        settings.retain(|(name, _)| is_marked || SETTINGS.contains(&name.as_str()));
        if settings.iter().all(|(name, _)| name != "edition") {
            // An unmarked block was written for `mdbook test`, which leaves the choice to rustdoc.
            let edition = (tags.edition.map(|year| year.to_string()))
                .or_else(|| rules.edition.clone())
                .or_else(|| (!is_marked).then(|| "2015".to_owned()));
            settings.extend(edition.map(|year| ("edition".to_owned(), year)));
        }
        Some(Fence { range: block.range, line, code: block.text.text, is_marked, tags, settings })
    }
}

pub fn fences(markdown: &str, rules: &Rules) -> Vec<Fence> {
    let (mut counted, mut line) = (0, 1);
    let fence = |block: CodeBlock| {
        line += markdown[counted..block.range.start].matches('\n').count();
        counted = block.range.start;
        Fence::of(block, line, rules)
    };
    mutarium_examples::code_blocks(markdown).into_iter().filter_map(fence).collect()
}

fn setting(word: &str) -> Option<(String, String)> {
    let (name, value) = if word == "readonly" { (word, "") } else { word.split_once('=')? };
    Some((name.to_owned(), value.replace('+', ",")))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The edition of each block that is live.
    fn live(infos: &[&str], rules: &Rules) -> Vec<Option<String>> {
        let markdown: String = infos.iter().map(|info| format!("```{info}\nf();\n```\n")).collect();
        fences(&markdown, rules).iter().map(|fence| fence.setting("edition").map(str::to_owned)).collect()
    }

    #[test]
    fn a_book_can_take_the_blocks_that_mdbook_runs() {
        let all = Rules { takes_all: true, edition: None };
        let run = ["", "rust", "rust,should_panic", "rust,noplayground", "rust,mutarium,ignore"];
        let not_run = ["text", "rust,ignore", "rust,no_run", "compile_fail", "rust,nomutarium"];
        assert_eq!([live(&run, &all).len(), live(&not_run, &all).len()], [5, 0]);
        assert_eq!(live(&run, &Rules::default()).len(), 1);
    }

    #[test]
    fn a_block_has_its_own_edition_or_else_that_of_its_book() {
        let infos = ["rust,mutarium,edition=2024", "rust,edition2018", "rust,mutarium", "rust"];
        let editions = |edition: Option<&str>| {
            let rules = Rules { takes_all: true, edition: edition.map(str::to_owned) };
            live(&infos, &rules).into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>()
        };
        assert_eq!(editions(Some("2021")), ["2024", "2018", "2021", "2021"]);
        assert_eq!(editions(None), ["2024", "2018", "", "2015"]);
    }
}
