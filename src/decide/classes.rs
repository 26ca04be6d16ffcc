//! Runs the programs once for each class of inputs that they treat alike. It suits strings that are edited, maps, and
//! programs that read and print numbers, and it costs as much as they have paths.

use super::board::{Board, Started};
use super::formulas::{Formulas, Poser};
use super::question::Posed;
use crate::budget::{Budget, Work};
use crate::plan::Stop;
use crate::sets::Context;
use crate::split::{Members, Shared, Splitter};

/// With more classes of a shape unknown than this, the programs do something that tags cannot follow.
const MOST_UNKNOWN: usize = 32;
const WORK_TO_START: Work = 2000;
/// Looks at how large the last shape's tree is: after how much work, along how many random paths, and what forecast is
/// too much to go on. A forecast is seldom several times too high.
const FORECASTS: [(Work, u64, Work); 3] =
    [(8_000_000, 24, Work::MAX), (60_000_000, 24, 24_000_000_000), (400_000_000, 400, 5_000_000_000)];
/// It bids for one part in so many of a forecast at once. The small shapes are cheap to walk, so it would otherwise stay the
/// favourite over an engine whose cost grows more slowly.
const PART_BID: Work = 4;
const HIGHEST_BID: Work = 1_000_000_000;

#[derive(Default)]
struct Classes {
    /// The walk that has been started, with its shape and how many of its classes were unknown.
    walk: Option<(Shared, usize, usize)>,
    has_seen_an_order: bool,
    classes: u64,
    spent: Work,
    forecasts: usize,
    /// What it will have spent once its bid is used up.
    expected: Work,
    is_hopeless: bool,
}

pub fn engine<'a>(_: &Board<'a>) -> Started<'a> {
    Some(Box::new(Formulas::new(Classes::default())))
}

impl Classes {
    fn splitter(&self, board: &Board, shape: usize) -> Splitter {
        Splitter::new(board.space.shapes[shape].terms(), !self.has_seen_an_order)
    }

    /// The work of walking the last open shape.
    fn forecast(&self, paths: u64, board: &mut Board, budget: &mut Budget) -> Result<Work, Stop> {
        let (&shape, _) = board.open.last_key_value().ok_or(Stop::Finished)?;
        let mut classes = 0_u128;
        for seed in 0..paths {
            let (splitter, before) =
                (Shared::new(self.splitter(board, shape).at_random(seed).into()), board.question.work());
            board.question.ask_class(shape, &splitter)?;
            classes += 1 << splitter.borrow().splits().min(Work::BITS as usize);
            let _ = budget.spend(WORK_TO_START + board.question.work() - before);
        }
        let classes = Work::try_from(classes / u128::from(paths)).unwrap_or(Work::MAX);
        Ok(classes.saturating_mul(self.spent / self.classes.max(1)))
    }
}

impl<'a> Poser<'a> for Classes {
    const NAME: &'static str = "classes";
    const COUNTING_TAKES: Work = 16;

    fn work_ahead(&self) -> Work {
        self.expected.saturating_sub(self.spent)
    }

    fn pose(&mut self, board: &mut Board<'a>, shape: usize, budget: &mut Budget) -> Result<Posed, Stop> {
        while budget.left() > 0 {
            if let Some(&(_, paths, most)) = FORECASTS.get(self.forecasts).filter(|it| self.spent > it.0) {
                self.forecasts += 1;
                let forecast = self.forecast(paths, board, budget)?;
                self.is_hopeless = forecast > board.space.allowed(most);
                self.expected = self.spent + (forecast / PART_BID).min(board.space.allowed(HIGHEST_BID));
            }
            if self.is_hopeless {
                return Err(Stop::TooCostly);
            }
            if self.walk.as_ref().is_none_or(|walk| walk.1 != shape) {
                let _ = budget.spend(WORK_TO_START);
                self.walk = Some((Shared::new(self.splitter(board, shape).into()), shape, 0));
            }
            let Some((splitter, _, unknown)) = &mut self.walk else { break };
            let before = board.question.work();
            let answer = board.question.ask_class(shape, splitter)?;
            let (shared, mut is_stale) = (splitter.clone(), false);
            let mut splitter = shared.borrow_mut();
            if answer.is_none() {
                (*unknown, is_stale) = (*unknown + 1, splitter.has_hidden_a_hash);
            }
            let members = splitter.conclude(answer);
            let work = board.question.work() - before + splitter.take_work();
            (self.classes, self.spent) = (self.classes + 1, self.spent + work);
            let _ = budget.spend(work);
            match members {
                // The order of a hash table matters, or may.
                _ if is_stale || splitter.has_disagreed() => (self.walk, self.has_seen_an_order) = (None, true),
                _ if *unknown > MOST_UNKNOWN => return Err(Stop::CannotFollow),
                _ if splitter.is_full() => return Err(Stop::OutOfMemory),
                Some(Members { holds, unknown, count }) => {
                    self.walk = None;
                    let terms = std::mem::replace(&mut splitter.terms, board.space.shapes[shape].terms());
                    return Ok(Posed { context: Context::new(terms, &board.space.counting), holds, unknown, count });
                }
                None => {}
            }
        }
        Err(Stop::OutOfWork)
    }
}
