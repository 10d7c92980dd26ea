//! What only the virtual scheduler can promise: deadlocks by name, proofs across threads, and one schedule.

use mutarium_report::{Cause, Status, TestOutcome, TestResult};

use crate::{mutant, on, run};

fn tests_of(bodies: &[&str]) -> Vec<TestResult> {
    let imports =
        "use std::{hint::black_box, sync::{*, atomic::{*, Ordering::*}}, thread::{self, *}, time::*};\n";
    let tests =
        bodies.iter().enumerate().map(|(number, body)| format!("#[test] fn t{number:02}() {{ {body} }}\n"));
    let tests = on(&(imports.to_owned() + &tests.collect::<String>()), "test --format json").tests().tests;
    assert_eq!(tests.len(), bodies.len());
    tests
}

fn assert_deadlocks(cases: &[(&str, &str)]) {
    let bodies: Vec<&str> = cases.iter().map(|case| case.0).collect();
    for ((test, (body, waits)), line) in tests_of(&bodies).iter().zip(cases).zip(2..) {
        let (place, message) = test.message.split_once('\n').expect(body);
        assert!(place.starts_with("deadlock at ") && place.contains(&format!(":{line}:")), "{body}: {place}");
        assert_eq!((test.outcome, message), (TestOutcome::Failed, *waits));
    }
}

#[test]
fn a_lone_thread_that_waits_is_deadlocked() {
    assert_deadlocks(&[
        (
            "let lock = Mutex::new(0); let _first = lock.lock(); let _second = lock.lock();",
            "the test waits to lock a `Mutex`, and there is no other thread",
        ),
        (
            "let (_sender, receiver) = mpsc::channel::<()>(); receiver.recv();",
            "the test waits for a message on a channel, and there is no other thread",
        ),
        (
            "let once = Once::new(); once.call_once(|| once.call_once(|| ()));",
            "the test waits for a `Once`, `OnceLock` or `LazyLock`, and there is no other thread",
        ),
    ]);
}

#[test]
fn a_deadlock_says_what_each_thread_waits_for() {
    assert_deadlocks(&[
        (
            "let locks = [Mutex::new(0), Mutex::new(1)]; \
             let both = |first: usize| { let _held = locks[first].lock(); yield_now(); locks[1 - first].lock(); }; \
             scope(|scope| { scope.spawn(|| both(0)); scope.spawn(|| both(1)); });",
            "the test waits for the threads of a scope; thread 3 waits to lock a `Mutex`; thread 4 waits to lock a `Mutex`",
        ),
        (
            "Builder::new().name(\"idle\".into()).spawn(|| { sleep(Duration::from_secs(9)); park() }).unwrap().join();",
            "the test waits to join a thread; thread `idle` waits to be unparked",
        ),
        (
            "spawn(|| ()); Barrier::new(2).wait();",
            "the test waits at a `Barrier`, and there is no other thread",
        ),
    ]);
}

#[test]
fn a_deadlock_kills_a_mutant_and_is_no_panic() {
    let source = "use std::sync::mpsc::{Sender, channel};
        fn offer(sender: Sender<u8>, n: u8) { if n < 5 { sender.send(n).unwrap() } }
        #[test] #[should_panic] fn offers() {
            let (sender, receiver) = channel();
            let other = sender.clone();
            std::thread::spawn(move || offer(other, 1));
            panic!(\"{:?}\", receiver.recv());
        }";
    let report = run(source, "--operators all");
    let killed = mutant(&report, "n >= 5");
    assert_eq!((killed.status, killed.cause), (Status::Killed, Some(Cause::Deadlock)));
}

#[test]
fn an_endless_loop_is_proved_in_any_thread_that_the_test_needs() {
    let bodies = [
        "spawn(|| loop {}).join();",
        "let handles = [(); 4].map(|()| spawn(|| { let mut n = black_box(0); while n < 9 { n *= 2 } })); for handle in handles { handle.join(); }",
        "scope(|scope| for _ in 0..3 { scope.spawn(|| loop {}); });",
        "spawn(|| ()); loop {}",
        "let flag = AtomicBool::new(false); scope(|scope| { scope.spawn(|| ()); while !flag.load(SeqCst) {} });",
        "let flag = AtomicBool::new(false); scope(|scope| { scope.spawn(|| while !flag.load(SeqCst) {}); });",
    ];
    for (test, body) in tests_of(&bodies).iter().zip(bodies) {
        assert!(test.message.contains("a loop that never ends"), "{body}: {}", test.message);
    }
}

