//! Finds values that no pattern matches.
//!
//! This is the algorithm of Maranget's "Warnings for pattern matching" (2007). The patterns are the rows of a
//! matrix. If its first column leaves a constructor out, only the rows that start with a wildcard can cover
//! that one; otherwise each constructor is tried in turn, with its fields as new columns. For a match on an
//! `(Option<bool>, bool)`:
//!
//! ```text
//! 1. the arms             2. under Some    3. under false    4. under true
//!    Some(true)  _           true  _
//!    None        _
//!    _           false       _     false      false             no row is left
//! ```
//!
//! The first column of 1 names both variants, so each is tried. Under `None` the second row is all wildcards, and
//! nothing is missing. Under `Some`, the first column of 2 leaves out `false`, which only the last row can cover. What
//! remains of that row, in 3, leaves out `true`. On the way back each step puts its constructor around the value that
//! was found, which gives `(Some(false), true)`.
//!
//! Numbers and slices have too many values to list, so their constructors are ranges and lengths, cut wherever
//! a pattern of the column starts or ends.

use super::{Pattern, Reader, Shape, bits_of_rank, limits, open_limits};
use crate::literal::array_length;
use fixedbitset::FixedBitSet;
use mutarium_ir::def::Shape as VariantShape;
use mutarium_ir::limits::{PATTERN_PARTS, PATTERN_STEPS};
use mutarium_ir::{DefId, Mutability, Ty, TyKind};
use rustc_hash::FxHashSet;
use std::cell::RefCell;

/// A row's patterns, from the last column to the first. `None` stands for a wildcard.
type Row<'a> = Vec<Option<&'a Pattern>>;
/// A value that no row matches, written as one pattern for each column from last to first.
type Witness = Vec<String>;

#[derive(Clone)]
struct Column {
    ty: Ty,
    /// Behind a reference, even a type without values needs its arm.
    is_by_value: bool,
}

#[derive(Clone, Copy)]
enum Constructor {
    Variant(u32),
    Reference,
    Range(u128, u128),
    Exactly(usize),
    /// A slice with at least this many elements at its start and at its end.
    AtLeast(usize, usize),
    /// The values that patterns cannot list.
    Other,
}

pub struct TooComplex;

/// Some of the cases that the patterns leave out, or none if there are none.
pub fn missing_cases(
    reader: Reader,
    ty: &Ty,
    is_by_value: bool,
    patterns: &[Pattern],
) -> Result<Vec<String>, TooComplex> {
    let mut search = Search { reader, steps: 0, depth: 0, inhabited: RefCell::default() };
    if patterns.is_empty() && search.has_no_constructors(ty) {
        return Ok(Vec::new());
    }
    let rows = patterns.iter().map(|pattern| vec![Some(pattern)]).collect();
    Ok(search.witnesses(rows, &[Column { ty: ty.clone(), is_by_value }])?.concat())
}

struct Search<'a> {
    reader: Reader<'a>,
    steps: usize,
    depth: usize,
    /// The types that have values, or whose fields are being looked at.
    inhabited: RefCell<FxHashSet<Ty>>,
}

/// Past this many, further cases are not looked for.
const ENOUGH: usize = 16;
/// Types nested deeper than this are taken to have values.
const EMPTINESS_DEPTH: u32 = 32;

