//! Looks for a member among the inputs that nothing has settled, as a fuzzer would: the ones that formulas leave in doubt,
//! boundary values, the code's own literals, and changes to each input that took a branch which none before it had.

use rustc_hash::FxHashSet;

use super::board::{Board, Started, Turn};
use super::question::Halt;
use crate::budget::{Budget, Work};
use crate::ir::Word;
use crate::plan::{Engine, Estimate, Progress, Stop};
use crate::term::{Term, Variable};

const DRAWS_IN_DOUBT: usize = 16;
/// How many fresh inputs a shape gives before the next one has its turn.
const BATCH: usize = 32;
const WORK_TO_MAKE_AN_INPUT: Work = 200;

struct Search;

pub fn engine<'a>(board: &Board<'a>) -> Started<'a> {
    (!board.has_member()).then(|| Box::new(Search) as _)
}

impl<'a> Engine<Board<'a>> for Search {
    fn estimate(&mut self, _: &Board, _: Work) -> Result<Estimate, Stop> {
        Ok(Estimate::at_least(0))
    }

    fn work(&mut self, board: &mut Board<'a>, _: Work, budget: &mut Budget) -> Turn {
        board.turn(|board| {
            let is_found = budget.within(budget.left() / 4, |budget| in_doubt(board, budget))? || fuzz(board, budget)?;
            Ok(Progress::Stopped(if is_found { Stop::Finished } else { Stop::OutOfWork }))
        })
    }
}

fn in_doubt(board: &mut Board, budget: &mut Budget) -> Result<bool, Halt> {
    for shape in board.open.keys().copied().collect::<Vec<_>>() {
        let Some(known) = board.open[&shape].known.as_ref().filter(|_| budget.left() > 0) else { continue };
        let mut context = board.space.context(shape);
        let unknown = context.import(&known.described).1;
        if unknown == Term::FALSE {
            continue;
        }
        let draw = |budget: &mut _| context.counter.sample(&mut context.terms, unknown, DRAWS_IN_DOUBT, budget);
        let mut inputs = budget.within(budget.left() / 4, draw);
        inputs.sort_by_cached_key(|input| input.iter().map(|word| u128::from(word.unsigned_abs())).sum::<u128>());
        for input in inputs {
            if budget.left() > 0 && board.is_admitted(shape, &input) && board.ask(shape, &input, budget)? == Some(true)
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Tracing is slow, so it guides only the first part of the search.
fn fuzz(board: &mut Board, budget: &mut Budget) -> Result<bool, Halt> {
    let space = board.space;
    let mut edges: Vec<_> = board.open.keys().map(|&shape| (shape, space.shapes[shape].edge_draws())).collect();
    let mut mutator = Mutator { literals: board.question.literals(), random: fastrand::Rng::with_seed(0) };
    let (mut corpus, mut taken) = (Vec::<(usize, Vec<Word>)>::new(), FxHashSet::default());
    let (guided_until, shapes) = (budget.spent() + budget.left() / 2, edges.len());
    for round in 0.. {
        // Every other batch is from the largest shapes, which the first ones would otherwise crowd out.
        let turn = round / BATCH / 2 % shapes;
        let (fresh_shape, draws) = &mut edges[if (round / BATCH).is_multiple_of(2) { turn } else { shapes - 1 - turn }];
        let (shape, mut input) = match mutator.random.choice(&corpus).filter(|_| round % 2 == 1) {
            Some(earlier) => earlier.clone(),
            None => (*fresh_shape, draws.next().unwrap_or_default()),
        };
        if round % 4 > 0 {
            mutator.mutate(&mut input, &space.shapes[shape].variables);
        }
        if budget.spend(WORK_TO_MAKE_AN_INPUT).is_err() {
            break;
        }
        if board.open[&shape].has_asked(&input) || !board.is_admitted(shape, &input) {
            continue;
        }
        let answer = board.ask(shape, &input, budget)?;
        if answer == Some(true) {
            return Ok(true);
        }
        if answer.is_some() && budget.spent() < guided_until {
            let (known, before) = (taken.len(), board.question.work());
            taken.extend(board.question.branches(&space.shapes[shape].arguments(&input)));
            let _ = budget.spend(board.question.work() - before);
            corpus.extend((taken.len() > known).then_some((shape, input)));
        }
    }
    Ok(false)
}

struct Mutator {
    literals: Vec<Vec<Word>>,
    random: fastrand::Rng,
}

impl Mutator {
    fn mutate(&mut self, input: &mut [Word], variables: &[Variable]) {
        let random = &mut self.random;
        for _ in 0..random.usize(1..=4).min(input.len()) {
            let [at, first, second] = [(); 3].map(|()| random.usize(..input.len()));
            let (nudge, literal) = (random.i64(-2..=2) / 2, random.choice(&self.literals));
            let number = literal.and_then(|literal| literal.first().copied()).unwrap_or(0);
            let value = match random.u8(..8) {
                0 | 1 => {
                    let places = input.iter_mut().zip(variables).skip(at).zip(literal.into_iter().flatten());
                    places.for_each(|((value, variable), &unit)| *value = variable.nearest(unit));
                    continue;
                }
                2 => number,
                3 => input[first],
                4 => input[first].wrapping_add(if random.bool() { input[second] } else { number }),
                5 => input[first].wrapping_mul(if random.bool() { input[second] } else { number }),
                6 => input[at].wrapping_neg(),
                _ => variables[at].random(random) >> random.u32(..32),
            };
            input[at] = variables[at].nearest(value.saturating_add(nudge));
        }
    }
}
