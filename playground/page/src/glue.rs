//! The page's imports from `www/src/glue.ts`.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlInputElement};

#[wasm_bindgen(raw_module = "@glue")]
extern "C" {
    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(parent: &Element, text: &str, is_read_only: bool, edited: JsValue, picked: JsValue) -> Editor;
    #[wasm_bindgen(method, js_name = setText)]
    pub fn set_text(this: &Editor, text: &str);
    #[wasm_bindgen(method, js_name = setMarks)]
    pub fn set_marks(this: &Editor, marks: JsValue);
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
    pub fn start_run(source: &str, options: JsValue, delay: u32, hear: JsValue) -> js_sys::Function;

    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(accept: &str, limit: usize, hear: JsValue);
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, text: &str);
    #[wasm_bindgen(js_name = fetchViewer)]
    pub fn fetch_viewer(hear: JsValue);
    #[wasm_bindgen(js_name = copyField)]
    pub fn copy_field(field: &HtmlInputElement, hear: JsValue);
}

pub fn plain_data(value: &impl Serialize) -> JsValue {
    serde_json::to_string(value)
        .ok()
        .and_then(|json| js_sys::JSON::parse(&json).ok())
        .unwrap_or(JsValue::NULL)
}

pub fn on_text(hear: impl Fn(String) + 'static) -> JsValue {
    Closure::<dyn Fn(String)>::new(hear).into_js_value()
}

/// A callback that takes the kind of a message and its text.
pub fn on_message(hear: impl Fn(String, String) + 'static) -> JsValue {
    Closure::<dyn Fn(String, String)>::new(hear).into_js_value()
}

/// A callback that takes a text, or the reason why there is none.
pub fn on_result(hear: impl Fn(Result<String, String>) + 'static) -> JsValue {
    on_message(move |kind, text| hear(if kind == "failed" { Err(text) } else { Ok(text) }))
}
