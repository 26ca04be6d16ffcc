//! Tells wording from logic: finds one consistent change to a solution's printed text that mends it.
//!
//! `phrases` finds the fixed text that each program prints, and `transcript` splits sample outputs into that text and
//! the values between. `learn` seeks a change that makes the outputs agree, among those that `roles` and `meaning` allow
//! as mere wording. The changed program is then graded like any other, so nothing rests on the samples.

mod differences;
mod learn;
mod meaning;
mod phrases;
mod roles;
mod transcript;

use std::sync::Arc;

pub use self::differences::TextDifference;
use self::learn::Change;
use self::phrases::Phrases;
use self::roles::Roles;
use self::transcript::Side;
use crate::exercise::{Compare, OutputMode, OutputRule, Solution, Symbols};
use crate::grade::{Arguments, Ending, Grade, Grader, InputSet, Replay, Verdict, output};

const FAILING_SAMPLES: usize = 16;
const OTHER_SAMPLES: usize = 40;
/// A proof that fails may show a rare message, which the next round then learns.
const ROUNDS: usize = 3;
/// Longer outputs are not learnt from.
const LONGEST_OUTPUT: usize = 8000;
/// No more samples are run once they have taken this many steps.
const MOST_STEPS: u64 = 1_000_000;
/// The share of the budget for a solution whose own count was only an estimate.
const SHARE_FOR_AN_ESTIMATE: f64 = 0.15;
/// Otherwise it gets this share, and all of the budget once its own count took this much.
const LEAST_SHARE: f64 = 0.25;
const WORK_THAT_EARNS_ALL: f64 = 1e9;

/// A wrong solution, apart from its wording.
pub struct Reworded {
    pub differences: Vec<TextDifference>,
    /// With its text changed. Each line keeps its number.
    pub solution: Solution,
    /// What is still wrong.
    pub grade: Grade,
}

impl Reworded {
    /// Whether wording is the only fault that is known.
    pub fn is_all(&self) -> bool {
        self.grade.verdict != Verdict::Wrong
    }
}

/// What the reference's printed text is like, on sample inputs.
pub struct ReferenceText {
    pub prompts: Prompts,
    /// Whether it prints fixed words outside its prompts.
    pub has_messages: bool,
    /// Whether some of its spaces or punctuation depend on the input.
    pub has_telling_symbols: bool,
}

/// What the reference prints before it reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prompts {
    None,
    /// Nothing is lost by ignoring them.
    Plain,
    /// They hold values or messages that depend on the input.
    Telling,
}

/// `None` where no change of wording mends any failing input.
pub fn find(grader: &Grader, solution: &Solution, grade: &Grade) -> Option<Reworded> {
    let Compare { output: rule, tolerance, .. } = grader.task().compare;
    let rule = rule.filter(|rule| rule.mode.compares_text() && grade.verdict == Verdict::Wrong)?;
    let mut samples = Samples { grader, solution, replays: Vec::new() };
    samples.add(grade, &grade.failing, FAILING_SAMPLES);
    let has_right_numbers = |run: &Replay| {
        let numbers = OutputRule { mode: OutputMode::Numbers, ignore_prompts: true, ..rule };
        let is_last_line = rule.mode == OutputMode::LastLine;
        is_last_line || output::runs_match(numbers, tolerance, (&run.expected).into(), (&run.actual).into())
    };
    samples.replays.iter().any(has_right_numbers).then_some(())?;
    samples.add(grade, grader.domain(), OTHER_SAMPLES);

    let earned = (grade.work as f64 / WORK_THAT_EARNS_ALL).clamp(LEAST_SHARE, 1.0);
    let prover = grader.scaled(if grade.measure.is_exact() { earned } else { SHARE_FOR_AN_ESTIMATE });
    let mut best: Option<(Change, Reworded)> = None;
    for _ in 0..ROUNDS {
        let Some((own, reference)) = samples.sides() else { break };
        let Some(change) = learn::change(&own, &reference, rule, tolerance) else { break };
        if best.as_ref().is_some_and(|(proved, _)| *proved == change) {
            break;
        }
        let Some((solution, grade)) = prove(&prover, &own, &reference, &change) else { break };
        let differences = differences::list(&own, &reference, &change, rule, tolerance);
        let is_settled = grade.verdict != Verdict::Wrong;
        if !is_settled {
            samples.add(&grade, &grade.failing, FAILING_SAMPLES);
        }
        best = Some((change, Reworded { differences, solution, grade }));
        if is_settled {
            break;
        }
    }
    let is_closer = |found: &Reworded| found.grade.measure.share.value < grade.measure.share.value;
    best.map(|(_, found)| found).filter(|found| is_closer(found) && !found.differences.is_empty())
}

