//! A generic constant is evaluated for the types that it is used with, even on a path that never runs.

struct Ring<const N: usize>;

impl<const N: usize> Ring<N> {
    const LAST: usize = N - 1; //~ E0080
}

#[test]
fn empty() {
    assert_eq!(Ring::<4>::LAST, 3);
    if std::hint::black_box(false) {
        assert_eq!(Ring::<0>::LAST, 0);
    }
}
