//! Checks initialisation, moves, mutability and borrows, on MIR before drop elaboration.
//!
//! Borrows follow the rules of non-lexical lifetimes (Rust RFC 2094). The checker must never refuse what rustc
//! accepts, so wherever it cannot tell whether rustc relates two lifetimes, it leaves them unrelated.

mod closures;
mod conflicts;
mod function;
mod guards;
mod lifetimes;
mod liveness;
mod loans;
mod moves;
mod mutability;
mod names;
mod panics;
mod regions;
mod syntax;

use function::Function;
use mutarium_ir::program::Bodies;
use mutarium_ir::{DefId, Program, typed};
use mutarium_types::Oracle;
use std::cmp::Reverse;

use syntax::Syntax;

/// Reports the errors in a body and in its closures.
pub fn check(program: &Program, typed: &typed::Body, bodies: &Bodies) {
    guards::check(program, typed);
    let syntax = Syntax::of(program, typed);
    let oracle = Oracle::within(program, typed.owner);
    // A closure comes before the code that can call it.
    let mut order: Vec<DefId> = bodies.keys().copied().collect();
    order.sort_by_key(|&def| (def == typed.owner, bodies[&def].span.end, Reverse(def)));
    let function = |def| Function::new(program, &oracle, typed, &syntax, def, &bodies[&def]);
    let mut known = regions::Known::default();
    if typed.closures.values().any(closures::may_call_indirectly) {
        order.iter().rev().for_each(|&def| regions::hand_down_callees(&function(def), &mut known));
    }
    for def in order {
        let function = function(def);
        let unset = moves::check(&function);
        mutability::check(&function, &unset);
        panics::check(&function);
        let regions = regions::infer(&function, &known);
        loans::check(&function, &regions);
        lifetimes::check(&function, &regions);
        closures::check_bounds(&function, &regions);
        closures::check_generality(&function, &regions);
        if function.closure.is_some() {
            let requirements = closures::summarise(&function, &regions);
            closures::check_annotated(&function, def, &regions, &requirements);
            known.summaries.insert(def, requirements);
            known.lent_by_calls.insert(def, closures::lent_by_call(&regions));
        }
    }
}
