//! Prints the figures as Markdown tables.

use comfy_table::presets::ASCII_MARKDOWN;
use comfy_table::{CellAlignment, ColumnConstraint, Table};
use itertools::Itertools;

use super::feature::{Feature, Sample};

/// The stage that takes whatever time the engine does not announce.
const REST: &str = "other";

/// One snippet's time. Those with the same feature and input share a line.
pub struct Row {
    pub feature: Feature,
    pub input: String,
    pub snippet: String,
    pub sample: Sample,
    pub rustc_ms: Option<f64>,
}

/// The first `names` columns hold words, and the others figures. One without any figure is left out.
pub fn print(title: &str, header: &[&str], names: usize, lines: impl IntoIterator<Item = Vec<String>>) {
    let mut table = Table::new();
    table.load_style(ASCII_MARKDOWN).set_header(header).add_rows(lines);
    for index in names..header.len() {
        let is_blank = table.column_cells_iter(index).flatten().all(|cell| cell.content().is_empty());
        if let Some(column) = table.column_mut(index) {
            column.set_cell_alignment(CellAlignment::Right);
            if is_blank {
                column.set_constraint(ColumnConstraint::Hidden);
            }
        }
    }
    if !table.is_empty() {
        println!("\n## {title}\n\n{table}");
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1}", bytes as f64 / 1e6)
}

/// A table of whole times, and one of their stages.
pub fn times(title: &str, rows: &[Row]) {
    let keys = rows.iter().map(|row| (row.feature.to_string(), row.input.clone())).unique();
    let groups: Vec<(Vec<String>, Vec<&Row>)> = keys
        .map(|(feature, input)| {
            let members = rows.iter().filter(|row| row.feature.to_string() == feature && row.input == input);
            let members = members.collect();
            (vec![feature, input], members)
        })
        .collect();
    let header = [
        "Feature",
        "Input",
        "Snippets",
        "Mutants",
        "ms",
        "Slowest",
        "Peak MB",
        "rustc ms",
        "Times as fast",
        "Worst",
        "At",
    ];
    print(title, &header, 2, groups.iter().map(|(names, rows)| [names.clone(), totals(rows)].concat()));

    let announced = rows.iter().flat_map(|row| &row.sample.stages).map(|(name, _)| name.as_str());
    let stages: Vec<&str> = announced.filter(|&name| name != REST).unique().collect();
    let staged = groups.iter().filter(|(_, rows)| rows.iter().any(|row| !row.sample.stages.is_empty()));
    let lines = staged.map(|(names, rows)| [names.clone(), stage_means(rows, &stages)].concat());
    print("Its stages, in mean ms", &[&header[..2], &stages, &[REST]].concat(), 2, lines);
}

fn totals(rows: &[&Row]) -> Vec<String> {
    let ms = || rows.iter().map(|row| row.sample.ms);
    let ratios = || rows.iter().filter_map(|row| Some((row.rustc_ms? / row.sample.ms, &row.snippet)));
    let worst = ratios().min_by(|one, other| one.0.total_cmp(&other.0));
    let mutants: Option<usize> = rows.iter().map(|row| row.sample.mutants).sum();
    let figure = |figure: Option<f64>, digits: usize| figure.map(|figure| format!("{figure:.digits$}"));
    let cells = [
        Some(rows.len().to_string()),
        mutants.map(|count| count.to_string()),
        figure(geometric_mean(ms()), 1),
        figure(ms().reduce(f64::max), 1),
        rows.iter().filter_map(|row| row.sample.peak_bytes).max().map(megabytes),
        figure(geometric_mean(rows.iter().filter_map(|row| row.rustc_ms)), 0),
        figure(geometric_mean(ratios().map(|(ratio, _)| ratio)), 2),
        figure(worst.map(|(ratio, _)| ratio), 2),
        worst.filter(|_| rows.len() > 1).map(|(_, snippet)| snippet.clone()),
    ];
    cells.map(Option::unwrap_or_default).into()
}

fn stage_means(rows: &[&Row], stages: &[&str]) -> Vec<String> {
    let spans = || rows.iter().flat_map(|row| &row.sample.stages);
    let sum = |stage: &&str| spans().filter(|(name, _)| name == stage).map(|(_, ms)| ms).sum();
    let mut sums: Vec<f64> = stages.iter().map(sum).collect();
    sums.push(rows.iter().map(|row| row.sample.ms).sum::<f64>() - sums.iter().sum::<f64>());
    let mean = |sum: f64| if sum > 0.0 { format!("{:.1}", sum / rows.len() as f64) } else { String::new() };
    sums.into_iter().map(mean).collect()
}

fn geometric_mean(figures: impl Iterator<Item = f64>) -> Option<f64> {
    let logarithms: Vec<f64> = figures.map(f64::ln).collect();
    (!logarithms.is_empty()).then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}
