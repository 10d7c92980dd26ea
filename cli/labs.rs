//! Opens the engine, and shares snippets among threads that each have their own.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use mutarium_lab::{Lab, Library};

/// Each snippet may start as many threads for its mutants as there are jobs, so few are taken at once.
const MOST_AT_ONCE: usize = 4;

pub fn open() -> Lab {
    Lab::new(Library::open(mutarium_library::IMAGE))
}

pub fn cores() -> usize {
    // Counting the cores reads several files of the operating system, so it is not done for each snippet.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
    *CORES
}

/// The result of `work` for each item, in order. The calling thread works too, with `lab`; each other opens its own.
pub fn map<Item: Sync, Done: Send>(
    lab: &Lab,
    jobs: usize,
    items: &[Item],
    work: impl Fn(&Lab, &Item) -> Done + Sync,
) -> Vec<Done> {
    let threads = jobs.min(items.len()).min(MOST_AT_ONCE);
    let threads = if threads > 1 && has_limited_address_space() { 1 } else { threads };
    let next = AtomicUsize::new(0);
    let share = |lab: &Lab| -> Vec<(usize, Done)> {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|index| Some((index, work(lab, items.get(index)?)))).collect()
    };
    let mut done = thread::scope(|scope| {
        // If a thread cannot be started, the others take its items.
        let start = |_| {
            thread::Builder::new().stack_size(crate::STACK_BYTES).spawn_scoped(scope, || share(&open())).ok()
        };
        let helpers: Vec<_> = (1..threads).filter_map(start).collect();
        let mut done = share(lab);
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, done)| done).collect()
}

/// A sandbox reserves gigabytes of addresses. Under `ulimit -v`, one snippet could leave none for another.
pub fn has_limited_address_space() -> bool {
    cfg_select! {
        target_os = "linux" => rlimit::Resource::AS.get_soft().is_ok_and(|limit| limit != rlimit::INFINITY),
        _ => false,
    }
}
