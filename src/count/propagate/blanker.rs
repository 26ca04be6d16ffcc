//! Forgets the values that a state's conditions have made irrelevant.

use super::keys::{Keys, Layout};
use crate::budget::Work;
use crate::count::relevance::Future;

/// Remembers its answer for each set of conditions.
pub struct Blanker {
    future: Future,
    layout: Layout,
    flags: usize,
    flag_mask: Vec<u64>,
    seen: Keys,
    /// For each set of conditions, whether the formula may yet hold, and a key with ones in the columns that matter.
    may_hold: Vec<bool>,
    masks: Vec<u64>,
    /// Work done and not yet charged.
    pub owed: Work,
}

impl Blanker {
    pub fn new(future: Future, layout: &Layout, flags: usize, lookups: usize) -> Blanker {
        let flag_mask = layout.mask(|column| column < flags);
        let seen = Keys::new(&flag_mask, lookups);
        Blanker { future, layout: layout.clone(), flags, flag_mask, seen, may_hold: vec![], masks: vec![], owed: 0 }
    }

    /// Blanks `key`, and says whether the formula may yet hold there. `scratch` is as long as the key.
    #[inline(always)]
    pub fn blank(&mut self, key: &mut [u64], scratch: &mut [u64]) -> bool {
        (0..key.len()).for_each(|word| scratch[word] = key[word] & self.flag_mask[word]);
        let (number, is_new) = self.seen.number(scratch);
        if is_new {
            self.learn(scratch);
        }
        let mask = &self.masks[number * key.len()..][..key.len()];
        (0..key.len()).for_each(|word| key[word] &= mask[word]);
        self.may_hold[number]
    }

    #[inline(never)]
    fn learn(&mut self, key: &[u64]) {
        let future = &mut self.future;
        future.assume(self.layout.truths(self.flags, key));
        self.may_hold.push(future.may_hold());
        self.masks.extend(self.layout.mask(|column| future.needs_column(column)));
        self.owed += future.cost();
    }
}
