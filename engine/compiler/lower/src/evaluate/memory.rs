//! The values that a constant's evaluation works on, and pointers into them.

use super::{BY_BYTES, Outcome, Stop};
use crate::literal::array_length;
use mutarium_ir::value::Value;
use mutarium_ir::{IntTy, Ty, TyKind};
use mutarium_types::Oracle;
use std::cell::{RefCell, RefMut};
use std::rc::Rc;

#[derive(Clone)]
pub(super) enum Data {
    Scalar(u128),
    Aggregate {
        variant: u32,
        fields: Vec<Data>,
    },
    Pointer(Pointer),
    /// A pointer whose target has this type, and not the one that the pointer's own type names.
    Punned(Pointer, Ty),
    /// Can be passed around, but not looked at.
    Opaque,
}

#[derive(Clone)]
pub(super) struct Pointer {
    root: Rc<RefCell<Data>>,
    /// The fields and elements that lead from the root to the target, or to a slice's first element.
    path: Vec<usize>,
    /// Of a slice or a `str`.
    length: Option<usize>,
    /// The root stands in for a value of another type, which a write would not reach.
    is_stand_in: bool,
}

impl Data {
    pub const UNIT: Data = Data::Aggregate { variant: 0, fields: Vec::new() };

    pub fn list(items: impl IntoIterator<Item = Data>) -> Data {
        Data::Aggregate { variant: 0, fields: items.into_iter().collect() }
    }

    pub fn bits(&self) -> Outcome<u128> {
        if let Data::Scalar(bits) = self { Ok(*bits) } else { Err(BY_BYTES) }
    }

    pub fn pointer(self) -> Outcome<Pointer> {
        if let Data::Pointer(pointer) = self { Ok(pointer) } else { Err(BY_BYTES) }
    }

    /// The number of parts inside the value, which is what copying it costs.
    pub fn size(&self) -> u64 {
        match self {
            Data::Aggregate { fields, .. } => fields.iter().map(|field| 1 + field.size()).sum(),
            Data::Scalar(_) | Data::Pointer(_) | Data::Punned(..) | Data::Opaque => 0,
        }
    }

    /// The text of a `&str`, or of `format_args!` without arguments.
    pub fn message(&self) -> Option<String> {
        match self {
            Data::Pointer(pointer) if pointer.length.is_some() => pointer.read().ok()?.text(),
            Data::Aggregate { fields, .. } if matches!(fields.get(1), Some(Data::Scalar(0))) => {
                fields[0].message()
            }
            _ => None,
        }
    }

    fn text(&self) -> Option<String> {
        let Data::Aggregate { fields, .. } = self else { return None };
        String::from_utf8(fields.iter().map(|byte| Some(byte.bits().ok()? as u8)).collect::<Option<_>>()?)
            .ok()
    }

    pub fn to_value(&self, oracle: &Oracle, ty: &Ty) -> Outcome<Value> {
        match (self, ty.kind()) {
            (Data::Scalar(bits), _) => Ok(Value::Scalar(*bits)),
            (Data::Pointer(pointer), TyKind::Ref(_, _, target)) => pointer.read()?.to_value(oracle, target),
            (_, TyKind::Str) => self.text().map(|text| Value::Str(text.into())).ok_or(BY_BYTES),
            (Data::Aggregate { variant, fields }, kind) => {
                let types = match kind {
                    TyKind::Array(element, _) | TyKind::Slice(element) => vec![element.clone(); fields.len()],
                    _ => oracle.fields(ty, *variant),
                };
                let fields = fields.iter().zip(&types).map(|(field, ty)| field.to_value(oracle, ty));
                Ok(Value::Aggregate { variant: *variant, fields: fields.collect::<Outcome<_>>()? })
            }
            _ => Err(Stop::Unsupported("its value holds an address")),
        }
    }
}

impl Pointer {
    pub fn to_new(data: Data) -> Pointer {
        Pointer { root: Rc::new(RefCell::new(data)), path: Vec::new(), length: None, is_stand_in: false }
    }

    pub fn to_stand_in(data: Data) -> Pointer {
        Pointer { is_stand_in: true, ..Pointer::to_new(data) }
    }

    /// A field or element of the target.
    pub fn part(mut self, index: usize) -> Pointer {
        match (self.length.take(), self.path.last_mut()) {
            (Some(_), Some(first)) => *first = first.wrapping_add(index),
            _ => self.path.push(index),
        }
        self
    }

