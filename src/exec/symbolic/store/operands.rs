//! What an instruction reads, and how a condition splits its state.

use super::Store;
use crate::budget::Work;
use crate::exec::rules::Fault;
use crate::exec::symbolic::state::{Next, Split, State};
use crate::exec::symbolic::value::Val;
use crate::ir::{Operand, Reg, Sort};
use crate::link::{ClassId, Target};
use crate::memory::Index;
use crate::term::Term;

const WORK_OF_A_FORK: Work = 700;

impl Store<'_> {
    pub fn operand(&mut self, state: &State, operand: Operand) -> Val {
        match operand {
            Operand::Reg(Reg(register)) => state.frame.registers[usize::from(register)],
            Operand::Const(sort, word) => Val::Term(self.terms.constant(sort, word)),
            Operand::Null => Val::Null,
        }
    }

    pub fn operand_term(&mut self, state: &State, operand: Operand, sort: Sort) -> Term {
        let value = self.operand(state, operand);
        self.term(value, sort)
    }

    pub fn class(&mut self, state: &State) -> Result<ClassId, Next> {
        let Target::Class(class) = self.program.target(&state.frame.code, state.frame.pc)? else {
            return Err(Next::UNKNOWN);
        };
        Ok(class)
    }

    pub fn slot(&mut self, state: &State) -> Result<u32, Next> {
        let Target::Field(slot) = self.program.target(&state.frame.code, state.frame.pc)? else {
            return Err(Next::UNKNOWN);
        };
        Ok(slot)
    }

    pub fn index_term(&mut self, index: Index<Term>) -> Term {
        match index {
            Index::At(index) => self.terms.int(index as i32),
            Index::Symbolic(index) => index,
        }
    }

    /// Forks unless the answer is plain. Either side may still have no inputs.
    pub fn split(&mut self, state: &mut State, condition: Term) -> Split {
        if let Some(known) = self.guards.recall(self.terms, state.guard, condition) {
            return Split::All(known);
        }
        let opposite = self.terms.not(condition);
        let [met, unmet] = [condition, opposite].map(|side| self.guards.and(self.terms, state.guard, side));
        for (side, value) in [(met, false), (unmet, true)] {
            if self.guards.term(side) == Term::FALSE {
                return Split::All(value);
            }
        }
        // Running out here is noticed at the next call or turn of a loop.
        let _ = self.budget.spend(WORK_OF_A_FORK);
        let rest = State { guard: unmet, ..state.clone() };
        state.guard = met;
        Split::Rest(Box::new(rest))
    }

    /// Goes on with the inputs that meet `condition`. The others go where `otherwise` says.
    pub fn require(
        &mut self,
        state: &mut State,
        condition: Term,
        otherwise: impl FnOnce(&mut Self, &mut State) -> Next,
    ) -> Result<(), Next> {
        match self.split(state, condition) {
            Split::All(true) => {}
            Split::All(false) => return Err(otherwise(self, state)),
            Split::Rest(mut rest) => {
                let next = otherwise(self, &mut rest);
                self.forks.push((*rest, next));
            }
        }
        Ok(())
    }

    pub fn require_or_throw(&mut self, state: &mut State, condition: Term, fault: Fault) -> Result<(), Next> {
        self.require(state, condition, |this, state| this.fault(state, fault, [Val::Null; 2]))
    }
}
