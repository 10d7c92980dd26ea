//! Generic recursion that ends, or that no test reaches.

fn never_tested<T>(value: T) {
    never_tested(Some(value))
}

fn unfinished<T>(value: T) {
    return;
    unfinished(Some(value))
}

fn erased<F: Fn() -> u8>(depth: u8, value: F) -> u8 {
    if depth == 0 { value() } else { erased(depth - 1, &value as &dyn Fn() -> u8) }
}

trait Depth {
    fn depth() -> u8;
}

impl Depth for () {
    fn depth() -> u8 {
        0
    }
}

impl<T: Depth> Depth for Option<T> {
    fn depth() -> u8 {
        1 + T::depth()
    }
}

#[test]
fn ends() {
    unfinished(1);
    assert_eq!(erased(3, || 7), 7);
    assert_eq!(<Option<Option<()>>>::depth(), 2);
}
