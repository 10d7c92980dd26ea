//! Gives a value another type, where that can be told from the shapes of the two types.
//!
//! Whatever cannot be told becomes opaque, so it is refused only if the evaluation goes on to look at it.

use super::memory::{Data, Pointer, element};
use super::{BY_BYTES, Machine, Outcome};
use crate::literal::array_length;
use mutarium_ir::def::Adt;
use mutarium_ir::{IntTy, Ty, TyKind};

impl Machine<'_> {
    pub(super) fn transmute(&mut self, data: Data, from: &Ty, to: &Ty) -> Outcome {
        self.spend(1)?;
        if from == to {
            return Ok(data);
        }
        Ok(match (data, from.kind(), to.kind()) {
            (Data::Aggregate { variant, mut fields }, ..)
                if !fields.is_empty()
                    && let Some((index, inner)) = self.wrapped(from, Some(variant)) =>
            {
                let held = fields.swap_remove(if self.is_union(from) { 0 } else { index });
                self.transmute(held, &inner, to)?
            }
            (data, ..) if let Some((index, inner)) = self.wrapped(to, None) => {
                let (held, whole) = (self.transmute(data, from, &inner)?, Pointer::to_new(self.uninit(to)?));
                whole.clone().part(if self.is_union(to) { 0 } else { index }).write(held)?;
                whole.read()?
            }
            (data @ Data::Scalar(_), ..) if to.is_scalar() => data,
            (Data::Scalar(bits), ..) if let Some(count) = byte_count(to) => Data::list(
                bits.to_le_bytes().into_iter().take(count as usize).map(|byte| Data::Scalar(byte.into())),
            ),
            (Data::Scalar(bits), TyKind::Int(int), TyKind::Adt(def, _)) if self.is_plain_enum(to) => {
                let values = self.oracle.discriminants(*def);
                let found = (0..).zip(values).find(|&(_, value)| int.truncate(value as u128) == bits);
                found.map_or(Data::Opaque, |(variant, _)| Data::Aggregate { variant, fields: Vec::new() })
            }
            (Data::Aggregate { variant, .. }, _, TyKind::Int(_)) if self.is_plain_enum(from) => {
                self.discriminant(from, variant, to)
            }
            (Data::Aggregate { fields, .. }, ..) if byte_count(from).is_some() && to.is_scalar() => {
                Data::Scalar(fields.iter().rev().try_fold(0, |high, byte| Ok(high << 8 | byte.bits()?))?)
            }
            (Data::Aggregate { fields, .. }, TyKind::Array(old, length), TyKind::Array(new, same))
                if length == same =>
            {
                Data::list(
                    fields
                        .into_iter()
                        .map(|item| self.transmute(item, old, new))
                        .collect::<Outcome<Vec<_>>>()?,
                )
            }
            (Data::Pointer(pointer), ..) => pointer.cast(from, to, false)?,
            (data @ Data::Punned(..), _, TyKind::Ref(..) | TyKind::Ptr(..)) => data,
            _ => self.uninit(to)?,
        })
    }

    /// The target of a pointer, as the type that it is used for.
    pub(super) fn dereference(&mut self, pointer: Data, wanted: &Ty) -> Outcome<Pointer> {
        let Data::Punned(pointer, held) = pointer else { return pointer.pointer() };
        let is_slice = matches!(wanted.kind(), TyKind::Slice(_) | TyKind::Str);
        let (from, to) = match (element(&held), element(wanted)) {
            _ if held == *wanted => return Ok(pointer),
            (Some(from), Some(to)) if is_slice => (from, to),
            _ => (held, wanted.clone()),
        };
        if self.measure(&from)?.size != self.measure(&to)?.size {
            return Err(BY_BYTES);
        }
        match pointer.read()? {
            Data::Aggregate { fields, .. } if is_slice => {
                let items = fields.into_iter().map(|item| self.transmute(item, &from, &to));
                Pointer::to_stand_in(Data::list(items.collect::<Outcome<Vec<_>>>()?)).into_slice()
            }
            data => Ok(Pointer::to_stand_in(self.transmute(data, &from, &to)?)),
        }
    }

    /// A value whose parts can be written one by one.
    pub(super) fn uninit(&mut self, ty: &Ty) -> Outcome {
        self.spend(1)?;
        Ok(match ty.kind() {
            TyKind::Array(element, _) => {
                let (item, count) = (self.uninit(element)?, array_length(ty).unwrap_or(0));
                self.spend(count.saturating_mul(item.size() + 1))?;
                Data::list(std::iter::repeat_n(item, count as usize))
            }
            _ if self.is_union(ty) => match self.wrapped(ty, None) {
                Some((index, inner)) => {
                    Data::Aggregate { variant: index as u32, fields: vec![self.uninit(&inner)?] }
                }
                None => Data::Opaque,
            },
            _ if self.is_record(ty) => Data::list(
                self.oracle
                    .fields(ty, 0)
                    .iter()
                    .map(|field| self.uninit(field))
                    .collect::<Outcome<Vec<_>>>()?,
            ),
            _ => Data::Opaque,
        })
    }

    /// A union is kept as a variant for the field that was last used. Using another gives it that field's type.
    pub(super) fn union_field(&mut self, union: Pointer, ty: &Ty, index: u32) -> Outcome<Pointer> {
        let types = self.oracle.fields(ty, 0);
        let wanted = &types[index as usize];
        let held = match union.read()? {
            Data::Aggregate { variant, fields } if fields.len() == 1 && variant == index => {
                return Ok(union.part(0));
            }
            data if self.wrapped(ty, Some(index)).is_some() && data.size() > 0 => {
                self.transmute(data, ty, wanted)?
            }
            _ => self.uninit(wanted)?,
        };
        union.write(Data::Aggregate { variant: index, fields: vec![held] })?;
        Ok(union.part(0))
    }

    /// The field that has all the bytes of a struct, tuple or union. Of a union, only the `active` one counts.
    fn wrapped(&self, ty: &Ty, active: Option<u32>) -> Option<(usize, Ty)> {
        let size = self.is_record(ty).then(|| self.program.measure(ty))??.size;
        let active = active.filter(|_| self.is_union(ty));
        self.oracle.fields(ty, 0).into_iter().enumerate().find(|(index, field)| {
            active.is_none_or(|active| active as usize == *index)
                && self.program.measure(field).is_some_and(|measures| measures.size == size)
        })
    }

    fn adt(&self, ty: &Ty) -> Option<&Adt> {
        if let TyKind::Adt(def, _) = ty.kind() { Some(self.program.adt(*def)) } else { None }
    }

    pub(super) fn is_union(&self, ty: &Ty) -> bool {
        self.adt(ty).is_some_and(|adt| adt.is_union)
    }

    fn is_record(&self, ty: &Ty) -> bool {
        matches!(ty.kind(), TyKind::Tuple(_)) || self.adt(ty).is_some_and(|adt| !adt.is_enum)
    }

    fn is_plain_enum(&self, ty: &Ty) -> bool {
        let has_no_fields = |&variant| self.program.variant(variant).fields.is_empty();
        self.adt(ty).is_some_and(|adt| adt.is_enum && adt.variants.iter().all(has_no_fields))
    }
}

fn byte_count(ty: &Ty) -> Option<u64> {
    match ty.kind() {
        TyKind::Array(element, _) if *element == Ty::int(IntTy::U8) => array_length(ty),
        _ => None,
    }
}
