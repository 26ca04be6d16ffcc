//! What can be said when no counter finishes: count what can be counted, sample the rest, and let Z3 hunt.

use std::collections::BTreeSet;

use rug::Integer;

use super::approximate::enclose;
use super::bdd::Obstacles;
use super::counter::{Counter, in_the_name_of};
use super::engines::Counted;
use super::estimate::Estimate;
use super::hunt::hunt;
use super::models::domain_size;
use super::slice::{self, Junction, Slice};
use super::{piecewise, probe, witness};
use crate::budget::{Budget, Exhausted};
use crate::ir::Word;
use crate::term::{Formula, Term, Terms};

const SAMPLES: u64 = 1 << 17;
/// How many rare inputs Z3 lists, in the hope that they are all.
const HANDFUL: usize = 32;
/// How many parts of a conjunction or disjunction are counted.
const MAX_PARTS: usize = 8;
/// A region smaller than this share of the domain is sampled through its diagram.
const RARE: u32 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// Certain, as `upper` is.
    pub lower: Integer,
    pub upper: Integer,
    /// Absent where the bounds meet, or there was no work left for a sample.
    pub estimate: Option<Estimate>,
    pub witness: Option<Vec<Word>>,
    pub method: &'static str,
}

/// What is known so far of the inputs that meet a condition.
struct Knowledge {
    bounds: Bounds,
    /// The inputs that no count has settled, and how many they are.
    open: Term,
    open_size: Integer,
    /// How many of the settled inputs meet the condition.
    settled: Integer,
}

impl Knowledge {
    fn narrow(&mut self, lower: Integer, upper: Integer, method: &'static str) {
        let bounds = &mut self.bounds;
        bounds.lower = lower.max(bounds.lower.clone());
        bounds.upper = upper.min(bounds.upper.clone());
        bounds.method = if method == "constant" { bounds.method } else { method };
        debug_assert!(bounds.lower <= bounds.upper);
    }

    fn is_exact(&self) -> bool {
        self.bounds.lower == self.bounds.upper
    }
}

/// The outcome of uniform draws from the open inputs.
#[derive(Default)]
struct Sample {
    trials: u64,
    hits: u64,
    /// Those of the first batch that had any.
    examples: BTreeSet<Vec<Word>>,
}

impl Counter {
    /// True bounds on the count of `condition`, for when [`Counter::exact`] has failed.
    pub fn bounds(&mut self, terms: &mut Terms, condition: Term, budget: &mut Budget) -> Bounds {
        let (lower, upper) = (Integer::ZERO, self.total.clone());
        let witness = self.witness_at_hand(terms, condition);
        let bounds = Bounds { lower, upper, estimate: None, witness, method: "constant" };
        let mut known = Knowledge { bounds, open: Term::TRUE, open_size: self.total.clone(), settled: Integer::ZERO };
        if let Some(word) = terms.as_constant(condition) {
            known.narrow(self.total.clone() * word, self.total.clone() * word, "constant");
        }
        budget.within(budget.left() / 4, |budget| self.count_around(terms, condition, &mut known, budget));
        if !known.is_exact() && known.open != Term::TRUE {
            budget.within(budget.left() / 2, |budget| self.count_open(terms, condition, &mut known, budget));
        }
        if !known.is_exact() {
            budget.within(budget.left() / 2, |budget| self.count_easy_pieces(terms, condition, &mut known, budget));
        }
        if !known.is_exact() {
            self.explore(terms, condition, &mut known, budget);
        }
        let mut bounds = known.bounds;
        if bounds.lower > 0 || bounds.witness.is_some() {
            bounds.lower = bounds.lower.max(1.into());
            match &mut bounds.witness {
                Some(input) => witness::simplify(terms, condition, input, budget),
                none => *none = self.simplest(terms, condition, budget),
            }
        }
        if let Some(input) = &bounds.witness {
            self.pool(terms).add(input.clone());
        }
        let estimate = bounds.estimate.take().filter(|_| bounds.lower < bounds.upper);
        Bounds { estimate: estimate.map(|estimate| estimate.map(|n| n.clamp(&bounds.lower, &bounds.upper))), ..bounds }
    }

