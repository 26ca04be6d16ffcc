//! The outer loop of a run, the order in which paths are explored, and the question "can this happen?".
//!
//! The search follows Pinaka (Chaudhary and Joshi, TACAS 2019): each branch is checked as soon as it is met.

use std::collections::VecDeque;

use super::calls::leave;
use super::guard::Guard;
use super::state::{Next, State};
use super::store::Store;
use super::{Content, Executor};
use crate::link::Code;
use crate::solve::{Answer, Incremental, Solver};

/// One question may take this share of the budget that is left.
const SHARE_OF_A_QUESTION: u64 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Dfs,
    Bfs,
    Random,
}

/// Asks for a search in which Z3 does the feasibility checks.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    pub order: Order,
    pub incremental: Incremental,
}

/// The paths that are being listed.
pub(super) struct Forking {
    order: Order,
    solver: Option<Solver>,
    random: fastrand::Rng,
    unexplored: VecDeque<State>,
    /// How many more states may be set aside. A tree with n leaves has at most 2n branches.
    allowance: usize,
}

impl Forking {
    pub fn new(search: Option<Search>, most: usize) -> Forking {
        Forking {
            order: search.map_or(Order::Dfs, |search| search.order),
            solver: search.map(|search| Solver::new(search.incremental)),
            random: fastrand::Rng::with_seed(0),
            unexplored: VecDeque::new(),
            allowance: 2 * most,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.allowance > 0
    }

    fn next(&mut self) -> Option<State> {
        match self.order {
            _ if self.unexplored.is_empty() || !self.is_complete() => None,
            Order::Dfs => self.unexplored.pop_back(),
            Order::Bfs => self.unexplored.pop_front(),
            Order::Random => self.unexplored.swap_remove_back(self.random.u32(..self.unexplored.len() as u32) as usize),
        }
    }
}

impl Executor<'_> {
    pub(super) fn explore(&mut self, inputs: &[Content]) {
        let mut pending = self.start(inputs);
        loop {
            while !pending.is_empty() {
                let left = self.run_frame(pending);
                let (outermost, inner): (Vec<_>, _) =
                    left.into_iter().partition(|(state, _)| state.frame.caller.is_none());
                outermost.into_iter().for_each(|(state, next)| self.finish(state, next));
                pending = inner.into_iter().map(|(state, next)| leave(state, next)).collect();
            }
            let Some(state) = self.forking.as_mut().and_then(Forking::next) else { return };
            let next = self.store.afford(0).err().unwrap_or(Next::Go(state.frame.pc));
            pending.push((state, next));
        }
    }

    pub(super) fn lists_paths_of(&self, code: &Code) -> bool {
        code.is_own && self.forking.is_some()
    }

    pub(super) fn set_aside(&mut self, state: State) {
        if let Some(forking) = &mut self.forking {
            forking.allowance = forking.allowance.saturating_sub(1);
            forking.unexplored.push_back(state);
        }
    }

    /// False only if it is proved that no input meets the guard.
    pub(super) fn is_feasible(&mut self, guard: Guard) -> bool {
        let Executor { store: Store { terms, guards, budget, .. }, counter, forking, assumed, .. } = self;
        let solver = forking.as_mut().and_then(|forking| forking.solver.as_mut());
        let answer = budget.within(budget.left() / SHARE_OF_A_QUESTION, |budget| match solver {
            Some(solver) => {
                let mut path: Vec<_> = guards.conditions(guard).chain([*assumed]).collect();
                path.reverse();
                solver.check(terms, &path, budget)
            }
            None => {
                let condition = terms.and(*assumed, guards.term(guard));
                counter.satisfy(terms, condition, budget)
            }
        });
        !matches!(answer, Answer::No)
    }
}
