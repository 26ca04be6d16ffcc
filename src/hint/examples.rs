//! A small table of failing inputs: the simplest, and then one for each different way to fail.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::asserted::{self, Asserted, Values};
use super::debug;
use super::effort::{self, Effort};
use super::evidence::{Evidence, Run, traced};
use crate::exercise::policy::Wording;
use crate::exercise::{Task, Value};
use crate::grade::side_by_side::SideBySide;
use crate::grade::{Arguments, Ending, Grade, Grader, Replay, Trace};
use crate::inspect::{Place, quote};
use crate::ir::{Primitive, Span, Word};

const FEWEST: usize = 3;
pub const MOST: usize = 5;
/// Outputs take far more room than answers do.
const MOST_OUTPUTS: usize = 2;
/// In UTF-16 units. A longer file is cut.
const LONGEST_FILE: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    /// `a = 1, b = 2`.
    pub input: String,
    pub expected: String,
    pub actual: String,
    /// What the two print, where that differs.
    #[serde(default)]
    pub output: Option<SideBySide>,
    /// Whether `output` says all that `expected` and `actual` do.
    #[serde(default)]
    pub is_only_output: bool,
    /// The first lines that the attempt prints which are not compared.
    #[serde(default)]
    pub debug: Vec<String>,
}

pub fn choose(evidence: &Evidence) -> Vec<Arguments> {
    let mut table = Table::default();
    for run in &evidence.failing {
        if !table.endings.contains(&kind_of(&run.trace.outcome.ending)) {
            table.add(&run.input, &run.trace);
        }
    }
    add_unseen_branches(evidence, &mut table);
    for run in &evidence.failing {
        if !run.trace.branches.is_subset(&table.branches) {
            table.add(&run.input, &run.trace);
        }
    }
    let (small, large): (Vec<&Run>, Vec<&Run>) = evidence.failing.iter().partition(|run| is_small(&run.input));
    let near = if small.len() < FEWEST { near_the_simplest(evidence) } else { Vec::new() };
    for run in small.into_iter().chain(&near).chain(large) {
        if table.inputs.len() < FEWEST {
            table.add(&run.input, &run.trace);
        }
    }
    table.inputs
}

/// The simplest inputs on which `grade` fails, and a few others.
pub fn among(grader: &Grader, grade: &Grade) -> Vec<Arguments> {
    let mut inputs: Vec<Arguments> = grade.witness.iter().map(|witness| witness.input.clone()).collect();
    let others: Vec<_> = grader.sample(&grade.failing, FEWEST).into_iter().filter(|it| !inputs.contains(it)).collect();
    inputs.extend(others.into_iter().take(FEWEST - 1));
    inputs
}

/// Those of `inputs` that fail when they are run again.
pub fn describe(evidence: &Evidence, inputs: &[Arguments]) -> Vec<Example> {
    let Evidence { grader, code, wording, .. } = *evidence;
    let mut debug = debug::lines(grader, code, inputs).into_iter().flatten();
    let mut asserted = asserted::values(grader, code, inputs).into_iter().flatten();
    let mut examples: Vec<Example> = Vec::new();
    for replay in grader.replay(code.solution, inputs) {
        let mut example =
            Example { debug: debug.next().unwrap_or_default(), ..Example::of(grader.task(), &replay, wording) };
        match (asserted.next().flatten(), &replay.actual.ending) {
            (Some(asserted), _) => example.show_values(asserted, wording),
            (None, Ending::Threw { at, .. }) if example.actual.ends_with(&replay.actual.ending.to_string()) => {
                example.show_exception(at.map(|at| code.place(at)), replay.message.as_deref(), wording)
            }
            _ => {}
        }
        let outputs = || examples.iter().filter_map(|earlier| earlier.output.as_ref());
        let is_new = |output: &SideBySide| outputs().count() < MOST_OUTPUTS && !outputs().any(|it| it.is_like(output));
        if replay.fails == Some(true) && example.output.as_ref().is_none_or(is_new) {
            examples.push(example);
        }
    }
    examples
}

