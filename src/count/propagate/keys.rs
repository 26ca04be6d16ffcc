//! Rows of values packed into machine words, and a table that numbers the distinct ones.

use crate::count::lanes::Column;
use crate::count::prefetch::prefetch;
use crate::ir::Word;
use crate::term::Interval;

/// A table this small stays in the processor's nearer caches.
const NEAR_BYTES: usize = 256 << 10;
/// A table grows fourfold, to be rebuilt less often, until memory matters more.
const MANY_SLOTS: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Field {
    pub word: usize,
    shift: u32,
    /// Ones as wide as the field, not yet shifted.
    ones: u64,
    low: Word,
}

impl Field {
    /// The bits of its word that the field takes.
    pub fn mask(self) -> u64 {
        self.ones << self.shift
    }

    #[inline(always)]
    pub fn get(self, key: &[u64]) -> Word {
        self.low.wrapping_add((key[self.word] >> self.shift & self.ones) as Word)
    }

    /// Writes each lane's value into its word. One worked out from blanked values may be out of range, and is cut.
    #[inline(always)]
    pub fn pack(self, values: Column, words: &mut [u64]) {
        let bits = |value: Word| (value.wrapping_sub(self.low) as u64 & self.ones) << self.shift;
        match values {
            Column::Narrow(values) => or_into(words, values, |value| bits(value.into())),
            Column::Wide(values) => or_into(words, values, bits),
        }
    }
}

#[inline(always)]
fn or_into<T: Copy>(words: &mut [u64], values: &[T], bits: impl Fn(T) -> u64) {
    let words = &mut words[..values.len()];
    for lane in 0..values.len() {
        words[lane] |= bits(values[lane]);
    }
}

/// Where each column of a row is kept. The first columns take the lowest bits.
#[derive(Clone)]
pub struct Layout {
    pub fields: Vec<Field>,
    pub words: usize,
}

impl Layout {
    pub fn new(intervals: impl IntoIterator<Item = Interval>) -> Layout {
        let (mut word, mut used) = (0, 0);
        let mut place = |(low, high): Interval| {
            let bits = (u64::BITS - high.abs_diff(low).leading_zeros()).max(1);
            if used + bits > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            Field { word, shift: used - bits, ones: u64::MAX >> (u64::BITS - bits), low }
        };
        let fields = intervals.into_iter().map(&mut place).collect();
        Layout { fields, words: word + 1 }
    }

    /// The truth of each column of a key, of which the first `flags` are conditions.
    pub fn truths(&self, flags: usize, key: &[u64]) -> impl Fn(usize) -> Option<bool> {
        move |column| (column < flags).then(|| self.fields[column].get(key) != 0)
    }

    /// A key with ones in just the chosen columns.
    pub fn mask(&self, is_chosen: impl Fn(usize) -> bool) -> Vec<u64> {
        let mut mask = vec![0; self.words];
        let chosen = self.fields.iter().enumerate().filter(|&(column, _)| is_chosen(column));
        chosen.for_each(|(_, field)| mask[field.word] |= field.mask());
        mask
    }
}

/// Numbers keys in the order in which they are first seen.
pub struct Keys {
    words: usize,
    keys: Vec<u64>,
    /// One more than a key's number, or zero. Its length is a power of two.
    slots: Vec<u32>,
    /// Whether each key is its own slot, so that there is nothing to hash or compare.
    is_direct: bool,
}

impl Keys {
    /// For about `lookups` keys, which have ones only where `mask` has.
    pub fn new(mask: &[u64], lookups: usize) -> Keys {
        let is_direct = mask[1..].iter().all(|&word| word == 0) && mask[0] < (4 * lookups as u64 + 64).min(1 << 22);
        let slots = if is_direct { (mask[0] as usize + 1).next_power_of_two() } else { 64 };
        Keys { words: mask.len(), keys: Vec::new(), slots: vec![0; slots], is_direct }
    }

    pub fn len(&self) -> usize {
        self.keys.len() / self.words
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.keys[..]) + size_of_val(&self.slots[..])
    }

    pub fn is_direct(&self) -> bool {
        self.is_direct
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &[u64] {
        &self.keys[number * self.words..][..self.words]
    }

    /// The key's number, and whether it is new.
    #[inline(always)]
    pub fn number(&mut self, key: &[u64]) -> (usize, bool) {
        let slot = if self.is_direct { key[0] as usize } else { self.probe(key) };
        match self.slots[slot] {
            0 => (self.insert(slot, key), true),
            taken => (taken as usize - 1, false),
        }
    }

    /// Starts fetching what `number` will read for each of these keys.
    #[inline(always)]
    pub fn expect<'a>(&self, keys: impl Iterator<Item = &'a [u64]> + Clone) {
        if self.bytes() <= NEAR_BYTES {
            return;
        }
        if self.is_direct {
            return keys.for_each(|key| prefetch(&self.slots, key[0] as usize));
        }
        keys.clone().for_each(|key| prefetch(&self.slots, self.home(key)));
        keys.for_each(|key| prefetch(&self.keys, self.slots[self.home(key)].saturating_sub(1) as usize * key.len()));
    }

    /// The first slot in which a hashed key is looked for.
    #[inline(always)]
    fn home(&self, key: &[u64]) -> usize {
        let hash =
            key.iter().fold(0u64, |hash, word| (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        (hash >> (self.slots.len() as u64).leading_zeros() >> 1) as usize
    }

    #[inline(always)]
    fn probe(&self, key: &[u64]) -> usize {
        let mut slot = self.home(key);
        while let Some(number) = (self.slots[slot] as usize).checked_sub(1) {
            let known = &self.keys[number * key.len()..][..key.len()];
            if (0..key.len()).all(|word| key[word] == known[word]) {
                break;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline(never)]
    fn insert(&mut self, slot: usize, key: &[u64]) -> usize {
        self.keys.extend_from_slice(key);
        let count = self.len();
        self.slots[slot] = count as u32;
        if !self.is_direct && count * 3 > self.slots.len() {
            self.slots = vec![0; self.slots.len() * if self.slots.len() < MANY_SLOTS { 4 } else { 2 }];
            for number in 0..count {
                let slot = self.probe(self.get(number));
                self.slots[slot] = number as u32 + 1;
            }
        }
        count - 1
    }
}
