//! The dialog that lists the earlier versions of a draft.

use leptos::prelude::*;
use mutarium_report::wording::counted;

use crate::draft::Draft;
use crate::glue;
use crate::history::Version;
use crate::widgets::{Icon, closing_button, dialog_tool, rust_code};

const PREVIEW_LINES: usize = 6;
const PREVIEW_COLUMNS: usize = 120;

pub fn versions(draft: Draft) -> AnyView {
    let list = move || {
        let (current, versions) = untrack(|| (draft.source.get(), draft.history.read_value().versions()));
        let rows = versions.into_iter().map(|version| row(draft, version, &current)).collect_view();
        view! {
            <p class="aside">"Whatever a button, an import or a large edit has taken the place of. Each shows from its first line that differs."</p>
            <ul class="versions">{rows}</ul>
        }
        .into_any()
    };
    dialog_tool(Icon::History, "History", "Earlier versions", list)
}

fn row(draft: Draft, Version { work, time }: Version, current: &str) -> AnyView {
    let lines = work.source.lines().count();
    let same = work.source.lines().zip(current.lines()).take_while(|(own, other)| own == other).count();
    let shown = work.source.lines().skip(same.min(lines.saturating_sub(PREVIEW_LINES))).take(PREVIEW_LINES);
    let preview: Vec<_> = shown.map(|line| &line[..line.floor_char_boundary(PREVIEW_COLUMNS)]).collect();
    let preview = preview.join("\n");
    view! {
        <li>
            <div class="row">
                <p>{format!("{} · {}", glue::time_in_words(time), counted(lines, "line"))}</p>
                {closing_button("Bring back", move || draft.replace(work.clone(), "The earlier version is back."))}
            </div>
            <pre>{rust_code(preview)}</pre>
        </li>
    }
    .into_any()
}
