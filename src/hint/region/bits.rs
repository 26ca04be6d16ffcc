//! Sets of sample inputs, a bit for each.

/// How many samples a search may hold.
pub const CAPACITY: usize = 512;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bits([u64; CAPACITY / 64]);

impl Bits {
    pub fn from_fn(samples: usize, mut has: impl FnMut(usize) -> bool) -> Bits {
        Bits(std::array::from_fn(|word| {
            (word * 64..samples.min(word * 64 + 64))
                .fold(0, |bits, sample| bits | u64::from(has(sample)) << (sample % 64))
        }))
    }

    pub fn has(&self, sample: usize) -> bool {
        self.0[sample / 64] >> (sample % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn count(&self) -> u32 {
        self.count_shared(self)
    }

    pub fn count_shared(&self, other: &Bits) -> u32 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones()).sum()
    }

    pub fn is_within(&self, other: &Bits) -> bool {
        self.without(other).is_empty()
    }

    pub fn and(&self, other: &Bits) -> Bits {
        Bits(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn or(&self, other: &Bits) -> Bits {
        Bits(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn without(&self, other: &Bits) -> Bits {
        Bits(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
