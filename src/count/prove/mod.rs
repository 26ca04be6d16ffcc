//! Proofs as counters. A right program needs no count: where every sample gives a formula one value, it is enough to
//! prove that every input does.

#[cfg(test)]
mod tests;

use rug::Integer;

use super::models::{Models, domain_size};
use super::probe;
use crate::budget::{Budget, Exhausted, Work};
use crate::plan::{self, Engine, Stop};
use crate::solve::{Answer, integers, sweep};
use crate::term::{Formula, Pool, Term};

const SAMPLES: usize = 512;

type Check = fn(&Formula, &mut Budget) -> Result<Answer, Exhausted>;

pub fn by_sweeping(formula: &Formula) -> Option<Box<dyn Engine<Formula> + '_>> {
    Some(engine(formula, 300_000 + 5000 * formula.terms().len() as Work, sweep::check))
}

pub fn by_integers(formula: &Formula) -> Option<Box<dyn Engine<Formula> + '_>> {
    Some(engine(formula, integers::least_work(formula)?, integers::check))
}

fn engine(formula: &Formula, least: Work, check: Check) -> Box<dyn Engine<Formula> + '_> {
    let mut kept = None;
    plan::restarting(least, move |budget| {
        let claim = match &kept {
            Some(claim) => claim,
            None => kept.insert(Claim::of(formula, budget).map_err(|_| Stop::OutOfWork)?.ok_or(Stop::DoesNotApply)?),
        };
        let is_plain = claim.exceptions.root() == Term::FALSE;
        match if is_plain { Ok(Answer::No) } else { check(&claim.exceptions, budget) } {
            Ok(Answer::No) if claim.holds => {
                let simplest = formula.variables().iter().map(|variable| variable.nearest(0)).collect();
                Ok(Models { count: domain_size(formula.variables()), witness: Some(simplest) })
            }
            Ok(Answer::No) => Ok(Models { count: Integer::new(), witness: None }),
            Ok(Answer::Yes(_)) => Err(Stop::DoesNotApply),
            Ok(Answer::Unknown) => Err(Stop::CannotFollow),
            Err(Exhausted) => Err(Stop::OutOfWork),
        }
    })
}

/// That a formula always holds, or never does.
struct Claim {
    holds: bool,
    /// The inputs on which the claim is false.
    exceptions: Formula,
}

impl Claim {
    /// `None` if samples show both values.
    fn of(formula: &Formula, budget: &mut Budget) -> Result<Option<Claim>, Exhausted> {
        let inputs = probe::uniform(formula.variables(), SAMPLES, &mut fastrand::Rng::with_seed(probe::SEED));
        let passing = probe::passing(formula, inputs, budget)?.len();
        if passing % SAMPLES != 0 {
            return Ok(None);
        }
        let (holds, (mut terms, root)) = (passing > 0, sweep::normalised(formula, budget)?);
        let exception = if holds { terms.not(root) } else { root };
        budget.spend(300 * terms.len() as Work)?;
        let is_refuted = Pool::new(&terms).any(&terms, exception);
        Ok((!is_refuted).then(|| Claim { holds, exceptions: terms.extract(exception) }))
    }
}
