//! Which snippets need the parts that `parts.txt` lists.

#![expect(clippy::disallowed_methods, reason = "the test reads the repository's snippets")]

use mutarium_compiler::{Library, Options, Sources, compile};
use std::ffi::OsStr;
use std::fs;
use walkdir::WalkDir;

/// The cases that are about threads, locks, `async` and the rest of the system.
const NEED_PARTS: [&str; 4] =
    ["threaded_pipeline.rs", "lock_bound_to_underscore.rs", "async_deadline.rs", "system"];

/// The parts that a run with all operators loads, and whether the snippet compiles.
fn needs(source: &str) -> (Vec<&'static str>, bool) {
    let library = Library::open(mutarium_library::IMAGE);
    let options = Options { operators: Some("all".parse().unwrap()), ..Options::default() };
    let compiled = compile(&library, &Sources::single("snippet.rs", source), &options);
    (library.loaded_parts(), compiled.module.is_some())
}

#[test]
fn no_lesson_or_ordinary_snippet_needs_a_part() {
    for folder in ["../../lessons", "../../tests/cases"] {
        let is_ordinary = |name: &OsStr| name != "src" && !NEED_PARTS.iter().any(|&case| name == case);
        let entries = WalkDir::new(folder).into_iter().filter_entry(|entry| is_ordinary(entry.file_name()));
        let paths = entries.map(|entry| entry.unwrap().into_path());
        let snippets: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect();
        assert!(!snippets.is_empty(), "{folder}");
        for path in snippets {
            assert_eq!(needs(&fs::read_to_string(&path).unwrap()).0, [""; 0], "{}", path.display());
        }
    }
}

#[test]
fn code_that_reaches_a_part_loads_that_one() {
    for (part, statement) in [
        ("std_async", "drop(Box::pin(async { async {}.await }));"),
        ("std_io", "std::io::Cursor::new([1u8]).position();"),
        ("std_maths", "1.5f64.sin();"),
        ("std_maths", "1.5f32.ln();"),
        ("std_rare", "std::collections::LinkedList::from([1]).len();"),
        ("std_rare", "std::num::NonZeroU8::new(1);"),
        ("std_rare", "let _ = std::num::Wrapping(1u8) + std::num::Wrapping(2);"),
        ("std_rare", "*std::sync::Mutex::new(1).lock().unwrap() += 1;"),
        ("std_rare", "let _ = [0; std::num::NonZeroUsize::MIN.get()];"),
    ] {
        assert_eq!(
            needs(&format!("#[test] fn tried() {{ {statement} }}")),
            (vec![part], true),
            "{statement}"
        );
    }
}

#[test]
fn naming_an_item_needs_no_part() {
    let source = "use std::io::{self, Read}; use std::sync::Mutex;
        struct Unused(Mutex<io::Error>);
        #[test] fn tried() { assert_eq!(4f64.sqrt().powi(2), 4.0); }";
    assert_eq!(needs(source), (Vec::new(), true));
}
