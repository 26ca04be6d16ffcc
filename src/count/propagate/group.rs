//! States that have the same formula still to go, and the step that takes them past one more input.

use super::classes::{self, Class};
use super::dont_care::DontCares;
use super::keys::Layout;
use super::states::{States, Trail};
use super::transfer::{Source, Target, transfer};
use crate::budget::{Budget, Exhausted, Work};
use crate::count::relevance::Future;
use crate::ir::Sort;
use crate::term::{Formula, Node, Term, Terms};

pub struct Group {
    /// Its first variables stand for what was known when the group was made, and the rest are inputs.
    pub formula: Formula,
    /// How many variables are behind.
    pub cut: usize,
    /// The nodes that are decided and still needed, conditions first.
    pub columns: Vec<Term>,
    pub states: States,
    /// The nodes that are not yet decided, operands first.
    pub undecided: Vec<Term>,
    last_uses: Vec<usize>,
}

impl Group {
    pub fn new(formula: Formula, cut: usize, columns: Vec<Term>, states: States) -> Group {
        let terms = formula.terms();
        let undecided = terms.all().filter(|&term| terms.level(term) > cut).collect();
        let mut last_uses = last_uses(terms);
        last_uses[formula.root().index()] = usize::MAX;
        Group { formula, cut, columns, states, undecided, last_uses }
    }

    pub fn may_hold(&self) -> bool {
        self.formula.root() != Term::FALSE && self.states.len() > 0
    }

    /// How many of the columns are conditions.
    pub fn flags(&self) -> usize {
        self.columns.partition_point(|&column| self.formula.terms().sort(column) == Sort::Bool)
    }

    pub fn future(&self) -> Future {
        Future::new(&self.formula, &self.columns, &self.undecided)
    }

    /// How many transitions the next input takes.
    pub fn transitions(&self, classes: &[Class]) -> usize {
        self.states.len() * if self.next_input().is_some() { classes.len() } else { 1 }
    }

    /// What a step costs apart from its transitions.
    pub fn cost_to_advance(&self) -> Work {
        3000 + 10 * self.undecided.len() as Work
    }

    fn next_input(&self) -> Option<Term> {
        self.undecided.iter().copied().find(|&term| self.formula.terms().node(term) == Node::Variable(self.cut))
    }

    /// Takes the next input. The new counts have `limbs` words, and the new states may take `room` bytes.
    pub fn advance(
        &mut self,
        classes: &[Class],
        limbs: usize,
        room: usize,
        trail: &mut Trail,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        budget.spend(self.cost_to_advance())?;
        let (input, terms) = (self.next_input(), self.formula.terms());
        let classes = if input.is_some() { classes } else { &classes::whole(&terms.variables()[self.cut]) };
        self.cut += 1;
        let decided = self.undecided.extract_if(.., |term| terms.level(*term) == self.cut);
        let mut columns: Vec<Term> = self.columns.iter().copied().chain(decided).collect();
        columns.retain(|column| self.last_uses[column.index()] > self.cut);
        columns.sort_by_key(|&column| terms.sort(column) != Sort::Bool);

        let before = std::mem::replace(&mut self.columns, columns);
        let transitions = self.states.len() * classes.len();
        let mut states = States::new(layout(terms, &self.columns), limbs, transitions);
        let mut dont_cares = DontCares::new(self.future(), &states.layout, self.flags(), transitions);
        let source = Source {
            states: &self.states,
            rows: &(0..self.states.len()).collect::<Vec<_>>(),
            columns: &before.into_iter().enumerate().collect::<Vec<_>>(),
            input,
            classes,
        };
        let target = Target { states: &mut states, dont_cares: Some(&mut dont_cares), trail: Some(trail), room };
        transfer(terms, source, &self.columns, target, budget)?;
        self.states = states;
        Ok(())
    }
}

pub fn layout(terms: &Terms, columns: &[Term]) -> Layout {
    Layout::new(columns.iter().map(|&column| terms.interval(column)))
}

/// For each node, the greatest level of a node that uses it.
fn last_uses(terms: &Terms) -> Vec<usize> {
    let mut last_uses = vec![0; terms.len()];
    for term in terms.all() {
        for operand in terms.node(term).operands() {
            last_uses[operand.index()] = terms.level(term).max(last_uses[operand.index()]);
        }
    }
    last_uses
}
