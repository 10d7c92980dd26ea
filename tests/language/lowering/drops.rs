//! When values are dropped, and in what order.

use std::cell::RefCell;

thread_local!(static LOG: RefCell<String> = RefCell::new(String::new()));

struct D(char);

impl Drop for D {
    fn drop(&mut self) { note(self.0) }
}

impl D {
    fn yes(&self) -> bool { true }
    fn some(&self) -> Option<u8> { Some(1) }
    fn none(&self) -> Option<u8> { None }
}

fn note(mark: char) { LOG.with(|log| log.borrow_mut().push(mark)) }

fn trace(run: impl FnOnce()) -> String {
    run();
    LOG.with(|log| log.take())
}

fn eat<T>(_: T) {}

#[test]
fn parameters_after_their_bindings() {
    fn f((_a, _): (D, D), _: D, (_, _e): (D, D)) { let _f = D('f'); }
    assert_eq!(trace(|| f((D('a'), D('b')), D('c'), (D('d'), D('e')))), "fedcab");
}

#[test]
fn conditional_move() {
    let run = |moves: bool| trace(|| {
        let (a, _b) = (D('a'), D('b'));
        if moves { eat(a) }
        note('.');
    });
    assert_eq!((run(true), run(false)), ("a.b".into(), ".ba".into()));
}

#[test]
fn flags_are_reset_in_loops() {
    let log = trace(|| for i in 0..4 {
        let d;
        if i % 2 == 0 { d = D('a'); if i == 2 { eat(d) } }
        note('.');
    });
    assert_eq!(log, ".a.a..");
}

#[test]
fn assignment_drops_the_old_value_last() {
    let log = trace(|| {
        let mut d = D('a');
        d = { note('.'); D('b') };
        eat(d);
        d = D('c');
        let r = &mut d;
        *r = D('d');
    });
    assert_eq!(log, ".abcd");
}

#[test]
fn partial_moves() {
    struct S { a: D, b: (D, D), c: Box<D> }
    let run = |moves: bool| trace(|| {
        let mut s = S { a: D('a'), b: (D('x'), D('y')), c: Box::new(D('c')) };
        if moves { eat(s.b.1); eat(*s.c) }
        eat(s.a);
        s.a = D('n');
        note('.');
    });
    assert_eq!((run(true), run(false)), ("yca.nx".into(), "a.nxyc".into()));
}

#[test]
fn moves_out_of_variants() {
    enum E { One(D, D), Two(D), Three }
    let run = |e: E| trace(|| {
        let e = e;
        match e { E::One(_, second) => eat(second), E::Two(_) | E::Three => {} }
        note('.');
    });
    assert_eq!([run(E::One(D('a'), D('b'))), run(E::Two(D('c'))), run(E::Three)], ["b.a", ".c", "."]);
}

#[test]
fn variant_changed_through_a_borrow() {
    let log = trace(|| {
        let mut slot = None;
        match slot { Some(d) => eat::<D>(d), None => { slot.get_or_insert(D('a')); } }
        note('.');
    });
    assert_eq!(log, ".a");
}

#[test]
fn moves_out_of_arrays() {
    let log = trace(|| {
        let all = [D('a'), D('b'), D('c'), D('d'), D('e')];
        let [_, middle @ .., _, last] = all;
        eat(last);
        eat(middle);
        note('.');
    });
    assert_eq!(log, "ebc.da");
}

#[test]
fn box_is_refilled() {
    let log = trace(|| {
        let mut boxed = Box::new((D('a'), D('b')));
        eat(boxed.1);
        boxed.1 = D('c');
        eat(*boxed);
        *boxed = (D('d'), D('e'));
    });
    assert_eq!(log, "bacde");
}

#[test]
fn struct_update_leaves_the_rest() {
    struct S { a: D, b: D }
    let log = trace(|| {
        let _new = S { a: D('n'), ..S { a: D('a'), b: D('b') } };
        note('.');
    });
    assert_eq!(log, "a.nb");
}

