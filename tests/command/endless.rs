//! Slow is not endless: which loops are proved never to end, and which only look it.

use mutarium_report::{Cause, Status, TestOutcome, TestResult};

use crate::{mutant, on, run};

/// `black_box` stands for a parameter that the optimiser cannot see.
fn tests_of(bodies: &[&str]) -> Vec<TestResult> {
    let tests =
        bodies.iter().enumerate().map(|(number, body)| format!("#[test] fn t{number:02}() {{ {body} }}\n"));
    let source = "use std::{collections::*, hint::black_box};\n".to_owned() + &tests.collect::<String>();
    on(&source, "test --format json").tests().tests
}

#[test]
fn an_endless_test_is_named_without_using_up_its_fuel() {
    let bodies = [
        "loop {}",
        "let mut x = 1.0f64; while (x * x - 2.0).abs() > 0.0 { x = (x + 2.0 / x) / 2.0 }",
        "let mut n = black_box(7u64); while n != 3 { n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 } }",
        "let mut n = black_box(0u8); while n != 1 { n = n.wrapping_add(2) }",
        "let mut text = String::from(\"ab\"); while text != \"aa\" { text = text.chars().rev().collect() }",
        "let mut queue = VecDeque::from([1, 2, 3]); while let Some(first) = queue.pop_front() { queue.push_back(first) }",
        "let mut seen = HashSet::new(); while seen.len() < 2 { seen.insert(black_box(5)); }",
        "black_box([1, 2, 3]).iter().cycle().find(|&&n| n == 4);",
        "let mut debt = black_box(100.0); while debt > 0.0 { debt += 12.5 }",
        "let mut at = black_box(0i64); while at < 10 { at -= 1 }",
        "let mut n = black_box(7u64); loop { n += 2; let mut d = 3; while d > 0 && n % d != 0 { d -= 1 } if d == 0 { break } }",
    ];
    for (test, body) in tests_of(&bodies).iter().zip(bodies) {
        assert_eq!(test.outcome, TestOutcome::Exhausted, "{body}");
        assert!(test.message.contains("a loop that never ends"), "{body}: {}", test.message);
    }
}

/// Each is left late, for a reason that does not show in its first thousands of rounds.
#[test]
fn a_long_loop_is_not_taken_for_an_endless_one() {
    let bodies = [
        "let mut n = 0u32; while n != black_box(3_000_000) { n += 3 }",
        "let mut n = black_box(4_294_000_000u32); while n > 5 { n = n.wrapping_add(1) }",
        "let mut n = black_box(2_146_000_000i32); while n > 0 { n = n.wrapping_add(1) }",
        "let mut n = black_box(0xfff0_0000u64); while n >> 32 == 0 { n += 1 }",
        "let mut n = black_box(-1_000_000i64); while n % 2 != 1 { n += 2; if n == 0 { n = 1 } }",
        "let mut n = black_box(-1_000_001i64); while n % 2 != 1 { n += 2 }",
        "let mut all = Vec::new(); while all.len() < 1_000_000 { all.push(1) }",
        "let mut flags = vec![false; 1_000_001]; let mut at = 1_000_000; while !flags[0] { flags[at] = true; at = at.saturating_sub(1) }",
        "let mut counts = [0u32; 4]; let mut at = black_box(0); while counts[3] < 200_000 { counts[at % 4] += 1; at += 1 }",
        "let mut x = black_box(0.0); while x < 1000.0 { x += 0.001 }",
        "let mut x = black_box(1.0f64); while x > 1e-3 { x *= 0.99999 }",
        "let mut state = black_box(1u32); while state & 0x3f_ffff != 0 { state = state.wrapping_mul(1664525).wrapping_add(1013904223) }",
        "let mut cell = Box::new(0); while *cell < 500_000 { cell = Box::new(*cell + 1) }",
        "let (mut inner, mut outer) = (0u16, 0); while outer < 20 { inner = inner.wrapping_add(1); outer += u32::from(inner == 0) }",
        "let mut map = BTreeMap::new(); while map.get(&1) != Some(&300_000) { *map.entry(1).or_insert(0) += 1 }",
        "let mut divisor = black_box(1u64); while 1_000_000 / divisor > 0 { divisor += 1 }",
    ];
    for (test, body) in tests_of(&bodies).iter().zip(bodies) {
        assert_eq!(test.outcome, TestOutcome::Passed, "{body}: {}", test.message);
        assert!(test.fuel > 20_000_000, "{body} ends before a proof is looked for");
    }
}

