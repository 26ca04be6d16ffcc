//! Counts formulas that hold each item against something known only after the last: the total, the least or the greatest.
//!
//! Propagation would have to keep every item until then. So that value is guessed first, as a new input, and checked at
//! the end. Exactly one guess is right, so the count stays the same, and a state is just the guess and the value so far.

#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use self_cell::self_cell;

use super::engines::Started;
use super::models::Models;
use super::{lanes, propagate};
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Binary, Sort};
use crate::plan::{Engine, Estimate, Progress, Stop};
use crate::term::{Formula, Node, Term, Terms, Variable};

const MOST_TERMS: usize = 20_000;
/// A value with more than this many is not guessed.
const MOST_GUESSES: u64 = 1 << 14;
const WORK_TO_BUILD: Work = 600;

pub fn engine(formula: &Formula) -> Option<Box<dyn Engine<Formula> + '_>> {
    let items = lanes::longest_row(formula.terms()).filter(|_| formula.terms().len() <= MOST_TERMS)?;
    Some(Box::new(Lookahead { items, guessing: None }))
}

self_cell!(
    /// The formula with its guesses, and propagation at work on it.
    struct Guessing {
        owner: Formula,
        #[not_covariant]
        dependent: Started,
    }
);

struct Lookahead {
    items: Vec<usize>,
    guessing: Option<Guessing>,
}

impl Engine<Formula> for Lookahead {
    fn estimate(&mut self, formula: &Formula, limit: Work) -> Result<Estimate, Stop> {
        let Some(guessing) = &mut self.guessing else {
            // It waits until plain propagation has had time for an easy formula.
            return Ok(Estimate::at_least(2_000_000 + 20 * WORK_TO_BUILD * formula.terms().len() as Work));
        };
        guessing
            .with_dependent_mut(|formula, engine| engine.as_mut().ok_or(Stop::DoesNotApply)?.estimate(formula, limit))
    }

    fn work(&mut self, formula: &mut Formula, slice: Work, budget: &mut Budget) -> Progress<Models> {
        let Some(guessing) = &mut self.guessing else {
            let Ok(best) = best(formula, &self.items, budget) else { return Progress::Stopped(Stop::OutOfWork) };
            self.guessing = best.map(|best| Guessing::new(best, propagate::engine));
            return if self.guessing.is_some() { Progress::Paused } else { Progress::Stopped(Stop::DoesNotApply) };
        };
        let guesses = guessing.borrow_owner().variables().len() - formula.variables().len();
        match guessing
            .with_dependent_mut(|formula, engine| Some(engine.as_mut()?.work(&mut formula.clone(), slice, budget)))
        {
            Some(Progress::Solved(Models { count, witness })) => {
                Progress::Solved(Models { count, witness: witness.map(|witness| witness[guesses..].to_vec()) })
            }
            progress => progress.unwrap_or(Progress::Stopped(Stop::DoesNotApply)),
        }
    }
}

/// The formula with the guesses that leave least waiting, if they leave much less than none do.
fn best(formula: &Formula, items: &[usize], budget: &mut Budget) -> Result<Option<Formula>, Exhausted> {
    let (mut chosen, mut best, mut least) = (Vec::new(), None, waiting(formula) * 3 / 4);
    for ops in [&[Binary::Add][..], &[Binary::Max], &[Binary::Min], &[Binary::Min, Binary::Max]] {
        let ops = [&chosen[..], ops].concat();
        let is_new = (1..ops.len()).all(|at| !ops[..at].contains(&ops[at]));
        let guessing = if is_new { with_guesses(formula, items, &ops, budget)? } else { None };
        if let Some(guessing) = guessing.filter(|guessing| waiting(guessing) < least) {
            (least, chosen, best) = (waiting(&guessing), ops, Some(guessing));
        }
    }
    Ok(best)
}

/// The most bits that numbers take which the first inputs decide and later ones still need.
fn waiting(formula: &Formula) -> u32 {
    let terms = formula.terms();
    let mut needed_until = vec![0; terms.len()];
    for term in terms.all() {
        terms
            .node(term)
            .operands()
            .for_each(|it| needed_until[it.index()] = needed_until[it.index()].max(terms.level(term)));
    }
    let mut bits = vec![0; terms.variables().len() + 1];
    for term in terms.all().filter(|&term| terms.sort(term) != Sort::Bool && terms.level(term) > 0) {
        let (low, high) = terms.interval(term);
        (terms.level(term)..needed_until[term.index()])
            .for_each(|cut| bits[cut] += high.abs_diff(low).max(1).ilog2().min(16) + 1);
    }
    bits.into_iter().max().unwrap_or(0)
}

