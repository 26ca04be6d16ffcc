//! Ends the inputs whose loop is shown to diverge, for callers that only ask whether the run returns.

use super::Executor;
use super::state::{Next, State};
use super::value::{FIRST_OBJECT, Val};
use crate::exec::rules::slot;
use crate::exec::{Ending, divergence};
use crate::ir::{Reg, Sort};
use crate::term::{Term, Terms};

/// How long a loop is overdue when a proof is attempted.
const TIMES_TO_TRY: [u32; 4] = [0, 8, 48, 500];

struct Registers<'s, 'a> {
    executor: &'s mut Executor<'a>,
    state: &'s State,
}

impl Executor<'_> {
    /// Lets exits end as `Diverges`.
    pub fn with_cutoff(mut self) -> Self {
        self.has_cutoff = !self.job.may_exit_normally();
        self
    }

    /// The state stands at a loop's `Repeat`.
    pub(super) fn end_if_diverging(&mut self, state: &mut State, overdue: u32) -> Result<(), Next> {
        let mut callers = std::iter::successors(state.frame.caller.as_ref(), |frame| frame.caller.as_ref());
        if !self.has_cutoff
            || !TIMES_TO_TRY.contains(&overdue)
            || callers.any(|frame| divergence::may_catch(&frame.code.body, frame.pc))
        {
            return Ok(());
        }
        self.store.afford(divergence::WORK_OF_A_PROOF)?;
        let (frame, turns) = (&state.frame, self.job.max_steps);
        let diverges =
            divergence::diverges(&frame.code.body, frame.pc, turns, &mut Registers { executor: self, state });
        let reached = self.store.terms.and(self.store.guards.term(state.guard), diverges);
        let is_plain = self.store.guards.recall(self.store.terms, state.guard, diverges) == Some(true);
        if reached == Term::FALSE
            || !(is_plain || diverges == Term::TRUE || self.counter.seen(self.store.terms, reached))
        {
            return Ok(());
        }
        let goes_on = self.store.terms.not(diverges);
        self.store.require(state, goes_on, |_, _| Next::End(Ending::Diverges))
    }
}

impl Registers<'_, '_> {
    fn get(&self, register: Reg) -> Val {
        self.state.frame.registers[usize::from(register.0)]
    }
}

impl divergence::Registers for Registers<'_, '_> {
    fn terms(&mut self) -> &mut Terms {
        self.executor.store.terms
    }

    fn value(&mut self, register: Reg, sort: Sort) -> Option<Term> {
        match self.get(register) {
            Val::Term(term) => Some(term).filter(|&term| self.executor.store.terms.sort(term) == sort),
            Val::Null => Some(self.executor.store.terms.constant(sort, 0)),
            Val::Object(_) | Val::Choice(_) => None,
        }
    }

    fn length(&mut self, register: Reg, is_text: bool) -> Option<Term> {
        let only = |value| if let Val::Object(object @ FIRST_OBJECT..) = value { Some(object) } else { None };
        let object = only(self.get(register))?;
        let array = if is_text { only(self.executor.store.read(self.state, object, slot::VALUE))? } else { object };
        Some(self.executor.store.object(self.state, array).length)
    }
}
