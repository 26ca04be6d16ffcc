//! Runs that are tampered with, to see what a change to the program would do without compiling it.

use super::Machine;
use crate::budget::Work;
use crate::exec::Outcome;
use crate::exercise::Value;
use crate::ir::{FieldRef, Span, Word};

#[derive(Default)]
pub(super) struct Rigging {
    /// Static fields that do not start at zero.
    statics: Vec<(u32, Word)>,
    reversal: Option<Reversal>,
}

/// A condition that goes the other way on one of its tests.
struct Reversal {
    condition: Span,
    /// From 1.
    test: u64,
    tests: u64,
}

impl Rigging {
    /// Counts a test of `condition`, and says whether it is the one to reverse.
    pub fn reverses(&mut self, condition: Span) -> bool {
        self.reversal.as_mut().filter(|reversal| reversal.condition == condition).is_some_and(|reversal| {
            reversal.tests += 1;
            reversal.tests == reversal.test
        })
    }
}

impl Machine<'_> {
    /// Later runs start with these static fields set, and all others at zero.
    pub fn preset<'f>(&mut self, fields: impl IntoIterator<Item = (&'f FieldRef, Word)>) {
        let placed = fields.into_iter().filter_map(|(field, word)| Some((self.program.field(field, true).ok()?, word)));
        self.rigging.statics = placed.collect();
        self.heap.statics.resize(self.program.static_count(), 0);
    }

    /// Later runs get these limits in the place of the job's.
    pub fn limit(&mut self, max_steps: u64, max_work: Work) {
        (self.job.max_steps, self.job.max_work) = (max_steps, max_work);
    }

    /// Translates the code again now, with what the runs so far have shown, and never after.
    pub fn settle_code(&mut self) {
        self.code.start_inlining();
        self.next_warm_up = Work::MAX;
    }

    /// A run of a tracing machine with one test of a condition reversed, and how often that condition was tested.
    /// Tests count from 1, so 0 reverses none.
    pub fn run_reversing(&mut self, inputs: &[Value], condition: Span, test: u64) -> (Outcome, u64) {
        self.rigging.reversal = Some(Reversal { condition, test, tests: 0 });
        (self.run(inputs), self.rigging.reversal.take().map_or(0, |reversal| reversal.tests))
    }

    pub(super) fn rig(&mut self) {
        self.rigging.statics.iter().for_each(|&(slot, word)| self.heap.statics[slot as usize] = word);
    }
}
