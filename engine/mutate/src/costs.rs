//! Decides where fuel and stack are charged, and how much.
//!
//! Compiling the added code takes longer than running it, so there is as little as still bounds every run. A
//! small function's fuel is paid by its caller. Stack is charged by one function in each cycle of calls, for the
//! lightest chain of frames that leads back to it, as rustc's debug build would lay them out.

use crate::Error;
use crate::fuel::{self, Charge};
use crate::input::Input;
use crate::scan::{Scan, scan};
use mutarium_abi::module::function;
use mutarium_abi::{DebugFrame, Description, Placement};
use std::borrow::Cow;

/// A function that may cost more pays for itself, so that callers pay little for calls that they skip.
const LARGEST_PREPAID_FUEL: u64 = 100;
/// What a frame is taken to hold beside its parameters and locals, where rustc has no say.
const FRAME_OVERHEAD_BYTES: u32 = 64;

/// A frame this large is charged even where it is not repeated.
const LARGE_FRAME_BYTES: u32 = 4096;

/// The charges in one function.
#[derive(Default)]
pub struct Cost {
    pub scan: Scan,
    /// Nothing if its callers pay.
    pub entry_fuel: Option<u64>,
    pub charges: Vec<Charge>,
    pub stack_bytes: Option<u32>,
    /// It costs fuel by its first argument, once it has succeeded.
    pub is_allocation: bool,
}

pub fn estimate(input: &Input, description: &Description) -> Result<Vec<Cost>, Error> {
    let mut costs = Vec::with_capacity(input.bodies.len());
    for (body, index) in input.bodies.iter().zip(input.imported_functions..) {
        costs.push(match index {
            // What these two do depends on earlier tests.
            function::RESET | function::GROW_HEAP => {
                Cost { is_allocation: index == function::GROW_HEAP, ..Cost::default() }
            }
            _ => Cost { scan: scan(input, body)?, ..Cost::default() },
        });
    }
    let (order, mut closes_cycle) = callees_first(&costs);
    if costs.iter().any(|cost| cost.scan.calls_indirectly) {
        closes_cycle.fill(true);
    }
    // What calling each function adds to its caller: fuel, and the frames on the way to a charge for stack.
    let (mut owed_fuel, mut owed_frames) = (vec![0; costs.len()], vec![Some(0); costs.len()]);
    for index in order {
        let cost = &mut costs[index];
        let entry_fuel;
        let placements = placements_in(description, index as u32 + input.imported_functions);
        (cost.charges, entry_fuel) = fuel::place(&cost.scan.steps, placements, &owed_fuel);
        // Calls can multiply without any loop, so those that are paid for on credit need a check above them.
        let calls_on_credit = !cost.scan.callees.is_empty() && cost.charges.iter().any(|it| !it.is_checked);
        if closes_cycle[index] || calls_on_credit || entry_fuel > LARGEST_PREPAID_FUEL {
            cost.entry_fuel = Some(entry_fuel);
        } else {
            owed_fuel[index] = entry_fuel;
        }
        let function = index as u32 + input.imported_functions;
        let frame = description
            .debug_frames
            .get(&function)
            .map_or_else(|| Cow::Owned(plain_frame(input, index, cost)), Cow::Borrowed);
        let owed = |&(callee, inlined): &(u32, u32)| {
            owed_frames[(callee - input.imported_functions) as usize]
                .map(|below: u32| below.saturating_add(inlined))
        };
        let frames_below = frame.calls.iter().filter_map(owed).min();
        let frames = frames_below.map(|below| below.saturating_add(frame.bytes));
        (cost.stack_bytes, owed_frames[index]) = match (closes_cycle[index], frame.bytes >= LARGE_FRAME_BYTES)
        {
            (true, _) => (frames.or(Some(frame.bytes)), None),
            (false, true) => (Some(frame.bytes), frames_below),
            (false, false) => (None, frames),
        };
    }
    Ok(costs)
}

/// The frame of a function that rustc knows nothing of: one of a `.wat` snippet, or one that every module has.
fn plain_frame(input: &Input, index: usize, cost: &Cost) -> DebugFrame {
    let calls = cost.scan.callees.iter().map(|&callee| (callee as u32 + input.imported_functions, 0));
    DebugFrame {
        bytes: input.bodies[index].local_bytes().saturating_add(FRAME_OVERHEAD_BYTES),
        calls: calls.collect(),
    }
}

pub fn placements_in(description: &Description, function: u32) -> &[Placement] {
    let before = |function| description.placements.partition_point(|placement| placement.function < function);
    &description.placements[before(function)..before(function + 1)]
}

