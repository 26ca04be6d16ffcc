//! Concrete runs on chosen inputs, for people to look at.

use std::collections::BTreeSet;

use super::walk::Walk;
use super::{Arguments, Grader, judge};
use crate::budget::Budget;
use crate::exec::concrete::{self, Detail, Machine};
use crate::exec::{Ending, Event, Job, Outcome};
use crate::exercise::{Solution, Task, Value};
use crate::ir::Span;

/// Longer output is cut where it is shown.
const LONGEST_SHOWN: usize = 300;

/// A solution and the reference on one input.
#[derive(Clone, Debug)]
pub struct Replay {
    pub input: Arguments,
    pub expected: Outcome,
    pub actual: Outcome,
    /// `None` if it cannot be told.
    pub fails: Option<bool>,
    /// The words for each outcome.
    descriptions: (String, String),
}

/// What one run went through in the solution's own code.
#[derive(Clone, Debug)]
pub struct Trace {
    pub outcome: Outcome,
    /// By file and line.
    pub lines: BTreeSet<(u32, u32)>,
    pub branches: BTreeSet<(Span, bool)>,
    pub events: BTreeSet<(Span, Event)>,
}

impl Replay {
    /// With no reference to run, the task has a harness.
    pub(super) fn run(
        task: &Task,
        input: Arguments,
        solution: &mut Machine,
        reference: Option<&mut Machine>,
    ) -> Replay {
        let mut actual = solution.run(&input);
        // A loop that gets slower as it goes, as one that adds to a string does, may be too costly to see out.
        if actual.ending == Ending::Unknown {
            actual = solution.run_hastily(&input);
        }
        let Some(reference) = reference else {
            let expected =
                Outcome { ending: Ending::Returned(None), arguments: Vec::new(), output: Vec::new(), steps: 0 };
            let verdict = match &actual.ending {
                Ending::Returned(_) => "passes every check".into(),
                Ending::Threw { class, .. } if &**class == "AssertionError" => solution
                    .message()
                    .map_or("fails a check".into(), |message| format!("fails a check: {}", cut(message))),
                ending => ending.to_string(),
            };
            return Replay {
                fails: judge::fails_harness(&actual),
                descriptions: ("passes every check".into(), verdict),
                input,
                expected,
                actual,
            };
        };
        let expected = reference.run(&input);
        let mut descriptions = (describe(task, &input, &expected, &actual), describe(task, &input, &actual, &expected));
        let fails = judge::fails(&task.compare, &expected, &actual);
        if fails == Some(true) && descriptions.0 == descriptions.1 {
            descriptions.1 +=
                if descriptions.1.ends_with("...") { " (and differs further on)" } else { " (of another type)" };
        }
        Replay { fails, descriptions, input, expected, actual }
    }

    /// What was expected, and what happened.
    pub fn describe(&self) -> (String, String) {
        self.descriptions.clone()
    }
}

/// The result, with the arguments and output where either run changed or printed anything.
fn describe(task: &Task, input: &[Value], outcome: &Outcome, other: &Outcome) -> String {
    let Ending::Returned(result) = &outcome.ending else { return outcome.ending.to_string() };
    let mut parts: Vec<String> = result.iter().map(|result| cut(result.to_string())).collect();
    for (at, after) in outcome.arguments.iter().enumerate() {
        if *after != input[at] || other.arguments.get(at).is_some_and(|theirs| theirs != after) {
            parts.push(format!("{} = {}", task.inputs[at].name, cut(after.to_string())));
        }
    }
    if !(outcome.output.is_empty() && other.output.is_empty()) {
        let text = cut(Value::Text(outcome.output.iter().copied().take(LONGEST_SHOWN).collect()).to_string());
        parts.push(if outcome.output.is_empty() { "prints nothing".into() } else { format!("prints {text}") });
    }
    if parts.is_empty() { outcome.ending.to_string() } else { parts.join(", ") }
}

fn cut(text: String) -> String {
    text.char_indices().nth(LONGEST_SHOWN).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

impl Grader {
    pub fn replay(&self, solution: &Solution, inputs: &[Arguments]) -> Vec<Replay> {
        let mut machine = Machine::new(Job::solution(&self.task, solution));
        let mut reference = self.oracle();
        inputs.iter().map(|input| Replay::run(&self.task, input.clone(), &mut machine, reference.as_mut())).collect()
    }

    pub fn trace(&self, solution: &Solution, inputs: &[Arguments]) -> Vec<Trace> {
        let mut machine = Machine::tracing(Job::solution(&self.task, solution), Some(Detail::Coverage));
        let trace = |input: &Arguments| {
            let (outcome, seen) = (machine.run(input), machine.take_trace());
            Trace { outcome, lines: seen.lines, branches: seen.branches, events: seen.events }
        };
        inputs.iter().map(trace).collect()
    }

    /// Calls a static method of the inputs. There is no value where it does not return one.
    pub fn evaluate(&self, code: &Solution, inputs: &[Arguments]) -> Vec<Option<Value>> {
        let mut machine = Machine::new(Job::function(&self.task, code));
        inputs
            .iter()
            .map(|input| if let Ending::Returned(value) = machine.run(input).ending { value } else { None })
            .collect()
    }

    /// Shows `visit` the index, outcome and trace of every input of a shape, unless that would take more than `budget`
    /// or `visit` gives up.
    pub(super) fn trace_shape(
        &self,
        machine: &mut Machine,
        at: usize,
        budget: &mut Budget,
        mut visit: impl FnMut(u64, Outcome, concrete::Trace) -> Option<()>,
    ) -> Option<()> {
        /// Tracing and recording a run.
        const WORK_OF_A_VISIT: u64 = 120;
        const RUNS_TO_PREDICT_FROM: u64 = 16;
        let shape = &self.shapes[at];
        let size = shape.small_size().filter(|size| size * 2 * WORK_OF_A_VISIT <= budget.left())?;
        let admitted = self.domain.0[at].listed(size);
        let (count, before) = (admitted.sure.count(), machine.work());
        let mut walk = Walk::new(shape);
        for (done, index) in (1..).zip(admitted.sure.iter()) {
            let started = machine.work();
            let outcome = Some(machine.run(walk.arguments(index))).filter(|outcome| !outcome.ending.is_unknown())?;
            budget.spend(machine.work() - started + WORK_OF_A_VISIT).ok()?;
            let predicted = ((machine.work() - before) / done).saturating_mul(count - done);
            (done < RUNS_TO_PREDICT_FROM || predicted / 2 <= budget.left()).then_some(())?;
            visit(index, outcome, machine.take_trace())?;
        }
        Some(())
    }
}
