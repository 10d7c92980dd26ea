//! The engine as the browser's worker sees it: text in, JSON out.

// The sandbox's browser host exists for no other target.
#![cfg(target_arch = "wasm32")]

use js_sys::{Date, Function};
use mutarium_lab::package::Package;
use mutarium_lab::{Lab, Library, Snippet, SourceFile, stage};
use mutarium_report::{Options, Progress};
use std::cell::RefCell;
use std::sync::Once;
use wasm_bindgen::prelude::*;

/// Most runs end sooner than this, and send no progress at all.
const PROGRESS_INTERVAL_MS: f64 = 250.0;
/// The most of a run's time that goes into writing its progress.
const PROGRESS_SHARE: f64 = 0.1;

thread_local! {
    static LAB: Lab = Lab::new(Library::open(mutarium_library::IMAGE));
    /// The package that was used last, and its address.
    static PACKAGE: RefCell<Option<(String, Package)>> = const { RefCell::new(None) };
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
    /// Joins the rest of the engine's code to an instance with these exports. Throws as `part` does.
    fn link(exports: JsValue);
}

/// `xtask` has this called before any function that it moved out of the engine's module.
#[wasm_bindgen]
pub fn link_late_code() {
    static LINKED: Once = Once::new();
    LINKED.call_once(|| link(wasm_bindgen::exports()));
}

/// Turns a panic into an exception that carries its message. The page then replaces the worker.
#[wasm_bindgen(start)]
fn start() {
    stage::listen(time_stamp);
    mutarium_parts::provide(|name| part(name).leak());
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("A bug in mutarium: {panic}"))));
}

fn snippet(lab: &Lab, file: &str, source: &str, options: &Options) -> Result<Snippet, JsError> {
    let Some(address) = &options.package else { return Ok(lab.snippet(file, source, options)) };
    let in_package = |kept: &mut Option<(String, Package)>| {
        let (_, package) = match kept.take().filter(|(known, _)| known == address) {
            Some(known) => kept.insert(known),
            None => kept.insert((
                address.clone(),
                Package::open(&package_file(address, ""), mutarium_library::IMAGE)?,
            )),
        };
        let own = SourceFile { name: file.into(), text: source.into() };
        lab.in_package(own, package, options, &|name| Ok(package_file(address, name)))
    };
    PACKAGE
        .with_borrow_mut(in_package)
        .map_err(|reason| JsError::new(&format!("This code cannot run: {reason}.")))
}

#[wasm_bindgen]
pub fn test(file: &str, source: &str, options: &str) -> Result<String, JsError> {
    let options = serde_json::from_str(options)?;
    let snippet = LAB.with(|lab| snippet(lab, file, source, &options))?;
    let report = LAB.with(|lab| lab.test(&snippet, &options));
    Ok(serde_json::to_string(&report)?)
}

#[wasm_bindgen]
pub fn run(file: &str, source: &str, options: &str, hear: Option<Function>) -> Result<String, JsError> {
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
    let snippet = LAB.with(|lab| snippet(lab, file, source, &options))?;
    let outcome = LAB
        .with(|lab| lab.run(&snippet, &options, &mut tell))
        .map_err(|error| JsError::new(&error.to_string()))?;
    Ok(serde_json::to_string(&outcome)?)
}
