//! Draws a crate's mutation score as a badge.

use mutarium_report::Report;

use super::Verdicts;

const LABEL: &str = "mutation score";
/// Each text is stretched to its box, so the badge looks the same in any font.
const LETTER_WIDTH: usize = 6;
const FIGURE_WIDTH: usize = 7;
const PADDING: usize = 6;

pub fn svg(verdicts: &Verdicts) -> String {
    let (score, thresholds) = (verdicts.counts.score(), Report::default().thresholds);
    let colour = match score.percent() {
        None => "#6b7280",
        Some(percent) if percent >= thresholds.high.into() => "#15803d",
        Some(percent) if percent >= thresholds.low.into() => "#a16207",
        Some(_) => "#b91c1c",
    };
    let value = format!("{score}{}", if verdicts.is_partial { " partial" } else { "" });
    let (label_width, value_width) = (LABEL.len() * LETTER_WIDTH, value.chars().count() * FIGURE_WIDTH);
    let (left, right) = (label_width + 2 * PADDING, value_width + 2 * PADDING);
    let text = |start: usize, width: usize, words: &str| {
        format!(
            r#"<text x="{}" y="14" textLength="{width}" lengthAdjust="spacingAndGlyphs">{words}</text>"#,
            start + PADDING
        )
    };
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="20" role="img" aria-label="{LABEL}: {value}"><rect width="{left}" height="20" fill="#4b5563"/><rect x="{left}" width="{right}" height="20" fill="{colour}"/><g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">{}{}</g></svg>"##,
        left + right,
        text(0, label_width, LABEL),
        text(left, value_width, &value),
    )
}
