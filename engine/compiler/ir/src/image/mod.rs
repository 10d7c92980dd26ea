//! A compiled crate, which is decoded one record at a time on first use. `std` is shipped in this form, and the
//! dependencies of a project are cached in it.
//!
//! Browsers download the image of `std` compressed, so it is written to repeat itself. [`context`] makes the records that
//! one macro produced alike, and [`bodies`] and [`names`] leave out what other records already say. Rare
//! items are [`late`]: a browser downloads them only if a snippet needs them.

mod bodies;
mod column;
pub(crate) mod context;
mod late;
pub(crate) mod names;

use crate::impls::{ImplEntry, ImplGroup};
use crate::program::Inferred;
use crate::signature::{Bounds, Signature};
use crate::{CrateId, Def, DefId, DefKind, IntTy, Program, TyKind, mir};
use bytes::Bytes;
use column::{Column, Pages};
use context::Context;
pub use late::PartPlan;
use late::{Home, LateRecords};
use mutarium_parts::Part;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;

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
    pub lang: Vec<DefId>,
    missing: String,
    /// Where the crates that the records mention are in this program. `std` is in the same place in all.
    crates: Option<Rc<[CrateId]>>,
    observes_unwinding: bool,
    uses_unsafe: bool,
    has_gaps: bool,
    /// Why each definition that is left out has no code, by its position.
    gaps: FxHashMap<u32, String>,
    /// For each definition, the integer type that its impl is for, as a place in [`IntTy::ALL`] or past its end.
    integers: Bytes,
    records: Records,
    /// For each definition, its [`Home`].
    homes: Bytes,
    late: Vec<LateRecords>,
    impl_groups: FxHashMap<ImplGroup, u32>,
    impls: Column<Vec<ImplEntry>>,
}

/// A column for each kind of fact about a definition. Records of one kind lie together, which compresses best.
struct Records {
    defs: Column<Def>,
    signatures: Column<Signature>,
    bounds: Column<Bounds>,
    inferred: Column<Option<Inferred>>,
    bodies: Column<Option<mir::Body>>,
}

/// The lengths of a column's pages, and their bytes.
type StoredColumn<'a> = (Vec<u32>, &'a [u8]);

fn open_column<T>(whole: &Bytes, (lengths, pages): StoredColumn) -> Column<T> {
    Column::open(lengths, whole.slice_ref(pages))
}

