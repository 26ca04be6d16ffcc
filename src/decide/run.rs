//! Runs every input that is in doubt. It can follow any program, at a cost that is known beforehand.

use std::ops::Range;

use super::board::{Board, Started, Turn, any_of};
use super::question::{Halt, Question, Twins};
use crate::budget::{Budget, Work};
use crate::cores;
use crate::input::Shape;
use crate::plan::{Engine, Estimate, Progress, Stop};
use crate::sets::{Bits, Bounded, Count, Described, Part, Walk};

/// While the whole cannot be run, a shape is left to the symbolic engines unless it costs less than their setting up.
const WORK_OF_A_TINY_SHAPE: Work = 40_000;
/// Once they have given up, this much goes on the shapes that can be run.
pub(super) const WORK_FOR_SMALL_SHAPES: Work = 100_000_000;
const WORK_TO_FIND_A_FEW: Work = 50_000_000;
/// A costly shape is run in chunks, which spare cores can take. Each compiles its own code, so none is smaller than this.
const WORK_OF_A_CHUNK: Work = 150_000_000;
const MOST_CHUNKS: u64 = 16;

#[derive(Default)]
struct Run {
    spent: Work,
    is_whole_affordable: bool,
    is_last_resort: bool,
}

pub fn engine<'a>(_: &Board<'a>) -> Started<'a> {
    Some(Box::new(Run::default()))
}

pub fn on_small_shapes<'a>(_: &Board<'a>) -> Started<'a> {
    Some(Box::new(Run { is_last_resort: true, ..Run::default() }))
}

impl<'a> Engine<Board<'a>> for Run {
    fn estimate(&mut self, board: &Board, limit: Work) -> Result<Estimate, Stop> {
        // From the largest shape, which is the likeliest to end it.
        let sum = |cost: fn(&Board<'_>, usize) -> Option<Work>| {
            let add = |sum: Work, &shape| sum.checked_add(cost(board, shape)?).filter(|&sum| sum <= limit);
            board.open.keys().rev().try_fold(0, add)
        };
        self.is_whole_affordable = sum(|board, shape| board.least_cost(shape)).is_some();
        let next = board.open.keys().find_map(|&shape| self.cost(board, shape)).ok_or(Stop::TooCostly)?;
        Ok(Estimate { next, to_finish: sum(|board, shape| board.cost_to_run(shape)) })
    }

    fn work(&mut self, board: &mut Board<'a>, slice: Work, budget: &mut Budget) -> Turn {
        board.turn(|board| {
            for shape in board.open.keys().copied().collect::<Vec<_>>() {
                let Some(cost) = self.cost(board, shape) else { continue };
                let before = budget.spent();
                if before > 0 && before.saturating_add(cost) > slice {
                    break;
                }
                let few = board.open[&shape].known.as_ref().filter(|known| known.listed.is_none());
                let part = match few.and_then(|known| known.few_in_doubt()) {
                    Some(inputs) => run_few(board, shape, inputs, budget)?,
                    None => run_all(board, shape, budget)?,
                };
                self.spent += budget.spent() - before;
                match part {
                    Some(part) => board.settle(shape, part, "run"),
                    None if budget.left() == 0 => return Ok(Progress::Stopped(Stop::OutOfWork)),
                    None => return Ok(Progress::Paused),
                }
            }
            Ok(Progress::Advanced)
        })
    }
}

impl Run {
    /// `None` if the shape is not worth running yet.
    fn cost(&self, board: &Board, shape: usize) -> Option<Work> {
        let is_small = |cost: Work| self.spent.saturating_add(cost) <= board.space.allowed(WORK_FOR_SMALL_SHAPES);
        let is_due = |cost| (self.is_last_resort || cost <= WORK_OF_A_TINY_SHAPE) && is_small(cost);
        board.cost_to_run(shape).filter(|&cost| self.is_whole_affordable || is_due(cost))
    }
}

/// `None` if the work runs out, as it may where rare inputs are costly.
fn run_all(board: &mut Board, at: usize, budget: &mut Budget) -> Result<Option<Part>, Halt> {
    let shape = &board.space.shapes[at];
    let Some((size, open)) = shape.small_size().zip(board.open.get(&at)) else { return Ok(None) };
    let (mut sure, doubtful) = match open.known.as_ref().and_then(|known| known.listed.as_ref()) {
        Some(listed) => (listed.sure.clone(), listed.possible().zip(&listed.sure, |possible, sure| possible & !sure)),
        None => (Bits::none(size), board.space.domain.0[at].listed(size).possible().clone()),
    };
    let list = List { shape, at, is_dense: doubtful.count() > size / 4, inputs: &doubtful };
    let cost = (doubtful.count() as f64 * open.each) as Work;
    let chunks = 1 << (cost / WORK_OF_A_CHUNK).clamp(1, MOST_CHUNKS).ilog2();
    let twins = board.question.twins().filter(|_| chunks > 1);
    let in_chunks = twins.map(|twins| list.ask_in_chunks(&twins, size, chunks, budget));
    let answers = in_chunks.unwrap_or_else(|| Ok(vec![list.ask(board.question, 0..size, budget)?]))?;
    let Some(answers) = answers.into_iter().collect::<Option<Vec<_>>>() else { return Ok(None) };
    let mut possible = sure.clone();
    for answers in answers {
        sure.include(answers.first, &answers.members);
        possible.include(answers.first, &answers.possible);
    }
    Ok(Some(Bounded { sure, possible: Some(possible) }.into()))
}