/// The formula after a new input for the result of each operator over the items. `None` if one has too many values.
fn with_guesses(
    formula: &Formula,
    items: &[usize],
    ops: &[Binary],
    budget: &mut Budget,
) -> Result<Option<Formula>, Exhausted> {
    let (source, (low, high)) = (formula.terms(), formula.variables()[items[0]].bounds());
    let range = |&op: &Binary| {
        if op == Binary::Add { (low * items.len() as i64, high * items.len() as i64) } else { (low, high) }
    };
    let fits = |(low, high): (i64, i64)| {
        high.abs_diff(low) < MOST_GUESSES && i32::try_from(low).and(i32::try_from(high)).is_ok()
    };
    if !ops.iter().map(range).all(fits) {
        return Ok(None);
    }
    budget.spend(source.len() as Work * WORK_TO_BUILD)?;
    let guesses = ops.iter().map(range).map(|(low, high)| Variable::between(Sort::Int, low, high));
    let mut terms = Terms::new(guesses.chain(formula.variables().iter().cloned()).collect::<Vec<_>>());
    let items: Vec<Term> = items.iter().map(|&index| terms.variable(ops.len() + index)).collect();
    let mut guessed = FxHashMap::default();
    let mut is_right = Term::TRUE;
    let mut total = None;
    for (at, &op) in ops.iter().enumerate() {
        let (guess, truth) =
            (terms.variable(at), items[1..].iter().fold(items[0], |all, &item| terms.binary(op, all, item)));
        guessed.insert(truth, guess);
        total = total.or((op == Binary::Add).then(|| terms.binary(Binary::Sub, guess, truth)));
        // An extreme that is guessed wrong shows early, as an item beyond it.
        for &item in items.iter().filter(|_| op != Binary::Add) {
            let (below, above) = if op == Binary::Max { (item, guess) } else { (guess, item) };
            let is_within = terms.binary(Binary::Le, below, above);
            is_right = terms.and(is_right, is_within);
        }
        let is_equal = terms.binary(Binary::Eq, truth, guess);
        is_right = terms.and(is_right, is_equal);
    }
    let mut built: Vec<Term> = Vec::with_capacity(source.len());
    for term in source.all() {
        let mut node = terms.adopt(source, source.node(term).map(|operand| built[operand.index()]));
        if let Node::Variable(index) = &mut node {
            *index += ops.len();
        } else if let Some(zero) = total.filter(|_| !matches!(node, Node::Binary(Binary::Add | Binary::Sub, ..))) {
            node = node.map(|operand| without_last_item(&mut terms, operand, &items, zero));
        }
        let new = terms.build(source.sort(term), node);
        built.push(guessed.get(&new).copied().unwrap_or(new));
    }
    let root = terms.and(is_right, built[formula.root().index()]);
    Ok(Some(terms.extract(root)))
}

/// A sum of many items plus the multiple of `zero`, the guessed total less the items, that takes the last of them out.
fn without_last_item(terms: &mut Terms, sum: Term, items: &[Term], zero: Term) -> Term {
    let parts = if terms.sort(sum) == Sort::Int { terms.expanded(sum).0 } else { return sum };
    let is_long = 2 * parts.iter().filter(|part| items.contains(&part.0)).count() > items.len();
    let Some(&(_, factor)) = parts.iter().find(|part| is_long && Some(&part.0) == items.last()) else { return sum };
    let constant = terms.expanded(sum).1;
    let more = terms.expanded(zero).0.into_iter().map(|(part, sign)| (part, Sort::Int.wrap(sign * factor)));
    more.chain(parts).fold(terms.constant(Sort::Int, constant), |sum, (part, factor)| {
        let factor = terms.constant(Sort::Int, factor);
        let multiple = terms.binary(Binary::Mul, part, factor);
        terms.binary(Binary::Add, sum, multiple)
    })
}
