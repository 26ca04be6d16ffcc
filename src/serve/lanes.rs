//! Queues for grading, each with threads of its own, so that costly work never stands in front of cheap work.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

use super::refusal::Refusal;
use crate::budget::STACK_BYTES;

/// The longest that other work holds back for the quick lane.
const COURTESY: Duration = Duration::from_secs(2);

pub struct Lanes {
    /// Every attempt, with a small budget.
    pub(super) quick: Lane,
    /// The attempts that need the whole budget, and their hints.
    pub(super) slow: Lane,
    /// The upper rungs of the other attempts' hints.
    pub(super) hints: Lane,
    /// The first run of each reference.
    pub(super) preparing: Lane,
}

pub(super) struct Lane {
    pool: ThreadPool,
    /// For work that is running or waiting.
    places: Semaphore,
    /// Handed out in order of arrival.
    threads: Semaphore,
}

impl Lanes {
    pub fn start(jobs: usize, queue: usize) -> Result<Lanes, ThreadPoolBuildError> {
        Ok(Lanes {
            quick: Lane::start(jobs, queue)?,
            // With two, one endless loop leaves the lane open.
            slow: Lane::start(jobs.max(2), queue)?,
            hints: Lane::start(jobs, queue)?,
            preparing: Lane::start(jobs, queue)?,
        })
    }

    /// Lets the attempts that are now in the quick lane go first.
    pub(super) async fn give_way(&self) {
        _ = tokio::time::timeout(COURTESY, self.quick.threads.acquire()).await;
    }
}

impl Lane {
    fn start(threads: usize, queue: usize) -> Result<Lane, ThreadPoolBuildError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?;
        Ok(Lane { pool, places: Semaphore::new(threads + queue), threads: Semaphore::new(threads) })
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Refusal> {
        let _place = self.places.try_acquire().map_err(|_| Refusal::QueueFull)?;
        let _thread = self.threads.acquire().await;
        let (sender, receiver) = oneshot::channel();
        self.pool.spawn(move || _ = sender.send(catch_unwind(AssertUnwindSafe(work))));
        receiver.await.ok().and_then(Result::ok).ok_or_else(Refusal::panicked)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn with_lanes(test: impl AsyncFnOnce(&'static Lanes)) {
        let lanes = Box::leak(Box::new(Lanes::start(1, 0).unwrap()));
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(test(lanes));
    }

    #[test]
    fn a_panic_costs_only_its_own_work() {
        with_lanes(async |lanes| {
            assert!(matches!(lanes.quick.run::<()>(|| panic!("on purpose")).await, Err(Refusal::Fault { .. })));
            assert_eq!(lanes.quick.run(|| 7).await.unwrap(), 7);
        });
    }

    #[test]
    fn a_full_lane_refuses_and_leaves_the_others_open() {
        with_lanes(async |lanes| {
            let (release, released) = mpsc::channel();
            let stuck = tokio::spawn(lanes.hints.run(move || released.recv().unwrap()));
            tokio::task::yield_now().await;
            assert!(matches!(lanes.hints.run(|| ()).await, Err(Refusal::QueueFull)));
            assert_eq!(lanes.quick.run(|| 7).await.unwrap(), 7);
            release.send(8).unwrap();
            assert_eq!(stuck.await.unwrap().unwrap(), 8);
        });
    }
}
