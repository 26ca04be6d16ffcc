//! Integers whose bits are diagrams, and the circuits that compute with them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::manager::{BOTTOM, Edge, Manager};
use crate::budget::Exhausted;
use crate::ir::Word;
use crate::term::Interval;
use crate::term::signed_width;

/// Bounds the memory of [`Manager::tabulate`] to some 50 MB.
const MAX_TABULATED: usize = 1 << 16;

type Bits = SmallVec<[Edge; 12]>;

/// Two's complement, least significant bit first. The last bit is the sign, and stands for all the higher ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vector(Bits);

impl FromIterator<Edge> for Vector {
    fn from_iter<I: IntoIterator<Item = Edge>>(bits: I) -> Vector {
        let mut bits = Bits::from_iter(bits);
        while matches!(bits[..], [.., below, top] if below == top) {
            bits.pop();
        }
        Vector(bits)
    }
}

impl Vector {
    pub fn constant(word: Word) -> Vector {
        (0..signed_width((word, word))).map(|at| Edge::constant(word >> at & 1 == 1)).collect()
    }

    /// 1 where `edge` holds, and 0 elsewhere.
    pub fn flag(edge: Edge) -> Vector {
        [edge, Edge::FALSE].into_iter().collect()
    }

    pub fn bits(&self) -> &[Edge] {
        &self.0
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    pub fn bit(&self, at: usize) -> Edge {
        self.0[at.min(self.0.len() - 1)]
    }

    pub fn sign(&self) -> Edge {
        self.bit(usize::MAX)
    }

    pub fn complement(&self) -> Vector {
        self.0.iter().map(|&bit| !bit).collect()
    }

    /// The low `width` bits, read as a signed number.
    pub fn signed(&self, width: usize) -> Vector {
        self.0.iter().copied().take(width).collect()
    }

    /// The low `width` bits, read as an unsigned number.
    pub fn unsigned(&self, width: usize) -> Vector {
        (0..width).map(|at| self.bit(at)).chain([Edge::FALSE]).collect()
    }

    /// The value in `interval` that has these low bits. Bits that the interval fixes become constants.
    pub fn narrowed(&self, interval: Interval) -> Vector {
        let (free, fixed) = (free_bits(interval), Vector::constant(interval.0));
        if interval.0 < 0 && interval.1 >= 0 {
            return self.signed(free);
        }
        (0..fixed.width().max(free + 1)).map(|at| if at < free { self.bit(at) } else { fixed.bit(at) }).collect()
    }

    fn shifted_left(&self, by: usize) -> Vector {
        std::iter::repeat_n(Edge::FALSE, by).chain(self.0.iter().copied()).collect()
    }

    fn shifted_right(&self, by: usize) -> Vector {
        self.0[by.min(self.width() - 1)..].iter().copied().collect()
    }

    fn open_bits(&self) -> usize {
        self.0.iter().filter(|bit| !bit.is_constant()).count()
    }
}

/// How many low bits tell the values of `interval` apart.
pub fn free_bits((low, high): Interval) -> usize {
    if (low ^ high) < 0 { signed_width((low, high)) as usize } else { 64 - (low ^ high).leading_zeros() as usize }
}

/// The word whose bits, least significant first and the sign last, are `bits`.
pub fn word_of(bits: impl DoubleEndedIterator<Item = bool>) -> Word {
    bits.rev().map(Word::from).enumerate().fold(0, |word, (at, bit)| if at == 0 { -bit } else { word << 1 | bit })
}

impl Manager {
    pub fn bitwise(
        &mut self,
        a: &Vector,
        b: &Vector,
        mut gate: impl FnMut(&mut Manager, Edge, Edge) -> Result<Edge, Exhausted>,
    ) -> Result<Vector, Exhausted> {
        (0..a.width().max(b.width())).map(|at| gate(self, a.bit(at), b.bit(at))).collect()
    }

    pub fn select(&mut self, condition: Edge, a: &Vector, b: &Vector) -> Result<Vector, Exhausted> {
        self.bitwise(a, b, |manager, a, b| manager.ite(condition, a, b))
    }

    pub fn equal(&mut self, a: &Vector, b: &Vector) -> Result<Edge, Exhausted> {
        (0..a.width().max(b.width())).try_fold(Edge::TRUE, |below, at| {
            let differ = self.xor(a.bit(at), b.bit(at))?;
            self.and(!differ, below)
        })
    }

    pub fn less(&mut self, a: &Vector, b: &Vector) -> Result<Edge, Exhausted> {
        let width = a.width().max(b.width());
        (0..width).try_fold(Edge::FALSE, |below, at| {
            let differ = self.xor(a.bit(at), b.bit(at))?;
            self.ite(differ, if at + 1 == width { a.bit(at) } else { b.bit(at) }, below)
        })
    }

    pub fn within(&mut self, value: &Vector, (low, high): Interval) -> Result<Edge, Exhausted> {
        let (under, over) = (self.less(value, &Vector::constant(low))?, self.less(&Vector::constant(high), value)?);
        self.and(!under, !over)
    }

    /// The low `width` bits of `a + b + carry`.
    pub fn add(&mut self, a: &Vector, b: &Vector, mut carry: Edge, width: usize) -> Result<Vector, Exhausted> {
        let width = width.min(a.width().max(b.width()) + 1);
        let bits = (0..width).map(|at| {
            let differ = self.xor(a.bit(at), b.bit(at))?;
            let sum = self.xor(differ, carry)?;
            if at + 1 < width {
                carry = self.ite(differ, carry, a.bit(at))?;
            }
            Ok(sum)
        });
        bits.collect()
    }

    pub fn subtract(&mut self, a: &Vector, b: &Vector, width: usize) -> Result<Vector, Exhausted> {
        self.add(a, &b.complement(), Edge::TRUE, width)
    }

