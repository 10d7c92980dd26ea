//! Procedural macros, which run in the sandbox.

use mutarium_report::{Level, Status};

use crate::projects::{mutated_files, package, project, run};
use crate::{Folder, mutant};

/// A package whose library calls the macro `m!` of a dependency, which has this body.
fn calling(body: &str, library: &str) -> Folder {
    let definition =
        format!("use proc_macro::*;\n#[proc_macro] pub fn m(input: TokenStream) -> TokenStream {{ {body} }}");
    Folder::with(&[
        ("Cargo.toml", &package("app", "[dependencies]\nmacros = { path = \"macros\" }")),
        ("src/lib.rs", library),
        ("macros/Cargo.toml", &package("macros", "[lib]\nproc-macro = true")),
        ("macros/src/lib.rs", &definition),
    ])
}

const CALL: &str = "#[test] fn other() {}\n#[test] fn calls() {\nassert_eq!(macros::m!(1), 1) }";

#[test]
fn what_passes_through_a_macro_is_mutated_and_what_it_makes_is_not() {
    let report = run(&project("procedural_macros"), "--operators all");
    assert_eq!(mutated_files(&report), ["src/lib.rs", "words/src/lib.rs"]);
    let mut lines: Vec<u32> =
        report.files["src/lib.rs"].mutants.iter().map(|mutant| mutant.location.start.line).collect();
    lines.dedup();
    assert_eq!(lines, [14, 20, 26]);
    assert_eq!(mutant(&report, "count + 4").status, Status::Killed);
}

#[test]
fn a_panic_or_a_compile_error_is_an_error_at_the_call() {
    for body in ["panic!(\"no good\")", "\"compile_error!(\\\"no good\\\")\".parse().unwrap()"] {
        let report = calling(body, CALL).mutarium("test --format json").exits(3).says("no good");
        assert_eq!(report.tests().diagnostics[0].line, 3);
    }
}

#[test]
fn an_endless_macro_is_an_error_at_the_call() {
    let ran = calling("loop {}", CALL).mutarium("test --format json").exits(3);
    let error = &ran.tests().diagnostics[0];
    assert_eq!((error.level, error.line, &*error.message), (Level::Error, 3, "the macro `m` does not end"));
}

#[test]
fn a_macro_that_is_beyond_the_sandbox_leaves_out_only_its_callers() {
    let folder = calling("unsafe extern \"C\" { safe fn nowhere(); } nowhere(); input", CALL);
    folder.mutarium("test").exits(5).says("other ... passed").says("the macro `m` cannot run");
}

#[test]
fn a_macro_runs_again_once_it_has_changed() {
    let folder = calling("input", CALL);
    folder.mutarium("test").exits(0).says("Compiling macros");
    assert!(!folder.mutarium("test").exits(0).stderr.contains("Compiling"));
    folder.write(
        "macros/src/lib.rs",
        folder.read("macros/src/lib.rs").replace("{ input }", "{ \"2\".parse().unwrap() }"),
    );
    folder.mutarium("test").exits(1).says("calls ... failed");
}

#[test]
fn a_macro_reads_the_files_of_its_caller_and_changes_none() {
    let folder = calling(
        r#"let path = std::env::var("CARGO_MANIFEST_DIR").unwrap() + "/number.txt";
        let number = std::fs::read_to_string(&path).unwrap();
        std::fs::remove_file(path).unwrap();
        number.parse().unwrap()"#,
        CALL,
    );
    folder.write("number.txt", "1");
    folder.mutarium("test").exits(0);
    assert_eq!(folder.read("number.txt"), "1");
    folder.write("number.txt", "2");
    folder.mutarium("test").exits(1).says("calls ... failed");
}
