// Sizes that follow from rustc's order of fields and its use of niches, and values that live in those niches.

use std::borrow::Cow;
use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::convert::Infallible;
use std::num::{NonZeroU8, NonZeroU128};
use std::rc::Rc;
use std::sync::{Mutex, RwLock};
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
enum Message {
    Quit,
    Move { x: i32, y: i32 },
    Write(String),
    Wait(Duration),
    Share(Rc<u8>, u8),
    Stop,
}

#[test]
fn the_library_leaves_niches() {
    assert_eq!(size_of::<Option<Option<Vec<u8>>>>(), 24);
    assert_eq!(size_of::<Option<Cow<str>>>(), 24);
    assert_eq!(size_of::<Option<Option<VecDeque<u8>>>>(), 32);
    assert_eq!(size_of::<Result<Duration, u64>>(), 16);
    assert_eq!(size_of::<Option<NonZeroU128>>(), 16);
    assert_eq!(size_of::<Option<Option<NonZeroU8>>>(), 2);
    assert_eq!(size_of::<Option<Option<Ordering>>>(), 1);
    assert_eq!(size_of::<Option<Cell<char>>>(), 8);
}

#[test]
fn the_librarys_own_types() {
    assert_eq!(size_of::<BTreeMap<u8, u8>>(), 24);
    assert_eq!([size_of::<HashMap<u8, u8>>(), size_of::<Option<std::collections::HashSet<u8>>>()], [48; 2]);
    assert_eq!(size_of::<std::vec::IntoIter<u8>>(), 32);
    assert_eq!(size_of::<std::io::Result<()>>(), 8);
    if cfg!(target_os = "linux") {
        assert_eq!([size_of::<Mutex<u8>>(), size_of::<Mutex<u32>>(), size_of::<RwLock<u64>>()], [8, 12, 24]);
    }
}

#[test]
fn other_variants_lie_before_or_after_the_niche() {
    struct Early(u16, bool, u8, u16);
    struct Late(u32, u8, u8, u8, bool);
    assert_eq!(size_of::<Message>(), 24);
    assert_eq!(size_of::<Result<Early, [u8; 5]>>(), 6);
    assert_eq!(size_of::<Result<Late, [u8; 7]>>(), 8);
    assert_eq!(size_of::<Result<String, (u64, u64, u8)>>(), 32);
}

#[test]
fn a_tag_grows_into_its_padding() {
    assert_eq!(size_of::<Result<Option<u32>, [u8; 4]>>(), 8);
    // The tag of the `Option` takes four bytes, which leaves no room for a fifth.
    assert_eq!(size_of::<Result<Option<u32>, [u8; 5]>>(), 12);
}

#[test]
fn declared_discriminants_decide_the_niche() {
    enum Full { Low = 0, High = 255 }
    #[repr(u8)]
    enum Ends { Low = 0, High = 255 }
    #[repr(u8)]
    enum InOrder { Data(u8, u32, u8), Empty }
    #[repr(C)]
    enum Union { Small(u8), Large(u64) }
    assert_eq!([size_of::<Option<Full>>(), size_of::<Option<Ends>>()], [2, 1]);
    assert_eq!([size_of::<InOrder>(), size_of::<Union>()], [12, 16]);
    assert_eq!(size_of::<Result<u8, Infallible>>(), 1);
}

#[test]
fn values_in_a_niche_are_told_apart() {
    const FIXED: [Option<Message>; 3] = [None, Some(Message::Stop), Some(Message::Write(String::new()))];
    let shared = Rc::new(7);
    let mut all = FIXED.to_vec();
    all.extend([
        Some(Message::Quit),
        Some(Message::Move { x: -1, y: i32::MIN }),
        Some(Message::Write("text".into())),
        Some(Message::Wait(Duration::MAX)),
        Some(Message::Share(shared.clone(), 255)),
    ]);
    for (i, one) in all.iter().enumerate() {
        assert!(all.iter().enumerate().all(|(j, other)| (one.clone() == *other) == (i == j)));
    }
    drop(all);
    assert_eq!(Rc::strong_count(&shared), 1);
}

#[test]
fn extreme_values_are_not_taken_for_a_niche() {
    assert!(matches!(Some(Some(vec![(); 3])), Some(Some(units)) if units.len() == 3));
    assert_eq!(NonZeroU128::new(1 << 64).map(NonZeroU128::get), Some(1 << 64));
    assert_eq!(NonZeroU128::new(0), None);
}
