//! The code that charges fuel and stack, and traps when either has run out.

use crate::Splice;
use crate::additions::{Additions, Globals};
use crate::costs::{BYTES_PER_FUEL_LOG, Cost};
use crate::input::Body;
use wasm_encoder::{BlockType, InstructionSink, ValType};

/// For the frames of recursive calls. A browser's worker has the smallest stack, of about 500 KB.
pub const STACK_BUDGET_BYTES: u32 = 400_000;

pub fn splices(body: &Body, cost: &Cost, additions: &mut Additions) -> Vec<Splice> {
    let globals = additions.globals;
    let last = body.code.len().saturating_sub(1);
    let mut splices = Vec::new();
    let mut insert = |offset: usize, write: &dyn Fn(&mut InstructionSink)| {
        let mut code = Vec::new();
        write(&mut InstructionSink::new(&mut code));
        splices.push(Splice { range: offset..offset, code });
    };
    for &(offset, fuel) in &cost.fuel {
        insert(offset, &|sink| pay(sink.global_get(globals.fuel).i64_const(fuel as i64), globals));
    }
    for &offset in &cost.sized {
        let charge = charge_for_bytes(additions);
        insert(offset, &|sink| _ = sink.call(charge));
    }
    if cost.is_allocation {
        let charge = charge_for_bytes(additions);
        insert(last, &|sink| _ = sink.local_get(0).i32_wrap_i64().call(charge).drop());
    }
    if let Some(bytes) = cost.stack_bytes {
        let bytes = bytes.min(STACK_BUDGET_BYTES + 1) as i32;
        let adjust = |sink: &mut InstructionSink, change: i32| {
            sink.global_get(globals.stack).i32_const(change).i32_add().global_set(globals.stack);
        };
        // The block catches branches to the function's end.
        let block = additions.block_type(&[], body.ty.results());
        insert(0, &|sink| {
            adjust(sink, -bytes);
            trap_if(sink.global_get(globals.stack).i32_const(0).i32_lt_s()).block(block);
        });
        cost.returns.iter().for_each(|&offset| insert(offset, &|sink| adjust(sink, bytes)));
        insert(last, &|sink| adjust(sink.end(), bytes));
    }
    splices
}

/// Expects the fuel that is left, and the amount to take from it.
fn pay(sink: &mut InstructionSink, globals: Globals) {
    trap_if(sink.i64_sub().global_set(globals.fuel).global_get(globals.fuel).i64_const(0).i64_lt_s());
}

fn trap_if<'s, 'c>(sink: &'s mut InstructionSink<'c>) -> &'s mut InstructionSink<'c> {
    sink.if_(BlockType::Empty).unreachable().end()
}

/// A function that charges for a number of bytes, and returns that number.
fn charge_for_bytes(additions: &mut Additions) -> u32 {
    let globals = additions.globals;
    let mut body = wasm_encoder::Function::new([]);
    let mut sink = body.instructions();
    sink.global_get(globals.fuel).local_get(0).i32_const(BYTES_PER_FUEL_LOG as i32).i32_shr_u();
    pay(sink.i64_extend_i32_u(), globals);
    sink.local_get(0).end();
    additions.function(&[ValType::I32], &[ValType::I32], body)
}