impl Example {
    fn of(task: &Task, replay: &Replay, wording: &Wording) -> Example {
        let (output, (expected, actual)) = (replay.side_by_side(task), replay.describe());
        let named = task.show(&replay.input);
        let mut input = match task.typed(&replay.input) {
            Some(text) if output.is_none() => wording.say("typed", &[("input", &named), ("text", &text)]),
            _ => named,
        };
        for (name, template) in &task.world.files {
            let text = shown_file(template.filled(&replay.input));
            let file = wording.say("given_file", &[("file", name), ("text", &text)]);
            input = if input.is_empty() { file } else { format!("{input}; {file}") };
        }
        let is_only_output = output.is_some() && replay.differs_only_in_output();
        let (expected, actual) = if output.is_some() && !is_only_output {
            replay.describe_apart_from_output(task)
        } else {
            (expected, actual)
        };
        Example { input, expected, actual, output, is_only_output, debug: Vec::new() }
    }

    fn show_values(&mut self, Asserted { failure, values }: Asserted, wording: &Wording) {
        self.actual = match values {
            Values::Answer { expected, actual } => {
                self.expected = expected;
                wording.say("asserted_answer", &[("actual", &actual), ("failure", &failure)])
            }
            Values::Comparison(comparison) => {
                wording.say("asserted_comparison", &[("failure", &failure), ("comparison", &comparison)])
            }
        };
    }

    fn show_exception(&mut self, place: Option<Place>, message: Option<&str>, wording: &Wording) {
        if let Some(place) = place {
            self.actual = wording.say("thrown_at", &[("outcome", &self.actual), ("place", &place)]);
        }
        if let Some(message) = message {
            self.actual = wording.say("thrown_with", &[("outcome", &self.actual), ("message", &quote(message))]);
        }
    }
}

/// As a Java literal, so that it takes one line.
fn shown_file(mut text: Vec<u16>) -> String {
    let dots = if text.len() > LONGEST_FILE { "..." } else { "" };
    text.truncate(LONGEST_FILE);
    format!("{}{dots}", Value::Text(text))
}

fn whole_number(value: &Value) -> Option<(Primitive, Word)> {
    match *value {
        Value::Primitive(ty @ (Primitive::Int | Primitive::Long), word) => Some((ty, word)),
        _ => None,
    }
}

/// Whether a student could work it through by hand.
fn is_small(input: &Arguments) -> bool {
    input.iter().filter_map(whole_number).all(|(_, word)| word.unsigned_abs() < 10_000)
}

/// Failing inputs that differ a little from the witness in one number.
fn near_the_simplest(evidence: &Evidence) -> Vec<Run> {
    let Some(Run { input: simplest, .. }) = evidence.failing.first() else { return Vec::new() };
    let mut inputs = Vec::new();
    for offset in (1..=10).flat_map(|distance| [distance, -distance]) {
        for (position, (ty, word)) in simplest.iter().enumerate().filter_map(|(at, it)| Some((at, whole_number(it)?))) {
            let mut input = simplest.clone();
            input[position] = Value::Primitive(ty, word.saturating_add(offset));
            inputs.push(input);
        }
    }
    let fails = evidence.grader.members(&evidence.grade.failing, &inputs);
    let failing = inputs.into_iter().zip(fails).filter(|(_, fails)| *fails == Some(true)).map(|(input, _)| input);
    traced(evidence.grader, evidence.code, &failing.take(FEWEST).collect::<Vec<_>>())
}

/// Adds the simplest failing input for each branch that no row takes yet, however rare it is.
fn add_unseen_branches(evidence: &Evidence, table: &mut Table) {
    let Some(coverage) = &evidence.coverage else { return };
    let mut effort = Effort::new(evidence.grader, effort::EXAMPLES);
    for (branch, inputs) in &coverage.branches {
        if table.inputs.len() == MOST || table.branches.contains(branch) {
            continue;
        }
        let failing = evidence.grader.both(inputs, &evidence.grade.failing);
        let Some(measure) = effort.measure(&failing) else { return };
        if measure.lower > 0 {
            effort.spend(measure.work);
            let simplest = effort.session.simplest(&failing);
            for run in traced(evidence.grader, evidence.code, simplest.as_slice()) {
                table.add(&run.input, &run.trace);
            }
        }
    }
}

#[derive(Default)]
struct Table {
    inputs: Vec<Arguments>,
    endings: BTreeSet<String>,
    branches: BTreeSet<(Span, bool)>,
}

impl Table {
    fn add(&mut self, input: &Arguments, trace: &Trace) {
        if self.inputs.len() < MOST && !self.inputs.contains(input) {
            self.inputs.push(input.clone());
            self.endings.insert(kind_of(&trace.outcome.ending));
            self.branches.extend(&trace.branches);
        }
    }
}

fn kind_of(ending: &Ending) -> String {
    if let Ending::Returned(_) = ending { String::new() } else { ending.to_string() }
}
