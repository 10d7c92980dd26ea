//! The bounds of a `Deref` impl can be all that tells its target.

use std::cell::OnceCell;
use std::ops::Deref;

struct Later<T, F>(OnceCell<T>, F);

impl<T, F: Fn() -> T> Deref for Later<T, F> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.get_or_init(&self.1)
    }
}

#[test]
fn a_closure_tells_the_target() {
    let (number, text) = (Later(OnceCell::new(), || 6u8), Later(OnceCell::new(), || String::from("ab")));
    assert_eq!((*number, text.len()), (6, 2));
}
