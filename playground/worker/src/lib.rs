//! The engine as the browser's worker sees it: text in, JSON out.

// The sandbox's browser host exists for no other target.
#![cfg(target_arch = "wasm32")]

use js_sys::{Date, Function};
use mutarium_assist::Question;
use mutarium_lab::package::Package;
use mutarium_lab::{Lab, Library, Shelf, Snippet, SourceFile, Stock, Supplier, stage};
use mutarium_report::{Options, Progress};
use std::cell::{Cell, OnceCell, RefCell};
use wasm_bindgen::prelude::*;

/// Most runs end sooner than this, and send no progress at all.
const PROGRESS_INTERVAL_MS: f64 = 250.0;
/// The most of a run's time that goes into writing its progress.
const PROGRESS_SHARE: f64 = 0.1;

thread_local! {
    static LAB: Lab = Lab::new(Library::open(mutarium_library::IMAGE));
    /// The package that was used last, and its address.
    static PACKAGE: RefCell<Option<(String, Package)>> = const { RefCell::new(None) };
    static SHELF: OnceCell<Result<Package, String>> = const { OnceCell::new() };
    /// A bit for each part of the code that has been linked.
    static LINKED: Cell<u32> = const { Cell::new(0) };
}

#[wasm_bindgen]
extern "C" {
    /// Marks the moment in a recording of the browser's profiler, and otherwise does nothing.
    #[wasm_bindgen(js_namespace = console, js_name = timeStamp)]
    fn time_stamp(label: &str);
}

#[wasm_bindgen(raw_module = "@supply")]
extern "C" {
    /// Throws if the part has yet to be fetched. This instance is then not used again.
    fn part(name: &str) -> Vec<u8>;
    /// The content of a file beside the package at this address, or without a name its own. Throws as `part` does.
    #[wasm_bindgen(js_name = packageFile)]
    fn package_file(address: &str, name: &str) -> Vec<u8>;
    /// As [`package_file`], for the shelf.
    #[wasm_bindgen(js_name = shelfFile)]
    fn shelf_file(name: &str) -> Vec<u8>;
    /// Throws unless all these files have been fetched, so that they are fetched side by side. Spaces part their names.
    #[wasm_bindgen(js_name = awaitShelfFiles)]
    fn await_shelf_files(names: &str);
    /// Joins the part of the engine's code with this number to an instance with these exports. Throws as `part` does.
    fn link(number: u32, exports: JsValue);
}

/// `xtask` has this called before any function that it moved out of the engine's module.
#[wasm_bindgen]
pub fn link_late_code(number: u32) {
    let bit = 1 << number;
    if LINKED.get() & bit == 0 {
        LINKED.set(LINKED.get() | bit);
        link(number, wasm_bindgen::exports());
    }
}

/// Turns a panic into an exception that carries its message. The page then replaces the worker.
#[wasm_bindgen(start)]
fn start() {
    stage::listen(time_stamp);
    mutarium_parts::provide(|name| part(name).leak());
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("A bug in mutarium: {panic}"))));
}

fn open_package(content: &[u8]) -> Result<Package, String> {
    Package::open(content, mutarium_library::IMAGE)
}

/// The site's own prepared package.
struct SiteShelf;

impl Shelf for SiteShelf {
    fn lend(&self, wanted: &[&str], read: &mut dyn FnMut(Stock, &mut dyn Supplier)) -> Result<(), String> {
        SHELF.with(|shelf| {
            let shelf = shelf.get_or_init(|| open_package(&shelf_file(""))).as_ref()?;
            await_shelf_files(&shelf.files_for(wanted, false).join(" "));
            shelf.lend(&|name| Ok(shelf_file(name)), read);
            Ok(())
        })
    }
}

fn snippet(lab: &Lab, source: &str, options: &Options) -> Result<Snippet, JsError> {
    let snippet = match &options.package {
        Some(address) => PACKAGE.with_borrow_mut(|kept| {
            let (_, package) = match kept.take().filter(|(known, _)| known == address) {
                Some(known) => kept.insert(known),
                None => kept.insert((address.clone(), open_package(&package_file(address, ""))?)),
            };
            let own = SourceFile { name: options.file.clone(), text: source.into() };
            lab.in_package(own, package, options, &|name| Ok(package_file(address, name)))
        }),
        None => {
            let mut snippet = lab.snippet(&options.file, source, options);
            lab.add_shelf(&mut snippet, options, &SiteShelf).map(|()| snippet)
        }
    };
    snippet.map_err(|reason| JsError::new(&format!("This code cannot run: {reason}.")))
}

#[wasm_bindgen]
pub fn assist(source: &str, options: &str, question: &str) -> Result<String, JsError> {
    let (options, question): (Options, Question) =
        (serde_json::from_str(options)?, serde_json::from_str(question)?);
    let read = |text: &str| {
        let mut options = options.clone();
        let other = options.files.get_mut(&question.file).map(|other| *other = text.into());
        LAB.with(|lab| {
            Some(lab.analyse(&snippet(lab, other.map_or(text, |()| source), &options).ok()?, &options))
        })
    };
    let text = options.files.get(&question.file).map_or(source, String::as_str);
    Ok(serde_json::to_string(&mutarium_assist::answer(&question, text, &read))?)
}

#[wasm_bindgen]
pub fn test(source: &str, options: &str) -> Result<String, JsError> {
    let options = serde_json::from_str(options)?;
    let snippet = LAB.with(|lab| snippet(lab, source, &options))?;
    let report = LAB.with(|lab| lab.test(&snippet, &options));
    Ok(serde_json::to_string(&report)?)
}

#[wasm_bindgen]
pub fn run(source: &str, options: &str, hear: Option<Function>) -> Result<String, JsError> {
    let options = serde_json::from_str(options)?;
    let mut due = Date::now() + PROGRESS_INTERVAL_MS;
    let mut tell = |progress: Progress| {
        let now = Date::now();
        if let Some(hear) = hear.as_ref().filter(|_| now >= due || progress.is_before_long_wait)
            && let Ok(json) = serde_json::to_string(progress.report)
        {
            // The outcome repeats any news that is lost here.
            _ = hear.call1(&JsValue::NULL, &json.into());
            due = now + PROGRESS_INTERVAL_MS.max((Date::now() - now) / PROGRESS_SHARE);
        }
    };
    let snippet = LAB.with(|lab| snippet(lab, source, &options))?;
    let outcome = LAB
        .with(|lab| lab.run(&snippet, &options, &mut tell))
        .map_err(|error| JsError::new(&error.to_string()))?;
    Ok(serde_json::to_string(&outcome)?)
}