    /// Counts conditions that imply this one, or follow from it.
    fn count_around(&mut self, terms: &mut Terms, condition: Term, known: &mut Knowledge, budget: &mut Budget) {
        let mut obstacles = Obstacles::wary();
        let (surely, possibly) = if obstacles.within(terms, condition) {
            let enclosure = enclose(terms, condition, &mut obstacles);
            (enclosure.surely, enclosure.possibly)
        } else {
            self.countable_parts(terms, condition, budget)
        };
        let mut count = |term, fallback, share| {
            let exact = budget.within(budget.left() / share, |budget| self.exact(terms, term, budget));
            exact.map(|exact| (term, exact)).or_else(|| Some((fallback, self.exact(terms, fallback, budget)?)))
        };
        let (Some((surely, under)), Some((possibly, over))) =
            (count(surely, Term::FALSE, 2), count(possibly, Term::TRUE, 1))
        else {
            return;
        };
        let unsure = terms.not(surely);
        known.open = terms.and(possibly, unsure);
        known.open_size = over.count.clone() - &under.count;
        known.settled = under.count.clone();
        known.narrow(under.count, over.count, if over.method == "constant" { under.method } else { over.method });
        if known.bounds.witness.is_none() && known.settled > 0 {
            known.bounds.witness = self.simplest(terms, surely, budget);
        }
    }

    /// An enclosure that leaves out the parts of a conjunction or disjunction that make it too hard to count.
    fn countable_parts(&mut self, terms: &mut Terms, condition: Term, budget: &mut Budget) -> (Term, Term) {
        let Junction { is_conjunction, mut parts } = Junction::of(terms, condition);
        // Older terms tend to be smaller.
        parts.sort();
        parts.truncate(MAX_PARTS.min(parts.len() - 1));
        let cap = budget.left() / MAX_PARTS as u64;
        let kept = parts.into_iter().fold(Term::bool(is_conjunction), |kept, part| {
            let more = if is_conjunction { terms.and(kept, part) } else { terms.or(kept, part) };
            if budget.within(cap, |budget| self.exact(terms, more, budget)).is_some() { more } else { kept }
        });
        if is_conjunction { (Term::FALSE, kept) } else { (kept, Term::TRUE) }
    }

