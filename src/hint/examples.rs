//! A small table of failing inputs: the simplest, and then one for each different way to fail.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::effort::{self, Effort};
use super::evidence::{Evidence, Run, traced};
use crate::exercise::Value;
use crate::grade::{Arguments, Ending, Trace};
use crate::ir::{Primitive, Span, Word};

const FEWEST: usize = 3;
const MOST: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    /// `a = 1, b = 2`.
    pub input: String,
    pub expected: String,
    pub actual: String,
}

pub fn choose(evidence: &Evidence) -> Vec<Example> {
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
    let replays = evidence.grader.replay(evidence.code.solution, &table.inputs);
    let confirmed = replays.into_iter().filter(|replay| replay.fails == Some(true));
    let example = |replay: crate::grade::Replay| {
        let (expected, actual) = replay.describe();
        let task = evidence.grader.task();
        let named = task.show(&replay.input);
        let input = match task.typed(&replay.input) {
            Some(text) => evidence.wording.say("typed", &[("input", &named), ("text", &text)]),
            None => named,
        };
        Example { input, expected, actual }
    };
    confirmed.map(example).collect()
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
            let simplest = effort.inquiry.simplest(&failing);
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
