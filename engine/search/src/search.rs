//! Runs made-up calls on the original and on each mutant that they reach, until the two differ.
//!
//! Arguments that take a new path through the code are kept and varied, as in a coverage-guided fuzzer. Where
//! changing one number changes the path, bisection finds the very edge, which is where boundary mutants
//! differ. Effort is counted in fuel, so the result does not depend on the machine.

mod evidence;

use std::ops::Range;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalogue::Catalogue;
use crate::generate::{Generator, halfway};
use crate::kill::Kill;
use crate::runner::{Ending, HarnessRunner, Trial};
use crate::value::Value;
use evidence::{Difference, Rank, USUAL, tape};

/// What a run costs beside its instructions, in fuel.
const RUN_COST: u64 = 50_000;
/// The effort for all runs of the original, and for the runs of each mutant.
const ORIGINAL_EFFORT: u64 = 2_400_000_000;
const MUTANT_EFFORT: u64 = 360_000_000;
/// The effort for trying every input of the functions that have few.
const PROOF_EFFORT: u64 = 11_000_000_000;
const MOST_ENUMERATED: u32 = 1 << 16;
/// The fuel for one call of the original.
const CALL_FUEL: u64 = 3_000_000;
/// Each round tries this many arguments on each call. The first rounds call only the mutants' own functions.
const TRIES_PER_ROUND: usize = 50;
const OWN_ROUNDS: usize = 12;
const ROUNDS: usize = 240;
const BISECTIONS_PER_EDGE: u32 = 3;

/// A mutant to kill.
pub struct Target {
    /// The position of the mutant's site in the marks.
    pub mark: usize,
    /// The function that holds the mutant, as offsets in the sources. `None` for a constant, which other functions
    /// can use too.
    pub function: Option<Range<u32>>,
}

pub enum Conclusion {
    Killed(Kill),
    /// The mutant does what the original does on every one of this many possible inputs.
    Equivalent(u32),
    /// This many inputs reached the mutant, and none of them gave a killing test.
    NotFound(u32),
    /// The only differences that were seen may depend on something that Rust leaves unspecified.
    Unspecified,
}

/// What the search has learnt of one target so far.
#[derive(Default)]
struct Progress {
    effort: u64,
    inputs_tried: u32,
    /// How many long runs of the mutant have shown nothing.
    disappointments: u32,
    saw_unspecified_difference: bool,
    best: Option<Difference>,
    proved_on: Option<u32>,
    /// The calls that hold the mutant, and those that have reached it.
    own_calls: Vec<usize>,
    reaching_calls: FixedBitSet,
}

/// A stand-in for the path that a run took.
type Path = u64;

struct Searcher<'a> {
    catalogue: &'a Catalogue,
    runner: &'a mut dyn HarnessRunner,
    targets: &'a [Target],
    progress: Vec<Progress>,
    generator: Generator<'a>,
    /// For each call, the arguments that did something new.
    kept: Vec<Vec<(Value, Path)>>,
    novelties: FxHashSet<(usize, Path, u32)>,
    bisections: FxHashMap<(Path, Path), u32>,
    tried: FxHashSet<Vec<u8>>,
    effort: u64,
}

/// Gives a conclusion for each target.
pub fn search(catalogue: &Catalogue, runner: &mut dyn HarnessRunner, targets: &[Target]) -> Vec<Conclusion> {
    let start = |target: &Target| {
        let holds = |call: &usize| {
            target
                .function
                .as_ref()
                .is_some_and(|range| range.contains(&catalogue.calls[*call].name_span.start))
        };
        Progress { own_calls: (0..catalogue.calls.len()).filter(holds).collect(), ..Progress::default() }
    };
    let mut searcher = Searcher {
        progress: targets.iter().map(start).collect(),
        generator: Generator::new(catalogue),
        kept: vec![Vec::new(); catalogue.calls.len()],
        novelties: FxHashSet::default(),
        bisections: FxHashMap::default(),
        tried: FxHashSet::default(),
        effort: 0,
        catalogue,
        runner,
        targets,
    };
    (0..OWN_ROUNDS).for_each(|_| searcher.round(true));
    searcher.enumerate_small_calls();
    (OWN_ROUNDS..ROUNDS).for_each(|_| searcher.round(false));
    (0..targets.len()).map(|target| searcher.conclude(target)).collect()
}

