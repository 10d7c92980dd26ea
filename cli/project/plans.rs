//! The plans of a project's crates, as their build scripts complete them.

use std::collections::HashMap;

use mutarium_lab::{CratePlan, Form};

use super::cache::{Digest, digest};
use super::scripts::Scripts;
use crate::progress::Activity;

pub struct Plans<'a> {
    pub crates: Vec<CratePlan>,
    scripts: Scripts<'a>,
    identities: HashMap<usize, Digest>,
}

/// Adds the crate to `found`, after all that it leads to. `descends` says whose dependencies count.
pub fn add_from_below(
    crates: &[CratePlan],
    position: usize,
    descends: fn(&CratePlan) -> bool,
    found: &mut Vec<usize>,
) {
    if !found.contains(&position) {
        for &(_, used) in crates[position].dependencies.iter().filter(|_| descends(&crates[position])) {
            add_from_below(crates, used, descends, found);
        }
        found.push(position);
    }
}

impl<'a> Plans<'a> {
    pub fn new(crates: Vec<CratePlan>, scripts: Scripts<'a>) -> Self {
        Self { crates, scripts, identities: HashMap::new() }
    }

    /// Runs the build scripts of these crates and of those below them, all at once, since Cargo then runs them side by side.
    pub fn run_scripts(&mut self, positions: impl IntoIterator<Item = usize>, activity: &Activity) {
        let mut below = Vec::new();
        positions
            .into_iter()
            .for_each(|position| add_from_below(&self.crates, position, |_| true, &mut below));
        for (failed, complaint) in self.scripts.settle(&below, &mut self.crates, activity) {
            activity.log(&format!("The build script of {} fails", self.crates[failed].name));
            complaint.lines().for_each(|line| activity.log(line));
            self.crates[failed].form = Form::LeftOut("its build script fails".into());
        }
    }

    /// Stands for all that Cargo would tell rustc about the crate and those below it, once their scripts have run.
    pub fn identity(&mut self, position: usize) -> Digest {
        if let Some(&known) = self.identities.get(&position) {
            return known;
        }
        let mut plan = self.crates[position].clone();
        let below: Vec<_> =
            plan.dependencies.drain(..).map(|(name, used)| (name, self.identity(used))).collect();
        let identity = digest(format!("{plan:?} {below:?}").as_bytes());
        self.identities.insert(position, identity);
        identity
    }
}
