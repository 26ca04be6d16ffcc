//! Concrete runs on chosen inputs, for people to look at.

use std::collections::BTreeSet;

use super::{Arguments, Dialogue, Grader, files, judge, sequence};
use crate::budget::Budget;
use crate::exec::concrete::{self, Detail, Machine};
use crate::exec::{Ending, Event, File, Job, Outcome};
use crate::exercise::{END_OF_STEP, Solution, Task, Value};
use crate::ir::Span;
use crate::sets::Walk;

/// Longer output is cut where it is shown.
const LONGEST_SHOWN: usize = 300;
const WORK_TO_STEP: u64 = 50_000_000;

/// A solution and the reference on one input.
#[derive(Clone, Debug)]
pub struct Replay {
    pub input: Arguments,
    pub expected: Outcome,
    pub actual: Outcome,
    /// `None` if it cannot be told.
    pub fails: Option<bool>,
    /// That of the exception that the solution threw.
    pub message: Option<String>,
    /// For calls on an object: those up to the first that differs, as Java to paste.
    pub java: Option<String>,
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
            actual = solution.run_with_cutoff(&input);
        }
        let message = matches!(actual.ending, Ending::Threw { .. }).then(|| solution.message()).flatten();
        let Some(reference) = reference else {
            let expected = Outcome::bare(Ending::Returned(None));
            let verdict = match &actual.ending {
                Ending::Returned(_) => "passes every check".into(),
                Ending::Threw { class, .. } if &**class == "AssertionError" => {
                    message.clone().map_or("fails a check".into(), |message| format!("fails a check: {}", cut(message)))
                }
                ending => ending.to_string(),
            };
            return Replay {
                fails: judge::fails_harness(&actual),
                descriptions: ("passes every check".into(), verdict + &describe_draws(solution)),
                message,
                java: None,
                input,
                expected,
                actual,
            };
        };
        let mut expected = reference.run(&input);
        let fails = judge::fails(&task.compare, &expected, &actual);
        let divergence = task.calls().map(|calls| {
            sequence::divergence(&calls.as_made_on(solution.code()), &task.compare, &input, [&expected, &actual])
        });
        let [wanted, got] = divergence.as_ref().map_or([&expected, &actual], |it| it.outcomes.each_ref());
        let mut descriptions = (describe(task, &input, wanted, got), describe(task, &input, got, wanted));
        for (name, [theirs, ours]) in files::differences(&task.compare, [&expected.files, &actual.files]) {
            descriptions.0 += &describe_file(name, theirs);
            descriptions.1 += &describe_file(name, ours);
        }
        if fails == Some(true) && descriptions.0 == descriptions.1 {
            descriptions.1 +=
                if descriptions.1.ends_with("...") { " (and differs further on)" } else { " (of another type)" };
        }
        if let Some(sequence::Divergence { call, outcomes: [wanted, _], .. }) = &divergence {
            let is_value = matches!(wanted.ending, Ending::Returned(Some(_))) && wanted.output.is_empty();
            descriptions.0 += &format!(" {} {call}", if is_value { "from" } else { "in" });
            [&mut expected, &mut actual].into_iter().for_each(|run| run.output.retain(|&unit| unit != END_OF_STEP));
        }
        descriptions.0 += &describe_draws(reference);
        descriptions.1 += &describe_draws(solution);
        Replay { fails, message, java: divergence.map(|it| it.java), descriptions, input, expected, actual }
    }

    pub fn dialogue(&self, task: &Task) -> Option<Dialogue> {
        Dialogue::of(task, &self.input, &self.expected, &self.actual)
    }

    /// Whether the two runs end alike, and leave the same behind.
    pub fn differs_only_in_output(&self) -> bool {
        let silent = |outcome: &Outcome| Outcome { output: Vec::new(), reads: Vec::new(), steps: 0, ..outcome.clone() };
        silent(&self.expected) == silent(&self.actual)
    }

    /// As `describe`, for where the outputs are shown by themselves.
    pub fn describe_apart_from_output(&self, task: &Task) -> (String, String) {
        let [expected, actual] = [&self.expected, &self.actual].map(|it| Outcome { output: Vec::new(), ..it.clone() });
        let has_more = expected.files != actual.files;
        if has_more {
            self.describe()
        } else {
            (describe(task, &self.input, &expected, &actual), describe(task, &self.input, &actual, &expected))
        }
    }

    /// What was expected, and what happened.
    pub fn describe(&self) -> (String, String) {
        self.descriptions.clone()
    }
}

