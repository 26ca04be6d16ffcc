//! A solution's paths: each sequence of decisions that some input takes.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rug::{Integer, Rational};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::path_text::Piece;
use super::{Grade, Grader, Search, Verdict};
use crate::budget::{Budget, Work};
use crate::count::Answer;
use crate::exec::concrete::{Detail, Machine, Trace};
use crate::exec::symbolic::{Executor, Exit, Finish};
use crate::exec::{Ending, Job, PathId};
use crate::exercise::Solution;
use crate::sets::{Bits, Bounded, Context, Count, Described, InputSet, Operation, Part, overlap};
use crate::term::Term;

/// The most paths, and the most work, for the counts in a class's results, and for a list that was asked for.
const FOR_COUNTS: (usize, Work) = (256, 80_000_000);
/// A solution of many shapes seldom has few paths, and a wrong one is not ranked by them.
const FOR_COUNTS_OF_WRONG_ROWS: (usize, Work) = (256, 12_000_000);
const FOR_A_LIST: (usize, Work) = (10_000, 8_000_000_000);
/// A shape that can be traced with this much work is not worth terms, unless the conditions are wanted.
const CHEAP_TRACING: Work = 300_000;

pub struct Path {
    pub count: Integer,
    pub share: Rational,
    /// In Java, over the parameters' names.
    pub condition: String,
    pub outcome: String,
    pub inputs: InputSet,
    pub is_illegal: bool,
}

/// Each is `None` where there are too many paths to list.
#[derive(Clone, Default)]
pub struct PathCounts {
    pub paths: Option<usize>,
    pub illegal_paths: Option<usize>,
    /// For each pair of a solution's path and a reference's path on which inputs fail, how many do. Largest first.
    pub failing_paths: Option<Vec<Integer>>,
}

/// How many paths a solution has, where they are too many to list.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PathTally {
    pub count: usize,
    /// Otherwise it is how many a sample of the inputs takes, the same sample for every solution.
    pub is_exact: bool,
}

impl PathCounts {
    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.failing_paths.iter().flatten().map(|count| 32 + count.capacity() / 8).sum()
    }
}

impl PathTally {
    pub fn plus(self, other: PathTally) -> PathTally {
        PathTally { count: self.count + other.count, is_exact: self.is_exact && other.is_exact }
    }
}

/// One listing of a solution's paths.
struct Lister<'a> {
    grader: &'a Grader,
    job: Job<'a>,
    machine: Option<Machine<'a>>,
    search: Option<Search>,
    most: usize,
    wants_words: bool,
    budget: Budget,
    /// Kept, so that later questions about the paths find the counters' work done.
    contexts: BTreeMap<usize, Context>,
    /// In the order found. Their ids change with the layout of the source, and no result may.
    paths: IndexMap<PathId, Vec<Piece>>,
    /// An endless run's decisions are cut where it is found out, so one path may be listed as several.
    has_endless_path: bool,
}

