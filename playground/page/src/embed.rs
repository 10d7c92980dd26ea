//! A live snippet inside somebody else's page: the inside of `<mutarium-snippet>`, and of the `<iframe>` form.

use leptos::prelude::*;
use mutarium_examples::Parts;
use mutarium_lessons::{Condition, Lesson, View};
use mutarium_report::{Lines, Options};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::draft::Work;
use crate::goal::{self, GoalCheck};
use crate::reactive::{effect, live, memo};
use crate::route::Route;
use crate::widgets::{Icon, icon, prose, tool};
use crate::workbench::{FinishedRun, Hidden, Workbench, brief_results, editor, excerpts, other_tabs};
use crate::{data, share};

/// What `www/src/embed/setup.ts` makes of the element's attributes.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Setup {
    /// The source is a block as Markdown has it, with a `#` before each hidden line.
    has_marks: bool,
    is_read_only: bool,
    /// The score to reach, in percent.
    goal: Option<f64>,
    lesson: Option<Lesson>,
    /// The playground's address.
    playground: Option<String>,
    /// As in [`Options`].
    package: Option<String>,
    focus: Vec<Lines>,
}

/// What the editor holds, and what it leaves out.
#[derive(Clone, Serialize, Deserialize)]
struct Text {
    visible: String,
    hidden: Hidden,
}

impl Text {
    fn of(source: &str, has_marks: bool) -> Self {
        if !has_marks {
            return Self { visible: source.to_owned(), hidden: Hidden::default() };
        }
        let Parts { above, visible, below } = Parts::of(source);
        Self { visible, hidden: Hidden { above, below } }
    }
}

/// A snippet in a page. Freeing it stops its runs and takes it out.
#[wasm_bindgen]
pub struct Embed {
    source: ArcRwSignal<String>,
    hidden: ArcRwSignal<Hidden>,
    _mounted: Box<dyn std::any::Any>,
}

#[wasm_bindgen]
impl Embed {
    /// `edited` is the result of [`Self::text`], where the element has been moved within its page.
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
        let setup: Setup =
            data::from_js(setup).ok_or_else(|| JsError::new("its attributes cannot be read"))?;
        let text = edited.as_deref().and_then(data::from_json);
        let text = text.unwrap_or_else(|| Text::of(&work.source, setup.has_marks));
        let (source, hidden) = (ArcRwSignal::new(text.visible), ArcRwSignal::new(text.hidden));
        let announce = move |finished: &FinishedRun, goal_met: Option<bool>| {
            let (source, goal_met) =
                (finished.snippet.visible.as_str(), goal_met.map_or(JsValue::NULL, JsValue::from));
            _ = announce.call3(&JsValue::NULL, &source.into(), &finished.answer, &goal_met);
        };
        let (shared_source, shared_hidden) = (source.clone(), hidden.clone());
        let view = move || snippet(work, setup, shared_source.into(), shared_hidden.into(), announce);
        Ok(Self { source, hidden, _mounted: Box::new(leptos::mount::mount_to(parent, view)) })
    }

    /// What the reader has made of the snippet.
    pub fn text(&self) -> String {
        data::to_json(&Text { visible: self.source.get_untracked(), hidden: self.hidden.get_untracked() })
    }
}

pub(crate) fn plain(work: Work, playground: String) -> AnyView {
    let (source, setup) =
        (RwSignal::new(work.source.clone()), Setup { playground: Some(playground), ..Setup::default() });
    snippet(work, setup, source, RwSignal::default(), |_, _| {})
}

/// `announce` hears of each run, and whether the goal is met if there is one.
fn snippet(
    work: Work,
    setup: Setup,
    source: RwSignal<String>,
    hidden: RwSignal<Hidden>,
    announce: impl Fn(&FinishedRun, Option<bool>) + 'static,
) -> AnyView {
    let Setup { has_marks, is_read_only, goal, lesson, playground, package, focus } = setup;
    let original = Text::of(&work.source, has_marks);
    let is_file = work.settings.block.is_none() && lesson.is_none();
    let (original_files, settings) = (work.settings.files.clone(), RwSignal::new(work.settings));
    // A link cannot carry a package.
    let playground = playground.filter(|_| package.is_none());
    let options =
        move || Options { package: package.clone(), focus: focus.clone(), ..settings.get().options() };
    let mut workbench = Workbench::around(source, hidden, options, View::Mutants);
    if is_file {
        workbench.accept_code_blocks();
    }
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
        // A lesson's goal is judged some time after the run.
        if let Some(finished) = check.map_or(workbench.finished, |check| check.judged).get() {
            let goal_met = check.map(|check| check.is_met.get_untracked()).or_else(|| goal.map(reaches));
            announce(&finished, goal_met);
        }
    });

    let target = goal.map(|goal| {
        let text = format!("Goal: a mutation score of {goal}%");
        let condition = live(move || goal::condition(&Condition { text: text.clone(), met: reaches(goal) }));
        view! { <ul class="goal">{condition}</ul> }.into_any()
    });
    let work = move || Work { source: hidden.read().around(&source.read()).text, settings: settings.get() };
    let reset = move || {
        source.set(original.visible.clone());
        hidden.set(original.hidden.clone());
        settings.write().files.clone_from(&original_files);
    };
    let hides_lines = memo(move || !hidden.read().is_empty());
    let unfold = move || {
        hides_lines.get().then(|| tool(Icon::Unfold, "Show hidden lines", move || workbench.unfold()))
    };
    let link = playground.map(|playground| playground_link(playground, work));
    view! {
        <div class="snippet">
            {lesson.as_ref().map(|lesson| view! { <div class="task">{prose(&lesson.task)}</div> }.into_any())}
            <div class="source">
                <div class="toolbar">
                    {(!is_read_only).then(|| tool(Icon::Reset, "Reset", reset))}
                    {live(unfold)}
                    <span class="spacer"></span>
                    {link}
                </div>
                {other_tabs(workbench)}
                {editor(workbench)}
            </div>
            {excerpts(workbench)}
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