/// The inputs of a shape that are to be run.
struct List<'a> {
    shape: &'a Shape,
    at: usize,
    inputs: &'a Bits,
    is_dense: bool,
}

/// For the inputs from `first` on.
struct Answers {
    first: u64,
    members: Bits,
    possible: Bits,
}

impl List<'_> {
    /// `None` if the work runs out.
    fn ask(
        &self,
        question: &mut dyn Question,
        range: Range<u64>,
        budget: &mut Budget,
    ) -> Result<Option<Answers>, Halt> {
        let (first, none) = (range.start, Bits::none(range.end - range.start));
        let mut answers = Answers { first, members: none.clone(), possible: none };
        let (mut walk, mut charged) = (Walk::new(self.shape), question.work());
        for index in self.inputs.within(range) {
            if budget.left() == 0 {
                return Ok(None);
            }
            let answer = question.ask(walk.arguments(index), self.is_dense.then_some((self.at, index)))?;
            if answer != Some(false) {
                answers.possible.insert(index - first);
            }
            if answer == Some(true) {
                answers.members.insert(index - first);
            }
            let work = question.work();
            let _ = budget.spend(work - std::mem::replace(&mut charged, work));
        }
        Ok(Some(answers))
    }

    /// Each chunk has a machine of its own and a share of what is left, so it goes the same way on any thread. One that
    /// needs more than its share is run again alone.
    fn ask_in_chunks(
        &self,
        twins: &Twins,
        size: u64,
        chunks: u64,
        budget: &mut Budget,
    ) -> Result<Vec<Option<Answers>>, Halt> {
        let length = size.div_ceil(chunks).next_multiple_of(64);
        let range = |chunk: usize| chunk as u64 * length..size.min((chunk as u64 + 1) * length);
        let share = budget.left() / chunks;
        let attempts = cores::map(size.div_ceil(length) as usize, |chunk| {
            let mut budget = Budget::new(share);
            (self.ask(&mut *twins(), range(chunk), &mut budget), budget.spent())
        });
        let _ = budget.spend(attempts.iter().map(|attempt| attempt.1).sum());
        let finished = |(chunk, (answers, _)): (usize, (Result<Option<Answers>, Halt>, _))| match answers? {
            None => self.ask(&mut *twins(), range(chunk), budget),
            answers => Ok(answers),
        };
        attempts.into_iter().enumerate().map(finished).collect()
    }
}

/// Finds the few inputs that counted formulas leave in doubt, and names the members among them.
fn run_few(board: &mut Board, at: usize, inputs: usize, budget: &mut Budget) -> Result<Option<Part>, Halt> {
    let Some(known) = board.open.get_mut(&at).and_then(|open| open.known.as_mut()) else { return Ok(None) };
    let mut context = board.space.context(at);
    let (sure, unknown) = context.import(&known.described);
    let find = |budget: &mut _| context.counter.sample(&mut context.terms, unknown, inputs, budget);
    let found = budget.within(board.space.allowed(WORK_TO_FIND_A_FEW), find);
    let Some(count) = known.described.count.clone().filter(|_| found.len() == inputs) else {
        // They have to be found some other way.
        known.in_doubt = None;
        return Ok(None);
    };
    let mut answers = Vec::new();
    for input in &found {
        if budget.left() == 0 {
            return Ok(None);
        }
        answers.push(if board.is_admitted(at, input) { board.ask(at, input, budget)? } else { Some(false) });
    }
    let with =
        |wanted| found.iter().zip(&answers).filter(move |(_, answer)| **answer == wanted).map(|(input, _)| input);
    let [members, unknown] = [Some(true), None].map(|answer| any_of(&mut context.terms, with(answer)));
    let (sure, lower) = (context.terms.or(sure, members), count.lower + with(Some(true)).count());
    let (upper, witness) = (lower.clone() + with(None).count(), with(Some(true)).next().cloned());
    let count = Count { lower, upper, witness, estimate: None, method: "run" };
    Ok(Some(Described { count: Some(count), ..context.described(sure, unknown) }.into()))
}
