//! What becomes of unsafe code that does what Rust leaves undefined.

use mutarium_report::{Cause, Status, TestOutcome, TestResult};

use crate::{mutant, on, run};

const PRELUDE: &str = "use std::{alloc::*, hint::black_box, mem::*, ptr::*};\n";

fn tests_of<'a>(bodies: impl IntoIterator<Item = &'a str>) -> Vec<TestResult> {
    let test = |(number, body)| format!("#[test] fn t{number:02}() {{ unsafe {{ {body} }} }}\n");
    let source = PRELUDE.to_owned() + &bodies.into_iter().enumerate().map(test).collect::<String>();
    on(&source, "test --format json").tests().tests
}

#[test]
fn each_kind_of_invalid_access_is_named() {
    let cases = [
        ("black_box(*null::<u8>());", "null pointer dereference"),
        ("black_box(&*null::<()>());", "null pointer dereference"),
        ("(*null_mut::<(u8, u64)>()).0 = 1;", "null pointer dereference"),
        ("black_box(*[0u32; 2].as_ptr().byte_add(1));", "misaligned pointer dereference"),
        ("copy([0u32; 2].as_ptr().byte_add(1), &mut 0, 1);", "misaligned pointer dereference"),
        ("black_box(*dangling::<u64>());", "outside the test's memory"),
        ("black_box(*from_ref(&0u8).add(1 << 32));", "outside the test's memory"),
        ("*(0xf000_0000usize as *mut u8) = 1;", "outside the test's memory"),
        ("vec![0u8; 4].as_mut_ptr().write_bytes(1, 1 << 30);", "outside the test's memory"),
        ("black_box(std::slice::from_raw_parts(&0u64, 1 << 61));", "outside the test's memory"),
        ("println!(\"{}\", transmute::<usize, &u8>(0xf000_0000));", "a reference leads outside"),
        ("let mut a = [0; 4]; let a = a.as_mut_ptr(); copy_nonoverlapping(a, a.add(1), 2);", "overlap"),
        ("black_box([1, 2].get_unchecked(2));", "outside the slice"),
        ("black_box(\"ab\".get_unchecked(1..3));", "outside the text"),
        ("Vec::<u8>::with_capacity(2).set_len(3);", "above the capacity"),
        ("black_box(NonNull::<u8>::new_unchecked(null_mut()));", "null pointer"),
        ("black_box(255u8.unchecked_add(1));", "overflows"),
        ("None::<()>.unwrap_unchecked();", "no value"),
        ("black_box(zeroed::<(u8, Box<u8>)>());", "cannot be all zeros"),
        ("let b = Box::into_raw(Box::new(1)); drop((Box::from_raw(b), Box::from_raw(b)));", "not allocated"),
        ("dealloc(&mut 0, Layout::new::<u8>());", "not allocated"),
        ("dealloc(alloc(Layout::new::<u64>()), Layout::new::<u8>());", "another size"),
        ("let mut v = [vec![0u8; 16], vec![0; 16]]; v[0].as_mut_ptr().write_bytes(1, 24);", "overwritten"),
        ("transmute::<usize, fn()>(black_box(12345))();", "leads to no function"),
        (
            "let mut shown: *const dyn ToString = &1; (*(&raw mut shown).cast::<[*const u64; 2]>())[1] = &77;
             black_box((*black_box(shown)).to_string());",
            "vtable",
        ),
        ("let _ = std::panic::catch_unwind(|| std::hint::unreachable_unchecked());", "is reached"),
    ];
    let tests = tests_of(cases.map(|case| case.0));
    assert_eq!(tests.len(), cases.len());
    for (test, (body, message)) in tests.iter().zip(cases) {
        assert_eq!(test.outcome, TestOutcome::Failed, "{body}");
        assert!(test.message.contains(message), "{body}: {}", test.message);
    }
    assert!(tests[0].message.starts_with("invalid access at snippet.rs:2:"), "{}", tests[0].message);
}

#[test]
fn an_invalid_access_kills_a_mutant_and_is_no_expected_panic() {
    let source = "
        fn get(items: &[u8], at: usize) -> u8 {
            if at < items.len() { unsafe { *items.get_unchecked(at) } } else { panic!() }
        }
        #[test]
        #[should_panic]
        fn past_the_end() { get(&[1], 1); }
    ";
    let report = run(source, "");
    let killed = mutant(&report, "at <= items.len()");
    assert_eq!((killed.status, killed.cause), (Status::Killed, Some(Cause::InvalidAccess)));
}

