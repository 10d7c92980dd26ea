//! The course's table of contents, and the learner's progress.

use leptos::prelude::*;
use mutarium_lessons::{Course, Lesson};

use super::title;
use crate::notice::Notices;
use crate::route::Route;
use crate::storage::{self, Storage};
use crate::widgets::{Icon, icon, prose, tool};
use crate::{draft, glue};

/// Twice what browsers let a site store.
const MAX_EXPORT_BYTES: usize = 10_000_000;

fn entry_name(lesson: &Lesson) -> String {
    format!("solved/{}", lesson.slug)
}

pub fn is_solved(storage: Storage, lesson: &Lesson) -> bool {
    storage.text(&entry_name(lesson)).is_some()
}

pub fn record_solved(storage: Storage, lesson: &Lesson) {
    storage.set(&entry_name(lesson), &true);
}

pub fn href(lesson: &Lesson) -> String {
    Route::Lesson(lesson.slug.clone()).href()
}

pub fn overview(course: &'static Course) -> AnyView {
    let storage = expect_context::<Storage>();
    let lessons = &course.lessons;
    let solved = move || lessons.iter().filter(|lesson| is_solved(storage, lesson)).count();
    let onward = move || {
        let next = lessons.iter().find(|lesson| !is_solved(storage, lesson))?;
        let label =
            if solved() == 0 { "Start the course".to_owned() } else { format!("Continue: {}", next.title) };
        Some(view! { <a class="button primary" href=href(next)>{label}</a> })
    };
    let mut numbers = 1..;
    let parts = lessons.chunk_by(|lesson, next| lesson.part == next.part).enumerate().map(|(index, part)| {
        let entries = part.iter().zip(&mut numbers).map(|(lesson, number)| entry(storage, lesson, number));
        view! {
            <section class="card">
                <h2><span class="eyebrow">{format!("Part {}", index + 1)}</span>" "{&*part[0].part}</h2>
                <ol>{entries.collect_view()}</ol>
            </section>
        }
    });
    view! {
        <main class="sheet wide">
            {title("Learn mutation testing")}
            <div class="lead">{prose(&course.introduction)}</div>
            <div class="onward">
                {onward}
                <p>{move || format!("{} of {} lessons done", solved(), lessons.len())}</p>
                <span class="spacer"></span>
                {tool(Icon::Save, "Export progress", move || glue::save_file("mutarium-progress.json", &storage.export()))}
                {import(storage)}
            </div>
            <div class="parts">{parts.collect_view()}</div>
        </main>
    }
    .into_any()
}

fn entry(storage: Storage, lesson: &'static Lesson, number: u32) -> AnyView {
    let is_solved = Memo::new(move |_| is_solved(storage, lesson));
    let token = move || match is_solved.get() {
        true => view! { {icon(Icon::Check)}<span class="unseen">"Done:"</span> }.into_any(),
        false => number.into_any(),
    };
    view! { <li><a href=href(lesson)><span class="token" class:met=is_solved>{token}</span>" "{&*lesson.title}</a></li> }
        .into_any()
}

fn import(storage: Storage) -> AnyView {
    let notices = expect_context::<Notices>();
    let opened = move |file: Result<String, String>| match file.and_then(|json| storage::read_export(&json)) {
        Ok(entries) => {
            entries.into_iter().for_each(|(name, text)| draft::import(storage, &name, text));
            notices.say("Imported. Where you had a draft already, Restore brings it back.");
        }
        Err(reason) => notices.say(format!("That file cannot be imported: {reason}.")),
    };
    tool(Icon::Open, "Import progress", move || {
        glue::open_file(".json", MAX_EXPORT_BYTES, glue::on_result(opened))
    })
}
