//! Counts by trying every assignment, in lanes. Any operator works, but the domain must be small.

use rug::Integer;

use super::lanes::{self, Machine, Program};
use super::models::Models;
use crate::budget::{Budget, Exhausted, Work};
use crate::cores;
use crate::ir::Word;
use crate::plan::{self, Engine, Stop};
use crate::term::{Formula, Term, Terms, Variable};

/// Variables go into lanes until they have this many assignments. The rest are the same across a block.
const ENOUGH_LANES: u64 = 512;
/// No budget reaches this many assignments.
const TOO_MANY: u128 = 1 << 44;
/// A count that costs this much is made in chunks, which spare cores can take.
const WORK_WORTH_SHARING: Work = 20_000_000;
const CHUNKS: u64 = 16;

pub fn engine(formula: &Formula) -> Option<Box<dyn Engine<Formula> + '_>> {
    Some(plan::at_once(cost(formula)?, |budget| count(formula, budget).map_err(|_| Stop::OutOfWork)))
}

/// The work that [`count`] would spend, unless that is out of the question.
pub fn cost(formula: &Formula) -> Option<Work> {
    Some(Sweep::new(formula, &used(formula))?.cost())
}

/// The count, and the witness nearest to zero, positive values first. Spends nothing if it cannot finish.
pub fn count(formula: &Formula, budget: &mut Budget) -> Result<Models, Exhausted> {
    let used = used(formula);
    let sweep = Sweep::new(formula, &used).ok_or(Exhausted)?.paid(budget)?;
    let chunks = if sweep.cost() < WORK_WORTH_SHARING { 1 } else { CHUNKS };
    let parts = cores::map(chunks as usize, |chunk| {
        let (mut total, mut simplest) = (0, None::<(u64, u64)>);
        sweep.run((chunk as u64, chunks), true, |block| {
            let found = lanes::widest(|| block.machine.flags(0).iter().fold(0i32, |sum, &flag| sum.wrapping_add(flag)));
            total += found as u64;
            if found > 0 && simplest.is_none_or(|(size, _)| block.least_size() < size) {
                simplest = simplest.into_iter().chain(block.simplest()).min();
            }
        });
        (total, simplest)
    });
    let (total, simplest) =
        (parts.iter().map(|part| part.0).sum::<u64>(), parts.iter().filter_map(|part| part.1).min());

    let variables = formula.variables();
    let unused = (0..variables.len()).filter(|index| used.binary_search(index).is_err());
    let count = unused.fold(Integer::from(total), |count, index| count * variables[index].size());
    let witness = simplest.map(|(_, mut position)| {
        let mut assignment: Vec<Word> = variables.iter().map(|variable| variable.nearest(0)).collect();
        for &index in &used {
            assignment[index] = take_digit(&variables[index], &mut position);
        }
        assignment
    });
    Ok(Models { count, witness })
}

/// A bit for each assignment, set where the formula holds. Variable 0 runs fastest, each through its values ascending.
pub fn members(formula: &Formula, budget: &mut Budget) -> Result<Vec<u64>, Exhausted> {
    Ok(members_of_each(&mut formula.terms().clone(), &[formula.root()], budget)?.swap_remove(0))
}

/// The [`members`] of several conditions, from one sweep.
pub fn members_of_each(
    terms: &mut Terms,
    conditions: &[Term],
    budget: &mut Budget,
) -> Result<Vec<Vec<u64>>, Exhausted> {
    let variables = terms.variables().to_vec();
    let all: Vec<usize> = (0..variables.len()).collect();
    let sweep = Sweep::over(terms, conditions, &variables, &all).ok_or(Exhausted)?.paid(budget)?;
    let size = sweep.inner_size * sweep.outer_size;
    budget.spend(sweep.cost_to_pack(conditions.len()))?;
    let mut sets = vec![vec![0; size.div_ceil(64) as usize]; conditions.len()];
    sweep.run((0, 1), false, |block| {
        for (output, bits) in sets.iter_mut().enumerate() {
            lanes::widest(|| pack(block.machine.flags(output), block.position, bits));
        }
    });
    Ok(sets)
}

/// The work that [`members_of_each`] would spend, unless that is out of the question.
pub fn cost_of_members(terms: &mut Terms, conditions: &[Term]) -> Option<Work> {
    let variables = terms.variables().to_vec();
    let sweep = Sweep::over(terms, conditions, &variables, &(0..variables.len()).collect::<Vec<_>>())?;
    Some(sweep.cost().saturating_add(sweep.cost_to_pack(conditions.len())))
}

