//! Picks members of a set, and tests inputs for membership.

use std::collections::BTreeSet;

use rug::Rational;

use super::context::complexities;
use super::part::{InputSet, Part};
use super::session::Session;
use super::space::Space;
use crate::budget::Work;
use crate::exercise::Value;
use crate::input::Shape;
use crate::ir::Word;

const WORK_TO_PICK: Work = 300_000_000;

fn memberships(part: &Part, shape: &Shape, assignments: &[Vec<Word>]) -> Vec<Option<bool>> {
    match part {
        Part::Described(described) => described.memberships(assignments),
        _ => assignments.iter().map(|assignment| part.membership(shape, assignment)).collect(),
    }
}

impl Session<'_> {
    /// A small sure member: of the smallest shape that has one, with values near zero.
    pub fn simplest(&mut self, set: &InputSet) -> Option<Vec<Value>> {
        let space = self.space;
        let mut budget = space.budget(WORK_TO_PICK);
        set.occupied().find_map(|(at, part)| {
            let shape = &space.shapes[at];
            Some(shape.arguments(&self.in_context(at, |context| context.simplest(part, shape, &mut budget))?))
        })
    }

    /// Up to `count` distinct sure members, drawn by the chance of their shapes, the simplest first.
    pub fn sample(&mut self, set: &InputSet, count: usize) -> Vec<Vec<Value>> {
        let space = self.space;
        let mut budget = space.budget(WORK_TO_PICK);
        let chance = |at: usize| Rational::from(&space.shapes[at].chance * &space.shapes[at].size);
        let mut chance_left: Rational = set.occupied().map(|(at, _)| chance(at)).sum();
        let mut members = Vec::new();
        for (at, part) in set.occupied() {
            let wanted = (chance(at) * (count - members.len()) / &chance_left).round().numer().to_usize().unwrap_or(0);
            chance_left -= chance(at);
            if wanted > 0 {
                let shape = &space.shapes[at];
                let drawn = self.in_context(at, |context| {
                    budget.within(budget.left() / 2, |budget| context.sample(part, shape, wanted, budget))
                });
                let by_complexity = |words: Vec<Word>| (complexities(&words).collect::<Vec<_>>(), words);
                let sorted: BTreeSet<_> = drawn.into_iter().map(by_complexity).collect();
                members.extend(sorted.iter().take(wanted).map(|(_, words)| shape.arguments(words)));
            }
        }
        members
    }
}

impl Space {
    /// About `count` inputs of the domain, each with the chance that it stands for, up to a common factor.
    pub fn weighed_sample(&self, count: usize) -> Vec<(Vec<Value>, f64)> {
        let inputs = Session::new(self).sample(&self.domain, count);
        let mut chances = vec![0.0; inputs.len()];
        // A small shape has fewer inputs than its share of the sample.
        for shape in self.domain.occupied().map(|(at, _)| &self.shapes[at]) {
            let members: Vec<usize> = (0..inputs.len()).filter(|&at| shape.assignment(&inputs[at]).is_some()).collect();
            let odds = |at: &usize| shape.assignment(&inputs[*at]).map_or(0.0, |member| shape.odds_of(&member));
            let chance = Rational::from(&shape.chance * &shape.size).to_f64() / members.iter().map(odds).sum::<f64>();
            members.iter().for_each(|at| chances[*at] = chance * odds(at));
        }
        for (part, weight) in self.weights.iter() {
            let members = chances.iter_mut().zip(self.members(part, &inputs)).filter(|member| member.1 == Some(true));
            members.for_each(|(chance, _)| *chance *= weight.to_f64());
        }
        inputs.into_iter().zip(chances).collect()
    }

    /// For each input, whether it is in the set, if that is known.
    pub fn members(&self, set: &InputSet, inputs: &[Vec<Value>]) -> Vec<Option<bool>> {
        let mut answers = vec![Some(false); inputs.len()];
        for (at, part) in set.occupied() {
            let shape = &self.shapes[at];
            let assigned =
                inputs.iter().enumerate().filter_map(|(position, input)| Some((position, shape.assignment(input)?)));
            let (positions, assignments): (Vec<usize>, Vec<_>) = assigned.unzip();
            for (position, answer) in positions.into_iter().zip(memberships(part, shape, &assignments)) {
                answers[position] = answer;
            }
        }
        answers
    }
}
