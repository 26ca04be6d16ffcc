//! Weighs a part of a shape whose inputs are not equally likely, as sequences of calls are not.

use rug::{Integer, Rational};

use super::count::Count;
use super::diagram::Diagram;
use super::part::{Described, Part};
use crate::budget::Budget;
use crate::count::Estimate;
use crate::input::Shape;

const LEAST_DRAWS: usize = 2000;

/// A count and a factor, whose product is the sum of the members' odds.
pub(super) fn weighed(part: &Part, count: &Count, shape: &Shape, budget: &mut Budget) -> (Count, Rational) {
    let is_even =
        shape.calls.as_ref().is_none_or(|calls| calls.positions.is_empty() || calls.odds.iter().all(|it| *it == 1));
    if is_even || count.upper == 0 || count.lower == shape.size {
        return (count.clone(), Rational::from(1));
    }
    let between = |lower: Rational, upper: Rational| {
        let scale = lower.denom().clone().lcm(upper.denom());
        let [lower, upper] = [lower, upper].map(|mass| (mass * &scale).into_numer_denom().0);
        (Count { lower, upper, estimate: None, ..count.clone() }, Rational::from((Integer::from(1), scale)))
    };
    match (budget.within(budget.left() / 4, |budget| part.diagram(shape, budget)), part) {
        (Some(diagram), _) => between(diagram.mass(), diagram.mass()),
        (None, Part::Described(described)) if !part.is_settled() || shape.small_size().is_none() => {
            let (lower, upper) = (Integer::new(), shape.size.clone());
            (Count { lower, upper, estimate: estimate(described, shape), ..count.clone() }, Rational::from(1))
        }
        (None, _) => {
            let bits = part.listed(shape.small_size().unwrap_or(0));
            let mass = |bits| Diagram::of_bits(bits, shape).mass();
            between(mass(&bits.sure), mass(bits.possible()))
        }
    }
}

/// The draws are uniform, so each counts by its odds, and together they are worth fewer (Kish's effective sample size).
fn estimate(described: &Described, shape: &Shape) -> Option<Estimate> {
    let draws: Vec<_> =
        shape.draws().take(if described.drawn.is_empty() { LEAST_DRAWS } else { described.drawn.len() }).collect();
    let answers = if described.drawn.is_empty() { described.memberships(&draws) } else { described.drawn.clone() };
    let [mut whole, mut squares, mut members, mut unknown] = [0.0; 4];
    for (draw, answer) in draws.iter().zip(answers) {
        let odds = shape.odds_of(draw);
        (whole, squares) = (whole + odds, squares + odds * odds);
        members += if answer == Some(true) { odds } else { 0.0 };
        unknown += if answer.is_none() { odds } else { 0.0 };
    }
    let trials = whole * whole / squares;
    let from = |share: f64| Estimate::from_sample((share * trials.floor()).round() as u64, trials as u64, &shape.size);
    (trials >= 1.0 && unknown < whole).then(|| Estimate {
        value: from(members / (whole - unknown)).value,
        low: from(members / whole).low,
        high: from((members + unknown) / whole).high,
    })
}
