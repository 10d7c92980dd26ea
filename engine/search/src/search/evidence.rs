//! Decides whether a difference between the original and a mutant would show under rustc too.
//!
//! A run that exhausts the sandbox shows nothing, unless it is proved endless. Nor does one that may have used an
//! unspecified value. And the original has to give the same with other hash keys and other orders of ties.

use mutarium_abi::probe::INPUT_BYTES;

use super::{CALL_FUEL, RUN_COST, Searcher};
use crate::catalogue::Hazard;
use crate::kill::Kill;
use crate::runner::{Ending, Trial};
use crate::shrink::shrink;
use crate::value::Value;

/// The fuel for a mutant that is much slower than the original, and may still end in another result.
const PATIENT_FUEL: u64 = 20_000_000;
/// After this many such runs of a mutant have come to nothing, it gets no more.
const MOST_DISAPPOINTMENTS: u32 = 4;
/// The other seeds that are tried while searching, and before a test is written.
const QUICK_SEEDS: u64 = 32;
const THOROUGH_SEEDS: u64 = 256;
/// A mutant meets its first inputs with several other seeds, and later ones with one.
const MUTANT_SEEDS: u64 = 8;
const INPUTS_WITH_ALL_SEEDS: u32 = 16;
/// A test that is repeated for the sake of hash order must fail in at least one of this many orders.
const RAREST_FAILURE: u64 = 8;

/// The kinds of difference, the most convincing first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Result,
    MutantPanics,
    OriginalPanics,
    MutantNeverEnds,
    PanicMessage,
}

pub struct Difference {
    pub rank: Rank,
    arguments: Value,
    /// The mutant showed the difference with these keys.
    keys: Variation,
}

/// How the library makes the choices that Rust leaves to it.
#[derive(Clone, Copy)]
pub enum Variation {
    /// Hash keys from this seed. Under rustc they change with every run.
    Keys(u64),
    /// Also what could change with the version of Rust: `DefaultHasher`, and the order of ties and of a heap.
    Everything(u64),
}

/// As in the snippet's own tests.
pub const USUAL: Variation = Variation::Keys(0);

/// The harness's input, unless it is too long.
pub fn tape(arguments: &Value, variation: Variation) -> Option<Vec<u8>> {
    let header = match variation {
        Variation::Keys(seed) => [seed, 0],
        Variation::Everything(seed) => [seed, 1],
    };
    let mut tape = header.map(u64::to_le_bytes).concat();
    arguments.write(&mut tape);
    (tape.len() <= INPUT_BYTES).then_some(tape)
}

fn usual_fuel(original: &Trial) -> u64 {
    4 * original.fuel + RUN_COST
}

fn is_unspecified(original: &Trial, mutated: &Trial) -> bool {
    original.hazard.max(mutated.hazard) == Some(Hazard::Unspecified)
}

