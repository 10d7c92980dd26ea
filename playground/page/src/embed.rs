//! A live snippet inside somebody else's page: the inside of `<mutarium-snippet>`, and of the `<iframe>` form.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_example::Example;
use mutarium_lessons::{Condition, Lesson, View};
use mutarium_report::Outcome;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::bench::{Bench, brief_results, editor};
use crate::draft::Work;
use crate::goal::{self, Judge};
use crate::route::Route;
use crate::widgets::{Icon, icon, prose, tool};
use crate::{glue, share};

/// What `www/src/embed/snippet.ts` makes of the element's attributes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Setup {
    work: Work,
    /// What the reader had typed, where the element has been moved within its page.
    edited: Option<String>,
    example: Example,
    is_read_only: bool,
    /// The score to reach, in percent.
    goal: Option<f64>,
    lesson: Option<Lesson>,
    /// The playground's address.
    playground: Option<String>,
}

/// The detail of the event that follows each run.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Announcement<'a> {
    source: &'a str,
    result: &'a Outcome,
    goal_met: Option<bool>,
}

/// A snippet in a page. Freeing it stops its runs and takes it out.
#[wasm_bindgen]
pub struct Embed {
    source: ArcRwSignal<String>,
    _mounted: Box<dyn std::any::Any>,
}

#[wasm_bindgen]
impl Embed {
    #[wasm_bindgen(constructor)]
    pub fn new(
        parent: web_sys::HtmlElement,
        setup: &str,
        announce: js_sys::Function,
    ) -> Result<Self, JsError> {
        let setup: Setup = serde_json::from_str(setup)?;
        let source = ArcRwSignal::new(setup.edited.as_ref().unwrap_or(&setup.work.source).clone());
        let announce =
            move |detail: &Announcement| _ = announce.call1(&JsValue::NULL, &glue::plain_data(detail));
        let shared = source.clone();
        let mounted = leptos::mount::mount_to(parent, move || snippet(setup, shared.into(), announce));
        Ok(Self { source, _mounted: Box::new(mounted) })
    }

    pub fn source(&self) -> String {
        self.source.get_untracked()
    }
}

pub(crate) fn plain(work: Work, playground: String) -> AnyView {
    let source = RwSignal::new(work.source.clone());
    let (example, playground) = (Example::default(), Some(playground));
    snippet(
        Setup { work, edited: None, example, is_read_only: false, goal: None, lesson: None, playground },
        source,
        |_| {},
    )
}

fn snippet(setup: Setup, source: RwSignal<String>, announce: impl Fn(&Announcement) + 'static) -> AnyView {
    let Setup {
        work: Work { source: original, settings },
        example,
        is_read_only,
        goal,
        lesson,
        playground,
        ..
    } = setup;
    let complete = Arc::new(move |visible: &str| example.snippet(visible));
    let (for_runs, options) = (complete.clone(), settings.clone().options());
    let mut bench =
        Bench::around(source, move |visible| for_runs(visible), move || options.clone(), View::Mutants);
    bench.is_read_only = is_read_only;

    let judge = lesson.as_ref().map(|lesson| Judge::new(lesson, bench));
    let reaches = move |goal| {
        let finished = bench.finished.get();
        matches!(finished.as_deref().map(|run| &run.outcome), Some(Outcome::Mutated(report)) if report.summary.score >= Some(goal))
    };
    Effect::new(move || {
        if let Some(finished) = bench.finished.get()
            && !judge.is_some_and(|judge| judge.is_busy.get())
        {
            let goal_met = judge.map(|judge| judge.is_met.get_untracked()).or_else(|| goal.map(reaches));
            announce(&Announcement {
                source: &finished.snippet.visible,
                result: &finished.outcome,
                goal_met,
            });
        }
    });

    let target = goal.map(|goal| {
        let text = format!("Goal: a mutation score of {goal}%");
        view! { <ul class="goal">{move || goal::condition(Condition { text: text.clone(), met: reaches(goal) })}</ul> }
    });
    let link = playground.map(|playground| {
        let href = move || {
            let work = Work { source: complete(&source.read()).text, settings: settings.clone() };
            format!("{playground}{}", Route::Shared(share::encode(&work)).href())
        };
        view! { <a class="button tool" href=href target="_blank">{icon(Icon::Share)}"Open in the playground"</a> }
    });
    view! {
        <div class="snippet">
            {lesson.as_ref().map(|lesson| view! { <div class="task">{prose(&lesson.task)}</div> })}
            <div class="source">
                <div class="toolbar">
                    {(!is_read_only).then(|| tool(Icon::Reset, "Reset", move || source.set(original.clone())))}
                    <span class="spacer"></span>
                    {link}
                </div>
                {editor(bench)}
            </div>
            <div class="outcome">
                {target}
                {judge.zip(lesson).map(|(judge, lesson)| judge.view(&lesson, ViewFn::default()))}
                {brief_results(bench)}
            </div>
        </div>
    }
    .into_any()
}