/// The result, with the arguments and output where either run changed or printed anything.
fn describe(task: &Task, input: &[Value], outcome: &Outcome, other: &Outcome) -> String {
    let printed = || excerpt(task, &outcome.output, &other.output);
    let result = match (&outcome.ending, &other.ending) {
        (Ending::Returned(result), _) => result,
        (Ending::Threw { class, .. }, Ending::Threw { class: theirs, .. })
            if class == theirs && outcome.output != other.output =>
        {
            return format!("prints {}, then {}", printed(), outcome.ending);
        }
        (ending, _) => return ending.to_string(),
    };
    let mut parts: Vec<String> = result.iter().map(|result| cut(result.to_string())).collect();
    for (at, after) in outcome.arguments.iter().enumerate() {
        if *after != input[at] || other.arguments.get(at).is_some_and(|theirs| theirs != after) {
            parts.push(format!("{} = {}", task.inputs[at].name, cut(after.to_string())));
        }
    }
    if !outcome.output.is_empty() || matches!(other.ending, Ending::Returned(_)) && !other.output.is_empty() {
        parts.push(if outcome.output.is_empty() { "prints nothing".into() } else { format!("prints {}", printed()) });
    }
    if parts.is_empty() { outcome.ending.to_string() } else { parts.join(", ") }
}

fn describe_file(name: &str, file: Option<&File>) -> String {
    match file.map(|file| &file.text[..file.text.len().min(LONGEST_SHOWN)]) {
        Some([]) => format!(", and leaves {name} empty"),
        Some(text) => format!(", and leaves {} in {name}", cut(Value::Text(text.into()).to_string())),
        None => format!(", and leaves no {name}"),
    }
}

/// The input that holds the draws means little until one sees what they came to.
fn describe_draws(machine: &Machine) -> String {
    let brief = |value: &Value| match *value {
        Value::Primitive(ty, word) if ty.sort().is_floating() => format!("{:.5}", ty.sort().decode(word)),
        _ => value.to_string(),
    };
    let drawn: Vec<String> = machine.drawn().iter().map(brief).collect();
    if drawn.is_empty() { String::new() } else { format!(" (after drawing {})", cut(drawn.join(", "))) }
}

/// Output as a Java literal. If it differs from `other` only far on, its start is left out.
fn excerpt(task: &Task, output: &[u16], other: &[u16]) -> String {
    const SHOWN_BEFORE: usize = 40;
    let is_newline = |unit: &u16| *unit == u16::from(b'\n');
    let agree = |(a, b): &(&[u16], &[u16])| {
        a == b || task.compare.output.is_some_and(|rule| super::output::matches(rule, task.compare.tolerance, a, b))
    };
    let lines = output.split_inclusive(is_newline).zip(other.split_inclusive(is_newline)).take_while(agree);
    let (own, theirs) = lines.fold((0, 0), |(own, theirs), (a, b)| (own + a.len(), theirs + b.len()));
    let alike = own + output[own..].iter().zip(&other[theirs..]).take_while(|(a, b)| a == b).count();
    let start = if alike < LONGEST_SHOWN / 2 || output == other { 0 } else { alike - SHOWN_BEFORE };
    let text = cut(Value::Text(output[start..].iter().copied().take(LONGEST_SHOWN).collect()).to_string());
    if start > 0 { format!("...{text}") } else { text }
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

    /// What a solution does, in words and with what it prints. The reference has no part in it.
    pub fn run_alone(&self, solution: &Solution, input: &Arguments) -> (String, Vec<u16>) {
        let mut outcome = Machine::new(Job::solution(&self.task, solution).with_output()).run(input);
        let output = std::mem::take(&mut outcome.output);
        (describe(&self.task, input, &outcome, &outcome), output)
    }

    /// Runs only as far as the outcomes are asked for.
    pub fn outcomes<'a>(
        &'a self,
        solution: &'a Solution,
        inputs: impl Iterator<Item = &'a Arguments>,
    ) -> impl Iterator<Item = Outcome> {
        let mut machine = Machine::new(Job::solution(&self.task, solution));
        inputs.map(move |input| machine.run(input))
    }

    /// What a solution prints on each input, whether or not that is compared.
    pub fn printed(&self, solution: &Solution, inputs: &[Arguments]) -> Vec<Vec<u16>> {
        let mut machine = Machine::new(Job::solution(&self.task, solution).with_output());
        let printed = |input: &Arguments| {
            machine.run(input);
            machine.output().to_vec()
        };
        inputs.iter().map(printed).collect()
    }

    pub fn trace(&self, solution: &Solution, inputs: &[Arguments]) -> Vec<Trace> {
        let mut machine = Machine::tracing(Job::solution(&self.task, solution), Some(Detail::Coverage));
        let trace = |input: &Arguments| {
            let (outcome, seen) = (machine.run(input), machine.take_trace());
            Trace { outcome, lines: seen.lines, branches: seen.branches, events: seen.events }
        };
        inputs.iter().map(trace).collect()
    }

    /// For each input, the first `most` steps of its run, and the outcome, which is of no use if they are not all.
    pub fn step_through(
        &self,
        solution: &Solution,
        inputs: &[Arguments],
        most: usize,
    ) -> Vec<(Outcome, Vec<concrete::Step>)> {
        let mut machine = Machine::tracing(Job::solution(&self.task, solution).with_output(), Some(Detail::Steps));
        machine.limit(self.task.max_steps.min(most as u64), WORK_TO_STEP);
        inputs.iter().map(|input| machine.step_through(input, most)).collect()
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
        let shape = &self.space.shapes[at];
        let size = shape.small_size().filter(|size| size * 2 * WORK_OF_A_VISIT <= budget.left())?;
        let admitted = self.space.domain.0[at].listed(size);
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
