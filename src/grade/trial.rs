//! Tries many solutions on the same few inputs, for which the reference is run once.

use std::collections::BTreeSet;

use super::{Arguments, Grader, judge};
use crate::exec::concrete::{Detail, Machine};
use crate::exec::{Ending, Job, Outcome};
use crate::exercise::{Compare, Solution};
use crate::ir::Span;

/// An input, with the reference's outcome unless a harness is the judge.
pub struct TestCase {
    input: Arguments,
    expected: Option<Outcome>,
}

/// One solution, ready to run.
pub struct Trial<'a> {
    machine: Machine<'a>,
    compare: &'a Compare,
    /// Of all its runs.
    pub steps: u64,
}

impl Grader {
    pub fn test_cases(&self, inputs: impl IntoIterator<Item = Arguments>) -> Vec<TestCase> {
        let mut reference = self.oracle();
        let case = |input: Arguments| TestCase { expected: reference.as_mut().map(|it| it.run(&input)), input };
        inputs.into_iter().map(case).collect()
    }

    pub fn trial<'a>(&'a self, solution: &'a Solution) -> Trial<'a> {
        Trial { machine: Machine::new(Job::solution(&self.task, solution)), compare: &self.task.compare, steps: 0 }
    }

    /// The place of each instruction of a solution that any of `cases` runs.
    pub fn reached(&self, solution: &Solution, cases: &[&TestCase]) -> BTreeSet<Span> {
        let mut machine = Machine::tracing(Job::solution(&self.task, solution), Some(Detail::Places));
        let places = |case: &&TestCase| {
            machine.run(&case.input);
            machine.take_trace().places
        };
        cases.iter().flat_map(places).collect()
    }

    /// Those of a solution's conditions whose value is not why it fails any of `cases`: each is tested at most once,
    /// and the case still fails if it goes the other way.
    pub fn blameless(&self, solution: &Solution, mut conditions: Vec<Span>, cases: &[&TestCase]) -> Vec<Span> {
        let mut machine = Machine::tracing(Job::solution(&self.task, solution), Some(Detail::Path));
        conditions.retain(|&condition| {
            cases.iter().all(|case| match machine.run_reversing(&case.input, condition) {
                // A run that stops early may have stopped inside the condition.
                (outcome, 0) => matches!(outcome.ending, Ending::Returned(_)),
                (outcome, 1) => case.fails(&self.task.compare, &outcome) == Some(true),
                _ => false,
            })
        });
        conditions
    }
}

impl TestCase {
    fn fails(&self, compare: &Compare, actual: &Outcome) -> Option<bool> {
        match &self.expected {
            Some(expected) => judge::fails(compare, expected, actual),
            None => judge::fails_harness(actual),
        }
    }
}

impl Trial<'_> {
    pub fn passes(&mut self, case: &TestCase) -> bool {
        let actual = self.machine.run(&case.input);
        self.steps += actual.steps;
        case.fails(self.compare, &actual) == Some(false)
    }
}
