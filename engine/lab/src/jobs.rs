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

    /// A thread and its sandbox cost as much as judging about this many mutants.
    const ITEMS_PER_THREAD: usize = 8;
    const STACK_BYTES: usize = 16 << 20;

    let next = AtomicUsize::new(0);
    let take = || items.get(next.fetch_add(1, Ordering::Relaxed));
    let (sender, results) = std::sync::mpsc::channel();
    std::thread::scope(|scope| {
        for _ in 1..threads.min(items.len().div_ceil(ITEMS_PER_THREAD)) {
            let sender = sender.clone();
            let help = move || {
                // Where there is no room for another sandbox or thread, the others do its share.
                let Ok(mut sandbox) = module.sandbox() else { return };
                while take().is_some_and(|item| sender.send(task(&mut sandbox, item)).is_ok()) {}
            };
            drop(std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help));
        }
        drop(sender);
        while let Some(item) = take() {
            record(task(&mut sandbox, item)?);
            results.try_iter().try_for_each(|done| done.map(&mut *record))?;
        }
        results.into_iter().try_for_each(|done| done.map(&mut *record))
    })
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
