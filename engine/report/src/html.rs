//! The report as one offline HTML file.

use crate::Report;

/// A page that shows a report's JSON through `viewer`, the browser bundle of `mutation-testing-elements`.
///
/// The viewer knows nothing of tests that have not run, so the page itself speaks of them.
pub fn html(json: &str, report: &Report, viewer: &str) -> String {
    const NOTE_STYLE: &str =
        "margin: 0; padding: 0.5rem 1rem; background: #fef3c7; color: #451a03; font-family: sans-serif";
    let note: String =
        report.caveats().map(|note| format!("<p style=\"{NOTE_STYLE}\">{note}</p>\n")).collect();
    // In JSON a `<` occurs only inside strings, where this escape keeps it from ending the element.
    let data = json.replace('<', "\\u003c");
    let viewer = viewer.replace("</script", "<\\/script");
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Mutation report</title>
<link rel="icon" href="data:,">
<script>{viewer}</script>
</head>
<body>
{note}<mutation-test-report-app title-postfix="mutarium">This report needs JavaScript.</mutation-test-report-app>
<script type="application/json" id="report">{data}</script>
<script>
const app = document.querySelector("mutation-test-report-app");
app.report = JSON.parse(document.getElementById("report").textContent);
app.addEventListener("theme-changed", () => document.body.style.backgroundColor = app.themeBackgroundColor);
</script>
</body>
</html>
"#
    )
}
