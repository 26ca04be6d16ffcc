//! Tries a shape's formulas on every input, many at a time in SIMD lanes. That counts what no counter could, and leaves
//! to be run only the inputs that terms could not express.

use super::board::{Board, Started, Turn};
use super::run::WORK_FOR_SMALL_SHAPES;
use crate::budget::{Budget, Work};
use crate::plan::{Engine, Estimate, Progress, Stop};
use crate::sets::{Count, Described, Part};

#[derive(Default)]
struct Sweep {
    next: usize,
}

pub fn engine<'a>(_: &Board<'a>) -> Started<'a> {
    Some(Box::new(Sweep::default()))
}

impl<'a> Engine<Board<'a>> for Sweep {
    fn estimate(&mut self, board: &Board, _: Work) -> Result<Estimate, Stop> {
        let could_finish = board.open.keys().rev().all(|&shape| board.can_run(shape));
        let offer = |&shape: &usize| {
            let cost = board.cost_to_list_and_run(shape)?;
            let is_gain = board.cost_to_run(shape).is_none_or(|unaided| cost < unaided);
            let is_small = cost <= board.space.allowed(WORK_FOR_SMALL_SHAPES);
            (is_gain && (could_finish || is_small)).then_some((shape, board.open[&shape].known.as_ref()?.cost_to_list?))
        };
        let (shape, cost) = board
            .open
            .iter()
            .filter(|(_, open)| open.known.is_some())
            .map(|(shape, _)| shape)
            .find_map(offer)
            .ok_or(Stop::DoesNotApply)?;
        self.next = shape;
        Ok(Estimate::at_least(cost))
    }

    fn work(&mut self, board: &mut Board<'a>, _: Work, budget: &mut Budget) -> Turn {
        board.turn(|board| Ok(list(board, self.next, budget).unwrap_or(Progress::Stopped(Stop::OutOfWork))))
    }
}

fn list(board: &mut Board, at: usize, budget: &mut Budget) -> Option<Turn> {
    let (space, shape) = (board.space, &board.space.shapes[at]);
    let known = board.open.get_mut(&at)?.known.as_mut()?;
    let listed = space.admit(at, Part::from(known.described.swept(shape, budget)?)).listed(shape.small_size()?);
    let (sure, possible) = (listed.sure.count(), listed.possible().count());
    if sure < possible {
        let was_counted = known.in_doubt.replace((possible - sure).into()).is_some();
        let count = Count { upper: possible.into(), ..Count::exactly(sure.into(), "enumerate") };
        (known.listed, known.described.count) = (Some((*listed).clone()), Some(count));
        if !was_counted {
            board.credit("enumerate");
        }
        return Some(Progress::Paused);
    }
    // A formula serves hints better than a list does.
    let mut described = known.described.clone();
    described.formulas.possible = None;
    let witness = listed.sure.iter().next().map(|index| shape.at(index));
    let count = Count { witness, ..Count::exactly(sure.into(), "enumerate") };
    board.settle(at, Described { count: Some(count), ..described }.into(), "enumerate");
    Some(Progress::Advanced)
}
