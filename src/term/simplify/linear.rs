//! Comparisons of sums in one form: every part on the left and a constant on the right, the first factor positive, and
//! no common divisor. So `2 * left == total` is `left == total - left`, and one running total decides a long comparison.

use super::chain::Parts;
use crate::ir::{Binary, Sort, Word};
use crate::term::{Term, Terms};

/// A multiple of a sum is spread over its parts no deeper than this.
const MAX_SPREAD: u32 = 3;

impl Terms {
    /// `a < b` or `a == b` in normal form, unless it is so already, is too short to gain, or may wrap round.
    pub(super) fn linear_comparison(&mut self, op: Binary, a: Term, b: Term) -> Option<Term> {
        let (sort, (left, left_constant), (right, right_constant)) = (self.sort(a), self.expanded(a), self.expanded(b));
        let is_plain = |parts: &Parts, term| parts.is_empty() || parts[..] == [(term, 1)];
        if is_plain(&left, a) && is_plain(&right, b) {
            return None;
        }
        let mut parts = self.difference(op, sort, (&left, left_constant), (&right, right_constant))?;
        let mut bound = match op {
            Binary::Eq => sort.wrap(right_constant.wrapping_sub(left_constant)),
            _ => right_constant.checked_sub(left_constant)?,
        };
        let is_negated = parts.first().is_some_and(|first| first.1 < 0 && sort.wrap(first.1.wrapping_neg()) > 0);
        if is_negated {
            parts.iter_mut().try_for_each(|part| negate(op, sort, part.1).map(|factor| part.1 = factor))?;
            bound = negate(op, sort, bound)?.checked_add((op == Binary::Lt).into())?;
        }
        let never_wraps = self.unwrapped_sum(sort, &parts, 0).is_some();
        let divisor = parts.iter().fold(0, |divisor, part| gcd(divisor, part.1.unsigned_abs()));
        if let (true, Ok(divisor @ 2..)) = (never_wraps, Word::try_from(divisor)) {
            if op == Binary::Eq && bound % divisor != 0 {
                return Some(Term::FALSE);
            }
            parts.iter_mut().for_each(|part| part.1 /= divisor);
            bound = bound.div_euclid(divisor) + Word::from(bound % divisor != 0);
        }
        let written = left.len() + right.len();
        let is_long = written > 3 || written == 3 && (left.is_empty() || right.is_empty());
        let gains = self.rewriting.is_thorough || is_long || parts.len() < written;
        let holds = match (op, &parts[..], bound) {
            (Binary::Lt, ..) if !never_wraps || sort.wrap(bound) != bound => return None,
            (_, &[(x, 1), (y, -1)], 0) => self.binary(op, x, y),
            (Binary::Lt, &[(x, 1), (y, -1)], 1) => self.binary(Binary::Le, x, y),
            _ if !gains => return None,
            _ => match (self.sum(sort, None, &parts, 0), self.constant(sort, bound)) {
                sides if sides == (a, b) => return None,
                (sum, bound) => self.binary(op, sum, bound),
            },
        };
        Some(if is_negated && op == Binary::Lt { self.not(holds) } else { holds })
    }

    /// The parts of one sum less those of another. Equality survives wrapping round, but order does not.
    fn difference(&self, op: Binary, sort: Sort, left: (&Parts, Word), right: (&Parts, Word)) -> Option<Parts> {
        if op == Binary::Lt {
            let is_modest = |part: &(Term, Word)| part.1.unsigned_abs() < 1 << 30;
            left.0.iter().chain(right.0).all(is_modest).then_some(())?;
            self.unwrapped_sum(sort, left.0, left.1).and(self.unwrapped_sum(sort, right.0, right.1))?;
        }
        let negated = right.0.iter().map(|&(part, factor)| (part, factor.wrapping_neg()));
        Some(self.collected(sort, left.0.iter().copied().chain(negated).collect()))
    }

    /// As [`Terms::summands`], but with each multiple of a sum spread over its parts, if they are not too many.
    pub fn expanded(&self, term: Term) -> (Parts, Word) {
        let (parts, constant) = self.summands(term);
        let is_nested = parts.iter().any(|&(part, factor)| factor != 1 && self.summands(part).0.len() > 1);
        let mut all = (Parts::new(), 0);
        match is_nested.then(|| self.spread(term, 1, MAX_SPREAD, &mut all)).flatten() {
            Some(()) => (self.collected(self.sort(term), all.0), self.sort(term).wrap(all.1)),
            None => (parts, constant),
        }
    }

    fn spread(&self, term: Term, factor: Word, depth: u32, all: &mut (Parts, Word)) -> Option<()> {
        let (parts, constant) = self.summands(term);
        if parts[..] == [(term, 1)] {
            all.0.push((term, factor));
            return (all.0.len() <= self.reach()).then_some(());
        }
        let depth = depth.checked_sub(1)?;
        all.1 = all.1.wrapping_add(constant.wrapping_mul(factor));
        parts.into_iter().try_for_each(|(part, inner)| self.spread(part, inner.wrapping_mul(factor), depth, all))
    }

    /// In order of rank, each part once, and none with the factor 0.
    pub(super) fn collected(&self, sort: Sort, mut parts: Parts) -> Parts {
        parts.sort_unstable_by_key(|part| self.rank(part.0));
        let total = |same: &[(Term, Word)]| same.iter().fold(0, |total: Word, part| total.wrapping_add(part.1));
        let totals = parts.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, sort.wrap(total(same))));
        totals.filter(|part| part.1 != 0).collect()
    }
}

fn negate(op: Binary, sort: Sort, word: Word) -> Option<Word> {
    if op == Binary::Eq { Some(sort.wrap(word.wrapping_neg())) } else { word.checked_neg() }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
