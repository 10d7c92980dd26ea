//! What cannot be compiled is left out, and the rest still runs.

use mutarium_report::{LeftOut, Level, Status, TestOutcome};

use crate::projects::package;
use crate::{Folder, mutant, on, run};

const MIXED: &str = "
fn double(n: u8) -> u8 { n * 2 }
fn raw(n: u8) -> u8 { unsafe { std::arch::asm!(\"nop\") }; n + 1 }
fn choose(n: u8) -> u8 { if n > 9 { raw(n) } else { n } }
fn triple(n: u8) -> u8 { n * 3 }
#[test] fn doubles() { assert_eq!(double(4), 8); }
#[test] fn chooses() { assert_eq!(choose(9), 9); }
#[test] #[should_panic] fn reaches() { raw(triple(85)); }
#[test] fn reads() { unsafe { std::arch::x86_64::_rdtsc() }; }
";

fn names(left_out: &[LeftOut]) -> Vec<&str> {
    left_out.iter().map(|part| part.name.as_str()).collect()
}

#[test]
fn the_other_tests_run() {
    let report = on(MIXED, "test --format json").exits(5).tests();
    let outcomes: Vec<_> = report.tests.iter().map(|test| test.outcome).collect();
    assert_eq!(
        outcomes,
        [TestOutcome::Passed, TestOutcome::Passed, TestOutcome::Unsupported, TestOutcome::Unsupported]
    );
    assert_eq!(names(&report.left_out), ["raw", "reads", "reaches"]);
    assert_eq!(
        (report.left_out[0].line, report.left_out[0].reason.as_str()),
        (3, "snippets cannot use inline assembly, except for system calls")
    );
    assert!(report.left_out[2].reason.contains("`snippet::raw`"));
    assert!(report.diagnostics.iter().all(|diagnostic| diagnostic.level == Level::Unsupported));
}

#[test]
fn a_mutant_whose_tests_need_what_is_left_out_does_not_count() {
    let report = on(MIXED, "run --format json").exits(5).report();
    assert_eq!(mutant(&report, "n / 2").status, Status::Killed);
    assert_eq!(
        [mutant(&report, "n >= 9").status, mutant(&report, "n / 3").status],
        [Status::RuntimeError; 2]
    );
    let counts = report.summary.mutants;
    assert_eq!(counts.score().whole + counts.runtime_error, counts.total());
    for format in ["text", "markdown", "github", "pit", "html"] {
        on(MIXED, &format!("run --format {format}"))
            .exits(5)
            .says("This result is partial, with 3 parts left out");
    }
}

#[test]
fn the_user_can_allow_or_choose_what_is_left_out() {
    assert_eq!(run(MIXED, "--allow-partial").left_out.len(), 3);
    on(&MIXED.replace("(4), 8", "(4), 9"), "test --allow-partial").exits(1);
    on(&MIXED.replace("(4), 8", "(4), 9"), "run --allow-partial").exits(4);
    on(MIXED, "run --exclude-function raw --exclude-test reads").exits(5);
    let chosen = on(MIXED, "run --format json --exclude-function raw --exclude-test rea*").exits(0);
    assert_eq!((chosen.report().left_out.len(), chosen.stderr.as_str()), (0, ""));
    assert!(
        run(&MIXED.replace("fn raw", "#[mutants::skip] fn raw"), "--include-test *es --exclude-test reaches")
            .left_out
            .is_empty()
    );
    // With no result at all, there is nothing to allow.
    on(MIXED, "run --allow-partial --include-test reads").exits(5);
}

#[test]
fn nothing_is_guessed_about_a_name_that_is_left_out() {
    let doubtful = [
        "use libc::*; #[test] fn t() { assert!(matches!(4, EINTR)); }",
        "use insta::assert_eq; #[test] fn t() { assert_eq!(1, 1); }",
        "struct S(u8, std::os::unix::raw::dev_t); #[test] fn t() { assert_eq!(size_of::<S>(), 1); }",
        "trait T { fn n(&self) -> u8 { 0 } } impl<A: chrono::Datelike> T for A {} #[test] fn t() { ().n(); }",
        "trait T { fn n(&self) -> u8 { 0 } } impl T for () { chrono::methods!(); } #[test] fn t() { ().n(); }",
        "use std::arch::x86_64; #[test] fn t() { unsafe { x86_64::_rdtsc() }; }",
        "const fn n() -> u8 { libc::DT_FIFO } static N: u8 = n(); #[test] fn t() { assert_eq!(N, 1); }",
        "struct S; impl Drop for S { fn drop(&mut self) { chrono::now(); } } #[test] fn t() { let _s = S; }",
        "fn f() -> impl Fn() { let _ = chrono::now(); || {} } #[test] fn t() { f()(); }",
    ];
    for source in doubtful {
        let tests =
            on(&format!("{source}\n#[test] fn sound() {{}}"), "test --format json").exits(5).tests().tests;
        let outcomes: Vec<_> = tests.iter().map(|test| test.outcome).collect();
        assert_eq!(outcomes, [TestOutcome::Unsupported, TestOutcome::Passed], "{source}");
    }
}

#[test]
fn a_snippet_that_names_another_crate_is_never_whole() {
    on("use chrono::Utc;\n#[test] fn t() {}", "test").exits(5).says("1 passed").says("`chrono`");
}

#[test]
fn a_type_is_of_use_without_the_variant_that_is_left_out() {
    let source = "
        enum Fault { Missing(std::os::unix::raw::dev_t), Short(String) }
        fn check(text: &str) -> Result<(), Fault> { if text.len() < 2 { Err(Fault::Short(text.into())) } else { Ok(()) } }
        #[test] fn short() { assert!(check(\"a\").is_err() && check(\"ab\").is_ok()); }";
    assert_eq!(run(source, "--allow-partial").summary.score, Some(100.0));
}

#[test]
fn tests_that_a_macro_may_have_made_are_listed() {
    let folder = Folder::with(&[
        (
            "Cargo.toml",
            &package(
                "shop",
                "[dev-dependencies]\nmagic.path = \"magic\"\n[workspace]\nexclude = [\"magic\"]",
            ),
        ),
        ("magic/Cargo.toml", &package("magic", "[lib]\nproc-macro = true")),
        (
            "magic/src/lib.rs",
            "use proc_macro::TokenStream as Tokens;
            unsafe extern \"C\" { safe fn ffs(bits: i32) -> i32; }
            #[proc_macro] pub fn cases(_: Tokens) -> Tokens { ffs(1); Tokens::new() }
            #[proc_macro_attribute] pub fn case(_: Tokens, item: Tokens) -> Tokens { ffs(1); item }
            #[proc_macro_derive(Named, attributes(name))]
            pub fn named(_: Tokens) -> Tokens { ffs(1); \"impl S { fn name() {} }\".parse().unwrap() }",
        ),
        ("src/lib.rs", "pub fn half(n: u8) -> u8 { n / 2 }"),
        (
            "tests/it.rs",
            "use magic::{Named, case, cases};
            cases! {}
            #[case] fn marked() {}
            #[derive(Named)] struct S { #[name] size: u8 }
            #[test] fn derived() { S::name(); }
            #[test] fn plain() { assert_eq!(shop::half(S { size: 8 }.size), 4); }",
        ),
    ]);
    let report = folder.mutarium("run --format json").exits(5).report();
    assert_eq!(names(&report.left_out), ["tests_it::cases!", "tests_it::marked", "tests_it::derived"]);
    assert!(report.left_out[..2].iter().all(|part| part.reason.contains("ffs")), "{:?}", report.left_out);
    assert_eq!(report.summary.score, Some(100.0));
    folder.mutarium("run --exclude-test cases! --exclude-test marked --exclude-test derived").exits(0);
}

#[test]
fn a_package_with_overflow_checks_of_its_own_is_left_out_of_its_workspace() {
    let rest = "[workspace]\nmembers = [\"wraps\"]\n[profile.dev.package.wraps]\noverflow-checks = false";
    let folder = Folder::with(&[
        ("Cargo.toml", &package("plain", rest)),
        ("src/lib.rs", "#[test] fn runs() {}"),
        ("wraps/Cargo.toml", &package("wraps", "")),
        ("wraps/src/lib.rs", "#[test] fn waits() {}"),
    ]);
    let report = folder.mutarium("test --format json").exits(5).says("overflow-checks").tests();
    assert_eq!((names(&report.left_out), report.tests.len()), (vec!["wraps"], 1));
    folder.mutarium("test --exclude wraps").exits(0);
}

#[test]
fn the_examples_of_a_snippet_see_its_items_and_may_fail_to_compile() {
    let source = "
        /// ```
        /// assert_eq!(half(Size(8).0), 4);
        /// assert_eq!(snippet::half(2), one!());
        /// ```
        /// ```
        /// my_crate::half(1);
        /// ```
        /// ```
        /// let wrong: bool = half(1);
        /// ```
        /// ```
        /// two words
        /// ```
        fn half(n: u8) -> u8 { n / 2 }
        struct Size(u8);
        macro_rules! one { () => { 1 } }";
    let report = run(source, "");
    assert_eq!(report.tests().map(|test| &test.name).collect::<Vec<_>>(), ["snippet.rs - half (line 2)"]);
    let warnings: Vec<_> = report.diagnostics.iter().map(|found| (found.level, found.line)).collect();
    assert_eq!(warnings, [7, 10, 13].map(|line| (Level::Warning, line)));
    assert_eq!(report.summary.score, Some(100.0));
    on(&source.replace(".0), 4", ".0), 5"), "test").exits(1).says("panicked at snippet.rs:3:13");
}

#[test]
fn code_for_a_later_processor_counts_only_if_a_test_reaches_it() {
    let source = "
        #[target_feature(enable = \"avx2\")]
        fn wide(n: i32) -> i32 { use std::arch::x86_64::*; _mm256_extract_epi32(_mm256_set1_epi32(n), 0) + 1 }
        pub fn next(n: i32) -> i32 { if is_x86_feature_detected!(\"avx2\") { unsafe { wide(n) } } else { n + 1 } }
        #[test] fn counts() { assert_eq!(next(1), 2); }";
    let folder = Folder::with(&[("Cargo.toml", &package("fast", "")), ("src/lib.rs", source)]);
    folder.mutarium("test").exits(0).says("more than SSE2 is not mutated: `wide`");
    folder.write("src/lib.rs", source.replace("next(1)", "unsafe { wide(1) }"));
    folder.mutarium("test").exits(5);
    folder.write("src/lib.rs", source.replace("next(1), 2", "is_x86_feature_detected!(\"fma\"), true"));
    folder.mutarium("test").exits(5).says("it fails after asking for `fma`");
}

#[test]
fn the_tests_of_a_crate_that_is_given_up_halfway_are_left_out() {
    let library = format!(
        "#[test] fn early() {{ Later::new(); }}
        macro_rules! deep {{ () => {{ let _ = {}1; }} }}
        fn halfway() {{ deep!(); }}
        struct Later; impl Later {{ fn new() -> Self {{ Later }} }}",
        "!".repeat(400)
    );
    let folder = Folder::with(&[
        ("Cargo.toml", &package("shop", "")),
        ("src/lib.rs", &library),
        ("tests/it.rs", "#[test] fn apart() {}"),
    ]);
    let tests = folder.mutarium("test --format json").exits(5).tests().tests;
    let outcomes: Vec<_> = tests.iter().map(|test| test.outcome).collect();
    assert_eq!(outcomes, [TestOutcome::Unsupported, TestOutcome::Passed]);
}
