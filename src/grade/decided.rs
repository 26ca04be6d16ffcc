//! Decisions by the essence of the program that they are about, so that a class's lookalikes are decided once.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::decide::Decision;
use crate::exec::Essence;

/// Past this, it starts again.
const MOST_BYTES: usize = 32 << 20;
const BYTES_OF_AN_ESSENCE: usize = 16 << 10;

/// A decision depends on the program and on the bits of the budget's scale.
pub(super) type Key = (Essence, u64);

/// What it holds saves time, and changes no result.
#[derive(Default)]
pub(super) struct Decided(Mutex<(FxHashMap<Key, Decision>, usize)>);

impl Decided {
    fn kept(&self) -> MutexGuard<'_, (FxHashMap<Key, Decision>, usize)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get_or_decide<E>(
        &self,
        key: Option<Key>,
        decide: impl FnOnce() -> Result<Decision, E>,
    ) -> Result<Decision, E> {
        let Some(key) = key else { return decide() };
        let known = self.kept().0.get(&key).cloned();
        known.map(Ok).unwrap_or_else(|| {
            let decision = decide()?;
            let (mut kept, bytes) = (self.kept(), decision.set.bytes() + BYTES_OF_AN_ESSENCE);
            if kept.1 + bytes > MOST_BYTES {
                *kept = Default::default();
            }
            if bytes <= MOST_BYTES {
                kept.1 += bytes;
                kept.0.insert(key, decision.clone());
            }
            Ok(decision)
        })
    }
}
