//! What a panic drops, and in what order. Each scene is played once for every step at which it can panic.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

thread_local! {
    static LOG: RefCell<String> = RefCell::new(String::new());
    static FUSE: Cell<u32> = Cell::new(0);
}

/// Notes a step, and panics if the fuse has burnt down.
fn step(mark: char) {
    LOG.with_borrow_mut(|log| log.push(mark));
    if FUSE.replace(FUSE.get().saturating_sub(1)) == 1 {
        LOG.with_borrow_mut(|log| log.push('!'));
        resume_unwind(Box::new(()))
    }
}

struct D(char);

impl Drop for D {
    fn drop(&mut self) { step(self.0) }
}

impl Clone for D {
    fn clone(&self) -> D { make(self.0.to_ascii_uppercase()) }
}

impl D {
    fn holds(&self) -> bool { yes() }
    fn consume(self, _: D) { step('.') }
}

fn make(mark: char) -> D { step('+'); D(mark) }
fn yes() -> bool { step('?'); true }
fn eat<T>(_: T) { step('.') }

/// The log of each play, up to the first without a panic. They are printed too, to be compared with rustc's.
fn play(scene: impl Fn()) -> Vec<String> {
    let mut logs = Vec::new();
    loop {
        FUSE.set(logs.len() as u32 + 1);
        let outcome = catch_unwind(AssertUnwindSafe(&scene));
        logs.push(LOG.take());
        if outcome.is_ok() {
            println!("{}", logs.join(" "));
            return logs;
        }
    }
}

#[test]
fn locals() {
    let logs = play(|| { let _a = make('a'); { let _b = make('b'); } });
    assert_eq!(logs, ["+!", "++!a", "++b!a", "++ba!", "++ba"]);
    play(|| { let (a, b); b = make('b'); a = make('a'); step('.'); let _ = (&a, &b); });
    play(|| { let a = make('a'); let _b = make('b'); let _moved = a; step('.') });
    play(|| for mark in ['a', 'b'] { let _d = make(mark); if mark == 'a' { continue } step('.') });
    play(|| { let _never_dropped_otherwise = D('a'); if yes() { return } loop { step('.') } });
}

#[test]
fn temporaries() {
    play(|| { let _x = make('x'); make('a').holds() && make('b').holds(); });
    play(|| { let _pair = (make('a').holds(), &make('b'), make('c'), make('d').holds()); step('.') });
    play(|| match make('a').holds() { true if make('b').holds() => step('.'), _ => {} });
    play(|| if let true = make('a').holds() { let _b = make('b'); step('.') });
    play(|| { let false = make('a').holds() else { return step('.') }; });
    play(|| { let _ = format!("{}{}", make('a').0, make('b').0); });
}

#[test]
fn partly_built_values() {
    struct Three { a: D, b: D, c: D }
    play(|| eat((make('a'), make('b'), make('c'))));
    play(|| eat([make('a'), make('b'), make('c')]));
    play(|| eat(vec![make('a'), make('b'), make('c')]));
    play(|| eat(Three { c: make('c'), a: make('a'), b: make('b') }));
    play(|| eat(Three { b: make('x'), ..Three { a: make('a'), b: make('b'), c: make('c') } }));
    play(|| eat((make('a'), Some(Box::new(make('b'))), [make('c')]).clone()));
    play(|| { let (a, b) = (make('a'), make('b')); let both = move || eat((&a, &b)); eat(both.clone()) });
}

#[test]
fn arguments() {
    fn three(_a: D, (_b, _): (D, D), _: D) { step('.') }
    play(|| three(make('a'), (make('b'), make('c')), make('d')));
    play(|| { let (a, _b) = (make('a'), make('b')); let _c = make('c'); a.consume(make('d')) });
    play(|| { let pointer: fn(D, D) = D::consume; pointer(make('a'), make('b')) });
    play(|| { let a = make('a'); let once: Box<dyn FnOnce(D)> = Box::new(move |b| a.consume(b)); once(make('b')) });
    play(|| { let a = make('a'); Some(make('b')).map(move |b| a.holds() && b.holds()); });
}

