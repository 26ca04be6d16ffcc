//! The steps that a state has taken. They depend on the input, but become a term only where the limit is near.

use super::Executor;
use super::state::{Next, State};
use crate::exec::Ending;
use crate::ir::{Binary, Span};
use crate::term::Term;

/// A joined count, or none, and the steps since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Steps {
    joined: Option<u32>,
    since: u32,
}

struct Joined {
    selector: Term,
    sides: [Steps; 2],
    least: u32,
    most: u32,
}

#[derive(Default)]
pub(super) struct StepCounts {
    joins: Vec<Joined>,
    /// The terms of the first joins.
    terms: Vec<Term>,
}

impl StepCounts {
    fn range(&self, steps: Steps) -> (u32, u32) {
        let (least, most) =
            steps.joined.map_or((0, 0), |at| (self.joins[at as usize].least, self.joins[at as usize].most));
        (least + steps.since, most + steps.since)
    }

    pub fn join(&mut self, selector: Term, first: Steps, second: Steps) -> Steps {
        if first == second {
            return first;
        }
        let (left, right) = (self.range(first), self.range(second));
        self.joins.push(Joined {
            selector,
            sides: [first, second],
            least: left.0.min(right.0),
            most: left.1.max(right.1),
        });
        Steps { joined: Some(self.joins.len() as u32 - 1), since: 0 }
    }
}

impl Executor<'_> {
    pub(super) fn take_step(&mut self, state: &mut State, at: Span) -> Result<(), Next> {
        state.steps.since += 1;
        let (least, most) = self.step_counts.range(state.steps);
        let is_within = match self.job.max_steps {
            limit if u64::from(most) <= limit => return Ok(()),
            limit if u64::from(least) > limit => Term::FALSE,
            limit => {
                let (taken, limit) = (self.steps_term(state.steps), self.terms.int(limit as i32));
                self.terms.binary(Binary::Le, taken, limit)
            }
        };
        self.require(state, is_within, |_, _| Next::End(Ending::TooSlow { at }))
    }

    pub(super) fn steps_term(&mut self, steps: Steps) -> Term {
        let needed = steps.joined.map_or(0, |at| at as usize + 1);
        while let Some(join) = self.step_counts.joins[..needed].get(self.step_counts.terms.len()) {
            let selector = join.selector;
            let [first, second] = join.sides.map(|side| self.steps_term(side));
            self.step_counts.terms.push(self.terms.ite(selector, first, second));
        }
        let since = self.terms.int(steps.since as i32);
        steps.joined.map_or(since, |at| self.terms.binary(Binary::Add, self.step_counts.terms[at as usize], since))
    }
}