/// The functions in depth-first post-order, and for each whether it is called from below itself.
fn callees_first(costs: &[Cost]) -> (Vec<usize>, Vec<bool>) {
    let mut order = Vec::with_capacity(costs.len());
    let [mut is_seen, mut is_open, mut closes_cycle] = [(); 3].map(|()| vec![false; costs.len()]);
    let mut path = Vec::new();
    for root in 0..costs.len() {
        let mut next = Some(root);
        loop {
            match next {
                Some(function) if is_seen[function] => closes_cycle[function] |= is_open[function],
                Some(function) => {
                    (is_seen[function], is_open[function]) = (true, true);
                    path.push((function, costs[function].scan.callees.iter()));
                }
                None => order
                    .extend(path.pop().map(|(function, _)| function).inspect(|&done| is_open[done] = false)),
            }
            let Some((_, calls)) = path.last_mut() else { break };
            next = calls.next().copied();
        }
    }
    (order, closes_cycle)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The functions are named `$0`, `$1` and so on, and follow those that every module has.
    fn costs(functions: &str) -> Vec<Cost> {
        let named =
            functions.split("(func").skip(1).enumerate().map(|(nth, rest)| format!("(func ${nth}{rest}"));
        let fixed = "(func)".repeat(function::RUN as usize);
        let module =
            wat::parse_str(format!("(module (memory 1) {fixed} {})", named.collect::<String>())).unwrap();
        let mut costs = estimate(&Input::parse(&module).unwrap(), &Description::default()).unwrap();
        costs.split_off(function::RUN as usize)
    }

    /// In the order of the code, each with whether it is checked.
    fn charges(cost: &Cost) -> Vec<(u64, bool)> {
        let mut charges = cost.charges.clone();
        charges.sort_by_key(|charge| charge.offset);
        charges.iter().map(|charge| (charge.fuel, charge.is_checked)).collect()
    }

    #[test]
    fn a_loop_pays_for_the_small_function_that_it_calls() {
        let costs = costs("(func (loop (call $1) (br 0))) (func nop nop)");
        assert_eq!(charges(&costs[0]), [(32 + 8 + 1 + 3, true)]);
        assert_eq!((costs[1].entry_fuel, charges(&costs[1])), (None, vec![]));
        assert!(costs.iter().all(|cost| cost.stack_bytes.is_none()));
    }

    #[test]
    fn a_long_arm_pays_for_itself_and_a_short_one_is_paid_ahead() {
        let with_arm = |nops: usize| {
            let arm = "nop ".repeat(nops);
            charges(&costs(&format!("(func (loop (if (i32.const 0) (then {arm})) (br 0)))"))[0])
        };
        assert_eq!(with_arm(20), [(32 + 3 + 21, true)]);
        assert_eq!(with_arm(200), [(32 + 3, true), (201, false)]);
    }

    #[test]
    fn a_round_pays_neither_for_what_follows_the_loop_nor_for_a_panic() {
        let nops = "nop ".repeat(40);
        let round = format!("(if (i32.const 0) (then {nops} unreachable)) (br_if 0 (i32.const 1))");
        assert_eq!(
            charges(&costs(&format!("(func (loop {round}) {nops})"))[0]),
            [(32 + 4, true), (42, false)]
        );
    }

    #[test]
    fn calls_that_multiply_without_a_loop_meet_a_check() {
        let level =
            |next| format!("(func (if (i32.const 1) (then {})))", format!("(call ${next})").repeat(9));
        let costs = costs(&format!("{} {} (func)", level(1), level(2)));
        assert_eq!(
            costs.iter().map(|cost| cost.entry_fuel.is_some()).collect::<Vec<_>>(),
            [true, true, false]
        );
    }

    #[test]
    fn one_function_of_a_cycle_pays_for_all_its_frames() {
        let costs = costs("(func (call $1)) (func (call $2) (call $0)) (func)");
        let stacks: Vec<_> = costs.iter().map(|cost| cost.stack_bytes).collect();
        assert_eq!(stacks, [Some(2 * FRAME_OVERHEAD_BYTES), None, None]);
        assert_eq!(costs[0].entry_fuel, Some(9 + 17 + 1));
    }

    #[test]
    fn only_a_copy_of_unknown_size_is_charged_while_it_runs() {
        let costs = costs("(func i32.const 64 memory.copy local.get 0 memory.copy)");
        assert_eq!(costs[0].scan.sized, [9]);
    }
}
