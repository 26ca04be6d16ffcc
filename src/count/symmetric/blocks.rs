//! Lists multisets in lanes, each with the number of arrays that it stands for.
//!
//! A multiset is one of the lower half of the values and one of the upper half, so the list is a few products, in which
//! one factor fills the lanes and the others are the same across them.

use rug::Integer;

use super::classes::Class;
use super::masks;
use crate::budget::{Budget, Exhausted, Work};
use crate::count::lanes::{Machine, Program};
use crate::count::models::Models;
use crate::count::ordinal;
use crate::ir::Word;
use crate::term::{Formula, Term, Terms, Variable};

/// The arrangements of one more item would not fit a `u64`.
const MOST_ITEMS: usize = 20;
/// No budget reaches this many multisets.
const TOO_MANY: u64 = 1 << 36;
const WORK_TO_LIST: Work = 40;

/// The multisets that some variables can hold.
#[derive(Clone)]
struct Factor {
    indices: Vec<usize>,
    domain: Variable,
    /// The positions in the domain of the values that it may use.
    positions: std::ops::Range<u64>,
    uses_every_value: bool,
}

/// Every choice of a multiset from each factor. The first factor has the most.
struct Block {
    factors: Vec<Factor>,
    /// What each choice stands for, beyond the arrangements within each factor.
    weight: Integer,
}

pub struct Plan {
    pub cost: Work,
    variables: Vec<Variable>,
    blocks: Vec<(Block, Program)>,
    /// The variable whose values are the bits of the outputs, if the output is not just the formula.
    masked: Option<usize>,
    outputs: usize,
}

impl Plan {
    /// `None` if the multisets are too many for any budget.
    pub fn cheapest(formula: &Formula, classes: &[Class], budget: &mut Budget) -> Result<Option<Plan>, Exhausted> {
        let plain = Plan::new(formula, &mut formula.terms().clone(), &[formula.root()], None, classes, budget)?;
        let singles = classes.iter().filter(|class| class.len() == 1).map(|class| class[0]);
        let variable = |index: &usize| &formula.variables()[*index];
        let index = singles.filter(|index| masks::suits(variable(index))).max_by_key(|index| variable(index).size());
        let Some((index, cost)) = index.zip(plain.as_ref().map(|plan| plan.cost)) else { return Ok(plain) };
        let others: Vec<Class> = classes.iter().filter(|class| class[0] != index).cloned().collect();
        let masked = budget.within((cost / 64).min(budget.left() / 8), |budget| {
            let (mut terms, outputs) = masks::of(formula, index, budget).ok()?;
            Plan::new(formula, &mut terms, &outputs, Some(index), &others, budget).ok()?
        });
        Ok(plain.into_iter().chain(masked).min_by_key(|plan| plan.cost))
    }

    fn new(
        formula: &Formula,
        terms: &mut Terms,
        outputs: &[Term],
        masked: Option<usize>,
        classes: &[Class],
        budget: &mut Budget,
    ) -> Result<Option<Plan>, Exhausted> {
        let variables = formula.variables().to_vec();
        let mut plan = Plan { cost: 0, variables, blocks: Vec::new(), masked, outputs: outputs.len() };
        let Some(blocks) = blocks(formula, classes) else { return Ok(None) };
        for block in blocks {
            let inputs: Vec<Term> = block.indices().map(|index| terms.variable(index)).collect();
            let (columns, uniforms) = inputs.split_at(block.factors[0].indices.len());
            let program = Program::compile(terms, columns, uniforms, outputs);
            budget.spend(program.cost_to_compile())?;
            let (lanes, all) = (block.factors[0].size().to_u64_wrapping(), block.size().to_u64_wrapping());
            let listing = WORK_TO_LIST * (lanes + all / lanes * lanes.div_ceil(256)) + 2 * all * outputs.len() as Work;
            plan.cost = plan.cost.saturating_add(program.cost(lanes, all / lanes)).saturating_add(listing);
            plan.blocks.push((block, program));
        }
        Ok(Some(plan))
    }

    pub fn count(&self, budget: &mut Budget) -> Result<Models, Exhausted> {
        budget.spend(self.cost)?;
        let (mut count, mut witness, mut used) = (Integer::new(), None, Vec::new());
        for (block, program) in &self.blocks {
            let mut sweep = Sweep {
                plan: self,
                block,
                machine: Machine::new(program, block.factors[0].size().to_usize_wrapping()),
                columns: vec![Vec::new(); block.factors[0].indices.len()],
                weights: Vec::new(),
                count: Integer::new(),
                witness: None,
            };
            block.factors[0].for_each(&mut Vec::new(), &mut |values, weight| sweep.add(values, weight));
            sweep.flush();
            count += sweep.count * &block.weight;
            if witness.is_none() {
                (witness, used) = (sweep.witness, block.indices().chain(self.masked).collect());
            }
        }
        Ok(Models::over(&self.variables, &used, count, witness))
    }
}

