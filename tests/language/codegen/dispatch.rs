//! Calls through `dyn` and function pointers, and the drops that go with them.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

type Log = Rc<RefCell<Vec<u32>>>;

#[derive(Clone)]
struct Noisy(u32, Log);

impl Drop for Noisy {
    fn drop(&mut self) {
        self.1.borrow_mut().push(self.0);
    }
}

trait Named {
    fn name(&self) -> String {
        "unnamed".into()
    }
}

trait Shape: Named {
    fn boxed(self: Box<Self>) -> [u64; 8];
    fn counted(self: Rc<Self>) -> usize;
}

impl Named for u8 {}

impl Named for Noisy {
    fn name(&self) -> String {
        self.0.to_string()
    }
}

impl<T: Named> Shape for T {
    fn boxed(self: Box<Self>) -> [u64; 8] {
        [self.name().len() as u64; 8]
    }

    fn counted(self: Rc<Self>) -> usize {
        Rc::strong_count(&self)
    }
}

#[test]
fn receivers_may_be_smart_pointers() {
    let log = Log::default();
    let shapes: [Box<dyn Shape>; 2] = [Box::new(1u8), Box::new(Noisy(42, log.clone()))];
    assert_eq!(shapes.map(|shape| shape.boxed()[7]), [7, 2]);
    let shared: Rc<dyn Shape> = Rc::new(Noisy(5, log.clone()));
    assert_eq!((shared.clone().counted(), shared.counted()), (2, 1));
    assert_eq!(*log.borrow(), [42, 5]);
}

#[test]
fn an_upcast_keeps_methods_and_drops() {
    let log = Log::default();
    let shape: Box<dyn Shape> = Box::new(Noisy(3, log.clone()));
    let named: Box<dyn Named> = shape;
    assert_eq!(named.name(), "3");
    drop(named);
    assert_eq!(*log.borrow(), [3]);
}

#[test]
fn one_trait_with_different_associated_types() {
    let numbers: Box<dyn Iterator<Item = u64>> = Box::new(1..4);
    let words: Box<dyn Iterator<Item = &str>> = Box::new("a b".split(' '));
    assert_eq!((numbers.sum::<u64>(), words.collect::<String>()), (6, "ab".into()));
    let (half, even): (&dyn Fn(i32) -> f64, &dyn Fn(i32) -> bool) = (&|n| n as f64 / 2.0, &|n| n % 2 == 0);
    assert_eq!((half(3), even(3)), (1.5, false));
}

#[test]
fn a_boxed_closure_is_consumed_once() {
    let log = Log::default();
    let (moved, kept) = (Noisy(1, log.clone()), Noisy(2, log.clone()));
    let consumes: Box<dyn FnOnce(u32) -> Noisy> = Box::new(move |_| moved);
    let reads: Box<dyn FnOnce() -> usize> = Box::new(move || kept.name().len());
    assert_eq!((reads(), consumes(0).0), (1, 1));
    assert_eq!(*log.borrow(), [2, 1]);
}

#[test]
fn a_closure_clones_its_captures() {
    let log = Log::default();
    let captured = Noisy(1, log.clone());
    let closure = move || captured.name();
    assert_eq!(closure.clone()(), "1");
    drop(closure);
    assert_eq!(*log.borrow(), [1, 1]);
}

#[test]
fn function_pointers_of_every_origin() {
    fn positive(value: i8) -> Option<i8> {
        (value > 0).then_some(value)
    }
    let pointers: [fn(i8) -> Option<i8>; 4] = [Some, positive, |value| Some(-value), i8::checked_abs];
    assert_eq!(pointers.map(|pointer| pointer(-3)), [Some(-3), None, Some(3), Some(3)]);
    assert_eq!([-1, 1].map(pointers[1]), [None, Some(1)]);
}

#[test]
fn drops_go_in_order_of_declaration() {
    let log = Log::default();
    let noisy = |number| Noisy(number, log.clone());
    let slice: Box<[Noisy]> = Box::new([noisy(4), noisy(5)]);
    drop((noisy(1), 0u8, [noisy(2), noisy(3)], ManuallyDrop::new(noisy(9)), slice, Err::<u8, _>(noisy(6))));
    assert_eq!(*log.borrow(), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn a_variable_keeps_an_earlier_turn_of_a_loop() {
    let log = Log::default();
    {
        let _kept;
        let mut turn = 0;
        loop {
            turn += 1;
            let fresh = Noisy(turn, log.clone());
            if turn == 2 {
                _kept = fresh;
                break;
            }
        }
        let mut latest;
        for turn in 3..6 {
            let fresh = Noisy(turn, log.clone());
            if turn != 5 {
                latest = fresh;
                assert_eq!(latest.0, turn);
            }
        }
    }
    assert_eq!(*log.borrow(), [1, 3, 5, 4, 2]);
}
