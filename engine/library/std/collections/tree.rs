//! The store of an ordered map: a treap (Seidel and Aragon, 1996).
//!
//! It is a search tree by key and a heap by priority. Priorities are a fixed pseudo-random sequence, so the
//! depth is logarithmic for any order of keys, and the same on every run. Entries never move.

use super::table::{Shape, Store};
use crate::cmp::Ordering;
use crate::heap;
use crate::intrinsics::{offset, size_of, wrapping_add, wrapping_mul, wrapping_shr, wrapping_sub, write};

/// The links that lie in memory just before an entry.
struct Node {
    children: [Link; 2],
    parent: Link,
    priority: u64,
}

type Link = *mut Node;

const NONE: Link = 0 as Link;
pub(crate) const LEFT: usize = 0;
pub(crate) const RIGHT: usize = 1;

fn exists(link: Link) -> bool {
    link as usize != 0
}

fn entry_of(node: Link) -> *mut u8 {
    offset(node, 1) as *mut u8
}

fn node_of(entry: *mut u8) -> Link {
    offset(entry as Link, usize::MAX)
}

fn side_of(node: Link) -> usize {
    ((*(*node).parent).children[RIGHT] as usize == node as usize) as usize
}

fn outermost(mut node: Link, side: usize) -> Link {
    while exists(node) && exists((*node).children[side]) {
        node = (*node).children[side];
    }
    node
}

/// The node next in order on one side.
fn neighbour(mut node: Link, side: usize) -> Link {
    if exists((*node).children[side]) {
        return outermost((*node).children[side], side ^ 1);
    }
    while exists((*node).parent) && side_of(node) == side {
        node = (*node).parent;
    }
    (*node).parent
}

pub(crate) struct Tree {
    root: Link,
    pub(crate) len: u32,
    shape: Shape,
    /// How many priorities have been drawn.
    drawn: u32,
}

/// A missing child of a node, or the missing root.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    parent: Link,
    side: usize,
}

impl Tree {
    pub(crate) const fn new(shape: Shape) -> Tree {
        Tree { root: NONE, len: 0, shape, drawn: 0 }
    }
    /// `compare` says how the wanted key compares with that of an entry.
    pub(crate) fn search(&self, mut compare: impl FnMut(*mut u8) -> Ordering) -> Result<*mut u8, Vacancy> {
        let (mut node, mut vacancy) = (self.root, Vacancy { parent: NONE, side: LEFT });
        while exists(node) {
            let side = match compare(entry_of(node)) {
                Ordering::Less => LEFT,
                Ordering::Equal => return Ok(entry_of(node)),
                Ordering::Greater => RIGHT,
            };
            vacancy = Vacancy { parent: node, side };
            node = (*node).children[side];
        }
        Err(vacancy)
    }
    /// The place before the first entry or after the last.
    pub(crate) fn edge(&self, side: usize) -> Vacancy {
        Vacancy { parent: outermost(self.root, side), side }
    }
    pub(crate) fn end(&self, side: usize) -> Option<*mut u8> {
        if exists(self.root) { Some(entry_of(outermost(self.root, side))) } else { None }
    }

    fn attach(&mut self, node: Link, parent: Link, side: usize) {
        if exists(parent) { (*parent).children[side] = node } else { self.root = node }
        if exists(node) {
            (*node).parent = parent;
        }
    }
    fn replace(&mut self, old: Link, new: Link) {
        let parent = (*old).parent;
        self.attach(new, parent, if exists(parent) { side_of(old) } else { LEFT })
    }
    fn rotate_up(&mut self, node: Link) {
        let (parent, side) = ((*node).parent, side_of(node));
        self.replace(parent, node);
        self.attach((*node).children[side ^ 1], parent, side);
        self.attach(parent, node, side ^ 1);
    }

