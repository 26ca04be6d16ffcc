//! Cuts cells until the formula has one value on each.

use super::Found;
use super::cell::{Cell, Chart};
use super::cut::{CELL, Cut, Region};
use super::evaluate::{Blocked, Evaluator};
use super::linear::{Linear, Wrapping};
use super::points::Batch;
use super::remainders::Remainders;
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Sort, Word};
use crate::term::Term;

const WORK_PER_CELL: Work = 110;
/// Parts are uneven, so each may take this many times an even share of the work.
pub const SLACK: i128 = 6;
/// A formula may single out this many remainders and still have them counted directly.
const MOST_REMAINDERS: i128 = 12;
/// These take 50 MB.
const MOST_WAITING: usize = 1 << 18;

pub struct Search<'a> {
    pub root: Term,
    pub inputs: Vec<(Term, Sort)>,
    pub evaluator: Evaluator<'a>,
    pub batch: Batch<'a>,
    /// The work of trying one point.
    pub point: i128,
    /// Whether to go on past a cell that would cost too much.
    pub may_skip: bool,
    pub found: Found,
    pub budget: &'a mut Budget,
}

impl Search<'_> {
    /// Settles a cell, whose inputs have their values, in about `allowance` work at most.
    pub fn explore(&mut self, cell: Cell, is_row: bool, allowance: i128) -> Result<(), Exhausted> {
        let start = self.evaluator.mark();
        let mut waiting = smallvec::SmallVec::<[_; 4]>::new();
        waiting.push((cell, start, allowance));
        while let Some((cell, mark, allowance)) = waiting.pop() {
            self.evaluator.forget_since(mark);
            self.budget.spend(WORK_PER_CELL + std::mem::take(&mut self.evaluator.work))?;
            let region = Region { cell: &cell, is_row, point: self.point };
            let Some(cut) = self.settle(&region, allowance)? else { continue };
            let is_simple = matches!(cut, Cut::Half { pieces: ..=3, .. });
            if let Some(carrier) = cell.carrier().filter(|_| !is_simple && !is_row) {
                self.explore_each(cell.line(carrier).into_iter(), true, allowance)?;
                continue;
            } else if !is_simple && !self.can_afford(region.cost(cut), allowance)? {
                // Bounds still gain from as many columns as the work pays for.
                let columns = cell.width() * allowance.min(self.budget.left().into()) / region.cost(Cut::Points) / 2;
                if (1..cell.width()).contains(&columns) && matches!(cut, Cut::Points) {
                    let (mark, beyond) = (self.evaluator.mark(), Linear::U.plus(-cell.sample().0 - columns));
                    cell.cut(beyond, |part, is_beyond| waiting.extend((!is_beyond).then_some((part, mark, allowance))));
                }
                continue;
            }
            let share = allowance.min(allowance * SLACK / region.parts(cut));
            match cut {
                Cut::Half { by, .. } if waiting.len() < MOST_WAITING => {
                    // The sample's side is the one piece, and the other side is the rest. The piece goes first.
                    let (near, mark, before) = (by.at(cell.sample()) >= 0, self.evaluator.mark(), waiting.len());
                    cell.cut(by, |part, side| match side == near {
                        true => waiting.push((part, mark, share)),
                        false => waiting.insert(before, (part, mark, allowance)),
                    });
                }
                Cut::Half { .. } => return Err(Exhausted),
                Cut::Slices(f) => {
                    let (low, high) = cell.range(f);
                    self.budget.spend((high - low) as Work * 20)?;
                    self.explore_each((low..=high).filter_map(|value| cell.line(f.plus(-value))), true, share)?;
                }
                Cut::Residues(m, k) => {
                    self.budget.spend((m * k) as Work * 20)?;
                    let residues = (0..m).flat_map(|i| (0..k).map(move |j| (i, j)));
                    self.explore_each(residues.filter_map(|residue| cell.residue(residue, (m, k))), is_row, share)?;
                }
                Cut::Fold(period) => self.explore_each(cell.folded(period), false, allowance)?,
                Cut::Points => {
                    self.budget.spend(region.cost(cut) as Work)?;
                    let value = |&(term, sort): &(Term, Sort)| (sort, self.evaluator.input(term));
                    let inputs: smallvec::SmallVec<[_; 6]> = self.inputs.iter().map(value).collect();
                    self.batch.add(&cell, is_row, &inputs, &mut self.found);
                }
            }
        }
        self.evaluator.forget_since(start);
        Ok(())
    }

    fn can_afford(&self, cost: i128, allowance: i128) -> Result<bool, Exhausted> {
        let fits = cost <= allowance.max(40 * CELL).min(self.budget.left().into());
        if fits || self.may_skip { Ok(fits) } else { Err(Exhausted) }
    }

    fn explore_each(
        &mut self,
        mut charts: impl Iterator<Item = Chart>,
        is_row: bool,
        allowance: i128,
    ) -> Result<(), Exhausted> {
        let varying = self.evaluator.varying();
        charts.try_for_each(|(cell, old)| {
            self.evaluator.change_coordinates(&varying, old);
            self.explore(cell, is_row, allowance)
        })?;
        self.evaluator.change_coordinates(&varying, [Linear::U, Linear::V]);
        Ok(())
    }

    /// Counts the cell, or gives the cut that it needs.
    fn settle(&mut self, region: &Region, allowance: i128) -> Result<Option<Cut>, Exhausted> {
        match self.evaluator.holds(region, self.root) {
            Ok(holds) => {
                self.record(holds, region.cell.size(), Some(region.cell.sample()));
                Ok(None)
            }
            Err(_) if region.cell.width() == 1 && region.cell.size() == 1 => Ok(Some(Cut::Points)),
            Err(Blocked { cut, remainder: Some(remainder) }) if region.cost(cut) > 8 * CELL => {
                self.settle_by_remainders(region, remainder, cut, allowance)
            }
            Err(Blocked { cut, .. }) => Ok(Some(cut)),
        }
    }

    /// Where all but a few remainders give the formula one value, counts the points that leave those few.
    fn settle_by_remainders(
        &mut self,
        region: &Region,
        remainder: Term,
        otherwise: Cut,
        allowance: i128,
    ) -> Result<Option<Cut>, Exhausted> {
        let (cell, Ok(Some(division))) = (region.cell, self.evaluator.division(region, remainder)) else {
            return Ok(Some(otherwise));
        };
        let (n, d, thresholds) = (division.dividend, division.divisor, self.evaluator.thresholds(remainder).to_vec());
        let mut outcomes = Vec::new();
        for &threshold in &thresholds {
            let mark = self.evaluator.mark();
            self.evaluator.assume(remainder, Wrapping::constant((threshold * division.sign_of_remainder) as Word));
            let outcome = self.evaluator.holds(region, self.root);
            self.evaluator.forget_since(mark);
            match outcome {
                Ok(holds) => outcomes.push(holds),
                Err(Blocked { cut, .. }) => {
                    return Ok(Some(if region.parts(cut) <= 16 && !matches!(cut, Cut::Points) {
                        cut
                    } else {
                        otherwise
                    }));
                }
            }
        }
        let usual = outcomes[outcomes.len() - 1];
        let unusual = thresholds.windows(2).zip(&outcomes).filter(|(_, holds)| **holds != usual);
        let rests: Vec<i128> =
            unusual.flat_map(|(ends, _)| ends[0]..ends[1]).take(1 + MOST_REMAINDERS as usize).collect();
        let plans: Option<Vec<Remainders>> = rests.iter().map(|&rest| Remainders::new(cell, n, d, rest)).collect();
        let is_usual = |&point: &(i128, i128)| !rests.contains(&(n.at(point) % d.at(point)));
        let example = cell.some_points().find(is_usual);
        let has_witness = !usual || example.is_some() || self.found.witness.is_some();
        let Some(plans) = plans.filter(|plans| plans.len() as i128 <= MOST_REMAINDERS && has_witness) else {
            return Ok(Some(otherwise));
        };
        let cost = plans.iter().map(Remainders::cost).sum::<i128>() + 4 * CELL;
        if cost > region.cost(Cut::Points) {
            return Ok(Some(Cut::Points));
        } else if self.can_afford(cost, allowance)? {
            self.budget.spend(cost as Work)?;
            let mut left = cell.size();
            for (count, point) in plans.iter().map(Remainders::count) {
                self.record(!usual, count, point);
                left -= count;
            }
            self.record(usual, left, example);
        }
        Ok(None)
    }

    fn record(&mut self, holds: bool, count: i128, point: Option<(i128, i128)>) {
        *(if holds { &mut self.found.holds } else { &mut self.found.fails }) += count;
        if let Some(point) = point.filter(|_| holds) {
            self.found.offer(self.inputs.iter().map(|&(term, sort)| self.evaluator.input(term).at(sort, point)));
        }
    }
}
