//! Takes from the report of a whole suite what rustdoc's source view shows.

use mutarium_report::wording::Figure;
use mutarium_report::{Counts, FileReport, LineIndex, Location, Report, Status};
use serde::Serialize;

/// Those of one crate.
pub struct Verdicts {
    pub counts: Counts,
    /// The files that have changed since the report was made.
    pub outdated: Vec<String>,
    pub(super) is_partial: bool,
    /// By the path of each file's page, below the crate's folder and without `.html`.
    pub(super) files: Vec<(String, FileVerdicts)>,
}

#[derive(Serialize)]
pub(super) struct FileVerdicts {
    summary: String,
    mutants: Vec<Verdict>,
}

#[derive(Serialize)]
struct Verdict {
    location: Location,
    /// The text there, by which a page of another release is told.
    original: String,
    status: Status,
    /// Such as "survived: replace `<` with `<=`".
    label: String,
}

impl Verdicts {
    /// `sources` has the name and the text of each file of the crate, the root first. The report may have been made in any
    /// folder, so its files are known by their text.
    pub fn new(report: &Report, sources: &[(&str, &str)]) -> Self {
        let is_partial = !report.left_out.is_empty();
        let mut verdicts =
            Self { counts: Counts::default(), outdated: Vec::new(), is_partial, files: Vec::new() };
        for &(name, text) in sources {
            let is_named_alike = |other: &String| other.ends_with(name) || name.ends_with(other);
            let same = report.files.iter().filter(|(_, file)| file.source == text);
            let file = same.max_by_key(|(other, _)| is_named_alike(other)).map(|(_, file)| file);
            if file.is_none() && report.files.contains_key(name) {
                verdicts.outdated.push(name.into());
            }
            let counts = file.iter().flat_map(|file| &file.mutants).map(|mutant| mutant.status).collect();
            verdicts.counts = verdicts.counts + counts;
            let (summary, mutants) =
                (summary(file.map(|_| counts), report), file.map(listed).unwrap_or_default());
            verdicts.files.push((page_of(name, sources[0].0), FileVerdicts { summary, mutants }));
        }
        verdicts
    }
}

fn summary(counts: Option<Counts>, report: &Report) -> String {
    use Status::{Ignored, Killed, NoCoverage, Pending, RuntimeError, Survived, Timeout};
    let Some(counts) = counts.filter(|counts| counts.total() > 0) else {
        return "The report has no mutant in this file.".into();
    };
    let tally: Vec<_> = counts
        .tally([Survived, NoCoverage, Killed, Timeout, Ignored, RuntimeError, Pending])
        .map(|(_, words)| words)
        .collect();
    let score = format!(
        "{} of this file under the whole suite: {} ({}).",
        Figure::Score.title(),
        counts.score(),
        tally.join(", ")
    );
    [score].into_iter().chain(report.caveats()).collect::<Vec<_>>().join(" ")
}

fn listed(file: &FileReport) -> Vec<Verdict> {
    let lines = LineIndex::new(&file.source);
    let verdict = |mutant: &mutarium_report::Mutant| Verdict {
        location: mutant.location,
        original: mutant.change(&lines).original.lines().next().unwrap_or_default().into(),
        status: mutant.status,
        label: format!("{}: {}", mutant.status.label(), mutant.description),
    };
    file.mutants.iter().map(verdict).collect()
}

/// rustdoc starts from the folder of the crate's root, and leaves out the way there from a file outside it.
fn page_of(name: &str, root: &str) -> String {
    let folder = root.rfind('/').map_or("", |slash| &root[..=slash]);
    let inside = name.strip_prefix(folder).unwrap_or(name);
    inside.split('/').filter(|part| !["", ".."].contains(part)).collect::<Vec<_>>().join("/")
}
