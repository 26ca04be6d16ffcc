//! Terms over one shape's variables with the counter that serves them, and the questions that they answer about a part.

use super::bits::Bits;
use super::count::Count;
use super::part::{Bounded, Described, Part};
use super::walk::Walk;
use crate::budget::Budget;
use crate::count::{self, Answer, Counter};
use crate::exec::Ending;
use crate::exec::symbolic::{Exit, Finish, Workspace};
use crate::input::Shape;
use crate::ir::Word;
use crate::term::{Term, Terms, complexity};

pub struct Context {
    pub terms: Terms,
    pub counter: Counter,
}

impl Context {
    pub fn new(terms: Terms, settings: &count::Settings) -> Context {
        Context { counter: Counter::new(&terms, settings), terms }
    }

    pub fn workspace<'a>(&'a mut self, assumed: Term, budget: &'a mut Budget) -> Workspace<'a> {
        Workspace { terms: &mut self.terms, counter: &mut self.counter, budget, assumed }
    }

    /// A part that is surely `sure`, and possibly `unknown` too.
    pub fn described(&mut self, sure: Term, unknown: Term) -> Described {
        let possible = self.terms.or(sure, unknown);
        let possible = (possible != sure).then(|| self.terms.extract(possible));
        Described { formulas: Bounded { sure: self.terms.extract(sure), possible }, drawn: Vec::new(), count: None }
    }

    /// The inverse of `described`.
    pub fn import(&mut self, described: &Described) -> (Term, Term) {
        let sure = self.terms.import(&described.formulas.sure);
        let Some(possible) = &described.formulas.possible else { return (sure, Term::FALSE) };
        let (possible, not_sure) = (self.terms.import(possible), self.terms.not(sure));
        (sure, self.terms.and(possible, not_sure))
    }

    pub fn leaves_nothing_unknown(&mut self, exits: &[Exit], assumed: Term, budget: &mut Budget) -> bool {
        let is_unknown = |exit: &&Exit| matches!(&exit.finish, Finish::Otherwise(end) if Ending::is_unknown(end));
        exits.iter().filter(is_unknown).all(|exit| {
            let reached = self.terms.and(assumed, exit.guard);
            self.counter.satisfy(&mut self.terms, reached, budget) == Answer::No
        })
    }

    pub fn count(&mut self, condition: Term, budget: &mut Budget) -> Count {
        let exact =
            budget.within(budget.left() / 3 * 2, |budget| self.counter.exact(&mut self.terms, condition, budget));
        exact.map_or_else(|| self.counter.bounds(&mut self.terms, condition, budget).into(), Count::from)
    }

    pub fn count_described(&mut self, described: &Described, shape: &Shape, budget: &mut Budget) -> Count {
        let sure = self.terms.import(&described.formulas.sure);
        let Some(possible) = described.formulas.possible.as_ref().map(|possible| self.terms.import(possible)) else {
            return self.count(sure, budget);
        };
        let sure = budget.within(budget.left() / 2, |budget| self.count(sure, budget));
        let upper = self.count(possible, budget).upper;
        let estimate = described.estimate(shape, (&sure.lower, &upper), sure.lower == sure.upper);
        Count { upper, estimate, method: "sample", ..sure }
    }

    pub fn has_member(&mut self, part: &Part, budget: &mut Budget) -> Option<bool> {
        let described = match part {
            Part::Empty => return Some(false),
            Part::Listed(bits) => return (bits.sure.count() > 0).then_some(true),
            Part::Diagram(_) => return Some(true),
            Part::Described(described) => described,
        };
        if part.has_member_at_hand() {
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

    pub fn simplest(&mut self, part: &Part, shape: &Shape, budget: &mut Budget) -> Option<Vec<Word>> {
        match part {
            Part::Empty => None,
            Part::Listed(bits) => simplest_listed(&bits.sure, shape),
            Part::Diagram(diagram) => diagram.simplest(shape),
            Part::Described(described) => {
                let condition = self.terms.import(&described.formulas.sure);
                described.members_at_hand(shape).take(1).for_each(|known| self.counter.remember(&self.terms, known));
                self.counter
                    .simplest(&mut self.terms, condition, budget)
                    .or_else(|| described.members_at_hand(shape).next())
            }
        }
    }

    pub fn sample(&mut self, part: &Part, shape: &Shape, count: usize, budget: &mut Budget) -> Vec<Vec<Word>> {
        match part {
            Part::Empty => Vec::new(),
            Part::Listed(bits) => bits.sure.spread(count).into_iter().map(|index| shape.at(index)).collect(),
            Part::Diagram(diagram) => diagram.sample(shape, count),
            Part::Described(described) => {
                let condition = self.terms.import(&described.formulas.sure);
                let mut members = self.counter.sample(&mut self.terms, condition, count, budget);
                members.extend(described.members_at_hand(shape).take(count - members.len().min(count)));
                members
            }
        }
    }
}

pub(super) fn complexities(values: &[Word]) -> impl Iterator<Item = (u64, bool)> + '_ {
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
