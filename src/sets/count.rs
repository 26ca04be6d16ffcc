//! How many inputs a set has, and how sure that is.

use rug::{Integer, Rational};

use crate::budget::Work;
use crate::count::{Bounds, Estimate, Exact};
use crate::ir::Word;

/// A value with its 99% interval. The three are equal where it is exact.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Interval<T> {
    pub value: T,
    pub low: T,
    pub high: T,
}

#[derive(Clone, Debug, Default)]
pub struct Measure {
    /// Certain, as `upper` is.
    pub lower: Integer,
    pub upper: Integer,
    /// Absent where the count is exact.
    pub estimate: Option<Interval<Integer>>,
    /// The chance that an input of the domain is in the set.
    pub share: Interval<Rational>,
    /// What gave the count.
    pub methods: Vec<&'static str>,
    pub work: Work,
}

/// The count of one shape's part.
#[derive(Clone, Debug)]
pub struct Count {
    pub lower: Integer,
    pub upper: Integer,
    pub estimate: Option<Estimate>,
    pub method: &'static str,
    /// A sure member that was costly to find.
    pub witness: Option<Vec<Word>>,
}

impl<T: Clone> Interval<T> {
    pub fn exactly(value: T) -> Interval<T> {
        Interval { low: value.clone(), high: value.clone(), value }
    }
}

/// A sum of independent estimates. Their sampling errors partly cancel, so those add as the root of their squares.
#[derive(Default)]
pub(super) struct Sum {
    /// With the intervals of the terms that rest on no sample.
    bounded: Interval<Rational>,
    squares: [Rational; 2],
}

impl Sum {
    pub fn add(&mut self, count: &Count, factor: &Rational) {
        let Interval { value, low, high } = count.interval().map(|count| count * factor.clone());
        let errors = [Rational::from(&value - &low), Rational::from(&high - &value)];
        // An interval that is mostly undecided inputs is no sampling error.
        let is_sampled = count.estimate.is_some() && Rational::from(&high - &low) * 2 < factor.clone() * &count.upper;
        if is_sampled {
            self.squares.iter_mut().zip(errors).for_each(|(sum, error)| *sum += error.square());
        }
        self.bounded.low += if is_sampled { &value } else { &low };
        self.bounded.high += if is_sampled { &value } else { &high };
        self.bounded.value += value;
    }

    pub fn total(self) -> Interval<Rational> {
        let [below, above] = self.squares.map(|square| {
            let (numerator, denominator) = square.into_numer_denom();
            Rational::from(((numerator * &denominator).sqrt(), denominator))
        });
        Interval { low: self.bounded.low - below, high: self.bounded.high + above, value: self.bounded.value }
    }
}

impl<T> Interval<T> {
    pub(super) fn map<U>(self, convert: impl Fn(T) -> U) -> Interval<U> {
        Interval { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }
}

impl Measure {
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }

    /// For a set whose supposed members could not be confirmed.
    pub fn without_lower_bound(self) -> Measure {
        if self.lower == 0 {
            return self;
        }
        let estimate = self.estimate.unwrap_or_else(|| Interval::exactly(self.lower));
        let (estimate, share) =
            (Interval { low: Integer::new(), ..estimate }, Interval { low: Rational::new(), ..self.share });
        Measure { lower: Integer::new(), estimate: Some(estimate), share, ..self }
    }

    /// The count, or else its estimate.
    pub fn value(&self) -> &Integer {
        self.estimate.as_ref().map_or(&self.lower, |estimate| &estimate.value)
    }
}

impl Count {
    pub fn exactly(count: Integer, method: &'static str) -> Count {
        Count { lower: count.clone(), upper: count, estimate: None, method, witness: None }
    }

    /// With no sample to go by, the interval is the bounds.
    pub(super) fn interval(&self) -> Interval<Integer> {
        let within = |count: &Integer| count.clone().clamp(&self.lower, &self.upper);
        match &self.estimate {
            Some(Estimate { value, low, high }) => {
                Interval { value: within(value), low: within(low), high: within(high) }
            }
            None => Interval {
                value: (self.lower.clone() + &self.upper) / 2,
                low: self.lower.clone(),
                high: self.upper.clone(),
            },
        }
    }
}

impl From<Exact> for Count {
    fn from(exact: Exact) -> Count {
        Count::exactly(exact.count, exact.method)
    }
}

impl From<Bounds> for Count {
    fn from(Bounds { lower, upper, estimate, witness, method }: Bounds) -> Count {
        Count { lower, upper, estimate, witness, method }
    }
}
