//! The counter that the executors and the grader talk to.

use rug::Integer;
use rustc_hash::FxHashMap;

use super::bdd::{Diagrams, Edge, FEW_VARIABLES, Obstacles, Order};
use super::engines::{Counted, is_row};
use super::models::domain_size;
use super::settings::Settings;
use super::slice;
use super::truth::{Plan, TruthTables};
use crate::budget::{Budget, Work};
use crate::ir::Word;
use crate::plan::{Ledger, Stop};
use crate::solve::{Answer, Incremental, Solver};
use crate::term::{Pool, Term, Terms};

/// What the shared diagrams may spend on a condition before its size is even looked at.
const GLANCE: Work = 40_000;
/// What they may spend on one condition. Each failure halves it.
const PATIENCE: Work = 60_000_000;
const PATIENCE_WITH_SHORT_ROWS: Work = 1_500_000;
const PATIENCE_WITH_LONG_ROWS: Work = 200_000;
const SHARED_NODES: usize = 1 << 20;
/// A count is the cheaper way to decide feasibility up to about the cost of starting Z3 and asking it.
const CHEAP_COUNT: Work = 1 << 25;
/// For each term.
const WORK_TO_WALK: Work = 60;
const WORK_TO_EVALUATE: Work = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exact {
    pub count: Integer,
    /// The engine that gave it.
    pub method: &'static str,
}

/// Serves one [`Terms`] as it grows, and remembers its work, so that related questions are cheap.
pub struct Counter {
    pub(super) settings: Settings,
    pub(super) total: Integer,
    pub(super) obstacles: Obstacles,
    pub(super) shared: Option<Diagrams>,
    patience: Work,
    /// Shrinks each time that it is not enough.
    cheap_count: Work,
    tables: Option<TruthTables>,
    /// What the questions that the shared diagrams did not answer have cost.
    unshared_work: Work,
    counted: FxHashMap<Term, Counted>,
    pool: Option<Pool>,
    solver: Solver,
    /// What the counters have done for it.
    pub ledger: Ledger,
}

