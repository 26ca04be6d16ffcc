//! Sums, minima and maxima as left-nested chains, sorted by the last input of each part.
//!
//! The order in which a loop met the parts is forgotten, equal parts combine, and the parts that the first inputs
//! decide make up one node. A sum's constant comes last, and that of a minimum or maximum first.

use smallvec::SmallVec;

use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::interval::{self, Unwrapped};
use crate::term::{Node, Term, Terms};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Chain {
    Sum,
    Extreme(Binary),
}

impl Chain {
    pub(super) fn of(op: Binary) -> Option<Chain> {
        match op {
            Binary::Add | Binary::Sub => Some(Chain::Sum),
            Binary::Min | Binary::Max => Some(Chain::Extreme(op)),
            _ => None,
        }
    }
}

/// Terms in order of rank, each with its factor.
pub type Parts = SmallVec<[(Term, Word); 4]>;

impl Terms {
    /// An integer as a sum of multiples of other terms, and a constant. The sum may wrap round.
    pub fn summands(&self, term: Term) -> (Parts, Word) {
        match self.as_constant(term) {
            Some(constant) => (Parts::new(), constant),
            None => {
                let (base, constant) = self.offset(term);
                (self.parts(Chain::Sum, base), constant)
            }
        }
    }

    /// Bounds on a sum as a true integer, if it never wraps round.
    pub fn unwrapped_sum(&self, sort: Sort, parts: &[(Term, Word)], constant: Word) -> Option<Unwrapped> {
        let add = |(low, high): Unwrapped, &(part, factor)| {
            let multiple = interval::unwrapped(Binary::Mul, self.interval(part), (factor, factor));
            Some((low.checked_add(multiple.0)?, high.checked_add(multiple.1)?))
        };
        let total = parts.iter().try_fold((constant.into(), constant.into()), add)?;
        interval::is_within(total, interval::whole(sort)).then_some(total)
    }

    /// An integer as another plus a constant.
    pub fn offset(&self, term: Term) -> (Term, Word) {
        match self.node(term) {
            Node::Binary(Binary::Add, base, last) => self.as_constant(last).map_or((term, 0), |word| (base, word)),
            _ => (term, 0),
        }
    }

    pub(super) fn parts_in(&self, chain: Chain, term: Term) -> u32 {
        let is_chain = matches!(self.node(term), Node::Binary(op, ..) if Chain::of(op) == Some(chain));
        if is_chain { self.links(term).length } else { 1 }
    }

    /// `a + factor * b`.
    pub(super) fn add_multiple(&mut self, a: Term, b: Term, factor: Word) -> Term {
        let length = |term| self.parts_in(Chain::Sum, self.offset(term).0);
        let (a, b) = if factor == 1 && length(a) < length(b) { (b, a) } else { (a, b) };
        let (sort, (mut parts, constant)) = (self.sort(a), self.summands(b));
        parts.iter_mut().for_each(|part| part.1 = sort.wrap(part.1.wrapping_mul(factor)));
        let (start, offset) = match (self.as_constant(a), self.offset(a)) {
            (Some(word), _) => (None, word),
            (None, (base, offset)) => (Some(base), offset),
        };
        let start = self.interleave(Chain::Sum, start, &mut parts);
        self.sum(sort, start, &parts, offset.wrapping_add(constant.wrapping_mul(factor)))
    }

    pub(super) fn multiple(&mut self, term: Term, factor: Word) -> Term {
        let (sort, (base, offset)) = (self.sort(term), self.offset(term));
        // Spreading a factor over a long sum would take a loop like `hash = 31 * hash + c` quadratic time.
        if factor.unsigned_abs() > 1 && self.parts_in(Chain::Sum, base) > 1 {
            return self.sum(sort, None, &[(base, factor)], offset.wrapping_mul(factor));
        }
        let zero = self.constant(sort, 0);
        self.add_multiple(zero, term, factor)
    }

    /// The low half of a sum of longs that are each an int.
    pub(super) fn narrowed_sum(&mut self, term: Term) -> Option<Term> {
        let (parts, constant) = self.summands(term);
        let narrow = |&(part, factor): &(Term, Word)| Some((self.narrowed(part)?, Sort::Int.wrap(factor)));
        let parts: Parts = parts.iter().map(narrow).collect::<Option<_>>()?;
        let start = self.constant(Sort::Int, Sort::Int.wrap(constant));
        Some(parts.into_iter().fold(start, |sum, (part, factor)| self.add_multiple(sum, part, factor)))
    }

    /// A sum that is about to be narrowed, without the same cast on its parts, if any has it.
    pub(super) fn without_inner_casts(&mut self, cast: Unary, term: Term) -> Option<Term> {
        let (parts, constant) = self.summands(term);
        let uncast = |&(part, factor): &(Term, Word)| match self.node(part) {
            Node::Unary(op, inner) if op == cast => (inner, factor),
            _ => (part, factor),
        };
        let plain: Parts = parts.iter().map(uncast).collect();
        (plain != parts).then(|| {
            let start = self.constant(Sort::Int, constant);
            plain.into_iter().fold(start, |sum, (part, factor)| self.add_multiple(sum, part, factor))
        })
    }

