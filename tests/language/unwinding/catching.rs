//! `std::panic`: payloads, hooks and locations, and how a panic that is not caught ends its test.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe, Location, catch_unwind, panic_any, resume_unwind};
use std::sync::Mutex;
use std::thread::panicking;

struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) { self.0() }
}

fn silence() { panic::set_hook(Box::new(|_| {})) }

/// Prints each expression's payload with its type, to be compared with rustc's.
macro_rules! show_payloads {
    ($($expression:expr;)*) => {$(
        let payload = catch_unwind(AssertUnwindSafe(|| { let _ = $expression; })).unwrap_err();
        let (text, string) = (payload.downcast_ref::<&str>(), payload.downcast_ref::<String>());
        assert!(text.is_some() != string.is_some());
        println!("{text:?} {string:?}");
    )*};
}

#[test]
fn payloads_of_macros() {
    silence();
    let zero = black_box(0);
    show_payloads! {
        panic!(); panic!("plain"); panic!("{zero}"); panic!("{}", "displayed"); panic!("{{}}");
        panic!("{} {}", "literal", 7); panic!("{:?}", 7); panic!("{:2}", 7); panic!("at {}", 'c'); todo!("{} more", 1);
        todo!(); todo!("plain"); todo!("{zero}"); unreachable!(); unreachable!("plain"); unimplemented!("plain");
        assert!(zero == 1); assert!(zero == 1, "plain"); assert!(zero == 1, "{zero}");
        assert_eq!(zero, 1); assert_ne!(zero, 0, "plain");
    }
}

#[test]
fn payloads_of_checks() {
    silence();
    let (zero, least, long, wide) = black_box((0, i32::MIN, i64::MIN, i128::MAX));
    show_payloads! {
        least - 1; least + least; least * 2; least * least; -least; 1 / zero; 1 % zero; least / (zero - 1);
        least % (zero - 1); 1 << (zero + 32); 1 >> (zero - 1); (zero as i64 - 1) * long; long * long;
        zero as u8 - 1; wide + 1; wide * 2; wide / zero as i128; wide << (zero + 128); -(-wide - 1);
        [1, 2][zero as usize + 2];
    }
    assert_eq!(catch_unwind(|| 7 / (zero + 2)).unwrap(), 3);
}

#[test]
fn payloads_of_the_library() {
    silence();
    let cell = RefCell::new(0);
    let _borrowed = cell.borrow_mut();
    show_payloads! {
        None::<u8>.unwrap(); None::<u8>.expect(&"computed".to_uppercase()); Err::<u8, _>("no").unwrap();
        cell.borrow(); cell.borrow_mut(); HashMap::<u8, u8>::new()[&1]; vec![1][1]; &"é"[1..]; Vec::<u8>::new().remove(0);
        [1].chunks(0); [1].windows(0); black_box(0u8).ilog2(); 2u8.pow(black_box(8)); Vec::<u64>::with_capacity(usize::MAX);
    }
}

#[test]
fn any_value_is_a_payload() {
    let payload = catch_unwind(|| panic_any(vec![1, 2])).unwrap_err();
    let payload = catch_unwind(AssertUnwindSafe(|| resume_unwind(payload))).unwrap_err();
    assert_eq!(*payload.downcast::<Vec<i32>>().unwrap(), [1, 2]);
}

#[test]
fn a_destructor_may_catch_a_panic_of_its_own() {
    let seen = Mutex::new(Vec::new());
    let note = || seen.lock().unwrap().push(panicking());
    let payload = catch_unwind(|| {
        let _outer = Finally(|| {
            let inner = catch_unwind(|| {
                let _inner = Finally(note);
                panic_any(2)
            });
            assert_eq!(inner.unwrap_err().downcast_ref(), Some(&2));
            note();
        });
        note();
        panic_any(1)
    });
    note();
    assert_eq!(payload.unwrap_err().downcast_ref(), Some(&1));
    assert_eq!(*seen.lock().unwrap(), [false, true, true, false]);
}

