//! Counts formulas that see an array only through its total, its minimum and its maximum, as a trimmed mean does. An item
//! that is also looked at alone, such as the first, is taken as an input apart.
//!
//! Each such triple is tried once. How many arrays have it depends only on the spread and on the total above the minimum,
//! and follows by inclusion and exclusion.

mod translate;

use rug::Integer;
use rug::ops::Pow;

use super::enumerate::take_digit;
use super::lanes::{self, Machine, Program};
use super::models::Models;
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Sort, Word};
use crate::plan::{self, Engine, Stop};
use crate::term::{Formula, Term, Terms, Variable};

const MOST_TERMS: usize = 1000;
const WIDEST: Word = 4000;
const WORK_OF_A_PRODUCT: Work = 20;

pub fn engine(formula: &Formula) -> Option<Box<dyn Engine<Formula> + '_>> {
    let aggregates = Aggregates::of(formula)?;
    Some(plan::at_once(aggregates.cost()?, move |budget| aggregates.count(budget).map_err(|_| Stop::OutOfWork)))
}

struct Aggregates<'a> {
    variables: &'a [Variable],
    /// The indices of the items, and of the other variables that occur.
    items: Vec<usize>,
    others: Vec<usize>,
    other_assignments: u64,
    /// The least value of an item, and how far above that the greatest is.
    low: Word,
    width: Word,
    sees_total: bool,
    sees_extremes: bool,
    /// Its columns are the total, the minimum and the maximum, and its uniforms the other variables.
    program: Program,
}

/// The triples with one spread.
struct Group {
    spread: Word,
    /// How many minima there are, and how many totals for each, from the least on.
    minima: Word,
    totals: Word,
}

impl Aggregates<'_> {
    fn of(formula: &Formula) -> Option<Aggregates<'_>> {
        let (source, variables) = (formula.terms(), formula.variables());
        let items = (source.len() <= MOST_TERMS).then(|| translate::items(source))??;
        let [(low, high)] = variables[items[0]].ranges[..] else { return None };
        let totals =
            [low, high].map(|end| i32::try_from(end * items.len() as Word).ok().filter(|_| high - low <= WIDEST));
        let own = [(totals[0]?.into(), totals[1]?.into()), (low, high), (low, high)];
        let mut terms =
            Terms::new([variables, &own.map(|(low, high)| Variable::between(Sort::Int, low, high))].concat());
        let columns = [0, 1, 2].map(|at| terms.variable(variables.len() + at));
        let root = translate::over_aggregates(formula, &items, &mut terms, columns)?;
        let others: Vec<usize> =
            lanes::occurring(source).into_iter().map(|it| it.0).filter(|it| !items.contains(it)).collect();
        let (uniforms, cone): (Vec<Term>, _) =
            (others.iter().map(|&it| terms.variable(it)).collect(), terms.cone(&[root]));
        let times = |all: u64, &index: &usize| all.checked_mul(variables[index].size().try_into().ok()?);
        Some(Aggregates {
            other_assignments: others.iter().try_fold(1, times)?,
            sees_total: cone.contains(&columns[0]),
            sees_extremes: cone.contains(&columns[1]) || cone.contains(&columns[2]),
            program: Program::compile(&terms, &columns, &uniforms, &[root]),
            width: high - low,
            variables,
            items,
            others,
            low,
        })
    }

    /// Where the extremes are not seen, one group holds every array.
    fn groups(&self) -> impl Iterator<Item = Group> {
        let free = self.items.len() as Word - if self.sees_extremes { 2 } else { 0 };
        let group = move |spread| Group {
            spread,
            minima: self.width - spread + 1,
            totals: if self.sees_total { free * spread + 1 } else { 1 },
        };
        (if self.sees_extremes { 0 } else { self.width }..=self.width).map(group)
    }

    fn cost(&self) -> Option<Work> {
        self.groups().try_fold(self.program.cost_to_compile(), |cost, Group { minima, totals, .. }| {
            let (lanes, weighing) = ((minima * totals) as Work, totals as Work * (self.items.len() as Work + 8));
            let adding = self.other_assignments.checked_mul(lanes / 2 + 30)?;
            let runs = self.program.cost(lanes, self.other_assignments).checked_add(adding)?;
            runs.checked_add(cost)?.checked_add(4 * lanes + weighing * WORK_OF_A_PRODUCT)
        })
    }

    fn count(&self, budget: &mut Budget) -> Result<Models, Exhausted> {
        budget.spend(self.cost().ok_or(Exhausted)?)?;
        let (items, mut machine) = (self.items.len(), Machine::new(&self.program, usize::MAX));
        let arrays = Arrays::new(items, if self.sees_total { self.width as usize } else { 0 });
        let (mut count, mut witness) = (Integer::new(), None);
        // The arrays whose items are from 0 to each of the two spreads before this one, by their totals.
        let (mut narrower, mut narrowest) = (Vec::new(), Vec::new());
        for group in self.groups() {
            let hits = self.hits(&group, &mut machine, &mut witness);
            let spread = group.spread as usize;
            let within =
                if self.sees_total { arrays.up_to(spread) } else { vec![Integer::from(spread + 1).pow(items as u32)] };
            let (first, lift) = if self.sees_total && self.sees_extremes { (spread, items) } else { (0, 0) };
            for (total, &hits) in (first..).zip(&hits).filter(|it| *it.1 > 0) {
                let at = |counts: &[Integer], lift| {
                    total.checked_sub(lift).and_then(|at| counts.get(at)).cloned().unwrap_or_default()
                };
                count += (at(&within, 0) - at(&narrower, 0) - at(&narrower, lift) + at(&narrowest, lift)) * hits;
            }
            narrowest = std::mem::replace(&mut narrower, within);
        }
        Ok(Models::over(self.variables, &[&self.items[..], &self.others].concat(), count, witness))
    }

    /// For each of a group's totals, on how many minima and assignments of the other variables the formula holds.
    fn hits(&self, group: &Group, machine: &mut Machine, witness: &mut Option<Vec<Word>>) -> Vec<u64> {
        let (mut hits, mut uniforms) = (vec![0; group.totals as usize], Vec::new());
        let mut points =
            (self.low..self.low + group.minima).flat_map(|least| (0..group.totals).map(move |excess| (least, excess)));
        let (items, greatest) = (self.items.len() as Word, if self.sees_extremes { group.spread } else { 0 });
        loop {
            let block: Vec<(Word, Word)> = points.by_ref().take(machine.lanes()).collect();
            if block.is_empty() {
                return hits;
            }
            machine.load(0, 0, block.iter().map(|(least, excess)| least * items + greatest + excess));
            machine.load(1, 0, block.iter().map(|point| point.0));
            machine.load(2, 0, block.iter().map(|point| point.0 + group.spread));
            machine.run(block.len());
            let mut found = vec![0u64; block.len()];
            for mut position in 0..self.other_assignments {
                uniforms.clear();
                uniforms.extend(self.others.iter().map(|&index| take_digit(&self.variables[index], &mut position)));
                machine.repeat(&uniforms);
                found.iter_mut().zip(machine.flags(0)).for_each(|(found, &flag)| *found += flag as u64);
                if witness.is_none() && machine.flags(0).contains(&1) {
                    let point = block.iter().zip(machine.flags(0)).find(|it| *it.1 == 1);
                    *witness = point.map(|(&point, _)| [self.example(group, point), uniforms.clone()].concat());
                }
            }
            block.iter().zip(found).for_each(|(point, found)| hits[point.1 as usize] += found);
        }
    }

    /// Items with these extremes, if those are seen, the rest being together `excess` above the minimum.
    fn example(&self, group: &Group, (least, excess): (Word, Word)) -> Vec<Word> {
        let ends = [least, least + group.spread].into_iter().filter(|_| self.sees_extremes);
        let rest = (0..).map(|at| least + (excess - at * group.spread).clamp(0, group.spread));
        ends.chain(rest).take(self.items.len()).collect()
    }
}

