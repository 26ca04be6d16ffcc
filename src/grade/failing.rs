//! The main question: on which inputs does a solution fail?

use super::decide::{Cost, Decision, Halt, Posed, Question};
use super::differ::{self, Difference};
use super::judge;
use super::set::{Bench, InputSet, Part};
use super::summary::Summary;
use super::{Broken, Grader, Measure, Replay, Search};
use crate::budget::{Budget, Work};
use crate::exec::concrete::Machine;
use crate::exec::symbolic::{Executor, Exit};
use crate::exec::{Ending, Job, Outcome};
use crate::exercise::{Solution, Value};

/// Bounds the time and memory of one symbolic run, however much counting may take.
const WORK_FOR_A_RUN: Work = 500_000_000;
const MOST_PATHS_SEARCHED: usize = 1_000_000;
/// Making an input and comparing its outcomes.
const WORK_TO_COMPARE: f64 = 40.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Proved.
    Correct,
    /// The witness has been replayed.
    Wrong,
    Undecided,
    /// `message` has the line, but not the file.
    Unsupported {
        message: String,
    },
}

#[derive(Clone)]
pub struct Grade {
    pub verdict: Verdict,
    pub failing: InputSet,
    pub measure: Measure,
    pub witness: Option<Replay>,
    /// Where the count is not exact, smaller bounds within which it would be.
    pub exact_within: Option<String>,
    pub work: Work,
}

/// How the solution is run on terms.
#[derive(Clone, Copy)]
enum Means {
    NoTerms,
    Merged,
    Forked(Search),
}

struct Fails<'a> {
    grader: &'a Grader,
    job: Job<'a>,
    means: Means,
    machine: Machine<'a>,
    /// Absent with a harness, which calls the reference itself.
    reference: Option<Machine<'a>>,
    summary: Vec<u8>,
    runs: u64,
    steps: u64,
}

impl Grader {
    pub fn grade(&self, solution: &Solution) -> Result<Grade, Broken> {
        self.grade_by(solution, None)
    }

    pub(super) fn grade_by(&self, solution: &Solution, search: Option<Search>) -> Result<Grade, Broken> {
        let grade = self.attempt(solution, search.map_or(Means::Merged, Means::Forked))?;
        let is_refuted = grade.witness.as_ref().is_some_and(|witness| witness.fails == Some(false));
        debug_assert!(!is_refuted, "a witness passed its replay");
        if is_refuted { self.attempt(solution, Means::NoTerms) } else { Ok(grade) }
    }

    fn attempt(&self, solution: &Solution, means: Means) -> Result<Grade, Broken> {
        let mut question = Fails::new(self, solution, means);
        let mut decision = Decision { grader: self, question: &mut question, work: 0, methods: Vec::new() };
        let (failing, Decision { work, mut methods, .. }) = (decision.decide(), decision);
        let work = work + question.spent().work as Work;
        let failing = match failing {
            Ok(failing) => failing,
            Err(Halt::Broken(broken)) => return Err(broken),
            Err(Halt::Unsupported(ending)) => return Ok(self.unsupported(ending.to_string(), work)),
        };
        methods.sort_unstable();
        methods.dedup();
        if methods.len() > 1 {
            methods.retain(|&method| method != "constant");
        }
        let measure = Measure { methods, ..self.measure(&failing) };
        let witness = self.simplest(&failing).map(|input| question.replay(input));
        let verdict = match &witness {
            Some(witness) if witness.fails == Some(true) => Verdict::Wrong,
            _ if measure.upper == 0 => Verdict::Correct,
            _ => Verdict::Undecided,
        };
        let witness = witness.filter(|witness| witness.fails.is_some());
        let exact_within = (!measure.is_exact())
            .then(|| self.exact_within(&failing, question.spent().times(1.0 / question.runs as f64)))
            .flatten();
        Ok(Grade { verdict, failing, witness, exact_within, work: work + measure.work, measure })
    }

    fn unsupported(&self, message: String, work: Work) -> Grade {
        let failing = InputSet(self.shapes.iter().map(|_| Part::Empty).collect());
        let measure = Measure { upper: self.size.upper.clone(), ..Measure::default() };
        Grade { verdict: Verdict::Unsupported { message }, failing, measure, witness: None, exact_within: None, work }
    }

