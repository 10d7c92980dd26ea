//! The crates of a program, and the questions about where a definition comes from.

use crate::image::Library;
use crate::plan::{CratePlan, Role};
use crate::program::Facts;
use crate::{DefId, Edition, Name, Program};
use fixedbitset::FixedBitSet;

/// `std` is 0. The crates of the plan follow in their order, and then the doc tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CrateId(pub u32);

pub struct Crate {
    pub plan: CratePlan,
    /// The crate itself, those that its code names, and those that they see. Only their impls apply in it.
    pub sees: FixedBitSet,
    /// Nothing more is done with its definitions: it was only read for its doc tests, or could not be read to the end.
    pub is_set_aside: bool,
    pub is_no_std: bool,
    /// The names that `extern crate` gives at its root.
    pub externs: Vec<Name>,
    /// Where its extension starts among the sources.
    pub extension_start: u32,
    pub(crate) store: Store,
}

pub(crate) enum Store {
    Source(Vec<Facts>),
    Image(Library),
}

impl CrateId {
    pub const STD: CrateId = CrateId(0);

    pub fn of_plan(position: usize) -> CrateId {
        CrateId(position as u32 + 1)
    }

    /// In the plan. `std` has none.
    pub fn position(self) -> usize {
        self.index() - 1
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The crate's first definition is its root module.
    pub fn root(self) -> DefId {
        DefId::new(self, 0)
    }
}

impl Program {
    /// Adds a crate that has no definitions yet.
    pub fn add_crate(&mut self, plan: CratePlan) -> CrateId {
        let id = CrateId(self.crates.len() as u32);
        let (sees, store) =
            ([CrateId::STD.index(), id.index()].into_iter().collect(), Store::Source(Vec::new()));
        self.crates.push(Crate {
            plan,
            sees,
            is_set_aside: false,
            is_no_std: false,
            externs: Vec::new(),
            extension_start: u32::MAX,
            store,
        });
        id
    }

    /// Gives a crate the definitions of its image.
    pub fn link(&mut self, id: CrateId, library: Library) {
        // The impls of `std` are many, and are decoded only group by group.
        if id != CrateId::STD {
            for (group, entries) in library.all_impls() {
                self.impls.entry(group).or_default().extend(entries);
            }
        }
        self.crates[id.index()].store = Store::Image(library);
    }

    /// Records that the code of `user` names the crate `used`.
    pub fn use_crate(&mut self, user: CrateId, used: CrateId) {
        if !self.sees(user, used) {
            let seen = self.crates[used.index()].sees.clone();
            self.crates[user.index()].sees.union_with(&seen);
        }
    }

    pub fn sees(&self, user: CrateId, other: CrateId) -> bool {
        self.crates[user.index()].sees.contains(other.index())
    }

    pub fn crate_ids(&self) -> impl Iterator<Item = CrateId> + use<> {
        (0..self.crates.len() as u32).map(CrateId)
    }

    pub fn crate_of(&self, def: DefId) -> &Crate {
        &self.crates[def.krate().index()]
    }

    pub fn role(&self, def: DefId) -> Role {
        self.crate_of(def).plan.role
    }

    pub fn edition(&self, def: DefId) -> Edition {
        self.crate_of(def).plan.edition
    }

    /// Whether a rule of edition 2024 applies. Ask only where the answer changes what a name or a type is.
    pub fn follows_2024(&self, def: DefId) -> bool {
        self.edition_mattered.set(true);
        self.edition(def) >= Edition::E2024
    }

    /// Whether this program is `std` being compiled.
    pub fn builds_std(&self) -> bool {
        self.has_source(CrateId::STD.root())
    }

    /// Whether the definition is compiled from source in this program, and so has HIR and a place in the sources.
    pub fn has_source(&self, def: DefId) -> bool {
        matches!(self.crate_of(def).store, Store::Source(_))
    }

    /// Whether the definition is known to be valid Rust, so that only our own gaps could make a check fail.
    pub fn is_trusted(&self, def: DefId) -> bool {
        let home = self.crate_of(def);
        let is_vouched_for =
            || home.plan.role != Role::DocTest && self.def(def).span.start < home.extension_start;
        home.plan.role.is_foreign()
            || (self.is_accepted_by_cargo || home.plan.is_prepared) && is_vouched_for()
    }

    /// How many definitions the crate has so far.
    pub fn def_count(&self, id: CrateId) -> u32 {
        match &self.crates[id.index()].store {
            Store::Source(facts) => facts.len() as u32,
            Store::Image(library) => library.def_count(),
        }
    }

    pub fn defs_of(&self, id: CrateId) -> impl Iterator<Item = DefId> + use<> {
        (0..self.def_count(id)).map(move |index| DefId::new(id, index))
    }

    /// The definitions of all crates that are compiled from source.
    pub fn source_defs(&self) -> impl Iterator<Item = DefId> + use<> {
        let is_compiled = |id: &CrateId| self.has_source(id.root()) && !self.crates[id.index()].is_set_aside;
        let crates: Vec<_> = self.crate_ids().filter(is_compiled).map(|id| self.defs_of(id)).collect();
        crates.into_iter().flatten()
    }

    /// The image of each crate that has one.
    pub fn images(&self) -> impl Iterator<Item = &Library> {
        self.crates.iter().filter_map(|home| match &home.store {
            Store::Image(library) => Some(library),
            Store::Source(_) => None,
        })
    }
}
