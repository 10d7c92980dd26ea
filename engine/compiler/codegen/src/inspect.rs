//! Compiles a program for people to read, and not to run.
//!
//! A module that only runs tests inlines most of the snippet, and leaves out what no test calls. This one keeps
//! each function apart, as a module with mutants does, and has them all.

use crate::instances::{FunctionId, Instances, Key};
use crate::reach::Reach;
use crate::{emit, lir};
use index_vec::IndexVec;
use mutarium_abi::Description;
use mutarium_abi::module::function::RUN;
use mutarium_abi::site::SiteTable;
use mutarium_ir::program::Bodies;
use mutarium_ir::{DefId, Program, Sources, Tys};
use rustc_hash::FxHashMap;

pub struct Inspection {
    pub wasm: Vec<u8>,
    /// What each function is that an instruction may call.
    pub keys: IndexVec<FunctionId, Key>,
    /// The instances of each of the snippet's bodies.
    pub own: FxHashMap<DefId, Vec<OwnFunction>>,
}

/// A function or a closure, or a constant or a static as a function that returns its value.
pub struct OwnFunction {
    pub def: DefId,
    pub args: Tys,
    pub code: lir::Function,
    /// Among the module's functions.
    pub index: u32,
}

/// The program must have no errors. Returns nothing after reporting that the program is past a limit.
pub fn inspect(program: &Program, sources: &Sources) -> Option<Inspection> {
    let (mutated, sites) = (Bodies::default(), SiteTable::default());
    let mut instances = Instances::new(program, sources, &mutated);
    instances.is_inspected = true;
    let reach = Reach::new(&mut instances, &mutated, &sites);
    if instances.has_failed || program.error_count() > 0 {
        return None;
    }
    let mut own: FxHashMap<DefId, Vec<OwnFunction>> = FxHashMap::default();
    for (index, &id) in (RUN..).zip(&reach.reached) {
        if let Key::Body(def, args) = instances.key(id)
            && let Some(built) = instances.built(id).filter(|_| program.has_source(*def))
        {
            let function = OwnFunction { def: *def, args: args.clone(), code: built.function.clone(), index };
            own.entry(*def).or_default().push(function);
        }
    }
    let keys = (0..instances.count()).map(|id| instances.key(id.into()).clone()).collect();
    Some(Inspection { wasm: emit::module(instances, reach, Description::default()).wasm, keys, own })
}

/// Each of the snippet's bodies that is not generic, and each instance of the others that is known so far.
pub fn own_functions(instances: &mut Instances) -> Vec<FunctionId> {
    let program = instances.program;
    let plain = program
        .source_defs()
        .filter(|&def| program.def(def).generics.count() == 0 && program.gap_cause(def).is_none());
    let mut bodies: Vec<(DefId, Tys)> = plain.map(|def| (def, Tys::default())).collect();
    for id in 0..instances.count() {
        if let Key::Body(def, args) | Key::Initialise(def, args) = instances.key(id.into()) {
            bodies.push((*def, args.clone()));
        }
    }
    bodies.retain(|&(def, _)| {
        let owner = program.body_owner(def);
        program.hir.bodies.contains_key(&owner)
            && !matches!(program.def(owner).kind, mutarium_ir::DefKind::AnonConst(_))
    });
    bodies.into_iter().map(|(def, args)| instances.id(Key::Body(def, args))).collect()
}
