use std::cell::UnsafeCell;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::num::{NonZero, Saturating, Wrapping};
use std::sync::MutexGuard;

#[test]
fn numbers() {
    assert_eq!((!&Wrapping(1u8), -&Saturating(i8::MIN), &Wrapping(1u8) << 9), (Wrapping(254), Saturating(127), Wrapping(2)));
    let large = NonZero::new(300i32).unwrap();
    assert_eq!(NonZero::<u16>::try_from(large).map(NonZero::get), Ok(300));
    assert!(NonZero::<u8>::try_from(large).is_err() && NonZero::<u64>::try_from(-&large).is_err());
}

#[test]
fn markers() {
    assert!(BuildHasherDefault::<DefaultHasher>::new() == BuildHasherDefault::new());
    assert_eq!(format!("{:?}", UnsafeCell::new(1)), "UnsafeCell { .. }");
}

fn send(_: impl Send) {}

fn readers_are_sent<T: Sync>(slice: &[T], tree: &BTreeMap<T, T>, table: &HashMap<u8, MutexGuard<u8>>) {
    send((slice.iter(), slice.chunks(2), tree.values(), table.iter(), std::iter::empty::<*const u8>()));
}
