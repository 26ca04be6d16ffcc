//! Exactly which inputs reach each line and branch of a solution, overflow, or throw; and the most steps on any.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::Grader;
use crate::budget::{Budget, Work};
use crate::count::Answer;
use crate::exec::concrete::{Detail, Machine};
use crate::exec::symbolic::{self, Executor, Exit, Finish};
use crate::exec::{Ending, Event, Job};
use crate::exercise::Solution;
use crate::ir::{Binary, Span};
use crate::sets::{Bits, Bounded, Context, InputSet, Operation, Part};
use crate::term::Term;

const WORK_TO_COVER: Work = 400_000_000;
const SMALL_SHAPE: u32 = 20_000;

/// A missing key has no inputs. A key that is present may have none either.
#[derive(Default)]
pub struct Coverage {
    /// By file and line.
    pub lines: BTreeMap<(u32, u32), InputSet>,
    /// By condition and its value.
    pub branches: BTreeMap<(Span, bool), InputSet>,
    pub overflows: BTreeMap<Span, InputSet>,
    /// Uncaught exceptions, by class and place.
    pub throws: BTreeMap<(String, Option<Span>), InputSet>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Line((u32, u32)),
    Branch((Span, bool)),
    Overflow(Span),
    Throw((String, Option<Span>)),
}

fn thrown(ending: &Ending) -> Option<Key> {
    if let Ending::Threw { class, at } = ending { Some(Key::Throw((class.to_string(), *at))) } else { None }
}

impl Grader {
    /// `None` if it cannot be found exactly.
    pub fn coverage(&self, solution: &Solution) -> Option<Coverage> {
        let job = Job::solution(&self.task, solution);
        let (mut machine, mut budget) =
            (Machine::tracing(job.clone(), Some(Detail::Coverage)), self.space.budget(WORK_TO_COVER));
        self.space.is_within_reach(&budget).then_some(())?;
        let mut sets: BTreeMap<Key, Vec<Part>> = BTreeMap::new();
        for (shape, _) in self.space.domain.occupied() {
            let by_terms = |budget: &mut Budget| self.cover_by_terms(&job, shape, budget);
            let by_runs = |budget: &mut Budget| self.cover_by_runs(&mut machine, shape, budget);
            for (key, part) in self.by_terms_or_runs(shape, &mut budget, by_terms, by_runs)? {
                sets.entry(key).or_insert_with(|| vec![Part::Empty; self.space.shapes.len()])[shape] = part;
            }
        }
        let mut coverage = Coverage::default();
        for (key, parts) in sets {
            let set = InputSet(parts.into());
            match key {
                Key::Line(line) => coverage.lines.insert(line, set),
                Key::Branch(branch) => coverage.branches.insert(branch, set),
                Key::Overflow(span) => coverage.overflows.insert(span, set),
                Key::Throw(exception) => coverage.throws.insert(exception, set),
            };
        }
        Some(coverage)
    }

    /// A merged run that leaves no input unknown.
    fn run_covered(
        &self,
        job: &Job,
        shape: usize,
        budget: &mut Budget,
    ) -> Option<(Context, Term, Vec<Exit>, symbolic::Coverage)> {
        let mut context = self.space.context(shape);
        let (inputs, assumed) = self.space.inputs_and_assumption(shape, &mut context);
        let (exits, coverage) = Executor::new(job, context.workspace(assumed, budget)).covered(&inputs);
        context.leaves_nothing_unknown(&exits, assumed, budget).then_some((context, assumed, exits, coverage))
    }

    fn cover_by_terms(&self, job: &Job, shape: usize, budget: &mut Budget) -> Option<Vec<(Key, Part)>> {
        let (mut context, _, exits, coverage) = self.run_covered(job, shape, budget)?;
        let throws = exits.iter().filter_map(|exit| match &exit.finish {
            Finish::Otherwise(ending) => Some((thrown(ending)?, exit.guard)),
            Finish::Returned { .. } => None,
        });
        let keyed = (coverage.lines.into_iter().map(|(line, guard)| (Key::Line(line), guard)))
            .chain(coverage.branches.into_iter().map(|(branch, guard)| (Key::Branch(branch), guard)))
            .chain(coverage.overflows.into_iter().map(|(span, guard)| (Key::Overflow(span), guard)))
            .chain(throws);
        let admit = |part: Part| part.combine(&self.space.domain.0[shape], Operation::Both, &self.space.shapes[shape]);
        Some(keyed.map(|(key, guard)| (key, admit(context.described(guard, Term::FALSE).into()))).collect())
    }