impl Grader {
    /// Largest first. `None` if there are too many to list.
    pub fn paths(&self, solution: &Solution, search: Option<Search>) -> Option<Vec<Path>> {
        let mut lister = Lister { search, wants_words: true, ..Lister::new(self, solution, FOR_A_LIST) };
        lister.list()?;
        let illegal = lister.illegal(solution).unwrap_or_default();
        let describe = |(at, pieces): (usize, &Vec<Piece>)| {
            let inputs = self.gather(pieces);
            let (measure, (condition, outcome)) = (self.measure(&inputs), self.word_path(solution, pieces, &inputs));
            Path {
                count: measure.lower,
                share: measure.share.value,
                condition,
                outcome,
                inputs,
                is_illegal: illegal.get(at) == Some(&true),
            }
        };
        let mut paths: Vec<Path> = lister.paths.values().enumerate().map(describe).collect();
        paths.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.condition.cmp(&b.condition)));
        Some(paths)
    }

    pub fn path_counts(&self, solution: &Solution, grade: &Grade) -> PathCounts {
        let has_rows = self.space.shapes.len() > 1;
        let limits = if has_rows && grade.verdict != Verdict::Correct { FOR_COUNTS_OF_WRONG_ROWS } else { FOR_COUNTS };
        let mut lister = Lister::new(self, solution, limits);
        if matches!(grade.verdict, Verdict::Unsupported { .. }) || !lister.lists_each_once() {
            return PathCounts::default();
        }
        PathCounts {
            paths: Some(lister.paths.len()),
            illegal_paths: lister
                .illegal(solution)
                .map(|illegal| illegal.into_iter().filter(|&is_illegal| is_illegal).count()),
            failing_paths: if grade.measure.upper == 0 { Some(Vec::new()) } else { lister.failing_pairs(grade) },
        }
    }

    /// Keeps no inputs for any path, and so can count far more paths than can be listed.
    pub fn count_paths(&self, solution: &Solution) -> PathTally {
        const WORK_TO_COUNT: Work = 100_000_000;
        const SAMPLES: usize = 3_000;
        let mut machine = Machine::tracing(Job::solution(&self.task, solution), Some(Detail::Path));
        let (mut seen, mut budget) = (FxHashSet::default(), self.space.budget(WORK_TO_COUNT));
        let shapes: Vec<usize> = self.domain().occupied().map(|(shape, _)| shape).collect();
        let is_exact = shapes.iter().rev().all(|&shape| {
            let visit = |_, _, trace: Trace| Some(_ = seen.insert(trace.path));
            self.trace_shape(&mut machine, shape, &mut budget, visit).is_some()
        });
        if !is_exact {
            seen.clear();
            let started = machine.work();
            for input in self.sample(self.domain(), SAMPLES).iter().rev() {
                if machine.work() - started < WORK_TO_COUNT && !machine.run(input).ending.is_unknown() {
                    seen.insert(machine.take_trace().path);
                }
            }
        }
        PathTally { count: seen.len(), is_exact }
    }

    fn gather(&self, pieces: &[Piece]) -> InputSet {
        let mut parts = vec![Part::Empty; self.space.shapes.len()];
        pieces.iter().for_each(|piece| parts[piece.shape] = piece.part.clone());
        InputSet(parts.into())
    }

    fn listed_reference_paths(&self) -> Option<&[InputSet]> {
        let list = || {
            let grader = self.unscaled();
            let mut lister = Lister::new(&grader, &grader.task.reference, FOR_COUNTS);
            lister.lists_each_once().then(|| lister.paths.values().map(|pieces| self.gather(pieces)).collect())
        };
        self.reference_paths.get_or_init(list).as_deref()
    }
}

fn is_endless(ending: &Ending) -> bool {
    matches!(ending, Ending::NeverEnds { .. })
}

