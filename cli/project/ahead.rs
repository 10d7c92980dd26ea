//! Has idle cores compile the dependencies that the compiler is likely to ask for next. A wrong guess only costs time.

use std::collections::{HashSet, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::dependencies::Product;

/// A position in the plan, and what is to be made of that crate.
pub type Job = (usize, Product);

#[derive(Default)]
pub struct Ahead {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    /// Whether ahead of time or on demand.
    started: HashSet<Job>,
    is_closed: bool,
}

/// Lets the workers end, also if the compiler panics.
struct Closing<'a>(&'a Ahead);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.queue().is_closed = true;
        self.0.changed.notify_all();
    }
}

impl Ahead {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, jobs: impl IntoIterator<Item = Job>) {
        self.queue().waiting.extend(jobs);
        self.changed.notify_all();
    }

    pub fn note_start(&self, job: Job) {
        self.queue().started.insert(job);
    }

    pub fn waiting(&self) -> Vec<Job> {
        self.queue().waiting.iter().copied().collect()
    }

    /// While `main` runs, so many threads do the jobs. Those that have not been started by its end are dropped.
    pub fn beside<T>(&self, threads: usize, work: impl Fn(Job) + Sync, main: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            let _closing = Closing(self);
            for _ in 0..threads {
                // Without the thread, its jobs are done on demand.
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, || std::iter::from_fn(|| self.next()).for_each(&work));
            }
            main()
        })
    }

    fn next(&self) -> Option<Job> {
        let mut queue = self.queue();
        while !queue.is_closed {
            match queue.waiting.pop_front() {
                Some(job) if queue.started.insert(job) => return Some(job),
                Some(_) => {}
                None => queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner),
            }
        }
        None
    }
}

/// Whether the text seems to hold a path that starts with the name.
pub fn seems_to_name(text: &str, name: &str) -> bool {
    let is_in_path = |character: char| character.is_alphanumeric() || "_:".contains(character);
    text.match_indices(&format!("{name}::")).any(|(start, _)| !text[..start].ends_with(is_in_path))
}
