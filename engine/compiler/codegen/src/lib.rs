//! Turns a checked program into a WebAssembly module.
//!
//! Each function is built for its concrete types into a low-level IR, cleaned up, and written as wasm. The host
//! translates the module on every run, so small code matters as much as fast code.

mod build;
mod data;
mod emit;
mod erased;
mod graph;
mod inspect;
mod instances;
mod layout;
pub mod lir;
mod optimise;
mod piece;
mod reach;

pub use emit::runtime_name;
pub use inspect::{Inspection, OwnFunction, inspect};
pub use instances::Key;
pub use layout::measure;

use instances::Instances;
use mutarium_abi::site::SiteTable;
use mutarium_abi::{Constant, DescribedModule, Description, Test};
use mutarium_ir::program::Bodies;
use mutarium_ir::{DefId, Program, Sources};
use reach::Reach;

/// The program must have been checked, and code that reaches one of its gaps ends the test. The bodies in `mutated` replace the program's own, and `sites` describes the
/// marks in them. Returns `None` after reporting that the program is past a limit.
pub fn generate(
    program: &Program,
    sources: &Sources,
    mutated: &Bodies,
    sites: SiteTable,
) -> Option<DescribedModule> {
    let mut instances = Instances::new(program, sources, mutated);
    let reach = Reach::new(&mut instances, mutated, &sites);
    if instances.has_failed {
        return None;
    }
    let range = |def: DefId| {
        let span = program.hir.items.get(&def).map_or(program.def(def).span, |item| item.span);
        span.start..span.end
    };
    let tests = program.hir.tests.iter().map(|test| Test {
        name: test.name.clone(),
        range: test.span.start..test.span.end,
        crate_root: program.crate_of(test.function).plan.root.clone(),
        ignored: test.ignored,
        should_panic: test.should_panic,
        expected_panic: test.expected_panic.clone(),
    });
    let constants = instances
        .constants
        .iter()
        .map(|&(def, _)| Constant { name: program.def(def).name.to_string(), range: range(def) });
    let description = Description {
        tests: tests.collect(),
        constants: constants.collect(),
        sites,
        unwinds: instances.unwinds,
        wraps: program.wraps,
        ..Description::default()
    };
    Some(emit::module(instances, reach, description))
}
