//! The layout of enums: with a tag, or where that is no larger, in values that a field never has.

use super::{Field, Layout, Layouts, Niche, Order, Tag, align_of, best_niche, is_uninhabited, place_fields};
use crate::piece::{self, Piece};
use mutarium_ir::{DefId, Ty};

impl Layouts<'_> {
    pub(super) fn enumeration(&mut self, ty: &Ty, def: DefId) -> Layout {
        let adt = self.oracle.program.adt(def);
        let mut variants: Vec<_> =
            (0..adt.variants.len() as u32).map(|variant| self.fields(ty, variant)).collect();
        let is_absent =
            |fields: &[Field]| is_uninhabited(fields) && fields.iter().all(|field| field.layout.size == 0);
        let present: Vec<usize> =
            (0..variants.len()).filter(|&variant| !is_absent(&variants[variant])).collect();
        let declared_tag = adt.repr_int.map(|int| int.bits() / 8).or(adt.repr_c.then_some(4));
        if let Some(bytes) = declared_tag {
            return self.tagged(ty, variants, bytes);
        }
        let ends: Vec<u64> =
            variants.iter_mut().map(|fields| place_all(fields, 0, Order::WidestFirst)).collect();
        match present[..] {
            [] => self.assemble(ty, variants, Tag::Only(0), 0, 1),
            [only] => {
                let (align, niche) = (align_of(&variants[only]), best_niche(&variants[only]));
                Layout { niche, ..self.assemble(ty, variants, Tag::Only(only as u32), ends[only], align) }
            }
            _ => {
                let bytes = tag_bytes(&self.oracle.discriminants(def));
                let niched = self.niched(ty, variants.clone(), &present, &ends);
                let tagged = self.tagged(ty, variants, bytes);
                let rank = |layout: &Layout| (layout.size, !layout.niche.map_or(0, |niche| niche.count));
                niched.filter(|niched| rank(niched) < rank(&tagged)).unwrap_or(tagged)
            }
        }
    }

    fn tagged(&mut self, ty: &Ty, mut variants: Vec<Vec<Field>>, tag_bytes: u32) -> Layout {
        let ends =
            variants.iter_mut().map(|fields| place_all(fields, tag_bytes.into(), Order::NarrowestFirst));
        let end = ends.max().unwrap_or(0);
        let align = align_of(variants.iter().flatten()).max(tag_bytes);
        let piece = Piece::new(0, piece::unsigned(tag_bytes.min(4)));
        let start = variants.len() as u32;
        let count = ((1u64 << piece.ty.bits()) - u64::from(start)) as u32;
        let niche = Some(Niche { piece, start, count });
        Layout { niche, ..self.assemble(ty, variants, Tag::Direct(piece), end, align) }
    }

    /// The other variants must fit before or after the niche of the largest. `ends` has each variant's size.
    fn niched(
        &mut self,
        ty: &Ty,
        mut variants: Vec<Vec<Field>>,
        present: &[usize],
        ends: &[u64],
    ) -> Option<Layout> {
        let untagged = present.iter().copied().max_by_key(|&variant| ends[variant])?;
        let others = || present.iter().copied().filter(|&variant| variant != untagged);
        let (first, last) = (others().next()? as u32, others().next_back()? as u32);
        let needed = last - first + 1;
        let Niche { piece, start, count } =
            best_niche(&variants[untagged]).filter(|niche| niche.count >= needed)?;
        let align = align_of(variants.iter().flatten());
        let size = ends[untagged].next_multiple_of(align.into());
        for variant in others().filter(|&variant| ends[variant] > piece.offset.into()) {
            if place_all(&mut variants[variant], piece.end().into(), Order::NarrowestFirst) > size {
                return None;
            }
        }
        let tag = Tag::Niche { piece, start, first, last, untagged: untagged as u32 };
        let niche = (count > needed).then(|| Niche { piece, start: start + needed, count: count - needed });
        Some(Layout { niche, ..self.assemble(ty, variants, tag, size, align) })
    }
}

fn place_all(fields: &mut [Field], start: u64, order: Order) -> u64 {
    place_fields(fields, fields.len(), start, order)
}

/// The tag holds the variant's index, but is as wide as the discriminants need.
fn tag_bytes(discriminants: &[i128]) -> u32 {
    let is_signed = discriminants.iter().any(|&value| value < 0);
    let bits = |&value: &i128| 128 - value.max(!value).leading_zeros() + u32::from(is_signed);
    discriminants.iter().map(bits).max().unwrap_or(0).div_ceil(8).next_power_of_two()
}
