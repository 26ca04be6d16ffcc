//! Counts by taking the inputs one at a time, keeping for each *state* how many ways there are to reach it.
//!
//! A state is the values of the nodes that the inputs so far decide and that later nodes still need. Three things keep
//! states few. Inputs come in an order that leaves little waiting (`order`), each as one value for every class that the
//! formula can tell apart (`classes`). Values that a state's conditions make irrelevant are blanked (`dont_care`). And
//! where it pays, states are grouped by their conditions, and what is left of the formula is simplified for each
//! group, so that groups with different pasts and the same future merge (`regroup`).
//!
//! Where inputs have few classes, a diagram of the states (`diagram`) is built alongside, since it merges states that no
//! rewrite shows to be alike.

mod classes;
mod diagram;
mod dont_care;
mod group;
mod keys;
mod order;
mod prepare;
mod regroup;
mod run;
mod start;
mod states;
#[cfg(test)]
mod tests;
mod transfer;

use super::models::Models;
use super::ordinal::Chains;
use crate::budget::{Budget, Exhausted, Work};
use crate::plan::{Engine, Estimate, Progress, Stop};
use crate::term::Formula;
use diagram::Diagram;
use regroup::Policy;
use run::Run;
use start::Start;

/// Simplifying a node into another arena.
const REBUILD: Work = 200;
/// Following one value of an input from one state, apart from the operators.
const TRANSITION: Work = 6;
/// The most that one generation of states may take. The runs that wait may hold half as much.
const MAX_BYTES: usize = 64 << 20;

/// A run with less than this to go is not worth trying to beat with another order.
const NEARLY_DONE: Work = 2_000_000;

/// Looking for good orders of the inputs, and starting on one, is not worth it for less.
const FIRST_TURN: Work = 100_000;

pub fn engine(formula: &Formula) -> Option<Box<dyn Engine<Formula> + '_>> {
    // With one variable, propagation is enumeration by another name.
    (formula.variables().len() > 1).then(|| Box::new(Propagation { formula, race: None }) as _)
}

struct Propagation<'a> {
    formula: &'a Formula,
    race: Option<Race<'a>>,
}

impl Engine<Formula> for Propagation<'_> {
    fn estimate(&mut self, _: &Formula, limit: Work) -> Result<Estimate, Stop> {
        let next = self.race.as_ref().and_then(|race| race.runs.first()).map_or(0, Run::next_cost);
        // A step that costs more than the limit only drops its run, and another way may be left.
        Ok(Estimate::at_least(if next > limit { FIRST_TURN } else { next.max(FIRST_TURN) }))
    }

    fn work(&mut self, _: &mut Formula, slice: Work, budget: &mut Budget) -> Progress<Models> {
        match self.race.get_or_insert_with(|| Race::new(self.formula, Policy::WhenItPays)).resume(slice, budget) {
            Ok(Some(models)) => Progress::Solved(models),
            Ok(None) => Progress::Paused,
            Err(Exhausted) if budget.left() == 0 => Progress::Stopped(Stop::OutOfWork),
            Err(Exhausted) => Progress::Stopped(Stop::TooCostly),
        }
    }
}

/// All in one turn.
#[cfg(test)]
pub fn count(formula: &Formula, budget: &mut Budget) -> Result<Models, Exhausted> {
    Race::new(formula, Policy::WhenItPays).run(budget)
}

/// What a way of counting costs shows only as it runs, so several are tried side by side.
struct Race<'a> {
    formula: &'a Formula,
    policy: Policy,
    /// Orders of the inputs. The next to try is last.
    untried: Vec<Vec<usize>>,
    /// The first is the one in favour: no other has less than half as much to go.
    runs: Vec<Run>,
    diagram: Option<Diagram>,
    chains: Option<Chains<'a>>,
    /// What the runs have spent, and the diagram.
    spent: [Work; 2],
    has_started: bool,
}

impl<'a> Race<'a> {
    fn new(formula: &'a Formula, policy: Policy) -> Race<'a> {
        let (untried, chains) = (order::candidates(formula).into_iter().rev().collect(), Chains::of(formula));
        Race { formula, policy, untried, runs: Vec::new(), diagram: None, chains, spent: [0; 2], has_started: false }
    }

    #[cfg(test)]
    fn run(mut self, budget: &mut Budget) -> Result<Models, Exhausted> {
        self.resume(Work::MAX, budget)?.ok_or(Exhausted)
    }

    /// Pauses before a step that would overrun `slice`. Gives up, without spending more, once every way on needs a step
    /// that costs more than is left.
    fn resume(&mut self, slice: Work, budget: &mut Budget) -> Result<Option<Models>, Exhausted> {
        let started = budget.spent();
        loop {
            self.runs.retain(|run| run.next_cost() <= budget.left());
            let least = (0..self.runs.len()).min_by_key(|&at| self.runs[at].projected());
            if let Some(least) = least.filter(|&at| self.runs[at].projected() < self.runs[0].projected() / 2) {
                self.runs.swap(0, least);
            }
            while self.runs.iter().skip(1).map(Run::bytes).sum::<usize>() > MAX_BYTES / 2 {
                self.runs.pop();
            }
            let projected = self.runs.first().map_or(Work::MAX, Run::projected);
            let wants_rival = projected > NEARLY_DONE + 30 * REBUILD * self.formula.terms().len() as Work;
            let (spent, next) = (budget.spent() - started, self.runs.first().map_or(0, Run::next_cost));
            if spent > 0 && spent.saturating_add(next) > slice {
                return Ok(None);
            } else if let Some(order) = self.untried.pop_if(|_| wants_rival) {
                self.start(order, budget);
            } else if let Some(models) = self.by_other_means(projected, budget) {
                return Ok(Some(models));
            } else {
                let (run, before) = (self.runs.first_mut().ok_or(Exhausted)?, budget.spent());
                if let Some(models) = run.models(self.formula) {
                    return Ok(Some(models));
                } else if run.step(budget).is_err() {
                    self.runs.remove(0);
                }
                self.spent[0] += budget.spent() - before;
            }
        }
    }

    fn start(&mut self, order: Vec<usize>, budget: &mut Budget) {
        let Ok(start) = Start::new(self.formula, order, budget) else { return };
        self.runs.insert(0, Run::new(&start, self.policy));
        if !std::mem::replace(&mut self.has_started, true) {
            self.diagram = Diagram::new(start);
        }
    }

    /// Lets the diagram catch up with the runs, and tries chains once the runs have cost more than those should.
    fn by_other_means(&mut self, projected: Work, budget: &mut Budget) -> Option<Models> {
        let due = self.runs.first().map_or(Work::MAX, |run| self.spent[0] + run.next_cost());
        if let Some(chains) = self.chains.take_if(|chains| due.max(projected) / 8 > chains.least_cost()) {
            let turn = (budget.left() / 2).min(100 * chains.least_cost());
            if let Ok(models) = budget.within(turn, |budget| chains.count(budget)) {
                return Some(models);
            }
        }
        let diagram = self.diagram.as_mut().filter(|_| projected > NEARLY_DONE / 8)?;
        let (turn, before) = (diagram.share(due).saturating_sub(self.spent[1]), budget.spent());
        let progress = diagram.resume(self.formula, turn, budget);
        self.spent[1] += budget.spent() - before;
        self.diagram.take_if(|_| progress.is_err());
        progress.ok()?
    }
}
