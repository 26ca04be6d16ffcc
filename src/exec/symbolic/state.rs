//! A state, and the ways in which one splits and goes on.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Executor;
use super::guard::Guard;
use super::loops::LoopVisit;
use super::steps::Steps;
use super::value::Val;
use crate::budget::Work;
use crate::exec::rules::Fault;
use crate::exec::{Ending, PathId};
use crate::ir::{Gap, Label, Operand, Reg, Sort, Span};
use crate::link::{ClassId, Code};
use crate::memory::{Cells, Table};
use crate::term::Term;

const WORK_OF_A_FORK: Work = 700;

#[derive(Clone)]
pub(super) struct State {
    pub guard: Guard,
    pub path: PathId,
    pub frame: Frame,
    pub heap: Table<Object>,
    pub steps: Steps,
    /// A `char[]` of all that was printed, or null.
    pub output: Val,
}

#[derive(Clone)]
pub(super) struct Frame {
    pub code: Rc<Code>,
    pub pc: Label,
    pub registers: Vec<Val>,
    /// The loops around `pc` that have turned, outermost first.
    pub loops: SmallVec<[LoopVisit; 1]>,
    /// It stands at its call.
    pub caller: Option<Rc<Frame>>,
    /// How many frames there are, and how many of them are metered.
    pub height: u32,
    pub depth: u32,
    /// The guard under which it was entered.
    pub entered_under: Guard,
}

#[derive(Clone)]
pub(super) struct Object {
    pub class: ClassId,
    /// An array's length, at most `cells.size()`. The cells past it mean nothing.
    pub length: Term,
    pub cells: Cells<Val, Term>,
}

/// What a state does after an instruction.
pub(super) enum Next {
    Go(Label),
    /// It took one side of a decision whose other side some input takes too, and paths are being listed.
    Branched(Label),
    Return(Val),
    /// With the own code that the exception has passed through first, if any.
    Throw(Val, Option<Span>),
    End(Ending),
    /// No input gets here.
    Vanish,
}

impl Next {
    pub const UNKNOWN: Next = Next::End(Ending::Unknown);
}

/// The concrete machine reports a gap, once some input is shown to reach it.
impl From<Gap> for Next {
    fn from(_: Gap) -> Next {
        Next::UNKNOWN
    }
}

/// How a condition divides a state's inputs.
pub(super) enum Split {
    All(bool),
    /// The state keeps those that meet it, and this one has the rest.
    Rest(Box<State>),
}

impl State {
    pub fn set(&mut self, Reg(register): Reg, value: Val) {
        self.frame.registers[usize::from(register)] = value;
    }
}

impl Frame {
    /// An outermost frame.
    pub fn new(code: Rc<Code>, arguments: &[Val]) -> Frame {
        let mut registers = arguments.to_vec();
        registers.resize(usize::from(code.body.registers), Val::Null);
        let loops = SmallVec::new();
        Frame { code, pc: 0, registers, loops, caller: None, height: 0, depth: 0, entered_under: Guard::ALWAYS }
    }

    pub fn span(&self) -> Span {
        self.code.body.spans[self.pc as usize]
    }
}

impl Executor<'_> {
    pub(super) fn operand(&mut self, state: &State, operand: Operand) -> Val {
        match operand {
            Operand::Reg(Reg(register)) => state.frame.registers[usize::from(register)],
            Operand::Const(sort, word) => Val::Term(self.terms.constant(sort, word)),
            Operand::Null => Val::Null,
        }
    }

    pub(super) fn operand_term(&mut self, state: &State, operand: Operand, sort: Sort) -> Term {
        let value = self.operand(state, operand);
        self.term(value, sort)
    }

    /// Forks unless the answer is plain. Either side may still have no inputs.
    pub(super) fn split(&mut self, state: &mut State, condition: Term) -> Split {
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
    pub(super) fn require(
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

    pub(super) fn require_or_throw(&mut self, state: &mut State, condition: Term, fault: Fault) -> Result<(), Next> {
        self.require(state, condition, |this, state| this.fault(state, fault, [Val::Null; 2]))
    }
}
