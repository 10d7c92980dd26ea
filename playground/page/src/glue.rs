//! The page's imports from `www/src/glue.ts`.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen(raw_module = "@glue")]
extern "C" {
    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(parent: &Element, edited: JsValue, picked: JsValue) -> Editor;
    #[wasm_bindgen(static_method_of = Editor, js_name = ofExcerpts)]
    pub fn of_excerpts(parent: &Element, text: &str, picked: JsValue, numbers: JsValue) -> Editor;
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, file: &str, text: &str, is_read_only: bool);
    #[wasm_bindgen(method, js_name = assistWith)]
    pub fn assist_with(this: &Editor, ask: JsValue, follow: JsValue, has_vim_keys: bool);
    #[wasm_bindgen(method)]
    pub fn find(this: &Editor);
    #[wasm_bindgen(method, js_name = setMarks)]
    pub fn set_marks(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = setProblems)]
    pub fn set_problems(this: &Editor, problems: JsValue);
    #[wasm_bindgen(method)]
    pub fn outline(this: &Editor, location: JsValue);
    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, location: JsValue);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    #[wasm_bindgen(js_name = highlightBlocks)]
    pub fn highlight_blocks(prose: &Element);
    #[wasm_bindgen(js_name = showCode)]
    pub fn show_code(element: &Element, code: &str);

    #[wasm_bindgen(js_name = startRun)]
    pub fn start_run(source: &str, options: JsValue, follows_edit: bool, hear: &JsValue) -> Function;

    pub fn assist(source: &str, options: &str, question: &str) -> Promise;

    pub fn pack(text: &str) -> Promise;
    pub fn unpack(packed: &str, limit: usize) -> Promise;

    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(accept: &str, limit: usize) -> Promise;
    #[wasm_bindgen(js_name = openFiles)]
    pub fn open_files(is_folder: bool, limit: usize) -> Promise;
    #[wasm_bindgen(js_name = watchDrops)]
    pub fn watch_drops(element: &Element, limit: usize, hear: JsValue);
    #[wasm_bindgen(js_name = saveZip)]
    pub fn save_zip(name: &str, files: &str) -> Promise;
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, text: &str);
    #[wasm_bindgen(js_name = fetchGallery)]
    pub fn fetch_gallery() -> Promise;
    #[wasm_bindgen(js_name = fetchViewer)]
    pub fn fetch_viewer() -> Promise;
    #[wasm_bindgen(js_name = copyField)]
    pub fn copy_field(field: &Element) -> Promise;

    #[wasm_bindgen(js_name = askToPersist)]
    pub fn ask_to_persist();
    #[wasm_bindgen(js_name = timeInWords)]
    pub fn time_in_words(milliseconds: f64) -> String;

    fn deliver(text: Promise, hear: JsValue);
}

pub fn on_text(hear: impl Fn(String) + 'static) -> JsValue {
    Closure::<dyn Fn(String)>::new(hear).into_js_value()
}

/// Calls `hear` when the promise settles: with its text, or with the message of its error.
pub fn when(text: Promise, hear: impl FnOnce(Result<String, String>) + 'static) {
    let hear = move |is_kept: bool, text: String| hear(if is_kept { Ok(text) } else { Err(text) });
    deliver(text, Closure::once_into_js(hear));
}
