//! Where a shape has formulas that no counter finished, finds certain bounds for them, and lets the solver look for a
//! member or a proof that there is none.

use super::board::{Board, Started, Turn};
use crate::budget::{Budget, Work};
use crate::plan::{Engine, Estimate, Progress, Stop};
use crate::sets::{Count, Described};
use crate::term::Term;

struct Bounds;

pub fn engine<'a>(board: &Board<'a>) -> Started<'a> {
    uncounted(board).next().map(|_| Box::new(Bounds) as _)
}

fn uncounted(board: &Board) -> impl Iterator<Item = usize> {
    board.open.iter().filter(|(_, open)| open.known.is_some() && open.count().is_none()).map(|(&shape, _)| shape)
}

impl<'a> Engine<Board<'a>> for Bounds {
    fn estimate(&mut self, _: &Board, _: Work) -> Result<Estimate, Stop> {
        Ok(Estimate::at_least(0))
    }

    fn work(&mut self, board: &mut Board<'a>, _: Work, budget: &mut Budget) -> Turn {
        board.turn(|board| {
            let shapes: Vec<usize> = uncounted(board).collect();
            // Most of the work goes on hunting for a member, which is not needed once one is known.
            budget.within(budget.left() / if board.has_member() { 4 } else { 1 }, |budget| {
                for (remaining, shape) in (1..=shapes.len() as Work).rev().zip(shapes) {
                    budget.within(budget.left() / remaining, |budget| bound(board, shape, budget));
                }
            });
            Ok(Progress::Stopped(Stop::Finished))
        })
    }
}

fn bound(board: &mut Board, shape: usize, budget: &mut Budget) -> Option<()> {
    let (known, mut context) = (board.open.get_mut(&shape)?.known.as_mut()?, board.space.context(shape));
    let (sure, unknown) = context.import(&known.described);
    let share = budget.left() / if unknown == Term::FALSE { 1 } else { 2 };
    let mut count: Count =
        budget.within(share, |budget| context.counter.bounds(&mut context.terms, sure, budget)).into();
    if unknown != Term::FALSE {
        let possible = context.terms.or(sure, unknown);
        (count.upper, count.estimate) = (context.count(possible, budget).upper, None);
    }
    board.counters.extend(&context.counter.ledger);
    if count.lower == count.upper {
        let method = count.method;
        board.settle(shape, Described { count: Some(count), ..context.described(sure, Term::FALSE) }.into(), method);
    } else {
        known.described.count = Some(count);
    }
    Some(())
}