/// Sets a bit for each flag that is 1, from bit `first` on.
#[inline(always)]
fn pack(flags: &[i32], first: u64, bits: &mut [u64]) {
    let half = |flags: &[i32]| flags.iter().enumerate().fold(0u32, |half, (lane, &flag)| half | (flag as u32) << lane);
    let mut put = |position: u64, half: u32| {
        let (word, spread) = ((position / 64) as usize, u128::from(half) << (position % 64));
        bits[word] |= spread as u64;
        if spread >> 64 != 0 {
            bits[word + 1] |= (spread >> 64) as u64;
        }
    };
    let (whole, rest) = flags.as_chunks::<32>();
    for (flags, position) in whole.iter().zip((first..).step_by(32)) {
        put(position, half(flags));
    }
    if !rest.is_empty() {
        put(first + 32 * whole.len() as u64, half(rest));
    }
}

fn used(formula: &Formula) -> Vec<usize> {
    lanes::occurring(formula.terms()).into_iter().map(|(index, _)| index).collect()
}

pub fn take_digit(variable: &Variable, position: &mut u64) -> Word {
    let size = variable.size() as u64;
    let value = variable.nth(*position % size);
    *position /= size;
    value
}

/// How far a value is from being the simplest: 0, 1, -1, 2, -2 and so on.
fn size_of(value: Word) -> u64 {
    value.unsigned_abs().min(1 << 48) * 2 + u64::from(value < 0)
}

/// Every assignment of some variables, in mixed-radix order.
struct Sweep<'a> {
    program: Program,
    inner: Vec<&'a Variable>,
    outer: Vec<&'a Variable>,
    inner_size: u64,
    outer_size: u64,
}

/// Consecutive assignments, which share their outer variables.
struct Block<'a> {
    position: u64,
    machine: &'a Machine<'a>,
    inner_sizes: &'a [u64],
    least_inner_size: u64,
    outer_size: u64,
}

impl Block<'_> {
    fn least_size(&self) -> u64 {
        self.least_inner_size + self.outer_size
    }

    /// The size and position of the simplest assignment on which the formula holds.
    fn simplest(&self) -> Option<(u64, u64)> {
        let lanes = self.machine.flags(0).iter().zip(self.inner_sizes).zip(self.position..);
        lanes.filter(|((flag, _), _)| **flag != 0).map(|((_, size), position)| (size + self.outer_size, position)).min()
    }
}

