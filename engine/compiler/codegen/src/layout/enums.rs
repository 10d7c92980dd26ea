//! The layout of enums: with a tag, or where that is smaller, in values that a field never has.
//!
//! Both ways are tried, as in rustc. The second keeps the largest variant as it is, numbers the other variants in
//! its niche, and puts their fields before or after that niche. A `String` never has a capacity of 2^63 or more:
//!
//! ```text
//! enum Message            bytes 0..8     8..16       16..24
//!     Quit,               2^63
//!     Move(i32, i32),     2^63 + 1       i32, i32
//!     Write(String),      capacity       address     length
//! ```

use super::fields::{Extent, Rules, arrange};
use super::{Field, Layout, Layouts, Niche, Tag, is_uninhabited};
use crate::piece::{self, Piece};
use mutarium_ir::def::Adt;
use mutarium_ir::{DefId, Ty};
use std::ops::Range;

/// One way to lay an enum out.
struct Candidate {
    variants: Vec<Vec<Field>>,
    tag: Tag,
    extent: Extent,
}

impl Layouts<'_> {
    pub(super) fn enumeration(&mut self, ty: &Ty, def: DefId) -> Layout {
        let adt = self.oracle.program.adt(def);
        let mut variants: Vec<_> =
            (0..adt.variants.len() as u32).map(|variant| self.fields(ty, variant)).collect();
        // A variant that has no values and takes no room needs no number.
        let is_absent =
            |fields: &[Field]| !adt.repr_c && is_uninhabited(fields) && fields.iter().all(takes_no_room);
        let present: Vec<usize> =
            (0..variants.len()).filter(|&variant| !is_absent(&variants[variant])).collect();
        let Candidate { variants, tag, extent } = match present[..] {
            [] => Candidate { variants, tag: Tag::Only(0), extent: arrange(&mut [], Rules::of(adt)) },
            _ if has_fixed_layout(adt) => tagged(adt, variants, &self.oracle.discriminants(def)),
            [only] => {
                let extent = arrange(&mut variants[only], Rules::of(adt));
                Candidate { variants, tag: Tag::Only(only as u32), extent }
            }
            _ => {
                let niched = niched(variants.clone(), &present, adt.align.unwrap_or(1));
                let tagged = tagged(adt, variants, &self.oracle.discriminants(def));
                let rank = |it: &Candidate| (it.extent.size, !Niche::count_of(it.extent.niche));
                niched.filter(|niched| rank(niched) < rank(&tagged)).unwrap_or(tagged)
            }
        };
        self.assemble(ty, variants, tag, extent)
    }
}

fn has_fixed_layout(adt: &Adt) -> bool {
    adt.repr_c || adt.repr_int.is_some()
}

fn takes_no_room(field: &Field) -> bool {
    field.layout.size == 0 && field.layout.align == 1
}

/// The tag holds the discriminant, as rustc's does. Only one of 128 bits holds the variant's index instead.
fn tagged(adt: &Adt, mut variants: Vec<Vec<Field>>, discriminants: &[i128]) -> Candidate {
    let possible = |&variant: &usize| adt.repr_c || !is_uninhabited(&variants[variant]);
    let values: Vec<i128> =
        (0..variants.len()).filter(possible).map(|variant| discriminants[variant]).collect();
    let mut start = (0..variants.len()).rfind(possible).map_or(0, |last| last as u64 + 1);
    let least_bytes = match adt.repr_int {
        Some(int) => int.bits() / 8,
        None => bytes_to_hold(&values).max(if adt.repr_c { 4 } else { 1 }),
    };
    // In C the variants are a union, so they all start at one offset.
    let of_union = variants.iter().flatten().filter(|_| adt.repr_c).map(|field| field.layout.align);
    let tag = Some((least_bytes, of_union.fold(least_bytes, u32::max)));
    let rules = Rules { tag, ..Rules::of(adt) };
    let (mut size, mut align) = (0, 1);
    for fields in &mut variants {
        let extent = arrange(fields, rules);
        (size, align) = (size.max(extent.size), align.max(extent.align));
    }

    // The tag grows into the padding that every variant has after it, if there is an integer as wide.
    let first_fields = variants.iter().filter_map(|fields| {
        let with_room = fields.iter().filter(|field| !takes_no_room(field));
        with_room.min_by_key(|field| (field.offset, field.layout.size))
    });
    let padded = first_fields.map(|first| first.layout.align).min().filter(|_| !has_fixed_layout(adt));
    let bytes = least_bytes.max(padded.filter(|&align| align <= u128::BITS / 8).unwrap_or(1));
    let piece = Piece::new(0, piece::unsigned(least_bytes.max(bytes.min(4))));
    let mut count = unused_values(values, bytes, adt.repr_int.is_some_and(|int| !int.is_signed()));
    let is_declared = bytes <= 8 && !discriminants.iter().copied().eq(0..discriminants.len() as i128);
    if is_declared {
        let gap = longest_gap(discriminants, bytes);
        (start, count) = (gap.start as u64, count.min(gap.end - gap.start));
    }
    let niche = (count > 0).then_some(Niche { piece, upper_half: None, bytes, start, count });
    let extent = Extent { size: size.next_multiple_of(align.into()), align, niche };
    Candidate { variants, tag: if is_declared { Tag::Declared(piece) } else { Tag::Direct(piece) }, extent }
}