fn blocks(formula: &Formula, classes: &[Class]) -> Option<Vec<Block>> {
    let whole = |class: &Class| {
        let domain = formula.variables()[class[0]].clone();
        let positions = 0..domain.size().min(TOO_MANY.into()) as u64;
        Factor { indices: class.clone(), domain, positions, uses_every_value: false }
    };
    let mut others: Vec<Factor> = classes.iter().map(whole).collect();
    others.sort_by_key(|factor| factor.indices.len());
    let longest = others.pop().filter(|factor| factor.indices.len() <= MOST_ITEMS)?;
    let (items, values) = (longest.indices.len(), longest.positions.end);
    let mut blocks: Vec<Block> = if others.is_empty() && ordinal::compared_within(formula).is_some() {
        // The formula sees only which items are equal, so any few values serve for all.
        let with_distinct = |distinct: u64| Block {
            factors: vec![Factor { positions: 0..distinct, uses_every_value: true, ..longest.clone() }],
            weight: Integer::from(longest.domain.size()).binomial(distinct as u32),
        };
        (1..=values.min(items as u64)).map(with_distinct).collect()
    } else {
        let with_low = |low: usize| {
            let halves = [(&longest.indices[..low], 0..values / 2), (&longest.indices[low..], values / 2..values)];
            let halves =
                halves.map(|(indices, positions)| Factor { indices: indices.to_vec(), positions, ..longest.clone() });
            let factors = halves.into_iter().filter(|half| !half.indices.is_empty()).chain(others.iter().cloned());
            Block { factors: factors.collect(), weight: Integer::from(items).binomial(low as u32) }
        };
        (0..=items).map(with_low).filter(|block| block.size() > 0).collect()
    };
    blocks.iter_mut().for_each(|block| block.factors.sort_by_cached_key(|factor| -factor.size()));
    (blocks.iter().map(Block::size).sum::<Integer>() < TOO_MANY).then_some(blocks)
}

impl Block {
    fn size(&self) -> Integer {
        self.factors.iter().map(Factor::size).product()
    }

    fn indices(&self) -> impl Iterator<Item = usize> {
        self.factors.iter().flat_map(|factor| factor.indices.iter().copied())
    }
}

/// Is given values, and in how many orders they can stand.
type Visit<'a> = dyn FnMut(&mut Vec<Word>, u64) + 'a;

impl Factor {
    fn size(&self) -> Integer {
        let (items, values) = (self.indices.len() as u64, self.positions.end - self.positions.start);
        let free = if self.uses_every_value { items - values } else { items };
        (Integer::from(values + free) - 1u32).binomial(free as u32)
    }

    /// Visits `values` with each multiset after them.
    fn for_each(&self, values: &mut Vec<Word>, visit: &mut Visit) {
        self.extend(values, self.positions.start, self.indices.len() as u64, 1, visit);
    }

    fn extend(&self, values: &mut Vec<Word>, from: u64, left: u64, orders: u64, visit: &mut Visit) {
        let (end, placed) = (if self.uses_every_value { from + 1 } else { self.positions.end }, values.len());
        for position in from..end {
            let (value, later) = (self.domain.nth(position), self.positions.end - position - 1);
            let (most, mut places) = (if self.uses_every_value { left - later } else { left }, 1);
            for copies in 1..=most {
                values.push(value);
                places = places * (left - copies + 1) / copies;
                if copies == left {
                    visit(values, orders);
                } else if later > 0 {
                    self.extend(values, position + 1, left - copies, orders * places, visit);
                }
            }
            values.truncate(placed);
        }
    }
}

/// One block on its way through the lanes.
struct Sweep<'a> {
    plan: &'a Plan,
    block: &'a Block,
    machine: Machine<'a>,
    /// The multisets of the first factor that are waiting, and their arrangements.
    columns: Vec<Vec<Word>>,
    weights: Vec<u64>,
    count: Integer,
    witness: Option<Vec<Word>>,
}

impl Sweep<'_> {
    fn add(&mut self, values: &[Word], weight: u64) {
        self.columns.iter_mut().zip(values).for_each(|(column, &value)| column.push(value));
        self.weights.push(weight);
        if self.weights.len() == self.machine.lanes() {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if !self.weights.is_empty() {
            self.columns.iter().enumerate().for_each(|(at, column)| self.machine.load(at, 0, column.iter().copied()));
            self.machine.run(self.weights.len());
            let outer = &self.block.factors[1..];
            self.repeat(outer, &mut Vec::new(), &mut Vec::new());
            self.columns.iter_mut().for_each(Vec::clear);
            self.weights.clear();
        }
    }

    /// Tries the lanes with each choice from these factors, given the values and arrangements of those before.
    fn repeat(&mut self, factors: &[Factor], uniforms: &mut Vec<Word>, orders: &mut Vec<u64>) {
        if let [first, rest @ ..] = factors {
            return first.for_each(uniforms, &mut |uniforms, weight| {
                orders.push(weight);
                self.repeat(rest, uniforms, orders);
                orders.pop();
            });
        }
        self.machine.repeat(uniforms);
        for output in 0..self.plan.outputs {
            let bits = self.machine.output(output);
            let weighed = |(lane, &weight)| u128::from(weight) * u128::from(bits.get(lane).count_ones());
            let found: u128 = self.weights.iter().enumerate().map(weighed).sum();
            if found == 0 {
                continue;
            }
            self.count += orders.iter().fold(Integer::from(found), |found, &orders| found * orders);
            if self.witness.is_none() {
                let lane = (0..self.weights.len()).find(|&lane| bits.get(lane) != 0).unwrap_or(0);
                let position = 64 * output as u64 + u64::from(bits.get(lane).trailing_zeros());
                let masked = self.plan.masked.map(|index| self.plan.variables[index].nth(position));
                let values = self.columns.iter().map(|column| column[lane]).chain(uniforms.iter().copied());
                self.witness = Some(values.chain(masked).collect());
            }
        }
    }
}