#[test]
fn moved_values() {
    for moves in [true, false] {
        play(|| { let (a, _b) = (make('a'), make('b')); if moves { eat(a) } step('.') });
        play(|| { let a; if moves { a = make('a'); a.holds(); } step('.') });
        play(|| { let all = (make('a'), make('b'), make('c')); if moves { eat(all.1) } step('.') });
        play(|| { let all = Box::new((make('a'), make('b'))); if moves { eat(all.0) } step('.') });
        play(|| {
            let either = if moves { Ok((make('a'), make('b'))) } else { Err(make('c')) };
            if let Ok((a, _)) = either { eat(a) }
            step('.')
        });
    }
    play(|| { let all = ['a', 'b', 'c', 'd', 'e'].map(D); let [_, _, c, ..] = all; eat(c); step('.') });
}

#[test]
fn the_rest_of_a_value_whose_destructor_panics() {
    struct Outer(D, Option<(D, D)>);
    impl Drop for Outer {
        fn drop(&mut self) { step('o') }
    }
    play(|| drop(Outer(D('a'), Some((D('b'), D('c'))))));
    play(|| drop([[D('a'), D('b')], [D('c'), D('d')]]));
    play(|| drop((Box::new([D('a'), D('b')]) as Box<[D]>, Box::new(D('c')) as Box<dyn Send>, D('d'))));
    play(|| drop(std::rc::Rc::new(vec![(D('a'), D('b')), (D('c'), D('d'))])));
}

#[test]
fn assignments_store_the_new_value_all_the_same() {
    struct Holder(D);
    impl Drop for Holder {
        fn drop(&mut self) { step('h') }
    }
    fn replace(target: &mut D) { *target = make('n') }
    play(|| { let mut a = make('a'); let _b = make('b'); a.holds(); a = make('n'); a.holds(); });
    play(|| { let mut a = make('a'); replace(&mut a) });
    play(|| { let mut holder = Holder(make('a')); holder.0 = make('n'); });
    play(|| { let mut all = vec![make('a'), make('b')]; all[0] = make('n'); });
    play(|| { let mut boxed = Box::new(make('a')); *boxed = make('n'); });
    play(|| { let mut all = (make('a'), make('b'), make('c')); eat(all.1); all = (D('x'), D('y'), D('z')); eat(&all) });
    play(|| { let mut all = [make('a'), make('b')]; all.fill(make('n')) });
    play(|| { let mut a = make('a'); a.clone_from(&make('n')) });
}

#[test]
fn a_result_is_leaked_if_a_later_destructor_panics() {
    fn result() -> D { let _local = D('l'); D('r') }
    assert_eq!(play(|| drop(result()))[0], "l!");
    play(|| { let _outer = D('o'); let _value = { let _local = D('l'); D('v') }; });
    play(|| { let _value = make(D('t').0.to_ascii_uppercase()); });
}

#[test]
fn dozens_of_locals() {
    macro_rules! holding {
        ($($name:ident)* => $rest:expr) => {{ $(let mut $name = D(stringify!($name).parse().unwrap());)* $rest }};
    }
    play(|| holding!(a b c d e f g h i j k l m n o p q r s t u v w x y z => {
        let pair = Some((make('1'), make('2')));
        eat(c);
        if yes() { a.consume(b) }
        d = make('3');
        if let Some((one, _)) = pair { eat(one) }
        let _value = { let _local = D('4'); D('5') };
    }));
}

#[test]
fn failed_checks() {
    fn fails(check: impl Fn(i32)) {
        let _outer = D('o');
        check(0);
    }
    let checks: [fn(i32); 5] = [
        |zero| { let _a = D('a'); eat((D('b'), 1 / zero)) },
        |zero| { let mut sum = i32::MAX; let _a = D('a'); sum += 1 + zero; eat(sum) },
        |zero| { let _a = D('a'); eat((D('b'), -(i32::MIN + zero))) },
        |zero| { let all = [D('a')]; eat((D('b'), &all[zero as usize + 1])) },
        |zero| { let _a = D('a'); eat((D('b'), zero as u128 - 1)) },
    ];
    let logs = checks.map(|check| {
        assert!(catch_unwind(|| fails(check)).is_err());
        LOG.take()
    });
    assert_eq!(logs, ["bao", "ao", "bao", "bao", "bao"]);
}