    fn exact_within(&self, failing: &InputSet, each: Cost) -> Option<String> {
        let lengths = self.shapes.iter().map(|shape| shape.longest());
        let first_inexact = lengths
            .clone()
            .zip(failing.0.iter())
            .filter(|(_, part)| !part.is_counted())
            .map(|(length, _)| length)
            .min()?;
        if lengths.min().is_some_and(|shortest| shortest < first_inexact) {
            return Some(format!("lengths of at most {}", first_inexact - 1));
        }
        let variables = self.shapes.last()?.variables.len().max(1);
        let inputs = self.most_inputs_to_run(each) / self.shapes.len() as f64;
        // Powers are found by whole numbers, since `powf` differs between machines.
        let widths = [1, 2, 5].into_iter().flat_map(|lead| (0..10).map(move |zeros| lead * 10_u64.pow(zeros)));
        let fits = |width: &u64| (0..variables).fold(1.0, |product, _| product * *width as f64) <= inputs;
        let widest = self.shapes.last()?.variables.iter().map(|variable| variable.size()).max()?;
        // A prediction that the present bounds would do is plainly too hopeful.
        let width = widths.filter(fits).max().filter(|&width| width > 1 && u128::from(width) < widest)?;
        Some(format!("at most {} values for each input", crate::words::thousands(&width)))
    }
}

impl<'a> Fails<'a> {
    fn new(grader: &'a Grader, solution: &'a Solution, means: Means) -> Fails<'a> {
        let job = Job::solution(&grader.task, solution);
        Fails {
            grader,
            machine: Machine::new(job.clone()),
            job,
            means,
            reference: grader.oracle(),
            summary: Vec::new(),
            runs: 0,
            steps: 0,
        }
    }

    fn replay(&mut self, input: Vec<Value>) -> Replay {
        Replay::run(&self.grader.task, input, &mut self.machine, self.reference.as_mut())
    }

    /// The answer, if the reference's kept outcome gives it.
    fn by_kept_outcome(&mut self, actual: &Outcome, (shape, index): (usize, u64)) -> Option<bool> {
        let expected = Some(self.grader.kept_outcome(shape, index)).filter(|expected| !expected.is_empty())?;
        if actual.ending.is_stuck() {
            return Some(true);
        }
        self.summary.clear();
        let mut summary = Summary { bytes: &mut self.summary, is_strict: true };
        summary.outcome(&self.grader.task.compare, actual);
        let is_strict = summary.is_strict;
        if self.summary == expected { Some(false) } else { is_strict.then_some(true) }
    }

    fn run(&self, shape: usize, bench: &mut Bench, search: Option<Search>, budget: &mut Budget) -> Option<Vec<Exit>> {
        let grader = self.grader;
        let (inputs, assumed) = grader.inputs_and_assumption(shape, bench);
        let Some(search) = search else {
            let run = |budget: &mut Budget| {
                Executor::new(&self.job, bench.workspace(assumed, budget)).hasty().merged(&inputs)
            };
            return Some(budget.within(grader.allowed(WORK_FOR_A_RUN), run));
        };
        Executor::new(&self.job, bench.workspace(assumed, budget)).forked(&inputs, Some(search), MOST_PATHS_SEARCHED)
    }
}

impl Question for Fails<'_> {
    fn pose(&mut self, shape: usize, budget: &mut Budget) -> Option<Posed> {
        let grader = self.grader;
        let search = match self.means {
            Means::NoTerms => return None,
            Means::Merged => None,
            Means::Forked(search) => Some(search),
        };
        let expected =
            if self.reference.is_some() { Some(grader.symbolic_reference(shape, budget.left())?) } else { None };
        let mut bench =
            expected.map_or_else(|| grader.bench(shape), |run| Bench::new(run.terms.clone(), &grader.settings.count));
        let actual = self.run(shape, &mut bench, search, budget)?;
        let Difference { fails, unknown } = match expected {
            Some(expected) => differ::between(&mut bench.terms, &grader.task.compare, &expected.exits, &actual),
            None => differ::of_harness(&mut bench.terms, &actual),
        };
        Some(Posed { bench, holds: fails, unknown })
    }

    fn ask(&mut self, input: &[Value], place: Option<(usize, u64)>) -> Result<Option<bool>, Halt> {
        let mut actual = self.machine.run_hastily(input);
        self.runs += 1;
        self.steps += actual.steps;
        if let Ending::Unsupported { .. } = actual.ending {
            return Err(Halt::Unsupported(actual.ending));
        }
        if let Some(answer) =
            place.filter(|_| self.reference.is_some()).and_then(|place| self.by_kept_outcome(&actual, place))
        {
            return Ok(Some(answer));
        }
        let Some(reference) = &mut self.reference else { return Ok(judge::fails_harness(&actual)) };
        let expected = reference.run(input);
        self.grader.check_reference(input, &expected).map_err(Halt::Broken)?;
        // It might yet throw just as the reference does.
        if actual.ending == Ending::Doomed && !matches!(expected.ending, Ending::Returned(_)) {
            actual = self.machine.run(input);
            self.steps += actual.steps;
        }
        Ok(judge::fails(&self.grader.task.compare, &expected, &actual))
    }

    fn spent(&self) -> Cost {
        let work = self.machine.work() + self.reference.as_ref().map_or(0, Machine::work);
        Cost { work: work as f64 + self.runs as f64 * WORK_TO_COMPARE, steps: self.steps as f64 }
    }
}
