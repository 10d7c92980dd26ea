//! `Rc` and its `Weak`.

fn before_reading() {}

counted_pointer!(Rc, dyn crate::any::Any);
stays_on_its_thread!(Rc<T>, Weak<T>);
