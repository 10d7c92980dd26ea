//! Runs made-up calls on the original and on each mutant that they reach, until the two differ.
//!
//! Arguments that take a new path through the code are kept and varied, as in a coverage-guided fuzzer. Where
//! changing one number changes the path, bisection finds the very edge, which is where boundary mutants
//! differ. Effort is counted in fuel, so the result does not depend on the machine.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use mutarium_abi::probe::INPUT_BYTES;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalogue::Catalogue;
use crate::generate::{Generator, halfway};
use crate::kill::Kill;
use crate::runner::{Ending, HarnessRunner, Trial};
use crate::shrink::shrink;
use crate::value::Value;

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
/// A mutant that has not ended after this much is taken to loop for ever.
const ENDLESS_FUEL: u64 = 60_000_000;
/// Each round tries this many arguments on each call. The first rounds call only the mutants' own functions.
const TRIES_PER_ROUND: usize = 50;
const OWN_ROUNDS: usize = 12;
const ROUNDS: usize = 240;
const BISECTIONS_PER_EDGE: u32 = 3;
/// The tape starts with a seed for hash maps. A difference is tried again with this many other seeds.
const SEED_BYTES: usize = 8;
const OTHER_SEEDS: u8 = 8;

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
}

/// The kinds of difference, the most convincing first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Result,
    MutantPanics,
    OriginalPanics,
    MutantNeverEnds,
    PanicMessage,
}

#[derive(Default)]
struct Hunt {
    effort: u64,
    inputs_tried: u32,
    best: Option<(Rank, Value)>,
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
    hunts: Vec<Hunt>,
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
    let hunt = |target: &Target| {
        let holds = |call: &usize| {
            target
                .function
                .as_ref()
                .is_some_and(|range| range.contains(&catalogue.calls[*call].name_span.start))
        };
        Hunt { own_calls: (0..catalogue.calls.len()).filter(holds).collect(), ..Hunt::default() }
    };
    let mut searcher = Searcher {
        hunts: targets.iter().map(hunt).collect(),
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

impl Hunt {
    fn is_open(&self) -> bool {
        // If a mutant panics on one input, an input on which it gives a wrong result is usually found soon, if there
        // is one.
        let patience = match self.best {
            None => MUTANT_EFFORT,
            Some((Rank::Result, _)) => 0,
            Some((Rank::MutantPanics, _)) => MUTANT_EFFORT / 16,
            Some(_) => MUTANT_EFFORT / 2,
        };
        self.effort < patience && self.proved_on.is_none()
    }
}

fn tape(arguments: &Value) -> Option<Vec<u8>> {
    let mut tape = vec![0; SEED_BYTES];
    arguments.write(&mut tape);
    (tape.len() <= INPUT_BYTES).then_some(tape)
}

/// A hash of what was reached and of how the run ended. It is the same on 32-bit and 64-bit hosts.
fn path(trial: &Trial) -> Path {
    // A returned `bool` or variant was decided somewhere, although perhaps not by a branch.
    let ending = match &trial.ending {
        Ending::Returned(output) => output.first_chunk().map_or(0, |word| u64::from_le_bytes(*word).min(2)),
        Ending::Panicked(_) | Ending::Exhausted => 3,
    };
    let mix =
        |hash: u64, mark: &u8| (hash.rotate_left(5) ^ u64::from(*mark)).wrapping_mul(0x517c_c1b7_2722_0a95);
    trial.marks.iter().fold(ending, mix)
}

impl Searcher<'_> {
    fn round(&mut self, own_only: bool) {
        let mut is_promising = vec![false; self.catalogue.calls.len()];
        for hunt in self.hunts.iter().filter(|hunt| hunt.is_open()) {
            // While nothing has reached a mutant, or nothing has been seen through its own function, any call may.
            if !own_only && (hunt.reaching_calls.is_clear() || self.kept.iter().any(Vec::is_empty)) {
                is_promising
                    .iter_mut()
                    .zip(&self.kept)
                    .for_each(|(is, kept)| *is |= hunt.reaching_calls.is_clear() || kept.is_empty());
            }
            let reaching = hunt.reaching_calls.ones().filter(|_| !own_only);
            hunt.own_calls.iter().copied().chain(reaching).for_each(|call| is_promising[call] = true);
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
                self.tried.remove(&tape(&middle).unwrap_or_default());
                let side =
                    if self.attempt(&middle, own_only) == Some(one.1) { &mut one.0 } else { &mut other };
                *side = middle;
            }
        }
    }

