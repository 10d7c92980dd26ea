//! Runs loops, and tries to prove that one which takes long is never left.
//!
//! A guess is a state that stands for the start of every *period*: one round, or as many as the loop takes to come
//! back to where it was. A number that changes is guessed either to be unknown, or to change by the same step each
//! time; a float, to keep its direction. A guess with steps holds only up to a horizon, where a comparison turns or a
//! counter overflows.

use mutarium_abi::module::global;
use wasmparser::ValType;

use crate::arithmetic::Horizon;
use crate::machine::{Machine, Stretch, Waiting};
use crate::state::State;
use crate::value::{Block, Value, Width};
use crate::{Forecast, Halt};

/// A proof is first tried on a loop that has run so many steps, and again each time that they have grown fourfold.
const FIRST_TRY_STEPS: u64 = 2_000;
/// A try may take as many steps as its loop has, or at least these.
const LEAST_TRY_STEPS: u64 = 30_000;
/// A loop that ends sooner than this is not worth a forecast, and a later one may never end.
const LEAST_FUEL_FORESEEN: u64 = 1 << 30;
/// Once a loop may or may not have been left, it is followed exactly for so many rounds, in case it is sure to end by then.
const MOST_UNSURE_ROUNDS: u32 = 4;
/// How many periods are run past a horizon, to see whether it is an overflow.
const PERIODS_PAST_HORIZON: u64 = 2;

/// Where a guess takes the numbers that change to go on as they did. Each such number may bring the horizon closer.
#[derive(Clone, Copy, PartialEq)]
enum Trends {
    Nowhere,
    InLocals,
    Everywhere,
}

impl<'m> Machine<'m> {
    /// Runs a loop until every way has left it.
    pub fn repeat(&mut self, body: Stretch<'m>, mut state: State, waiting: &mut Waiting) -> Result<(), Halt> {
        let (first_step, mut next_try) = (self.steps, FIRST_TRY_STEPS.max(self.steps / 4));
        let mut unsure_rounds = 0;
        while unsure_rounds < MOST_UNSURE_ROUNDS {
            let spent = self.steps - first_step;
            if !self.memory.is_frozen && spent >= next_try {
                self.try_proofs(body, &state, spent.max(LEAST_TRY_STEPS))?;
                next_try = self.steps - first_step + 3 * spent;
            }
            let mut exits = Waiting::new();
            let next = self.follow(body, state, &mut exits)?;
            unsure_rounds += u32::from(unsure_rounds > 0 || !exits.is_empty());
            exits.into_iter().for_each(|(position, state)| self.wait(waiting, position, state));
            let Some(next) = next else { return Ok(()) };
            state = next;
        }
        self.repeat_unknown_times(body, state, waiting)
    }

    /// Runs rounds from ever vaguer starts, until one start covers all.
    fn repeat_unknown_times(
        &mut self,
        body: Stretch<'m>,
        mut start: State,
        waiting: &mut Waiting,
    ) -> Result<(), Halt> {
        let mut exits = Waiting::new();
        loop {
            let forgotten = self.memory.blocks.forgotten.len();
            let next = self.period(body, 1, &start, &mut exits)?;
            let has_changed = next.is_some_and(|next| start.join(&next, &self.memory));
            if !has_changed && self.memory.blocks.forgotten.len() == forgotten {
                exits.into_iter().for_each(|(position, state)| self.wait(waiting, position, state));
                return Ok(());
            }
        }
    }

    /// The state after so many rounds. The blocks that they leave behind stand for those of all later periods too.
    fn period(
        &mut self,
        body: Stretch<'m>,
        rounds: u64,
        start: &State,
        exits: &mut Waiting,
    ) -> Result<Option<State>, Halt> {
        self.spend(start.weight())?;
        let (top, mut state) = (self.memory.blocks.top, start.clone());
        for _ in 0..rounds {
            let Some(next) = self.follow(body, state, exits)? else { return Ok(None) };
            state = next;
        }
        let is_kept = |block: &Block| !state.freed.contains(&(block.end - block.start, block.start));
        self.memory.blocks.pool(top, is_kept);
        Ok(Some(state))
    }

    /// Halts with the proof, if one is found.
    fn try_proofs(&mut self, body: Stretch<'m>, state: &State, steps: u64) -> Result<(), Halt> {
        self.try_guesses(body, 1, state, steps)?;
        match self.aside(steps, |machine| machine.find_period(body, state)) {
            Some(rounds @ 2..) => self.try_guesses(body, rounds, state, 2 * steps),
            _ => Ok(()),
        }
    }

    fn try_guesses(&mut self, body: Stretch<'m>, rounds: u64, state: &State, steps: u64) -> Result<(), Halt> {
        let mut best: Option<Forecast> = None;
        for trends in [Trends::Nowhere, Trends::InLocals, Trends::Everywhere] {
            let found = self.aside(steps, |machine| machine.prove(body, rounds, state, trends).ok());
            best = best.into_iter().chain(found).max_by_key(|forecast| forecast.least_fuel);
            if best.is_some_and(Forecast::is_for_ever) {
                break;
            }
        }
        best.filter(|forecast| forecast.least_fuel >= LEAST_FUEL_FORESEEN)
            .map_or(Ok(()), |it| Err(Halt::Proved(it)))
    }

