//! Lets one submission use the cores that nothing else is using.
//!
//! Rayon does not serve here: a thread that waits for its chunks takes up other submissions, which may need a lock that
//! it holds. Callers cut their work into a fixed number of chunks, so no result depends on how many cores there are.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Enough to compile a method of the library.
const STACK_BYTES: usize = 16 << 20;
const MOST_HELPERS: usize = 15;

static SPARE: AtomicUsize = AtomicUsize::new(0);

/// Says that this process has so many cores beyond the one that it grades on.
pub fn lend(spare: usize) {
    SPARE.store(spare.min(MOST_HELPERS), Ordering::Relaxed);
}

/// The result for each chunk, in order.
pub fn map<R: Send>(chunks: usize, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
    let (spare, next) = (SPARE.swap(0, Ordering::Relaxed), AtomicUsize::new(0));
    let take_part = || {
        let queue = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        queue.take_while(|&chunk| chunk < chunks).map(|chunk| (chunk, work(chunk))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, take_part).ok();
        let helpers: Vec<_> = (0..spare.min(chunks.saturating_sub(1))).filter_map(spawn).collect();
        let own = take_part();
        let theirs =
            helpers.into_iter().flat_map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        theirs.chain(own).collect::<Vec<_>>()
    });
    SPARE.fetch_add(spare, Ordering::Relaxed);
    results.sort_unstable_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
