//! What the compiler says about names, macros and text, beyond the code and line that the language tests check.

use mutarium_compiler::{Diagnostic, Edition, Level, Library, Options, Sources, compile};

fn diagnostics(sources: &Sources, edition: Edition) -> Vec<Diagnostic> {
    compile(&Library::open(mutarium_library::IMAGE), sources, &Options { edition, ..Options::default() })
        .diagnostics
}

/// Checks that there is one diagnostic, the text that it marks, and some words of its message, labels or help.
#[track_caller]
fn says(source: &str, marked: &str, words: &str) -> Level {
    let sources = Sources::single("snippet.rs", source);
    let found = diagnostics(&sources, Edition::E2024);
    let [only] = &found[..] else { panic!("{found:#?}") };
    assert_eq!(sources.text(only.span), marked);
    let labels = only.labels.iter().map(|(_, label)| label);
    assert!(labels.chain(&only.help).chain([&only.message]).any(|text| text.contains(words)), "{only:#?}");
    only.level
}

#[test]
fn a_misspelt_name_gets_the_nearest() {
    says("fn f(total: u8) -> u8 { totla }", "totla", "did you mean `total`?");
    says("fn f(_: Strng) {}", "Strng", "did you mean `String`?");
    says("fn f(_: int) {}", "int", "did you mean `i32`?");
    says("fn f() { printn!(); }", "printn", "did you mean `print`?");
    says("use std::collections::Hashmap;", "Hashmap", "did you mean `HashMap`?");
    says("#[derive(Debgu)] struct S;", "Debgu", "did you mean `Debug`?");
    says("fn f(name: u8) { println!(\"é {nmae}\"); }", "nmae", "did you mean `name`?");
    says("struct S { age: u8 } impl S { fn f(&self) -> u8 { age } }", "age", "did you mean `self.age`?");
}

#[test]
fn a_name_from_elsewhere_gets_its_import() {
    says("fn f() { HashMap::<u8, u8>::new(); }", "HashMap", "add `use std::collections::HashMap;`");
    says("fn add() {} mod tests { fn t() { add() } }", "add", "add `use crate::add;`");
    says("enum Suit { Hearts } fn f() -> Suit { Hearts }", "Hearts", "add `use crate::Suit::Hearts;`");
}

#[test]
fn pasted_characters_are_named() {
    says("const S: &str = “a”;", "“", "a curly quote");
    says("// \u{a0}\nconst\u{a0}S: &str = \"\u{a0}\";", "\u{a0}", "no-break");
    says("const N: i8 = –1;", "–", "dash");
}

#[test]
fn broken_syntax_is_marked_where_it_breaks() {
    says("fn f() { g(1; }", "}", "this `(` is still open");
    says("fn f() {", "", "this `{` is never closed");
    says("fn f() {\n    let a = 1\n    let b = 2;\n}", "", "add `;` at the end of this line");
    says("const S: &str = 'ab';", "'", "double quotes");
    says("fn f() { println!(\"{} and {}\", 1); }", "{}", "no argument");
}

#[test]
fn a_preamble_shifts_no_span() {
    says("\u{feff}#!/usr/bin/env run\r\nfn f() { \"é\r\n\"; missing }", "missing", "cannot find value");
}

#[test]
fn editions_differ() {
    let count = |source, edition| diagnostics(&Sources::single("snippet.rs", source), edition).len();
    let counts = |source| (count(source, Edition::E2021), count(source, Edition::E2024));
    assert_eq!(counts("fn gen() {}"), (0, 1));
    assert_eq!(counts("fn f(a: Option<bool>) { if let Some(b) = a && b {} }"), (1, 0));
    assert_eq!(counts("macro_rules! m { ($e:expr) => {}; } m!(const { 1 });"), (1, 0));
}

#[test]
fn an_error_that_only_edition_2024_has_names_the_older_one() {
    let has_hint = |source| {
        let found = diagnostics(&Sources::single("snippet.rs", source), Edition::E2024);
        found[0].help.as_ref().is_some_and(|help| help.contains("edition 2021"))
    };
    assert!(has_hint("fn gen() {}"));
    assert!(has_hint("fn f(pair: &(u8, u8)) { let (ref a, _) = pair; }"));
    assert!(has_hint("fn f(b: Box<[u8]>) -> Option<u8> { b.into_iter().copied().next() }"));
    assert!(has_hint("macro_rules! m { ($e:expr) => { $e }; (_) => { 0 }; } const N: u8 = m!(_);"));
    assert!(has_hint(
        "fn g<T: Default>() -> T { T::default() } fn f(c: bool) { if c { g() } else { return }; }"
    ));
    assert!(has_hint("fn g(_: &u8) -> impl Sized {} fn f() -> impl Sized { let n = 1; g(&n) }"));
    assert!(!has_hint("fn gen() -> u8 { true }"));
    assert!(!has_hint("fn f() -> u8 { true }"));
}

#[test]
fn modules_are_read_from_their_files() {
    let mut sources = Sources::single(
        "src/lib.rs",
        "mod a; #[path = \"../c.rs\"] mod c; mod d; const N: u8 = a::b::B + c::C;",
    );
    sources.add("src/a.rs", "pub mod b;");
    sources.add("src/a/b/mod.rs", "pub const B: u8 = 1;");
    sources.add("c.rs", "pub const C: u8 = 2;");
    let found = diagnostics(&sources, Edition::E2024);
    let found: Vec<_> = found.iter().map(|error| (error.code, sources.text(error.span))).collect();
    assert_eq!(found, [(Some("E0583"), "mod d")]);
}

#[test]
fn code_that_never_runs_gets_a_warning() {
    assert_eq!(says("/// ```\n/// g();\n/// ```\nfn f() {}", "g", "is not run"), Level::Warning);
    assert_eq!(says("fn f() { #[test] fn inner() {} }", "inner", "never run"), Level::Warning);
}

#[test]
fn a_changing_static_that_two_tests_reach_gets_a_warning() {
    let source = "use std::sync::{LazyLock, Mutex};
        struct Counter(Mutex<u8>);
        static SHARED: Counter = Counter(Mutex::new(0));
        static FIXED: LazyLock<u8> = LazyLock::new(|| 1);
        static OWN: Mutex<u8> = Mutex::new(0);
        trait Count { fn count(&self); }
        impl Count for u8 { fn count(&self) { *SHARED.0.lock().unwrap() += *FIXED } }
        #[test] fn a() { 1u8.count(); drop(OWN.lock()); }
        #[test] fn b() { 2u8.count(); }";
    assert_eq!(says(source, "SHARED", "`a` and `b` share"), Level::Warning);
}