    /// Does `work` for at most so many steps, and leaves the real run as it was.
    fn aside<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let step_limit = self.step_limit;
        (self.step_limit, self.memory.is_frozen) = (step_limit.min(self.steps + steps), true);
        let result = work(self);
        (self.step_limit, self.memory.is_frozen) = (step_limit, false);
        (self.horizon, self.forks, self.has_trapped) = (Horizon::NONE, 0, false);
        self.memory.blocks.remember_all();
        result
    }

    /// After how many rounds the state comes closest to the present one. Nothing if the loop is left first.
    fn find_period(&mut self, body: Stretch<'m>, start: &State) -> Option<u64> {
        let stack_pointer = start.globals[global::STACK_POINTER as usize].as_constant()? as u32;
        let (mut state, mut watched, mut closest) = (start.clone(), Vec::new(), (usize::MAX, 0));
        for round in 1.. {
            let Ok(next) = self.follow(body, state, &mut Waiting::new()) else { break };
            state = next?;
            // What is first written later on is most often the growing end of a vector.
            if round <= 2 {
                watched = state.writes.keys().copied().filter(|&address| address >= stack_pointer).collect();
            }
            let words = |state: &State, address| self.memory.word(&state.writes, address);
            let differences =
                watched.iter().filter(|&&address| words(&state, address) != words(start, address)).count()
                    + state.values.iter().zip(&start.values).filter(|(now, then)| now != then).count();
            closest = closest.min((differences, round));
            if differences == 0 || self.spend(watched.len() as u64).is_err() {
                break;
            }
        }
        Some(closest.1)
    }

    fn prove(
        &mut self,
        body: Stretch<'m>,
        rounds: u64,
        present: &State,
        trends: Trends,
    ) -> Result<Forecast, Halt> {
        let next = self.stay(body, rounds, present)?.ok_or(Halt::GaveUp)?;
        let mut guess = self.guess(body, present, &next, trends);
        let fuel_of_period = loop {
            (self.horizon, self.has_trapped) = (Horizon::NONE, false);
            let forgotten = self.memory.blocks.forgotten.len();
            let mut after = self.stay(body, rounds, &guess)?.ok_or(Halt::GaveUp)?;
            after.map(Value::a_round_later);
            if !guess.join(&after, &self.memory) && self.memory.blocks.forgotten.len() == forgotten {
                break after.fuel - guess.fuel;
            }
        };
        let (Horizon(periods), may_panic) = (self.horizon, self.has_trapped);
        if periods == Horizon::NONE.0 {
            return Ok(Forecast { least_fuel: Forecast::FOR_EVER, may_panic });
        }
        guess.map(|value| value.in_round(periods));
        Ok(match self.stay(body, PERIODS_PAST_HORIZON * rounds, &guess) {
            Ok(None) => Forecast { least_fuel: Forecast::FOR_EVER, may_panic: true },
            _ => Forecast {
                least_fuel: fuel_of_period.saturating_mul(periods).min(Forecast::FOR_EVER - 1),
                may_panic,
            },
        })
    }

    /// Like [`Self::period`], but gives up if any way leaves the loop.
    fn stay(&mut self, body: Stretch<'m>, rounds: u64, start: &State) -> Result<Option<State>, Halt> {
        let mut exits = Waiting::new();
        let after = self.period(body, rounds, start, &mut exits)?;
        if exits.is_empty() { Ok(after) } else { Err(Halt::GaveUp) }
    }

    /// A state that covers `present`, and that allows for how it has changed by `next`.
    fn guess(&self, body: Stretch, present: &State, next: &State, trends: Trends) -> State {
        let mut guess = present.clone();
        guess.join(next, &self.memory);
        if trends == Trends::Nowhere {
            return guess;
        }
        for (local, &ty) in body.function.locals.iter().enumerate() {
            follow_trend(&mut guess.values[local], [present, next].map(|state| state.values[local]), ty);
        }
        for (&address, joined) in guess.writes.iter_mut().filter(|_| trends == Trends::Everywhere) {
            follow_trend(
                joined,
                [present, next].map(|state| self.memory.word(&state.writes, address)),
                ValType::I32,
            );
        }
        guess
    }
}

/// Replaces a number that is merely unknown by one that keeps changing as it did from one period to the next.
fn follow_trend(joined: &mut Value, samples: [Value; 2], ty: ValType) {
    let (Value::Bits { .. }, [Some(now), Some(then)]) = (*joined, samples.map(Value::as_constant)) else {
        return;
    };
    let (float_now, float_then) = (f64::from_bits(now), f64::from_bits(then));
    *joined = match ty {
        ValType::I32 => Value::linear(now, then.wrapping_sub(now), Width::Word),
        ValType::I64 => Value::linear(now, then.wrapping_sub(now), Width::Long),
        ValType::F64 if float_now < float_then => Value::Between { least: float_now, most: f64::MAX },
        ValType::F64 if float_now > float_then => Value::Between { least: f64::MIN, most: float_now },
        _ => *joined,
    };
}