impl<'a> Lister<'a> {
    fn new(grader: &'a Grader, solution: &'a Solution, (most, work): (usize, Work)) -> Lister<'a> {
        let job = Job::solution(&grader.task, solution);
        let job = if grader.task.illegal.is_some() { job.with_result() } else { job };
        let (contexts, paths) = Default::default();
        Lister {
            grader,
            job,
            machine: None,
            search: None,
            most,
            wants_words: false,
            budget: grader.space.budget(work),
            contexts,
            paths,
            has_endless_path: false,
        }
    }

    fn lists_each_once(&mut self) -> bool {
        let is_worth_listing =
            self.grader.space.is_within_reach(&self.budget) && !self.has_too_many() && !self.has_endless_path;
        is_worth_listing && self.list().is_some() && !self.has_endless_path
    }

    /// Whether a few thousand runs already show too many paths, which is far quicker than a search that overflows.
    fn has_too_many(&mut self) -> bool {
        const WORK_TO_LOOK: Work = 1_500_000;
        let grader = self.grader;
        let machine = self.machine.get_or_insert_with(|| Machine::tracing(self.job.clone(), Some(Detail::Path)));
        let mut seen = FxHashSet::default();
        for (at, admitted) in grader.space.domain.occupied().collect::<Vec<_>>().into_iter().rev() {
            let (shape, before) = (&grader.space.shapes[at], seen.len());
            let draws = shape.draws().zip(shape.edge_draws()).flat_map(<[_; 2]>::from);
            for (tried, draw) in draws.enumerate() {
                let is_mostly_new = tried > 8 && 2 * (seen.len() - before) > tried;
                if seen.len() > self.most || machine.work() > WORK_TO_LOOK * if is_mostly_new { 8 } else { 1 } {
                    return seen.len() > self.most;
                }
                // New paths have become rare in this shape.
                if tried > 4 * (seen.len() - before) + 4 {
                    break;
                }
                if admitted.membership(shape, &draw) == Some(true) {
                    self.has_endless_path |= is_endless(&machine.run(&shape.arguments(&draw)).ending);
                    seen.insert(machine.take_trace().path);
                }
            }
        }
        false
    }

    /// The largest shape goes first, since it is the likeliest to have too many.
    fn list(&mut self) -> Option<()> {
        let shapes: Vec<usize> = self.grader.space.domain.occupied().map(|(shape, _)| shape).collect();
        for (remaining, shape) in shapes.into_iter().enumerate().rev() {
            // If the rest would not fit at a third of this shape's cost each, give up early.
            let share = (self.budget.left() / (remaining as Work + 3)).saturating_mul(2);
            let cheaply = if self.wants_words { None } else { self.trace(shape, CHEAP_TRACING) };
            let pieces = match cheaply {
                Some(pieces) => pieces,
                None => self.fork(shape, share).ok()?.or_else(|| self.trace(shape, Work::MAX))?,
            };
            pieces.into_iter().for_each(|(path, piece)| self.paths.entry(path).or_default().push(piece));
            (self.paths.len() <= self.most).then_some(())?;
        }
        Some(())
    }

    fn trace(&mut self, shape: usize, work: Work) -> Option<Vec<(PathId, Piece)>> {
        let (grader, size) = (self.grader, self.grader.space.shapes[shape].small_size()?);
        let machine = self.machine.get_or_insert_with(|| Machine::tracing(self.job.clone(), Some(Detail::Path)));
        let mut paths: IndexMap<PathId, Bits> = IndexMap::new();
        const MOST_BITS: u64 = 1 << 31;
        self.budget.within(work, |budget| {
            grader.trace_shape(machine, shape, budget, |index, outcome, trace| {
                self.has_endless_path |= is_endless(&outcome.ending);
                paths.entry(trace.path).or_insert_with(|| Bits::none(size)).insert(index);
                (paths.len() <= self.most && paths.len() as u64 * size <= MOST_BITS).then_some(())
            })
        })?;
        let piece =
            |sure| Piece { shape, part: Bounded { sure, possible: None }.into(), is_illegal: None, wording: None };
        Some(paths.into_iter().map(|(path, bits)| (path, piece(bits))).collect())
    }

    /// `Err` if there are too many paths, and `Ok(None)` if terms cannot tell.
    fn fork(&mut self, shape: usize, work: Work) -> Result<Option<Vec<(PathId, Piece)>>, ()> {
        let mut context = self.grader.space.context(shape);
        let (inputs, assumed) = self.grader.space.inputs_and_assumption(shape, &mut context);
        let mut budget = Budget::new(work);
        let exits =
            Executor::new(&self.job, context.workspace(assumed, &mut budget)).forked(&inputs, self.search, self.most);
        let mut finishes = exits.iter().flatten().map(|exit| &exit.finish);
        self.has_endless_path |= finishes.any(|finish| matches!(finish, Finish::Otherwise(end) if is_endless(end)));
        let pieces = exits.as_ref().map(|exits| self.pieces(shape, exits, &mut context, &mut budget));
        let _ = self.budget.spend(budget.spent().min(work));
        self.contexts.insert(shape, context);
        if pieces.is_none() && budget.left() > 0 { Err(()) } else { Ok(pieces.flatten()) }
    }

    fn pieces(
        &self,
        shape: usize,
        exits: &[Exit],
        context: &mut Context,
        budget: &mut Budget,
    ) -> Option<Vec<(PathId, Piece)>> {
        let (grader, admitted) = (self.grader, &self.grader.space.domain.0[shape]);
        let assumed = admitted.assumption(&mut context.terms);
        context.leaves_nothing_unknown(exits, assumed, budget).then_some(())?;
        let mut by_path: IndexMap<PathId, Vec<Exit>> = IndexMap::new();
        exits.iter().for_each(|exit| by_path.entry(exit.path).or_default().push(exit.clone()));
        let mut pieces = Vec::new();
        for (path, exits) in by_path {
            let guard = exits.iter().fold(Term::FALSE, |any, exit| context.terms.or(any, exit.guard));
            let taken = context.terms.and(assumed, guard);
            // A path that is known to be taken need not be counted, unless it is to be shown.
            let is_counted = self.wants_words || !context.counter.seen(&context.terms, taken);
            let count = if is_counted {
                Some(Count::from(context.counter.exact(&mut context.terms, taken, budget)?))
            } else {
                None
            };
            let mut part = Part::from(Described { count, ..context.described(taken, Term::FALSE) });
            if admitted.formula().is_none() {
                part = part.combine(admitted, Operation::Both, &grader.space.shapes[shape]);
            }
            if !matches!(part, Part::Empty) {
                let is_illegal =
                    admitted.formula().and_then(|_| self.is_illegal(shape, &exits, assumed, context, budget));
                let wording = self.wants_words.then(|| grader.word_piece(shape, guard, &exits, &context.terms));
                pieces.push((path, Piece { shape, part, is_illegal, wording }));
            }
        }
        Some(pieces)
    }

    fn is_illegal(
        &self,
        shape: usize,
        exits: &[Exit],
        assumed: Term,
        context: &mut Context,
        budget: &mut Budget,
    ) -> Option<bool> {
        let condition = self.grader.task.illegal.as_ref()?;
        let anyhow: Vec<Exit> = exits.iter().map(|exit| Exit { guard: exit.guard, ..Exit::everything() }).collect();
        let met =
            self.grader.meets(condition, shape, if condition.reads_result { exits } else { &anyhow }, context, budget);
        let [holds, unknown] = met.map(|term| {
            let term = context.terms.and(assumed, term);
            match context.counter.satisfy(&mut context.terms, term, budget) {
                Answer::Unknown => None,
                answer => Some(answer != Answer::No),
            }
        });
        holds.filter(|&holds| holds || unknown == Some(false))
    }

    /// For each path, whether some input of it is illegal.
    fn illegal(&mut self, solution: &Solution) -> Option<Vec<bool>> {
        let (grader, condition) = (self.grader, self.grader.task.illegal.as_ref()?);
        let mut illegal_inputs = None;
        let mut is_illegal = |pieces: &Vec<Piece>| {
            if pieces.iter().all(|piece| piece.is_illegal.is_some()) {
                return Some(pieces.iter().any(|piece| piece.is_illegal == Some(true)));
            }
            let illegal_inputs =
                illegal_inputs.get_or_insert_with(|| grader.satisfying(condition, Some(solution)).ok()).as_ref()?;
            grader.is_empty(&grader.both(&grader.gather(pieces), illegal_inputs)).map(|is_empty| !is_empty)
        };
        self.paths.values().map(&mut is_illegal).collect()
    }

    fn failing_pairs(&mut self, grade: &Grade) -> Option<Vec<Integer>> {
        let grader = self.grader;
        let theirs = grader.listed_reference_paths().filter(|_| grade.measure.is_exact())?;
        let mut budget = self.budget.clone();
        let mut pairs: BTreeMap<(usize, usize), Integer> = BTreeMap::new();
        for (at, failing) in grade.failing.occupied() {
            let (shape, context) =
                (&grader.space.shapes[at], self.contexts.entry(at).or_insert_with(|| grader.space.context(at)));
            let ours = self
                .paths
                .values()
                .map(|pieces| pieces.iter().find(|piece| piece.shape == at).map_or(&Part::Empty, |piece| &piece.part));
            let (ours, theirs): (Vec<&Part>, Vec<&Part>) =
                (ours.collect(), theirs.iter().map(|path| &path.0[at]).collect());
            for (pair, size) in overlap::sizes(context, shape, failing, [&ours, &theirs], &mut budget)? {
                *pairs.entry(pair).or_default() += size;
            }
        }
        let mut sizes: Vec<Integer> = pairs.into_values().collect();
        sizes.sort_by(|a, b| b.cmp(a));
        Some(sizes)
    }
}
