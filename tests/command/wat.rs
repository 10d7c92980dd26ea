//! WebAssembly text as a snippet.

use mutarium_report::{Cause, Status, TestOutcome};

use crate::{Folder, Ran, mutant};

const PARTY: &str = r#"(module
  (func $is_party (param $beers i32) (result i32)
    (i32.le_s (i32.const 10) (local.get $beers)))
  (func (export "test_eleven")
    (if (i32.eqz (call $is_party (i32.const 11))) (then unreachable)))
  (func (export "test_two")
    (if (call $is_party (i32.const 2)) (then unreachable))))
"#;

fn on(source: &str, arguments: &str) -> Ran {
    Folder::with(&[("snippet.wat", source)]).mutarium(arguments)
}

#[test]
fn the_party_checker_has_its_boundary_survivor() {
    let report = on(PARTY, "run snippet.wat --format json").exits(0).report();
    let survivor = mutant(&report, "(i32.lt_s (i32.const 10)");
    assert_eq!(
        (survivor.status, &*survivor.wat.before, &*survivor.wat.after),
        (Status::Survived, "i32.le_s", "i32.lt_s")
    );
    assert_eq!(mutant(&report, "i32.gt_s").cause, Some(Cause::Trap));
    assert_eq!(report.summary.mutants.total(), 2);
    on(PARTY, &format!("show snippet.wat {}", survivor.id)).exits(0).says("+    (i32.lt_s (i32.const 10)");
}

#[test]
fn each_test_starts_from_the_declared_state() {
    let test = |name| {
        format!(
            "(func (export \"test_{name}\") (if (i32.ne (call_indirect (result i32) (i32.const 0)) (i32.const 8)) (then unreachable)))"
        )
    };
    let source = format!(
        r#"(memory 1) (data (i32.const 0) "\02") (global $g (mut i32) (i32.const 3)) (table funcref (elem $bump))
        (func $start (memory.fill (i32.const 4) (i32.const 1) (i32.const 1))) (start $start)
        (func $bump (result i32)
          (memory.copy (i32.const 65535) (i32.const 4) (i32.const 1))
          (i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.load8_u (i32.const 65535))))
          (global.set $g (i32.add (global.get $g) (memory.size)))
          (i32.store (i32.const 8) (i32.add (i32.load (i32.const 8)) (i32.const 1)))
          (i32.add (i32.load (i32.const 8)) (i32.add (global.get $g) (i32.load (i32.const 0)))))
        {} {}
        (func (export "test_outside") (drop (i32.load8_u (i32.const 65536))))
        (func $dive (export "test_runaway") (call $dive))"#,
        test("first"),
        test("second")
    );
    let outcomes: Vec<_> = on(&source, "test snippet.wat --format json")
        .exits(1)
        .tests()
        .tests
        .iter()
        .map(|test| test.outcome)
        .collect();
    assert_eq!(
        outcomes,
        [TestOutcome::Passed, TestOutcome::Passed, TestOutcome::Failed, TestOutcome::Exhausted]
    );
}

#[test]
fn an_endless_mutant_times_out() {
    let source = r#"
        (func $down (param i32) (loop (br_if 0 (local.tee 0 (i32.shr_u (local.get 0) (i32.const 1))))))
        (func $spin (param i32) (loop (br_if 0 (i32.gt_u (local.get 0) (i32.const 0)))))
        (func (export "test_both") (call $down (i32.const 9)) (call $spin (i32.const 0)))"#;
    let report = on(source, "run snippet.wat --format json").exits(0).report();
    assert_eq!(
        [mutant(&report, "i32.ge_u").status, mutant(&report, "i32.shl").status],
        [Status::Timeout, Status::Survived]
    );
}

#[test]
fn faults_are_named_at_their_place() {
    on("(module\n  (func i32.plus))", "test snippet.wat").exits(3).says("snippet.wat:2:9");
    on("(module (func\n  (drop (i32.add (i32.const 1) (f32.const 1)))))", "run snippet.wat")
        .exits(3)
        .says("snippet.wat:2:10");
    on("(module (import \"env\" \"f\" (func)))", "run snippet.wat").exits(5).says("an import");
    on("(memory 1) (func (drop (memory.grow (i32.const 1))))", "run snippet.wat")
        .exits(5)
        .says("`memory.grow`");
}
