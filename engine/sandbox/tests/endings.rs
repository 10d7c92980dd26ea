//! Each way in which a run can end, on a module that keeps its own counters as instrumented ones do.

use mutarium_abi::Ending;
use mutarium_abi::module::TEST_STACK_BYTES;
use mutarium_sandbox::{End, Module, Panic, Request, Run, THREAD_STACK_BYTES};

/// Its entry is `body`. Address 0 holds `hello`, and a reset clears the word at address 8.
fn module(body: &str) -> Module {
    module_with(body, "")
}

fn module_with(body: &str, functions: &str) -> Module {
    let text = format!(
        r#"(module
          (import "mutarium" "print" (func $print (param i32 i32)))
          (import "mutarium" "panic" (func $panic (param i32 i32 i32 i32)))
          (memory (export "memory") 1)
          (data (i32.const 0) "hello")
          (global $fuel (export "fuel") (mut i64) (i64.const 0))
          (global $stack (export "stack") (mut i64) (i64.const 0))
          (global (export "stack_pointer") (mut i32) (i32.const 0))
          (func $burn
            (global.set $fuel (i64.sub (global.get $fuel) (i64.const 1000)))
            (if (i64.lt_s (global.get $fuel) (i64.const 0)) (then unreachable)))
          (func (export "reset") (i32.store (i32.const 8) (i32.const 0)))
          (func (export "arm") (param i32 i64) (global.set $fuel (local.get 1)) (global.set $stack (i64.const {TEST_STACK_BYTES})))
          (func (export "run") (param $entry i32) {body})
          {functions})"#
    );
    Module::new(wat::parse_str(text).unwrap(), Default::default()).unwrap()
}

fn run(body: &str) -> Run {
    let request = Request { fuel: 10_000, output_limit: Some(12), ..Request::default() };
    module(body).sandbox().unwrap().run(request).unwrap()
}

const HELLO: &str = "(call $print (i32.const 0) (i32.const 5))";

#[test]
fn a_run_reports_its_output_and_fuel() {
    let expected = Run {
        end: End::Returned,
        fuel_used: 1000,
        output: b"hellohello".to_vec(),
        uses_machine: false,
        missed: None,
    };
    assert_eq!(run(&format!("{HELLO} (call $burn) {HELLO}")), expected);
}

#[test]
fn a_panic_has_its_message_and_place() {
    let panic = Panic { ending: Ending::Assertion, message: "hell".into(), source_offset: 7 };
    let body = "(call $panic (i32.const 1) (i32.const 0) (i32.const 4) (i32.const 7)) unreachable";
    assert_eq!(run(body).end, End::Panicked(panic));
}

#[test]
fn traps_are_told_apart_by_the_counters() {
    assert_eq!(run("(loop (call $burn) (br 0))").end, End::OutOfFuel);
    assert_eq!(run("(global.set $stack (i64.const -1)) unreachable").end, End::OutOfStack);
    assert_eq!(run("unreachable").end, End::Trapped);
}

#[test]
fn endless_output_is_cut_off() {
    let run = run(&format!("(loop {HELLO} (br 0))"));
    assert_eq!((run.end, run.output), (End::TooMuchOutput, b"hellohellohe".to_vec()));
}

#[test]
fn text_outside_the_memory_is_not_read() {
    assert_eq!(run("(call $print (i32.const 65535) (i32.const 2))").output, [0, 0]);
}

#[test]
fn each_run_starts_clean_with_its_own_input() {
    let module = module("(call $print (i32.const 8) (i32.const 1)) (i32.store (i32.const 8) (i32.const 9))");
    let mut sandbox = module.sandbox().unwrap();
    let mut output =
        |input| sandbox.run(Request { output_limit: Some(1), input, ..Request::default() }).unwrap().output;
    assert_eq!([output(None), output(Some((8, &[5]))), output(None)], [[0], [5], [0]]);
}

#[test]
fn a_run_long_enough_to_be_optimised_ends_as_a_short_one_does() {
    let count_down =
        "(loop (call $burn) (br_if 0 (local.tee $entry (i32.sub (local.get $entry) (i32.const 1)))))";
    let module = module(&format!("{HELLO} {count_down}"));
    let request = Request { entry: 1_000_000, fuel: u64::MAX, output_limit: Some(99), ..Request::default() };
    let expected = Run {
        end: End::Returned,
        fuel_used: 1_000_000_000,
        output: b"hello".to_vec(),
        uses_machine: false,
        missed: None,
    };
    assert_eq!(module.sandbox().unwrap().run(request).unwrap(), expected);
}

#[test]
fn a_run_that_needs_more_memory_than_the_interpreter_has_ends_as_any_other() {
    let run = run(&format!(
        "{HELLO} (drop (memory.grow (i32.const 999))) (i32.store (i32.const 60000000) (i32.const 1))"
    ));
    assert_eq!((run.end, run.output), (End::Returned, b"hello".to_vec()));
}

/// Two functions that call each other from inside loops and blocks, with operands waiting.
const RECURSION: &str = "
    (func $down (param $n i32) (param $half f64) (result i64) (local $round i32)
      (if (i32.eqz (local.get $n)) (then (call $print (i32.const 1) (i32.const 3)) (return (i64.const 7))))
      (i64.trunc_sat_f64_s (f64.add (local.get $half) (local.get $half)))
      (block $done (result i64)
        (loop $again
          (block $call (block $skip (br_table $skip $skip $call (local.get $round)))
            (local.set $round (i32.add (local.get $round) (i32.const 1)))
            (br $again))
          (i32.const 99)
          (br_if $done (call $across (i32.sub (local.get $n) (i32.const 1))) (local.get $round))
          drop drop)
        (i64.const -1))
      i64.add)
    (func $across (param $n i32) (result i64)
      (i64.const 2)
      (if (param i64) (result i64) (i32.and (local.get $n) (i32.const 1))
        (then (call $down (local.get $n) (f64.const 0.5)) i64.add)
        (else drop (call $down (local.get $n) (f64.const 1.5)))))";

/// A test's own thread has less stack than a sandbox may use.
fn on_a_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(test).unwrap().join().unwrap();
}

#[test]
fn recursion_past_the_stack_of_the_host_ends_as_shallow_recursion_does() {
    on_a_large_stack(recurse_to_several_depths);
}

fn recurse_to_several_depths() {
    let body = "(i64.store (i32.const 16) (call $down (local.get $entry) (f64.const 0.5)))
        (memory.copy (i32.const 24) (i32.const 16) (i32.const 8))
        (memory.fill (i32.const 32) (memory.size) (i32.const 1))";
    let module = module_with(body, RECURSION);
    let mut sandbox = module.sandbox().unwrap();
    for depth in [10, 600_000, 12, 600_002] {
        let run = sandbox.run(Request { entry: depth, output_limit: Some(9), ..Request::default() }).unwrap();
        let mut left = [0; 9];
        sandbox.read(24, &mut left).unwrap();
        let sum = u64::from_le_bytes(left[..8].try_into().unwrap());
        assert_eq!(
            (run.end, run.output, sum, left[8]),
            (End::Returned, b"ell".to_vec(), 3 * u64::from(depth) + 5, 1)
        );
    }
}

#[test]
fn recursion_that_fills_the_room_for_saved_frames_is_out_of_stack() {
    on_a_large_stack(|| {
        let module =
            module_with("(call $for_ever)", "(func $for_ever (local f64 f64 f64 f64) (call $for_ever))");
        assert_eq!(module.sandbox().unwrap().run(Request::default()).unwrap().end, End::OutOfStack);
    });
}
