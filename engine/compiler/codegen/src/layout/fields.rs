//! Orders the fields of a struct or a variant as rustc does.
//!
//! The widest fields come first, which leaves no padding. Beyond that, the order decides where the largest niche
//! lies, and so the size of an enum around the struct: the enum's other variants must fit wholly before or wholly
//! after that niche. So the niche is moved as near to the start as it goes, or to the end if it gets nearer there.
//!
//! ```text
//! struct S { a: u8, b: bool, c: u32 }      towards the start: c c c c b a . .      4 bytes before the niche
//!                                          towards the end:   c c c c a b . .      5 bytes before the niche
//! ```

use super::{Field, Niche};
use mutarium_ir::def::Adt;
use mutarium_ir::limits;
use std::cmp::Reverse;

/// What limits the order of some fields.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The bytes of a tag before the fields, and the alignment at which the fields start after it.
    pub tag: Option<(u32, u32)>,
    pub may_reorder: bool,
    /// The last field may be unsized. It stays last, and has no say in the order, since unsizing moves nothing.
    pub has_tail: bool,
    /// No field is aligned to more than this.
    pub packing: u32,
    /// The whole is aligned to at least this.
    pub least_align: u32,
}

/// What follows from the places of some fields.
#[derive(Clone, Copy)]
pub struct Extent {
    /// With the padding at the end.
    pub size: u64,
    pub align: u32,
    pub niche: Option<Niche>,
}

/// The edge that the largest niche is moved towards.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Start,
    End,
}

impl Rules {
    pub const FREE: Rules =
        Rules { tag: None, may_reorder: true, has_tail: false, packing: u32::MAX, least_align: 1 };

    pub fn of(adt: &Adt) -> Rules {
        Rules {
            may_reorder: !adt.repr_c && adt.repr_int.is_none(),
            packing: adt.packed.unwrap_or(u32::MAX),
            least_align: adt.align.unwrap_or(1),
            ..Rules::FREE
        }
    }
}

impl Extent {
    /// The bytes before the niche, and those after it.
    fn around_niche(self) -> (u64, u64) {
        self.niche.map_or((0, 0), |niche| (niche.piece.offset.into(), self.size.saturating_sub(niche.end())))
    }
}

/// Gives each field its offset.
pub fn arrange(fields: &mut [Field], rules: Rules) -> Extent {
    let extent = place(fields, rules, Edge::Start);
    let (before, after) = extent.around_niche();
    if rules.has_tail || fields.len() < 2 || before == 0 || after == 0 {
        return extent;
    }
    let other = place(fields, rules, Edge::End);
    if other.around_niche().0 > before.max(after) { other } else { place(fields, rules, Edge::Start) }
}

fn place(fields: &mut [Field], rules: Rules, edge: Edge) -> Extent {
    let mut in_order: Vec<&mut Field> = fields.iter_mut().collect();
    if rules.may_reorder && rules.packing > 1 {
        let movable = in_order.len().saturating_sub(rules.has_tail.into());
        sort(&mut in_order[..movable], rules.tag.is_some(), edge);
    }
    let (tag_bytes, mut align) = rules.tag.unwrap_or((0, 1));
    let (mut end, mut niche) = (u64::from(tag_bytes.next_multiple_of(align)), None);
    for field in in_order {
        let field_align = field.layout.align.min(rules.packing);
        let offset = end.next_multiple_of(field_align.into());
        field.offset = offset.min(limits::VALUE_BYTES) as u32;
        (end, align) = (offset + u64::from(field.layout.size), align.max(field_align));
        let (own, best) = (Niche::count_of(field.niche), Niche::count_of(niche));
        if own > best || (own == best && edge == Edge::End) {
            niche = field.niche.map(|niche| niche.moved_by(field.offset));
        }
    }
    let align = align.max(rules.least_align);
    Extent { size: end.next_multiple_of(align.into()), align, niche }
}

/// The fields of a union all start at its first byte. Any bytes may lie in it, so it has no niche.
pub fn overlay(fields: &[Field], rules: Rules) -> Extent {
    let layouts = || fields.iter().map(|field| &field.layout);
    let align = layouts().map(|layout| layout.align.min(rules.packing)).fold(rules.least_align, u32::max);
    let size = layouts().map(|layout| u64::from(layout.size)).max().unwrap_or(0);
    Extent { size: size.next_multiple_of(align.into()), align, niche: None }
}

fn sort(fields: &mut [&mut Field], follow_tag: bool, edge: Edge) {
    let widest = fields.iter().map(|field| field.layout.align).max().unwrap_or(1);
    let largest_niche = fields.iter().map(|field| Niche::count_of(field.niche)).max().unwrap_or(0);
    // A `[u8; 4]` packs as well as a `u32`, so it counts as that wide, unless that would push the niche off its edge.
    let width = |field: &Field| {
        let by_size = 1 << field.layout.size.max(field.layout.align).trailing_zeros();
        match edge {
            Edge::Start if largest_niche > 0 => widest.min(by_size),
            Edge::End if largest_niche > 0 && Niche::count_of(field.niche) == largest_niche => {
                field.layout.align
            }
            Edge::Start | Edge::End => by_size,
        }
    };
    let values = |field: &Field| Niche::count_of(field.niche);
    match edge {
        // The narrow fields fill the gap after the tag.
        _ if follow_tag => fields.sort_by_key(|field| (width(field), values(field))),
        Edge::Start => fields.sort_by_key(|field| {
            (Reverse(width(field)), Reverse(values(field)), field.niche.map(|niche| niche.piece.offset))
        }),
        Edge::End => fields.sort_by_key(|field| {
            let after_niche =
                field.niche.map(|niche| u64::from(field.layout.size).saturating_sub(niche.end()));
            (Reverse(width(field)), values(field), Reverse(after_niche))
        }),
    }
}
