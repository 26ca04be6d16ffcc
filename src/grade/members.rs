//! Picks members of a set, and tests inputs for membership.

use std::collections::BTreeSet;

use rug::Rational;

use super::bits::Bits;
use super::set::{Bench, Bounded, Described, InputSet, Part};
use super::shape::Shape;
use super::walk::Walk;
use super::{Arguments, Grader, Inquiry};
use crate::budget::{Budget, Work};
use crate::count;
use crate::ir::Word;
use crate::term::complexity;

const WORK_TO_PICK: Work = 300_000_000;

fn complexities(values: &[Word]) -> impl Iterator<Item = (u64, bool)> + '_ {
    values.iter().map(|&value| complexity(value))
}

/// By the counters' measure, so that equal sets give equal witnesses however they were found.
fn simplest_listed(bits: &Bits, shape: &Shape) -> Option<Vec<Word>> {
    let origin: Vec<Word> = shape.variables.iter().map(|variable| variable.nearest(0)).collect();
    let (mut walk, mut best) = (Walk::new(shape), None::<(u32, Vec<Word>)>);
    for index in bits.iter() {
        let candidate = walk.assignment(index);
        // The last variable only goes up, so once it has too many digits, no later member is simpler.
        let beyond = candidate.last().zip(origin.last()).map_or(0, |(value, simplest)| value.saturating_sub(*simplest));
        if best.as_ref().is_some_and(|best| beyond.checked_ilog10() > Some(best.0)) {
            break;
        }
        let distance = candidate.iter().zip(&origin).map(|(value, &simplest)| value.abs_diff(simplest)).max();
        let digits = distance.and_then(u64::checked_ilog10).unwrap_or(0);
        if best.as_ref().is_none_or(|best| {
            digits.cmp(&best.0).then_with(|| complexities(candidate).cmp(complexities(&best.1))).is_lt()
        }) {
            best = Some((digits, candidate.to_vec()));
        }
    }
    best.map(|best| best.1)
}

fn memberships(part: &Part, shape: &Shape, assignments: &[Vec<Word>]) -> Vec<Option<bool>> {
    /// Fewer are not worth compiling a formula for the lanes.
    const MANY: usize = 32;
    match part {
        Part::Described(described) if assignments.len() >= MANY => described.memberships(assignments),
        _ => assignments.iter().map(|assignment| part.membership(shape, assignment)).collect(),
    }
}

impl Described {
    /// What the formulas alone say of each assignment.
    pub fn memberships(&self, assignments: &[Vec<Word>]) -> Vec<Option<bool>> {
        let Bounded { sure, possible } = &self.formulas;
        let holds = |formula| count::holds_on(formula, assignments);
        let answers = Bounded { sure: holds(sure), possible: possible.as_ref().map(holds) };
        (0..assignments.len()).map(|position| answers.membership(|holds| holds[position])).collect()
    }

    /// Members that are known without any search.
    fn at_hand<'a>(&'a self, shape: &'a Shape) -> impl Iterator<Item = Vec<Word>> + 'a {
        let drawn =
            self.drawn.iter().zip(shape.draws()).filter(|(answer, _)| **answer == Some(true)).map(|(_, draw)| draw);
        self.tally.iter().filter_map(|tally| tally.witness.clone()).chain(drawn)
    }
}

impl Bench {
    pub fn simplest(&mut self, part: &Part, shape: &Shape, budget: &mut Budget) -> Option<Vec<Word>> {
        match part {
            Part::Empty => None,
            Part::Listed(bits) => simplest_listed(&bits.sure, shape),
            Part::Described(described) => {
                let condition = self.terms.import(&described.formulas.sure);
                described.at_hand(shape).take(1).for_each(|known| self.counter.remember(&self.terms, known));
                self.counter.simplest(&mut self.terms, condition, budget).or_else(|| described.at_hand(shape).next())
            }
        }
    }

    pub fn sample(&mut self, part: &Part, shape: &Shape, count: usize, budget: &mut Budget) -> Vec<Vec<Word>> {
        match part {
            Part::Empty => Vec::new(),
            Part::Listed(bits) => bits.sure.spread(count).into_iter().map(|index| shape.at(index)).collect(),
            Part::Described(described) => {
                let condition = self.terms.import(&described.formulas.sure);
                let mut members = self.counter.sample(&mut self.terms, condition, count, budget);
                members.extend(described.at_hand(shape).take(count - members.len().min(count)));
                members
            }
        }
    }
}

impl Inquiry<'_> {
    /// A small sure member: of the smallest shape that has one, with values near zero.
    pub fn simplest(&mut self, set: &InputSet) -> Option<Arguments> {
        let grader = self.grader;
        let mut budget = grader.budget(WORK_TO_PICK);
        set.occupied().find_map(|(at, part)| {
            let shape = &grader.shapes[at];
            Some(shape.arguments(&self.on_bench(at, |bench| bench.simplest(part, shape, &mut budget))?))
        })
    }

    /// Up to `count` distinct sure members, drawn by the chance of their shapes, the simplest first.
    pub fn sample(&mut self, set: &InputSet, count: usize) -> Vec<Arguments> {
        let grader = self.grader;
        let mut budget = grader.budget(WORK_TO_PICK);
        let chance = |at: usize| Rational::from(&grader.shapes[at].chance * &grader.shapes[at].size);
        let mut chance_left: Rational = set.occupied().map(|(at, _)| chance(at)).sum();
        let mut members = Vec::new();
        for (at, part) in set.occupied() {
            let wanted = (chance(at) * (count - members.len()) / &chance_left).round().numer().to_usize().unwrap_or(0);
            chance_left -= chance(at);
            if wanted > 0 {
                let shape = &grader.shapes[at];
                let drawn = self.on_bench(at, |bench| {
                    budget.within(budget.left() / 2, |budget| bench.sample(part, shape, wanted, budget))
                });
                let by_complexity = |words: Vec<Word>| (complexities(&words).collect::<Vec<_>>(), words);
                let sorted: BTreeSet<_> = drawn.into_iter().map(by_complexity).collect();
                members.extend(sorted.iter().take(wanted).map(|(_, words)| shape.arguments(words)));
            }
        }
        members
    }
}

impl Grader {
    /// About `count` inputs of the domain, each with the chance that it stands for, up to a common factor.
    pub fn weighed_sample(&self, count: usize) -> Vec<(Arguments, f64)> {
        let inputs = self.sample(&self.domain, count);
        let mut chances = vec![0.0; inputs.len()];
        // A small shape has fewer inputs than its share of the sample.
        for shape in self.domain.occupied().map(|(at, _)| &self.shapes[at]) {
            let members: Vec<usize> = (0..inputs.len()).filter(|&at| shape.assignment(&inputs[at]).is_some()).collect();
            let chance = Rational::from(&shape.chance * &shape.size).to_f64() / members.len() as f64;
            members.into_iter().for_each(|at| chances[at] = chance);
        }
        for (part, weight) in self.weights.iter() {
            let members = chances.iter_mut().zip(self.members(part, &inputs)).filter(|member| member.1 == Some(true));
            members.for_each(|(chance, _)| *chance *= weight.to_f64());
        }
        inputs.into_iter().zip(chances).collect()
    }

    /// For each input, whether it is in the set, if that is known.
    pub fn members(&self, set: &InputSet, inputs: &[Arguments]) -> Vec<Option<bool>> {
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