/// Counts arrays of one length by their totals.
struct Arrays {
    items: usize,
    /// For each total, the arrays that have it if items have no upper limit.
    unlimited: Vec<Integer>,
}

impl Arrays {
    fn new(items: usize, widest: usize) -> Arrays {
        let with_total = |total: usize| Integer::from(total + items - 1).binomial(items as u32 - 1);
        Arrays { items, unlimited: (0..=items * widest).map(with_total).collect() }
    }

    /// For each total, the arrays that have it with items from 0 to `most`.
    fn up_to(&self, most: usize) -> Vec<Integer> {
        let mut counts = vec![Integer::new(); self.items * most + 1];
        for over in 0..=self.items {
            let ways = Integer::from(self.items).binomial(over as u32) * if over % 2 == 0 { 1 } else { -1 };
            counts
                .iter_mut()
                .skip(over * (most + 1))
                .zip(&self.unlimited)
                .for_each(|(count, all)| *count += &ways * all);
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::enumerate;
    use crate::count::tests::alone;
    use crate::term::random;

    #[test]
    fn totals_and_extremes_are_counted_as_by_enumeration() {
        let mut counted = 0;
        for seed in 0..random::seeds(1000) {
            let formula = random::array(&mut fastrand::Rng::with_seed(seed));
            match alone(engine, &formula) {
                Ok(models) => {
                    models.check(
                        &formula,
                        &enumerate::count(&formula, &mut Budget::new(Work::MAX)).unwrap().count,
                        seed,
                    );
                    counted += u64::from(models.count > 0);
                }
                Err(stop) => assert_eq!(stop, Stop::DoesNotApply, "seed {seed}"),
            }
        }
        assert!(counted > 20, "{counted}");
    }
}