impl Progress {
    fn is_open(&self) -> bool {
        // If a mutant panics on one input, an input on which it gives a wrong result is usually found soon, if there
        // is one.
        let patience = match self.best.as_ref().map(|difference| difference.rank) {
            None => MUTANT_EFFORT,
            Some(Rank::Result) => 0,
            Some(Rank::MutantPanics) => MUTANT_EFFORT / 16,
            Some(_) => MUTANT_EFFORT / 2,
        };
        self.effort < patience && self.proved_on.is_none()
    }
}

/// A hash of what was reached and of how the run ended. It is the same on 32-bit and 64-bit hosts.
fn path(trial: &Trial) -> Path {
    // A returned `bool` or variant was decided somewhere, although perhaps not by a branch.
    let ending = match &trial.ending {
        Ending::Returned(output) => output.first_chunk().map_or(0, |word| u64::from_le_bytes(*word).min(2)),
        Ending::Panicked(_) | Ending::Exhausted | Ending::Endless => 3,
    };
    let mix =
        |hash: u64, mark: &u8| (hash.rotate_left(5) ^ u64::from(*mark)).wrapping_mul(0x517c_c1b7_2722_0a95);
    trial.marks.iter().fold(ending, mix)
}

impl Searcher<'_> {
    fn round(&mut self, own_only: bool) {
        let mut is_promising = vec![false; self.catalogue.calls.len()];
        for progress in self.progress.iter().filter(|progress| progress.is_open()) {
            // While nothing has reached a mutant, or nothing has been seen through its own function, any call may.
            if !own_only && (progress.reaching_calls.is_clear() || self.kept.iter().any(Vec::is_empty)) {
                is_promising
                    .iter_mut()
                    .zip(&self.kept)
                    .for_each(|(is, kept)| *is |= progress.reaching_calls.is_clear() || kept.is_empty());
            }
            let reaching = progress.reaching_calls.ones().filter(|_| !own_only);
            progress.own_calls.iter().copied().chain(reaching).for_each(|call| is_promising[call] = true);
        }
        let allowed = if own_only { ORIGINAL_EFFORT / 2 } else { ORIGINAL_EFFORT };
        for call in (0..is_promising.len()).filter(|&call| is_promising[call]) {
            let limit = allowed.min(self.effort + TRIES_PER_ROUND as u64 * CALL_FUEL / 8);
            for _ in 0..TRIES_PER_ROUND {
                if self.effort < limit {
                    self.explore(call, own_only);
                }
            }
        }
    }

    fn explore(&mut self, call: usize, own_only: bool) {
        let details = &self.catalogue.calls[call];
        let choice = self.generator.below(self.kept[call].len() * 3 / 2 + 2);
        let parent = self.kept[call].get(choice).cloned();
        let arguments = match &parent {
            Some((parent, _)) => self.generator.varied(details, parent),
            None => self.generator.fresh(call),
        };
        let (Some(path), Some(mut one)) = (self.attempt(&arguments, own_only), parent) else { return };
        let mut other = arguments;
        if path == one.1 || halfway(self.catalogue, details, &one.0, &other).is_none() {
            return;
        }
        let count = self.bisections.entry((path.min(one.1), path.max(one.1))).or_default();
        *count += 1;
        if *count <= BISECTIONS_PER_EDGE {
            while let Some(middle) =
                halfway(self.catalogue, details, &one.0, &other).filter(|_| self.effort < ORIGINAL_EFFORT)
            {
                // Arguments that were tried before are run again here, since their path is not kept.
                self.tried.remove(&tape(&middle, USUAL).unwrap_or_default());
                let side =
                    if self.attempt(&middle, own_only) == Some(one.1) { &mut one.0 } else { &mut other };
                *side = middle;
            }
        }
    }

    /// Tries new arguments on the original and on the open mutants that they reach.
    fn attempt(&mut self, arguments: &Value, own_only: bool) -> Option<Path> {
        let (call, input) = (arguments.call(), tape(arguments, USUAL)?);
        self.effort += RUN_COST / 4;
        if !self.tried.insert(input.clone()) {
            return None;
        }
        let original = self.runner.run(None, &input, CALL_FUEL);
        self.effort += RUN_COST + original.fuel;
        if original.ending == Ending::Exhausted {
            return None;
        }
        let path = path(&original);
        if self.novelties.insert((call, path, (original.fuel.max(1).pow(2)).ilog2())) {
            self.kept[call].push((arguments.clone(), path));
        }
        for target in 0..self.targets.len() {
            let progress = &mut self.progress[target];
            if original.marks[self.targets[target].mark] != 0 {
                progress.reaching_calls.grow_and_insert(call);
                if progress.is_open() && (!own_only || progress.own_calls.contains(&call)) {
                    self.compare(target, arguments, &original);
                }
            }
        }
        Some(path)
    }

    /// Tries every input of the functions that have few enough.
    fn enumerate_small_calls(&mut self) {
        let catalogue = self.catalogue;
        let mut effort = 0;
        for (call, details) in
            catalogue.calls.iter().enumerate().filter(|(_, details)| details.is_transparent)
        {
            let Some(count @ 1..=MOST_ENUMERATED) = catalogue.count_all(&details.arguments) else { continue };
            // The range of a nested function lies inside that of the outer function, but the nested one cannot be
            // called.
            let is_candidate = |progress: &Progress| progress.best.is_none() && progress.own_calls == [call];
            let mut unrefuted: Vec<usize> =
                (0..self.progress.len()).filter(|&target| is_candidate(&self.progress[target])).collect();
            for number in 0..count {
                let arguments =
                    catalogue.nth_of_all(&details.arguments, number).map(|parts| Value::Made(call, parts));
                let input = arguments
                    .as_ref()
                    .and_then(|arguments| tape(arguments, USUAL))
                    .filter(|_| effort < PROOF_EFFORT && !unrefuted.is_empty());
                let (Some(arguments), Some(input)) = (arguments, input) else {
                    unrefuted.clear();
                    break;
                };
                let original = self.runner.run(None, &input, CALL_FUEL);
                effort += (RUN_COST + original.fuel) * (1 + unrefuted.len() as u64);
                let is_seen_whole = match original.ending {
                    Ending::Returned(_) => true,
                    // A caller that catches the panic can look at what the arguments were left as.
                    Ending::Panicked(_) => details.changed.is_empty(),
                    Ending::Exhausted | Ending::Endless => false,
                };
                unrefuted.retain(|&target| {
                    is_seen_whole
                        && original.hazard.is_none()
                        && (original.marks[self.targets[target].mark] == 0
                            || self.compare(target, &arguments, &original))
                });
            }
            unrefuted.into_iter().for_each(|target| self.progress[target].proved_on = Some(count));
        }
    }

    fn conclude(&mut self, target: usize) -> Conclusion {
        let progress = std::mem::take(&mut self.progress[target]);
        let kill = progress.best.and_then(|found| self.simplest_kill(target, &found));
        match (kill, progress.proved_on) {
            (Some(kill), _) => Conclusion::Killed(kill),
            (None, Some(count)) => Conclusion::Equivalent(count),
            (None, None) if progress.saw_unspecified_difference => Conclusion::Unspecified,
            (None, None) => Conclusion::NotFound(progress.inputs_tried),
        }
    }
}
