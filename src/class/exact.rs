//! Exact counts and shares in a form that can be stored.

use std::fmt::Display;
use std::str::FromStr;

use rug::{Integer, Rational};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grade::Measure;
use crate::words::nearest_double;

/// A number that is written as a string, since it outgrows JSON's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Exact<T>(pub T);

impl<T: Display> Serialize for Exact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Exact<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Exact).map_err(serde::de::Error::custom)
    }
}

/// For `#[serde(with)]`: writes a bare number as [`Exact`] does.
pub(super) mod as_text {
    use super::{Deserialize, Deserializer, Exact, Rational, Serializer};

    pub fn serialize<S: Serializer>(number: &Rational, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rational, D::Error> {
        Exact::deserialize(deserializer).map(|Exact(number)| number)
    }
}

/// How large a set of inputs is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub lower: Exact<Integer>,
    pub upper: Exact<Integer>,
    pub estimate: Exact<Integer>,
    /// Holds the count with 99% confidence.
    pub interval: [Exact<Integer>; 2],
    /// The chance of drawing an input from the set.
    pub share: Exact<Rational>,
    pub methods: Vec<String>,
}

impl From<&Measure> for Tally {
    fn from(measure: &Measure) -> Tally {
        let bounds = [&measure.lower, &measure.upper];
        let interval = measure.estimate.as_ref().map_or(bounds, |estimate| [&estimate.low, &estimate.high]);
        Tally {
            lower: Exact(measure.lower.clone()),
            upper: Exact(measure.upper.clone()),
            estimate: Exact(measure.value().clone()),
            interval: interval.map(|end| Exact(end.clone())),
            share: Exact(measure.share.value.clone()),
            methods: measure.methods.iter().map(ToString::to_string).collect(),
        }
    }
}

impl Tally {
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }

    /// The share as the nearest float that is 0 or 1 only if the share is.
    pub fn distance(&self) -> f64 {
        let share = &self.share.0;
        if *share == 0 || *share == 1 {
            share.to_f64()
        } else {
            nearest_double(share).clamp(f64::MIN_POSITIVE, 1f64.next_down())
        }
    }

    /// The inputs of several methods together. Each method's share counts by its weight, and the weights add up to 1.
    pub(super) fn together<'a>(tallies: impl IntoIterator<Item = (&'a Tally, &'a Rational)>) -> Tally {
        let mut sum = Tally::default();
        for (tally, weight) in tallies {
            let Tally { lower, upper, estimate, interval: [low, high], share, methods } = tally;
            sum.lower.0 += &lower.0;
            sum.upper.0 += &upper.0;
            sum.estimate.0 += &estimate.0;
            sum.interval[0].0 += &low.0;
            sum.interval[1].0 += &high.0;
            sum.share.0 += Rational::from(&share.0 * weight);
            sum.methods.extend(methods.iter().cloned());
        }
        sum.methods.sort();
        sum.methods.dedup();
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_distance_is_the_nearest_float_but_never_a_false_end() {
        let distance = |share: Rational| Tally { share: Exact(share), ..Tally::default() }.distance();
        let sliver = Rational::from((1, Integer::from(1) << 2000));
        assert_eq!(distance((14_504, 1_000_000).into()), 0.014504);
        assert_eq!(distance((1, 10).into()), 0.1);
        assert!(distance(sliver.clone()) > 0.0 && distance(1 - sliver) < 1.0);
        assert_eq!((distance(0.into()), distance(1.into())), (0.0, 1.0));
    }
}
