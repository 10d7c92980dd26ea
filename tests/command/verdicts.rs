//! Test outcomes, verdicts, figures and exit statuses.

use mutarium_report::{Cause, Ratio, Status, TestOutcome};

use crate::{DIVIDE, Folder, PARTY, mutant, on, run};

#[test]
fn the_party_checker_has_one_survivor() {
    let report = run(PARTY, "");
    let survivor = mutant(&report, "10 < beers");
    assert_eq!(report.survivors(), [("snippet.rs", survivor)]);
    assert_eq!((survivor.covered_by.len(), survivor.tests_completed), (2, 2));
    assert!(survivor.wat.before.contains("i32.le_s") && survivor.wat.after.contains("i32.lt_s"));
    assert_eq!(report.summary.lines.percent(), Some(100.0));
    assert_eq!(run(include_str!("../cases/classic/party_solved.rs"), "").summary.score, Some(100.0));
}

#[test]
fn four_by_two_cannot_tell_division_from_subtraction() {
    let report = run(DIVIDE, "");
    assert_eq!(mutant(&report, "x - y").status, Status::Survived);
    let killed = mutant(&report, "x + y");
    assert_eq!((killed.status, killed.cause), (Status::Killed, Some(Cause::Assertion)));
    assert_eq!(killed.killed_by, [report.tests().next().unwrap().id.clone()]);
}

const COUNTDOWN: &str = "
    fn countdown(mut n: u32) -> u32 {
        while n > 0 {
            n /= 2;
        }
        n
    }
    #[test]
    fn from_one() { assert_eq!(countdown(1), 0); }
";

#[test]
fn an_endless_mutant_times_out_on_its_whole_budget() {
    let report = run(COUNTDOWN, "");
    let endless = mutant(&report, "n >= 0");
    assert_eq!((endless.status, endless.cause), (Status::Timeout, Some(Cause::Fuel)));
    assert_eq!(endless.fuel.map(|fuel| fuel.used), endless.fuel.map(|fuel| fuel.budget));
}

