//! Z3's solver between checks, and the limits that it runs under.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;
use z3::ast::Bool;
use z3::{Context, Params, SatResult, StatisticsValue};

use super::encode::Encoder;
use super::{Answer, Incremental};
use crate::budget::{Budget, Exhausted, Work};
use crate::term::{Term, Terms};

/// The work in one unit of Z3's `rlimit`.
pub const WORK_PER_UNIT: Work = 250;
const WORK_PER_CHECK: Work = 100_000;
/// The work of a solver's first check, beyond what `rlimit` sees. A check with less to spend would only be cut short.
const WORK_PER_SOLVER: Work = 1_000_000;

pub struct Session<'z> {
    context: &'z Context,
    mode: Incremental,
    encoder: Encoder<'z>,
    loaded: Loaded<'z>,
    used: u32,
}

/// A solver, and what it has been told.
struct Loaded<'z> {
    solver: z3::Solver<'z>,
    /// How many of the encoder's facts.
    facts: usize,
    /// In partial mode, the conjuncts.
    path: Vec<Term>,
    /// In full mode, the literal that switches on each conjunct.
    literals: FxHashMap<Term, Bool<'z>>,
}

impl<'z> Loaded<'z> {
    fn empty(context: &'z Context, mode: Incremental) -> Loaded<'z> {
        // The solver for bit vectors starts sooner, and the general one is quicker once it has started.
        let for_vectors = (mode == Incremental::Partial).then(|| z3::Solver::new_for_logic(context, "QF_BV"));
        let solver = for_vectors.flatten().unwrap_or_else(|| z3::Solver::new(context));
        Loaded { solver, facts: 0, path: Vec::new(), literals: FxHashMap::default() }
    }
}

impl<'z> Session<'z> {
    pub fn new(context: &'z Context, mode: Incremental) -> Session<'z> {
        Session { context, mode, encoder: Encoder::new(context), loaded: Loaded::empty(context, mode), used: 0 }
    }

    pub fn check(&mut self, terms: &Terms, path: &[Term], budget: &mut Budget) -> Answer {
        if budget.left() < WORK_PER_SOLVER {
            return Answer::Unknown;
        }
        let Ok(assumptions) = self.load(terms, path, budget) else { return Answer::Unknown };
        if limit(&self.loaded.solver, budget.left()).is_err() {
            return Answer::Unknown;
        }
        let answer = self.solve(terms, &assumptions);
        let used =
            units_used(&self.loaded.solver).map(|total| total.wrapping_sub(std::mem::replace(&mut self.used, total)));
        // An answer that took the last of the budget is still good.
        let _ = budget.spend(WORK_PER_CHECK + used.map_or(budget.left(), |used| Work::from(used) * WORK_PER_UNIT));
        answer.unwrap_or_else(|| {
            // A solver that was cut short is not trusted again.
            self.loaded = Loaded::empty(self.context, self.mode);
            Answer::Unknown
        })
    }

    /// Tells the solver what it lacks of `path`, and gives the literals to assume.
    fn load(&mut self, terms: &Terms, path: &[Term], budget: &mut Budget) -> Result<Vec<Bool<'z>>, Exhausted> {
        let mut assumptions = Vec::new();
        if !path.starts_with(&self.loaded.path) {
            self.loaded = Loaded::empty(self.context, self.mode);
        }
        let loaded = &mut self.loaded;
        if loaded.path.is_empty() && loaded.literals.is_empty() {
            budget.spend(WORK_PER_SOLVER)?;
        }
        for &conjunct in &path[loaded.path.len()..] {
            let condition = self.encoder.condition(terms, conjunct, budget)?;
            if self.mode == Incremental::Partial {
                loaded.solver.assert(&condition);
                loaded.path.push(conjunct);
                continue;
            }
            let literal = loaded.literals.entry(conjunct).or_insert_with(|| {
                let literal = Bool::fresh_const(self.context, "on");
                loaded.solver.assert(&literal.implies(&condition));
                literal
            });
            assumptions.push(literal.clone());
        }
        for fact in &self.encoder.facts()[loaded.facts..] {
            loaded.solver.assert(fact);
            loaded.facts += 1;
        }
        Ok(assumptions)
    }

    fn solve(&mut self, terms: &Terms, assumptions: &[Bool<'z>]) -> Option<Answer> {
        let solver = &self.loaded.solver;
        match if assumptions.is_empty() { solver.check() } else { solver.check_assumptions(assumptions) } {
            SatResult::Sat => Some(Answer::Yes(self.encoder.input(terms, &solver.get_model()?)?)),
            SatResult::Unsat => Some(Answer::No),
            SatResult::Unknown => None,
        }
    }
}

/// Limits the solver's next check.
pub fn limit(solver: &z3::Solver, work: Work) -> Result<(), Exhausted> {
    // A limit of 0 would mean none.
    let units = NonZeroU32::new((work / WORK_PER_UNIT).try_into().unwrap_or(u32::MAX)).ok_or(Exhausted)?;
    let mut params = Params::new(solver.get_context());
    params.set_u32("rlimit", units.get());
    // Z3 would otherwise take over the interrupt signal while it runs.
    params.set_bool("ctrl_c", false);
    solver.set_params(&params);
    Ok(())
}

/// The units of `rlimit` that the solver's context has used in all.
pub fn units_used(solver: &z3::Solver) -> Option<u32> {
    if let StatisticsValue::UInt(total) = solver.get_statistics().value("rlimit count")? { Some(total) } else { None }
}
