//! The report as one offline page: on `mutation-testing-elements` where its script is at hand, and else plain.

use std::borrow::Cow;

use mutarium_report::Report;
use pulldown_cmark::{Options, Parser};

use super::{Texts, markdown};

const VIEWER_IN_PACKAGE: &str = env!("VIEWER_PATH");

/// Empty in a build that was made without the npm package at hand.
const BUILT_IN_VIEWER: &str = include_str!(concat!(env!("OUT_DIR"), "/viewer.js"));

const PLAIN_HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Mutation report</title>
<style>
body { font-family: system-ui, sans-serif; max-width: 60rem; margin: auto; padding: 1rem; }
h2 { font-size: 1.1rem; margin-top: 2rem; }
pre { background: #8882; padding: 0.75rem; overflow-x: auto; }
th, td { padding: 0.1rem 0.75rem; }
</style>
"#;

const PLAIN_FOOT: &str = "<hr><p>For a report to browse by file and test, run \
    <code>npm install mutation-testing-elements</code> where you run mutarium, and make this one again.</p>\n";

pub fn render(report: &Report, texts: &Texts) -> serde_json::Result<String> {
    Ok(match viewer() {
        Some(viewer) => mutarium_report::html(&serde_json::to_string(report)?, report, &viewer),
        None => plain(report, texts),
    })
}

fn viewer() -> Option<Cow<'static, str>> {
    if !BUILT_IN_VIEWER.is_empty() {
        return Some(BUILT_IN_VIEWER.into());
    }
    let places = [std::env::current_dir(), std::env::current_exe()];
    let mut folders = places.iter().flatten().flat_map(|place| place.ancestors());
    folders.find_map(|folder| std::fs::read_to_string(folder.join(VIEWER_IN_PACKAGE)).ok()).map(Cow::from)
}

/// The Markdown report has escaped all that comes from the snippet, so it holds no markup.
fn plain(report: &Report, texts: &Texts) -> String {
    let (markdown, mut page) = (markdown::render(report, texts), PLAIN_HEAD.to_owned());
    pulldown_cmark::html::push_html(&mut page, Parser::new_ext(&markdown, Options::ENABLE_TABLES));
    page + PLAIN_FOOT
}

#[cfg(test)]
mod tests {
    use mutarium_lab::Snippet;
    use mutarium_report::Outcome;

    #[test]
    fn a_plain_page_shows_survivors_and_keeps_source_as_text() {
        let source =
            "fn low(n: u8) -> bool { n < 3 /* ``` <script> */ }\n#[test] fn one() { assert!(low(1)); }";
        let snippet = Snippet::single("<img src=x>[a](b).rs", source);
        let outcome = crate::labs::open().run(&snippet, &Default::default(), &mut |_| {}).unwrap();
        let Outcome::Mutated(report) = outcome else { panic!("{outcome:?}") };
        let page = super::plain(&report, &Default::default());
        assert!(page.contains("<h1>Mutation score") && page.contains("<td>low</td>"), "{page}");
        assert!(page.contains("+ fn low(n: u8) -&gt; bool { n &lt;= 3 /* ``` &lt;script&gt; */ }"), "{page}");
        assert!(["<script", "<img", "<a "].iter().all(|tag| !page.contains(tag)), "{page}");
    }
}