impl Search<'_> {
    fn witnesses(&mut self, rows: Vec<Row>, columns: &[Column]) -> Result<Vec<Witness>, TooComplex> {
        self.steps += rows.len() + columns.len();
        if self.steps > PATTERN_STEPS || self.depth > PATTERN_PARTS {
            return Err(TooComplex);
        }
        self.depth += 1;
        let found = self.split_first_column(rows, columns);
        self.depth -= 1;
        found
    }

    fn split_first_column(&mut self, rows: Vec<Row>, columns: &[Column]) -> Result<Vec<Witness>, TooComplex> {
        if rows.iter().any(|row| row.iter().all(|&cell| refutable_part(cell).is_none())) {
            return Ok(Vec::new());
        }
        let Some((column, others)) = columns.split_last() else { return Ok(vec![Vec::new()]) };
        let mut split = Vec::new();
        for mut row in rows {
            let head = row.pop().flatten();
            push_alternatives(head, row, &mut split);
        }
        let heads: Vec<&Shape> = split.iter().filter_map(|(head, _)| *head).collect();
        let (present, mut missing) = self.constructors(&column.ty, &heads);
        missing
            .retain(|&constructor| !(column.is_by_value && self.is_empty_case(&column.ty, constructor, 0)));

        let mut found = Vec::new();
        if !missing.is_empty() {
            let rows = split.into_iter().filter(|(head, _)| head.is_none()).map(|(_, row)| row).collect();
            if heads.is_empty() && self.depth > 1 {
                missing = vec![Constructor::Other];
            }
            for witness in self.witnesses(rows, others)?.iter().take(ENOUGH) {
                for &constructor in &missing {
                    let fields = vec!["_".into(); self.fields(&column.ty, constructor).len()];
                    found.push([&witness[..], &[self.show(&column.ty, constructor, fields)]].concat());
                }
            }
            return Ok(found);
        }
        for constructor in present {
            let fields = self.fields(&column.ty, constructor);
            let is_by_value = column.is_by_value && !matches!(constructor, Constructor::Reference);
            let rows = split
                .iter()
                .filter_map(|(head, row)| specialise(*head, row, constructor, fields.len()))
                .collect();
            let inner = fields.into_iter().rev().map(|ty| Column { ty, is_by_value });
            let columns: Vec<Column> = others.iter().cloned().chain(inner).collect();
            for mut witness in self.witnesses(rows, &columns)? {
                let mut fields = witness.split_off(others.len());
                fields.reverse();
                witness.push(self.show(&column.ty, constructor, fields));
                found.push(witness);
            }
            if found.len() >= ENOUGH {
                break;
            }
        }
        Ok(found)
    }

    /// The type's constructors, cut so that no pattern matches just a part of one: those that some pattern
    /// matches, and the others.
    fn constructors(&self, ty: &Ty, heads: &[&Shape]) -> (Vec<Constructor>, Vec<Constructor>) {
        let only = |constructor| {
            if heads.is_empty() { (Vec::new(), vec![constructor]) } else { (vec![constructor], Vec::new()) }
        };
        match ty.kind() {
            TyKind::Bool | TyKind::Char | TyKind::Int(_) => split_ranges(ty, heads),
            TyKind::Array(..) | TyKind::Slice(_) => {
                let matched = |&constructor: &Constructor| heads.iter().any(|head| covers(head, constructor));
                split_lengths(ty, heads).into_iter().partition(matched)
            }
            TyKind::Ref(..) => only(Constructor::Reference),
            TyKind::Tuple(_) => only(Constructor::Variant(0)),
            TyKind::Adt(def, _) => {
                let variant = |head: &&Shape| {
                    if let Shape::Fields { variant, .. } = head { Some(*variant as usize) } else { None }
                };
                let seen: FixedBitSet = heads.iter().filter_map(variant).collect();
                let count = self.reader.program.adt(*def).variants.len() as u32;
                let variants = (0..count).map(Constructor::Variant);
                let unlisted = (self.may_grow(*def) || count == 0).then_some(Constructor::Other);
                variants
                    .chain(unlisted)
                    .partition(|case| matches!(case, Constructor::Variant(i) if seen.contains(*i as usize)))
            }
            _ => (Vec::new(), vec![Constructor::Other]),
        }
    }

    fn may_grow(&self, def: DefId) -> bool {
        let adt = self.reader.program.adt(def);
        let is_at_home =
            self.reader.program.ancestors(self.reader.body.owner).any(|it| it == def.krate().root());
        adt.is_enum && adt.non_exhaustive && !is_at_home
    }

    fn fields(&self, ty: &Ty, constructor: Constructor) -> Vec<Ty> {
        let count = match constructor {
            Constructor::Variant(variant) => return self.reader.oracle.fields(ty, variant),
            Constructor::Range(..) | Constructor::Other => 0,
            Constructor::Reference => 1,
            Constructor::Exactly(length) => length,
            Constructor::AtLeast(prefix, suffix) => prefix + suffix,
        };
        ty.kind().children().next().map_or(Vec::new(), |inner| vec![inner.clone(); count])
    }

    fn has_no_constructors(&self, ty: &Ty) -> bool {
        match ty.kind() {
            TyKind::Adt(def, _) => self.reader.program.adt(*def).variants.is_empty() && !self.may_grow(*def),
            _ => ty.is_never(),
        }
    }

    /// Whether the constructor can make no value, judging only by the fields that are visible from the body.
    fn is_empty_case(&self, ty: &Ty, constructor: Constructor, depth: u32) -> bool {
        let Reader { program, body, .. } = self.reader;
        match (ty.kind(), constructor) {
            (TyKind::Adt(def, _), Constructor::Variant(variant)) => {
                let declared = &program.variant(program.adt(*def).variants[variant as usize]).fields;
                self.fields(ty, constructor).iter().zip(declared).any(|(ty, field)| {
                    program.is_visible(field.visibility, body.owner) && self.is_empty(ty, depth + 1)
                })
            }
            (TyKind::Adt(..) | TyKind::Never, _) => self.has_no_constructors(ty),
            _ => self.is_empty(ty, depth),
        }
    }

    fn is_empty(&self, ty: &Ty, depth: u32) -> bool {
        match ty.kind() {
            _ if depth > EMPTINESS_DEPTH => false,
            TyKind::Tuple(fields) => fields.iter().any(|field| self.is_empty(field, depth + 1)),
            TyKind::Array(element, _) => array_length(ty) > Some(0) && self.is_empty(element, depth + 1),
            TyKind::Adt(def, _) if self.inhabited.borrow_mut().insert(ty.clone()) => {
                let mut variants = 0..self.reader.program.adt(*def).variants.len() as u32;
                !self.may_grow(*def)
                    && variants.all(|i| self.is_empty_case(ty, Constructor::Variant(i), depth))
                    && self.inhabited.borrow_mut().remove(ty)
            }
            _ => ty.is_never(),
        }
    }

    fn show(&self, ty: &Ty, constructor: Constructor, mut fields: Vec<String>) -> String {
        match (constructor, ty.kind()) {
            (Constructor::Variant(index), TyKind::Adt(def, _)) => self.show_variant(*def, index, fields),
            (Constructor::Variant(_), _) if fields.len() == 1 => format!("({},)", fields[0]),
            (Constructor::Variant(_), _) => format!("({})", fields.join(", ")),
            (Constructor::Reference, TyKind::Ref(_, Mutability::Mutable, _)) => format!("&mut {}", fields[0]),
            (Constructor::Reference, _) => format!("&{}", fields[0]),
            (Constructor::Range(low, high), _) => show_range(ty, low, high),
            (Constructor::Exactly(_), _) => format!("[{}]", fields.join(", ")),
            (Constructor::AtLeast(prefix, _), _) => {
                fields.insert(prefix, "..".into());
                format!("[{}]", fields.join(", "))
            }
            (Constructor::Other, _) => "_".into(),
        }
    }

    fn show_variant(&self, def: DefId, index: u32, fields: Vec<String>) -> String {
        let program = self.reader.program;
        let (adt, owner) = (program.adt(def), &program.def(def).name);
        let variant = adt.variants[index as usize];
        let name = match (adt.is_enum, owner.as_str()) {
            (false, _) => owner.to_string(),
            (true, "Option" | "Result") => program.def(variant).name.to_string(),
            (true, _) => format!("{owner}::{}", program.def(variant).name),
        };
        let variant = program.variant(variant);
        match variant.shape {
            VariantShape::Unit => name,
            VariantShape::Tuple => format!("{name}({})", fields.join(", ")),
            VariantShape::Named => {
                let named = variant.fields.iter().zip(&fields).filter(|(_, text)| *text != "_");
                let mut parts: Vec<String> =
                    named.map(|(field, text)| format!("{}: {text}", field.name)).collect();
                parts.extend((parts.len() < fields.len()).then(|| "..".into()));
                format!("{name} {{ {} }}", parts.join(", "))
            }
        }
    }
}

