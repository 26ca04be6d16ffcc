//! Results by the essence of the program that they are about, so that a class's lookalikes are worked out once.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::Grader;
use crate::exec::{Essence, Job};
use crate::exercise::Solution;

/// Past this, it starts again.
const MOST_BYTES: usize = 32 << 20;
const BYTES_OF_AN_ESSENCE: usize = 16 << 10;

/// A result depends on the program and on the bits of the budget's scale.
pub type Likeness = (Essence, u64);

/// What it holds saves time, and changes no result.
pub struct Lookalikes<T> {
    kept: Mutex<(FxHashMap<Likeness, T>, usize)>,
    bytes_of: fn(&T) -> usize,
}

impl Grader {
    pub fn likeness(&self, solution: &Solution) -> Option<Likeness> {
        Some((Job::solution(&self.task, solution).essence()?, self.space.scale.to_bits()))
    }
}

impl<T: Clone> Lookalikes<T> {
    pub fn new(bytes_of: fn(&T) -> usize) -> Lookalikes<T> {
        Lookalikes { kept: Mutex::default(), bytes_of }
    }

    fn kept(&self) -> MutexGuard<'_, (FxHashMap<Likeness, T>, usize)> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get_or_find<E>(&self, likeness: Option<Likeness>, find: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let Some(likeness) = likeness else { return find() };
        let known = self.kept().0.get(&likeness).cloned();
        known.map(Ok).unwrap_or_else(|| {
            let found = find()?;
            let (mut kept, bytes) = (self.kept(), (self.bytes_of)(&found) + BYTES_OF_AN_ESSENCE);
            if kept.1 + bytes > MOST_BYTES {
                *kept = Default::default();
            }
            if bytes <= MOST_BYTES {
                kept.1 += bytes;
                kept.0.insert(likeness, found.clone());
            }
            Ok(found)
        })
    }
}
