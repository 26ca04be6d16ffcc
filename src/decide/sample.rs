//! Estimates the shapes that are still open from uniform draws, until more of them would hardly move a mark.

use rug::Rational;

use super::board::{Board, Open, Started, Turn};
use super::question::Halt;
use crate::budget::{Budget, Work};
use crate::ir::Word;
use crate::plan::{Engine, Estimate, Progress, Stop};

const FIRST_DRAWS: f64 = 16.0;
/// Without a member there is no mark to steady, and the search has looked harder than draws would.
const MOST_DRAWS_WITHOUT_A_MEMBER: f64 = 4096.0;
const MOST_DRAWS: f64 = 131_072.0;
/// That of a 99% interval which is one point wide. A mark moves twice as fast as the distance against a baseline of a half.
const ENOUGH_VARIANCE: f64 = (0.005 / 2.576) * (0.005 / 2.576);

struct Sample;

pub fn engine<'a>(_: &Board<'a>) -> Started<'a> {
    Some(Box::new(Sample))
}

/// One open shape. Each gets draws in proportion to its chance.
struct Stratum<D> {
    shape: usize,
    chance: f64,
    draws: D,
}

impl<'a> Engine<Board<'a>> for Sample {
    fn estimate(&mut self, _: &Board, _: Work) -> Result<Estimate, Stop> {
        Ok(Estimate::at_least(0))
    }

    fn work(&mut self, board: &mut Board<'a>, _: Work, budget: &mut Budget) -> Turn {
        board.turn(|board| {
            let shapes = &board.space.shapes;
            let needs_draws = |(_, open): &(_, &Open)| open.count().is_none_or(|count| count.estimate.is_none());
            let stratum = |(&shape, _): (&usize, _)| {
                let chance = Rational::from(&shapes[shape].chance * &shapes[shape].size).to_f64();
                Stratum { shape, chance, draws: shapes[shape].draws() }
            };
            let mut strata: Vec<_> = board.open.iter().filter(needs_draws).map(stratum).collect();
            let (chance, mut total) = (strata.iter().map(|stratum| stratum.chance).sum::<f64>(), FIRST_DRAWS);
            loop {
                for stratum in &mut strata {
                    let wanted = (total * stratum.chance / chance).ceil() as usize;
                    let more = wanted.saturating_sub(board.open[&stratum.shape].drawn.len());
                    draw(board, stratum.shape, stratum.draws.by_ref().take(more).collect(), budget)?;
                    if budget.left() == 0 {
                        return Ok(Progress::Stopped(Stop::OutOfWork));
                    }
                }
                let most = if board.has_member() { MOST_DRAWS } else { MOST_DRAWS_WITHOUT_A_MEMBER };
                let of_each = strata.iter().map(|it| it.chance * it.chance * variance(&board.open[&it.shape].drawn));
                if total >= most || of_each.sum::<f64>() <= ENOUGH_VARIANCE {
                    return Ok(Progress::Stopped(Stop::Finished));
                }
                total *= 2.0;
            }
        })
    }
}

/// Adds the answers on these draws, as far as the work goes. Formulas answer where they can.
fn draw(board: &mut Board, shape: usize, draws: Vec<Vec<Word>>, budget: &mut Budget) -> Result<(), Halt> {
    let described = board.open[&shape].known.as_ref().map(|known| &known.described);
    let by_formulas = described.map_or(vec![None; draws.len()], |described| described.memberships(&draws));
    // They are tried again for the estimate.
    let work = 100 + described.map_or(0, |described| 2 * described.formulas.possible().terms().len() as Work);
    for (draw, by_formulas) in draws.iter().zip(by_formulas) {
        let answer = match by_formulas {
            _ if budget.spend(work).is_err() => break,
            None if board.is_admitted(shape, draw) => board.ask(shape, draw, budget)?,
            known => known.or(Some(false)),
        };
        board.open.entry(shape).and_modify(|open| open.drawn.push(answer));
    }
    Ok(())
}

/// Of the share of members, with three more draws each way so that a sample without any is not taken for certain.
fn variance(answers: &[Option<bool>]) -> f64 {
    let draws = answers.len() as f64 + 6.0;
    let share = (answers.iter().filter(|answer| **answer == Some(true)).count() as f64 + 3.0) / draws;
    share * (1.0 - share) / draws
}
