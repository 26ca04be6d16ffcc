//! Some inputs of a small shape, with a bit for each input.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bits(Vec<u64>);

impl Bits {
    pub fn none(size: u64) -> Bits {
        Bits(vec![0; size.div_ceil(64) as usize])
    }

    pub fn all(size: u64) -> Bits {
        Bits((0..size).step_by(64).map(|first| u64::MAX >> 64_u64.saturating_sub(size - first)).collect())
    }

    pub fn from_words(words: Vec<u64>) -> Bits {
        Bits(words)
    }

    pub fn insert(&mut self, index: u64) {
        self.0[(index / 64) as usize] |= 1 << (index % 64);
    }

    pub fn contains(&self, index: u64) -> bool {
        self.0[(index / 64) as usize] >> (index % 64) & 1 == 1
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    pub fn zip(&self, other: &Bits, combine: impl Fn(u64, u64) -> u64) -> Bits {
        Bits(self.0.iter().zip(&other.0).map(|(&a, &b)| combine(a, b)).collect())
    }

    /// Adds the members of `part`, which counts from `first`, a multiple of 64.
    pub fn include(&mut self, first: u64, part: &Bits) {
        self.0[(first / 64) as usize..].iter_mut().zip(&part.0).for_each(|(word, more)| *word |= more);
    }

    /// In ascending order.
    pub fn iter(&self) -> impl Iterator<Item = u64> + '_ {
        self.within(0..64 * self.0.len() as u64)
    }

    /// The range starts at a multiple of 64, and ends at one or past the last member.
    pub fn within(&self, range: std::ops::Range<u64>) -> impl Iterator<Item = u64> + '_ {
        let words = &self.0[(range.start / 64) as usize..];
        range.step_by(64).zip(words).flat_map(|(first, &word): (u64, _)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| first + u64::from(rest.trailing_zeros()))
        })
    }

    /// Up to `count` members, one drawn from each of as many equal stretches.
    pub fn spread(&self, count: usize) -> Vec<u64> {
        let (total, mut random) = (self.count(), fastrand::Rng::with_seed(0));
        let count = total.min(count as u64);
        let mut ranks = (0..count).map(|at| random.u64(at * total / count..(at + 1) * total / count)).peekable();
        let (mut chosen, mut passed) = (Vec::new(), 0);
        for (first, &word) in (0..).step_by(64).zip(&self.0) {
            while let Some(rank) = ranks.next_if(|&rank| rank < passed + u64::from(word.count_ones())) {
                let rest = (passed..rank).fold(word, |rest, _| rest & (rest - 1));
                chosen.push(first + u64::from(rest.trailing_zeros()));
            }
            passed += u64::from(word.count_ones());
        }
        chosen
    }
}
