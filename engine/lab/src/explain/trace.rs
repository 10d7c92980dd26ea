//! Runs the tests on the original and on a survivor side by side, with probes on its site and its function.

use mutarium_abi::probe;
use mutarium_report::Mutant;
use mutarium_sandbox::{End, HostError, Request, Sandbox};
use rustc_hash::FxHashMap;

use super::Explainer;
use crate::assemble;
use crate::compiled::Stop;
use crate::lab::Build;

/// Probes are slow. Past these bounds on one run, a survivor's explanation says less.
const TRACE_FUEL: u64 = 200_000_000;
const TRACE_BYTES: usize = 1 << 18;

/// One value that a probe saw. A type without `Debug` has no text.
#[derive(Clone, PartialEq)]
pub struct Record {
    pub label: String,
    pub text: Option<String>,
    /// The bits of [`probe::doubts`].
    doubts: u32,
}

impl Record {
    fn parse(printed: &str) -> Option<Record> {
        let Some((label, value)) = printed.split_once(probe::RECORD_VALUE) else {
            return Some(Record { label: printed.to_owned(), text: None, doubts: 0 });
        };
        let (doubts, text) = value.split_at_checked(1)?;
        Some(Record { label: label.to_owned(), text: Some(text.to_owned()), doubts: doubts.parse().ok()? })
    }

    /// Whether another record with the same text has the same value.
    pub fn shows_all(&self) -> bool {
        self.text.is_some() && self.doubts & probe::PARTIAL == 0
    }

    /// Not so where two hash maps may only list their items in other orders.
    pub fn surely_differs_from(&self, other: &Record) -> bool {
        let letters = |record: &Record| {
            let mut letters: Vec<char> = record.text.iter().flat_map(|text| text.chars()).collect();
            letters.sort_unstable();
            letters
        };
        self != other && (self.doubts & probe::UNORDERED == 0 || letters(self) != letters(other))
    }
}

/// What the probes saw in each test that reaches a survivor.
#[derive(Default)]
pub struct Comparison {
    pub tests: Vec<Compared>,
    /// Some test was too long to follow to its end.
    pub is_partial: bool,
}

pub struct Compared {
    pub entry: u32,
    pub original: Vec<Record>,
    pub mutated: Vec<Record>,
}

type Trace = (Vec<Record>, bool);

impl Explainer<'_> {
    /// A comparison for each of `survivors`, where the snippet can have probes.
    pub(super) fn trace(&self, survivors: &[&Mutant]) -> Result<Vec<Option<Comparison>>, Stop> {
        let indices: Vec<u32> = survivors.iter().map(|mutant| assemble::index(&mutant.id)).collect();
        let mut sites: Vec<u32> = indices
            .iter()
            .map(|&index| self.compiled.description.sites.mutants[index as usize].site)
            .collect();
        sites.sort();
        let build = Build { probes: &sites, ..Build::mutants(self.options, self.operators) };
        let probed = (!survivors.is_empty() && !self.compiled.snippet.is_wat())
            .then(|| self.lab.compile(self.compiled.snippet, build));
        let Some(Ok(probed)) = probed else { return Ok(Vec::new()) };
        let module = probed.instrument(&indices)?;
        let mut sandbox = module.sandbox()?;
        let mut originals = FxHashMap::default();
        let mut comparisons = Vec::new();
        for (survivor, index) in survivors.iter().zip(indices) {
            let site = probed.description.sites.mutants[index as usize].site;
            let watched = [site, probed.site(index).function.map_or(site, probe::function_subject)];
            let mut comparison = Comparison::default();
            for entry in survivor.covered_by.iter().map(|test| assemble::index(test)) {
                let (original, is_whole) = match originals.remove(&(site, entry)) {
                    Some(known) => known,
                    None => follow(&mut sandbox, probed.request(entry), None, watched)?,
                };
                let (mutated, is_also_whole) =
                    follow(&mut sandbox, probed.request(entry), Some(index), watched)?;
                comparison.tests.push(Compared { entry, original: Vec::clone(&original), mutated });
                originals.insert((site, entry), (original, is_whole));
                comparison.is_partial = !(is_whole && is_also_whole);
                if comparison.is_partial {
                    break;
                }
            }
            comparisons.push(Some(comparison));
        }
        Ok(comparisons)
    }
}

fn follow(
    sandbox: &mut Sandbox,
    test: Request,
    mutant: Option<u32>,
    watched: [u32; 2],
) -> Result<Trace, HostError> {
    let watched = watched.map(u32::to_le_bytes);
    let input = Some((probe::WATCHED_ADDRESS, watched.as_flattened()));
    let run =
        sandbox.run(Request { mutant, fuel: TRACE_FUEL, output_limit: Some(TRACE_BYTES), input, ..test })?;
    let output = String::from_utf8_lossy(&run.output);
    let printed = output.split(probe::RECORD_START).skip(1);
    let records = printed.filter_map(|rest| Record::parse(rest.split_once(probe::RECORD_END)?.0));
    // A mutant can change how a function recurses, so only the results of the outermost calls pair up.
    let mut depth = 0;
    let records = records.filter(|record| match record.label.as_str() {
        signal @ (probe::ENTERED | probe::EXITED) => {
            depth += if signal == probe::ENTERED { 1 } else { -1 };
            false
        }
        probe::RETURNED | probe::CHANGED => depth == 1,
        _ => true,
    });
    Ok((records.collect(), matches!(run.end, End::Returned | End::Panicked(_))))
}