    /// The slice that starts at this element.
    pub fn with_length(self, length: usize) -> Pointer {
        Pointer { length: Some(length), ..self }
    }

    pub fn into_slice(self) -> Outcome<Pointer> {
        let length = self.length()?;
        Ok(self.part(0).with_length(length))
    }

    pub fn length(&self) -> Outcome<usize> {
        match (self.length, self.target().as_deref()) {
            (Some(length), _) => Ok(length),
            (None, Ok(Data::Aggregate { fields, .. })) => Ok(fields.len()),
            (None, _) => Err(BY_BYTES),
        }
    }

    pub fn variant(&self) -> Outcome<u32> {
        if let Data::Aggregate { variant, .. } = *self.target()? { Ok(variant) } else { Err(BY_BYTES) }
    }

    fn target(&self) -> Outcome<RefMut<'_, Data>> {
        RefMut::filter_map(self.root.borrow_mut(), |root| {
            self.path.iter().try_fold(root, |data, &index| match data {
                Data::Aggregate { fields, .. } => fields.get_mut(index),
                Data::Scalar(_) | Data::Pointer(_) | Data::Punned(..) | Data::Opaque => None,
            })
        })
        .map_err(|_| BY_BYTES)
    }

    /// The integer that this points into, and the position of the lowest bit of the byte that it points to.
    fn byte(&self) -> Option<(Pointer, usize)> {
        let (&index, outer) =
            self.path.split_last().filter(|(index, _)| **index < 16 && self.target().is_err())?;
        Some((Pointer { path: outer.to_vec(), length: None, ..self.clone() }, 8 * index))
    }

    pub fn read(&self) -> Outcome {
        match self.length {
            None if let Some((number, shift)) = self.byte() => {
                Ok(Data::Scalar(number.read()?.bits()? >> shift & 0xff))
            }
            None => Ok(self.target()?.clone()),
            Some(length) => {
                Ok(Data::list((0..length).map(|i| self.clone().part(i).read()).collect::<Outcome<Vec<_>>>()?))
            }
        }
    }

    pub fn write(&self, data: Data) -> Outcome<()> {
        match (self.length, data) {
            _ if self.is_stand_in => Err(BY_BYTES),
            (Some(_), Data::Aggregate { fields, .. }) => {
                (0..).zip(fields).try_for_each(|(i, item)| self.clone().part(i).write(item))
            }
            (None, Data::Scalar(byte)) if let Some((number, shift)) = self.byte() => {
                number.write(Data::Scalar(number.read()?.bits()? & !(0xff << shift) | byte << shift))
            }
            (_, data) => self.target().map(|mut target| *target = data),
        }
    }

    /// The same address as another type of pointer or reference.
    pub fn cast(self, from: &Ty, to: &Ty, is_unsizing: bool) -> Outcome {
        let (Some(from), Some(to)) = (pointee(from), pointee(to)) else { return Ok(Data::Opaque) };
        Ok(Data::Pointer(match (element(from), element(to)) {
            _ if from == to => self,
            // The array at the end of an unsized struct still knows its length.
            _ if is_unsizing && matches!(to.kind(), TyKind::Adt(..)) => self,
            (Some(old), Some(new)) if old == new && !matches!(to.kind(), TyKind::Array(..)) => {
                self.into_slice()?
            }
            // An array of another length is seen as a slice is.
            (Some(old), Some(new))
                if old == new
                    && let Some(length) = array_length(to) =>
            {
                self.part(0).with_length(length as usize)
            }
            (Some(old), _) if old == *to => self.part(0),
            _ if matches!((from.kind(), to.kind()), (TyKind::Int(_), TyKind::Int(IntTy::U8))) => self.part(0),
            _ => return Ok(Data::Punned(self, from.clone())),
        }))
    }
}

fn pointee(pointer: &Ty) -> Option<&Ty> {
    if let TyKind::Ref(_, _, target) | TyKind::Ptr(_, target) = pointer.kind() { Some(target) } else { None }
}

pub(super) fn element(sequence: &Ty) -> Option<Ty> {
    match sequence.kind() {
        TyKind::Array(element, _) | TyKind::Slice(element) => Some(element.clone()),
        TyKind::Str => Some(Ty::int(IntTy::U8)),
        _ => None,
    }
}
