//! `--timings`: how long each stage of a run took.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use mutarium_lab::stage;

use crate::output;

thread_local! {
    static CHANGES: RefCell<Vec<(&'static str, Instant)>> = const { RefCell::new(Vec::new()) };
}

/// Does `work`, and then prints the time of each of its stages to standard error.
pub fn around<T>(work: impl FnOnce() -> T) -> T {
    stage::listen(note);
    note(stage::OUTSIDE);
    let done = work();
    note(stage::OUTSIDE);

    let mut totals: Vec<(&str, Duration)> = Vec::new();
    for [(name, start), (_, end)] in CHANGES.take().array_windows() {
        match totals.iter_mut().find(|(known, _)| known == name) {
            Some((_, total)) => *total += *end - *start,
            None => totals.push((name, *end - *start)),
        }
    }
    totals.rotate_left(1);
    totals.push(("total", totals.iter().map(|(_, total)| total).sum()));
    let line = |(name, time): (&str, Duration)| format!("{:>10.3} ms  {name}\n", time.as_secs_f64() * 1e3);
    output::warn(&totals.into_iter().map(line).collect::<String>());
    done
}

fn note(name: &'static str) {
    CHANGES.with_borrow_mut(|changes| changes.push((name, Instant::now())));
}