#[test]
fn a_loop_that_another_thread_ends_or_outlasts_is_not_endless() {
    let late = "sleep(Duration::from_millis(400))";
    let bodies = [
        format!(
            "let flag = AtomicBool::new(false); scope(|scope| {{ scope.spawn(|| {{ {late}; flag.store(true, SeqCst) }}); while !flag.load(SeqCst) {{}} }});"
        ),
        format!(
            "let flag = AtomicBool::new(false); scope(|scope| {{ scope.spawn(|| while !flag.load(SeqCst) {{}}); {late}; flag.store(true, SeqCst) }});"
        ),
        format!(
            "let shared = Arc::new(()); let other = shared.clone(); spawn(move || {{ {late}; drop(other) }}); while Arc::strong_count(&shared) > 1 {{}}"
        ),
        format!("spawn(|| loop {{}}); {late};"),
        "let start = Instant::now(); while start.elapsed().as_millis() < 400 {}".to_owned(),
    ];
    for (test, body) in tests_of(&bodies.each_ref().map(String::as_str)).iter().zip(&bodies) {
        assert_eq!(test.outcome, TestOutcome::Passed, "{body}: {}", test.message);
        assert!(test.fuel > 20_000_000, "no proof is tried for {body}, with {} fuel", test.fuel);
    }
}

#[test]
fn each_thread_has_its_own_stack_limit() {
    let deep =
        "fn deep(n: u32) -> u32 { if n == 0 { yield_now(); 0 } else { black_box([deep(n - 1); 64])[9] } }";
    let bodies = [
        format!("{deep} scope(|scope| for _ in 0..8 {{ scope.spawn(|| deep(2_000)); }});"),
        format!("{deep} Builder::new().stack_size(64 << 10).spawn(|| deep(2_000)).unwrap().join();"),
        format!("{deep} spawn(|| deep(u32::MAX)).join();"),
    ];
    let tests = tests_of(&bodies.each_ref().map(String::as_str));
    let outcomes: Vec<_> =
        tests.iter().map(|test| (test.outcome, test.message.starts_with("out of stack"))).collect();
    assert_eq!(
        outcomes,
        [(TestOutcome::Passed, false), (TestOutcome::Exhausted, true), (TestOutcome::Exhausted, true)]
    );
}

#[test]
fn time_passes_without_waiting() {
    let body = "let start = Instant::now();
        scope(|scope| for hours in [3, 1, 2] {
            scope.spawn(move || { sleep(Duration::from_hours(hours)); print!(\"{} \", start.elapsed().as_secs()) });
        });
        print!(\"{}\", UNIX_EPOCH.elapsed().unwrap().as_secs());";
    assert_eq!(tests_of(&[body])[0].output, "3600 7200 10800 1767236400");
}

#[test]
fn mutants_that_are_switched_off_leave_the_schedule_alone() {
    let source = "use std::sync::Mutex;
        fn work(name: u8, order: &Mutex<Vec<u8>>) {
            for step in 0..3000 { if step % 3 == 0 && step > 1 { order.lock().unwrap().push(name) } }
        }
        #[test] fn races() {
            let order = &Mutex::new(Vec::new());
            std::thread::scope(|scope| for name in 0..3 { scope.spawn(move || work(name, order)); });
            let turns: Vec<usize> = order.lock().unwrap().chunk_by(|a, b| a == b).map(<[u8]>::len).collect();
            assert!(turns.len() > 3);
            print!(\"{turns:?}\");
        }";
    let alone = on(source, "test --format json").tests().tests.remove(0);
    let expected = source.replace("print!(\"{turns:?}\")", &format!("assert_eq!(turns, {})", alone.output));
    assert_eq!(mutant(&run(&expected, "--operators all"), "step >= 1").status, Status::Survived);
}