pub fn text_of_reference(grader: &Grader) -> Option<ReferenceText> {
    let reference = &grader.task().reference;
    let mut samples = Samples { grader, solution: reference, replays: Vec::new() };
    samples.run(grader.sample(grader.domain(), OTHER_SAMPLES));
    let runs: Vec<_> = samples.replays.iter().map(|run| (&run.input, &run.expected)).collect();
    let roles = Roles::of(&Side::of(grader, Phrases::of(reference), &runs)?);
    let has_telling_symbols = roles.telling_symbols != Symbols::NONE;
    Some(ReferenceText { prompts: roles.prompts, has_messages: roles.has_messages(), has_telling_symbols })
}

/// Grades the solution with its text changed, against the reference less the text that the solution leaves out.
fn prove(grader: &Grader, own: &Side, reference: &Side, change: &Change) -> Option<(Solution, Grade)> {
    let task = grader.task();
    let solution = own.phrases.rewritten(task, |phrase| change.own.get(&phrase.letters).cloned())?;
    let reference = reference.phrases.rewritten(task, |phrase| change.reference.get(&phrase.letters).cloned())?;
    let mut task = task.clone();
    (task.reference, task.compare.output) = (reference, Some(change.rule));
    let grade = grader.for_variant(Arc::new(task)).grade(&solution).ok()?;
    (!matches!(grade.verdict, Verdict::Unsupported { .. })).then_some((solution, grade))
}

/// Runs in which both programs end alike, so that only their output can differ.
struct Samples<'a> {
    grader: &'a Grader,
    solution: &'a Solution,
    replays: Vec<Replay>,
}

impl<'a> Samples<'a> {
    fn add(&mut self, grade: &Grade, set: &InputSet, count: usize) {
        let witness = grade.witness.iter().map(|witness| witness.input.clone());
        self.run(witness.chain(self.grader.sample(set, count)).collect());
    }

    fn run(&mut self, mut inputs: Vec<Arguments>) {
        inputs.dedup();
        inputs.retain(|input| self.replays.iter().all(|known| known.input != *input));
        let mut steps = 0;
        for inputs in inputs.chunks(8) {
            for run in self.grader.replay(self.solution, inputs) {
                steps += run.actual.steps + run.expected.steps;
                let ends_alike = match (&run.expected.ending, &run.actual.ending) {
                    (Ending::Threw { class, .. }, Ending::Threw { class: theirs, .. }) => class == theirs,
                    (expected, actual) => matches!((expected, actual), (Ending::Returned(_), Ending::Returned(_))),
                };
                if ends_alike && run.expected.output.len().max(run.actual.output.len()) <= LONGEST_OUTPUT {
                    self.replays.push(run);
                }
            }
            if steps > MOST_STEPS {
                break;
            }
        }
    }

    /// The solution's, and the reference's.
    fn sides(&self) -> Option<(Side<'a>, Side<'a>)> {
        let actual: Vec<_> = self.replays.iter().map(|run| (&run.input, &run.actual)).collect();
        let expected: Vec<_> = self.replays.iter().map(|run| (&run.input, &run.expected)).collect();
        let own = Side::of(self.grader, Phrases::of(self.solution), &actual)?;
        Some((own, Side::of(self.grader, Phrases::of(&self.grader.task().reference), &expected)?))
    }
}
