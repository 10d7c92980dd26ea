//! Decides where fuel and stack are charged, and how much.
//!
//! Compiling the added code takes longer than running it, so there is as little as still bounds every run.
//! Fuel is charged for each round of a loop and each call of a large function, as the number of instructions
//! that might run before the next charge; a small function is paid for by its caller. Stack is charged by one
//! function in each cycle of calls, for the whole chain of frames that can lead on to the next such charge.

use crate::Error;
use crate::input::{Body, Input};
use mutarium_abi::module::function;
use wasmparser::{BinaryReader, Operator, OperatorsReader};

/// Copying, filling, printing or allocating `1 << BYTES_PER_FUEL_LOG` bytes costs one unit.
pub const BYTES_PER_FUEL_LOG: u32 = 5;
/// A function that may cost more pays for itself, so that callers pay little for calls that they skip.
const LARGEST_PREPAID_FUEL: u64 = 60;
/// Most code is charged for branches that it skips. So that a loop with none burns fuel about as fast, a round
/// costs this much more, and a slow instruction as much as the time that it takes.
const ROUND_FUEL: u64 = 16;
const DIVISION_FUEL: u64 = 40;
const PRINT_FUEL: u64 = 2000;
/// What a host's frame holds beside the parameters and locals.
const FRAME_OVERHEAD_BYTES: u32 = 64;

/// The charges in one function. Offsets count from its first instruction.
#[derive(Default)]
pub struct Cost {
    pub fuel: Vec<(usize, u64)>,
    pub stack_bytes: Option<u32>,
    /// Instructions that cost fuel by the number of bytes on top of the operand stack.
    pub sized: Vec<usize>,
    /// It costs fuel by its first argument, once it has succeeded.
    pub is_allocation: bool,
    /// Instructions that leave the function without branching to its end.
    pub returns: Vec<usize>,
}

/// What one function contains. Its regions are `cost.fuel`: itself first, then its loops.
#[derive(Default)]
struct Scan {
    cost: Cost,
    /// The region of each call, and the callee's position among the bodies.
    calls: Vec<(usize, usize)>,
    calls_indirectly: bool,
}

/// What calling a function adds to its caller's charges.
#[derive(Clone, Copy, Default)]
struct Owed {
    fuel: u64,
    /// The frames between the call and a charge for stack, if it can lead to one.
    stack_bytes: Option<u32>,
}

pub fn estimate(input: &Input) -> Result<Vec<Cost>, Error> {
    let functions = input.bodies.iter().zip(input.imported_functions..);
    let mut scans = functions.map(|(body, index)| scan(input, body, index)).collect::<Result<Vec<_>, _>>()?;
    let (order, mut closes_cycle) = callees_first(&scans);
    if scans.iter().any(|scan| scan.calls_indirectly) {
        closes_cycle.fill(true);
    }
    let pays_itself = Owed { fuel: 0, stack_bytes: Some(0) };
    let mut owed = vec![pays_itself; scans.len()];
    for index in order {
        let Scan { cost, calls, .. } = &mut scans[index];
        let mut frames_below = None;
        for &(region, callee) in calls.iter() {
            cost.fuel[region].1 += owed[callee].fuel;
            frames_below = frames_below.max(owed[callee].stack_bytes);
        }
        let frame = input.bodies[index].local_bytes.saturating_add(FRAME_OVERHEAD_BYTES);
        let frames = frames_below.map(|below| frame.saturating_add(below));
        if closes_cycle[index] {
            cost.stack_bytes = frames.or(Some(frame));
            continue;
        }
        let is_prepaid = cost.fuel[0].1 <= LARGEST_PREPAID_FUEL;
        owed[index] = Owed { fuel: if is_prepaid { cost.fuel.remove(0).1 } else { 0 }, stack_bytes: frames };
    }
    Ok(scans.into_iter().map(|scan| scan.cost).collect())
}

