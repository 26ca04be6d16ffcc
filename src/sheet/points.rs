//! Points, in hundredths, so that what is shown adds up.

use std::fmt::{self, Display};
use std::iter::Sum;

use rug::Rational;
use serde::{Serialize, Serializer};

use crate::exercise::keys::{Checked, Entry};

const MAX_POINTS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    pub const NONE: Points = Points(0);

    pub(super) fn read(entry: &Entry) -> Checked<Points> {
        let hundredths = Some(entry.number()? * Rational::from(100)).filter(Rational::is_integer);
        let points = hundredths.and_then(|hundredths| hundredths.numer().to_u64()).filter(|it| *it <= 100 * MAX_POINTS);
        let mend = || entry.error(format!("give a number from 0 to {MAX_POINTS}, with at most two decimal places"));
        points.map(Points).ok_or_else(mend)
    }

    /// Only a share of 1 gets them all.
    pub fn times(self, share: f64) -> Points {
        let most = if share >= 1.0 { self.0 } else { self.0.saturating_sub(1) };
        Points(((self.0 as f64 * share).round() as u64).min(most))
    }

    pub fn mean(all: &[Points]) -> Option<Points> {
        let (sum, count) = (all.iter().copied().sum::<Points>().0, all.len() as u64);
        (sum + count / 2).checked_div(count).map(Points)
    }

    pub fn share_of(self, most: Points) -> f64 {
        self.0 as f64 / most.0 as f64
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(all: I) -> Points {
        Points(all.map(|points| points.0).sum())
    }
}

impl Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.to_f64(), f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}
