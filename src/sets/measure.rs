//! Counts a set's inputs, and finds how likely they are.

use std::collections::BTreeSet;

use rug::Rational;

use super::count::{Count, Interval, Measure, Sum};
use super::odds;
use super::part::{InputSet, Part};
use super::session::Session;
use super::space::Space;
use crate::budget::{Budget, Work};

const WORK_TO_MEASURE: Work = 1_000_000_000;

/// The space with its size, and with the chance of its domain scaled to one. `None` if the domain is empty.
pub fn normalised(space: Space) -> Option<Space> {
    let whole = Session::new(&space).measure(&space.domain);
    (whole.upper > 0 && whole.share.value > 0).then(|| Space {
        total_chance: whole.share.value.clone(),
        size: Measure { share: Interval::exactly(Rational::from(1)), ..whole },
        ..space
    })
}

/// What the `remaining`th shape from the end may spend. Larger shapes come later and cost more, but a small one must not
/// be starved for their sake, since the bounds within which all is exact are worth knowing.
fn share_of(budget: &Budget, remaining: usize) -> Work {
    if remaining <= 1 { budget.left() } else { budget.left() / 2 }
}

impl Session<'_> {
    pub fn measure(&mut self, set: &InputSet) -> Measure {
        let space = self.space;
        let mut budget = space.budget(WORK_TO_MEASURE);
        let (counts, mut measure) = (self.counts(set, &mut budget), Measure::default());
        let (mut size, mut share, mut methods) = (Sum::default(), Sum::default(), BTreeSet::new());
        for (_, count) in &counts {
            measure.lower += &count.lower;
            measure.upper += &count.upper;
            size.add(count, Rational::ONE);
            methods.insert(count.method);
        }
        let mut add_chances = |set: &InputSet, counts: &[(usize, Count)], weight: &Rational, budget: &mut Budget| {
            let scale = Rational::from(weight / &space.total_chance);
            for (at, count) in counts {
                let (count, factor) = odds::weighed(&set.0[*at], count, &space.shapes[*at], budget);
                share.add(&count, &(factor * &scale * &space.shapes[*at].chance));
            }
        };
        if space.weights.is_empty() {
            add_chances(set, &counts, Rational::ONE, &mut budget);
        }
        for (part, weight) in space.weights.iter() {
            let both = space.both(set, part);
            add_chances(&both, &self.counts(&both, &mut budget), weight, &mut budget);
        }
        Measure {
            estimate: (!measure.is_exact()).then(|| size.total().map(|size| size.round().into_numer_denom().0)),
            share: share.total(),
            methods: methods.into_iter().collect(),
            work: budget.spent(),
            ..measure
        }
    }

    fn counts(&mut self, set: &InputSet, budget: &mut Budget) -> Vec<(usize, Count)> {
        let shapes = &self.space.shapes;
        let count = |(at, part): (usize, &Part)| match part {
            Part::Described(described) if described.count.is_none() => {
                let share = share_of(budget, shapes.len() - at);
                let count =
                    |budget: &mut _| self.in_context(at, |it| it.count_described(described, &shapes[at], budget));
                Some((at, budget.within(share, count)))
            }
            _ => Some((at, part.count_at_hand()?)),
        };
        set.occupied().filter_map(count).collect()
    }

    /// `None` if it cannot be decided.
    pub fn is_empty(&mut self, set: &InputSet) -> Option<bool> {
        let mut budget = self.space.budget(WORK_TO_MEASURE);
        let mut is_proved = true;
        for (shape, part) in set.occupied() {
            let share = share_of(&budget, self.space.shapes.len() - shape);
            match self.in_context(shape, |context| budget.within(share, |budget| context.has_member(part, budget))) {
                Some(true) => return Some(false),
                known => is_proved &= known.is_some(),
            }
        }
        is_proved.then_some(true)
    }
}