impl Searcher<'_> {
    /// Notes a difference if there is one, and says whether the two are sure to do exactly the same.
    pub(super) fn compare(&mut self, target: usize, arguments: &Value, original: &Trial) -> bool {
        let progress = &mut self.progress[target];
        progress.inputs_tried += 1;
        // The usual order of a hash map may hide the difference, as when it happens to be sorted.
        let other_seeds = match u64::from(progress.inputs_tried) {
            _ if !self.catalogue.has_hash_order || original.hazard != Some(Hazard::Varying) => 0..0,
            tried if tried <= INPUTS_WITH_ALL_SEEDS.into() => 1..MUTANT_SEEDS + 1,
            tried => tried..tried + 1,
        };
        let mut is_same = false;
        for keys in std::iter::once(USUAL).chain(other_seeds.map(Variation::Keys)) {
            let Some(mutated) = self.try_mutant(target, arguments, keys, original) else { return false };
            if mutated.ending != original.ending {
                return false;
            }
            is_same = mutated.printed == original.printed && original.hazard.or(mutated.hazard).is_none();
        }
        is_same
    }

    /// Runs the mutant, and keeps the difference if it is the best so far.
    fn try_mutant(
        &mut self,
        target: usize,
        arguments: &Value,
        keys: Variation,
        original: &Trial,
    ) -> Option<Trial> {
        let progress = &self.progress[target];
        let best = progress.best.as_ref().map(|difference| difference.rank);
        let is_patient = progress.disappointments < MOST_DISAPPOINTMENTS
            && best.is_none_or(|best| best > Rank::MutantNeverEnds);
        let mutated = self.run_mutant(target, &tape(arguments, keys)?, original, is_patient);
        let rank =
            (self.rank(arguments, original, &mutated)).filter(|&rank| best.is_none_or(|best| rank < best));
        let is_unsteady = rank.is_some() && !self.is_steady(arguments, original, QUICK_SEEDS);
        let differs = mutated.ending != original.ending && mutated.ending != Ending::Exhausted;
        let progress = &mut self.progress[target];
        progress.effort += RUN_COST + mutated.fuel;
        progress.disappointments += u32::from(is_patient && mutated.ending == Ending::Exhausted);
        progress.saw_unspecified_difference |= is_unsteady || differs && is_unspecified(original, &mutated);
        if let Some(rank) = rank.filter(|_| !is_unsteady) {
            progress.best = Some(Difference { rank, arguments: arguments.clone(), keys });
        }
        Some(mutated)
    }

    /// With patience, a mutant that takes long is proved endless, or else given more fuel.
    fn run_mutant(&mut self, target: usize, input: &[u8], original: &Trial, is_patient: bool) -> Trial {
        let trial = self.runner.run(Some(target), input, usual_fuel(original));
        if !is_patient || trial.ending != Ending::Exhausted {
            trial
        } else if trial.hazard.is_none() && self.runner.is_endless(target, input) {
            Trial { ending: Ending::Endless, ..trial }
        } else {
            self.runner.run(Some(target), input, usual_fuel(original) + PATIENT_FUEL)
        }
    }

    fn rank(&self, arguments: &Value, original: &Trial, mutated: &Trial) -> Option<Rank> {
        match (&original.ending, &mutated.ending) {
            _ if is_unspecified(original, mutated) => None,
            (one, other) if one == other => None,
            (Ending::Returned(_), Ending::Returned(_)) => {
                Kill::of(self.catalogue, arguments, original, mutated).map(|_| Rank::Result)
            }
            (Ending::Returned(_), Ending::Panicked(_)) => Some(Rank::MutantPanics),
            (Ending::Returned(_), Ending::Endless) => Some(Rank::MutantNeverEnds),
            (Ending::Panicked(_), Ending::Returned(_)) => Some(Rank::OriginalPanics),
            (Ending::Panicked(one), Ending::Panicked(other)) => {
                (!other.contains(one)).then_some(Rank::PanicMessage)
            }
            (Ending::Panicked(_), Ending::Endless)
            | (Ending::Exhausted | Ending::Endless, _)
            | (_, Ending::Exhausted) => None,
        }
    }

    /// Whether the original gives what it gave in `original`, whatever the library chooses.
    fn is_steady(&mut self, arguments: &Value, original: &Trial, seeds: u64) -> bool {
        let can_vary = self.catalogue.has_hash_order || original.hazard.is_some();
        let gives_the_same = |seed| {
            let Some(input) = tape(arguments, Variation::Everything(seed)) else { return false };
            self.effort += RUN_COST + original.fuel;
            let again = self.runner.run(None, &input, 2 * original.fuel + CALL_FUEL);
            again.ending == original.ending && again.hazard != Some(Hazard::Unspecified)
        };
        !can_vary || (1..=seeds).all(gives_the_same)
    }

    /// The test for the simplest arguments that still show the difference.
    pub(super) fn simplest_kill(&mut self, target: usize, found: &Difference) -> Option<Kill> {
        let catalogue = self.catalogue;
        let call = &catalogue.calls[found.arguments.call()];
        let simplest = shrink(catalogue, call, found.arguments.clone(), |candidate| {
            self.still_differ(target, found, candidate, false).is_some()
        });
        self.kill(target, found, &simplest).or_else(|| self.kill(target, found, &found.arguments))
    }

    /// The trials of the original and of the mutant, if these arguments show a difference as good as the one found.
    fn still_differ(
        &mut self,
        target: usize,
        found: &Difference,
        arguments: &Value,
        is_final: bool,
    ) -> Option<(Trial, Trial)> {
        let original = self.runner.run(None, &tape(arguments, USUAL)?, CALL_FUEL);
        let mut mutated = self.run_mutant(target, &tape(arguments, found.keys)?, &original, is_final);
        if !is_final && mutated.ending == Ending::Exhausted {
            // A proof for each candidate would take too long. The last one gets its own.
            mutated.ending = Ending::Endless;
        }
        let is_as_good = self.rank(arguments, &original, &mutated).is_some_and(|rank| rank <= found.rank);
        let seeds = if is_final { THOROUGH_SEEDS } else { QUICK_SEEDS };
        (is_as_good && self.is_steady(arguments, &original, seeds)).then_some((original, mutated))
    }

    fn kill(&mut self, target: usize, found: &Difference, arguments: &Value) -> Option<Kill> {
        let (original, mutated) = self.still_differ(target, found, arguments, true)?;
        let kill = Kill::of(self.catalogue, arguments, &original, &mutated)?;
        if !self.catalogue.has_hash_order || mutated.ending == Ending::Endless {
            return Some(kill);
        }
        let (mut is_chancy, mut failures) = (false, 0);
        for seed in 1..=THOROUGH_SEEDS {
            let input = tape(arguments, Variation::Keys(seed))?;
            let again = self.runner.run(Some(target), &input, usual_fuel(&mutated));
            is_chancy |= again.ending != mutated.ending;
            let fails = self.rank(arguments, &original, &again).is_some()
                && Kill::of(self.catalogue, arguments, &original, &again)
                    .is_some_and(|other| other.statements == kill.statements);
            failures += u64::from(fails);
        }
        // A loop meets new orders unless a static keeps its map, and `should_panic` is content with one panic.
        let can_repeat = self.catalogue.is_stateless && kill.should_panic.is_none();
        let is_reliable = match is_chancy {
            true if can_repeat => failures * RAREST_FAILURE >= THOROUGH_SEEDS,
            true | false => failures == THOROUGH_SEEDS,
        };
        is_reliable.then_some(Kill { is_chancy: is_chancy && can_repeat, ..kill })
    }
}