impl Records {
    fn open(whole: &Bytes, [defs, signatures, bounds, inferred, bodies]: [StoredColumn; 5]) -> Records {
        Records {
            defs: open_column(whole, defs),
            signatures: open_column(whole, signatures),
            bounds: open_column(whole, bounds),
            inferred: open_column(whole, inferred),
            bodies: open_column(whole, bodies),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    /// The number and the key of each crate but `std` that the records may mention, the image's own last.
    crates: Vec<(u32, &'a str)>,
    lang: Vec<DefId>,
    missing: &'a str,
    observes_unwinding: bool,
    uses_unsafe: bool,
    has_gaps: bool,
    gaps: Vec<(u32, String)>,
    integers: &'a [u8],
    homes: &'a [u8],
    /// Encoded by themselves, since they are read in the light of `crates`.
    impl_groups: &'a [u8],
    records: [StoredColumn<'a>; 5],
    impls: StoredColumn<'a>,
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

/// What an image holds beside its crate's definitions.
#[derive(Default)]
pub struct Extras<'a> {
    /// `missing.txt`, for `std`.
    pub missing: &'a str,
    pub parts: &'a [PartPlan<'a>],
    /// The crate has code that can tell whether panics unwind.
    pub observes_unwinding: bool,
    /// The crate has raw pointers or unsafe code.
    pub uses_unsafe: bool,
}

impl Library {
    /// Opens `std`.
    pub fn open(Image { bytes, parts }: Image) -> Library {
        Library::decode(&Bytes::from_static(bytes), parts, |_| None)
    }

    /// The keys of the crates that must be in a program before a dependency's image can join it.
    pub fn needs(image: &[u8]) -> Vec<String> {
        let mut crates: Vec<(u32, String)> = from_bytes(image);
        crates.pop();
        crates.into_iter().map(|(_, key)| key).collect()
    }

    /// Opens a dependency. `find` says which crate of the program has a key.
    pub fn open_dependency(image: Arc<[u8]>, find: impl Fn(&str) -> CrateId) -> Library {
        Library::decode(&Bytes::from_owner(image), &[], |written| {
            let count = written.iter().map(|&(number, _)| number as usize + 1).max().unwrap_or(1);
            let mut crates = vec![CrateId::STD; count];
            written.iter().for_each(|&(number, key)| crates[number as usize] = find(key));
            Some(crates.into())
        })
    }

    fn decode(
        bytes: &Bytes,
        parts: &'static [Part],
        relocate: impl FnOnce(&[(u32, &str)]) -> Option<Rc<[CrateId]>>,
    ) -> Library {
        let image: Contents = from_bytes(bytes);
        let crates = relocate(&image.crates);
        let groups: Vec<ImplGroup> =
            Context::default().relocating(crates.clone()).enter(|| from_bytes(image.impl_groups));
        Library(Rc::new(Tables {
            lang: image.lang,
            missing: image.missing.into(),
            crates,
            observes_unwinding: image.observes_unwinding,
            uses_unsafe: image.uses_unsafe,
            has_gaps: image.has_gaps,
            gaps: image.gaps.into_iter().collect(),
            integers: bytes.slice_ref(image.integers),
            records: Records::open(bytes, image.records),
            homes: bytes.slice_ref(image.homes),
            late: parts.iter().map(LateRecords::new).collect(),
            impl_groups: groups.into_iter().zip(0..).collect(),
            impls: open_column(bytes, image.impls),
        }))
    }

    /// Writes the image of a crate that has been checked.
    pub fn write(program: &Program, id: CrateId, extras: &Extras) -> WrittenImage {
        let families: Rc<[DefId]> = program.defs_of(id).map(|def| family(program, def)).collect();
        let integers: Vec<u8> = families.iter().map(|&family| integer_of(program, family)).collect();
        // Computing a fact may decode records of other images, which cannot be done inside a context.
        let is_inferred = |def| matches!(program.def(def).kind, DefKind::Closure | DefKind::Opaque);
        let facts = |def| {
            let body = program.mir(def).map(|body| bodies::shrink(program, def, body));
            let inferred = is_inferred(def).then(|| program.inferred(def)).flatten();
            (names::shrink(program, def), program.signature(def), program.bounds(def), inferred, body)
        };
        let facts: Vec<_> = program.defs_of(id).map(facts).collect();
        let homes: Vec<Home> = program.defs_of(id).map(|def| Home::of(program, def, extras.parts)).collect();
        let records_in = |part: Option<usize>| {
            let column = |place: fn(Home) -> Option<usize>, record: &dyn Fn(usize) -> Vec<u8>| {
                Pages::of(program.defs_of(id).map(|def| match place(homes[def.index()]) == part {
                    true => Context::of(def, &integers).among(&families).enter(|| record(def.index())),
                    false => Vec::new(),
                }))
            };
            [
                column(Home::of_declaration, &|index| to_bytes(&facts[index].0)),
                column(Home::of_declaration, &|index| to_bytes(facts[index].1)),
                column(Home::of_declaration, &|index| to_bytes(facts[index].2)),
                column(Home::of_declaration, &|index| to_bytes(&facts[index].3)),
                column(Home::of_body, &|index| to_bytes(&facts[index].4)),
            ]
        };
        let impls = own_impls(program, id);
        let others = program.crate_ids().filter(|&other| other != id && program.sees(id, other));
        let crates = others.chain([id]).filter(|&other| other != CrateId::STD);
        let gaps = program.defs_of(id).filter_map(|def| Some((def.index() as u32, program.gap(def)?)));
        let bytes = to_bytes(&Contents {
            crates: crates.map(|other| (other.0, program.crates[other.index()].plan.key.as_str())).collect(),
            lang: if id == CrateId::STD { program.lang_items.clone() } else { Vec::new() },
            missing: extras.missing,
            observes_unwinding: extras.observes_unwinding,
            uses_unsafe: extras.uses_unsafe,
            has_gaps: program.is_partial(),
            gaps: gaps.collect(),
            integers: &integers,
            homes: &homes.iter().map(|home| home.0).collect::<Vec<_>>(),
            impl_groups: &to_bytes(&impls.iter().map(|&(group, _)| group).collect::<Vec<_>>()),
            records: records_in(None).each_ref().map(Pages::stored),
            impls: Pages::of(impls.iter().map(|(_, entries)| to_bytes(&as_steps(entries)))).stored(),
        });
        let parts = (0..extras.parts.len())
            .map(|part| to_bytes(&records_in(Some(part)).each_ref().map(Pages::stored)));
        WrittenImage { bytes, parts: parts.collect() }
    }

    pub fn observes_unwinding(&self) -> bool {
        self.0.observes_unwinding
    }

    pub fn uses_unsafe(&self) -> bool {
        self.0.uses_unsafe
    }

    pub(crate) fn has_gaps(&self) -> bool {
        self.0.has_gaps
    }

    pub(crate) fn gap(&self, def: DefId) -> Option<&str> {
        self.0.gaps.get(&(def.index() as u32)).map(String::as_str)
    }

    pub(crate) fn missing(&self) -> &str {
        &self.0.missing
    }

    /// The names of the parts that compilations have needed so far.
    pub fn loaded_parts(&self) -> Vec<&'static str> {
        self.0.late.iter().filter_map(LateRecords::name_if_loaded).collect()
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
        column.get(def.index() as u32, |bytes| {
            let context = Context::of(def, &self.0.integers).relocating(self.0.crates.clone());
            let mut record = context.enter(|| from_bytes(bytes));
            complete(&mut record);
            record
        })
    }

    fn records_in(&self, part: Option<usize>) -> &Records {
        part.map_or(&self.0.records, |part| self.0.late[part].get())
    }

    fn declarations(&self, def: DefId) -> &Records {
        self.records_in(Home(self.0.homes[def.index()]).of_declaration())
    }

    pub(crate) fn def(&self, id: DefId) -> &Def {
        self.record(&self.declarations(id).defs, id, |def| names::restore(self, id, def))
    }

    pub(crate) fn signature(&self, def: DefId) -> &Signature {
        self.record(&self.declarations(def).signatures, def, |_| {})
    }

    pub(crate) fn bounds(&self, def: DefId) -> &Bounds {
        self.record(&self.declarations(def).bounds, def, |_| {})
    }

    pub(crate) fn inferred(&self, def: DefId) -> Option<&Inferred> {
        self.record(&self.declarations(def).inferred, def, |_| {}).as_ref()
    }

    pub(crate) fn body(&self, program: &Program, def: DefId) -> Option<&mir::Body> {
        let restore =
            |body: &mut Option<_>| body.iter_mut().for_each(|body| bodies::restore(program, def, body));
        let records = self.records_in(Home(self.0.homes[def.index()]).of_body());
        self.record(&records.bodies, def, restore).as_ref()
    }

    pub(crate) fn impls(&self, group: ImplGroup) -> &[ImplEntry] {
        let decode = |bytes: &[u8]| {
            from_steps(Context::default().relocating(self.0.crates.clone()).enter(|| from_bytes(bytes)))
        };
        self.0.impl_groups.get(&group).map_or(&[], |&index| self.0.impls.get(index, decode))
    }

    pub(crate) fn all_impls(&self) -> impl Iterator<Item = (ImplGroup, &[ImplEntry])> {
        self.0.impl_groups.keys().map(|&group| (group, self.impls(group)))
    }
}

/// The groups in which the crate has impls, in a fixed order.
fn own_impls(program: &Program, id: CrateId) -> Vec<(ImplGroup, Vec<ImplEntry>)> {
    let own =
        |entries: &[ImplEntry]| entries.iter().copied().filter(|entry| entry.def.krate() == id).collect();
    let mut groups: Vec<(ImplGroup, Vec<ImplEntry>)> =
        program.impls.iter().map(|(&group, entries)| (group, own(entries))).collect();
    groups.retain(|(_, entries)| !entries.is_empty());
    groups.sort_by_key(|(_, entries)| entries[0].def);
    groups
}

/// Impls are listed in order, so the position of each is written as the step from the one before.
fn as_steps(entries: &[ImplEntry]) -> Vec<ImplEntry> {
    let mut previous = 0;
    let step = |entry: &ImplEntry| {
        let before = std::mem::replace(&mut previous, entry.def.index() as u32);
        ImplEntry { def: DefId(entry.def.0 - before), ..*entry }
    };
    entries.iter().map(step).collect()
}

fn from_steps(mut entries: Vec<ImplEntry>) -> Vec<ImplEntry> {
    for index in 1..entries.len() {
        entries[index].def.0 += entries[index - 1].def.index() as u32;
    }
    entries
}
