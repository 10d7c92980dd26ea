//! Keeps the bodies of the library's rarer items out of the image, in parts that a browser fetches on demand.
//!
//! Names, signatures and impls all stay in the image, since looking up any method may read them. So a part is
//! needed exactly when the compiler evaluates or generates the code of a function in it.

use super::column::Column;
use super::from_bytes;
use crate::{DefId, Program, mir};
use bytes::Bytes;
use mutarium_parts::Part;
use std::cell::OnceCell;

pub type Bodies = Column<Option<mir::Body>>;

/// What is to go into one part.
pub struct PartPlan<'a> {
    pub name: &'a str,
    /// Modules and functions by the paths where they are defined, such as `std::num::wrappers`.
    pub paths: Vec<&'a str>,
}

/// Where a definition's body goes: 0 for the image itself, else 1 + the position of its part.
pub fn home_of(program: &Program, def: DefId, plans: &[PartPlan]) -> u8 {
    let names = program.path(def);
    let encloses = |path: &&str| path.split("::").zip(0..).all(|(name, at)| names.get(at) == Some(&name));
    let position = plans.iter().position(|plan| plan.paths.iter().any(encloses));
    position.map_or(0, |position| u8::try_from(position + 1).expect("there are few parts"))
}

/// A part, which is loaded when the first of its bodies is asked for.
pub struct LateBodies {
    part: &'static Part,
    bodies: OnceCell<Bodies>,
}

impl LateBodies {
    pub fn new(part: &'static Part) -> Self {
        Self { part, bodies: OnceCell::new() }
    }

    pub fn get(&self) -> &Bodies {
        self.bodies.get_or_init(|| {
            let (lengths, bytes) = from_bytes(self.part.load());
            Column::open(lengths, Bytes::from_static(bytes))
        })
    }

    pub fn name_if_loaded(&self) -> Option<&'static str> {
        self.bodies.get().map(|_| self.part.name)
    }
}
