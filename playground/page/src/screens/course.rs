//! The course's table of contents, and the learner's progress.

use leptos::prelude::*;
use mutarium_lessons::{Course, Lesson};

use super::title;
use crate::notice::Notices;
use crate::reactive::{live, memo};
use crate::route::{Route, Track};
use crate::storage::{self, Entries, Storage};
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

/// The lessons of a track.
#[derive(Clone)]
pub struct Path {
    pub track: Track,
    pub lessons: Vec<&'static Lesson>,
}

impl Path {
    pub fn new(course: &'static Course, track: Track) -> Self {
        Self {
            track,
            lessons: course
                .lessons
                .iter()
                .filter(|lesson| lesson.workshop || track == Track::Whole)
                .collect(),
        }
    }

    pub fn position(&self, slug: &str) -> Option<usize> {
        self.lessons.iter().position(|lesson| lesson.slug == slug)
    }

    pub fn route(&self, lesson: &Lesson) -> Route {
        Route::Lesson(self.track, lesson.slug.clone())
    }
}

pub fn overview(course: &'static Course, track: Track) -> AnyView {
    let storage = expect_context::<Storage>();
    let path = Path::new(course, track);
    let (lessons, for_count, for_onward) = (&path.lessons, path.clone(), path.clone());
    let total = lessons.len();
    let solved = memo(move || for_count.lessons.iter().filter(|lesson| is_solved(storage, lesson)).count());
    let onward = move || {
        let path = &for_onward;
        let next = path.lessons.iter().find(|lesson| !is_solved(storage, lesson))?;
        let label = if solved.get() == 0 {
            "Start the course".to_owned()
        } else {
            format!("Continue: {}", next.title)
        };
        Some(view! { <a class="button primary" href=path.route(next).href()>{label}</a> }.into_any())
    };
    let (heading, other, invitation) = match track {
        Track::Whole => ("Learn mutation testing", Track::Workshop, "Short of time? Take the workshop path."),
        Track::Workshop => ("The workshop path", Track::Whole, "See the whole course."),
    };
    let has_workshop = course.lessons.iter().any(|lesson| lesson.workshop);
    let mut numbers = 1..;
    let parts = lessons.chunk_by(|lesson, next| lesson.part == next.part).enumerate().map(|(index, part)| {
        let entries = part
            .iter()
            .zip(&mut numbers)
            .map(|(lesson, number)| entry(storage, lesson, &path.route(lesson), number));
        view! {
            <section class="card">
                <h2><span class="eyebrow">{format!("Part {}", index + 1)}</span>" "{&*part[0].part}</h2>
                <ol>{entries.collect_view()}</ol>
            </section>
        }
    });
    view! {
        <main class="sheet wide">
            {title(heading)}
            <div class="lead">
                {prose(&course.introduction)}
                <a href=Route::Course(other).href() hidden=!has_workshop>{invitation}</a>
            </div>
            <div class="onward">
                {live(onward)}
                <p>{live(move || format!("{} of {} lessons done", solved.get(), total))}</p>
                <span class="spacer"></span>
                {tool(Icon::Save, "Export progress", move || glue::save_file("mutarium-progress.json", &storage.export()))}
                {import(storage)}
            </div>
            {live(move || moved_progress(course, storage))}
            <div class="parts">{parts.collect_view()}</div>
        </main>
    }
    .into_any()
}

fn entry(storage: Storage, lesson: &'static Lesson, route: &Route, number: u32) -> AnyView {
    let is_solved = memo(move || is_solved(storage, lesson));
    let token = move || match is_solved.get() {
        true => view! { {icon(Icon::Check)}<span class="unseen">"Done:"</span> }.into_any(),
        false => number.to_string().into_any(),
    };
    view! { <li><a href=route.href()><span class="token" class:met=move || is_solved.get()>{live(token)}</span>" "{&*lesson.title}</a></li> }
        .into_any()
}

/// Offers what was stored at another address, if all of it is about lessons that this course has too.
fn moved_progress(course: &'static Course, storage: Storage) -> AnyView {
    let is_known = |name: &String| course.lessons.iter().any(|it| name.rsplit('/').next() == Some(&it.slug));
    let offer = |(address, entries): (String, Entries)| {
        let take = move |_| import_all(storage, entries.clone());
        view! {
            <div class="banner offer">
                <p>"This browser also holds work on a course at "<code>{address}</code>". If that is this course, you can go on with it here."</p>
                <button on:click=take>"Copy it here"</button>
            </div>
        }
    };
    let alike = storage.other_courses().into_iter().filter(|(_, entries)| entries.keys().all(is_known));
    alike.map(offer).collect_view().into_any()
}

fn import_all(storage: Storage, entries: Entries) {
    entries.into_iter().for_each(|(name, text)| draft::import(storage, &name, text));
}

fn import(storage: Storage) -> AnyView {
    let notices = expect_context::<Notices>();
    let opened = move |file: Result<String, String>| match file.and_then(|json| storage::read_export(&json)) {
        Ok(entries) => {
            import_all(storage, entries);
            notices.say("Imported. Where you had a draft already, Restore brings it back.");
        }
        Err(reason) => notices.say(format!("That file cannot be imported: {reason}.")),
    };
    tool(Icon::Open, "Import progress", move || {
        glue::when(glue::open_file(".json", MAX_EXPORT_BYTES), opened);
    })
}
