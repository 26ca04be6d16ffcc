//! What the system allows a worker. These limits lie well past the counted ones, so no ordinary grade depends on them.

use std::ffi::c_long;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde::{Deserialize, Serialize};

use crate::budget::STACK_BYTES;

const HEAP_BYTES: f64 = (1 << 30) as f64;
const CPU_SECONDS_FOR_A_PART: f64 = 120.0;
/// Only hints use a second thread, and they gain little from more than these.
const MOST_THREADS: usize = 8;
/// On Linux, a third of the usual share of a busy core.
const BACKGROUND_NICENESS: i32 = 5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Allowance {
    heap_bytes: u64,
    /// For each request.
    cpu_seconds: u64,
    pub(super) threads: usize,
    niceness: i32,
}

impl Allowance {
    /// For requests that each grade `parts` methods with `budget` times the usual work.
    pub fn new(budget: f64, parts: usize, threads: usize) -> Allowance {
        let scale = budget.max(1.0);
        Allowance {
            heap_bytes: (HEAP_BYTES * scale) as u64,
            cpu_seconds: (CPU_SECONDS_FOR_A_PART * scale * parts as f64) as u64,
            threads: threads_that_fit(threads.min(MOST_THREADS)),
            niceness: 0,
        }
    }

    /// For work that gives up the processor to any other.
    pub fn in_background(self) -> Allowance {
        Allowance { niceness: BACKGROUND_NICENESS, ..self }
    }

    /// Holds this process to it.
    pub(super) fn impose(&self) {
        _ = rustix::process::nice(self.niceness);
        set_soft_limit(Resource::Core, 0);
        let data = self.heap_bytes.saturating_add((self.threads * STACK_BYTES) as u64);
        set_soft_limit(Resource::Data, getrlimit(Resource::Data).current.map_or(data, |given| given.min(data)));
        self.renew();
    }

    /// Counts CPU time from now.
    pub(super) fn renew(&self) {
        // SAFETY: this is ISO C's `clock`, which takes nothing and touches no memory of ours.
        unsafe extern "C" {
            safe fn clock() -> c_long;
        }
        const CLOCKS_PER_SECOND: u64 = 1_000_000;
        let used = u64::try_from(clock()).unwrap_or(0).div_ceil(CLOCKS_PER_SECOND);
        set_soft_limit(Resource::Cpu, used.saturating_add(self.cpu_seconds));
    }
}

/// Where the system refuses, the worker goes without that limit.
fn set_soft_limit(resource: Resource, limit: u64) {
    let maximum = getrlimit(resource).maximum;
    _ = setrlimit(resource, Rlimit { current: Some(maximum.map_or(limit, |most| most.min(limit))), maximum });
}

/// How many of `wanted` threads this process may grade on. A stack counts in full against a limit on data, however
/// little of it is used, so stacks may take a third of the limit.
pub fn threads_that_fit(wanted: usize) -> usize {
    let fitting = getrlimit(Resource::Data).current.map_or(u64::MAX, |limit| limit / 3 / STACK_BYTES as u64);
    (wanted as u64).min(fitting).max(1) as usize
}
