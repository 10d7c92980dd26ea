//! Lets threads be suspended. [`mutarium_abi::Threads`] says what the module expects.
//!
//! Each function that can lie between `resume` and `suspend` gets a step beside it, and `resume` becomes the starter.
//! `suspend` just makes the driver return, with the frames still saved. The test's own thread is never suspended, and
//! goes on calling the original functions.
//!
//! A step keeps its whole frame in the thread's [`Segments`]. A function that cannot reach `suspend` has returned before
//! any other thread runs, so all threads share the shadow stack for those. The exception is a function that could fill
//! that stack, since a thread may have asked for a larger one.

use mutarium_abi::Threads;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed, Visitable, Walker};
use wasm_encoder::Function;

use super::driver::Driver;
use super::segments::Segments;
use super::{FINISHED, Functions, Home, Original, Plan, recursion, steps};
use crate::HostError;

const LARGEST_SHARED_FRAME: u32 = 256 << 10;

pub fn rewrite(wasm: &[u8], threads: Threads) -> Result<Vec<u8>, HostError> {
    let original = Original::read(wasm)?;
    let position =
        |function| original.position(function).ok_or_else(|| HostError::new("a thread is imported"));
    let (resume, suspend) = (position(threads.resume)?, position(threads.suspend)?);
    let segments = Segments { current: original.globals + 1, first_helper: original.function_count() + 1 };
    let cycles = recursion::cycles(&original);
    let could_fill_stack = |&position: &usize| {
        original.bodies[position].frame_bytes
            > if cycles[position].is_some() { 0 } else { LARGEST_SHARED_FRAME }
    };
    let last = (0..cycles.len()).filter(could_fill_stack).chain([suspend]).collect();
    let plan = Plan::new(&original, &between(&original, resume, last), Home::Heap(segments));
    let mut functions = Functions::default();
    for (body, position) in original.bodies.iter().zip(0..) {
        match plan.steps[position] {
            Some(step) if position == resume => {
                functions.add(body.validation.ty, &segments.starter(&plan, step))
            }
            _ => {
                functions.types.function(body.validation.ty);
                functions.code.raw(body.code.as_bytes());
            }
        }
    }
    let driver = Driver::new(&plan);
    functions.add(plan.unary(), &driver.main);
    segments.helpers(&plan).iter().for_each(|helper| functions.add(plan.unary(), helper));
    for (body, position) in original.bodies.iter().zip(0..) {
        match plan.steps[position] {
            Some(_) if position == suspend => {
                let mut function = Function::new([]);
                function.instructions().i32_const(FINISHED).end();
                functions.add(plan.unary(), &function);
            }
            Some(step) => functions.add(plan.unary(), &steps::step(&plan, step, body)?),
            None => {}
        }
    }
    driver.parts.iter().for_each(|part| functions.add(plan.unary(), part));
    plan.assemble(&functions)
}

/// One group, of the bodies on any chain of calls from the first to one of the last.
fn between(original: &Original, first: usize, last: Vec<usize>) -> Vec<Option<usize>> {
    let mut graph = DiGraph::<(), ()>::new();
    original.bodies.iter().for_each(|_| _ = graph.add_node(()));
    for (caller, body) in original.bodies.iter().enumerate() {
        // Only the test's thread resumes another, though the code in which it does so is shared.
        let callees = body.callees.iter().filter(|&&callee| callee != first);
        graph.extend_with_edges(callees.map(|&callee| (caller as u32, callee as u32)));
    }
    let mut is_below = vec![false; original.bodies.len()];
    Dfs::new(&graph, NodeIndex::new(first)).iter(&graph).for_each(|body| is_below[body.index()] = true);
    let mut groups = vec![None; original.bodies.len()];
    let above = Dfs::from_parts(last.into_iter().map(NodeIndex::new).collect(), graph.visit_map());
    for body in above.iter(Reversed(&graph)) {
        groups[body.index()] = is_below[body.index()].then_some(0);
    }
    groups
}
