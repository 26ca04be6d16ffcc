//! Sets of inputs as diagrams: making, counting and drawing from them.

use rug::Integer;

use super::counts::Counts;
use super::extremes::{confined, fix_nearest_zero, innermost};
use super::manager::{Edge, Manager};
use super::order::Order;
use super::translate::Translator;
use super::vector::word_of;
use crate::budget::{Budget, Exhausted};
use crate::ir::Word;
use crate::term::{Term, Terms, Variable};

/// Operations recurse once for each level, so this bounds the stack.
const MAX_LEVELS: usize = 1500;
/// About 55 MB with the tables.
pub const MAX_NODES: usize = 2 << 20;

/// The diagrams of one growing [`Terms`], under one order. A set of inputs is an [`Edge`].
pub struct Diagrams {
    pub(super) manager: Manager,
    levels: Vec<Vec<u32>>,
    /// Made by the first task that has the work for it.
    translator: Option<Translator>,
    counts: Counts,
}

impl Diagrams {
    /// `None` if the variables have too many bits.
    pub fn new(variables: &[Variable], order: &Order, max_nodes: usize) -> Option<Diagrams> {
        let levels = order.levels(variables);
        let count = levels.iter().map(Vec::len).sum();
        (count <= MAX_LEVELS).then(|| Diagrams {
            manager: Manager::new(max_nodes),
            levels,
            translator: None,
            counts: Counts::new(count),
        })
    }

    pub fn is_full(&self) -> bool {
        self.manager.is_full()
    }

    /// The inputs on which `condition` holds. After a failure, another call goes on from where this one stopped.
    pub fn set_of(&mut self, terms: &Terms, condition: Term, budget: &mut Budget) -> Result<Edge, Exhausted> {
        self.run(terms, budget, |manager, translator, _| {
            let holds = translator.translate(manager, terms, condition)?.bit(0);
            manager.and(holds, translator.domain)
        })
    }

    pub fn count(&mut self, set: Edge, budget: &mut Budget) -> Result<Integer, Exhausted> {
        self.manager.run(budget, |manager| self.counts.count(manager, set))
    }

    /// Some input of the set, found by one walk down it.
    pub fn any(&self, mut set: Edge) -> Option<Vec<Word>> {
        let mut bits = vec![false; self.levels.iter().map(Vec::len).sum()];
        while !set.is_constant() {
            let level = self.manager.level(set);
            let (low, high) = self.manager.branches(set, level);
            bits[level as usize] = low == Edge::FALSE;
            set = if low == Edge::FALSE { high } else { low };
        }
        (set == Edge::TRUE).then(|| self.decode(&bits))
    }

    /// `n` inputs drawn uniformly and independently from the set, or none if it is empty.
    pub fn draw(
        &mut self,
        set: Edge,
        n: usize,
        rng: &mut fastrand::Rng,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<Word>>, Exhausted> {
        let n = if self.count(set, budget)? == 0 { 0 } else { n };
        budget.spend(self.draw_cost().saturating_mul(n as u64))?;
        Ok((0..n).map(|_| self.decode(&self.counts.draw(&self.manager, set, rng))).collect())
    }

    /// The work of drawing one input.
    pub fn draw_cost(&self) -> u64 {
        self.levels.iter().map(|levels| 40 + 25 * levels.len() as u64).sum()
    }

    /// The simplest input of a set that is not empty: within the least radius, each variable in turn nearest zero.
    pub fn simplest(&mut self, terms: &Terms, set: Edge, budget: &mut Budget) -> Result<Vec<Word>, Exhausted> {
        self.run(terms, budget, |manager, translator, _| {
            let mut set = innermost(manager, set, terms.variables(), translator.inputs())?;
            translator.inputs().iter().map(|value| fix_nearest_zero(manager, &mut set, value)).collect()
        })
    }

    /// The variables, each cut down to around the values that it takes in a set that is not empty.
    pub fn hull(&mut self, terms: &Terms, set: Edge, budget: &mut Budget) -> Result<Vec<Variable>, Exhausted> {
        self.run(terms, budget, |manager, translator, _| {
            let pairs = terms.variables().iter().zip(translator.inputs());
            pairs.map(|(variable, value)| confined(manager, set, variable, value)).collect()
        })
    }

    pub(super) fn run<T>(
        &mut self,
        terms: &Terms,
        budget: &mut Budget,
        task: impl FnOnce(&mut Manager, &mut Translator, &mut Counts) -> Result<T, Exhausted>,
    ) -> Result<T, Exhausted> {
        self.manager.run(budget, |manager| {
            let translator = match &mut self.translator {
                Some(translator) => translator,
                none => none.insert(Translator::new(manager, terms.variables(), &self.levels)?),
            };
            task(manager, translator, &mut self.counts)
        })
    }

    /// The input that a setting of every level stands for.
    fn decode(&self, bits: &[bool]) -> Vec<Word> {
        let holds = |&(mut edge): &Edge| {
            while !edge.is_constant() {
                let level = self.manager.level(edge);
                let (low, high) = self.manager.branches(edge, level);
                edge = if bits[level as usize] { high } else { low };
            }
            edge == Edge::TRUE
        };
        let inputs = self.translator.iter().flat_map(Translator::inputs);
        inputs.map(|value| word_of(value.bits().iter().map(holds))).collect()
    }
}
