//! Runs the simplest inputs and a few random ones before any term is built. That finds an easy bug at once, tells what
//! running a whole shape would cost, and gives the symbolic engines something to be checked against.

use super::board::{Board, Started, Turn};
use super::question::Halt;
use crate::budget::{Budget, Work};
use crate::ir::Word;
use crate::plan::{Engine, Estimate, Progress, Stop};

const MOST_DRAWS: usize = 12;
/// Where there are many shapes, each gets fewer draws.
const DRAWS_IN_ALL: usize = 4000;
/// Draws that cost this much, as endless loops do, stop after a few.
const COSTLY: Work = 400_000;

struct Probe;

pub fn engine<'a>(_: &Board<'a>) -> Started<'a> {
    Some(Box::new(Probe))
}

impl<'a> Engine<Board<'a>> for Probe {
    fn estimate(&mut self, _: &Board, _: Work) -> Result<Estimate, Stop> {
        Ok(Estimate::at_least(0))
    }

    fn work(&mut self, board: &mut Board<'a>, _: Work, budget: &mut Budget) -> Turn {
        board.turn(|board| {
            let mut each = 0.0;
            for shape in board.open.keys().copied().collect::<Vec<_>>() {
                if budget.left() > 0 {
                    probe(board, shape, budget)?;
                }
                // A shape that the work did not reach costs no less than the one before it.
                board.open.entry(shape).and_modify(|open| {
                    each = if open.probes.is_empty() { each } else { open.each };
                    open.each = each;
                });
            }
            Ok(Progress::Stopped(Stop::Finished))
        })
    }
}

pub(super) fn probe(board: &mut Board, at: usize, budget: &mut Budget) -> Result<(), Halt> {
    let (space, shape) = (board.space, &board.space.shapes[at]);
    let most = (DRAWS_IN_ALL / space.shapes.len()).clamp(2, MOST_DRAWS);
    let most = shape.size.to_usize().map_or(most, |size| most.min(size.div_ceil(4)));
    let simplest: Vec<Word> = shape.variables.iter().map(|variable| variable.nearest(0)).collect();
    let first = if board.is_admitted(at, &simplest) { Some(board.ask(at, &simplest, budget)?) } else { None };

    let mut draws: Vec<_> =
        shape.draws().take(8 * most).filter(|draw| board.is_admitted(at, draw)).take(most).collect();
    if draws.is_empty() {
        let admitted = &space.domain.0[at];
        draws = budget.within(budget.left() / 16, |budget| space.context(at).sample(admitted, shape, most, budget));
    }
    time(board, at, draws, budget)?;
    board.open.entry(at).and_modify(|open| open.probes.extend(first.map(|answer| (simplest, answer))));
    Ok(())
}

/// Takes the cost of these inputs for that of all which are in doubt.
pub(super) fn time(board: &mut Board, shape: usize, draws: Vec<Vec<Word>>, budget: &mut Budget) -> Result<(), Halt> {
    let (before, mut answers) = (board.question.work(), Vec::new());
    for draw in draws {
        let answer = board.ask(shape, &draw, budget)?;
        answers.push((draw, answer));
        let work = board.question.work() - before;
        if work > COSTLY && (answers.len() >= 4 || work > 20 * COSTLY) {
            break;
        }
    }
    if let Some(open) = board.open.get_mut(&shape).filter(|_| !answers.is_empty()) {
        open.each = (board.question.work() - before) as f64 / answers.len() as f64;
        open.probes.extend(answers);
    }
    Ok(())
}
