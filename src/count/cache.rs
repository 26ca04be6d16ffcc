//! Counts of slices, shared between paths, submissions and threads.
//!
//! Counting a slice is a pure function of its canonical form, the favourite counter and the work allowed, and those
//! are the key. A hit charges what the count first cost, so no output depends on what the cache holds.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::engines::{self, Counted};
use crate::budget::{Budget, Work};
use crate::plan::Ledger;
use crate::term::Formula;

/// Past this many stored terms (some 30 MB), the cache starts again.
const MAX_TERMS: usize = 1 << 19;
/// A count is kept only if it cost this much work for each term that has to be stored.
const WORTH_KEEPING: Work = 200;
/// Enough for most counts over arrays and strings.
const BRIEF: Work = 40 << 20;

#[derive(Clone, Debug, Default)]
pub struct Cache(Arc<Mutex<Store>>);

type Key = (Formula, Option<&'static str>, Work);

#[derive(Debug, Default)]
struct Store {
    entries: FxHashMap<Key, Entry>,
    terms: usize,
}

#[derive(Clone, Debug)]
struct Entry {
    counted: Option<Counted>,
    work: Work,
    ledger: Ledger,
}

impl Cache {
    fn store(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep(&self, key: Key, entry: &Entry) {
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

/// What `count` gives for the formula, which must depend on nothing else but the favourite and the work allowed.
pub fn look_up(
    cache: Option<&Cache>,
    (formula, favourite): (&Formula, Option<&'static str>),
    budget: &mut Budget,
    ledger: &mut Ledger,
    count: impl Fn(&mut Budget, &mut Ledger) -> Option<Counted>,
) -> Option<Counted> {
    let mut count_within = |allowance: Work, budget: &mut Budget| {
        let key = (formula.clone(), favourite, allowance);
        let known = cache.and_then(|cache| cache.store().entries.get(&key).cloned());
        let entry = known.unwrap_or_else(|| {
            let (mut allowed, mut ledger) = (Budget::new(allowance), Ledger::default());
            let counted = count(&mut allowed, &mut ledger);
            let entry = Entry { counted, work: allowed.spent().min(allowance), ledger };
            cache.iter().for_each(|cache| cache.keep(key.clone(), &entry));
            entry
        });
        ledger.extend(&entry.ledger);
        budget.spend(entry.work).ok()?;
        entry.counted
    };
    // Most rows are counted within one small allowance, and so share an entry whatever their callers' budgets.
    let is_brief_first = engines::is_row(formula.variables()) && budget.left() >= 2 * BRIEF;
    let briefly = if is_brief_first { count_within(BRIEF, budget) } else { None };
    briefly.or_else(|| count_within(rounded_down(budget.left()), budget))
}

/// Keeps three significant bits, so that budgets which are nearly equal share their entries.
fn rounded_down(work: Work) -> Work {
    let dropped = work.checked_ilog2().unwrap_or(0).saturating_sub(2);
    work >> dropped << dropped
}