/// Each test writes to the stack, the statics and the heap, and beyond the heap, before the next looks at them.
#[test]
fn no_test_sees_what_another_did_to_memory() {
    let look_and_spoil = "
        static LIMIT: u8 = 3;
        let text = black_box(\"text\");
        let block = alloc(Layout::new::<u8>());
        let places = [text.as_ptr(), &LIMIT, (&raw const text).cast::<u8>().sub(50_000), block, block.add(200_000)];
        println!(\"{:?}\", places.map(|place| *place));
        places.iter().for_each(|place| *place.cast_mut() += 1);";
    let tests = tests_of([look_and_spoil; 3]);
    assert_eq!(tests.len(), 3);
    for test in &tests {
        assert_eq!((test.outcome, test.output.as_str()), (TestOutcome::Passed, "[116, 3, 0, 0, 0]\n"));
        assert_eq!(test.fuel, tests[0].fuel);
    }
}

#[test]
fn overwriting_all_static_memory_changes_neither_coverage_nor_fuel() {
    let report_with = |byte: u8| {
        let source = format!(
            "fn reached(n: u8) -> u8 {{ n + 1 }}
             fn unreached(n: u8) -> u8 {{ n * 3 }}
             #[test]
             fn spoils() {{
                 if reached(1) == 0 {{ unreached(1); }}
                 let (local, heap) = (0u8, Box::into_raw(Box::new(0u8)));
                 let statics = (&raw const local as usize).next_multiple_of(1 << 20);
                 unsafe {{ (statics as *mut u8).write_bytes({byte}, heap as usize - statics) }}
             }}"
        );
        run(&source, "")
    };
    let (zeros, ones) = (report_with(0), report_with(255));
    for report in [&zeros, &ones] {
        assert_eq!(mutant(report, "n - 1").covered_by.len(), 1);
        assert_eq!(mutant(report, "n / 3").status, Status::NoCoverage);
    }
    assert_eq!(zeros.tests().next().unwrap().fuel, ones.tests().next().unwrap().fuel);
}

#[test]
fn unsafe_code_that_a_test_does_not_run_hinders_no_proof() {
    let source = "
        #[test]
        fn grows() {
            let (mut n, mut digits) = (std::hint::black_box(57u32), Vec::new());
            while n < 100 { digits.push((n % 10).to_string()); n /= 10; }
        }
        #[test]
        fn other() { assert_eq!(unsafe { *[1].as_ptr() }, 1); }
    ";
    let tests = on(source, "test --format json").tests().tests;
    assert!(tests[0].message.contains("a loop that never ends"), "{}", tests[0].message);
}

#[test]
fn a_proof_of_an_endless_loop_allows_for_unsafe_code() {
    let tests = tests_of([
        "let mut n = black_box(0u8); let p = &raw mut n; while *p != 1 { *p = (*p).wrapping_add(2) }",
        "let one = *black_box([1u64]).as_ptr(); let mut all = Vec::new(); while one == 1 { all.push(*from_ref(&one)) }",
        // It is ended by a write that has left its own block.
        "let (first, flag) = (Box::into_raw(Box::<[u8]>::new_uninit_slice(1 << 21)), Box::into_raw(Box::new(0u8)));
         let mut at = first.cast::<u8>();
         while flag.read_volatile() == 0 { *at = 1; at = at.add(1) }",
        // It is ended by the alignment of an address.
        "let block = alloc(Layout::from_size_align(1, 4096).unwrap()) as usize;
         let mut n = 0u32; while n != 3_000_000 || block % 4096 != 0 { n = black_box(n.wrapping_add(1)) }",
    ]);
    for test in &tests[..2] {
        assert!(test.message.contains("a loop that never ends"), "{}: {}", test.name, test.message);
    }
    for test in &tests[2..] {
        assert_eq!(test.outcome, TestOutcome::Passed, "{}", test.message);
        assert!(test.fuel > 20_000_000, "{} ends before a proof is looked for", test.name);
    }
}
