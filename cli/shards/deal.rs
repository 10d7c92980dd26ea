//! Deals the chosen mutants to the shards in turn, like cards, and runs one shard's hand.
//!
//! Neighbouring mutants take about equally long, so this evens out the time as well as the number.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use mutarium_abi::Description;
use mutarium_lab::{Choice, Lab};
use mutarium_report::{Location, Options, Outcome, Progress, Report};
use rustc_hash::FxHasher;
use serde_json::{Map, Value};

use super::{Shard, Stamp};
use crate::commands::Finished;
use crate::input::Input;

pub struct Dealer<'a> {
    /// Without a shard, all mutants run.
    shard: Option<Shard>,
    inputs: &'a [&'a Input],
    /// The sum of the snippets' hashes, which does not depend on the order in which they finish.
    choice: AtomicU64,
}

/// Narrows a choice to one shard. The lab asks about each mutant once, in source order.
struct Hand<'a> {
    choice: &'a dyn Choice,
    shard: Shard,
    /// The number of the next turn, and a hash of all mutants dealt so far.
    dealt: RefCell<(u64, FxHasher)>,
}

impl<'a> Dealer<'a> {
    pub fn new(shard: Option<Shard>, inputs: &'a [&'a Input]) -> Self {
        Self { shard, inputs, choice: AtomicU64::new(0) }
    }

    pub fn run(
        &self,
        lab: &Lab,
        input: &Input,
        options: &Options,
        choice: &dyn Choice,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Outcome> {
        let Some(shard) = self.shard else {
            return Ok(lab.run_chosen(&input.snippet, options, choice, progress)?);
        };
        // Each snippet starts at another shard, or the first would get a spare mutant from every one of them.
        let first_turn = self.inputs.iter().take_while(|other| other.name() != input.name()).count() as u64;
        let hand = Hand { choice, shard, dealt: RefCell::new((first_turn, FxHasher::default())) };
        let unexplained = Options { explain: false, ..options.clone() };
        let mut outcome = lab.run_chosen(&input.snippet, &unexplained, &hand, progress)?;
        let mut hasher = hand.dealt.into_inner().1;
        // Features and packages decide what the code means, even where they leave the mutants alone.
        input.snippet.crates().iter().for_each(|plan| (&plan.name, &plan.cfgs).hash(&mut hasher));
        self.choice.fetch_add(hasher.finish(), Ordering::Relaxed);

        // The survivors of a snippet share one search for killing inputs, with its effort and its random numbers.
        // So only a search for all of them finds what an unsplit run would.
        if let Outcome::Mutated(report) = &mut outcome
            && options.explain
            && !report.survivors().is_empty()
        {
            let explained = Options { matrix: false, ..options.clone() };
            match lab.run_chosen(&input.snippet, &explained, choice, &mut |_| {})? {
                Outcome::Mutated(whole) => take_explanations(report, &whole),
                stopped @ Outcome::Stopped(_) => return Ok(stopped),
            }
        }
        Ok(outcome)
    }

    /// The stamp for a shard's report, once all snippets have run.
    pub fn stamp(&self, options: &Options, run: &Finished) -> Result<Option<Stamp>> {
        let Some(part) = self.shard else { return Ok(None) };
        let mut options: Map<String, Value> = serde_json::from_value(serde_json::to_value(options)?)?;
        // Machines may differ in their cores, which changes no report.
        options.remove("jobs");
        let choice = format!("{:016x}", self.choice.load(Ordering::Relaxed));
        let (status, repository_paths) = (run.status, run.paths.clone());
        Ok(Some(Stamp {
            part,
            status,
            options,
            choice,
            repository_paths,
            quoted_sources: quoted_sources(run),
        }))
    }
}

fn quoted_sources(run: &Finished) -> BTreeMap<String, String> {
    let diagnostics = match &run.outcome {
        Outcome::Mutated(report) => &report.diagnostics,
        Outcome::Stopped(report) => &report.diagnostics,
    };
    let quoted: HashSet<&str> = (diagnostics.iter())
        .flat_map(|found| found.related.iter().map(|label| &*label.file).chain([&*found.file]))
        .collect();
    let texts = run.texts.iter().filter(|(name, _)| quoted.contains(*name));
    texts.map(|(name, text)| (name.to_string(), text.to_string())).collect()
}

fn take_explanations(report: &mut Report, whole: &Report) {
    let explained: HashMap<_, _> =
        whole.survivors().into_iter().map(|(_, mutant)| (&mutant.id, mutant)).collect();
    for mutant in report.files.values_mut().flat_map(|file| &mut file.mutants) {
        if let Some(explained) = explained.get(&mutant.id) {
            mutant.clone_from(explained);
        }
    }
}

impl Choice for Hand<'_> {
    fn survey(&self, snippet: &Description, left_out: &[&str]) {
        self.choice.survey(snippet, left_out);
    }

    fn has_function(&self, file: &str, function: &str, location: Location) -> bool {
        self.choice.has_function(file, function, location)
    }

    fn has_mutant(&self, file: &str, function: &str, location: Location) -> bool {
        if !self.choice.has_mutant(file, function, location) {
            return false;
        }
        let (turn, hasher) = &mut *self.dealt.borrow_mut();
        (file, location.start.line, location.start.column).hash(hasher);
        let number = *turn % u64::from(self.shard.count) + 1;
        *turn += 1;
        number == u64::from(self.shard.number)
    }

    fn has_test(&self, name: &str) -> bool {
        self.choice.has_test(name)
    }
}
