//! Holds a state to `max_steps`.

use super::Executor;
use super::state::{Next, State};
use crate::exec::Ending;
use crate::ir::{Binary, Span};
use crate::term::Term;

impl Executor<'_> {
    pub(super) fn take_step(&mut self, state: &mut State, at: Span) -> Result<(), Next> {
        state.steps.since += 1;
        match self.has_steps_left(state) {
            Term::TRUE => Ok(()),
            is_within => self.store.require(state, is_within, |_, _| Next::End(Ending::TooSlow { at })),
        }
    }

    /// When the steps so far are within the limit.
    pub(super) fn has_steps_left(&mut self, state: &State) -> Term {
        let (least, most) = self.step_counts.range(state.steps);
        match self.job.max_steps {
            limit if u64::from(most) <= limit => Term::TRUE,
            limit if u64::from(least) > limit => Term::FALSE,
            limit => {
                let (taken, limit) =
                    (self.step_counts.term(self.store.terms, state.steps), self.store.terms.int(limit as i32));
                self.store.terms.binary(Binary::Le, taken, limit)
            }
        }
    }
}
