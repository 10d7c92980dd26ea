//! Turns a frame slot into registers if it is only ever loaded from and stored to directly.

use crate::lir::{Function, Instruction, Op, Register, Slot, Value};
use crate::piece::{self, Piece};
use index_vec::IndexVec;

/// A wasm frame has little room, so a larger value stays where it is.
const MOST_REGISTERS: usize = 12;

/// Returns whether any slot that is used became registers. Unused slots are removed.
pub fn slots(function: &mut Function) -> bool {
    if function.slots.is_empty() {
        return false;
    }
    let homes = choose_homes(function);
    if homes.iter().all(|home| matches!(home, Home::Slot(_))) {
        return false;
    }
    let mut has_promoted = false;
    for block in function.blocks.indices() {
        for instruction in function.reopen(block) {
            let access = access(function, &instruction);
            for value in &mut function.values[instruction.arguments()] {
                if let Value::Slot(slot, _) = value
                    && let Home::Slot(renumbered) = homes[*slot]
                {
                    *slot = renumbered;
                }
            }
            if let Some((slot, part)) = access
                && let Home::Registers(first, pieces) = &homes[slot]
            {
                let position = piece::holder(pieces, part);
                let (register, whole) = (Value::Register(*first + position), pieces[position]);
                match *function.arguments(&instruction) {
                    [_, value] => function.insert(register, whole, part, value),
                    _ => {
                        let value = function.extract(register, whole, part);
                        function.assign(function.results(&instruction)[0], value);
                    }
                }
                has_promoted = true;
                continue;
            }
            function.append(instruction);
        }
    }
    has_promoted
}

enum Home {
    Slot(Slot),
    Registers(Register, Vec<Piece>),
}

/// Also removes from the function the slots that get registers.
fn choose_homes(function: &mut Function) -> IndexVec<Slot, Home> {
    let mut accesses: IndexVec<Slot, Option<Vec<Piece>>> =
        function.slots.iter().map(|_| Some(Vec::new())).collect();
    for instruction in function.instructions() {
        let access = access(function, instruction);
        if let Some((slot, piece)) = access
            && let Some(pieces) = &mut accesses[slot]
            && !pieces.iter().take(MOST_REGISTERS).any(|&known| known == piece)
        {
            pieces.push(piece);
        }
        for value in &function.arguments(instruction)[usize::from(access.is_some())..] {
            if let Value::Slot(slot, _) = *value {
                accesses[slot] = None;
            }
        }
    }
    let sizes = std::mem::take(&mut function.slots);
    let home = |(pieces, size): (Option<Vec<Piece>>, _)| {
        if let Some(mut pieces) = pieces
            && piece::merge(&mut pieces)
            && pieces.len() <= MOST_REGISTERS
        {
            let first = function.registers.next_idx();
            function.registers.extend(pieces.iter().map(|piece| piece.class()));
            return Home::Registers(first, pieces);
        }
        Home::Slot(function.slots.push(size))
    };
    accesses.into_iter().zip(sizes).map(home).collect()
}

/// The part of a slot that a load or store touches.
fn access(function: &Function, instruction: &Instruction) -> Option<(Slot, Piece)> {
    let (Op::Load { ty, offset } | Op::Store { ty, offset, .. }) = instruction.op else { return None };
    let Value::Slot(slot, start) = function.arguments(instruction)[0] else { return None };
    Some((slot, Piece::new(start + offset, ty)))
}