enum Solved<'a> {
    Shared(&'a mut Diagrams, Edge),
    Counted(&'a Counted),
}

impl Counter {
    pub fn new(terms: &Terms, settings: &Settings) -> Counter {
        Counter {
            settings: settings.clone(),
            total: domain_size(terms.variables()),
            obstacles: Obstacles::default(),
            shared: None,
            patience: match terms.variables() {
                _ if !settings.controls.allows("bdd") => 0,
                variables if variables.len() > FEW_VARIABLES => PATIENCE_WITH_LONG_ROWS,
                variables if is_row(variables) => PATIENCE_WITH_SHORT_ROWS,
                _ => PATIENCE,
            },
            cheap_count: CHEAP_COUNT,
            tables: TruthTables::new(terms).filter(|_| settings.controls.allows("enumerate")),
            unshared_work: 0,
            counted: FxHashMap::default(),
            pool: None,
            solver: Solver::new(Incremental::Full),
            ledger: Ledger::default(),
        }
    }

    pub fn favour(&mut self, counter: Option<&'static str>) {
        self.settings.favourite = counter;
    }

    /// On how many inputs `condition` holds, if a counter finishes within the budget. Z3 is not used.
    pub fn exact(&mut self, terms: &mut Terms, condition: Term, budget: &mut Budget) -> Option<Exact> {
        if let Some(word) = terms.as_constant(condition) {
            return Some(Exact { count: self.total.clone() * word, method: "constant" });
        }
        match self.solve(terms, condition, budget)? {
            Solved::Shared(diagrams, set) => Some(Exact { count: diagrams.count(set, budget).ok()?, method: "bdd" }),
            Solved::Counted(Counted { models, method }) => Some(Exact { count: models.count.clone(), method }),
        }
    }

    /// How many inputs there are.
    pub fn total(&self) -> &Integer {
        &self.total
    }

    /// Whether some input meets `condition`, if one is at hand or a cheap count can tell.
    pub fn satisfy_cheaply(&mut self, terms: &mut Terms, condition: Term, budget: &mut Budget) -> Answer {
        if condition == Term::FALSE {
            return Answer::No;
        }
        if let Some(input) = self.pool(terms).satisfies(terms, condition) {
            return Answer::Yes(input);
        }
        let answer = budget.within(self.cheap_count, |budget| self.satisfy_by_counting(terms, condition, budget));
        match &answer {
            Answer::Yes(input) => {
                let _ = budget.spend(terms.len() as Work * WORK_TO_EVALUATE);
                self.pool(terms).add(input.clone());
            }
            Answer::Unknown => self.cheap_count = (self.cheap_count / 2).max(CHEAP_COUNT / 16),
            Answer::No => {}
        }
        answer
    }

    /// Whether some input meets `condition`, by the cheapest means that can tell.
    pub fn satisfy(&mut self, terms: &mut Terms, condition: Term, budget: &mut Budget) -> Answer {
        let mut answer = self.satisfy_cheaply(terms, condition, budget);
        if answer != Answer::Unknown {
            return answer;
        }
        answer = budget.within(budget.left() / 2, |budget| {
            let conjuncts = slice::conjuncts(terms, condition);
            let Counter { solver, settings, ledger, .. } = self;
            let check =
                |budget: &mut _| Some(solver.check(terms, &conjuncts, budget)).filter(|it| *it != Answer::Unknown);
            in_the_name_of("solver", settings, ledger, budget, check).unwrap_or(Answer::Unknown)
        });
        if answer == Answer::Unknown && budget.left() > 2 * CHEAP_COUNT {
            answer = self.satisfy_by_counting(terms, condition, budget);
        }
        if let Answer::Yes(input) = &answer {
            self.pool(terms).add(input.clone());
        }
        answer
    }

    /// Whether an input already at hand meets `condition`. "No" proves nothing.
    pub fn seen(&mut self, terms: &Terms, condition: Term) -> bool {
        self.pool(terms).any(terms, condition)
    }

    /// Keeps an input that is known to matter at hand for later questions.
    pub fn remember(&mut self, terms: &Terms, input: Vec<Word>) {
        self.pool(terms).add(input);
    }

    pub(super) fn pool(&mut self, terms: &Terms) -> &mut Pool {
        self.pool.get_or_insert_with(|| Pool::new(terms))
    }

    /// An input that meets `condition`, if one was found in counting it.
    pub fn witness_counted(&self, condition: Term) -> Option<Vec<Word>> {
        self.counted.get(&condition)?.models.witness.clone()
    }

    /// The same, or one from the pool.
    pub(super) fn witness_at_hand(&mut self, terms: &Terms, condition: Term) -> Option<Vec<Word>> {
        self.witness_counted(condition).or_else(|| self.pool(terms).satisfies(terms, condition))
    }

    fn satisfy_by_counting(&mut self, terms: &mut Terms, condition: Term, budget: &mut Budget) -> Answer {
        let witness = match self.solve(terms, condition, budget) {
            Some(Solved::Shared(diagrams, set)) => diagrams.any(set),
            Some(Solved::Counted(counted)) => counted.models.witness.clone(),
            None => return Answer::Unknown,
        };
        witness.map_or(Answer::No, Answer::Yes)
    }

    fn solve(&mut self, terms: &mut Terms, condition: Term, budget: &mut Budget) -> Option<Solved<'_>> {
        if !self.counted.contains_key(&condition) {
            let before = budget.spent();
            if let Some(set) = self.shared_set(terms, condition, budget) {
                return Some(Solved::Shared(self.shared.as_mut()?, set));
            }
            let counted = self.count_by_tables(terms, condition, budget);
            let counted = counted.or_else(|| slice::count(terms, condition, &self.settings, budget, &mut self.ledger));
            self.unshared_work += budget.spent() - before;
            self.counted.insert(condition, counted?);
        }
        self.counted.get(&condition).map(Solved::Counted)
    }

    fn count_by_tables(&mut self, terms: &mut Terms, condition: Term, budget: &mut Budget) -> Option<Counted> {
        let plan = self.plan_tables(terms, condition)?;
        let models = self.tables.as_mut()?.count(terms, plan, budget).ok()?;
        Some(Counted { models, method: "enumerate" })
    }

    /// Tables pay only over many questions, so they wait until the questions so far have cost about as much.
    fn plan_tables(&mut self, terms: &mut Terms, condition: Term) -> Option<Plan> {
        let tables = self.tables.as_mut().filter(|_| self.unshared_work > 0)?;
        Some(tables.plan(terms, condition)).filter(|plan| plan.rough_cost / 4 <= self.unshared_work)
    }

    /// The condition's inputs in the shared diagrams, if they get there well before enumeration would.
    pub(super) fn shared_set(&mut self, terms: &mut Terms, condition: Term, budget: &mut Budget) -> Option<Edge> {
        if self.patience == 0 || self.obstacles.within(terms, condition) {
            return None;
        }
        self.try_shared(terms, condition, GLANCE, budget).or_else(|| {
            let by_tables = self.plan_tables(terms, condition).map(|plan| plan.rough_cost);
            let cap =
                self.patience.min(by_tables.unwrap_or_else(|| rough_enumeration_cost(terms, condition, budget)) / 4);
            let set = self.try_shared(terms, condition, cap, budget);
            if set.is_none() && cap == self.patience {
                self.patience /= 2;
            }
            set
        })
    }

    fn try_shared(&mut self, terms: &Terms, condition: Term, cap: Work, budget: &mut Budget) -> Option<Edge> {
        if self.shared.as_ref().is_none_or(Diagrams::is_full) {
            self.shared = Diagrams::new(terms.variables(), &Order::blind(terms.variables()), SHARED_NODES);
        }
        let diagrams = self.shared.as_mut()?;
        budget.within(cap.min(budget.left() / 2), |budget| {
            let set_of = |budget: &mut _| diagrams.set_of(terms, condition, budget).ok();
            in_the_name_of("bdd", &self.settings, &mut self.ledger, budget, set_of)
        })
    }
}

/// Uses an engine that keeps its work between questions, and so takes no part in a race, under the same controls.
pub(super) fn in_the_name_of<T>(
    engine: &'static str,
    settings: &Settings,
    ledger: &mut Ledger,
    budget: &mut Budget,
    work: impl FnOnce(&mut Budget) -> Option<T>,
) -> Option<T> {
    settings.controls.allows(engine).then_some(())?;
    let (before, left) = (budget.spent(), budget.left());
    let found = settings.controls.watched(engine, || work(budget));
    ledger.record(engine, (budget.spent() - before).min(left), found.as_ref().map(|_| true).ok_or(Stop::OutOfWork));
    found
}

/// An operation costs about a quarter of a unit for each input.
fn rough_enumeration_cost(terms: &Terms, condition: Term, budget: &mut Budget) -> Work {
    let cone = terms.cone(&[condition]);
    let _ = budget.spend(cone.len() as Work * WORK_TO_WALK);
    let sizes = terms.variables_in(&cone).map(|index| terms.variables()[index].size());
    (sizes.fold(cone.len() as u128, u128::saturating_mul) / 4).try_into().unwrap_or(Work::MAX)
}
