//! Counts arithmetic over one or two wide inputs, such as `x % y == 0` over all ints.
//!
//! The two widest inputs span a plane, and the others take each of their values in turn. The plane is cut into
//! trapezoids (`cell`) on which every term that matters is a linear function (`evaluate`), so that the formula has one
//! value on each, and their points are counted in closed form. A division cuts by its divisor or by its quotient,
//! whichever has fewer values there (`cut`). Cells that are small, or that no cut helps, are tried in lanes (`points`).

mod cell;
mod cut;
mod evaluate;
mod linear;
mod points;
mod remainders;
mod search;
#[cfg(test)]
mod tests;

use rug::Integer;

use super::enumerate::take_digit;
use super::lanes::{self, Program};
use super::models::Models;
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Binary, Word};
use crate::plan::{self, Engine, Stop};
use crate::term::{Formula, Node, Term, Variable};
use cell::Cell;
use evaluate::Evaluator;
use linear::{LARGEST, Linear, Wrapping};
use points::Batch;
use search::{SLACK, Search};

/// Evaluation recurses, and a larger formula makes too many cells anyway.
const MOST_TERMS: usize = 3000;
/// The least that one assignment of the narrow inputs costs.
const WORK_PER_PLANE: Work = 600;

pub fn engine(formula: &Formula) -> Option<Box<dyn Engine<Formula> + '_>> {
    let planes = Plane::of(formula, &Budget::new(Work::MAX))?.planes;
    let least = planes.saturating_mul(4 * WORK_PER_PLANE).saturating_add(100_000 + 500 * formula.terms().len() as Work);
    Some(plan::restarting(least, |budget| count(formula, budget).map_err(|_| Stop::OutOfWork)))
}

/// Gives up as soon as it meets a cell that would cost too much.
fn count(formula: &Formula, budget: &mut Budget) -> Result<Models, Exhausted> {
    let (models, open) = Plane::of(formula, budget).ok_or(Exhausted)?.search(false, budget);
    if open == 0 { Ok(models) } else { Err(Exhausted) }
}

/// The inputs that surely meet the formula, and how many more may. Costly cells are left open.
pub fn enclose(formula: &Formula, budget: &mut Budget) -> Option<(Models, Integer)> {
    Some(Plane::of(formula, budget)?.search(true, budget))
}

/// How many points have been found on each side.
#[derive(Default)]
struct Found {
    holds: i128,
    fails: i128,
    /// The values of the inputs that occur, and their sum without signs.
    witness: Option<(u128, Vec<Word>)>,
}

impl Found {
    /// Keeps a witness if it is the smallest so far.
    fn offer(&mut self, values: impl Iterator<Item = Word> + Clone) {
        let size = values.clone().map(|value| u128::from(value.unsigned_abs())).sum();
        if self.witness.as_ref().is_none_or(|(least, _)| size < *least) {
            self.witness = Some((size, values.collect()));
        }
    }
}

/// The inputs that occur in a formula, each as its index and term.
struct Plane<'a> {
    formula: &'a Formula,
    /// Those that `u` and `v` stand for.
    axes: Vec<(usize, Term)>,
    narrow: Vec<(usize, Term)>,
    /// How many assignments the narrow inputs have.
    planes: u64,
    /// The work of trying one point, if not the true one. Tests make points dear, to have small domains cut.
    point: Option<i128>,
}

