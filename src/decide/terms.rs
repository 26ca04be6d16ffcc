//! Runs the programs symbolically, merging their paths, so that one formula holds for all the inputs of a shape.

use super::board::{Board, Started};
use super::formulas::{Formulas, Poser};
use super::question::Posed;
use crate::budget::{Budget, Work};
use crate::plan::Stop;

struct Merged;

pub fn engine<'a>(_: &Board<'a>) -> Started<'a> {
    Some(Box::new(Formulas::new(Merged)))
}

impl<'a> Poser<'a> for Merged {
    const NAME: &'static str = "terms";
    const COUNTING_TAKES: Work = 4;

    fn pose(&mut self, board: &mut Board<'a>, shape: usize, budget: &mut Budget) -> Result<Posed, Stop> {
        board.question.pose(shape, budget).ok_or(Stop::OutOfWork)
    }
}
