//! Writes definitions, integer types and repeated types relative to the record that mentions them.
//!
//! The methods of `i32` and of `i64` then have the same bytes. serde cannot pass state along, so the record in
//! hand is known to the thread.

use crate::{CrateId, DefId, IntTy, Ty, TyKind};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Default)]
pub struct Context {
    owner: u32,
    /// The integer type that the owner's impl is for.
    integer: Option<IntTy>,
    /// For each definition its family: the item of a module that holds it. Only writing needs these.
    families: Option<Rc<[DefId]>>,
    /// For each crate of the program that wrote the image, the same crate in this one. Only reading needs these.
    crates: Option<Rc<[CrateId]>>,
    /// The compound types of the record so far.
    types: Vec<Ty>,
}

thread_local! {
    static CURRENT: RefCell<Context> = RefCell::default();
}

impl Context {
    pub fn of(owner: DefId, integers: &[u8]) -> Context {
        let integer = IntTy::ALL.get(usize::from(integers[owner.index()])).copied();
        Context { owner: owner.0, integer, ..Context::default() }
    }

    pub fn among(self, families: &Rc<[DefId]>) -> Context {
        Context { families: Some(families.clone()), ..self }
    }

    pub fn relocating(self, crates: Option<Rc<[CrateId]>>) -> Context {
        Context { crates, ..self }
    }

    pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        CURRENT.set(self);
        let result = work();
        CURRENT.take();
        result
    }

    /// An odd number for the distance to one of the owner's family, and an even one for any other definition.
    fn def_code(&self, def: DefId) -> u64 {
        let owner = DefId(self.owner);
        let is_family = |families: &Rc<[DefId]>| families[owner.index()] == families[def.index()];
        if owner.krate() != def.krate() || !self.families.as_ref().is_some_and(is_family) {
            return u64::from(def.0) << 1;
        }
        u64::from(self.owner.abs_diff(def.0)) << 2 | u64::from(def < owner) << 1 | 1
    }

    fn def(&self, code: u64) -> DefId {
        let (distance, written) = ((code >> 2) as u32, DefId((code >> 1) as u32));
        match (code & 3, &self.crates) {
            (1, _) => DefId(self.owner + distance),
            (3, _) => DefId(self.owner - distance),
            (_, Some(crates)) => DefId::new(crates[written.krate().index()], written.index() as u32),
            (_, None) => written,
        }
    }

    /// The integer types by their codes. The last two codes repeat the owner's type and the type of the other sign.
    fn integers(&self) -> [IntTy; 14] {
        let own = self.integer.map_or(0, |int| int as usize);
        std::array::from_fn(|code| {
            IntTy::ALL[code.checked_sub(12).map_or(code, |flips| (own + 6 * flips) % 12)]
        })
    }
}

impl Serialize for DefId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CURRENT.with_borrow(|context| context.def_code(*self)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DefId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<DefId, D::Error> {
        u64::deserialize(deserializer).map(|code| CURRENT.with_borrow(|context| context.def(code)))
    }
}

impl Serialize for IntTy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let relative = CURRENT.with_borrow(|context| {
            context.integer.and(context.integers().iter().rposition(|int| int == self))
        });
        relative.map_or(*self as u8, |code| code as u8).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for IntTy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<IntTy, D::Error> {
        u8::deserialize(deserializer).map(|code| CURRENT.with_borrow(Context::integers)[usize::from(code)])
    }
}

fn is_compound(ty: &Ty) -> bool {
    matches!(ty.kind(), TyKind::Adt(..) | TyKind::FnDef(..)) || ty.size() > 1
}

fn remember(ty: &Ty) {
    if is_compound(ty) {
        CURRENT.with_borrow_mut(|context| context.types.push(ty.clone()));
    }
}

/// The image holds no inference variables, so `TyKind::Infer` is free to refer back to an earlier type of the record.
impl Serialize for Ty {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match CURRENT.with_borrow(|context| context.types.iter().position(|earlier| earlier == self)) {
            Some(index) => TyKind::Infer(index as u32).serialize(serializer),
            None => self.kind().serialize(serializer).inspect(|_| remember(self)),
        }
    }
}

impl<'de> Deserialize<'de> for Ty {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Ty, D::Error> {
        Ok(match TyKind::deserialize(deserializer)? {
            TyKind::Infer(index) => CURRENT.with_borrow(|context| context.types[index as usize].clone()),
            kind => {
                let ty = Ty::new(kind);
                remember(&ty);
                ty
            }
        })
    }
}
