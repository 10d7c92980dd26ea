//! `Rc` and its `Weak`.

counted_pointer!(Rc, dyn crate::any::Any);
stays_on_its_thread!(Rc<T>, Weak<T>);
