//! The playground: a snippet with every tool.

use leptos::prelude::*;
use mutarium_lessons::View;

use super::{files, settings, title, tools};
use crate::draft::Draft;
use crate::reactive::ElementRef;
use crate::route::{Route, Track};
use crate::workbench::{Workbench, editor, results, tabs};

pub fn own(draft: Draft) -> AnyView {
    let introduction = view! {
        <div class="intro">
            <div>
                {title("Your tests pass. Would they notice a bug?")}
                <p>
                    "mutarium plants small bugs in the code, one at a time, and runs the tests against each. Such a bug is a "
                    <b>"mutant"</b>". If a test fails, the mutant is "<b class="passed">"killed"</b>". If all pass, it has "
                    <b class="error">"survived"</b>", and shows you a test that is missing."
                </p>
            </div>
            <a class="button primary" href=Route::Course(Track::Whole).href()>"Take the course"</a>
        </div>
    };
    playground(draft, introduction.into_any(), ().into_any())
}

/// An example or a shared snippet, with a draft of its own.
pub fn visiting(draft: Draft, heading: &str, summary: &str, banner: AnyView) -> AnyView {
    let introduction = view! {
        <div class="intro">
            <div>{title(heading)}<p>{summary.to_owned()}</p></div>
            <a class="button" href=Route::Playground.href()>"Back to your playground"</a>
        </div>
    };
    playground(draft, introduction.into_any(), banner)
}

fn playground(draft: Draft, introduction: AnyView, banner: AnyView) -> AnyView {
    let mut workbench = Workbench::new(draft.source, move || draft.settings.get().options(), View::Mutants);
    workbench.settings = Some(draft.settings);
    workbench.accept_code_blocks();
    let (whole, editing) = (
        ElementRef::default(),
        view! { {files::files(draft, workbench)}{tools::find(workbench)}{tools::format(workbench)} },
    );
    whole.follow(files::accept_drops(draft));
    view! {
        <main class="workspace playground" node_ref=whole>
            {introduction}
            <section class="source" aria-label="Snippet">
                <div class="toolbar">
                    {tools::add_test(workbench)}
                    {settings::settings(draft)}
                    {tools::reset(draft)}
                    <span class="spacer"></span>
                    {files::open(draft)}
                    {files::save(draft, workbench)}
                    {tools::report(workbench)}
                    {tools::present()}
                    {tools::share(draft)}
                </div>
                {banner}
                <div class="toolbar file-bar">{tabs(workbench)}{editing}</div>
                {editor(workbench)}
            </section>
            <div class="outcome">{results(workbench)}</div>
        </main>
    }
    .into_any()
}
