//! Forgets the values that a state's conditions have made irrelevant.

use super::keys::{Keys, Layout};
use crate::budget::Work;
use crate::count::relevance::Future;

/// Remembers its answer for each set of conditions.
pub struct DontCares {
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

impl DontCares {
    pub fn new(future: Future, layout: &Layout, flags: usize, lookups: usize) -> DontCares {
        let flag_mask = layout.mask(|column| column < flags);
        let seen = Keys::new(&flag_mask, lookups);
        DontCares { future, layout: layout.clone(), flags, flag_mask, seen, may_hold: vec![], masks: vec![], owed: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes() + size_of_val(&self.masks[..])
    }

    /// Calls `keep` with each lane on which the formula may yet hold, and a key with ones in the columns that matter
    /// there. `packed` has the lanes' keys word by word, and `flags` is scratch as long as one key.
    #[inline(always)]
    pub fn sift(&mut self, packed: &[u64], flags: &mut [u64], mut keep: impl FnMut(usize, &[u64])) {
        let (words, mut first) = (flags.len(), 0);
        let lanes = packed.len() / words;
        while first < lanes {
            (0..words).for_each(|word| flags[word] = packed[word * lanes + first] & self.flag_mask[word]);
            let (number, is_new) = self.seen.number(flags);
            if is_new {
                self.learn(flags);
            }
            // Neighbours mostly share their conditions, and then one look-up does for them all.
            let flag_mask = &self.flag_mask[..words];
            let differs =
                |lane: usize| (0..words).any(|word| packed[word * lanes + lane] & flag_mask[word] != flags[word]);
            let end = (first + 1..lanes).find(|&lane| differs(lane)).unwrap_or(lanes);
            if self.may_hold[number] {
                let mask = &self.masks[number * words..][..words];
                for lane in first..end {
                    keep(lane, mask);
                }
            }
            first = end;
        }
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
