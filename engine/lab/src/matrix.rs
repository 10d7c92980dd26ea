//! What the kill matrix says about the tests.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mutarium_report::{Matrix, Report};
use rustc_hash::FxHashMap;

/// Each mutant's `killed_by` must hold all the tests that detect it.
pub fn analyse(report: &Report) -> Matrix {
    let tests: Vec<&str> = report.tests().filter(|test| !test.ignored).map(|test| test.id.as_str()).collect();
    let mut by_id: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (position, (_, mutant)) in report.mutants().enumerate() {
        mutant.killed_by.iter().for_each(|id| by_id.entry(id).or_default().push(position));
    }
    let kills: Vec<_> = tests.iter().map(|id| by_id.remove(id).unwrap_or_default()).collect();
    let is_needed = cover(&kills, report.mutants().count());
    let mut matrix = Matrix::default();
    for ((test, kills), is_needed) in tests.into_iter().zip(&kills).zip(is_needed) {
        let list = match is_needed {
            true => &mut matrix.sufficient,
            false if kills.is_empty() => &mut matrix.kill_nothing,
            false => &mut matrix.redundant,
        };
        list.push(test.to_owned());
    }
    matrix
}

/// Which tests to keep so that every killed mutant stays killed. The smallest such set is NP-hard to find, so
/// this takes the test that adds most again and again, and then drops those that later ones made needless.
fn cover(kills: &[Vec<usize>], mutant_count: usize) -> Vec<bool> {
    let mut killers = vec![0u32; mutant_count];
    let mut is_needed = vec![false; kills.len()];
    // What a test adds only ever shrinks, so an entry that is still right when it comes up is the best.
    let mut queue: BinaryHeap<_> =
        kills.iter().enumerate().map(|(test, kills)| (kills.len(), Reverse(test))).collect();
    while let Some((promised @ 1.., Reverse(test))) = queue.pop() {
        let adds = kills[test].iter().filter(|&&mutant| killers[mutant] == 0).count();
        if adds < promised {
            queue.push((adds, Reverse(test)));
        } else {
            is_needed[test] = true;
            kills[test].iter().for_each(|&mutant| killers[mutant] += 1);
        }
    }
    for (kills, is_needed) in kills.iter().zip(&mut is_needed) {
        if *is_needed && kills.iter().all(|&mutant| killers[mutant] > 1) {
            *is_needed = false;
            kills.iter().for_each(|&mutant| killers[mutant] -= 1);
        }
    }
    is_needed
}

#[cfg(test)]
mod tests {
    use super::cover;

    #[test]
    fn of_two_equal_tests_the_first_stays() {
        assert_eq!(cover(&[vec![0, 1], vec![0, 1], vec![]], 3), [true, false, false]);
    }

    #[test]
    fn a_large_test_goes_when_needed_ones_do_its_work() {
        assert_eq!(cover(&[vec![0, 1, 2, 3], vec![0, 1, 4], vec![2, 3, 5]], 6), [false, true, true]);
    }
}
