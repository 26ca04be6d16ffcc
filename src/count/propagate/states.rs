//! States, each with the number of ways to reach it, and one such way.

use rug::Integer;
use rug::integer::Order;

use super::keys::{Keys, Layout};
use crate::budget::Exhausted;
use crate::count::prefetch::prefetch;
use crate::ir::Word;

/// A trail this long takes 50 MB.
const MAX_TRAIL: usize = 1 << 22;
const SHORT_TRAIL: usize = 1 << 18;

/// The end of a way through the inputs so far.
#[derive(Clone, Copy, Default)]
pub struct Origin(u32);

/// The ways by which states were first reached, which share their beginnings.
#[derive(Default)]
pub struct Trail {
    before: Vec<Origin>,
    values: Vec<Word>,
}

impl Trail {
    pub fn extend(&mut self, before: Origin, value: Word) -> Origin {
        self.before.push(before);
        self.values.push(value);
        Origin(self.values.len() as u32)
    }

    pub fn check_room(&self) -> Result<(), Exhausted> {
        if self.values.len() < MAX_TRAIL { Ok(()) } else { Err(Exhausted) }
    }

    pub fn is_long(&self) -> bool {
        self.values.len() > SHORT_TRAIL
    }

    /// Forgets the ways that lead to none of these states.
    pub fn prune(&mut self, mut live: Vec<&mut States>) {
        // By old origin: first whether it is needed, and then its new number.
        let mut places = vec![0; self.values.len() + 1];
        live.iter().flat_map(|states| &states.origins).for_each(|origin| places[origin.0 as usize] = 1);
        for (at, before) in self.before.iter().enumerate().rev() {
            places[before.0 as usize] |= places[at + 1];
        }
        places[0] = 0;
        let old = std::mem::take(self);
        for (at, (before, value)) in old.before.into_iter().zip(old.values).enumerate() {
            if places[at + 1] != 0 {
                places[at + 1] = self.extend(Origin(places[before.0 as usize]), value).0;
            }
        }
        live.iter_mut().flat_map(|states| &mut states.origins).for_each(|origin| origin.0 = places[origin.0 as usize]);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.before[..]) + size_of_val(&self.values[..])
    }

    /// The values of the inputs, last first.
    pub fn values(&self, end: Origin) -> impl Iterator<Item = Word> + '_ {
        let place = |origin: Origin| (origin.0 as usize).checked_sub(1);
        std::iter::successors(place(end), move |&at| place(self.before[at])).map(|at| self.values[at])
    }
}

pub struct States {
    pub layout: Layout,
    pub keys: Keys,
    /// How many words each count has, least significant first: enough for every assignment of the inputs so far.
    /// Counts wrap round there.
    pub limbs: usize,
    counts: Vec<u64>,
    origins: Vec<Origin>,
}

impl States {
    /// Room for the results of about `transitions` transitions.
    pub fn new(layout: Layout, limbs: usize, transitions: usize) -> States {
        let keys = Keys::new(&layout.mask(|_| true), transitions);
        States { layout, keys, limbs, counts: Vec::new(), origins: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    pub fn bytes(&self) -> usize {
        self.keys.bytes() + size_of_val(&self.counts[..]) + size_of_val(&self.origins[..])
    }

    #[inline(always)]
    pub fn value(&self, state: usize, column: usize) -> Word {
        self.layout.fields[column].get(self.keys.get(state))
    }

    pub fn count(&self, state: usize) -> &[u64] {
        &self.counts[state * self.limbs..][..self.limbs]
    }

    pub fn origin(&self, state: usize) -> Origin {
        self.origins[state]
    }

    pub fn total(&self) -> Integer {
        self.counts.chunks(self.limbs).map(|count| Integer::from_digits(count, Order::Lsf)).sum()
    }

    /// The number of the state with this key. A new one starts with a count of zero.
    #[inline(always)]
    pub fn reach(&mut self, key: &[u64], origin: impl FnOnce() -> Origin) -> usize {
        let (state, is_new) = self.keys.number(key);
        if is_new {
            self.open(origin());
        }
        prefetch(&self.counts, state * self.limbs);
        state
    }

    /// Adds `count` times `weight` ways to reach a state. `count` has this table's number of limbs.
    #[inline(always)]
    pub fn add(&mut self, state: usize, count: &[u64], weight: u64) {
        let (total, mut carry) = (&mut self.counts[state * count.len()..][..count.len()], 0);
        for limb in 0..count.len() {
            let sum = count[limb] as u128 * weight as u128 + total[limb] as u128 + carry;
            (total[limb], carry) = (sum as u64, sum >> 64);
        }
    }

    #[inline(never)]
    fn open(&mut self, origin: Origin) {
        self.counts.resize(self.counts.len() + self.limbs, 0);
        self.origins.push(origin);
    }
}
