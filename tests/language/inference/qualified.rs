#[derive(PartialEq)]
struct Name(u8);

impl PartialEq<&Name> for Name {
    fn eq(&self, other: &&Name) -> bool {
        <Name as PartialEq>::eq(self, other)
    }
}

#[test]
fn a_qualified_trait_takes_its_defaults() {
    assert!(Name(1) == &Name(1));
}

trait Witness {
    type Of;
}

impl<T> Witness for [T; 0] {
    type Of = T;
}

trait Has<W: Witness<Of = Self>>: Sized {
    const WITNESS: Option<W>;
}

impl<T> Has<[T; 0]> for T {
    const WITNESS: Option<[T; 0]> = Some([]);
}

#[test]
fn the_bounds_of_a_trait_tell_its_self() {
    let witness: Option<[u8; 0]> = Has::WITNESS;
    assert!(witness.is_some());
}

trait Storage {
    type Buffer<T>: ?Sized + AsRef<[T]>;
}

struct Owned<const N: usize>;
struct View;

impl<const N: usize> Storage for Owned<N> {
    type Buffer<T> = [T; N];
}

impl Storage for View {
    type Buffer<T> = [T];
}

struct Queue<T, S: Storage> {
    start: usize,
    buffer: S::Buffer<T>,
}

#[test]
fn a_tail_unsizes_through_an_associated_type() {
    let queue: &Queue<u8, Owned<3>> = &Queue { start: 1, buffer: [4, 5, 6] };
    let view: &Queue<u8, View> = queue;
    assert_eq!((&view.buffer[view.start..], size_of_val(view)), (&[5, 6][..], 16));
}

#[test]
fn an_associated_type_with_parameters_is_bound_and_inferred() {
    trait Size {
        type Array<T: Default>: Default;
    }
    struct Two;
    impl Size for Two {
        type Array<T: Default> = [T; 2];
    }
    fn length<T: Default, S: Size<Array<T> = [T; N]>, const N: usize>(array: S::Array<T>) -> usize {
        array.len()
    }
    fn empty<S: Size>() -> S::Array<u8> {
        <S::Array<u8>>::default()
    }
    struct Holder<S: Size, T: Default>(S::Array<T>);
    fn holder<S: Size, T: Default>() -> Holder<S, T> {
        Holder(S::Array::default())
    }
    assert_eq!(length::<u8, Two, _>(empty::<Two>()), 2);
    assert_eq!(holder::<Two, bool>().0, [false; 2]);
}
