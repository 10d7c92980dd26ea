//! Boxes, counted pointers, cells, locks, and values whose type is known only at run time.

use std::any::Any;
use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, LazyLock, Mutex, RwLock};

struct Counted<'a>(&'a Cell<u32>);

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.update(|drops| drops + 1);
    }
}

#[test]
fn the_last_strong_pointer_drops_the_value() {
    let drops = Cell::new(0);
    let first: Rc<[Counted]> = vec![Counted(&drops), Counted(&drops)].into();
    let (second, weak) = (first.clone(), Rc::downgrade(&first));
    drop(first);
    assert_eq!((drops.get(), weak.strong_count(), weak.weak_count()), (0, 1, 1));
    drop(second);
    assert_eq!(drops.get(), 2);
    assert!(weak.upgrade().is_none() && Weak::<u8>::new().upgrade().is_none());
}

#[test]
fn make_mut_clones_only_what_is_shared() {
    let mut text = Rc::new(String::from("a"));
    let other = text.clone();
    Rc::make_mut(&mut text).push('b');
    let weak = Rc::downgrade(&text);
    Rc::make_mut(&mut text).push('c');
    assert_eq!((text.as_str(), other.as_str(), weak.upgrade()), ("abc", "a", None));
    assert_eq!(Rc::try_unwrap(text), Ok(String::from("abc")));
}

#[test]
fn a_node_can_know_itself() {
    struct Node(Weak<Node>);
    let node = Rc::new_cyclic(|weak| Node(weak.clone()));
    assert!(Rc::ptr_eq(&node, &node.0.upgrade().unwrap()));
}

#[test]
fn a_cell_unsizes_behind_a_pointer() {
    let digits: Rc<RefCell<dyn Iterator<Item = u8>>> = Rc::new(RefCell::new(1..3));
    assert_eq!(digits.borrow_mut().next(), Some(1));
    let text = String::from("once");
    let give: Box<dyn FnOnce() -> String> = Box::new(|| text);
    assert_eq!(give(), "once");
}

#[test]
fn freed_memory_is_used_again() {
    let total: usize =
        (0..20_000).map(|round| String::with_capacity(60_000 + round).capacity() / 60_000).sum();
    assert_eq!(total, 20_000);
}

#[test]
fn a_projected_borrow_holds_the_cell() {
    let cell = RefCell::new((1, 2));
    let second = Ref::map(cell.borrow(), |pair| &pair.1);
    assert!(cell.try_borrow_mut().is_err());
    drop(second);
    let writer = cell.borrow_mut();
    assert_eq!(
        format!("{cell:?} {writer:?} {:?}", OnceCell::<u8>::new()),
        "RefCell { value: <borrowed> } (1, 2) OnceCell(<uninit>)"
    );
}

#[test]
#[should_panic(expected = "RefCell already borrowed")]
fn a_second_mutable_borrow_panics() {
    let cell = RefCell::new(1);
    cell.swap(&cell);
}

static CALLS: AtomicU8 = AtomicU8::new(0);
static SQUARES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    CALLS.fetch_add(1, Ordering::SeqCst);
    (0..4).map(|n| n * n).collect()
});

thread_local! {
    static DEPTH: Cell<u8> = const { Cell::new(1) };
    static NAMES: RefCell<Vec<&'static str>> = RefCell::default();
}

#[test]
fn statics_start_on_first_use() {
    assert_eq!(
        (CALLS.load(Ordering::SeqCst), SQUARES[3], SQUARES.len(), CALLS.load(Ordering::SeqCst)),
        (0, 9, 4, 1)
    );
    DEPTH.set(DEPTH.get() + 1);
    NAMES.with_borrow_mut(|names| names.push("a"));
    assert_eq!((DEPTH.get(), NAMES.take()), (2, vec!["a"]));
}

#[test]
fn locks_exclude() {
    let shared = Arc::new(Mutex::new(1));
    let mut guard = shared.lock().unwrap();
    *guard += 1;
    assert!(shared.try_lock().is_err());
    drop(guard);
    assert_eq!(format!("{shared:?}"), "Mutex { data: 2, poisoned: false, .. }");
    let table = RwLock::new(3);
    let reader = table.read().unwrap();
    assert!(table.try_read().is_ok() && table.try_write().is_err() && *reader == 3);
}

#[test]
fn downcasts_find_only_the_real_type() {
    let value: Box<dyn Any> = Box::new(5u8);
    assert!(value.downcast_ref::<i8>().is_none());
    assert_eq!(value.downcast::<u8>().ok(), Some(Box::new(5)));
    let parse =
        |text: &str| -> Result<u8, Box<dyn Error>> { Ok(text.strip_prefix('#').ok_or("no sign")?.parse()?) };
    assert_eq!(format!("{:?}", parse("1")), "Err(\"no sign\")");
    assert!(parse("#x").unwrap_err().is::<std::num::ParseIntError>());
}

#[test]
fn the_default_hasher_is_siphash() {
    let mut hasher = DefaultHasher::new();
    Box::new((1u32, "ab")).hash(&mut hasher);
    assert_eq!(hasher.finish(), 13674343481139062043);
}

#[test]
fn a_counted_slice_becomes_an_array_of_its_length() {
    let items: Rc<[u8]> = Rc::from(&mut [1, 2][..]);
    assert!(Rc::<[u8; 3]>::try_from(items.clone()).is_err());
    assert_eq!(Rc::<[u8; 2]>::try_from(items).as_deref(), Ok(&[1, 2]));
}
