//! How many inputs a set has, and how likely they are.

use std::collections::BTreeSet;

use rug::{Integer, Rational};

use super::set::{Bench, Described, InputSet, Part};
use super::shape::Shape;
use super::{Grader, Inquiry};
use crate::budget::{Budget, Work};
use crate::count::{Answer, Bounds, Estimate, Exact};
use crate::ir::Word;
use crate::term::Term;

const WORK_TO_MEASURE: Work = 1_000_000_000;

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
pub(super) struct Tally {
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

impl<T> Interval<T> {
    fn add(&mut self, other: &Interval<Integer>, scale: impl Fn(&Integer) -> T)
    where
        T: std::ops::AddAssign,
    {
        self.value += scale(&other.value);
        self.low += scale(&other.low);
        self.high += scale(&other.high);
    }
}

impl Measure {
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }

    /// The count, or else its estimate.
    pub fn value(&self) -> &Integer {
        self.estimate.as_ref().map_or(&self.lower, |estimate| &estimate.value)
    }
}

impl Tally {
    pub fn exactly(count: Integer, method: &'static str) -> Tally {
        Tally { lower: count.clone(), upper: count, estimate: None, method, witness: None }
    }

    /// With no sample to go by, the interval is the bounds.
    fn interval(&self) -> Interval<Integer> {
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

impl From<Exact> for Tally {
    fn from(exact: Exact) -> Tally {
        Tally::exactly(exact.count, exact.method.name())
    }
}

impl From<Bounds> for Tally {
    fn from(Bounds { lower, upper, estimate, witness, method }: Bounds) -> Tally {
        Tally { lower, upper, estimate, witness, method: method.name() }
    }
}

impl Bench {
    pub fn count(&mut self, condition: Term, budget: &mut Budget) -> Tally {
        let exact =
            budget.within(budget.left() / 3 * 2, |budget| self.counter.exact(&mut self.terms, condition, budget));
        exact.map_or_else(|| self.counter.bounds(&mut self.terms, condition, budget).into(), Tally::from)
    }

    pub fn tally(&mut self, part: &Part, shape: &Shape, budget: &mut Budget) -> Tally {
        match part {
            Part::Empty => Tally::exactly(Integer::new(), "constant"),
            Part::Listed(bits) => {
                Tally { upper: bits.possible().count().into(), ..Tally::exactly(bits.sure.count().into(), "run") }
            }
            Part::Described(described) => {
                described.tally.clone().unwrap_or_else(|| self.count_described(described, shape, budget))
            }
        }
    }

    fn count_described(&mut self, described: &Described, shape: &Shape, budget: &mut Budget) -> Tally {
        let sure = self.terms.import(&described.formulas.sure);
        let Some(possible) = described.formulas.possible.as_ref().map(|possible| self.terms.import(possible)) else {
            return self.count(sure, budget);
        };
        let sure = budget.within(budget.left() / 2, |budget| self.count(sure, budget));
        let upper = self.count(possible, budget).upper;
        let estimate = described.estimate(shape, (&sure.lower, &upper), sure.lower == sure.upper);
        Tally { upper, estimate, method: "sample", ..sure }
    }
}

impl Described {
    /// Where the sure part is counted, only the rest is estimated, from the draws that fell there.
    pub fn estimate(
        &self,
        shape: &Shape,
        (lower, upper): (&Integer, &Integer),
        is_sure_counted: bool,
    ) -> Option<Estimate> {
        let by_formulas = self.memberships(&shape.draws().take(self.drawn.len()).collect::<Vec<_>>());
        let draws = self.drawn.iter().zip(by_formulas).filter(|(_, known)| !is_sure_counted || known.is_none());
        let answers: Vec<Option<bool>> = draws.map(|(&answer, _)| answer).collect();
        let (known, population) = if is_sure_counted {
            (lower.clone(), Integer::from(upper - lower))
        } else {
            (Integer::new(), shape.size.clone())
        };
        let from = |is_hit: fn(&&Option<bool>) -> bool| {
            Estimate::from_sample(answers.iter().filter(is_hit).count() as u64, answers.len() as u64, &population)
        };
        // A draw that could not be decided widens the interval, in case all such are members.
        let estimate =
            Estimate { high: from(|answer| **answer != Some(false)).high, ..from(|answer| **answer == Some(true)) };
        (!answers.is_empty()).then(|| estimate.map(|count| count + &known))
    }
}

/// What the `remaining`th shape from the end may spend. Larger shapes come later and cost more, but a small one must not
/// be starved for their sake, since the bounds within which all is exact are worth knowing.
fn share_of(budget: &Budget, remaining: usize) -> Work {
    if remaining <= 1 { budget.left() } else { budget.left() / 2 }
}

impl Inquiry<'_> {
    pub fn measure(&mut self, set: &InputSet) -> Measure {
        let grader = self.grader;
        let mut budget = grader.budget(WORK_TO_MEASURE);
        let tallies = self.tallies(set, &mut budget);
        let mut measure = Measure::default();
        let (mut estimate, mut methods) = (Interval::default(), BTreeSet::new());
        for (_, tally) in &tallies {
            measure.lower += &tally.lower;
            measure.upper += &tally.upper;
            estimate.add(&tally.interval(), Integer::clone);
            methods.insert(tally.method);
        }
        if grader.weights.is_empty() {
            grader.add_chance(&mut measure.share, &tallies, &Rational::from(1));
        }
        for (part, weight) in grader.weights.iter() {
            grader.add_chance(&mut measure.share, &self.tallies(&grader.both(set, part), &mut budget), weight);
        }
        Measure {
            estimate: (!measure.is_exact()).then_some(estimate),
            methods: methods.into_iter().collect(),
            work: budget.spent(),
            ..measure
        }
    }

    fn tallies(&mut self, set: &InputSet, budget: &mut Budget) -> Vec<(usize, Tally)> {
        let grader = self.grader;
        let tally = |(shape, part): (usize, &Part)| {
            let share = share_of(budget, grader.shapes.len() - shape);
            (
                shape,
                self.on_bench(shape, |bench| {
                    budget.within(share, |budget| bench.tally(part, &grader.shapes[shape], budget))
                }),
            )
        };
        set.occupied().map(tally).collect()
    }

    /// `None` if it cannot be decided.
    pub fn is_empty(&mut self, set: &InputSet) -> Option<bool> {
        let grader = self.grader;
        let mut budget = grader.budget(WORK_TO_MEASURE);
        let mut is_proved = true;
        for (shape, part) in set.occupied() {
            let share = share_of(&budget, grader.shapes.len() - shape);
            match self.on_bench(shape, |bench| budget.within(share, |budget| bench.has_member(part, budget))) {
                Some(true) => return Some(false),
                known => is_proved &= known.is_some(),
            }
        }
        is_proved.then_some(true)
    }
}

impl Grader {
    fn add_chance(&self, share: &mut Interval<Rational>, tallies: &[(usize, Tally)], weight: &Rational) {
        let scale = Rational::from(weight / &self.total_chance);
        for (shape, tally) in tallies {
            let each = Rational::from(&self.shapes[*shape].chance * &scale);
            share.add(&tally.interval(), |count| Rational::from(&each * count));
        }
    }
}

impl Bench {
    pub fn has_member(&mut self, part: &Part, budget: &mut Budget) -> Option<bool> {
        let described = match part {
            Part::Empty => return Some(false),
            Part::Listed(bits) => return (bits.sure.count() > 0).then_some(true),
            Part::Described(described) => described,
        };
        if described.drawn.contains(&Some(true)) || described.tally.as_ref().is_some_and(|tally| tally.lower > 0) {
            return Some(true);
        }
        let mut satisfy = |formula| {
            let condition = self.terms.import(formula);
            // These sets were made from ones that could be counted, so counting has better odds than Z3.
            if !self.counter.seen(&self.terms, condition) {
                budget.within(budget.left() / 2, |budget| self.counter.exact(&mut self.terms, condition, budget));
            }
            self.counter.satisfy(&mut self.terms, condition, budget)
        };
        match (satisfy(&described.formulas.sure), &described.formulas.possible) {
            (Answer::Yes(_), _) => Some(true),
            (Answer::No, None) => Some(false),
            (Answer::No, Some(possible)) => (satisfy(possible) == Answer::No).then_some(false),
            (Answer::Unknown, _) => None,
        }
    }
}

impl InputSet {
    /// The parts that may have members, each with its shape's position.
    pub(super) fn occupied(&self) -> impl Iterator<Item = (usize, &Part)> {
        self.0.iter().enumerate().filter(|(_, part)| !matches!(part, Part::Empty))
    }
}
