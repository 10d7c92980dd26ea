//! Merges what the bodies propose into one list of sites and mutants, in the order of the source.

use crate::ignore::IgnoreComments;
use crate::proposal::{Action, Change, Edit, Proposal, SiteKey};
use crate::snippet::Snippet;
use crate::tree::Tree;
use mutarium_abi::operator::Operator;
use mutarium_abi::site::{Mutant, Site, SiteTable, Switch};
use mutarium_ir::{Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// Which mutant each change became.
#[derive(Default)]
pub struct Numbers(FxHashMap<SiteKey, Vec<(Operator, String, u32)>>);

impl Numbers {
    pub fn of(&self, proposal: &Proposal, change: &Change) -> Option<u32> {
        let found = self
            .0
            .get(&proposal.key())?
            .iter()
            .find(|(operator, text, _)| *operator == change.operator && *text == change.edit.text);
        found.map(|&(.., mutant)| mutant)
    }
}

/// One written place, with each time that it was proposed.
struct Place<'p> {
    occurrences: Vec<&'p Proposal>,
    function: Option<u32>,
    is_constant: bool,
}

pub fn fill(
    table: &mut SiteTable,
    snippet: &Snippet,
    trees: &[Tree],
    proposals: &[Vec<Proposal>],
) -> Numbers {
    let places = group(trees, proposals);
    let mut agreed: Vec<(SiteKey, &Change)> = Vec::new();
    for (&key, place) in &places {
        agreed.extend(place.agreed().map(|change| (key, change)));
    }
    agreed.sort_by_key(|&(key, _)| key);

    // Of two changes that give the same text, the one under the earlier operator stays.
    let mut order: Vec<usize> = (0..agreed.len()).collect();
    order.sort_by_key(|&index| agreed[index].1.operator);
    let (mut seen, mut is_kept) = (FxHashSet::default(), vec![false; agreed.len()]);
    for index in order {
        is_kept[index] = difference(snippet.sources, &agreed[index].1.edit)
            .is_some_and(|difference| seen.insert(difference));
    }
    let mut is_kept = is_kept.into_iter();
    agreed.retain(|_| is_kept.next() == Some(true));

    let mut comments = IgnoreComments::read(snippet, trees);
    let mut numbers = Numbers::default();
    for changes in agreed.chunk_by(|a, b| a.0 == b.0) {
        let key = changes[0].0;
        let (place, site, first) = (&places[&key], table.sites.len() as u32, table.mutants.len() as u32);
        let proposal = place.occurrences[0];
        for &(_, change) in changes {
            numbers.0.entry(key).or_default().push((
                change.operator,
                change.edit.text.clone(),
                table.mutants.len() as u32,
            ));
            let skipped =
                snippet.skipped.hold(proposal.anchor).then(|| "skipped by `#[mutants::skip]`".to_owned());
            // A comment may name any of the operators that make this mutant.
            let mut makers = proposal.changes.iter().filter(|maker| maker.edit == change.edit);
            let commented =
                makers.find_map(|maker| comments.reason(maker.operator, [proposal.anchor, change.edit.span]));
            let equivalence = change
                .equivalence
                .filter(|_| {
                    place.twins(change).all(|twin| twin.is_some_and(|twin| twin.equivalence.is_some()))
                })
                .map(|reason| format!("equivalent: {reason}"));
            table.mutants.push(Mutant {
                site,
                operator: change.operator,
                range: change.edit.span.start..change.edit.span.end,
                replacement: change.edit.text.clone(),
                description: change.description.clone(),
                switch: switch(&change.action),
                ignored: skipped.or(commented).or(equivalence),
            });
        }
        table.sites.push(Site {
            range: proposal.span.start..proposal.span.end,
            kind: proposal.kind,
            function: place.function,
            mutants: first..table.mutants.len() as u32,
            is_constant: place.is_constant,
        });
    }
    comments.warn_of_unused(snippet);
    numbers
}

fn group<'p>(trees: &[Tree], proposals: &'p [Vec<Proposal>]) -> FxHashMap<SiteKey, Place<'p>> {
    let mut places: FxHashMap<SiteKey, Place> = FxHashMap::default();
    let mut listed = 0..;
    for (tree, proposals) in trees.iter().zip(proposals) {
        let function = if crate::functions::is_listed(tree) { listed.next() } else { None };
        for proposal in proposals {
            let place = places.entry(proposal.key()).or_insert(Place {
                occurrences: Vec::new(),
                function,
                is_constant: false,
            });
            place.occurrences.push(proposal);
            place.function = place.function.or(function);
            place.is_constant |= tree.is_constant();
        }
    }
    places
}

impl<'p> Place<'p> {
    /// The changes that every occurrence offers, switched on in the same way.
    fn agreed(&self) -> impl Iterator<Item = &'p Change> {
        self.occurrences[0].changes.iter().filter(|change| self.twins(change).all(|twin| twin.is_some()))
    }

    /// The same change in each occurrence, where there is one.
    fn twins(&self, change: &Change) -> impl Iterator<Item = Option<&'p Change>> {
        let is_same = |other: &&Change| {
            other.operator == change.operator
                && other.edit == change.edit
                && switch(&other.action) == switch(&change.action)
        };
        self.occurrences.iter().map(move |occurrence| occurrence.changes.iter().find(is_same))
    }
}

/// The edit without the text that it leaves as it is, so that equal results compare equal. Nothing if no text changes.
fn difference(sources: &Sources, edit: &Edit) -> Option<(usize, usize, Vec<u8>)> {
    /// How far a repeated token, as in `!!x`, is followed.
    const CONTEXT: usize = 32;
    let Span { start, end, .. } = edit.span;
    let file = sources.file_at(start);
    let (text, start, end) =
        (file.text.as_bytes(), (start - file.start) as usize, (end - file.start) as usize);
    let window = start.saturating_sub(CONTEXT)..text.len().min(end + CONTEXT);
    let (old, new) = (
        &text[window.clone()],
        [&text[window.start..start], edit.text.as_bytes(), &text[end..window.end]].concat(),
    );
    let prefix = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let suffix =
        old[prefix..].iter().rev().zip(new[prefix..].iter().rev()).take_while(|(a, b)| a == b).count();
    (old != new).then(|| {
        (
            file.start as usize + window.start + prefix,
            old.len() - prefix - suffix,
            new[prefix..new.len() - suffix].to_vec(),
        )
    })
}

fn switch(action: &Action) -> Switch {
    match action {
        Action::Operation(op) => Switch::Instruction(*op),
        Action::Omit => Switch::Omit,
        Action::Call(..)
        | Action::SwapLogical
        | Action::Replace(_)
        | Action::Skip
        | Action::RunAfter(_)
        | Action::SkipArm(_)
        | Action::MoveEnd { .. } => Switch::Guard,
    }
}
