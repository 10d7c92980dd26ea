//! What things cost, as `docs/fuel.md` states it, and the limits on a run.

use crate::on;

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
        ("total += 1_000_000 / number", 40),
        ("total += (number as f64).sqrt() as u64", 40),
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