impl<'a> Sweep<'a> {
    fn new(formula: &'a Formula, indices: &[usize]) -> Option<Sweep<'a>> {
        // A variable that does not occur has no term here, so one is made in a copy.
        Sweep::over(&mut formula.terms().clone(), &[formula.root()], formula.variables(), indices)
    }

    fn over(terms: &mut Terms, outputs: &[Term], all: &'a [Variable], indices: &[usize]) -> Option<Sweep<'a>> {
        let mut variables: Vec<&Variable> = indices.iter().map(|&index| &all[index]).collect();
        let size = variables.iter().try_fold(1u128, |size, variable| size.checked_mul(variable.size()));
        let size = size.filter(|&size| size < TOO_MANY)? as u64;
        let (mut inner_size, mut split) = (1, 0);
        while split < variables.len() && inner_size < ENOUGH_LANES {
            inner_size *= variables[split].size() as u64;
            split += 1;
        }
        let inputs: Vec<Term> = indices.iter().map(|&index| terms.variable(index)).collect();
        let program = Program::compile(terms, &inputs[..split], &inputs[split..], outputs);
        let outer = variables.split_off(split);
        Some(Sweep { program, inner: variables, outer, inner_size, outer_size: size / inner_size })
    }

    fn paid(self, budget: &mut Budget) -> Result<Sweep<'a>, Exhausted> {
        if self.cost() > budget.left() {
            return Err(Exhausted);
        }
        budget.spend(self.cost())?;
        Ok(self)
    }

    fn cost(&self) -> Work {
        let filling = self.inner_size * (1 + self.inner.len() as Work);
        self.program.cost(self.inner_size, self.outer_size).saturating_add(filling + self.program.cost_to_compile())
    }

    fn cost_to_pack(&self, outputs: usize) -> Work {
        self.inner_size * self.outer_size / 4 * outputs as Work
    }

    /// Visits one chunk of several. Blocks can tell how simple their assignments are only `with_sizes`.
    fn run(&self, (chunk, chunks): (u64, u64), with_sizes: bool, mut visit: impl FnMut(Block)) {
        let mut machine = Machine::new(&self.program, self.inner_size as usize);
        let (mut values, mut inner_sizes) = (Vec::new(), Vec::new());
        let mut uniforms = vec![0; self.outer.len()];
        let of_chunk = |size: u64| size * chunk / chunks..size * (chunk + 1) / chunks;
        let (inner, outer) = match self.outer_size >= 4 * chunks {
            true => (0..self.inner_size, of_chunk(self.outer_size)),
            false => (of_chunk(self.inner_size), 0..self.outer_size),
        };
        for first in inner.clone().step_by(machine.lanes()) {
            let lanes = machine.lanes().min((inner.end - first) as usize);
            inner_sizes.clear();
            inner_sizes.resize(if with_sizes { lanes } else { 0 }, 0);
            let mut stride = 1;
            for (column, variable) in self.inner.iter().enumerate() {
                fill_digits(&mut values, variable, stride, first, lanes);
                lanes::widest(|| {
                    machine.load(column, 0, values.iter().copied());
                    inner_sizes.iter_mut().zip(&values).for_each(|(size, &value)| *size += size_of(value));
                });
                stride *= variable.size() as u64;
            }
            let least_inner_size =
                lanes::widest(|| inner_sizes.iter().fold(i64::MAX, |least, &size| least.min(size as i64))) as u64;
            machine.run(lanes);
            for outer in outer.clone() {
                let mut rest = outer;
                uniforms.iter_mut().zip(&self.outer).for_each(|(to, variable)| *to = take_digit(variable, &mut rest));
                machine.repeat(&uniforms);
                visit(Block {
                    position: outer * self.inner_size + first,
                    machine: &machine,
                    inner_sizes: &inner_sizes,
                    least_inner_size,
                    outer_size: uniforms.iter().map(|&value| size_of(value)).sum(),
                });
            }
        }
    }
}

/// The values of a variable that changes every `stride` positions, at `count` positions from `first`.
fn fill_digits(values: &mut Vec<Word>, variable: &Variable, stride: u64, first: u64, count: usize) {
    values.clear();
    let period = (stride * variable.size() as u64) as usize;
    if period < count {
        fill_digits(values, variable, stride, first, period);
        while values.len() < count {
            values.extend_from_within(..values.len().min(count - values.len()));
        }
        return;
    }
    let start = variable.nth(first / stride % variable.size() as u64);
    let mut range = variable.ranges.partition_point(|&(_, high)| high < start);
    let (mut value, mut repeats) = (start, stride - first % stride);
    while values.len() < count {
        let (room, high) = ((count - values.len()) as u64, variable.ranges[range].1);
        if stride == 1 {
            let more = high.abs_diff(value).min(room - 1) as Word;
            values.extend((0..more).map(|step| value + step));
            value += more;
        }
        values.extend(std::iter::repeat_n(value, repeats.min(room) as usize));
        repeats = stride;
        if value == high {
            range = (range + 1) % variable.ranges.len();
            value = variable.ranges[range].0;
        } else {
            value += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::random;

    #[test]
    fn counts_members_and_witnesses_agree_with_plain_evaluation() {
        for seed in 0..150 {
            let formula = random::formula(&mut fastrand::Rng::with_seed(seed), 1 + seed as usize % 4, 4000);
            let all = random::all_assignments(formula.variables());
            let truth: Vec<bool> = all.iter().map(|assignment| formula.holds(assignment)).collect();
            let bits = members(&formula, &mut Budget::new(Work::MAX)).unwrap();
            assert!((0..all.len()).all(|at| truth[at] == (bits[at / 64] >> (at % 64) & 1 == 1)), "seed {seed}");

            let mut budget = Budget::new(Work::MAX);
            let Models { count, witness } = count(&formula, &mut budget).unwrap();
            assert_eq!(count, truth.iter().filter(|&&holds| holds).count(), "seed {seed}");
            assert_eq!(Some(budget.spent()), cost(&formula));
            let size = |assignment: &Vec<Word>| assignment.iter().map(|&value| size_of(value)).sum::<u64>();
            let least = all.iter().filter(|assignment| formula.holds(assignment)).map(size).min();
            assert_eq!(witness.filter(|witness| formula.holds(witness)).as_ref().map(size), least, "seed {seed}");
        }
    }
}