    /// Tries new arguments on the original and on the open mutants that they reach.
    fn attempt(&mut self, arguments: &Value, own_only: bool) -> Option<Path> {
        let (call, input) = (arguments.call(), tape(arguments)?);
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
            let hunt = &mut self.hunts[target];
            if original.marks[self.targets[target].mark] != 0 {
                hunt.reaching_calls.grow_and_insert(call);
                if hunt.is_open() && (!own_only || hunt.own_calls.contains(&call)) {
                    self.compare(target, arguments, &input, &original);
                }
            }
        }
        Some(path)
    }

    /// Notes a difference if there is one, and returns whether the mutant and the original did exactly the same.
    fn compare(&mut self, target: usize, arguments: &Value, input: &[u8], original: &Trial) -> bool {
        let best = self.hunts[target].best.as_ref().map(|(rank, _)| *rank);
        let mutated =
            self.run_mutant(target, input, original, best.is_none_or(|rank| rank > Rank::MutantNeverEnds));
        let is_better = |rank: &Rank| best.is_none_or(|best| *rank < best);
        let rank = self
            .rank(arguments, original, &mutated)
            .filter(is_better)
            .filter(|_| self.is_steady(None, input, original));
        let hunt = &mut self.hunts[target];
        hunt.effort += RUN_COST + mutated.fuel;
        hunt.inputs_tried += 1;
        if let Some(rank) = rank {
            hunt.best = Some((rank, arguments.clone()));
        }
        (&mutated.ending, &mutated.printed) == (&original.ending, &original.printed)
    }

    /// Whether the call gives what it gave in `trial`, whatever the order of its hash maps.
    fn is_steady(&mut self, target: Option<usize>, input: &[u8], trial: &Trial) -> bool {
        let mut input = input.to_vec();
        (1..=OTHER_SEEDS).filter(|_| self.catalogue.has_hash_order && trial.ending != Ending::Exhausted).all(
            |seed| {
                input[..SEED_BYTES].fill(seed);
                self.effort += RUN_COST + trial.fuel;
                self.runner.run(target, &input, 2 * trial.fuel + CALL_FUEL).ending == trial.ending
            },
        )
    }

    fn run_mutant(&mut self, target: usize, input: &[u8], original: &Trial, is_patient: bool) -> Trial {
        self.runner.run(
            Some(target),
            input,
            if is_patient { ENDLESS_FUEL } else { 4 * original.fuel + RUN_COST },
        )
    }

    fn rank(&self, arguments: &Value, original: &Trial, mutated: &Trial) -> Option<Rank> {
        match (&original.ending, &mutated.ending) {
            (one, other) if one == other => None,
            (Ending::Returned(_), Ending::Returned(_)) => {
                Kill::of(self.catalogue, arguments, original, mutated).map(|_| Rank::Result)
            }
            (Ending::Returned(_), Ending::Panicked(_)) => Some(Rank::MutantPanics),
            (Ending::Returned(_), Ending::Exhausted) => Some(Rank::MutantNeverEnds),
            (Ending::Panicked(_), Ending::Returned(_)) => Some(Rank::OriginalPanics),
            (Ending::Panicked(one), Ending::Panicked(other)) => {
                (!other.contains(one)).then_some(Rank::PanicMessage)
            }
            (Ending::Panicked(_), Ending::Exhausted) | (Ending::Exhausted, _) => None,
        }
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
            let is_candidate = |hunt: &Hunt| hunt.best.is_none() && hunt.own_calls == [call];
            let mut unrefuted: Vec<usize> =
                (0..self.hunts.len()).filter(|&target| is_candidate(&self.hunts[target])).collect();
            for number in 0..count {
                let arguments =
                    catalogue.nth_of_all(&details.arguments, number).map(|parts| Value::Made(call, parts));
                let input = arguments
                    .as_ref()
                    .and_then(tape)
                    .filter(|_| effort < PROOF_EFFORT && !unrefuted.is_empty());
                let (Some(arguments), Some(input)) = (arguments, input) else {
                    unrefuted.clear();
                    break;
                };
                let original = self.runner.run(None, &input, CALL_FUEL);
                effort += (RUN_COST + original.fuel) * (1 + unrefuted.len() as u64);
                unrefuted.retain(|&target| {
                    original.ending != Ending::Exhausted
                        && (original.marks[self.targets[target].mark] == 0
                            || self.compare(target, &arguments, &input, &original))
                });
            }
            unrefuted.into_iter().for_each(|target| self.hunts[target].proved_on = Some(count));
        }
    }

    fn conclude(&mut self, target: usize) -> Conclusion {
        let hunt = std::mem::take(&mut self.hunts[target]);
        let kill = hunt.best.and_then(|(rank, arguments)| {
            let catalogue = self.catalogue;
            let mut both = |arguments: &Value, is_patient: bool| {
                let input = tape(arguments)?;
                let original = self.runner.run(None, &input, CALL_FUEL);
                let mutated = self.run_mutant(target, &input, &original, is_patient);
                let kept = self.rank(arguments, &original, &mutated).is_some_and(|found| found <= rank);
                (kept && self.is_steady(None, &input, &original)).then(|| {
                    let is_chancy = is_patient && !self.is_steady(Some(target), &input, &mutated);
                    Kill::of(self.catalogue, arguments, &original, &mutated)
                        .map(|kill| Kill { is_chancy, ..kill })
                })
            };
            let call = &catalogue.calls[arguments.call()];
            let simplest =
                shrink(catalogue, call, arguments.clone(), |candidate| both(candidate, false).is_some());
            // With a short budget, a slow mutant may have looked endless, or a slow result may have been cut short.
            both(&simplest, true).or_else(|| both(&arguments, true))?
        });
        match (kill, hunt.proved_on) {
            (Some(kill), _) => Conclusion::Killed(kill),
            (None, Some(count)) => Conclusion::Equivalent(count),
            (None, None) => Conclusion::NotFound(hunt.inputs_tried),
        }
    }
}