#[test]
fn a_failing_test_outranks_an_earlier_time_out() {
    let source = "
        fn spin(n: u8, limit: u8) -> u8 { if n < limit { return n; } while limit == 1 {} 0 }
        #[test]
        fn spins() { spin(0, 1); }
        #[test]
        fn checks() { (0..100).for_each(|_| drop(String::from(\"x\"))); assert_eq!(spin(1, 2), 1); }
    ";
    let report = run(source, "");
    let both = mutant(&report, "n >= limit");
    assert_eq!((both.status, both.tests_completed, both.killed_by.len()), (Status::Killed, 2, 1));
    assert_eq!(both.timed_out, both.covered_by[..1]);
    assert!(both.status_reason.as_ref().unwrap().starts_with("failed assertion in checks"));
}

#[test]
fn runaway_recursion_kills_but_does_not_satisfy_should_panic() {
    let source = "
        fn dive(n: u64) -> u64 { if n == 0 { panic!(\"bottom\") } dive(n - 1) }
        #[test]
        #[should_panic]
        fn hits_the_bottom() { dive(3); }
    ";
    assert_eq!(mutant(&run(source, ""), "n + 1").cause, Some(Cause::Stack));
}

#[test]
fn code_that_no_test_reaches_is_not_covered() {
    let report = run(
        &format!("{DIVIDE}\nfn unused(a: i32) -> bool {{\n    if a > 1 {{ true }} else {{ false }}\n}}\n"),
        "",
    );
    assert_eq!(mutant(&report, "a >= 1").status, Status::NoCoverage);
    assert_eq!(report.summary.branches, Ratio { part: 0, whole: 2 });
    let functions = &report.files["snippet.rs"].functions;
    let figures: Vec<_> =
        functions.iter().map(|function| (function.name.as_str(), function.complexity)).collect();
    assert_eq!(figures, [("divide", 1), ("unused", 2)]);
}

#[test]
fn each_test_has_its_outcome_and_output() {
    let source = r#"
        #[test] fn prints() { print!("a"); eprintln!("b"); }
        #[test] fn fails() { assert_eq!(1 + 1, 3); }
        #[test] #[ignore] fn skipped() { panic!() }
        #[test] #[should_panic(expected = "this")] fn other_panic() { panic!("that") }
        #[test] #[should_panic] fn no_panic() {}
        #[test] fn errs() -> Result<(), u8> { Err(7) }
    "#;
    let report = on(source, "test --format json").exits(1).tests();
    let test = |name: &str| report.tests.iter().find(|test| test.name == name).unwrap();
    assert_eq!((test("prints").outcome, test("prints").output.as_str()), (TestOutcome::Passed, "ab\n"));
    assert!(
        test("fails").message.starts_with("panicked at snippet.rs:3:30:\nassertion `left == right` failed")
    );
    assert_eq!(test("skipped").outcome, TestOutcome::Ignored);
    for name in ["fails", "other_panic", "no_panic", "errs"] {
        assert_eq!(test(name).outcome, TestOutcome::Failed, "{name}");
    }
    assert_eq!(on(source, "run --format json").exits(4).tests().tests.len(), 6);
}

#[test]
fn a_runaway_test_is_exhausted_and_says_of_what() {
    let source = r#"
        fn deeper(n: u64) -> u64 { deeper(n + 1) + 1 }
        #[test] fn fuel() { loop {} }
        #[test] fn stack() { deeper(0); }
        #[test] fn memory() { let _ = vec![1u8; 1 << 33]; }
        #[test] fn output() { let line = "x".repeat(1 << 16); loop { println!("{line}"); } }
    "#;
    for test in on(source, "test --format json").exits(1).tests().tests {
        assert_eq!(test.outcome, TestOutcome::Exhausted);
        assert!(test.message.split(':').next().unwrap().ends_with(&test.name), "{}", test.message);
    }
}

#[test]
fn a_caught_panic_is_printed_and_one_that_ends_the_test_is_its_message() {
    let source =
        r#"#[test] fn both() { _ = std::panic::catch_unwind(|| panic!("first")); panic!("second") }"#;
    let test = &on(source, "test --format json").tests().tests[0];
    assert!(test.output.starts_with("\nthread panicked at ") && test.output.ends_with(":1:53:\nfirst\n"));
    assert!(test.message.ends_with("second"));
}

#[test]
fn more_fuel_lets_a_slow_mutant_finish() {
    let source = "
        fn nap(long: bool) { let mut left: u32 = if !long { 1 } else { 3_000_000_000 }; while left > 0 { left -= 1; } }
        #[test] fn short() { nap(false); }
    ";
    let status = |options| mutant(&run(source, options), "if long").status;
    assert_eq!([status(""), status("--fuel 2")], [Status::Timeout, Status::Survived]);
}

#[test]
fn the_minimum_is_held_against_the_exact_score() {
    let score = run(PARTY, "").summary.score.unwrap();
    on(PARTY, &format!("run --min-score {score}")).exits(0);
    on(PARTY, &format!("run --min-score {}", score + 0.001)).exits(1).says("under the minimum");
    on("#[test] fn alone() {}", "run --min-score 100").exits(0).says("no score");
    on(PARTY, "run --min-score 101").exits(2);
}

#[test]
fn the_report_does_not_depend_on_the_jobs() {
    let source = include_str!("../cases/basic/rover_moves.rs");
    assert_eq!(run(source, "--operators all --jobs 1"), run(source, "--operators all --jobs 3"));
}

#[test]
fn nor_does_that_of_several_snippets() {
    let failing = "#[test] fn no() { assert!(false); }";
    let files =
        [("a.rs", PARTY), ("b.rs", "fn f() -> u8 {}"), ("c.rs", DIVIDE), ("d.rs", failing), ("e.rs", PARTY)];
    let folder = Folder::with(&files);
    let report = |jobs: u32| folder.mutarium(&format!("run . --format json --jobs {jobs}")).exits(4).stdout;
    assert_eq!(report(1), report(4));
}

#[test]
fn the_matrix_finds_idle_and_redundant_tests() {
    let extra = "#[test] fn idle() { party_checker(1); }\n#[test] fn one_beer() { assert_eq!(party_checker(1), party_checker(2)); }";
    let source = format!(
        "{PARTY}{extra}\n#[test] fn twelve() {{ assert_eq!(party_checker(12), \"We got a party!\"); }}"
    );
    let report = run(&source, "--matrix");
    let names = |ids: &[String]| {
        report.tests().filter(|test| ids.contains(&test.id)).map(|test| &*test.name).collect::<Vec<_>>()
    };
    let matrix = report.matrix.as_ref().unwrap();
    assert_eq!(names(&matrix.kill_nothing), ["idle", "one_beer"]);
    assert_eq!((matrix.sufficient.len(), matrix.redundant.len()), (2, 1));
    assert_eq!(names(&mutant(&report, "10 > beers").killed_by), ["eleven_beers", "two_beers", "twelve"]);
    on(&source, "run --matrix").says("Tests that kill nothing: idle, one_beer");
}

#[test]
fn a_mutant_in_an_assertion_changes_the_message_as_rustc_would_print_it() {
    let source = r#"
        fn check(a: u8, b: u8) { assert!(a>1&&b>2); }
        #[test] #[should_panic(expected = "assertion failed: a > 1 &&")] fn refuses() { check(0, 0) }"#;
    let report = run(source, "--operators boundary");
    assert_eq!(mutant(&report, "a>=1").status, Status::Killed);
    assert_eq!(mutant(&report, "b>=2").status, Status::NoCoverage);
    let report = run(&source.replace("check(0, 0)", "check(2, 0)"), "--operators boundary");
    assert_eq!(mutant(&report, "b>=2").status, Status::Survived);
}

#[test]
fn a_panic_cannot_leave_an_extern_function() {
    let source = r#"
        extern "C" fn sealed() { let _kept = String::from("a"); panic!("inside") }
        extern "C-unwind" fn open() { panic!("inside") }
        #[test] #[should_panic] fn aborts() { sealed() }
        #[test] #[should_panic] fn unwinds() { open() }"#;
    on(source, "test").exits(1).says("which cannot unwind: inside").says("1 passed");
}

#[test]
fn a_mutant_replaces_the_whole_of_a_path_that_starts_with_the_macros_crate() {
    let source = "fn half(n: u32) -> u32 { n / 2 }
        macro_rules! leave { ($n:expr) => { return $crate::half($n) }; }
        fn capped(n: u32) -> u32 { if n > 9 { leave!(n); } n }
        #[test] fn halves() { assert_eq!(capped(10), 5); }";
    let (report, lines) = (run(source, ""), mutarium_report::LineIndex::new(source));
    let replaced: Vec<_> = report.mutants().map(|(_, it)| &source[lines.range(it.location)]).collect();
    assert!(replaced.contains(&"$crate::half($n)"), "{replaced:?}");
}
