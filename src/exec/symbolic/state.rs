//! A state, and the ways in which one splits and goes on.

use std::rc::Rc;

use smallvec::SmallVec;

use super::guard::Guard;
use super::steps::Steps;
use super::value::Val;
use crate::exec::{Ending, PathId};
use crate::ir::{Gap, Label, Reg, Span};
use crate::link::{ClassId, Code};
use crate::memory::{Cells, Table};
use crate::term::Term;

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

/// A loop that a frame is in.
#[derive(Clone)]
pub(super) struct LoopVisit {
    /// Its `Repeat`.
    pub at: Label,
    pub turns: u32,
    /// The last guard that some input was found to meet.
    pub confirmed: Option<Guard>,
    pub snapshot: Option<Rc<Snapshot>>,
}

/// The state at an earlier turn.
pub(super) struct Snapshot {
    pub turns: u32,
    pub steering: Vec<(Reg, Val)>,
    pub heap: Table<Object>,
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
