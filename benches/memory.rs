//! Layered memory against copying the whole object on the first write after a fork.
//!
//! Each of 10,000 live states forks from an earlier one, writes a few cells of an `int[1024]`, and reads some.
//! Run it with `cargo bench --bench memory`.

// The module is private to the crate, and this uses only part of it.
#[allow(dead_code, unused_imports)]
#[path = "../src/memory/mod.rs"]
mod memory;

use std::hint::black_box;
use std::rc::Rc;
use std::time::{Duration, Instant};

use memory::Cells;

#[global_allocator]
static ALLOCATOR: &stats_alloc::StatsAlloc<std::alloc::System> = &stats_alloc::INSTRUMENTED_SYSTEM;

const CELLS: u32 = 1024;
const STATES: usize = 10_000;
const WRITES: u32 = 4;
const READS: u32 = 16;
const REPEATS: usize = 9;

/// As large as a cell of the executor's.
type Value = u64;

trait Array: Clone {
    fn get(&self, index: u32) -> Value;
    fn set(&mut self, index: u32, value: Value);
}

impl Array for Cells<Value, u32> {
    fn get(&self, index: u32) -> Value {
        self.read(index, |_, _| {})
    }

    fn set(&mut self, index: u32, value: Value) {
        self.write(index, value);
    }
}

impl Array for Rc<Vec<Value>> {
    fn get(&self, index: u32) -> Value {
        self[index as usize]
    }

    fn set(&mut self, index: u32, value: Value) {
        Rc::make_mut(self)[index as usize] = value;
    }
}

/// The bytes that the states hold, the time to make them, and the sum of what they read.
fn run(first: &impl Array) -> (usize, Duration, Value) {
    let (region, start) = (stats_alloc::Region::new(ALLOCATOR), Instant::now());
    let (mut random, mut states, mut sum) = (fastrand::Rng::with_seed(0), vec![first.clone()], 0);
    while states.len() < STATES {
        // Breadth first, where most states are live at once.
        let mut state = states[(states.len() - 1) / 2].clone();
        (0..WRITES).for_each(|_| state.set(random.u32(..CELLS), random.u64(..1000)));
        sum += (0..READS).map(|_| state.get(random.u32(..CELLS))).sum::<Value>();
        states.push(state);
    }
    let (elapsed, change) = (start.elapsed(), region.change());
    black_box(states);
    (change.bytes_allocated - change.bytes_deallocated, elapsed, sum)
}

fn best_of(first: &impl Array) -> (usize, Duration, Value) {
    (0..REPEATS).map(|_| run(first)).min().unwrap_or_default()
}

fn main() {
    let (layered, copied) = (best_of(&Cells::new(CELLS, 0)), best_of(&Rc::new(vec![0; CELLS as usize])));
    assert_eq!(layered.2, copied.2, "the two must read the same values");
    println!("| memory | megabytes | milliseconds |\n| --- | --- | --- |");
    for (name, (bytes, time, _)) in [("layered", layered), ("copied whole", copied)] {
        println!("| {name} | {:.1} | {:.1} |", bytes as f64 / 1e6, time.as_secs_f64() * 1e3);
    }
    let (less, time) = (copied.0 as f64 / layered.0 as f64, layered.1.as_secs_f64() / copied.1.as_secs_f64());
    println!("\nLayers take {less:.0} times less memory, in {time:.2} times the time.");
}
