//! Finds the places to mutate and their legal replacements.
//!
//! Each body first proposes changes at its own nodes. One written place may be proposed many times, since a macro
//! can be expanded more than once, and a change becomes a mutant only if it was proposed at all of them. Then the
//! bodies are rewritten to hold the mutants, and the counters for coverage.

mod coverage;
mod functions;
mod ignore;
#[cfg(test)]
mod manual;
mod proposal;
mod propose;
mod rewrite;
mod snippet;
mod table;
mod tree;

pub use functions::name as function_name;

use mutarium_abi::operator::OperatorSet;
use mutarium_abi::site::SiteTable;
use mutarium_ir::{Program, Sources, typed};
use rewrite::Rewriter;
use tree::Tree;

pub struct Planted {
    /// The bodies that hold a site or a counter.
    pub bodies: Vec<typed::Body>,
    pub table: SiteTable,
}

/// The program must have been checked. Its gaps get no mutants.
pub fn plant(program: &Program, sources: &Sources, operators: &OperatorSet) -> Planted {
    let snippet = snippet::Snippet::new(program, sources, *operators);
    let trees: Vec<Tree> = program.sound_bodies().filter_map(|body| Tree::new(&snippet, body)).collect();
    let proposals: Vec<_> = trees.iter().map(propose::all).collect();
    let (functions, listed) = functions::list(&trees);
    let mut table = SiteTable { functions, ..SiteTable::default() };
    let numbers = table::fill(&mut table, &snippet, &trees, &listed, &proposals);

    let mut counters = coverage::Counters::default();
    let mut bodies = Vec::new();
    for (tree, proposals) in trees.iter().zip(&proposals) {
        let mut rewriter = Rewriter::new(tree);
        let points = counters.find(tree);
        rewriter.plant(proposals, &numbers, &table);
        points.into_iter().for_each(|(point, counter)| rewriter.count(point, counter));
        bodies.extend(rewriter.finish());
    }
    table.counters = counters.list;
    Planted { bodies, table }
}
