//! Which inputs can change places. Exchanges of neighbours make up every order, so only those are looked at.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Exhausted, Work};
use crate::count::sorting::ranks::{self, Sorted};
use crate::count::{lanes, probe};
use crate::ir::{Binary, Word};
use crate::solve::{Answer, sweep};
use crate::term::{Formula, Term, Terms, Variable};

const SAMPLES: usize = 128;
const WORK_TO_BUILD: Work = 500;

/// The indices of variables with one domain, in any order of whose values the formula is the same.
pub type Class = Vec<usize>;

/// The classes that samples do not refute. Every variable that occurs is in one.
pub fn by_samples(formula: &Formula, budget: &mut Budget) -> Result<Vec<Class>, Exhausted> {
    let (variables, mut rng) = (formula.variables(), fastrand::Rng::with_seed(probe::SEED));
    let occurring: Vec<usize> = lanes::occurring(formula.terms()).into_iter().map(|(index, _)| index).collect();
    let mut inputs = probe::uniform(variables, SAMPLES / 2, &mut rng);
    // Wide inputs drawn apart are never equal.
    let near_zero = |variable: &Variable, rng: &mut fastrand::Rng| {
        variable.nearest(variable.nearest(0).saturating_add(rng.i64(-2..6)))
    };
    inputs.extend((0..SAMPLES / 2).map(|_| variables.iter().map(|it| near_zero(it, &mut rng)).collect::<Vec<Word>>()));
    let pairs: Vec<&[usize]> = occurring.windows(2).filter(|pair| variables[pair[0]] == variables[pair[1]]).collect();
    for pair in &pairs {
        inputs.extend_from_within(..SAMPLES);
        inputs.iter_mut().rev().take(SAMPLES).for_each(|input| input.swap(pair[0], pair[1]));
    }
    budget.spend(probe::cost(formula) * inputs.len() as Work)?;
    let holds = lanes::holds_on(formula, &inputs);
    let is_alike = |a: &usize, b: &usize| {
        let at = pairs.iter().position(|pair| **pair == [*a, *b]);
        at.is_some_and(|at| holds[..SAMPLES] == holds[SAMPLES * (at + 1)..][..SAMPLES])
    };
    Ok(occurring.chunk_by(is_alike).map(<[usize]>::to_vec).collect())
}

pub struct Prover {
    terms: Terms,
    root: Term,
    sorted: Vec<Sorted>,
    /// Whether each variable was proved to be able to change places with the next of its class.
    proved: FxHashMap<usize, bool>,
}

impl Prover {
    pub fn new(formula: &Formula, budget: &mut Budget) -> Result<Prover, Exhausted> {
        let (terms, root) = sweep::normalised(formula, budget)?;
        let sorted = budget.within(budget.left() / 2, |budget| ranks::find(&terms, root, budget));
        Ok(Prover { terms, root, sorted, proved: FxHashMap::default() })
    }

    /// The classes, cut wherever an exchange cannot be proved. After running out of work it goes on where it stopped.
    pub fn prove(&mut self, hoped: &[Class], budget: &mut Budget) -> Result<Vec<Class>, Exhausted> {
        for pair in hoped.iter().flat_map(|class| class.windows(2)) {
            if !self.proved.contains_key(&pair[0]) {
                let can_exchange = self.can_exchange(pair[0], pair[1], budget)?;
                self.proved.insert(pair[0], can_exchange);
            }
        }
        Ok(hoped.iter().flat_map(|class| class.chunk_by(|a, _| self.proved[a])).map(<[usize]>::to_vec).collect())
    }

    fn can_exchange(&mut self, first: usize, second: usize, budget: &mut Budget) -> Result<bool, Exhausted> {
        budget.spend(self.terms.len() as Work * WORK_TO_BUILD)?;
        let mut terms = self.terms.clone();
        let (a, b) = (terms.variable(first), terms.variable(second));
        let mut exchanged = FxHashMap::from_iter([(a, b), (b, a)]);
        let sorts_both = |sorted: &&Sorted| sorted.support >> first & sorted.support >> second & 1 == 1;
        let ranks = self.sorted.iter().filter(sorts_both).flat_map(|sorted| &sorted.ranks);
        exchanged.extend(ranks.map(|&(rank, _)| (rank, rank)));
        let other = terms.substitute(self.root, &mut exchanged);
        let differs = terms.binary(Binary::Xor, self.root, other);
        Ok(differs == Term::FALSE || sweep::check(&terms.extract(differs), budget)? == Answer::No)
    }
}
