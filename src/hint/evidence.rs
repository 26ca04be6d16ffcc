//! What is known of a wrong attempt: traced runs on inputs that fail and that pass, and which inputs go where.

use crate::budget::Work;
use crate::exercise::policy::Wording;
use crate::grade::{Arguments, Coverage, Grade, Grader, InputSet, Trace};
use crate::inspect::Code;

/// How many runs of each kind are traced, at most.
const RUNS: usize = 40;
/// No more runs of a kind are traced once they have taken this many steps.
const STEPS: u64 = 300_000;
/// The most work that a grade took for its inputs to be counted line by line too.
const EASY: Work = 100_000_000;

pub struct Evidence<'a> {
    pub grader: &'a Grader,
    pub code: &'a Code<'a>,
    pub grade: &'a Grade,
    pub wording: &'a Wording,
    /// The simplest first.
    pub failing: Vec<Run>,
    pub passing: Vec<Run>,
    /// Only where the failing inputs were easy to count, since the sets within them are no easier.
    pub coverage: Option<Coverage>,
}

pub struct Run {
    pub input: Arguments,
    pub trace: Trace,
}

impl<'a> Evidence<'a> {
    pub fn gather(grader: &'a Grader, code: &'a Code<'a>, grade: &'a Grade, wording: &'a Wording) -> Evidence<'a> {
        let runs = |first: Option<Arguments>, set: &InputSet| {
            let others = grader.sample(set, RUNS).into_iter().filter(|input| Some(input) != first.as_ref());
            traced(grader, code, &first.iter().cloned().chain(others).collect::<Vec<_>>())
        };
        let failing = runs(grade.witness.as_ref().map(|witness| witness.input.clone()), &grade.failing);
        let passing = runs(None, &grader.without(grader.domain(), &grade.failing));
        let is_easy = grade.measure.is_exact() && grade.work <= EASY;
        let coverage = is_easy.then(|| grader.coverage(code.solution)).flatten();
        Evidence { grader, code, grade, wording, failing, passing, coverage }
    }

    pub fn input_text(&self, run: &Run) -> String {
        format!("`{}`", self.grader.task().show(&run.input))
    }
}

pub fn traced(grader: &Grader, code: &Code, inputs: &[Arguments]) -> Vec<Run> {
    let (mut runs, mut steps) = (Vec::new(), 0);
    for inputs in inputs.chunks(4) {
        for (input, trace) in inputs.iter().zip(grader.trace(code.solution, inputs)) {
            steps += trace.outcome.steps;
            runs.push(Run { input: input.clone(), trace });
        }
        if steps > STEPS {
            break;
        }
    }
    runs
}
