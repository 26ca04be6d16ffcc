//! Tries many solutions on the same few inputs, for which the reference is run once.

use std::collections::BTreeSet;

use super::{Arguments, Grader, judge};
use crate::budget::Work;
use crate::exec::concrete::{Detail, Machine};
use crate::exec::{Job, Outcome};
use crate::exercise::{Compare, Solution};
use crate::ir::{FieldRef, Span, Word};

/// An input, with the reference's outcome unless a harness is the judge.
#[derive(Clone)]
pub struct TestCase {
    pub input: Arguments,
    pub expected: Option<Outcome>,
    /// What the reference's run took.
    pub steps: u64,
    pub work: Work,
}

/// One solution, ready to run.
pub struct Trial<'a> {
    machine: Machine<'a>,
    compare: &'a Compare,
}

/// One run of a trial.
pub struct Tried {
    /// `None` if it cannot be told.
    pub fails: Option<bool>,
    pub outcome: Outcome,
    pub work: Work,
}

impl Grader {
    pub fn test_cases(&self, inputs: impl IntoIterator<Item = Arguments>) -> Vec<TestCase> {
        let oracle = self.oracle();
        let is_judge = oracle.is_some();
        let mut reference = oracle.unwrap_or_else(|| Machine::new(Job::solution(&self.task, &self.task.reference)));
        let case = |input: Arguments| {
            let (before, outcome) = (reference.work(), reference.run(&input));
            TestCase {
                input,
                steps: outcome.steps,
                work: reference.work() - before,
                expected: is_judge.then_some(outcome),
            }
        };
        inputs.into_iter().map(case).collect()
    }

    pub fn trial<'a>(&'a self, solution: &'a Solution) -> Trial<'a> {
        Trial { machine: Machine::new(Job::solution(&self.task, solution)), compare: &self.task.compare }
    }

    /// A slower trial, which can tell where its runs go, and steer them.
    pub fn traced_trial<'a>(&'a self, solution: &'a Solution) -> Trial<'a> {
        Trial {
            machine: Machine::tracing(Job::solution(&self.task, solution), Some(Detail::Places)),
            compare: &self.task.compare,
        }
    }
}

impl Trial<'_> {
    pub fn run(&mut self, case: &TestCase) -> Tried {
        let (before, outcome) = (self.machine.work(), self.machine.run(&case.input));
        self.judged(case, outcome, before)
    }

    /// A run in which one test of a condition, from 1, goes the other way; and how often the condition was tested.
    pub fn run_reversing(&mut self, case: &TestCase, condition: Span, test: u64) -> (Tried, u64) {
        let (before, (outcome, tests)) =
            (self.machine.work(), self.machine.run_reversing(&case.input, condition, test));
        (self.judged(case, outcome, before), tests)
    }

    /// The place of each instruction that the last run went through.
    pub fn places(&mut self) -> BTreeSet<Span> {
        self.machine.take_trace().places
    }

    /// Later runs start with these static fields set.
    pub fn preset<'f>(&mut self, fields: impl IntoIterator<Item = (&'f FieldRef, Word)>) {
        self.machine.preset(fields);
    }

    /// Runs a case, and makes the code as quick as it will get, so that the work of later runs can be compared.
    pub fn warm_up(&mut self, case: &TestCase) {
        self.machine.run(&case.input);
        self.machine.settle_code();
    }

    /// Later runs are cut short here. One that is says nothing of the solution.
    pub fn limit(&mut self, steps: u64, work: Work) {
        self.machine.limit(steps, work);
    }

    fn judged(&self, case: &TestCase, outcome: Outcome, work_before: Work) -> Tried {
        let fails = match &case.expected {
            Some(expected) => judge::fails(self.compare, expected, &outcome),
            None => judge::fails_harness(&outcome),
        };
        Tried { fails, outcome, work: self.machine.work() - work_before }
    }
}

impl Tried {
    pub fn passes(&self) -> bool {
        self.fails == Some(false)
    }
}