    /// The `Int` that a `Long` was converted from.
    pub(super) fn narrowed(&self, term: Term) -> Option<Term> {
        let Node::Unary(Unary::Convert(Sort::Long), inner) = self.node(term) else { return None };
        (self.sort(inner) == Sort::Int).then_some(inner)
    }

    /// `start`, plus parts that rank after its own, plus a constant.
    pub(super) fn sum(&mut self, sort: Sort, start: Option<Term>, parts: &[(Term, Word)], constant: Word) -> Term {
        let mut total = start;
        for &(part, factor) in parts.iter().filter(|part| part.1 != 0) {
            let subtracts = factor < 0 && total.is_some();
            let multiple = match if subtracts { sort.wrap(factor.wrapping_neg()) } else { factor } {
                1 => part,
                -1 => self.make(sort, Node::Unary(Unary::Neg, part)),
                factor => {
                    let factor = self.constant(sort, factor);
                    self.make(sort, Node::Binary(Binary::Mul, part, factor))
                }
            };
            let op = if subtracts { Binary::Sub } else { Binary::Add };
            total = Some(total.map_or(multiple, |total| self.make(sort, Node::Binary(op, total, multiple))));
        }
        match (total, sort.wrap(constant)) {
            (Some(total), 0) => total,
            (total, constant) => {
                let constant = self.constant(sort, constant);
                total.map_or(constant, |total| self.make(sort, Node::Binary(Binary::Add, total, constant)))
            }
        }
    }

    /// The `Min` or `Max` of two integers.
    pub(super) fn extreme(&mut self, op: Binary, a: Term, b: Term) -> Term {
        if let Some(winner) = self.winner(op, a, b) {
            return winner;
        }
        let (chain, sort) = (Chain::Extreme(op), self.sort(a));
        let (a, b) = if self.parts_in(chain, a) < self.parts_in(chain, b) { (b, a) } else { (a, b) };
        let mut parts = self.parts(chain, b);
        let start = self.interleave(chain, Some(a), &mut parts);
        let join =
            |best, part| self.winner(op, best, part).unwrap_or_else(|| self.make(sort, Node::Binary(op, best, part)));
        start.into_iter().chain(parts.iter().map(|part| part.0)).reduce(join).unwrap_or(a)
    }

    fn winner(&self, op: Binary, a: Term, b: Term) -> Option<Term> {
        let (least, greatest) = [(a, b), (b, a)].into_iter().find(|&(x, y)| self.is_at_most(x, y))?;
        Some(if op == Binary::Min { least } else { greatest })
    }

    /// How many parts of a chain are looked at. A loop over pairs of inputs stays within it, and one that goes on for
    /// thousands of turns does not pay for its length at each.
    pub(super) fn reach(&self) -> usize {
        let inputs = self.variables().len().min(20);
        4 + 3 * inputs + inputs * inputs / 2
    }

    /// The parts of a chain, or the term itself if they are too many.
    fn parts(&self, chain: Chain, term: Term) -> Parts {
        let mut parts = Parts::new();
        let is_long = self.parts_in(chain, term) as usize > self.reach();
        let mut rest = if is_long { None } else { Some(term) };
        while let Some((before, last)) = rest.map(|rest| self.split_last(chain, rest)) {
            parts.push(last);
            rest = before;
        }
        parts.extend(is_long.then_some((term, 1)));
        parts.reverse();
        parts
    }

    fn split_last(&self, chain: Chain, term: Term) -> (Option<Term>, (Term, Word)) {
        let (before, last, sign) = match self.node(term) {
            Node::Binary(op, a, b) if Chain::of(op) == Some(chain) => {
                (Some(a), b, if op == Binary::Sub { -1 } else { 1 })
            }
            _ => (None, term, 1),
        };
        let (part, factor) = match (chain, self.node(last)) {
            (Chain::Sum, Node::Unary(Unary::Neg, part)) => (part, -1),
            (Chain::Sum, Node::Binary(Binary::Mul, part, by)) => {
                self.as_constant(by).map_or((last, 1), |by| (part, by))
            }
            _ => (last, 1),
        };
        (before, (part, self.sort(term).wrap(factor.wrapping_mul(sign))))
    }

    /// Moves the end of `start` into `parts`, as far back as their ranks overlap, and returns what is left of it.
    fn interleave(&self, chain: Chain, mut start: Option<Term>, parts: &mut Parts) -> Option<Term> {
        let Some(&(first, _)) = parts.first() else { return start };
        for _ in 0..self.reach() {
            let Some((before, last)) = start.map(|start| self.split_last(chain, start)) else { break };
            if self.rank(last.0) < self.rank(first) {
                break;
            }
            parts.push(last);
            start = before;
        }
        parts.sort_unstable_by_key(|part| self.rank(part.0));
        parts.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            if is_same {
                kept.1 = self.sort(first).wrap(kept.1.wrapping_add(later.1));
            }
            is_same
        });
        start
    }
}