    /// How far into its allocation an entry lies, and the alignment of that allocation.
    fn header(&self) -> (usize, usize) {
        let align = if self.shape.align() > 8 { self.shape.align() } else { 8 };
        (wrapping_add(size_of::<Node>(), wrapping_sub(align, 1)) & !wrapping_sub(align, 1), align)
    }
    fn free(&self, node: Link) {
        let (header, align) = self.header();
        heap::free(offset(entry_of(node), wrapping_sub(0, header)), wrapping_add(header, self.shape.size()), align)
    }
    fn free_all(&self, node: Link) {
        if exists(node) {
            self.free_all((*node).children[LEFT]);
            self.free_all((*node).children[RIGHT]);
            self.free(node);
        }
    }
    fn next_priority(&mut self) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        self.drawn = wrapping_add(self.drawn, 1);
        let seed = wrapping_mul(self.drawn as u64, GOLDEN_RATIO);
        let mixed = wrapping_mul(seed ^ wrapping_shr(seed, 32), GOLDEN_RATIO);
        wrapping_mul(mixed ^ wrapping_shr(mixed, 29), GOLDEN_RATIO)
    }
}

impl Store for Tree {
    type Walk = Walk;
    type Vacancy = Vacancy;
    const DROPS_AFTER_PANIC: bool = true;

    fn walk(&self) -> Walk {
        Walk { ends: [outermost(self.root, LEFT), outermost(self.root, RIGHT)], len: Some(self.len as usize) }
    }
    fn claim(&mut self, vacancy: Vacancy) -> *mut u8 {
        let (header, align) = self.header();
        let entry = offset(heap::allocate(wrapping_add(header, self.shape.size()), align), header);
        let node = node_of(entry);
        write(node, Node { children: [NONE, NONE], parent: NONE, priority: self.next_priority() });
        self.attach(node, vacancy.parent, vacancy.side);
        while exists((*node).parent) && (*node).priority > (*(*node).parent).priority {
            self.rotate_up(node);
        }
        self.len = wrapping_add(self.len, 1);
        entry
    }
    fn remove(&mut self, entry: *mut u8) {
        let node = node_of(entry);
        loop {
            let [left, right] = (*node).children;
            if !exists(left) || !exists(right) {
                self.replace(node, if exists(left) { left } else { right });
                break;
            }
            self.rotate_up(if (*left).priority > (*right).priority { left } else { right });
        }
        self.free(node);
        self.len = wrapping_sub(self.len, 1);
    }
    fn clear(&mut self) {
        *self = Tree::new(self.shape);
    }
    fn duplicate(&self) -> Tree {
        let mut tree = Tree::new(self.shape);
        let mut last = NONE;
        while tree.len < self.len {
            last = node_of(tree.claim(Vacancy { parent: last, side: RIGHT }));
        }
        tree
    }
}

impl Drop for Tree {
    fn drop(&mut self) { self.free_all(self.root) }
}

#[derive(Clone)]
pub(crate) struct Walk {
    /// The first and last nodes left, or none.
    ends: [Link; 2],
    len: Option<usize>,
}

impl Walk {
    /// The entries between two places. `end` must not come before `start`.
    pub(crate) fn between(start: Vacancy, end: Vacancy) -> Walk {
        let beside = |place: Vacancy, side: usize| {
            if place.side == side { neighbour(place.parent, side) } else { place.parent }
        };
        let is_empty = start.parent as usize == end.parent as usize && start.side == end.side;
        Walk { ends: if is_empty { [NONE, NONE] } else { [beside(start, RIGHT), beside(end, LEFT)] }, len: None }
    }
    fn step(&mut self, side: usize) -> Option<*mut u8> {
        let node = self.ends[side];
        if !exists(node) {
            return None;
        }
        if node as usize == self.ends[side ^ 1] as usize {
            self.ends = [NONE, NONE];
        } else {
            self.ends[side] = neighbour(node, side ^ 1);
        }
        if let Some(len) = &mut self.len {
            *len = wrapping_sub(*len, 1);
        }
        Some(entry_of(node))
    }
}

impl Iterator for Walk {
    type Item = *mut u8;
    fn next(&mut self) -> Option<*mut u8> { self.step(LEFT) }
    fn size_hint(&self) -> (usize, Option<usize>) { (self.len.unwrap_or(0), self.len) }
}

impl DoubleEndedIterator for Walk {
    fn next_back(&mut self) -> Option<*mut u8> { self.step(RIGHT) }
}

impl Default for Walk {
    fn default() -> Walk { Walk { ends: [NONE, NONE], len: Some(0) } }
}
