//! The engine's one sort.
//!
//! Every use of the standard library's sorts is a copy of about 4 KB in the browser's download. Here it sorts
//! positions, through a comparison that it cannot see into, so there is one copy for all types and keys.

use std::cmp::Ordering;

/// Stable sorts that share their code.
pub trait Sort<T> {
    /// Like `sort_by`.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Like `sort_by_key`.
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|left, right| key(left).cmp(&key(right)));
    }

    /// Like `sort`.
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let partners = swaps(self.len(), &|left, right| compare(&self[left], &self[right]));
        for (position, &partner) in partners.iter().enumerate() {
            self.swap(position, partner);
        }
    }
}

/// The position to swap each position with, from first to last, to bring `len` items into order.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..len).all(|position| compare(position - 1, position).is_le()) {
        return Vec::new();
    }
    let mut sources: Vec<usize> = (0..len).collect();
    sources.sort_by(|&left, &right| compare(left, right));
    for position in 0..len {
        // An item that began at an earlier position was swapped away from there, perhaps several times.
        let mut source = sources[position];
        while source < position {
            source = sources[source];
        }
        sources[position] = source;
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::Sort;

    #[test]
    fn agrees_with_the_stable_sort_on_every_short_list() {
        for len in 0..=6 {
            for digits in 0..4_u32.pow(len) {
                let mut items: Vec<(u32, u32)> = (0..len).map(|at| (digits >> (2 * at) & 3, at)).collect();
                let mut expected = items.clone();
                expected.sort_by_key(|&(key, _)| key);
                items.order_by_key(|&(key, _)| key);
                assert_eq!(items, expected);
            }
        }
    }
}
