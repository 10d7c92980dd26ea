//! The library as it is shipped: compiled at build time, and decoded one record at a time on first use.

use crate::impls::{ImplEntry, ImplGroup};
use crate::program::Inferred;
use crate::signature::{Bounds, Signature};
use crate::{Def, DefId, DefKind, Program, mir};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::rc::Rc;

/// Clones share what has been decoded.
#[derive(Clone)]
pub struct Library(pub(crate) Rc<Tables>);

pub(crate) struct Tables {
    pub root: DefId,
    pub lang: Vec<DefId>,
    pub missing: &'static str,
    pub defs: Column<Def>,
    pub signatures: Column<Signature>,
    pub bounds: Column<Bounds>,
    pub inferred: Column<Option<Inferred>>,
    pub bodies: Column<Option<mir::Body>>,
    impl_groups: FxHashMap<ImplGroup, u32>,
    impls: Column<Vec<ImplEntry>>,
}

#[derive(Serialize, Deserialize)]
struct Image<'a> {
    root: DefId,
    lang: Vec<DefId>,
    missing: &'a str,
    impl_groups: Vec<ImplGroup>,
    /// Each column's record lengths and bytes. Like records lie together, which compresses best.
    columns: [(Vec<u32>, &'a [u8]); 6],
}

pub(crate) struct Column<T> {
    bytes: &'static [u8],
    ends: Vec<u32>,
    /// In pages, so that opening the library touches little memory.
    decoded: Vec<OnceCell<Box<Page<T>>>>,
}

const PAGE: usize = 32;
type Page<T> = [OnceCell<Box<T>>; PAGE];

impl<T: DeserializeOwned> Column<T> {
    fn open((mut lengths, bytes): (Vec<u32>, &'static [u8])) -> Column<T> {
        for index in 1..lengths.len() {
            lengths[index] += lengths[index - 1];
        }
        let decoded = (0..lengths.len().div_ceil(PAGE)).map(|_| OnceCell::new()).collect();
        Column { bytes, ends: lengths, decoded }
    }

    pub fn count(&self) -> u32 {
        self.ends.len() as u32
    }

    pub fn get(&self, index: u32) -> &T {
        let index = index as usize;
        self.decoded[index / PAGE].get_or_init(Box::default)[index % PAGE].get_or_init(|| {
            let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
            postcard::from_bytes(&self.bytes[start as usize..]).expect("this build wrote the image")
        })
    }
}

fn encode<T: Serialize>(records: impl Iterator<Item = T>) -> (Vec<u32>, Vec<u8>) {
    let encoded: Vec<Vec<u8>> = records.map(|record| to_bytes(&record)).collect();
    (encoded.iter().map(|record| record.len() as u32).collect(), encoded.concat())
}

fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("the IR can be serialised")
}

impl Library {
    pub fn open(image: &'static [u8]) -> Library {
        let image: Image = postcard::from_bytes(image).expect("this build wrote the image");
        let [defs, signatures, bounds, inferred, bodies, impls] = image.columns;
        Library(Rc::new(Tables {
            root: image.root,
            lang: image.lang,
            missing: image.missing,
            defs: Column::open(defs),
            signatures: Column::open(signatures),
            bounds: Column::open(bounds),
            inferred: Column::open(inferred),
            bodies: Column::open(bodies),
            impl_groups: image.impl_groups.into_iter().zip(0..).collect(),
            impls: Column::open(impls),
        }))
    }

    /// Writes the image of a program that was compiled without a library. `missing` is `missing.txt`.
    pub fn write(program: &Program, missing: &str) -> Vec<u8> {
        let defs = || program.own_defs();
        let is_inferred = |def| matches!(program.def(def).kind, DefKind::Closure | DefKind::Opaque);
        let columns = [
            encode(defs().map(|def| program.def(def))),
            encode(defs().map(|def| program.signature(def))),
            encode(defs().map(|def| program.bounds(def))),
            encode(defs().map(|def| is_inferred(def).then(|| program.inferred(def)).flatten())),
            encode(defs().map(|def| program.mir(def))),
            encode(program.impls.values()),
        ];
        to_bytes(&Image {
            root: program.root(),
            lang: program.lang_items.clone(),
            missing,
            impl_groups: program.impls.keys().copied().collect(),
            columns: columns.each_ref().map(|(lengths, bytes)| (lengths.clone(), bytes.as_slice())),
        })
    }

    pub(crate) fn impls(&self, group: ImplGroup) -> &[ImplEntry] {
        self.0.impl_groups.get(&group).map_or(&[], |&index| self.0.impls.get(index))
    }
}