    /// Counts again over just the ranges that the open inputs span, which a guard like `n < 1000` makes small.
    fn count_open(
        &mut self,
        terms: &mut Terms,
        condition: Term,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Option<()> {
        let set = self.shared_set(terms, known.open, budget)?;
        let hull = self.shared.as_mut()?.hull(terms, set, budget).ok()?;
        if domain_size(&hull) * RARE > self.total {
            return None;
        }
        let (open_part, mut confined) = (terms.and(known.open, condition), Terms::new(hull));
        let roots = confined.rebuild(terms, &[open_part], |_, _| None);
        let Counted { models, method } =
            slice::count(&mut confined, roots[0], &self.settings, budget, &mut self.ledger)?;
        let count = models.count + &known.settled;
        known.narrow(count.clone(), count, method);
        known.bounds.witness = known.bounds.witness.take().or(models.witness);
        Some(())
    }

    /// Counts the cells of the domain that the piecewise counter settles soon, on both sides of the condition.
    fn count_easy_pieces(
        &mut self,
        terms: &Terms,
        condition: Term,
        known: &mut Knowledge,
        budget: &mut Budget,
    ) -> Option<()> {
        let formula = terms.extract(condition);
        let enclose = |budget: &mut _| piecewise::enclose(&formula, budget);
        let (sure, open) = in_the_name_of("piecewise", &self.settings, &mut self.ledger, budget, enclose)?;
        known.narrow(sure.count.clone(), sure.count + open, "piecewise");
        known.bounds.witness = known.bounds.witness.take().or(sure.witness);
        Some(())
    }

    /// Samples the open inputs. If all of the sample goes one way, Z3 looks for the inputs that go the other.
    fn explore(&mut self, terms: &mut Terms, condition: Term, known: &mut Knowledge, budget: &mut Budget) {
        let mut sample = Sample::default();
        // A sample that is cut short is still a sample.
        let _ = budget.within(budget.left() / 3, |budget| self.draw_open(terms, condition, known, &mut sample, budget));
        if sample.trials > 0 {
            let estimate = Estimate::from_sample(sample.hits, sample.trials, &known.open_size);
            known.bounds.estimate = Some(estimate.map(|count| count + &known.settled));
            known.narrow(known.settled.clone() + sample.examples.len(), self.total.clone(), "sample");
            known.bounds.witness = known.bounds.witness.take().or(sample.examples.pop_first());
        }
        let (sought, work) = match sample.hits {
            0 => (true, budget.left() / 8 * 7),
            hits if hits == sample.trials => (false, budget.left() / 8),
            _ => return,
        };
        budget.within(work, |budget| {
            let hunt = |budget: &mut _| hunt_open(terms, condition, sought, known, budget);
            in_the_name_of("solver", &self.settings, &mut self.ledger, budget, hunt)
        });
    }

    fn draw_open(
        &mut self,
        terms: &mut Terms,
        condition: Term,
        known: &Knowledge,
        sample: &mut Sample,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let (open, formula) = (terms.extract(known.open), terms.extract(condition));
        let is_rare = known.open_size.clone() * RARE < self.total;
        let set = if is_rare { self.shared_set(terms, known.open, budget) } else { None };
        let mut rng = fastrand::Rng::with_seed(probe::SEED);
        let mut drawn = 0;
        while drawn < SAMPLES {
            let n = batch_size(&formula, budget);
            let inputs = match set.zip(self.shared.as_mut()) {
                Some((set, diagrams)) => diagrams.draw(set, n, &mut rng, budget)?,
                None => probe::passing(&open, probe::uniform(terms.variables(), n, &mut rng), budget)?,
            };
            let trials = inputs.len() as u64;
            let hits = probe::passing(&formula, inputs, budget)?;
            (sample.trials, sample.hits) = (sample.trials + trials, sample.hits + hits.len() as u64);
            if sample.examples.is_empty() {
                sample.examples.extend(hits);
            }
            drawn += n as u64;
        }
        Ok(())
    }
}

/// Small enough that a starved budget still finishes a batch.
fn batch_size(formula: &Formula, budget: &Budget) -> usize {
    (budget.left() / probe::cost(formula) / 8).clamp(16, probe::BATCH as u64) as usize
}

/// Has Z3 list the open inputs on which the condition has the value `sought`. `None` if it finds out nothing.
fn hunt_open(
    terms: &mut Terms,
    condition: Term,
    sought: bool,
    known: &mut Knowledge,
    budget: &mut Budget,
) -> Option<()> {
    let side = if sought { condition } else { terms.not(condition) };
    let prey = terms.and(known.open, side);
    let slice = Slice::new(terms, prey, budget).ok()?;
    let found = hunt(&slice.formula, HANDFUL, budget);
    // Each stands for all the values of the variables that the slice does not use.
    let at_least = domain_size(terms.variables()) / domain_size(slice.formula.variables()) * found.inputs.len();
    let at_most = if found.is_complete { at_least.clone() } else { known.open_size.clone() };
    let (lower, upper) = if sought {
        (at_least, at_most)
    } else {
        (known.open_size.clone() - at_most, known.open_size.clone() - at_least)
    };
    (found.is_complete || !found.inputs.is_empty()).then_some(())?;
    known.narrow(lower + &known.settled, upper + &known.settled, if found.is_complete { "solver" } else { "sample" });
    if let Some(values) = found.inputs.first().filter(|_| sought && known.bounds.witness.is_none()) {
        let mut input: Vec<Word> = terms.variables().iter().map(|variable| variable.nearest(0)).collect();
        slice.write(values, &mut input);
        known.bounds.witness = Some(input);
    }
    Some(())
}
