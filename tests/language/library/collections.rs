//! Maps, sets and queues, each driven at random beside a plain vector that models it.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{Hash, Hasher};
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::ops::RangeBounds;
use std::rc::Rc;

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }
}

/// Four keys share each hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Clashing(usize);

impl Hash for Clashing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0 / 4).hash(state);
    }
}

macro_rules! follows_the_model {
    ($name:ident, $map:ident) => {
        #[test]
        fn $name() {
            let (mut dice, mut map, mut model) = (Dice(1), $map::new(), [None; 60]);
            for step in 0..3000 {
                let key = dice.below(60);
                match dice.below(40) {
                    0 => {
                        map.retain(|key: &Clashing, _| key.0 % 3 != step % 3);
                        model.iter_mut().skip(step % 3).step_by(3).for_each(|value| *value = None);
                    }
                    1 => map = map.clone().into_iter().collect(),
                    2 => map = map.clone(),
                    3..20 => assert_eq!(map.insert(Clashing(key), step), model[key].replace(step)),
                    20..32 => assert_eq!(map.remove(&Clashing(key)), model[key].take()),
                    _ => assert_eq!(map.entry(Clashing(key)).or_insert(step), model[key].get_or_insert(step)),
                }
                assert_eq!(map.len(), model.iter().flatten().count());
                assert_eq!(map.values().sum::<usize>(), model.iter().flatten().sum());
            }
        }
    };
}

follows_the_model!(hash_map_follows_the_model, HashMap);
follows_the_model!(btree_map_follows_the_model, BTreeMap);

#[test]
fn ranges_of_an_ordered_set() {
    let set: BTreeSet<i32> = (0..12).map(|n| n * 5 % 12 * 2).collect();
    for low in -1..25 {
        for high in low + 1..25 {
            for bounds in
                [(Included(low), Excluded(high)), (Excluded(low), Included(high)), (Unbounded, Included(low))]
            {
                let expected = || set.iter().filter(|n| bounds.contains(*n));
                assert!(set.range(bounds).eq(expected()) && set.range(bounds).rev().eq(expected().rev()));
            }
        }
    }
    let mut low = set.clone();
    assert_eq!(format!("{:?}", low.split_off(&17)), "{18, 20, 22}");
    assert_eq!((low.pop_first(), low.pop_last(), low.len()), (Some(0), Some(16), 7));
}

#[test]
fn keys_in_order_stay_cheap() {
    let mut map = BTreeMap::new();
    for key in 0..20_000 {
        map.insert(key, key);
    }
    assert_eq!(map.range(19_999..).count(), 1);
    let set: HashSet<i32> = map.into_keys().collect();
    assert_eq!(set.iter().filter(|_| true).collect::<HashSet<_>>().len(), 20_000);
}

#[test]
fn set_algebra() {
    let (a, b) = (BTreeSet::from([1, 2, 3]), BTreeSet::from([3, 4]));
    assert_eq!(
        format!("{:?} {:?} {:?} {:?}", &a | &b, &a & &b, &a - &b, &a ^ &b),
        "{1, 2, 3, 4} {3} {1, 2} {1, 2, 4}"
    );
    let (a, b) = (HashSet::from([1, 2, 3]), HashSet::from([3, 4]));
    assert_eq!(&a ^ &b, HashSet::from([4, 2, 1]));
    assert!((&a & &b).is_subset(&b) && !a.is_disjoint(&b) && a.union(&b).count() == 4);
}

#[test]
fn maps_borrow_keys_and_release_values() {
    let value = Rc::new(());
    let mut map: HashMap<String, _> = ["a", "b", "c"].map(|key| (key.to_string(), value.clone())).into();
    assert!(map.contains_key("a"));
    if let Entry::Occupied(entry) = map.entry("b".to_string()) {
        entry.remove();
    }
    let ordered: BTreeMap<_, _> = map.drain().collect();
    assert_eq!((Rc::strong_count(&value), map.len(), map.capacity()), (3, 0, 3));
    ordered.into_values().next();
    assert_eq!(Rc::strong_count(&value), 1);
}

#[test]
fn deque_follows_the_model() {
    let (mut dice, mut deque, mut model) = (Dice(2), VecDeque::new(), Vec::new());
    for step in 0..2000 {
        let at = dice.below(model.len() + 1);
        let end = model.len().min(at + dice.below(4));
        match dice.below(9) {
            0 => (deque.push_front(step), model.insert(0, step)).0,
            1 | 2 => (deque.push_back(step), model.push(step)).0,
            3 => (deque.insert(at, step), model.insert(at, step)).0,
            4 => assert_eq!(deque.pop_back(), model.pop()),
            5 => assert_eq!(deque.remove(at), (at < model.len()).then(|| model.remove(at))),
            6 => assert!(deque.drain(at..end).eq(model.drain(at..end))),
            7 => (deque.rotate_left(at), model.rotate_left(at)).0,
            _ if step % 2 == 0 => assert_eq!(deque.make_contiguous(), &model[..]),
            _ => deque.shrink_to_fit(),
        }
        assert_eq!(deque, model);
    }
}

#[test]
fn heap_layout_is_that_of_rust() {
    let mut heap = BinaryHeap::from([3, 1, 4, 1, 5, 9, 2, 6]);
    heap.push(7);
    heap.pop();
    heap.extend([8, 0]);
    *heap.peek_mut().unwrap() = 2;
    assert_eq!(format!("{heap:?}"), "[7, 6, 4, 2, 5, 3, 2, 1, 1, 0]");
    assert_eq!(heap.into_sorted_vec(), [0, 1, 1, 2, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn lists_split_and_join() {
    let mut list: LinkedList<i32> = (1..6).collect();
    let mut later = list.split_off(3);
    later.push_front(0);
    later.append(&mut list);
    assert_eq!(later.extract_if(|n| *n % 5 == 0).collect::<Vec<_>>(), [0, 5]);
    assert_eq!(format!("{list:?} {later:?}"), "[] [4, 1, 2, 3]");
    assert!(later.iter().rev().eq(&[3, 2, 1, 4]));
}
