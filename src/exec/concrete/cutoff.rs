//! Runs that stop as soon as a loop is shown to diverge, for callers that only ask whether the run returns.

use super::heap::UNKNOWN;
use super::{Machine, Outcome};
use crate::exec::rules::slot;
use crate::exec::{Job, divergence};
use crate::exercise::Value;
use crate::ir::{Reg, Sort};
use crate::term::{Term, Terms};

/// An attempt at a proof costs as much as some hundreds of steps, so it waits until one has been seen to pay.
const STEPS_BEFORE_A_FIRST_PROOF: u64 = 4000;
const STEPS_BEFORE_LATER_PROOFS: u64 = 200;

pub(super) struct Cutoff {
    is_possible: bool,
    is_wanted: bool,
    least_steps: u64,
}

impl Cutoff {
    pub fn new(job: &Job) -> Cutoff {
        let least_steps = STEPS_BEFORE_A_FIRST_PROOF.min(job.max_steps / 4);
        Cutoff { is_possible: !job.may_exit_normally(), is_wanted: false, least_steps }
    }
}

/// The current frame's registers, as constants.
struct Constants<'m, 'a> {
    machine: &'m Machine<'a>,
    terms: Terms,
}

impl Machine<'_> {
    /// As `run`, except that it may end as `Diverges`.
    pub fn run_with_cutoff(&mut self, inputs: &[Value]) -> Outcome {
        self.cutoff.is_wanted = self.cutoff.is_possible;
        let outcome = self.run(inputs);
        self.cutoff.is_wanted = false;
        outcome
    }

    /// Whether the loop whose `Repeat` has just been fetched diverges.
    pub(super) fn diverges(&mut self) -> bool {
        if !self.cutoff.is_wanted || self.meter.steps < self.cutoff.least_steps {
            return false;
        }
        let Some(site) = self.code.site_before(self.pc) else { return false };
        let mut callers = self.frames.iter().filter_map(|frame| self.code.site_before(frame.return_pc));
        let constants = &mut Constants { machine: self, terms: Terms::new(Vec::new()) };
        let diverges = !callers.any(|call| divergence::may_catch(&call.translation.code.body, call.at))
            && divergence::diverges(&site.translation.code.body, site.at, self.job.max_steps, constants) == Term::TRUE;
        self.meter.work += divergence::WORK_OF_A_PROOF;
        if diverges {
            self.cutoff.least_steps = STEPS_BEFORE_LATER_PROOFS;
        }
        diverges
    }
}

impl divergence::Registers for Constants<'_, '_> {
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
