//! From a sample to an estimate and its interval.

use rug::{Integer, Rational};

/// The normal quantile that leaves 0.5% on each side.
const Z: f64 = 2.5758293035489;

/// `low` and `high` are a 99% interval. None of the three is certain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub value: Integer,
    pub low: Integer,
    pub high: Integer,
}

impl Estimate {
    /// How many of `population` would be hits, if `hits` were of `trials` uniform draws. The interval is Wilson's, with
    /// the correction for continuity, which keeps its coverage when hits are few.
    pub fn from_sample(hits: u64, trials: u64, population: &Integer) -> Estimate {
        let n = trials.max(1) as f64;
        let end = |hits: f64, side: f64| {
            (hits + Z * Z / 2.0 + side * Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt()) / (n + Z * Z)
        };
        let low = if hits == 0 { 0.0 } else { end(hits as f64 - 0.5, -1.0) };
        let high = if hits == trials { 1.0 } else { end(hits as f64 + 0.5, 1.0) };
        let scaled = |share: f64| Rational::from_f64(share).unwrap_or_default() * population;
        Estimate {
            value: (Rational::from((hits, trials.max(1))) * population).round().into_numer_denom().0,
            low: scaled(low).floor().into_numer_denom().0,
            high: scaled(high).ceil().into_numer_denom().0,
        }
    }

    pub fn map(self, f: impl Fn(Integer) -> Integer) -> Estimate {
        Estimate { value: f(self.value), low: f(self.low), high: f(self.high) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_covers_the_truth_99_times_in_100() {
        let mut rng = fastrand::Rng::with_seed(1);
        for truth in [1, 30, 500, 990] {
            let covers = |_: &u32| {
                let hits = (0..400).filter(|_| rng.u32(..1000) < truth).count() as u64;
                let estimate = Estimate::from_sample(hits, 400, &Integer::from(1_000_000));
                assert!(estimate.low <= estimate.value && estimate.value <= estimate.high);
                assert!(estimate.high.clone() - &estimate.low < 140_000);
                estimate.low <= truth * 1000 && truth * 1000 <= estimate.high
            };
            assert!((0..1000).filter(covers).count() >= 985, "at {truth} in 1000");
        }
    }
}
