//! The interpreter. Where it cannot tell which way a branch goes it takes both, and joins them where they meet.

mod calls;
mod real_heap;
mod stores;

use mutarium_abi::Landmarks;
use mutarium_abi::module::{ARM_EXPORT, FUEL_EXPORT, RUN_EXPORT, global};

use crate::arithmetic::{Binary, Horizon};
use crate::blocks::Blocks;
use crate::decode::{Effect, Function, Instruction, Label, Module, Plain};
use crate::memory::Memory;
use crate::state::State;
use crate::value::{Value, Width};
use crate::{Addresses, Halt, Question, Reply};

/// Calls and loops inside each other are followed by recursion, on a stack that may be a browser's.
const DEEPEST: u32 = 120;
/// The module always finds this much fuel, and what it takes is counted aside.
const FULL_TANK: u64 = 1 << 60;

pub struct Machine<'m> {
    module: &'m Module<'m>,
    landmarks: Landmarks,
    addresses: Addresses,
    reply: Reply<'m>,
    fuel_global: u32,
    pub memory: Memory,
    pub horizon: Horizon,
    pub steps: u64,
    pub step_limit: u64,
    /// How many branches have gone more than one way.
    pub forks: u64,
    /// Some way has ended in a panic.
    pub has_trapped: bool,
    depth: u32,
}

/// The ways that have jumped ahead, each with the position at which it waits. No two wait at the same one.
pub type Waiting = Vec<(usize, State)>;

/// The instructions of one round, and the function that they are in.
#[derive(Clone, Copy)]
pub struct Stretch<'m> {
    pub function: &'m Function,
    start: usize,
    end: usize,
}

pub fn run(question: Question, addresses: Addresses, step_limit: u64) -> Result<(), Halt> {
    let module = Module::read(question.wasm)?;
    // No block is invented above the real ones.
    let top = if addresses == Addresses::Real { Ok(u32::MAX) } else { u32::try_from(module.memory_bytes) };
    let blocks = Blocks::new(top.map_err(|_| Halt::GaveUp)?);
    let mut machine = Machine {
        module: &module,
        landmarks: question.landmarks,
        addresses,
        reply: question.reply,
        fuel_global: module.export(FUEL_EXPORT)?,
        memory: Memory::new(blocks),
        horizon: Horizon::NONE,
        steps: 0,
        step_limit,
        forks: 0,
        has_trapped: false,
        depth: 0,
    };
    let mut state =
        State { globals: module.globals.iter().copied().map(Value::constant).collect(), ..State::default() };
    if question.landmarks.uses_unsafe && addresses == Addresses::Invented {
        // The library checks pointers against it, and invented blocks may lie anywhere.
        state.globals[global::HEAP_TOP as usize] = Value::constant(u32::MAX);
    }
    for &(start, bytes) in module.data.iter().chain(&question.input) {
        for (address, &byte) in (start..).zip(bytes) {
            machine.memory.store(&mut state.writes, address, 1, Value::constant(byte), &mut machine.horizon);
        }
    }
    state.values = vec![Value::constant(question.mutant as u32), Value::constant(FULL_TANK)];
    let mut state = machine.call(module.export(ARM_EXPORT)?, state)?.ok_or(Halt::GaveUp)?;
    state.values.push(Value::constant(question.entry));
    machine.call(module.export(RUN_EXPORT)?, state).map(drop)
}

impl<'m> Machine<'m> {
    pub fn spend(&mut self, steps: u64) -> Result<(), Halt> {
        self.steps += steps;
        if self.steps > self.step_limit { Err(Halt::GaveUp) } else { Ok(()) }
    }

    /// Gives the ways that reach the end of the stretch, as one. Those that jump beyond it are left in `waiting`.
    pub fn follow(
        &mut self,
        stretch: Stretch<'m>,
        state: State,
        waiting: &mut Waiting,
    ) -> Result<Option<State>, Halt> {
        if self.depth == DEEPEST {
            return Err(Halt::GaveUp);
        }
        self.depth += 1;
        self.wait(waiting, stretch.start, state);
        // Jumps only go forward, so once the earliest way goes on, no other can still come to join it.
        let ended = loop {
            let earliest = (0..waiting.len()).min_by_key(|&way| waiting[way].0);
            let Some(way) = earliest.filter(|&way| waiting[way].0 <= stretch.end) else { break Ok(None) };
            match waiting.swap_remove(way) {
                (position, state) if position == stretch.end => break Ok(Some(state)),
                (position, state) => {
                    if let Err(halt) = self.advance(stretch, position, state, waiting) {
                        break Err(halt);
                    }
                }
            }
        };
        self.depth -= 1;
        ended
    }

