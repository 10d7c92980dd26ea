//! The screen for each address.

mod course;
mod lesson;
mod playground;
mod predictions;
mod presenter;
mod settings;
mod tools;

use leptos::prelude::*;

use self::course::Path;
use crate::draft::{Draft, Work};
use crate::route::{self, Route};
use crate::widgets::{prose, rust_code};
use crate::{Content, Example, embed, share};

/// The heading and the reason of a screen that cannot be shown.
type DeadEnd = (&'static str, &'static str);

const MISSING: DeadEnd = ("Nothing here", "There is no page at this address.");

pub fn screen(content: &'static Content, route: Route) -> AnyView {
    try_screen(content, route).unwrap_or_else(dead_end)
}

fn try_screen(content: &'static Content, route: Route) -> Result<AnyView, DeadEnd> {
    Ok(match &route {
        Route::Playground => playground::own(draft(content, &route)?),
        Route::Examples => gallery(&content.examples),
        Route::Example(slug) => {
            let Example { title, summary, .. } = example(content, slug)?;
            playground::visiting(draft(content, &route)?, title, summary)
        }
        Route::Shared(_) => {
            let summary = "Edit it freely. Your own playground stays as it is.";
            playground::visiting(draft(content, &route)?, "Shared snippet", summary)
        }
        Route::Framed(payload) => {
            let snippet = embed::plain(shared(payload)?, route::home());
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
        Route::Presented(subject) => presenter::presenter(talk(content, subject)?, Route::clone(subject)),
        Route::Unknown => return Err(MISSING),
    })
}

fn example(content: &'static Content, slug: &str) -> Result<&'static Example, DeadEnd> {
    content.examples.iter().find(|example| example.slug == slug).ok_or(MISSING)
}

fn shared(payload: &str) -> Result<Work, DeadEnd> {
    share::decode(payload).map_err(|reason| ("This link cannot be opened", reason))
}

/// The draft of the playground, an example or a shared link.
fn draft(content: &'static Content, route: &Route) -> Result<Draft, DeadEnd> {
    let (name, original) = match route {
        Route::Playground => {
            ("playground".to_owned(), Work::new(&content.examples.first().ok_or(MISSING)?.source))
        }
        Route::Example(slug) => (format!("example/{slug}"), Work::new(&example(content, slug)?.source)),
        Route::Shared(payload) => (format!("shared/{}", share::fingerprint(payload)), shared(payload)?),
        _ => return Err(MISSING),
    };
    Ok(Draft::open(&name, original))
}

fn talk(content: &'static Content, subject: &Route) -> Result<presenter::Talk, DeadEnd> {
    let Route::Lesson(track, slug) = subject else {
        let draft = draft(content, subject)?;
        return Ok(presenter::Talk {
            title: "Would the tests notice?",
            work: untrack(|| draft.work()),
            fix: None,
        });
    };
    let path = Path::new(&content.course, *track);
    let lesson = path.lessons[path.position(slug).ok_or(MISSING)?];
    Ok(presenter::Talk { title: &lesson.title, work: Work::starter_of(lesson), fix: Some(&lesson.solution) })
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
