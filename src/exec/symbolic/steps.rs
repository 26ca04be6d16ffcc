//! The steps that a state has taken. They depend on the input, but become a term only where the limit is near.

use crate::ir::Binary;
use crate::term::{Term, Terms};

/// A joined count, or none, and the steps since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Steps {
    joined: Option<u32>,
    pub since: u32,
}

struct Joined {
    how: Join,
    least: u32,
    most: u32,
}

#[derive(Clone, Copy)]
enum Join {
    Choice(Term, [Steps; 2]),
    Sum(Steps, Term),
}

#[derive(Default)]
pub(super) struct StepCounts {
    joins: Vec<Joined>,
    /// The terms of the first joins.
    terms: Vec<Term>,
}

impl StepCounts {
    pub fn range(&self, steps: Steps) -> (u32, u32) {
        let (least, most) =
            steps.joined.map_or((0, 0), |at| (self.joins[at as usize].least, self.joins[at as usize].most));
        (least + steps.since, most + steps.since)
    }

    pub fn join(&mut self, selector: Term, first: Steps, second: Steps) -> Steps {
        if first == second {
            return first;
        }
        let (left, right) = (self.range(first), self.range(second));
        self.push(Joined {
            how: Join::Choice(selector, [first, second]),
            least: left.0.min(right.0),
            most: left.1.max(right.1),
        })
    }

    /// With as many more as an `Int` says, which is from 0 to `at_most`.
    pub fn add(&mut self, steps: Steps, more: Term, at_most: u32) -> Steps {
        let (least, most) = self.range(steps);
        self.push(Joined { how: Join::Sum(steps, more), least, most: most.saturating_add(at_most).min(1 << 31) })
    }

    pub fn term(&mut self, terms: &mut Terms, steps: Steps) -> Term {
        let needed = steps.joined.map_or(0, |at| at as usize + 1);
        while let Some(join) = self.joins[..needed].get(self.terms.len()) {
            let term = match join.how {
                Join::Choice(selector, sides) => {
                    let [first, second] = sides.map(|side| self.term(terms, side));
                    terms.ite(selector, first, second)
                }
                Join::Sum(before, more) => {
                    let before = self.term(terms, before);
                    terms.binary(Binary::Add, before, more)
                }
            };
            self.terms.push(term);
        }
        let since = terms.int(steps.since as i32);
        steps.joined.map_or(since, |at| terms.binary(Binary::Add, self.terms[at as usize], since))
    }

    fn push(&mut self, joined: Joined) -> Steps {
        self.joins.push(joined);
        Steps { joined: Some(self.joins.len() as u32 - 1), since: 0 }
    }
}
