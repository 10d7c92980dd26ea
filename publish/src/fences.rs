//! Finds the code blocks of a Markdown file that are marked as `rust,mutarium`.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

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

pub struct Fence {
    /// From the opening fence to the end of the closing one.
    pub range: Range<usize>,
    /// The line of the opening fence.
    pub line: usize,
    pub code: String,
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
}

pub fn fences(markdown: &str) -> Vec<Fence> {
    let (mut found, mut open) = (Vec::<Fence>::new(), None);
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let words: Vec<_> = info.split([',', ' ']).collect();
                if words.contains(&"mutarium") {
                    let (counted, lines) = found.last().map_or((0, 1), |last| (last.range.start, last.line));
                    let line = lines + markdown[counted..range.start].matches('\n').count();
                    let settings = words.into_iter().filter_map(setting).collect();
                    open = Some(Fence { range, line, code: String::new(), settings });
                }
            }
            Event::Text(text) => open.iter_mut().for_each(|fence| fence.code.push_str(&text)),
            Event::End(TagEnd::CodeBlock) => found.extend(open.take()),
            _ => {}
        }
    }
    found
}

fn setting(word: &str) -> Option<(String, String)> {
    let (name, value) = match word {
        "readonly" => (word, ""),
        "edition2021" | "edition2024" => word.split_at("edition".len()),
        _ => word.split_once('=')?,
    };
    Some((name.to_owned(), value.replace('+', ",")))
}