#[test]
fn operands_are_dropped_when_a_later_one_leaves() {
    fn f() -> Option<()> {
        let _l = D('l');
        eat((D('a'), D('t').yes(), D('b'), None::<u8>?));
        Some(())
    }
    assert_eq!(trace(|| eat(f())), "batl");
    const C: D = D('c');
    assert_eq!(trace(|| eat((C, D('d'), return))), "dc");
}

#[test]
fn jumps_end_their_scopes() {
    let log = trace(|| {
        let _value = 'outer: loop {
            let _a = D('a');
            for i in 0.. {
                let _b = D('b');
                if i == 0 { continue }
                let _c = D('c');
                break 'outer D('v');
            }
        };
        'block: { let _d = D('d'); if D('e').yes() { break 'block } note('!') }
    });
    assert_eq!(log, "bcbaedv");
}

#[test]
fn underscore_binds_nothing() {
    let log = trace(|| {
        let a = D('a');
        let _ = a;
        let _ = D('b');
        let (_c, _) = (D('c'), D('d'));
        let e = D('e');
        e;
        _ = D('f');
        note('.');
    });
    assert_eq!(log, "bdef.ca");
}

#[test]
fn let_else_ends_its_temporaries_first() {
    let log = trace(|| {
        let Some(_) = D('a').some() else { return };
        note('.');
        let Some(_) = D('b').none() else { return note('e') };
    });
    assert_eq!(log, "a.be");
}

#[test]
fn let_chains() {
    let log = trace(|| {
        if let Some(_) = D('a').some() && D('b').yes() && let _c = D('c') { note('.') }
        if let _d = D('d') && let Some(_) = D('e').none() {} else { note('!') }
    });
    assert_eq!(log, "b.caed!");
}

#[test]
fn while_let_holds_its_scrutinee() {
    let log = trace(|| {
        let mut turns = 0;
        while let Some(_) = D('a').some().filter(|_| turns < 2) { turns += 1; note('.') }
    });
    assert_eq!(log, ".a.aa");
}

#[test]
fn for_ends_its_temporaries() {
    let log = trace(|| {
        for _d in D('t').some().map(|_| D('a')) { note('.') }
        note('!');
    });
    assert_eq!(log, ".at!");
}

#[test]
fn extended_temporaries() {
    struct S<'a>(&'a D);
    let log = trace(|| {
        let _a = Some(S(&D('a')));
        let _b = if true { &D('b') } else { &D('x') };
        let _c = &[D('c')][0];
        let ref _d = (D('d'), 1).0;
        let _e = match 0 { _ => { &*Box::new(D('e')) } };
        let _f: &[D] = &vec![D('f')];
        let _g = D('g').yes();
        note('.');
    });
    assert_eq!(log, "g.fedcba");
}

#[test]
fn guards_move_nothing() {
    let log = trace(|| match (D('a'), D('b')) {
        (a, _) if !a.yes() => note('!'),
        (_, b) if D('g').yes() && b.yes() => note('.'),
        _ => {}
    });
    assert_eq!(log, "g.ba");
}

#[test]
fn closures_own_what_they_capture() {
    let log = trace(|| {
        let pair = (D('a'), D('b'));
        let c = D('c');
        let closure = move || { eat(pair.1); c.yes(); note('.') };
        note('!');
        closure();
    });
    assert_eq!(log, "!b.ca");
}

#[test]
fn repeats() {
    const C: D = D('c');
    let log = trace(|| {
        let _none = [D('a'); 0];
        let _two = [C; 2];
        let _blocks = [const { D('k') }; 2];
        note('.');
    });
    assert_eq!(log, "a.kkcc");
}

#[test]
fn borrowed_constants_with_destructors_are_dropped() {
    const C: D = D('c');
    assert_eq!(trace(|| { (&C).yes(); note('.') }), "c.");
}
