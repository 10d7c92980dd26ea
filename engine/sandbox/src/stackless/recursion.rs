//! Makes steps of the functions that are part of a cycle of calls.
//!
//! A browser's worker may hold only 1,500 calls, where rustc's test thread holds tens of thousands. In the rewritten
//! module a call within a cycle goes through the driver, and a call from outside the cycle goes to a starter.
//!
//! ```text
//! 0 │ saved frames ──▶ │ OFFSET: the memory of the original module
//! ```
//!
//! Every access of the original moves up by [`OFFSET`], so the program sees the addresses that it always does. Its
//! counts of fuel and stack are copied with the rest, and a run ends exactly as it would have on a larger stack.

use mutarium_abi::module::MEMORY_BYTES;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use wasm_encoder::reencode::Reencode;

use super::driver::Driver;
use super::relocate::{self, Relocator};
use super::{Functions, Home, Original, Plan, steps};
use crate::HostError;

/// The room for saved frames: 1 KB for each of the smallest frames that fit rustc's stack.
pub const OFFSET: u32 = 128 << 20;
// A frame that overflows the shadow stack wraps around to the last addresses, which must stay out of bounds.
const _: () = assert!(OFFSET + MEMORY_BYTES < u32::MAX - (64 << 20));

pub fn rewrite(wasm: &[u8]) -> Result<Vec<u8>, HostError> {
    let original = Original::read(wasm)?;
    let mut relocator = Relocator {
        first_helper: original.function_count() + 1,
        imports: original.import_types.len() as u32,
    };
    let plan = Plan::new(&original, &cycles(&original), Home::Below(relocator));
    let (mut functions, mut steps) = (Functions::default(), Vec::new());
    for (body, step) in original.bodies.iter().zip(&plan.steps) {
        let ty = body.validation.ty;
        match step {
            None => {
                let mut function = relocator.new_function_with_parsed_locals(&body.code)?;
                // A run that ends in a panic leaves its frames behind.
                if body.validation.index == original.reset {
                    function.instructions().i32_const(0).global_set(plan.frames_end);
                }
                functions.add(ty, function.raw(relocator.code(&body.code)?));
            }
            Some(step) => {
                functions.add(ty, &steps::starter(&plan, *step, &original.types[ty as usize])?);
                steps.push(steps::step(&plan, *step, body)?);
            }
        }
    }
    let driver = Driver::new(&plan);
    functions.add(plan.unary(), &driver.main);
    relocate::helpers().iter().for_each(|helper| functions.add(plan.ternary(), helper));
    relocate::import_wrappers(&original).for_each(|(ty, wrapper)| functions.add(ty, &wrapper));
    steps.iter().for_each(|step| functions.add(plan.unary(), step));
    driver.parts.iter().for_each(|part| functions.add(plan.unary(), part));
    plan.assemble(&functions)
}

/// For each function, the number of the set of functions that all lead to each other, if it is in one.
pub(super) fn cycles(original: &Original) -> Vec<Option<usize>> {
    let edges = (0..)
        .zip(&original.bodies)
        .flat_map(|(caller, body)| body.callees.iter().map(move |&callee| (caller, callee as u32)));
    let graph = DiGraph::<(), ()>::from_edges(edges);
    let mut cycles = vec![None; original.bodies.len()];
    for (number, members) in kosaraju_scc(&graph).iter().enumerate() {
        if members.len() > 1 || graph.contains_edge(members[0], members[0]) {
            members.iter().for_each(|member| cycles[member.index()] = Some(number));
        }
    }
    cycles
}
