//! A live snippet inside somebody else's page: the inside of `<mutarium-snippet>`, and of the `<iframe>` form.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_code_block::Surroundings;
use mutarium_lessons::{Condition, Lesson, View};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::draft::Work;
use crate::goal::{self, GoalCheck};
use crate::reactive::{effect, live};
use crate::route::Route;
use crate::widgets::{Icon, icon, prose, tool};
use crate::workbench::{FinishedRun, Workbench, brief_results, editor};
use crate::{data, share};

/// What `www/src/embed/setup.ts` makes of the element's attributes.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Setup {
    surroundings: Surroundings,
    is_read_only: bool,
    /// The score to reach, in percent.
    goal: Option<f64>,
    lesson: Option<Lesson>,
    /// The playground's address.
    playground: Option<String>,
}

/// A snippet in a page. Freeing it stops its runs and takes it out.
#[wasm_bindgen]
pub struct Embed {
    source: ArcRwSignal<String>,
    _mounted: Box<dyn std::any::Any>,
}

#[wasm_bindgen]
impl Embed {
    /// `edited` is what the reader had typed, where the element has been moved within its page.
    #[wasm_bindgen(constructor)]
    pub fn new(
        parent: web_sys::HtmlElement,
        work: JsValue,
        setup: JsValue,
        edited: Option<String>,
        announce: js_sys::Function,
    ) -> Result<Self, JsError> {
        let work: Work = data::from_js(work)
            .ok_or_else(|| JsError::new("the edition must be 2015, 2018, 2021 or 2024"))?;
        let setup = data::from_js(setup).ok_or_else(|| JsError::new("its attributes cannot be read"))?;
        let source = ArcRwSignal::new(edited.unwrap_or_else(|| work.source.clone()));
        let announce = move |finished: &FinishedRun, goal_met: Option<bool>| {
            let (source, goal_met) =
                (finished.snippet.visible.as_str(), goal_met.map_or(JsValue::NULL, JsValue::from));
            _ = announce.call3(&JsValue::NULL, &source.into(), &finished.answer, &goal_met);
        };
        let shared = source.clone();
        let mounted = leptos::mount::mount_to(parent, move || snippet(work, setup, shared.into(), announce));
        Ok(Self { source, _mounted: Box::new(mounted) })
    }

    pub fn source(&self) -> String {
        self.source.get_untracked()
    }
}

pub(crate) fn plain(work: Work, playground: String) -> AnyView {
    let source = RwSignal::new(work.source.clone());
    snippet(work, Setup { playground: Some(playground), ..Setup::default() }, source, |_, _| {})
}

/// `announce` hears of each run, and whether the goal is met if there is one.
fn snippet(
    work: Work,
    setup: Setup,
    source: RwSignal<String>,
    announce: impl Fn(&FinishedRun, Option<bool>) + 'static,
) -> AnyView {
    let Work { source: original, settings } = work;
    let Setup { surroundings, is_read_only, goal, lesson, playground } = setup;
    let complete = Arc::new(move |visible: &str| surroundings.snippet(visible));
    let (for_runs, settings) = (complete.clone(), RwSignal::new(settings));
    let mut workbench = Workbench::around(
        source,
        move |visible| for_runs(visible),
        move || settings.get().options(),
        View::Mutants,
    );
    workbench.is_read_only = is_read_only;
    workbench.settings = lesson.is_none().then_some(settings);

    let check = lesson.as_ref().map(|lesson| GoalCheck::new(lesson, workbench));
    let reaches = move |goal| {
        let finished = workbench.finished.get();
        finished
            .as_deref()
            .and_then(FinishedRun::report)
            .is_some_and(|report| report.left_out.is_empty() && report.summary.score >= Some(goal))
    };
    effect(move || {
        if let Some(finished) = workbench.finished.get()
            && !check.is_some_and(|check| check.is_busy.get())
        {
            let goal_met = check.map(|check| check.is_met.get_untracked()).or_else(|| goal.map(reaches));
            announce(&finished, goal_met);
        }
    });

    let target = goal.map(|goal| {
        let text = format!("Goal: a mutation score of {goal}%");
        let condition = live(move || goal::condition(&Condition { text: text.clone(), met: reaches(goal) }));
        view! { <ul class="goal">{condition}</ul> }.into_any()
    });
    let work = move || Work { source: complete(&source.read()).text, settings: settings.get() };
    let link = playground.map(|playground| playground_link(playground, work));
    view! {
        <div class="snippet">
            {lesson.as_ref().map(|lesson| view! { <div class="task">{prose(&lesson.task)}</div> }.into_any())}
            <div class="source">
                <div class="toolbar">
                    {(!is_read_only).then(|| tool(Icon::Reset, "Reset", move || source.set(original.clone())))}
                    <span class="spacer"></span>
                    {link}
                </div>
                {editor(workbench)}
            </div>
            <div class="outcome">
                {target}
                {check.zip(lesson).map(|(check, lesson)| check.view(&lesson, || ().into_any()))}
                {brief_results(workbench)}
            </div>
        </div>
    }
    .into_any()
}

fn playground_link(playground: String, work: impl Fn() -> Work + 'static) -> AnyView {
    let payload = share::follow(work);
    let href = move || format!("{playground}{}", Route::Shared(payload.get()).href());
    view! { <a class="button tool" href=href target="_blank">{icon(Icon::Share)}"Open in the playground"</a> }
        .into_any()
}
