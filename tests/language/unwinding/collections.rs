//! The library stays sound whichever call into the snippet panics: each operation is tried with a panic at every one.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

thread_local! {
    /// For each item ever made, whether it is still alive.
    static ALIVE: RefCell<Vec<bool>> = RefCell::new(Vec::new());
    static FUSE: Cell<u32> = Cell::new(0);
    static HAS_PANICKED_IN_DROP: Cell<bool> = Cell::new(false);
    static MISUSES: Cell<u32> = Cell::new(0);
}

fn tick() {
    if FUSE.replace(FUSE.get().saturating_sub(1)) == 1 {
        resume_unwind(Box::new(()))
    }
}

struct Item { value: u32, id: usize }

fn item(value: u32) -> Item {
    tick();
    ALIVE.with_borrow_mut(|alive| { alive.push(true); Item { value, id: alive.len() - 1 } })
}

fn items<C: FromIterator<Item>>(count: u32) -> C { (0..count).map(|index| item(index * 7 % 23)).collect() }
fn pairs<C: FromIterator<(Item, Item)>>(count: u32) -> C { (0..count).map(|index| (item(index), item(index))).collect() }

impl Item {
    fn get(&self) -> u32 {
        MISUSES.set(MISUSES.get() + u32::from(ALIVE.with_borrow(|alive| alive.get(self.id) != Some(&true))));
        tick();
        self.value
    }
    fn is_odd(&self) -> bool { self.get() % 2 == 1 }
}

impl Drop for Item {
    fn drop(&mut self) {
        let was_alive = ALIVE.with_borrow_mut(|alive| alive.get_mut(self.id).is_some_and(std::mem::take));
        MISUSES.set(MISUSES.get() + u32::from(!was_alive));
        HAS_PANICKED_IN_DROP.set(HAS_PANICKED_IN_DROP.get() || FUSE.get() == 1);
        tick()
    }
}

impl Clone for Item { fn clone(&self) -> Item { item(self.get()) } }
impl Default for Item { fn default() -> Item { item(0) } }
impl PartialEq for Item { fn eq(&self, other: &Item) -> bool { self.get() == other.get() } }
impl Eq for Item {}
impl PartialOrd for Item { fn partial_cmp(&self, other: &Item) -> Option<Ordering> { Some(self.cmp(other)) } }
impl Ord for Item { fn cmp(&self, other: &Item) -> Ordering { self.get().cmp(&other.get()) } }
impl Hash for Item { fn hash<H: Hasher>(&self, state: &mut H) { self.get().hash(state) } }

/// Nothing may be dropped twice or used once dropped, and only a panic in a destructor may leak.
#[track_caller]
fn sweep<C>(make: impl Fn() -> C, operation: impl Fn(&mut C), inspect: impl Fn(&C)) {
    for fuse in 1.. {
        let mut collection = make();
        FUSE.set(fuse);
        let outcome = catch_unwind(AssertUnwindSafe(|| operation(&mut collection)));
        FUSE.set(0);
        inspect(&collection);
        drop(collection);
        assert_eq!(MISUSES.get(), 0, "with fuse {fuse}");
        let has_leaked = ALIVE.take().contains(&true);
        assert!(HAS_PANICKED_IN_DROP.take() || !has_leaked, "a leak with fuse {fuse}");
        if outcome.is_ok() {
            return;
        }
    }
}

macro_rules! sweeps {
    ($make:expr, $inspect:expr, |$collection:ident| { $($operation:expr;)* }) => {
        $(sweep(|| $make, |$collection| { let _ = $operation; }, $inspect);)*
    };
}

fn values<'a>(all: impl IntoIterator<Item = &'a Item>) -> Vec<u32> { all.into_iter().map(Item::get).collect() }

/// What is left is printed, to be compared with rustc's.
#[test]
fn vectors_are_left_as_rust_leaves_them() {
    sweeps!(items::<Vec<_>>(5), |all| println!("{:?}", values(all)), |all| {
        all.retain(Item::is_odd); all.dedup_by_key(|item| item.get() / 10); all.truncate(1); all.clear();
        all.drain(1..4); all.drain(1..4).next(); all.extract_if(1.., |item| item.is_odd()).count();
        all.extend((0..3).map(item)); all.extend_from_within(..2); all.resize(8, item(9)); all.resize_with(7, Item::default);
        all.insert(1, item(9)); all.pop_if(|item| item.is_odd()); all.fill(item(9)); all.sort_by_cached_key(Item::get);
    });
    sweeps!(items::<VecDeque<_>>(5), |all| println!("{:?}", values(all)), |all| {
        all.retain(Item::is_odd); { all.rotate_left(3); all.truncate(1) }; all.drain(1..4); all.extend((0..3).map(item));
    });
    sweeps!(items::<LinkedList<_>>(4), |all| println!("{:?}", values(all)), |all| {
        all.clear(); all.extract_if(|item| item.is_odd()).count(); all.extend((0..3).map(item));
    });
}

