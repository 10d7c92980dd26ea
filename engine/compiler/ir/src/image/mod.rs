//! The library as it is shipped: compiled at build time, and decoded one record at a time on first use.
//!
//! Browsers download the image compressed, so it is written to repeat itself. [`context`] makes the records that
//! one macro produced alike, and [`bodies`] and [`names`] leave out what other records already say. The
//! bodies of rare items are [`late`]: a browser downloads them only if a snippet needs them.

mod bodies;
mod column;
pub(crate) mod context;
mod late;
pub(crate) mod names;

use crate::impls::{ImplEntry, ImplGroup};
use crate::program::Inferred;
use crate::signature::{Bounds, Signature};
use crate::{Def, DefId, DefKind, IntTy, Program, TyKind, mir};
use column::{Column, Pages};
use context::Context;
use late::LateBodies;
pub use late::PartPlan;
use mutarium_parts::Part;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The library as it is linked into a host: what [`Library::write`] gave.
#[derive(Clone, Copy)]
pub struct Image {
    pub bytes: &'static [u8],
    pub parts: &'static [Part],
}

#[derive(Default)]
pub struct WrittenImage {
    pub bytes: Vec<u8>,
    /// In the order of their plans.
    pub parts: Vec<Vec<u8>>,
}

/// Clones share what has been decoded.
#[derive(Clone)]
pub struct Library(pub(crate) Rc<Tables>);

pub(crate) struct Tables {
    pub root: DefId,
    pub lang: Vec<DefId>,
    pub missing: &'static str,
    /// For each definition, the integer type that its impl is for, as a place in [`IntTy::ALL`] or past its end.
    integers: &'static [u8],
    defs: Column<Def>,
    signatures: Column<Signature>,
    bounds: Column<Bounds>,
    inferred: Column<Option<Inferred>>,
    bodies: late::Bodies,
    /// For each definition, its [`late::home_of`].
    homes: &'static [u8],
    late: Vec<LateBodies>,
    impl_groups: FxHashMap<ImplGroup, u32>,
    impls: Column<Vec<ImplEntry>>,
}

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    root: DefId,
    lang: Vec<DefId>,
    missing: &'a str,
    integers: &'a [u8],
    homes: &'a [u8],
    impl_groups: Vec<ImplGroup>,
    /// Each column's page lengths and bytes. Records of one kind lie together, which compresses best.
    columns: [(Vec<u32>, &'a [u8]); 6],
}

fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("the IR can be serialised")
}

fn from_bytes<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> T {
    postcard::from_bytes(bytes).expect("this build wrote the image")
}

/// The item of a module that is or encloses the definition.
fn family(program: &Program, def: DefId) -> DefId {
    let items =
        program.ancestors(def).take_while(|&def| !matches!(program.def(def).kind, DefKind::Module(_)));
    items.last().unwrap_or(def)
}

fn integer_of(program: &Program, family: DefId) -> u8 {
    let mut integer = IntTy::ALL.len() as u8;
    if let DefKind::Impl { .. } = program.def(family).kind {
        program.signature(family).ty().any(&mut |part| {
            let TyKind::Int(int) = part.kind() else { return false };
            integer = *int as u8;
            true
        });
    }
    integer
}

impl Library {
    pub fn open(Image { bytes, parts }: Image) -> Library {
        let image: Contents = from_bytes(bytes);
        let [defs, signatures, bounds, inferred, bodies, impls] = image.columns;
        Library(Rc::new(Tables {
            root: image.root,
            lang: image.lang,
            missing: image.missing,
            integers: image.integers,
            defs: Column::open(defs),
            signatures: Column::open(signatures),
            bounds: Column::open(bounds),
            inferred: Column::open(inferred),
            bodies: Column::open(bodies),
            homes: image.homes,
            late: parts.iter().map(LateBodies::new).collect(),
            impl_groups: image.impl_groups.into_iter().zip(0..).collect(),
            impls: Column::open(impls),
        }))
    }

