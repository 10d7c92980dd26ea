//! Constants, which the sandbox evaluates where they take the compiler too long, and under each mutant.

use mutarium_report::{Diagnostic, Level, Status};

use crate::{mutant, on, run};

const SLOW: &str =
    "const fn slow(n: u8) -> u8 { let mut left = 100_000; while left > 0 { left -= 1; } 8 / n }";

#[track_caller]
fn refusal(source: &str, status: i32) -> Diagnostic {
    on(source, "test --format json").exits(status).tests().diagnostics.remove(0)
}

#[test]
fn a_constant_that_panics_at_once_does_not_compile() {
    let error = refusal("const HALF: u8 = half(0);\nconst fn half(n: u8) -> u8 { 8 / n }", 3);
    assert_eq!((error.level, error.code.as_deref()), (Level::Error, Some("E0080")));
}

#[test]
fn a_late_panic_is_blamed_on_the_constant_that_leads_to_it() {
    for tests in ["", "#[test] fn passes() {}"] {
        let constants = "const FIRST: u8 = slow(2);\nconst WRONG: u8 = slow(0);\nconst LAST: u8 = slow(4);";
        let error = refusal(&format!("{constants}\n{SLOW}\n{tests}"), 3);
        assert_eq!((error.level, error.code.as_deref(), error.line), (Level::Error, Some("E0080"), 2));
        assert_eq!(error.message, "evaluation of `WRONG` failed: attempt to divide by zero");
        assert_eq!(error.related.iter().map(|label| label.location.start.line).collect::<Vec<_>>(), [4]);
    }
}

#[test]
fn a_panic_in_the_constant_itself_needs_no_second_place() {
    let error = refusal(&format!("{SLOW}\nstatic WRONG: u8 = {{ slow(1); panic!(\"no\") }};"), 3);
    assert_eq!((error.line, error.message.as_str()), (2, "evaluation of `WRONG` failed: no"));
    assert_eq!(error.related, []);
}

#[test]
fn endless_recursion_is_past_a_limit() {
    let error = refusal("const DEEP: u64 = dive(0);\nconst fn dive(n: u64) -> u64 { dive(n + 1) + 1 }", 5);
    assert!(error.message.ends_with("runs out of stack"), "{error:?}");
}

#[test]
fn a_mutant_with_which_a_constant_panics_is_left_out() {
    let report = run("const SUM: u8 = 2 + 3;\n#[test] fn five() { assert_eq!(SUM, 5); }", "");
    assert_eq!(mutant(&report, "2 * 3").status, Status::Killed);
    assert!(report.mutants().all(|(_, mutant)| !mutant.replacement.contains('-')));
}

#[test]
fn a_constant_that_takes_long_keeps_its_mutants() {
    let source = "
        const MIXED: u32 = {
            let (mut left, mut mixed) = (1_000_000u32, 1u32);
            while left > 0 { left -= 1; mixed = mixed.wrapping_mul(31) ^ left; }
            mixed
        };
        #[test] fn is_used() { assert_eq!(MIXED, MIXED); }
    ";
    assert_eq!(mutant(&run(source, ""), "wrapping_mul(31) | left").status, Status::Survived);
}
