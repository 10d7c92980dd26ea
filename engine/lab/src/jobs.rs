//! Shares work among threads, each with a sandbox of its own.

use mutarium_sandbox::{HostError, Module, Sandbox};

type Task<'a, Item, Done> = &'a (dyn Fn(&mut Sandbox, &Item) -> Result<Done, HostError> + Sync);

/// Does `task` for each item. `record` is called on this thread, in no fixed order.
#[cfg(not(target_arch = "wasm32"))]
pub fn share<Item: Sync, Done: Send>(
    module: &Module,
    mut sandbox: Sandbox,
    threads: usize,
    items: &[Item],
    task: Task<Item, Done>,
    record: &mut dyn FnMut(Done),
) -> Result<(), HostError> {
    use std::sync::atomic::{AtomicUsize, Ordering};

    /// Threads and their sandboxes pay once the work so far and the items to come are worth this much fuel.
    const FUEL_BEFORE_SHARING: u64 = 2_000_000;
    const FUEL_PER_ITEM: u64 = 20_000;

    let mut items = items;
    while let [item, rest @ ..] = items
        && (threads < 2
            || rest.is_empty()
            || module.fuel_spent() + items.len() as u64 * FUEL_PER_ITEM < FUEL_BEFORE_SHARING)
    {
        record(task(&mut sandbox, item)?);
        items = rest;
    }
    let next = AtomicUsize::new(0);
    let take = || items.get(next.fetch_add(1, Ordering::Relaxed));
    // A thread for whose sandbox there is no room stops, and returns the item that it was at.
    let work = |mut sandbox: Sandbox, record: &mut dyn FnMut(Done)| {
        std::iter::from_fn(take).find(|item| task(&mut sandbox, item).map(&mut *record).is_err())
    };
    let (sender, results) = std::sync::mpsc::channel();
    let mut undone = Vec::new();
    std::thread::scope(|scope| {
        let start = |_| {
            let sender = sender.clone();
            let help = move || work(module.sandbox().ok()?, &mut |done| drop(sender.send(done)));
            std::thread::Builder::new()
                .stack_size(mutarium_sandbox::THREAD_STACK_BYTES)
                .spawn_scoped(scope, help)
                .ok()
        };
        let helpers: Vec<_> = (1..threads.min(items.len())).filter_map(start).collect();
        drop(sender);
        undone.extend(work(sandbox, &mut |done| {
            record(done);
            results.try_iter().for_each(&mut *record);
        }));
        results.iter().for_each(&mut *record);
        for helper in helpers {
            undone.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
    });
    undone.extend(std::iter::from_fn(take));
    if !undone.is_empty() {
        let mut sandbox = module.sandbox()?;
        undone.into_iter().try_for_each(|item| task(&mut sandbox, item).map(&mut *record))?;
    }
    Ok(())
}

/// A browser worker has one thread.
#[cfg(target_arch = "wasm32")]
pub fn share<Item, Done>(
    _module: &Module,
    mut sandbox: Sandbox,
    _threads: usize,
    items: &[Item],
    task: Task<Item, Done>,
    record: &mut dyn FnMut(Done),
) -> Result<(), HostError> {
    items.iter().try_for_each(|item| task(&mut sandbox, item).map(&mut *record))
}
