//! SAT sweeping, as in hardware equivalence checking (Kuehlmann and others, 2002).
//!
//! Two programs that compute alike in different ways have many inner values in common. Terms that agree on every sample
//! are proved equal, operands first, and merged. Each proof is then about one step of the programs, and the rewrites
//! that follow a merge often leave nothing to prove.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::circuit::{Circuit, Detail};
use super::{Answer, checked, logic};
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::Sort;
use crate::term::{Formula, Pool, Term, Terms};

/// With their samples these take 60 MB.
const MOST_TERMS: usize = 50_000;
/// Building a term again, and evaluating it on the samples.
const WORK_TO_BUILD: Work = 300;
const WORK_TO_SAMPLE: Work = 400;
/// A term is compared with no more earlier ones than this.
const MOST_RIVALS: usize = 3;
const MOST_NEARBY: usize = 48;

/// The formula in the normal forms of [`Terms::thorough`], and its root there.
pub fn normalised(formula: &Formula, budget: &mut Budget) -> Result<(Terms, Term), Exhausted> {
    let (source, mut terms) = (formula.terms(), formula.terms().thorough());
    let mut built = Vec::with_capacity(source.len());
    for term in source.all() {
        built.push(build_again(&mut terms, source, term, &built, budget)?);
    }
    Ok((terms, built[formula.root().index()]))
}

fn build_again(
    terms: &mut Terms,
    source: &Terms,
    term: Term,
    built: &[Term],
    budget: &mut Budget,
) -> Result<Term, Exhausted> {
    let (before, node) = (terms.len(), terms.adopt(source, source.node(term).map(|operand| built[operand.index()])));
    let new = terms.build(source.sort(term), node);
    budget.spend(WORK_TO_BUILD * (1 + terms.len() - before) as Work)?;
    if terms.len() <= MOST_TERMS { Ok(new) } else { Err(Exhausted) }
}

/// Whether some input meets a formula, which is best [`normalised`]. `Unknown` means that more work would not help.
pub fn check(formula: &Formula, budget: &mut Budget) -> Result<Answer, Exhausted> {
    if formula.terms().len() > MOST_TERMS {
        return Ok(Answer::Unknown);
    }
    // Programs often make the same comparisons, and only combine them in another order.
    if budget.within(budget.left() / 4 * 3, |budget| logic::refutes(formula, budget)) == Ok(true) {
        return Ok(Answer::No);
    }
    let terms = formula.terms().thorough();
    let (pool, circuit) = (Pool::new(&terms), Circuit::new(Detail::Arithmetic, budget)?);
    let mut sweeper = Sweeper { terms, pool, circuit, classes: Default::default(), merged: Default::default() };
    match sweeper.check(formula, budget) {
        Err(Exhausted) if sweeper.circuit.is_full() || sweeper.terms.len() > MOST_TERMS => Ok(Answer::Unknown),
        answer => answer,
    }
}

struct Sweeper {
    terms: Terms,
    pool: Pool,
    circuit: Circuit,
    /// The terms that are not known to equal an earlier one, by their fingerprints.
    classes: FxHashMap<u64, Vec<Term>>,
    /// What stands for each term that has been looked at.
    merged: FxHashMap<Term, Term>,
}

impl Sweeper {
    fn check(&mut self, formula: &Formula, budget: &mut Budget) -> Result<Answer, Exhausted> {
        let (source, kept_for_the_root) = (formula.terms(), budget.left() / 3);
        let mut built = Vec::with_capacity(source.len());
        for term in source.all() {
            let new = build_again(&mut self.terms, source, term, &built, budget)?;
            let spare = budget.left().saturating_sub(kept_for_the_root);
            built.push(budget.within(spare, |budget| self.representative(new, budget)));
        }
        let root = built[formula.root().index()];
        let input = match self.pool.satisfies(&self.terms, root) {
            None if root != Term::FALSE => self.circuit.tell_apart(&self.terms, [root, Term::FALSE], budget)?,
            at_hand => at_hand,
        };
        Ok(input.map_or(Answer::No, |input| checked(formula, input)))
    }

    /// The earliest term that can soon be proved to equal this one.
    fn representative(&mut self, term: Term, budget: &mut Budget) -> Term {
        let is_condition = self.terms.sort(term) == Sort::Bool;
        let (plain, is_plain) = if is_condition { self.terms.literal(term) } else { (term, true) };
        let earliest = match self.merged.get(&plain) {
            Some(&known) => known,
            None => self.earlier_equal(plain, budget).ok().flatten().unwrap_or(plain),
        };
        self.merged.insert(plain, earliest);
        if is_plain { earliest } else { self.terms.not(earliest) }
    }

    fn earlier_equal(&mut self, term: Term, budget: &mut Budget) -> Result<Option<Term>, Exhausted> {
        budget.spend(WORK_TO_SAMPLE)?;
        let fingerprint = self.pool.fingerprint(&self.terms, term).filter(|_| !self.terms.sort(term).is_floating());
        let Some(fingerprint) = fingerprint else { return Ok(None) };
        let mut tries = 0;
        for rival in self.classes.get(&fingerprint).cloned().unwrap_or_default() {
            budget.spend(40)?;
            let opposite = if self.terms.sort(rival) == Sort::Bool { self.terms.not(rival) } else { rival };
            let Some(rival) = [rival, opposite].into_iter().find(|&it| self.pool.agree(&self.terms, term, it)) else {
                continue;
            };
            if budget.within(budget.left() / 16, |budget| self.are_equal_nearby([term, rival], budget)) == Some(true) {
                return Ok(Some(rival));
            }
            [term, rival].into_iter().try_for_each(|side| self.circuit.load(&self.terms, side, budget))?;
            match budget.within(budget.left() / 8, |budget| self.circuit.tell_apart(&self.terms, [term, rival], budget))
            {
                Ok(None) => return Ok(Some(rival)),
                Ok(Some(input)) => {
                    self.pool.add(input);
                    budget.spend(10 * self.terms.len() as Work)?;
                }
                Err(Exhausted) => break,
            }
            tries += 1;
            if tries == MOST_RIVALS {
                break;
            }
        }
        self.classes.entry(fingerprint).or_default().push(term);
        Ok(None)
    }

    /// Whether two terms are equal whatever the values of the nearest parts that they share. That takes a small circuit,
    /// however much lies beneath those.
    fn are_equal_nearby(&self, pair: [Term; 2], budget: &mut Budget) -> Option<bool> {
        const BOTH: u8 = 3;
        let mut circuit = Circuit::new(Detail::Arithmetic, budget).ok()?;
        // Each part, with a bit for each of the pair that it is known to be a part of. Users come before their operands.
        let mut reached = BTreeMap::from([(pair[0], 1), (pair[1], 2)]);
        for _ in 0..MOST_NEARBY {
            match reached.pop_last() {
                None => return Some(circuit.tell_apart(&self.terms, pair, budget).ok()?.is_none()),
                Some((part, BOTH)) if self.terms.node(part).operands().next().is_some() => {
                    circuit.cut(&self.terms, part)
                }
                Some((part, users)) => {
                    self.terms.node(part).operands().for_each(|operand| *reached.entry(operand).or_default() |= users);
                }
            }
        }
        None
    }
}
