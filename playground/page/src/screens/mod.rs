//! The screen for each address.

mod banners;
mod course;
mod files;
mod lesson;
mod playground;
mod predictions;
mod presenter;
mod settings;
mod tools;
mod versions;

use leptos::prelude::*;

use self::course::Path;
use crate::draft::{Draft, Work};
use crate::route::{self, Route};
use crate::share::{self, Shared};
use crate::widgets::{prose, rust_code};
use crate::{Content, Example, embed};

/// An address, with the content of the link in it.
#[derive(Clone)]
pub struct Visit {
    pub route: Route,
    pub shared: Option<Shared>,
}

/// The heading and the reason of a screen that cannot be shown.
type DeadEnd = (&'static str, &'static str);

const MISSING: DeadEnd = ("Nothing here", "There is no page at this address.");

pub fn screen(content: &'static Content, visit: &Visit) -> AnyView {
    try_screen(content, visit).unwrap_or_else(dead_end)
}

fn try_screen(content: &'static Content, visit: &Visit) -> Result<AnyView, DeadEnd> {
    Ok(match &visit.route {
        Route::Playground => playground::own(draft(content, &visit.route, visit)?),
        Route::Examples => gallery(examples(content)?),
        Route::Example(slug) => {
            let Example { title, summary, .. } = example(content, slug)?;
            let draft = draft(content, &visit.route, visit)?;
            playground::visiting(draft, title, summary, banners::new_original(draft, "example"))
        }
        Route::Shared(_) => {
            let summary = "Edit it freely. Your own playground stays as it is.";
            let draft = draft(content, &visit.route, visit)?;
            playground::visiting(draft, "Shared snippet", summary, banners::edited_link(draft))
        }
        Route::Framed(_) => {
            let snippet = embed::plain(shared(visit)?, route::home());
            view! { <main class="framed"><div class="unseen">{title("A live snippet")}</div>{snippet}</main> }
                .into_any()
        }
        Route::Course(track) => course::overview(&content.course, *track),
        Route::Lesson(track, slug) => {
            let path = Path::new(&content.course, *track);
            lesson::lesson(&path, path.position(slug).ok_or(MISSING)?)
        }
        Route::Glossary => {
            view! { <main class="sheet glossary">{title("Glossary")}{prose(&content.course.glossary)}</main> }
                .into_any()
        }
        Route::Presented(subject) => {
            presenter::presenter(presentation(content, subject, visit)?, Route::clone(subject))
        }
        Route::Unknown => return Err(MISSING),
    })
}

fn examples(content: &'static Content) -> Result<&'static [Example], DeadEnd> {
    let unloaded = ("The examples could not be loaded", "Check your connection, then reload the page.");
    content.examples.get().map(Vec::as_slice).ok_or(unloaded)
}

fn example(content: &'static Content, slug: &str) -> Result<&'static Example, DeadEnd> {
    examples(content)?.iter().find(|example| example.slug == slug).ok_or(MISSING)
}

fn shared(visit: &Visit) -> Result<Work, DeadEnd> {
    visit.shared.clone().ok_or(MISSING)?.map_err(|reason| ("This link cannot be opened", reason))
}

/// The draft of the playground, an example or a shared link.
fn draft(content: &'static Content, route: &Route, visit: &Visit) -> Result<Draft, DeadEnd> {
    let (name, original) = match route {
        Route::Playground => ("playground".to_owned(), Work::new(&content.first_snippet)),
        Route::Example(slug) => (format!("example/{slug}"), Work::new(&example(content, slug)?.source)),
        Route::Shared(payload) => (share::draft_name(expect_context(), payload), shared(visit)?),
        _ => return Err(MISSING),
    };
    Ok(Draft::open(&name, original, None))
}

fn presentation(
    content: &'static Content,
    subject: &Route,
    visit: &Visit,
) -> Result<presenter::Presentation, DeadEnd> {
    let Route::Lesson(track, slug) = subject else {
        let draft = draft(content, subject, visit)?;
        return Ok(presenter::Presentation {
            title: "Would the tests notice?",
            work: untrack(|| draft.work()),
            fix: None,
        });
    };
    let path = Path::new(&content.course, *track);
    let lesson = path.lessons[path.position(slug).ok_or(MISSING)?];
    Ok(presenter::Presentation {
        title: &lesson.title,
        work: Work::starter_of(lesson),
        fix: Some(&lesson.solution),
    })
}

/// A screen's heading, which also names the browser's tab.
fn title(text: &str) -> AnyView {
    document().set_title(&format!("{text} · mutarium"));
    view! { <h1 tabindex="-1">{text.to_owned()}</h1> }.into_any()
}

fn dead_end((heading, reason): DeadEnd) -> AnyView {
    view! {
        <main class="sheet">
            {title(heading)}
            <p class="lead">{reason}" Your own work is untouched."</p>
            <a class="button primary" href=Route::Playground.href()>"Go to your playground"</a>
        </main>
    }
    .into_any()
}

fn gallery(examples: &'static [Example]) -> AnyView {
    const PREVIEW_LINES: usize = 7;
    let card = |example: &'static Example| {
        let preview = example.source.lines().take(PREVIEW_LINES).collect::<Vec<_>>().join("\n");
        view! {
            <li class="card">
                <h2><a href=Route::Example(example.slug.clone()).href()>{&*example.title}</a></h2>
                <p>{&*example.summary}</p>
                <pre aria-hidden="true">{rust_code(preview)}</pre>
            </li>
        }
    };
    view! {
        <main class="sheet wide">
            {title("Examples")}
            <p class="lead">"Each has tests that pass, and mutants that slip past them. Open one and hunt them down."</p>
            <ul class="gallery">{examples.iter().map(card).collect_view()}</ul>
        </main>
    }
    .into_any()
}