fn scan(input: &Input, body: &Body, index: u32) -> Result<Scan, Error> {
    let mut scan = Scan::default();
    scan.cost.fuel.push((0, 0));
    // What these two do depends on earlier tests.
    if input.is_compiled && matches!(index, function::RESET | function::GROW_HEAP) {
        scan.cost.is_allocation = index == function::GROW_HEAP;
        return Ok(scan);
    }
    let mut reader = OperatorsReader::new(BinaryReader::new(body.code, 0));
    let (mut region, mut enclosing) = (0, Vec::new());
    let mut constant_on_top = None;
    while !reader.eof() {
        let (instruction, offset) = reader.read_with_offset()?;
        scan.cost.fuel[region].1 += weight(&instruction);
        let known_bytes = constant_on_top.take();
        if let Operator::Return | Operator::ReturnCall { .. } | Operator::ReturnCallIndirect { .. } =
            instruction
        {
            scan.cost.returns.push(offset);
        }
        match instruction {
            Operator::I32Const { value } => constant_on_top = Some(value as u32),
            Operator::Block { .. } | Operator::If { .. } => enclosing.push(region),
            Operator::Loop { .. } => {
                enclosing.push(std::mem::replace(&mut region, scan.cost.fuel.len()));
                scan.cost.fuel.push((reader.original_position(), ROUND_FUEL));
            }
            Operator::End => region = enclosing.pop().unwrap_or(0),
            Operator::Call { function_index: function::PRINT } if input.is_compiled => {
                scan.cost.fuel[region].1 += PRINT_FUEL;
                scan.cost.sized.push(offset)
            }
            Operator::Call { function_index } | Operator::ReturnCall { function_index } => {
                let callee = function_index.wrapping_sub(input.imported_functions) as usize;
                scan.calls.extend((callee < input.bodies.len()).then_some((region, callee)));
            }
            Operator::CallIndirect { .. }
            | Operator::ReturnCallIndirect { .. }
            | Operator::CallRef { .. }
            | Operator::ReturnCallRef { .. } => scan.calls_indirectly = true,
            Operator::MemoryCopy { .. }
            | Operator::MemoryFill { .. }
            | Operator::MemoryInit { .. }
            | Operator::TableCopy { .. }
            | Operator::TableFill { .. } => match known_bytes {
                Some(bytes) if bytes < 1 << 12 => {
                    scan.cost.fuel[region].1 += u64::from(bytes >> BYTES_PER_FUEL_LOG)
                }
                _ => scan.cost.sized.push(offset),
            },
            _ => {}
        }
    }
    Ok(scan)
}

fn weight(instruction: &Operator) -> u64 {
    use Operator::*;
    match instruction {
        I32DivS | I32DivU | I32RemS | I32RemU | I64DivS | I64DivU | I64RemS | I64RemU | F32Div | F64Div
        | F32Sqrt | F64Sqrt => DIVISION_FUEL,
        _ => 1,
    }
}

/// The functions in depth-first post-order, and for each whether it is called from below itself.
fn callees_first(scans: &[Scan]) -> (Vec<usize>, Vec<bool>) {
    let mut order = Vec::with_capacity(scans.len());
    let [mut is_seen, mut is_open, mut closes_cycle] = [(); 3].map(|()| vec![false; scans.len()]);
    let mut path = Vec::new();
    for root in 0..scans.len() {
        let mut next = Some(root);
        loop {
            match next {
                Some(function) if is_seen[function] => closes_cycle[function] |= is_open[function],
                Some(function) => {
                    (is_seen[function], is_open[function]) = (true, true);
                    path.push((function, scans[function].calls.iter()));
                }
                None => order
                    .extend(path.pop().map(|(function, _)| function).inspect(|&done| is_open[done] = false)),
            }
            let Some((_, calls)) = path.last_mut() else { break };
            next = calls.next().map(|&(_, callee)| callee);
        }
    }
    (order, closes_cycle)
}

#[cfg(test)]
mod tests {
    use super::*;
    use wasm_encoder::{
        BlockType, CodeSection, Function, FunctionSection, InstructionSink, Module, TypeSection,
    };

    fn costs(functions: &[&dyn Fn(&mut InstructionSink)]) -> Vec<Cost> {
        let (mut types, mut declared, mut code) =
            (TypeSection::new(), FunctionSection::new(), CodeSection::new());
        types.ty().function([], []);
        for write in functions {
            let mut function = Function::new([]);
            write(&mut function.instructions());
            function.instructions().end();
            declared.function(0);
            code.function(&function);
        }
        let mut module = Module::new();
        module.section(&types).section(&declared).section(&code);
        estimate(&Input::parse(module.as_slice()).unwrap()).unwrap()
    }

    #[test]
    fn a_loop_pays_for_the_small_function_that_it_calls() {
        let costs =
            costs(&[&|sink| _ = sink.loop_(BlockType::Empty).call(1).end(), &|sink| _ = sink.nop().nop()]);
        assert_eq!(costs[0].fuel, [(2, ROUND_FUEL + 2 + 3)]);
        assert_eq!(costs[1].fuel, []);
        assert!(costs.iter().all(|cost| cost.stack_bytes.is_none()));
    }

    #[test]
    fn one_function_of_a_cycle_pays_for_all_its_frames() {
        let costs = costs(&[&|sink| _ = sink.call(1), &|sink| _ = sink.call(2).call(0), &|_| {}]);
        let stacks: Vec<_> = costs.iter().map(|cost| cost.stack_bytes).collect();
        assert_eq!(stacks, [Some(2 * FRAME_OVERHEAD_BYTES), None, None]);
        assert_eq!(costs[0].fuel, [(0, 2 + 3 + 1)]);
    }

    #[test]
    fn only_a_copy_of_unknown_size_is_charged_while_it_runs() {
        let costs = costs(&[&|sink| _ = sink.i32_const(64).memory_copy(0, 0).local_get(0).memory_copy(0, 0)]);
        assert_eq!(costs[0].sized, [9]);
    }
}
