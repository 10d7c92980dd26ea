//! Holds mutants to their promise: rustc compiles each one's text, and its tests then give the same verdict.
//!
//! A snippet under `tests/mutants` is a row of independent modules. Each mutant becomes a copy of its own
//! module, so that one build by rustc serves for all mutants of a snippet.

use mutarium_abi::operator::Operator;
use mutarium_report::{Cause, LineIndex, Mutant, Report, Status};
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

fn run(path: &Path, operators: &str) -> Report {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mutarium"));
    let ran =
        command.arg("run").arg(path).args(["--format=json", "--operators", operators]).output().unwrap();
    assert!(ran.status.success(), "{}{}", ran.stdout.escape_ascii(), ran.stderr.escape_ascii());
    serde_json::from_slice(&ran.stdout).unwrap()
}

fn run_source(source: &str, operators: &str) -> Report {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("snippet.rs");
    std::fs::write(&path, source).unwrap();
    run(&path, operators)
}

/// The top-level module that holds the mutant, with the mutant written into it.
fn mutated_module(lines: &LineIndex, mutant: &Mutant) -> String {
    let replaced = lines.range(mutant.location);
    let (before, after) = (&lines.text()[..replaced.start], &lines.text()[replaced.end..]);
    let (head, tail) = (before.rsplit("\nmod ").next().unwrap(), after.split("\n}\n").next().unwrap());
    format!("mod {head}{}{tail}\n}}", mutant.replacement)
}

/// Returns the operators that made a mutant.
fn agrees_with_rustc(name: &str) -> BTreeSet<String> {
    let report = run(&Path::new("tests/mutants").join(name), "all,panic");
    let file = report.files.values().next().unwrap();
    let lines = LineIndex::new(&file.source);
    let modules: Vec<_> = file.mutants.iter().map(|mutant| mutated_module(&lines, mutant)).collect();
    assert_eq!(modules.iter().collect::<BTreeSet<_>>().len(), modules.len(), "two mutants are the same");
    assert!(modules.iter().all(|module| !file.source.contains(module)), "a mutant changes nothing");

    let folder = tempfile::tempdir().unwrap();
    let copies = file.mutants.iter().zip(&modules);
    let copies: String =
        copies.map(|(mutant, module)| format!("mod m{} {{ {module} }}\n", mutant.id)).collect();
    std::fs::write(folder.path().join("copies.rs"), copies).unwrap();
    let options = ["--edition=2024", "--test", "--cap-lints=allow", "copies.rs"];
    let built = Command::new("rustc").args(options).current_dir(&folder).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));

    // Natively, these would never end or would take all memory.
    let ends = |mutant: &&Mutant| !matches!(mutant.cause, Some(Cause::Fuel | Cause::Memory | Cause::Output));
    for mutant in file.mutants.iter().filter(ends) {
        let mut tests = Command::new(folder.path().join("copies"));
        let fails =
            !tests.arg(format!("m{}::", mutant.id)).current_dir(&folder).output().unwrap().status.success();
        assert_eq!(mutant.status.is_detected(), fails, "{name}: {mutant:#?}");
    }
    file.mutants.iter().map(|mutant| mutant.operator.clone()).collect()
}

#[test]
fn every_operator_makes_mutants_that_agree_with_rustc() {
    let used: BTreeSet<_> =
        ["text.rs", "macros.rs", "types.rs"].into_iter().flat_map(agrees_with_rustc).collect();
    assert_eq!(used, Operator::ALL.iter().map(|operator| operator.name().to_owned()).collect());
}

#[test]
fn mutants_that_unwind_agree_with_rustc() {
    assert!(agrees_with_rustc("unwinding.rs").contains("arithmetic"));
}

#[test]
fn mutants_in_async_code_agree_with_rustc() {
    let operators = agrees_with_rustc("asynchronous.rs");
    assert!(operators.contains("return-value") && operators.contains("remove-call"));
}

#[test]
fn running_out_of_fuel_stack_or_memory_is_never_caught() {
    let source = "
        fn count(n: i64) -> i64 { if n == 0 { 0 } else { 1 + count(n - 1) } }
        fn drain(mut n: i64) { while n != 0 { n -= 1 } }
        fn fill(n: usize) -> Vec<u8> { vec![1; n / 4_000_000] }
        #[test] fn caught() { let _ = std::panic::catch_unwind(|| (count(4), drain(4), fill(4_000_000))); }";
    let report = run_source(source, "arithmetic,increment");
    let causes: BTreeSet<_> = report.mutants().filter_map(|(_, mutant)| mutant.cause).collect();
    assert_eq!(causes, [Cause::Stack, Cause::Memory, Cause::Fuel].into());
}

