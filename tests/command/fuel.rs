//! What things cost, as `docs/fuel.md` states it, and the limits on a run.

use mutarium_report::Status;

use crate::{mutant, on, run};

const ROUNDS: u64 = 100;

/// The fuel of a round of `statement`. What it leaves in `total` and `copy` is used, so it is not optimised away.
fn cost(statement: &str) -> u64 {
    let source = format!(
        "fn repeat(rounds: u64) {{
            let (mut total, mut bytes, mut copy) = (0, [1u8; 3200], [0u8; 3200]);
            for number in 1..rounds {{
                bytes[number as usize] = 2;
                {statement};
                total += u64::from(copy[number as usize]);
            }}
            assert!(total != 7);
        }}
        #[test] fn once() {{ repeat({ROUNDS}) }}
        #[test] fn twice() {{ repeat(2 * {ROUNDS}) }}"
    );
    let tests = on(&source, "test --format json").exits(0).tests().tests;
    tests[0].fuel.abs_diff(tests[1].fuel) / ROUNDS
}

#[test]
fn slow_work_costs_more_than_its_instructions() {
    let idle = cost("");
    for (statement, least) in [
        ("total += 1_000_000 / number", 20),
        ("total += (number as f64).sqrt() as u64", 20),
        ("print!(\".\")", 2000),
        ("copy = bytes", 100),
        ("let end = 3200 - (total >> 60) as usize; copy[..end].copy_from_slice(&bytes[..end])", 100),
    ] {
        let extra = cost(statement) - idle;
        assert!((least..least + 1000).contains(&extra), "`{statement}` costs {extra}");
    }
}

#[test]
fn too_many_mutants_are_refused_unless_fewer_are_chosen() {
    let function = |number: u32| format!("fn f{number}() -> [u8; 100] {{ [{}] }}\n", "7, ".repeat(100));
    let source: String = (0..180).map(function).collect();
    on(&source, "run --operators integer").exits(5).says("the limit is 50000");
    on(&source, "run --operators integer --include-function f7").exits(0);
}

#[test]
fn a_branch_that_is_not_taken_costs_next_to_nothing() {
    let long = "total = total / (number + 3) + total % (number + 5);".repeat(20);
    assert!(cost(&format!("if number == 5 {{ {long} }}")) < cost("") + 20);
}

/// Each test of `burn` spends enough for the command to move up a tier.
#[test]
fn every_tier_gives_the_same_output_and_fuel() {
    let source = r#"
        fn work() {
            let mut words: Vec<String> = (1..40).map(|n| format!("{:.3}", (n as f64).sin() / 0.7)).collect();
            words.sort();
            println!("{words:?} {} {}", (0.0f64 / 0.0).to_bits(), u128::MAX / 77);
            words[40].len();
        }
        fn burn(rounds: u64) { assert_eq!((0..rounds).map(|n| n % 2).sum::<u64>(), rounds / 2) }
        #[test] fn a_work() { work() }
        #[test] fn b_burn() { burn(500_000) }
        #[test] fn c_work() { work() }
        #[test] fn d_burn() { burn(20_000_000) }
        #[test] fn e_work() { work() }
    "#;
    let tests = on(source, "test --format json").exits(1).tests().tests;
    let results: Vec<_> =
        tests.iter().step_by(2).map(|test| (&test.output, &test.message, test.fuel)).collect();
    assert!(tests[0].message.contains("index out of bounds"));
    assert_eq!(results, [results[0]; 3]);
}

#[test]
fn a_lost_memo_is_slow_and_not_endless() {
    let status = |number: u32| {
        let source = format!(
            "fn fib(n: usize, memo: &mut [u64]) -> u64 {{
                if n < 2 {{ return 1 }} else if memo[n] != 0 {{ return memo[n] }}
                let sum = fib(n - 1, memo) + fib(n - 2, memo);
                remember(&mut memo[n], sum);
                sum
            }}
            fn remember(place: &mut u64, value: u64) {{ *place = value }}
            #[test] fn is_large() {{ assert!(fib({number}, &mut [0; 99]) > 999); }}"
        );
        mutant(&run(&source, ""), "if false").status
    };
    assert_eq!([status(30), status(80)], [Status::Survived, Status::Timeout]);
}
