//! `Rc` and its `Weak`.

counted_pointer!(Rc, dyn crate::any::Any);