impl<'a> Plane<'a> {
    fn of(formula: &'a Formula, budget: &Budget) -> Option<Plane<'a>> {
        let (terms, variables) = (formula.terms(), formula.variables());
        let mut narrow = lanes::occurring(terms);
        narrow.sort_by_key(|&(index, _)| variables[index].size());
        let mut axes = Vec::new();
        while let Some(axis) = narrow.pop_if(|&mut (index, _)| axes.len() < 2 && can_be_axis(&variables[index])) {
            axes.push(axis);
        }
        // With the divisor as `u`, the edges between quotients have whole slopes.
        let is_divisor = |axis: Term| {
            terms
                .all()
                .any(|term| matches!(terms.node(term), Node::Binary(Binary::Div | Binary::Rem, _, d) if d == axis))
        };
        axes.sort_by_key(|&(_, term)| !is_divisor(term));
        let planes = narrow.iter().fold(1u128, |planes, &(index, _)| planes.saturating_mul(variables[index].size()));
        let fits =
            !axes.is_empty() && terms.len() <= MOST_TERMS && planes <= u128::from(budget.left() / WORK_PER_PLANE);
        fits.then_some(Plane { formula, axes, narrow, planes: planes as u64, point: None })
    }

    /// What surely meets the formula, and how many inputs are left open.
    fn search(&self, may_skip: bool, budget: &mut Budget) -> (Models, Integer) {
        let terms = self.formula.terms();
        let columns: Vec<Term> = self.inputs().map(|input| input.1).collect();
        let program = Program::compile(terms, &columns, &[], &[self.formula.root()]);
        let point = self.point.unwrap_or((1 + program.cost(1024, 1) / 1024 + columns.len() as Work).into());
        let mut search = Search {
            root: self.formula.root(),
            inputs: columns.iter().map(|&term| (term, terms.sort(term))).collect(),
            evaluator: Evaluator::new(terms, |index| self.axes.iter().any(|axis| axis.0 == index)),
            batch: Batch::new(&program, columns.len()),
            point,
            may_skip,
            found: Found::default(),
            budget,
        };
        // What is not reached stays open.
        let _ = search.budget.spend(2 * program.cost_to_compile()).and_then(|()| self.search_each(&mut search));
        search.batch.flush(columns.iter().map(|&term| terms.sort(term)), &mut search.found);
        self.models(search.found)
    }

    fn search_each(&self, search: &mut Search) -> Result<(), Exhausted> {
        let (variables, given) = (self.formula.variables(), i128::from(search.budget.left()));
        let planes = i128::from(self.planes);
        let ranges = |axis: usize| self.axes.get(axis).map_or(&[(0, 0)][..], |axis| &variables[axis.0].ranges);
        let widen = |&(low, high): &(Word, Word)| (low.into(), high.into());
        for done in 0..planes {
            // A prime stride makes the first planes a fair sample, from which to tell early that the rest will not fit.
            let mut position = (done * 2_305_843_009_213_693_951 % planes) as u64;
            let spent = given - i128::from(search.budget.left());
            if !search.may_skip && spent > given / 32 && spent * planes > 2 * given * (done + 2) {
                return Err(Exhausted);
            }
            search.evaluator.forget_since(0);
            for &(index, term) in &self.narrow {
                search.evaluator.assume(term, Wrapping::constant(take_digit(&variables[index], &mut position)));
            }
            for (&(index, term), coordinate) in self.axes.iter().zip([Linear::U, Linear::V]) {
                search.evaluator.assume(term, Wrapping::of(variables[index].sort, coordinate));
            }
            for (u, v) in ranges(0).iter().flat_map(|u| ranges(1).iter().map(move |v| (u, v))) {
                let allowance = given.min(given * SLACK / planes);
                search.explore(Cell::rectangle(widen(u), widen(v)), self.axes.len() == 1, allowance)?;
            }
        }
        Ok(())
    }

    fn inputs(&self) -> impl Iterator<Item = (usize, Term)> {
        self.axes.iter().chain(&self.narrow).copied()
    }

    fn models(&self, found: Found) -> (Models, Integer) {
        let (variables, order): (_, Vec<usize>) =
            (self.formula.variables(), self.inputs().map(|input| input.0).collect());
        let all: Integer = order.iter().map(|&index| Integer::from(variables[index].size())).product();
        let open = Models::over(variables, &order, all - found.holds - found.fails, None).count;
        (Models::over(variables, &order, found.holds.into(), found.witness.map(|witness| witness.1)), open)
    }
}

fn can_be_axis(variable: &Variable) -> bool {
    let (low, high) = variable.bounds();
    variable.sort.is_integer() && -LARGEST / 4 <= i128::from(low) && i128::from(high) <= LARGEST / 4
}
