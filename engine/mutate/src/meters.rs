//! The code that charges fuel and stack, and traps when either has run out.

use crate::Splice;
use crate::additions::{Additions, Globals};
use crate::costs::Cost;
use crate::fuel::Charge;
use crate::input::Body;
use crate::scan::BYTES_PER_FUEL_LOG;
use mutarium_abi::Landmarks;
use mutarium_abi::threads::SUSPENDED;
use wasm_encoder::{BlockType, Function, InstructionSink, ValType};

pub fn splices(body: &Body, cost: &Cost, additions: &mut Additions) -> Vec<Splice> {
    let globals = additions.globals;
    let last = body.code.len().saturating_sub(1);
    let mut splices = Vec::new();
    let mut insert = |offset: usize, write: &dyn Fn(&mut InstructionSink)| {
        let mut code = Vec::new();
        write(&mut InstructionSink::new(&mut code));
        splices.push(Splice { range: offset..offset, code });
    };
    let entry =
        cost.entry_fuel.map(|fuel| Charge { offset: 0, fuel, is_checked: cost.stack_bytes.is_none() });
    for &Charge { offset, fuel, is_checked } in entry.iter().chain(&cost.charges) {
        insert(offset, &|sink| {
            add(sink, globals.fuel, -(fuel as i64));
            if is_checked {
                trap_if_negative(sink.global_get(globals.fuel));
            }
        });
    }
    for &offset in &cost.scan.sized {
        let charge = charge_for_bytes(additions);
        insert(offset, &|sink| _ = sink.call(charge));
    }
    if cost.is_allocation {
        let charge = charge_for_bytes(additions);
        insert(last, &|sink| _ = sink.local_get(0).i32_wrap_i64().call(charge).drop());
    }
    if let Some(bytes) = cost.stack_bytes {
        let charge = i64::from(bytes);
        // The block catches branches to the function's end.
        let results: Vec<_> = body.ty.results().iter().flat_map(|&ty| ValType::try_from(ty)).collect();
        let block = additions.block_type(&[], &results);
        insert(0, &|sink| {
            add(sink, globals.stack, -charge);
            trap_if_negative(sink.global_get(globals.stack).global_get(globals.fuel).i64_or());
            sink.block(block);
        });
        cost.scan.returns.iter().for_each(|&offset| insert(offset, &|sink| add(sink, globals.stack, charge)));
        insert(last, &|sink| add(sink.end(), globals.stack, charge));
    }
    splices
}

/// The body of a function that the library leaves to instrumentation, since it needs the count of the stack.
pub fn for_threads(function: u32, landmarks: Landmarks, globals: Globals) -> Option<Function> {
    let (threads, mut body) = (landmarks.threads?, Function::new([]));
    if function == threads.swap_stack {
        body.instructions().global_get(globals.stack).local_get(0).global_set(globals.stack).end();
    } else if function == threads.suspend {
        body.instructions().i64_const(SUSPENDED).global_set(globals.stack).unreachable().end();
    } else {
        return None;
    }
    Some(body)
}

fn add(sink: &mut InstructionSink, global: u32, change: i64) {
    sink.global_get(global).i64_const(change).i64_add().global_set(global);
}

fn trap_if_negative(sink: &mut InstructionSink) {
    sink.i64_const(0).i64_lt_s().if_(BlockType::Empty).unreachable().end();
}

/// A function that charges for a number of bytes, and returns that number.
fn charge_for_bytes(additions: &mut Additions) -> u32 {
    let globals = additions.globals;
    let mut body = Function::new([]);
    let mut sink = body.instructions();
    sink.global_get(globals.fuel).local_get(0).i32_const(BYTES_PER_FUEL_LOG as i32).i32_shr_u();
    trap_if_negative(sink.i64_extend_i32_u().i64_sub().global_set(globals.fuel).global_get(globals.fuel));
    sink.local_get(0).end();
    additions.function(&[ValType::I32], &[ValType::I32], body)
}