    fn cover_by_runs(&self, machine: &mut Machine, shape: usize, budget: &mut Budget) -> Option<Vec<(Key, Part)>> {
        let size = self.space.shapes[shape].small_size()?;
        let mut sets: BTreeMap<Key, Bits> = BTreeMap::new();
        self.trace_shape(machine, shape, budget, |index, outcome, trace| {
            let overflows =
                trace.events.into_iter().filter(|event| event.1 == Event::Overflow).map(|event| Key::Overflow(event.0));
            let reached = trace.lines.into_iter().map(Key::Line).chain(trace.branches.into_iter().map(Key::Branch));
            for key in reached.chain(overflows).chain(thrown(&outcome.ending)) {
                sets.entry(key).or_insert_with(|| Bits::none(size)).insert(index);
            }
            Some(())
        })?;
        Some(sets.into_iter().map(|(key, sure)| (key, Bounded { sure, possible: None }.into())).collect())
    }

    /// The most steps that the solution takes on any input where it returns. `None` unless exact.
    pub fn most_steps(&self, solution: &Solution) -> Option<u64> {
        let job = Job::solution(&self.task, solution);
        let (mut machine, mut budget) = (Machine::new(job.clone()), self.space.budget(WORK_TO_COVER));
        let most = Cell::new(None);
        for (at, admitted) in self.space.domain.occupied().collect::<Vec<_>>().into_iter().rev() {
            let by_terms =
                |budget: &mut Budget| admitted.formula().and_then(|_| self.raise_by_terms(&job, at, &most, budget));
            let by_runs = |budget: &mut Budget| {
                self.trace_shape(&mut machine, at, budget, |_, outcome, _| {
                    most.set(most.get().max(matches!(outcome.ending, Ending::Returned(_)).then_some(outcome.steps)));
                    Some(())
                })
            };
            self.by_terms_or_runs(at, &mut budget, by_terms, by_runs)?;
        }
        most.get()
    }

    /// On a small shape, terms get little before runs are tried, since some programs cost far more as terms.
    fn by_terms_or_runs<T>(
        &self,
        shape: usize,
        budget: &mut Budget,
        by_terms: impl Fn(&mut Budget) -> Option<T>,
        mut by_runs: impl FnMut(&mut Budget) -> Option<T>,
    ) -> Option<T> {
        if self.space.shapes[shape].size <= SMALL_SHAPE {
            let little = budget.left() / 100;
            let cheaply = budget.within(little, &by_terms).or_else(|| budget.within(10 * little, &mut by_runs));
            if cheaply.is_some() {
                return cheaply;
            }
        }
        budget.within(budget.left() / 3, by_terms).or_else(|| by_runs(budget))
    }

    /// Asks for an input that takes more steps than `most`, until it is proved that there is none.
    fn raise_by_terms(&self, job: &Job, shape: usize, most: &Cell<Option<u64>>, budget: &mut Budget) -> Option<()> {
        let (Context { mut terms, mut counter }, assumed, exits, _) = self.run_covered(job, shape, budget)?;
        for (guard, steps) in exits.iter().filter_map(|exit| Some((exit.guard, exit.steps?))) {
            let reached = terms.and(assumed, guard);
            loop {
                let record = terms.int(most.get().map_or(-1, |most| most as i32));
                let is_more = terms.binary(Binary::Lt, record, steps);
                let condition = terms.and(reached, is_more);
                match counter.satisfy(&mut terms, condition, budget) {
                    Answer::Yes(input) => most.set(Some(terms.evaluate(steps, &input) as u64)),
                    Answer::No => break,
                    Answer::Unknown => return None,
                }
            }
        }
        Some(())
    }
}
