//! The inputs that terms range over.

use crate::ir::{Sort, Word};

/// One input. An assignment gives each variable a `Word` from its ranges.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Variable {
    /// An input's is `Bool`, `Int` or `Long`.
    pub sort: Sort,
    /// Sorted, disjoint, inclusive and not empty.
    pub ranges: Vec<(i64, i64)>,
}

/// Orders values as 0, 1, -1, 2, -2 and so on. Every way of finding a witness prefers the least.
pub fn complexity(value: Word) -> (u64, bool) {
    (value.unsigned_abs(), value < 0)
}

impl Variable {
    pub fn between(sort: Sort, low: i64, high: i64) -> Variable {
        Variable { sort, ranges: vec![(low, high)] }
    }

    pub fn size(&self) -> u128 {
        self.ranges.iter().map(|&(low, high)| u128::from(high.abs_diff(low)) + 1).sum()
    }

    /// The value at `index` in ascending order, or the last one if there are too few.
    pub fn nth(&self, mut index: u64) -> Word {
        for &(low, high) in &self.ranges {
            if index <= high.abs_diff(low) {
                return low.wrapping_add_unsigned(index);
            }
            index -= high.abs_diff(low) + 1;
        }
        self.bounds().1
    }

    /// The inverse of `nth`.
    pub fn position(&self, value: Word) -> u64 {
        let below = self.ranges.iter().filter(|range| range.0 < value);
        below.map(|&(low, high)| high.min(value - 1).abs_diff(low) + 1).sum()
    }

    /// The least and the greatest value.
    pub fn bounds(&self) -> (i64, i64) {
        (self.ranges.first().map_or(0, |range| range.0), self.ranges.last().map_or(0, |range| range.1))
    }

    pub fn contains(&self, value: Word) -> bool {
        self.ranges.iter().any(|&(low, high)| low <= value && value <= high)
    }

    /// Every value, in ascending order.
    pub fn values(&self) -> impl Iterator<Item = Word> + '_ {
        self.ranges.iter().flat_map(|&(low, high)| low..=high)
    }

    /// The value nearest to `target`, the greater of two that are as near.
    pub fn nearest(&self, target: Word) -> Word {
        let candidates = self.ranges.iter().map(|&(low, high)| target.clamp(low, high));
        candidates.min_by_key(|&value| (value.abs_diff(target), value < target)).unwrap_or(0)
    }

    /// A value drawn uniformly.
    pub fn random(&self, rng: &mut fastrand::Rng) -> Word {
        self.nth(rng.u64(..=self.size().saturating_sub(1) as u64))
    }
}