    /// Writes the image of a program that was compiled without a library. `missing` is `missing.txt`.
    pub fn write(program: &Program, missing: &str, plans: &[PartPlan]) -> WrittenImage {
        let families: Rc<[DefId]> = program.own_defs().map(|def| family(program, def)).collect();
        let integers: Vec<u8> = families.iter().map(|&family| integer_of(program, family)).collect();
        let column = |record: &dyn Fn(DefId) -> Vec<u8>| {
            let in_context = |def| Context::of(def, &integers).among(&families).enter(|| record(def));
            Pages::of(program.own_defs().map(in_context))
        };
        let homes: Vec<u8> = program.own_defs().map(|def| late::home_of(program, def, plans)).collect();
        let bodies_in = |home: u8| {
            column(&|def| match homes[def.0 as usize] == home {
                true => to_bytes(&program.mir(def).map(|body| bodies::shrink(program, def, body))),
                false => Vec::new(),
            })
        };
        let is_inferred = |def| matches!(program.def(def).kind, DefKind::Closure | DefKind::Opaque);
        let mut impls: Vec<_> = program.impls.iter().collect();
        impls.sort_by_key(|(_, entries)| entries.first().map(|entry| entry.def));
        let columns = [
            column(&|def| to_bytes(&names::shrink(program, def))),
            column(&|def| to_bytes(program.signature(def))),
            column(&|def| to_bytes(program.bounds(def))),
            column(&|def| to_bytes(&is_inferred(def).then(|| program.inferred(def)).flatten())),
            bodies_in(0),
            Pages::of(impls.iter().map(|(_, entries)| to_bytes(&as_steps(entries)))),
        ];
        let bytes = to_bytes(&Contents {
            root: program.root(),
            lang: program.lang_items.clone(),
            missing,
            integers: &integers,
            homes: &homes,
            impl_groups: impls.iter().map(|&(&group, _)| group).collect(),
            columns: columns.each_ref().map(Pages::stored),
        });
        let parts = (1..).take(plans.len()).map(|home| to_bytes(&bodies_in(home).stored()));
        WrittenImage { bytes, parts: parts.collect() }
    }

    /// The names of the parts that compilations have needed so far.
    pub fn loaded_parts(&self) -> Vec<&'static str> {
        self.0.late.iter().filter_map(LateBodies::name_if_loaded).collect()
    }

    pub(crate) fn def_count(&self) -> u32 {
        self.0.integers.len() as u32
    }

    /// A record is completed outside its context, since completing it may decode other records.
    fn record<'t, T: DeserializeOwned>(
        &self,
        column: &'t Column<T>,
        def: DefId,
        complete: impl FnOnce(&mut T),
    ) -> &'t T {
        column.get(def.0, |bytes| {
            let mut record = Context::of(def, self.0.integers).enter(|| from_bytes(bytes));
            complete(&mut record);
            record
        })
    }

    pub(crate) fn def(&self, id: DefId) -> &Def {
        self.record(&self.0.defs, id, |def| names::restore(self, id, def))
    }

    pub(crate) fn signature(&self, def: DefId) -> &Signature {
        self.record(&self.0.signatures, def, |_| {})
    }

    pub(crate) fn bounds(&self, def: DefId) -> &Bounds {
        self.record(&self.0.bounds, def, |_| {})
    }

    pub(crate) fn inferred(&self, def: DefId) -> Option<&Inferred> {
        self.record(&self.0.inferred, def, |_| {}).as_ref()
    }

    pub(crate) fn body(&self, program: &Program, def: DefId) -> Option<&mir::Body> {
        let restore =
            |body: &mut Option<_>| body.iter_mut().for_each(|body| bodies::restore(program, def, body));
        let part = self.0.homes[def.0 as usize].checked_sub(1);
        let bodies = part.map_or(&self.0.bodies, |part| self.0.late[usize::from(part)].get());
        self.record(bodies, def, restore).as_ref()
    }

    pub(crate) fn impls(&self, group: ImplGroup) -> &[ImplEntry] {
        let decode = |bytes: &[u8]| from_steps(from_bytes(bytes));
        self.0.impl_groups.get(&group).map_or(&[], |&index| self.0.impls.get(index, decode))
    }
}

/// Impls are listed in order, so each is written as the step from the one before.
fn as_steps(entries: &[ImplEntry]) -> Vec<ImplEntry> {
    let mut previous = 0;
    let step =
        |entry: &ImplEntry| DefId(entry.def.0.wrapping_sub(std::mem::replace(&mut previous, entry.def.0)));
    entries.iter().zip(entries.iter().map(step)).map(|(entry, def)| ImplEntry { def, ..*entry }).collect()
}

fn from_steps(mut entries: Vec<ImplEntry>) -> Vec<ImplEntry> {
    for index in 1..entries.len() {
        entries[index].def.0 = entries[index].def.0.wrapping_add(entries[index - 1].def.0);
    }
    entries
}
