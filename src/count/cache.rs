//! Counts of slices, shared between paths, submissions and threads.
//!
//! Counting a slice is a pure function of its canonical form and the work allowed, and those two are the key. A hit
//! charges what the count first cost, so no output depends on what the cache holds.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::choose::{self, Counted};
use crate::budget::{Budget, Work};
use crate::term::Formula;

/// Past this many stored terms (some 60 MB), the cache starts again.
const MAX_TERMS: usize = 1 << 20;
/// A count is kept only if it cost this much work for each term that has to be stored.
const WORTH_KEEPING: Work = 200;

#[derive(Clone, Debug, Default)]
pub struct Cache(Arc<Mutex<Store>>);

#[derive(Debug, Default)]
struct Store {
    entries: FxHashMap<(Formula, Work), Entry>,
    terms: usize,
}

#[derive(Clone, Debug)]
struct Entry {
    counted: Option<Counted>,
    work: Work,
}

impl Cache {
    fn store(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep(&self, key: (Formula, Work), entry: &Entry) {
        let size = key.0.terms().len();
        if entry.work < size as Work * WORTH_KEEPING {
            return;
        }
        let mut store = self.store();
        if store.terms + size > MAX_TERMS {
            *store = Store::default();
        }
        store.terms += size;
        store.entries.insert(key, entry.clone());
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.store().entries.len()
    }
}

pub fn count(cache: Option<&Cache>, formula: &Formula, budget: &mut Budget) -> Option<Counted> {
    // Most rows are counted within one small allowance, and so share an entry whatever their callers' budgets.
    if choose::is_row(formula.variables())
        && budget.left() >= choose::BRIEF
        && let Some(counted) = count_within(cache, formula, choose::BRIEF, budget)
    {
        return Some(counted);
    }
    count_within(cache, formula, rounded_down(budget.left()), budget)
}

fn count_within(cache: Option<&Cache>, formula: &Formula, allowance: Work, budget: &mut Budget) -> Option<Counted> {
    let key = (formula.clone(), allowance);
    let known = cache.and_then(|cache| cache.store().entries.get(&key).cloned());
    let entry = known.unwrap_or_else(|| {
        let mut allowed = Budget::new(allowance);
        let counted = choose::count(formula, &mut allowed);
        let entry = Entry { counted, work: allowed.spent().min(allowance) };
        if let Some(cache) = cache {
            cache.keep(key, &entry);
        }
        entry
    });
    budget.spend(entry.work).ok()?;
    entry.counted
}

/// Keeps three significant bits, so that budgets which are nearly equal share their entries.
fn rounded_down(work: Work) -> Work {
    let dropped = work.checked_ilog2().unwrap_or(0).saturating_sub(2);
    work >> dropped << dropped
}