/// The pattern under any `name @`, unless it matches everything.
fn refutable_part(pattern: Option<&Pattern>) -> Option<&Shape> {
    match &pattern?.shape {
        Shape::Wild => None,
        Shape::Binding { inner, .. } => refutable_part(inner.as_deref()),
        shape => Some(shape),
    }
}

fn push_alternatives<'a>(
    head: Option<&'a Pattern>,
    row: Row<'a>,
    rows: &mut Vec<(Option<&'a Shape>, Row<'a>)>,
) {
    match refutable_part(head) {
        Some(Shape::Or(alternatives)) => {
            alternatives
                .iter()
                .for_each(|alternative| push_alternatives(Some(alternative), row.clone(), rows));
        }
        head => rows.push((head, row)),
    }
}

fn covers(head: &Shape, constructor: Constructor) -> bool {
    match (head, constructor) {
        (Shape::Fields { variant, .. }, Constructor::Variant(index)) => *variant == index,
        (Shape::Deref(_), Constructor::Reference) => true,
        (Shape::Range(low, high), Constructor::Range(start, end)) => *low <= start && end <= *high,
        (Shape::Slice { prefix, rest, suffix }, Constructor::Exactly(length)) => {
            let listed = prefix.len() + suffix.len();
            listed == length || (rest.is_some() && listed < length)
        }
        (Shape::Slice { rest, .. }, Constructor::AtLeast(..)) => rest.is_some(),
        _ => false,
    }
}

