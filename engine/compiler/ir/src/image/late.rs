//! Keeps the library's rarer items out of the image, in parts that a browser fetches on demand.
//!
//! The image keeps what a search may come across without using it: the names in modules, types with their fields,
//! traits, and the headers of impls that could apply to a type outside the part. Methods, and the impls for the part's
//! own types, are only ever read by code that uses them.

use super::{Records, from_bytes};
use crate::{DefId, DefKind, Program, TyKind};
use bytes::Bytes;
use mutarium_parts::Part;
use std::cell::OnceCell;

/// What is to go into one part.
pub struct PartPlan<'a> {
    pub name: &'a str,
    /// Modules and functions by the paths where they are defined, such as `std::num::wrappers`.
    pub paths: Vec<&'a str>,
}

/// Where the records of a definition lie.
#[derive(Clone, Copy)]
pub struct Home(pub u8);

/// Set if the declaration lies with the body. The other bits are 0 for the image, else 1 + the position of a part.
const IS_WHOLE: u8 = 0x80;

impl Home {
    pub fn of(program: &Program, def: DefId, plans: &[PartPlan]) -> Home {
        let Some(part) = part_of(program, def, plans) else { return Home(0) };
        let is_whole = match program.def(def).kind {
            DefKind::Impl { .. } => matches!(program.signature(def).ty().kind(),
                TyKind::Adt(own, _) if part_of(program, *own, plans) == Some(part)),
            DefKind::Function(_) | DefKind::Const { .. } => {
                !matches!(program.def(program.parent(def)).kind, DefKind::Module(_))
            }
            DefKind::Closure | DefKind::Opaque => true,
            DefKind::AssocType => matches!(program.def(program.parent(def)).kind, DefKind::Impl { .. }),
            DefKind::Module(_)
            | DefKind::Adt(_)
            | DefKind::Variant(_)
            | DefKind::Trait { .. }
            | DefKind::TypeAlias
            | DefKind::Static { .. }
            | DefKind::Macro(_)
            | DefKind::AnonConst(_) => false,
        };
        let number = u8::try_from(part + 1).ok().filter(|number| *number < IS_WHOLE);
        Home(number.expect("there are few parts") | if is_whole { IS_WHOLE } else { 0 })
    }

    /// The position of a part, or `None` for the image.
    pub fn of_body(self) -> Option<usize> {
        usize::from(self.0 & !IS_WHOLE).checked_sub(1)
    }

    pub fn of_declaration(self) -> Option<usize> {
        self.of_body().filter(|_| self.0 & IS_WHOLE != 0)
    }
}

fn part_of(program: &Program, def: DefId, plans: &[PartPlan]) -> Option<usize> {
    if plans.is_empty() {
        return None;
    }
    let names = program.path(def);
    let encloses = |path: &&str| path.split("::").zip(0..).all(|(name, at)| names.get(at) == Some(&name));
    plans.iter().position(|plan| plan.paths.iter().any(encloses))
}

/// A part, which is loaded when the first of its records is asked for.
pub struct LateRecords {
    part: &'static Part,
    records: OnceCell<Records>,
}

impl LateRecords {
    pub fn new(part: &'static Part) -> Self {
        Self { part, records: OnceCell::new() }
    }

    pub(super) fn get(&self) -> &Records {
        self.records.get_or_init(|| {
            let bytes = self.part.load();
            Records::open(&Bytes::from_static(bytes), from_bytes(bytes))
        })
    }

    pub fn name_if_loaded(&self) -> Option<&'static str> {
        self.records.get().map(|_| self.part.name)
    }
}
