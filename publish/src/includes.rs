//! Fills in mdBook's `{{#include}}`, `{{#rustdoc_include}}` and `{{#playground}}`, for a check that runs without mdBook.
//!
//! mdBook's own code for this comes only with its whole renderer, and does not say where each line came from.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;

/// mdBook's limit, which stops a file that includes itself.
const DEEPEST: usize = 10;

static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"\\(?<escaped>\{\{#.*\}\})|\{\{\s*#(?<kind>include|rustdoc_include|playground|playpen)\s+(?<words>[^}]+)\}\}";
    Regex::new(pattern).expect("the pattern is valid")
});
static ANCHOR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"ANCHOR(?<end>_END)?:\s*(?<name>[\w-]+)").expect("the pattern is valid"));

/// A page with its directives filled in.
#[derive(Default)]
pub struct Page {
    pub text: String,
    /// For each line break in `text`, the line of the written page on which it stands, from 0.
    origins: Vec<usize>,
    /// The directives that could not be followed: where each is left in `text`, and why.
    pub failures: Vec<(usize, String)>,
}

impl Page {
    pub fn of(markdown: &str, folder: &Path) -> Page {
        Page::at_depth(markdown, folder, 0)
    }

    /// The written page's line that gave this line of `text`. Both count from 1.
    pub fn written_line(&self, line: usize) -> usize {
        self.origins.get(line - 1).or(self.origins.last()).map_or(1, |origin| origin + 1)
    }

    fn at_depth(markdown: &str, folder: &Path, depth: usize) -> Page {
        let (mut page, mut copied, mut line) = (Page::default(), 0, 0);
        for directive in DIRECTIVE.captures_iter(markdown) {
            let whole = directive.get_match();
            let made = match directive.name("escaped") {
                Some(escaped) => Ok(escaped.as_str().to_owned()),
                None => follow(&directive["kind"], &directive["words"], folder, depth),
            };
            page.copy(&markdown[copied..whole.start()], &mut line);
            copied = whole.start();
            match made {
                Ok(made) => {
                    page.origins.extend(made.matches('\n').map(|_| line));
                    page.text += &made;
                    line += whole.as_str().matches('\n').count();
                    copied = whole.end();
                }
                Err(error) => page.failures.push((page.text.len(), format!("{error:#}"))),
            }
        }
        page.copy(&markdown[copied..], &mut line);
        page
    }

    fn copy(&mut self, text: &str, line: &mut usize) {
        let breaks = text.matches('\n').count();
        self.origins.extend(*line..*line + breaks);
        self.text += text;
        *line += breaks;
    }
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn follow(kind: &str, words: &str, folder: &Path, depth: usize) -> Result<String> {
    let mut words = words.split_whitespace();
    let target = words.next().unwrap_or_default();
    ensure!(depth < DEEPEST, "`{target}` includes itself");
    let (file, part) = target.split_once(':').unwrap_or((target, ""));
    let path = folder.join(file);
    let text = read(&path)?;
    let made = if kind.ends_with("include") {
        let hides_the_rest = kind == "rustdoc_include";
        let lines = choose(&text, part, hides_the_rest);
        ensure!(
            hides_the_rest || lines.iter().any(|(_, is_chosen)| *is_chosen),
            "`{target}` includes nothing"
        );
        let shown = lines.into_iter().filter_map(|(line, is_chosen)| match is_chosen {
            true => Some(line.to_owned()),
            false => hides_the_rest.then(|| format!("# {line}")),
        });
        shown.collect::<Vec<_>>().join("\n")
    } else {
        let info: Vec<_> = ["rust"].into_iter().chain(words).collect();
        format!("```{}\n{}\n```\n", info.join(","), text.strip_suffix('\n').unwrap_or(&text))
    };
    let inner = Page::at_depth(&made, path.parent().unwrap_or(folder), depth + 1);
    // A listing may well hold such braces, so only an endless chain is a failure here.
    let endless = inner.failures.into_iter().find(|(_, reason)| reason.ends_with("includes itself"));
    endless.map_or(Ok(inner.text), |(_, reason)| Err(anyhow::Error::msg(reason)))
}

/// Each line, and whether `part` names it. That is an anchor, `line` or `first:last`, where either end may be left out.
fn choose<'a>(text: &'a str, part: &str, may_reopen: bool) -> Vec<(&'a str, bool)> {
    let (first, last) = part.split_once(':').unwrap_or((part, part));
    if first.is_empty() || first.parse::<usize>().is_ok() {
        let range = first.parse().unwrap_or(1)..=last.parse().unwrap_or(usize::MAX);
        return text.lines().zip(1..).map(|(line, number)| (line, range.contains(&number))).collect();
    }
    let (mut is_inside, mut has_ended) = (false, false);
    let classify = |line| {
        let Some(anchor) = ANCHOR.captures(line) else { return Some((line, is_inside)) };
        if &anchor["name"] == first {
            let is_end = anchor.name("end").is_some();
            has_ended |= is_inside && is_end;
            is_inside = !is_end && (may_reopen || !has_ended);
        }
        None
    };
    text.lines().filter_map(classify).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(markdown: &str) -> Page {
        let folder = tempfile::tempdir().unwrap();
        let listing = "one\n/* ANCHOR: b */\ntwo\n// ANCHOR: c\nthree\n/* ANCHOR_END: b */\nfour\n";
        fs::write(folder.path().join("a.rs"), listing).unwrap();
        fs::write(folder.path().join("outer.md"), "{{#include a.rs:1}}!").unwrap();
        fs::write(folder.path().join("loop.md"), "{{#include loop.md}}").unwrap();
        Page::of(markdown, folder.path())
    }

    #[test]
    fn each_form_gives_what_mdbook_gives() {
        let forms = [
            ("{{ #include a.rs:b }}", "two\nthree"),
            ("f({{#include a.rs:3}});", "f(two);"),
            ("{{#include a.rs::1}} {{#include a.rs:7:}}", "one four"),
            ("{{#rustdoc_include a.rs:b}}", "# one\ntwo\nthree\n# four"),
            ("{{#include outer.md}}", "one!"),
            (r"\{{#include a.rs}}", "{{#include a.rs}}"),
        ];
        for (written, made) in forms {
            assert_eq!(page(written).text, made);
        }
        assert!(page("{{#playground a.rs should_panic}}").text.starts_with("```rust,should_panic\none\n"));
    }

    #[test]
    fn included_lines_stem_from_the_line_of_their_directive() {
        let page = page("text\n{{#include a.rs:b}}\nafter\n");
        assert_eq!([1, 2, 3, 4].map(|line| page.written_line(line)), [1, 2, 2, 3]);
    }

    #[test]
    fn a_directive_that_cannot_be_followed_is_left_with_its_reason() {
        let page = page("{{#include a.rs:nowhere}} {{#include gone.rs}} {{#include loop.md}}");
        let reasons: Vec<_> = page.failures.iter().map(|(_, reason)| reason.as_str()).collect();
        assert!(reasons[0].contains("includes nothing") && reasons[1].contains("cannot read"), "{reasons:?}");
        assert_eq!(reasons[2], "`loop.md` includes itself");
        assert!(page.text[page.failures[1].0..].starts_with("{{#include gone.rs}}"));
    }
}