/// The row with the constructor's fields in place of its head, if the head matches the constructor.
fn specialise<'a>(
    head: Option<&'a Shape>,
    row: &Row<'a>,
    constructor: Constructor,
    arity: usize,
) -> Option<Row<'a>> {
    if head.is_some_and(|head| !covers(head, constructor)) {
        return None;
    }
    let mut row = row.clone();
    let end = row.len() + arity;
    row.resize(end, None);
    let mut set = |index: usize, field: &'a Pattern| row[end - 1 - index] = Some(field);
    match head {
        Some(Shape::Fields { fields, .. }) => fields.iter().for_each(|(i, field)| set(*i as usize, field)),
        Some(Shape::Deref(inner)) => set(0, inner),
        Some(Shape::Slice { prefix, suffix, .. }) => {
            (0..).zip(prefix).chain((arity - suffix.len()..).zip(suffix)).for_each(|(i, item)| set(i, item));
        }
        _ => {}
    }
    Some(row)
}

fn split_ranges(ty: &Ty, heads: &[&Shape]) -> (Vec<Constructor>, Vec<Constructor>) {
    const SURROGATES: (u128, u128) = (0xD800, 0xDFFF);
    let (least, greatest) = open_limits(ty);
    let is_char = matches!(ty.kind(), TyKind::Char);
    // Each cut is a rank, and the change there in the number of patterns that match.
    let mut cuts = vec![(least, 0)];
    match ty.kind() {
        TyKind::Char => cuts.extend([(SURROGATES.0, 0), (SURROGATES.1 + 1, 0)]),
        TyKind::Bool => cuts.push((1, 0)),
        _ => {}
    }
    for head in heads {
        if let Shape::Range(low, high) = **head {
            cuts.push((low, 1));
            cuts.extend((high < greatest).then(|| (high + 1, -1)));
        }
    }
    cuts.sort();
    let (mut present, mut missing, mut matching) = (Vec::new(), Vec::new(), 0);
    for (i, &(start, change)) in cuts.iter().enumerate() {
        matching += change;
        let next = cuts.get(i + 1).map(|&(rank, _)| rank);
        if next != Some(start) && !(is_char && (SURROGATES.0..=SURROGATES.1).contains(&start)) {
            let range = Constructor::Range(start, next.map_or(greatest, |next| next - 1));
            if matching > 0 { present.push(range) } else { missing.push(range) }
        }
    }
    (present, missing)
}

fn split_lengths(ty: &Ty, heads: &[&Shape]) -> Vec<Constructor> {
    let (mut start, mut end, mut past_fixed) = (0, 0, 0);
    for head in heads {
        match head {
            Shape::Slice { prefix, rest: Some(_), suffix } => {
                (start, end) = (start.max(prefix.len()), end.max(suffix.len()));
            }
            Shape::Slice { prefix, suffix, .. } => {
                past_fixed = past_fixed.max(prefix.len() + suffix.len() + 1)
            }
            _ => {}
        }
    }
    let longest = past_fixed.max(start + end);
    let open = Constructor::AtLeast(longest - end, end);
    match (ty.kind(), array_length(ty)) {
        (_, Some(length)) if length <= longest as u64 => vec![Constructor::Exactly(length as usize)],
        (TyKind::Array(..), _) => vec![open],
        _ => (0..longest).map(Constructor::Exactly).chain([open]).collect(),
    }
}

fn show_range(ty: &Ty, low: u128, high: u128) -> String {
    let (least, greatest) = limits(ty);
    let show = |rank: u128| {
        let bits = bits_of_rank(rank.clamp(least, greatest), ty);
        match ty.kind() {
            TyKind::Int(int) if rank >= greatest => format!("{}::MAX", int.name()),
            TyKind::Int(int) if int.is_signed() && rank <= least => format!("{}::MIN", int.name()),
            TyKind::Int(int) if int.is_signed() => format!("{}_{}", int.extend(bits), int.name()),
            TyKind::Int(int) => format!("{bits}_{}", int.name()),
            TyKind::Char => format!("'{}'", char::from_u32(bits as u32).unwrap_or_default().escape_default()),
            _ => (bits != 0).to_string(),
        }
    };
    match () {
        () if high > greatest => format!("{}..", show(low)),
        () if low < least => format!("..={}", show(high)),
        () if low == high => show(low),
        () => format!("{}..={}", show(low), show(high)),
    }
}