    /// Runs one way until it ends, jumps, or comes to where another waits.
    fn advance(
        &mut self,
        stretch: Stretch<'m>,
        start: usize,
        mut state: State,
        waiting: &mut Waiting,
    ) -> Result<(), Halt> {
        let Stretch { function, .. } = stretch;
        let mut stop = waiting.iter().map(|way| way.0).fold(stretch.end, usize::min);
        let mut position = start;
        while position < stop {
            self.spend(1)?;
            let instruction = &function.code[position];
            position += 1;
            let label = match *instruction {
                Instruction::Jump(label) => label,
                Instruction::JumpIf { label, truth } => match state.pop().truth() {
                    Some(found) if found == truth => label,
                    Some(_) => continue,
                    None => {
                        self.fork(&function.labels[label], &state, waiting)?;
                        stop = stop.min(function.labels[label].position);
                        continue;
                    }
                },
                Instruction::Switch(ref labels) => match state.pop().as_constant() {
                    Some(index) => labels[(index as usize).min(labels.len() - 1)],
                    None => {
                        return labels
                            .iter()
                            .try_for_each(|&label| self.fork(&function.labels[label], &state, waiting));
                    }
                },
                Instruction::Unsafe
                    if self.landmarks.uses_unsafe && self.addresses == Addresses::Invented =>
                {
                    return Err(Halt::MetUnsafe);
                }
                Instruction::Unsafe => continue,
                Instruction::Loop { end } => {
                    return self.repeat(Stretch { function, start: position, end }, state, waiting);
                }
                Instruction::Call { function, may_return } if may_return || !self.memory.is_frozen => {
                    let Some(returned) = self.call(function, state)? else { return Ok(()) };
                    state = returned;
                    continue;
                }
                // Such a call would word a panic, and a proof has no need of the words.
                Instruction::Call { .. } | Instruction::Trap | Instruction::EndOfRound => {
                    self.has_trapped = true;
                    return Ok(());
                }
                Instruction::Plain(Plain::Effect(Effect::SetGlobal(global::UNWINDING)))
                    if self.landmarks.unwinds_to_the_end
                        && state.values.last().and_then(|it| it.truth()) == Some(true) =>
                {
                    self.has_trapped = true;
                    return Ok(());
                }
                Instruction::Plain(ref plain) => {
                    self.compute(plain, &mut state)?;
                    continue;
                }
            };
            position = function.labels[label].enter(&mut state);
        }
        self.wait(waiting, position, state);
        Ok(())
    }

    fn fork(&mut self, label: &Label, state: &State, waiting: &mut Waiting) -> Result<(), Halt> {
        self.forks += 1;
        let mut copy = state.clone();
        self.wait(waiting, label.enter(&mut copy), copy);
        self.spend(state.weight())
    }

    pub fn wait(&self, waiting: &mut Waiting, position: usize, state: State) {
        match waiting.iter_mut().find(|way| way.0 == position) {
            Some((_, earlier)) => _ = earlier.join(&state, &self.memory),
            None => waiting.push((position, state)),
        }
    }

    fn compute(&mut self, instruction: &Plain, state: &mut State) -> Result<(), Halt> {
        let result = match *instruction {
            Plain::Constant(bits) => Value::constant(bits),
            Plain::Unary(operator) => operator.apply(state.pop(), &mut self.horizon),
            Plain::Binary(operator) => {
                let [left, right] = state.operands();
                let result = operator.apply(left, right, &mut self.horizon);
                let blocks = &self.memory.blocks;
                let pointer = match operator {
                    _ if result.as_constant().is_some() => None,
                    // Only the arithmetic of raw pointers has 64 bits, and that may leave a block.
                    Binary::Add(Width::Long) | Binary::Subtract(Width::Long)
                        if self.addresses == Addresses::Real =>
                    {
                        None
                    }
                    Binary::Add(_) => blocks.offset(left, right),
                    Binary::Subtract(_) => blocks.offset(left, right).filter(|_| blocks.of(left).is_some()),
                    _ => None,
                };
                pointer.unwrap_or(result)
            }
            Plain::Select => {
                let [then, otherwise, condition] = state.operands();
                match condition.truth() {
                    Some(true) => then,
                    Some(false) => otherwise,
                    None => self.memory.blocks.join(then, otherwise),
                }
            }
            Plain::GetLocal(local) => state.values[local],
            Plain::TeeLocal(local) => {
                state.values[local] = state.pop();
                state.values[local]
            }
            Plain::GetGlobal(index) if index == self.fuel_global => Value::constant(FULL_TANK),
            Plain::GetGlobal(index) => state.globals[index as usize],
            Plain::Load { offset, bytes } => match address(state.pop(), offset)? {
                Some(address) => self.memory.load(&state.writes, address, bytes, &mut self.horizon),
                None => Value::partly(0, u64::MAX.checked_shl(8 * bytes).unwrap_or(0)),
            },
            Plain::Effect(effect) => return self.perform(effect, state),
        };
        state.values.push(result);
        Ok(())
    }

    fn perform(&mut self, effect: Effect, state: &mut State) -> Result<(), Halt> {
        match effect {
            Effect::Drop => _ = state.pop(),
            Effect::SetLocal(local) => state.values[local] = state.pop(),
            Effect::SetGlobal(index) if index == self.fuel_global => {
                state.fuel += state.pop().as_constant().map_or(0, |left| FULL_TANK.saturating_sub(left));
            }
            Effect::SetGlobal(index) => {
                state.globals[index as usize] = state.pop();
                if index == global::STACK_POINTER {
                    self.note_frame(state);
                }
            }
            Effect::Store { offset, bytes } => self.store(offset, bytes, state)?,
            Effect::Copy => self.copy(state)?,
            Effect::Fill => self.fill(state)?,
        }
        Ok(())
    }
}

/// Nothing if the pointer is not known exactly.
fn address(pointer: Value, offset: u32) -> Result<Option<u32>, Halt> {
    pointer.as_constant().map(|bits| (bits as u32).checked_add(offset).ok_or(Halt::GaveUp)).transpose()
}

impl Label {
    /// Drops the operands that a jump leaves behind, and gives the position to go on at.
    fn enter(&self, state: &mut State) -> usize {
        state.values.drain(self.height..state.values.len() - self.carried);
        self.position
    }
}
