//! Mutants whose verdict depends on what happens after a panic.

mod guard {
    struct Transaction { is_finished: bool }

    impl Transaction {
        fn finish(&mut self) { self.is_finished = true; }
    }

    impl Drop for Transaction {
        fn drop(&mut self) { assert!(self.is_finished); }
    }

    fn withdraw(balance: u32, amount: u32) -> u32 {
        let mut transaction = Transaction { is_finished: false };
        if amount > balance {
            transaction.finish();
            panic!("too little");
        }
        transaction.finish();
        balance - amount
    }

    #[test]
    fn enough() { assert_eq!(withdraw(10, 3), 7); }

    #[test]
    #[should_panic]
    fn too_little() { withdraw(1, 3); }
}

mod caught {
    use std::cell::Cell;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    struct Depth<'a>(&'a Cell<u8>);

    impl Drop for Depth<'_> {
        fn drop(&mut self) { self.0.set(self.0.get() - 1); }
    }

    fn mix(depth: &Cell<u8>, a: i64, b: i64, wide: u128) -> i64 {
        depth.set(depth.get() + 1);
        let _depth = Depth(depth);
        let masked = (a | b) as u8 ^ 7;
        (a + b) % 5 + (wide + 1) as i64 + i64::from(masked)
    }

    /// Any result will do, and so will a panic, as long as the depth is restored.
    #[test]
    fn the_depth_is_restored() {
        let depth = Cell::new(0);
        for (a, b, wide) in [(3, 0, 0), (i64::MIN, -1, 1), (-1, i64::MIN, u128::MAX)] {
            let _ = catch_unwind(AssertUnwindSafe(|| mix(&depth, a, b, wide)));
            assert_eq!(depth.get(), 0);
        }
    }
}

mod payload {
    fn share(total: i32, parts: i32) -> i32 { total / parts }

    #[test]
    fn no_parts() {
        let payload = std::panic::catch_unwind(|| share(1, 0)).unwrap_err();
        assert!(payload.downcast_ref::<&str>().unwrap().contains("zero"));
    }
}
