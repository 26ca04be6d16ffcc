//! Propagation in one order of the inputs.

use rug::Integer;
use rug::integer::Order;

use super::classes::Class;
use super::group::{self, Group};
use super::regroup::{Plan, Policy, Regrouper};
use super::start::{self, Start};
use super::states::{Origin, States, Trail};
use super::{MAX_BYTES, TRANSITION};
use crate::budget::{Budget, Exhausted, Work};
use crate::count::lanes;
use crate::count::models::Models;
use crate::ir::Word;
use crate::term::{Formula, Term};

pub struct Run {
    order: Vec<usize>,
    /// For each input still to come, last first: its classes, and how many words a count has after it.
    coming: Vec<(Vec<Class>, usize)>,
    groups: Vec<Group>,
    trail: Trail,
    regrouper: Regrouper,
    /// How to regroup before the next step, if at all.
    plan: Option<Plan>,
    step_cost: Work,
}

impl Run {
    pub fn new(start: &Start, policy: Policy) -> Run {
        let (formula, cut) = (start.formula.clone(), start.first_input());
        let limits = lanes::occurring(formula.terms()).into_iter().filter(|&(index, _)| index < cut);
        let columns: Vec<Term> = limits.map(|(_, limit)| limit).collect();
        let limbs = start.limbs.first().copied().unwrap_or(1);
        let mut states = States::new(group::layout(formula.terms(), &columns), limbs, start.weights.len());
        for (key, weight) in (0..).zip(&start.weights) {
            let mut count = vec![0; limbs];
            weight.clone().keep_bits(64 * limbs as u32).write_digits(&mut count, Order::Lsf);
            let state = states.reach(&[if columns.is_empty() { 0 } else { key }], Origin::default);
            states.add(state, &count, 1);
        }
        let mut run = Run {
            order: start.order.clone(),
            coming: start.classes[cut..].iter().cloned().zip(start.limbs.iter().copied()).rev().collect(),
            groups: vec![Group::new(formula, cut, columns, states)],
            trail: Trail::default(),
            regrouper: Regrouper::new(policy),
            plan: None,
            step_cost: 0,
        };
        run.look_ahead();
        run
    }

    pub fn next_cost(&self) -> Work {
        // Regrouping may leave far fewer states, so the step after it is costed apart.
        self.plan.as_ref().map_or(self.step_cost, |plan| plan.cost)
    }

    /// What is left to do, if states get no more numerous.
    pub fn projected(&self) -> Work {
        let steps = self.coming.len() as Work;
        self.plan.as_ref().map_or(self.step_cost * steps, |plan| plan.cost * steps)
    }

    pub fn bytes(&self) -> usize {
        self.trail.bytes() + self.groups.iter().map(|group| group.states.bytes()).sum::<usize>()
    }

    /// Regroups, or takes the next input. After a failure the run is of no use.
    pub fn step(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        if let Some(plan) = self.plan.take() {
            self.regrouper.carry_out(plan, &mut self.groups, budget)?;
            self.cost_step();
        } else if let Some((classes, limbs)) = self.coming.pop() {
            let mut room = MAX_BYTES;
            for group in &mut self.groups {
                group.advance(&classes, limbs, room, &mut self.trail, budget)?;
                room = room.saturating_sub(group.states.bytes());
            }
            self.groups.retain(|group| group.states.len() > 0);
            if self.trail.is_long() {
                self.trail.prune(self.groups.iter_mut().map(|group| &mut group.states).collect());
            }
            self.look_ahead();
        }
        Ok(())
    }

    fn look_ahead(&mut self) {
        let transitions = self.cost_step();
        self.plan = if self.coming.is_empty() { None } else { self.regrouper.consider(&self.groups, transitions) };
    }

    /// Predicts the next step's cost, and returns its number of transitions.
    fn cost_step(&mut self) -> usize {
        let next = self.coming.last().map(|(classes, _)| classes);
        let transitions = next.map_or(0, |classes| self.groups.iter().map(|group| group.transitions(classes)).sum());
        let setting_up = next.map_or(0, |_| self.groups.iter().map(Group::cost_to_advance).sum());
        self.step_cost = transitions as Work * TRANSITION + setting_up;
        transitions
    }

    /// The result, once every input is taken. States in which the formula fails were dropped as they arose.
    pub fn models(&self, formula: &Formula) -> Option<Models> {
        let ends = || self.groups.iter().filter(|group| group.may_hold()).map(|group| &group.states);
        let Some(first) = ends().next() else { return Some(Models { count: Integer::new(), witness: None }) };
        if !self.coming.is_empty() {
            return None;
        }
        let count = ends().map(States::total).sum::<Integer>().keep_bits(64 * first.limbs as u32);
        let mut values: Vec<Word> = self.trail.values(first.origin(0)).collect();
        values.reverse();
        Some(start::models(formula, &self.order, count, &values))
    }
}