#[test]
fn a_hook_runs_before_the_destructors() {
    panic::set_hook(Box::new(|info| println!("{info} {:?} {}", info.payload_as_str(), panicking())));
    let first = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        println!("{:?}", info.payload().downcast_ref::<u8>());
        first(info)
    }));
    let zero = black_box(0);
    let guarded = |action: &dyn Fn()| {
        let _guard = Finally(|| println!("dropped"));
        action()
    };
    let actions: [&dyn Fn(); 8] = [
        &|| _ = (&vec![1]) [ zero + 1 ],
        &|| _ = [1].as_slice()[zero + 1],
        &|| panic!("é {zero}"),
        &|| panic_any(7u8),
        &|| resume_unwind(Box::new("unheard")),
        &|| _ = ("é€", 1 / zero),
        &|| _ = vec![1].remove(zero + 1),
        &|| None.unwrap(),
    ];
    assert!(actions.iter().all(|action| catch_unwind(AssertUnwindSafe(|| guarded(action))).is_err()));
}

#[track_caller]
fn here() -> (u32, u32) { (Location::caller().line(), Location::caller().column()) }

#[test]
fn callers_are_tracked() {
    #[track_caller]
    fn relayed() -> (u32, u32) { untracked(); here() }
    fn untracked() -> (u32, u32) { here() }
    trait Tracked {
        #[track_caller]
        fn at(&self) -> (u32, u32);
    }
    impl Tracked for u8 {
        fn at(&self) -> (u32, u32) { here() }
    }
    assert_eq!(here(), (line!(), 16));
    assert_eq!(relayed(), (line!(), 16));
    assert_eq!(1u8.at(), (line!(), 20));
    assert_eq!((&1u8 as &dyn Tracked).at(), (line!(), 39));
    assert_eq!(untracked(), untracked());
    assert_eq!(Location::caller().file(), file!());
}

#[test]
fn a_tracked_function_panics_at_its_caller() {
    #[track_caller]
    fn check(case: u8) {
        here();
        match case { 0 => panic!(), 1 => None.unwrap(), 2 => _ = case - 3, _ => _ = [0][case as usize] }
    }
    panic::set_hook(Box::new(|info| assert_eq!(info.location().unwrap().line(), line!() + 1)));
    assert!((0..4).all(|case| catch_unwind(|| check(case)).is_err()));
}

#[test]
#[should_panic(expected = "first")]
fn destructors_print_while_a_test_unwinds() {
    silence();
    let _guard = Finally(|| println!("cleaned up"));
    panic!("first")
}

#[test]
#[should_panic(expected = "again 1")]
fn a_resumed_panic_keeps_its_message() {
    resume_unwind(catch_unwind(|| panic!("again {}", black_box(1))).unwrap_err())
}

#[test]
#[should_panic]
fn any_payload_is_a_panic() { panic_any(1) }

#[test]
#[should_panic(expected = "Any")]
fn fails_without_a_text_to_match() { panic_any(1) }

#[test]
#[should_panic]
fn fails_once_the_panic_is_caught() { let _ = catch_unwind(|| panic!()); }

#[test]
#[should_panic]
fn fails_by_a_second_panic() {
    let _guard = Finally(|| panic!("second"));
    panic!("first")
}

#[test]
fn fails_by_a_second_panic_under_catch_unwind() {
    let _ = catch_unwind(|| drop([(); 2].map(|()| Finally(|| panic!()))));
}

#[test]
#[should_panic]
fn fails_by_a_panic_in_the_hook() {
    panic::set_hook(Box::new(|_| panic!("second")));
    panic!("first")
}

#[test]
fn fails_by_changing_the_hook_during_a_panic() {
    let _ = catch_unwind(|| {
        let _guard = Finally(|| drop(panic::take_hook()));
        panic!()
    });
}
