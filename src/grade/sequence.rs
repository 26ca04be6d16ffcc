//! The outcomes of a sequence of calls, step by step.

use super::judge::{self, of_step, steps_differ};
use crate::budget::Work;
use crate::decide::AfterCalls;
use crate::exec::concrete::Machine;
use crate::exec::{Ending, Job, Outcome};
use crate::exercise::{Calls, Compare, END_OF_STEP, Step, Task, Value};
use crate::ir::Word;

/// One step of a run, as the outcome of a run of its own.
pub fn outcomes(run: &Outcome, steps: &[Step]) -> Vec<Outcome> {
    let Ending::Returned(Some(Value::Items(both))) = &run.ending else { return Vec::new() };
    let [Value::Items(results), Value::Items(thrown)] = &both[..] else { return Vec::new() };
    let mut printed = run.output.split(|&unit| unit == END_OF_STEP);
    let mut outcomes = Vec::new();
    for ((result, thrown), step) in results.iter().zip(thrown).zip(steps) {
        let ending = match thrown {
            Value::Text(class) => Ending::Threw { class: String::from_utf16_lossy(class).into(), at: None },
            _ => Ending::Returned(step.returns.is_some().then(|| result.clone())),
        };
        let is_last = step.declares.is_some() && matches!(ending, Ending::Threw { .. });
        outcomes.push(of_step(ending, printed.next().unwrap_or_default()));
        if is_last {
            break;
        }
    }
    outcomes
}

/// Two runs up to the first step that differs, or else to their end.
pub(super) struct Divergence {
    /// The calls so far, as Java to paste.
    pub java: String,
    /// The last of them.
    pub call: String,
    /// What each side did in it.
    pub outcomes: [Outcome; 2],
}

pub(super) fn divergence(calls: &Calls, compare: &Compare, input: &[Value], runs: [&Outcome; 2]) -> Divergence {
    let steps = calls.steps(input);
    let [expected, actual] = runs.map(|run| outcomes(run, &steps));
    let differs = expected.iter().zip(&actual).position(|(expected, actual)| steps_differ(compare, expected, actual));
    // A run that did not return has no steps to go by. In a shortest witness, the last call is what stopped it.
    let last_call = || steps[..expected.len()].iter().rposition(|step| !step.is_observer).unwrap_or(0);
    let last =
        differs.unwrap_or_else(|| if actual.is_empty() { last_call() } else { expected.len().saturating_sub(1) });
    let statement = |(at, step): (usize, &Step)| match expected.get(at).map(|outcome| &outcome.ending) {
        Some(Ending::Threw { class, .. }) if at < last => {
            format!("try {{ {} }} catch ({class} e) {{ }}", step.statement())
        }
        _ => step.statement(),
    };
    let is_shown = |(at, step): &(usize, &Step)| {
        if *at <= last { *at == last || !step.is_observer } else { actual.is_empty() && step.is_observer }
    };
    Divergence {
        java: steps.iter().enumerate().filter(is_shown).map(statement).collect::<Vec<_>>().join(" "),
        call: steps[last].expression.clone(),
        outcomes: [(expected, runs[0]), (actual, runs[1])]
            .map(|(own, run)| own.into_iter().nth(last).unwrap_or_else(|| run.clone())),
    }
}

/// Runs sequences on the reference and on a solution, for the states that they leave.
pub(super) struct States<'a> {
    compare: &'a Compare,
    machines: [Machine<'a>; 2],
    words: Vec<Word>,
}

impl<'a> States<'a> {
    pub fn new(task: &'a Task, solution: &Job<'a>) -> States<'a> {
        // The earlier calls keep to the limit. So a call that passes twice the limit is too slow whatever came before.
        let machines =
            [Job::solution(task, &task.reference), solution.clone()].map(|job| Machine::new(job.with_steps_doubled()));
        States { compare: &task.compare, machines, words: Vec::new() }
    }

    pub fn after(&mut self, input: &[Value]) -> Option<AfterCalls> {
        let [expected, actual] = self.machines.each_mut().map(|machine| machine.run(input));
        matches!(expected.ending, Ending::Returned(_)).then_some(())?;
        if judge::fails(self.compare, &expected, &actual)? {
            return Some(AfterCalls::Member);
        }
        let mut hasher = blake3::Hasher::new();
        for machine in &mut self.machines {
            self.words.clear();
            machine.write_state(&mut self.words)?;
            let bytes: Vec<u8> = self.words.iter().flat_map(|word| word.to_le_bytes()).collect();
            hasher.update(&bytes.len().to_le_bytes()).update(&bytes);
        }
        let fingerprint = u128::from_le_bytes(*hasher.finalize().as_bytes().first_chunk()?);
        Some(AfterCalls::State { fingerprint, steps: expected.steps.max(actual.steps) })
    }

    pub fn work(&self) -> Work {
        self.machines.iter().map(Machine::work).sum()
    }
}