#[test]
fn each_default_operator_outside_the_tests_has_its_mutants() {
    let source = "
        macro_rules! double { ($a:expr) => { $a * 2 }; }
        fn unused<T: PartialOrd>(a: T, b: T, log: &mut Vec<u8>) {
            let odd = |n: &u8| n & 1;
            match odd(&3) {
                n if !(a < b) || n != 0 => log.push(double!(n) + double!(n)),
                _ => log[0] >>= 1,
            }
        }
        #[test] fn sums() { assert!(1 + 1 > 1); }";
    let report = run_source(source, "default");
    let replacements: Vec<_> = report.mutants().map(|(_, mutant)| mutant.replacement.as_str()).collect();
    let call = "if false { log.push(double!(n) + double!(n)) }";
    assert_eq!(replacements, ["+", "/", "|", "(a < b)", "<=", ">=", "&&", "==", call, "-", "*", "<<="]);
    assert!(report.mutants().all(|(_, mutant)| mutant.status == Status::NoCoverage));
}

#[test]
fn a_comment_ignores_a_mutant_under_any_operator_that_makes_it() {
    let source = "
        fn step(mut a: u8) -> u8 {
            a += 1; // mutarium: ignore assignment: checked elsewhere
            // mutarium: ignore boundary: there is none
            a * 1
        }
        #[test] fn two() { assert_eq!(step(1), 2); }";
    let report = run_source(source, "increment,assignment,arithmetic,boundary");
    let ignored = report.mutants().filter(|(_, mutant)| mutant.status == Status::Ignored);
    let reasons = ignored.map(|(_, mutant)| mutant.status_reason.as_deref().unwrap());
    let kinds: Vec<_> = reasons.map(|reason| reason.split(':').next().unwrap()).collect();
    assert_eq!(kinds, ["ignored by a comment", "ignored by a comment", "equivalent"]);
    assert_eq!(report.diagnostics.iter().map(|warning| warning.line).collect::<Vec<_>>(), [4]);
}

#[test]
fn fuel_does_not_depend_on_the_mutants_in_the_module() {
    let source = "
        fn sum(n: u64) -> u64 { if n == 0 { 0 } else { n + sum(n - 1) } }
        #[test] fn deep() { assert_eq!(sum(1500), 1_125_750); }";
    let fuel = |operators| run_source(source, operators).tests().map(|test| test.fuel).sum::<u64>();
    assert!(fuel("arithmetic") > 1500);
    assert_eq!(fuel("arithmetic"), fuel("arithmetic,arithmetic-all"));
}

#[test]
fn mutual_recursion_runs_out_of_stack_and_a_loop_out_of_fuel() {
    let source = "
        fn is_even(n: i64) -> bool { n == 0 || is_odd(n - 1) }
        fn is_odd(n: i64) -> bool { n != 0 && is_even(n - 1) }
        fn drain(mut n: i64) { while n != 0 { n -= 1 } }
        #[test] fn four() { assert!(is_even(4)); drain(4); }";
    let causes = |operators| {
        run_source(source, operators).mutants().map(|(_, mutant)| mutant.cause).collect::<Vec<_>>()
    };
    assert_eq!(causes("increment"), [Some(Cause::Fuel)]);
    assert_eq!(causes("arithmetic")[0], Some(Cause::Stack));
}

#[test]
fn mutants_of_a_no_std_crate_name_only_what_it_can() {
    let functions = "
        /// ```
        /// assert!(true);
        /// ```
        pub struct Some;
        pub fn order(a: u8) -> core::cmp::Ordering { a.cmp(&1) }
        pub fn half(a: u8) -> Option<u8> { a.checked_div(2) }
        pub fn text(a: char) -> heap::string::String { a.into() }
        pub fn list(a: u8) -> heap::vec::Vec<u8> { [a].into() }";
    for (head, empty_text) in [
        ("#![no_std] extern crate alloc; use alloc as heap;", "::alloc::string::String::new()"),
        ("#![no_std] extern crate std; use std as heap;", "::std::string::String::new()"),
        ("#![no_std] extern crate alloc as heap;", "Default::default()"),
    ] {
        let report = run_source(&format!("{head}{functions}"), "return-value");
        let file = report.files.values().next().unwrap();
        let mutated: BTreeSet<_> = file.mutants.iter().map(|mutant| mutant.function.as_str()).collect();
        assert_eq!(mutated, ["half", "list", "order", "text"].into());
        assert!(file.mutants.iter().any(|mutant| mutant.replacement == empty_text), "{head}");
        let folder = tempfile::tempdir().unwrap();
        for mutant in &file.mutants {
            let mut text = file.source.clone();
            text.replace_range(LineIndex::new(&file.source).range(mutant.location), &mutant.replacement);
            std::fs::write(folder.path().join("mutant.rs"), text).unwrap();
            let options = ["--edition=2024", "--crate-type=lib", "--emit=metadata", "mutant.rs"];
            let checked = Command::new("rustc").args(options).current_dir(&folder).output().unwrap();
            assert!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stderr));
        }
    }
}
