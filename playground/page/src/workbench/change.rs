//! Shows what a mutant changes, and its verdict.

use leptos::prelude::*;
use mutarium_report::{LineIndex, Mutant, Status};

pub fn class_of(status: Status) -> &'static str {
    match status {
        Status::Killed => "killed",
        Status::Timeout => "timeout",
        Status::Survived => "survived",
        Status::NoCoverage => "uncovered",
        Status::Ignored | Status::RuntimeError => "ignored",
        Status::Pending => "pending",
    }
}

/// The style sheet gives each verdict a shape beside its word, so that nobody has to tell them by colour.
pub fn verdict(status: Status) -> AnyView {
    labelled_verdict(status, status.label().to_owned())
}

pub fn labelled_verdict(status: Status, label: String) -> AnyView {
    view! { <span class=format!("verdict {}", class_of(status))>{label}</span> }.into_any()
}

/// The original and its replacement, cut to fit on one line.
pub fn in_brief(mutant: &Mutant, lines: &LineIndex) -> String {
    let change = mutant.change(lines);
    format!("{} → {}", shortened(change.original), shortened(change.replacement))
}

/// The change within a few words of its line: the original struck out, and its replacement.
pub fn in_context(mutant: &Mutant, lines: &LineIndex) -> AnyView {
    const CONTEXT_WORDS: usize = 3;
    let change = mutant.change(lines);
    let (prefix, suffix) = (change.prefix.trim_start(), change.suffix.trim_end());
    let before = match prefix.rmatch_indices(' ').nth(CONTEXT_WORDS) {
        Some((cut, _)) => format!("…{}", &prefix[cut..]),
        None => prefix.to_owned(),
    };
    let after = match suffix.match_indices(' ').nth(CONTEXT_WORDS) {
        Some((cut, _)) => format!("{} …", &suffix[..cut]),
        None => suffix.to_owned(),
    };
    view! {
        <code>
            {before}<del>{shortened(change.original)}</del><span class="unseen">" becomes "</span>
            <ins>{shortened(change.replacement)}</ins>{after}
        </code>
    }
    .into_any()
}

fn shortened(code: &str) -> String {
    const LIMIT: usize = 34;
    let words = code.split_whitespace().take(LIMIT).collect::<Vec<_>>().join(" ");
    match words.char_indices().nth(LIMIT) {
        Some((cut, _)) => format!("{}…", &words[..cut]),
        None if words.is_empty() => "(nothing)".to_owned(),
        None => words,
    }
}

pub fn diff(mutant: &Mutant, source: &str) -> AnyView {
    let lines = LineIndex::new(source);
    let change = mutant.change(&lines);
    let prefix = change.prefix.trim_start();
    let indentation = format!("\n{}", &change.prefix[..change.prefix.len() - prefix.len()]);
    let parts = |changed: &str| [prefix, changed, change.suffix].map(|part| part.replace(&indentation, "\n"));
    sides(parts(change.original), parts(change.replacement))
}

pub fn wat_diff(mutant: &Mutant) -> AnyView {
    let whole = |wat: &str| [wat.trim_end().to_owned(), String::new(), String::new()];
    let remark = mutant
        .wat
        .guard
        .then_some("This switches on a branch that the compiler has prepared for the mutant.");
    view! { {sides(whole(&mutant.wat.before), whole(&mutant.wat.after))}<p class="aside">{remark}</p> }
        .into_any()
}

/// Each side is the text before the change, the change, and the text after it.
fn sides(original: [String; 3], mutated: [String; 3]) -> AnyView {
    let side = |class, label, [prefix, changed, suffix]: [String; 3]| {
        view! {
            <pre class=class><span class="unseen">{label}</span><code>{prefix}<mark>{changed}</mark>{suffix}</code></pre>
        }
        .into_any()
    };
    view! { <div class="diff">{side("removed", "Original: ", original)}{side("added", "Mutant: ", mutated)}</div> }
        .into_any()
}
