//! The report as one offline HTML file.

/// A page that shows a report's JSON through `viewer`, the browser bundle of `mutation-testing-elements`.
pub fn html(json: &str, viewer: &str) -> String {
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
<mutation-test-report-app title-postfix="mutarium">This report needs JavaScript.</mutation-test-report-app>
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
