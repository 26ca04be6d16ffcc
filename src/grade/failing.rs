//! The main question: on which inputs does a solution fail?

use super::differ::{self, Difference};
use super::on_classes::OnClasses;
use super::summary::Summary;
use super::{Grader, Replay, Search, judge, sequence};
use crate::budget::{Budget, Work};
use crate::decide::{AfterCalls, Halt, Posed, Question, Twins};
use crate::exec::concrete::{Detail, Machine};
use crate::exec::symbolic::{Executor, Exit, Finish};
use crate::exec::{Ending, Job, Outcome};
use crate::exercise::Value;
use crate::ir::{Span, Word};
use crate::plan::Stop;
use crate::sets::Context;
use crate::split::Shared;

/// Bounds the time and memory of one symbolic run, however much counting may take.
const WORK_FOR_A_RUN: Work = 500_000_000;
const MOST_PATHS_SEARCHED: usize = 1_000_000;
/// Making an input and comparing its outcomes.
const WORK_TO_COMPARE: Work = 40;

pub(super) struct Fails<'a> {
    grader: &'a Grader,
    job: Job<'a>,
    /// With one, paths are explored one by one and not merged.
    search: Option<Search>,
    /// Whether a run that only passes `max_steps` is taken as unknown, and not as a failure.
    spares_the_slow: bool,
    machine: Machine<'a>,
    tracer: Option<Machine<'a>>,
    on_classes: Option<OnClasses<'a>>,
    /// Absent with a harness, which calls the reference itself.
    reference: Option<Machine<'a>>,
    /// Made when sequences of calls are first merged.
    states: Option<sequence::States<'a>>,
    summary: Vec<u8>,
    runs: u64,
}

impl<'a> Fails<'a> {
    pub fn new(grader: &'a Grader, job: Job<'a>, search: Option<Search>) -> Fails<'a> {
        Fails {
            grader,
            machine: Machine::new(job.clone()),
            job,
            search,
            spares_the_slow: false,
            tracer: None,
            on_classes: None,
            states: None,
            reference: grader.oracle(),
            summary: Vec::new(),
            runs: 0,
        }
    }

    pub fn sparing_the_slow(self) -> Fails<'a> {
        Fails { spares_the_slow: true, ..self }
    }

    pub fn replay(&mut self, input: Vec<Value>) -> Replay {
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

    fn run(&self, shape: usize, context: &mut Context, budget: &mut Budget) -> Option<Vec<Exit>> {
        let space = &self.grader.space;
        let (inputs, assumed) = space.inputs_and_assumption(shape, context);
        let mut exits = match self.search {
            None => budget.within(space.allowed(WORK_FOR_A_RUN), |budget| {
                Executor::new(&self.job, context.workspace(assumed, budget)).with_cutoff().merged(&inputs)
            }),
            search => Executor::new(&self.job, context.workspace(assumed, budget)).forked(
                &inputs,
                search,
                MOST_PATHS_SEARCHED,
            )?,
        };
        for exit in &mut exits {
            if let Finish::Otherwise(ending) = &mut exit.finish {
                spare(self.spares_the_slow, ending);
            }
        }
        Some(exits)
    }
}

fn spare(spares_the_slow: bool, ending: &mut Ending) {
    if spares_the_slow && matches!(ending, Ending::TooSlow { .. } | Ending::Diverges) {
        *ending = Ending::Unknown;
    }
}

impl Question for Fails<'_> {
    fn pose(&mut self, shape: usize, budget: &mut Budget) -> Option<Posed> {
        let grader = self.grader;
        let expected = if self.reference.is_some() { Some(grader.symbolic_reference(shape, budget)?) } else { None };
        let mut context = match &expected {
            Some(run) => Context::new(run.terms.clone(), &grader.space.counting),
            None => grader.space.context(shape),
        };
        let actual = self.run(shape, &mut context, budget)?;
        let Difference { fails, unknown } = match expected {
            Some(expected) => differ::between(&mut context.terms, &grader.task.compare, &expected.exits, &actual),
            None => differ::of_harness(&mut context.terms, &actual),
        };
        Some(Posed { context, holds: fails, unknown, count: None })
    }

    fn ask(&mut self, input: &[Value], place: Option<(usize, u64)>) -> Result<Option<bool>, Halt> {
        let mut actual = self.machine.run_with_cutoff(input);
        self.runs += 1;
        spare(self.spares_the_slow, &mut actual.ending);
        if let Ending::Unsupported { .. } = actual.ending {
            return Err(Halt::Unsupported(actual.ending));
        }
        if let Some(answer) =
            place.filter(|_| self.reference.is_some()).and_then(|place| self.by_kept_outcome(&actual, place))
        {
            return Ok(Some(answer));
        }
        if actual.ending == Ending::Unknown {
            return Ok(None);
        }
        let Some(reference) = &mut self.reference else { return Ok(judge::fails_harness(&actual)) };
        let expected = reference.run(input);
        self.grader.check_reference(input, &expected).map_err(Halt::Broken)?;
        // It might yet throw just as the reference does.
        if actual.ending == Ending::Diverges && !matches!(expected.ending, Ending::Returned(_)) {
            actual = self.machine.run(input);
        }
        Ok(judge::fails(&self.grader.task.compare, &expected, &actual))
    }

    fn ask_class(&mut self, shape: usize, splitter: &Shared) -> Result<Option<bool>, Stop> {
        if self.on_classes.is_none() && self.search.is_none() {
            self.on_classes = OnClasses::new(self.grader, self.job.clone());
        }
        let on_classes = self.on_classes.as_mut().ok_or(Stop::DoesNotApply)?;
        Ok(on_classes.fails(shape, splitter, |ending| spare(self.spares_the_slow, ending)).ok())
    }

    fn twins(&self) -> Option<Twins<'_>> {
        let (grader, job, spares_the_slow) = (self.grader, &self.job, self.spares_the_slow);
        Some(Box::new(move || Box::new(Fails { spares_the_slow, ..Fails::new(grader, job.clone(), None) })))
    }

    fn work(&self) -> Work {
        let machines = self.reference.iter().chain(&self.tracer).chain([&self.machine]);
        let others = self.on_classes.iter().map(OnClasses::work).chain(self.states.iter().map(sequence::States::work));
        machines.map(Machine::work).chain(others).sum::<Work>() + self.runs * WORK_TO_COMPARE
    }

    fn branches(&mut self, input: &[Value]) -> Vec<(Span, bool)> {
        let tracer = self.tracer.get_or_insert_with(|| Machine::tracing(self.job.clone(), Some(Detail::Coverage)));
        tracer.run(input);
        tracer.take_trace().branches.into_iter().collect()
    }

    fn most_steps_for_calls(&self) -> Option<u64> {
        let task = &self.grader.task;
        // A state does not take in the run's files.
        let has_files = !task.world.files.is_empty() || task.compare.files.is_some();
        (task.compare.is_per_call && !self.spares_the_slow && !has_files).then_some(task.max_steps)
    }

    fn after_calls(&mut self, input: &[Value]) -> Option<AfterCalls> {
        self.states.get_or_insert_with(|| sequence::States::new(&self.grader.task, &self.job)).after(input)
    }

    fn literals(&self) -> Vec<Vec<Word>> {
        let reference = Job::solution(&self.grader.task, &self.grader.task.reference);
        self.job.literals().union(&reference.literals()).cloned().collect()
    }
}
