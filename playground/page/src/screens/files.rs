//! The tools that open, save, add and remove files.

use js_sys::Promise;
use leptos::prelude::*;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, HtmlInputElement};

use crate::draft::{Draft, MAX_SOURCE_BYTES};
use crate::notice::Notices;
use crate::reactive::{ElementRef, live, memo};
use crate::widgets::{Icon, closing_button, dialog_tool, icon, tool};
use crate::workbench::Workbench;
use crate::{data, glue, package};

pub fn open(draft: Draft) -> AnyView {
    let notices = expect_context::<Notices>();
    tool(Icon::Open, "Open", move || take(draft, notices, glue::open_files(false, MAX_SOURCE_BYTES)))
}

pub fn accept_drops(draft: Draft) -> impl Fn(&Element) {
    let notices = expect_context::<Notices>();
    move |element| {
        let hear = Closure::<dyn Fn(Promise)>::new(move |files| take(draft, notices, files));
        glue::watch_drops(element, MAX_SOURCE_BYTES, hear.into_js_value());
    }
}

fn take(draft: Draft, notices: Notices, files: Promise) {
    glue::when(files, move |files| {
        // The visitor may have left the screen meanwhile.
        let Some(settings) = draft.settings.try_get_untracked() else { return };
        let work = files
            .and_then(|json| Ok(package::work_of(data::from_json(&json).unwrap_or_default(), settings)?));
        match work {
            Ok(work) if work.settings.files.is_empty() => {
                draft.replace(work, "The file has taken the place of your snippet.")
            }
            Ok(work) => draft.replace(work, "The files have taken the place of your snippet."),
            Err(reason) => notices.say(format!("That cannot be opened: {reason}.")),
        }
    });
}

pub fn save(draft: Draft, workbench: Workbench) -> AnyView {
    let notices = expect_context::<Notices>();
    tool(Icon::Save, "Save", move || match draft.settings.read_untracked().files.is_empty() {
        true => untrack(|| glue::save_file(&workbench.shown_file(), &draft.source.get())),
        false => save_package(draft, notices),
    })
}

fn save_package(draft: Draft, notices: Notices) {
    let files = data::to_json(&package::files_of(untrack(|| draft.work())));
    glue::when(glue::save_zip("snippet", &files), move |saved| {
        if let Err(reason) = saved {
            notices.say(format!("The package could not be saved: {reason}."));
        }
    });
}

pub fn files(draft: Draft, workbench: Workbench) -> AnyView {
    let notices = expect_context::<Notices>();
    let dialog = move || {
        let paths = memo(move || draft.settings.read().files.keys().cloned().collect::<Vec<_>>());
        view! {
            <ul class="files">
                <li>{live(move || shown_by_click(workbench, workbench.own_file()))}</li>
                {live(move || paths.get().into_iter().map(|path| row(draft, workbench, path)).collect_view())}
            </ul>
            {new_file(draft, workbench)}
            <p class="aside">"A module needs a "<code>"mod"</code>" line too. You can also drop files, a folder or a zip on the page."</p>
            <div class="actions">
                {closing_button("Open a folder", move || take(draft, notices, glue::open_files(true, MAX_SOURCE_BYTES)))}
                {closing_button("Save as a Cargo package", move || save_package(draft, notices))}
            </div>
        }
        .into_any()
    };
    dialog_tool(Icon::Files, "Files", "Files", dialog)
}

fn shown_by_click(workbench: Workbench, path: String) -> AnyView {
    let label = path.clone();
    view! { <form method="dialog" on:submit=move |_| workbench.open(&path)><button class="link">{label}</button></form> }.into_any()
}

fn row(draft: Draft, workbench: Workbench, path: String) -> AnyView {
    let (name, label) = (shown_by_click(workbench, path.clone()), format!("Remove {path}"));
    let remove = move |_| {
        let mut work = untrack(|| draft.work());
        work.settings.files.remove(&path);
        draft.replace(work, &format!("{path} is removed."));
    };
    view! { <li>{name}<button class="plain" aria-label=label on:click=remove>{icon(Icon::Close)}</button></li> }.into_any()
}

fn new_file(draft: Draft, workbench: Workbench) -> AnyView {
    let (field, objection) = (ElementRef::default(), RwSignal::new(""));
    let add = move |event: leptos::ev::SubmitEvent| {
        let typed =
            field.get().map(|field| wasm_bindgen::JsCast::unchecked_into::<HtmlInputElement>(field).value());
        let mut path =
            typed.unwrap_or_default().trim().replace('\\', "/").trim_start_matches("./").to_owned();
        let is_valid = path.split('/').all(|name| !["", ".", ".."].contains(&name));
        if !path.contains('.') {
            path += ".rs";
        }
        if !is_valid {
            objection.set("Give a path inside the snippet's folder, such as stock.rs or shop/cart.rs.");
        } else if untrack(|| path == workbench.own_file() || draft.settings.read().files.contains_key(&path))
        {
            objection.set("There is such a file already.");
        } else {
            draft.settings.write().files.insert(path.clone(), String::new());
            return workbench.open(&path);
        }
        event.prevent_default();
    };
    view! {
        <form class="copyable" method="dialog" on:submit=add>
            <label>"New file"<input node_ref=field type="text" spellcheck="false" autocapitalize="none" /></label>
            <button>"Add"</button>
        </form>
        <p class="error" role="alert">{live(move || objection.get())}</p>
    }
    .into_any()
}