#[test]
fn sorting_keeps_every_value() {
    for count in [6, 23] {
        let keeps_all = |all: &Vec<Item>| assert_eq!(BTreeSet::from_iter(values(all)).len(), count as usize);
        sweeps!(items::<Vec<_>>(count), keeps_all, |all| {
            all.sort(); all.sort_unstable_by_key(Item::clone); all.sort_by_cached_key(Item::clone); all.select_nth_unstable(3);
        });
    }
}

#[test]
fn vectors_and_their_iterators() {
    sweeps!(items::<Vec<_>>(5), |all| drop(values(all)), |all| {
        all.clone(); all.clone_from(&items(7)); all.splice(1..3, (0..3).map(item)); vec![item(1); 3];
        [all.clone(), items(2)].concat(); Rc::<[Item]>::from(&all[..]); all.clone().into_boxed_slice().clone();
        all.clone().into_iter().nth(2); all.clone().into_iter().clone(); all.iter().cloned().max();
        all.drain(..).filter(Item::is_odd).map(|item| item.clone()).collect::<Vec<_>>();
        all.drain(..).zip(items::<Vec<_>>(3)).rev().unzip::<_, _, Vec<_>, Vec<_>>();
        all.drain(..).flat_map(|item| [item.clone(), item]).skip(1).step_by(2).peekable().last();
        all.drain(..).fold(item(0), |greatest, item| greatest.max(item)); all.drain(..).reduce(Item::min);
        all.drain(..).partition::<Vec<_>, _>(Item::is_odd); all.drain(..).min_by_key(Item::clone);
        all.drain(..).map(|item| (item.get() != 21).then_some(item)).collect::<Option<Vec<_>>>();
        all.drain(..).chain(std::iter::repeat_n(item(1), 2)).skip_while(Item::is_odd).find(|item| item.get() == 1);
        all.drain(..).scan(item(0), |last, item| Some(std::mem::replace(last, item))).count();
    });
}

#[test]
fn arrays_options_and_pointers() {
    sweeps!([1, 2, 3].map(item), |all| drop(values(all)), |all| {
        all.clone(); all.clone().map(|item| (item.clone(), item)); std::array::from_fn::<_, 3, _>(|_| item(1));
        <[Item; 3]>::default(); all.clone().into_iter().clone().nth(1); *all = all.clone();
    });
    sweeps!(Some(item(1)), |all| drop(values(all)), |one| {
        one.take().filter(Item::is_odd).map_or(item(2), |item| item.clone()); one.insert(item(2)); one.clone_from(&Some(item(2)));
        one.take().zip(Some(item(2))).ok_or(item(3)).map_err(drop); one.take().unwrap_or(item(2)); one.take().xor(Some(item(2)));
    });
    sweeps!([Rc::new(item(1))].map(|first| (first.clone(), first)), |all| drop(values([&*all[0].0, &*all[0].1])), |all| {
        Rc::make_mut(&mut all[0].0); Rc::unwrap_or_clone(all[0].0.clone()); Rc::new_cyclic(|_| item(1));
    });
}

#[test]
fn heaps_and_queues() {
    sweeps!(items::<BinaryHeap<_>>(7), |all| drop(values(all)), |all| {
        all.push(item(30)); all.pop(); all.retain(Item::is_odd); all.extend((0..3).map(item)); all.append(&mut items(3));
        all.clone().into_sorted_vec(); all.peek_mut().map(|mut top| top.value = 0); all.drain().next();
    });
    sweeps!(items::<VecDeque<_>>(4), |all| drop(values(all)), |all| {
        all.clone(); all.resize(6, item(1)); all.make_contiguous().sort(); all.clone().into_iter().next();
    });
    sweeps!(items::<LinkedList<_>>(4), |all| drop(values(all)), |all| { all.clone().into_iter().next(); });
}

macro_rules! sweep_maps {
    ($map:ident, $set:ident) => {
        let inspect = |all: &$map<Item, Item>| assert_eq!(values(all.keys().chain(all.values())).len(), 2 * all.len());
        sweeps!(pairs::<$map<_, _>>(5), inspect, |all| {
            all.clone(); all.clear(); all.retain(|key, _| key.is_odd()); all.insert(item(2), item(9)); all.remove(&item(2));
            all.extend(pairs::<Vec<_>>(9)); all.entry(item(9)).or_default(); std::mem::take(all).into_values().next();
        });
        sweeps!(items::<$set<_>>(5), |all| drop(values(all)), |all| { all.replace(item(7)); all.union(&all.clone()).count(); });
    };
}

#[test]
fn maps_and_sets() {
    sweep_maps!(HashMap, HashSet);
    sweep_maps!(BTreeMap, BTreeSet);
    sweeps!(pairs::<BTreeMap<_, _>>(4), |all| drop(values(all.keys())), |all| { all.split_off(&item(2)); });
}

#[test]
fn an_ordered_map_drops_the_rest_after_a_panic() {
    let all: BTreeMap<_, _> = (0..4).map(|key| (key, item(key))).collect();
    FUSE.set(2);
    assert!(catch_unwind(|| drop(all)).is_err());
    assert_eq!(ALIVE.take(), [false; 4]);
}

#[test]
fn a_string_stays_valid() {
    sweep(|| String::from("aéb€c"), |text| text.retain(|character| { tick(); character != 'é' }), |text| println!("{text}"));
}
