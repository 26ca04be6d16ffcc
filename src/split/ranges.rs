//! A set of whole numbers.

use smallvec::SmallVec;

use crate::ir::Word;

/// Sorted, inclusive, and with a gap between each two.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Ranges(SmallVec<[(Word, Word); 3]>);

/// From ranges in rising order.
impl FromIterator<(Word, Word)> for Ranges {
    fn from_iter<I: IntoIterator<Item = (Word, Word)>>(ranges: I) -> Ranges {
        let mut joined = Ranges::default();
        for (low, high) in ranges.into_iter().filter(|(low, high)| low <= high) {
            match joined.0.last_mut() {
                Some(last) if last.1.saturating_add(1) >= low => last.1 = high,
                _ => joined.0.push((low, high)),
            }
        }
        joined
    }
}

impl Ranges {
    pub fn between(low: Word, high: Word) -> Ranges {
        [(low, high)].into_iter().collect()
    }

    pub fn as_slice(&self) -> &[(Word, Word)] {
        &self.0
    }

    pub fn size(&self) -> u128 {
        self.0.iter().map(|&(low, high)| u128::from(high.abs_diff(low)) + 1).sum()
    }

    pub fn bounds(&self) -> Option<(Word, Word)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    pub fn only_value(&self) -> Option<Word> {
        self.bounds().filter(|(low, high)| low == high).map(|bounds| bounds.0)
    }

    pub fn is_within(&self, other: &Ranges) -> bool {
        self.0.iter().all(|ours| other.0.iter().any(|theirs| theirs.0 <= ours.0 && ours.1 <= theirs.1))
    }

    pub fn meets(&self, other: &Ranges) -> bool {
        self.0.iter().any(|ours| other.0.iter().any(|theirs| theirs.0 <= ours.1 && ours.0 <= theirs.1))
    }

    pub fn and(&self, other: &Ranges) -> Ranges {
        let overlaps = |ours: &(Word, Word)| {
            let ours = *ours;
            other.0.iter().map(move |theirs| (ours.0.max(theirs.0), ours.1.min(theirs.1)))
        };
        self.0.iter().flat_map(overlaps).collect()
    }

    pub fn complement(&self) -> Ranges {
        let starts = [Some(Word::MIN)].into_iter().chain(self.0.iter().map(|range| range.1.checked_add(1)));
        let ends = self.0.iter().map(|range| range.0.checked_sub(1)).chain([Some(Word::MAX)]);
        starts.zip(ends).filter_map(|(start, end)| start.zip(end)).collect()
    }
}
