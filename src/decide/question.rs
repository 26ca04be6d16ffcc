//! What the engines need of a question, and the reasons to stop asking it.

use rug::Integer;

use crate::budget::{Budget, Work};
use crate::exec::Ending;
use crate::exercise::Value;
use crate::ir::{Span, Word};
use crate::plan::Stop;
use crate::sets::Context;
use crate::split::Shared;
use crate::term::Term;

/// A yes-or-no question about each input.
pub trait Question {
    /// The answer as terms, for the inputs that meet `requires`. `None` if the work ran out before there were any.
    fn pose(&mut self, shape: usize, budget: &mut Budget) -> Option<Posed>;

    /// The answer on one input, or `None` if it cannot be told. `place` is the input's shape and index, and is given
    /// when most inputs of a shape are asked about in order.
    fn ask(&mut self, input: &[Value], place: Option<(usize, u64)>) -> Result<Option<bool>, Halt>;

    /// The answer on the splitter's current class of a shape, which it may split. `None` if it cannot be told.
    fn ask_class(&mut self, _shape: usize, _: &Shared) -> Result<Option<bool>, Stop> {
        Err(Stop::DoesNotApply)
    }

    /// A way for other threads to ask the same question, if it has one.
    fn twins(&self) -> Option<Twins<'_>> {
        None
    }

    /// What its runs have cost so far.
    fn work(&self) -> Work;

    /// The branches that an input takes in the code that the question is about.
    fn branches(&mut self, _: &[Value]) -> Vec<(Span, bool)> {
        Vec::new()
    }

    /// The numbers and texts that are written in that code.
    fn literals(&self) -> Vec<Vec<Word>> {
        Vec::new()
    }

    /// Where an input is a sequence of calls, and every sequence that starts with a member is one too: the limit on
    /// the steps of a whole sequence.
    fn most_steps_for_calls(&self) -> Option<u64> {
        None
    }

    /// Where such a sequence leads, if that can be told.
    fn after_calls(&mut self, _: &[Value]) -> Option<AfterCalls> {
        None
    }
}

pub enum AfterCalls {
    /// The sequence is a member, as is any other that makes its last call from the same state.
    Member,
    /// Sequences with equal fingerprints go on alike, but for the steps that they have taken.
    State { fingerprint: u128, steps: u64 },
}

pub type Twins<'a> = Box<dyn Fn() -> Box<dyn Question + 'a> + Sync + 'a>;

pub struct Posed {
    pub context: Context,
    /// Disjoint from `unknown`.
    pub holds: Term,
    pub unknown: Term,
    /// How many inputs of the domain meet `holds`, if that was found along with it. Then nothing is unknown.
    pub count: Option<Integer>,
}

pub enum Halt {
    Broken(Broken),
    /// Some input reaches what we do not model.
    Unsupported(Ending),
    /// This engine's terms contradict a plain run, which is a fault of ours.
    Contradicted(&'static str),
}

/// A fault in the exercise that only running it shows.
#[derive(Clone, Debug)]
pub struct Broken {
    /// A key of `exercise.toml`, or a file of the exercise.
    pub key: String,
    pub message: String,
}

impl Broken {
    pub fn new(key: &str, message: impl Into<String>) -> Broken {
        Broken { key: key.into(), message: message.into() }
    }
}