fn niched(mut variants: Vec<Vec<Field>>, present: &[usize], least_align: u32) -> Option<Candidate> {
    let extents: Vec<Extent> = variants.iter_mut().map(|fields| arrange(fields, Rules::FREE)).collect();
    let untagged = (0..variants.len()).max_by_key(|&variant| extents[variant].size)?;
    let others = || present.iter().copied().filter(|&variant| variant != untagged);
    let (first, last) = (others().next()? as u32, others().next_back()? as u32);
    let niche = extents[untagged].niche?;
    let rest = niche.without(last - first + 1)?;
    let align = extents.iter().map(|extent| extent.align).fold(least_align, u32::max);
    let size = extents[untagged].size.next_multiple_of(align.into());
    for variant in others().filter(|&variant| extents[variant].size > niche.piece.offset.into()) {
        let offset = niche.end().next_multiple_of(extents[variant].align.into());
        if offset + extents[variant].size > size {
            return None;
        }
        variants[variant].iter_mut().for_each(|field| field.offset += offset as u32);
    }
    let tag = Tag::Niche { niche, first, last, untagged: untagged as u32 };
    Some(Candidate { variants, tag, extent: Extent { size, align, niche: (rest.count > 0).then_some(rest) } })
}

/// The size of the narrowest integer that holds all the discriminants.
fn bytes_to_hold(discriminants: &[i128]) -> u32 {
    let is_signed = discriminants.iter().any(|&value| value < 0);
    let bits = |&value: &i128| 128 - value.max(!value).leading_zeros() + u32::from(is_signed);
    discriminants.iter().map(bits).max().unwrap_or(0).div_ceil(8).next_power_of_two()
}

/// The longest run of values that a tag never has, with the tag read as unsigned.
fn longest_gap(discriminants: &[i128], bytes: u32) -> Range<u128> {
    let end = 1 << (8 * bytes);
    let mut used: Vec<u128> = discriminants.iter().map(|&value| value as u128 % end).collect();
    used.sort();
    let starts = [0].into_iter().chain(used.iter().map(|value| value + 1));
    let gaps = starts.zip(used.iter().copied().chain([end])).map(|(start, end)| start..end.max(start));
    gaps.max_by_key(|gap| gap.end - gap.start).unwrap_or(0..0)
}

/// How many values of a tag lie after the greatest discriminant and before the least, wrapping round. If the tag's
/// type is declared as unsigned, a longer gap between two discriminants counts instead.
fn unused_values(mut discriminants: Vec<i128>, bytes: u32, is_unsigned: bool) -> u128 {
    discriminants.sort();
    let gap = |from: i128, to: i128| {
        (to.wrapping_sub(from) as u128).wrapping_sub(1) & (u128::MAX >> (128 - 8 * bytes))
    };
    let around = gap(discriminants.last().copied().unwrap_or(0), discriminants.first().copied().unwrap_or(0));
    discriminants.windows(2).filter(|_| is_unsigned).map(|pair| gap(pair[0], pair[1])).fold(around, u128::max)
}
