//! Finds and builds the functions that the module needs, starting from its entry.

use crate::instances::{FunctionId, Instances, Key};
use crate::lir::{Function, Op};
use crate::{inspect, optimise};
use index_vec::{IndexVec, index_vec};
use mutarium_abi::arithmetic::{Operation, needs_helper};
use mutarium_abi::site::{SiteTable, Switch};
use mutarium_abi::{BinaryOp, Scalar};
use mutarium_ir::program::Bodies;
use mutarium_ir::{DefKind, Tys};

#[derive(Default)]
pub struct Reach {
    /// What a test can call, the entry first.
    pub reached: Vec<FunctionId>,
    /// The snippet's other mutable functions. What they call may not have been built.
    pub unreached: Vec<FunctionId>,
    pub helpers: Vec<(Scalar, BinaryOp, FunctionId)>,
    /// The functions that are to be inspected, whether or not anything calls them.
    inspected: Vec<FunctionId>,
    /// A helper counts as called twice more, since mutants may need it. So does an inspected function.
    calls: IndexVec<FunctionId, u32>,
    is_seen: IndexVec<FunctionId, bool>,
    /// How many of `reached` have been looked into.
    visited: usize,
    /// Each dispatcher, with the number of choices that it had when it was last built.
    dispatchers: Vec<(FunctionId, Option<usize>)>,
}

impl Reach {
    /// Only code that is reached counts towards whether a program has threads. So the work starts without them, and
    /// starts again if it meets one.
    pub fn new(instances: &mut Instances, mutated: &Bodies, sites: &SiteTable) -> Reach {
        let mut reach = Reach::default();
        reach.add(instances.id(Key::Run));
        while reach.visited < reach.reached.len() {
            reach.follow_calls(instances, sites);
            reach.refresh_dispatchers(instances, sites);
            if instances.lacks_threads() {
                instances.restart_with_threads();
                return Reach::new(instances, mutated, sites);
            }
            if instances.is_inspected {
                reach.inspected = inspect::own_functions(instances);
                reach.inspected.clone().into_iter().for_each(|id| reach.add(id));
            }
        }
        reach.add_unreached(instances, mutated, sites);
        reach.follow_calls(instances, sites);
        if !instances.has_failed {
            reach.absorb(instances);
        }
        reach
    }

    pub fn calls_to(&self, id: FunctionId) -> u32 {
        self.calls[id]
    }

    fn absorb(&mut self, instances: &mut Instances) {
        self.count_calls(instances);
        // A function with one call was found after its caller, so this order finishes the callees first.
        for &id in self.reached[1..].iter().rev() {
            optimise::absorb(instances, id, |callee| self.calls_to(callee) == 1);
        }
        self.count_calls(instances);
    }

    /// Counts the calls of each function, and drops from `reached` the functions that are no longer called.
    fn count_calls(&mut self, instances: &Instances) {
        self.reached.truncate(1);
        self.calls = index_vec![0; instances.count()];
        let kept = self.helpers.iter().map(|helper| helper.2).chain(self.inspected.iter().copied());
        let mut callees: Vec<FunctionId> = kept.flat_map(|id| [id; 2]).collect();
        let mut visited = 0;
        while let Some(built) = self.reached.get(visited).and_then(|&id| instances.built(id)) {
            visited += 1;
            for callee in callees.drain(..).chain(built.function.callees()) {
                self.calls[callee] += 1;
                if self.calls[callee] == 1 {
                    self.reached.push(callee);
                }
            }
        }
    }

    fn add(&mut self, id: FunctionId) {
        self.is_seen.resize(self.is_seen.len().max(id.index() + 1), false);
        if !std::mem::replace(&mut self.is_seen[id], true) {
            self.reached.push(id);
        }
    }

    fn follow_calls(&mut self, instances: &mut Instances, sites: &SiteTable) {
        while let Some(&id) = self.reached.get(self.visited) {
            if instances.lacks_threads() {
                return;
            }
            self.visited += 1;
            if instances.key(id).is_dispatcher() {
                self.dispatchers.push((id, None));
            } else {
                instances.require(id);
                self.add_callees(instances, id, sites);
            }
        }
    }

    /// Builds the dispatchers anew until none has new choices, or until there are new calls to follow.
    fn refresh_dispatchers(&mut self, instances: &mut Instances, sites: &SiteTable) {
        let mut has_built = true;
        while std::mem::take(&mut has_built) && self.visited == self.reached.len() {
            for position in 0..self.dispatchers.len() {
                let id = self.dispatchers[position].0;
                let choices = Some(instances.choices(id));
                if std::mem::replace(&mut self.dispatchers[position].1, choices) != choices {
                    instances.build(id);
                    self.add_callees(instances, id, sites);
                    has_built = true;
                }
            }
        }
    }

    fn add_callees(&mut self, instances: &mut Instances, id: FunctionId, sites: &SiteTable) {
        let Some(built) = instances.built(id).cloned() else { return };
        built.function.callees().for_each(|callee| self.add(callee));
        self.add_helpers(instances, &built.function, sites);
    }

    fn add_helpers(&mut self, instances: &mut Instances, function: &Function, sites: &SiteTable) {
        for instruction in function.instructions() {
            let Op::Checked { operation: Operation::Binary { op, left: ty, .. }, site, .. } = instruction.op
            else {
                continue;
            };
            let mutants = site.map_or(0..0, |site| sites.sites[site as usize].mutants.clone());
            let replacements = mutants.filter_map(|mutant| match sites.mutants[mutant as usize].switch {
                Switch::Instruction(replacement) => Some(replacement),
                Switch::Omit | Switch::Guard => None,
            });
            for op in replacements.chain([op]).filter(|&op| needs_helper(ty, op)) {
                let helper = (ty, op, instances.helper(ty, op));
                if !self.helpers.contains(&helper) {
                    self.helpers.push(helper);
                    self.add(helper.2);
                }
            }
        }
    }

    fn add_unreached(&mut self, instances: &mut Instances, mutated: &Bodies, sites: &SiteTable) {
        let program = instances.program;
        instances.builds_callees = false;
        for def in program.source_defs().filter(|def| mutated.contains_key(def)) {
            let declared = program.def(def);
            if declared.generics.count() > 0
                || !matches!(declared.kind, DefKind::Function(_) | DefKind::Closure)
            {
                continue;
            }
            let id = instances.id(Key::Body(def, Tys::default()));
            if self.is_seen.get(id) == Some(&true) {
                continue;
            } else if instances.built(id).is_none() {
                instances.build(id);
            }
            if let Some(built) = instances.built(id).cloned() {
                self.unreached.push(id);
                self.add_helpers(instances, &built.function, sites);
            }
        }
        instances.builds_callees = true;
    }
}
