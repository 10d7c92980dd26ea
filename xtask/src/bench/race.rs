//! Times features in turn with rustc, so that both meet the same machine.

use std::path::Path;

use anyhow::{Result, ensure};

use super::feature::{Feature, Interface, Sample};
use super::inputs::Snippet;
use super::rustc::{self, Native};
use super::tables::{self, Row};

/// Snippets whose tests take more of the processor than this natively get rows of their own.
const LIGHT_MS: f64 = 5.0;
/// Under this, a test's time says more about starting than about computing.
const HEAVY_MS: f64 = 50.0;

pub struct Race<'a> {
    pub folder: &'a Path,
    pub features: Vec<Feature>,
    pub rounds: usize,
    /// Whether each snippet has a row, rather than each group.
    pub lists_each: bool,
}

impl Race<'_> {
    pub fn through(&self, title: &str, interface: &mut dyn Interface, snippets: &[Snippet]) -> Result<()> {
        let mut rows = Vec::new();
        // rustc takes turns with the first feature, and its times then serve for the others.
        let mut natives = vec![Vec::new(); snippets.len()];
        for &feature in &self.features {
            if !interface.prepare(feature)? {
                continue;
            }
            if feature == Feature::Lesson {
                rows.push(self.lesson(interface)?);
                continue;
            }
            for (snippet, native) in snippets.iter().zip(&mut natives) {
                let Some((sample, native)) = self.side_by_side(interface, feature, snippet, native)? else {
                    continue;
                };
                let input = match (self.lists_each, native.run_cpu > LIGHT_MS && snippet.group != "large") {
                    (true, _) => snippet.name(),
                    (false, true) => format!("{}, heavier", snippet.group),
                    (false, false) => snippet.group.clone(),
                };
                rows.push(Row {
                    feature,
                    input,
                    snippet: snippet.name(),
                    sample,
                    rustc_ms: Some(native.build + native.run),
                });
            }
        }
        tables::times(&format!("{title}, against one `rustc --test` build and run"), &rows);
        Ok(())
    }

    pub fn heavy_tests(&self, interface: &mut dyn Interface, snippets: &[Snippet]) -> Result<()> {
        let (feature, mut rows) = (Feature::Test, Vec::new());
        for snippet in snippets {
            let timed = self.side_by_side(interface, feature, snippet, &mut Vec::new())?;
            if let Some((sample, native)) = timed.filter(|(_, native)| native.run_cpu > HEAVY_MS) {
                rows.push(Row {
                    feature,
                    input: snippet.name(),
                    snippet: snippet.name(),
                    sample,
                    rustc_ms: Some(native.run),
                });
            }
        }
        tables::times("Heavy tests, against only the run of rustc's debug build", &rows);
        Ok(())
    }

    fn lesson(&self, interface: &mut dyn Interface) -> Result<Row> {
        let samples = (0..self.rounds).map(|_| interface.time_lesson()).collect::<Result<Vec<_>>>()?;
        let (input, sample) = median(samples, |(_, sample)| sample.ms);
        ensure!(!sample.is_stopped, "a lesson is faulty");
        Ok(Row {
            feature: Feature::Lesson,
            input: input.to_owned(),
            snippet: input.to_owned(),
            sample,
            rustc_ms: None,
        })
    }

    /// The median round of each side. `natives` holds the rounds that rustc has already had.
    fn side_by_side(
        &self,
        interface: &mut dyn Interface,
        feature: Feature,
        snippet: &Snippet,
        natives: &mut Vec<Option<Native>>,
    ) -> Result<Option<(Sample, Native)>> {
        let leave_out = |reason: &str| eprintln!("{} is left out: {reason}", snippet.path.display());
        let mut samples = Vec::new();
        for round in 0..self.rounds {
            if round == natives.len() {
                natives.push(rustc::time(snippet, self.folder)?);
                if natives[round].is_none() {
                    leave_out("its tests do not pass under rustc");
                }
            }
            if natives[round].is_none() {
                return Ok(None);
            }
            let Some(sample) = interface.time(feature, snippet)? else { return Ok(None) };
            if sample.is_stopped != (feature == Feature::Errors) {
                leave_out(&format!("`{feature}` does not end as it does under rustc"));
                return Ok(None);
            }
            samples.push(sample);
        }
        let middle =
            |part: fn(&Native) -> f64| median(natives.iter().flatten().map(part).collect(), |ms| *ms);
        let native = Native {
            build: middle(|native| native.build),
            run: middle(|native| native.run),
            run_cpu: middle(|native| native.run_cpu),
        };
        Ok(Some((median(samples, |sample| sample.ms), native)))
    }
}

fn median<T>(mut rounds: Vec<T>, ms: impl Fn(&T) -> f64) -> T {
    rounds.sort_by(|one, other| ms(one).total_cmp(&ms(other)));
    rounds.swap_remove(rounds.len() / 2)
}
