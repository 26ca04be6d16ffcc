//! Seeded inputs that meet a condition, however rare they are.

use std::collections::BTreeSet;

use super::bdd::{Diagrams, MAX_NODES, Order};
use super::counter::Counter;
use super::probe;
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::Word;
use crate::solve::Answer;
use crate::term::{Formula, Term, Terms};

/// How many tries each wanted input is worth, by one means.
const TRIES: usize = 64;
/// What diagrams made just for drawing from may cost.
const OWN_DIAGRAMS: Work = 50_000_000;

/// Distinct inputs, in the order found.
struct Found {
    wanted: usize,
    inputs: Vec<Vec<Word>>,
    seen: BTreeSet<Vec<Word>>,
    rng: fastrand::Rng,
}

impl Found {
    fn missing(&self) -> usize {
        self.wanted - self.inputs.len()
    }

    /// Asks `source` for batches until there are enough inputs or it has had its share of tries.
    fn gather(&mut self, mut source: impl FnMut(&mut Found, usize) -> Result<Vec<Vec<Word>>, Exhausted>) {
        let mut tries = self.wanted.saturating_mul(TRIES);
        let mut batch = self.wanted.min(probe::BATCH);
        while self.missing() > 0 && tries > 0 {
            let Ok(inputs) = source(self, batch) else { return };
            self.keep(inputs);
            (tries, batch) = (tries.saturating_sub(batch), (2 * batch).min(probe::BATCH));
        }
    }

    fn keep(&mut self, inputs: Vec<Vec<Word>>) {
        let missing = self.missing();
        self.inputs.extend(inputs.into_iter().filter(|input| self.seen.insert(input.clone())).take(missing));
    }
}

impl Counter {
    /// Up to `n` distinct inputs that meet `condition`. They are uniform if they are common or diagrams serve, and
    /// otherwise come from a random walk among them.
    pub fn sample(&mut self, terms: &mut Terms, condition: Term, n: usize, budget: &mut Budget) -> Vec<Vec<Word>> {
        let rng = fastrand::Rng::with_seed(probe::SEED);
        let mut found = Found { wanted: n, inputs: Vec::new(), seen: BTreeSet::new(), rng };
        let formula = terms.extract(condition);
        budget.within(budget.left() / 2, |budget| {
            found.gather(|found, n| {
                probe::passing(&formula, probe::uniform(terms.variables(), n, &mut found.rng), budget)
            });
        });
        if found.missing() == 0 || self.gather_from_diagrams(terms, condition, &formula, &mut found, budget).is_some() {
            return found.inputs;
        }
        if let Answer::Yes(start) = self.satisfy(terms, condition, budget) {
            found.keep(vec![start]);
            found.gather(|found, n| probe::passing(&formula, (0..n).map(|_| step(&formula, found)).collect(), budget));
        }
        found.inputs
    }

    fn gather_from_diagrams(
        &mut self,
        terms: &mut Terms,
        condition: Term,
        formula: &Formula,
        found: &mut Found,
        budget: &mut Budget,
    ) -> Option<()> {
        let mut own;
        let (set, diagrams) = match self.shared_set(terms, condition, budget) {
            Some(set) => (set, self.shared.as_mut()?),
            None if self.obstacles.within(terms, condition) => return None,
            None => {
                own = Diagrams::new(formula.variables(), Order::candidates(formula).first()?, MAX_NODES)?;
                let cap = OWN_DIAGRAMS.min(budget.left() / 2);
                (budget.within(cap, |budget| own.set_of(formula.terms(), formula.root(), budget)).ok()?, &mut own)
            }
        };
        found.wanted = found.wanted.min(diagrams.count(set, budget).ok()?.to_usize().unwrap_or(usize::MAX));
        found.gather(|found, n| diagrams.draw(set, n, &mut found.rng, budget));
        Some(())
    }
}

/// One of the inputs found so far, with a variable changed, and perhaps those that equal it.
fn step(formula: &Formula, found: &mut Found) -> Vec<Word> {
    let (variables, rng) = (formula.variables(), &mut found.rng);
    let mut input = found.inputs[rng.usize(..found.inputs.len())].clone();
    let Some(at) = rng.choice(0..input.len()) else { return input };
    let (old, together) = (input[at], rng.bool());
    let new = if rng.bool() { variables[at].random(rng) } else { old.saturating_add(rng.i64(-8..=8)) };
    for (other, value) in input.iter_mut().enumerate() {
        if other == at || (together && *value == old) {
            *value = variables[other].nearest(new);
        }
    }
    input
}
