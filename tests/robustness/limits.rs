//! Past a limit a snippet is refused with a message, and well below it the snippet compiles.

use crate::{compile, with_library};
use mutarium_compiler::{Level, Library};

/// Each is a frame, and the text that is repeated in it before and after a core.
const SHAPES: [(&str, &str, &str, &str); 22] = [
    (VALUE, "(", "x", ")"),
    (VALUE, "{", "x", "}"),
    (VALUE, "f(", "x", ")"),
    (VALUE, "vec![", "x", "]"),
    (VALUE, "", "x", " + x"),
    (VALUE, "", "x", ".abs()"),
    (VALUE, "", "x", " as i32"),
    (VALUE, "- ", "x", ""),
    (VALUE, "&", "x", ""),
    (VALUE, "|_: u8, _: u8| ", "x", ""),
    (VALUE, "return ", "x", ""),
    (VALUE, "if x > 0 { ", "x", " } else { x }"),
    (VALUE, "if let 1 = x && x < x { x } else ", "{ x }", ""),
    (VALUE, "for _ in 0..x { ", "", " }"),
    (VALUE, "match x { 0 => 1, _ => ", "x", " }"),
    (TYPE, "Result<u8, ", "u8", ">"),
    (TYPE, "&'static ", "u8", ""),
    (TYPE, "fn() -> ", "u8", ""),
    (TYPE, "<", "u8", " as std::ops::Not>::Output"),
    ("§", "mod a { ", "", " }"),
    ("§", "fn a() { ", "", " }"),
    ("#[cfg(§)] fn f() {}", "not(", "test", ")"),
];
const VALUE: &str = "fn f(x: i32) -> i32 { let _value = §; x }";
const TYPE: &str = "type Alias = §;";

fn assert_refused(library: &Library, source: &str, level: Level, words: &str) {
    let diagnostics = compile(library, source).diagnostics;
    let start: String = source.chars().take(120).collect();
    assert!(
        matches!(&diagnostics[..], [only] if only.level == level && only.message.contains(words)),
        "{start}: {diagnostics:?}"
    );
}

#[test]
fn depth_is_limited_in_every_shape() {
    with_library(|library| {
        for (frame, before, core, after) in SHAPES {
            let source =
                |depth| frame.replace('§', &[&before.repeat(depth), core, &after.repeat(depth)].concat());
            assert_eq!(compile(&library, &source(40)).diagnostics, [], "{}", source(2));
            assert_refused(&library, &source(500), Level::Unsupported, "levels deep");
            assert_refused(&library, &source(20_000), Level::Unsupported, "levels deep");
        }
    });
}

#[test]
fn long_flat_code_is_not_deep() {
    with_library(|library| {
        let parts =
            [("[", "(-x, x < 1, 1 << 2), ", "]"), ("{", "if x > 0 {} ", "}"), ("{", "let x = !x; ", "}")];
        for (open, element, close) in parts {
            let source = VALUE.replace('§', &[open, &element.repeat(2100), close].concat());
            let sources = mutarium_compiler::Sources::single("snippet.rs", source);
            let program = mutarium_compiler::analyse(&library, &sources, &Default::default());
            assert_eq!(program.take_diagnostics(), [], "{element}");
        }
    });
}

#[test]
fn macros_cannot_grow_for_ever() {
    with_library(|library| {
        let call = |rule: &str| format!("macro_rules! m {{ {rule} }} fn f() {{ m!(1); }}");
        assert_refused(&library, &call("($t:tt) => { m!($t); m!($t); }"), Level::Error, "recursion limit");
        assert_refused(&library, &call("($($t:tt)*) => { m!($($t)* $($t)*) }"), Level::Unsupported, "tokens");
        assert_refused(&library, &call("($t:tt) => { m!(($t $t)) }"), Level::Unsupported, "tokens");
        let deepening = call(&format!("($t:tt) => {{ m!({}$t{}) }}", "(".repeat(100), ")".repeat(100)));
        assert_refused(&library, &deepening, Level::Unsupported, "levels deep");
    });
}

#[test]
fn sizes_are_limited() {
    with_library(|library| {
        assert_refused(&library, &" ".repeat(3 << 20), Level::Unsupported, "larger than 2 MB");
        let imports: String = (0..500).map(|index| format!("use f{} as f{index};", index + 1)).collect();
        assert_refused(&library, &(imports + "fn f500() {}"), Level::Unsupported, "imports");
    });
}

#[test]
fn types_cannot_grow_for_ever() {
    with_library(|library| {
        let growing = "fn f<T>(n: u8, t: T) { if n > 0 { f(n - 1, (t,)) } } #[test] fn t() { f(3, 1) }";
        assert_refused(&library, growing, Level::Error, "recursion limit");
        let allowed = format!("#![recursion_limit = \"1000\"] {growing}");
        assert_refused(&library, &allowed, Level::Unsupported, "ever larger types");
        let doubling = growing.replace("(t,)", "(t, t)").replace("<T>", "<T: Copy>");
        assert_refused(&library, &doubling, Level::Unsupported, "ever larger types");
        let holding = "trait Grow { type Next: Grow; } struct S<T: Grow>(T::Next, Option<T::Next>);
            impl Grow for () { type Next = (); } impl<T: Grow> Grow for S<T> { type Next = S<S<T>>; }
            #[test] fn t() { size_of::<S<S<()>>>(); }";
        assert_refused(&library, holding, Level::Unsupported, "hold each other");
        let huge = "#[test] fn t() { let bytes = [0u8; 1 << 40]; assert_eq!(bytes[0], 0); }";
        assert_refused(&library, huge, Level::Unsupported, "takes more than");
    });
}
