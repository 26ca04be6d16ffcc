//! Finds which decided nodes, or *columns*, can still matter to a formula, given the truth of some.

use crate::budget::Work;
use crate::ir::{Binary, Sort, Unary};
use crate::term::{Formula, Node, Term};

/// Looking at one node for one set of conditions.
const VISIT: Work = 4;

/// An undecided node, as far as conditions can decide it or cut it off. Operands are indices of terms.
#[derive(Clone, Copy)]
enum Gate {
    Not(u32),
    And(u32, u32),
    Xor(u32, u32),
    Ite(u32, u32, u32),
    Other(u32, u32),
}

/// What is left of a formula, and what was last worked out about it.
pub struct Future {
    gates: Vec<(u32, Gate)>,
    columns: Vec<Term>,
    root: Term,
    truths: Vec<Option<bool>>,
    needed: Vec<bool>,
}

impl Future {
    pub fn new(formula: &Formula, columns: &[Term], undecided: &[Term]) -> Future {
        let (terms, at) = (formula.terms(), |term: Term| term.index() as u32);
        let gate = |&term: &Term| {
            let gate = match (terms.sort(term), terms.node(term)) {
                (Sort::Bool, Node::Unary(Unary::Not, a)) => Gate::Not(at(a)),
                (Sort::Bool, Node::Binary(Binary::And, a, b)) => Gate::And(at(a), at(b)),
                (Sort::Bool, Node::Binary(Binary::Xor, a, b)) => Gate::Xor(at(a), at(b)),
                (_, Node::Ite(c, a, b)) => Gate::Ite(at(c), at(a), at(b)),
                (_, Node::Binary(_, a, b)) => Gate::Other(at(a), at(b)),
                (_, Node::Unary(_, a) | Node::Table(_, a)) => Gate::Other(at(a), at(a)),
                (_, Node::Const(_) | Node::Variable(_)) => return None,
            };
            Some((at(term), gate))
        };
        let mut truths = vec![None; terms.len()];
        truths[Term::FALSE.index()] = Some(false);
        truths[Term::TRUE.index()] = Some(true);
        let (gates, needed) = (undecided.iter().filter_map(gate).collect(), vec![false; terms.len()]);
        Future { gates, columns: columns.to_vec(), root: formula.root(), truths, needed }
    }

    pub fn cost(&self) -> Work {
        100 + VISIT * (self.gates.len() + self.columns.len()) as Work
    }

    pub fn truth(&self, term: Term) -> Option<bool> {
        self.truths[term.index()]
    }

    /// Whether the root's value may rest on a node, if only as the reason why another is decided.
    pub fn needs(&self, term: Term) -> bool {
        self.needed[term.index()]
    }

    pub fn may_hold(&self) -> bool {
        self.truth(self.root) != Some(false)
    }

    pub fn needs_column(&self, column: usize) -> bool {
        self.needs(self.columns[column])
    }

    /// Works out what follows from the truth of each column, where that is known.
    pub fn assume(&mut self, truth_of: impl Fn(usize) -> Option<bool>) {
        let truths = &mut self.truths;
        self.columns.iter().enumerate().for_each(|(column, term)| truths[term.index()] = truth_of(column));
        for &(term, gate) in &self.gates {
            let truth = |operand: u32| truths[operand as usize];
            truths[term as usize] = match gate {
                Gate::Not(a) => truth(a).map(|holds| !holds),
                Gate::And(a, b) if truth(a) == Some(false) || truth(b) == Some(false) => Some(false),
                Gate::And(a, b) => truth(a).and(truth(b)),
                Gate::Xor(a, b) => truth(a).zip(truth(b)).map(|(a, b)| a != b),
                Gate::Ite(c, a, b) => match truth(c) {
                    Some(holds) => truth(if holds { a } else { b }),
                    None => truth(a).filter(|_| truth(a) == truth(b)),
                },
                Gate::Other(..) => None,
            };
        }
        self.mark_needed();
    }

    fn mark_needed(&mut self) {
        let (truths, needed) = (&self.truths, &mut self.needed);
        needed.fill(false);
        needed[self.root.index()] = true;
        for &(term, gate) in self.gates.iter().rev() {
            if !needed[term as usize] {
                continue;
            }
            let truth = |operand: u32| truths[operand as usize];
            let operands = match gate {
                Gate::And(a, _) if truth(a) == Some(false) => [a; 3],
                Gate::And(_, b) if truth(b) == Some(false) => [b; 3],
                Gate::Ite(c, a, b) => match truth(c) {
                    Some(holds) => [c, c, if holds { a } else { b }],
                    None if truth(term).is_some() => [a, b, b],
                    None => [c, a, b],
                },
                Gate::Not(a) => [a; 3],
                Gate::And(a, b) | Gate::Xor(a, b) | Gate::Other(a, b) => [a, b, b],
            };
            operands.into_iter().for_each(|operand| needed[operand as usize] = true);
        }
    }
}