    pub fn negate_if(&mut self, condition: Edge, a: &Vector, width: usize) -> Result<Vector, Exhausted> {
        let negated = match condition {
            Edge::FALSE => return Ok(a.clone()),
            _ => self.subtract(&Vector::constant(0), a, width)?,
        };
        self.select(condition, &negated, a)
    }

    /// The low `width` bits of the product, by one addition for each bit of the simpler factor.
    pub fn multiply(&mut self, a: &Vector, b: &Vector, width: usize) -> Result<Vector, Exhausted> {
        let (a, by) = if a.open_bits() < b.open_bits() { (b, a) } else { (a, b) };
        let zero = Vector::constant(0);
        let mut product = zero.clone();
        for (at, &bit) in by.bits().iter().enumerate().take(width).filter(|&(_, &bit)| bit != Edge::FALSE) {
            let row = self.select(bit, &a.shifted_left(at).signed(width), &zero)?;
            product = if at + 1 == by.width() {
                self.subtract(&product, &row, width)?
            } else {
                self.add(&product, &row, Edge::FALSE, width)?
            };
        }
        Ok(product)
    }

    /// `a / b` rounded toward zero, or 0 where `b` is.
    pub fn quotient(&mut self, a: &Vector, b: &Vector) -> Result<Vector, Exhausted> {
        let (magnitude, _) = self.divide_magnitudes(a, b)?;
        let (negative, by_zero) = (self.xor(a.sign(), b.sign())?, self.equal(b, &Vector::constant(0))?);
        let quotient = self.negate_if(negative, &magnitude, usize::MAX)?;
        self.select(by_zero, &Vector::constant(0), &quotient)
    }

    /// `a % b` with the sign of `a`, or `a` where `b` is 0.
    pub fn remainder(&mut self, a: &Vector, b: &Vector) -> Result<Vector, Exhausted> {
        let (_, magnitude) = self.divide_magnitudes(a, b)?;
        let by_zero = self.equal(b, &Vector::constant(0))?;
        let remainder = self.negate_if(a.sign(), &magnitude, usize::MAX)?;
        self.select(by_zero, a, &remainder)
    }

    /// Long division. It reads the dividend from the top, as the diagrams do, so a constant divisor keeps them narrow.
    fn divide_magnitudes(&mut self, a: &Vector, b: &Vector) -> Result<(Vector, Vector), Exhausted> {
        let dividend = self.negate_if(a.sign(), a, usize::MAX)?;
        let divisor = self.negate_if(b.sign(), b, usize::MAX)?;
        let mut rest = Vector::constant(0);
        let mut quotient = vec![Edge::FALSE; dividend.width()];
        for at in (0..dividend.width() - 1).rev() {
            let brought: Vector = std::iter::once(dividend.bit(at)).chain(rest.0).collect();
            let difference = self.subtract(&brought, &divisor, usize::MAX)?;
            quotient[at] = !difference.sign();
            let kept = divisor.width() - 1;
            rest = self.select(quotient[at], &difference.unsigned(kept), &brought.unsigned(kept))?;
        }
        Ok((quotient.into_iter().collect(), rest))
    }

    /// The low `width` bits of `a` moved left by the unsigned `count`.
    pub fn shift_left(&mut self, a: &Vector, count: &Vector, width: usize) -> Result<Vector, Exhausted> {
        self.shift(a, count, |value, by| value.shifted_left(by).signed(width))
    }

    pub fn shift_right(&mut self, a: &Vector, count: &Vector) -> Result<Vector, Exhausted> {
        self.shift(a, count, Vector::shifted_right)
    }

    fn shift(
        &mut self,
        a: &Vector,
        count: &Vector,
        moved: impl Fn(&Vector, usize) -> Vector,
    ) -> Result<Vector, Exhausted> {
        let mut stages = count.bits().iter().enumerate();
        stages.try_fold(a.clone(), |value, (at, &bit)| self.select(bit, &moved(&value, 1 << at), &value))
    }

    /// Any function of two words, by trying each pair of values that `a` and `b` take together.
    pub fn tabulate(
        &mut self,
        a: &Vector,
        b: &Vector,
        function: &dyn Fn(Word, Word) -> Word,
    ) -> Result<Vector, Exhausted> {
        let value = |bits: &[Edge]| word_of(bits.iter().map(|&bit| bit == Edge::TRUE));
        let leaf = |bits: &[Edge]| function(value(&bits[..a.width()]), value(&bits[a.width()..]));
        self.tabulate_below([a.bits(), b.bits()].concat(), &leaf, &mut FxHashMap::default())
    }

    fn tabulate_below(
        &mut self,
        bits: Vec<Edge>,
        leaf: &dyn Fn(&[Edge]) -> Word,
        done: &mut FxHashMap<Vec<Edge>, Vector>,
    ) -> Result<Vector, Exhausted> {
        self.spend_steps(2 + bits.len() / 4)?;
        let level = bits.iter().map(|&bit| self.level(bit)).min().unwrap_or(BOTTOM);
        if level == BOTTOM {
            return Ok(Vector::constant(leaf(&bits)));
        }
        if let Some(known) = done.get(&bits) {
            return Ok(known.clone());
        }
        if done.len() >= MAX_TABULATED {
            return Err(Exhausted);
        }
        let (low, high) = bits.iter().map(|&bit| self.branches(bit, level)).unzip();
        let (low, high) = (self.tabulate_below(low, leaf, done)?, self.tabulate_below(high, leaf, done)?);
        self.spend_steps(low.width().max(high.width()))?;
        let result = self.bitwise(&low, &high, |manager, low, high| manager.decide(level, low, high))?;
        done.insert(bits, result.clone());
        Ok(result)
    }
}
