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
struct WrittenSite<'p> {
    occurrences: Vec<&'p Proposal>,
    function: Option<u32>,
    is_constant: bool,
}

pub fn fill(
    table: &mut SiteTable,
    snippet: &Snippet,
    trees: &[Tree],
    listed: &[Option<u32>],
    proposals: &[Vec<Proposal>],
) -> Numbers {
    let written_sites = group(trees, listed, proposals);
    let mut agreed: Vec<(SiteKey, &Change)> = Vec::new();
    for (&key, written) in &written_sites {
        agreed.extend(written.agreed().map(|change| (key, change)));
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
        let (written, site, first) =
            (&written_sites[&key], table.sites.len() as u32, table.mutants.len() as u32);
        let proposal = written.occurrences[0];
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
                    written
                        .in_each_expansion(change)
                        .all(|same| same.is_some_and(|same| same.equivalence.is_some()))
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
            function: written.function,
            mutants: first..table.mutants.len() as u32,
            is_constant: written.is_constant,
        });
    }
    comments.warn_of_unused(snippet);
    numbers
}

/// `listed` holds each tree's function.
fn group<'p>(
    trees: &[Tree],
    listed: &[Option<u32>],
    proposals: &'p [Vec<Proposal>],
) -> FxHashMap<SiteKey, WrittenSite<'p>> {
    let mut written_sites: FxHashMap<SiteKey, WrittenSite> = FxHashMap::default();
    for ((tree, &function), proposals) in trees.iter().zip(listed).zip(proposals) {
        for proposal in proposals {
            let written = written_sites.entry(proposal.key()).or_insert(WrittenSite {
                occurrences: Vec::new(),
                function,
                is_constant: false,
            });
            written.occurrences.push(proposal);
            written.function = written.function.or(function);
            written.is_constant |= tree.is_constant();
        }
    }
    written_sites
}

impl<'p> WrittenSite<'p> {
    /// The changes that every occurrence offers, switched on in the same way.
    fn agreed(&self) -> impl Iterator<Item = &'p Change> {
        self.occurrences[0]
            .changes
            .iter()
            .filter(|change| self.in_each_expansion(change).all(|same| same.is_some()))
    }

    /// The same change in each occurrence, where there is one.
    fn in_each_expansion(&self, change: &Change) -> impl Iterator<Item = Option<&'p Change>> {
        let is_same = |other: &&Change| {
            other.operator == change.operator
                && other.edit == change.edit
                && switch(&other.action) == switch(&change.action)
        };
        self.occurrences.iter().map(move |occurrence| occurrence.changes.iter().find(is_same))
    }
}

/// The edit without the text that it leaves unchanged, so that edits with equal results compare equal. `None` if no
/// text changes.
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