#[test]
fn a_loop_that_soon_overflows_is_a_failed_test() {
    let tests = tests_of(&["let mut minutes = black_box(-1); while minutes < 0 { minutes -= 1440 }"]);
    assert_eq!(tests[0].outcome, TestOutcome::Failed);
    assert!(tests[0].message.ends_with("attempt to subtract with overflow"));
}

#[test]
fn a_proof_holds_while_a_counter_and_a_vector_grow() {
    let source = "
        fn digits(mut n: u64) -> (Vec<u64>, String, u32) {
            let (mut all, mut text, mut count) = (Vec::new(), String::new(), 0);
            while n > 0 { all.push(n % 10); text.push_str(\"digit \"); count += 1; n /= 10 }
            (all, text, count)
        }
        #[test] fn two() { assert_eq!(digits(42).2, 2); }";
    let report = run(source, "");
    let endless = mutant(&report, "n >= 0");
    assert_eq!(
        (endless.status, endless.cause, endless.proved_endless),
        (Status::Timeout, Some(Cause::Fuel), true)
    );
    assert_eq!(endless.status_reason.as_deref(), Some("out of fuel in two: proved endless"));
}

#[test]
fn only_a_panic_that_is_caught_is_a_way_out() {
    let judged = |test: &str| {
        let source = format!(
            "struct Guard;
            impl Drop for Guard {{ fn drop(&mut self) {{}} }}
            fn sink(mut depth: i32, is_gentle: bool) {{
                let _guard = Guard;
                while depth < 1 {{ depth -= if !is_gentle {{ -1 }} else {{ 1000 }} }}
            }}
            #[test] fn sinks() {{ {test} }}"
        );
        let sinking = mutant(&run(&source, ""), "if is_gentle").clone();
        (sinking.status, sinking.proved_endless)
    };
    assert_eq!(judged("sink(0, false);"), (Status::Timeout, true));
    assert_eq!(judged("let _ = std::panic::catch_unwind(|| sink(0, false));"), (Status::Survived, false));
}

#[test]
fn a_loop_that_ends_by_a_panic_satisfies_should_panic() {
    let source = "
        fn sink(mut depth: i32, is_gentle: bool) { loop { depth -= if !is_gentle { i32::MAX } else { 1000 } } }
        #[test] #[should_panic] fn overflows() { sink(0, false); }";
    assert_eq!(mutant(&run(source, ""), "if is_gentle").status, Status::Survived);
}

#[test]
fn a_mutant_is_given_up_early_once_rustc_would_have_taken_a_second() {
    let judged = |searches: u64| {
        let source = format!(
            "fn search(long: bool) {{
                let (set, mut state) = (std::collections::HashSet::from([0]), 1u64);
                for _ in 0..if !long {{ 1 }} else {{ {searches}u64 }} {{
                    state = state.wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(17);
                    if set.contains(&state) {{ break }}
                }}
            }}
            #[test] fn short() {{ search(false); }}"
        );
        mutant(&run(&source, ""), "if long").clone()
    };
    assert_eq!(judged(5_000_000).status, Status::Survived);
    let given_up = judged(1 << 40);
    assert_eq!(given_up.status, Status::Timeout);
    assert!(given_up.fuel.unwrap().used < 20_000_000_000);
}

#[test]
fn a_slow_mutant_survives_and_one_past_all_fuel_is_given_up() {
    let judged = |rounds: u64| {
        let source = format!(
            "fn nap(long: bool) {{ let mut left: u64 = if !long {{ 1 }} else {{ {rounds} }}; while left > 0 {{ left -= 1; }} }}
            #[test] fn short() {{ nap(false); }}"
        );
        mutant(&run(&source, ""), "if long").clone()
    };
    assert_eq!(judged(1_000_000_000).status, Status::Survived);
    let given_up = judged(1 << 40);
    assert_eq!((given_up.status, given_up.proved_endless), (Status::Timeout, false));
    assert!(given_up.status_reason.unwrap().contains("gave up"));
}

#[test]
fn a_heavy_test_is_not_started_while_a_light_one_may_be_endless() {
    let source = "
        fn digits(mut n: u64) -> u8 { let mut count = 0u8; while n > 0 { n /= 10; count = count.wrapping_add(1) } count }
        #[test] fn light() { assert_eq!(digits(42), 2); }
        #[test] fn heavy() { for n in 100_000..1_000_000 { assert_eq!(digits(n), 6); } }";
    let report = run(source, "");
    let endless = mutant(&report, "n >= 0");
    assert_eq!((endless.proved_endless, endless.tests_completed), (true, 1));
}
