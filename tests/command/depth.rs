//! A test has the stack and the memory that it has under rustc.

use mutarium_report::TestOutcome::{self, Exhausted, Passed};

use crate::on;

fn outcomes(items: &str, bodies: &[&str]) -> Vec<TestOutcome> {
    let tests =
        bodies.iter().enumerate().map(|(number, body)| format!("\n#[test] fn t{number}() {{ {body} }}"));
    let report = on(&(items.to_owned() + &tests.collect::<String>()), "test --format json").tests();
    assert_eq!(report.diagnostics, []);
    report.tests.iter().map(|test| test.outcome).collect()
}

/// rustc 1.95 passes each first test, which is within a twentieth of its limit, and overflows on each second.
#[test]
fn recursion_goes_as_deep_as_under_rustc_and_not_much_deeper() {
    let sum = "fn sum(n: u64) -> u64 { if n == 0 { 0 } else { n + sum(n - 1) } }";
    assert_eq!(outcomes(sum, &["sum(42_000);", "sum(50_000);"]), [Passed, Exhausted]);
    let list = "struct Node(Option<Box<Node>>, u32);
        fn list(len: u32) -> Option<Box<Node>> { (0..len).fold(None, |next, n| Some(Box::new(Node(next, n)))) }";
    assert_eq!(outcomes(list, &["list(32_000);", "list(40_000);"]), [Passed, Exhausted]);
    let memo = "fn ways(n: u64, memo: &mut std::collections::HashMap<u64, u64>) -> u64 {
            if n < 2 { return 1; }
            if let Some(&known) = memo.get(&n) { return known; }
            let count = (ways(n - 1, memo) + ways(n - 2, memo)) % 1000;
            memo.insert(n, count);
            count
        }";
    let bodies = ["ways(25_000, &mut Default::default());", "ways(50_000, &mut Default::default());"];
    assert_eq!(outcomes(memo, &bodies), [Passed, Exhausted]);
}

#[test]
fn an_array_must_fit_the_stack_unless_it_is_a_constant() {
    let items = "fn poke(bytes: &mut [u8]) { bytes[7] = 1 }
        const fn table() -> [u8; 3_000_000] { let mut all = [0; 3_000_000]; all[7] = 1; all }
        static TABLE: [u8; 3_000_000] = table();";
    let bodies = ["poke(&mut [0; 1_900_000]);", "poke(&mut [0; 2_200_000]);", "assert_eq!(TABLE[7], 1);"];
    assert_eq!(outcomes(items, &bodies), [Passed, Exhausted, Passed]);
}

#[test]
fn memory_that_is_never_touched_is_free() {
    let bodies = [
        "let mut all = Vec::with_capacity(400_000_000); all.push(1u64); assert_eq!(all, [1]);",
        "let mut all = vec![0u8; 3_000_000_000]; all[2_999_999_999] = 1; assert_eq!(all[2_999_999_998..], [0, 1]);",
        "let mut text = String::from(\"a\"); text.reserve(2_500_000_000); text.push('b'); assert_eq!(text, \"ab\");",
        "let mut map = std::collections::HashMap::with_capacity(50_000_000); map.insert(1u64, 2u64); std::mem::forget(map);",
        "drop(vec![7u8; 100_000]); assert!(vec![0u8; 100_000].iter().all(|&byte| byte == 0));",
    ];
    assert_eq!(outcomes("", &bodies), [Passed; 5]);
}
