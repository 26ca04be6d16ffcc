//! Runs that stop as soon as a loop is shown to be doomed, for callers that only ask whether the run returns.

use super::heap::UNKNOWN;
use super::{Machine, Outcome};
use crate::exec::rules::slot;
use crate::exec::{Job, doom};
use crate::exercise::Value;
use crate::ir::{Reg, Sort};
use crate::term::{Term, Terms};

/// An attempt at a proof costs as much as some hundreds of steps, so it waits until one has been seen to pay.
const STEPS_BEFORE_A_FIRST_PROOF: u64 = 4000;
const STEPS_BEFORE_LATER_PROOFS: u64 = 200;

pub(super) struct Haste {
    is_possible: bool,
    is_wanted: bool,
    least_steps: u64,
}

impl Haste {
    pub fn new(job: &Job) -> Haste {
        let least_steps = STEPS_BEFORE_A_FIRST_PROOF.min(job.max_steps / 4);
        Haste { is_possible: !job.may_exit_normally(), is_wanted: false, least_steps }
    }
}

/// The current frame's registers, as constants.
struct Constants<'m, 'a> {
    machine: &'m Machine<'a>,
    terms: Terms,
}

impl Machine<'_> {
    /// As `run`, except that it may end as `Doomed`.
    pub fn run_hastily(&mut self, inputs: &[Value]) -> Outcome {
        self.haste.is_wanted = self.haste.is_possible;
        let outcome = self.run(inputs);
        self.haste.is_wanted = false;
        outcome
    }

    /// Whether the loop whose `Repeat` has just been fetched is doomed.
    pub(super) fn is_doomed(&mut self) -> bool {
        if !self.haste.is_wanted || self.meter.steps < self.haste.least_steps {
            return false;
        }
        let Some(site) = self.code.site_before(self.pc) else { return false };
        let mut callers = self.frames.iter().filter_map(|frame| self.code.site_before(frame.return_pc));
        let constants = &mut Constants { machine: self, terms: Terms::new(Vec::new()) };
        let is_doomed = !callers.any(|call| doom::may_catch(&call.translation.code.body, call.at))
            && doom::is_doomed(&site.translation.code.body, site.at, self.job.max_steps, constants) == Term::TRUE;
        self.meter.work += doom::WORK_OF_A_PROOF;
        if is_doomed {
            self.haste.least_steps = STEPS_BEFORE_LATER_PROOFS;
        }
        is_doomed
    }
}

impl doom::Registers for Constants<'_, '_> {
    fn terms(&mut self) -> &mut Terms {
        &mut self.terms
    }

    fn value(&mut self, register: Reg, sort: Sort) -> Option<Term> {
        Some(self.terms.constant(sort, self.machine.get(register.0)))
    }

    fn length(&mut self, register: Reg, is_text: bool) -> Option<Term> {
        let (heap, object) = (&self.machine.heap, self.machine.get(register.0));
        let array = if is_text { heap.field(object, slot::VALUE) } else { object };
        (array > UNKNOWN).then(|| self.terms.int(heap.header(array).len as i32))
    }
}
